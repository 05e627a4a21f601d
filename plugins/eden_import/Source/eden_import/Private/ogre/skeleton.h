/// Ogre's binary .skeleton files, versions 1.10 and 1.80.
#pragma once

#include "chunks.h"

typedef struct Placement {
    ReedVec3 position;
    ReedQuat rotation;
    ReedVec3 scale;
} Placement;

typedef struct Bone {
    const char *name; ///< Null for a handle that no bone has.
    uint32_t parent;  ///< Its handle plus one, or zero.
    Placement rest;
} Bone;

typedef struct BoneKey {
    float time;
    Placement change; ///< From the bone's rest.
} BoneKey;

typedef struct BoneTrack {
    uint32_t bone;
    REED_ARRAY(BoneKey) keys;
} BoneTrack;

typedef struct BoneClip {
    const char *name;
    float length;
    bool is_additive;
    REED_ARRAY(BoneTrack) tracks;
} BoneClip;

/// Another file, whose clips this one plays too.
typedef struct SkeletonLink {
    const char *file;
    float scale;
} SkeletonLink;

typedef struct Skeleton {
    REED_ARRAY(Bone) bones; ///< By handle.
    REED_ARRAY(BoneClip) clips;
    REED_ARRAY(SkeletonLink) links;
} Skeleton;

/// What it fills in is in `arena`. Every handle in it is that of a bone.
bool skeleton_read(ReedString bytes, ReedArena *arena, Skeleton *skeleton, ReedError *error);
