// Where elements are put, against sums done by hand. In the default font, a digit is 0.6 em wide, a
// space 0.236 em and a line 1.3 em high.
#include "ui_game.h"

#define BOX "'ui_image': {}"
#define TEXT(words) "'ui_text': {'size': 10, 'text': '" words "'}"

/// Gives the rectangle of each element that `names` lists, a line each.
static const char *places(const char *entities, const char *names, const char *option) {
    write_ui_game(
        entities,
        test_format("function TICK() for name in ('%s'):gmatch('%%S+') do place(name) end end",
                    names));
    ReedProcessResult result = PLAY_UI("", "--ticks=1", option, );
    assert_string_equal(result.log.data, "");
    return result.output.data;
}

static void anchors_pin_the_same_point_of_child_and_parent(void **state) {
    (void)state;
    static const char *const anchors[] = {"top_left",    "top",    "top_right",
                                          "left",        "center", "right",
                                          "bottom_left", "bottom", "bottom_right"};
    const char *entities = "";
    const char *names = "";
    const char *expected = "";
    for (int i = 0; i < 9; i++) {
        entities = test_format(
            "%s" ROOT("E%d", "'anchor': '%s', 'size': [100, 40], 'offset': [3, -5]", BOX), entities,
            i, i, anchors[i]);
        names = test_format("%s E%d", names, i);
        expected = test_format("%sE%d %d %d 100 40\n", expected, i, i % 3 * (1280 - 100) / 2 + 3,
                               i / 3 * (720 - 40) / 2 - 5);
    }
    assert_string_equal(places(entities, names, ""), expected);
}

static void sizes_and_offsets_can_be_fractions_of_the_parent(void **state) {
    (void)state;
    assert_string_equal(
        places(JOIN(ROOT("Frame", "'relative_size': [1, 1], 'size': [-80, -120]", BOX),
                    CHILD("Part", "Frame",
                          "'relative_size': [0.25, 0.5], 'relative_offset': [0.25, -0.1]", BOX)),
               "Frame Part", ""),
        "Frame 40 60 1200 600\n"
        "Part 790 150 300 300\n");
}

static void a_column_fits_its_children_and_a_panel_pads_them(void **state) {
    (void)state;
    assert_string_equal(
        places(
            JOIN(ROOT("Menu", "'anchor': 'top_left'",
                      "'ui_panel': {}, 'ui_layout': {'spacing': 10, 'padding': [2, 6]}"),
                 CHILD("A", "Menu", "'size': [200, 30]", BOX),
                 ELEMENT("Off", "'parent': 'Menu', 'active': false, ", "'size': [900, 900]", BOX),
                 CHILD("B", "Menu", "", "'ui_button': {}"),
                 CHILD("C", "Menu", "'size': [50, 20]", BOX),
                 CHILD("Badge", "Menu", "'floating': true, 'anchor': 'top_right', 'size': [8, 8]",
                       BOX)),
            "Menu A Off B C Badge", ""),
        "Menu 0 0 260 178\n"
        "A 30 30 200 30\n"
        "Off hidden\n"
        "B 30 70 200 48\n"
        "C 105 128 50 20\n"
        "Badge 252 0 8 8\n");
}

static const char *row_of_two(const char *layout, const char *second) {
    return places(test_format(ROOT("Row", AT(0, 0, 400, 100),
                                   "'ui_layout': {'direction': 'row', 'spacing': 20, %s}")
                                  CHILD("A", "Row", "'size': [60, 40]", BOX)
                                      CHILD("B", "Row", "'size': [100, 20], %s", BOX),
                              layout, second),
                  "A B", "");
}

static void a_row_aligns_justifies_and_shares_what_is_left(void **state) {
    (void)state;
    assert_string_equal(row_of_two("'align': 'start'", ""), "A 0 0 60 40\nB 80 0 100 20\n");
    assert_string_equal(row_of_two("'align': 'end', 'justify': 'end'", ""),
                        "A 220 60 60 40\nB 300 80 100 20\n");
    assert_string_equal(row_of_two("'align': 'center', 'justify': 'center'", ""),
                        "A 110 30 60 40\nB 190 40 100 20\n");
    assert_string_equal(row_of_two("'justify': 'space_between'", ""),
                        "A 0 30 60 40\nB 300 40 100 20\n");
    assert_string_equal(row_of_two("'justify': 'end'", "'grow': 2"),
                        "A 0 30 60 40\nB 80 40 320 20\n");
}

static void units_scale_to_the_window(void **state) {
    (void)state;
    const char *corner =
        ROOT("A", "'anchor': 'bottom_right', 'offset': [-20, -20], 'size': [100, 40]", BOX);
    assert_string_equal(places(corner, "A", "--size=2560x1440"), "A 2320 1320 200 80\n");
    assert_string_equal(places(corner, "A", "--size=640x900"), "A 580 870 50 20\n");
    assert_string_equal(places(corner, "A", "--size=3000x360"), "A 2940 330 50 20\n");

    assert_plays("", "A 400 1320 200 80\n", "--ticks=1", "--size=640x1440",
                 "--set=ui.scaling=height", );
    assert_plays("", "A 520 1380 100 40\n", "--ticks=1", "--size=640x1440",
                 "--set=ui.scaling=none", );

    write_ui_game(corner, "function TICK(tick) reed.ui.zoom = tick place('A') end");
    assert_plays("2 window resize 640 360", "A 1160 660 100 40\nA 520 300 100 40\n", "--ticks=2", );
}

static void text_wraps_at_spaces_and_breaks_a_word_only_if_it_must(void **state) {
    (void)state;
    assert_string_equal(
        places(JOIN(ROOT("One", AT(0, 0, 0, 0), TEXT("000 00")),
                    ROOT("Exact", AT(0, 0, 32.36, 0), TEXT("000 00 00")),
                    ROOT("Narrow", AT(0, 0, 32, 0), TEXT("000 00 0000")),
                    ROOT("Long", AT(0, 0, 25, 0), TEXT("000000000")),
                    ROOT("Ends", AT(0, 0, 0, 0), TEXT("00\\r\\n\\n0000\\n")),
                    ROOT("Glued", AT(0, 0, 30, 0), TEXT("0 00\\u00a000")),
                    ROOT("Never", AT(0, 0, 10, 0),
                         "'ui_text': {'size': 10, 'text': '0 0 0', 'wrap': false}")),
               "One Exact Narrow Long Ends Glued Never", ""),
        "One 0 0 32.36 13\n"
        "Exact 0 0 32.36 26\n"
        "Narrow 0 0 32 39\n"
        "Long 0 0 25 39\n"
        "Ends 0 0 24 52\n"
        "Glued 0 0 30 26\n"
        "Never 0 0 10 13\n");
}

static void text_in_a_full_row_gives_way_and_makes_the_row_taller(void **state) {
    (void)state;
    assert_string_equal(
        places(JOIN(ROOT("Row", AT(0, 0, 60, 0), "'ui_layout': {'direction': 'row', 'spacing': 0}"),
                    CHILD("Icon", "Row", "'size': [30, 10]", BOX),
                    CHILD("Words", "Row", "", TEXT("0000 0000 0000"))),
               "Row Words", ""),
        "Row 0 0 60 39\nWords 30 0 30 39\n");
}

static void an_accent_takes_no_room_whether_composed_or_not(void **state) {
    (void)state;
    const char *plain = places(ROOT("A", "", TEXT("nandu")), "A", "");
    assert_string_equal(places(ROOT("A", "", TEXT("ñandú")), "A", ""), plain);
    assert_string_equal(places(ROOT("A", "", TEXT("n\\u0303andu\\u0301")), "A", ""), plain);
}

static void chinese_comes_from_a_fallback_and_breaks_between_ideographs(void **state) {
    (void)state;
    copy_chinese_font();
    test_write("a.theme.json", json("{'format': 1, 'fallback_fonts': ['chinese.ttc']}"));

    // No line may start with the comma, so the second "Comma" has three lines and not two.
    assert_string_equal(places(JOIN(ROOT("Mixed", AT(0, 0, 0, 0), TEXT("00春眠不觉晓")),
                                    ROOT("Wrapped", AT(0, 0, 35, 0), TEXT("0 春眠不觉晓")),
                                    ROOT("Comma", AT(0, 0, 35, 0), TEXT("春眠不，觉晓"))),
                               "Mixed Wrapped Comma", "--set=ui.theme=a.theme.json"),
                        "Mixed 0 0 62 13\nWrapped 0 0 35 26\nComma 0 0 35 39\n");
    assert_contains(PLAY_UI("", "--ticks=1", ).log.data, "\"fallback_fonts\"");
}

static void an_image_has_its_own_size_and_keeps_its_shape(void **state) {
    (void)state;
    write_pixels("wide.png", 4, "rrrrgggg");
    assert_string_equal(
        places(JOIN(ROOT("Own", AT(0, 0, 0, 0), "'ui_image': {'image': 'wide.png'}"),
                    ROOT("Wide", AT(0, 0, 100, 0), "'ui_image': {'image': 'wide.png'}"),
                    ROOT("High", AT(0, 0, 0, 100), "'ui_image': {'image': 'wide.png'}"),
                    ROOT("Button", AT(0, 0, 0, 0), "'ui_button': {'image': 'wide.png'}")),
               "Own Wide High Button", ""),
        "Own 0 0 4 2\nWide 0 0 100 50\nHigh 0 0 200 100\nButton 0 0 4 2\n");
}

static void styles_are_laid_over_one_another(void **state) {
    (void)state;
    test_write("a.theme.json", json("{'format': 1, 'styles': {'default': {'font_size': 10},"
                                    "'text': {'padding': [1, 0]}, 'big': {'font_size': 20},"
                                    "'loose': {'line_height': 2, 'padding': [0, 5]}}}"));
    write_ui_game(
        JOIN(ROOT("A", AT(0, 0, 0, 0), "'ui_text': {'text': '00'}"),
             ROOT("B", AT(0, 0, 0, 0) "'style': 'big loose'", "'ui_text': {'text': '00'}")),
        "function TICK() place('A') place('B') reed.ui.theme = '' end");
    ReedProcessResult result = PLAY_UI("", "--ticks=2", "--set=ui.theme=a.theme.json", );
    assert_string_equal(result.output.data,
                        "A 0 0 14 13\nB 0 0 24 50\nA 0 0 26.4 28.6\nB 0 0 26.4 28.6\n");
    assert_contains(result.log.data, "the theme has no style \"loose\"");
}

static void a_script_sees_its_changes_laid_out_at_once(void **state) {
    (void)state;
    write_ui_game(JOIN(ROOT("Left", AT(0, 0, 0, 0), "'ui_layout': {'spacing': 0}"),
                       ROOT("Right", AT(500, 0, 0, 0), "'ui_layout': {}"),
                       CHILD("A", "Left", "'size': [10, 10]", BOX),
                       CHILD("B", "Left", "", TEXT("0"))),
                  "function TICK()\n"
                  "  reed.find('B').ui_text.text = '000' place('B')\n"
                  "  reed.find('A').parent = reed.find('Right') place('A') place('B')\n"
                  "  reed.find('Right'):set_active(false) place('A')\n"
                  "end");
    assert_plays("", "B 0 10 18 13\nA 500 0 10 10\nB 0 0 18 13\nA hidden\n", "--ticks=1", );
}

static void elements_nest_to_any_depth(void **state) {
    (void)state;
    write_ui_game(
        "", "function TICK() local parent\n"
            "  for i = 1, 20000 do parent = reed.create{name = 'Inmost' .. i, parent = parent,\n"
            "    components = {ui_element = {anchor = 'top_left', offset = {1, 0}}}} end\n"
            "  place('Inmost20000')\n"
            "end");
    assert_plays("", "Inmost20000 20000 0 0 0\n", "--ticks=1", );
}

static void a_follower_is_where_the_camera_sees_its_point(void **state) {
    (void)state;
    // With a right angle of view, a point as far up as it is ahead is at the top of the window.
    assert_string_equal(
        places(JOIN("{'components': {'camera': {'fov': 90}}},"
                    "{'id': 'ahead', 'components': {'transform': {'position': [5, 0, -10]}}},"
                    "{'id': 'behind', 'components': {'transform': {'position': [0, 0, 10]}}},",
                    CHILD("Tag", "ahead", "'anchor': 'bottom', 'size': [40, 10]",
                          BOX ", 'ui_follow': {'offset': [0, 5, 0]}"),
                    CHILD("Inner", "Tag", AT(1, 2, 3, 4), BOX),
                    ROOT("Back", "", BOX ", 'ui_follow': {'target': 'behind'}"),
                    ROOT("Far", "", BOX ", 'ui_follow': {'target': 'ahead', 'max_distance': 11}")),
               "Tag Inner Back Far", ""),
        "Tag 800 170 40 10\nInner 801 172 3 4\nBack hidden\nFar hidden\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchors_pin_the_same_point_of_child_and_parent),
        cmocka_unit_test(sizes_and_offsets_can_be_fractions_of_the_parent),
        cmocka_unit_test(a_column_fits_its_children_and_a_panel_pads_them),
        cmocka_unit_test(a_row_aligns_justifies_and_shares_what_is_left),
        cmocka_unit_test(units_scale_to_the_window),
        cmocka_unit_test(text_wraps_at_spaces_and_breaks_a_word_only_if_it_must),
        cmocka_unit_test(text_in_a_full_row_gives_way_and_makes_the_row_taller),
        cmocka_unit_test(an_accent_takes_no_room_whether_composed_or_not),
        cmocka_unit_test(chinese_comes_from_a_fallback_and_breaks_between_ideographs),
        cmocka_unit_test(an_image_has_its_own_size_and_keeps_its_shape),
        cmocka_unit_test(styles_are_laid_over_one_another),
        cmocka_unit_test(a_script_sees_its_changes_laid_out_at_once),
        cmocka_unit_test(elements_nest_to_any_depth),
        cmocka_unit_test(a_follower_is_where_the_camera_sees_its_point),
    };
    return RUN_TESTS(tests);
}
