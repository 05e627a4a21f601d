// The panel's menus, keys and drops.
#include "browser.h"

#include <reed/edit.h>

#include <stdio.h>

static const struct {
    const char *kind, *command, *title;
} makers[MAKER_COUNT] = {
    {"folder", "new_folder", "New Folder"},        {"scene", "new_scene_file", "New Scene File"},
    {"script", "new_script", "New Script"},        {"material", "new_material", "New Material"},
    {"shader", "new_shader", "New Shader"},        {"machine", "new_machine", "New State Machine"},
    {"target", "new_target", "New Camera Target"},
};

/// One undo step that may concern many files.
typedef struct Chore {
    Browser *browser;
    const char *folder; ///< That the files go to.
    ReedProblems mentions;
    ReedNameArray results; ///< To be selected.
    ReedError error;
} Chore;

typedef bool ChoreStep(Chore *chore, const char *path);

static bool keep_result(Chore *chore, ReedName path) {
    if (path.id != 0) {
        REED_ARRAY_PUSH(&chore->results, path);
    }
    return path.id != 0;
}

static bool delete_one(Chore *chore, const char *path) {
    return reed_editor_delete_file(chore->browser->editor, path, &chore->error);
}

static bool duplicate_one(Chore *chore, const char *path) {
    return keep_result(chore,
                       reed_editor_assets_duplicate(chore->browser->editor, path, &chore->error));
}

static bool import_one(Chore *chore, const char *path) {
    return keep_result(chore, reed_editor_assets_import(chore->browser->editor, path, chore->folder,
                                                        &chore->error));
}

static bool move_one(Chore *chore, const char *path) {
    ReedPath to = path_in(chore->folder, reed_path_name(path));
    return strcmp(to.text, path) == 0 ||
           reed_editor_move_file(chore->browser->editor, path, to.text, &chore->mentions,
                                 &chore->error);
}

/// A search can find, and so select, both a folder and what is in it.
static bool is_inside_any(const ReedMap *paths, const char *path) {
    for (size_t length = strlen(path); length-- > 1;) {
        if (path[length] == '/' &&
            reed_map_get(paths, reed_name_find((ReedString){path, length}).id)) {
            return true;
        }
    }
    return false;
}

/// After a failure, what was done before it stays done.
static void do_chore(Browser *browser, const char *name, ChoreStep *step,
                     const ReedNameArray *paths, const char *folder) {
    ReedMap listed = {0};
    REED_ARRAY_EACH(path, paths) {
        reed_map_set(&listed, path->id, true);
    }

    Chore chore = {browser, folder};
    bool is_done = true;
    reed_editor_begin(browser->editor, name);
    for (uint32_t i = 0; is_done && i < paths->count; i++) {
        const char *path = reed_name_text(paths->items[i]);
        is_done = is_inside_any(&listed, path) || step(&chore, path);
    }
    reed_editor_commit(browser->editor);

    if (chore.results.count > 0) {
        reed_catalog_select(browser->catalog, chore.results.items, chore.results.count);
        browser_reveal(browser, reed_name_text(chore.results.items[0]));
    }
    prompts_report_mentions(browser, &chore.mentions);
    if (!is_done) {
        prompts_report_failure(browser, name, &chore.error);
    }
    REED_ARRAY_FREE(&chore.results);
    reed_map_free(&listed);
}

static void delete_selection(Browser *browser) {
    do_chore(browser, "Delete Files", delete_one, &browser->catalog->selection, NULL);
}

static void duplicate_selection(Browser *browser) {
    do_chore(browser, "Duplicate Files", duplicate_one, &browser->catalog->selection, NULL);
}

static ReedName last_selected(const Browser *browser) {
    const ReedNameArray *selection = &browser->catalog->selection;
    return selection->items[selection->count - 1];
}

static void rename_selection(Browser *browser) {
    prompts_ask_other_name(browser, last_selected(browser));
}

static void open_selection(Browser *browser) {
    browser->opened = last_selected(browser);
}

static void reveal_selection(Browser *browser) {
    browser_reveal(browser, reed_name_text(last_selected(browser)));
}

static bool is_searching(const Browser *browser) {
    return browser->search.length > 0;
}

/// Whenever the Create menu can be used: not in a read-only scene, nor while a game is shown.
static bool can_place_selection(const Browser *browser) {
    ReedEditor *editor = browser->editor;
    REED_ARRAY_EACH(path, &browser->catalog->selection) {
        if (reed_edit_can_place(reed_editor_document(editor), reed_name_text(*path))) {
            return reed_editor_can_run(editor, reed_editor_find_command(editor, "create_empty"));
        }
    }
    return false;
}

static void place_selection(Browser *browser) {
    ReedEditor *editor = browser->editor;
    ReedDocument *document = reed_editor_document(editor);
    ReedNameArray ids = {0};
    ReedError error;
    bool is_done = true;

    reed_editor_begin(editor, "Place");
    REED_ARRAY_EACH(path, &browser->catalog->selection) {
        if (is_done && reed_edit_can_place(document, reed_name_text(*path))) {
            ReedName id = reed_edit_place(document, reed_name_text(*path), (ReedName){0},
                                          reed_editor_spawn_point(editor), &error);
            REED_ARRAY_PUSH(&ids, id);
            is_done = id.id != 0;
        }
    }

    if (is_done) {
        reed_editor_select(editor, ids.items, ids.count, REED_SELECT_REPLACE);
        reed_editor_commit(editor);
    } else {
        reed_editor_cancel(editor);
        prompts_report_failure(browser, "Add to Scene", &error);
    }
    REED_ARRAY_FREE(&ids);
}

static const struct {
    const char *label, *chord;
    ReedIcon icon;
    void (*run)(Browser *browser);
    bool (*applies)(const Browser *browser); ///< Null for any selection.
} selection_chores[] = {
    {"Open", "Return", REED_ICON_RIGHT, open_selection},
    {"Add to Scene", "Shift+Return", REED_ICON_ADD, place_selection, can_place_selection},
    {"Show in Its Folder", NULL, REED_ICON_FOLDER, reveal_selection, is_searching},
    {"Rename", "F2", REED_ICON_EDIT, rename_selection},
    {"Duplicate", "Ctrl+D", REED_ICON_COPY, duplicate_selection},
    {"Delete", "Delete", REED_ICON_TRASH, delete_selection},
};

static bool chore_applies(const Browser *browser, size_t index) {
    return !selection_chores[index].applies || selection_chores[index].applies(browser);
}

void chores_open(Browser *browser, ReedName path) {
    const char *text = reed_name_text(path);
    const ReedCatalogEntry *entry = reed_catalog_find(browser->catalog, text);
    if (entry && entry_is_folder(entry)) {
        reed_catalog_select(browser->catalog, NULL, 0);
        browser_enter(browser, text);
        return;
    }

    ReedError error;
    bool is_sound = strcmp(reed_file_type_of(browser->workspace->host, text).kind, "sound") == 0;
    ReedName sound = reed_editor_assets_heard(browser->editor).id == path.id ? (ReedName){0} : path;
    if (is_sound ? !reed_editor_assets_listen(browser->editor, sound, &error)
                 : !reed_editor_assets_open(browser->editor, text, &error)) {
        prompts_report_failure(browser, is_sound ? "Listen" : "Open", &error);
    }
    reed_gui_request_frame(browser->gui, 0);
}

static bool run_maker(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
    const Maker *maker = user;
    if (argument) {
        return reed_editor_assets_create(editor, maker->kind, argument, error).id != 0;
    }

    prompts_ask_new_name(maker->browser, maker->kind);
    reed_workspace_show(maker->browser->workspace, browser_panel.name);
    return true;
}

void chores_add_commands(Browser *browser) {
    for (size_t i = 0; i < MAKER_COUNT; i++) {
        browser->makers[i] = (Maker){browser, makers[i].kind};
        reed_editor_add_command(browser->editor,
                                &(ReedCommand){makers[i].command, makers[i].title, "Create/Asset",
                                               .run = run_maker, .user = &browser->makers[i]});
    }
}

void chores_fill_new_menu(Browser *browser) {
    for (size_t i = 0; i < MAKER_COUNT; i++) {
        ReedFileType type = reed_file_type_named(makers[i].kind);
        char label[64];
        snprintf(label, sizeof label, "New %s", type.title);
        if (reed_gui_menu_item(browser->gui, &(ReedGuiMenuItem){label, .icon = type.icon})) {
            prompts_ask_new_name(browser, type.kind);
        }
    }
}

/// What modules can do with the selected files.
static void offer_commands(Browser *browser) {
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(browser->editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (commands[i].menu && strcmp(commands[i].menu, "Assets") == 0 &&
            reed_editor_can_run(browser->editor, &commands[i])) {
            reed_workspace_menu_item(browser->workspace, commands[i].name);
        }
    }
}

void chores_offer_menu(Browser *browser) {
    ReedGui *gui = browser->gui;
    if (reed_gui_input(gui)->buttons[REED_MOUSE_RIGHT].was_released &&
        reed_gui_region_is_hovered(gui)) {
        reed_gui_open_popup(gui, "menu");
    }
    if (!reed_gui_begin_popup(gui, "menu", 0)) {
        return;
    }

    for (size_t i = 0; i < REED_COUNT(selection_chores) && browser->catalog->selection.count; i++) {
        ReedGuiMenuItem item = {selection_chores[i].label, selection_chores[i].chord,
                                selection_chores[i].icon};
        if (chore_applies(browser, i) && reed_gui_menu_item(gui, &item)) {
            selection_chores[i].run(browser);
        }
    }
    if (browser->catalog->selection.count > 0) {
        offer_commands(browser);
        reed_gui_separator(gui);
    }
    chores_fill_new_menu(browser);
    reed_gui_end_popup(gui);
}

void chores_handle_keys(Browser *browser) {
    ReedGui *gui = browser->gui;
    for (size_t i = 0; i < REED_COUNT(selection_chores) && browser->catalog->selection.count; i++) {
        if (selection_chores[i].chord && reed_gui_take_chord(gui, selection_chores[i].chord) &&
            chore_applies(browser, i)) {
            selection_chores[i].run(browser);
        }
    }

    if (browser->folder.id != 0 && reed_gui_take_chord(gui, "Backspace")) {
        browser_reveal(browser, reed_name_text(browser->folder));
    }
    if (reed_gui_take_chord(gui, "Ctrl+F")) {
        browser->starts_search = true;
        reed_gui_request_frame(gui, 0);
    }
}

static void make_prefab(Browser *browser, const ReedNameArray *ids, const char *folder) {
    ReedDocument *document = reed_editor_document(browser->editor);
    const ReedDocumentEntity *entity = reed_document_entity(document, ids->items[0]);
    const char *wanted = entity ? reed_name_text(entity->name) : "";
    bool is_usable = *wanted && *wanted != '.' && !strpbrk(wanted, "/\\\n");

    char name[256];
    snprintf(name, sizeof name, "%.200s.prefab.json", is_usable ? wanted : "prefab");
    ReedPath path = free_path(browser->editor, path_in(folder, name).text);

    ReedError error;
    if (reed_edit_make_prefab(document, ids->items, ids->count, path.text, &error).id != 0) {
        browser_reveal(browser, path.text);
    } else {
        prompts_report_failure(browser, "Make Prefab", &error);
    }
}

/// Whether moving the first of the dragged paths there would do anything, and could be done.
static bool can_move(const char *paths, const char *folder) {
    size_t length = strcspn(paths, "\n");
    ReedPath first;
    snprintf(first.text, sizeof first.text, "%.*s", (int)length, paths);

    bool is_into_itself = strncmp(folder, first.text, length) == 0 &&
                          (folder[length] == '\0' || folder[length] == '/');
    return !is_into_itself && strcmp(folder_of(first.text).text, folder) != 0;
}

void chores_take_drops(Browser *browser, const char *folder, ReedRect rect) {
    ReedGui *gui = browser->gui;
    ReedGuiDrop assets = reed_gui_drop_target(gui, REED_DRAG_ASSETS, rect);
    ReedGuiDrop files = reed_gui_drop_target(gui, REED_DRAG_FILES, rect);
    ReedGuiDrop entities = reed_gui_drop_target(gui, REED_DRAG_ENTITIES, rect);
    ReedGuiDrop drop = assets.text ? assets : files.text ? files : entities;

    // A search's tiles lie in no one folder, so a drag that ends among them moves nothing.
    bool is_among_results = browser->search.length > 0 && folder == reed_name_text(browser->folder);
    if (!drop.text || !*drop.text ||
        (assets.text && (is_among_results || !can_move(assets.text, folder)))) {
        return;
    }
    if (!drop.is_dropped) {
        reed_gui_draw_rect(gui, rect, REED_GUI_ACCENT, REED_GUI_GAP, 1);
        return;
    }

    ReedNameArray names = {0};
    reed_gui_drop_names(drop.text, &names);
    if (assets.text) {
        do_chore(browser, "Move Files", move_one, &names, folder);
    } else if (files.text) {
        do_chore(browser, "Add Files", import_one, &names, folder);
    } else {
        make_prefab(browser, &names, folder);
    }
    REED_ARRAY_FREE(&names);
}
