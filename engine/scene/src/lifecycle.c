// Each type with callbacks listens to two subscriptions: all its components, and the active ones.
// What comes to an end is told at once, in the sync; what begins is queued for the next wave.
#include "scenes.h"

/// A component whose `start` makes another like it would never let the tick end, so waves past
/// this many wait for the next of the bundle's systems.
#define WAVE_LIMIT 64

typedef struct Life {
    ReedLifecycle callbacks;
    ReedWorld *world;
    ReedColumn *column;

    // Waiting for a callback.
    ReedBitset to_init, to_awake, to_enable, to_start, to_notify;

    // Have had one.
    ReedBitset initialized, enabled, started;
} Life;

static void call(const Life *life, ReedEntityFunction *function, uint32_t index) {
    if (function) {
        function((ReedContext){life->world, life->callbacks.self},
                 reed_entity_at(life->world, index));
    }
}

static bool is_present(const Life *life, uint32_t index) {
    return reed_bitset_has(&life->column->present, index) &&
           reed_bitset_has(reed_world_entities(life->world), index);
}

static bool is_running(const Life *life, uint32_t index) {
    return reed_column_running(life->column, index / REED_WORD_BITS) & reed_bit(index);
}

static void disable(Life *life, uint32_t index) {
    reed_bitset_remove(&life->to_enable, index);
    reed_bitset_remove(&life->to_start, index);
    if (reed_bitset_put(&life->enabled, index, false)) {
        call(life, life->callbacks.on_disable, index);
    }
}

static void destroy(Life *life, uint32_t index) {
    disable(life, index);
    reed_bitset_remove(&life->to_init, index);
    reed_bitset_remove(&life->to_awake, index);
    reed_bitset_remove(&life->to_notify, index);
    reed_bitset_remove(&life->started, index);
    if (reed_bitset_put(&life->initialized, index, false)) {
        call(life, life->callbacks.on_destroy, index);
    }
}

static void add_batch(ReedBitset *set, ReedBatch batch) {
    REED_BATCH_EACH(index, batch) {
        reed_bitset_add(set, (uint32_t)index);
    }
}

static void on_added(ReedContext context, ReedBatch batch) {
    add_batch(&((Life *)context.self)->to_init, batch);
}

static void on_activated(ReedContext context, ReedBatch batch) {
    add_batch(&((Life *)context.self)->to_enable, batch);
}

static void on_deactivated(ReedContext context, ReedBatch batch) {
    REED_BATCH_EACH(index, batch) {
        disable(context.self, (uint32_t)index);
    }
}

static void on_removed(ReedContext context, ReedBatch batch) {
    REED_BATCH_EACH(index, batch) {
        destroy(context.self, (uint32_t)index);
    }
}

/// Subscriptions see no change when a component is removed and added between two syncs.
static void on_replaced(void *user, ReedEntity entity) {
    Life *life = user;
    destroy(life, entity.index);
    reed_bitset_add(&life->to_init, entity.index);
    reed_bitset_add(&life->to_enable, entity.index);
}

/// A life with no callbacks still keeps track, for the lifecycle that is to take it over.
void lifecycle_leave(Scenes *scenes, const ReedSwap *swap) {
    REED_ARRAY_EACH(life, &scenes->lives) {
        ReedLifecycle *calls = &(*life)->callbacks;
        if (REED_SWAP_DROPS(swap, calls->type, calls->init, calls->awake, calls->on_enable,
                            calls->on_disable, calls->start, calls->update, calls->late_update,
                            calls->on_scene_changed, calls->on_destroy)) {
            *calls = (ReedLifecycle){0};
        }
    }
}

void reed_lifecycle_add(ReedWorld *world, const ReedLifecycle *lifecycle) {
    Scenes *scenes = scenes_of(world);
    ReedColumn *column = reed_world_column(world, lifecycle->type);
    REED_ARRAY_EACH(vacant, &scenes->lives) {
        if ((*vacant)->column == column && !(*vacant)->callbacks.type) {
            (*vacant)->callbacks = *lifecycle;
            return;
        }
    }

    Life *life = REED_NEW(Life);
    *life = (Life){*lifecycle, world, column};
    REED_ARRAY_PUSH(&scenes->lives, life);
    reed_column_on_replace(life->column, on_replaced, life);

    ReedAspect aspect = {.all = {lifecycle->type}};
    reed_subscription_listen(reed_world_subscribe(world, &aspect),
                             &(ReedListener){life, on_activated, on_deactivated});
    aspect.include_inactive = true;
    reed_subscription_listen(reed_world_subscribe(world, &aspect),
                             &(ReedListener){life, on_added, on_removed});
}

/// Each step of a wave returns whether it called anything.
typedef bool WaveStep(Life *life);

static bool step_init(Life *life) {
    bool has_called = false;
    REED_BITSET_EACH(index, &life->to_init) {
        reed_bitset_remove(&life->to_init, index);
        if (is_present(life, index) && reed_bitset_put(&life->initialized, index, true)) {
            reed_bitset_add(&life->to_awake, index);
            call(life, life->callbacks.init, index);
            has_called = true;
        }
    }
    return has_called;
}

static bool step_awake(Life *life) {
    REED_BITSET_EACH(index, &life->to_awake) {
        reed_bitset_remove(&life->to_awake, index);
        if (is_present(life, index)) {
            call(life, life->callbacks.awake, index);
        }
    }
    return false;
}

/// A component that is not running, such as one in a paused scene, stays in the queue.
static bool step_enable(Life *life) {
    bool has_called = false;
    REED_BITSET_EACH(index, &life->to_enable) {
        if (!reed_bitset_has(&life->initialized, index) || !is_running(life, index)) {
            continue;
        }

        reed_bitset_remove(&life->to_enable, index);
        if (reed_bitset_put(&life->enabled, index, true)) {
            reed_bitset_put(&life->to_start, index, !reed_bitset_has(&life->started, index));
            call(life, life->callbacks.on_enable, index);
            has_called = true;
        }
    }
    return has_called;
}

static bool step_start(Life *life) {
    bool has_called = false;
    REED_BITSET_EACH(index, &life->to_start) {
        if (is_running(life, index)) {
            reed_bitset_remove(&life->to_start, index);
            reed_bitset_add(&life->started, index);
            call(life, life->callbacks.start, index);
            has_called = true;
        }
    }
    return has_called;
}

static bool step_notify(Life *life) {
    REED_BITSET_EACH(index, &life->to_notify) {
        reed_bitset_remove(&life->to_notify, index);
        if (is_present(life, index) &&
            !reed_entity_is_paused(life->world, reed_entity_at(life->world, index))) {
            call(life, life->callbacks.on_scene_changed, index);
        }
    }
    return false;
}

/// By number, because a callback may add a lifecycle and so move the list.
static bool run_step(Scenes *scenes, WaveStep *step) {
    bool has_called = false;
    for (uint32_t i = 0; i < scenes->lives.count; i++) {
        has_called |= step(scenes->lives.items[i]);
    }
    return has_called;
}

/// A search through a set stays cheap only if the set is cleared once it is empty.
static bool step_tidy(Life *life) {
    ReedBitset *queues[] = {&life->to_init, &life->to_awake, &life->to_enable, &life->to_start};
    for (size_t i = 0; i < REED_COUNT(queues); i++) {
        if (reed_bitset_is_empty(queues[i])) {
            reed_bitset_clear(queues[i]);
        }
    }
    return false;
}

void lifecycle_run_waves(Scenes *scenes) {
    static WaveStep *const steps[] = {step_init, step_awake, step_enable, step_start};
    scenes->is_calling = true;
    reed_world_sync(scenes->world);

    for (uint32_t wave = 0; wave < WAVE_LIMIT; wave++) {
        bool has_called = false;
        for (size_t i = 0; i < REED_COUNT(steps); i++) {
            has_called |= run_step(scenes, steps[i]);
        }
        if (!has_called) {
            break;
        }

        run_step(scenes, step_tidy);
        reed_world_sync(scenes->world);
    }
    scenes->is_calling = false;
}

static void update_life(Scenes *scenes, const Life *life, ReedBatchFunction *update, float delta) {
    reed_bitset_clear(&scenes->updated);
    REED_BITSET_EACH_WORD(word, &life->started) {
        uint64_t bits = life->started.words[word] & reed_bitset_word(&life->enabled, word);
        reed_bitset_add_word(&scenes->updated, word,
                             bits & reed_column_running(life->column, word));
    }

    reed_batches_fill(&scenes->updated_batches, &scenes->updated, NULL);
    REED_ARRAY_EACH(batch, &scenes->updated_batches) {
        update((ReedContext){scenes->world, life->callbacks.self, delta}, *batch);
    }
}

void lifecycle_update(Scenes *scenes, float delta, bool is_late) {
    scenes->is_calling = true;
    for (uint32_t i = 0; i < scenes->lives.count; i++) {
        const Life *life = scenes->lives.items[i];
        ReedBatchFunction *update = is_late ? life->callbacks.late_update : life->callbacks.update;
        if (update) {
            update_life(scenes, life, update, delta);
        }
    }
    scenes->is_calling = false;
}

void lifecycle_before_scene_change(Scenes *scenes) {
    REED_ARRAY_EACH(life, &scenes->lives) {
        if ((*life)->callbacks.on_scene_changed) {
            reed_bitset_add_all(&(*life)->to_notify, &(*life)->initialized);
        }
    }
}

void lifecycle_after_scene_change(Scenes *scenes) {
    scenes->is_calling = true;
    run_step(scenes, step_notify);
    scenes->is_calling = false;
}

#define LIFE_SETS(life) \
    {&(life)->to_init,   &(life)->to_awake,    &(life)->to_enable, &(life)->to_start, \
     &(life)->to_notify, &(life)->initialized, &(life)->enabled,   &(life)->started}

void lifecycle_snapshot(Scenes *scenes, ReedSnapshot *snapshot) {
    uint64_t count = reed_snapshot_number(snapshot, scenes->lives.count);
    for (uint32_t number = 0; number < scenes->lives.count; number++) {
        ReedBitset *sets[] = LIFE_SETS(scenes->lives.items[number]);
        for (size_t i = 0; i < REED_COUNT(sets); i++) {
            number < count ? reed_snapshot_bitset(snapshot, sets[i]) : reed_bitset_clear(sets[i]);
        }
    }
}

void lifecycle_free(Scenes *scenes) {
    REED_ARRAY_EACH(item, &scenes->lives) {
        Life *life = *item;
        ReedBitset *sets[] = LIFE_SETS(life);
        for (size_t i = 0; i < REED_COUNT(sets); i++) {
            reed_bitset_free(sets[i]);
        }
        reed_free(life);
    }

    REED_ARRAY_FREE(&scenes->lives);
    reed_bitset_free(&scenes->updated);
    reed_batches_free(&scenes->updated_batches);
}
