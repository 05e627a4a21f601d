// The puppet's clips on other skeletons.
#include "theatre.h"

#define ROOT_HALF 0.70710678f

static void open_follower(const char *nodes, const char *map, const char *animator) {
    write_model("follower.gltf", nodes, "0", (Keys[]){{0}});
    test_write("map.bones.json", json(test_format("{%s}", map)));
    theatre_open(test_format(ACTOR("Puppet", "follower.gltf",
                                   "'libraries': {'moves': {'model': 'puppet.gltf', 'bone_map': "
                                   "'map.bones.json'}}, 'loop': false, %s",
                                   ""),
                             animator));
}

/// Twice as tall, with longer arms, other names, in centimetres and with its bones' axes turned.
#define GIANT \
    "{'scale': [0.01, 0.01, 0.01], 'children': [1]}, {'name': 'Base', 'children': [2]}," \
    "{'name': 'rig:Hips', 'translation': [0, 200, 0], 'rotation': [0, 0, 0.70710678, 0.70710678]," \
    "'children': [3, 6]}, {'name': 'Chest', 'translation': [100, 0, 0], 'children': [4]}," \
    "{'name': 'ARM', 'translation': [0, -100, 0], 'rotation': [1, 0, 0, 0], 'children': [5]}," \
    "{'name': 'hand', 'translation': [0, 300, 0]}, {'name': 'leg', 'translation': [-100, 0, 0]}"
#define GIANT_MAP "'bones': {'root': 'Base', 'spine': 'Chest'}"

static void bones_turn_alike_and_keep_their_lengths(void **state) {
    (void)state;
    open_follower(GIANT, GIANT_MAP, "");
    assert_bone("hand", 4, 3, 0);
    PLAY("moves/bend", .time = 0.5f);
    assert_bone("hand", 4 * ROOT_HALF, 3 + 4 * ROOT_HALF, 0);
    PLAY("raise", 0);
    assert_bone("hand", 1, 6, 0);
    assert_string_equal(playing(NULL), "moves/raise");
    PLAY("moves", 0);
    assert_string_equal(playing(NULL), "moves/x");
}

static void travel_goes_by_the_height_of_the_hips(void **state) {
    (void)state;
    open_follower(GIANT, GIANT_MAP, "'clip': 'walk', 'root_motion': 'move'");
    run(30);
    assert_vec3_near(position_of("Puppet"), reed_vec3(0, 0, 2), CLOSE);
    assert_bone("rig:Hips", 0, 2.4f, 2);
}

/// Its arm hangs at 45 degrees, and it has no root and no spine.
#define STUMP \
    "{'name': 'hips', 'translation': [0, 1, 0], 'children': [1, 3]}," \
    "{'name': 'arm', 'translation': [0.5, 0.5, 0], 'children': [2]}," \
    "{'name': 'hand', 'translation': [0.70710678, -0.70710678, 0]}," \
    "{'name': 'leg', 'translation': [0, -0.5, 0], 'mesh': 0}"

static void limbs_point_as_their_leaders_do_unless_told_not_to(void **state) {
    (void)state;
    open_follower(STUMP, "", "'clip': 'raise'");
    assert_bone("hand", 0.5f, 2.5f, 0);
    open_follower(STUMP, "'align_limbs': false", "'clip': 'raise'");
    assert_bone("hand", 0.5f + ROOT_HALF, 1.5f + ROOT_HALF, 0);
    open_follower(STUMP, "'bones': {'arm': ''}", "'clip': 'raise'");
    assert_bone("arm", 0.5f, 1.5f, 0);
    assert_bone("hand", 0.5f + ROOT_HALF, 1.5f - ROOT_HALF, 0);
}

static void a_bone_stands_in_for_those_that_are_missing_above_it(void **state) {
    (void)state;
    open_follower(STUMP, "", "'clip': 'bend', 'time': 0.5");
    assert_bone("hand", 0.5f + ROOT_HALF, 1.5f + ROOT_HALF, 0);
    PLAY("turn", .time = 1);
    assert_bone("hips", 1, 1, 1);
    assert_bone("arm", 1, 1.5f, 0.5f);

    animator()->root_motion = REED_ROOT_MOTION_MOVE;
    PLAY("run", .loop = true);
    run(60);
    assert_vec3_near(position_of("Puppet"), reed_vec3(0, 0, 6), 1e-3);
}

static void morphs_go_by_name(void **state) {
    (void)state;
    open_follower(STUMP, "", "'clip': 'grin', 'time': 0.5");
    assert_near(reed_animator_get_morph(THE_PUPPET, "frown"), 0.25, CLOSE);
}

static void a_skeleton_takes_its_own_clips_unchanged(void **state) {
    (void)state;
    test_write_bytes("knight.glb", test_read(test_shared_path("art/characters/Knight.glb")));
    ReedWorld *world = reed_game_world(theatre_open_with(
        "", ACTOR("Own", "knight.glb", "'clip': 'Dodge_Left'", "") ACTOR(
                "Puppet", "knight.glb",
                "'clip': 'copy/Dodge_Left', 'libraries': {'copy': {'model': 'knight.glb'}}", "")));

    ReedPosedBones own = {0};
    for (int i = 0; i < 10; i++) {
        run(2);
        reed_animator_bones(world, named("Own"), &own);
        REED_ARRAY_EACH(posed, &own) {
            assert_vec3_near(bone(reed_name_text(posed->name)).position, posed->place.origin,
                             CLOSE);
        }
    }
    assert_true(own.count > 40);
    REED_ARRAY_FREE(&own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bones_turn_alike_and_keep_their_lengths),
        cmocka_unit_test(travel_goes_by_the_height_of_the_hips),
        cmocka_unit_test(limbs_point_as_their_leaders_do_unless_told_not_to),
        cmocka_unit_test(a_bone_stands_in_for_those_that_are_missing_above_it),
        cmocka_unit_test(morphs_go_by_name),
        cmocka_unit_test(a_skeleton_takes_its_own_clips_unchanged),
    };
    return RUN_TESTS(tests);
}
