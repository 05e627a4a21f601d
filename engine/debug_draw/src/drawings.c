#include "drawings.h"

#include <reed/log.h>

#define LINE_WIDTH 2.0f
#define POINT_DIAMETER 8.0f
#define TEXT_HEIGHT 14.0f
#define TEXT_SIZE_LIMIT REED_MIB(16)

ReedDebugDraw *reed_debug_create(void) {
    ReedDebugDraw *debug = REED_NEW(ReedDebugDraw);
    debug->mutex = reed_mutex_create();
    debug->is_recording = true;
    return debug;
}

void reed_debug_destroy(ReedDebugDraw *debug) {
    REED_ARRAY_FREE(&debug->drawings);
    REED_ARRAY_FREE(&debug->texts);
    reed_mutex_destroy(debug->mutex);
    reed_free(debug);
}

void reed_debug_set_recording(ReedDebugDraw *debug, bool is_recording) {
    debug->is_recording = is_recording;
}

void reed_debug_clear(ReedDebugDraw *debug) {
    reed_mutex_lock(debug->mutex);
    debug->drawings.count = 0;
    debug->texts.count = 0;
    reed_mutex_unlock(debug->mutex);
}

void reed_debug_advance(ReedDebugDraw *debug, float seconds) {
    uint32_t kept = 0;
    uint32_t text_size = 0;

    REED_ARRAY_EACH(drawing, &debug->drawings) {
        // Half a step of slack, so that rounding cannot add a tick to a whole number of them.
        drawing->seconds_left -= seconds;
        if (!(drawing->seconds_left > seconds / 2)) {
            continue;
        }

        if (drawing->shape == SHAPE_TEXT) {
            const char *text = debug->texts.items + drawing->text;
            size_t size = strlen(text) + 1;
            memmove(debug->texts.items + text_size, text, size);
            drawing->text = text_size;
            text_size += (uint32_t)size;
        }
        debug->drawings.items[kept++] = *drawing;
    }

    debug->drawings.count = kept;
    debug->texts.count = text_size;
}

/// `text` is null unless the drawing is of text.
static void keep(ReedDebugDraw *debug, Drawing drawing, const char *text) {
    size_t text_size = text ? strlen(text) + 1 : 0;
    reed_mutex_lock(debug->mutex);

    if (debug->drawings.count < REED_DEBUG_DRAWING_LIMIT &&
        debug->texts.count + text_size <= TEXT_SIZE_LIMIT) {
        drawing.text = debug->texts.count;
        REED_ARRAY_PUSH(&debug->drawings, drawing);
        if (text) {
            REED_ARRAY_APPEND(&debug->texts, text, text_size);
        }
    } else if (!debug->has_warned) {
        debug->has_warned = true;
        reed_log(REED_LOG_WARNING, "debug_draw",
                 "debug drawings are being dropped, since at most %d are kept, with %zu MiB of "
                 "text; give them a shorter duration",
                 REED_DEBUG_DRAWING_LIMIT, TEXT_SIZE_LIMIT / REED_MIB(1));
    }
    reed_mutex_unlock(debug->mutex);
}

/// A drawing's own `size` is the default for its style's.
static void record(ReedDebugDraw *debug, Drawing drawing, const char *text,
                   const ReedDebugStyle *style) {
    if (!debug->is_recording) {
        return;
    }

    ReedDebugStyle chosen = style ? *style : (ReedDebugStyle){0};
    ReedColor color = chosen.color;
    bool is_unset = color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0;

    drawing.color = is_unset ? (ReedColor){1, 1, 1, 1} : color;
    drawing.size = chosen.size > 0 ? chosen.size : drawing.size > 0 ? drawing.size : LINE_WIDTH;
    drawing.seconds_left = chosen.duration;
    drawing.on_top = chosen.on_top;
    keep(debug, drawing, text);
}

void reed_debug_line(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to,
                     const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_LINE, from, to}, NULL, style);
}

void reed_debug_arrow(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to,
                      const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_ARROW, from, to}, NULL, style);
}

void reed_debug_point(ReedDebugDraw *debug, ReedVec3 position, const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_LINE, position, position, .size = POINT_DIAMETER}, NULL, style);
}

void reed_debug_box(ReedDebugDraw *debug, ReedVec3 center, ReedVec3 size,
                    const ReedDebugStyle *style) {
    reed_debug_oriented_box(debug, center, size, REED_QUAT_IDENTITY, style);
}

void reed_debug_oriented_box(ReedDebugDraw *debug, ReedVec3 center, ReedVec3 size,
                             ReedQuat rotation, const ReedDebugStyle *style) {
    ReedAffine box = reed_affine_compose(center, rotation, reed_vec3_scale(size, 0.5f));
    record(debug, (Drawing){SHAPE_BOX, center, box.x, box.y, box.z}, NULL, style);
}

void reed_debug_bounds(ReedDebugDraw *debug, ReedBounds bounds, const ReedAffine *transform,
                       const ReedDebugStyle *style) {
    ReedVec3 center = reed_bounds_center(bounds);
    ReedAffine local =
        reed_affine_compose(center, REED_QUAT_IDENTITY, reed_vec3_subtract(bounds.max, center));
    ReedAffine box = reed_affine_multiply(transform, &local);
    record(debug, (Drawing){SHAPE_BOX, box.origin, box.x, box.y, box.z}, NULL, style);
}

void reed_debug_circle(ReedDebugDraw *debug, ReedVec3 center, ReedVec3 normal, float radius,
                       const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_CIRCLE, center, normal, .radius = radius}, NULL, style);
}

void reed_debug_sphere(ReedDebugDraw *debug, ReedVec3 center, float radius,
                       const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_SPHERE, center, .radius = radius}, NULL, style);
}

void reed_debug_capsule(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to, float radius,
                        const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_CAPSULE, from, to, .radius = radius}, NULL, style);
}

void reed_debug_cylinder(ReedDebugDraw *debug, ReedVec3 from, ReedVec3 to, float radius,
                         const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_CYLINDER, from, to, .radius = radius}, NULL, style);
}

void reed_debug_cone(ReedDebugDraw *debug, ReedVec3 tip, ReedVec3 base, float radius,
                     const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_CONE, tip, base, .radius = radius}, NULL, style);
}

void reed_debug_frustum(ReedDebugDraw *debug, ReedVec3 position, ReedQuat rotation, float fov,
                        float aspect, float near, float far, const ReedDebugStyle *style) {
    float half_height = far * tanf(reed_radians(fov) / 2);
    ReedVec3 half_size = {half_height * aspect, half_height, (near - far) / 2};
    ReedVec3 middle = reed_quat_rotate(rotation, reed_vec3(0, 0, -(near + far) / 2));

    ReedAffine box = reed_affine_compose(reed_vec3_add(position, middle), rotation, half_size);
    float shrink = far > 0 ? near / far : 1;
    record(debug, (Drawing){SHAPE_FRUSTUM, box.origin, box.x, box.y, box.z, shrink}, NULL, style);
}

void reed_debug_text(ReedDebugDraw *debug, ReedVec3 position, const char *text,
                     const ReedDebugStyle *style) {
    record(debug, (Drawing){SHAPE_TEXT, position, .size = TEXT_HEIGHT}, text, style);
}
