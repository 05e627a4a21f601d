/// A layer's model on the GPU.
#pragma once

#include "flecks.h"

/// How much a material asks of the shaders. Each includes those before it.
typedef enum Finish {
    FINISH_PLAIN,
    FINISH_MAPPED,
    FINISH_BUMPED,
    FINISH_COUNT,
} Finish;

typedef struct Style {
    Finish finish;
    bool cuts_out, is_two_sided;
} Style;

typedef struct ShapePart {
    ReedRenderMaterial *material;
    Style style;
} ShapePart;

/// Zeroed, it has nothing to draw.
typedef struct Shape {
    REED_ARRAY(ShapePart) parts;
    ReedBuffer positions, vertices, indices, samples;
    ReedBuffer templates; ///< A draw for each level of each part, and then one for flecks.

    uint32_t level_count;
    float level_errors[REED_MESH_LEVEL_LIMIT];
    ReedVec3 center;
    float radius, top, area;

    bool has_shader; ///< Then all of its parts have the same.
    bool moves_vertices;
    float reach;

    Merged unsent; ///< Its geometry, until all of that has been uploaded.
    size_t sent;   ///< Bytes of its positions, vertices and indices, in that order.
} Shape;

/// It cannot be drawn until shape_upload has returned true.
Shape shape_create(ReedGpu *gpu, ReedRenderMaterials *materials, const Look *look);

/// Sends as much more of its geometry as the budget allows, and returns whether it is whole.
bool shape_upload(Shape *shape, ReedGpu *gpu, ReedUploadBudget *budget);

void shape_destroy(Shape *shape, ReedGpu *gpu, ReedRenderMaterials *materials);

static inline uint32_t shape_draw_count(const Shape *shape) {
    return shape->parts.count * shape->level_count + 1;
}
