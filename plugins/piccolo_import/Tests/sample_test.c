// The game that comes with Piccolo, against its own files and a picture of it in Piccolo.
#include "playing.h"

#include <reed/file.h>

#define PLAYER "piccolo/engine/asset/objects/character/player/"
#define ANIMATION PLAYER "components/animation/data/"
#define BONE_COUNT 58

static const ReedJsonValue *read_json(const char *path) {
    return parse_json(test_read(path));
}

static void unpack(void) {
    test_require_program("xz");

    // The robot's textures take seconds to compress, and the stand-in shows one texel of them.
    const char *archive = test_shared_path("piccolo.tar.xz");
    assert_int_equal(RUN("tar", "xf", archive, "--exclude=xiaobairen*", "--exclude=basic").status,
                     0);
    test_write_bytes(ANIMATION "robot.mesh_bind.json",
                     test_read("piccolo/extra/standin.mesh_bind.json"));
}

static float part_of(const ReedJsonValue *value, const char *key, double fallback) {
    return (float)reed_json_number_or(reed_json_member(value, key), fallback);
}

static ReedVec3 vector_of(const ReedJsonValue *value, double fallback) {
    return reed_vec3(part_of(value, "x", fallback), part_of(value, "y", fallback),
                     part_of(value, "z", fallback));
}

static ReedQuat rotation_of(const ReedJsonValue *value) {
    ReedVec3 axis = vector_of(value, 0);
    return reed_quat_normalize((ReedQuat){axis.x, axis.y, axis.z, part_of(value, "w", 1)});
}

static const ReedJsonValue *key_at(const ReedJsonValue *channel, const char *list, uint32_t frame) {
    const ReedJsonValue *keys = json_at(channel, list);
    return &keys->items[REED_MIN(frame, keys->count - 1)];
}

/// Where the bones are at a frame, in Piccolo's own axes and by its own rules.
static void pose_at(uint32_t frame, const ReedJsonValue *bones, ReedAffine places[BONE_COUNT]) {
    const ReedJsonValue *clip =
        read_json(ANIMATION "W2_CrouchWalk_Aim_F_Loop_IP.animation_clip.json");
    const ReedJsonValue *map = json_at(read_json(ANIMATION "anim.skeleton_map.json"), "convert");
    for (uint32_t i = 0; i < BONE_COUNT; i++) {
        const ReedJsonValue *channel = &json_at(clip, "clip_data.node_channels")->items[i];
        size_t bone = (size_t)map->items[i].number;
        const ReedJsonValue *rest = json_at(&bones->items[bone], "binding_pose");
        places[bone] = reed_affine_compose(
            reed_vec3_add(vector_of(json_at(rest, "position"), 0),
                          vector_of(key_at(channel, "position_keys", frame), 0)),
            reed_quat_multiply(rotation_of(json_at(rest, "rotation")),
                               rotation_of(key_at(channel, "rotation_keys", frame))),
            reed_vec3_multiply(vector_of(json_at(rest, "scale"), 1),
                               vector_of(key_at(channel, "scaling_keys", frame), 1)));
    }
    for (uint32_t i = 1; i < BONE_COUNT; i++) {
        places[i] = reed_affine_multiply(
            &places[(size_t)part_of(&bones->items[i], "parent_index", 0)], &places[i]);
    }
}

static void check_poses(void) {
    static const uint32_t frames[] = {0, 9, 21};
    const ReedJsonValue *bones =
        json_at(read_json(ANIMATION "skeleton_data_root.skeleton.json"), "bones_map");
    const char *body = "local mesh = reed.find('Player'):child('mesh')\n";
    for (size_t i = 0; i < REED_COUNT(frames); i++) {
        body = test_format("%smesh.animator:seek(0.76667 * %u / 22)\n", body, frames[i]);
        for (uint32_t bone = 0; bone < BONE_COUNT; bone++) {
            body = test_format(
                "%snote('%zu_%u', mesh.transform:to_local(mesh.animator:bone('%s').position))\n",
                body, i, bone, json_at(&bones->items[bone], "name")->string.text);
        }
    }

    const ReedJsonValue *notes = observe("", body);
    for (size_t i = 0; i < REED_COUNT(frames); i++) {
        ReedAffine places[BONE_COUNT];
        pose_at(frames[i], bones, places);
        for (uint32_t bone = 0; bone < BONE_COUNT; bone++) {
            ReedVec3 point = places[bone].origin;
            assert_vec3_near(json_vec3(notes, test_format("%zu_%u", i, bone)),
                             z_up(point.x, point.y, point.z), 1e-4);
        }
    }
}

/// The player faces +X, and its script makes it jump 5 m from a stand and 10 m on the move.
static void check_motor(void) {
    const ReedJsonValue *motor =
        json_at(read_json(PLAYER "player.object.json"), "components.3.$context.motor_res");
    float walk = (float)(NUMBER(motor, "move_speed") * NUMBER(motor, "max_move_speed_ratio"));
    float sprint = (float)(NUMBER(motor, "move_speed") * NUMBER(motor, "max_sprint_speed_ratio"));

    const ReedJsonValue *notes =
        observe("10 key down Space\n11 key up Space\n150 key down W\n200 key down Left Shift\n250 "
                "key down Space\n251 key up Space",
                "local player = reed.find('Player')\n" PEAK
                "local animator = player:child('mesh').animator\n"
                "note('standing', peak(145)) note('landed', player.transform.world_position)\n"
                "upto(195) note('walk', player.character.velocity) local foot = "
                "animator:bone('biped L Foot').position.y\n"
                "upto(245) note('sprint', player.character.velocity) note('step', "
                "animator:bone('biped L Foot').position.y - foot)\n"
                "note('moving', peak(350))");
    assert_near(NUMBER(notes, "standing"), 5, 0.03);
    assert_vec3_near(json_vec3(notes, "landed"), z_up(3, 3, 0), 0.03);
    assert_vec3_near(json_vec3(notes, "walk"), z_up(walk, 0, 0), 0.01);
    assert_vec3_near(json_vec3(notes, "sprint"), z_up(sprint, 0, 0), 0.01);
    assert_near(NUMBER(notes, "moving"), 10, 0.03);
    assert_true(fabs(NUMBER(notes, "step")) > 0.005);
}

/// Some rows and columns of a picture, each pixel the average of a square of `step` by `step`.
static ReedImage cut(const ReedImage *image, uint32_t left, uint32_t top, uint32_t width,
                     uint32_t height, uint32_t step) {
    ReedImage part = {width, height, reed_arena_allocate(test_arena(), (size_t)width * height * 4)};
    for (uint32_t i = 0; i < width * height * 4; i++) {
        uint32_t x = left + i / 4 % width * step, y = top + i / 4 / width * step, sum = 0;
        for (uint32_t j = 0; j < step * step; j++) {
            sum += reed_image_pixel(image, x + j % step, y + j / step)[i % 4];
        }
        part.pixels[i] = (uint8_t)(sum / (step * step));
    }
    return part;
}

/// In decibels, for the first `width` columns of ours. Piccolo's view is four times as large,
/// starts at (289, 62) of its window, and has a line of text at its top.
static double likeness(const ReedImage *ours, const ReedImage *window, uint32_t width) {
    ReedImage a = cut(ours, 0, 4, width, 107, 1), b = cut(window, 289, 62 + 16, width, 107, 4);
    return reed_image_compare(&a, &b, 4).overall;
}

/// Piccolo's view is 668 by 446 pixels and 70° across, which is 50.1° from top to bottom.
static void check_picture(void) {
    test_write("game/scripts/observer.lua", "reed.after(0, function()\n"
                                            "  local camera = reed.find('Overview').camera\n"
                                            "  camera.priority, camera.fov = 9, 50.1\n"
                                            "end)");
    REED_OK("play", "game", "--headless", "--ticks=2", "--size=167x111", "--screenshot=level.png",
            "--set=render.quality=low");

    // The wall that fills the right half is seen at a slant, where its sheen counts most.
    ReedImage ours = read_png("level.png");
    ReedImage window = read_png(test_shared_path("../reference/piccolo-editor.png"));
    double left = likeness(&ours, &window, 84), whole = likeness(&ours, &window, 167);
    print_message("likeness: %.1f dB on the left, and %.1f dB in all\n", left, whole);
    assert_true(left > 29 && whole > 26);
}

static void test_the_shipped_level_plays_and_looks_as_in_piccolo(void **state) {
    (void)state;
    unpack();
    REED_OK("import", "piccolo", "--into", "game");
    assert_contains(REED_OK("check", "game").output.data, " 0 errors, 0 warnings");
    check_motor();
    check_poses();
    check_picture();

    // The editor inlines every component, forgets the character, and writes an absolute path.
    const char *source = "piccolo/extra/saved-by-editor.level.json";
    assert_contains(REED_OK("import", source, "--into", "game").log.data,
                    "the player controls \"Player\"");
    const ReedJsonValue *objects = json_at(read_json(source), "objects");
    const ReedJsonValue *entities =
        json_at(read_json("game/scenes/saved-by-editor/saved-by-editor.scene.json"), "entities");
    assert_int_equal(entities->count, objects->count + 2);
    for (uint32_t i = 2; i < entities->count; i++) {
        const ReedJsonValue *entity = &entities->items[i];
        const char *name = json_at(entity, "name")->string.text;
        assert_string_equal(name, json_at(&objects->items[i - 2], "name")->string.text);
        assert_non_null(reed_json_member(entity, "prefab"));
        assert_int_equal(reed_json_member(entity, "overrides") != NULL,
                         strcmp(name, "Player") == 0);
    }
    check_motor();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_shipped_level_plays_and_looks_as_in_piccolo),
    };
    return RUN_TESTS(tests);
}
