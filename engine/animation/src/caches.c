// Which rig each entity has. Entities with the same files share one, for as long as any needs it.
#include "internal.h"

#include <reed/hash.h>

uint64_t rig_key_hash(const RigKey *key) {
    return reed_hash_bytes(key, sizeof *key, 0);
}

Cache *cache_at(Animation *animation, uint32_t index) {
    REED_ARRAY_EXTEND(&animation->caches, index + 1);
    return &animation->caches.items[index];
}

static void cache_clear(Cache *cache) {
    reed_free(cache->pose.nodes);
    *cache = (Cache){0};
}

static Rig *share_rig(Animation *animation, ReedEntity entity, RigKey key) {
    Critic critic = {animation, .entity = entity};
    Rig *rig = reed_map_get_pointer(&animation->rig_by_key, rig_key_hash(&key));
    if (!rig) {
        rig = rig_create(&critic, key, NULL);
        reed_map_set_pointer(&animation->rig_by_key, rig_key_hash(&key), rig);
        REED_ARRAY_PUSH(&animation->rigs, rig);
    }
    return rig;
}

Rig *rig_of(Animation *animation, ReedEntity entity) {
    RigKey key = entity_rig_key(animation, entity);
    Cache *cache = cache_at(animation, entity.index);
    if (!cache_fits(cache, &key)) {
        cache_clear(cache);
        cache->rig = share_rig(animation, entity, key);
    }
    return cache->rig;
}

bool model_is_loading(Animation *animation, ReedEntity entity) {
    ReedName path = entity_rig_key(animation, entity).model;
    if (path.id == 0 || reed_map_get(&animation->skeleton_by_path, path.id)) {
        return false;
    }

    ReedAsset asset = reed_asset_load(animation->assets, REED_ASSET_MODEL, path);
    bool is_loading = reed_asset_state(animation->assets, asset) == REED_ASSET_LOADING;
    reed_asset_release(animation->assets, asset);
    return is_loading;
}

static bool is_outdated(const Animation *animation, const Rig *rig) {
    bool is_any = false;
    REED_ARRAY_EACH(asset, &rig->assets) {
        is_any |= reed_asset_is_outdated(animation->assets, *asset);
    }
    REED_ARRAY_EACH(shared, &rig->skeletons) {
        is_any |= reed_asset_is_outdated(animation->assets, (*shared)->asset);
    }
    return is_any;
}

bool reed_animation_reload(ReedWorld *world) {
    Animation *animation = animation_of(world);
    bool has_changed = false;
    REED_ARRAY_EACH(rig, &animation->rigs) {
        has_changed |= is_outdated(animation, *rig);
    }
    if (!has_changed) {
        return false;
    }

    REED_ARRAY_EACH(cache, &animation->caches) {
        if (cache->rig && is_outdated(animation, cache->rig)) {
            cache_clear(cache);
        }
    }
    rigs_sweep(animation, false);
    reed_map_free(&animation->warnings);
    return true;
}

void rigs_sweep(Animation *animation, bool drops_all) {
    for (uint32_t index = 0; index < animation->caches.count; index++) {
        Cache *cache = &animation->caches.items[index];
        if (!cache->rig) {
            continue;
        }

        ReedEntity entity = drops_all ? REED_NO_ENTITY : reed_entity_at(animation->world, index);
        RigKey key = reed_entity_is_null(entity) ? (RigKey){0} : entity_rig_key(animation, entity);
        if (!reed_entity_is_null(entity) && cache_fits(cache, &key)) {
            cache->rig->is_used = true;
        } else {
            cache_clear(cache);
        }
    }

    for (uint32_t i = animation->rigs.count; i-- > 0;) {
        Rig *rig = animation->rigs.items[i];
        if (rig->is_used) {
            rig->is_used = false;
            continue;
        }

        reed_map_set(&animation->rig_by_key, rig_key_hash(&rig->key), 0);
        REED_ARRAY_REMOVE_SWAP(&animation->rigs, i);
        rig_destroy(animation, rig);
    }
}
