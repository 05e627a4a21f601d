// Running the commands that are stale. Beside a step's first output lies its fingerprint: a hash
// of its command and of the contents of its files. Dates play no part.
#include "build.h"

#include <reed/hash.h>
#include <reed/text.h>

#include <inttypes.h>

uint64_t build_file_hash(Build *build, const char *path) {
    uint64_t key = reed_hash_text(path, 0);
    uint64_t hash = reed_map_get(&build->hashes, key);
    ReedBytes bytes;
    if (hash == 0 && reed_file_read(path, FILE_SIZE_LIMIT, &bytes, NULL)) {
        hash = reed_hash_bytes(bytes.data, bytes.size, 0) | 1;
        reed_map_set(&build->hashes, key, hash);
        reed_free(bytes.data);
    }
    return hash;
}

static void forget_file(Build *build, const char *path) {
    reed_map_set(&build->hashes, reed_hash_text(path, 0), 0);
}

static bool file_holds(Build *build, const char *path, ReedString contents) {
    return build_file_hash(build, path) == (reed_hash_bytes(contents.text, contents.length, 0) | 1);
}

bool build_write(Build *build, const char *path, ReedString contents) {
    if (file_holds(build, path, contents)) {
        return true;
    }

    ReedError error;
    forget_file(build, path);
    if (!reed_file_write_cache(path, contents, &error)) {
        reed_problems_add(build->problems, REED_LOG_ERROR, &error);
        return false;
    }
    return true;
}

static uint64_t hash_included_files(Build *build, const char *rule_file, uint64_t hash) {
    ReedBytes rule;
    if (!reed_file_read(rule_file, FILE_SIZE_LIMIT, &rule, NULL)) {
        return hash;
    }

    ReedText word = {0};
    const char *at = rule_read_word(rule.data, &word);
    while (at = rule_read_word(at, &word), word.length > 0) {
        hash = reed_hash_integer(hash + build_file_hash(build, word.text));
    }
    reed_text_free(&word);
    reed_free(rule.data);
    return hash;
}

static ReedString fingerprint(Build *build, const Step *step) {
    uint64_t hash = step->rule_file ? hash_included_files(build, step->rule_file, 0) : 0;
    REED_ARRAY_EACH(word, &step->command) {
        hash = *word ? reed_hash_text(*word, hash) : hash;
    }
    REED_ARRAY_EACH(input, &step->inputs) {
        hash = reed_hash_integer(hash + build_file_hash(build, *input));
    }
    REED_ARRAY_EACH(output, &step->outputs) {
        hash = reed_hash_integer(hash + build_file_hash(build, *output));
    }
    return reed_string(BUILD_TEXT(build, "%016" PRIx64 "\n", hash));
}

static const char *fingerprint_file(Build *build, const Step *step) {
    return BUILD_TEXT(build, "%s.fingerprint", step->outputs.items[0]);
}

static void run_range(void *user, uint32_t begin, uint32_t end) {
    for (Step *step = (Step *)user + begin; step < (Step *)user + end; step++) {
        reed_folder_create(reed_path_parent(step->outputs.items[0]).text, NULL);
        REED_ARRAY_PUSH(&step->command, NULL);
        ReedProcess *process = reed_process_start(step->command.items, NULL);
        if (process) {
            step->has_started = true;
            step->result = reed_process_finish(process);
        }
    }
}

static void report_missing_tool(Build *build, const char *tool) {
    ReedError error;
    if (tool == build->compiler.items[0]) {
        reed_error_set(&error, NULL,
                       "the project has C modules, and the C compiler \"%s\" cannot be run; "
                       "install GCC or Clang, or name one in the variable CC",
                       tool);
    } else {
        reed_error_set(&error, tool, "this part of Reed cannot be run; install Reed again");
    }

    if (!build->lacks_tool) {
        reed_problems_add(build->problems, REED_LOG_ERROR, &error);
    }
    build->lacks_tool = true;
}

static void conclude(Build *build, const Step *step) {
    REED_ARRAY_EACH(output, &step->outputs) {
        forget_file(build, *output);
    }
    if (step->has_started) {
        diagnostics_report(build, step);
    } else {
        report_missing_tool(build, step->command.items[0]);
    }

    step->target->has_failed |=
        !step->has_started || step->result.status != 0 ||
        !build_write(build, fingerprint_file(build, step), fingerprint(build, step));
}

void steps_run(Build *build, Steps *steps) {
    uint32_t stale_count = 0;
    REED_ARRAY_EACH(step, steps) {
        if (file_holds(build, fingerprint_file(build, step), fingerprint(build, step))) {
            step_free(step);
        } else {
            steps->items[stale_count++] = *step;
        }
    }
    steps->count = stale_count;

    reed_jobs_parallel_for(build->jobs, steps->count, 1, run_range, steps->items);
    REED_ARRAY_EACH(step, steps) {
        conclude(build, step);
        step_free(step);
    }
    REED_ARRAY_FREE(steps);
}

void step_free(Step *step) {
    REED_ARRAY_FREE(&step->command);
    REED_ARRAY_FREE(&step->inputs);
    REED_ARRAY_FREE(&step->outputs);
    reed_process_result_free(&step->result);
}
