// Attachments, and what frames are given.
#include "theatre.h"

#include <reed/world_transform.h>

#include <stdlib.h>

#define CAMERA "{'components': {'camera': {}}},"
#define SWORD \
    "{'id': 'Sword', 'parent': 'Puppet', 'components': {'attachment': {'bone': 'hand', " \
    "'position': [1, 0, 0]}}}, {'id': 'Gem', 'parent': 'Sword', 'components': {'transform': " \
    "{'position': [1, 0, 0]}, 'mesh': {'model': 'builtin:cube'}}},"

static const ReedRenderChanges *frame(double ticks) {
    reed_game_advance(theatre_game(), ticks * TICK, REED_NO_TICK_LIMIT);
    return reed_game_hand_over(theatre_game());
}

static const ReedRenderChanges *open_drawn(const char *entities) {
    theatre_open(entities);
    reed_game_wait_for_assets(theatre_game());
    return reed_game_hand_over(theatre_game());
}

/// Of the one pose in the list.
static ReedVec3 drawn_node(const ReedRenderChanges *changes, const char *name) {
    assert_int_equal(changes->poses.count, 1);
    ReedNameArray names = {0};
    reed_animator_names(THE_PUPPET, REED_ANIMATOR_BONES, &names);
    uint32_t node = 0;
    while (names.items[node].id != reed_name(name).id) {
        node++;
    }
    REED_ARRAY_FREE(&names);
    return reed_changes_pose(changes, 0).nodes[node].origin;
}

static ReedVec3 drawn_position(const ReedRenderChanges *changes, const char *name) {
    ReedVec3 position = {NAN};
    REED_ARRAY_EACH(instance, &changes->instances) {
        position = instance->id == named(name).index ? instance->transform.origin : position;
    }
    REED_ARRAY_EACH(move, &changes->moves) {
        position = move->id == named(name).index ? move->transform.origin : position;
    }
    return position;
}

/// What lies `reach` from the spine along its +X, that many seconds into "bend".
static ReedVec3 swung(float reach, double seconds) {
    double angle = fmod(seconds, 1) * REED_PI / 2;
    return reed_vec3((float)(reach * cos(angle)), (float)(1.5 + reach * sin(angle)), 0);
}

static void an_attachment_is_on_its_bone_in_every_tick(void **state) {
    (void)state;
    test_write("scripts/late.lua",
               "local Late = reed.component('late')\n"
               "function Late:late_update()\n"
               "  if reed.tick() == 21 then self.entity.animator:seek(0.9) end\n"
               "end");
    ReedWorld *world =
        theatre_open(ACTOR("Puppet", "puppet.gltf", "'clip': 'bend'",
                           ", 'late': {}, 'transform': {'position': [0, 0, 4]}") SWORD);
    for (int tick = 1; tick <= 21; tick++) {
        run(1);
        ReedVec3 expected = swung(3, tick == 21 ? 0.9 : tick * TICK);
        expected.z = 4;
        assert_vec3_near(REED_GET(world, named("Gem"), ReedWorldTransform)->matrix.origin, expected,
                         CLOSE);
    }

    REED_REMOVE(world, named("Puppet"), ReedAnimator);
    reed_column_remove(reed_world_find_column(world, reed_string("late")), named("Puppet"));
    run(1);
    assert_vec3_near(position_of("Sword"), reed_vec3(2, 1.5f, 4), CLOSE);
}

static void frames_fall_between_ticks_with_attachments_on_their_bones(void **state) {
    (void)state;
    const ReedRenderChanges *changes =
        open_drawn(CAMERA PUPPET("'clip': 'bend', 'speed': 20, 'time': 0.1") SWORD);
    assert_vec3_near(drawn_node(changes, "hand"), swung(1, 0.1), CLOSE);
    assert_vec3_near(drawn_position(changes, "Gem"), swung(3, 0.1), CLOSE);

    // So fast a swing is far from the straight way between ticks, and it starts again every third.
    run(1);
    for (int i = 1; i <= 20; i++) {
        changes = frame(0.37);
        double seconds = 0.1 + 20 * TICK * (1 + 0.37 * i);
        assert_vec3_near(drawn_node(changes, "hand"), swung(1, seconds), CLOSE);
        assert_vec3_near(drawn_position(changes, "Gem"), swung(3, seconds), CLOSE);
    }
}

static void fades_and_morphs_slide_between_ticks(void **state) {
    (void)state;
    open_drawn(CAMERA PUPPET("'clip': 'east', 'morphs': {'smile': 0}"));
    run(1);
    reed_animator_cross_fade(THE_PUPPET, "north", 2 * TICK);
    reed_animator_set_morph(THE_PUPPET, "smile", 1);

    const ReedRenderChanges *changes = frame(0.5);
    assert_vec3_near(drawn_node(changes, "marker"), reed_vec3(0.75f, 0.25f, 0), CLOSE);
    assert_near(reed_changes_pose(changes, 0).weights[0], 0.5, CLOSE);
    assert_vec3_near(drawn_node(frame(1), "marker"), reed_vec3(0.25f, 0.75f, 0), CLOSE);
}

static void a_pose_is_sent_only_when_the_renderer_lacks_it(void **state) {
    (void)state;
    open_drawn(CAMERA PUPPET("'clip': 'bend', 'loop': false") SWORD);
    ReedWorld *world = reed_game_world(theatre_game());
    run(70);
    assert_int_equal(frame(0.3)->poses.count, 1);
    const ReedRenderChanges *changes = frame(1.3);
    assert_int_equal(changes->poses.count + changes->moves.count, 0);

    reed_entity_set_active(world, named("Puppet"), false);
    assert_int_equal(frame(1)->poses.count, 0);
    reed_entity_set_active(world, named("Puppet"), true);
    assert_vec3_near(drawn_node(frame(1), "hand"), reed_vec3(0, 2.5f, 0), CLOSE);

    REED_REMOVE(world, named("Puppet"), ReedAnimator);
    changes = frame(0);
    assert_int_equal(changes->poses.count, 1);
    assert_int_equal(changes->poses.items[0].node_count, 0);
}

static void each_of_a_crowd_gets_its_own_pose(void **state) {
    (void)state;
    write_model("dot.gltf", "{}", "0",
                (Keys[]){{"x", 0, "translation", "0 8", "0 0 0 8 0 0"}, {0}});
    ReedText entities = {0};
    for (int i = 0; i < 300; i++) {
        reed_text_format(&entities, ACTOR("%d", "dot.gltf", "'clip': 'x', 'time': %de-2", ""), i, i,
                         i);
    }
    theatre_open_with("'threads': 4", test_format(CAMERA "%s", entities.text));
    reed_text_free(&entities);
    run(1);

    ReedWorld *world = reed_game_world(theatre_game());
    const ReedRenderChanges *changes = frame(0.5);
    assert_int_equal(changes->poses.count, 300);
    for (uint32_t i = 0; i < changes->poses.count; i++) {
        ReedName name = reed_entity_name(world, reed_entity_at(world, changes->poses.items[i].id));
        assert_near(reed_changes_pose(changes, i).nodes->origin.x,
                    (double)strtol(reed_name_text(name), NULL, 10) / 100 + 1.5 * TICK, CLOSE);
    }
}

static void a_paused_scene_is_drawn_still(void **state) {
    (void)state;
    open_drawn(PUPPET("'clip': 'x'"));
    theatre_warnings();
    test_write("scenes/menu.scene.json", json("{'entities': [" CAMERA "]}"));
    run(30);
    assert_true(
        reed_scene_push(reed_game_world(theatre_game()), "scenes/menu.scene.json", NULL, NULL));
    assert_vec3_near(drawn_node(frame(0.25), "marker"), reed_vec3(0.5f, 0, 0), CLOSE);
    assert_int_equal(frame(0.25)->poses.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_attachment_is_on_its_bone_in_every_tick),
        cmocka_unit_test(frames_fall_between_ticks_with_attachments_on_their_bones),
        cmocka_unit_test(fades_and_morphs_slide_between_ticks),
        cmocka_unit_test(a_pose_is_sent_only_when_the_renderer_lacks_it),
        cmocka_unit_test(each_of_a_crowd_gets_its_own_pose),
        cmocka_unit_test(a_paused_scene_is_drawn_still),
    };
    return RUN_TESTS(tests);
}
