// An animator with no machine.
#include "theatre.h"

#include <reed/visuals.h>

static void a_clip_plays_at_its_speed_and_loops(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'X', 'speed': 1.5, 'time': 0.25"));
    assert_marker(0.25f, 0, 0);
    run(20);
    assert_marker(0.75f, 0, 0);
    run(20);
    assert_marker(0.25f, 0, 0);
    assert_near(animator()->time, 0.25, CLOSE);
    assert_string_equal(reed_name_text(animator()->clip), "x");

    animator()->speed = -1;
    run(30);
    assert_marker(0.75f, 0, 0);
    animator()->playing = false;
    run(30);
    assert_marker(0.75f, 0, 0);
}

static void a_clip_that_does_not_loop_holds_its_end(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'x', 'loop': false"));
    assert_string_equal(run(59), "");
    assert_false(reed_animator_finished(THE_PUPPET));
    assert_string_equal(run(30), "end:x ");
    assert_true(reed_animator_finished(THE_PUPPET));
    assert_marker(1, 0, 0);

    animator()->speed = -2;
    run(15);
    assert_marker(0.5f, 0, 0);
    assert_false(reed_animator_finished(THE_PUPPET));
    assert_string_equal(run(30), "end:x ");

    PLAY("x", .loop = false);
    run(6);
    assert_marker(0.8f, 0, 0);
}

static void playing_what_plays_changes_nothing_unless_asked(void **state) {
    (void)state;
    theatre_open(PUPPET("'playing': false"));
    for (int i = 0; i < 30; i++) {
        reed_animator_play(THE_PUPPET, "x", NULL);
        run(1);
    }
    assert_marker(0.5f, 0, 0);

    PLAY("x", .restart = true, .time = 0.1f);
    assert_marker(0.1f, 0, 0);
    assert_false(animator()->loop);
    reed_animator_seek(THE_PUPPET, 5, NULL);
    assert_marker(1, 0, 0);

    reed_animator_stop(THE_PUPPET, NULL);
    assert_marker(0, 0, 0);
    assert_string_equal(playing(NULL), "");
}

static void writing_fields_cuts_and_seeks(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'x'"));
    run(30);
    animator()->clip = reed_name("y");
    run(30);
    assert_marker(0, 0.25f, 0);
    animator()->time = 3;
    assert_marker(0, 0.5f, 0);
    animator()->clip = (ReedName){0};
    assert_marker(0, 0, 0);
}

static void a_cross_fade_is_linear_and_both_clips_go_on(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'x'"));
    run(12);
    reed_animator_cross_fade(THE_PUPPET, "y", 0.5f);
    for (int tick = 1; tick <= 40; tick++) {
        run(1);
        float weight = fminf((float)tick / 30, 1);
        assert_marker((1 - weight) * (float)(12 + tick) / 60, weight * (float)tick / 120, 0);
    }

    reed_animator_stop(THE_PUPPET, &(ReedStopClipOptions){.fade = 1});
    run(20);
    assert_marker(0, 0.5f * 2 / 3, 0);
}

static void interrupted_fades_do_not_jump(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'east'"));
    reed_animator_cross_fade(THE_PUPPET, "north", 1);
    run(30);
    reed_animator_cross_fade(THE_PUPPET, "out", 0.25f);
    assert_marker(0.5f, 0.5f, 0);
    run(6);
    assert_marker(0.3f, 0.3f, 0.4f);

    // Many more at once than an animator remembers. A fade of a second moves 2 m at most.
    static const char *const clips[] = {"east", "north", "west", "out"};
    run(10);
    for (int tick = 0; tick < 200; tick++) {
        ReedVec3 before = bone("marker").position;
        reed_animator_cross_fade(THE_PUPPET, clips[tick % 4], 1);
        run(1);
        assert_true(reed_vec3_distance(bone("marker").position, before) < 4 * TICK);
    }
    run(61);
    assert_marker(0, 0, 1);
}

static void morphs_follow_clips_unless_set_by_hand(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'grin', 'morphs': {'frown': 0.9}"));
    run(30);
    ReedPose pose;
    assert_true(reed_animator_pose(THE_PUPPET, NULL, &pose));
    assert_near(pose.weights[0], 0.5, CLOSE);
    assert_near(pose.weights[1], 0.9, CLOSE);

    reed_animator_reset_morph(THE_PUPPET, "frown");
    reed_animator_set_morph(THE_PUPPET, "smile", -2);
    run(6);
    assert_near(reed_animator_get_morph(THE_PUPPET, "frown"), 0.3, CLOSE);
    assert_true(reed_animator_pose(THE_PUPPET, NULL, &pose));
    assert_near(pose.weights[0], -2, CLOSE);
}

static void a_new_model_goes_on_and_a_new_animator_starts_again(void **state) {
    (void)state;
    write_model("other.gltf", "{'name': 'marker'}", "0",
                (Keys[]){{"x", 0, "translation", "0 1", "0 0 0 10 0 0"}, {0}});
    ReedWorld *world = theatre_open(PUPPET("'clip': 'x'"));
    run(15);
    REED_WRITE(world, named("Puppet"), ReedMesh)->model = reed_name("other.gltf");
    run(15);
    assert_marker(5, 0, 0);

    REED_REMOVE(world, named("Puppet"), ReedAnimator);
    REED_ADD(world, named("Puppet"), ReedAnimator)->clip = reed_name("x");
    run(6);
    assert_marker(1, 0, 0);
}

static void a_paused_or_disabled_animator_waits(void **state) {
    (void)state;
    ReedWorld *world = theatre_open(PUPPET("'clip': 'x'"));
    test_write("scenes/menu.scene.json", json("{'entities': []}"));
    run(6);
    assert_true(reed_scene_push(world, "scenes/menu.scene.json", NULL, NULL));
    run(10);
    reed_scene_pop(world);
    reed_column_set_enabled(REED_COLUMN(world, ReedAnimator), named("Puppet"), false);
    run(10);
    assert_marker(0.1f, 0, 0);

    reed_column_set_enabled(REED_COLUMN(world, ReedAnimator), named("Puppet"), true);
    run(6);
    assert_marker(0.2f, 0, 0);
}

static void numbers_that_are_none_do_no_harm(void **state) {
    (void)state;
    theatre_open(PUPPET("'clip': 'x', 'root_motion': 'move'"));
    animator()->speed = NAN;
    animator()->time = INFINITY;
    run(2);
    PLAY("y", .fade = NAN, .time = NAN);
    reed_animator_set_morph(THE_PUPPET, "smile", NAN);
    animator()->speed = 1;
    run(60);
    assert_marker(0, 0.5f, 0);
    assert_near(reed_animator_get_morph(THE_PUPPET, "smile"), 0, 0);
}

static void tools_preview_and_list_without_a_tick(void **state) {
    (void)state;
    ReedWorld *world = theatre_open(
        PUPPET("'clip': 'turn', 'loop': false, 'root_motion': 'move', 'root_turns': true")
            ACTOR("Other", "puppet.gltf", "'clip': 'x'", ""));
    reed_game_wait_for_assets(theatre_game());
    assert_true(reed_animator_preview(THE_PUPPET, 2));
    assert_false(reed_animator_preview(THE_PUPPET, 2));
    assert_vec3_near(position_of("Puppet"), reed_vec3(0, 0, 0), 0);
    assert_true(reed_animator_preview(world, REED_NO_ENTITY, 0.25f));

    ReedPosedBones bones = {0};
    reed_animator_bones(world, named("Other"), &bones);
    assert_int_equal(bones.count, FACE + 1);
    REED_ARRAY_EACH(posed, &bones) {
        if (posed->name.id == reed_name("hand").id) {
            assert_string_equal(reed_name_text(bones.items[posed->parent].name), "arm");
        } else if (posed->name.id == reed_name("marker").id) {
            assert_vec3_near(posed->place.origin, reed_vec3(0.25f, 0, 0), CLOSE);
        }
    }

    ReedNameArray names = {0};
    reed_animator_names(THE_PUPPET, REED_ANIMATOR_MORPHS, &names);
    assert_int_equal(names.count, 2);
    assert_string_equal(reed_name_text(names.items[1]), "frown");
    REED_ARRAY_FREE(&names);
    REED_ARRAY_FREE(&bones);
}

static void a_script_sets_an_animator_up_as_a_scene_does(void **state) {
    (void)state;
    write_puppet();
    write_project("{'components': {'mesh': {'model': 'puppet.gltf'}, 'maker': {}}}");
    test_write("scripts/maker.lua",
               "local Maker = reed.component('maker')\n"
               "function Maker:start()\n"
               "  local animator = self.entity:add('animator', {clip = 'own/east',\n"
               "    morphs = {smile = 0.5}, libraries = {own = {model = 'puppet.gltf'}}})\n"
               "  animator.morphs = animator.morphs\n"
               "  print(animator:get_morph('smile'), animator:bone('marker').position)\n"
               "  print(pcall(function() animator.morphs = {smile = 'wide'} end) == false)\n"
               "end\n");
    assert_string_equal(REED_OK("play", "--headless", "--ticks", "1").output.data,
                        "0.5\tvec3(1, 0, 0)\ntrue\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_plays_at_its_speed_and_loops),
        cmocka_unit_test(a_clip_that_does_not_loop_holds_its_end),
        cmocka_unit_test(playing_what_plays_changes_nothing_unless_asked),
        cmocka_unit_test(writing_fields_cuts_and_seeks),
        cmocka_unit_test(a_cross_fade_is_linear_and_both_clips_go_on),
        cmocka_unit_test(interrupted_fades_do_not_jump),
        cmocka_unit_test(morphs_follow_clips_unless_set_by_hand),
        cmocka_unit_test(a_new_model_goes_on_and_a_new_animator_starts_again),
        cmocka_unit_test(a_paused_or_disabled_animator_waits),
        cmocka_unit_test(numbers_that_are_none_do_no_harm),
        cmocka_unit_test(tools_preview_and_list_without_a_tick),
        cmocka_unit_test(a_script_sets_an_animator_up_as_a_scene_does),
    };
    return RUN_TESTS(tests);
}
