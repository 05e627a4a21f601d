// Loads the colour table that the render settings name, and hands it over.
#include "../asset_drop.h"
#include "subsystems.h"

#include <reed/asset_failure.h>
#include <reed/color_table.h>
#include <reed/render_choices.h>
#include <reed/scene.h>

typedef struct Grading {
    ReedGame *game;
    ReedName path;
    ReedAsset table; ///< Null when there is none, or it has failed.
    ReedAsset lent;  ///< What the last hand-over points into.
    bool is_unsent;
} Grading;

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    (void)desc;
    (void)config;
    Grading *grading = REED_NEW(Grading);
    grading->game = game;
    return grading;
}

static void destroy(void *state) {
    Grading *grading = state;
    asset_drop(reed_game_assets(grading->game), &grading->table);
    asset_drop(reed_game_assets(grading->game), &grading->lent);
    reed_free(grading);
}

static ReedAsset load(const Grading *grading, ReedName path) {
    return path.id != 0 ? reed_asset_load_as(reed_game_assets(grading->game),
                                             &reed_color_table_asset_type, path)
                        : (ReedAsset){0};
}

/// False unless the table has failed. `path` is the settings', or a scene's.
static bool explain_failure(const Grading *grading, ReedAsset table, ReedName path,
                            ReedError *error) {
    const ReedError *cause =
        table.generation ? reed_asset_error(reed_game_assets(grading->game), table) : NULL;
    const ReedAssetUse *use = reed_scene_asset_use(reed_game_world(grading->game), path);
    if (cause && use) {
        reed_asset_use_explain(use, cause, error);
    } else if (cause) {
        *error = *cause;
    }
    return cause != NULL;
}

static bool request_assets(void *state) {
    Grading *grading = state;
    ReedRenderSettings settings;
    reed_world_render_settings(reed_game_world(grading->game), &settings);
    if (settings.color_table.id != grading->path.id) {
        asset_drop(reed_game_assets(grading->game), &grading->table);
        grading->path = settings.color_table;
        grading->table = load(grading, grading->path);
        grading->is_unsent = true;
        return true;
    }

    ReedError error;
    if (explain_failure(grading, grading->table, grading->path, &error)) {
        reed_log_error(REED_LOG_ERROR, "assets", &error);
        asset_drop(reed_game_assets(grading->game), &grading->table);
    }
    return false;
}

/// The old table stays while the new one loads.
static void hand_over(void *state, const ReedFrame *frame) {
    Grading *grading = state;
    const ReedColorTable *table =
        grading->table.generation ? reed_asset_data(reed_game_assets(grading->game), grading->table)
                                  : NULL;

    asset_drop(reed_game_assets(grading->game), &grading->lent);
    if (grading->is_unsent && (table || !grading->table.generation)) {
        reed_changes_set_color_table(frame->changes, table);
        grading->lent = grading->table;
        grading->table = (ReedAsset){0};
        grading->is_unsent = false;
    }
}

static bool reload(void *state) {
    Grading *grading = state;
    if (reed_assets_have_new(reed_game_assets(grading->game), grading->path)) {
        asset_drop(reed_game_assets(grading->game), &grading->table);
        grading->table = load(grading, grading->path);
        grading->is_unsent = true;
    }
    return false;
}

/// Those that scenes name are checked with them.
static void check(void *state, ReedProblems *problems) {
    const Grading *grading = state;
    ReedName path =
        REED_PROJECT_SETTINGS(reed_game_project(grading->game), ReedRenderSettings)->color_table;
    ReedAsset table = load(grading, path);
    reed_assets_wait(reed_game_assets(grading->game));

    ReedError error;
    if (explain_failure(grading, table, path, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
    asset_drop(reed_game_assets(grading->game), &table);
}

const ReedSubsystem grading_subsystem = {.create = create,
                                         .request_assets = request_assets,
                                         .hand_over = hand_over,
                                         .reload = reload,
                                         .check = check,
                                         .destroy = destroy};
