// The order of lifecycle callbacks.
#include "journal.h"

#define GLOW_A "{'id': 'a', 'name': 'A', 'components': {'glow': {'range': 3}}}"
#define BODY_B "{'name': 'B', 'parent': 'a', 'components': {'rigid_body': {}}}"

static Fixture open_started(Journal *journal, const char *entities) {
    Fixture fixture = journal_open(journal);
    fixture_load(&fixture, entities);
    journal_take(journal);
    return fixture;
}

static void components_go_through_a_wave_together(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = journal_open(&journal);
    fixture_load(&fixture, GLOW_A "," BODY_B ", {'name': 'C', 'components': {'glow': {}}}");
    assert_journal(&journal, "init:A init:C init:B awake:A awake:C awake:B "
                             "enable:A enable:C enable:B start:A start:C start:B");
    assert_string_equal(journal_tick(&journal, &fixture),
                        "update:A update:C update:B late:A late:C late:B");
    assert_string_equal(journal_close(&journal, &fixture),
                        "disable:A disable:C destroy:A destroy:C disable:B destroy:B");
}

static void create_body(ReedContext context, ReedEntity entity) {
    (void)entity;
    ReedEntity created = reed_scene_create_entity(context.world, &(ReedEntityDesc){"N"});
    REED_ADD(context.world, created, Body);
    assert_same_entity(reed_scene_find(context.world, "N"), created);
}

static void what_a_wave_creates_forms_the_next(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = journal_open(&journal);
    journal_react(&journal, "init:A", create_body);
    fixture_load(&fixture, GLOW_A);
    assert_journal(&journal, "init:A awake:A enable:A start:A init:N awake:N enable:N start:N");
    journal_close(&journal, &fixture);
}

static void what_an_update_creates_starts_before_it_updates(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = open_started(&journal, GLOW_A);
    journal_react(&journal, "update:A", create_body);
    assert_string_equal(journal_tick(&journal, &fixture),
                        "update:A init:N awake:N enable:N start:N late:A late:N");
    assert_string_equal(journal_tick(&journal, &fixture), "update:A update:N late:A late:N");
    journal_close(&journal, &fixture);
}

static void an_inactive_entity_stops_its_children(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = journal_open(&journal);
    fixture_load(&fixture, "{'id': 'a', 'active': false}," BODY_B);
    assert_string_equal(journal_tick(&journal, &fixture), "init:B awake:B");
    assert_true(reed_entity_is_set_active(fixture.world, fixture_find(&fixture, "B")));

    ReedEntity parent = fixture_find(&fixture, "a");
    reed_entity_set_active(fixture.world, parent, true);
    assert_string_equal(journal_tick(&journal, &fixture), "enable:B start:B update:B late:B");
    reed_entity_set_active(fixture.world, parent, false);
    assert_string_equal(journal_tick(&journal, &fixture), "disable:B");
    reed_entity_set_active(fixture.world, parent, true);
    assert_string_equal(journal_tick(&journal, &fixture), "enable:B update:B late:B");
    journal_close(&journal, &fixture);
}

static void disable_glow(ReedContext context, ReedEntity entity) {
    reed_column_set_enabled(REED_COLUMN(context.world, Glow), entity, false);
}

static void a_component_can_be_disabled_alone(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = journal_open(&journal);
    journal_react(&journal, "awake:A", disable_glow);
    fixture_load(&fixture, "{'name': 'A', 'components': {'glow': {}}},"
                           "{'name': 'B', 'disabled': ['glow'], 'components': {'glow': {}}}");
    assert_string_equal(journal_tick(&journal, &fixture), "init:A init:B awake:A awake:B");

    reed_column_set_enabled(REED_COLUMN(fixture.world, Glow), fixture_find(&fixture, "A"), true);
    journal_react(&journal, "update:A", disable_glow);
    assert_string_equal(journal_tick(&journal, &fixture), "enable:A start:A update:A disable:A");
    assert_string_equal(journal_close(&journal, &fixture), "destroy:A destroy:B");
}

static void check_last_moment(ReedContext context, ReedEntity entity) {
    assert_false(reed_entity_is_alive(context.world, entity));
    assert_near(REED_GET(context.world, reed_entity_parent(context.world, entity), Glow)->range, 3,
                0);
}

static void destroy_twice(ReedContext context, ReedEntity entity) {
    reed_entity_destroy(context.world, entity);
    reed_entity_destroy(context.world, entity);
    assert_non_null(REED_GET(context.world, entity, Glow));
    journal_react(context.self, "destroy:B", check_last_moment);
}

static void destruction_is_deferred_and_takes_children(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = open_started(&journal, GLOW_A "," BODY_B);
    journal_react(&journal, "update:A", destroy_twice);
    assert_string_equal(journal_tick(&journal, &fixture),
                        "update:A disable:A destroy:A disable:B destroy:B");
    assert_string_equal(journal_close(&journal, &fixture), "");
}

static void destroy_self(ReedContext context, ReedEntity entity) {
    reed_entity_destroy(context.world, entity);
}

static void an_entity_destroyed_in_its_wave_goes_no_further(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = journal_open(&journal);
    journal_react(&journal, "init:A", destroy_self);
    fixture_load(&fixture, GLOW_A "," BODY_B);
    assert_string_equal(journal_close(&journal, &fixture), "init:A destroy:A");
}

static void expect_old_range(ReedContext context, ReedEntity entity) {
    assert_near(REED_GET(context.world, entity, Glow)->range, 3, 0);
}

static void a_component_removed_and_added_lives_two_lives(void **state) {
    (void)state;
    Journal journal;
    Fixture fixture = open_started(&journal, GLOW_A);
    ReedEntity entity = fixture_find(&fixture, "A");

    journal_react(&journal, "destroy:A", expect_old_range);
    REED_REMOVE(fixture.world, entity, Glow);
    assert_near(REED_ADD(fixture.world, entity, Glow)->range, 10, 0);
    assert_string_equal(journal_tick(&journal, &fixture),
                        "disable:A destroy:A init:A awake:A enable:A start:A update:A late:A");

    REED_WRITE(fixture.world, entity, Glow)->range = 3;
    journal_react(&journal, "destroy:A", expect_old_range);
    REED_REMOVE(fixture.world, entity, Glow);
    assert_string_equal(journal_tick(&journal, &fixture), "disable:A destroy:A");
    journal_close(&journal, &fixture);
}

static void callbacks_can_be_added_after_the_components(void **state) {
    (void)state;
    Journal journal = {0};
    Fixture fixture = fixture_open();
    fixture_load(&fixture, GLOW_A);
    journal_follow(&journal, fixture.world, REED_TYPE(Glow));
    assert_string_equal(journal_tick(&journal, &fixture),
                        "init:A awake:A enable:A start:A update:A late:A");
    journal_close(&journal, &fixture);
}

static void breed(ReedContext context, ReedEntity entity) {
    (void)entity;
    ++*(uint32_t *)context.self;
    REED_ADD(context.world, reed_entity_create(context.world), Glow);
}

static void endless_waves_do_not_hold_up_a_tick(void **state) {
    (void)state;
    uint32_t count = 0;
    Fixture fixture = fixture_open();
    reed_lifecycle_add(fixture.world, &(ReedLifecycle){REED_TYPE(Glow), &count, .start = breed});
    fixture_load(&fixture, GLOW_A);

    uint32_t before = count;
    reed_world_tick(fixture.world, TICK);
    assert_true(before >= 64 && count > before);
    fixture_close(&fixture);
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(components_go_through_a_wave_together),
        cmocka_unit_test(what_a_wave_creates_forms_the_next),
        cmocka_unit_test(what_an_update_creates_starts_before_it_updates),
        cmocka_unit_test(an_inactive_entity_stops_its_children),
        cmocka_unit_test(a_component_can_be_disabled_alone),
        cmocka_unit_test(destruction_is_deferred_and_takes_children),
        cmocka_unit_test(an_entity_destroyed_in_its_wave_goes_no_further),
        cmocka_unit_test(a_component_removed_and_added_lives_two_lives),
        cmocka_unit_test(callbacks_can_be_added_after_the_components),
        cmocka_unit_test(endless_waves_do_not_hold_up_a_tick),
    };
    return RUN_TESTS(tests);
}
