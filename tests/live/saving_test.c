// Saving C files under the real program.
#include "editor_window.h"
#include "garage.h"

#include <stdio.h>

#define CLOCK_SOURCE "source/Clock/Private/Clock.c"

// clang-format off
/// A module tells the test what has run by making a file of that name.
static const char mark[] = "#include <reed/file.h>\n" CODE(
    static void mark(const char *name) {
        if (reed_file_info(name).kind == REED_FILE_MISSING) {
            reed_file_write_cache(name, reed_string(""), NULL);
        }
    });

static const char clock[] = CODE(
    static void tick(ReedContext context, ReedBatch batch) {
        Watch *watches = reed_column_write_batch(REED_COLUMN(context.world, Watch), batch);
        REED_BATCH_EACH(i, batch) { watches[i].seen |= VERSION; }
        mark("tick" LABEL);
    }
    static void *create(ReedGpu *gpu, const ReedRenderLayouts *layouts) { return REED_NEW(int); }
    static void draw(void *state, const ReedRenderFrame *frame) { mark("pass" LABEL); }
    static bool startup(ReedHost *host, ReedError *error) {
        static const ReedSystem system = {"clock", .aspect = {.all = {REED_TYPE(Watch)}},
                                          .process = tick};
        static const ReedRenderPass pass = {"mark", .create = create, .destroy = reed_free, .draw = draw};
        reed_host_provide(host, REED_SYSTEM_SERVICE, &system);
        reed_host_provide(host, REED_RENDER_PASS_SERVICE, &pass);
        return true;
    }
    REED_MODULE(Clock, .types = &reed_Clock_types, .startup = startup););

/// Nothing else names this component. Its icon is a filled square.
static const char bell[] = CODE(
    REED_COMPONENT(.icon = "R0 0 16 16 F", .icon_color = 0xff0000, .icon_in_viewport = true)
    typedef struct Bell { float pitch REED_FIELD(.initial = 440); } Bell;);

static const char notes[] = CODE(
    static void draw(void *state, ReedGui *gui) {
        reed_gui_button(gui, LABEL, &(ReedGuiButton){LABEL});
    }
    static bool startup(ReedHost *host, ReedError *error) {
        static const ReedPanel panel = {"notes", "Notes", .area = REED_AREA_LEFT, .draw = draw};
        reed_host_provide(host, REED_PANEL_SERVICE, &panel);
        return true;
    }
    REED_MODULE(Notes, .startup = startup););
// clang-format on

static const char *clock_source(int version) {
    return test_format("#include <reed/game.h>\n#include <reed/render_pass.h>\n"
                       "#define VERSION %d\n#define LABEL \"%d\"\n%s\n%s",
                       version, version, mark, clock);
}

static void write_clock(int version, const char *more_fields) {
    write_module(
        "Clock", "'public_dependencies': ['runtime']",
        test_format("REED_COMPONENT() typedef struct Watch { %s int32_t seen; } Watch;\n%s",
                    more_fields, bell),
        clock_source(version));
}

static void write_clock_project(void) {
    write_project("{'name': 'Tower', 'components': {'watch': {'seen': 8}}},"
                  "{'components': {'camera': {}}}");
    write_clock(1, "");
}

static bool exists(const char *path) {
    return reed_file_info(path).kind != REED_FILE_MISSING;
}

/// As Vim does: the old file is moved aside, and a new one takes its name.
static void save_clock_by_renaming(const char *source) {
    test_write(CLOCK_SOURCE ".new", test_format("#include <Clock.h>\n%s", source));
    assert_int_equal(rename(CLOCK_SOURCE, CLOCK_SOURCE "~"), 0);
    assert_int_equal(rename(CLOCK_SOURCE ".new", CLOCK_SOURCE), 0);
}

static ReedProcess *player;

static void stop_player(void) {
    if (player) {
        reed_process_interrupt(player);
        test_finish(player);
    }
}

static void test_a_headless_game_takes_in_saves_and_outlives_a_mistake(void **state) {
    (void)state;
    write_clock_project();
    test_write("log", "");
    program_isolate();
    test_at_end(stop_player);
    player = reed_process_start(
        (const char *const[]){"sh", "-c", "exec nice \"$0\" play --headless --dump=- 2>log",
                              REED_PROGRAM, NULL},
        NULL);
    WAIT_UNTIL(exists("tick1"));

    save_clock_by_renaming("int f(void) {\n    return missing;\n}");
    WAIT_UNTIL(strstr(test_read("log").text, CLOCK_SOURCE ":3:12: error: "));
    assert_true(reed_file_remove("tick1", NULL));
    WAIT_UNTIL(exists("tick1"));

    save_clock_by_renaming(clock_source(2));
    WAIT_UNTIL(exists("tick2"));

    reed_process_interrupt(player);
    ReedProcessResult result = test_finish(player);
    player = NULL;
    assert_status(result, 0);
    assert_contains(test_read("log").text, "reloaded Clock");
    const ReedJsonValue *tower =
        dumped_entity(parse_json(reed_bytes_string(result.output)), "Tower");
    assert_near(json_at(tower, "components.watch.seen")->number, 8 | 1 | 2, 0);
}

static void write_notes(const char *label) {
    write_module("Notes", "'type': 'Editor', 'private_dependencies': ['gui']", "",
                 test_format("#include <reed/panel.h>\n#define LABEL \"%s\"\n%s", label, notes));
}

/// Whether a row begins with a square of one colour, of which this channel is the strongest.
static bool shows_square(const char *path, int channel) {
    enum {
        SIDE = 12,
        REACH = 64
    };
    EditorPlace place = editor_find(path);
    ReedImage picture = editor_capture();
    for (int left = place.x; left < place.x + REED_MIN(place.width, REACH); left++) {
        int count = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const uint8_t *pixel = reed_image_pixel(&picture, left + i % SIDE,
                                                    place.y + (place.height - SIDE) / 2 + i / SIDE);
            count += pixel[channel] > 200 && pixel[2 - channel] < 128;
        }
        if (count == SIDE * SIDE) {
            return true;
        }
    }
    return false;
}

static void add_a_bell(void) {
    enum {
        RED = 0,
        BLUE = 2
    };
    assert_false(editor_has("viewport/icon/Tower") || shows_square("outliner/Tower", RED));
    editor_click("inspector/add component");
    editor_type("bell");
    assert_true(shows_square("inspector/Bell", BLUE));
    editor_key("Return");
    editor_fill("inspector/bell/pitch", "330");
    editor_key("ctrl+s");
    assert_true(shows_square("inspector/bell/section header", BLUE));
    assert_true(shows_square("outliner/Tower", RED));

    // The gizmo would cover it.
    editor_point_at(editor_center("viewport/picture"));
    editor_key("q");
    assert_true(shows_square("viewport/icon/Tower", RED));
    editor_save_picture("own_icon");
}

static void check_the_bell_in_a_game(void) {
    test_write("scripts/main.lua", "reed.system('ring', {all = 'bell'}).update = function()\n"
                                   "  local bell = reed.find('Tower').bell\n"
                                   "  print(bell.pitch) bell.pitch = 220\nend");
    ReedProcessResult run = REED_OK("play", "--headless", "--ticks=1", "--record=run.replay");
    assert_string_equal(run.output.data, "330.0\n");
    REED_OK("play", "--headless", "--replay=run.replay");

    test_write("scripts/main.lua", "reed.system('ring', {all = 'bell'}).update = function() end");
    assert_contains(assert_status(REED("play", "--headless", "--replay=run.replay"), 1).log.data,
                    "tick 1");

    REED_OK("api", "--reference=api.md");
    assert_contains(test_read("api.md").text, "`pitch`");
}

static void test_the_editor_s_window_follows_asleep_and_in_play(void **state) {
    (void)state;
    write_clock_project();
    EDITOR_START(".");
    editor_click("outliner/Tower");
    assert_string_equal(editor_text("inspector/watch/seen"), "8");
    add_a_bell();

    // Nothing is sent to the window, so it sleeps.
    write_clock(2, "float chime REED_FIELD(.initial = 12);");
    write_notes("first");
    WAIT_UNTIL(exists("pass2"));
    EDITOR_AWAIT(editor_has("inspector/watch/chime"));
    assert_string_equal(editor_text("inspector/watch/chime"), "12");

    editor_key("F5");
    WAIT_UNTIL(exists("tick2"));
    write_clock(4, "");
    WAIT_UNTIL(exists("tick4") && exists("pass4"));
    EDITOR_AWAIT(!editor_has("inspector/watch/chime"));
    assert_string_equal(editor_text("inspector/watch/seen"), "14");
    editor_click("toolbar/stop");

    EDITOR_MENU("Window", "Notes");
    assert_true(editor_has("notes/first"));
    write_notes("second");
    EDITOR_AWAIT(editor_has("notes/second"));

    editor_click("bottom tabs/console");
    save_clock_by_renaming("\nmistake here;");
    EDITOR_AWAIT(strcmp(editor_text("console/errors"), "1") == 0);
    editor_save_picture("live");
    assert_contains(assert_status(desktop_finish(true), 0).log.data, CLOCK_SOURCE ":3:1: error: ");

    write_clock(4, "");
    check_the_bell_in_a_game();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_headless_game_takes_in_saves_and_outlives_a_mistake),
        cmocka_unit_test(test_the_editor_s_window_follows_asleep_and_in_play),
    };
    return RUN_TESTS(tests);
}
