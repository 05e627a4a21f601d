// The hierarchy of the scene or, during play, of the running game.
#include "outliner.h"

#include <reed/clock.h>
#include <reed/gui_icons.h>

/// A running world's rows are made again this often at most, as it does not say when it changes.
#define RUNNING_REFRESH_SECONDS 0.15
#define SWITCH_WIDTH 20.0f
#define INNER_COLOR 0x7f98c4ffu

/// The one whose icon an entity with both shows. Either may be null.
static const ReedType *more_telling(const ReedType *best, const ReedType *type) {
    if (!type || !type->icon) {
        return best;
    }
    bool wins = !best || type->icon_order < best->icon_order ||
                (type->icon_order == best->icon_order && strcmp(type->name, best->name) < 0);
    return wins ? type : best;
}

static const ReedType *find_telling_type(Outliner *outliner, Node node) {
    const ReedType *best = NULL;
    ReedWorld *world = outliner->outline.world;
    if (world) {
        ReedTypeList types = reed_world_types(world);
        for (uint32_t i = 0; i < types.count; i++) {
            const ReedType *type = types.items[i];
            if (type->icon &&
                reed_column_has(reed_world_column(world, type), entity_of_node(node))) {
                best = more_telling(best, type);
            }
        }
        return best;
    }

    reed_document_components(outliner->outline.document, id_of_node(node), &outliner->components);
    REED_ARRAY_EACH(component, &outliner->components) {
        best = more_telling(best, component->type);
    }
    return best;
}

static void choose_icon(Outliner *outliner, Node node, ReedGuiRow *row) {
    const ReedType *type = find_telling_type(outliner, node);
    row->icon = type ? type->icon : REED_ICON_ENTITY;
    row->icon_color = type ? reed_gui_icon_color(type) : REED_GUI_DIM;
}

static void dim(ReedGuiRow *row) {
    row->color = reed_gui_fade(row->color ? row->color : REED_GUI_TEXT, 0.45f);
    row->icon_color = reed_gui_fade(row->icon_color, 0.45f);
}

static void describe_running(const Outliner *outliner, Node node, ReedGuiRow *row) {
    ReedWorld *world = outliner->outline.world;
    ReedEntity entity = entity_of_node(node);
    ReedName name = reed_entity_name(world, entity);
    row->label = name.id ? reed_name_text(name) : "(unnamed)";
    if (!reed_entity_is_active(world, entity) || reed_entity_is_paused(world, entity)) {
        dim(row);
    }
}

static void describe_entity(const Outliner *outliner, const ReedDocumentEntity *entity,
                            ReedGuiRow *row) {
    row->label = reed_name_text(entity->name.id ? entity->name : entity->id);
    row->color = entity->instance.id ? INNER_COLOR : 0;
    if (entity->prefab.id) {
        row->icon = REED_ICON_PREFAB;
        row->color = row->icon_color = entity->lacks_prefab ? REED_GUI_ERROR : REED_GUI_PREFAB;
    }

    bool is_active = true;
    for (const ReedDocumentEntity *above = entity; above && is_active; above = above->parent) {
        is_active = above->is_active;
    }
    if (!is_active || reed_document_is_hidden(outliner->outline.document, entity->id)) {
        dim(row);
    }
}

/// True when it is clicked. One that is off shows only while the row is pointed at.
static bool draw_switch(ReedGui *gui, const char *id, ReedRect rect, ReedIcon icon, bool is_on,
                        const char *tooltip) {
    bool was_clicked = reed_gui_area(gui, id, rect);
    bool is_hovered = reed_gui_last_widget(gui).is_hovered;
    reed_gui_tooltip(gui, tooltip);
    reed_gui_draw_icon(gui, (ReedVec2){rect.x + rect.width / 2, rect.y + rect.height / 2},
                       REED_GUI_ICON_SIZE - 2, icon,
                       is_hovered || is_on ? REED_GUI_TEXT : REED_GUI_DIM);
    return was_clicked;
}

static void draw_switches(Outliner *outliner, ReedGui *gui, const ReedDocumentEntity *entity,
                          ReedRect row, bool is_hovered) {
    ReedRect rect = {row.x + row.width - SWITCH_WIDTH, row.y, SWITCH_WIDTH, row.height};
    ReedIcon eye = entity->is_hidden ? REED_ICON_HIDDEN : is_hovered ? REED_ICON_VISIBLE : NULL;
    if (draw_switch(gui, "hide", rect, eye, entity->is_hidden, "Hide it in the editor")) {
        reed_editor_set_hidden(outliner->editor, entity->id, !entity->is_hidden);
    }

    rect.x -= SWITCH_WIDTH;
    ReedIcon lock = entity->is_locked ? REED_ICON_LOCKED : is_hovered ? REED_ICON_UNLOCKED : NULL;
    if (draw_switch(gui, "lock", rect, lock, entity->is_locked,
                    "Keep it from being picked or moved in the viewport")) {
        reed_editor_set_locked(outliner->editor, entity->id, !entity->is_locked);
    }
}

static void draw_name_field(Outliner *outliner, ReedGui *gui, ReedName id, ReedRect row) {
    reed_gui_move_to(gui, (ReedVec2){row.x, row.y - 1});
    ReedGuiTextField field = {.icon = REED_ICON_EDIT, .takes_focus = outliner->starts_renaming};
    outliner->starts_renaming = false;

    ReedGuiEdit edit = reed_gui_text_field(gui, "name", &outliner->new_name, &field);
    if (!edit.finished && reed_gui_last_widget(gui).is_active) {
        return;
    }

    ReedError error;
    outliner->renamed = 0;
    if (!edit.cancelled && outliner->new_name.length > 0 &&
        !reed_edit_rename(reed_editor_document(outliner->editor), id, outliner->new_name.text,
                          &error)) {
        reed_log_error(REED_LOG_ERROR, "editor", &error);
    }
}

static void edit_row(Outliner *outliner, ReedGui *gui, const OutlineRow *row,
                     const ReedDocumentEntity *entity, const char *label) {
    ReedGuiWidget widget = reed_gui_last_widget(gui);
    if (reed_gui_drag_began(gui)) {
        outliner_start_drag(outliner, gui, row->node, label);
    }
    reed_gui_tooltip(gui, reed_name_text(entity->prefab));

    // The index tells rows apart, and the label lets tests find them.
    reed_gui_push_index(gui, row->node);
    reed_gui_push_scope(gui, label);
    if (row->node == outliner->renamed) {
        draw_name_field(outliner, gui, entity->id, widget.rect);
    } else {
        bool is_hovered = reed_rect_contains(widget.rect, reed_gui_input(gui)->pointer) &&
                          reed_gui_region_is_hovered(gui);
        draw_switches(outliner, gui, entity, widget.rect, is_hovered);
    }
    reed_gui_pop_scope(gui);
    reed_gui_pop_scope(gui);
    outliner_take_drops(outliner, gui, row, widget.rect);
}

/// Of the row that is to be drawn next. The others give all their room to their names.
static bool shows_switches(ReedGui *gui, const ReedDocumentEntity *entity) {
    ReedRect row = reed_gui_room(gui);
    row.height = REED_GUI_ROW_HEIGHT;
    return entity->is_hidden || entity->is_locked ||
           reed_rect_contains(row, reed_gui_input(gui)->pointer);
}

static void draw_row(Outliner *outliner, ReedGui *gui, uint32_t index) {
    const Outline *outline = &outliner->outline;
    const OutlineRow *row = &outline->rows.items[index];
    const ReedDocumentEntity *entity =
        outline->world ? NULL : reed_document_entity(outline->document, id_of_node(row->node));

    bool is_open = row->is_open;
    ReedGuiRow shown = {
        .key = row->node,
        .is_selected = outliner_is_selected(outliner, row->node),
        .reserved = entity && shows_switches(gui, entity) ? 2 * SWITCH_WIDTH - REED_GUI_GAP : 0,
        .is_in_tree = true,
        .depth = row->depth,
        .is_open = row->has_children ? &is_open : NULL,
    };
    choose_icon(outliner, row->node, &shown);
    if (entity) {
        describe_entity(outliner, entity, &shown);
    } else if (outline->world) {
        describe_running(outliner, row->node, &shown);
    }
    if (row->is_context) {
        dim(&shown);
    }

    const ReedGuiInput *input = reed_gui_input(gui);
    bool was_clicked = reed_gui_row(gui, &shown);
    bool is_hovered = reed_gui_last_widget(gui).is_hovered;
    if (was_clicked ||
        (is_hovered && input->buttons[REED_MOUSE_RIGHT].was_pressed && !shown.is_selected)) {
        outliner_pick(outliner, index, was_clicked && input->control, was_clicked && input->shift);
    }
    if (is_hovered && input->buttons[REED_MOUSE_LEFT].was_double_clicked && !input->control) {
        reed_workspace_run(&outliner->shell->workspace, "frame_selection");
    }
    if (is_open != row->is_open) {
        outliner_set_open(outliner, row->node, is_open);
    }
    if (entity) {
        edit_row(outliner, gui, row, entity, shown.label);
    }
}

static void fill_menu(Outliner *outliner, ReedGui *gui) {
    static const char *const commands[] = {
        "rename", "duplicate",       "delete", NULL,   "cut",   "copy", "paste",
        NULL,     "frame_selection", "hide",   "lock", "group", NULL};
    ReedWorkspace *workspace = &outliner->shell->workspace;
    for (size_t i = 0; i < REED_COUNT(commands); i++) {
        if (commands[i]) {
            reed_workspace_menu_item(workspace, commands[i]);
        } else {
            reed_gui_separator(gui);
        }
    }

    static const char *const menus[] = {"Create", "Prefab"};
    for (size_t i = 0; i < REED_COUNT(menus); i++) {
        if (reed_gui_begin_menu(gui, menus[i])) {
            menu_fill(outliner->shell, menus[i]);
            reed_gui_end_menu(gui);
        }
    }
}

/// The empty part of the list, where a click selects nothing and a drop goes to the top level.
static void draw_remainder(Outliner *outliner, ReedGui *gui, ReedRect list) {
    ReedRect rest = reed_gui_room(gui);
    rest.height = fmaxf(list.y + list.height - rest.y, REED_GUI_ROW_HEIGHT);
    if (outliner->outline.rows.count == 0) {
        reed_gui_placeholder(gui, REED_ICON_OUTLINER,
                             outliner->search.length > 0 ? "Nothing matches" : "No entities yet");
    }

    bool was_clicked = reed_gui_area(gui, "rest", rest);
    if (was_clicked && outliner->outline.world) {
        reed_editor_select_running(outliner->editor, REED_NO_ENTITY);
    } else if (was_clicked) {
        reed_editor_select(outliner->editor, NULL, 0, REED_SELECT_REPLACE);
    }
    if (!outliner->outline.world) {
        outliner_take_drops(outliner, gui, NULL, rest);
    }
}

static void draw_rows(Outliner *outliner, ReedGui *gui) {
    ReedRect list = reed_gui_room(gui);
    reed_gui_begin_region(gui, "rows", &(ReedGuiRegion){0});
    outliner_scroll_for_drag(gui, list);

    ReedGuiRows rows = reed_gui_begin_rows(gui, outliner->outline.rows.count, REED_GUI_ROW_HEIGHT);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        reed_gui_move_to(gui, (ReedVec2){rows.origin.x, rows.origin.y + (float)i * rows.height});
        draw_row(outliner, gui, i);
    }
    reed_gui_end_rows(gui, &rows);
    draw_remainder(outliner, gui, list);

    uint32_t revealed = outline_find(&outliner->outline, outliner->revealed);
    outliner->revealed = 0;
    if (revealed != REED_NO_INDEX) {
        reed_gui_reveal_row(gui, &rows, revealed);
    }

    const ReedGuiButtonState *right = &reed_gui_input(gui)->buttons[REED_MOUSE_RIGHT];
    if (right->was_released && reed_gui_region_is_hovered(gui) && !outliner->outline.world) {
        reed_gui_open_popup(gui, "menu");
    }
    if (reed_gui_begin_popup(gui, "menu", 0)) {
        fill_menu(outliner, gui);
        reed_gui_end_popup(gui);
    }
    reed_gui_end_region(gui);
}

static void draw_header(Outliner *outliner, ReedGui *gui) {
    ReedGuiButton add = {.icon = REED_ICON_ADD,
                         .tooltip = "Create an entity",
                         .is_flat = true,
                         .is_disabled = outliner->outline.world != NULL};
    if (reed_gui_button(gui, "create", &add)) {
        reed_gui_open_popup(gui, "kinds");
    }
    if (reed_gui_begin_popup(gui, "kinds", 0)) {
        menu_fill(outliner->shell, "Create");
        reed_gui_end_popup(gui);
    }

    reed_gui_same_line(gui);
    ReedGuiTextField field = {outliner->outline.world ? "Search the running game" : "Search",
                              REED_ICON_SEARCH, .takes_focus = outliner->starts_search};
    outliner->starts_search = false;

    ReedGuiEdit edit = reed_gui_text_field(gui, "search", &outliner->search, &field);
    outliner->search.length = edit.cancelled ? 0 : outliner->search.length;
    if (edit.changed || edit.cancelled) {
        outliner->is_stale = true;
        outliner->revealed = outliner->cursor;
        outline_open_to(&outliner->outline, outliner->cursor);
    }
}

/// Points the outline at the running game, if there is one, or else at the document on show.
static void choose_source(Outliner *outliner) {
    Outline *outline = &outliner->outline;
    ReedGame *game = reed_editor_running_game(outliner->editor);
    ReedWorld *world = game ? reed_game_world(game) : NULL;
    const ReedDocument *document = reed_editor_document(outliner->editor);
    ReedDocumentInfo info = reed_document_info(document);

    if (world != outline->world || document != outline->document) {
        outliner->is_stale = true;
        outliner->cursor = outliner->renamed = 0;
        outliner->selection_revision = UINT64_MAX;
        if (info.kind == REED_DOCUMENT_PREFAB && reed_document_first(document)) {
            outliner_set_open(outliner, reed_document_first(document)->id.id, true);
        }
    }

    outliner->is_stale |= !world && info.tree_revision != outliner->tree_revision;
    outliner->tree_revision = info.tree_revision;
    outline->world = world;
    outline->document = document;
}

static void refresh(Outliner *outliner, ReedGui *gui) {
    ReedWorld *world = outliner->outline.world;
    if (world && reed_world_tick_count(world) != outliner->tick) {
        double wait = outliner->rebuilt_time + RUNNING_REFRESH_SECONDS - reed_clock_seconds();
        outliner->is_stale |= wait <= 0;
        reed_gui_request_frame(gui, fmax(wait, 0));
    }

    if (outliner->is_stale) {
        outline_rebuild(&outliner->outline, reed_text_string(&outliner->search).text);
        outliner->is_stale = false;
        outliner->tick = world ? reed_world_tick_count(world) : 0;
        outliner->rebuilt_time = reed_clock_seconds();
    }
}

static void draw(void *state, ReedGui *gui) {
    Outliner *outliner = state;
    choose_source(outliner);
    draw_header(outliner, gui);
    outliner_follow_selection(outliner);
    refresh(outliner, gui);

    outliner_handle_keys(outliner, gui);
    draw_rows(outliner, gui);
    if (outliner->is_stale) {
        reed_gui_request_frame(gui, 0);
    }
}

static bool can_rename(ReedEditor *editor, void *user) {
    (void)user;
    uint32_t count;
    reed_editor_selection(editor, &count);
    return count > 0 && !reed_editor_running_game(editor);
}

static bool start_renaming(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)argument, (void)error;
    Outliner *outliner = user;
    choose_source(outliner);

    uint32_t count;
    const ReedName *ids = reed_editor_selection(editor, &count);
    const ReedDocumentEntity *entity =
        reed_document_entity(outliner->outline.document, ids[count - 1]);
    outliner->renamed = outliner->revealed = entity->id.id;
    outliner->starts_renaming = true;
    outliner->new_name.length = 0;
    reed_text_add(&outliner->new_name, reed_name_text(entity->name));

    outliner->is_stale |= outline_open_to(&outliner->outline, outliner->renamed);
    reed_workspace_show(&outliner->shell->workspace, outliner_panel.name);
    return true;
}

static bool start_search(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    (void)editor, (void)argument, (void)error;
    Outliner *outliner = user;
    outliner->starts_search = true;
    reed_workspace_show(&outliner->shell->workspace, outliner_panel.name);
    return true;
}

static void *create(ReedWorkspace *workspace) {
    Outliner *outliner = REED_NEW(Outliner);
    outliner->shell = shell_of(workspace);
    outliner->editor = workspace->editor;

    reed_editor_add_command(workspace->editor,
                            &(ReedCommand){"rename", "Rename", "Edit", "F2", start_renaming,
                                           can_rename, .user = outliner, .starts_group = true});
    reed_editor_add_command(
        workspace->editor,
        &(ReedCommand){"find", "Find Entity", "Edit", "Ctrl+F", start_search, .user = outliner});
    return outliner;
}

static void destroy(void *state) {
    Outliner *outliner = state;
    outline_free(&outliner->outline);
    reed_text_free(&outliner->search);
    reed_text_free(&outliner->new_name);
    REED_ARRAY_FREE(&outliner->ids);
    REED_ARRAY_FREE(&outliner->components);
    reed_free(outliner);
}

const ReedPanel outliner_panel = {.name = "outliner",
                                  .title = "Outliner",
                                  .icon = REED_ICON_OUTLINER,
                                  .area = REED_AREA_LEFT,
                                  .create = create,
                                  .draw = draw,
                                  .destroy = destroy};
