#include "stage.h"

#include <reed/debug_views.h>
#include <reed/nearby.h>
#include <reed/transform.h>
#include <reed/visuals.h>

enum {
    LAMP_COUNT = 40000
};

static void test_the_nearest_of_very_many_are_found_over_several_updates(void **state) {
    (void)state;
    ReedWorld *world = reed_game_world(stage_open(""));
    for (int i = 0; i < LAMP_COUNT; i++) {
        ReedEntity lamp = reed_scene_create_entity(world, &(ReedEntityDesc){0});
        REED_WRITE(world, lamp, ReedTransform)->position.x = (float)(i * 7919 % LAMP_COUNT);
        REED_ADD(world, lamp, ReedLight);
        if (i % 2 == 0) {
            REED_ADD(world, lamp, ReedCamera)->priority = -i;
        }
        reed_entity_set_active(world, lamp, i != 0);
    }
    reed_scene_settle(world);

    // The lamp at zero is inactive, so the nearest are at 1, 2, 3 and so on.
    ReedNearby nearby = {0};
    int update_count = 0;
    do {
        reed_nearby_update(&nearby, world, REED_COLUMN(world, ReedLight), reed_vec3(0, 0, 0));
        update_count++;
    } while (nearby.is_behind);

    assert_int_in_range(update_count, 2, 10);
    assert_int_equal(nearby.found.count, REED_NEARBY_LIMIT);
    for (uint32_t i = 0; i < REED_NEARBY_LIMIT; i++) {
        ReedAffine place = reed_entity_world_transform(world, nearby.found.items[i].entity);
        assert_near(place.origin.x, REED_NEARBY_LIMIT - i, 0);
    }
    reed_nearby_free(&nearby);

    // Two views whose searches are out of step still come to rest.
    ReedDebugViews *views = reed_world_object(world, "ReedDebugViews");
    reed_debug_show(views, REED_DEBUG_VIEW_CAMERAS, true);
    assert_true(reed_debug_is_shown(views, REED_DEBUG_VIEW_CAMERAS));
    assert_false(reed_debug_is_shown(views, REED_DEBUG_VIEW_LIGHTS));
    stage_frame(0);
    reed_debug_show(views, REED_DEBUG_VIEW_LIGHTS, true);
    for (int frame_count = 0; reed_debug_is_behind(views); frame_count++) {
        assert_true(frame_count < 12);
        stage_frame(0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_nearest_of_very_many_are_found_over_several_updates),
    };
    return RUN_TESTS(tests);
}
