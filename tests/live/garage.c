#include "garage.h"

static struct {
    ReedHost *host;
    ReedModuleType program;
    ReedProject *project;
    ReedGame *game;
    ReedEditor *editor;
} garage;

void write_module(const char *name, const char *members, const char *header, const char *source) {
    test_write(test_format("source/%s/%s.module.json", name, name),
               json(test_format("{%s}", members)));
    test_write(
        test_format("source/%s/Public/%s.h", name, name),
        test_format("#pragma once\n#include <reed/%s.reflect.h>\n#include <reed/module.h>\n%s\n",
                    name, header));
    test_write(test_format("source/%s/Private/%s.c", name, name),
               test_format("#include <%s.h>\n%s\n", name, source));
}

static void close_garage(void) {
    if (garage.editor) {
        reed_editor_destroy(garage.editor);
    }
    if (garage.game) {
        reed_game_destroy(garage.game);
    }
    if (garage.project) {
        reed_project_close(garage.project);
    }
    reed_host_destroy(garage.host);
    memset(&garage, 0, sizeof garage);
}

static const char *take_errors(ReedProblems *problems) {
    const char *errors = "";
    REED_ARRAY_EACH(problem, &problems->list) {
        if (problem->level == REED_LOG_ERROR) {
            errors = test_format("%s%s: %s\n", errors, problem->error.file, problem->error.message);
        }
    }
    reed_problems_free(problems);
    return errors;
}

static void open_project(ReedModuleType program) {
    program_isolate();
    reed_log_set_levels("warning");
    garage.host = reed_host_create();
    garage.program = program;
    test_at_end(close_garage);
    assert_true(reed_engine_start(garage.host, NULL));
    assert_true(program != REED_MODULE_EDITOR || reed_host_start(garage.host, "editor", NULL));

    ReedProblems problems = {0};
    garage.project = reed_plugins_open_project(garage.host, ".", program, &problems);
    assert_string_equal(take_errors(&problems), "");
}

ReedGame *garage_play(void) {
    open_project(REED_MODULE_DEVELOPER);
    ReedError error = {0};
    garage.game =
        reed_game_create(&(ReedGameDesc){garage.host, garage.project, .headless = true}, &error);
    assert_string_equal(error.message, "");
    assert_true(reed_script_load(reed_game_script(garage.game), NULL));
    assert_true(
        reed_scene_change(reed_game_world(garage.game), "scenes/main.scene.json", NULL, NULL));
    return garage.game;
}

ReedEditor *garage_edit(void) {
    open_project(REED_MODULE_EDITOR);
    garage.editor = reed_editor_create(garage.host, garage.project, NULL);
    assert_non_null(garage.editor);
    assert_true(reed_editor_open(garage.editor, "scenes/main.scene.json", NULL));
    return garage.editor;
}

const char *garage_swap(void) {
    ReedProblems problems = {0};
    bool is_swapped = reed_plugins_reload(garage.host, ".", garage.program, &problems);
    assert_true(is_swapped == (problems.error_count == 0));
    return take_errors(&problems);
}

const char *garage_rebuild(void) {
    ReedProblems problems = {0};
    reed_plugins_build(garage.host, ".", garage.program, &problems);
    assert_string_equal(take_errors(&problems), "");
    return garage_swap();
}

const char *evaluate(ReedGame *game, const char *line) {
    ReedText output = {0};
    ReedError error;
    const char *result =
        reed_script_evaluate(reed_game_script(game), "test", reed_string(line), &output, &error)
            ? test_format("%.*s", (int)REED_MAX(output.length, 1) - 1,
                          reed_text_string(&output).text)
            : test_format("%s", error.message);
    reed_text_free(&output);
    return result;
}

void run_ticks(ReedGame *game, int count) {
    for (int i = 0; i < count; i++) {
        reed_game_tick(game);
    }
}
