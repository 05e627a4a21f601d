/// Where meshes have come, gone or moved since the last frame, so that what is kept of the scene,
/// in lamps' shadows and in probes, is drawn again only where it may be out of date.
#pragma once

#include "objects.h"

typedef struct Disturbance {
    ReedVec3 center;
    float radius;
    bool casts_shadows;
    bool is_posable; ///< Of a model that can be animated, or by a shader.
} Disturbance;

/// Zeroed, it is ready, and notes nothing.
typedef struct Disturbances {
    REED_ARRAY(Disturbance) list;
    bool is_watched;    ///< Whether anything is kept that they could outdate.
    bool is_everywhere; ///< There were too many to list.
    bool is_new_scene;  ///< Most of the scene's meshes are new.
    bool has_been_drawn;
    float time; ///< Of the last changes.
} Disturbances;

/// Notes where the meshes that `changes` touches are now. Call it before and after applying them.
void disturbances_note(Disturbances *disturbances, const Objects *objects,
                       const ReedRenderChanges *changes);

/// After a frame is drawn.
void disturbances_clear(Disturbances *disturbances, bool is_watched);
