/// Skeletons, clips, and the animation component that plays them. All of it is in Reed's axes and
/// in the job's arena.
#pragma once

#include "data.h"

#include <reed/glb.h>

#define NO_BONE UINT32_MAX

typedef struct Bone {
    const char *name; ///< Unique in any letter case.
    uint32_t parent;  ///< An earlier bone, or NO_BONE.
    Placement rest;
    ReedAffine inverse_bind;
} Bone;

typedef struct Skeleton {
    const char *file; ///< As messages show it.
    Bone *bones;
    uint32_t bone_count;
} Skeleton;

/// A track's `node` is its bone, from zero.
typedef struct Clip {
    const char *file;
    float seconds;
    ReedGlbTrack *tracks;
    uint32_t track_count;
} Clip;

typedef struct NamedClip {
    const char *name;
    const Clip *clip;
} NamedClip;

typedef struct Animation {
    const Skeleton *skeleton;
    const NamedClip *clips;
    uint32_t clip_count;
    const char *key;      ///< The same for animations whose models can be the same.
    const char *animator; ///< The component's fields.
} Animation;

/// Each takes names as `user` gives them, and is null after a loss.
const Skeleton *skeleton_read(Game *game, const char *name, const char *user);

/// Zero `seconds` selects 30 frames a second. With no map, channels find their bones by name.
const Clip *clip_read(Game *game, const Skeleton *skeleton, const char *name, const char *map_name,
                      float seconds, const char *user);

/// Whether some animation has used the clip at this absolute path.
bool clip_is_used(Game *game, const char *path);

/// Converts an animation_res, and writes its state machine.
const Animation *animation_read(Game *game, Data resource);
