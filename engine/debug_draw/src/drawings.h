/// Drawings are kept as they were asked for, and become lines only if a frame shows them.
#pragma once

#include <reed/debug_output.h>
#include <reed/thread.h>

typedef enum Shape {
    SHAPE_LINE,     ///< From `a` to `b`. A point has them equal.
    SHAPE_ARROW,    ///< From `a` to `b`.
    SHAPE_BOX,      ///< Around `a`, with `b`, `c` and `d` leading from there to three faces.
    SHAPE_CIRCLE,   ///< Around `a`, facing along `b`.
    SHAPE_SPHERE,   ///< Around `a`.
    SHAPE_CAPSULE,  ///< From `a` to `b`.
    SHAPE_CYLINDER, ///< From `a` to `b`.
    SHAPE_CONE,     ///< From its tip `a` to `b`.
    SHAPE_FRUSTUM,  ///< As a box whose `b` and `c` shrink by `radius` at the face opposite `d`.
    SHAPE_TEXT,     ///< At `a`.
} Shape;

typedef struct Drawing {
    Shape shape;
    ReedVec3 a, b, c, d;
    float radius;
    uint32_t text; ///< An offset into `texts`.

    ReedColor color;
    float size;
    float seconds_left;
    bool on_top;
} Drawing;

struct ReedDebugDraw {
    bool is_recording, has_warned;
    ReedMutex *mutex; ///< Guards the lists while drawings are added.
    REED_ARRAY(Drawing) drawings;
    REED_ARRAY(char) texts; ///< NUL-terminated, in the order of their drawings.
};
