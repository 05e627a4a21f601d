#include "painter.h"

/// It keeps the buffer within what every GPU allows.
#define QUAD_LIMIT (1u << 20)

/// Larger text starts on whole pixels, which nobody sees, and so takes less of the atlas.
#define LARGEST_PHASED_SIZE 40

/// How far, in ems, a glyph may reach from its pen.
#define GLYPH_REACH 2

static Box to_pixels(const Painter *painter, Box box) {
    Box pixels;
    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        pixels.start[axis] = nearest_whole(box.start[axis] * painter->scale);
        pixels.size[axis] = nearest_whole(box_end(box, axis) * painter->scale) - pixels.start[axis];
    }
    return pixels;
}

static Box to_window(const Projection *projection, Box pixels) {
    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        pixels.start[axis] = pixels.start[axis] * projection->zoom + projection->shift[axis];
        pixels.size[axis] *= projection->zoom;
    }
    return pixels;
}

static inline bool is_in_clip(const Painter *painter, Box box, float margin) {
    Box clip = painter->projection.clip;
    return box.start[X] - margin < box_end(clip, X) && box_end(box, X) + margin > clip.start[X] &&
           box.start[Y] - margin < box_end(clip, Y) && box_end(box, Y) + margin > clip.start[Y];
}

void painter_clip(Painter *painter, Box box) {
    Projection *projection = &painter->projection;
    projection->clip =
        box_intersect(projection->clip, to_window(projection, to_pixels(painter, box)));
}

static void pack_color(const Painter *painter, ReedColor color, uint16_t packed[4]) {
    float parts[] = {color.r, color.g, color.b, color.a * painter->opacity};
    for (size_t i = 0; i < REED_COUNT(parts); i++) {
        packed[i] = (uint16_t)lrintf(REED_CLAMP(parts[i], 0, 1) * UINT16_MAX);
    }
}

/// Places `quad`, whose lengths are in pixels of the layout, and adds it if it can be seen.
static inline void add_quad(Painter *painter, Box pixels, Quad quad, uint32_t image) {
    const Projection *projection = &painter->projection;
    Box box = to_window(projection, pixels);
    quad.radius *= projection->zoom;
    quad.border_width *= projection->zoom;
    quad.softness *= projection->zoom;

    float reach = quad.softness + (quad.rotation != 0 ? fmaxf(box.size[X], box.size[Y]) : 0);
    if (box_is_empty(box) || !is_in_clip(painter, box, reach) ||
        painter->quads.count == QUAD_LIMIT) {
        return;
    }

    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        quad.start[axis] = box.start[axis];
        quad.size[axis] = box.size[axis];
        quad.clip_start[axis] = projection->clip.start[axis];
        quad.clip_size[axis] = projection->clip.size[axis];
    }

    uint32_t count = painter->batches.count;
    uint32_t bound = count > 0 ? painter->batches.items[count - 1].image : 0;
    if (count == 0 || (image != 0 && image != bound)) {
        REED_ARRAY_PUSH(&painter->batches, (Batch){painter->quads.count, 0, image});
    }
    painter->batches.items[painter->batches.count - 1].count++;
    REED_ARRAY_PUSH(&painter->quads, quad);
}

static Quad shape_quad(const Painter *painter, const Shape *shape) {
    float scale = painter->scale;
    Quad quad = {.kind = QUAD_SHAPE,
                 .radius = fmaxf(shape->radius, 0) * scale,
                 .softness = shape->softness * scale};
    quad.border_width =
        shape->border_width > 0 ? fmaxf(nearest_whole(shape->border_width * scale), 1) : 0;
    pack_color(painter, shape->fill, quad.color);
    pack_color(painter, shape->border, quad.border_color);
    return quad;
}

void paint_shape(Painter *painter, Box box, const Shape *shape) {
    // Rounding each edge by itself could make a knob oval, or a caret vanish.
    Box pixels = to_pixels(painter, box);
    if (box.size[X] == box.size[Y] && shape->radius >= box.size[X] / 2) {
        pixels.size[X] = pixels.size[Y];
    }
    for (Axis axis = X; axis < AXIS_COUNT; axis++) {
        pixels.size[axis] = box.size[axis] >= 1 ? fmaxf(pixels.size[axis], 1) : pixels.size[axis];
    }

    if (shape->fill.a > 0 || (shape->border.a > 0 && shape->border_width > 0)) {
        add_quad(painter, pixels, shape_quad(painter, shape), 0);
    }
}

void paint_stroke(Painter *painter, ReedVec2 from, ReedVec2 to, float width, ReedColor color) {
    float scale = painter->scale;
    Quad quad = shape_quad(painter, &(Shape){color, width});
    quad.rotation = atan2f(to.y - from.y, to.x - from.x);

    ReedVec2 middle = {(from.x + to.x) / 2 * scale, (from.y + to.y) / 2 * scale};
    float length = hypotf(to.x - from.x, to.y - from.y) + width;
    add_quad(painter, box_around(middle, length * scale, width * scale), quad, 0);
}

static Quad with_source(Quad quad, Box source) {
    memcpy(quad.source_start, source.start, sizeof source.start);
    memcpy(quad.source_size, source.size, sizeof source.size);
    return quad;
}

/// The four lines that cut one axis of a nine-slice, in the box and in the image.
typedef struct Cuts {
    float pixels[4], fractions[4];
} Cuts;

static Cuts cut(Box pixels, Axis axis, ReedUiSlice slice, float image_size, float scale) {
    float first = fminf(axis == X ? slice.left : slice.top, image_size);
    float last = fminf(axis == X ? slice.right : slice.bottom, image_size - first);
    scale = fminf(scale, pixels.size[axis] / (first + last));

    float start = pixels.start[axis];
    float end = box_end(pixels, axis);
    float inner_start = start + nearest_whole(first * scale);
    return (Cuts){{start, inner_start, fmaxf(end - nearest_whole(last * scale), inner_start), end},
                  {0, first / image_size, 1 - last / image_size, 1}};
}

static void add_slices(Painter *painter, const Cuts cuts[AXIS_COUNT], Quad quad, uint32_t image) {
    for (uint32_t piece = 0; piece < 9; piece++) {
        uint32_t places[] = {piece % 3, piece / 3};
        Box pixels;
        Box source;
        for (Axis axis = X; axis < AXIS_COUNT; axis++) {
            pixels.start[axis] = cuts[axis].pixels[places[axis]];
            pixels.size[axis] = cuts[axis].pixels[places[axis] + 1] - pixels.start[axis];
            source.start[axis] = cuts[axis].fractions[places[axis]];
            source.size[axis] = cuts[axis].fractions[places[axis] + 1] - source.start[axis];
        }
        add_quad(painter, pixels, with_source(quad, source), image);
    }
}

static void add_fitted(Painter *painter, Box box, ReedUiFit fit, ReedVec2 size, Quad quad,
                       uint32_t image) {
    Box source = {{0, 0}, {1, 1}};
    ReedVec2 scales = {box.size[X] / size.x, box.size[Y] / size.y};
    if (fit == REED_UI_FIT_CONTAIN) {
        float scale = fminf(scales.x, scales.y);
        box = box_around(box_center(box), size.x * scale, size.y * scale);
    } else if (fit == REED_UI_FIT_COVER) {
        float scale = fmaxf(scales.x, scales.y);
        source = box_around(box_center(source), scales.x / scale, scales.y / scale);
    }
    add_quad(painter, to_pixels(painter, box), with_source(quad, source), image);
}

void paint_picture(Painter *painter, Box box, const Picture *picture) {
    Quad quad = shape_quad(painter, &(Shape){picture->tint, picture->radius});
    quad.rotation = picture->rotation;
    if (quad.color[3] == 0) {
        return;
    }
    if (picture->path.id == 0) {
        add_quad(painter, to_pixels(painter, box), quad, 0);
        return;
    }

    ReedVec2 size;
    uint32_t image = images_show(painter->images, picture->path, &size);
    ReedUiSlice slice = picture->slice;
    quad.kind = QUAD_IMAGE;
    if (image != 0 && slice.left + slice.top + slice.right + slice.bottom > 0) {
        Box pixels = to_pixels(painter, box);
        Cuts cuts[] = {cut(pixels, X, slice, size.x, painter->scale),
                       cut(pixels, Y, slice, size.y, painter->scale)};
        quad.radius = quad.rotation = 0;
        add_slices(painter, cuts, quad, image);
    } else if (image != 0) {
        add_fitted(painter, box, picture->fit, size, quad, image);
    }
}

/// One coat of a label: its shadow, its outline or its letters.
typedef struct Coat {
    Quad quad;
    StampKey key;
    float em;            ///< In pixels.
    float magnification; ///< Of the atlas.
    float phases;
} Coat;

static void paint_glyph(Painter *painter, const Coat *coat, const Glyph *glyph, ReedVec2 pen) {
    float x = nearest_whole((pen.x + glyph->offset.x * coat->em) * coat->phases) / coat->phases;
    float y = pen.y + nearest_whole(glyph->offset.y * coat->em);
    StampKey key = coat->key;
    key.font = glyph->font->number;
    key.glyph = glyph->id;
    key.phase = (uint32_t)((x - floorf(x)) * GLYPH_PHASES);

    Stamp stamp = atlas_stamp(&painter->atlas, painter->fonts, key);
    if (stamp.width > 0) {
        // With half of the gutter, a glyph that lies between pixels keeps its faint edge.
        Box source =
            box_inset((Box){{stamp.x, stamp.y}, {stamp.width, stamp.height}}, -0.5f, -0.5f);
        float times = coat->magnification;
        Box pixels = {{floorf(x) + (stamp.left - 0.5f) * times, y + (stamp.top - 0.5f) * times},
                      {source.size[X] * times, source.size[Y] * times}};
        add_quad(painter, pixels, with_source(coat->quad, source), 0);
    }
}

static void paint_line(Painter *painter, const Coat *coat, const Label *label, Line line,
                       ReedVec2 pen) {
    const Projection *projection = &painter->projection;
    float reach = GLYPH_REACH * coat->em * projection->zoom;
    if (!is_in_clip(painter, to_window(projection, (Box){{pen.x, pen.y}, {line.width * coat->em}}),
                    reach)) {
        return;
    }

    for (const Glyph *glyph = label->glyphs.items + line.first;
         glyph < label->glyphs.items + line.end; glyph++) {
        if (!glyph->is_space &&
            is_in_clip(painter, to_window(projection, (Box){{pen.x, pen.y}}), reach)) {
            paint_glyph(painter, coat, glyph, pen);
        }
        pen.x += glyph->advance * coat->em;
    }
}

static Coat mix_coat(const Painter *painter, float size, ReedColor color, float outline) {
    Coat coat = {{.kind = QUAD_GLYPH}, .em = size * painter->scale};
    pack_color(painter, color, coat.quad.color);
    coat.magnification = fmaxf(coat.em / GLYPH_SIZE_LIMIT, 1);
    coat.phases = coat.em <= LARGEST_PHASED_SIZE ? GLYPH_PHASES : 1;

    float steps = GLYPH_SIZE_STEPS / coat.magnification;
    float outline_pixels = outline > 0 ? REED_CLAMP(outline * painter->scale, 1, coat.em / 2) : 0;
    coat.key.size = (uint16_t)lrintf(fmaxf(coat.em * steps, GLYPH_SIZE_STEPS));
    coat.key.outline = (uint16_t)lrintf(outline_pixels * steps);
    return coat;
}

static void paint_coat(Painter *painter, Box box, const Label *label, const Lettering *lettering,
                       Coat coat) {
    float height = (float)label->lines.count * lettering->line_height;
    float middle =
        box.start[Y] + (box.size[Y] - height) * lettering->align[Y] + lettering->line_height / 2;
    for (uint32_t i = 0; coat.quad.color[3] > 0 && i < label->lines.count; i++) {
        Line line = label->lines.items[i];
        float x = box.start[X] + (box.size[X] - line.width * lettering->size) * lettering->align[X];
        float y =
            middle + (float)i * lettering->line_height + label->font->middle * lettering->size;
        paint_line(
            painter, &coat, label, line,
            (ReedVec2){nearest_whole(x * painter->scale), nearest_whole(y * painter->scale)});
    }
}

void paint_label(Painter *painter, Box box, const Label *label, const Lettering *lettering) {
    if (label->glyphs.count == 0) {
        return;
    }

    // Text that fades by its colour takes its outline and shadow with it.
    ReedColor shadow_color = lettering->shadow_color;
    ReedColor outline_color = lettering->outline_color;
    shadow_color.a *= lettering->color.a;
    outline_color.a *= lettering->color.a;

    float size = lettering->size;
    if (lettering->shadow.x != 0 || lettering->shadow.y != 0) {
        Box moved = box;
        moved.start[X] += lettering->shadow.x;
        moved.start[Y] += lettering->shadow.y;
        paint_coat(painter, moved, label, lettering,
                   mix_coat(painter, size, shadow_color, lettering->outline));
    }
    if (lettering->outline > 0) {
        paint_coat(painter, box, label, lettering,
                   mix_coat(painter, size, outline_color, lettering->outline));
    }
    paint_coat(painter, box, label, lettering, mix_coat(painter, size, lettering->color, 0));
}

void painter_free(Painter *painter) {
    atlas_free(&painter->atlas);
    REED_ARRAY_FREE(&painter->quads);
    REED_ARRAY_FREE(&painter->batches);
}
