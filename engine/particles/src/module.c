// The bundle: a source for each emitter, and their step in each tick.
#include "sources.h"

#include <reed/lifecycle.h>
#include <reed/number.h>
#include <reed/previewer.h>
#include <reed/scene.h>
#include <reed/scene_review.h>
#include <reed/snapshot.h>

static bool advance_preview(ReedWorld *world, ReedEntity entity, float seconds) {
    reed_particles_preview(world, entity, seconds);
    return true;
}

static void stop_preview(ReedWorld *world, ReedEntity entity) {
    reed_emitter_clear(REED_WRITE(world, entity, ReedParticleEmitter));
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedPreviewer previewer = {REED_TYPE(ReedParticleEmitter), advance_preview,
                                            stop_preview};
    reed_host_provide(host, REED_PREVIEWER_SERVICE, &previewer);
    reed_host_provide(host, REED_RENDER_PASS_SERVICE, &particle_pass);
    return true;
}

REED_MODULE(particles, .dependencies = {"render", "scene"}, .types = &reed_particles_types,
            .functions = &reed_particles_functions, .startup = startup);

static const ReedType sources_type = {
    .name = "particles", .c_name = "Sources", .size = sizeof(Sources)};

Sources *sources_of(const ReedWorld *world) {
    Sources *sources = reed_world_state(world, &sources_type);
    REED_ASSERT(sources && "the world needs reed_particles_bundle");
    return sources;
}

static void hold(Sources *sources, HeldAsset *held, ReedAssetKind kind, ReedName path) {
    if (held->path.id == path.id) {
        return;
    }
    if (held->path.id != 0) {
        reed_asset_release(sources->assets, held->asset);
    }

    *held = (HeldAsset){path};
    if (path.id != 0) {
        held->asset = reed_asset_load(sources->assets, kind, path);
        sources->has_started_load = true;
    }
}

static void drop_source(Sources *sources, uint32_t index) {
    Source *source = sources->by_index.items[index];
    hold(sources, &source->texture, REED_ASSET_TEXTURE, (ReedName){0});
    hold(sources, &source->model, REED_ASSET_MODEL, (ReedName){0});
    REED_ARRAY_FREE(&source->births);
    reed_free(source);

    sources->by_index.items[index] = NULL;
    reed_bitset_remove(&sources->present, index);
    reed_bitset_remove(&sources->loading, index);
}

static void sync_source(Sources *sources, uint32_t index) {
    ReedEntity entity = reed_entity_at(sources->world, index);
    const ReedParticleEmitter *emitter = reed_column_get_active(sources->column, index);
    REED_ARRAY_EXTEND(&sources->by_index, index + 1);

    Source **source = &sources->by_index.items[index];
    if (*source && (!emitter || !reed_entity_equal((*source)->entity, entity))) {
        drop_source(sources, index);
    }
    if (!emitter) {
        return;
    }

    if (!*source) {
        *source = REED_NEW(Source);
        (*source)->entity = entity;
        reed_bitset_add(&sources->present, index);
    }
    hold(sources, &(*source)->texture, REED_ASSET_TEXTURE,
         emitter->texture.id != 0 ? emitter->texture : sources->settings->texture);
    hold(sources, &(*source)->model, REED_ASSET_MODEL,
         emitter->shape == REED_EMITTER_MESH ? emitter->model : (ReedName){0});
    reed_bitset_add(&sources->loading, index);
}

void sources_sync(Sources *sources) {
    const ReedBitset *changed = reed_watch_take(sources->watch);
    REED_BITSET_EACH(index, changed) {
        sync_source(sources, index);
    }
}

void reed_particles_reload(ReedWorld *world) {
    Sources *sources = sources_of(world);
    sources_sync(sources);
    REED_BITSET_EACH(index, &sources->present) {
        reed_asset_renew(sources->assets, &sources->by_index.items[index]->texture.asset);
        reed_asset_renew(sources->assets, &sources->by_index.items[index]->model.asset);
        sync_source(sources, index);
    }
}

static void review_bursts(ReedWorld *world, ReedSceneReview *review) {
    (void)world;
    const ReedType *type = REED_TYPE(ReedParticleEmitter);
    for (uint32_t record = 0; record < reed_review_count(review); record++) {
        const ReedParticleEmitter *emitter = reed_review_given(review, record, type);
        uint32_t count = 0;
        const ReedBurst *bursts =
            emitter ? reed_list_items(emitter->bursts, sizeof *bursts, &count) : NULL;
        for (uint32_t i = 0; i < count; i++) {
            if (bursts[i].time >= emitter->duration) {
                ReedError error;
                reed_error_set(&error, NULL,
                               "this burst never comes, since a run's \"duration\" is %s",
                               reed_number_format_float(emitter->duration).text);
                reed_review_report(review, record, type,
                                   &(ReedJsonStep){&(ReedJsonStep){NULL, "bursts"}, NULL, i},
                                   error.message);
            }
        }
    }
}

static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    Sources *sources = context.self;
    sources->world = context.world;
    sources->assets = reed_world_object(context.world, "ReedAssets");
    sources->settings = REED_PROJECT_SETTINGS(reed_world_object(context.world, "ReedProject"),
                                              ReedParticleSettings);
    sources->column = REED_COLUMN(context.world, ReedParticleEmitter);
    sources->watch = reed_watch_create(sources->column);
    reed_scene_add_reviewer(context.world, review_bursts);
    return true;
}

static void dispose(ReedContext context) {
    Sources *sources = context.self;
    for (uint32_t index = 0; index < sources->by_index.count; index++) {
        if (sources->by_index.items[index]) {
            drop_source(sources, index);
        }
    }

    REED_ARRAY_FREE(&sources->by_index);
    reed_bitset_free(&sources->present);
    reed_bitset_free(&sources->loading);
    reed_map_free(&sources->reported);
}

/// A restored source is new to the renderer, which brings its living particles up to date.
static void snapshot_source(Sources *sources, Source *source, ReedSnapshot *snapshot) {
    bool has_started = reed_snapshot_number(snapshot, source->serial != 0);
    if (snapshot->is_restoring) {
        source->serial = has_started ? ++sources->last_serial : 0;
        source->first_unsent = 0;
    }

    REED_SNAPSHOT(snapshot, source->time);
    REED_SNAPSHOT(snapshot, source->last_step);
    REED_SNAPSHOT(snapshot, source->last_place);
    REED_SNAPSHOT(snapshot, source->place);
    REED_SNAPSHOT(snapshot, source->owed);
    REED_SNAPSHOT(snapshot, source->born);
    REED_SNAPSHOT(snapshot, source->first_alive);
    REED_SNAPSHOT_ARRAY(snapshot, &source->births);
}

static void snapshot(ReedContext context, ReedSnapshot *snapshot) {
    Sources *sources = context.self;
    sources_sync(sources);
    REED_BITSET_EACH(index, &sources->present) {
        snapshot_source(sources, sources->by_index.items[index], snapshot);
    }
}

static const ReedParticleEmitter *advance(Sources *sources, Source *source, float seconds) {
    ReedParticleEmitter *emitter = reed_column_write(sources->column, source->entity);
    ReedAffine place = reed_entity_world_transform(sources->world, source->entity);
    emitter_advance(sources, source, emitter, &place, seconds);
    return emitter;
}

static void step(ReedContext context) {
    Sources *sources = context.self;
    sources_sync(sources);

    REED_BITSET_EACH(index, &sources->present) {
        Source *source = sources->by_index.items[index];
        source->last_step = 0;
        if (!reed_entity_is_alive(context.world, source->entity) ||
            reed_entity_is_paused(context.world, source->entity)) {
            continue;
        }

        const ReedParticleEmitter *emitter = advance(sources, source, context.delta);
        if (emitter->destroy_when_done && reed_emitter_is_done(emitter)) {
            reed_entity_destroy(context.world, source->entity);
        }
    }
}

void reed_particles_preview(ReedWorld *world, ReedEntity entity, float seconds) {
    Sources *sources = sources_of(world);
    sources_sync(sources);
    if (!reed_column_has(sources->column, entity) ||
        !reed_bitset_has(&sources->present, entity.index)) {
        return;
    }

    ReedParticleEmitter *emitter = reed_column_write(sources->column, entity);
    if (reed_emitter_is_done(emitter)) {
        reed_emitter_play(emitter);
    }

    Source *source = sources->by_index.items[entity.index];
    advance(sources, source, seconds);
    source->last_step = 0;
}

uint64_t reed_particles_count(const ReedWorld *world) {
    const Sources *sources = sources_of(world);
    uint64_t count = 0;
    REED_BITSET_EACH(index, &sources->present) {
        const Source *source = sources->by_index.items[index];
        count += source->born - source_first_alive(source);
    }
    return count;
}

static void set_up(ReedWorldConfig *config) {
    // It runs after the scripts and before the tick's end, which then deals with what it destroys.
    static const ReedSystem system = {"particles",           REED_PRIORITY_FINISH + 1,
                                      .type = &sources_type, .initialize = initialize,
                                      .dispose = dispose,    .begin = step,
                                      .snapshot = snapshot};
    reed_config_need_bundle(config, &reed_scene_bundle);
    reed_config_add_system(config, &system);
}

const ReedBundle reed_particles_bundle = {"particles", set_up};
