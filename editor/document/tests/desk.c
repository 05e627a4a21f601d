#include "desk.h"

#include <stdio.h>

static const char follower[] = "reed.component('follower', {\n"
                               "  target = reed.field.entity(),\n"
                               "  others = reed.field.list(reed.field.entity()),\n"
                               "  speed = 1, label = '', icon = reed.field.asset('texture'),\n"
                               "})\n";

static const char lamp[] =
    "{'format': 1, 'entities': [\n"
    " {'id': 'lamp', 'name': 'Lamp', 'components': {'mesh': {'model': 'builtin:cube'},\n"
    "  'follower': {'target': 'bulb'}}},\n"
    " {'id': 'bulb', 'name': 'Bulb',\n"
    "  'components': {'transform': {'position': [0, 3, 0]}, 'light': {'range': 8}}},\n"
    " {'id': 'glow', 'name': 'Glow', 'parent': 'bulb', 'components': {'follower': {'target': "
    "'lamp'}}},\n"
    " {'name': 'Base'}]}\n";

static const char street[] = "{'format': 1, 'entities': [\n"
                             " {'id': 'street', 'name': 'Street'},\n"
                             " {'id': 'left', 'prefab': '" LAMP "',\n"
                             "  'components': {'transform': {'position': [-2, 0, 0]}}},\n"
                             " {'id': 'right', 'prefab': '" LAMP "',\n"
                             "  'components': {'follower': {'target': 'left/bulb'}},\n"
                             "  'overrides': {'bulb': {'light': {'range': 5}}, '#3': null}}]}\n";

static char logged[16384];

static void keep_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)user, (void)level, (void)category;
    size_t length = strlen(logged);
    snprintf(logged + length, sizeof logged - length, "%s\n", line);
}

const char *take_log(void) {
    const char *text = test_format("%s", logged);
    logged[0] = '\0';
    return text;
}

void write_desk_project(const char *entities) {
    write_project(entities);
    test_write("scripts/follower.lua", follower);
    test_write(LAMP, json(lamp));
    test_write(STREET, json(street));
}

Desk desk_open_with(const ReedModule *module) {
    program_isolate();
    reed_log_set_sink(keep_line, NULL);
    take_log();

    Desk desk = {reed_host_create()};
    MUST(reed_engine_start(desk.host, &error));
    if (module) {
        reed_host_add(desk.host, module);
        MUST(reed_host_start(desk.host, module->name, &error));
    }

    ReedProblems problems = {0};
    desk.project = reed_project_open(".", reed_host_types(desk.host), &problems);
    assert_non_null(desk.project);
    reed_problems_free(&problems);

    MUST(desk.editor = reed_editor_create(desk.host, desk.project, &error));
    MUST(reed_editor_open(desk.editor, MAIN, &error));
    return desk;
}

Desk desk_open(const char *entities) {
    write_desk_project(entities);
    return desk_open_with(NULL);
}

void desk_close(Desk *desk) {
    reed_editor_destroy(desk->editor);
    reed_project_close(desk->project);
    reed_host_destroy(desk->host);
    reed_log_set_sink(NULL, NULL);
}

const char *desk_run(const Desk *desk, const char *source, const char *failure, const char *file,
                     int line) {
    ReedText output = {0};
    ReedError error = {0};
    bool went_well = reed_editor_evaluate(desk->editor, source, &output, &error);
    const char *printed = test_format("%s", reed_text_string(&output).text);
    reed_text_free(&output);

    if (failure ? !strstr(error.message, failure) : !went_well) {
        fail_msg("%s:%d: line %u of the Lua gave \"%s\"", file, line, error.line, error.message);
    }
    return printed;
}

const char *text_of(const ReedDocument *document) {
    ReedText text = {0};
    reed_document_write(document, &text);
    const char *kept = reed_arena_string(test_arena(), reed_text_string(&text));
    reed_text_free(&text);
    return kept;
}

const char *changed_lines(const char *before, const char *after) {
    test_write(".before", before);
    test_write(".after", after);
    return RUN("diff", "--old-line-format=-%L", "--new-line-format=+%L",
               "--unchanged-line-format=", ".before", ".after")
        .output.data;
}
