#include "yard.h"

#include <reed/transform.h>

#define CRATE(place) THING("Crate", "'position': " place, "'collider': {}, 'rigid_body': {}")
#define ZONE(place) THING("Zone", "'position': " place, "'collider': {'trigger': true}")

/// The entity's events over some ticks, leaving out ticks that say the same as the one before.
static const char *story_of(const char *name, uint32_t ticks) {
    const char *story = "";
    const char *last = "";
    for (uint32_t i = 0; i < ticks; i++) {
        run(1);
        const char *now = events_of(name);
        story = strcmp(now, last) != 0 ? test_format("%s[%s]", story, now) : story;
        last = now;
    }
    return story;
}

static void a_landing_reports_its_point_normal_and_speed(void **state) {
    (void)state;
    ReedWorld *world = yard_open(CRATE("[3, 5.5, 2]") GROUND);
    uint32_t count = 0;
    const ReedContactEvent *events = NULL;
    for (int i = 0; i < 120 && count == 0; i++) {
        run(1);
        events = reed_physics_events(world, &count);
    }

    assert_string_equal(events_of("Crate"), "enter Ground");
    ReedContactEvent event = reed_entity_equal(events->first, named("Crate"))
                                 ? *events
                                 : reed_contact_event_reverse(events);
    assert_vec3_near(event.contact.normal, reed_vec3(0, 1, 0), 1e-4);
    assert_vec3_near(event.contact.point, reed_vec3(3, 0, 2), 0.17);
    assert_near(event.contact.speed, sqrt(2 * GRAVITY * 5), 2 * GRAVITY * TICK);
    assert_near(event.contact.impulse, 0, 0);
}

/// Ticks with every impulse wanted, until some pair is in that phase.
static ReedContact await_contact(ReedWorld *world, ReedContactPhase phase) {
    for (int i = 0; i < 120; i++) {
        reed_physics_want_impulses(world, REED_COLUMN(world, ReedTransform));
        run(1);
        uint32_t count;
        const ReedContactEvent *events = reed_physics_events(world, &count);
        if (count > 0 && events->phase == phase) {
            return events->contact;
        }
    }
    fail_msg("nothing touched");
    return (ReedContact){0};
}

#define WEIGHTLESS "'physics': {'gravity': [0, 0, 0]}"
#define THROWN(collider, body) \
    THING("Thrown", "'position': [0, 2.03, 0]", \
          "'collider': {" collider "}, 'rigid_body': {'mass': 4, 'velocity': [0, -6, 0], " body \
          "}")

static void an_impulse_is_the_momentum_that_changes_hands(void **state) {
    (void)state;
    static const struct {
        const char *entities;
        double impulse;
    } cases[] = {
        {GROUND THROWN("", ""), 4 * 6},
        {GROUND THROWN("'bounce': 0.5", ""), 4 * 6 * 1.5},
        {GROUND THROWN("'shape': 'sphere', 'bounce': 0.8", ""), 4 * 6 * 1.8},
        {GROUND THROWN("'shape': 'sphere', 'bounce': 0.8", "'continuous': true"), 4 * 6 * 1.8},
        {THING("Free", "", "'collider': {'shape': 'sphere'}, 'rigid_body': {'mass': 12}")
             THROWN("'shape': 'sphere', 'bounce': 0.5", ""),
         4.0 * 12 / (4 + 12) * 6 * 1.5},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedWorld *world = yard_open_with(WEIGHTLESS, cases[i].entities);
        assert_near(await_contact(world, REED_CONTACT_ENTER).impulse, cases[i].impulse, 0.05);
        run(3);
        assert_near(4 * (THE("Thrown", ReedRigidBody)->velocity.y + 6), cases[i].impulse, 0.05);
    }
}

static void impulses_of_resting_bodies_characters_and_triggers(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND CRATE("[0, 0.5, 0]"));
    run(10);
    assert_near(await_contact(world, REED_CONTACT_STAY).impulse, GRAVITY * TICK, 1e-3);
    for (int i = 0; i < 60; i++) {
        await_contact(world, REED_CONTACT_STAY);
    }
    assert_true(reed_body_is_sleeping(world, named("Crate")));
    assert_near(await_contact(world, REED_CONTACT_STAY).impulse, 0, 0);

    world = yard_open(GROUND THING("Hero", "'position': [0, 2, 0]", "'character': {'mass': 50}"));
    assert_near(await_contact(world, REED_CONTACT_ENTER).impulse, 50 * sqrt(2 * GRAVITY * 2),
                50 * 2 * GRAVITY * TICK);

    world = yard_open(ZONE("[0, 0, 0]") CRATE("[0, 3, 0]"));
    ReedContact passing = await_contact(world, REED_CONTACT_ENTER);
    assert_true(passing.speed > 1);
    assert_near(passing.impulse, 0, 0);
}

static void sleep_is_no_exit_but_leaving_and_destruction_are(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND CRATE("[0, 1, 0]"));
    assert_string_equal(story_of("Crate", 200), "[enter Ground][stay Ground]");
    assert_true(reed_body_is_sleeping(world, named("Crate")));

    THE("Crate", ReedRigidBody)->velocity.y = 3;
    assert_string_equal(story_of("Crate", 200),
                        "[stay Ground][exit Ground][][enter Ground][stay Ground]");

    reed_entity_set_active(world, named("Crate"), false);
    assert_string_equal(story_of("Ground", 5), "[exit Crate][]");
    reed_entity_set_active(world, named("Crate"), true);
    assert_string_equal(story_of("Ground", 100), "[enter Crate][stay Crate]");

    THE("Ground", ReedCollider)->friction = 1;
    assert_string_equal(story_of("Ground", 100), "[stay Crate]");
    reed_entity_destroy(world, named("Crate"));
    assert_string_equal(story_of("Ground", 5), "[exit (gone)][]");
}

static void a_trigger_blocks_nothing_and_ignores_the_scenery(void **state) {
    (void)state;
    yard_open(ZONE("[0, 0, 0]") CRATE("[0, 3, 0]")
                  THING("Post", "'position': [0.9, 0, 0]",
                        "'collider': {'size': [0.81, 1, 1], 'offset': [0.1, 0, 0]}")
                      THING("Beam", "'position': [0, 0, 0.9]",
                            "'collider': {'trigger': true, 'size': [0.1, 0.1, 1]}"));
    THE("Zone", ReedCollider)->size.x = 2;
    THE("Crate", ReedCollider)->size.z = 0.5f;
    assert_string_equal(story_of("Zone", 120),
                        "[enter trigger Crate][stay trigger Crate][exit trigger Crate][]");
    assert_near(THE("Crate", ReedRigidBody)->velocity.y, -2 * GRAVITY, 1e-3);
}

static void a_trigger_notices_a_sleeping_body_without_waking_it(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND CRATE("[0, 0.5, 0]") ZONE("[5, 0.5, 0]"));
    run_for(2);
    THE("Zone", ReedTransform)->position.x = 0.5f;
    assert_string_equal(story_of("Zone", 60), "[enter trigger Crate][stay trigger Crate]");
    assert_true(reed_body_is_sleeping(world, named("Crate")));

    THE("Zone", ReedCollider)->size.x = 0.1f;
    THE("Zone", ReedCollider)->offset.x = 0.2f;
    assert_string_equal(story_of("Zone", 5), "[exit trigger Crate][]");
}

static void a_trigger_notices_kinematic_bodies_and_characters(void **state) {
    (void)state;
    ReedWorld *world =
        yard_open(GROUND ZONE("[0, 1, 0]") THING("Hero", "'position': [0, 0, 3]", "'character': {}")
                      THING("Lift", "'position': [0, 1, 0]",
                            "'collider': {}, 'rigid_body': {'type': 'kinematic'}"));
    assert_string_equal(story_of("Zone", 100), "[enter trigger Lift][stay trigger Lift]");
    THE("Lift", ReedTransform)->position.y = 9;
    assert_string_equal(story_of("Zone", 5), "[stay trigger Lift][exit trigger Lift][]");

    THE("Hero", ReedTransform)->position.z = 0.5f;
    assert_string_equal(story_of("Zone", 100), "[enter trigger Hero][stay trigger Hero]");
    THE("Hero", ReedCharacter)->player = true;
    yard_input("210 key down W\n");
    assert_string_equal(story_of("Zone", 100), "[stay trigger Hero][exit trigger Hero][]");
    assert_string_equal(story_of("Hero", 100), "[stay Ground]");
    assert_true(reed_entity_is_alive(world, named("Hero")));
}

static void a_carried_trigger_notices_scenery_but_not_its_own_body(void **state) {
    (void)state;
    yard_open(GROUND CRATE("[0, 4, 0]") CHILD("Crate", "Feeler", "'position': [0, -0.5, 0]",
                                              "'collider': {'trigger': true}")
                  THING("Ghost", "'position': [5, 3, 0]",
                        "'collider': {'trigger': true}, 'rigid_body': {}"));
    assert_string_equal(story_of("Ghost", 90),
                        "[enter trigger Ground][stay trigger Ground][exit trigger Ground][]");
    assert_string_equal(story_of("Feeler", 120), "[stay trigger Ground]");
}

static void contacts_wait_in_a_paused_scene(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND CRATE("[0, 0.5, 0]") ZONE("[0, 1, 0]"));
    run_for(2);
    yard_write_scene("menu.scene.json", THING("Menu", "", "'collider': {}, 'rigid_body': {}"));
    assert_true(reed_scene_push(world, "menu.scene.json", NULL, NULL));
    assert_string_equal(story_of("Crate", 10), "");

    reed_scene_pop(world);
    assert_string_equal(story_of("Crate", 100), "[stay Ground, stay trigger Zone]");
}

static void the_matrix_decides_what_collides(void **state) {
    (void)state;
    yard_open_with(
        "'physics': {'layers': ['ghost', 'wall'], 'ignore': {'wall': ['ghost']}}",
        GROUND THING("Shelf", "'position': [0, 1.5, 0]",
                     "'collider': {'size': [20, 1, 9], 'layer': 'wall'}") CRATE("[-4, 3, 0]")
            THING("Ghost", "'position': [-2, 3, 0]",
                  "'collider': {'layer': 'ghost'}, 'rigid_body': {}")
                THING("Spirit", "'position': [0, 3, 0]", "'character': {'layer': 'ghost'}")
                    THING("Mixed", "'position': [4, 5, 0]", "'collider': {}, 'rigid_body': {}")
                        CHILD("Mixed", "Tail", "'position': [0, -1, 0]",
                              "'collider': {'layer': 'ghost'}"));
    run_for(3);
    assert_near(position_of("Crate").y, 2.5, SLOP);
    assert_near(position_of("Ghost").y, 0.5, SLOP);
    assert_near(position_of("Spirit").y, 0, SLOP);
    assert_near(position_of("Mixed").y, 2.5, SLOP);

    THE("Crate", ReedCollider)->layer = reed_name("ghost");
    THE("Ghost", ReedCollider)->layer = reed_name("gost");
    run_for(2);
    assert_near(position_of("Crate").y, 0.5, SLOP);
    assert_string_equal(yard_warnings(),
                        "physics: warning: entity \"Ghost\": the layer \"gost\" is not among "
                        "physics.layers in reed.json; did you mean \"ghost\"?\n");
}

static void a_handler_may_cast_a_ray_and_destroy_both_entities(void **state) {
    (void)state;
    ReedWorld *world = yard_open(GROUND CRATE("[0, 0.5, 0]") THING(
        "Other", "'position': [0, 1.5, 0]", "'collider': {}, 'rigid_body': {}"));
    run(1);

    uint32_t count;
    const ReedContactEvent *events = reed_physics_events(world, &count);
    assert_int_equal(count, 2);
    reed_entity_destroy(world, named("Other"));
    assert_near(height_at(0, 0), 1, SLOP);
    reed_entity_destroy(world, named("Crate"));
    reed_world_sync(world);
    assert_near(height_at(0, 0), 0, 1e-4);
    assert_int_equal(events[1].phase, REED_CONTACT_ENTER);

    // The newcomer takes a destroyed entity's index, and is still not mistaken for it.
    ReedEntity heir = reed_scene_create_entity(world, &(ReedEntityDesc){.name = "Heir"});
    REED_ADD(world, heir, ReedCollider)->offset.y = 0.5f;
    REED_ADD(world, heir, ReedRigidBody);
    run(1);
    assert_contains(events_of("Ground"), "exit (gone)");
    assert_contains(events_of("Ground"), "enter Heir");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landing_reports_its_point_normal_and_speed),
        cmocka_unit_test(an_impulse_is_the_momentum_that_changes_hands),
        cmocka_unit_test(impulses_of_resting_bodies_characters_and_triggers),
        cmocka_unit_test(sleep_is_no_exit_but_leaving_and_destruction_are),
        cmocka_unit_test(a_trigger_blocks_nothing_and_ignores_the_scenery),
        cmocka_unit_test(a_trigger_notices_a_sleeping_body_without_waking_it),
        cmocka_unit_test(a_trigger_notices_kinematic_bodies_and_characters),
        cmocka_unit_test(a_carried_trigger_notices_scenery_but_not_its_own_body),
        cmocka_unit_test(contacts_wait_in_a_paused_scene),
        cmocka_unit_test(the_matrix_decides_what_collides),
        cmocka_unit_test(a_handler_may_cast_a_ray_and_destroy_both_entities),
    };
    return RUN_TESTS(tests);
}
