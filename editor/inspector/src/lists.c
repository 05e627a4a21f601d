// Lists, plain and keyed. Their items are edited in a copy, which is interned if it changes.
#include "sheet.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define TEXT_INSET 6.0f
#define PAGE_SIZE 50
#define GRIP_ICON "M1.5 6.5 8.5 6.5 M1.5 9.5 8.5 9.5"
#define ITEM_COLOR 0xffffff0bu
#define NO_ITEM UINT32_MAX

typedef struct List {
    ReedSheet *sheet;
    const ReedField *field;
    ReedField item;
    char *items;
    uint32_t count;
    char drag_kind[32]; ///< No other list takes its items.

    /// What the user has asked for. It is done once the items are drawn.
    uint32_t removed, copied, moved, destination;
} List;

static char *item_at(const List *list, uint32_t index) {
    return list->items + (size_t)index * list->item.size;
}

static const ReedField *key_field(const List *list) {
    return &list->item.type->fields[0];
}

static ReedName *key_at(const List *list, uint32_t index) {
    return (ReedName *)(item_at(list, index) + key_field(list)->offset);
}

static void note_change(List *list) {
    reed_sheet_touch(list->sheet, list->items, 0, REED_EDIT_AT_ONCE);
}

/// Keys are the same in any letter case.
static bool has_key(const List *list, ReedName key, uint32_t except) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (i != except &&
            reed_string_like(reed_name_string(key), reed_name_text(*key_at(list, i)))) {
            return true;
        }
    }
    return false;
}

static bool check_key(const List *list, ReedName key, uint32_t except) {
    if (key.id != 0 && !has_key(list, key, except)) {
        return true;
    }

    ReedError error;
    if (key.id != 0) {
        reed_error_set(&error, NULL, "\"%s\" is in this list already", reed_name_text(key));
    } else {
        reed_error_set(&error, NULL, "an item of this list needs a name");
    }
    sheet_refuse(list->sheet, &error);
    return false;
}

/// Gives the place after the last item, holding the defaults. It is not yet counted.
static char *make_room(List *list) {
    size_t size = (size_t)list->count * list->item.size;
    char *items = reed_arena_allocate(&list->sheet->inspector->frame, size + list->item.size);
    list->items = memcpy(items, list->items, size);

    char *item = items + size;
    if (list->item.kind == REED_KIND_STRUCT) {
        reed_type_initialize(list->item.type, item);
    } else if (list->count > 0 && list->item.kind != REED_KIND_ENTITY) {
        memcpy(item, item - list->item.size, list->item.size);
    } else if (list->item.kind == REED_KIND_QUAT) {
        *(ReedQuat *)item = REED_QUAT_IDENTITY;
    } else if (list->item.kind == REED_KIND_COLOR) {
        *(ReedColor *)item = (ReedColor){1, 1, 1, 1};
    } else if (list->item.kind == REED_KIND_ENUM) {
        *(int32_t *)item = list->item.type->values[0].value;
    } else {
        value_bring_within_limits(&list->item, item);
    }
    return item;
}

/// Shows the new last item, unfolded.
static void count_new_item(List *list) {
    ReedSheet *sheet = list->sheet;
    reed_map_set(&sheet->inspector->pages, sheet->path, list->count / PAGE_SIZE);
    sheet_is_open(sheet, true, !sheet_is_open(sheet, true, false));

    uint64_t path = sheet_enter(sheet, NULL, list->count++);
    sheet_is_open(sheet, false, !sheet_is_open(sheet, false, false));
    sheet_leave(sheet, path);
    note_change(list);
}

static void add_named(List *list, ReedName name) {
    char *item = make_room(list);
    bool is_added = list->field->keyed ? check_key(list, name, NO_ITEM) &&
                                             name_set(list->sheet, key_field(list),
                                                      key_at(list, list->count), name)
                                       : name_set(list->sheet, &list->item, (ReedName *)item, name);
    if (is_added) {
        count_new_item(list);
    }
}

/// The scope in which offers for a key are looked for.
static Scope key_scope(const List *list, char *item) {
    static const ReedInspector none;
    return (Scope){list->sheet->scope, list->item.type, &none, item, .field = list->field->name};
}

static bool pick_new_name(List *list, ReedName *name) {
    ReedSheet *sheet = list->sheet;
    if (!list->field->keyed) {
        return (list->item.asset ? asset_pick : name_pick)(sheet, &list->item, name);
    }

    Scope scope = key_scope(list, NULL);
    sheet->scope = &scope;
    bool is_picked = name_pick(sheet, key_field(list), name);
    sheet->scope = scope.outer;
    return is_picked;
}

static void draw_adder(List *list, ReedRect row) {
    ReedSheet *sheet = list->sheet;
    ReedGui *gui = sheet->gui;
    sheet_go_to_value(sheet, row, TOOL_WIDTH);
    ReedRect rect = {reed_gui_room(gui).x, row.y, sheet->width, row.height};
    const char *count = reed_arena_format(&sheet->inspector->frame,
                                          list->count == 1 ? "%u item" : "%u items", list->count);

    // It lines up with the text of fields, clear of the button that resets the list.
    ReedRect text = {rect.x + TEXT_INSET, rect.y, rect.width - TEXT_INSET, rect.height};
    reed_gui_draw_text_in(gui, text, list->count > 0 ? count : "Empty", REED_GUI_FAINT, 0);

    // A name is asked for first, as an empty one may not be allowed.
    bool is_named = list->field->keyed || list->item.kind == REED_KIND_NAME;
    reed_gui_move_to(gui, (ReedVec2){rect.x + rect.width, row.y});
    bool adds = reed_gui_tool(gui, "add item", REED_ICON_ADD, "Add an item", false);
    if (adds && is_named) {
        reed_gui_open_popup(gui, "choices");
    } else if (adds) {
        make_room(list);
        count_new_item(list);
    }

    ReedName name = {0};
    if (is_named && pick_new_name(list, &name)) {
        add_named(list, name);
    }

    ReedNameArray dropped = {0};
    if (list->item.kind == REED_KIND_NAME && list->item.asset) {
        asset_take_drop(sheet, &list->item, row, &dropped);
    }
    REED_ARRAY_EACH(path, &dropped) {
        add_named(list, *path);
    }
    REED_ARRAY_FREE(&dropped);
}

static void offer_item_menu(List *list, uint32_t index) {
    ReedGui *gui = list->sheet->gui;
    if (!reed_gui_begin_context_menu(gui, "row menu")) {
        return;
    }

    bool goes_up = reed_gui_menu_item(
        gui, &(ReedGuiMenuItem){"Move Up", .icon = REED_ICON_UP, .is_disabled = index == 0});
    bool goes_down =
        reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Move Down", .icon = REED_ICON_DOWN,
                                                   .is_disabled = index + 1 == list->count});
    if (goes_up || goes_down) {
        list->moved = index;
        list->destination = goes_up ? index - 1 : index + 1;
    }
    if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Duplicate", .icon = REED_ICON_COPY})) {
        list->copied = index;
    }
    if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Remove", .icon = REED_ICON_TRASH})) {
        list->removed = index;
    }
    reed_gui_end_popup(gui);
}

/// Follows an item's label, which is the last widget.
static void let_item_move(List *list, uint32_t index, ReedRect row, const char *label) {
    ReedGui *gui = list->sheet->gui;
    if (reed_gui_drag_began(gui)) {
        char text[16];
        snprintf(text, sizeof text, "%u", index);
        reed_gui_start_drag(gui, list->drag_kind, text, label);
    }
    offer_item_menu(list, index);

    ReedRect reach = {row.x, row.y - REED_GUI_GAP / 2, row.width, row.height + REED_GUI_GAP};
    ReedGuiDrop drop = reed_gui_drop_target(gui, list->drag_kind, reach);
    uint32_t from = drop.text ? (uint32_t)strtoul(drop.text, NULL, 10) : index;
    if (from != index && from < list->count && drop.is_dropped) {
        list->moved = from;
        list->destination = index;
    } else if (from != index) {
        float y = from < index ? reach.y + reach.height : reach.y;
        reed_gui_draw_rect(gui, (ReedRect){row.x, y - 1, row.width, 2}, REED_GUI_ACCENT, 0, 0);
    }
}

static void draw_key(List *list, uint32_t index) {
    ReedSheet *sheet = list->sheet;
    ReedName key = *key_at(list, index);
    ReedGuiEdit edit_before = sheet->edit;
    uint32_t count_before = sheet->change_count;

    Scope scope = key_scope(list, item_at(list, index));
    sheet->scope = &scope;
    name_draw(sheet, key_field(list), &key);
    sheet->scope = scope.outer;

    if (sheet->change_count != count_before && check_key(list, key, index)) {
        *key_at(list, index) = key;
    } else {
        sheet->edit = edit_before;
        sheet->change_count = count_before;
    }
}

static const char *summary_of(const List *list, uint32_t index) {
    Inspector *inspector = list->sheet->inspector;
    const ReedInspector *custom = inspector_for(inspector, list->item.type);
    inspector->text.length = 0;
    if (custom->summarize) {
        custom->summarize(item_at(list, index), &inspector->text);
    }
    return reed_arena_string(&inspector->frame, reed_text_string(&inspector->text));
}

static void draw_remover(List *list, uint32_t index, ReedRect row) {
    ReedSheet *sheet = list->sheet;
    reed_gui_move_to(sheet->gui, (ReedVec2){row.x + row.width - TOOL_WIDTH, row.y});
    ReedGuiButton button = {.tooltip = "Remove this item",
                            .icon = REED_ICON_TRASH,
                            .color = REED_GUI_FAINT,
                            .width = TOOL_WIDTH,
                            .is_flat = true};
    if (reed_gui_button(sheet->gui, "remove item", &button)) {
        list->removed = index;
    }
}

static void draw_struct_item(List *list, uint32_t index, const char *number) {
    ReedSheet *sheet = list->sheet;
    ReedRect row = sheet_next_row(sheet);
    float inset = sheet_indent(sheet, row);
    reed_gui_draw_rect(sheet->gui, (ReedRect){row.x + inset, row.y, row.width - inset, row.height},
                       ITEM_COLOR, REED_GUI_GAP, 0);

    const char *summary = summary_of(list, index);
    const char *text = list->field->keyed ? reed_name_text(*key_at(list, index))
                       : *summary         ? summary
                                          : number;
    bool is_open = sheet_is_open(sheet, false, false);
    Label label = {
        text,       summary,         is_open ? REED_ICON_DOWN : REED_ICON_RIGHT,   REED_GUI_TEXT,
        TOOL_WIDTH, .is_wide = true, .detail = list->field->keyed ? summary : NULL};
    is_open = sheet_is_open(sheet, false, sheet_label(sheet, &label));
    let_item_move(list, index, row, text);
    draw_remover(list, index, row);

    if (is_open && list->field->keyed) {
        sheet->depth++;
        reed_sheet_row(sheet, inspector_title(sheet->inspector, key_field(list)->name),
                       key_field(list)->doc);
        sheet->depth--;
        draw_key(list, index);
        sheet_draw_refusal(sheet);
    }
    if (is_open) {
        sheet_draw_struct(sheet, (Scope){.type = list->item.type,
                                         .value = item_at(list, index),
                                         .field = list->field->name,
                                         .skips_key = list->field->keyed});
    }
}

/// A key and one simple value share a row.
static void draw_pair(List *list, uint32_t index) {
    ReedSheet *sheet = list->sheet;
    ReedRect row = sheet_next_row(sheet);
    float grip_width = sheet_label_width(row) / 3;
    sheet_label(sheet, &(Label){.icon = GRIP_ICON, .reserved = 2 * grip_width});
    let_item_move(list, index, row, reed_name_text(*key_at(list, index)));

    float half = floorf((row.width - grip_width - TOOL_WIDTH) / 2);
    float left = row.x + row.width - TOOL_WIDTH - 2 * half;
    reed_gui_move_to(sheet->gui, (ReedVec2){left, row.y});
    sheet->width = half - REED_GUI_GAP;
    draw_key(list, index);

    const ReedField *field = &list->item.type->fields[1];
    Scope scope = key_scope(list, item_at(list, index));
    sheet->scope = &scope;
    reed_gui_move_to(sheet->gui, (ReedVec2){left + half, row.y});
    sheet->width = half;
    reed_gui_push_scope(sheet->gui, field->name);
    value_draw(sheet, field, scope.value + field->offset);
    reed_gui_pop_scope(sheet->gui);
    sheet->scope = scope.outer;
    draw_remover(list, index, row);
    sheet_draw_refusal(sheet);
}

static void draw_item(List *list, uint32_t index) {
    ReedSheet *sheet = list->sheet;
    const ReedType *type = list->item.type;
    const char *number = reed_arena_format(&sheet->inspector->frame, "%u", index + 1);
    if (list->field->keyed && type->field_count == 2 && type->fields[1].kind < REED_KIND_STRUCT) {
        draw_pair(list, index);
    } else if (list->item.kind == REED_KIND_STRUCT) {
        draw_struct_item(list, index, number);
    } else {
        ReedRect row = sheet_next_row(sheet);
        sheet_label(sheet, &(Label){number, "Drag to reorder", GRIP_ICON, REED_GUI_DIM});
        let_item_move(list, index, row, number);
        draw_remover(list, index, row);
        sheet_go_to_value(sheet, row, TOOL_WIDTH);
        value_draw(sheet, &list->item, item_at(list, index));
        sheet_draw_refusal(sheet);
    }
}

/// Gives the first item of the page.
static uint32_t draw_pager(const List *list) {
    ReedSheet *sheet = list->sheet;
    ReedMap *pages = &sheet->inspector->pages;
    uint32_t last = (list->count - 1) / PAGE_SIZE;
    if (last == 0) {
        return 0;
    }

    double page = (double)REED_MIN(reed_map_get(pages, sheet->path), last) + 1;
    reed_sheet_row(sheet, "Page", NULL);
    ReedGuiNumber options = {1, last + 1, .is_integer = true,
                             .unit =
                                 reed_arena_format(&sheet->inspector->frame, " of %u", last + 1)};
    if (reed_gui_number(sheet->gui, "page", &page, &options).changed) {
        reed_map_set(pages, sheet->path, (uint64_t)page - 1);
    }
    return ((uint32_t)page - 1) * PAGE_SIZE;
}

static void move_item(List *list, uint32_t from, uint32_t to) {
    size_t size = list->item.size;
    const void *item = reed_arena_copy(&list->sheet->inspector->frame, item_at(list, from), size);
    if (from < to) {
        memmove(item_at(list, from), item_at(list, from + 1), (to - from) * size);
    } else {
        memmove(item_at(list, to + 1), item_at(list, to), (from - to) * size);
    }
    memcpy(item_at(list, to), item, size);
    note_change(list);
}

static void copy_item(List *list, uint32_t index) {
    char *copy = make_room(list);
    memcpy(copy, item_at(list, index), list->item.size);
    for (uint32_t number = 2;
         list->field->keyed && has_key(list, *key_at(list, list->count), NO_ITEM); number++) {
        *key_at(list, list->count) = reed_name(reed_arena_format(
            &list->sheet->inspector->frame, "%s_%u", reed_name_text(*key_at(list, index)), number));
    }
    move_item(list, list->count++, index + 1);
}

static void draw_items(List *list) {
    ReedSheet *sheet = list->sheet;
    snprintf(list->drag_kind, sizeof list->drag_kind, "item of %" PRIx64, sheet->path);
    sheet->depth++;
    uint32_t first = draw_pager(list);
    for (uint32_t i = first; i < REED_MIN(list->count, first + PAGE_SIZE); i++) {
        uint64_t path = sheet_enter(sheet, NULL, i);
        draw_item(list, i);
        sheet_leave(sheet, path);
    }
    sheet->depth--;

    if (list->removed != NO_ITEM) {
        move_item(list, list->removed, --list->count);
    } else if (list->copied != NO_ITEM) {
        copy_item(list, list->copied);
    } else if (list->moved != NO_ITEM) {
        move_item(list, list->moved, list->destination);
    }
}

static void draw_mixed(ReedSheet *sheet, ReedList *value, ReedRect row) {
    sheet_go_to_value(sheet, row, 0);
    ReedGuiButton button = {MIXED_TEXT "  Make the Same",
                            "These lists differ. This gives all of them that of the entity which "
                            "was selected last.",
                            .width = sheet->width};
    if (reed_gui_button(sheet->gui, "make the same", &button)) {
        reed_sheet_touch(sheet, value, sizeof *value, REED_EDIT_AT_ONCE);
    }
}

void list_draw(ReedSheet *sheet, const ReedField *field, ReedList *value, ReedRect row,
               bool is_open) {
    if (reed_sheet_is_mixed(sheet, value, sizeof *value)) {
        draw_mixed(sheet, value, row);
        return;
    }

    List list = {
        sheet,           field, reed_field_item(field), .removed = NO_ITEM, .copied = NO_ITEM,
        .moved = NO_ITEM};
    const void *items = reed_list_items(*value, list.item.size, &list.count);
    size_t size = (size_t)list.count * list.item.size;
    list.items = memcpy(reed_arena_allocate(&sheet->inspector->frame, size + 1),
                        size > 0 ? items : "", size);

    uint32_t change_count = sheet->change_count;
    draw_adder(&list, row);
    sheet_draw_refusal(sheet);
    if (is_open && list.count > 0) {
        draw_items(&list);
    }
    if (sheet->change_count != change_count) {
        *value = reed_list_intern(list.items, list.item.size, list.count);
        reed_sheet_touch(sheet, value, sizeof *value, (ReedGuiEdit){.changed = true});
    }
}
