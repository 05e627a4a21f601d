// Other people's files, against what their makers say of them.
#include "loading.h"

#include <reed/number.h>

static const ReedModelData *load_sample(Workbench *bench, const char *name, const char *variant) {
    const char *suffix = strcmp(variant, "glTF-Binary") == 0 ? "glb" : "gltf";
    return load_model(bench, borrow(test_format("gltf/%s/%s/%s.%s", name, variant, name, suffix)));
}

static const char *next_row(const char *row) {
    const char *end = strchr(row, '\n');
    return end && end[1] ? end + 1 : NULL;
}

static void every_khronos_sample_loads(void **state) {
    (void)state;
    const char *table = test_read(test_shared_path("gltf/MODELS.tsv")).text;
    Workbench *bench = workbench_open();
    int count = 0;

    for (const char *row = next_row(table); row; row = next_row(row), count++) {
        const char *path = test_format("gltf/%.*s", (int)strcspn(row, "\t"), row);
        if (strstr(path, "Draco")) {
            assert_contains(load_error(bench, borrow(path)), "requires KHR_draco_mesh_compression");
        } else if (!strstr(path, "MetalRoughSpheres")) { // A million triangles take too long.
            assert_true(load_model(bench, borrow(path))->part_count > 0);
        }
    }
    assert_true(count > 40);
    assert_int_equal(reed_assets_warning_count(bench->assets), 0);
    workbench_close(bench);
}

static double next_number(const char **text) {
    double value = 0;
    *text += strspn(*text, "\t x");
    *text += reed_number_parse(reed_string(*text), &value);
    return value;
}

static void every_art_model_has_its_listed_triangles_and_size(void **state) {
    (void)state;
    const char *table = test_read(test_shared_path("art/MODELS.tsv")).text;
    Workbench *bench = workbench_open();
    int count = 0;

    for (const char *row = next_row(table); row; row = next_row(row), count++) {
        const char *cells = strchr(row, '\t');
        const ReedModelData *model =
            load_model(bench, borrow(test_format("art/%.*s", (int)(cells - row), row)));
        ReedVec3 size = reed_vec3_subtract(model->bounds.max, model->bounds.min);
        const double found[] = {(double)reed_model_triangle_count(model), size.x, size.y, size.z,
                                model->bounds.min.y};
        for (size_t i = 0; i < REED_COUNT(found); i++) {
            double listed = next_number(&cells);
            assert_near(found[i], listed, 0.0051);
        }
    }
    assert_true(count > 50);
    assert_int_equal(reed_assets_warning_count(bench->assets), 0);
    workbench_close(bench);
}

static void check_png(void *user, const char *name) {
    if (!reed_path_has_suffix(name, ".png")) {
        return;
    }

    // PngSuite's corrupt files start with x.
    const char *path = borrow(test_format("png/%s", name));
    if (*reed_path_name(name) == 'x') {
        assert_contains(load_error(user, path), path);
    } else {
        const ReedTextureData *texture = load_texture(user, path);
        assert_int_equal(texture->mip_count,
                         1 + (int)log2(REED_MAX(texture->width, texture->height)));
    }
}

static void every_valid_png_and_sky_reads(void **state) {
    (void)state;
    const char *folder = test_shared_path("png");
    Workbench *bench = workbench_open();
    reed_folder_walk(folder, check_png, bench);
    assert_true(importer_is_loaded(bench));
    assert_int_equal(load_texture(bench, borrow("art/sky/sky.hdr"))->format, REED_TEXEL_RGBA16F);
    assert_int_equal(load_texture(bench, "art/sky/park.hdr")->width, 1024);
    workbench_close(bench);
}

static void mirrored_nodes_keep_their_faces_and_normals_together(void **state) {
    (void)state;
    const char *path = borrow("gltf/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb");
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_model(bench, path);
    Triangles triangles = drawn_triangles(model, 0);
    const Triangle *triangle = triangles.items;
    uint32_t mirrored = 0;

    for (const ReedPartData *part = model->parts; part < model->parts + model->part_count; part++) {
        mirrored += reed_affine_determinant(&part->transform) < 0;
        for (uint32_t i = 0; i < model->meshes[part->mesh].levels[0].index_count / 3; i++) {
            ReedVec3 normal = reed_normal_decode(triangle->vertices[0]->normal);
            assert_true(
                reed_vec3_dot(reed_affine_vector(&part->transform, normal), triangle++->face) > 0);
        }
    }
    assert_true(mirrored > 0);
    workbench_close(bench);
}

static void uris_are_decoded(void **state) {
    (void)state;
    borrow("gltf/Box With Spaces/glTF/Box With Spaces.gltf");
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_sample(bench, "Box With Spaces", "glTF");
    assert_int_equal(map_of(model, 0, REED_MAP_BASE_COLOR)->format, REED_TEXEL_RGBA8_SRGB);
    assert_int_equal(map_of(model, 0, REED_MAP_NORMAL)->format, REED_TEXEL_RGBA8);
    assert_int_equal(map_of(model, 0, REED_MAP_METALLIC_ROUGHNESS)->format, REED_TEXEL_RGBA8);
    workbench_close(bench);
}

static void sparse_values_replace_their_vertices(void **state) {
    (void)state;
    test_shared_path("gltf");
    Workbench *bench = workbench_open();
    Triangles strip =
        drawn_triangles(load_sample(bench, "SimpleSparseAccessor", "glTF-Embedded"), 0);

    float heights[7] = {0};
    for (uint32_t i = 0; i < strip.count * 3; i++) {
        ReedVec3 position = strip.items[i / 3].positions[i % 3];
        heights[(int)position.x] = fmaxf(heights[(int)position.x], position.y);
    }
    assert_memory_equal(heights, ((float[]){1, 2, 1, 3, 1, 4, 1}), sizeof heights);
    workbench_close(bench);
}

static void extensions_that_shape_the_scene_are_followed(void **state) {
    (void)state;
    test_shared_path("gltf");
    Workbench *bench = workbench_open();
    const ReedModelData *cubes = load_sample(bench, "SimpleInstancing", "glTF-Binary");
    assert_int_equal(cubes->mesh_count, 1);
    assert_int_equal(reed_model_triangle_count(cubes), 125 * 12);

    const ReedModelData *quantized = load_sample(bench, "AnimatedMorphCube", "glTF-Quantized");
    const ReedModelData *plain = load_sample(bench, "AnimatedMorphCube", "glTF-Binary");
    assert_vec3_near(quantized->bounds.min, plain->bounds.min, 1e-3);
    assert_vec3_near(quantized->bounds.max, plain->bounds.max, 1e-3);
    workbench_close(bench);
}

static void points_lines_strips_and_fans_are_kept(void **state) {
    (void)state;
    test_shared_path("gltf");
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_sample(bench, "MeshPrimitiveModes", "glTF");

    // Seven points; six spokes, a loop of seven and a strip of six; and three filled hexagons.
    uint32_t corners[REED_TOPOLOGY_COUNT] = {0};
    for (const ReedMeshData *mesh = model->meshes; mesh < model->meshes + model->mesh_count;
         mesh++) {
        corners[mesh->topology] += mesh->levels[0].index_count;
    }
    assert_int_equal(corners[REED_TOPOLOGY_POINTS], 7);
    assert_int_equal(corners[REED_TOPOLOGY_LINES], 2 * (6 + 7 + 6));
    assert_int_equal(corners[REED_TOPOLOGY_TRIANGLES], 3 * (6 + 4 + 6));

    Triangles triangles = drawn_triangles(model, 0);
    for (uint32_t i = 0; i < triangles.count; i++) {
        assert_true(triangles.items[i].face.z > 0);
    }
    workbench_close(bench);
}

static void joints_and_clips_are_listed(void **state) {
    (void)state;
    test_shared_path("gltf");
    Workbench *bench = workbench_open();
    const ReedModelData *fox = load_sample(bench, "Fox", "glTF-Binary");
    assert_int_equal(fox->bone_count, 24);
    assert_int_equal(fox->clip_count, 3);
    assert_string_equal(fox->strings + fox->clips[0].name, "Survey");
    assert_near(fox->clips[0].duration, 82.0 / 24, 1e-4);
    workbench_close(bench);
}

/// The sample's flat cells have normal maps of a dome, and are turned every way. With the right
/// tangents, each dome's normals lean away from its middle, so they diverge.
static void generated_tangents_make_normal_maps_bulge(void **state) {
    (void)state;
    test_shared_path("gltf");
    Workbench *bench = workbench_open();
    const ReedModelData *model = load_sample(bench, "NormalTangentTest", "glTF-Binary");
    const ReedTextureData *map = map_of(model, 0, REED_MAP_NORMAL);
    Triangles triangles = drawn_triangles(model, 0);
    uint32_t checked = 0;

    for (const Triangle *t = triangles.items; t < triangles.items + triangles.count; t++) {
        // The hypotenuse of half a cell crosses the dome's middle.
        int apex = 0;
        float longest = 0;
        for (int i = 0; i < 3; i++) {
            float side = reed_vec3_distance(t->positions[(i + 1) % 3], t->positions[(i + 2) % 3]);
            apex = side > longest ? i : apex;
            longest = fmaxf(longest, side);
        }

        ReedVec2 uv = {0};
        for (int i = 0; i < 3; i++) {
            float weight = i == apex ? 0.2f : 0.4f;
            uv = (ReedVec2){uv.x + weight * t->vertices[i]->uv[0].x,
                            uv.y + weight * t->vertices[i]->uv[0].y};
        }
        uint32_t texel = texel_at(
            map, 0, (uint32_t)(uv.y * map->height) * map->width + (uint32_t)(uv.x * map->width));
        ReedVec2 lean = {(float)(texel >> 24) - 127.5f, (float)(texel >> 16 & 0xff) - 127.5f};
        if (hypotf(lean.x, lean.y) < 20) {
            continue;
        }

        const int8_t *packed = t->vertices[0]->tangent;
        ReedVec3 tangent = reed_vec3(packed[0], packed[1], packed[2]);
        ReedVec3 bitangent = reed_vec3_cross(reed_normal_decode(t->vertices[0]->normal), tangent);
        ReedVec3 leaning = reed_vec3_add_scaled(reed_vec3_scale(tangent, lean.x), bitangent,
                                                lean.y * packed[3] / 127);
        ReedVec3 middle =
            reed_vec3_lerp(t->positions[(apex + 1) % 3], t->positions[(apex + 2) % 3], 0.5f);
        assert_vec3_near(reed_vec3_normalize(leaning),
                         reed_vec3_normalize(reed_vec3_subtract(t->positions[apex], middle)), 0.3);
        checked++;
    }
    assert_true(checked >= 30);
    workbench_close(bench);
}

static void damaged_samples_load_or_fail_by_name(void **state) {
    (void)state;
    static const char *const paths[] = {
        "gltf/SimpleSkin/glTF-Embedded/SimpleSkin.gltf",
        "gltf/SimpleSparseAccessor/glTF/SimpleSparseAccessor.gltf",
        "gltf/RiggedSimple/glTF-Binary/RiggedSimple.glb",
        "gltf/SimpleInstancing/glTF-Binary/SimpleInstancing.glb",
    };

    test_shared_path("gltf");
    Workbench *bench = workbench_open();
    for (size_t i = 0; i < REED_COUNT(paths); i++) {
        assert_true(load_damaged_copies(bench, borrow(paths[i]), 40) >= 10);
    }
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_khronos_sample_loads),
        cmocka_unit_test(every_art_model_has_its_listed_triangles_and_size),
        cmocka_unit_test(every_valid_png_and_sky_reads),
        cmocka_unit_test(mirrored_nodes_keep_their_faces_and_normals_together),
        cmocka_unit_test(uris_are_decoded),
        cmocka_unit_test(sparse_values_replace_their_vertices),
        cmocka_unit_test(extensions_that_shape_the_scene_are_followed),
        cmocka_unit_test(points_lines_strips_and_fans_are_kept),
        cmocka_unit_test(joints_and_clips_are_listed),
        cmocka_unit_test(generated_tangents_make_normal_maps_bulge),
        cmocka_unit_test(damaged_samples_load_or_fail_by_name),
    };
    return RUN_TESTS(tests);
}
