// The files of a folder, or those that a search has found, as tiles.
#include "browser.h"

#include <reed/unicode.h>

#include <stdio.h>

#define TILE_WIDTH 92.0f
#define PICTURE_SIZE 68.0f
#define LINE_HEIGHT 15.0f
#define TILE_HEIGHT (PICTURE_SIZE + 2 * LINE_HEIGHT + 3 * REED_GUI_GAP)
#define BADGE_SIZE 20.0f
#define ROUNDING 5.0f
#define NO_TILE UINT32_MAX

static const ReedCatalogEntry *tile_entry(const Browser *browser, uint32_t tile) {
    return browser_entry(browser, browser->tiles.items[tile]);
}

/// Tiles are in the catalog's order.
static uint32_t find_tile(const Browser *browser, ReedName path) {
    const ReedCatalogEntry *entry = reed_catalog_find(browser->catalog, reed_name_text(path));
    uint32_t low = 0;
    for (uint32_t high = browser->tiles.count; entry && low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (tile_entry(browser, middle) < entry) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < browser->tiles.count && tile_entry(browser, low) == entry ? low : NO_TILE;
}

static void add_range(const Browser *browser, uint32_t from, uint32_t to, ReedNameArray *paths) {
    for (uint32_t i = REED_MIN(from, to); i <= REED_MAX(from, to); i++) {
        REED_ARRAY_PUSH(paths, reed_name(tile_entry(browser, i)->path));
    }
}

static void pick(Browser *browser, uint32_t tile, bool toggles, bool extends) {
    const char *path = tile_entry(browser, tile)->path;
    browser->cursor = reed_name(path);
    uint32_t anchor = extends ? find_tile(browser, browser->anchor) : NO_TILE;
    if (anchor == NO_TILE) {
        anchor = tile;
        browser->anchor = browser->cursor;
    }

    ReedNameArray paths = {0};
    REED_ARRAY_EACH(other, &browser->catalog->selection) {
        if (toggles && other->id != browser->cursor.id) {
            REED_ARRAY_PUSH(&paths, *other);
        }
    }
    if (!toggles || !catalog_is_selected(browser->catalog, path)) {
        add_range(browser, anchor, tile, &paths);
    }
    reed_catalog_select(browser->catalog, paths.items, paths.count);
    REED_ARRAY_FREE(&paths);
}

static void handle_keys(Browser *browser, uint32_t columns) {
    ReedGui *gui = browser->gui;
    if (reed_gui_take_chord(gui, "Ctrl+A")) {
        browser->anchor = reed_name(tile_entry(browser, 0)->path);
        pick(browser, browser->tiles.count - 1, false, true);
    }

    const struct {
        const char *chord;
        int64_t step;
    } moves[] = {{"Shift+Left", -1},
                 {"Shift+Right", 1},
                 {"Shift+Up", -(int64_t)columns},
                 {"Shift+Down", columns}};
    bool extends = reed_gui_input(gui)->shift;
    for (size_t i = 0; i < REED_COUNT(moves); i++) {
        if (reed_gui_take_chord(gui, moves[i].chord + (extends ? 0 : strlen("Shift+")))) {
            uint32_t tile = find_tile(browser, browser->cursor);
            int64_t next = tile == NO_TILE ? 0 : tile + moves[i].step;
            pick(browser, (uint32_t)REED_CLAMP(next, 0, browser->tiles.count - 1), false, extends);
            browser->reveals_cursor = true;
        }
    }
}

static void start_drag(Browser *browser, const ReedCatalogEntry *entry) {
    const ReedNameArray *selection = &browser->catalog->selection;
    if (selection->count < 2 || !catalog_is_selected(browser->catalog, entry->path)) {
        reed_gui_start_drag(browser->gui, REED_DRAG_ASSETS, entry->path, entry->name);
        return;
    }

    ReedText paths = {0};
    REED_ARRAY_EACH(path, selection) {
        reed_text_format(&paths, "%s%s", paths.length > 0 ? "\n" : "", reed_name_text(*path));
    }
    char label[32];
    snprintf(label, sizeof label, "%u files", selection->count);
    reed_gui_start_drag(browser->gui, REED_DRAG_ASSETS, paths.text, label);
    reed_text_free(&paths);
}

/// How much of `text` goes on the first line: up to the last break that fits, or else what fits.
static size_t first_line_length(ReedGui *gui, char *text, float width) {
    if (reed_gui_measure_text(gui, text).x <= width) {
        return strlen(text);
    }

    size_t fitting = 0;
    size_t last_break = 0;
    for (ReedString rest = reed_string(text); rest.length > 0;) {
        reed_utf8_next(&rest);
        size_t length = (size_t)(rest.text - text);
        char next = text[length];
        text[length] = '\0';
        bool fits = reed_gui_measure_text(gui, text).x <= width;
        text[length] = next;
        if (!fits) {
            break;
        }

        bool starts_word = next >= 'A' && next <= 'Z' && text[length - 1] >= 'a';
        fitting = length;
        last_break =
            strchr(" _-", text[length - 1]) || next == '.' || starts_word ? length : last_break;
    }
    return last_break > fitting / 3 ? last_break : fitting;
}

static void draw_name(Browser *browser, const ReedCatalogEntry *entry, ReedRect line) {
    ReedString shown = entry_is_folder(entry)
                           ? reed_string(entry->name)
                           : reed_file_short_name(browser->workspace->host, entry->path);
    char name[256];
    snprintf(name, sizeof name, "%.*s", REED_STRING_ARGS(shown));

    size_t split = first_line_length(browser->gui, name, line.width);
    reed_gui_draw_text_in(browser->gui,
                          (ReedRect){line.x, line.y + LINE_HEIGHT, line.width, line.height},
                          name + split, REED_GUI_TEXT, 0.5f);
    name[split] = '\0';
    reed_gui_draw_text_in(browser->gui, line, name, REED_GUI_TEXT, 0.5f);
}

static void draw_listen_button(Browser *browser, const ReedCatalogEntry *entry, ReedRect picture,
                               bool is_hovered) {
    ReedGui *gui = browser->gui;
    bool is_heard =
        strcmp(reed_name_text(reed_editor_assets_heard(browser->editor)), entry->path) == 0;
    ReedRect rect = {picture.x + picture.width - BADGE_SIZE,
                     picture.y + picture.height - BADGE_SIZE, BADGE_SIZE, BADGE_SIZE};
    if (reed_gui_area(gui, "listen", rect)) {
        browser->opened = reed_name(entry->path);
    }

    if (is_hovered || is_heard) {
        ReedVec2 center = {rect.x + BADGE_SIZE / 2, rect.y + BADGE_SIZE / 2};
        bool is_lit = is_heard || reed_gui_last_widget(gui).is_hovered;
        reed_gui_draw_circle(gui, center, BADGE_SIZE / 2, is_lit ? REED_GUI_ACCENT : REED_GUI_DIM,
                             0);
        reed_gui_draw_icon(gui, center, REED_GUI_ICON_SIZE - 4,
                           is_heard ? REED_ICON_STOP : REED_ICON_PLAY, REED_GUI_BACKDROP);
    }
    if (is_heard) {
        reed_gui_request_frame(gui, REED_LISTENING_FRAME_SECONDS);
    }
}

static void draw_face(Browser *browser, const ReedCatalogEntry *entry, ReedRect rect) {
    ReedGui *gui = browser->gui;
    bool is_hovered =
        reed_rect_contains(rect, reed_gui_input(gui)->pointer) && reed_gui_region_is_hovered(gui);
    bool is_selected = catalog_is_selected(browser->catalog, entry->path);
    if (is_selected || is_hovered) {
        reed_gui_draw_rect(gui, rect, is_selected ? REED_GUI_SELECTED : REED_GUI_HOVER, ROUNDING,
                           0);
    }
    if (!is_selected && strcmp(entry->path, reed_name_text(browser->cursor)) == 0) {
        reed_gui_draw_rect(gui, rect, REED_GUI_SELECTED, ROUNDING, 1);
    }

    ReedRect picture = {rect.x + floorf((rect.width - PICTURE_SIZE) / 2), rect.y + REED_GUI_GAP,
                        PICTURE_SIZE, PICTURE_SIZE};
    thumbnail_draw(&browser->thumbnails, entry->path, picture);

    reed_gui_push_font(gui, REED_GUI_FONT_SMALL);
    draw_name(browser, entry,
              (ReedRect){rect.x + 2, picture.y + PICTURE_SIZE + 2, rect.width - 4, LINE_HEIGHT});
    reed_gui_pop_font(gui);

    if (strcmp(reed_catalog_type(browser->catalog, entry).kind, "sound") == 0) {
        reed_gui_push_scope(gui, entry->name);
        draw_listen_button(browser, entry, picture, is_hovered);
        reed_gui_pop_scope(gui);
    }
}

static void draw_tile(Browser *browser, uint32_t tile, ReedRect rect) {
    ReedGui *gui = browser->gui;
    const ReedCatalogEntry *entry = tile_entry(browser, tile);
    const ReedGuiInput *input = reed_gui_input(gui);
    const ReedGuiButtonState *left = &input->buttons[REED_MOUSE_LEFT];

    // Files that a search has found may share a name.
    reed_gui_push_index(gui, browser->search.length > 0 ? browser->tiles.items[tile] : 0);
    bool was_clicked = reed_gui_area(gui, entry->name, rect) && !left->has_dragged;
    bool is_hovered = reed_gui_last_widget(gui).is_hovered;
    reed_gui_tooltip(gui, entry->path);
    if (reed_gui_drag_began(gui)) {
        start_drag(browser, entry);
    }

    if (was_clicked || (is_hovered && input->buttons[REED_MOUSE_RIGHT].was_pressed &&
                        !catalog_is_selected(browser->catalog, entry->path))) {
        pick(browser, tile, was_clicked && input->control, was_clicked && input->shift);
    }
    if (is_hovered && left->was_double_clicked && !input->control) {
        browser->opened = reed_name(entry->path);
    }

    draw_face(browser, entry, rect);
    if (entry_is_folder(entry)) {
        chores_take_drops(browser, entry->path, rect);
    }
    reed_gui_pop_scope(gui);
}

/// The file may not be in the catalog yet.
static void reveal_cursor(Browser *browser, const ReedGuiRows *rows, uint32_t columns) {
    uint32_t tile = find_tile(browser, browser->cursor);
    if (!browser->is_stale && (tile != NO_TILE || !catalog_is_behind(browser->catalog))) {
        reed_gui_reveal_row(browser->gui, rows, tile == NO_TILE ? 0 : tile / columns);
        browser->reveals_cursor = false;
    }
}

void grid_draw(Browser *browser) {
    ReedGui *gui = browser->gui;
    ReedRect room = reed_gui_room(gui);
    uint32_t count = browser->tiles.count;
    uint32_t columns = (uint32_t)fmaxf(room.width / TILE_WIDTH, 1);
    float width = floorf(room.width / (float)columns);
    if (count == 0) {
        reed_gui_placeholder(gui, REED_ICON_FOLDER,
                             browser->search.length > 0 ? "Nothing matches"
                                                        : "Drop files here to add them");
    } else if (reed_gui_has_keyboard(gui)) {
        handle_keys(browser, columns);
    }

    ReedGuiRows rows = reed_gui_begin_rows(gui, (count + columns - 1) / columns, TILE_HEIGHT);
    ReedRect seen = {room.x, rows.origin.y + (float)rows.first * TILE_HEIGHT, room.width,
                     room.height + TILE_HEIGHT};
    for (uint32_t tile = rows.first * columns; tile < REED_MIN(rows.end * columns, count); tile++) {
        uint32_t row = tile / columns;
        draw_tile(browser, tile,
                  (ReedRect){rows.origin.x + (float)(tile % columns) * width,
                             rows.origin.y + (float)row * TILE_HEIGHT, width - 2, TILE_HEIGHT - 2});
    }
    reed_gui_end_rows(gui, &rows);
    if (browser->reveals_cursor) {
        reveal_cursor(browser, &rows, columns);
    }

    const ReedGuiInput *input = reed_gui_input(gui);
    uint32_t column = (uint32_t)fmaxf((input->pointer.x - rows.origin.x) / width, 0);
    uint32_t row = (uint32_t)fmaxf((input->pointer.y - rows.origin.y) / TILE_HEIGHT, 0);
    bool is_on_nothing =
        reed_gui_region_is_hovered(gui) && column < columns && row * columns + column >= count;
    if (is_on_nothing && (input->buttons[REED_MOUSE_LEFT].was_pressed ||
                          input->buttons[REED_MOUSE_RIGHT].was_pressed)) {
        reed_catalog_select(browser->catalog, NULL, 0);
    }

    chores_take_drops(browser, reed_name_text(browser->folder), seen);
    chores_offer_menu(browser);
}
