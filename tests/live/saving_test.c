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
    write_module("Clock", "'public_dependencies': ['runtime']",
                 test_format("REED_COMPONENT() typedef struct Watch { %s int32_t seen; } Watch;",
                             more_fields),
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

static void test_the_editor_s_window_follows_asleep_and_in_play(void **state) {
    (void)state;
    write_clock_project();
    EDITOR_START(".");
    editor_click("outliner/Tower");
    assert_string_equal(editor_text("inspector/watch/seen"), "8");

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
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_headless_game_takes_in_saves_and_outlives_a_mistake),
        cmocka_unit_test(test_the_editor_s_window_follows_asleep_and_in_play),
    };
    return RUN_TESTS(tests);
}
