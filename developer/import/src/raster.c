// A small orthographic rasteriser, for comparing levels of detail.
#include "levels.h"

typedef struct Canvas {
    const Group *group;
    const Step *step;
    uint32_t side;
    Fragment *fragments;
} Canvas;

Sample sample_fragment(const Group *group, const Step *step, const Fragment *fragment) {
    const Geometry *geometry = &step->geometries[fragment->mesh];
    const Swatch *swatch = &group->swatches[fragment->mesh];
    const float weights[] = {fragment->weights.x, fragment->weights.y, fragment->weights.z};
    ReedVec3 normal = {0};
    ReedColor tint = {0};
    ReedVec2 uv = {0};

    for (uint32_t i = 0; i < 3; i++) {
        const Vertex *corner = geometry_corner(geometry, fragment->first_index + i);
        ReedVec2 at = vertex_map_uv(corner, &swatch->material->maps[REED_MAP_BASE_COLOR]);
        float weight = weights[i];
        normal = reed_vec3_add_scaled(normal, corner->normal, weight);
        uv = (ReedVec2){uv.x + at.x * weight, uv.y + at.y * weight};
        tint = (ReedColor){tint.r + corner->color.r * weight, tint.g + corner->color.g * weight,
                           tint.b + corner->color.b * weight, tint.a + corner->color.a * weight};
    }

    ReedColor paint = swatch_color(swatch, uv);
    return (Sample){
        paint, {paint.r * tint.r, paint.g * tint.g, paint.b * tint.b, paint.a * tint.a}, normal};
}

/// Twice the area of the triangle, positive when it runs counter-clockwise.
static float signed_area(ReedVec3 a, ReedVec3 b, float x, float y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static bool is_cut_out(const Canvas *canvas, const Fragment *fragment) {
    const ReedMaterialData *material = canvas->group->swatches[fragment->mesh].material;
    return material->alpha_mode == REED_ALPHA_CUTOUT &&
           sample_fragment(canvas->group, canvas->step, fragment).color.a < material->alpha_cutoff;
}

/// The corners are in pixels, whose centres are at whole numbers, with their depth in z.
static void draw_triangle(const Canvas *canvas, Fragment fragment, ReedVec3 a, ReedVec3 b,
                          ReedVec3 c) {
    float area = signed_area(a, b, c.x, c.y);
    uint32_t flags = canvas->group->swatches[fragment.mesh].material->flags;
    if (area == 0 || (area < 0 && !(flags & REED_MATERIAL_TWO_SIDED))) {
        return;
    }

    float last = (float)canvas->side - 1;
    int left = (int)REED_CLAMP(ceilf(REED_MIN(a.x, REED_MIN(b.x, c.x))), 0, last);
    int right = (int)REED_CLAMP(floorf(REED_MAX(a.x, REED_MAX(b.x, c.x))), 0, last);
    int bottom = (int)REED_CLAMP(ceilf(REED_MIN(a.y, REED_MIN(b.y, c.y))), 0, last);
    int top = (int)REED_CLAMP(floorf(REED_MAX(a.y, REED_MAX(b.y, c.y))), 0, last);
    float scale = 1 / area;

    for (int y = bottom; y <= top; y++) {
        for (int x = left; x <= right; x++) {
            ReedVec3 weights = {signed_area(b, c, (float)x, (float)y) * scale,
                                signed_area(c, a, (float)x, (float)y) * scale,
                                signed_area(a, b, (float)x, (float)y) * scale};
            if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0) {
                Fragment *pixel = &canvas->fragments[y * canvas->side + x];
                fragment.weights = weights;
                fragment.depth = reed_vec3_dot(weights, reed_vec3(a.z, b.z, c.z));
                if (fragment.depth < pixel->depth && !is_cut_out(canvas, &fragment)) {
                    *pixel = fragment;
                }
            }
        }
    }
}

ReedVec3 view_direction(uint32_t index, uint32_t count) {
    static const float golden_angle = 2.3999632f;
    float y = (2 * (float)index + 1) / (float)count - 1;
    float ring = sqrtf(1 - y * y);
    float angle = golden_angle * (float)index;
    return reed_vec3(ring * cosf(angle), y, ring * sinf(angle));
}

void draw_step(const Group *group, const Step *step, ReedVec3 direction, uint32_t side,
               Fragment *fragments) {
    Canvas canvas = {group, step, side, fragments};
    for (uint32_t i = 0; i < side * side; i++) {
        fragments[i].depth = INFINITY;
    }

    // The picture is turned, so that upright edges do not fall between its columns.
    ReedVec3 right = perpendicular_towards(direction, reed_vec3(3, 1, 2));
    ReedVec3 up = reed_vec3_cross(right, direction);
    float middle = (float)side / 2;
    float scale = middle / group->radius;

    for (uint32_t mesh = 0; mesh < group->count; mesh++) {
        const Geometry *geometry = &step->geometries[mesh];
        ReedVec3 *points = REED_NEW_ARRAY(ReedVec3, geometry->vertices.count);
        for (uint32_t i = 0; i < geometry->vertices.count; i++) {
            ReedVec3 at = reed_vec3_subtract(geometry->vertices.items[i].position, group->center);
            points[i] =
                reed_vec3(reed_vec3_dot(at, right) * scale + middle,
                          reed_vec3_dot(at, up) * scale + middle, reed_vec3_dot(at, direction));
        }

        for (uint32_t first = 0; first < geometry->indices.count; first += 3) {
            const uint32_t *corners = geometry->indices.items + first;
            draw_triangle(&canvas, (Fragment){.mesh = mesh, .first_index = first},
                          points[corners[0]], points[corners[1]], points[corners[2]]);
        }
        reed_free(points);
    }
}
