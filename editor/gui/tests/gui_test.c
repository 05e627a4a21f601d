// Widgets in a real window, with input that the test makes up. It all arrives at once, as it does
// after a slow frame.
#include "desktop.h"

#include <reed/gui_frame.h>
#include <reed/panel.h>

#include <SDL3/SDL_events.h>

#include <stdlib.h>

typedef struct Form {
    ReedGui *gui;
    ReedDesktop *desktop;
    double width, count;
    ReedText name;
    ReedColor color;
    uint32_t finishes, picked_row;
    bool was_chosen;
    const char *dropped;
} Form;

static void draw_menu(Form *form) {
    ReedGui *gui = form->gui;
    if (reed_gui_begin_menu(gui, "File")) {
        reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Save", "Ctrl+S", REED_ICON_SAVE});
        if (reed_gui_begin_menu(gui, "Recent ##%s")) {
            form->was_chosen |= reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Cave"});
            reed_gui_end_menu(gui);
        }
        reed_gui_end_menu(gui);
    }
    reed_gui_label(gui, "", 0);
}

static void draw_rows(Form *form) {
    ReedGui *gui = form->gui;
    reed_gui_begin_region(gui, "list", &(ReedGuiRegion){0});
    ReedGuiDrop drop = reed_gui_drop_target(gui, REED_DRAG_FILES, reed_gui_room(gui));
    form->dropped = drop.is_dropped ? test_format("%s", drop.text) : form->dropped;

    // The rows all have one label, and are told apart all the same.
    ReedGuiRows rows = reed_gui_begin_rows(gui, 100000, REED_GUI_ROW_HEIGHT);
    assert_true(rows.end - rows.first < 20);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        if (reed_gui_row(gui, &(ReedGuiRow){i, "row###row 草地", .icon = REED_ICON_MESH})) {
            form->picked_row = i;
        }
    }
    reed_gui_end_rows(gui, &rows);
    reed_gui_end_region(gui);
}

static void settle(Form *form) {
    ReedGui *gui = form->gui;
    while (reed_gui_time_to_frame(gui) == 0) {
        reed_gui_begin_frame(gui, 0);
        reed_gui_begin_pane(gui, "form", reed_gui_screen(gui),
                            &(ReedGuiRegion){.padding = 8, .background = REED_GUI_SURFACE});
        draw_menu(form);

        ReedGuiNumber whole = {0, 10, .is_integer = true, .unit = "kg"};
        form->finishes +=
            reed_gui_number(gui, "width", &form->width, &(ReedGuiNumber){.speed = 0.1}).finished;
        reed_gui_number(gui, "count", &form->count, &whole);
        reed_gui_text_field(gui, "name", &form->name, NULL);
        reed_gui_color(gui, "color", &form->color, false, false);
        draw_rows(form);

        reed_gui_end_pane(gui);
        reed_gui_end_frame(gui);
    }
}

static ReedVec2 corner_of(Form *form, const char *path) {
    settle(form);
    const char *marks = reed_gui_marks(form->gui);
    const char *wanted = test_format(" form/%s\t", path);
    assert_contains(marks, wanted);

    char *line = strstr(marks, wanted);
    while (line > marks && line[-1] != '\n') {
        line--;
    }
    float x = strtof(line, &line);
    return (ReedVec2){x + 8, strtof(line, NULL) + 8};
}

static void send(Form *form, ReedEvent event) {
    reed_gui_add_event(form->gui, &event);
}

static void press_at(Form *form, ReedVec2 point) {
    send(form, (ReedEvent){REED_EVENT_MOUSE_POSITION, .x = point.x, .y = point.y});
    send(form, (ReedEvent){REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, true});
}

static void release(Form *form) {
    send(form, (ReedEvent){REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, false});
}

static void click(Form *form, const char *path) {
    press_at(form, corner_of(form, path));
    release(form);
}

static void tap(Form *form, const char *key) {
    send(form, (ReedEvent){REED_EVENT_KEY, reed_key_from_name(key), true});
    send(form, (ReedEvent){REED_EVENT_KEY, reed_key_from_name(key), false});
}

static void type(Form *form, const char *text, const char *last_key) {
    for (; *text; text++) {
        send(form, (ReedEvent){REED_EVENT_TEXT, (uint32_t)*text});
    }
    tap(form, last_key);
    settle(form);
}

static void check_typed_numbers(Form *form) {
    click(form, "width");
    type(form, "(1,5 + 2) * -2", "Tab");
    type(form, "99", "Return");
    assert_near(form->width, -7, 0);
    assert_near(form->count, 10, 0);

    static const char *const refused[] = {"1 / 0", "3 +", "(4", "5 m", "1e999"};
    for (size_t i = 0; i < REED_COUNT(refused); i++) {
        click(form, "width");
        type(form, refused[i], "Return");
    }
    click(form, "width");
    type(form, "3", "Escape");
    assert_near(form->width, -7, 0);

    // A click elsewhere keeps what was typed.
    click(form, "count");
    type(form, "2.6", "End");
    click(form, "width");
    type(form, "", "Return");
    assert_near(form->count, 3, 0);
}

static void drag_width(Form *form, float distance) {
    ReedVec2 start = corner_of(form, "width");
    press_at(form, start);
    send(form, (ReedEvent){REED_EVENT_MOUSE_POSITION, .x = start.x + distance, .y = start.y});
    send(form, (ReedEvent){REED_EVENT_MOUSE_MOVE, .x = distance});
}

static void check_dragged_numbers(Form *form) {
    form->finishes = 0;
    drag_width(form, 25);
    release(form);
    settle(form);
    assert_near(form->width, -4.5, 0);
    assert_int_equal(form->finishes, 1);

    drag_width(form, 40);
    tap(form, "Escape");
    release(form);
    settle(form);
    assert_near(form->width, -4.5, 0);
}

static void check_text(Form *form) {
    click(form, "name");
    type(form, "a name that outgrows its first few bytes", "Backspace");

    // On a French keyboard, A is where Q is on others.
    reed_clipboard_set("草地");
    send(form, (ReedEvent){REED_EVENT_KEY, reed_key_from_name("Left Ctrl"), true});
    settle(form);
    assert_string_equal(form->name.text, "a name that outgrows its first few byte");
    send(form, (ReedEvent){REED_EVENT_KEY, reed_key_from_name("Q"), true, .letter = 'a'});
    tap(form, "V");
    send(form, (ReedEvent){REED_EVENT_FOCUS_LOST});
    type(form, "!", "Return");
    assert_string_equal(form->name.text, "草地!");
}

/// As SDL reports a drop from a file manager.
static void drop_files(Form *form, ReedVec2 place) {
    SDL_Event events[] = {
        {.drop = {SDL_EVENT_DROP_FILE, .x = place.x, .y = place.y, .data = "/a b.glb"}},
        {.drop = {SDL_EVENT_DROP_FILE, .x = place.x, .y = place.y, .data = "/c.png"}},
        {.drop = {SDL_EVENT_DROP_COMPLETE}},
    };
    for (size_t i = 0; i < REED_COUNT(events); i++) {
        assert_true(SDL_PushEvent(&events[i]));
    }

    ReedDesktopNews news = reed_desktop_news(form->desktop);
    reed_gui_add_news(form->gui, &news);
}

static void check_popups_and_rows(Form *form) {
    click(form, "File");
    click(form, "File/Recent ##%s");
    click(form, "File/Recent ##%s/Cave");
    settle(form);
    assert_true(form->was_chosen && !reed_gui_has_popup(form->gui));

    // The picker's top left is white.
    click(form, "color");
    click(form, "color/picker");
    type(form, "", "Escape");
    assert_true(form->color.g > 0.7f && !reed_gui_has_popup(form->gui));

    ReedVec2 first = corner_of(form, "list/row###row 草地");
    press_at(form, (ReedVec2){first.x, first.y + 2 * REED_GUI_ROW_HEIGHT});
    release(form);
    drop_files(form, first);
    settle(form);
    assert_int_equal(form->picked_row, 2);
    assert_string_equal(form->dropped, "/a b.glb\n/c.png");
}

static void widgets_see_every_click_and_key(void **state) {
    (void)state;
    desktop_start();
    ReedError error;
    ReedWindow *window = reed_window_create(&(ReedWindowDesc){"gui", 480, 480}, &error);
    assert_non_null(window);
    ReedDesktop *desktop = reed_desktop_create(window);
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){window}, &error);
    Form form = {reed_gui_create(&(ReedGuiDesc){window, desktop, gpu, true}, &error), desktop,
                 .color = {1, 0, 0, 1}};
    assert_non_null(form.gui);

    // A minimised window has no size. It gives no image, and the frames that follow are drawn.
    assert_int_equal(reed_surface_acquire(gpu, 480, 0).generation, 0);
    assert_int_equal(reed_surface_acquire(gpu, 0, 480).generation, 0);
    assert_true(reed_gpu_check(gpu, NULL));

    check_typed_numbers(&form);
    check_dragged_numbers(&form);
    check_text(&form);
    check_popups_and_rows(&form);

    assert_true(reed_gui_has_changed(form.gui));
    assert_true(reed_gui_save_picture(form.gui, "form.png", &error));
    assert_false(reed_gui_has_changed(form.gui));
    ReedImage picture = read_png("form.png");
    assert_memory_equal(reed_image_pixel(&picture, 2, 2), "\x23\x26\x2c\xff", 4);

    reed_text_free(&form.name);
    reed_gui_destroy(form.gui);
    reed_gpu_destroy(gpu);
    reed_desktop_destroy(desktop);
    reed_window_destroy(window);
}

static void a_search_needs_each_word_in_any_case(void **state) {
    (void)state;
    assert_true(reed_gui_matches("", "Crate"));
    assert_true(reed_gui_matches(" lamp  STREET ", "Street Lamp 3"));
    assert_true(reed_gui_matches("кол é", "КОЛОДЕЦ École"));
    assert_false(reed_gui_matches("lamp post", "Street Lamp"));
    assert_false(reed_gui_matches("crates", "Crate"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widgets_see_every_click_and_key),
        cmocka_unit_test(a_search_needs_each_word_in_any_case),
    };
    return RUN_TESTS(tests);
}
