// The timeline in the real window.
#include "editor_window.h"

#define FAILED "timeline/A script failed in this tick; the console says why."

/// The hare's count is the tick, until the player jumps.
static void write_game(void) {
    write_project("{'name': 'Hare', 'components': {'mesh': {'model': 'builtin:cube'}, 'hare': {}}},"
                  "{'components': {'transform': {'position': [0, 1, 6]}, 'camera': {}}}");
    test_write("scripts/hare.lua", "local Hare = reed.component('hare', {count = 0})\n"
                                   "function Hare:update()\n"
                                   "  self.count = self.count + 1\n"
                                   "  assert(self.count ~= 450, 'out of breath')\n"
                                   "  if reed.input.pressed('jump') then\n"
                                   "    error('jumped')\n"
                                   "  end\n"
                                   "end");
}

static void a_recording_is_scrubbed_stepped_and_taken_over(void **state) {
    (void)state;
    write_game();
    REED("play", "--headless", "--ticks=600", "--record=run.replay");
    EDITOR_START("--replay=run.replay", "--size=900x600", "--set=render.quality=lowest");
    assert_true(editor_has("timeline/tick 0 of 600"));

    // Going past the error stops at it.
    EditorPlace track = editor_find("timeline/track");
    ReedVec2 middle = editor_center("timeline/track");
    editor_click_at((ReedVec2){track.x + track.width - 2, middle.y});
    editor_save_picture("timeline");
    assert_true(editor_has("timeline/tick 450 of 600"));
    assert_true(editor_has(FAILED));

    editor_drag_between(middle, (ReedVec2){track.x + track.width / 4.0f, middle.y});
    assert_false(editor_has(FAILED));
    editor_click_at((ReedVec2){track.x, middle.y});
    editor_click("timeline/step");
    editor_click("timeline/step");
    editor_key("shift+F10");
    assert_true(editor_has("timeline/tick 1 of 600"));

    editor_click("timeline/take_over");
    editor_key("space");
    EDITOR_AWAIT(editor_has(FAILED));
    assert_false(editor_has("timeline/tick 450 of 450"));

    // Saving the scene under another name would be no cure for this.
    editor_click("timeline/save_recording");
    editor_type("../outside");
    editor_key("Return");
    assert_true(editor_has("failure/Save Recording"));
    assert_false(editor_has("failure/Save As\u2026"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_is_scrubbed_stepped_and_taken_over),
    };
    return RUN_TESTS(tests);
}
