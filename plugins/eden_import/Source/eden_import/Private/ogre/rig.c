#include "rig.h"

#include <stdlib.h>

/// Morph targets times vertices, and morph targets times keys.
#define MORPH_LIMIT (64u << 20)

#define BONE_DEPTH_LIMIT 1024

static bool load_skeleton(Conversion *conversion, const char *name, Skeleton *skeleton) {
    Game *game = conversion->game;
    const char *file = reed_source_find(game->files, name);
    if (!file) {
        reed_import_lose(game->job, conversion->label,
                         "the skeleton \"%s\" is not among the game's files", name);
        return false;
    }

    ReedError error;
    ReedString bytes = game_read(game, file, conversion->arena);
    bool is_read = bytes.text && skeleton_read(bytes, conversion->arena, skeleton, &error);
    if (bytes.text && !is_read) {
        reed_import_lose(game->job, game_label(game, file), "%s", error.message);
    }
    return is_read;
}

/// Clips of a linked skeleton go by the handles of bones, which the two have in common.
static void borrow_clips(Conversion *conversion, const SkeletonLink *link) {
    Skeleton other;
    if (!load_skeleton(conversion, link->file, &other)) {
        return;
    }

    REED_ARRAY_EACH(clip, &other.clips) {
        REED_ARRAY_REMOVE_IF(track, &clip->tracks, track->bone >= conversion->skeleton.bones.count);
        REED_ARRAY_EACH(track, &clip->tracks) {
            REED_ARRAY_EACH(key, &track->keys) {
                key->change.position = reed_vec3_scale(key->change.position, link->scale);
            }
        }
        *LIST_ADD(conversion->arena, &conversion->skeleton.clips) = *clip;
    }
}

static bool has_cycle(const Skeleton *skeleton) {
    REED_ARRAY_EACH(bone, &skeleton->bones) {
        uint32_t depth = 0;
        for (uint32_t up = bone->parent; up; up = skeleton->bones.items[up - 1].parent) {
            if (++depth > BONE_DEPTH_LIMIT) {
                return true;
            }
        }
    }
    return false;
}

/// Adds its ancestors first. `places` gets where each bone rests in the model.
static void add_bone(Conversion *conversion, uint32_t handle, ReedAffine *places) {
    const Bone *bone = &conversion->skeleton.bones.items[handle];
    if (conversion->bone_nodes[handle]) {
        return;
    }

    Placement rest = bone->name ? bone->rest : (Placement){{0}, REED_QUAT_IDENTITY, {1, 1, 1}};
    ReedGlbNode node = {bone->name, 0, rest.position, rest.rotation, rest.scale};
    places[handle] = reed_affine_compose(rest.position, rest.rotation, rest.scale);
    if (bone->parent) {
        add_bone(conversion, bone->parent - 1, places);
        node.parent = conversion->bone_nodes[bone->parent - 1];
        places[handle] = reed_affine_multiply(&places[bone->parent - 1], &places[handle]);
    }
    conversion->bone_nodes[handle] = reed_glb_add_node(conversion->glb, &node);
}

static void add_skin(Conversion *conversion) {
    uint32_t count = conversion->skeleton.bones.count;
    conversion->bone_nodes = REED_ARENA_NEW(conversion->arena, uint32_t, count);
    ReedAffine *places = REED_ARENA_NEW(conversion->arena, ReedAffine, count);
    ReedAffine *binds = REED_ARENA_NEW(conversion->arena, ReedAffine, count);
    for (uint32_t i = 0; i < count; i++) {
        add_bone(conversion, i, places);
        if (!reed_affine_invert(&places[i], &binds[i])) {
            binds[i] = REED_AFFINE_IDENTITY;
        }
    }

    uint32_t skin = reed_glb_add_skin(conversion->glb, conversion->bone_nodes, binds, count);
    reed_glb_set_skin(conversion->glb, conversion->node, skin);
}

static void add_morphs(Conversion *conversion) {
    Mesh *mesh = &conversion->mesh;
    uint64_t rows = 0;
    REED_ARRAY_EACH(submesh, &mesh->submeshes) {
        rows += submesh->vertices->count;
    }
    REED_ARRAY_EACH(clip, &mesh->clips) {
        REED_ARRAY_EACH(track, &clip->tracks) {
            rows += (uint64_t)track->keys.count * clip->tracks.count;
        }
    }
    if (mesh->poses.count > 0 && rows > MORPH_LIMIT / mesh->poses.count) {
        reed_import_lose(conversion->game->job, conversion->label,
                         "its %u poses and morph keys are too many to keep", mesh->poses.count);
        mesh->poses.count = 0;
    }

    for (uint32_t i = 0; i < mesh->poses.count; i++) {
        const char *name = mesh->poses.items[i].name;
        name = *name ? name : reed_arena_format(conversion->arena, "morph%u", i);
        reed_glb_add_morph(conversion->glb, conversion->node, name, 0);
    }
}

void rig_add(Conversion *conversion) {
    add_morphs(conversion);

    Skeleton skeleton;
    const char *name = conversion->mesh.skeleton;
    if (!name || !load_skeleton(conversion, name, &skeleton)) {
        return;
    }
    if (has_cycle(&skeleton)) {
        reed_import_lose(conversion->game->job, name, "a bone is its own ancestor");
        return;
    }

    conversion->skeleton = skeleton;
    REED_ARRAY_EACH(link, &skeleton.links) {
        borrow_clips(conversion, link);
    }
    add_skin(conversion);
}

/// In Ogre, a vertex with no bone follows the first.
static const ReedGlbBinding *complete_bindings(Conversion *conversion, Vertices *vertices) {
    if (!vertices->bindings) {
        vertices->bindings = REED_ARENA_NEW(conversion->arena, ReedGlbBinding, vertices->count);
    }
    for (uint32_t i = 0; i < vertices->count; i++) {
        float *weights = vertices->bindings[i].weights;
        weights[0] = weights[0] > 0 ? weights[0] : 1;
    }
    return vertices->bindings;
}

void rig_bind(Conversion *conversion, Vertices *vertices, ReedGlbSurface *surface) {
    if (conversion->skeleton.bones.count > 0) {
        surface->bindings = complete_bindings(conversion, vertices);
    }

    uint32_t count = conversion->mesh.poses.count;
    const ReedVec3 **morphs = REED_ARENA_NEW(conversion->arena, const ReedVec3 *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Pose *pose = &conversion->mesh.poses.items[i];
        ReedVec3 *offsets = REED_ARENA_NEW(conversion->arena, ReedVec3, vertices->count);
        for (uint32_t j = 0; pose->target == vertices && j < pose->moved.count; j++) {
            offsets[pose->moved.items[j].index] = pose->moved.items[j].offset;
        }
        morphs[i] = offsets;
    }
    surface->morphs = count > 0 ? morphs : NULL;
}

/// Both kinds of key start with their time.
static int by_time(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/// After its last key, Ogre leads a track back to its first, which it reaches as the clip ends.
static void add_bone_track(Conversion *conversion, BoneTrack *track, float length) {
    qsort(track->keys.items, track->keys.count, sizeof(BoneKey), by_time);
    BoneKey closing = {length, track->keys.items[0].change};
    *LIST_ADD(conversion->arena, &track->keys) = closing;

    float *times = REED_ARENA_NEW(conversion->arena, float, track->keys.count);
    ReedVec3 *positions = REED_ARENA_NEW(conversion->arena, ReedVec3, track->keys.count);
    ReedQuat *rotations = REED_ARENA_NEW(conversion->arena, ReedQuat, track->keys.count);
    ReedVec3 *scales = REED_ARENA_NEW(conversion->arena, ReedVec3, track->keys.count);
    const Placement *rest = &conversion->skeleton.bones.items[track->bone].rest;
    uint32_t count = 0;
    REED_ARRAY_EACH(key, &track->keys) {
        // Exporters round a last key's time and the length differently.
        if (count == 0 || key->time > times[count - 1] + 1e-4f) {
            times[count] = fmaxf(key->time, 0);
            positions[count] = reed_vec3_add(rest->position, key->change.position);
            rotations[count] =
                reed_quat_normalize(reed_quat_multiply(rest->rotation, key->change.rotation));
            scales[count++] = reed_vec3_multiply(rest->scale, key->change.scale);
        }
    }

    uint32_t node = conversion->bone_nodes[track->bone];
    ReedGlb *glb = conversion->glb;
    reed_glb_add_track(glb, &(ReedGlbTrack){node, REED_GLB_POSITION, count, times, &positions->x});
    reed_glb_add_track(glb, &(ReedGlbTrack){node, REED_GLB_ROTATION, count, times, &rotations->x});
    reed_glb_add_track(glb, &(ReedGlbTrack){node, REED_GLB_SCALE, count, times, &scales->x});
}

static bool add_bone_clip(Conversion *conversion, const BoneClip *clip) {
    if (clip->is_additive) {
        reed_import_lose(conversion->game->job, conversion->label,
                         "clip \"%s\" goes without its base key frame", clip->name);
    }

    bool has_keys = false;
    bool *is_taken = REED_ARENA_NEW(conversion->arena, bool, conversion->skeleton.bones.count);
    REED_ARRAY_EACH(track, &clip->tracks) {
        if (track->keys.count > 0 && !is_taken[track->bone]) {
            add_bone_track(conversion, track, clip->length);
            is_taken[track->bone] = has_keys = true;
        }
    }
    return has_keys;
}

static void add_shares(const PoseKey *key, float factor, float *weights) {
    REED_ARRAY_EACH(share, &key->shares) {
        weights[share->pose] += factor * share->weight;
    }
}

/// Adds the track's weights at each of the rising `times` to its row of `weights`.
static void sample(const PoseTrack *track, const float *times, uint32_t count, float *weights,
                   uint32_t width) {
    const PoseKey *key = track->keys.items, *last = LIST_LAST(&track->keys);
    for (uint32_t i = 0; last && i < count; i++, weights += width) {
        while (key < last && key[1].time <= times[i]) {
            key++;
        }

        bool is_between = key < last && times[i] > key->time;
        float part = is_between ? (times[i] - key->time) / (key[1].time - key->time) : 0;
        add_shares(key, 1 - part, weights);
        add_shares(key + is_between, part, weights);
    }
}

/// Ogre has a track for each set of vertices, and glTF one for them all.
static bool add_pose_clip(Conversion *conversion, const PoseClip *clip) {
    REED_ARRAY(float) times = {0};
    *LIST_ADD(conversion->arena, &times) = fmaxf(clip->length, 0);
    REED_ARRAY_EACH(track, &clip->tracks) {
        REED_ARRAY_EACH(key, &track->keys) {
            *LIST_ADD(conversion->arena, &times) = fmaxf(key->time, 0);
        }
    }

    uint32_t width = conversion->mesh.poses.count, count = 1;
    if (times.count == 1 || width == 0) {
        return false;
    }
    qsort(times.items, times.count, sizeof(float), by_time);
    REED_ARRAY_EACH(time, &times) {
        if (*time > times.items[count - 1]) {
            times.items[count++] = *time;
        }
    }

    float *weights = REED_ARENA_NEW(conversion->arena, float, (size_t)count *width);
    REED_ARRAY_EACH(track, &clip->tracks) {
        sample(track, times.items, count, weights, width);
    }
    reed_glb_add_track(conversion->glb, &(ReedGlbTrack){conversion->node, REED_GLB_WEIGHTS, count,
                                                        times.items, weights});
    return true;
}

/// Clips of the skeleton and of the mesh that have one name play as one.
static void add_clip(Conversion *conversion, const char *name) {
    Words *clips = &conversion->model->clips;
    REED_ARRAY_EACH(known, clips) {
        if (same(*known, name)) {
            return;
        }
    }

    reed_glb_add_clip(conversion->glb, name);
    bool moves_bones = false, morphs = false;
    REED_ARRAY_EACH(clip, &conversion->skeleton.clips) {
        moves_bones = moves_bones || (same(clip->name, name) && add_bone_clip(conversion, clip));
    }
    REED_ARRAY_EACH(clip, &conversion->mesh.clips) {
        morphs = morphs || (same(clip->name, name) && add_pose_clip(conversion, clip));
    }

    ReedArena *lasting = conversion->game->arena;
    if (moves_bones || morphs) {
        *LIST_ADD(lasting, clips) = reed_arena_string(lasting, reed_string(name));
    }
}

void rig_add_clips(Conversion *conversion) {
    REED_ARRAY_EACH(clip, &conversion->skeleton.clips) {
        add_clip(conversion, clip->name);
    }
    REED_ARRAY_EACH(clip, &conversion->mesh.clips) {
        add_clip(conversion, clip->name);
    }
}
