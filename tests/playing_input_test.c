// Input and the player's settings, as a Lua script sees them in the real program.
#include "desktop.h"
#include "manual.h"

/// Makes a project with one entity, whose script runs `body` every tick.
static void write_game(const char *body) {
    write_project("{'components': {'camera': {}}}, {'components': {'probe': {}}}");
    test_write("scripts/probe.lua", test_format("local Probe = reed.component('probe', {})\n"
                                                "local input, window = reed.input, reed.window\n"
                                                "function Probe:update()\n%s\nend\n",
                                                body));
}

static void a_script_sees_each_scripted_event_in_its_tick(void **state) {
    (void)state;
    write_game(
        "print(reed.tick(), input.down('jump'), input.pressed('jump'), input.released('jump'),"
        "input.axis('move_x'), input.mouse_delta().x, input.text(), input.gamepad_type(),"
        "input.key_down('Left Shift'), window.size().x)");
    test_write("input.txt", "3 action up jump\n0 key down Left Shift\n2 action down jump\n"
                            "2 mouse delta 40 0\n3 text Añ\n3 gamepad axis leftx -1\n"
                            "4 window unfocus\n4 window close\n");
    assert_string_equal(
        REED_OK("play", "--headless", "--input=input.txt", "--size=64x48").output.data,
        "1\tfalse\tfalse\tfalse\t0.0\t0.0\t\tnil\ttrue\t64.0\n"
        "2\ttrue\ttrue\tfalse\t0.0\t40.0\t\tnil\ttrue\t64.0\n"
        "3\tfalse\tfalse\ttrue\t-1.0\t0.0\tAñ\tstandard\ttrue\t64.0\n"
        "4\tfalse\tfalse\tfalse\t0.0\t0.0\t\tstandard\tfalse\t64.0\n");
}

static void mistakes_name_their_file_and_line(void **state) {
    (void)state;
    write_game("input.down('jmup')");
    assert_contains(assert_status(REED("play", "--headless", "--ticks=1"), 1).log.data,
                    "probe.lua:4");
    assert_contains(REED("play", "--headless", "--ticks=1").log.data, "did you mean \"jump\"?");

    test_write("input.txt", "1 key down W\n2 key down Spcae\n");
    ReedProcessResult result = REED("play", "--headless", "--ticks=1", "--input=input.txt");
    assert_contains(assert_status(result, 1).log.data,
                    "input.txt:2:12: error: there is no key \"Spcae\"; did you mean \"Space\"?");
}

static void settings_last_only_in_a_chosen_folder_when_headless(void **state) {
    (void)state;
    write_game("local settings = reed.settings\n"
               "print(settings.get('runs', 0), settings.get('name'), settings.vsync,"
               "settings.resolution.x, input.bindings('jump')[1])\n"
               "settings.set('runs', settings.get('runs', 0) + 1) settings.set('name', 'Añ')\n"
               "settings.vsync = false settings.resolution = {800, 600} input.bind('jump', {'J'})\n"
               "input.rumble(1, 1, 1) input.capture_mouse(true) input.accept_text(true)");
    static const char fresh[] = "0\tnil\ttrue\t1280.0\tSpace\n";
    for (int run = 0; run < 2; run++) {
        assert_string_equal(REED_OK("play", "--headless", "--ticks=1").output.data, fresh);
    }
    assert_int_equal(reed_file_info(".user/data").kind, REED_FILE_MISSING);

    assert_string_equal(REED_OK("play", "--headless", "--ticks=1", "--save-dir=my ñ").output.data,
                        fresh);
    assert_string_equal(REED_OK("play", "--headless", "--ticks=1", "--save-dir=my ñ").output.data,
                        "1\tAñ\tfalse\t800.0\tJ\n");

    test_write_bytes("my ñ/settings.json", (ReedString){"\0\0\0\0\0", 5});
    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=1", "--save-dir=my ñ");
    assert_string_equal(result.output.data, fresh);
    assert_contains(result.log.data, "settings.damaged-1.json");
}

static void the_manuals_examples_print_what_it_says(void **state) {
    (void)state;
    write_project(
        "{'components': {'gunner': {}, 'name_field': {}, 'rebinder': {}, 'options': {}}}");
    const char *manual = manual_read("input.md");
    test_write("reed.json", manual_next_example(&manual, "json"));
    int count = 0;
    for (const char *script; (script = manual_next_example(&manual, "lua"));) {
        test_write(test_format("scripts/%d.lua", count++), script);
    }
    test_write("input.txt", manual_next_example(&manual, "text"));

    assert_string_equal(
        REED_OK("play", "--headless", "--ticks=100", "--input=input.txt", "--save-dir=saves")
            .output.data,
        manual_next_example(&manual, "text"));
    assert_string_equal(REED_OK("play", "--headless", "--ticks=1", "--save-dir=saves").output.data,
                        "volume 0.1\n");
}

/// The games below tell what they see through their window's title.
static bool shows(const char *window, const char *text) {
    return strstr(XDOTOOL("getwindowname", window), text);
}

static void real_keys_text_and_buttons_arrive(void **state) {
    (void)state;
    desktop_start();
    write_game("input.accept_text(true)\n"
               "self.text = (self.text or '') .. input.text()\n"
               "self.jumps = (self.jumps or 0) + (input.pressed('jump') and 1 or 0)\n"
               "self.wheel = (self.wheel or 0) + input.mouse_wheel().y\n"
               "local at = input.mouse_position()\n"
               "window.set_title(('[%s] jumps %d wheel %.0f at %.0f,%.0f %s'):format(self.text,"
               "self.jumps, self.wheel, at.x, at.y, input.mouse_down('right')))");
    const char *window = DESKTOP_RUN("play", "--size=160x120", "--set=window.frame_cap=10");
    WAIT_UNTIL(shows(window, "jumps 0"));

    // Several presses fall within one frame. Much faster, and X11 would take them for repeats.
    XDOTOOL("type", "--delay", "30", "Ana   b!");
    WAIT_UNTIL(shows(window, "[Ana   b!] jumps 3 "));
    XDOTOOL("mousemove", "--window", window, "30", "40", "click", "4", "mousedown", "3");
    WAIT_UNTIL(shows(window, "wheel 1 at 30,40 true"));
    assert_status(desktop_finish(true), 0);
}

static void a_captured_mouse_moves_without_end_and_focus_loss_lets_go(void **state) {
    (void)state;
    desktop_start();
    write_game("input.capture_mouse(true) window.intercept_close(not self.asked)\n"
               "self.asked = self.asked or window.close_requested()\n"
               "self.x = (self.x or 0) + input.mouse_delta().x\n"
               "window.set_title(('forward %.0f focused %s far %s asked %s'):format("
               "input.axis('move_y'), window.focused(), self.x > 1600, self.asked))");
    const char *window = DESKTOP_RUN("play", "--size=160x120", "--set=window.frame_cap=30");
    XDOTOOL("keydown", "w");
    WAIT_UNTIL(shows(window, "forward 1 focused true far false"));

    // That is twice the width of the screen, whose edge the pointer never reaches.
    WAIT_UNTIL(XDOTOOL("mousemove_relative", "200", "0") && shows(window, "far true"));
    assert_null(strstr(XDOTOOL("getmouselocation"), "x:799"));

    XDOTOOL("windowminimize", "--sync", window);
    WAIT_UNTIL(shows(window, "forward 0 focused false"));
    XDOTOOL("keyup", "w", "windowactivate", "--sync", window);
    WAIT_UNTIL(shows(window, "forward 0 focused true"));

    XDOTOOL("key", "alt+F4");
    WAIT_UNTIL(shows(window, "asked true"));
    assert_status(desktop_finish(true), 0);
}

static bool has_size(const char *window, const char *size) {
    return shows(window, test_format("%s on 800x600", size)) &&
           strstr(XDOTOOL("getwindowgeometry", window), test_format("Geometry: %s", size));
}

static void settings_size_the_real_window_now_and_next_time(void **state) {
    (void)state;
    desktop_start();
    write_game(
        "local settings, size, display = reed.settings, window.size(), window.display_size()\n"
        "if reed.tick() == 1 then print(size.x) end\n"
        "if input.key_pressed('R') then settings.resolution = {200, 100} end\n"
        "if input.key_pressed('F') then settings.fullscreen = not settings.fullscreen end\n"
        "window.set_title(('%.0fx%.0f on %.0fx%.0f'):format(size.x, size.y, display.x, "
        "display.y))");
    test_write("reed.json", json("{'name': 'test', 'window': {'width': 160, 'height': 120}}"));
    const char *window = DESKTOP_RUN("play");
    WAIT_UNTIL(has_size(window, "160x120"));
    XDOTOOL("key", "r");
    WAIT_UNTIL(has_size(window, "200x100"));
    WAIT_UNTIL(reed_file_info(".user/data/reed/test/settings.json").size > 0);
    assert_status(desktop_finish(true), 0);

    window = DESKTOP_RUN("play");
    WAIT_UNTIL(has_size(window, "200x100"));
    XDOTOOL("key", "f");
    WAIT_UNTIL(has_size(window, "800x600"));
    assert_string_equal(assert_status(desktop_finish(true), 0).output.data, "200.0\n");

    window = DESKTOP_RUN("play");
    WAIT_UNTIL(has_size(window, "800x600"));
    XDOTOOL("key", "f");
    WAIT_UNTIL(has_size(window, "200x100"));
    assert_status(desktop_finish(true), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_sees_each_scripted_event_in_its_tick),
        cmocka_unit_test(mistakes_name_their_file_and_line),
        cmocka_unit_test(settings_last_only_in_a_chosen_folder_when_headless),
        cmocka_unit_test(the_manuals_examples_print_what_it_says),
        cmocka_unit_test(real_keys_text_and_buttons_arrive),
        cmocka_unit_test(a_captured_mouse_moves_without_end_and_focus_loss_lets_go),
        cmocka_unit_test(settings_size_the_real_window_now_and_next_time),
    };
    return RUN_TESTS(tests);
}
