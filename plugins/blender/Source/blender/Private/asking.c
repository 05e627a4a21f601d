// Runs Blender in the background.
#include "answer.h"

#include <reed/clock.h>
#include <reed/json_reflect.h>
#include <reed/library.h>
#include <reed/number.h>
#include <reed/process.h>

#define SCRIPT "plugins/blender/Addon/read_level.py"
#define PROGRAM_VARIABLE "REED_BLENDER"
#define PROGRESS_MARK "reed-progress "
#define POLL_SECONDS 0.01

/// Bytes at the end of Blender's log that a failure shows.
#define LOG_TAIL 600

static void add_prefab(void *user, const char *path) {
    if (reed_path_has_suffix(path, ".prefab.json") || reed_path_has_suffix(path, ".prefab.lua")) {
        reed_json_write_string(user, reed_string(path));
    }
}

static bool write_request(const ReedImportJob *job, const char *path, ReedError *error) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "source");
    reed_json_write_string(&writer, reed_string(job->source));
    reed_json_write_key(&writer, "folder");
    reed_json_write_string(&writer, reed_string(job->folder));
    reed_json_write_key(&writer, "project");
    reed_json_write_string(&writer, reed_string(reed_project_root(job->project)));
    reed_json_write_key(&writer, "components");
    reed_json_describe_types(&writer, job->components);
    reed_json_write_key(&writer, "memory");
    job->memory ? reed_json_write_tree(&writer, job->memory) : reed_json_write_null(&writer);

    reed_json_write_key(&writer, "prefabs");
    reed_json_begin_array(&writer);
    reed_project_walk(job->project, ".", add_prefab, &writer);
    reed_json_end_array(&writer);
    reed_json_end_object(&writer);

    bool is_written = reed_file_write_cache(path, reed_text_string(&writer.text), error);
    reed_text_free(&writer.text);
    return is_written;
}

/// The user's add-ons and settings play no part, and the file's own scripts do not run. On several
/// threads, Blender adds up normals in an order that differs from run to run. When it is
/// stopped it leaves its temporary files, so those go in `folder`.
static ReedProcess *start_blender(const char *folder, const char *request, ReedError *error) {
    const char *chosen = reed_environment_get(PROGRAM_VARIABLE);
    ReedPath script = reed_path_installed(SCRIPT);
    ReedError cause;
    ReedProcess *process = reed_process_start_with_temporary(
        (const char *const[]){chosen && *chosen ? chosen : "blender", "--background",
                              "--factory-startup", "--disable-autoexec", "--threads", "1",
                              "--python-exit-code", "1", "--python", script.text, "--", request,
                              NULL},
        folder, &cause);
    if (!process) {
        reed_error_set(error, cause.file,
                       "%s. Importing a .blend file needs Blender 3.4 or later: install it with "
                       "your package manager (`sudo apt install blender`) or from blender.org, and "
                       "put it on the PATH or name it in " PROGRAM_VARIABLE,
                       cause.message);
    }
    return process;
}

/// Passes on the last whole line such as "reed-progress 0.4 Tower". Returns whether to go on.
static bool relay_progress(ReedImportJob *job, char *log) {
    const char *task = "Starting Blender";
    double fraction = 0;
    for (char *line = log, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (strncmp(line, PROGRESS_MARK, strlen(PROGRESS_MARK)) == 0) {
            task = line + strlen(PROGRESS_MARK);
            task += reed_number_parse(reed_string(task), &fraction);
            task += *task == ' ';
        }
    }
    return reed_import_progress(job, task, (float)fraction * BLENDER_SHARE);
}

static bool await_blender(ReedImportJob *job, ReedProcess *process, ReedError *error) {
    bool goes_on = true;
    while (goes_on && !reed_process_has_ended(process)) {
        reed_clock_sleep(POLL_SECONDS);
        ReedBytes log = reed_process_log(process);
        goes_on = relay_progress(job, log.data);
        reed_free(log.data);
    }
    if (!goes_on) {
        reed_process_interrupt(process);
    }

    ReedProcessResult result = reed_process_finish(process);
    bool is_done = goes_on && result.status == 0;
    const char *tail = result.log.data + result.log.size - REED_MIN(result.log.size, LOG_TAIL);
    if (result.status < 0) {
        reed_error_set(error, job->source,
                       "Blender ended with signal %d; the file may be damaged, or saved by a newer "
                       "Blender, which " PROGRAM_VARIABLE " can name",
                       -result.status);
    } else if (!is_done) {
        reed_error_set(error, job->source, "Blender failed with status %d: %s", result.status,
                       tail);
    }
    reed_process_result_free(&result);
    return is_done;
}

bool ask_blender(ReedImportJob *job, const char *folder, ReedError *error) {
    ReedPath request = reed_path_join(folder, "request.json");
    ReedProcess *process =
        write_request(job, request.text, error) ? start_blender(folder, request.text, error) : NULL;
    return process && await_blender(job, process, error);
}
