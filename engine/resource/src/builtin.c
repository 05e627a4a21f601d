#include "builtin.h"

#include <reed/array.h>
#include <reed/asset_type.h>
#include <reed/text.h>

#define PREFIX "builtin:"
#define LIGHT_GREY 0.6f

enum {
    FINEST_SEGMENTS = 64,
    COARSEST_SEGMENTS = 4,
    PLACEHOLDER_CHECKS = 4
};

typedef struct Builder {
    REED_ARRAY(ReedVec3) positions;
    REED_ARRAY(ReedVertex) vertices;
    ReedIndexArray indices;
    uint32_t segments; ///< Around a round shape, at the level being built.
} Builder;

/// A point of an outline that is turned about the vertical axis, and its normal.
typedef struct OutlinePoint {
    float radius, y;
    float normal_radius, normal_y;
} OutlinePoint;

typedef struct Shape {
    const char *name;
    void (*build)(Builder *builder);
    bool is_round;
} Shape;

static const ReedVec3 white = {1, 1, 1};

static void add_vertex(Builder *builder, ReedVec3 position, ReedVec3 normal, ReedVec3 tangent,
                       ReedVec2 uv, ReedVec3 color) {
    ReedVec3 packed = reed_vec3_scale(tangent, INT8_MAX);
    ReedVec3 levels = reed_vec3_scale(color, UINT16_MAX);
    ReedVertex vertex = {
        .tangent = {(int8_t)packed.x, (int8_t)packed.y, (int8_t)packed.z, INT8_MAX},
        .uv = {uv, uv},
        .color = {(uint16_t)levels.x, (uint16_t)levels.y, (uint16_t)levels.z, UINT16_MAX},
    };
    reed_normal_encode(normal, vertex.normal);
    REED_ARRAY_PUSH(&builder->positions, position);
    REED_ARRAY_PUSH(&builder->vertices, vertex);
}

static void add_triangle(Builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t corners[] = {a, b, c};
    REED_ARRAY_APPEND(&builder->indices, corners, REED_COUNT(corners));
}

static void add_square(Builder *builder, ReedVec3 center, ReedVec3 normal, ReedVec3 right,
                       float side, ReedVec3 color) {
    static const ReedVec2 corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    ReedVec3 up = reed_vec3_cross(normal, right);
    uint32_t first = builder->vertices.count;

    for (size_t i = 0; i < REED_COUNT(corners); i++) {
        ReedVec3 position = reed_vec3_add_scaled(center, right, (corners[i].x - 0.5f) * side);
        position = reed_vec3_add_scaled(position, up, (0.5f - corners[i].y) * side);
        add_vertex(builder, position, normal, right, corners[i], color);
    }
    add_triangle(builder, first, first + 1, first + 2);
    add_triangle(builder, first, first + 2, first + 3);
}

/// A cube whose faces are `checks` squares across, in two colours by turns.
static void add_box(Builder *builder, int checks, ReedVec3 even, ReedVec3 odd) {
    static const ReedVec3 faces[][2] = {{{1, 0, 0}, {0, 0, -1}}, {{-1, 0, 0}, {0, 0, 1}},
                                        {{0, 1, 0}, {1, 0, 0}},  {{0, -1, 0}, {1, 0, 0}},
                                        {{0, 0, 1}, {1, 0, 0}},  {{0, 0, -1}, {-1, 0, 0}}};
    float side = 1.0f / (float)checks;

    for (size_t face = 0; face < REED_COUNT(faces); face++) {
        ReedVec3 normal = faces[face][0];
        ReedVec3 right = faces[face][1];
        for (int i = 0; i < checks * checks; i++) {
            int row = i / checks;
            int column = i % checks;
            ReedVec3 center = reed_vec3_scale(normal, 0.5f);
            center = reed_vec3_add_scaled(center, right, ((float)column + 0.5f) * side - 0.5f);
            center = reed_vec3_add_scaled(center, reed_vec3_cross(normal, right),
                                          ((float)row + 0.5f) * side - 0.5f);
            add_square(builder, center, normal, right, side, (row + column) % 2 ? odd : even);
        }
    }
}

/// Turns an outline, given from top to bottom, into a surface.
static void add_turned(Builder *builder, const OutlinePoint *outline, uint32_t count) {
    uint32_t first = builder->vertices.count;
    uint32_t stride = builder->segments + 1;

    for (uint32_t row = 0; row < count; row++) {
        OutlinePoint point = outline[row];
        for (uint32_t column = 0; column < stride; column++) {
            float turn = (float)column / (float)builder->segments;
            float sine =
                sinf(2 * REED_PI * (float)(column % builder->segments) / (float)builder->segments);
            float cosine = cosf(2 * REED_PI * turn);
            add_vertex(
                builder, reed_vec3(sine * point.radius, point.y, cosine * point.radius),
                reed_vec3(sine * point.normal_radius, point.normal_y, cosine * point.normal_radius),
                reed_vec3(cosine, 0, -sine), (ReedVec2){turn, 0.5f - point.y}, white);
        }
    }

    for (uint32_t row = 0; row + 1 < count; row++) {
        for (uint32_t column = 0; column < builder->segments; column++) {
            uint32_t top = first + row * stride + column;
            if (outline[row + 1].radius > 0) {
                add_triangle(builder, top, top + stride, top + stride + 1);
            }
            if (outline[row].radius > 0) {
                add_triangle(builder, top, top + stride + 1, top + 1);
            }
        }
    }
}

/// Two half spheres whose centres are `offset` above and below the origin.
static void add_rounded(Builder *builder, float radius, float offset) {
    OutlinePoint outline[FINEST_SEGMENTS / 2 + 2];
    uint32_t quarter = builder->segments / 4;
    uint32_t count = 0;

    for (uint32_t half = 0; half < 2; half++) {
        for (uint32_t step = half == 1 && offset == 0; step <= quarter; step++) {
            uint32_t from_top = half * quarter + step;
            float angle = REED_PI / 2 * (float)from_top / (float)quarter;
            float across = from_top == 2 * quarter ? 0 : sinf(angle);
            float y = cosf(angle) * radius + (half == 0 ? offset : -offset);
            outline[count++] = (OutlinePoint){across * radius, y, across, cosf(angle)};
        }
    }
    add_turned(builder, outline, count);
}

static void add_base(Builder *builder) {
    add_turned(builder, (OutlinePoint[]){{0.5f, -0.5f, 0, -1}, {0, -0.5f, 0, -1}}, 2);
}

static void build_cube(Builder *builder) {
    add_box(builder, 1, white, white);
}

static void build_placeholder(Builder *builder) {
    add_box(builder, PLACEHOLDER_CHECKS, reed_vec3(1, 0, 1), reed_vec3(0.02f, 0.02f, 0.02f));
}

static void build_plane(Builder *builder) {
    add_square(builder, reed_vec3(0, 0, 0), reed_vec3(0, 1, 0), reed_vec3(1, 0, 0), 1, white);
}

/// A plane with vertices enough for a shader to bend it.
static void build_grid(Builder *builder) {
    static const uint32_t side = 64;
    for (uint32_t row = 0; row <= side; row++) {
        for (uint32_t column = 0; column <= side; column++) {
            ReedVec2 uv = {(float)column / (float)side, (float)row / (float)side};
            uint32_t last = builder->vertices.count;
            add_vertex(builder, reed_vec3(uv.x - 0.5f, 0, uv.y - 0.5f), reed_vec3(0, 1, 0),
                       reed_vec3(1, 0, 0), uv, white);
            if (row > 0 && column > 0) {
                add_triangle(builder, last - 1, last, last - side - 1);
                add_triangle(builder, last - 1, last - side - 1, last - side - 2);
            }
        }
    }
}

static void build_quad(Builder *builder) {
    add_square(builder, reed_vec3(0, 0, 0), reed_vec3(0, 0, 1), reed_vec3(1, 0, 0), 1, white);
}

static void build_sphere(Builder *builder) {
    add_rounded(builder, 0.5f, 0);
}

static void build_capsule(Builder *builder) {
    add_rounded(builder, 0.5f, 0.5f);
}

static void build_cylinder(Builder *builder) {
    add_turned(builder, (OutlinePoint[]){{0, 0.5f, 0, 1}, {0.5f, 0.5f, 0, 1}}, 2);
    add_turned(builder, (OutlinePoint[]){{0.5f, 0.5f, 1, 0}, {0.5f, -0.5f, 1, 0}}, 2);
    add_base(builder);
}

static void build_cone(Builder *builder) {
    // Thin rings towards the tip keep its shading round, where one fan would show its facets.
    static const float radii[] = {0, 0.01f, 0.1f, 0.5f};
    OutlinePoint outline[REED_COUNT(radii)];
    for (size_t i = 0; i < REED_COUNT(radii); i++) {
        outline[i] = (OutlinePoint){radii[i], 0.5f - 2 * radii[i], 2, 1};
    }
    add_turned(builder, outline, REED_COUNT(outline));
    add_base(builder);
}

static const Shape shapes[] = {
    {PREFIX "cube", build_cube},
    {PREFIX "plane", build_plane},
    {PREFIX "quad", build_quad},
    {PREFIX "sphere", build_sphere, true},
    {PREFIX "capsule", build_capsule, true},
    {PREFIX "cylinder", build_cylinder, true},
    {PREFIX "cone", build_cone, true},
    {PREFIX "grid", build_grid},
    {PREFIX "placeholder", build_placeholder},
};

const char *reed_builtin_model(uint32_t index) {
    return index < REED_COUNT(shapes) && shapes[index].build != build_placeholder
               ? shapes[index].name
               : NULL;
}

static ReedMeshData build_levels(const Shape *shape, Builder *builder) {
    ReedMeshData mesh = {0};
    uint32_t coarsest = shape->is_round ? COARSEST_SEGMENTS : FINEST_SEGMENTS;

    for (builder->segments = FINEST_SEGMENTS; builder->segments >= coarsest;
         builder->segments /= 2) {
        uint32_t first = builder->indices.count;
        shape->build(builder);

        // A facet sags from a circle of radius one half by this much in each of two directions.
        float error = mesh.level_count > 0 ? 1 - cosf(REED_PI / (float)builder->segments) : 0;
        mesh.levels[mesh.level_count++] =
            (ReedMeshLevel){first, builder->indices.count - first, error};
    }

    mesh.vertex_count = builder->vertices.count;
    return mesh;
}

static ReedModelData build_model(const Shape *shape, ReedArena *arena) {
    Builder builder = {0};
    ReedMeshData mesh = build_levels(shape, &builder);

    ReedBounds bounds = REED_BOUNDS_EMPTY;
    REED_ARRAY_EACH(position, &builder.positions) {
        bounds = reed_bounds_include(bounds, *position);
        mesh.radius = fmaxf(mesh.radius, reed_vec3_length(*position));
    }

    ReedPartData part = {REED_AFFINE_IDENTITY};
    ReedMaterialData material = reed_material_default();
    material.base_color = (ReedColor){LIGHT_GREY, LIGHT_GREY, LIGHT_GREY, 1};
    if (shape->build == build_placeholder) {
        material.base_color = (ReedColor){1, 1, 1, 1};
        material.flags = REED_MATERIAL_UNLIT;
    }

    ReedModelData model = {
        reed_arena_copy(arena, builder.positions.items, mesh.vertex_count * sizeof(ReedVec3)),
        reed_arena_copy(arena, builder.vertices.items, mesh.vertex_count * sizeof(ReedVertex)),
        reed_arena_copy(arena, builder.indices.items, builder.indices.count * sizeof(uint32_t)),
        reed_arena_copy(arena, &mesh, sizeof mesh),
        reed_arena_copy(arena, &part, sizeof part),
        reed_arena_copy(arena, &material, sizeof material),
        .strings = "",
        .vertex_count = mesh.vertex_count,
        .index_count = builder.indices.count,
        .mesh_count = 1,
        .part_count = 1,
        .material_count = 1,
        .string_size = 1,
        .source_material_count = 1,
        .bounds = bounds,
    };

    REED_ARRAY_FREE(&builder.positions);
    REED_ARRAY_FREE(&builder.vertices);
    REED_ARRAY_FREE(&builder.indices);
    return model;
}

bool builtin_is_named(const char *path) {
    return reed_string_like((ReedString){path, REED_MIN(strlen(path), strlen(PREFIX))}, PREFIX);
}

bool builtin_build(const char *path, ReedArena *arena, ReedModelData *model, ReedError *error) {
    ReedSuggestion suggestion = {reed_string(path)};
    for (size_t i = 0; i < REED_COUNT(shapes); i++) {
        if (reed_string_like(suggestion.word, shapes[i].name)) {
            *model = build_model(&shapes[i], arena);
            return true;
        }
        reed_suggestion_offer(&suggestion, shapes[i].name);
    }

    return reed_error_set(error, path,
                          "there is no such shape among cube, plane, grid, quad, sphere, capsule, "
                          "cylinder and cone%s",
                          reed_suggestion_hint(&suggestion));
}
