#include "loading.h"

#include <reed/hash.h>

/// Adds a rectangle facing +Z to an OBJ file.
static void add_rectangle(ReedText *obj, ReedVec3 corner, ReedVec2 size) {
    static const ReedVec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 4; i++) {
        reed_text_format(obj, "v %f %f %f\n", corner.x + corners[i].x * size.x,
                         corner.y + corners[i].y * size.y, corner.z);
    }
    reed_text_add(obj, "f -4 -3 -2 -1\n");
}

static const ReedModelData *load_obj(Workbench *bench, ReedText *obj) {
    test_write("model.obj", obj->text);
    reed_text_free(obj);
    return load_model(bench, "model.obj");
}

static float area_facing_front(Triangles triangles) {
    float area = 0;
    for (uint32_t i = 0; i < triangles.count; i++) {
        area += fmaxf(triangles.items[i].face.z, 0);
    }
    return area;
}

static void a_flag_with_a_face_on_each_side_keeps_both(void **state) {
    (void)state;
    ReedText obj = {0};
    add_rectangle(&obj, reed_vec3(0, 0, 0), (ReedVec2){10, 10});
    add_rectangle(&obj, reed_vec3(0, 11, 0), (ReedVec2){1, 1});
    reed_text_add(&obj, "f -4 -1 -2 -3\n");

    Workbench *bench = workbench_open();
    Triangles near = drawn_triangles(load_obj(bench, &obj), 0.1f);
    assert_int_equal(near.count, 6);
    assert_near(area_facing_front(near), 101, 1e-3);
    workbench_close(bench);
}

static void a_wall_darkens_when_its_trim_goes(void **state) {
    (void)state;
    ReedText obj = {0};
    test_write("model.mtl", "newmtl wall\nKd 1 1 1\nnewmtl trim\nKd 0 0 0\n");
    reed_text_add(&obj, "mtllib model.mtl\nusemtl wall\n");
    add_rectangle(&obj, reed_vec3(0, 0, 0), (ReedVec2){10, 10});
    reed_text_add(&obj, "usemtl trim\n");
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 20; column++) {
            add_rectangle(&obj, reed_vec3(0.125f + 0.5f * column, 0.125f + 0.5f * row, 0.01f),
                          (ReedVec2){0.25f, 0.25f});
        }
    }

    Workbench *bench = workbench_open();
    Triangles far = drawn_triangles(load_obj(bench, &obj), 0.5f);
    assert_int_equal(far.count, 2);

    // A quarter of the wall was black, so a screen showed three quarters of white on average.
    float shown = 0;
    for (int i = 0; i < 6; i++) {
        const ReedVertex *corner = far.items[i / 3].vertices[i % 3];
        shown += reed_linear_to_srgb(corner->color[0] / 65535.0f) / 6;
    }
    assert_near(shown, 0.75, 0.04);
    workbench_close(bench);
}

static void a_wall_of_loose_bricks_never_vanishes(void **state) {
    (void)state;
    ReedText obj = {0};
    for (int row = 0; row < 40; row++) {
        for (int column = 0; column < 40; column++) {
            add_rectangle(&obj, reed_vec3(0.25f * column, 0.25f * row, 0),
                          (ReedVec2){0.245f, 0.245f});
        }
    }

    Workbench *bench = workbench_open();
    const ReedModelData *model = load_obj(bench, &obj);
    for (int halvings = 0; halvings < 6; halvings++) {
        float error = ldexpf(1, -halvings);
        assert_near(area_facing_front(drawn_triangles(model, error)), 96, 4 + 20 * error);
    }
    assert_true(drawn_triangles(model, 1).count < 400);
    workbench_close(bench);
}

static void a_bush_of_cards_keeps_its_cover(void **state) {
    (void)state;
    ReedText obj = {0};
    write_png("leaf.png", 1, 1, &(uint32_t){0xffffffff});
    test_write("model.mtl", "newmtl leaf\nmap_d leaf.png\n");
    reed_text_add(&obj, "mtllib model.mtl\nusemtl leaf\n");
    ReedRandom random = {1};
    for (int i = 0; i < 3000; i++) {
        ReedVec3 at = {reed_random_range(&random, 0, 4), reed_random_range(&random, 0, 4),
                       reed_random_range(&random, 0, 4)};
        add_rectangle(&obj, at, (ReedVec2){0.1f, 0.1f});
    }

    Workbench *bench = workbench_open();
    Triangles far = drawn_triangles(load_obj(bench, &obj), 0.2f);
    assert_true(far.count < 600);
    assert_near(area_facing_front(far), 30, 4);
    workbench_close(bench);
}

static void a_sphere_s_levels_stay_within_their_errors(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    ReedText obj = {0};
    Triangles full = drawn_triangles(load_model(bench, "builtin:sphere"), 0);
    for (uint32_t i = 0; i < full.count * 3; i++) {
        ReedVec3 at = reed_vec3_add(full.items[i / 3].positions[i % 3], reed_vec3(1, 1, 1));
        reed_text_format(&obj, "v %f %f %f\nvn %f %f %f\n%s", at.x, at.y, at.z, at.x - 1, at.y - 1,
                         at.z - 1, i % 3 == 2 ? "f -3//-3 -2//-2 -1//-1\n" : "");
    }

    const ReedModelData *model = load_obj(bench, &obj);
    const ReedMeshData *mesh = &model->meshes[0];
    assert_int_equal(mesh->level_count, REED_MESH_LEVEL_LIMIT);
    for (const ReedMeshLevel *level = mesh->levels + 1; level < mesh->levels + mesh->level_count;
         level++) {
        assert_true(level->error >= 2 * level[-1].error &&
                    level->index_count < level[-1].index_count);

        float volume = 0;
        Triangles coarse = drawn_triangles(model, level->error);
        for (const Triangle *t = coarse.items; t < coarse.items + coarse.count; t++) {
            ReedVec3 outwards = reed_vec3_subtract(t->positions[0], mesh->center);
            volume += reed_vec3_dot(outwards, t->face) / 3;
            assert_true(reed_vec3_length(outwards) <= mesh->radius);
            assert_vec3_near(reed_normal_decode(t->vertices[0]->normal),
                             reed_vec3_scale(outwards, 2), 0.4);
        }
        assert_near(cbrt(volume * 3 / (4 * REED_PI)), 0.499, level->error + 0.001);
    }
    workbench_close(bench);
}

static void a_far_house_is_a_few_dozen_triangles(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "building_inn.bin" : "building_inn.gltf";
        test_write_bytes(name, test_read(test_format("%s/samples/town/assets/models/%s",
                                                     REED_SOURCE_FOLDER, name)));
    }

    Workbench *bench = workbench_open();
    const ReedModelData *inn = load_model(bench, "building_inn.gltf");
    Triangles far = drawn_triangles(inn, 2);
    assert_uint_in_range(far.count, 12, 80);

    ReedBounds bounds = REED_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < far.count * 3; i++) {
        bounds = reed_bounds_include(bounds, far.items[i / 3].positions[i % 3]);
    }
    assert_vec3_near(bounds.min, inn->bounds.min, 2);
    assert_vec3_near(bounds.max, inn->bounds.max, 2);
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_with_a_face_on_each_side_keeps_both),
        cmocka_unit_test(a_wall_darkens_when_its_trim_goes),
        cmocka_unit_test(a_wall_of_loose_bricks_never_vanishes),
        cmocka_unit_test(a_bush_of_cards_keeps_its_cover),
        cmocka_unit_test(a_sphere_s_levels_stay_within_their_errors),
        cmocka_unit_test(a_far_house_is_a_few_dozen_triangles),
    };
    return RUN_TESTS(tests);
}
