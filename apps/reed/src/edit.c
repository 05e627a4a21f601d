#include "tools.h"

static Status run(ReedHost *host, const Arguments *arguments) {
    ReedEditorOptions options = {.scene = arguments_value(arguments, "--scene"),
                                 .script = arguments_value(arguments, "--script"),
                                 .recording = arguments_value(arguments, "--replay"),
                                 .screenshot = arguments_value(arguments, "--screenshot"),
                                 .headless = arguments_value(arguments, "--headless") != NULL,
                                 .recovers = arguments_value(arguments, "--recover") != NULL};
    if (!arguments_size(arguments, &options.width, &options.height)) {
        return STATUS_USAGE;
    }
    if (options.headless && !options.script && !options.recovers) {
        return usage_error(arguments->command, "--headless needs --script or --recover");
    }
    if (options.headless && (options.screenshot || options.recording)) {
        return usage_error(arguments->command, "%s needs the window, so leave out --headless",
                           options.screenshot ? "--screenshot" : "--replay");
    }

    ReedError error;
    const ReedEditorLauncher *editor = load_editor(host, &error);
    if (!editor) {
        return failure(&error);
    }

    // A plugin that does not load is no reason to keep the user out: its components are kept.
    ReedProblems problems = {0};
    ReedProject *project =
        reed_plugins_open_project(host, arguments->operand, REED_MODULE_EDITOR, &problems);
    reed_problems_flush(&problems, "project");
    reed_problems_free(&problems);
    if (!project) {
        return STATUS_FAILURE;
    }

    Status status = !arguments_apply_settings(arguments, project) ? STATUS_USAGE
                    : editor->run(host, project, &options)        ? STATUS_SUCCESS
                                                                  : STATUS_FAILURE;
    reed_project_close(project);
    return status;
}

const Command edit_command = {
    .name = "edit",
    .operand = "[DIR]",
    .summary = "Opens the editor, or runs an editor script.",
    .example = "reed edit crates --script tidy.lua --headless",
    .options =
        {
            {"--scene", "PATH", "Open that scene or prefab, not the project's start scene."},
            {"--script", "FILE", "Run a Lua file that uses the `editor` table."},
            {"--headless", NULL, "No window: run the script, and stop."},
            {"--recover", NULL,
             "Take up unsaved edits from the journal. With no script or window, save them."},
            {"--replay", "FILE", "Open a recording on the timeline."},
            OPTION_SCREENSHOT,
            OPTION_SIZE,
            OPTION_SET,
        },
    .run = run,
};
