// The module, and the order of a build.
#include "build.h"

#include <reed/clock.h>
#include <reed/library.h>

#define LOCK_FILE ".reed/build/build.lock"
#define LOCK_RETRY_SECONDS 0.02

/// Null on failure.
static ReedHeldFile *wait_for_lock(Build *build) {
    ReedPath path = reed_path_join(build->output_root, LOCK_FILE);
    ReedError error;
    ReedHeldFile *lock;
    while (!(lock = reed_file_hold(path.text, &error))) {
        // Where no file can be written, it is not another build that is in the way.
        ReedFileDraft *probe = reed_file_draft_open(path.text, &error);
        if (!probe) {
            reed_error_set(&error, build->root, "its C modules cannot be built in %s: %s",
                           build->output_root, error.message);
            reed_problems_add(build->problems, REED_LOG_ERROR, &error);
            return NULL;
        }
        reed_file_draft_discard(probe);
        reed_clock_sleep(LOCK_RETRY_SECONDS);
    }
    return lock;
}

/// A target fails with those that it depends on, so that one mistake gives one error.
static bool goes_on(const Build *build, Target *target) {
    REED_ARRAY_EACH(module, &target->visible) {
        const Target *needed = target_of(build, *module);
        target->has_failed |= needed && needed->has_failed;
    }
    return target->is_wanted && !target->has_failed;
}

static void reflect_and_compile(Build *build) {
    Steps steps = {0};
    REED_ARRAY_EACH(target, &build->targets) {
        if (target->is_wanted) {
            REED_ARRAY_PUSH(&steps, command_reflect(build, target));
        }
    }
    steps_run(build, &steps);

    REED_ARRAY_EACH(target, &build->targets) {
        for (uint32_t i = 0; i < target->sources.count && goes_on(build, target); i++) {
            REED_ARRAY_PUSH(&steps, command_compile(build, target, i));
        }
    }
    steps_run(build, &steps);
}

/// Whether `to` has changed.
static bool copy_if_different(Build *build, Target *target, const char *from, const char *to) {
    if (build_file_hash(build, from) == build_file_hash(build, to)) {
        return false;
    }

    ReedError error;
    ReedBytes bytes;
    if (!reed_file_read(from, FILE_SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(build->problems, REED_LOG_ERROR, &error);
        target->has_failed = true;
        return false;
    }

    bool is_written = build_write(build, to, reed_bytes_string(bytes));
    reed_free(bytes.data);
    return is_written;
}

/// The linker writes elsewhere, so that what programs load is always a whole library.
static void install(Build *build, Target *target) {
    const ReedModuleInfo *module = target->module;
    ReedPath folder = reed_path_parent(module->library);
    REED_ARRAY_EACH(library, &target->libraries) {
        if (reed_library_is_shared(*library)) {
            copy_if_different(build, target, *library,
                              reed_path_join(folder.text, reed_path_name(*library)).text);
        }
    }

    ReedPath linked = reed_path_join(target->folder, reed_path_name(module->library));
    if (copy_if_different(build, target, linked.text, module->library)) {
        reed_log(REED_LOG_INFO, LOG_CATEGORY, "built %s", module->mention.name);
    }
}

/// Whether any target is that deep.
static bool link_at_depth(Build *build, uint32_t depth) {
    bool is_reached = false;
    Steps steps = {0};
    REED_ARRAY_EACH(target, &build->targets) {
        is_reached |= target->depth == depth;
        if (target->depth == depth && goes_on(build, target)) {
            REED_ARRAY_PUSH(&steps, command_link(build, target));
        }
    }
    steps_run(build, &steps);

    REED_ARRAY_EACH(target, &build->targets) {
        if (target->depth == depth && goes_on(build, target)) {
            install(build, target);
        }
    }
    return is_reached;
}

static void build_targets(Build *build) {
    ReedHeldFile *lock = wait_for_lock(build);
    if (!lock) {
        return;
    }

    build->jobs = reed_jobs_create(0);
    commands_choose_compiler(build);
    database_write(build);
    reflect_and_compile(build);
    for (uint32_t depth = 0; link_at_depth(build, depth); depth++) {
    }

    REED_ARRAY_FREE(&build->compiler);
    reed_jobs_destroy(build->jobs);
    reed_file_release(lock);
}

bool build_project(const char *folder, ReedModuleType program, ReedProblems *problems) {
    ReedPath root = reed_path_absolute(folder);
    uint32_t earlier_errors = problems->error_count;

    // Every module is found, since compile_commands.json is the same whichever program builds.
    ReedProblems left_to_loading = {0};
    ReedPlugins plugins = reed_plugins_find(root.text, REED_MODULE_EDITOR, &left_to_loading);
    reed_problems_free(&left_to_loading);

    Build build = {root.text, problems, plugins.build_root};
    targets_find(&build, &plugins, program);
    if (build.targets.count > 0) {
        build_targets(&build);
    }

    targets_free(&build);
    reed_map_free(&build.hashes);
    reed_arena_free(&build.arena);
    reed_plugins_free(&plugins);
    return problems->error_count == earlier_errors;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedBuilder builder = {build_project, live_start};
    reed_host_provide(host, REED_BUILDER_SERVICE, &builder);
    return true;
}

REED_MODULE(build, .startup = startup, .shutdown = live_stop);
