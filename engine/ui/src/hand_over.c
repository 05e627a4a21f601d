// Paints the whole UI, back to front, in a frame in which any of it has changed.
#include "internal.h"

#include <reed/hash.h>

/// Of a caption's size.
#define CAPTION_OUTLINE 0.1f
#define CAPTION_LINE_HEIGHT 1.25f

static Projection window_projection(const ReedUi *ui) {
    return (Projection){1, .clip = {{0, 0}, {ui->window.x, ui->window.y}}};
}

/// A follower rests on a whole pixel, to be sharp, but glides between them, or it would shake.
static void project(ReedUi *ui, Element *element) {
    Painter *painter = &ui->painter;
    const Element *parent = element->parent;
    painter->projection = parent ? parent->projection : window_projection(ui);
    if (parent && parent->scroll) {
        painter_clip(painter, scroll_window(parent));
    }

    Projection *projection = &painter->projection;
    float scale = fmaxf(element->placement->scale, 0);
    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        float middle = box_middle(element->box, axis) * ui->scale;
        float shift = parent ? 0 : element->shift[axis] * ui->scale;
        projection->shift[axis] += element->is_gliding ? shift : nearest_whole(shift);
        projection->shift[axis] += middle * (1 - scale) * projection->zoom;
    }
    projection->zoom *= scale;
    element->projection = *projection;
}

static void ready_for(Painter *painter, const Element *element) {
    painter->projection = element->projection;
    painter->opacity = element->opacity;
}

static void paint_root(ReedUi *ui, const Element *root) {
    Element **elements = ui->painted.items + root->first_painted;
    for (uint32_t i = 0; i < root->painted_count; i++) {
        project(ui, elements[i]);
        ready_for(&ui->painter, elements[i]);
        if (elements[i]->opacity > 0) {
            paint_element(ui, elements[i]);
        }

        // These are the panels whose last descendant has now been painted.
        const Element *open = i + 1 < root->painted_count ? elements[i + 1]->parent : NULL;
        for (const Element *done = elements[i]; done != open; done = done->parent) {
            if (done->scroll) {
                ready_for(&ui->painter, done);
                paint_scroll_bars(ui, done);
            }
        }
    }
}

static const ReedUiCursor *shown_cursor(const ReedUi *ui) {
    bool is_shown = ui->state.has_pointer && !reed_input_mouse_captured(ui->input);
    return is_shown ? reed_column_get(ui->columns[PART_CURSOR], ui->cursor) : NULL;
}

/// It is drawn where the pointer is now, which no tick may have heard of yet.
static void paint_cursor(ReedUi *ui, const ReedUiCursor *cursor) {
    const Element *hovered = tree_find(ui, ui->state.hovered);
    ReedName path = hovered && is_control(hovered) ? name_or(cursor->hover_image, cursor->image)
                                                   : cursor->image;
    path = ui->state.is_pointer_down ? name_or(cursor->pressed_image, path) : path;

    ReedVec2 size;
    images_show(&ui->images, path, &size);
    size = cursor->size.x > 0 && cursor->size.y > 0 ? cursor->size : size;

    Painter *painter = &ui->painter;
    ReedVec2 pointer = reed_input_peek_mouse_position(ui->input);
    painter->projection = window_projection(ui);
    painter->projection.shift[X] = nearest_whole(pointer.x);
    painter->projection.shift[Y] = nearest_whole(pointer.y);
    painter->opacity = 1;
    Box box = {{-cursor->hotspot.x * size.x, -cursor->hotspot.y * size.y}, {size.x, size.y}};
    paint_picture(painter, box, &(Picture){path, {1, 1, 1, 1}});
}

static void paint_elements(ReedUi *ui) {
    ui->painter.scale = ui->scale;
    REED_ARRAY_EACH(root, &ui->roots) {
        if (!(*root)->is_out_of_sight) {
            paint_root(ui, *root);
        }
    }

    List list = list_find(ui);
    if (list.element && !list.element->root->is_out_of_sight) {
        ready_for(&ui->painter, list.element);
        ui->painter.projection.clip = window_projection(ui).clip;
        paint_list(ui, &list);
    }
    if (shown_cursor(ui)) {
        paint_cursor(ui, shown_cursor(ui));
    }
}

static void paint_captions(ReedUi *ui) {
    Painter *painter = &ui->painter;
    painter->scale = painter->opacity = 1;
    painter->projection = window_projection(ui);
    for (uint32_t i = 0; i < ui->caption_count; i++) {
        const Caption *caption = &ui->captions.items[i];
        float size = caption->size;
        paint_label(painter, box_around(caption->pixel, 0, 0), &caption->label,
                    &(Lettering){size,
                                 caption->color,
                                 size * CAPTION_LINE_HEIGHT,
                                 {0.5f, 0.5f},
                                 size * CAPTION_OUTLINE,
                                 {0, 0, 0, 1}});
    }
}

/// When the atlas fills, it is emptied of glyphs that are no longer shown; if that is not enough,
/// it grows.
static void paint(ReedUi *ui) {
    Painter *painter = &ui->painter;
    bool grows = false;
    for (bool again = true; again; grows = true) {
        painter->quads.count = painter->batches.count = 0;
        paint_captions(ui);
        if (!ui->is_hidden) {
            paint_elements(ui);
        }
        again = painter->atlas.is_full && atlas_clear(&painter->atlas, grows);
    }
}

static const void *keep(ReedRenderChanges *changes, const void *data, size_t size) {
    return size > 0 ? reed_arena_copy(&changes->arena, data, size) : NULL;
}

static void send(ReedUi *ui, ReedRenderChanges *changes) {
    Painter *painter = &ui->painter;
    Images *images = &ui->images;
    Drawing *drawing = reed_changes_send(changes, &ui_pass, sizeof *drawing);
    *drawing =
        (Drawing){keep(changes, painter->quads.items, painter->quads.count * sizeof(Quad)),
                  keep(changes, painter->batches.items, painter->batches.count * sizeof(Batch)),
                  keep(changes, images->changes.items, images->changes.count * sizeof(ImageChange)),
                  painter->quads.count,
                  painter->batches.count,
                  images->changes.count};
    images->changes.count = 0;

    Atlas *atlas = &painter->atlas;
    if (atlas->changed_top < atlas->changed_bottom) {
        uint32_t rows = atlas->changed_bottom - atlas->changed_top;
        drawing->atlas_side = atlas->side;
        drawing->atlas_region = (ReedRegion){0, atlas->changed_top, atlas->side, rows};
        drawing->atlas_rows =
            keep(changes, atlas->coverage + (size_t)atlas->changed_top * atlas->side,
                 (size_t)rows * atlas->side);
        atlas->changed_top = atlas->side;
        atlas->changed_bottom = 0;
    }
}

/// A hash of what the picture depends on besides the tree.
static uint64_t hash_appearance(const ReedUi *ui) {
    const Interaction *state = &ui->state;
    ReedEntity entities[] = {state->hovered, state->pressed, state->focused, state->open};
    uint32_t numbers[] = {state->grip,          state->hides_focus,         state->caret,
                          state->selection_end, caret_is_lit(ui),           state->highlighted,
                          ui->is_hidden,        (uint32_t)state->first_row, ui->caption_count};
    uint64_t hash =
        reed_hash_bytes(numbers, sizeof numbers, reed_hash_bytes(entities, sizeof entities, 0));

    if (shown_cursor(ui)) {
        ReedVec2 pointer = reed_input_peek_mouse_position(ui->input);
        hash = reed_hash_bytes(&pointer, sizeof pointer, hash + state->is_pointer_down);
    }
    return hash;
}

/// Notes which followers glide in this frame, and returns whether any looks other than in the last.
static bool track_followers(ReedUi *ui) {
    place_followers(ui);
    bool has_changed = false;
    for (uint32_t i = 0; ui->follower_count > 0 && i < ui->roots.count; i++) {
        Element *root = ui->roots.items[i];
        bool has_moved =
            root->shift[X] != root->drawn_shift[X] || root->shift[Y] != root->drawn_shift[Y];
        has_changed |= has_moved || root->is_gliding || root->was_drawn == root->is_out_of_sight;

        root->is_gliding = has_moved && root->was_drawn;
        root->was_drawn = !root->is_out_of_sight;
        memcpy(root->drawn_shift, root->shift, sizeof root->shift);
    }
    return has_changed;
}

void reed_ui_hand_over(ReedUi *ui, ReedRenderChanges *changes) {
    tree_refresh_for(ui, reed_input_peek_window_size(ui->input));
    ui->needs_paint |= track_followers(ui) || ui->images.is_uploading;
    ui->images.is_uploading = false;
    ui->images.frame = changes;

    uint64_t hash = hash_appearance(ui);
    if (ui->needs_paint || hash != ui->painted_hash || ui->caption_count > 0) {
        bool was_empty = ui->painter.quads.count == 0;
        paint(ui);
        if (!was_empty || ui->painter.quads.count > 0 || ui->images.changes.count > 0) {
            send(ui, changes);
        }
    }

    ui->needs_paint = ui->followers_are_placed = false;
    ui->painted_hash = hash;
    ui->caption_count = 0;
}

bool reed_ui_request_assets(ReedUi *ui) {
    tree_refresh(ui);
    ui->needs_paint |= images_update(&ui->images);

    bool has_started = ui->images.has_started;
    ui->images.has_started = false;
    return has_started;
}

void reed_ui_set_hidden(ReedUi *ui, bool hidden) {
    ui->is_hidden = hidden;
}

void reed_ui_add_caption(ReedUi *ui, ReedString text, ReedVec2 pixel, float size, ReedColor color) {
    REED_ARRAY_EXTEND(&ui->captions, ui->caption_count + 1);
    Caption *caption = &ui->captions.items[ui->caption_count++];
    caption->pixel = pixel;
    caption->size = REED_CLAMP(size, 1, REED_UI_FONT_SIZE_LIMIT);
    caption->color = color;

    ui->fonts.fallbacks = styles_fallback_fonts(&ui->styles);
    label_set(&caption->label, &ui->fonts, text,
              (Shaping){reed_name(DEFAULT_FONT), ui->translator.language});
}
