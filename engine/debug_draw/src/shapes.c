// Turns drawings into the lines and labels of a frame.
#include "drawings.h"

enum {
    CIRCLE_SEGMENTS = 48,
    ARROW_BARBS = 4
};

/// The length of an arrow's head: a share of the whole, up to some metres.
#define HEAD_SHARE 0.2f
#define LONGEST_HEAD 0.4f
#define HEAD_SPREAD 0.35f

typedef struct Pen {
    const Drawing *drawing;
    ReedDebugOutput *output;
    const ReedRenderCamera *camera;
    uint32_t color;
} Pen;

/// Three vectors at right angles, each as long as a drawing's radius.
typedef struct Axes {
    ReedVec3 along, right, up;
} Axes;

static Axes axes_about(ReedVec3 direction, float length) {
    ReedVec3 along =
        reed_vec3_length(direction) > 0 ? reed_vec3_normalize(direction) : reed_vec3(0, 1, 0);
    ReedVec3 other = fabsf(along.y) < 0.9f ? reed_vec3(0, 1, 0) : reed_vec3(0, 0, 1);
    ReedVec3 right = reed_vec3_normalize(reed_vec3_cross(along, other));
    return (Axes){reed_vec3_scale(along, length), reed_vec3_scale(right, length),
                  reed_vec3_scale(reed_vec3_cross(right, along), length)};
}

static void line(const Pen *pen, ReedVec3 from, ReedVec3 to) {
    const Drawing *drawing = pen->drawing;
    if (pen->output->lines.count < REED_DEBUG_LINE_LIMIT &&
        isfinite(reed_vec3_dot(from, from) + reed_vec3_dot(to, to))) {
        float width = drawing->on_top ? -drawing->size : drawing->size;
        REED_ARRAY_PUSH(&pen->output->lines, (ReedDebugLine){from, width, to, pen->color});
    }
}

static ReedVec3 around(ReedVec3 center, ReedVec3 x, ReedVec3 y, int step, int step_count) {
    float angle = 2 * REED_PI * (float)step / (float)step_count;
    return reed_vec3_add_scaled(reed_vec3_add_scaled(center, x, cosf(angle)), y, sinf(angle));
}

/// Starts at `x` from the centre, and turns towards `y`.
static void arc(const Pen *pen, ReedVec3 center, ReedVec3 x, ReedVec3 y, int segment_count) {
    ReedVec3 from = reed_vec3_add(center, x);
    for (int i = 1; i <= segment_count; i++) {
        ReedVec3 to = around(center, x, y, i, CIRCLE_SEGMENTS);
        line(pen, from, to);
        from = to;
    }
}

static void circle(const Pen *pen, ReedVec3 center, ReedVec3 normal, float radius) {
    Axes axes = axes_about(normal, radius);
    arc(pen, center, axes.right, axes.up, CIRCLE_SEGMENTS);
}

static void arrow(const Pen *pen, ReedVec3 from, ReedVec3 to) {
    float head = fminf(reed_vec3_distance(from, to) * HEAD_SHARE, LONGEST_HEAD);
    Axes axes = axes_about(reed_vec3_subtract(to, from), head * HEAD_SPREAD);
    ReedVec3 neck = reed_vec3_add_scaled(to, axes.along, -1 / HEAD_SPREAD);

    line(pen, from, to);
    for (int i = 0; i < ARROW_BARBS; i++) {
        line(pen, to, around(neck, axes.right, axes.up, i, ARROW_BARBS));
    }
}

/// The bits of `corner` choose the side of each axis.
static ReedVec3 box_corner(const Drawing *box, unsigned corner) {
    float spread = box->shape == SHAPE_FRUSTUM && !(corner & 4) ? box->radius : 1;
    ReedAffine axes = {box->b, box->c, box->d, box->a};
    return reed_affine_point(&axes, reed_vec3(corner & 1 ? spread : -spread,
                                              corner & 2 ? spread : -spread, corner & 4 ? 1 : -1));
}

static void box(const Pen *pen) {
    for (unsigned corner = 0; corner < 8; corner++) {
        for (unsigned axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                line(pen, box_corner(pen->drawing, corner),
                     box_corner(pen->drawing, corner | axis));
            }
        }
    }
}

/// The circle along which lines of sight touch the sphere.
static void sphere_outline(const Pen *pen, ReedVec3 center, float radius) {
    if (pen->camera->orthographic_height > 0) {
        circle(pen, center, reed_quat_rotate(pen->camera->rotation, reed_vec3(0, 0, 1)), radius);
        return;
    }

    ReedVec3 to_eye = reed_vec3_subtract(pen->camera->position, center);
    float share = radius * radius / reed_vec3_dot(to_eye, to_eye);
    if (share < 1) {
        circle(pen, reed_vec3_add_scaled(center, to_eye, share), to_eye, radius * sqrtf(1 - share));
    }
}

static void sphere(const Pen *pen, ReedVec3 center, float radius) {
    circle(pen, center, reed_vec3(1, 0, 0), radius);
    circle(pen, center, reed_vec3(0, 1, 0), radius);
    circle(pen, center, reed_vec3(0, 0, 1), radius);
    sphere_outline(pen, center, radius);
}

/// A capsule, cylinder or cone.
static void tube(const Pen *pen) {
    const Drawing *drawing = pen->drawing;
    Axes axes = axes_about(reed_vec3_subtract(drawing->b, drawing->a), drawing->radius);
    bool is_pointed = drawing->shape == SHAPE_CONE;

    arc(pen, drawing->b, axes.right, axes.up, CIRCLE_SEGMENTS);
    if (!is_pointed) {
        arc(pen, drawing->a, axes.right, axes.up, CIRCLE_SEGMENTS);
    }
    for (int i = 0; i < 4; i++) {
        line(pen, is_pointed ? drawing->a : around(drawing->a, axes.right, axes.up, i, 4),
             around(drawing->b, axes.right, axes.up, i, 4));
    }

    if (drawing->shape == SHAPE_CAPSULE) {
        ReedVec3 back = reed_vec3_scale(axes.along, -1);
        arc(pen, drawing->a, axes.right, back, CIRCLE_SEGMENTS / 2);
        arc(pen, drawing->a, axes.up, back, CIRCLE_SEGMENTS / 2);
        arc(pen, drawing->b, axes.right, axes.along, CIRCLE_SEGMENTS / 2);
        arc(pen, drawing->b, axes.up, axes.along, CIRCLE_SEGMENTS / 2);
    }
}

static void trace(const Pen *pen, const char *texts) {
    const Drawing *drawing = pen->drawing;
    switch (drawing->shape) {
    case SHAPE_LINE:
        line(pen, drawing->a, drawing->b);
        break;
    case SHAPE_ARROW:
        arrow(pen, drawing->a, drawing->b);
        break;
    case SHAPE_BOX:
    case SHAPE_FRUSTUM:
        box(pen);
        break;
    case SHAPE_CIRCLE:
        circle(pen, drawing->a, drawing->b, drawing->radius);
        break;
    case SHAPE_SPHERE:
        sphere(pen, drawing->a, drawing->radius);
        break;
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
    case SHAPE_CONE:
        tube(pen);
        break;
    case SHAPE_TEXT:
        REED_ARRAY_PUSH(&pen->output->labels, (ReedDebugLabel){drawing->a, texts + drawing->text,
                                                               drawing->color, drawing->size});
        break;
    }
}

static bool is_same_color(ReedColor a, ReedColor b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

void reed_debug_trace(const ReedDebugDraw *debug, const ReedRenderCamera *camera,
                      ReedDebugOutput *output) {
    Pen pen = {.output = output, .camera = camera};
    REED_ARRAY_EACH(drawing, &debug->drawings) {
        // Encoding a colour costs more than the rest of a line, and neighbours mostly share one.
        if (!pen.drawing || !is_same_color(pen.drawing->color, drawing->color)) {
            pen.color = reed_color_encode(drawing->color);
        }

        pen.drawing = drawing;
        if (output->lines.count < REED_DEBUG_LINE_LIMIT || drawing->shape == SHAPE_TEXT) {
            trace(&pen, debug->texts.items);
        }
    }
}
