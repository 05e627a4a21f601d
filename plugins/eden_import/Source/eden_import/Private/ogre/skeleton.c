#include "skeleton.h"

enum {
    BONE = 0x2000,
    BONE_PARENT = 0x3000,
    ANIMATION = 0x4000,
    ANIMATION_BASE = 0x4010,
    TRACK = 0x4100,
    KEY = 0x4110,
    LINK = 0x5000,
};

// Only a longer chunk has a scale. A bone's length leaves out its name.
#define UNSCALED_BONE_SIZE 30
#define UNSCALED_KEY_SIZE 32

static bool has_bone(const Skeleton *skeleton, uint32_t handle) {
    return handle < skeleton->bones.count && skeleton->bones.items[handle].name;
}

static void read_bone(Reader *reader, Chunk chunk, Skeleton *skeleton) {
    Bone bone = {read_line(reader)};
    uint32_t handle = read_short(reader);
    bone.rest.position = read_vec3(reader);
    bone.rest.rotation = read_quat(reader);
    bone.rest.scale = chunk.size > UNSCALED_BONE_SIZE ? read_vec3(reader) : reed_vec3(1, 1, 1);

    while (skeleton->bones.count <= handle) {
        *LIST_ADD(reader->arena, &skeleton->bones) = (Bone){0};
    }
    skeleton->bones.items[handle] = bone;
}

static bool read_parent(Reader *reader, Skeleton *skeleton) {
    uint32_t child = read_short(reader), parent = read_short(reader);
    if (!has_bone(skeleton, child) || !has_bone(skeleton, parent)) {
        return false;
    }

    skeleton->bones.items[child].parent = parent + 1;
    return true;
}

static void read_key(Reader *reader, Chunk chunk, BoneTrack *track) {
    BoneKey *key = LIST_ADD(reader->arena, &track->keys);
    key->time = read_float(reader);
    key->change.rotation = read_quat(reader);
    key->change.position = read_vec3(reader);
    key->change.scale = chunk.size > UNSCALED_KEY_SIZE ? read_vec3(reader) : reed_vec3(1, 1, 1);
}

static bool read_part(Reader *reader, Chunk chunk, Skeleton *skeleton) {
    BoneClip *clip = LIST_LAST(&skeleton->clips);
    BoneTrack *track = clip ? LIST_LAST(&clip->tracks) : NULL;
    if (chunk.id == BONE) {
        read_bone(reader, chunk, skeleton);
    } else if (chunk.id == BONE_PARENT) {
        return read_parent(reader, skeleton);
    } else if (chunk.id == ANIMATION) {
        clip = LIST_ADD(reader->arena, &skeleton->clips);
        clip->name = read_line(reader);
        clip->length = read_float(reader);
    } else if (chunk.id == ANIMATION_BASE && clip) {
        clip->is_additive = true;
        read_line(reader);
        read_float(reader);
    } else if (chunk.id == TRACK && clip) {
        track = LIST_ADD(reader->arena, &clip->tracks);
        track->bone = read_short(reader);
        return has_bone(skeleton, track->bone);
    } else if (chunk.id == KEY && track) {
        read_key(reader, chunk, track);
    } else if (chunk.id == LINK) {
        SkeletonLink *link = LIST_ADD(reader->arena, &skeleton->links);
        link->file = read_line(reader);
        link->scale = read_float(reader);
    } else {
        read_bytes(reader, chunk.size);
    }
    return true;
}

bool skeleton_read(ReedString bytes, ReedArena *arena, Skeleton *skeleton, ReedError *error) {
    Reader reader;
    const char *version = reader_open(&reader, bytes, arena);
    if (!version || !(same(version, "[Serializer_v1.10]") || same(version, "[Serializer_v1.80]"))) {
        return reed_error_set(error, NULL, "this is not an Ogre skeleton of version 1.10 or 1.80");
    }

    *skeleton = (Skeleton){0};
    for (Chunk chunk; read_chunk(&reader, &chunk);) {
        if (!read_part(&reader, chunk, skeleton) && !reader.is_cut_short) {
            return reed_error_set(error, NULL, "the skeleton names a bone that it does not have");
        }
    }
    if (reader.is_cut_short) {
        return reed_error_set(error, NULL, "the skeleton is cut short");
    }
    return skeleton->bones.count > 0 || reed_error_set(error, NULL, "the skeleton has no bones");
}
