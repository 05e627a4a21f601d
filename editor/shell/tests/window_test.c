// The window in this process, with a panel that a module of the test's own offers.
#include "desktop.h"

#include <reed/editor.h>
#include <reed/panel.h>

/// Is in the middle of an edit, as a drag would be, when the device fails.
static void draw(void *state, ReedGui *gui) {
    (void)gui;
    ReedWorkspace *workspace = state;
    if (!reed_editor_is_in_transaction(workspace->editor)) {
        reed_editor_begin(workspace->editor, "Rename");
        reed_edit_rename(reed_editor_document(workspace->editor), reed_name("crate"), "Box", NULL);
        reed_buffer_create(workspace->gpu, "saboteur", REED_BUFFER_STORAGE, (size_t)1 << 60);
    }
}

static bool offer_panel(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedPanel panel = {"saboteur", "Saboteur", .area = REED_AREA_CENTER, .draw = draw};
    reed_host_provide(host, REED_PANEL_SERVICE, &panel);
    return true;
}

static void a_failed_device_keeps_the_edits(void **state) {
    (void)state;
    desktop_start();
    write_project("{'id': 'crate', 'name': 'Crate'}");

    // It starts first, so that its panel is in front.
    static const ReedModule saboteur = {"saboteur", .startup = offer_panel};
    ReedError error;
    ReedHost *host = reed_host_create();
    reed_host_add(host, &saboteur);
    assert_true(reed_engine_start(host, &error) && reed_host_start(host, "saboteur", &error) &&
                reed_host_start(host, "editor", &error));

    ReedProblems problems = {0};
    ReedProject *project = reed_project_open(".", reed_host_types(host), &problems);
    ReedEditor *editor = reed_editor_create(host, project, &error);
    assert_true(reed_editor_open(editor, "scenes/main.scene.json", &error));

    const ReedEditorWindow *window = reed_host_service(host, REED_EDITOR_WINDOW_SERVICE);
    assert_false(window->run(editor, &(ReedEditorOptions){0}, NULL, &error));
    assert_contains(error.message, "your edits are kept");
    reed_editor_destroy(editor);
    reed_project_close(project);
    reed_problems_free(&problems);
    reed_host_destroy(host);

    REED_OK("edit", "--headless", "--recover");
    assert_contains(test_read("scenes/main.scene.json").text, "\"Box\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failed_device_keeps_the_edits)};
    return RUN_TESTS(tests);
}
