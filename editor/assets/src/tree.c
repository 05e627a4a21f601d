// The folders, at the panel's left.
#include "browser.h"

static bool is_open(const Browser *browser, const ReedCatalogEntry *folder) {
    return *folder->path == '\0' || reed_map_get(&browser->open_folders, hash_path(folder->path));
}

static void add_rows(Browser *browser, uint32_t index, uint32_t depth) {
    const ReedCatalogEntry *folder = browser_entry(browser, index);
    REED_ARRAY_PUSH(&browser->tree, (TreeRow){index, depth});
    for (uint32_t i = 0; is_open(browser, folder) && i < folder->folder_count; i++) {
        add_rows(browser, folder->first_child + i, depth + (index > 0));
    }
}

void tree_rebuild(Browser *browser) {
    browser->tree.count = 0;
    add_rows(browser, 0, 0);
}

static void draw_row(Browser *browser, TreeRow row) {
    ReedGui *gui = browser->gui;
    const ReedCatalogEntry *folder = browser_entry(browser, row.entry);
    bool is_top = row.entry == 0;
    bool was_open = is_open(browser, folder);
    bool now_open = was_open;

    ReedFileType type = reed_file_type_named("folder");
    ReedGuiRow shown = {
        .key = hash_path(folder->path),
        .label = is_top ? "Project" : folder->name,
        .icon = type.icon,
        .icon_color = is_top ? REED_GUI_ACCENT : type.color,
        .is_selected = browser->search.length == 0 &&
                       strcmp(folder->path, reed_name_text(browser->folder)) == 0,
        .is_in_tree = !is_top,
        .depth = row.depth,
        .is_open = !is_top && folder->folder_count > 0 ? &now_open : NULL,
    };
    if (reed_gui_row(gui, &shown)) {
        browser_enter(browser, folder->path);
    }

    ReedGuiWidget widget = reed_gui_last_widget(gui);
    now_open ^=
        widget.is_hovered && reed_gui_input(gui)->buttons[REED_MOUSE_LEFT].was_double_clicked;
    if (now_open != was_open) {
        reed_map_set(&browser->open_folders, shown.key, now_open);
        browser->is_stale = true;
        reed_gui_request_frame(gui, 0);
    }

    if (!is_top && reed_gui_drag_began(gui)) {
        reed_gui_start_drag(gui, REED_DRAG_ASSETS, folder->path, folder->name);
    }
    chores_take_drops(browser, folder->path, widget.rect);

    if (widget.is_hovered && reed_gui_input(gui)->buttons[REED_MOUSE_RIGHT].was_pressed) {
        ReedName path = reed_name(folder->path);
        browser_enter(browser, folder->path);
        reed_catalog_select(browser->catalog, &path, !is_top);
    }
}

void tree_draw(Browser *browser) {
    ReedGui *gui = browser->gui;
    ReedGuiRows rows = reed_gui_begin_rows(gui, browser->tree.count, REED_GUI_ROW_HEIGHT);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        draw_row(browser, browser->tree.items[i]);
    }
    reed_gui_end_rows(gui, &rows);

    for (uint32_t i = 0; browser->reveals_folder && !browser->is_stale && i < rows.count; i++) {
        const char *path = browser_entry(browser, browser->tree.items[i].entry)->path;
        if (strcmp(path, reed_name_text(browser->folder)) == 0) {
            reed_gui_reveal_row(gui, &rows, i);
            browser->reveals_folder = false;
        }
    }
    chores_offer_menu(browser);
}
