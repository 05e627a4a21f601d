// What the editor reads besides documents. Those that need a scene have one of their own.
#include "apps/reed/src/script_assets.h"
#include "editor/inspector/src/script_notes.h"
#include "editor/shell/src/shell.h"
#include "tools.h"

#include <reed/brush.h>
#include <reed/catalog.h>
#include <reed/file_checker.h>
#include <reed/process.h>
#include <reed/viewport.h>

#define SCENE "scenes/main.scene.json"
#define PREFERENCES "home/reed/Reed Editor/preferences.json"

/// Denser brushes are slow by request.
#define PAINTED_DENSITY_LIMIT 64

static ReedEditor *open_editor(void) {
    fuzz_need_editor();
    fuzz_write(SCENE, reed_string("{\"entities\": [{\"id\": \"sign\"}, {\"id\": \"arm\", "
                                  "\"components\": {\"collider\": {\"size\": [9, 1, 9]}}}]}"));
    ReedEditor *editor = reed_editor_create(fuzz_host(), fuzz_project(), NULL);
    REED_ASSERT(editor);
    reed_editor_seed_ids(editor, 1);
    reed_editor_open(editor, SCENE, NULL);
    return editor;
}

static void close_editor(ReedEditor *editor) {
    ReedProject *project = reed_editor_project(editor);
    reed_editor_destroy(editor);
    reed_project_close(project);
}

static bool paint(ReedEditor *editor, ReedError *error) {
    ReedVec3 places[] = {{0, 0.5f, 0}, {0.25f, 0.5f, 0}};
    ReedBrushPoints points = {.items = places, .count = REED_COUNT(places)};
    ReedNewLayer layer = {reed_name("a"), reed_name("builtin:cube")};
    ReedName id;
    uint32_t count, restyled_count;
    return reed_brush_add_layer(editor, &layer, &id, error) &&
           reed_brush_paint(editor, "a", &points, &count, error) &&
           reed_brush_recolor(editor, "a", &points, &restyled_count, error) &&
           reed_brush_rescale(editor, "a", &points, &restyled_count, error) &&
           (count > 0 || reed_error_set(error, NULL, "nothing was painted"));
}

/// The profile is called "a". One that has been taken can be saved, and read again.
bool run_brush(const FuzzInput *input) {
    ReedEditor *editor = open_editor();
    ReedProblems problems = {0};
    REED_SERVICE_EACH(ReedFileChecker, checker, fuzz_host(), REED_FILE_CHECKER_SERVICE) {
        checker->check(fuzz_host(), reed_editor_project(editor), input->files[0].path, &problems);
    }

    ReedError error;
    bool is_good = fuzz_check_problems(&problems);
    if (reed_brush_load_profile(editor, "a", NULL)) {
        REED_ASSERT(!reed_brush_save_profile(editor, "b", NULL) ||
                    fuzz_check(reed_brush_load_profile(editor, "b", &error), &error));
        is_good &= reed_brush_settings(editor).density <= PAINTED_DENSITY_LIMIT &&
                   fuzz_check(paint(editor, &error), &error);
    }
    close_editor(editor);
    return is_good;
}

bool run_editor_state(const FuzzInput *input) {
    (void)input;
    ReedEditor *editor = open_editor();
    const ReedDocumentEntity *sign = reed_document_first(reed_editor_document(editor));
    bool is_good = reed_viewport_view(editor).orthographic && sign && sign->is_locked;
    close_editor(editor);
    return is_good;
}

/// What the editor would write, once it has read `bytes`.
static ReedString rewrite_preferences(ReedString bytes, uint32_t *tab_count) {
    fuzz_write(PREFERENCES, bytes);
    Shell *shell = REED_NEW(Shell);
    preferences_load(shell);
    preferences_save(shell);
    *tab_count = shell->layout.tabs.count;

    ReedString written = reed_text_string(&shell->saved_preferences);
    written.text = reed_arena_string(fuzz_arena(), written);
    reed_text_free(&shell->saved_preferences);
    REED_ARRAY_FREE(&shell->layout.tabs);
    REED_ARRAY_FREE(&shell->keymap);
    reed_free(shell);
    return written;
}

bool run_preferences(const FuzzInput *input) {
    reed_environment_set("XDG_DATA_HOME", fuzz_path("home"));
    uint32_t tab_count;
    ReedString first = rewrite_preferences(input->files[0].bytes, &tab_count);
    REED_ASSERT(reed_string_equal(first, rewrite_preferences(first, &tab_count)));
    return tab_count > 0;
}

/// The script is read and not run: for its comments, and for the files and keys that it names.
bool run_script(const FuzzInput *input) {
    fuzz_need_editor();
    fuzz_need("assets");
    const char *path = input->files[0].path;
    reed_file_remove(fuzz_path(path), NULL);
    ReedEditor *editor = open_editor();
    fuzz_write(path, input->files[0].bytes);

    reed_catalog_refresh(reed_editor_catalog(editor));
    ScriptNotes notes = {editor};
    ReedType type = {.name = "spinner", .role = REED_ROLE_COMPONENT};
    bool has_doc = script_notes_doc(&notes, &type, "speed") != NULL;
    script_notes_free(&notes);

    ReedAssetUses uses = {0};
    script_assets_list(reed_editor_project(editor), path, &uses);
    bool has_uses = uses.count > 0;
    REED_ARRAY_FREE(&uses);
    close_editor(editor);
    return run_script_keys(input) && has_doc && has_uses;
}
