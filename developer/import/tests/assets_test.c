// The asset loader and its cache.
#include "loading.h"

#include <reed/clock.h>
#include <reed/importer.h>

#include <stdatomic.h>
#include <unistd.h>

#define BASE_COLOR "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"
#define RED 0xff0000ffu
#define GREEN 0x00ff00ffu

static void write_crate(uint32_t color) {
    write_textured_triangle("models/crate.gltf", "paint.png", BASE_COLOR);
    write_png("models/paint.png", 1, 1, &color);
}

static uint32_t crate_color(Workbench *bench) {
    return texel_at(map_of(load_model(bench, "models/crate.gltf"), 0, REED_MAP_BASE_COLOR), 0, 0);
}

static void a_cooked_asset_loads_without_the_importer(void **state) {
    (void)state;
    write_crate(RED);
    Workbench *bench = workbench_open();
    assert_int_equal(crate_color(bench), RED);
    load_texture(bench, "models/paint.png");
    assert_true(importer_is_loaded(bench));

    bench = workbench_reopen(bench);
    assert_int_equal(crate_color(bench), RED);
    assert_int_equal(texel_at(load_texture(bench, "models/paint.png"), 0, 0), RED);
    assert_false(importer_is_loaded(bench));
    workbench_close(bench);
}

static void a_changed_source_or_dependency_is_cooked_again(void **state) {
    (void)state;
    write_crate(RED);
    Workbench *bench = workbench_open();
    assert_int_equal(crate_color(bench), RED);

    write_crate(GREEN);
    bench = workbench_reopen(bench);
    assert_int_equal(crate_color(bench), GREEN);

    write_triangle("models/crate.gltf", "'nodes': [{'mesh': 0, 'scale': [5, 1, 1]}]");
    bench = workbench_reopen(bench);
    assert_near(load_model(bench, "models/crate.gltf")->bounds.max.x, 5, 0);
    workbench_close(bench);
}

static void a_missing_texture_is_warned_of_until_it_appears(void **state) {
    (void)state;
    write_textured_triangle("models/crate.gltf", "paint.png", BASE_COLOR);
    for (int run = 0; run < 2; run++) {
        Workbench *bench = workbench_open();
        assert_int_equal(load_model(bench, "models/crate.gltf")->texture_count, 0);
        assert_contains(workbench_log(bench),
                        "models/crate.gltf: warning: the texture \"paint.png\"");
        assert_int_equal(reed_assets_warning_count(bench->assets), 1);
        assert_int_equal(importer_is_loaded(bench), run == 0);
        workbench_close(bench);
    }

    write_crate(RED);
    Workbench *bench = workbench_open();
    assert_int_equal(crate_color(bench), RED);
    assert_int_equal(reed_assets_warning_count(bench->assets), 0);
    workbench_close(bench);
}

typedef struct Damage {
    const char *folder;
    int entry, way, seen;
} Damage;

static void damage_entry(void *user, const char *name) {
    Damage *damage = user;
    if (damage->seen++ == damage->entry) {
        const char *path = test_format("%s/%s", damage->folder, name);
        ReedString bytes = test_read(path);
        const size_t lengths[] = {bytes.length, bytes.length / 2, 0};
        ((char *)bytes.text)[bytes.length - 7] ^= 1;
        test_write_bytes(path, (ReedString){bytes.text, lengths[damage->way]});
    }
}

static void a_damaged_cache_entry_is_replaced(void **state) {
    (void)state;
    write_crate(RED);
    Workbench *bench = workbench_open();
    crate_color(bench);

    for (int i = 0; i < 6; i++) {
        Damage damage = {reed_project_cache_folder(bench->project), i % 2, i / 2};
        reed_folder_walk(damage.folder, damage_entry, &damage);
        assert_int_equal(damage.seen, 2);

        for (int run = 0; run < 2; run++) {
            bench = workbench_reopen(bench);
            assert_int_equal(crate_color(bench), RED);
            assert_int_equal(importer_is_loaded(bench), run == 0);
        }
    }
    workbench_close(bench);
}

static void a_cache_that_cannot_be_written_costs_only_time(void **state) {
    (void)state;
    write_crate(RED);
    test_write(".reed", "A file in the folder's place stops even root.");
    Workbench *bench = workbench_open();
    assert_int_equal(crate_color(bench), RED);
    assert_string_equal(workbench_log(bench), "");
    workbench_close(bench);
}

static void loads_share_assets_and_textures(void **state) {
    (void)state;
    write_crate(RED);
    write_textured_triangle("other.gltf", "models/paint.png", BASE_COLOR);
    Workbench *bench = workbench_open();
    ReedAsset first = load(bench, "models/crate.gltf");
    const ReedModelData *crate = load_model(bench, "models/crate.gltf");
    const ReedModelData *other = load_model(bench, "other.gltf");
    assert_ptr_equal(reed_asset_model(bench->assets, first), crate);
    assert_ptr_equal(crate->textures[0], other->textures[0]);

    reed_asset_release(bench->assets, first);
    reed_asset_release(bench->assets, first);
    assert_int_equal(texel_at(other->textures[0], 0, 0), RED);
    workbench_close(bench);
}

static void many_loads_run_at_once_and_may_be_abandoned(void **state) {
    (void)state;
    Workbench *bench = workbench_open();
    ReedAsset assets[60];
    for (int i = 0; i < 60; i++) {
        const char *path = test_format("%d.%s", i, i % 2 ? "fbx" : "obj");
        test_write(path, test_format("v 0 0 0\nv %d 0 0\nv 0 1 0\nf 1 2 3\n", i + 1));
        assets[i] = reed_asset_load(bench->assets, REED_ASSET_MODEL, reed_name(path));
    }
    for (int i = 40; i < 60; i++) {
        reed_asset_release(bench->assets, assets[i]);
    }
    reed_assets_wait(bench->assets);

    for (int i = 0; i < 40; i += 2) {
        assert_near(reed_asset_model(bench->assets, assets[i])->bounds.max.x, i + 1, 0);
        assert_string_equal(reed_asset_error(bench->assets, assets[i + 1])->file,
                            test_format("%d.fbx", i + 1));
    }
    reed_asset_load(bench->assets, REED_ASSET_MODEL, reed_name("58.obj"));
    workbench_close(bench);
}

static void a_missing_file_is_named_with_a_suggestion(void **state) {
    (void)state;
    write_crate(RED);
    Workbench *bench = workbench_open();
    const char *error = load_error(bench, "models/crat.gltf");
    assert_contains(error, "models/crat.gltf:");
    assert_contains(error, "did you mean \"models/crate.gltf\"?");
    assert_false(importer_is_loaded(bench));

    assert_int_equal(load_model(bench, "Models\\Crate.GLTF")->texture_count, 1);
    workbench_close(bench);
}

static void a_model_reaches_nothing_outside_its_project(void **state) {
    (void)state;
    uint32_t red = RED;
    write_png("secret.png", 1, 1, &red);
    const char *absolute = test_format("%s", reed_path_absolute("secret.png").text);
    write_textured_triangle("game/up.gltf", "../secret.png", BASE_COLOR);
    write_textured_triangle("game/absolute.gltf", absolute, BASE_COLOR);
    assert_int_equal(chdir("game"), 0);

    Workbench *bench = workbench_open();
    assert_int_equal(load_model(bench, "up.gltf")->texture_count, 0);
    assert_int_equal(load_model(bench, "absolute.gltf")->texture_count, 0);
    assert_int_equal(reed_assets_warning_count(bench->assets), 2);
    workbench_close(bench);
    assert_int_equal(chdir(".."), 0);
}

static atomic_bool may_finish;

static bool cook_slowly(ReedCook *cook, ReedString source, ReedModelData *model, ReedError *error) {
    (void)source, (void)error;
    reed_cook_progress(cook, 0.405f);
    while (!may_finish) {
        reed_clock_sleep(0.001);
    }
    *model = (ReedModelData){0};
    return true;
}

static bool start_slow_importer(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedImporter importer = {cook_slowly};
    reed_host_provide(host, REED_IMPORTER_SERVICE, &importer);
    return true;
}

static void a_long_import_shows_progress(void **state) {
    (void)state;
    static const ReedModule slow = {.name = "import", .startup = start_slow_importer};
    test_write("huge.glb", "");
    Workbench *bench = workbench_open();
    reed_host_add(bench->host, &slow);

    reed_asset_load(bench->assets, REED_ASSET_MODEL, reed_name("huge.glb"));
    for (int i = 0; i < 3000 && !strstr(workbench_log(bench), "40%"); i++) {
        reed_clock_sleep(0.01);
        reed_assets_update(bench->assets);
    }
    may_finish = true;
    assert_contains(workbench_log(bench), "40% huge.glb (1 of 1)");
    workbench_close(bench);
}

static void builtin_shapes_have_their_sizes_and_face_outwards(void **state) {
    (void)state;
    static const struct {
        const char *name;
        float height, volume;
    } shapes[] = {{"cube", 1, 1},
                  {"placeholder", 1, 1},
                  {"sphere", 1, REED_PI / 6},
                  {"cylinder", 1, REED_PI / 4},
                  {"cone", 1, REED_PI / 12},
                  {"capsule", 2, REED_PI * 5 / 12},
                  {"plane", 0, 0},
                  {"quad", 1, 0}};

    Workbench *bench = workbench_open();
    for (size_t i = 0; i < REED_COUNT(shapes); i++) {
        const ReedModelData *model = load_model(bench, test_format("builtin:%s", shapes[i].name));
        assert_near(model->bounds.max.x, 0.5, 1e-6);
        assert_near(model->bounds.min.y, -shapes[i].height / 2, 1e-6);

        float volume = 0;
        Triangles triangles = drawn_triangles(model, 0);
        for (const Triangle *t = triangles.items; t < triangles.items + triangles.count; t++) {
            volume += reed_vec3_dot(t->positions[0], t->face) / 3;
            assert_vec3_near(reed_normal_decode(t->vertices[0]->normal),
                             reed_vec3_normalize(t->face), 0.1);
        }
        assert_near(volume, shapes[i].volume, 0.005);
    }

    const ReedModelData *plane = load_model(bench, "builtin:plane");
    assert_vec3_near(reed_vec3_normalize(drawn_triangles(plane, 0).items[0].face),
                     reed_vec3(0, 1, 0), 1e-6);
    ReedColor color = plane->materials[0].base_color;
    assert_true(color.r == color.g && color.g == color.b && color.r > 0.5f && color.r < 0.9f);

    assert_contains(load_error(bench, "builtin:spher"), "did you mean \"builtin:sphere\"?");
    assert_false(importer_is_loaded(bench));
    workbench_close(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cooked_asset_loads_without_the_importer),
        cmocka_unit_test(a_changed_source_or_dependency_is_cooked_again),
        cmocka_unit_test(a_missing_texture_is_warned_of_until_it_appears),
        cmocka_unit_test(a_damaged_cache_entry_is_replaced),
        cmocka_unit_test(a_cache_that_cannot_be_written_costs_only_time),
        cmocka_unit_test(loads_share_assets_and_textures),
        cmocka_unit_test(many_loads_run_at_once_and_may_be_abandoned),
        cmocka_unit_test(a_missing_file_is_named_with_a_suggestion),
        cmocka_unit_test(a_model_reaches_nothing_outside_its_project),
        cmocka_unit_test(a_long_import_shows_progress),
        cmocka_unit_test(builtin_shapes_have_their_sizes_and_face_outwards),
    };
    return RUN_TESTS(tests);
}
