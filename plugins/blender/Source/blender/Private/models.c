// Blender's meshes as glTF. Blender has some things for each vertex and the rest for each corner of
// a face, so every corner becomes a vertex here, and the writer joins those that are equal.
#include "answer.h"

#include <reed/glb.h>
#include <reed/json_reflect.h>
#include <reed/map.h>

/// Four joints, and their weights.
typedef float Binding[2][4];

typedef struct Maker {
    const Answer *answer;
    const ReedMaterial *materials; ///< All of the answer's.

    // The rest is of the model at hand.
    ReedArena scratch;
    const char *path;
    ReedGlb *glb;
    ReedMap material_numbers; ///< From a place in `materials` to the model's number for it.
    uint32_t skin;
} Maker;

/// A mesh's corners, which name their vertices.
typedef struct Corners {
    const ReedJsonValue *mesh;
    const uint32_t *vertices;
    uint32_t count, vertex_count;
    ReedAffine matrix;
} Corners;

static ReedMaterial *read_materials(const Answer *answer) {
    const ReedJsonValue *list = reed_json_member(answer->root, "materials");
    uint32_t count = answer_count(answer->root, "materials");
    ReedMaterial *materials = REED_ARENA_NEW(answer->job->arena, ReedMaterial, count);
    for (uint32_t i = 0; i < count; i++) {
        ReedJsonWriter writer = {0};
        reed_json_write_tree(&writer, reed_json_member(&list->items[i], "fields"));

        ReedProblems problems = {0};
        ReedJsonReader reader;
        reed_json_open(&reader, "", reed_text_string(&writer.text), &problems);
        reed_type_initialize(REED_TYPE(ReedMaterial), &materials[i]);
        reed_json_read_struct(&reader, REED_TYPE(ReedMaterial), &materials[i], NULL);
        reed_json_close(&reader);

        REED_ARRAY_EACH(problem, &problems.list) {
            reed_import_lose(answer->job, NULL, "material \"%s\": %s",
                             answer_text(&list->items[i], "name"), problem->error.message);
        }
        reed_problems_free(&problems);
        reed_text_free(&writer.text);
    }
    return materials;
}

/// `extension` is that of Blender's Image Texture node.
static ReedGlbSampler sampler_of(const ReedJsonValue *material) {
    const char *extension = answer_text(material, "extension");
    ReedWrap wrap = strcmp(extension, "REPEAT") == 0   ? REED_WRAP_REPEAT
                    : strcmp(extension, "MIRROR") == 0 ? REED_WRAP_MIRROR
                                                       : REED_WRAP_CLAMP;
    return (ReedGlbSampler){wrap, wrap,
                            strcmp(answer_text(material, "interpolation"), "Closest") == 0};
}

static uint32_t demand_material(Maker *maker, uint32_t place) {
    if (!reed_map_get(&maker->material_numbers, place)) {
        const ReedJsonValue *list = reed_json_member(maker->answer->root, "materials");
        reed_map_set(&maker->material_numbers, place,
                     reed_glb_add_material(maker->glb, answer_text(&list->items[place], "name"),
                                           &maker->materials[place],
                                           sampler_of(&list->items[place])));
    }
    return (uint32_t)reed_map_get(&maker->material_numbers, place);
}

/// A copy of an attribute with an item for each corner. Null when the mesh has none.
static void *for_corners(Maker *maker, const Corners *corners, const ReedJsonValue *owner,
                         const char *key, size_t size, bool is_of_vertices) {
    Span span = answer_span(maker->answer, owner, key, (uint32_t)(size / sizeof(float)));
    if (!span.items || span.count != (is_of_vertices ? corners->vertex_count : corners->count)) {
        return NULL;
    }

    char *items = reed_arena_allocate(&maker->scratch, size * corners->count);
    for (size_t i = 0; i < corners->count; i++) {
        size_t place = is_of_vertices ? corners->vertices[i] : i;
        memcpy(items + i * size, (const char *)span.items + place * size, size);
    }
    return items;
}

/// Adding zero turns -0 into 0, so that equal vectors have equal bytes.
static ReedVec3 *transformed(ReedVec3 *vectors, const Corners *corners, ReedAffine matrix) {
    for (uint32_t i = 0; vectors && i < corners->count; i++) {
        vectors[i] = reed_vec3_add(reed_affine_point(&matrix, vectors[i]), reed_vec3(0, 0, 0));
    }
    return vectors;
}

static const ReedVec3 *read_normals(Maker *maker, const Corners *corners) {
    ReedVec3 *normals =
        transformed(for_corners(maker, corners, corners->mesh, "normals", sizeof(ReedVec3), false),
                    corners, reed_affine_for_normals(&corners->matrix));
    for (uint32_t i = 0; normals && i < corners->count; i++) {
        normals[i] = reed_vec3_normalize(normals[i]);
    }
    return normals;
}

static const ReedVec2 *read_coordinates(Maker *maker, const Corners *corners) {
    ReedVec2 *coordinates =
        for_corners(maker, corners, corners->mesh, "coordinates", sizeof(ReedVec2), false);
    for (uint32_t i = 0; coordinates && i < corners->count; i++) {
        ReedVec2 given = coordinates[i];
        coordinates[i] =
            isfinite(given.x + given.y) ? (ReedVec2){given.x, 1 - given.y} : (ReedVec2){0};
    }
    return coordinates;
}

static const ReedGlbBinding *read_bindings(Maker *maker, const Corners *corners) {
    Binding *given = for_corners(maker, corners, corners->mesh, "bindings", sizeof(Binding), true);
    ReedGlbBinding *bindings =
        given ? REED_ARENA_NEW(&maker->scratch, ReedGlbBinding, corners->count) : NULL;
    for (uint32_t i = 0; given && i < corners->count; i++) {
        for (int j = 0; j < 4; j++) {
            float joint = given[i][0][j];
            bindings[i].joints[j] = joint >= 0 && joint < UINT16_MAX ? (uint16_t)joint : UINT16_MAX;
            bindings[i].weights[j] = given[i][1][j];
        }
    }
    return bindings;
}

static const ReedVec3 *const *add_morphs(Maker *maker, const Corners *corners, uint32_t node) {
    ReedAffine linear = corners->matrix;
    linear.origin = reed_vec3(0, 0, 0);
    const ReedVec3 **morphs =
        REED_ARENA_NEW(&maker->scratch, const ReedVec3 *, answer_count(corners->mesh, "morphs"));
    uint32_t count = 0;
    LIST_EACH(morph, corners->mesh, "morphs") {
        ReedVec3 *moves = for_corners(maker, corners, morph, "moves", sizeof(ReedVec3), true);
        if (moves) {
            morphs[count++] = transformed(moves, corners, linear);
            reed_glb_add_morph(maker->glb, node, answer_text(morph, "name"),
                               (float)reed_json_number_or(reed_json_member(morph, "weight"), 0));
        }
    }
    return morphs;
}

/// Adds a surface for each material slot that a triangle uses.
static void add_surfaces(Maker *maker, const Corners *corners, ReedGlbSurface surface) {
    const ReedJsonValue *mesh = corners->mesh;
    const ReedJsonValue *materials = reed_json_member(mesh, "materials");
    Span triangles = answer_span(maker->answer, mesh, "triangles", 3);
    Span slots = answer_span(maker->answer, mesh, "slots", 1);
    ReedIndexArray *indices = REED_ARENA_NEW(&maker->scratch, ReedIndexArray, materials->count);

    bool is_mirrored = reed_affine_determinant(&corners->matrix) < 0;
    for (size_t i = 0; i < triangles.count; i++) {
        const uint32_t *triangle = (const uint32_t *)triangles.items + 3 * i;
        uint32_t slot = i < slots.count ? ((const uint32_t *)slots.items)[i] : 0;
        const uint32_t turned[] = {triangle[0], triangle[1 + is_mirrored],
                                   triangle[2 - is_mirrored]};
        REED_ARRAY_APPEND(&indices[REED_MIN(slot, materials->count - 1)], turned, 3);
    }

    const ReedColor *colors = surface.colors;
    for (uint32_t slot = 0; slot < materials->count; slot++) {
        uint32_t place = answer_whole(&materials->items[slot]);
        const ReedJsonValue *described =
            reed_json_item(reed_json_member(maker->answer->root, "materials"), place);
        surface.indices = indices[slot].items;
        surface.index_count = indices[slot].count;
        surface.material = surface.indices ? demand_material(maker, place) : 0;
        surface.colors = reed_json_member(described, "is_painted")->boolean ? colors : NULL;

        ReedError error;
        if (surface.indices && !reed_glb_add_surface(maker->glb, &surface, &error)) {
            reed_import_lose(maker->answer->job, maker->path, "a mesh is left out: %s",
                             error.message);
        }
        REED_ARRAY_FREE(&indices[slot]);
    }
}

static void add_mesh(Maker *maker, const ReedJsonValue *mesh) {
    Span vertices = answer_span(maker->answer, mesh, "corners", 1);
    Corners corners = {mesh, vertices.items, vertices.count,
                       answer_span(maker->answer, mesh, "positions", 3).count};
    answer_floats(mesh, "matrix", &corners.matrix, 12);
    for (uint32_t i = 0; i < corners.count; i++) {
        if (corners.vertices[i] >= corners.vertex_count) {
            reed_import_lose(maker->answer->job, maker->path, "a damaged mesh is left out");
            return;
        }
    }

    ReedGlbSurface surface = {answer_integer(mesh, "node"), .vertex_count = corners.count};
    surface.positions =
        transformed(for_corners(maker, &corners, mesh, "positions", sizeof(ReedVec3), true),
                    &corners, corners.matrix);
    surface.normals = read_normals(maker, &corners);
    surface.coordinates = read_coordinates(maker, &corners);
    bool has_vertex_colors = reed_json_member(mesh, "vertex_colors") != NULL;
    surface.colors =
        for_corners(maker, &corners, mesh, has_vertex_colors ? "vertex_colors" : "corner_colors",
                    sizeof(ReedColor), has_vertex_colors);
    surface.morphs = add_morphs(maker, &corners, surface.node);
    surface.bindings = read_bindings(maker, &corners);
    if (surface.bindings) {
        reed_glb_set_skin(maker->glb, surface.node, maker->skin);
    }
    add_surfaces(maker, &corners, surface);
}

static void add_nodes(Maker *maker, const ReedJsonValue *model) {
    LIST_EACH(described, model, "nodes") {
        ReedGlbNode node = {answer_text(described, "name"), answer_integer(described, "parent")};
        answer_floats(described, "position", &node.position, 3);
        answer_floats(described, "rotation", &node.rotation, 4);
        answer_floats(described, "scale", &node.scale, 3);
        reed_glb_add_node(maker->glb, &node);
    }

    ReedIndexArray joints = {0};
    LIST_EACH(joint, model, "joints") {
        REED_ARRAY_PUSH(&joints, answer_whole(joint));
    }
    Span binds = answer_span(maker->answer, model, "inverse_binds", 12);
    maker->skin = joints.count > 0 && binds.count == joints.count
                      ? reed_glb_add_skin(maker->glb, joints.items, binds.items, joints.count)
                      : 0;
    REED_ARRAY_FREE(&joints);
}

static void add_clip(Maker *maker, const ReedJsonValue *clip) {
    static const char *const properties[] = {"position", "rotation", "scale", "weights"};
    Span times = answer_span(maker->answer, clip, "times", 1);
    reed_glb_add_clip(maker->glb, answer_text(clip, "name"));
    LIST_EACH(track, clip, "tracks") {
        Span values = answer_span(maker->answer, track, "values", 1);
        for (uint32_t i = 0; values.items && i < REED_COUNT(properties); i++) {
            if (strcmp(answer_text(track, "property"), properties[i]) == 0) {
                reed_glb_add_track(maker->glb, &(ReedGlbTrack){answer_integer(track, "node"),
                                                               (ReedGlbProperty)i, times.count,
                                                               times.items, values.items});
            }
        }
    }
}

static void make_model(Maker *maker, const ReedJsonValue *model) {
    maker->path = answer_text(model, "path");
    maker->glb = reed_glb_create(maker->path);
    add_nodes(maker, model);
    LIST_EACH(mesh, model, "meshes") {
        add_mesh(maker, mesh);
        reed_arena_reset(&maker->scratch);
    }
    LIST_EACH(clip, model, "clips") {
        add_clip(maker, clip);
    }

    ReedText bytes = {0};
    reed_glb_finish(maker->glb, &bytes);
    reed_import_write(maker->answer->job, maker->path, reed_text_string(&bytes));
    reed_text_free(&bytes);
    reed_map_free(&maker->material_numbers);
}

void make_models(const Answer *answer) {
    Maker maker = {answer, read_materials(answer)};
    const ReedJsonValue *models = reed_json_member(answer->root, "models");
    uint32_t count = answer_count(answer->root, "models");
    for (uint32_t i = 0; i < count; i++) {
        float done = reed_lerp(BLENDER_SHARE, 1, (float)i / (float)count);
        if (reed_import_progress(answer->job, answer_text(&models->items[i], "path"), done)) {
            make_model(&maker, &models->items[i]);
        }
    }
    reed_arena_free(&maker.scratch);
}
