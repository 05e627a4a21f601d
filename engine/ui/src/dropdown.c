// The list that a drop-down opens.
#include "internal.h"

#define MOST_ROWS 8

// In units.
#define LIST_GAP 4
#define LIST_MARGIN 5

/// It hangs below its drop-down, unless more of it fits above.
List list_find(ReedUi *ui) {
    Element *element = tree_find(ui, ui->state.open);
    if (!is_usable(ui, element) || element->kind != KIND_DROPDOWN || element->options.count == 0) {
        return (List){0};
    }

    List list = {element, styles_get(&ui->styles, KIND_BIT(KIND_LIST), (ReedName){0})};
    list.row_height = fmaxf(line_height(element) + 2 * list.style->padding.y, 1);
    Box placed = placed_box(ui, element, element->box);
    float edges = 2 * (LIST_GAP + LIST_MARGIN);
    float wanted = (float)REED_MIN(element->options.count, MOST_ROWS);
    float above = REED_CLAMP(floorf((placed.start[Y] - edges) / list.row_height), 1, wanted);
    float below = REED_CLAMP(
        floorf((window_box(ui).size[Y] - box_end(placed, Y) - edges) / list.row_height), 1, wanted);

    list.row_count = (uint32_t)fmaxf(above, below);
    list.first_row = (uint32_t)REED_CLAMP(ui->state.first_row, 0,
                                          (float)(element->options.count - list.row_count));
    list.box = element->box;
    list.box.size[Y] = (float)list.row_count * list.row_height + 2 * LIST_MARGIN;
    list.box.start[Y] = above > below ? element->box.start[Y] - LIST_GAP - list.box.size[Y]
                                      : box_end(element->box, Y) + LIST_GAP;
    return list;
}

Box list_row(const List *list, uint32_t option) {
    Box row = box_inset(list->box, LIST_MARGIN, LIST_MARGIN);
    row.start[Y] += ((float)option - (float)list->first_row) * list->row_height;
    row.size[Y] = list->row_height;
    return row;
}

void list_open(ReedUi *ui, const Element *element) {
    ui->state.open = element->entity;
    ui->state.first_row = 0;
    ui->state.highlighted = 0;

    List list = list_find(ui);
    if (list.element) {
        list_move(ui, &list, (int64_t)element->dropdown->selected - 1);
    }
}

void list_close(ReedUi *ui) {
    ui->state.open = REED_NO_ENTITY;
}

bool list_point(ReedUi *ui, const List *list) {
    ReedVec2 pointer = local_pointer(ui, list->element);
    for (uint32_t option = list->first_row; option < list->first_row + list->row_count; option++) {
        if (box_contains(box_inset(list_row(list, option), -LIST_MARGIN, 0), pointer)) {
            ui->state.highlighted = option;
            return true;
        }
    }
    return false;
}

void list_move(ReedUi *ui, const List *list, int64_t rows) {
    Interaction *state = &ui->state;
    int64_t option = REED_CLAMP(state->highlighted + rows, 0, list->element->options.count - 1);
    state->highlighted = (uint32_t)option;
    state->first_row =
        REED_CLAMP((float)list->first_row, (float)(option + 1 - list->row_count), (float)option);
}

void list_scroll(ReedUi *ui, const List *list, float rows) {
    float last = (float)(list->element->options.count - list->row_count);
    ui->state.first_row = REED_CLAMP(ui->state.first_row + rows, 0, last);
}

void list_choose(ReedUi *ui, const List *list) {
    const Element *element = list->element;
    uint32_t chosen = REED_MIN(ui->state.highlighted + 1, element->options.count);
    if (chosen != element->dropdown->selected) {
        ReedUiDropdown *dropdown = reed_column_write(ui->columns[PART_DROPDOWN], element->entity);
        dropdown->selected = chosen;
        notify(ui, element->entity, CHANGE);
    }
    list_close(ui);
}
