#include "browser.h"

#define PANEL_NAME "assets"
#define FIRST_FOLDER "assets"
#define TREE_WIDTH 190.0f
#define SEARCH_WIDTH 220.0f

/// Of the panel's width, the most that the tree, or the search field, takes.
#define SIDE_SHARE 0.3f

void browser_enter(Browser *browser, const char *folder) {
    browser->folder = reed_name(folder);
    browser->search.length = 0;
    browser->is_stale = browser->reveals_cursor = browser->reveals_folder = true;
    for (ReedPath above = folder_of(folder); above.text[0]; above = folder_of(above.text)) {
        reed_map_set(&browser->open_folders, hash_path(above.text), true);
    }
    reed_gui_request_frame(browser->gui, 0);
}

void browser_reveal(Browser *browser, const char *path) {
    browser->cursor = browser->anchor = reed_name(path);
    browser_enter(browser, folder_of(path).text);
}

void reed_assets_panel_reveal(ReedWorkspace *workspace, const char *path) {
    browser_reveal(reed_workspace_find(workspace, PANEL_NAME), path);
    reed_workspace_show(workspace, PANEL_NAME);
}

void reed_assets_panel_draw_thumbnail(ReedWorkspace *workspace, const char *path, ReedRect rect) {
    Browser *browser = reed_workspace_find(workspace, PANEL_NAME);
    thumbnail_draw(&browser->thumbnails, path, rect);
}

/// A folder that has gone gives way to the nearest above it.
static const ReedCatalogEntry *settle_folder(Browser *browser) {
    const ReedCatalogEntry *entry;
    while (!(entry = reed_catalog_find(browser->catalog, reed_name_text(browser->folder))) ||
           !entry_is_folder(entry)) {
        browser->folder = reed_name(folder_of(reed_name_text(browser->folder)).text);
    }
    return entry;
}

static void rebuild(Browser *browser) {
    const ReedCatalogEntry *folder = settle_folder(browser);
    browser->tiles.count = 0;
    if (browser->search.length > 0) {
        reed_catalog_search(browser->catalog, browser->search.text, NULL, &browser->tiles);
    } else {
        for (uint32_t i = 0; i < folder->child_count; i++) {
            REED_ARRAY_PUSH(&browser->tiles, folder->first_child + i);
        }
    }

    tree_rebuild(browser);
    browser->listed_revision = browser->catalog->revision;
    browser->is_stale = false;
}

static void draw_crumb(Browser *browser, const char *path, const char *label) {
    ReedGui *gui = browser->gui;
    reed_gui_same_line(gui);
    if (reed_gui_button(gui, *path ? path : "project",
                        &(ReedGuiButton){.label = label, .is_flat = true})) {
        browser_enter(browser, path);
    }
    chores_take_drops(browser, path, reed_gui_last_widget(gui).rect);
}

/// Those at the start are left out when there is no room for all.
static void draw_crumbs(Browser *browser, float width) {
    ReedGui *gui = browser->gui;
    const char *folder = reed_name_text(browser->folder);
    draw_crumb(browser, "", "Project");

    float crumb_margin = REED_GUI_ICON_SIZE + 7 * REED_GUI_GAP;
    width -= reed_gui_last_widget(gui).rect.width;
    for (const char *part = folder; *part; part += *part == '/') {
        float needed = reed_gui_measure_text(gui, part).x + crumb_margin;
        for (const char *slash = strchr(part, '/'); slash; slash = strchr(slash + 1, '/')) {
            needed += crumb_margin;
        }

        part += strcspn(part, "/");
        if (needed <= width) {
            ReedPath path = {0};
            memcpy(path.text, folder, (size_t)(part - folder));
            reed_gui_same_line(gui);
            reed_gui_icon(gui, REED_ICON_RIGHT, REED_GUI_FAINT);
            draw_crumb(browser, path.text, reed_path_name(path.text));
        }
    }
}

static void draw_bar(Browser *browser) {
    ReedGui *gui = browser->gui;
    float width = reed_gui_room(gui).width;
    float search_width = floorf(fminf(SEARCH_WIDTH, width * SIDE_SHARE));
    if (reed_gui_tool(gui, "new", REED_ICON_ADD, "Make a file or a folder", false)) {
        reed_gui_open_popup(gui, "kinds");
    }
    if (reed_gui_begin_popup(gui, "kinds", 0)) {
        chores_fill_new_menu(browser);
        reed_gui_end_popup(gui);
    }

    reed_gui_push_scope(gui, "path");
    draw_crumbs(browser, width - search_width - 2 * REED_GUI_FIELD_HEIGHT);
    reed_gui_pop_scope(gui);

    reed_gui_align_right(gui, search_width);
    ReedGuiTextField field = {"Search all files", REED_ICON_SEARCH,
                              .takes_focus = browser->starts_search};
    ReedGuiEdit edit = reed_gui_text_field(gui, "search", &browser->search, &field);
    browser->search.length = edit.cancelled ? 0 : browser->search.length;
    browser->is_stale |= edit.changed || edit.cancelled;
    browser->reveals_cursor |= edit.changed || edit.cancelled;
    browser->starts_search = false;
}

static void draw(void *state, ReedGui *gui) {
    Browser *browser = state;
    if (browser->catalog->revision == 0) {
        return;
    }

    draw_bar(browser);
    if (browser->is_stale || browser->listed_revision != browser->catalog->revision) {
        rebuild(browser);
    }

    float tree_width = floorf(fminf(TREE_WIDTH, reed_gui_room(gui).width * SIDE_SHARE));
    reed_gui_begin_region(gui, "tree", &(ReedGuiRegion){{tree_width, 0}});
    tree_draw(browser);
    reed_gui_end_region(gui);

    reed_gui_same_line(gui);
    reed_gui_begin_region(gui, "grid",
                          &(ReedGuiRegion){.padding = REED_GUI_GAP, .background = REED_GUI_WELL});
    grid_draw(browser);
    reed_gui_end_region(gui);

    if (reed_gui_has_keyboard(gui)) {
        chores_handle_keys(browser);
    }
    if (browser->opened.id != 0) {
        chores_open(browser, browser->opened);
        browser->opened = (ReedName){0};
    }
    prompts_draw(browser);
}

static void drop_lost_selection(Browser *browser) {
    ReedCatalog *catalog = browser->catalog;
    uint32_t kept = 0;
    REED_ARRAY_EACH(path, &catalog->selection) {
        if (reed_catalog_find(catalog, reed_name_text(*path))) {
            catalog->selection.items[kept++] = *path;
        } else {
            reed_map_set(&catalog->selected, hash_path(reed_name_text(*path)), 0);
        }
    }
    catalog->selection.count = kept;
}

static void update(void *state) {
    Browser *browser = state;
    ReedCatalog *catalog = browser->catalog;
    bool is_behind = reed_catalog_poll(catalog);
    if (is_behind || browser->seen_revision != catalog->revision) {
        reed_gui_request_frame(browser->gui, 0);
    }
    if (!is_behind && browser->seen_revision != catalog->revision) {
        browser->seen_revision = catalog->revision;
        drop_lost_selection(browser);
    }

    // There is one selection, of entities or of files.
    uint32_t entity_count;
    reed_editor_selection(browser->editor, &entity_count);
    bool has_entity = reed_editor_running_game(browser->editor)
                          ? !reed_entity_is_null(reed_editor_running_selection(browser->editor))
                          : entity_count > 0;
    if (has_entity && catalog->selection.count > 0) {
        reed_catalog_select(catalog, NULL, 0);
    }

    uint64_t material_revision = browser->materials.revision;
    live_materials_update(&browser->materials, catalog);
    if (browser->materials.revision != material_revision || browser->materials.is_reloading) {
        reed_gui_request_frame(browser->gui, 0);
    }
    thumbnails_update(&browser->thumbnails, 1 + catalog->revision + browser->materials.revision);
}

static bool render(void *state) {
    thumbnails_render(&((Browser *)state)->thumbnails);
    return false;
}

static void *create(ReedWorkspace *workspace) {
    Browser *browser = REED_NEW(Browser);
    browser->workspace = workspace;
    browser->editor = workspace->editor;
    browser->gui = workspace->gui;
    browser->catalog = reed_editor_catalog(workspace->editor);
    browser->folder = reed_name(FIRST_FOLDER);
    browser->thumbnails = (Thumbnails){workspace, browser->catalog};
    chores_add_commands(browser);
    return browser;
}

static void destroy(void *state) {
    Browser *browser = state;
    thumbnails_free(&browser->thumbnails);
    live_materials_free(&browser->materials);
    prompts_release(browser);
    reed_text_free(&browser->search);
    reed_map_free(&browser->open_folders);
    REED_ARRAY_FREE(&browser->tiles);
    REED_ARRAY_FREE(&browser->tree);
    reed_free(browser);
}

const ReedPanel browser_panel = {.name = PANEL_NAME,
                                 .title = "Assets",
                                 .icon = REED_ICON_FOLDER,
                                 .area = REED_AREA_BOTTOM,
                                 .create = create,
                                 .update = update,
                                 .draw = draw,
                                 .render = render,
                                 .destroy = destroy};
