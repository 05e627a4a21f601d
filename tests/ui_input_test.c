// Working real controls with the mouse, by name, and with keys and a gamepad.
#include "ui_game.h"

#include <reed/hash.h>

#define BUTTON "'ui_button': {}"
#define CLICK(tick, x, y) \
    #tick " mouse move " #x " " #y "\n" #tick " mouse down left\n" #tick " mouse up left\n"
#define TAP(tick, key) #tick " key down " key "\n" #tick " key up " key "\n"
#define PAD(tick, button) #tick " gamepad down " button "\n" #tick " gamepad up " button "\n"

/// Prints whatever input reaches the game.
#define WORLD \
    "function TICK()\n" \
    "  local control, text = reed.input.pressed_control(), reed.input.text()\n" \
    "  if control or text ~= '' then print('world', control or text) end\n" \
    "end\n"

/// Three buttons, 50 high, from the window's top left down.
#define MENU \
    ROOT("Menu", AT(0, 0, 200, 0), "'ui_layout': {'spacing': 0}") \
    CHILD("Play", "Menu", "'size': [0, 50], 'autofocus': true", BUTTON) \
    ELEMENT("Load", "'parent': 'Menu', 'disabled': ['ui_button'], ", "'size': [0, 50]", BUTTON) \
    CHILD("Quit", "Menu", "'size': [0, 50]", BUTTON)

static void a_click_is_a_press_and_a_release_on_one_element(void **state) {
    (void)state;
    write_ui_game(JOIN(ROOT("A", AT(100, 100, 200, 50), BUTTON),
                       CHILD("Icon", "A", AT(0, 0, 20, 20), "'ui_image': {}")),
                  "for _, name in ipairs{'press', 'release', 'hover_enter', 'hover_exit'} do "
                  "HEARD[name] = true end");
    assert_plays("1 mouse move 99 100\n2 mouse move 100 100\n3 mouse down left\n"
                 "4 mouse move 130 115\n5 mouse up left\n"
                 "6 mouse down left\n7 mouse move 300 120\n8 mouse up left\n"
                 "9 mouse down left\n10 mouse move 299 149\n11 mouse up left\n",
                 "A hover_enter\nA press\nA release\nA click\n"
                 "A press\nA hover_exit\nA release\n"
                 "A hover_enter\n", );
}

static void clicks_go_by_the_scaled_window_from_the_first_tick(void **state) {
    (void)state;
    write_ui_game(MENU, "");
    assert_plays(JOIN(CLICK(1, 90, 60), CLICK(2, 110, 10)), "Quit click\n", "--size=640x360", );
}

static void a_click_on_the_ui_never_reaches_the_world(void **state) {
    (void)state;
    write_ui_game(
        JOIN(MENU, ROOT("Panel", AT(300, 0, 100, 100), "'ui_panel': {}"),
             ROOT("Words", AT(500, 0, 100, 100), "'ui_text': {'text': 'x'}"),
             ROOT("Glass", AT(700, 0, 100, 100) "'click_through': true", "'ui_image': {}"),
             ROOT("Faded", AT(900, 0, 100, 100) "'opacity': 0", BUTTON)),
        WORLD);
    assert_plays(JOIN(CLICK(1, 10, 10), CLICK(2, 10, 60), CLICK(3, 350, 50),
                      "4 mouse down right\n5 mouse wheel 1\n"),
                 "Play click\nPanel click\n", );
    assert_plays(JOIN(CLICK(1, 550, 50), CLICK(2, 750, 50), CLICK(3, 950, 50), "4 mouse wheel 1\n"),
                 "world mouse left\nworld mouse left\nworld mouse left\nworld mouse wheel up\n", );

    write_ui_game(MENU, WORLD "reed.input.capture_mouse(true)");
    assert_plays(CLICK(1, 10, 10), "world mouse left\n", );
}

static void the_foremost_element_takes_the_click(void **state) {
    (void)state;
    write_ui_game(JOIN(ROOT("Deep", AT(0, 0, 50, 50) "'depth': 1", BUTTON),
                       ROOT("Early", AT(0, 0, 150, 50), BUTTON),
                       ROOT("Late", AT(0, 0, 100, 50), BUTTON), ROOT("Group", AT(0, 100, 0, 0), ""),
                       CHILD("Front", "Group", AT(0, 0, 50, 50), BUTTON),
                       CHILD("Back", "Group", AT(0, 0, 100, 50) "'depth': -1", BUTTON)),
                  "");
    assert_plays(JOIN(CLICK(1, 25, 25), CLICK(2, 75, 25), CLICK(3, 125, 25), CLICK(4, 25, 125),
                      CLICK(5, 75, 125)),
                 "Deep click\nLate click\nEarly click\nFront click\nBack click\n", );
}

static void ancestors_hear_of_their_descendants(void **state) {
    (void)state;
    write_ui_game(JOIN("{'id': 'top', 'components': {'menu': {}}},", CHILD("Box", "top", "", ""),
                       CHILD("Sound", "Box", "", "'ui_toggle': {}")),
                  "local Menu = reed.component('menu')\n"
                  "function Menu:on_child_change(child, on) print('menu', child.name, on) end");
    assert_plays("1 click Sound\n1 click Sound",
                 "Sound change true\nmenu Sound true\nSound click\n"
                 "Sound change false\nmenu Sound false\nSound click\n", );
}

static void a_click_by_name_says_why_it_cannot(void **state) {
    (void)state;
    write_ui_game(JOIN(MENU, ROOT("Cover", AT(0, 90, 300, 100), "'ui_panel': {}"),
                       ELEMENT("Off", "'active': false, ", "", BUTTON),
                       ROOT("Away", AT(2000, 0, 9, 9), BUTTON),
                       ROOT("Words", "", "'ui_text': {'text': 'x'}"), "{'name': 'Rock'}"),
                  "");
    ReedProcessResult result =
        PLAY_UI("1 click Play\n2 click Load\n3 click Quit\n4 click Off\n"
                "5 click Away\n6 click Words\n7 click Rock\n8 click Plya\n8 key down A\n", );
    assert_status(result, 1);
    assert_string_equal(result.output.data, "Play click\n");
    assert_string_equal(
        result.log.data,
        "ui: error: tick 2: cannot click \"Load\": it is disabled\n"
        "ui: error: tick 3: cannot click \"Quit\": \"Cover\" is in front of it\n"
        "ui: error: tick 4: cannot click \"Off\": it is not active\n"
        "ui: error: tick 5: cannot click \"Away\": it is out of sight\n"
        "ui: error: tick 6: cannot click \"Words\": it takes no clicks; give it a ui_button\n"
        "ui: error: tick 7: cannot click \"Rock\": it has no UI component\n"
        "ui: error: tick 8: cannot click \"Plya\": no entity has that name; did you mean "
        "\"Play\"?\n");
}

static void only_the_top_scene_takes_input_and_the_one_below_gets_its_focus_back(void **state) {
    (void)state;
    write_ui_game(MENU, "function TICK(tick)\n"
                        "  if tick == 2 then reed.scene.push('pause.scene.json') end\n"
                        "  if tick == 10 then reed.scene.pop() end\n"
                        "end");
    test_write("pause.scene.json", json(JOIN("{'format': 1, 'entities': [",
                                             ROOT("Resume", "'autofocus': true", BUTTON), "]}")));
    ReedProcessResult result = PLAY_UI(JOIN(TAP(1, "Down"), CLICK(4, 10, 10), "5 click Play\n",
                                            TAP(6, "Up"), TAP(7, "Return"), TAP(11, "Return")), );
    assert_string_equal(result.output.data, "Resume click\nQuit click\n");
    assert_contains(result.log.data, "\"Play\": its scene is paused beneath another");
}

static void keys_move_the_focus_and_press_without_reaching_the_world(void **state) {
    (void)state;
    write_ui_game(JOIN(MENU, ROOT("Side", AT(300, 100, 50, 50), BUTTON)),
                  WORLD "HEARD.focus = true");
    assert_plays(
        JOIN(TAP(1, "Space"), TAP(2, "Down"), TAP(3, "Right"), TAP(4, "Right"), TAP(5, "Left"),
             TAP(6, "Down"), TAP(7, "Tab"), "8 key down Left Shift\n", TAP(9, "Tab"),
             TAP(10, "Tab"), TAP(11, "Return"), TAP(12, "Escape")),
        "Play focus\nPlay click\nQuit focus\nSide focus\nQuit focus\nPlay focus\nQuit focus\n"
        "world Left Shift\nPlay focus\nSide focus\nSide click\nworld Escape\n", );
}

static void a_gamepad_works_a_menu_and_repeats_while_held(void **state) {
    (void)state;
    write_ui_game(MENU, WORLD "HEARD.focus = true");
    assert_plays(JOIN(PAD(1, "dpdown"), PAD(2, "a"),
                      "3 gamepad axis lefty -0.9\n4 gamepad axis lefty -1\n"
                      "5 gamepad axis lefty 0\n",
                      PAD(6, "b")),
                 "Play focus\nQuit focus\nQuit click\nPlay focus\nworld gamepad b\n", );

    // Once at once, again after 0.4 seconds, and then every 0.1.
    assert_plays("1 gamepad down dpdown\n34 gamepad up dpdown\n",
                 "Play focus\nQuit focus\nPlay focus\nQuit focus\n", );
}

static void a_button_on_a_hud_leaves_the_keys_to_the_game(void **state) {
    (void)state;
    write_ui_game(ROOT("Map", AT(0, 0, 50, 50), BUTTON), WORLD "reed.input.bind('sprint', {'Up'})");
    assert_plays(JOIN(CLICK(1, 9, 9), TAP(2, "Space"), TAP(3, "Up"), "4 gamepad axis leftx 1\n",
                      TAP(5, "Down"), TAP(6, "Space")),
                 "Map click\nworld Space\nworld Up\nworld gamepad leftx+\nMap click\n", );
}

static void the_focus_keeps_off_what_a_dialog_covers_and_leaves_what_is_hidden(void **state) {
    (void)state;
    write_ui_game(JOIN(MENU, ROOT("Dimmer", "'relative_size': [1, 1]", "'ui_image': {}"),
                       CHILD("Yes", "Dimmer", "", BUTTON)),
                  "function TICK(tick)\n"
                  "  if tick == 1 then reed.ui.focus(reed.find('Yes')) end\n"
                  "  if tick == 5 then reed.find('Dimmer'):set_active(false) end\n"
                  "  if tick == 7 then reed.ui.interactive = false end\n"
                  "end");
    assert_plays(JOIN(TAP(2, "Up"), TAP(3, "Tab"), TAP(4, "Return"), TAP(6, "Return"),
                      TAP(8, "Return"), CLICK(9, 9, 9)),
                 "Yes click\nPlay click\n", );
}

static void a_slider_follows_a_drag_and_keys_in_steps(void **state) {
    (void)state;
    // Its knob is 24.2 wide, which leaves 200 to travel.
    write_ui_game(ROOT("S", AT(100, 0, 224.2, 40) "'autofocus': true",
                       "'ui_slider': {'min': 10, 'max': 110, 'step': 5, 'value': 10}"),
                  "HEARD.click = nil");
    assert_plays(
        JOIN("1 mouse move 162 20\n2 mouse down left\n3 mouse move 164 300\n4 mouse move 900 300\n"
             "5 mouse up left\n6 mouse move 200 20\n",
             TAP(7, "Right"), TAP(8, "Left"), "9 click S\n"),
        "S change 35.0\nS change 110.0\nS change 105.0\nS change 60.0\n", );
}

static void a_slider_steps_to_the_numbers_that_a_scene_would_give(void **state) {
    (void)state;
    write_ui_game(JOIN(ROOT("S", "'autofocus': true", "'ui_slider': {'value': 0.7, 'step': 0.05}"),
                       ROOT("T", "", "'ui_slider': {'value': 0.65}")),
                  "HEARD = {}\n"
                  "function TICK() print(reed.find('S').ui_slider.value == "
                  "reed.find('T').ui_slider.value) end");
    assert_plays(TAP(1, "Left"), "true\n", "--ticks=1", );
}

static void a_dropdown_is_chosen_from_by_mouse_keys_or_name(void **state) {
    (void)state;
    // Rows are 38.6 high, from 9 below the drop-down, and lie over the button.
    write_ui_game(
        JOIN(ROOT("D", AT(0, 0, 200, 50) "'autofocus': true",
                  "'ui_dropdown': {'options': ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j']}"),
             ROOT("Under", AT(0, 60, 200, 300), BUTTON)),
        WORLD);
    assert_plays(JOIN(CLICK(1, 50, 25), CLICK(2, 50, 150)), "D click\nD change 3\n", );
    assert_plays(JOIN(CLICK(1, 50, 25), "2 mouse wheel -5\n", CLICK(3, 50, 70)),
                 "D click\nD change 3\n", );
    assert_plays(JOIN(CLICK(1, 50, 25), CLICK(2, 900, 600), CLICK(3, 50, 150)),
                 "D click\nUnder click\n", );
    assert_plays(JOIN(TAP(1, "Return"), TAP(2, "Down"), TAP(3, "Escape"), PAD(4, "a"),
                      PAD(5, "dpdown"), PAD(6, "a")),
                 "D click\nD click\nD change 2\n", );
    assert_plays("1 click D\n2 click j\n", "D click\nD change 10\n", );
}

#define FIELD(members) ROOT("F", AT(0, 0, 300, 50), "'ui_text_field': {" members "}")
#define CONTROL(tick, key) #tick " key down Left Ctrl\n" TAP(tick, key) #tick " key up Left Ctrl\n"
#define SHIFT(tick, key) #tick " key down Left Shift\n" TAP(tick, key) #tick " key up Left Shift\n"

static void a_field_edits_whole_characters_and_keeps_keys_from_the_world(void **state) {
    (void)state;
    write_ui_game(FIELD("'text': 'an\\u0303'"), WORLD "HEARD.click = nil");
    assert_plays(JOIN("1 click F\n1 text é€\n", TAP(2, "W"), TAP(3, "Space"), TAP(4, "Left"),
                      TAP(5, "Backspace"), TAP(6, "Backspace"), TAP(7, "Home"), TAP(8, "Delete"),
                      TAP(9, "Return"), TAP(10, "F5"), TAP(11, "Escape"), TAP(12, "W"),
                      "13 text z\n"),
                 "F change an\u0303é€\nF change an\u0303€\nF change a€\nF change €\nF submit €\n"
                 "world F5\nworld W\nworld z\n", );
}

static void a_field_selects_copies_and_pastes(void **state) {
    (void)state;
    write_ui_game(FIELD("'text': '00 111 22', 'max_length': 12"), "HEARD.click = nil");
    assert_plays(
        JOIN("1 click F\n", CONTROL(2, "Left"), SHIFT(3, "End"), CONTROL(4, "X"), TAP(5, "Home"),
             CONTROL(6, "V"), CONTROL(8, "A"), CONTROL(9, "C"), TAP(10, "Right"), CONTROL(11, "V"),
             CONTROL(13, "Backspace")),
        "F change 00 111 \nF change 2200 111 \nF change 2200 111 220\nF change 2200 111 \n", );

    // The text starts at 14, a digit is 13.2 wide and a space 5.2.
    assert_plays(
        "1 mouse move 28 20\n1 mouse down left\n2 mouse move 71 20\n3 mouse up left\n4 text -\n",
        "F change 0-1 22\n", );
    assert_plays(JOIN(CLICK(1, 60, 20), CLICK(3, 60, 20), "4 text -\n"), "F change 00 - 22\n", );

    write_ui_game(FIELD("'text': 'añb', 'secret': true"), "HEARD.click = nil");
    assert_plays(JOIN("1 click F\n", CONTROL(2, "A"), CONTROL(3, "C"), TAP(4, "End"),
                      CONTROL(5, "V"), TAP(7, "Left"), TAP(8, "Backspace")),
                 "F change ab\n", );
}

static void a_script_may_change_a_field_under_the_caret(void **state) {
    (void)state;
    write_ui_game(
        FIELD("'text': 'abc'"),
        "HEARD.click = nil\n"
        "function TICK(tick) if tick == 2 then reed.find('F').ui_text_field.text = 'ññ' end end");
    assert_plays("1 click F\n3 text x\n", "F change ñxñ\n", );
}

/// Ten rows of 50, in a panel that shows 200 of the 516 that they and its padding take.
static void write_list(const char *script) {
    const char *entities =
        JOIN(ROOT("List", AT(0, 0, 200, 200), "'ui_scroll': {}, 'ui_layout': {'spacing': 0}"),
             ROOT("Back", AT(0, 210, 200, 50), BUTTON));
    for (int i = 0; i < 10; i++) {
        entities =
            test_format("%s" CHILD("R%d", "List", "'size': [0, 50], 'autofocus': true", BUTTON),
                        entities, i, i);
    }
    write_ui_game(
        entities,
        test_format("function TICK(tick) if tick == 60 then place('R0') end end %s", script));
}

static void a_panel_scrolls_by_wheel_bar_and_focus_and_clips_clicks(void **state) {
    (void)state;
    write_list("");
    assert_plays(
        JOIN(CLICK(1, 50, 300), "2 mouse move 50 50\n3 mouse wheel -1\n", CLICK(4, 50, 50)),
        "R2 click\nR0 16 -56 168 50\n", );
    assert_plays("1 mouse move 50 50\n2 mouse wheel -50\n", "R0 16 -308 168 50\n", );
    assert_plays("1 mouse move 195 20\n2 mouse down left\n3 mouse move 500 900\n4 mouse up left\n",
                 "R0 16 -308 168 50\n", );
    assert_plays(JOIN(TAP(1, "Down"), TAP(2, "Down"), TAP(3, "Down"), TAP(4, "Down"),
                      TAP(5, "Down"), TAP(6, "Return")),
                 "R5 click\nR0 16 -108 168 50\n", );
    assert_plays("1 click R9\n", "R9 click\nR0 16 -308 168 50\n", );
    assert_plays(TAP(1, "PageDown"), "R0 16 -172 168 50\n", );
}

/// Each panel shows 168 of a child that is 500 wide. A notch of the wheel is 64.
static void only_a_horizontal_panel_scrolls_sideways(void **state) {
    (void)state;
    write_ui_game(JOIN(ROOT("Strip", AT(0, 0, 200, 100),
                            "'ui_scroll': {'horizontal': true, 'vertical': false}, "
                            "'ui_layout': {'direction': 'row', 'align': 'start'}"),
                       CHILD("A", "Strip", "'size': [500, 50]", BUTTON),
                       ROOT("List", AT(0, 200, 200, 100),
                            "'ui_scroll': {}, 'ui_layout': {'direction': 'row', 'align': 'start'}"),
                       CHILD("B", "List", "'size': [500, 50]", BUTTON)),
                  "function TICK(tick) if tick % 20 == 0 then place('A') place('B') end end");
    assert_plays("1 mouse move 50 30\n2 mouse wheel 1 0\n"
                 "21 mouse wheel -50\n"
                 "41 mouse move 50 230\n42 mouse wheel 1 0\n",
                 "A -48 8 500 50\nB 16 208 500 50\n"
                 "A -316 8 500 50\nB 16 208 500 50\n"
                 "A -316 8 500 50\nB 16 208 500 50\n", );
}

static void a_callback_may_destroy_what_was_clicked(void **state) {
    (void)state;
    write_ui_game(MENU, "local Doom = reed.component('doom')\n"
                        "function Doom:on_press() reed.find('Menu'):destroy() end\n"
                        "function TICK(tick)\n"
                        "  if tick == 1 then reed.find('Play'):add('doom') end\n"
                        "  if tick == 9 then print(reed.ui.focused(), reed.ui.hovered()) end\n"
                        "end");
    assert_plays(JOIN(CLICK(3, 9, 9), TAP(3, "Return"), CLICK(4, 9, 9)), "nil nil\n", );
}

static const char *hash_after(const char *input, const char *option) {
    PLAY_UI(input, "--dump=state.json", option, );
    return json_at(parse_json(test_read("state.json")), "hash")->string.text;
}

static void the_state_hash_repeats_and_counts_the_focus(void **state) {
    (void)state;
    write_ui_game(MENU, "");
    const char *moved = hash_after(TAP(1, "Down"), "");
    assert_string_equal(hash_after(TAP(1, "Down"), "--set=threads=1"), moved);
    assert_string_not_equal(hash_after("", ""), moved);
}

/// Input that no player would give, for the sanitizers to watch.
static void random_input_breaks_nothing(void **state) {
    (void)state;
    static const char *const events[] = {
        "mouse down left",     "mouse up left",      "mouse wheel -1",       "text ñ€ a",
        "key down Tab",        "key down Return",    "key up Return",        "key down Down",
        "key down Left",       "key down Backspace", "key down Left Ctrl",   "key up Left Ctrl",
        "key down Left Shift", "key up Left Shift",  "key down X",           "key down V",
        "key down Escape",     "window unfocus",     "window resize 700 500"};
    ReedRandom random = {1};
    ReedText input = {0};
    for (int i = 0; i < 6000; i++) {
        reed_text_format(&input, "%d mouse move %u %u\n%d %s\n", i / 3,
                         reed_random_below(&random, 220), reed_random_below(&random, 220), i / 3,
                         events[reed_random_below(&random, REED_COUNT(events))]);
    }
    const char *lines = test_format("%s", input.text);
    reed_text_free(&input);

    write_ui_game(
        JOIN(ROOT("List", AT(0, 0, 200, 200), "'ui_scroll': {}, 'ui_layout': {}"),
             CHILD("F", "List", "", "'ui_text_field': {'max_length': 20}"),
             CHILD("S", "List", "", "'ui_slider': {}"),
             CHILD("D", "List", "", "'ui_dropdown': {'options': ['a', 'b', 'c']}"),
             CHILD("T", "List", "", "'ui_toggle': {}")),
        "function TICK(tick)\n"
        "  local text, value = reed.find('F').ui_text_field.text, reed.find('S').ui_slider.value\n"
        "  assert(utf8.len(text) <= 20 and value >= 0 and value <= 1)\n"
        "  reed.find(({'F', 'S', 'D', 'T'})[math.random(4)]):set_active(math.random(9) > 1)\n"
        "  reed.find('D').ui_dropdown.options = tick % 50 < 5 and {} or {'a', 'b', 'c'}\n"
        "end");
    ReedProcessResult first = PLAY_UI(lines, "--ticks=2000", );
    assert_contains(first.output.data, "F change");
    assert_contains(first.output.data, "D change");
    assert_string_equal(PLAY_UI(lines, "--ticks=2000", ).output.data, first.output.data);
}

static void the_focus_passes_over_what_is_not_focusable(void **state) {
    (void)state;
    write_ui_game(JOIN(ROOT("A", AT(0, 0, 50, 50) "'autofocus': true", BUTTON),
                       ROOT("B", AT(0, 50, 50, 50) "'focusable': false", BUTTON),
                       ROOT("C", AT(0, 100, 50, 50), BUTTON)),
                  "HEARD.focus = true");
    assert_plays(JOIN(TAP(1, "Down"), CLICK(2, 25, 75)), "A focus\nC focus\nB click\n", );
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_is_a_press_and_a_release_on_one_element),
        cmocka_unit_test(clicks_go_by_the_scaled_window_from_the_first_tick),
        cmocka_unit_test(a_click_on_the_ui_never_reaches_the_world),
        cmocka_unit_test(the_foremost_element_takes_the_click),
        cmocka_unit_test(ancestors_hear_of_their_descendants),
        cmocka_unit_test(a_click_by_name_says_why_it_cannot),
        cmocka_unit_test(only_the_top_scene_takes_input_and_the_one_below_gets_its_focus_back),
        cmocka_unit_test(keys_move_the_focus_and_press_without_reaching_the_world),
        cmocka_unit_test(a_gamepad_works_a_menu_and_repeats_while_held),
        cmocka_unit_test(a_button_on_a_hud_leaves_the_keys_to_the_game),
        cmocka_unit_test(the_focus_keeps_off_what_a_dialog_covers_and_leaves_what_is_hidden),
        cmocka_unit_test(a_slider_follows_a_drag_and_keys_in_steps),
        cmocka_unit_test(a_slider_steps_to_the_numbers_that_a_scene_would_give),
        cmocka_unit_test(a_dropdown_is_chosen_from_by_mouse_keys_or_name),
        cmocka_unit_test(a_field_edits_whole_characters_and_keeps_keys_from_the_world),
        cmocka_unit_test(a_field_selects_copies_and_pastes),
        cmocka_unit_test(a_script_may_change_a_field_under_the_caret),
        cmocka_unit_test(a_panel_scrolls_by_wheel_bar_and_focus_and_clips_clicks),
        cmocka_unit_test(only_a_horizontal_panel_scrolls_sideways),
        cmocka_unit_test(a_callback_may_destroy_what_was_clicked),
        cmocka_unit_test(the_state_hash_repeats_and_counts_the_focus),
        cmocka_unit_test(random_input_breaks_nothing),
        cmocka_unit_test(the_focus_passes_over_what_is_not_focusable),
    };
    return RUN_TESTS(tests);
}
