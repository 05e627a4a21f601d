// Pictures of the UI, over a black sky, with a unit to the pixel.
#include "desktop.h"
#include "ui_game.h"

#define BLACK_SKY "{'components': {'camera': {}, 'environment': {'intensity': 0}}},"

#define RED 0xff0000
#define GREEN 0x00ff00
#define BLUE 0x0000ff
#define WHITE 0xffffff
#define BLACK 0

static ReedImage draw(const char *entities, const char *input, const char *option) {
    write_ui_game(test_format(BLACK_SKY "%s", entities), "");
    PLAY_UI(input, "--ticks=12", "--size=256x192", "--screenshot=picture.png",
            "--set=ui.size=[256,192]", "--set=render.shadow_size=256", option, );
    return read_png("picture.png");
}

static uint32_t color_at(const ReedImage *image, uint32_t x, uint32_t y) {
    const uint8_t *pixel = reed_image_pixel(image, x, y);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

/// The sum of one channel over a rectangle, in whole pixels' worth.
static double ink(const ReedImage *image, int channel, uint32_t x, uint32_t y, uint32_t width,
                  uint32_t height) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < width * height; i++) {
        sum += reed_image_pixel(image, x + i % width, y + i / width)[channel];
    }
    return (double)sum / UINT8_MAX;
}

static void shapes_cover_what_geometry_says(void **state) {
    (void)state;
    ReedImage image =
        draw(JOIN(ROOT("Front", AT(20, 0, 20, 20) "'depth': 1, 'opacity': 0.5",
                       "'ui_image': {'color': '#0000ff'}"),
                  ROOT("Square", AT(10, 10, 20, 20), "'ui_image': {'color': '#ff0000'}"),
                  ROOT("Disc", AT(50, 10, 40, 40), "'ui_image': {'radius': 20}"),
                  ROOT("Turned", AT(110, 20, 30, 10), "'ui_image': {'rotation': 90}"),
                  ROOT("Scaled", AT(170, 20, 10, 10) "'scale': 3", ""),
                  CHILD("Half", "Scaled", AT(0, 0, 5, 10), "'ui_image': {}"),
                  ROOT("Bar", AT(0, 60, 102, 20),
                       "'ui_bar': {'value': 15, 'min': 10, 'max': 30, 'color': '#00ff00'}"),
                  ROOT("Up", AT(120, 60, 20, 42),
                       "'ui_bar': {'value': 0.5, 'direction': 'up', 'color': '#00ff00'}"),
                  ROOT("Window", AT(0, 120, 60, 40), "'ui_scroll': {'vertical': false}"),
                  CHILD("Large", "Window", "'size': [200, 200]", "'ui_image': {}")),
             "", "");

    assert_int_equal(color_at(&image, 10, 29), RED);
    assert_int_equal(color_at(&image, 9, 29) | color_at(&image, 10, 30), BLACK);
    assert_near(ink(&image, 0, 25, 15, 1, 1), 0.5, 0.01);
    assert_near(ink(&image, 2, 25, 15, 1, 1), 0.5, 0.01);

    assert_near(ink(&image, 0, 45, 5, 50, 50), REED_PI * 20 * 20, 2);
    assert_int_in_range(reed_image_pixel(&image, 55, 16)[0], 20, 235);
    assert_near(ink(&image, 0, 120, 10, 10, 30), 300, 1);
    assert_near(ink(&image, 0, 160, 10, 15, 30), 450, 1);
    assert_near(ink(&image, 0, 150, 0, 50, 50), 450, 1);

    assert_int_equal(color_at(&image, 25, 70), GREEN);
    assert_int_not_equal(color_at(&image, 26, 70), GREEN);
    assert_int_equal(color_at(&image, 130, 81), GREEN);
    assert_int_not_equal(color_at(&image, 130, 80), GREEN);
    assert_near(ink(&image, 0, 0, 110, 256, 82), 60 * 40, 0.01);
}

static void images_are_sliced_fitted_and_free_of_fringes(void **state) {
    (void)state;
    write_pixels("frame.png", 5,
                 "rrggb"
                 "rrggb"
                 "ggwwg"
                 "bbggr");
    write_pixels("half.png", 2, "w.");
    write_pixels("flag.png", 4,
                 "rggb"
                 "rggb");
    write_pixels("arrow.png", 2,
                 "rr"
                 "rg");
    ReedImage image = draw(
        JOIN(ROOT("Frame", AT(10, 10, 60, 40),
                  "'ui_image': {'image': 'frame.png', 'slice': {'left': 2, 'top': 2, 'right': 1, "
                  "'bottom': 1}}"),
             ROOT("Paper", AT(100, 10, 40, 10), "'ui_image': {}"),
             ROOT("Half", AT(100, 10, 40, 10), "'ui_image': {'image': 'half.png'}"),
             ROOT("Cover", AT(10, 60, 20, 20), "'ui_image': {'image': 'flag.png', 'fit': 'cover'}"),
             ROOT("Contain", AT(50, 60, 20, 20),
                  "'ui_image': {'image': 'flag.png', 'fit': 'contain'}"),
             ROOT("Gone", AT(100, 60, 20, 20), "'ui_image': {'image': 'gone.png'}"),
             "{'components': {'ui_cursor': "
             "{'image': 'arrow.png', 'hotspot': "
             "[0.5, 0.5]}}}"),
        "1 mouse move 200 100", "");

    assert_int_equal(color_at(&image, 11, 11), RED);
    assert_int_equal(color_at(&image, 12, 11), GREEN);
    assert_int_equal(color_at(&image, 68, 10), GREEN);
    assert_int_equal(color_at(&image, 69, 11), BLUE);
    assert_int_equal(color_at(&image, 12, 12) & color_at(&image, 68, 48), WHITE);
    assert_int_equal(color_at(&image, 69, 49), RED);

    assert_near(ink(&image, 0, 100, 10, 40, 10), 400, 1);
    assert_near(ink(&image, 1, 10, 60, 20, 20), 400, 0.01);
    assert_int_equal(color_at(&image, 50, 65), RED);
    assert_int_equal(color_at(&image, 50, 64), BLACK);
    assert_int_equal(color_at(&image, 110, 70), BLACK);

    assert_int_equal(color_at(&image, 199, 99), RED);
    assert_int_equal(color_at(&image, 200, 100), GREEN);
}

/// How many pixels of a row are neither black nor white.
static int count_grey(const ReedImage *image, uint32_t y) {
    int count = 0;
    for (uint32_t x = 0; x < image->width; x++) {
        count += color_at(image, x, y) != BLACK && color_at(image, x, y) != WHITE;
    }
    return count;
}

static void a_button_and_the_cursor_have_an_image_for_each_state(void **state) {
    (void)state;
    write_pixels("rest.png", 1, "r");
    write_pixels("hover.png", 1, "g");
    write_pixels("held.png", 1, "b");
#define IMAGES "'image': 'rest.png', 'hover_image': 'hover.png', 'pressed_image': 'held.png'"
    const char *entities = JOIN(ROOT("Far", AT(10, 100, 60, 40), "'ui_button': {" IMAGES "}"),
                                ROOT("Near", AT(10, 10, 60, 40), "'ui_button': {" IMAGES "}"),
                                "{'components': {'ui_cursor': {" IMAGES ", 'size': [20, 20]}}}");

    // The cursor hangs out of the button's corner.
    ReedImage hovered = draw(entities, "1 mouse move 65 45", "");
    assert_int_equal(color_at(&hovered, 30, 120), RED);
    assert_int_equal(color_at(&hovered, 30, 30), GREEN);
    assert_int_equal(color_at(&hovered, 80, 60), GREEN);

    ReedImage held = draw(entities, "1 mouse move 65 45\n2 mouse down left", "");
    assert_int_equal(color_at(&held, 30, 30), BLUE);
    assert_int_equal(color_at(&held, 80, 60), BLUE);
}

static void text_is_drawn_at_the_size_that_it_is_shown(void **state) {
    (void)state;
    // A unit is ten pixels here. A capital is 0.698 em high, and its stem has two edges.
    ReedImage image =
        draw(ROOT("I", "", "'ui_text': {'text': 'I', 'size': 10, 'color': '#ffffff'}"), "",
             "--set=ui.size=[25.6,19.2]");
    assert_near(ink(&image, 0, 128, 0, 1, 192), 69.8, 0.5);
    assert_near(ink(&image, 0, 128, 0, 1, 96), 69.8 / 2, 1);
    assert_true(count_grey(&image, 96) <= 2);
}

static void text_has_outlines_shadows_accents_and_chinese(void **state) {
    (void)state;
    copy_chinese_font();
    test_write("a.theme.json", json("{'format': 1, 'fallback_fonts': ['chinese.ttc'], 'styles': "
                                    "{'default': {'font_size': 50, 'color': '#ff0000'}}}"));
    ReedImage image =
        draw(JOIN(ROOT("Outlined", AT(0, 0, 60, 80),
                       "'ui_text': {'text': 'I', 'align': 'center', 'outline': 3, 'outline_color': "
                       "'#00ff00'}"),
                  ROOT("Shadowed", AT(60, 0, 90, 80),
                       "'ui_text': {'text': 'I', 'shadow': [40, 0], 'shadow_color': '#0000ff'}"),
                  ROOT("N", AT(0, 100, 50, 80), "'ui_text': {'text': 'N'}"),
                  ROOT("Eñe", AT(50, 100, 50, 80), "'ui_text': {'text': 'Ñ'}"),
                  ROOT("Three", AT(150, 100, 50, 80), "'ui_text': {'text': '三'}")),
             "", "--set=ui.theme=a.theme.json");

    assert_near(ink(&image, 1, 0, 40, 60, 1), 2 * 3, 0.5);
    assert_near(ink(&image, 2, 100, 0, 40, 80), ink(&image, 0, 60, 0, 40, 80), 0.5);
    assert_true(ink(&image, 2, 100, 0, 40, 80) > 100);

    assert_near(ink(&image, 0, 0, 100, 50, 21), 0, 0);
    assert_true(ink(&image, 0, 50, 100, 50, 21) > 30);

    int strokes = 0;
    for (uint32_t y = 101; y < 180; y++) {
        strokes += color_at(&image, 175, y) != BLACK && color_at(&image, 175, y - 1) == BLACK;
    }
    assert_int_equal(strokes, 3);
}

static void a_theme_takes_back_bold_and_shadow(void **state) {
    (void)state;
    test_write(
        "a.theme.json",
        json("{'styles': {'default': {'font_size': 26, 'color': '#ff0000'}, 'hud': "
             "{'bold': false, 'outline': 0, 'shadow': [0, 0], 'shadow_color': '#0000ff'}}}"));
    ReedImage image =
        draw(JOIN(ROOT("Plain", AT(0, 0, 100, 50), "'ui_text': {'text': 'Reed'}"),
                  ROOT("Hud", AT(0, 50, 100, 50) "'style': 'hud'", "'ui_text': {'text': 'Reed'}")),
             "", "--set=ui.theme=a.theme.json");

    assert_true(ink(&image, 0, 0, 0, 100, 50) > 100);
    assert_near(ink(&image, 0, 0, 50, 100, 50), ink(&image, 0, 0, 0, 100, 50), 0.5);
    assert_near(ink(&image, 2, 0, 50, 100, 50), 0, 0);
}

static void every_state_of_a_button_can_be_told_apart(void **state) {
    (void)state;
    ReedImage image = draw(
        JOIN(ROOT("Plain", AT(10, 10, 60, 40), "'ui_button': {}"),
             ROOT("Hovered", AT(90, 10, 60, 40), "'ui_button': {}"),
             ROOT("Held", AT(170, 10, 60, 40) "'autofocus': true", "'ui_button': {}"),
             ELEMENT("Off", "'disabled': ['ui_button'], ", AT(10, 70, 60, 40), "'ui_button': {}")),
        "1 mouse move 100 20\n2 key down Return", "");

    double plain = ink(&image, 2, 40, 30, 1, 1);
    assert_int_equal(color_at(&image, 40, 30), 0x364154);
    assert_true(ink(&image, 2, 120, 30, 1, 1) > plain + 0.05);
    assert_true(ink(&image, 2, 200, 30, 1, 1) < plain - 0.05);
    assert_true(ink(&image, 2, 40, 90, 1, 1) < plain / 2);
    assert_int_equal(color_at(&image, 200, 6), WHITE);
    assert_int_equal(color_at(&image, 120, 6) | color_at(&image, 10, 10), BLACK);
}

static void text_too_large_for_the_atlas_makes_it_grow(void **state) {
    (void)state;
    const char *entities = "";
    for (int size = 490; size < 510; size++) {
        entities = test_format(
            "%s{'components': {'ui_text': {'text': 'W', 'size': %d, 'color': '#0000ff'}}},",
            entities, size);
    }
    ReedImage image = draw(
        test_format("%s" ROOT("I", "", "'ui_text': {'text': 'I', 'size': 100, 'color': '#ffffff'}"),
                    entities),
        "", "");
    assert_near(ink(&image, 0, 128, 0, 1, 192), 69.8, 0.5);
}

static bool shows(const char *window, uint32_t x, uint32_t y, uint32_t color) {
    ReedImage image = desktop_capture(window);
    return image.width > x && color_at(&image, x, y) == color;
}

static void a_real_window_is_clicked_typed_in_and_pasted_into(void **state) {
    (void)state;
    desktop_start();
    write_ui_game(
        JOIN(BLACK_SKY, ROOT("Name", AT(0, 0, 200, 50), "'ui_text_field': {}"),
             ROOT("Done", AT(0, 60, 100, 50), "'ui_button': {}"),
             ROOT("Lamp", AT(120, 60, 50, 50), "'ui_image': {}")),
        "HEARD = {click = true, submit = true}\n"
        "local colors = {ab = '#00ff00', abab = '#0000ff'}\n"
        "function TICK()\n"
        "  local text, typing = reed.find('Name').ui_text_field.text, reed.ui.focused()\n"
        "  reed.find('Lamp').ui_image.color = colors[text] or typing and '#ff0000' or '#ffffff'\n"
        "  if reed.input.mouse_pressed('left') or reed.input.key_pressed('A') then print('leak') "
        "end\n"
        "  if reed.ui.focused() == reed.find('Done') then reed.find('Lamp').ui_image.color = "
        "'#ffffff' end\n"
        "end");
    const char *window = DESKTOP_RUN("play", "--size=200x120", "--set=ui.scaling=none",
                                     "--set=render.shadow_size=256");

    XDOTOOL("mousemove", "--window", window, "50", "25", "click", "1");
    WAIT_UNTIL(shows(window, 140, 80, RED));
    XDOTOOL("type", "ab");
    WAIT_UNTIL(shows(window, 140, 80, GREEN));
    XDOTOOL("key", "ctrl+a", "ctrl+c", "End", "ctrl+v");
    WAIT_UNTIL(shows(window, 140, 80, BLUE));
    XDOTOOL("key", "Return", "mousemove", "--window", window, "50", "85", "click", "1");
    WAIT_UNTIL(shows(window, 140, 80, WHITE));

    assert_string_equal(assert_status(desktop_finish(true), 0).output.data,
                        "Name\tclick\nName\tsubmit\tabab\nDone\tclick\n");
}

static void text_is_aligned_upright_and_a_placeholder_is_translated(void **state) {
    (void)state;
    test_write("translations/en.strings.json", json("{'strings': {'hint': 'Name'}}"));
    ReedImage image = draw(
        JOIN(ROOT("Top", AT(0, 0, 40, 120), "'ui_text': {'text': 'x', 'vertical_align': 'top'}"),
             ROOT("Bottom", AT(40, 0, 40, 120),
                  "'ui_text': {'text': 'x', 'vertical_align': 'bottom'}"),
             ROOT("Keyed", AT(100, 0, 150, 50), "'ui_text_field': {'placeholder_key': 'hint'}"),
             ROOT("Plain", AT(100, 60, 150, 50), "'ui_text_field': {'placeholder': 'Name'}"),
             ROOT("Bare", AT(100, 120, 150, 50), "'ui_text_field': {}")),
        "", "");

    double letter = ink(&image, 1, 0, 0, 40, 40);
    assert_true(letter > 10);
    assert_near(ink(&image, 1, 40, 80, 40, 40), letter, 1);
    assert_near(ink(&image, 1, 0, 0, 80, 120), 2 * letter, 1);

    double plain = ink(&image, 1, 100, 60, 150, 50);
    assert_near(ink(&image, 1, 100, 0, 150, 50), plain, 0.5);
    assert_true(plain > ink(&image, 1, 100, 120, 150, 50) + 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_what_geometry_says),
        cmocka_unit_test(images_are_sliced_fitted_and_free_of_fringes),
        cmocka_unit_test(a_button_and_the_cursor_have_an_image_for_each_state),
        cmocka_unit_test(text_is_drawn_at_the_size_that_it_is_shown),
        cmocka_unit_test(text_has_outlines_shadows_accents_and_chinese),
        cmocka_unit_test(a_theme_takes_back_bold_and_shadow),
        cmocka_unit_test(every_state_of_a_button_can_be_told_apart),
        cmocka_unit_test(text_too_large_for_the_atlas_makes_it_grow),
        cmocka_unit_test(a_real_window_is_clicked_typed_in_and_pasted_into),
        cmocka_unit_test(text_is_aligned_upright_and_a_placeholder_is_translated),
    };
    return RUN_TESTS(tests);
}
