// Small Piccolo games that the tests write, with results that are known in closed form.
#include "playing.h"

#include <reed/file.h>
#include <reed/unicode.h>

#define QUARTER_TURN_Y "{'w': 0.70710678, 'y': 0.70710678}"
#define QUARTER_TURN_Z "{'w': 0.70710678, 'z': 0.70710678}"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n"

/// Joins its arguments with commas.
#define LIST(...) list((const char *const[]){__VA_ARGS__, NULL})
static const char *list(const char *const *items) {
    return items[1] ? test_format("%s, %s", items[0], list(items + 1)) : items[0];
}

static const char *typed(const char *type, const char *fields) {
    return test_format("{'$typeName': '%s', '$context': {%s}}", type, fields);
}

static const char *transform(const char *fields) {
    return typed("TransformComponent", test_format("'transform': {%s}", fields));
}

static const char *meshes(const char *items) {
    return typed("MeshComponent", test_format("'mesh_res': {'sub_meshes': [%s]}", items));
}

static const char *shape(const char *type, const char *sizes, const char *place) {
    return test_format("{'geometry': %s, 'local_transform': {%s}}", typed(type, sizes), place);
}

static const char *body(const char *shapes) {
    return typed("RigidBodyComponent", test_format("'rigidbody_res': {'shapes': [%s]}", shapes));
}

static const char *object(const char *name, const char *definition, const char *components) {
    return test_format("{'name': '%s', 'definition': '%s', 'instanced_components': [%s]}", name,
                       definition, components);
}

static const char *ground(void) {
    const char *sizes = "'half_extents': {'x': 99, 'y': 99, 'z': 1}";
    return object("Ground", "", body(shape("Box", sizes, "'position': {'z': -1}")));
}

static void write_asset(const char *path, const char *text) {
    test_write(test_format("source/asset/%s", path), json(text));
}

static void write_level(const char *fields, const char *objects) {
    write_asset("level/main.level.json", test_format("{'objects': [%s], %s}", objects, fields));
}

/// Gives the warnings. The result must pass `reed check` with none.
static const char *import(const char *source) {
    const char *log = REED_OK("import", source, "--into", "game").log.data;
    assert_contains(REED_OK("check", "game").output.data, " 0 errors, 0 warnings");
    return log;
}

static const ReedJsonValue *dump(void) {
    return parse_json(
        reed_bytes_string(REED_OK("play", "game", "--headless", "--ticks=0", "--dump=-").output));
}

static const ReedJsonValue *entity(const ReedJsonValue *state, const char *id) {
    const ReedJsonValue *entities = json_at(state, "entities");
    for (uint32_t i = 0; i < entities->count; i++) {
        if (strcmp(json_at(&entities->items[i], "id")->string.text, id) == 0) {
            return &entities->items[i];
        }
    }
    return NULL;
}

static const char *text_at(const ReedJsonValue *state, const char *id, const char *path) {
    assert_non_null(entity(state, id));
    return json_at(entity(state, id), path)->string.text;
}

static const ReedJsonValue *read_json(const char *path) {
    return parse_json(test_read(path));
}

static void write_image(const char *path, uint32_t width, uint32_t height, uint32_t rgb) {
    ReedImage image = reed_image_create(width, height);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(image.pixels + i * 4, (uint8_t[]){rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255}, 4);
    }
    assert_true(reed_image_write_png(&image, test_format("source/asset/%s", path), NULL));
    reed_image_free(&image);
}

static void test_instances_replace_components_whole(void **state) {
    (void)state;
    write_asset("a.obj", TRIANGLE);
    write_asset("b.obj", TRIANGLE);
    write_asset("red.material.json", "{}");

    const char *parts =
        meshes(LIST("{'obj_file_ref': 'asset/a.obj', 'material': 'asset/red.material.json', "
                    "'transform': {'position': {'y': 1}}}",
                    "{'obj_file_ref': 'asset/b.obj'}"));
    const char *box = shape("Box", "'half_extents': {'x': 1, 'y': 2, 'z': 3}",
                            "'position': {'z': 1}, 'scale': {'z': 2}");
    write_asset("crate.object.json",
                test_format("{'components': [%s, %s, %s]}",
                            transform("'position': {'x': 7}, 'scale': {'y': 9}"), parts,
                            body(box)));

    const char *turned =
        transform("'position': {'y': 30}, 'scale': {'z': 2}, 'rotation': " QUARTER_TURN_Z);
    const char *rounds =
        body(LIST(shape("Sphere", "'radius': 2", ""),
                  shape("Capsule", "'radius': 1, 'half_height': 3", "'position': {'x': -10}")));
    const char *changed = LIST(transform("'position': {'x': -20}"),
                               meshes("{'obj_file_ref': 'asset/b.obj'}"), rounds);
    write_level("'gravity': {'x': 1}",
                LIST(object("Plain", "asset/crate.object.json", ""),
                     object("Turned", "D:\\\\bin\\\\Asset\\\\CRATE.object.json", turned),
                     object("#a/\\\"b\\\" 箱", "asset/crate.object.json", changed),
                     object("Plain", "", transform("'position': {'z': -50}"))));
    assert_null(strstr(import("source"), "warning"));

    const ReedJsonValue *world = dump();
    assert_vec3_near(json_vec3(entity(world, "Plain/mesh"), "world_position"), z_up(7, 9, 0), 1e-5);
    assert_vec3_near(json_vec3(entity(world, "Turned/mesh"), "world_position"), z_up(-1, 30, 0),
                     1e-5);
    assert_vec3_near(json_vec3(entity(world, "Plain-2"), "world_position"), z_up(0, 0, -50), 0);
    assert_string_equal(text_at(world, "Plain/mesh", "components.mesh.material"),
                        "assets/source/materials/red.material.json");
    assert_string_equal(text_at(world, "_a_\"b\" 箱", "name"), "#a/\"b\" 箱");
    assert_string_equal(text_at(world, "_a_\"b\" 箱/mesh", "components.mesh.model"),
                        "assets/source/models/b.glb");
    assert_string_equal(text_at(world, "_a_\"b\" 箱/mesh", "components.mesh.material"), "");
    assert_null(entity(world, "_a_\"b\" 箱/mesh2"));

    const ReedJsonValue *notes = observe(
        "", "local function top(x, z) return reed.physics.raycast({x, 40, z}, {0, -1, 0}, "
            "99).point.y end\n"
            "note('box', top(7, 17.5)) note('turned', top(1.9, -30)) note('ball', top(-20, 0))\n"
            "note('capsule', top(-30, 0)) note('gravity', reed.physics.gravity)");
    assert_near(NUMBER(notes, "box"), 1 * 2 + 3 * 2, 1e-3);
    assert_near(NUMBER(notes, "turned"), (1 * 2 + 3 * 2) * 2, 1e-3);
    assert_near(NUMBER(notes, "ball"), 2, 1e-3);
    assert_near(NUMBER(notes, "capsule"), 4, 1e-3);
    assert_vec3_near(json_vec3(notes, "gravity"), z_up(1, 0, -9.8f), 1e-5);
}

/// An accessor's floats in a .glb file, and how many items it has.
static const float *attribute(const char *path, const char *name, uint32_t *count) {
    ReedString file = test_read(path);
    uint32_t length;
    memcpy(&length, file.text + 12, sizeof length);
    const ReedJsonValue *gltf = parse_json((ReedString){file.text + 20, length});
    const ReedJsonValue *accessor = json_at(
        gltf, test_format("accessors.%.0f",
                          NUMBER(gltf, test_format("meshes.0.primitives.0.attributes.%s", name))));
    const ReedJsonValue *view =
        json_at(gltf, test_format("bufferViews.%.0f", NUMBER(accessor, "bufferView")));
    *count = (uint32_t)NUMBER(accessor, "count");
    return reed_arena_copy(test_arena(),
                           file.text + 28 + length + (size_t)NUMBER(view, "byteOffset"),
                           (size_t)NUMBER(view, "byteLength"));
}

static void test_obj_files_are_read_as_piccolo_does(void **state) {
    (void)state;
    // A fan from the first corner of this L would cover its notch, and face down there.
    write_asset(
        "level.obj",
        "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 \\\n 4 5 6 # an L\n");
    ReedText wide = {0};
    reed_unicode_encode_like(
        &wide,
        reed_string("mtllib none.mtl\r\nv 0 0 0\r\nv 0 4 0\r\nv 0 0 5\r\nvt 0 0.25\r\nvt 1 "
                    "0.25\r\nvt 0 1\r\nvn 1 0 0\r\nf -3/1/1 -2/2/1 -1/3/1"),
        (ReedString){"\xff\xfe{\0", 4});
    test_write_bytes("source/asset/wall.OBJ", reed_text_string(&wide));
    reed_text_free(&wide);
    write_level("", "");
    assert_null(strstr(import("source"), "warning"));

    uint32_t count;
    const float *normals = attribute("game/assets/source/models/level.glb", "NORMAL", &count);
    const float *coordinates =
        attribute("game/assets/source/models/level.glb", "TEXCOORD_0", &count);
    assert_true(count >= 6);
    for (size_t i = 0; i < count; i++) {
        assert_near(normals[i * 3 + 1], 1, 1e-6);
        assert_near(coordinates[i * 2], 0.5, 0);
    }
    const ReedJsonValue *info = parse_json(
        reed_bytes_string(REED_OK("info", "game/assets/source/models/level.glb").output));
    assert_int_equal(NUMBER(info, "triangles"), 4);
    assert_vec3_near(json_vec3(info, "bounds.min"), reed_vec3(0, 0, -2), 1e-6);

    // Its own material is a plain one, with the usual reflection. The JSON starts at byte 20.
    const char *wall = "game/assets/source/models/wall.glb";
    assert_contains(test_read(wall).text + 20, "roughnessFactor");
    assert_null(strstr(test_read(wall).text + 20, "specularFactor"));
    assert_near(attribute(wall, "TEXCOORD_0", &count)[1], 0.25, 0);
    const float *tangent = attribute(wall, "TANGENT", &count);
    assert_vec3_near(reed_vec3(tangent[0], tangent[1], tangent[2]), z_up(0, 1, 0), 1e-6);
    assert_near(tangent[3], 1, 0);
}

#define CLIP_LISTS \
    "'clip_count': 2, 'blend_clip_file_path': ['asset/bend.animation_clip.json', " \
    "'asset/lift.animation_clip.json']," \
    "'blend_clip_file_length': [2, 2], 'blend_anim_skel_map_path': " \
    "['asset/arm.skeleton_map.json']"

/// An arm along X from (0, 0, 1), whose elbow is turned so that its hand points along Y.
static void write_arm(const char *animation) {
    write_asset("arm.skeleton.json",
                "{'bones_map': [{'name': 'Shoulder', 'binding_pose': {'position': {'z': 1}}, "
                "'tpose_matrix': {'v11': -1}},"
                "{'name': 'LeftElbow', 'index': 1, 'binding_pose': {'position': {'x': 1}, "
                "'rotation': " QUARTER_TURN_Z "},"
                " 'tpose_matrix': {'v0': 0, 'v1': 1, 'v4': -1, 'v5': 0, 'v7': 1, 'v11': -1}},"
                "{'name': 'Hand', 'index': 2, 'parent_index': 1, 'binding_pose': {'position': "
                "{'x': 1}}}]}");
    write_asset("arm.skeleton_map.json", "{'convert': [1, 0]}");
    write_asset("elbow.skeleton_mask.json", "{'enabled': [0, 1, 1, 1, 1]}");
    write_asset("bend.animation_clip.json",
                "{'clip_data': {'total_frame': 3, 'node_count': 2, 'node_channels': ["
                "{'name': 'x', 'rotation_keys': [{}, " QUARTER_TURN_Y
                "], 'scaling_keys': [{}, {'x': 2}, {'x': 4}]},"
                "{'name': 'y', 'position_keys': [{}, {'y': 5}, {'y': 7}]}]}}");
    write_asset("lift.animation_clip.json", "{'clip_data': {'total_frame': 1, 'node_channels': "
                                            "[{'name': 'Left Elbow', 'position_keys': [{'z': 4}]},"
                                            "{'name': 'Shoulder', 'position_keys': [{'x': 8}]}]}}");
    write_asset(
        "arm.mesh_bind.json",
        "{'vertex_buffer': [{'px': 1, 'py': 2, 'pz': 1}, {'pz': 1}, {'px': -3}], 'index_buffer': "
        "[0, 1, 2],"
        "'bind': [{'index1': 2, 'weight1': 0.2, 'weight0': 0.8}, {'index0': 1, 'weight0': 1}]}");

    const char *fields = test_format(
        "'animation_res': {'skeleton_file_path': 'asset/arm.skeleton.json', %s}", animation);
    const char *mesh = meshes("{'obj_file_ref': 'asset/arm.mesh_bind.json'}");
    write_level("", object("Arm", "", LIST(mesh, typed("AnimationComponent", fields))));
}

#define ARM \
    "local arm = reed.find('Arm'):child('mesh').animator\n" \
    "local function hand(name) note(name, arm:bone('Hand').position) end\n"

static void test_clips_are_deltas_and_masks_are_layers(void **state) {
    (void)state;
    write_arm("'blend_state': {" CLIP_LISTS ", 'blend_weight': [3, 1], 'blend_ratio': [0.5],"
              "'blend_mask_file_path': ['', 'asset/elbow.skeleton_mask.json']}");
    assert_contains(import("source"), "only the first clip plays");

    const ReedJsonValue *notes = observe(
        "",
        ARM "upto(2) note('time', arm.time) arm.speed = 0\n"
            "arm:seek(1) hand('middle') arm:seek(1.5) hand('late') arm:seek(0) hand('start')\n"
            "arm:play('on', {layer = 'lift', fade = 0}) upto(4) hand('masked')\n"
            "arm:play('off', {layer = 'lift', fade = 0}) arm:play('blend', {fade = 0}) upto(6)\n"
            "arm:seek(1) hand('blend')");
    assert_near(NUMBER(notes, "time"), 1, 0.04);
    assert_vec3_near(json_vec3(notes, "start"), z_up(1, 1, 1), 1e-4);
    assert_vec3_near(json_vec3(notes, "middle"), z_up(1, 5, 1 - 2), 1e-4);
    assert_vec3_near(json_vec3(notes, "late"), z_up(1, 6, 1 - 3), 1e-4);
    assert_vec3_near(json_vec3(notes, "masked"), z_up(1, 1, 1 + 4), 1e-4);
    assert_vec3_near(json_vec3(notes, "blend"), z_up(1 + 8 / 4.0f, 1, 1 + 4 / 4.0f), 1e-4);

    // At rest each bone undoes its matrix, and the vertex with no bone stays where it is.
    const ReedJsonValue *info =
        parse_json(reed_bytes_string(REED_OK("info", "game/assets/source/models/arm.glb").output));
    assert_vec3_near(json_vec3(info, "bounds.min"), reed_vec3(-3, 0, -2), 1e-4);
    assert_vec3_near(json_vec3(info, "bounds.max"), reed_vec3(1, 1, 0), 1e-4);

    uint32_t count;
    uint16_t joints[3][4];
    memcpy(joints, attribute("game/assets/source/models/arm.glb", "JOINTS_0", &count),
           sizeof joints);
    assert_int_equal(joints[0][1], 1);
    assert_near(attribute("game/assets/source/models/arm.glb", "WEIGHTS_0", &count)[1], 1, 0);
    assert_int_equal(joints[2][0], 3);
}

static const char *basic_clip(const char *name) {
    const char *clip =
        "'clip_file_length': 0.1, 'clip_file_path': 'asset/lift.animation_clip.json'";
    return typed("BasicClip", test_format("'name': '%s', %s", name, clip));
}

static void test_the_third_homeworks_blend_spaces(void **state) {
    (void)state;
    const char *space = typed(
        "BlendSpace1D", "'name': 'idle_walk_run', 'key': 'speed', 'values': [0, 4], " CLIP_LISTS);
    write_arm(test_format("'clips': [%s, %s, %s, %s]", space, basic_clip("jump_start"),
                          basic_clip("jump_loop"), basic_clip("jump_stop")));
    assert_null(strstr(import("source"), "warning"));

    const ReedJsonValue *notes = observe(
        "", ARM "arm:set_number('speed', 2) upto(3) arm:seek(0) hand('half')\n"
                "arm:set_boolean('jumping', true) upto(40) assert(arm.state == 'jump_loop')\n"
                "arm:set_boolean('jumping', false) upto(80) assert(arm.state == 'idle_walk_run')");
    assert_vec3_near(json_vec3(notes, "half"), z_up(1 + 4, 1, 1 + 2), 1e-4);
}

static const char *motor(bool has_controller) {
    const char *capsule = "'capsule_shape': {'radius': 0.4, 'half_height': 0.5}";
    const char *fields = test_format(
        "'motor_res': {'move_speed': 3, 'max_move_speed_ratio': 1, 'max_sprint_speed_ratio': 3,"
        "'move_acceleration': 4, 'sprint_acceleration': 1, 'jump_height': 2, 'controller_config': "
        "%s}",
        has_controller ? typed("PhysicsControllerConfig", capsule) : "null");
    return typed("MotorComponent", fields);
}

static void check_motor(bool has_controller) {
    const char *parameter = typed("ThirdPersonCameraParameter",
                                  "'fov': 90, 'horizontal_offset': 4, 'vertical_offset': 1");
    const char *camera =
        typed("CameraComponent", test_format("'camera_res': {'parameter': %s}", parameter));
    const char *idler =
        object("Idler", "", LIST(transform("'position': {'x': 50}"), motor(has_controller)));
    const char *hero = object("Hero", "", LIST(motor(has_controller), camera));
    write_level("'gravity': {'z': -16}, 'character_name': 'Hero'", LIST(ground(), idler, hero));
    assert_null(strstr(import("source"), "warning"));

    const ReedJsonValue *notes = observe(
        "11 key down W\n71 key down Left Shift\n251 key down Space\n252 key up Space\n"
        "260 key up W\n400 key up Left Shift\n400 mouse delta 600 0\n410 key down W",
        "local player = reed.find('Hero')\n" PEAK "local function speed(name, tick)\n"
        "  upto(tick) local from = player.transform.world_position\n"
        "  upto(tick + 1) note(name, (player.transform.world_position - from) * 60)\n"
        "end\n"
        "upto(5) local camera = reed.camera.current()\n"
        "note('eye', camera.transform.world_position) note('fov', camera.camera.fov)\n"
        "speed('starting', 16) speed('walking', 60) speed('gaining', 130) speed('sprinting', 240)\n"
        "speed('flying', 270) note('peak', peak(320)) speed('stopped', 390) speed('turned', 450)\n"
        "note('back', player.transform.forward) note('view', camera.transform.forward)\n"
        "note('idler', reed.find('Idler').transform.world_position)");
    assert_vec3_near(json_vec3(notes, "eye"), z_up(0, 4, 1), 0.03);
    assert_near(NUMBER(notes, "fov"), 2 * reed_degrees(atanf(9.0f / 16)), 1e-3);
    assert_vec3_near(json_vec3(notes, "starting"), z_up(0, -3 * 4 * 0.1f, 0), 3 * 4 / 60.0 + 0.01);
    assert_vec3_near(json_vec3(notes, "walking"), z_up(0, -3, 0), 0.01);
    assert_vec3_near(json_vec3(notes, "gaining"), z_up(0, -6, 0), 3 / 60.0 + 0.01);
    assert_vec3_near(json_vec3(notes, "sprinting"), z_up(0, -9, 0), 0.01);
    assert_near(NUMBER(notes, "flying.2"), 9, 0.01);
    assert_near(NUMBER(notes, "peak"), 2, 0.03);
    assert_vec3_near(json_vec3(notes, "stopped"), z_up(0, 0, 0), 0.01);

    // 600 pixels are a quarter turn to the right.
    assert_vec3_near(json_vec3(notes, "turned"), z_up(-3, 0, 0), 0.01);
    assert_vec3_near(json_vec3(notes, "back"), z_up(1, 0, 0), 1e-3);
    assert_vec3_near(json_vec3(notes, "view"), z_up(-1, 0, 0), 1e-3);
    assert_vec3_near(json_vec3(notes, "idler"), z_up(50, 0, 0), 0.03);
}

static void test_motors_walk_sprint_and_jump_with_or_without_a_controller(void **state) {
    (void)state;
    check_motor(true);
    check_motor(false);
}

static void test_a_script_stays_text_and_has_only_piccolos_globals(void **state) {
    (void)state;
    const char *script =
        "'lua_script': '-- ]] ]==] \\\"\\n"
        "assert(reed == nil and require == nil) n = (n or 0) + 1\\n"
        "set_float(GameObject, [[TransformComponent.m_transform.m_position.y]], n)\\n"
        "invoke(GameObject, [[Door.open]])'";
    write_level("", object("]]\\\"", "", typed("LuaComponent", script)));
    import("source");

    ReedProcessResult played =
        REED_OK("play", "game", "--headless", "--ticks=3", "--dump=state.json");
    assert_string_equal(played.output.data,
                        "]]\": its Piccolo script uses \"Door.open\", which was not imported\n");
    assert_vec3_near(json_vec3(dumped_entity(read_json("state.json"), "]]\""), "world_position"),
                     z_up(0, 3, 0), 0);
}

static void test_the_second_homeworks_files_of_components(void **state) {
    (void)state;
    write_asset("motor.component.json",
                "{'type_name': 'MotorComponent', 'component': 'asset/hero.motor.json'}");
    write_asset("hero.motor.json", "{'move_speed': 5}");
    write_asset("eyes.component.json",
                "{'type_name': 'CameraComponent', 'component': 'asset/hero.camera.json'}");
    write_asset("hero.camera.json", "{'parameter': {'$typeName': 'FirstPersonCameraParameter', "
                                    "'$context': {'vertical_offset': 1.7}}}");
    write_asset("hero.object.json",
                "{'components': ['asset/motor.component.json', 'asset/eyes.component.json']}");
    write_level("'gravity': 15, 'character_index': 1",
                "{}, {'name': 'Hero', 'definition': 'asset/hero.object.json', 'transform': "
                "{'position': {'x': 2}}}");
    assert_null(strstr(import("source/asset/level/main.level.json"), "warning"));

    const ReedJsonValue *notes =
        observe("1 key down D\n61 key up D",
                "upto(70) note('eye', reed.camera.current().transform.world_position)\n"
                "note('gravity', reed.physics.gravity)");
    assert_vec3_near(json_vec3(notes, "eye"), z_up(2 - 5, 0, 1.7f), 1e-3);
    assert_vec3_near(json_vec3(notes, "gravity"), z_up(0, 0, -15), 0);
}

/// The colour of a flat Radiance panorama, 64 wide, in one of Reed's directions.
static ReedVec3 sky_towards(ReedString file, ReedVec3 way) {
    size_t x = (size_t)((atan2f(way.x, -way.z) / (2 * REED_PI) + 0.5f) * 64) % 64;
    size_t y = REED_MIN((size_t)(acosf(way.y) / REED_PI * 32), 31);
    const uint8_t *pixel =
        (const uint8_t *)file.text + file.length - (size_t)64 * 32 * 4 + (y * 64 + x) * 4;
    return reed_vec3_scale(reed_vec3(pixel[0], pixel[1], pixel[2]), ldexpf(1, pixel[3] - 136));
}

static void test_global_settings_and_worlds(void **state) {
    (void)state;
    static const struct {
        const char *key;
        ReedVec3 way;
    } faces[] = {{"positive_x", {1, 0, 0}}, {"negative_x", {-1, 0, 0}},
                 {"positive_y", {0, 1, 0}}, {"negative_y", {0, -1, 0}},
                 {"positive_z", {0, 0, 1}}, {"negative_z", {0, 0, -1}}};
    const char *cube = "";
    for (uint32_t i = 0; i < 6; i++) {
        uint32_t bits = i + 1;
        write_image(test_format("%u.png", i), 4, 4,
                    (bits & 4 ? 0xff0000 : 0) | (bits & 2 ? 0xff00 : 0) | (bits & 1 ? 0xff : 0));
        cube = test_format("%s'%s_map': 'asset/%u.png',", cube, faces[i].key, i);
    }
    write_image("table.png", 16, 4, 0x808080);
    write_asset(
        "look.json",
        test_format(
            "{'enable_fxaa': true, 'skybox_specular_map': {%s}, 'color_grading_map': "
            "'asset/table.png',"
            "'ambient_light': {'r': 0.25, 'g': 0.25, 'b': 0.25},"
            "'directional_light': {'direction': {'y': 3, 'z': 4}, 'color': {'r': 4, 'g': 2}},"
            "'camera_config': {'pose': {'position': {'z': 3}, 'target': {'x': 1, 'z': 3}}}}",
            cube));
    write_asset("sparks.json", "{'time_step': 0.00833333, 'gravity': {'z': -8}, "
                               "'particle_billboard_texture_path': 'asset/3.png'}");
    write_asset("a.level.json", "{}");
    const char *fire =
        typed("ParticleComponent", "'particle_res': {'velocity': {'y': 2, 'w': 3}, 'life': {'x': "
                                   "1, 'y': 1}, 'acceleration': {'z': 4}}");
    write_asset("z.level.json", test_format("{'objects': [%s]}", object("Fire", "", fire)));
    write_asset(
        "all.world.json",
        "{'level_urls': ['asset/a.level.json'], 'default_level_url': 'asset/z.level.json'}");
    test_write("source/config/piccoloeditor.ini",
               "\xef\xbb\xbf"
               "BinaryRootFolder = ..\r\nDefaultWorld=asset\\all.world.json\r\n"
               "GlobalRenderingRes=asset/look.json\r\nGlobalParticleRes=asset/sparks.json");
    assert_contains(import("source/config/piccoloeditor.ini"), "does not apply its grading table");

    ReedString sky = test_read("game/assets/source/textures/sky.hdr");
    for (uint32_t i = 0; i < 6; i++) {
        ReedVec3 way = faces[i].way,
                 color = {(float)((i + 1) >> 2), (float)(((i + 1) >> 1) & 1), (float)((i + 1) & 1)};
        assert_vec3_near(sky_towards(sky, z_up(way.x, way.y, way.z)), color, 0.01);
    }

    const ReedJsonValue *project = read_json("game/reed.json");
    assert_string_equal(json_at(project, "start_scene")->string.text, "scenes/source/z.scene.json");
    assert_int_equal(json_at(project, "levels")->count, 2);

    // Its particles run at half speed.
    assert_vec3_near(json_vec3(project, "particles.gravity"), z_up(0, 0, -2), 1e-4);
    const ReedJsonValue *notes =
        observe("", "local sun, fire = reed.find('Sun'), reed.find('particles').particle_emitter\n"
                    "note('sun', sun.transform.forward) note('strength', sun.light.intensity * "
                    "sun.light.color.g)\n"
                    "note('view', reed.camera.current().transform.forward) note('ambient', "
                    "reed.find('Level').environment.ambient)\n"
                    "note('velocity', fire.velocity) note('acceleration', fire.acceleration)\n"
                    "note('life', reed.vec3(fire.life, fire.life_variation, fire.speed))\n"
                    "local render = reed.render_settings()\n"
                    "assert(render.antialiasing == 'fxaa' and render.tone_mapping == 'filmic' and "
                    "render.color_table_strength == 0)");
    assert_vec3_near(json_vec3(notes, "sun"), z_up(0, -0.6f, -0.8f), 1e-4);
    assert_near(NUMBER(notes, "strength"), 2 / REED_PI, 1e-4);
    assert_vec3_near(json_vec3(notes, "view"), z_up(1, 0, 0), 1e-4);
    assert_near(NUMBER(notes, "ambient"), (0.5 + 0.25) / 0.5, 0.01);
    assert_vec3_near(json_vec3(notes, "velocity"), z_up(0, 1, 0), 1e-4);
    assert_vec3_near(json_vec3(notes, "acceleration"), z_up(0, 0, 1), 1e-4);
    assert_vec3_near(json_vec3(notes, "life"), reed_vec3(4, 0.5f, 3), 1e-4);
}

static void test_bad_assets_do_not_stop_the_rest(void **state) {
    (void)state;
    write_arm("'blend_state': {" CLIP_LISTS "}");
    write_asset("bend.animation_clip.json", "{'clip_data': \n[");
    write_asset("good.obj", TRIANGLE);
    write_asset("torn.obj", "v 0 0 0\n\nf 1 2 3\n");
    write_asset("wild.mesh_bind.json", "{'vertex_buffer': [{}], 'index_buffer': [0, 0, -1]}");
    write_asset("torn.png", "\x89PNG and no more");
    write_image("good.png", 4, 4, 0xffffff);
    test_write("secret.obj", TRIANGLE);
    assert_int_equal(RUN("ln", "-s", "../../secret.obj", "source/asset/link.obj").status, 0);
    write_asset("m.material.json", "{'base_colour_texture_file': 'asset/torn.png', "
                                   "'metallic_roughness_texture_file': 'old/good.png'}");
    write_asset("level/torn.level.json", "[]");

    const char *parts =
        meshes(LIST("{'obj_file_ref': 'asset/good.obj', 'material': 'asset/m.material.json'}",
                    "{'obj_file_ref': 'asset/torn.obj'}", "{'obj_file_ref': '../secret.obj'}",
                    "{'obj_file_ref': 'asset/link.obj'}"));
    const char *components =
        test_format("%s,\n\n%s, %s, %s", transform("'position': {'x': 'far', 'y': 1e99, 'z': 2}"),
                    typed("DoorComponent", ""), body(shape("Torus", "", "")), parts);
    write_asset(
        "level/a.level.json",
        test_format("{'objects': [7, %s]}", object("Odd", "asset/none.object.json", components)));

    const char *log = import("source");
    static const char *const losses[] = {
        "asset/bend.animation_clip.json:2:",
        "asset/torn.obj:3: warning: the mesh is left out: the corner \"2\"",
        "asset/wild.mesh_bind.json: warning: the mesh is left out",
        "torn.png: warning",
        "no \"old/good.png\", so \"asset/good.png\" is used",
        "torn.level.json: warning: the file must be an object",
        "\"asset/none.object.json\" is left out",
        "\"x\" is left out, since it is not a number",
        "a.level.json:3:1: warning: the component \"DoorComponent\" is left out",
        "\"Torus\" is not Box",
        "\"../secret.obj\" is left out",
        "\"asset/link.obj\" is left out",
    };
    for (size_t i = 0; i < REED_COUNT(losses); i++) {
        assert_contains(log, losses[i]);
    }

    const ReedJsonValue *world = dump();
    assert_vec3_near(json_vec3(entity(world, "Odd"), "world_position"), z_up(0, 0, 2), 0);
    assert_string_equal(text_at(world, "Odd mesh", "components.mesh.model"),
                        "assets/source/models/good.glb");
    assert_string_equal(text_at(world, "Odd mesh2", "components.mesh.model"),
                        "builtin:placeholder");
    assert_near(NUMBER(read_json("game/assets/source/materials/m.material.json"), "metallic"), 1,
                0);
    assert_contains(REED_OK("info", "game/assets/source/models/arm.glb").output.data, "\"lift\"");

    ReedProcessResult failed =
        assert_status(REED("import", "source/asset/level/torn.level.json", "--into", "other"), 1);
    assert_contains(failed.log.data, "torn.level.json: error: the file must be an object");
    assert_int_equal(reed_file_info("other").kind, REED_FILE_MISSING);
}

static void test_undoing_an_import_leaves_no_trace(void **state) {
    (void)state;
    write_asset("a.obj", TRIANGLE);
    write_level("'character_name': ''", object("A", "", meshes("{'obj_file_ref': 'asset/a.obj'}")));
    test_write("game/reed.json", json("{'start_scene': 'first.scene.json'}"));
    test_write("game/first.scene.json", json("{'entities': [{'name': 'Mine'}]}"));
    test_write("undo.lua", test_format("editor.import('%s')\n"
                                       "editor.undo() print(editor.find('Mine') ~= nil)\n"
                                       "editor.redo() print(editor.find('A') ~= nil)\n"
                                       "editor.undo() print(editor.find('Mine') ~= nil)",
                                       reed_path_absolute("source").text));
    assert_string_equal(REED_OK("edit", "game", "--script", "undo.lua", "--headless").output.data,
                        "true\ntrue\ntrue\n");
    assert_string_equal(RUN("ls", "game").output.data, "first.scene.json\nreed.json\n");
}

static void test_the_editor_imports_and_a_second_import_changes_nothing(void **state) {
    (void)state;
    write_level("",
                LIST(ground(), object("Hero", "", LIST(motor(true), typed("LuaComponent", "")))));
    test_write("game/reed.json", "{}");
    test_write("game/scenes/main.scene.json", json("{'entities': []}"));
    test_write("import.lua", test_format("editor.import('%s')", reed_path_absolute("source").text));
    const char *before = RUN("ls", "-lAR", "--full-time", "source").output.data;

    assert_contains(REED_OK("edit", "game", "--headless", "--script", "import.lua").log.data,
                    "the player controls \"Hero\"");
    const char *scene = test_read("game/scenes/source/main.scene.json").text;
    assert_contains(scene, "\"controlled\": true");
    ReedProcessResult again = REED_OK("import", "source", "--into", "game");
    assert_contains(again.output.data, " 0 files changed");
    assert_string_equal(RUN("ls", "-lAR", "--full-time", "source").output.data, before);
}

static void test_a_game_is_one_source_and_outlasts_a_typo(void **state) {
    (void)state;
    const char *level =
        json(test_format("{'objects': [%s]}", object("Box", "box.object.json", "")));
    test_write("robots/engine/asset/level/main.level.json", level);
    test_write("robots/engine/asset/box.object.json",
               json(test_format("{'components': [%s]}", body(shape("Sphere", "'radius': 1", "")))));
    test_write("robots/engine/configs/deployment/PiccoloEditor.ini", "");
    REED_OK("import", "robots", "--into", "game");
    const char *scene = test_read("game/scenes/robots/main.scene.json").text;

    static const char *const forms[] = {"robots/engine", "robots/engine/asset",
                                        "robots/engine/configs/deployment/PiccoloEditor.ini"};
    for (size_t i = 0; i < REED_COUNT(forms); i++) {
        assert_contains(REED_OK("import", forms[i], "--into", "game").output.data, " 0 files");
    }

    static const char *const spoiled[] = {"box.object.json", "level/main.level.json"};
    for (size_t i = 0; i < REED_COUNT(spoiled); i++) {
        test_write(test_format("robots/engine/asset/%s", spoiled[i]), "{");
        ReedProcessResult result = REED_OK("import", "robots", "--into", "game");
        assert_contains(result.log.data, "main.scene.json: warning: it stays as it was");
        assert_contains(test_read("game/reed.json").text, "levels");
        assert_contains(REED_OK("check", "game").output.data, " 0 errors, 0 warnings");
        assert_string_equal(test_read("game/scenes/robots/main.scene.json").text, scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_instances_replace_components_whole),
        cmocka_unit_test(test_obj_files_are_read_as_piccolo_does),
        cmocka_unit_test(test_clips_are_deltas_and_masks_are_layers),
        cmocka_unit_test(test_the_third_homeworks_blend_spaces),
        cmocka_unit_test(test_motors_walk_sprint_and_jump_with_or_without_a_controller),
        cmocka_unit_test(test_a_script_stays_text_and_has_only_piccolos_globals),
        cmocka_unit_test(test_the_second_homeworks_files_of_components),
        cmocka_unit_test(test_global_settings_and_worlds),
        cmocka_unit_test(test_bad_assets_do_not_stop_the_rest),
        cmocka_unit_test(test_undoing_an_import_leaves_no_trace),
        cmocka_unit_test(test_the_editor_imports_and_a_second_import_changes_nothing),
        cmocka_unit_test(test_a_game_is_one_source_and_outlasts_a_typo),
    };
    return RUN_TESTS(tests);
}
