// From the game's sources to the pass's changes.
#include "sources.h"

#include <reed/asset_failure.h>
#include <reed/scene.h>

static bool is_loading(const Sources *sources, const HeldAsset *held) {
    return held->path.id != 0 &&
           reed_asset_state(sources->assets, held->asset) == REED_ASSET_LOADING;
}

static bool is_ready(const Sources *sources, const Source *source) {
    return !is_loading(sources, &source->texture) && !is_loading(sources, &source->model);
}

static void report_failure(Sources *sources, const Source *source, const HeldAsset *held) {
    const ReedError *cause =
        held->path.id != 0 ? reed_asset_error(sources->assets, held->asset) : NULL;
    if (cause && !reed_map_set(&sources->reported, held->path.id, true)) {
        reed_asset_report(sources->world, source->entity, held->path, cause);
    }
}

bool reed_particles_request_assets(ReedWorld *world) {
    Sources *sources = sources_of(world);
    sources_sync(sources);

    REED_BITSET_EACH(index, &sources->loading) {
        const Source *source = sources->by_index.items[index];
        if (is_ready(sources, source)) {
            report_failure(sources, source, &source->texture);
            report_failure(sources, source, &source->model);
            reed_bitset_remove(&sources->loading, index);
        }
    }

    bool started = sources->has_started_load;
    sources->has_started_load = false;
    return started;
}

static EmitterChange describe(const Sources *sources, Source *source,
                              const ReedParticleEmitter *emitter, ReedArena *arena,
                              float progress) {
    uint32_t first = REED_MAX(source->first_unsent, source->first_alive);
    uint32_t count = source->births.count - first;
    source->first_unsent = source->births.count;

    return (EmitterChange){
        .index = source->entity.index,
        .serial = source->serial,
        .seed = source->entity.index ^ source->entity.generation << 20,
        .emitter = *emitter,
        .place = source->last_step > 0 && progress < 1
                     ? reed_affine_interpolate(&source->last_place, &source->place, progress)
                     : source->place,
        .time = source->time - (1 - progress) * source->last_step,
        .first = source_first_alive(source),
        .end = source->born,
        .births = reed_arena_copy(arena, source->births.items + first, count * sizeof(Birth)),
        .birth_count = count,
        .model = source->model.path.id != 0 ? reed_asset_model(sources->assets, source->model.asset)
                                            : NULL,
    };
}

void reed_particles_hand_over(ReedWorld *world, ReedRenderChanges *changes, float progress) {
    Sources *sources = sources_of(world);
    sources_sync(sources);

    ParticleChanges all = {
        *sources->settings,
        REED_ARENA_NEW(&changes->arena, EmitterChange, reed_bitset_count(&sources->present))};
    REED_BITSET_EACH(index, &sources->present) {
        Source *source = sources->by_index.items[index];
        const ReedParticleEmitter *emitter = reed_column_get(sources->column, source->entity);

        // An idle emitter's texture stays on the GPU, so that its next burst need not wait.
        const ReedTextureData *texture =
            source->texture.path.id != 0
                ? reed_asset_texture(sources->assets, source->texture.asset)
                : NULL;
        bool is_uploaded = !texture || reed_changes_keep_texture(changes, texture);

        // One that waits for its first texture keeps its births, and catches up when that comes.
        bool is_waiting = source->first_unsent == 0 && !(is_ready(sources, source) && is_uploaded);
        if (emitter && emitter->is_under_way && source_first_alive(source) < source->born &&
            !is_waiting) {
            EmitterChange *change = &all.emitters[all.emitter_count++];
            *change = describe(sources, source, emitter, &changes->arena, progress);
            change->texture = is_uploaded ? texture : NULL;
        }
    }

    if (all.emitter_count > 0 || sources->has_sent_emitters) {
        *(ParticleChanges *)reed_changes_send(changes, &particle_pass, sizeof all) = all;
    }
    sources->has_sent_emitters = all.emitter_count > 0;
}
