#include "state.h"

#define PANEL_NAME "inspector"

static bool is_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && (text[length] == '\0' || text[length] == '_');
}

const char *inspector_title(Inspector *inspector, const char *name) {
    static const char *const acronyms[] = {"ui", "fov", "lod", "fxaa", "uv", "id", "hdr"};
    char *title = reed_arena_string(&inspector->frame, reed_string(name));
    size_t capitals = 0;

    for (size_t i = 0; name[i]; i++) {
        if (i == 0 || name[i - 1] == '_') {
            capitals = 1;
            for (size_t k = 0; k < REED_COUNT(acronyms); k++) {
                capitals = is_word(name + i, acronyms[k]) ? strlen(acronyms[k]) : capitals;
            }
        }

        bool is_raised = capitals > 0 && name[i] >= 'a' && name[i] <= 'z';
        title[i] = (char)(name[i] == '_' ? ' ' : name[i] - (is_raised ? 'a' - 'A' : 0));
        capitals -= capitals > 0;
    }
    return title;
}

void inspector_refuse(Inspector *inspector, ReedName part, const ReedError *error) {
    inspector->refusal = *error;
    inspector->refused_part = part;
    inspector->refused_row = 0;
    inspector->refused_selection = reed_editor_selection_revision(inspector->editor);
    reed_gui_request_frame(inspector->gui, 0);
}

void inspector_draw_refusal(Inspector *inspector, ReedName part, uint64_t row) {
    if (inspector->refused_part.id == part.id && inspector->refused_row == row &&
        inspector->refused_selection == reed_editor_selection_revision(inspector->editor)) {
        reed_gui_push_scope(inspector->gui, "refusal");
        reed_gui_paragraph(inspector->gui, inspector->refusal.message, REED_GUI_ERROR);
        reed_gui_pop_scope(inspector->gui);
    }
}

const ReedInspector *inspector_for(const Inspector *inspector, const ReedType *type) {
    static const ReedInspector none;
    const char *name = type->c_name && *type->c_name ? type->c_name : type->name;
    const ReedInspector *found = &none;
    REED_ARRAY_EACH(custom, &inspector->customs) {
        found = strcmp((*custom)->type, name) == 0 ? *custom : found;
    }
    return found;
}

static ReedName selected_file(const Inspector *inspector) {
    uint32_t count;
    const ReedName *paths = reed_catalog_selection(inspector->catalog, &count);
    return count > 0 ? paths[count - 1] : (ReedName){0};
}

static void visit_file(Inspector *inspector, const char *path) {
    Trail *trail = &inspector->trail;
    uint32_t count;
    const ReedName *ids = reed_editor_selection(inspector->editor, &count);
    trail->ids.count = 0;
    REED_ARRAY_APPEND(&trail->ids, ids, count);
    trail->earlier_file = selected_file(inspector);
    trail->running = reed_editor_running_selection(inspector->editor);

    if (reed_editor_assets_select(inspector->editor, path, NULL)) {
        trail->file = selected_file(inspector);
    }
}

void inspector_go_back(Inspector *inspector) {
    Trail *trail = &inspector->trail;
    trail->file = (ReedName){0};
    reed_catalog_select(inspector->catalog, &trail->earlier_file, trail->earlier_file.id != 0);
    reed_editor_select(inspector->editor, trail->ids.items, trail->ids.count, REED_SELECT_REPLACE);
    reed_editor_select_running(inspector->editor, trail->running);
}

/// The selection stays as it is while it is being drawn.
static void follow_links(Inspector *inspector) {
    ReedEntity entity = inspector->next_entity;
    if (inspector->next_file.id != 0) {
        visit_file(inspector, reed_name_text(inspector->next_file));
    } else if (!reed_entity_is_null(entity) && inspector->subject.game) {
        reed_editor_select_running(inspector->editor, entity);
    } else if (!reed_entity_is_null(entity)) {
        ReedName id = reed_reference_id(entity);
        reed_editor_select(inspector->editor, &id, 1, REED_SELECT_REPLACE);
    }
    inspector->next_file = (ReedName){0};
    inspector->next_entity = REED_NO_ENTITY;
}

/// Modules come and go between frames, and their inspectors with them.
static void start_frame(Inspector *inspector) {
    reed_arena_reset(&inspector->frame);
    inspector->customs.count = 0;
    REED_SERVICE_EACH(ReedInspector, custom, inspector->workspace->host, REED_INSPECTOR_SERVICE) {
        REED_ARRAY_PUSH(&inspector->customs, custom);
    }
}

static void draw(void *state, ReedGui *gui) {
    Inspector *inspector = state;
    Subject *subject = &inspector->subject;
    start_frame(inspector);

    uint32_t count;
    reed_editor_selection(inspector->editor, &count);
    bool is_playing = reed_editor_running_game(inspector->editor) != NULL;
    if (!reed_entity_is_null(reed_editor_running_selection(inspector->editor))) {
        subject_show_running(subject);
        entity_view_draw(inspector);
    } else if (count > 0 && !is_playing) {
        subject_show_selection(subject);
        if (!inspector->editing.is_open && subject_survey(subject)) {
            reed_gui_request_frame(gui, 0);
        }
        entity_view_draw(inspector);
    } else if (selected_file(inspector).id != 0) {
        file_view_draw(inspector, selected_file(inspector));
    } else {
        reed_gui_placeholder(gui, REED_ICON_SETTINGS,
                             is_playing ? "Select an entity of the running game"
                                        : "Select an entity or a file");
    }
    follow_links(inspector);
}

/// A widget that vanishes in mid-drag never says that it has finished.
static void update(void *state) {
    Inspector *inspector = state;
    const ReedGuiInput *input = reed_gui_input(inspector->gui);
    const ReedGuiButtonState *left = &input->buttons[REED_MOUSE_LEFT];
    if (inspector->editing.is_open && !left->is_down && !left->was_released && !input->is_typing) {
        editing_finish(inspector, false);
    }
}

static bool show_settings(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    Inspector *inspector = user;
    visit_file(inspector, REED_PROJECT_FILE);
    reed_workspace_show(inspector->workspace, PANEL_NAME);
    return true;
}

static void *create(ReedWorkspace *workspace) {
    Inspector *inspector = REED_NEW(Inspector);
    inspector->workspace = workspace;
    inspector->editor = inspector->subject.editor = inspector->workbench.editor =
        inspector->notes.editor = workspace->editor;
    inspector->gui = workspace->gui;
    inspector->catalog = reed_editor_catalog(workspace->editor);

    reed_editor_add_command(workspace->editor,
                            &(ReedCommand){"project_settings", "Project Settings", "Edit", "Ctrl+,",
                                           show_settings, .user = inspector, .starts_group = true});
    return inspector;
}

static void destroy(void *state) {
    Inspector *inspector = state;
    subject_free(&inspector->subject);
    workbench_free(&inspector->workbench);
    shader_files_clear(&inspector->shader_files);
    script_notes_free(&inspector->notes);
    REED_ARRAY_FREE(&inspector->customs);
    REED_ARRAY_FREE(&inspector->editing.touched);
    REED_ARRAY_FREE(&inspector->picker.choices);
    REED_ARRAY_FREE(&inspector->trail.ids);
    reed_text_free(&inspector->picker.chooser.text);
    reed_text_free(&inspector->text);
    reed_text_free(&inspector->copied_values);
    reed_arena_free(&inspector->picker.arena);
    reed_arena_free(&inspector->frame);
    reed_map_free(&inspector->flipped);
    reed_map_free(&inspector->pages);
    reed_free(inspector);
}

const ReedPanel inspector_panel = {.name = PANEL_NAME,
                                   .title = "Inspector",
                                   .icon = REED_ICON_SETTINGS,
                                   .area = REED_AREA_RIGHT,
                                   .create = create,
                                   .update = update,
                                   .draw = draw,
                                   .destroy = destroy};
