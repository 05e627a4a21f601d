// The files of a rig, and the clips that it takes from them.
#include "internal.h"

static void complain_of_load(Critic *critic, const ReedJsonStep *step, ReedAsset asset,
                             ReedName path) {
    // A check opens each file that a scene names, and each machine, for itself.
    if (!step || (critic->problems && !critic->file)) {
        return;
    }

    const ReedError *cause = reed_asset_error(critic->animation->assets, asset);
    if (cause->line > 0) {
        criticize(critic, step, "cannot use \"%s\": line %u: %s", reed_name_text(path), cause->line,
                  cause->message);
    } else {
        criticize(critic, step, "cannot use \"%s\": %s", reed_name_text(path), cause->message);
    }
}

const DataFile *rig_load_file(Critic *critic, const ReedJsonStep *step, Rig *rig,
                              const ReedAssetType *type, ReedName path) {
    if (path.id == 0) {
        return NULL;
    }

    ReedAssets *assets = critic->animation->assets;
    ReedAsset asset = reed_asset_load_as(assets, type, path);
    REED_ARRAY_PUSH(&rig->assets, asset);
    reed_asset_wait(assets, asset);

    const DataFile *file = reed_asset_data(assets, asset);
    if (!file) {
        complain_of_load(critic, step, asset, path);
    }
    return file;
}

static SharedSkeleton *share_skeleton(Animation *animation, ReedName path) {
    static const ReedModelData no_model = {.strings = ""};
    SharedSkeleton *shared = reed_map_get_pointer(&animation->skeleton_by_path, path.id);
    if (shared) {
        return shared;
    }

    shared = REED_NEW(SharedSkeleton);
    const ReedModelData *model = NULL;
    if (path.id != 0) {
        shared->asset = reed_asset_load(animation->assets, REED_ASSET_MODEL, path);
        reed_asset_wait(animation->assets, shared->asset);
        model = reed_asset_model(animation->assets, shared->asset);
    }

    skeleton_create(&shared->skeleton, path, model ? model : &no_model);
    shared->is_loaded = model != NULL;
    reed_map_set_pointer(&animation->skeleton_by_path, path.id, shared);
    return shared;
}

SharedSkeleton *rig_load_skeleton(Critic *critic, const ReedJsonStep *step, Rig *rig,
                                  ReedName path) {
    SharedSkeleton *shared = share_skeleton(critic->animation, path);
    shared->user_count++;
    REED_ARRAY_PUSH(&rig->skeletons, shared);
    if (!shared->is_loaded && path.id != 0) {
        complain_of_load(critic, step, shared->asset, path);
    }
    return shared;
}

void rig_release_files(Animation *animation, Rig *rig) {
    REED_ARRAY_EACH(asset, &rig->assets) {
        reed_asset_release(animation->assets, *asset);
    }
    REED_ARRAY_EACH(place, &rig->skeletons) {
        SharedSkeleton *shared = *place;
        if (--shared->user_count > 0) {
            continue;
        }

        if (shared->skeleton.path.id != 0) {
            reed_asset_release(animation->assets, shared->asset);
        }
        reed_map_set(&animation->skeleton_by_path, shared->skeleton.path.id, 0);
        skeleton_free(&shared->skeleton);
        reed_free(shared);
    }
    REED_ARRAY_FREE(&rig->assets);
    REED_ARRAY_FREE(&rig->skeletons);
}

static void add_clips(Rig *rig, const ReedModelData *model, const Retargeting *retargeting,
                      const char *library) {
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const char *own_name = model->strings + model->clips[i].name;
        ReedName name = reed_name(
            *library ? reed_arena_format(&rig->arena, "%s/%s", library, own_name) : own_name);

        names_add_alias(&rig->clips, library, rig->takes.count);
        names_add_alias(&rig->clips, own_name, rig->takes.count);
        names_add(&rig->clips, name);
        REED_ARRAY_PUSH(&rig->takes, (Take){name, retargeting, i, model->clips[i].duration});
    }
}

void rig_add_own_clips(Rig *rig) {
    add_clips(rig, rig->skeleton->model, NULL, "");
}

/// Exporters put a namespace before the names of bones, as in "mixamorig:Hips".
static const char *without_namespace(ReedName name) {
    const char *colon = strrchr(reed_name_text(name), ':');
    return colon ? colon + 1 : reed_name_text(name);
}

static void pair_by_name(Retargeting *retargeting) {
    const Names *sources = &retargeting->source->bones;
    Names bare = {0};
    for (uint32_t i = 0; i < sources->list.count; i++) {
        names_add_alias(&bare, without_namespace(sources->list.items[i]), i);
    }

    const Names *targets = &retargeting->target->bones;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        ReedName name = targets->list.items[i];
        uint32_t leader = names_find(sources, reed_name_text(name));
        retargeting->leaders[i] =
            leader != NONE ? leader : names_find(&bare, without_namespace(name));
    }
    names_free(&bare);
}

/// A bone that the map names leads only the bone that the map gives it.
static void pair_by_map(Critic *critic, const Rig *rig, Retargeting *retargeting, ReedList pairs) {
    const Skeleton *source = retargeting->source;
    ReedBitset mapped = {0};
    LIST_EACH(ReedBonePair, pair, pairs) {
        uint32_t from = find_name(critic, NAMED(NULL, "bones", pair->from), &source->bones,
                                  reed_name_text(pair->from), reed_name_text(source->path), "bone");
        if (from != NONE) {
            reed_bitset_add(&mapped, from);
        }
    }

    uint32_t *leaders = retargeting->leaders;
    for (uint32_t i = 0; i < rig->skeleton->model->node_count; i++) {
        leaders[i] = reed_bitset_has(&mapped, leaders[i]) ? NONE : leaders[i];
    }
    reed_bitset_free(&mapped);

    LIST_EACH(ReedBonePair, pair, pairs) {
        const ReedJsonStep *step = NAMED(NULL, "bones", pair->from);
        uint32_t to = pair->to.id ? find_bone(critic, step, rig, reed_name_text(pair->to)) : NONE;
        if (to != NONE) {
            leaders[to] = names_find(&source->bones, reed_name_text(pair->from));
        }
    }
}

static bool leads_anything(const Retargeting *retargeting) {
    for (uint32_t i = 0; i < retargeting->target->model->node_count; i++) {
        if (retargeting->leaders[i] != NONE) {
            return true;
        }
    }
    return retargeting->source->model->morph_count > 0;
}

static void add_library(Critic *critic, Rig *rig, const ReedClipLibrary *library) {
    const ReedJsonStep *step = NAMED(NULL, "libraries", library->name);
    const SharedSkeleton *source =
        rig_load_skeleton(critic, KEY(step, "model"), rig, library->model);
    const DataFile *map =
        rig_load_file(critic, KEY(step, "bone_map"), rig, &bone_map_asset_type, library->bone_map);
    if (library->model.id == 0) {
        criticize(critic, step, "the library \"%s\" needs a \"model\"",
                  reed_name_text(library->name));
    }
    if (!source->is_loaded) {
        return;
    }

    Retargeting *retargeting = REED_ARENA_NEW(&rig->arena, Retargeting, 1);
    *retargeting =
        (Retargeting){&source->skeleton, rig->skeleton,
                      REED_ARENA_NEW(&rig->arena, uint32_t, rig->skeleton->model->node_count)};
    pair_by_name(retargeting);
    if (map) {
        Critic map_critic = {critic->animation, map, .problems = critic->problems};
        pair_by_map(&map_critic, rig, retargeting, map->bone_map.bones);
    }
    if (rig->has_model && !leads_anything(retargeting)) {
        criticize(critic, step,
                  "no bone of %s has the name of one in %s; pair them in a \"bone_map\"",
                  reed_name_text(library->model), reed_name_text(rig->key.model));
    }

    retargeting_prepare(retargeting, &rig->arena, !map || map->bone_map.align_limbs);
    add_clips(rig, source->skeleton.model, retargeting, reed_name_text(library->name));
}

void rig_add_libraries(Critic *critic, Rig *rig, ReedList libraries) {
    LIST_EACH(ReedClipLibrary, library, libraries) {
        add_library(critic, rig, library);
    }
}
