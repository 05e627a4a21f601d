#include "script_assets.h"
#include "tool_files.h"
#include "tools.h"

#include <reed/asset_failure.h>
#include <reed/asset_type.h>
#include <reed/hash.h>
#include <reed/json_reader.h>
#include <reed/map.h>
#include <reed/plugin.h>
#include <reed/render_materials.h>
#include <reed/shipment.h>

#include <stdio.h>

/// So many assets are in memory at once.
enum {
    ASSETS_AT_ONCE = 8
};

typedef struct Checker {
    ReedProject *project;
    ReedHost *host;
    ReedGame *game;
    ReedAssets *assets;
    ReedGpu *gpu; ///< These two are made for the first shader.
    ReedRenderer *renderer;
    bool lacks_gpu;
    bool has_tests;

    ReedAssetUses uses;
    ReedAssetUses unnamed; ///< Every asset file, whether or not anything names it.
    ReedNameArray tool_files;
    ReedMap checked;  ///< Files, by absolute path.
    ReedMap reported; ///< A prefab's problems are found again in each file that uses it.
    uint32_t file_count, error_count, warning_count;
} Checker;

static void report(Checker *checker, ReedLogLevel level, const ReedError *error) {
    uint64_t place = (uint64_t)error->line << 32 | error->column;
    if (!reed_map_set(&checker->reported,
                      reed_hash_text(error->message, reed_hash_text(error->file, place)), 1)) {
        reed_log_error(level, "check", error);
        checker->error_count += level == REED_LOG_ERROR;
        checker->warning_count += level != REED_LOG_ERROR;
    }
}

static void report_all(Checker *checker, ReedProblems *problems) {
    REED_ARRAY_EACH(problem, &problems->list) {
        report(checker, problem->level, &problem->error);
    }
    reed_problems_free(problems);
}

/// Notes that a file is being checked, and returns whether this is the first time.
static bool is_new_file(Checker *checker, const char *path) {
    ReedPath found;
    if (!reed_project_resolve(checker->project, path, &found, NULL)) {
        return true;
    }

    bool is_new = !reed_map_set(&checker->checked, reed_hash_text(found.text, 0), 1);
    checker->file_count += is_new;
    return is_new;
}

static void check_scene(Checker *checker, const char *path) {
    ReedProblems problems = {0};
    if (is_new_file(checker, path)) {
        reed_scene_check_in(reed_game_world(checker->game), path, &problems, &checker->uses);
    }
    report_all(checker, &problems);
}

static void check_script(Checker *checker, const char *path) {
    ReedProblems problems = {0};
    if (is_new_file(checker, path)) {
        reed_script_check_syntax(reed_game_script(checker->game), path, &problems);
        script_assets_list(checker->project, path, &checker->uses);
    }
    report_all(checker, &problems);
}

static void check_file(void *user, const char *path) {
    Checker *checker = user;
    const ReedAssetType *type = reed_asset_type_of(checker->host, path);
    ReedAssetKind kind;
    if (reed_path_has_suffix(path, ".scene.json") || reed_path_has_suffix(path, ".prefab.json") ||
        reed_path_has_suffix(path, ".scene.lua") || reed_path_has_suffix(path, ".prefab.lua")) {
        check_scene(checker, path);
    } else if (reed_path_has_suffix(path, ".lua")) {
        check_script(checker, path);
        checker->has_tests |= reed_path_is_for_tests(path);
    } else if (type) {
        REED_ARRAY_PUSH(&checker->unnamed, (ReedAssetUse){reed_name(path), type->kind});
    } else if (reed_asset_kind_of(checker->host, path, &kind)) {
        REED_ARRAY_PUSH(
            &checker->unnamed,
            (ReedAssetUse){reed_name(path), kind == REED_ASSET_MODEL ? "model" : "texture"});
    } else if (tool_file_may_be(path)) {
        REED_ARRAY_PUSH(&checker->tool_files, reed_name(path));
    }
}

static void check_named_scene(Checker *checker, const char *key, ReedName name) {
    const char *path = reed_name_text(name);
    ReedBytes bytes;
    ReedError error;
    if (reed_project_read(checker->project, path, REED_JSON_SIZE_LIMIT, &bytes, &error)) {
        check_scene(checker, path);
    } else {
        reed_error_set(&error, REED_PROJECT_FILE, "\"%s\" names \"%s\": %s", key, path,
                       error.message);
        report(checker, REED_LOG_ERROR, &error);
    }
    reed_free(bytes.data);
}

static void check_named_scenes(Checker *checker) {
    const ReedProjectSettings *settings =
        REED_PROJECT_SETTINGS(checker->project, ReedProjectSettings);
    check_named_scene(checker, "start_scene", settings->start_scene);

    uint32_t count;
    const ReedName *levels = reed_list_items(settings->levels, sizeof(ReedName), &count);
    for (uint32_t i = 0; i < count; i++) {
        check_named_scene(checker, "levels", levels[i]);
    }
}

static void report_asset(Checker *checker, const ReedAssetUse *use, const ReedError *cause) {
    ReedError error = *cause;
    if (use->file.id != 0) {
        reed_asset_use_explain(use, cause, &error);
    }
    report(checker, REED_LOG_ERROR, &error);
}

/// Of a kind of asset that nothing loads, it checks only that the file is there.
static ReedAsset start_asset(Checker *checker, const ReedAssetUse *use) {
    const ReedAssetType *type = reed_asset_type_named(checker->host, use->kind);
    if (type) {
        return reed_asset_load_as(checker->assets, type, use->path);
    }

    bool is_model = strcmp(use->kind, "model") == 0;
    if (is_model || strcmp(use->kind, "texture") == 0) {
        return reed_asset_load(checker->assets, is_model ? REED_ASSET_MODEL : REED_ASSET_TEXTURE,
                               use->path);
    }

    ReedPath found;
    ReedError error;
    if (!reed_project_resolve(checker->project, reed_name_text(use->path), &found, &error)) {
        report_asset(checker, use, &error);
    }
    return (ReedAsset){0};
}

static void compile_shader(Checker *checker, const ReedShaderData *shader) {
    ReedError error;
    if (!checker->gpu && !checker->lacks_gpu) {
        checker->gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, &error);
        checker->lacks_gpu = !checker->gpu;
        if (checker->lacks_gpu) {
            reed_error_set(&error, NULL, "shaders were not compiled: %s", error.message);
            report(checker, REED_LOG_WARNING, &error);
        } else {
            checker->renderer = reed_renderer_create(
                checker->gpu, REED_PROJECT_SETTINGS(checker->project, ReedRenderSettings));
        }
    }
    if (checker->renderer && !reed_renderer_check_shader(checker->renderer, shader, &error)) {
        report(checker, REED_LOG_ERROR, &error);
    }
}

/// An asset that has been seen is loaded again only to blame another file that names it.
static void check_assets(Checker *checker, const ReedAssetUses *uses) {
    ReedMap sound = {0};
    for (uint32_t first = 0; first < uses->count; first += ASSETS_AT_ONCE) {
        uint32_t count = REED_MIN(uses->count - first, ASSETS_AT_ONCE);
        ReedAsset loading[ASSETS_AT_ONCE] = {0};

        for (uint32_t i = 0; i < count; i++) {
            const ReedAssetUse *use = &uses->items[first + i];
            bool is_wanted = is_new_file(checker, reed_name_text(use->path)) || use->file.id != 0;
            if (is_wanted && !reed_map_get(&sound, reed_hash_text(use->kind, use->path.id))) {
                loading[i] = start_asset(checker, use);
            }
        }
        reed_assets_wait(checker->assets);

        for (uint32_t i = 0; i < count; i++) {
            const ReedAssetUse *use = &uses->items[first + i];
            if (!loading[i].generation) {
                continue;
            }

            const ReedError *error = reed_asset_error(checker->assets, loading[i]);
            if (error) {
                report_asset(checker, use, error);
            } else if (strcmp(use->kind, reed_shader_asset_type.kind) == 0) {
                compile_shader(checker, reed_asset_data(checker->assets, loading[i]));
            }
            reed_map_set(&sound, reed_hash_text(use->kind, use->path.id), !error);
            reed_asset_release(checker->assets, loading[i]);
        }
    }
    reed_map_free(&sound);
}

static void check_tests(Checker *checker) {
    ReedError error;
    const ReedTester *tester = load_tester(checker->host, &error);
    if (!tester) {
        report(checker, REED_LOG_ERROR, &error);
        return;
    }

    ReedProblems problems = {0};
    tester->check(checker->host, checker->project, &problems);
    report_all(checker, &problems);
}

static void check_project(Checker *checker, const char *folder) {
    // Scenes use the components that scripts declare, so the scripts are run as a game's would be.
    ReedProblems problems = {0};
    reed_script_load(reed_game_script(checker->game), &problems);
    report_all(checker, &problems);

    check_named_scenes(checker);
    reed_project_walk(checker->project, ".", check_file, checker);
    check_assets(checker, &checker->uses);
    check_assets(checker, &checker->unnamed);
    reed_game_check(checker->game, &problems);
    report_all(checker, &problems);

    if (checker->has_tests) {
        check_tests(checker);
    }
    if (checker->tool_files.count > 0 && !reed_shipment_is_in(folder)) {
        checker->file_count += tool_files_check(folder, &checker->tool_files, &problems);
        report_all(checker, &problems);
    }
}

static Status sum_up(const Checker *checker) {
    uint32_t errors = checker->error_count + reed_assets_error_count(checker->assets);
    uint32_t warnings = checker->warning_count + reed_assets_warning_count(checker->assets);
    printf("Checked %u file%s: %u error%s, %u warning%s.\n", checker->file_count,
           plural(checker->file_count), errors, plural(errors), warnings, plural(warnings));
    return errors == 0 ? STATUS_SUCCESS : STATUS_FAILURE;
}

static void free_checker(Checker *checker) {
    if (checker->renderer) {
        reed_renderer_destroy(checker->renderer);
        reed_gpu_destroy(checker->gpu);
    }
    if (checker->game) {
        reed_game_destroy(checker->game);
    }
    if (checker->project) {
        reed_project_close(checker->project);
    }

    REED_ARRAY_FREE(&checker->uses);
    REED_ARRAY_FREE(&checker->unnamed);
    REED_ARRAY_FREE(&checker->tool_files);
    reed_map_free(&checker->checked);
    reed_map_free(&checker->reported);
}

static Status check_in_game(Checker *checker, const char *folder) {
    ReedError error;
    checker->game = create_quiet_game(checker->host, checker->project, &error);
    if (!checker->game) {
        return failure(&error);
    }

    checker->assets = reed_game_assets(checker->game);
    check_project(checker, folder);
    return sum_up(checker);
}

static Status run(ReedHost *host, const Arguments *arguments) {
    ReedProblems problems = {0};
    Checker checker = {
        reed_plugins_open_project(host, arguments->operand, REED_MODULE_DEVELOPER, &problems), host,
        .file_count = 1};
    report_all(&checker, &problems);

    Status status = checker.project ? check_in_game(&checker, arguments->operand) : STATUS_FAILURE;
    free_checker(&checker);
    return status;
}

const Command check_command = {
    .name = "check",
    .operand = "[DIR]",
    .summary = "Reports every problem in a project.\n"
               "The exit status is 1 when there is an error; warnings alone leave it 0.",
    .example = "reed check crates",
    .run = run,
};
