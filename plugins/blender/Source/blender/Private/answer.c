// Runs Blender in the background, and reads what it gives back.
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

static bool read_answer(Answer *answer, const char *folder, ReedError *error) {
    const char *source = answer->job->source;
    ReedBytes bytes;
    if (!reed_file_read(reed_path_join(folder, "answer.json").text, REED_JSON_SIZE_LIMIT, &bytes,
                        NULL)) {
        return reed_error_set(error, source, "the program that was run as Blender gave no answer");
    }

    answer->root = reed_json_parse("", reed_bytes_string(bytes), answer->job->arena, NULL);
    reed_free(bytes.data);
    if (answer_integer(answer->root, "format") != ANSWER_FORMAT) {
        return reed_error_set(error, source, "Blender's answer cannot be read");
    }

    const char *failure = answer_text(answer->root, "failure");
    return *failure ? reed_error_set(error, source, "%s", failure)
                    : reed_file_read(reed_path_join(folder, "numbers").text,
                                     (size_t)UINT32_MAX * sizeof(float), &answer->numbers, error);
}

bool answer_ask(Answer *answer, ReedImportJob *job, ReedError *error) {
    *answer = (Answer){job};
    ReedPath folder;
    if (!reed_folder_create_temporary(&folder, error)) {
        return false;
    }

    ReedPath request = reed_path_join(folder.text, "request.json");
    ReedProcess *process = write_request(job, request.text, error)
                               ? start_blender(folder.text, request.text, error)
                               : NULL;
    bool is_done =
        process && await_blender(job, process, error) && read_answer(answer, folder.text, error);
    reed_file_remove(folder.text, NULL);
    return is_done;
}

Span answer_span(const Answer *answer, const ReedJsonValue *object, const char *key,
                 uint32_t width) {
    const ReedJsonValue *span = reed_json_member(object, key);
    size_t start = (size_t)reed_json_number_or(reed_json_item(span, 0), 0);
    size_t count = (size_t)reed_json_number_or(reed_json_item(span, 1), 0);
    if (count == 0 || width == 0 || (start + count) * sizeof(float) > answer->numbers.size) {
        return (Span){0};
    }
    return (Span){answer->numbers.data + start * sizeof(float), (uint32_t)(count / width)};
}

void answer_floats(const ReedJsonValue *object, const char *key, void *floats, uint32_t count) {
    const ReedJsonValue *list = reed_json_member(object, key);
    for (uint32_t i = 0; i < count; i++) {
        ((float *)floats)[i] = (float)reed_json_number_or(reed_json_item(list, i), 0);
    }
}
