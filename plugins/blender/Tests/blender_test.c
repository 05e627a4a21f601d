// Blender takes long to start, so one test makes every file in one run, and imports three times.
#include "program.h"

#include <reed/clock.h>
#include <reed/layer.h>

#define SCENE "game/scenes/level.scene.json"
#define TOLERANCE 1e-3

static const ReedJsonValue *play(const char *ticks) {
    return parse_json(reed_bytes_string(
        REED_OK("play", "game", "--headless", "--ticks", ticks, "--dump", "-").output));
}

static const char *text(const ReedJsonValue *value, const char *path) {
    return reed_json_string_or(json_at(value, path), "");
}

static const ReedJsonValue *field(const ReedJsonValue *dump, const char *name, const char *path) {
    return json_at(json_at(dumped_entity(dump, name), "components"), path);
}

static ReedVec3 vector(const ReedJsonValue *dump, const char *name, const char *path) {
    return json_vec3(json_at(dumped_entity(dump, name), "components"), path);
}

static const char *model_of(const ReedJsonValue *dump, const char *name) {
    return field(dump, name, "mesh.model")->string.text;
}

static const char *id_of(const ReedJsonValue *dump, const char *name) {
    return text(dumped_entity(dump, name), "id");
}

static ReedAffine world_of(const ReedJsonValue *dump, const ReedJsonValue *entity) {
    const ReedJsonValue *transform = json_at(entity, "components.transform");
    ReedVec3 turn = json_vec3(transform, "rotation");
    ReedAffine local = reed_affine_compose(
        json_vec3(transform, "position"),
        (ReedQuat){turn.x, turn.y, turn.z, (float)json_at(transform, "rotation.3")->number},
        json_vec3(transform, "scale"));

    const ReedJsonValue *entities = json_at(dump, "entities");
    for (uint32_t i = 0; i < entities->count; i++) {
        if (strcmp(text(&entities->items[i], "id"), text(entity, "parent")) == 0) {
            ReedAffine parent = world_of(dump, &entities->items[i]);
            return reed_affine_multiply(&parent, &local);
        }
    }
    return local;
}

static const ReedJsonValue *glb_json(ReedString bytes) {
    uint32_t length;
    memcpy(&length, bytes.text + 12, sizeof length);
    return parse_json((ReedString){bytes.text + 20, length});
}

/// Grows `bounds` by the vertices of a model that has one mesh of one material.
static ReedBounds include_model(ReedBounds bounds, const char *path, const ReedAffine *matrix) {
    ReedString bytes = test_read(test_format("game/%s", path));
    const ReedJsonValue *gltf = glb_json(bytes);
    const char *binary =
        bytes.text + bytes.length - (size_t)json_at(gltf, "buffers.0.byteLength")->number;
    assert_int_equal(json_at(gltf, "meshes.0.primitives.0.attributes.POSITION")->number, 0);

    for (size_t i = 0; i < (size_t)json_at(gltf, "accessors.0.count")->number; i++) {
        ReedVec3 point;
        memcpy(&point, binary + i * sizeof point, sizeof point);
        bounds = reed_bounds_include(bounds, reed_affine_point(matrix, point));
    }
    return bounds;
}

static void check_bounds(ReedBounds bounds, const ReedJsonValue *expected, double tolerance) {
    assert_vec3_near(bounds.min, json_vec3(expected, "min"), tolerance);
    assert_vec3_near(bounds.max, json_vec3(expected, "max"), tolerance);
}

static void check_frame(const ReedJsonValue *dump, const ReedJsonValue *expected) {
    const ReedJsonValue *entity = dumped_entity(dump, expected->key);
    ReedAffine world = world_of(dump, entity);
    assert_vec3_near(json_vec3(entity, "world_position"), json_vec3(expected, "frame.0"),
                     TOLERANCE);

    const ReedVec3 axes[] = {world.x, world.y, world.z};
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(reed_vec3_add(world.origin, axes[i]),
                         json_vec3(expected, test_format("frame.%d", i + 1)), TOLERANCE);
    }
}

static void check_transforms_and_bounds(const ReedJsonValue *dump, const ReedJsonValue *expected) {
    const ReedJsonValue *things = json_at(expected, "things");
    uint32_t mesh_count = 0;
    for (const ReedJsonValue *thing = things->items; thing < things->items + things->count;
         thing++) {
        check_frame(dump, thing);
        const ReedJsonValue *entity = dumped_entity(dump, thing->key);
        const ReedJsonValue *mesh = reed_json_member(json_at(entity, "components"), "mesh");
        if (mesh && reed_json_member(thing, "min") && strcmp(thing->key, "Face") != 0) {
            ReedAffine world = world_of(dump, entity);
            check_bounds(include_model(REED_BOUNDS_EMPTY, text(mesh, "model"), &world), thing,
                         TOLERANCE);
            mesh_count++;
        }
    }
    assert_int_equal(mesh_count, 22);
    assert_string_equal(model_of(dump, "Ünï \"cöde\" / 木"), "assets/level/models/_._a_b.glb");

    assert_string_equal(text(dumped_entity(dump, "Child"), "parent"), id_of(dump, "Root"));
    assert_vec3_near(vector(dump, "Root", "transform.scale"), reed_vec3(2, 0.5f, -1), 0);
    assert_string_equal(model_of(dump, "Root"), model_of(dump, "Child"));
    assert_string_not_equal(model_of(dump, "Root"), model_of(dump, "Row"));
    assert_contains(test_read("game/prefabs/level/Street.prefab.json").text, "Lamp.prefab.json");
}

static void check_scatter(const ReedJsonValue *dump, const char *name, uint32_t count,
                          const ReedJsonValue *expected) {
    const char *path = field(dump, name, "instance_layer.layer")->string.text;
    ReedLayer *layer = reed_layer_read(test_read(test_format("game/%s", path)), path, NULL);
    ReedInstanceArray instances = {0};
    reed_layer_find(layer, reed_layer_bounds(layer), &instances);
    assert_int_equal(instances.count, count);

    ReedAffine world = world_of(dump, dumped_entity(dump, name));
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    REED_ARRAY_EACH(instance, &instances) {
        ReedAffine own =
            reed_affine_compose(instance->position, instance->rotation, instance->scale);
        own = reed_affine_multiply(&world, &own);
        bounds = include_model(bounds, reed_name_text(reed_layer_settings(layer)->model), &own);
    }
    REED_ARRAY_FREE(&instances);
    reed_layer_destroy(layer);

    // A layer rounds rotations and scales.
    check_bounds(bounds, expected, 0.03);
}

static void check_components(const ReedJsonValue *dump, const char *log) {
    assert_near(field(dump, "Camera", "camera.fov")->number, 90, 1e-4);
    assert_near(field(dump, "Sun", "light.intensity")->number, 1, 1e-5);
    assert_near(field(dump, "Spot", "light.intensity")->number, 2, 1e-5);
    assert_near(field(dump, "Spot", "light.outer_angle")->number, 25, 1e-4);

    assert_near(field(dump, "Crate", "rigid_body.mass")->number, 10, 0);
    assert_true(field(dump, "Crate", "rigid_body.lock_rotation.x")->boolean);
    assert_near(field(dump, "Crate", "coin.value")->number, 5, 0);
    assert_vec3_near(vector(dump, "Crate", "coin.tint"), reed_vec3(1, 0, 0), 0);
    assert_string_equal(field(dump, "Crate", "coin.words.1")->string.text, "b");
    assert_string_equal(text(dumped_entity(dump, "Crate"), "tag"), "crate");
    assert_string_equal(field(dump, "Ball", "coin.friend")->string.text, id_of(dump, "Crate"));
    assert_string_equal(field(dump, "Sized", "coin.friend")->string.text, id_of(dump, "Crate"));
    assert_near(field(dump, "Corner", "coin.value")->number, 9, 0);

    assert_vec3_near(vector(dump, "Crate", "collider.size"), reed_vec3(0.5f, 1.5f, 1), 1e-6);
    assert_vec3_near(vector(dump, "Crate", "collider.offset"), reed_vec3(0.25f, 0.75f, -0.5f),
                     1e-6);
    assert_near(field(dump, "Ball", "collider.radius")->number, 0.75, 1e-6);
    assert_vec3_near(vector(dump, "Sized", "collider.size"), reed_vec3(1, 2, 3), 0);
    assert_vec3_near(vector(dump, "Sized", "collider.offset"), reed_vec3(0, 0, 0), 0);
    assert_near(field(dump, "Lawn (Pebble)", "collider.size.1")->number, 0.3, 1e-6);
    assert_near(field(dump, "Chest", "light.range")->number, 4, 0);
    assert_near(field(dump, "Chest", "light.intensity")->number, 3, 0);

    assert_contains(log, "no component \"rigidbody\" to set; did you mean \"rigid_body\"?");
    assert_contains(log, "no field \"rnage\"; did you mean \"range\"?");
    assert_contains(log, "\"light.range\" is left out: it must be at least 0");
    assert_contains(log, "the project has no prefab \"gone\"");
    assert_contains(log, "light \"Spot\": the animation of \"Color\" is left out");
    assert_contains(log, "object \"Spot\": the animation of \"Disable in Renders\" is left out");
    assert_null(strstr(log, "other"));
    assert_null(strstr(log, "could not be read"));
}

static bool has(const ReedJsonValue *dump, const char *name, const char *component) {
    return reed_json_member(json_at(dumped_entity(dump, name), "components"), component) != NULL;
}

static void check_mistakes(const ReedJsonValue *dump, const char *log) {
    assert_contains(log, "\"light.color\" is left out: it must be 3 numbers or \"#rrggbb\"");
    assert_contains(log, "\"collider.radius\" is left out: it must be a number, not \"nan\"");
    assert_false(has(dump, "Misfit", "light") || has(dump, "Misfit", "collider"));
    assert_contains(log, "object \"Stray\": it refers to \"Nobody\", but no object");
    assert_contains(log, "object \"Stray\": it names \"assets/absent.material.json\"");

    assert_contains(log, "\"Crate.001\": its tag \"crate\" is left out, since object \"Crate\"");
    assert_contains(log, "\"Chest.001\": its tag \"chest\" is left out");
    assert_contains(log, "its tag \"bell\" is left out, since it is placed more than once");
    assert_string_equal(text(dumped_entity(dump, "Chest"), "tag"), "chest");
    assert_string_equal(text(dumped_entity(dump, "Post"), "tag"), "post");

    assert_vec3_near(vector(dump, "Heavy", "collider.size"), reed_vec3(0.5f, 1.5f, 1), 1e-6);
    assert_false(has(dump, "Compound", "collider"));
    assert_contains(log, "object \"Wire\": it has no mesh");
    assert_vec3_near(vector(dump, "Wire", "collider.size"), reed_vec3(1, 3, 2), 1e-6);
}

static void check_materials(const char *log) {
    const ReedJsonValue *lost =
        json_at(glb_json(test_read("game/assets/level/models/Lost.glb")), "materials.0");
    assert_near(json_at(lost, "pbrMetallicRoughness.metallicFactor")->number, 0.25, 0);
    assert_near(json_at(lost, "extensions.KHR_materials_clearcoat.clearcoatFactor")->number, 0.5,
                0);
    assert_contains(log, "image \"gone\": its file \"//gone.png\" is missing");
    assert_contains(log, "the node \"Noise Texture\", which feeds \"Roughness\", is left out");
    assert_contains(log, "material \"Lost\": the animation of \"Metallic\" is left out");

    // Its group halves 0.25 for the roughness, and 0.5 for the share that is transparent.
    const ReedJsonValue *vine = glb_json(test_read("game/assets/level/models/Vine.glb"));
    const ReedJsonValue *finish = json_at(vine, "materials.0.pbrMetallicRoughness");
    assert_near(json_at(finish, "roughnessFactor")->number, 0.125, 0);
    assert_near(json_at(finish, "baseColorFactor.3")->number, 0.75, 0);
    assert_string_equal(text(vine, "materials.0.alphaMode"), "BLEND");
    assert_contains(text(vine, "images.0.uri"), "quarters.png");
    assert_contains(log, "the node \"Gamma\", which adjusts a colour, is left out");
    assert_null(strstr(log, "Invert"));
}

static ReedBounds bounds_in_world(const ReedJsonValue *dump, const char *name,
                                  const ReedJsonValue **info) {
    *info = parse_json(
        reed_bytes_string(REED_OK("info", test_format("game/%s", model_of(dump, name))).output));
    ReedVec3 place = json_vec3(dumped_entity(dump, name), "world_position");
    return (ReedBounds){reed_vec3_add(place, json_vec3(*info, "bounds.min")),
                        reed_vec3_add(place, json_vec3(*info, "bounds.max"))};
}

static void check_animation(const ReedJsonValue *dump, const ReedJsonValue *expected) {
    const ReedJsonValue *info;
    check_bounds(bounds_in_world(dump, "Face", &info), json_at(expected, "things.Face"), TOLERANCE);
    check_bounds(bounds_in_world(dump, "Rig", &info), json_at(expected, "things.Body"), TOLERANCE);
    assert_string_equal(model_of(dump, "Twin"), model_of(dump, "Rig"));
    assert_string_equal(text(info, "animations.0.name"), "Nod");
    assert_near(json_at(info, "animations.1.duration")->number, 1, 1e-6);
    assert_string_equal(field(dump, "Rig", "animator.clip")->string.text, "Wave");

    // Blender's frame 13 is half a second in.
    const ReedJsonValue *later = play("30");
    check_frame(later, json_at(expected, "later.Hat"));
    check_frame(later, json_at(expected, "later.Lift"));
    check_frame(later, json_at(expected, "later.Rider"));
    check_frame(later, json_at(expected, "later.Follower"));
}

static void check_picture(void) {
    REED_OK("play", "game", "--headless", "--ticks", "0", "--size", "64x32", "--screenshot",
            "shot.png", "--set", "render.quality=lowest");
    ReedImage image = read_png("shot.png");
    ReedVec3 red = light_at(&image, 16, 8, 1), green = light_at(&image, 48, 8, 1);
    ReedVec3 blue = light_at(&image, 16, 24, 1);
    assert_true(red.x > 0.5f && red.y + red.z < 0.2f);
    assert_true(green.y > 0.5f && green.x + green.z < 0.2f);
    assert_true(blue.z > 0.5f && blue.x + blue.y < 0.2f);

    // With Closest and Extend, neither the next texel nor the far edge bleeds in.
    ReedVec3 inner = light_at(&image, 31, 8, 0), outer = light_at(&image, 0, 8, 0);
    assert_near(inner.y, red.y, 0.02);
    assert_near(outer.y, red.y, 0.02);
}

/// The manual's recipe, as Blender exports it and as it comes with the level. Each is seen from
/// both sides before a red wall, under a sun that is overhead.
static void check_grass_card(const ReedJsonValue *dump) {
    test_write_bytes("game/assets/card.glb", test_read("card.glb"));
    const char *cards = "";
    for (int i = 0; i < 4; i++) {
        cards =
            test_format("%s, {'components': {'mesh': {'model': '%s'}, 'transform': {'position': "
                        "[%g, 0, 0], 'rotation': [0, %d, 0], 'scale': %s}}}",
                        cards, i < 2 ? "assets/card.glb" : model_of(dump, "Card"), i - 1.5,
                        i % 2 * 180, i < 2 ? "[1, 1, 1]" : "[2, 2, 2]");
    }
    test_write("game/wall.material.json", json("{'base_color': [0, 0, 0], 'emissive': [1, 0, 0]}"));
    test_write(
        "game/cards.scene.json",
        json(test_format(
            "{'entities': [{'components': {'camera': {'projection': 'orthographic', 'size': 1},"
            "'transform': {'position': [0, 0.5, 3]}}},"
            "{'components': {'light': {'type': 'directional', 'shadows': false},"
            "'transform': {'rotation': [-90, 0, 0]}}},"
            "{'components': {'mesh': {'model': 'builtin:cube', 'material': 'wall.material.json'},"
            "'transform': {'position': [0, 0, -2], 'scale': [5, 3, 1]}}}%s]}",
            cards)));
    REED_OK("play", "game", "--headless", "--ticks=0", "--size=128x32", "--scene=cards.scene.json",
            "--screenshot=cards.png", "--set=render.quality=lowest");

    ReedImage image = read_png("cards.png");
    for (uint32_t x = 16; x < image.width; x += 32) {
        ReedVec3 blades = light_at(&image, x, 28, 1), above = light_at(&image, x, 4, 1);
        assert_true(blades.y > 0.1f && blades.y > 2 * blades.x);
        assert_near(blades.y, light_at(&image, 16, 28, 1).y, 0.05);
        assert_true(above.x > 0.5f && above.y < 0.1f);
    }
}

/// The game ends when the new level reaches it.
static void save_under_a_running_game(ReedString blend) {
    assert_status(RUN("sed", "-i", "s|\"source\": \"level|\"source\": \"./level|",
                      "game/imports/level.blend.import.json"),
                  0);
    test_write("game/scripts/wait.lua", "reed.start_coroutine(error, 'started')\n"
                                        "reed.every(1, function()\n"
                                        "  if reed.find('Renamed') then reed.quit() end\n"
                                        "end)");
    ReedProcess *game = reed_process_start(
        (const char *const[]){REED_PROGRAM, "play", "game", "--headless", NULL}, NULL);
    for (bool has_started = false; !has_started; reed_clock_sleep(0.01)) {
        ReedBytes log = reed_process_log(game);
        has_started = reed_process_has_ended(game) || (log.data && strstr(log.data, "started"));
        reed_free(log.data);
    }

    test_write_bytes("game/level.blend", blend);
    const char *log = test_finish(game).log.data;
    assert_contains(log, "reload: info: scenes/level.scene.json");
    assert_null(strstr(log, "% "));
    assert_true(reed_file_remove("game/scripts/wait.lua", NULL));
}

static void check_importing_again(const ReedJsonValue *first) {
    assert_contains(REED_OK("import", "level.blend", "--into", "game").output.data, " 0 files");

    test_write("edit.lua", "editor.set(editor.find('Crate'), 'rigid_body', 'mass', 77)\n"
                           "editor.set(editor.find('Row'), 'mesh', 'shadows', false)\n"
                           "editor.reparent(editor.create{name = 'Mine'}, editor.find('Sign'))\n"
                           "editor.delete(editor.find('Pointer'))\n"
                           "editor.set(editor.find('Shade'), 'mesh', 'shadows', false)\n"
                           "editor.save()");
    REED_OK("edit", "game", "--script", "edit.lua", "--headless");
    save_under_a_running_game(test_read("second/level.blend"));

    const ReedJsonValue *second = play("0");
    assert_string_equal(id_of(second, "Renamed"), id_of(first, "Row"));
    assert_string_equal(id_of(second, "Moved"), id_of(first, "Sign"));
    assert_string_equal(id_of(second, "Hood"), id_of(first, "Shade"));
    assert_false(field(second, "Renamed", "mesh.shadows")->boolean);
    assert_false(field(second, "Hood", "mesh.shadows")->boolean);
    assert_true(field(second, "Row", "mesh.shadows")->boolean);
    assert_near(field(second, "Crate", "rigid_body.mass")->number, 77, 0);
    assert_vec3_near(vector(second, "Crate", "transform.position"), reed_vec3(2, 10, 0), 0);
    assert_string_equal(text(dumped_entity(second, "Mine"), "parent"), id_of(second, "Moved"));
    assert_null(strstr(test_read(SCENE).text, "Pointer"));
    assert_null(strstr(test_read(SCENE).text, "Flat"));

    // The add-on's buttons set these.
    assert_string_equal(field(second, "Root", "coin.friend")->string.text, id_of(second, "Moved"));
    assert_string_equal(field(second, "Root", "light.type")->string.text, "spot");
    assert_near(field(second, "Root", "light.range")->number, 10, 0);
}

static void test_a_level_comes_as_blender_has_it_and_can_be_imported_again(void **state) {
    (void)state;
    test_require_program("blender");
    program_isolate();
    test_write("game/reed.json", "{}");
    test_write("game/prefabs/things/Chest.prefab.json",
               json("{'entities': [{'tag': 'chest', 'components': {'light': {'intensity': 3}}},"
                    "{'id': 'lid', 'tag': 'lid'}]}"));
    test_write("game/scripts/coin.lua",
               "reed.component('coin', {value = 1, friend = reed.field.entity(),\n"
               "  tint = reed.color('#ffffff'), words = reed.field.list('string')})");
    assert_status(RUN("blender", "--background", "--factory-startup", "--python-exit-code", "1",
                      "--python", REED_SOURCE_FOLDER "/plugins/blender/Tests/make_levels.py", "--",
                      REED_PROGRAM),
                  0);

    // The add-on's Export button made this.
    const char *record = test_read("exported/imports/small.blend.import.json").text;
    assert_contains(record, "[\"Renamed\", \"abc\"");
    assert_null(strstr(record, "[\"Copy\", \"abc\""));

    ReedString source = test_read("level.blend");
    const char *log = REED_OK("import", "level.blend", "--into", "game").log.data;
    assert_true(reed_string_equal(test_read("level.blend"), source));
    assert_int_equal(reed_file_info("script ran").kind, REED_FILE_MISSING);

    const ReedJsonValue *expected = parse_json(test_read("expected.json"));
    const ReedJsonValue *dump = play("0");
    check_transforms_and_bounds(dump, expected);
    check_scatter(dump, "Lawn (Pebble)", 20, json_at(expected, "scatters.Lawn"));
    check_scatter(dump, "Field (Instances)", 9, json_at(expected, "scatters.Field"));
    const char *lawn = field(dump, "Lawn (Pebble)", "instance_layer.layer")->string.text;
    const char *settings = REED_OK("info", test_format("game/%s", lawn)).output.data;
    assert_contains(settings, "\"shadows\": false");
    assert_contains(settings, "\"thinning\": 3");
    assert_contains(settings, "\"sway\": 0");
    check_components(dump, log);
    check_mistakes(dump, log);
    check_materials(log);
    check_animation(dump, expected);
    check_picture();
    check_importing_again(dump);
    check_grass_card(dump);
}

static void test_a_damaged_file_is_named_and_changes_nothing(void **state) {
    (void)state;
    test_write("level.blend", "not a level");
    assert_contains(assert_status(REED("import", "level.blend", "--into", "game"), 1).log.data,
                    "level.blend: error: this is not a file that Blender saved");
    assert_int_equal(reed_file_info("game").kind, REED_FILE_MISSING);
}

static void test_a_file_from_a_newer_blender_says_what_to_do(void **state) {
    (void)state;
    test_require_program("blender");
    test_write("level.blend", "BLENDER17-99v9900");
    assert_contains(assert_status(REED("import", "level.blend", "--into", "game"), 1).log.data,
                    "the newer Blender that saved it");
    assert_int_equal(reed_file_info("game").kind, REED_FILE_MISSING);
}

static void test_without_blender_it_says_how_to_get_one(void **state) {
    (void)state;
    test_write("Level.BLEND", "BLENDER");
    reed_environment_set("REED_BLENDER", "./absent");
    ReedProcessResult result = REED("import", "Level.BLEND", "--into", "game");
    reed_environment_set("REED_BLENDER", NULL);
    assert_contains(assert_status(result, 1).log.data, "apt install blender");
}

static void test_a_game_neither_loads_the_importer_nor_needs_what_it_needs(void **state) {
    (void)state;
    write_project("");
    test_write("reed.json", json("{'plugins': [{'name': 'instance_brush', 'enabled': false}]}"));
    REED_OK("check");

    test_write("reed.json", "{}");
    test_write("scripts/a.lua", "print(reed.modules.is_running('blender'))");
    assert_string_equal(REED_OK("play", "--headless", "--ticks", "0").output.data, "false\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_level_comes_as_blender_has_it_and_can_be_imported_again),
        cmocka_unit_test(test_a_damaged_file_is_named_and_changes_nothing),
        cmocka_unit_test(test_a_file_from_a_newer_blender_says_what_to_do),
        cmocka_unit_test(test_without_blender_it_says_how_to_get_one),
        cmocka_unit_test(test_a_game_neither_loads_the_importer_nor_needs_what_it_needs),
    };
    return RUN_TESTS(tests);
}
