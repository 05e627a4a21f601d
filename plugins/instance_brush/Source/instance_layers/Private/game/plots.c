#include "plots.h"

#include "asset_types.h"

#include <reed/asset_failure.h>
#include <reed/snapshot.h>

static const ReedType plots_type = {
    .name = "instance_layers", .c_name = "Plots", .size = sizeof(Plots)};

Plots *plots_of(const ReedWorld *world) {
    Plots *plots = reed_world_state(world, &plots_type);
    REED_ASSERT(plots && "the world is not a game's");
    return plots;
}

static Substitute *find_substitute(const Plots *plots, ReedName path) {
    REED_ARRAY_EACH(substitute, &plots->substitutes) {
        if (substitute->path.id == path.id) {
            return substitute;
        }
    }
    return NULL;
}

static void empty_plot(Plots *plots, Plot *plot) {
    if (plot->file.generation) {
        reed_asset_release(plots->assets, plot->file);
    }
    reed_layer_destroy(plot->layer);
    plot->file = (ReedAsset){0};
    plot->layer = NULL;
}

static void fill_plot(Plots *plots, Plot *plot) {
    ReedAsset old = plot->file;
    plot->file = (ReedAsset){0};
    empty_plot(plots, plot);
    const Substitute *substitute = find_substitute(plots, plot->path);
    if (substitute || plot->path.id == 0) {
        plot->layer = substitute ? reed_layer_copy(substitute->layer) : reed_layer_create(NULL);
    } else {
        plot->file = reed_asset_load_as(plots->assets, &layer_asset_type, plot->path);
        plots->has_started_load = true;
    }
    plot->version = reed_asset_version(plots->assets, plot->file);

    // It was held so far so that the file need not be read again.
    if (old.generation) {
        reed_asset_release(plots->assets, old);
    }
}

static void drop_plot(Plots *plots, uint32_t index) {
    Plot *plot = plot_at(plots, index);
    empty_plot(plots, plot);
    wardrobe_clear(&plot->wardrobe, plots->assets);
    reed_free(plot);
    reed_map_set_pointer(&plots->by_index, index, NULL);
    reed_bitset_remove(&plots->present, index);
}

static void sync_plot(Plots *plots, uint32_t index) {
    ReedEntity entity = reed_entity_at(plots->world, index);
    const ReedInstanceLayer *component =
        reed_column_has(plots->column, entity) ? reed_column_get(plots->column, entity) : NULL;
    Plot *plot = plot_at(plots, index);
    if (plot && component && component->serial == plot->serial &&
        component->layer.id == plot->path.id) {
        return;
    }

    if (plot) {
        drop_plot(plots, index);
    }
    if (component) {
        plot = REED_NEW(Plot);
        *plot = (Plot){entity, ++plots->last_serial, component->layer};
        ((ReedInstanceLayer *)reed_column_write(plots->column, entity))->serial = plot->serial;
        reed_map_set_pointer(&plots->by_index, index, plot);
        reed_bitset_add(&plots->present, index);
        fill_plot(plots, plot);
    }
}

void plots_sync(Plots *plots) {
    const ReedBitset *changed = reed_watch_take(plots->watch);
    REED_BITSET_EACH(index, changed) {
        sync_plot(plots, index);
    }
}

ReedLayer *plot_layer(Plots *plots, Plot *plot, bool waits) {
    if (!plot->layer && waits) {
        reed_asset_wait(plots->assets, plot->file);
    }
    if (plot->layer || reed_asset_state(plots->assets, plot->file) == REED_ASSET_LOADING) {
        return plot->layer;
    }

    const ReedLayer *loaded = reed_asset_data(plots->assets, plot->file);
    if (!loaded) {
        reed_asset_report(plots->world, plot->entity, plot->path,
                          reed_asset_error(plots->assets, plot->file));
    }
    plot->layer = loaded ? reed_layer_copy(loaded) : reed_layer_create(NULL);
    return plot->layer;
}

ReedLayer *reed_entity_layer(ReedWorld *world, ReedEntity entity) {
    Plots *plots = plots_of(world);
    plots_sync(plots);
    Plot *plot = plot_at(plots, entity.index);
    return plot && reed_entity_equal(plot->entity, entity) ? plot_layer(plots, plot, true) : NULL;
}

void reed_world_substitute_layer(ReedWorld *world, ReedName path, const ReedLayer *layer) {
    Plots *plots = plots_of(world);
    Substitute *old = find_substitute(plots, path);
    if (old) {
        reed_layer_destroy(old->layer);
        REED_ARRAY_REMOVE_SWAP(&plots->substitutes, old - plots->substitutes.items);
    }
    if (layer) {
        REED_ARRAY_PUSH(&plots->substitutes, (Substitute){path, reed_layer_copy(layer)});
    }

    REED_BITSET_EACH(index, &plots->present) {
        if (plot_at(plots, index)->path.id == path.id) {
            fill_plot(plots, plot_at(plots, index));
        }
    }
}

bool plots_reload(Plots *plots) {
    bool has_changed = false;
    plots_sync(plots);
    REED_BITSET_EACH(index, &plots->present) {
        Plot *plot = plot_at(plots, index);
        wardrobe_reload(&plot->wardrobe, plots->assets);
        reed_asset_renew(plots->assets, &plot->file);
        if (plot->version != reed_asset_version(plots->assets, plot->file)) {
            fill_plot(plots, plot);

            // Its collider may take the layer's model.
            reed_column_write(plots->column, plot->entity);
            has_changed = true;
        }
    }
    return has_changed;
}

ReedInstanceWind plots_wind(const Plots *plots) {
    ReedInstanceWind wind;
    reed_type_initialize(REED_TYPE(ReedInstanceWind), &wind);

    const ReedColumn *column = REED_COLUMN(plots->world, ReedInstanceWind);
    REED_BITSET_EACH(index, &column->present) {
        const ReedInstanceWind *own = reed_column_get_active(column, index);
        if (own && own->gust_size > 0 && isfinite(own->heading + own->strength + own->speed)) {
            return *own;
        }
    }
    return wind;
}

void plots_take_back_lent(Plots *plots) {
    REED_ARRAY_EACH(table, &plots->lent) {
        table_release(*table);
    }
    plots->lent.count = 0;
}

static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    Plots *plots = context.self;
    plots->world = context.world;
    plots->assets = reed_world_object(context.world, "ReedAssets");
    plots->column = REED_COLUMN(context.world, ReedInstanceLayer);
    plots->watch = reed_watch_create(plots->column);
    return true;
}

static void dispose(ReedContext context) {
    Plots *plots = context.self;
    REED_BITSET_EACH(index, &plots->present) {
        drop_plot(plots, index);
    }
    REED_ARRAY_EACH(substitute, &plots->substitutes) {
        reed_layer_destroy(substitute->layer);
    }
    plots_take_back_lent(plots);

    REED_ARRAY_FREE(&plots->substitutes);
    REED_ARRAY_FREE(&plots->lent);
    reed_bitset_free(&plots->present);
    reed_map_free(&plots->by_index);
}

static void step(ReedContext context) {
    Plots *plots = context.self;
    plots->time += context.delta;
    plots->last_step = context.delta;
    if (plots->by_index.count > 0) {
        ReedInstanceWind wind = plots_wind(plots);
        plots->gusts_passed += context.delta * wind.speed / wind.gust_size;
    }
}

static uint64_t hash(ReedContext context, uint64_t seed) {
    Plots *plots = context.self;
    plots_sync(plots);
    REED_BITSET_EACH(index, &plots->present) {
        seed = reed_hash_integer(seed +
                                 reed_layer_hash(plot_layer(plots, plot_at(plots, index), true)));
    }
    return seed;
}

static void release_layer(void *layer) {
    reed_layer_destroy(layer);
}

/// Copies of a layer share its cells, so this costs little however many instances there are.
static void snapshot(ReedContext context, ReedSnapshot *snapshot) {
    Plots *plots = context.self;
    REED_SNAPSHOT(snapshot, plots->time);
    REED_SNAPSHOT(snapshot, plots->gusts_passed);
    plots_sync(plots);

    REED_BITSET_EACH(index, &plots->present) {
        Plot *plot = plot_at(plots, index);
        REED_SNAPSHOT(snapshot, plot->version);
        if (snapshot->is_restoring) {
            reed_layer_destroy(plot->layer);
            plot->layer = reed_layer_copy(reed_snapshot_hold(snapshot, NULL, NULL));
        } else {
            reed_snapshot_hold(snapshot, reed_layer_copy(plot_layer(plots, plot, true)),
                               release_layer);
        }
    }
}

// It starts early and ends late, so that other systems can use layers as they start and end.
const ReedSystem plots_system = {
    "instance_layers",  REED_PRIORITY_HIGHEST, .type = &plots_type, .initialize = initialize,
    .dispose = dispose, .begin = step,         .hash = hash,        .snapshot = snapshot};
