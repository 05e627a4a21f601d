// A game's layers on their way to the renderer, and in `reed check`.
#include "asset_types.h"
#include "plots.h"

#include <reed/layer_pass.h>

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    (void)desc;
    reed_config_add_system(config, &plots_system);
    return game;
}

static bool start(void *game, ReedWorld *world, ReedError *error) {
    (void)game, (void)error;
    reed_physics_add_scatter(world, &plots_scatter);
    return true;
}

static bool request_assets(void *game) {
    Plots *plots = plots_of(reed_game_world(game));
    plots_sync(plots);

    ReedProblems problems = {0};
    bool started = plots->has_started_load;
    plots->has_started_load = false;
    REED_BITSET_EACH(index, &plots->present) {
        Plot *plot = plot_at(plots, index);
        const ReedLayer *layer = plot_layer(plots, plot, false);
        if (layer) {
            started |= wardrobe_update(&plot->wardrobe, plots->assets, &layer->settings,
                                       reed_name_text(plot->path), &problems);
        }
    }

    reed_problems_flush(&problems, "instance_layers");
    reed_problems_free(&problems);
    return started;
}

static Weather weather_at(const Plots *plots, float progress) {
    ReedInstanceWind wind = plots_wind(plots);
    double early = (1 - progress) * plots->last_step;
    double gusts = fmod(plots->gusts_passed - early * wind.speed / wind.gust_size, GUST_PERIOD);
    return (Weather){wind, (float)gusts, (float)(plots->time - early)};
}

static bool keep_textures(ReedRenderChanges *changes, const ReedTextureData *const *textures,
                          uint32_t count) {
    bool are_uploaded = true;
    for (uint32_t i = 0; i < count; i++) {
        are_uploaded &= !textures[i] || reed_changes_keep_texture(changes, textures[i]);
    }
    return are_uploaded;
}

/// It has no model until its maps are on the GPU.
static Look uploaded_look(ReedRenderChanges *changes, const Look *look) {
    bool is_ready = look->model != NULL;
    if (look->model && !look_replaces_materials(look)) {
        is_ready &= keep_textures(changes, look->model->textures, look->model->texture_count);
    }
    if (look->model && look->has_material) {
        is_ready &= keep_textures(changes, look->material.textures, REED_MAP_COUNT);
    }
    return is_ready ? *look : (Look){0};
}

static void hand_over(void *game, const ReedFrame *frame) {
    Plots *plots = plots_of(reed_game_world(game));
    bool had_layers = plots->lent.count > 0;
    plots_take_back_lent(plots);
    if (!had_layers && plots->by_index.count == 0) {
        return;
    }

    LayerChanges *changes = reed_changes_send(frame->changes, &reed_layer_pass, sizeof *changes);
    *changes = (LayerChanges){
        .layers = REED_ARENA_NEW(&frame->changes->arena, ShownLayer, plots->by_index.count),
        .eye = frame->changes->camera.position,
        .weather = weather_at(plots, frame->progress),
        .debug_view =
            REED_PROJECT_SETTINGS(reed_game_project(game), ReedInstanceSettings)->debug_view,
    };

    REED_BITSET_EACH(index, &plots->present) {
        const Plot *plot = plot_at(plots, index);
        const ReedInstanceLayer *component = reed_column_get_active(plots->column, index);
        if (plot->layer && plot->layer->settings.model.id != 0 && component) {
            REED_ARRAY_PUSH(&plots->lent, table_share(plot->layer->table));
            changes->layers[changes->layer_count++] =
                (ShownLayer){plot->serial,
                             *plot->layer,
                             reed_game_drawn_transform(game, plot->entity),
                             uploaded_look(frame->changes, &plot->wardrobe.look),
                             index,
                             component->render_layer};
        }
    }
}

typedef struct Check {
    ReedAssets *assets;
    ReedProblems *problems;
} Check;

/// A file that cannot be read has been reported with the other assets.
static void check_file(void *user, const char *path) {
    const Check *check = user;
    if (!reed_path_has_suffix(path, REED_LAYER_SUFFIX)) {
        return;
    }

    ReedAsset file = reed_asset_load_as(check->assets, &layer_asset_type, reed_name(path));
    reed_asset_wait(check->assets, file);
    const ReedLayer *layer = reed_asset_data(check->assets, file);
    Wardrobe wardrobe = {0};
    while (layer &&
           wardrobe_update(&wardrobe, check->assets, &layer->settings, path, check->problems)) {
        reed_assets_wait(check->assets);
    }

    if (layer && layer->settings.model.id == 0 && layer->table->count > 0) {
        ReedError warning;
        reed_error_set(&warning, path, "the layer has no model, so nothing of it is drawn");
        reed_problems_add(check->problems, REED_LOG_WARNING, &warning);
    }
    wardrobe_clear(&wardrobe, check->assets);
    reed_asset_release(check->assets, file);
}

static void check_project(void *game, ReedProblems *problems) {
    reed_project_walk(reed_game_project(game), ".", check_file,
                      &(Check){reed_game_assets(game), problems});
}

static bool reload(void *game) {
    return plots_reload(plots_of(reed_game_world(game)));
}

const ReedSubsystem plots_subsystem = {.create = create,
                                       .start = start,
                                       .request_assets = request_assets,
                                       .hand_over = hand_over,
                                       .check = check_project,
                                       .reload = reload};
