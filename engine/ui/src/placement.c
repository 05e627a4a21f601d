// Where elements are in the window, and which of them is at a point.
#include "internal.h"

Box window_box(const ReedUi *ui) {
    return (Box){{0, 0}, {ui->window.x / ui->scale, ui->window.y / ui->scale}};
}

static void place_follower(const ReedUi *ui, Element *root) {
    const ReedUiFollow *follow = root->follow;
    const ReedUiHooks *hooks = &ui->loader.desc.hooks;
    ReedEntity target = reed_entity_is_null(follow->target) ? root->entity : follow->target;
    ReedVec3 seen = {0};
    root->is_out_of_sight = !reed_entity_is_active(ui->world, target) ||
                            !hooks->project(hooks->user, target, follow->offset, &seen) ||
                            !isfinite(seen.x + seen.y + seen.z) ||
                            (follow->max_distance > 0 && seen.z > follow->max_distance);
    seen = root->is_out_of_sight ? (ReedVec3){0} : seen;

    Box window = window_box(ui);
    root->shift[X] = box_middle(window, X) + seen.x * box_middle(window, Y);
    root->shift[Y] = box_middle(window, Y) + seen.y * box_middle(window, Y);
    root->distance = seen.z;
}

void place_followers(ReedUi *ui) {
    if (ui->followers_are_placed || ui->follower_count == 0) {
        return;
    }

    REED_ARRAY_EACH(root, &ui->roots) {
        if ((*root)->follow) {
            place_follower(ui, *root);
        }
    }
    tree_sort_roots(ui);
    ui->followers_are_placed = true;
}

Box placed_box(ReedUi *ui, const Element *element, Box box) {
    place_followers(ui);
    box.start[X] += element->root->shift[X];
    box.start[Y] += element->root->shift[Y];
    return box;
}

ReedVec2 local_pointer(ReedUi *ui, const Element *element) {
    Box origin = placed_box(ui, element, (Box){0});
    return (ReedVec2){ui->state.pointer.x / ui->scale - origin.start[X],
                      ui->state.pointer.y / ui->scale - origin.start[Y]};
}

/// Whether it shows more than text, which lets the pointer through.
static bool is_solid(const Element *element) {
    return element->kind == KIND_IMAGE ? element->image->color.a > 0
                                       : element->kind > KIND_IMAGE || element->style->fill.a > 0 ||
                                             element->style->image.id != 0;
}

static bool is_drawn(const ReedUi *ui, const Element *element) {
    (void)ui;
    return element->opacity > 0 && (element->text || is_solid(element));
}

static bool blocks(const ReedUi *ui, const Element *element) {
    return element->opacity > 0 && is_solid(element) && !element->click_through &&
           !reed_entity_is_paused(ui->world, element->entity);
}

static Element *foremost_at(ReedUi *ui, ReedVec2 point,
                            bool (*counts)(const ReedUi *, const Element *)) {
    place_followers(ui);
    for (uint32_t i = ui->roots.count; i-- > 0;) {
        const Element *root = ui->roots.items[i];
        ReedVec2 local = {point.x - root->shift[X], point.y - root->shift[Y]};
        for (uint32_t j = root->is_out_of_sight ? 0 : root->painted_count; j-- > 0;) {
            Element *element = ui->painted.items[root->first_painted + j];
            if (box_contains(element->box, local) && box_contains(element->clip, local) &&
                counts(ui, element)) {
                return element;
            }
        }
    }
    return NULL;
}

Element *blocker_at(ReedUi *ui, ReedVec2 point) {
    return foremost_at(ui, point, blocks);
}

Element *target_of(Element *element) {
    for (Element *outer = element; outer; outer = outer->parent) {
        if (is_control(outer)) {
            return outer;
        }
    }
    return element;
}

/// A tick goes by the window that its input tells of, and everyone else by the newest.
static void refresh_for_caller(ReedUi *ui) {
    tree_refresh_for(ui, reed_world_is_busy(ui->world) ? reed_input_window_size(ui->input)
                                                       : reed_input_peek_window_size(ui->input));
}

bool reed_ui_rect(ReedUi *ui, ReedEntity entity, ReedUiRect *rect) {
    // Watches hear that an entity has been shown or hidden only at the next sync.
    ui->is_stale |= reed_entity_is_active(ui->world, entity) != (tree_find(ui, entity) != NULL);
    refresh_for_caller(ui);
    const Element *element = tree_find(ui, entity);
    if (!element) {
        return false;
    }

    Box box = placed_box(ui, element, element->box);
    *rect = (ReedUiRect){{box.start[X] * ui->scale, box.start[Y] * ui->scale},
                         {box.size[X] * ui->scale, box.size[Y] * ui->scale}};
    return !element->root->is_out_of_sight;
}

ReedEntity reed_ui_element_at(ReedUi *ui, ReedVec2 pixel) {
    refresh_for_caller(ui);
    const Element *element =
        foremost_at(ui, (ReedVec2){pixel.x / ui->scale, pixel.y / ui->scale}, is_drawn);
    return element ? element->entity : REED_NO_ENTITY;
}
