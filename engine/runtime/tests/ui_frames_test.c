// What game UI hands to the renderer, and what it keeps, frame by frame.
#include "stage.h"

#include <reed/scene.h>
#include <reed/transform.h>
#include <reed/ui.h>

#define HUD \
    "{'name': 'Camera', 'components': {'camera': {'fov': 90}}}," \
    "{'name': 'Score', 'components': {'ui_text': {'text': '0'}, 'ui_element': {'size': [160, " \
    "80]}}},"

static ReedUi *ui_of(const ReedGame *game) {
    return reed_world_object(reed_game_world(game), "ReedUi");
}

static bool is_redrawn(double seconds) {
    return stage_frame(seconds)->passes.count > 0;
}

static void an_unchanged_ui_sends_nothing(void **state) {
    (void)state;
    ReedGame *game = stage_open(HUD);
    stage_mouse(3, 3);
    assert_false(is_redrawn(3 * TICK));

    REED_WRITE(reed_game_world(game), stage_find("Score"), ReedUiText)->text = reed_name("1");
    assert_true(is_redrawn(0));
    assert_false(is_redrawn(TICK));

    reed_ui_add_caption(ui_of(game), reed_string("here"), (ReedVec2){50, 50}, 14,
                        (ReedColor){1, 1, 1, 1});
    assert_true(is_redrawn(0));
    assert_true(is_redrawn(0));
    assert_false(is_redrawn(0));
}

static void a_game_with_no_ui_loads_no_font(void **state) {
    (void)state;
    stage_open("{'components': {'camera': {}}}");
    assert_false(is_redrawn(TICK));
    assert_int_equal(reed_name_find(reed_string("builtin:sans")).id, 0);

    stage_open(HUD);
    assert_int_not_equal(reed_name_find(reed_string("builtin:sans")).id, 0);
}

static void a_tool_gets_rectangles_without_a_tick(void **state) {
    (void)state;
    ReedGame *game = stage_open(HUD);
    reed_input_push(reed_game_input(game),
                    &(ReedEvent){REED_EVENT_WINDOW_SIZE, .x = 640, .y = 360});

    ReedUiRect rect;
    assert_true(reed_ui_rect(ui_of(game), stage_find("Score"), &rect));
    assert_near(rect.position.x, 280, 0);
    assert_near(rect.size.y, 40, 0);
    assert_false(reed_ui_rect(ui_of(game), stage_find("Camera"), &rect));

    assert_true(reed_entity_equal(reed_ui_element_at(ui_of(game), (ReedVec2){281, 180}),
                                  stage_find("Score")));
    assert_true(reed_entity_is_null(reed_ui_element_at(ui_of(game), (ReedVec2){279, 180})));
}

/// A drawing starts with a pointer to its quads, and a quad with its left edge.
static float drawn_left_edge(double seconds) {
    const ReedRenderChanges *changes = stage_frame(seconds);
    assert_int_equal(changes->passes.count, 1);
    return **(const float *const *)changes->passes.items[0].data;
}

static void a_follower_is_drawn_between_ticks_with_what_it_follows(void **state) {
    (void)state;
    ReedGame *game = stage_open(
        "{'components': {'camera': {'fov': 90}}},"
        "{'name': 'Tag', 'components': {'transform': {'position': [0, 0, -300]}, 'ui_follow': {}, "
        "'ui_image': {}, 'ui_element': {'anchor': 'top_left', 'size': [16, 16]}}}");

    // So far away, a metre is a pixel. Once it is at rest, it lies on a whole one.
    REED_WRITE(reed_game_world(game), stage_find("Tag"), ReedTransform)->position.x = 10.4f;
    assert_near(drawn_left_edge(TICK / 4), 402.6, 0.01);
    assert_near(drawn_left_edge(TICK / 2), 407.8, 0.01);
    assert_near(drawn_left_edge(TICK), 410.4, 0.01);
    assert_near(drawn_left_edge(TICK), 410, 0.01);
    assert_false(is_redrawn(TICK));
}

static void a_label_that_changes_in_every_tick_takes_no_more_memory(void **state) {
    (void)state;
    enum {
        TICKS = 4000,
        MOST_NAMES = 1000
    };
    test_write("scripts/timer.lua",
               "reed.every(0, function()\n"
               "  reed.find('Score').ui_text.text = reed.tick() .. (' '):rep(1000)\n"
               "  reed.find('Count').ui_text:translate('count', reed.tick())\n"
               "end)");
    test_write("translations/en.strings.json",
               json("{'format': 1, 'strings': {'count': '{count}'}}"));
    ReedGame *game = stage_open(HUD "{'name': 'Count', 'components': {'ui_text': {}}}");
    assert_true(reed_script_load(reed_game_script(game), NULL));

    size_t resident = 0;
    uint32_t first_id = reed_name("before the timer").id;
    for (int tick = 0; tick < TICKS; tick++) {
        resident = tick == TICKS / 4 ? reed_memory_resident() : resident;
        stage_ticks(1);
        assert_true(is_redrawn(0));
        assert_true(REED_GET(reed_game_world(game), stage_find("Score"), ReedUiText)->text.id <
                    first_id + MOST_NAMES);
    }

    // A leak would be 3 MB. The sanitizers keep freed memory, in order to watch it.
#ifndef REED_SANITIZED
    assert_true(reed_memory_resident() < resident + REED_MIB(1));
#endif
    assert_int_equal(reed_script_error_count(reed_game_script(game)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_no_ui_loads_no_font),
        cmocka_unit_test(an_unchanged_ui_sends_nothing),
        cmocka_unit_test(a_tool_gets_rectangles_without_a_tick),
        cmocka_unit_test(a_follower_is_drawn_between_ticks_with_what_it_follows),
        cmocka_unit_test(a_label_that_changes_in_every_tick_takes_no_more_memory),
    };
    return RUN_TESTS(tests);
}
