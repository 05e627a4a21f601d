/// The lights that models bring with them. They follow their instances, and their nodes' poses.
#pragma once

#include "lights.h"
#include "objects.h"

/// Zeroed, it is ready.
typedef struct ModelLights {
    ReedMap by_instance;
    ReedRanges ids;
} ModelLights;

/// After the changes have been applied to `objects`.
void model_lights_apply(ModelLights *all, Lights *lights, const Objects *objects,
                        const ReedRenderChanges *changes);
void model_lights_free(ModelLights *all);
