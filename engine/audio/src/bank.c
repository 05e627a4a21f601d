// Sounds load in the background from when a scene names them. A tick that needs one waits for it,
// since its length decides when it finishes.
#include "internal.h"

#include <reed/asset_failure.h>

/// Null for no path.
static BankEntry *hold(ReedAudio *audio, ReedName path) {
    if (path.id == 0) {
        return NULL;
    }

    Bank *bank = &audio->bank;
    if (reed_map_get(&bank->places, path.id) == 0) {
        ReedAsset asset = reed_asset_load_as(audio->desc.assets, &sound_type, path);
        REED_ARRAY_PUSH(&bank->entries, (BankEntry){path, asset});
        reed_map_set(&bank->places, path.id, bank->entries.count);
    }
    return &bank->entries.items[reed_map_get(&bank->places, path.id) - 1];
}

void bank_request(ReedAudio *audio, ReedName path) {
    hold(audio, path);
}

static void settle(ReedAudio *audio, BankEntry *entry) {
    entry->is_settled = true;
    const ReedError *cause = reed_asset_error(audio->desc.assets, entry->asset);
    if (cause) {
        reed_asset_report(audio->world, REED_NO_ENTITY, entry->path, cause);
    }
}

const Sound *bank_sound(ReedAudio *audio, ReedName path) {
    BankEntry *entry = hold(audio, path);
    if (entry && !entry->is_settled) {
        reed_asset_wait(audio->desc.assets, entry->asset);
        settle(audio, entry);
    }
    return entry ? reed_asset_data(audio->desc.assets, entry->asset) : NULL;
}

static void need(ReedAudio *audio, ReedName path) {
    BankEntry *entry = hold(audio, path);
    if (entry) {
        entry->is_needed = true;
    }
}

static void need_what_scenes_name(ReedAudio *audio) {
    uint32_t count;
    const ReedSceneInfo *scenes = reed_scene_stack(audio->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        REED_ARRAY_EACH(use, &scenes[i].assets) {
            if (strcmp(use->kind, sound_type.kind) == 0) {
                need(audio, use->path);
            }
        }
    }
}

static bool must_stay(const ReedAudio *audio, const BankEntry *entry) {
    const Sound *sound = reed_asset_data(audio->desc.assets, entry->asset);
    if (entry->is_needed || entry->is_preloaded || !sound) {
        return true;
    }
    return mixer_uses(audio->card.mixer, sound) ||
           mixer_uses(recording_mixer(audio->recording), sound);
}

static void sweep(ReedAudio *audio) {
    Bank *bank = &audio->bank;
    REED_ARRAY_EACH(entry, &bank->entries) {
        entry->is_needed = false;
    }
    need_what_scenes_name(audio);

    const ReedAudioEmitter *emitters = reed_column_items(audio->emitters);
    REED_BITSET_EACH(index, &audio->emitters->present) {
        need(audio, emitters[index].sound);
    }

    uint32_t kept = 0;
    REED_ARRAY_EACH(entry, &bank->entries) {
        if (must_stay(audio, entry)) {
            bank->entries.items[kept++] = *entry;
            reed_map_set(&bank->places, entry->path.id, kept);
        } else {
            reed_asset_release(audio->desc.assets, entry->asset);
            reed_map_set(&bank->places, entry->path.id, 0);
        }
    }
    bank->entries.count = kept;
}

/// Only a new bottom scene lets sounds go, so that a pause menu costs the level none of its own.
static void follow_scenes(ReedAudio *audio) {
    Bank *bank = &audio->bank;
    uint32_t count;
    const ReedSceneInfo *scenes = reed_scene_stack(audio->world, &count);
    if (count == 0 || scenes[count - 1].scene.id == bank->top_scene.id) {
        return;
    }

    bank->top_scene = scenes[count - 1].scene;
    if (scenes[0].scene.id == bank->bottom_scene.id) {
        need_what_scenes_name(audio);
    } else {
        bank->bottom_scene = scenes[0].scene;
        sweep(audio);
    }
}

bool reed_audio_request_sounds(ReedAudio *audio) {
    follow_scenes(audio);

    bool is_loading = false;
    REED_ARRAY_EACH(entry, &audio->bank.entries) {
        if (entry->is_settled) {
            continue;
        }
        if (reed_asset_state(audio->desc.assets, entry->asset) == REED_ASSET_LOADING) {
            is_loading = true;
        } else {
            settle(audio, entry);
        }
    }
    return is_loading;
}

void reed_audio_preload(ReedAudio *audio, ReedName sound) {
    BankEntry *entry = hold(audio, sound);
    if (entry) {
        entry->is_preloaded = true;
    }
}

double reed_audio_duration(ReedAudio *audio, ReedName sound) {
    return sound_duration(bank_sound(audio, sound));
}

bool bank_reload(ReedAudio *audio) {
    ReedAssets *assets = audio->desc.assets;
    bool has_changed = false;
    REED_ARRAY_EACH(entry, &audio->bank.entries) {
        if (reed_asset_is_outdated(assets, entry->asset)) {
            const Sound *sound = reed_asset_data(assets, entry->asset);
            mixer_forget(audio->card.mixer, sound);
            mixer_forget(recording_mixer(audio->recording), sound);
            has_changed = reed_asset_renew(assets, &entry->asset);
        }
    }
    return has_changed;
}

void bank_free(ReedAudio *audio) {
    REED_ARRAY_EACH(entry, &audio->bank.entries) {
        reed_asset_release(audio->desc.assets, entry->asset);
    }
    REED_ARRAY_FREE(&audio->bank.entries);
    reed_map_free(&audio->bank.places);
}
