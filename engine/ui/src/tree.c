// Makes a tree of the entities that have UI components, anew whenever any of them changes. Elements
// last from one tree to the next, so their text is not shaped again.
#include "internal.h"

#include <reed/rank.h>
#include <reed/transform.h>

#include <stdlib.h>

void tree_watch(ReedUi *ui, ReedWorld *world) {
    static const ReedType *const types[PART_COUNT] = {
        [PART_ELEMENT] = REED_TYPE(ReedUiElement),      [PART_LAYOUT] = REED_TYPE(ReedUiLayout),
        [PART_FOLLOW] = REED_TYPE(ReedUiFollow),        [PART_TEXT] = REED_TYPE(ReedUiText),
        [PART_IMAGE] = REED_TYPE(ReedUiImage),          [PART_PANEL] = REED_TYPE(ReedUiPanel),
        [PART_SCROLL] = REED_TYPE(ReedUiScroll),        [PART_BAR] = REED_TYPE(ReedUiBar),
        [PART_BUTTON] = REED_TYPE(ReedUiButton),        [PART_TOGGLE] = REED_TYPE(ReedUiToggle),
        [PART_SLIDER] = REED_TYPE(ReedUiSlider),        [PART_DROPDOWN] = REED_TYPE(ReedUiDropdown),
        [PART_TEXT_FIELD] = REED_TYPE(ReedUiTextField), [PART_CURSOR] = REED_TYPE(ReedUiCursor)};

    ui->world = world;
    for (Part part = 0; part < PART_COUNT; part++) {
        ui->columns[part] = reed_world_column(world, types[part]);
        ui->watches[part] = reed_watch_create(ui->columns[part]);
    }
    reed_type_initialize(REED_TYPE(ReedUiElement), &ui->default_placement);
}

Element *tree_find(const ReedUi *ui, ReedEntity entity) {
    Element *element = reed_map_get_pointer(&ui->by_index, entity.index);
    return element && reed_entity_equal(element->entity, entity) ? element : NULL;
}

static void free_element(Element *element) {
    label_free(&element->label);
    REED_ARRAY_EACH(option, &element->options) {
        label_free(option);
    }
    REED_ARRAY_FREE(&element->options);
    reed_free(element);
}

static void find_members(ReedUi *ui) {
    reed_bitset_clear(&ui->members);
    for (Part part = 0; part < PART_CURSOR; part++) {
        reed_bitset_add_all(&ui->members, &ui->columns[part]->present);
    }

    REED_ARRAY_EACH(old, &ui->elements) {
        ReedEntity entity = (*old)->entity;
        if (!reed_bitset_has(&ui->members, entity.index) ||
            !reed_entity_is_active(ui->world, entity)) {
            reed_map_set(&ui->by_index, entity.index, 0);
            free_element(*old);
        }
    }

    REED_BITSET_EACH(index, &ui->members) {
        ReedEntity entity = reed_entity_at(ui->world, index);
        if (!reed_entity_is_active(ui->world, entity)) {
            reed_bitset_remove(&ui->members, index);
        } else if (!tree_find(ui, entity)) {
            Element *element = REED_NEW(Element);
            element->entity = entity;
            reed_map_set_pointer(&ui->by_index, index, element);
            ui->may_have_newcomers = true;
        }
    }
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

/// Within a scene, followers lie behind the rest, and the nearer in front of the farther.
static int compare_roots(const void *first, const void *second) {
    const Element *a = *(Element *const *)first;
    const Element *b = *(Element *const *)second;
    int orders[] = {compare_numbers(a->scene_height, b->scene_height),
                    compare_numbers(a->placement->depth, b->placement->depth),
                    compare_numbers(b->distance, a->distance), compare_numbers(a->place, b->place)};
    for (size_t i = 0; i < REED_COUNT(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return compare_numbers(a->entity.index, b->entity.index);
}

static int compare_front_to_back(const void *first, const void *second) {
    const Element *a = *(Element *const *)first;
    const Element *b = *(Element *const *)second;
    int order = compare_numbers(b->placement->depth, a->placement->depth);
    return order != 0 ? order : compare_numbers(b->place, a->place);
}

static void sort(Element **elements, uint32_t count, int (*compare)(const void *, const void *)) {
    for (uint32_t i = 1; i < count; i++) {
        if (compare(&elements[i - 1], &elements[i]) > 0) {
            qsort((void *)elements, count, sizeof *elements, compare);
            return;
        }
    }
}

void tree_sort_roots(ReedUi *ui) {
    sort(ui->roots.items, ui->roots.count, compare_roots);
}

static void find_roots(ReedUi *ui) {
    ui->roots.count = ui->follower_count = 0;
    REED_BITSET_EACH(index, &ui->members) {
        Element *element = reed_map_get_pointer(&ui->by_index, index);
        bool follows = reed_column_get_active(ui->columns[PART_FOLLOW], index);
        element->parent =
            follows ? NULL : tree_find(ui, reed_entity_parent(ui->world, element->entity));
        element->first_child = element->next = NULL;
        if (element->parent) {
            continue;
        }

        content_read(ui, element);
        element->scene_height = reed_entity_scene_height(ui->world, element->entity);
        element->place = reed_entity_order(ui->world, element->entity);
        element->shift[X] = element->shift[Y] = element->distance = 0;
        element->is_out_of_sight = false;
        ui->follower_count += follows;
        REED_ARRAY_PUSH(&ui->roots, element);
    }
    tree_sort_roots(ui);
}

static void link_children(ReedUi *ui, Element *parent) {
    Element **link = &parent->first_child;
    uint32_t count = 0;
    for (ReedEntity entity = reed_entity_first_child(ui->world, parent->entity);
         !reed_entity_is_null(entity); entity = reed_entity_next_sibling(ui->world, entity)) {
        Element *child = tree_find(ui, entity);
        if (child && child->parent == parent) {
            content_read(ui, child);
            child->place = count++;
            *link = child;
            link = &child->next;
        }
    }
}

/// Neither this nor the next recurses, so elements may nest to any depth.
static void list_in_order(ReedUi *ui, Element *root) {
    for (Element *element = root; element;) {
        element->root = root;
        link_children(ui, element);
        REED_ARRAY_PUSH(&ui->elements, element);

        Element *following = element->first_child;
        for (; !following && element != root; element = element->parent) {
            following = element->next;
        }
        element = following;
    }
}

static void list_by_depth(ReedUi *ui, Element *root) {
    root->first_painted = ui->painted.count;
    ElementArray *pending = &ui->pending;
    REED_ARRAY_PUSH(pending, root);

    while (pending->count > 0) {
        Element *element = pending->items[--pending->count];
        REED_ARRAY_PUSH(&ui->painted, element);

        uint32_t first = pending->count;
        for (Element *child = element->first_child; child; child = child->next) {
            REED_ARRAY_PUSH(pending, child);
        }
        sort(pending->items + first, pending->count - first, compare_front_to_back);
    }
    root->painted_count = ui->painted.count - root->first_painted;
}

static void find_cursor(ReedUi *ui) {
    const ReedUiCursor *chosen = NULL;
    uint64_t best_rank = 0;
    ui->cursor = REED_NO_ENTITY;
    REED_BITSET_EACH(index, &ui->columns[PART_CURSOR]->present) {
        const ReedUiCursor *cursor = reed_column_get_active(ui->columns[PART_CURSOR], index);
        ReedEntity entity = reed_entity_at(ui->world, index);
        uint64_t rank = (uint64_t)reed_entity_scene_height(ui->world, entity) << 32 |
                        reed_entity_order(ui->world, entity);
        if (cursor && cursor->image.id != 0 && rank >= best_rank) {
            chosen = cursor;
            best_rank = rank;
            ui->cursor = entity;
        }
    }

    if (chosen) {
        images_want(&ui->images, chosen->image);
        images_want(&ui->images, chosen->hover_image);
        images_want(&ui->images, chosen->pressed_image);
    }
}

static void rebuild(ReedUi *ui) {
    images_begin_wanting(&ui->images);
    find_members(ui);
    find_roots(ui);

    ui->elements.count = ui->painted.count = 0;
    REED_ARRAY_EACH(root, &ui->roots) {
        list_in_order(ui, *root);
        list_by_depth(ui, *root);
    }
    find_cursor(ui);
    images_end_wanting(&ui->images);

    if (!ui->moves && ui->elements.count > 0) {
        ui->moves = reed_watch_create(REED_COLUMN(ui->world, ReedTransform));
        reed_watch_take(ui->moves);
    }
    layout_tree(ui);
    ui->needs_paint = true;
}

/// A follower may be moved in every tick, which is no reason to lay anything out.
static bool has_new_parents(ReedUi *ui) {
    const ReedBitset *moved = reed_watch_take(ui->moves);
    REED_BITSET_EACH_WORD(word, &ui->members) {
        uint64_t bits = ui->members.words[word] & reed_bitset_word(moved, word);
        for (; bits != 0; bits &= bits - 1) {
            const Element *element =
                reed_map_get_pointer(&ui->by_index, reed_first_index(word, bits));
            if (!element->follow) {
                return true;
            }
        }
    }
    return false;
}

void tree_refresh(ReedUi *ui) {
    for (Part part = 0; part < PART_COUNT; part++) {
        ui->is_stale |= !reed_bitset_is_empty(reed_watch_take(ui->watches[part]));
    }
    ui->is_stale |= ui->moves && has_new_parents(ui);
    ui->followers_are_placed = false;

    if (ui->is_stale) {
        ui->is_stale = false;
        rebuild(ui);
    }
}

void tree_refresh_for(ReedUi *ui, ReedVec2 window) {
    ReedVec2 scales = {window.x / ui->settings.size.x, window.y / ui->settings.size.y};
    float scale = ui->settings.scaling == REED_UI_SCALING_FIT      ? fminf(scales.x, scales.y)
                  : ui->settings.scaling == REED_UI_SCALING_HEIGHT ? scales.y
                                                                   : 1;
    scale *= ui->zoom;

    ui->is_stale |= window.x != ui->window.x || window.y != ui->window.y || scale != ui->scale;
    ui->window = window;
    ui->scale = scale;
    tree_refresh(ui);
}

void tree_free(ReedUi *ui) {
    REED_ARRAY_EACH(element, &ui->elements) {
        free_element(*element);
    }
    REED_ARRAY_FREE(&ui->elements);
    REED_ARRAY_FREE(&ui->roots);
    REED_ARRAY_FREE(&ui->painted);
    REED_ARRAY_FREE(&ui->pending);
    reed_map_free(&ui->by_index);
    reed_bitset_free(&ui->members);
}
