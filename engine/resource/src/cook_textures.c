// The textures of models. Those that are equal are held once, however many models have them.
#include "cache.h"
#include "cook.h"

/// In a pack, the textures of models lie here under their keys.
#define PACKED_TEXTURE_FOLDER ".reed/textures"

typedef struct SharedTexture {
    ReedTextureData data; ///< First, so that a model's pointer to it is a pointer to this.
    ReedBytes entry;
    uint32_t users;
} SharedTexture;

/// Gives the model the texture that is in memory under `key`, or else `fresh`, which may be null.
/// Takes over `fresh` either way.
static const ReedTextureData *share_texture(ReedCook *cook, uint64_t key, SharedTexture *fresh) {
    REED_ARRAY_EACH(held, &cook->textures) {
        if ((*held)->key == key && !fresh) {
            return *held;
        }
    }

    Kitchen *kitchen = cook->kitchen;
    reed_mutex_lock(kitchen->mutex);
    SharedTexture *shared = reed_map_get_pointer(&kitchen->textures, key);
    if (!shared && fresh) {
        reed_map_set_pointer(&kitchen->textures, key, fresh);
        shared = fresh;
    }
    if (shared) {
        shared->users++;
        REED_ARRAY_PUSH(&cook->textures, &shared->data);
    }
    reed_mutex_unlock(kitchen->mutex);

    if (fresh && fresh != shared) {
        reed_free(fresh->entry.data);
        reed_free(fresh);
    }
    return shared ? &shared->data : NULL;
}

/// Takes over `entry`.
static const ReedTextureData *share_texture_entry(ReedCook *cook, uint64_t key, ReedBytes entry) {
    EntryReader reader = entry_open(entry);
    ReedTextureData data;
    if (!texture_read(&reader, &data) || data.key != key) {
        reed_free(entry.data);
        return NULL;
    }

    SharedTexture *fresh = REED_NEW(SharedTexture);
    *fresh = (SharedTexture){data, entry};
    return share_texture(cook, key, fresh);
}

static bool load_texture_entry(ReedCook *cook, uint64_t key, ReedBytes *entry) {
    const ReedPack *pack = reed_project_pack(cook->kitchen->project);
    return pack ? entry_unpack(pack, entry_path(PACKED_TEXTURE_FOLDER, key).text, entry,
                               &cook->error)
                : entry_load(cook_cache_folder(cook), key, entry);
}

const ReedTextureData *reed_cook_reuse_texture(ReedCook *cook, uint64_t key) {
    const ReedTextureData *texture = share_texture(cook, key, NULL);
    ReedBytes entry;
    if (!texture && load_texture_entry(cook, key, &entry)) {
        texture = share_texture_entry(cook, key, entry);
    }
    return texture;
}

const ReedTextureData *reed_cook_add_texture(ReedCook *cook, const ReedTextureData *texture) {
    ReedText entry = entry_begin();
    texture_write(&entry, texture);
    ReedBytes bytes = entry_finish(&entry, cook_cache_folder(cook), texture->key);

    const ReedTextureData *shared = share_texture_entry(cook, texture->key, bytes);
    REED_ASSERT(shared);
    return shared;
}

bool cook_gather_textures(ReedCook *cook) {
    for (uint32_t i = 0; i < cook->model.material_count; i++) {
        for (int map = 0; map < REED_MAP_COUNT; map++) {
            uint64_t key = cook->model.materials[i].maps[map].texture;
            if (key != 0 && !reed_cook_reuse_texture(cook, key)) {
                return false;
            }
        }
    }

    cook->model.textures = cook->textures.items;
    cook->model.texture_count = cook->textures.count;
    return true;
}

void cook_visit_textures(const ReedCook *cook, const ReedCookedVisitor *visitor) {
    REED_ARRAY_EACH(texture, &cook->textures) {
        visitor->add(visitor->user, entry_path(PACKED_TEXTURE_FOLDER, (*texture)->key).text,
                     reed_bytes_string(((const SharedTexture *)*texture)->entry));
    }
}

void cook_release_textures(ReedCook *cook) {
    reed_mutex_lock(cook->kitchen->mutex);
    REED_ARRAY_EACH(texture, &cook->textures) {
        SharedTexture *shared = (SharedTexture *)*texture;
        if (--shared->users == 0) {
            reed_map_set(&cook->kitchen->textures, shared->data.key, 0);
            reed_free(shared->entry.data);
            reed_free(shared);
        }
    }
    reed_mutex_unlock(cook->kitchen->mutex);
    REED_ARRAY_FREE(&cook->textures);
}
