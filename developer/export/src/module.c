// The module, and the order of an export.
#include "exporting.h"

#include <reed/game.h>
#include <reed/hash.h>
#include <reed/library.h>
#include <reed/process.h>

#include <stdio.h>

#define PROGRAM_PROGRESS 0.85f
#define CHECK_PROGRESS 0.9f

bool export_fail(Export *export, const ReedError *error) {
    reed_log_error(REED_LOG_ERROR, REED_EXPORT_LOG_CATEGORY, error);
    export->error_count++;
    return false;
}

bool export_progress(Export *export, const char *task, float fraction) {
    if (reed_process_interrupted()) {
        return export_fail(export, &(ReedError){.message = "it was interrupted"});
    }
    reed_log_progress(REED_EXPORT_LOG_CATEGORY, task, fraction);
    return true;
}

uint64_t export_key(const char *path) {
    return reed_hash_text(path, 0);
}

/// Whatever else is wrong with the plugins was reported when the project was opened.
static bool find_plugins(Export *export) {
    ReedProblems problems = {0};
    export->plugins =
        reed_plugins_find(reed_project_root(export->project), REED_MODULE_RUNTIME, &problems);
    REED_ARRAY_EACH(problem, &problems.list) {
        if (problem->level == REED_LOG_ERROR) {
            export_fail(export, &problem->error);
        }
    }
    reed_problems_free(&problems);
    return export->error_count == 0;
}

/// Checks the game as it ships, which finds what names an excluded file or a Developer module's
/// component. That takes a process of its own, since this one has those modules loaded.
static bool check_stage(Export *export) {
    ReedError error;
    ReedPath reed = reed_path_of_reed();
    ReedProcess *process = reed_process_start(
        (const char *const[]){reed.text, "check", export->stage.text, NULL}, &error);
    if (!process) {
        return export_fail(export, &error);
    }

    ReedProcessResult result = reed_process_finish(process);
    bool is_sound = result.status == 0;
    if (!is_sound) {
        reed_log_progress(REED_EXPORT_LOG_CATEGORY, "", 1);
        fputs(result.log.data, stderr);
        reed_error_set(&error, NULL,
                       "the game would have errors as it ships, with no excluded file and only "
                       "Runtime modules; mend them, or list their files in \"export.exclude\"");
    }
    reed_process_result_free(&result);
    return is_sound || export_fail(export, &error);
}

static bool take_steps(Export *export) {
    return find_plugins(export) && destination_open(export) && contents_write(export) &&
           export_progress(export, "the player and its libraries", PROGRAM_PROGRESS) &&
           program_write(export) && export_progress(export, "checking the game", CHECK_PROGRESS) &&
           check_stage(export) && export_progress(export, "", 1) && destination_commit(export);
}

static bool export_project(ReedHost *host, const ReedProject *project, const char *folder,
                           ReedExportResult *result) {
    Export export = {host, project, REED_PROJECT_SETTINGS(project, ReedExportSettings),
                     .jobs = reed_jobs_create(0), .folder = reed_path_absolute(folder)};
    export.program = program_name(&export);

    bool is_done = take_steps(&export);
    destination_close(&export);
    *result = (ReedExportResult){reed_path_join(folder, export.program), export.packed_count,
                                 reed_file_info(reed_path_join(folder, REED_PACK_FILE).text).size};

    REED_ARRAY_FREE(&export.files);
    reed_map_free(&export.cooked_in);
    reed_plugins_free(&export.plugins);
    reed_jobs_destroy(export.jobs);
    reed_arena_free(&export.arena);
    return is_done;
}

/// Making a game starts the project's modules, which may add kinds of asset and ways to import
/// them.
static bool run(ReedHost *host, ReedProject *project, const char *folder,
                ReedExportResult *result) {
    ReedError error;
    ReedGame *game = reed_game_create(
        &(ReedGameDesc){host, project, .headless = true, .is_quiet = true}, &error);
    if (!game) {
        reed_log_error(REED_LOG_ERROR, REED_EXPORT_LOG_CATEGORY, &error);
        return false;
    }

    bool is_done = export_project(host, project, folder, result);
    reed_game_destroy(game);
    return is_done;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedExporter exporter = {run};
    reed_host_provide(host, REED_EXPORTER_SERVICE, &exporter);
    return true;
}

REED_MODULE(export, .startup = startup);
