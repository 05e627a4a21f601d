/// Describes the world's lights, probes, sky and fog to the renderer.
#pragma once

#include "motion.h"

#include <reed/render_changes.h>

typedef struct ReedEnvironment ReedEnvironment;

typedef enum LightSource {
    SOURCE_LIGHT,
    SOURCE_REFLECTION_PROBE,
    SOURCE_PROBE_VOLUME,
    SOURCE_COUNT,
} LightSource;

typedef struct LightingFeed {
    ReedWorld *world;
    const ReedColumn *columns[SOURCE_COUNT];
    ReedWatch *watches[SOURCE_COUNT];
} LightingFeed;

void lighting_feed_start(LightingFeed *feed, ReedWorld *world);

/// Adds what has changed or moved, and the whole of the sky and the fog.
void lighting_feed_send(LightingFeed *feed, const Motion *motion, float progress,
                        ReedRenderChanges *changes);

/// The one that counts, or the defaults.
ReedEnvironment current_environment(ReedWorld *world);

/// `component` is a ReedReflectionProbe or a ReedLightProbeVolume, at `place`.
ReedProbeChange describe_reflection_probe(const void *component, const ReedAffine *place);
ReedProbeChange describe_probe_volume(const void *component, const ReedAffine *place);
