// Both panels in the test's own process, for what no key or click can bring about: an inspector of
// a module's own, and files that are dropped from the desktop.
#include "desktop.h"

#include <reed/assets_panel.h>
#include <reed/gui_frame.h>
#include <reed/inspector.h>
#include <reed/visuals.h>

#include <stdlib.h>

#define CROWD_SIZE 500

static struct {
    ReedProject *project;
    ReedDesktop *desktop;
    ReedOpenPanel panels[2];
    ReedWorkspace workspace;
} bench;

static void draw_light(ReedSheet *sheet, void *value) {
    ReedLight *light = value;
    reed_sheet_field(sheet, "range");
    reed_sheet_row(sheet, "Mood", NULL);
    if (reed_gui_button(reed_sheet_gui(sheet), "dim", &(ReedGuiButton){"Dim"})) {
        light->intensity = 0.25f;
        reed_sheet_touch(sheet, &light->intensity, sizeof light->intensity, REED_EDIT_AT_ONCE);
    }
}

static void open_editor(void) {
    static const ReedInspector light = {"ReedLight", .draw = draw_light};
    ReedWorkspace *workspace = &bench.workspace;
    ReedProblems problems = {0};
    workspace->host = reed_host_create();
    assert_true(reed_engine_start(workspace->host, NULL) &&
                reed_host_start(workspace->host, "editor", NULL));
    reed_host_provide(workspace->host, REED_INSPECTOR_SERVICE, &light);

    bench.project = reed_project_open("game", reed_host_types(workspace->host), &problems);
    workspace->editor = reed_editor_create(workspace->host, bench.project, NULL);
    assert_non_null(workspace->editor);
}

static void open_panels(void) {
    REED_OK("new", "game", "--template", "empty");
    desktop_start();
    ReedWorkspace *workspace = &bench.workspace;
    *workspace = (ReedWorkspace){.panels = bench.panels};
    open_editor();

    workspace->window = reed_window_create(&(ReedWindowDesc){"Panels", 800, 600}, NULL);
    bench.desktop = reed_desktop_create(workspace->window);
    workspace->gpu = reed_gpu_create(&(ReedGpuDesc){0}, NULL);
    workspace->gui = reed_gui_create(
        &(ReedGuiDesc){workspace->window, bench.desktop, workspace->gpu, true}, NULL);
    assert_non_null(workspace->gui);

    REED_SERVICE_EACH(ReedPanel, panel, workspace->host, REED_PANEL_SERVICE) {
        if (strcmp(panel->name, "assets") == 0 || strcmp(panel->name, "inspector") == 0) {
            bench.panels[workspace->panel_count++] =
                (ReedOpenPanel){panel, panel->create(workspace)};
        }
    }
}

static void close_panels(void) {
    ReedWorkspace *workspace = &bench.workspace;
    for (uint32_t i = workspace->panel_count; i-- > 0;) {
        bench.panels[i].panel->destroy(bench.panels[i].state);
    }

    reed_gui_destroy(workspace->gui);
    reed_gpu_destroy(workspace->gpu);
    reed_desktop_destroy(bench.desktop);
    reed_window_destroy(workspace->window);
    reed_editor_destroy(workspace->editor);
    reed_project_close(bench.project);
    reed_host_destroy(workspace->host);
}

static void settle(void) {
    ReedGui *gui = bench.workspace.gui;
    for (reed_gui_request_frame(gui, 0); reed_gui_time_to_frame(gui) == 0;
         reed_gui_end_frame(gui)) {
        reed_gui_begin_frame(gui, 0);
        for (uint32_t i = 0; i < REED_COUNT(bench.panels); i++) {
            const ReedOpenPanel *open = &bench.panels[i];
            open->panel->update(open->state);
            reed_gui_begin_pane(gui, open->panel->name, (ReedRect){400 * (float)i, 0, 400, 600},
                                &(ReedGuiRegion){0});
            open->panel->draw(open->state, gui);
            reed_gui_end_pane(gui);
        }
    }
}

/// Gives the text of the widget whose path ends so, and a point on it; or null.
static const char *find(const char *path, ReedVec2 *point) {
    settle();
    const char *marks = reed_gui_marks(bench.workspace.gui);
    const char *found = strstr(marks, test_format("/%s\t", path));
    if (!found) {
        return NULL;
    }

    char *line = (char *)found;
    while (line > marks && line[-1] != '\n') {
        line--;
    }
    point->x = strtof(line, &line) + 8;
    point->y = strtof(line, NULL) + 8;
    found = strchr(found, '\t') + 1;
    return test_format("%.*s", (int)strcspn(found, "\n"), found);
}

static void send(ReedEvent event) {
    reed_gui_add_event(bench.workspace.gui, &event);
    settle();
}

/// Presses on a widget, and moves right by `distance`.
static void pull(const char *path, float distance) {
    ReedVec2 point = {0};
    assert_non_null(find(path, &point));
    send((ReedEvent){REED_EVENT_MOUSE_POSITION, .x = point.x, .y = point.y});
    send((ReedEvent){REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, true});
    send((ReedEvent){REED_EVENT_MOUSE_POSITION, .x = point.x + distance, .y = point.y});
    send((ReedEvent){REED_EVENT_MOUSE_MOVE, .x = distance});
}

static void let_go(void) {
    send((ReedEvent){REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, false});
}

static const char *evaluate(const char *line) {
    ReedText output = {0};
    ReedError error;
    if (!reed_editor_evaluate(bench.workspace.editor, line, &output, &error)) {
        fail_msg("%s", error.message);
    }

    const char *text = test_format("%s", reed_text_string(&output).text);
    reed_text_free(&output);
    return text;
}

/// How many of the crowd the Lua condition holds for, with `id` and its place `i`.
static long count_where(const char *condition) {
    return strtol(evaluate(test_format("local n = 0 for i, id in ipairs(crowd) do "
                                       "n = n + ((%s) and 1 or 0) end print(n)",
                                       condition)),
                  NULL, 10);
}

static void a_large_selection_is_compared_and_edited_whole(void **state) {
    (void)state;
    open_panels();
    evaluate(
        test_format("crowd = {} for i = 1, %d do crowd[i] = editor.create{components = {"
                    "light = {range = i == 400 and 3 or 4}, transform = {position = {i, 0, 0}}}} "
                    "end editor.select(crowd)",
                    CROWD_SIZE));

    ReedVec2 point;
    assert_string_equal(find("range/range", &point), "mixed");
    assert_null(find("intensity/intensity", &point));
    pull("light/dim", 0);
    let_go();
    assert_int_equal(count_where("editor.get(id, 'light', 'intensity') == 0.25"), CROWD_SIZE);
    assert_int_equal(count_where("editor.get(id, 'light', 'range') == 3"), 1);

    static const char is_raised[] = "editor.get(id, 'transform', 'position') == reed.vec3(i, 1, 0)";
    pull("position/y", 50);
    send((ReedEvent){REED_EVENT_KEY, reed_key_from_name("Escape"), true});
    send((ReedEvent){REED_EVENT_KEY, reed_key_from_name("Escape"), false});
    let_go();
    assert_int_equal(count_where(is_raised), 0);
    assert_string_equal(reed_editor_undo_name(bench.workspace.editor), "Set Intensity");

    pull("position/y", 50);
    let_go();
    assert_int_equal(count_where(is_raised), CROWD_SIZE);
    evaluate("editor.undo()");
    assert_int_equal(count_where(is_raised), 0);
    close_panels();
}

static void assert_sections_in_order(void) {
    static const char *const sections[] = {"transform", "wobble", "audio_listener"};
    float above = 0;
    for (size_t i = 0; i < REED_COUNT(sections); i++) {
        ReedVec2 point = {0};
        assert_non_null(find(test_format("%s/section header", sections[i]), &point));
        assert_true(point.y > above);
        above = point.y;
    }
}

static void the_projects_components_come_before_the_engines(void **state) {
    (void)state;
    open_panels();
    test_write("game/scripts/wobble.lua", "reed.component('wobble', { speed = 1.0 })");
    evaluate("editor.check_files()\n"
             "editor.select{editor.create{components = {audio_listener = {}, wobble = {}}}}");
    assert_sections_in_order();

    evaluate("editor.step()");
    assert_false(reed_entity_is_null(reed_editor_running_selection(bench.workspace.editor)));
    assert_sections_in_order();
    close_panels();
}

static void drop_on(const char *path, const char *files) {
    ReedVec2 point = {0};
    assert_non_null(find(path, &point));
    reed_gui_add_news(bench.workspace.gui,
                      &(ReedDesktopNews){.dropped = files, .drop_x = point.x, .drop_y = point.y});
    settle();
}

static void files_from_the_desktop_are_copied_as_one_step(void **state) {
    (void)state;
    open_panels();
    test_write("game/assets/заметка.txt", "old");
    test_write("desk/заметка.txt", "new");
    test_write("desk/pack/leaf.txt", "leaf");
    const char *desk = test_format("%s", reed_path_absolute("desk").text);

    drop_on("grid", test_format("%s/заметка.txt\n%s/pack", desk, desk));
    assert_string_equal(test_read("game/assets/заметка.txt").text, "old");
    assert_string_equal(test_read("game/assets/заметка 2.txt").text, "new");
    assert_string_equal(test_read("game/assets/pack/leaf.txt").text, "leaf");
    assert_string_equal(test_read("desk/pack/leaf.txt").text, "leaf");

    evaluate("editor.undo()");
    assert_string_equal(evaluate("print(table.concat(editor.files('assets'), ' '))"),
                        "assets/заметка.txt\n");

    drop_on("tree/scenes", test_format("%s/pack\n%s/gone", desk, desk));
    assert_string_equal(test_read("game/scenes/pack/leaf.txt").text, "leaf");
    assert_contains(find("report/paragraph", &(ReedVec2){0}), "no such file");
    close_panels();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_selection_is_compared_and_edited_whole),
        cmocka_unit_test(the_projects_components_come_before_the_engines),
        cmocka_unit_test(files_from_the_desktop_are_copied_as_one_step),
    };
    return RUN_TESTS(tests);
}
