#include "testing.h"
#include "versions.h"

#include <reed/migrate.h>

static OldGuard old_guard(void) {
    OldStop route[] = {{1.5f, reed_name("gate")}, {4, reed_name("tower")}};
    return (OldGuard){.rate = 3,
                      .lost = 8,
                      .health = 41.6f,
                      .huge = 1e20f,
                      .size = 2,
                      .mood = OLD_MOOD_ANGRY,
                      .whim = OLD_MOOD_BORED,
                      .home = {1, 2},
                      .first = route[0],
                      .route = reed_list_intern(route, sizeof *route, 2),
                      .item = reed_name("key"),
                      .title = reed_name("sir"),
                      .seed = 99};
}

static NewGuard migrate(bool keeps_hidden) {
    OldGuard old = old_guard();
    NewGuard guard;
    reed_type_initialize(REED_TYPE(NewGuard), &guard);
    reed_type_migrate(REED_TYPE(NewGuard), &guard, REED_TYPE(OldGuard), &old, keeps_hidden);
    return guard;
}

static void test_fields_go_by_name_and_change_their_kind(void **state) {
    (void)state;
    NewGuard guard = migrate(true);
    assert_near(guard.gained, 7, 0);
    assert_near(guard.speed, 3, 0);
    assert_int_equal(guard.health, 42);
    assert_int_equal(guard.huge, 100);
    assert_vec3_near(guard.size, ((ReedVec3){2, 2, 2}), 0);
    assert_vec3_near(guard.home, ((ReedVec3){1, 2, 9}), 0);
    assert_int_equal(guard.mood, NEW_MOOD_ANGRY);
    assert_int_equal(guard.whim, NEW_MOOD_SLEEPY);
    assert_near(guard.title, 5, 0);
    assert_int_equal(guard.seed, 99);
    assert_int_equal(migrate(false).seed, 0);
}

static void test_structs_and_lists_migrate_within(void **state) {
    (void)state;
    NewGuard guard = migrate(true);
    assert_string_equal(reed_name_text(guard.first.place), "gate");

    uint32_t count;
    const NewStop *route = reed_list_items(guard.route, sizeof *route, &count);
    assert_int_equal(count, 2);
    assert_string_equal(reed_name_text(route[1].place), "tower");
    assert_near(route[1].wait, 4, 0);
    assert_true(route[1].is_final);

    const ReedName *items = reed_list_items(guard.items, sizeof *items, &count);
    assert_int_equal(count, 1);
    assert_string_equal(reed_name_text(items[0]), "key");
}

static void test_a_renaming_can_be_taken_back(void **state) {
    (void)state;
    NewGuard guard = migrate(true);
    OldGuard back = {0};
    reed_type_migrate(REED_TYPE(OldGuard), &back, REED_TYPE(NewGuard), &guard, true);
    assert_near(back.rate, 3, 0);
    assert_string_equal(reed_name_text(back.item), "key");
    assert_int_equal(back.route.id, old_guard().route.id);
}

static void test_a_struct_may_hold_a_list_of_itself(void **state) {
    (void)state;
    assert_int_not_equal(reed_type_layout(REED_TYPE(OldBranch)),
                         reed_type_layout(REED_TYPE(NewBranch)));

    OldBranch twig = {2};
    OldBranch old = {5, reed_list_intern(&twig, sizeof twig, 1)};
    NewBranch branch = {0};
    reed_type_migrate(REED_TYPE(NewBranch), &branch, REED_TYPE(OldBranch), &old, true);
    uint32_t count;
    const NewBranch *twigs = reed_list_items(branch.twigs, sizeof *twigs, &count);
    assert_int_equal(count, 1);
    assert_int_equal(twigs->length, 2);
}

static void test_what_was_unset_stays_so(void **state) {
    (void)state;
    OldLook old;
    reed_type_initialize(REED_TYPE(OldLook), &old);
    old.haze = 3;

    NewLook look = {0};
    reed_type_migrate(REED_TYPE(NewLook), &look, REED_TYPE(OldLook), &old, true);
    assert_true(reed_field_is_unset(REED_TYPE(NewLook)->fields, &look.glow));
    assert_near(look.haze, 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_fields_go_by_name_and_change_their_kind),
        cmocka_unit_test(test_structs_and_lists_migrate_within),
        cmocka_unit_test(test_a_renaming_can_be_taken_back),
        cmocka_unit_test(test_a_struct_may_hold_a_list_of_itself),
        cmocka_unit_test(test_what_was_unset_stays_so),
    };
    return RUN_TESTS(tests);
}
