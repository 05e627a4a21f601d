#include "fixture.h"

ReedInput *input;
ReedPlayerSettings *settings;
static uint64_t tick_count;

static const char *describe(ReedProblems *problems) {
    const char *lines = "";
    REED_ARRAY_EACH(problem, &problems->list) {
        const ReedError *error = &problem->error;
        lines = test_format("%s%u:%u: %s\n", lines, error->line, error->column, error->message);
    }
    reed_problems_free(problems);
    return lines;
}

void end_game(void) {
    if (input) {
        reed_settings_close(settings);
        reed_input_destroy(input);
    }
    input = NULL;
    tick_count = 0;
}

const char *start_game(const char *members) {
    end_game();
    test_at_end(end_game);
    test_write(REED_PROJECT_FILE, json(test_format("{%s}", members)));

    ReedProblems problems = {0};
    ReedProject *project = reed_project_open(".", reed_input_types, &problems);
    if (project) {
        input = reed_input_create(project);
        settings = reed_settings_open(project, input, "saves");
        reed_project_close(project);
    }
    return describe(&problems);
}

const char *load_script(ReedString text) {
    test_write_bytes("input.txt", text);
    ReedProblems problems = {0};
    bool valid = reed_input_load_script(input, "input.txt", &problems);
    assert_int_equal(valid, problems.error_count == 0);
    return describe(&problems);
}

void tick(void) {
    reed_input_apply(input, reed_input_take(input, ++tick_count));
}

void push_key(const char *name, bool down) {
    reed_input_push(input, &(ReedEvent){REED_EVENT_KEY, reed_key_from_name(name), down});
}

const char *action_state(const char *action) {
    return test_format("%s%s%s", reed_input_down(input, action, NULL) ? "d" : "",
                       reed_input_pressed(input, action, NULL) ? "p" : "",
                       reed_input_released(input, action, NULL) ? "r" : "");
}

const char *bindings_of(const char *action) {
    ReedNameArray names = {0};
    reed_input_bindings(input, action, &names, NULL);
    const char *text = "";
    REED_ARRAY_EACH(name, &names) {
        text = test_format("%s%s%s", text, *text ? "," : "", reed_name_text(*name));
    }
    REED_ARRAY_FREE(&names);
    return text;
}
