// New Plugin and New Module: one form, which says what is wrong as the user types.
#include "dialogs.h"

#include <reed/editor.h>
#include <reed/generator.h>

#define WIDTH 480.0f
#define LABEL_WIDTH 84.0f
#define VERDICT_HEIGHT 40.0f
#define PROJECT_LABEL "The project"

static const char *const type_notes[REED_MODULE_TYPE_COUNT] = {
    "Runs everywhere, and ships with the game.",
    "Runs in the editor and in reed's commands, but does not ship.",
    "Runs only in the editor.",
};

typedef struct Form {
    const char *root;
    ReedPlugins plugins;
    ReedText name;
    ReedRecipe recipe;
    bool takes_focus;

    bool is_sound; ///< As last checked. If so, `folder` is set, and otherwise `problem`.
    ReedPath folder;
    ReedError problem;

    bool is_made;
    ReedNameArray files; ///< In `folder`, once it is.
} Form;

static void check(Form *form) {
    form->recipe.name = reed_text_string(&form->name).text;
    form->is_sound =
        reed_recipe_check(&form->recipe, form->root, &form->plugins, &form->folder, &form->problem);
}

static Form *open_form(const ReedWorkspace *workspace, ReedRecipeKind kind) {
    Form *form = REED_NEW(Form);
    form->root = reed_project_root(reed_editor_project(workspace->editor));
    form->recipe = (ReedRecipe){kind, .phase = REED_PHASE_DEFAULT};
    form->takes_focus = true;

    ReedProblems ignored = {0};
    form->plugins = reed_plugins_find(form->root, REED_MODULE_EDITOR, &ignored);
    reed_problems_free(&ignored);
    check(form);
    return form;
}

static void *open_plugin_form(ReedWorkspace *workspace) {
    return open_form(workspace, REED_RECIPE_PLUGIN);
}

static void *open_module_form(ReedWorkspace *workspace) {
    return open_form(workspace, REED_RECIPE_MODULE);
}

static void close_form(void *state) {
    Form *form = state;
    reed_plugins_free(&form->plugins);
    reed_text_free(&form->name);
    REED_ARRAY_FREE(&form->files);
    reed_free(form);
}

static void begin_row(ReedGui *gui, const char *label) {
    reed_gui_next_cell(gui);
    reed_gui_label(gui, label, REED_GUI_DIM);
    reed_gui_next_cell(gui);
}

static bool offer(ReedGui *gui, const char *label, bool is_chosen) {
    return reed_gui_menu_item(gui, &(ReedGuiMenuItem){label, .is_checked = is_chosen});
}

static void draw_language(ReedRecipe *recipe, ReedGui *gui) {
    static const char *const labels[] = {[REED_RECIPE_PLUGIN] = "A C module",
                                         [REED_RECIPE_LUA_PLUGIN] = "A Lua script"};
    begin_row(gui, "Starts with");
    if (reed_gui_begin_choice(gui, "language", labels[recipe->kind])) {
        for (ReedRecipeKind kind = REED_RECIPE_PLUGIN; kind <= REED_RECIPE_LUA_PLUGIN; kind++) {
            recipe->kind = offer(gui, labels[kind], kind == recipe->kind) ? kind : recipe->kind;
        }
        reed_gui_end_popup(gui);
    }
}

static void draw_owner(ReedRecipe *recipe, const ReedPlugins *plugins, ReedGui *gui) {
    begin_row(gui, "Owner");
    if (!reed_gui_begin_choice(gui, "owner", recipe->owner ? recipe->owner : PROJECT_LABEL)) {
        return;
    }

    recipe->owner = offer(gui, PROJECT_LABEL, !recipe->owner) ? NULL : recipe->owner;
    REED_ARRAY_EACH(plugin, &plugins->plugins) {
        const char *name = (*plugin)->mention.name;
        if ((*plugin)->level == REED_LEVEL_PROJECT_PLUGIN &&
            offer(gui, name, name == recipe->owner)) {
            recipe->owner = name;
        }
    }
    reed_gui_end_popup(gui);
}

static void draw_type(ReedRecipe *recipe, ReedGui *gui) {
    begin_row(gui, "Type");
    if (reed_gui_begin_choice(gui, "type", reed_module_type_name(recipe->type))) {
        for (ReedModuleType type = 0; type < REED_MODULE_TYPE_COUNT; type++) {
            if (offer(gui, reed_module_type_name(type), type == recipe->type)) {
                recipe->type = type;
            }
        }
        reed_gui_end_popup(gui);
    }

    reed_gui_push_font(gui, REED_GUI_FONT_SMALL);
    reed_gui_paragraph(gui, type_notes[recipe->type], REED_GUI_DIM);
    reed_gui_pop_font(gui);
}

static void draw_phase(ReedRecipe *recipe, ReedGui *gui) {
    begin_row(gui, "Phase");
    if (reed_gui_begin_choice(gui, "phase", reed_phase_name(recipe->phase))) {
        for (ReedPhase phase = 0; phase < REED_PHASE_COUNT; phase++) {
            if (offer(gui, reed_phase_name(phase), phase == recipe->phase)) {
                recipe->phase = phase;
            }
        }
        reed_gui_end_popup(gui);
    }
}

/// True when the name is entered.
static bool draw_fields(Form *form, ReedGui *gui) {
    static const ReedGuiColumn columns[] = {{.width = LABEL_WIDTH}, {.weight = 1}};
    if (!reed_gui_begin_table(gui, "fields", columns, REED_COUNT(columns))) {
        return false;
    }

    ReedRecipe *recipe = &form->recipe;
    const char *owner = recipe->owner;
    begin_row(gui, "Name");
    ReedGuiTextField field = {"Such as Weather", .takes_focus = form->takes_focus,
                              .keeps_focus = true};
    ReedGuiEdit edit = reed_gui_text_field(gui, "name", &form->name, &field);
    form->takes_focus = false;
    recipe->name = reed_text_string(&form->name).text;

    if (recipe->kind == REED_RECIPE_MODULE) {
        draw_owner(recipe, &form->plugins, gui);
    } else {
        draw_language(recipe, gui);
    }
    reed_gui_begin_disabled(gui, recipe->kind == REED_RECIPE_LUA_PLUGIN);
    draw_type(recipe, gui);
    draw_phase(recipe, gui);
    reed_gui_end_disabled(gui);
    reed_gui_end_table(gui);

    if (edit.changed || recipe->owner != owner) {
        check(form);
    }
    return edit.entered;
}

/// Its height is fixed, so that the dialog does not jump while the user types.
static void draw_verdict(const Form *form, ReedGui *gui) {
    reed_gui_space(gui, 0, REED_GUI_GAP);
    reed_gui_begin_region(gui, "verdict", &(ReedGuiRegion){{0, VERDICT_HEIGHT}});
    if (form->is_sound) {
        reed_gui_icon(gui, REED_ICON_FOLDER, REED_GUI_SUCCESS);
        reed_gui_same_line(gui);
        reed_gui_label(gui, form->folder.text, REED_GUI_SUCCESS);
    } else if (form->name.length == 0) {
        reed_gui_paragraph(gui, "A name has letters, digits and underscores.", REED_GUI_DIM);
    } else {
        ReedText text = {0};
        const char *file = reed_path_name(form->problem.file);
        reed_text_format(&text, "%s%s%s", file, *file ? ": " : "", form->problem.message);
        reed_gui_paragraph(gui, text.text, REED_GUI_ERROR);
        reed_gui_mark(gui, "problem", reed_gui_last_widget(gui).rect);
        reed_text_free(&text);
    }
    reed_gui_end_region(gui);
}

static void note_file(void *user, const char *path) {
    Form *form = user;
    REED_ARRAY_PUSH(&form->files, reed_name(reed_path_join(form->folder.text, path).text));
}

static void create(Form *form) {
    form->is_made = reed_recipe_follow(&form->recipe, form->root, &form->folder, &form->problem);
    form->is_sound = form->is_made;
    if (form->is_made) {
        reed_folder_walk(reed_path_join(form->root, form->folder.text).text, note_file, form);
    }
}

static bool draw_result(const Form *form, ReedGui *gui) {
    REED_ARRAY_EACH(file, &form->files) {
        reed_gui_icon(gui, REED_ICON_CHECK, REED_GUI_SUCCESS);
        reed_gui_same_line(gui);
        reed_gui_label(gui, reed_name_text(*file), 0);
    }

    reed_gui_space(gui, 0, REED_GUI_GAP);
    reed_gui_paragraph(gui,
                       form->recipe.kind == REED_RECIPE_LUA_PLUGIN
                           ? "The editor loads it when it next starts."
                           : "The editor builds and loads it now, and whenever you save its code.",
                       REED_GUI_DIM);
    return reed_gui_answers(gui, "OK", NULL, NULL) == REED_ANSWER_NONE;
}

static bool draw(void *state, ReedGui *gui) {
    Form *form = state;
    if (form->is_made) {
        return draw_result(form, gui);
    }

    bool is_entered = draw_fields(form, gui);
    draw_verdict(form, gui);

    ReedAnswer answer = reed_gui_answers(gui, "Create", NULL, "Cancel");
    if (answer == REED_ANSWER_YES || is_entered) {
        create(form);
        reed_gui_request_frame(gui, 0);
    }
    return answer != REED_ANSWER_NO;
}

const ReedDialog new_plugin_dialog = {"new_plugin",     "New Plugin", "Tools",   WIDTH,
                                      open_plugin_form, draw,         close_form};
const ReedDialog new_module_dialog = {"new_module",     "New Module", "Tools",   WIDTH,
                                      open_module_form, draw,         close_form};
