#include "run.h"

#include <reed/editor_export.h>
#include <reed/library.h>

#include <stdio.h>
#include <stdlib.h>

#define LOG_CATEGORY "export"
#define PERCENT 100.0f

bool export_run_start(ExportRun *run, ReedEditor *editor, const char *folder, ReedError *error) {
    export_run_free(run);
    if (*folder == '\0') {
        return reed_error_set(error, NULL, "name a folder to export to");
    }
    if (!reed_editor_save_all(editor, error)) {
        return false;
    }

    ReedPath reed = reed_path_of_reed();
    const char *project = reed_project_root(reed_editor_project(editor));
    run->folder = reed_editor_whole_path(editor, folder);
    run->process = reed_process_start(
        (const char *const[]){reed.text, "export", project, "--out", run->folder.text, NULL},
        error);
    return run->process != NULL;
}

/// What follows the category in a line such as "export:  40% hero.glb"; null for any other line.
static const char *progress_in(const char *line) {
    const char *rest = line + strcspn(line, " ");
    size_t digit_count = strspn(rest, " 0123456789");
    return rest > line && rest[-1] == ':' && digit_count > 1 && rest[digit_count] == '%' ? rest
                                                                                         : NULL;
}

/// Cuts the next line off `rest`, in place. Null after the last whole one.
static char *take_line(char **rest) {
    char *line = *rest;
    char *end = strchr(line, '\n');
    if (!end) {
        return NULL;
    }

    *end = '\0';
    *rest = end + 1;
    return line;
}

/// The importer's lines tell what is going on, but count only its own work.
static void note_progress(ExportRun *run, char *log) {
    for (const char *line; (line = take_line(&log));) {
        const char *progress = progress_in(line);
        if (progress && reed_string_starts_with(reed_string(line), LOG_CATEGORY ":")) {
            run->fraction = (float)strtol(progress, NULL, 10) / PERCENT;
        }
        if (progress) {
            snprintf(run->task, sizeof run->task, "%s", strchr(progress, '%') + 1);
        }
    }
}

static void note_problems(ExportRun *run, char *log) {
    for (const char *line; (line = take_line(&log));) {
        if (!progress_in(line) && !strstr(line, ": info: ")) {
            reed_text_format(&run->problems, "%s\n", line);
        }
    }
}

static void finish(ExportRun *run) {
    ReedProcessResult result = reed_process_finish(run->process);
    run->process = NULL;
    run->has_succeeded = result.status == 0;
    note_problems(run, result.log.data);
    if (result.status < 0 && !run->is_cancelled) {
        reed_text_format(&run->problems, "error: signal %d ended the export\n", -result.status);
    }

    // The game's own modules may have printed before it.
    const char *last = "";
    for (char *rest = result.output.data, *line; (line = take_line(&rest));) {
        last = strstr(line, "Exported ") ? strstr(line, "Exported ") : last;
    }
    reed_text_add(&run->summary, last);
    reed_process_result_free(&result);
}

void export_run_poll(ExportRun *run) {
    if (run->process && reed_process_has_ended(run->process)) {
        finish(run);
    } else if (run->process) {
        ReedBytes log = reed_process_log(run->process);
        note_progress(run, log.data);
        reed_free(log.data);
    }
}

void export_run_cancel(ExportRun *run) {
    // A second request would end it before it has tidied up.
    if (run->process && !run->is_cancelled) {
        reed_process_interrupt(run->process);
        run->is_cancelled = true;
    }
}

void export_run_free(ExportRun *run) {
    if (run->process) {
        export_run_cancel(run);
        finish(run);
    }
    reed_text_free(&run->summary);
    reed_text_free(&run->problems);
    *run = (ExportRun){0};
}

bool reed_editor_export(ReedEditor *editor, const char *folder, ReedError *error) {
    ExportRun run = {0};
    if (!export_run_start(&run, editor, folder, error)) {
        return false;
    }

    finish(&run);
    ReedString problems = reed_text_string(&run.problems);
    problems.length -= problems.length > 0;
    bool has_succeeded = run.has_succeeded;
    if (!has_succeeded) {
        reed_error_set(error, NULL, "the export failed:\n%.*s", REED_STRING_ARGS(problems));
    } else if (problems.length > 0) {
        reed_log(REED_LOG_WARNING, LOG_CATEGORY, "it is done, but:\n%.*s",
                 REED_STRING_ARGS(problems));
    }

    export_run_free(&run);
    return has_succeeded;
}
