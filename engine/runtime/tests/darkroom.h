// A stage that is drawn, frame by frame, by one renderer.
#pragma once

#include "stage.h"

#include <reed/renderer.h>

enum {
    SIDE = 96,
    PIXELS_PER_METRE = 8
};

/// Sees twelve metres from +Z, without perspective.
#define FLAT_CAMERA \
    "{'name': 'Camera', 'components': {'transform': {'position': [0, 0, 20]}, " \
    "'camera': {'projection': 'orthographic', 'size': 12}}},"

#define BLACK_SKY "{'name': 'Sky', 'components': {'environment': {'intensity': 0}}},"

typedef struct Darkroom {
    ReedGame *game;
    ReedWorld *world;
    ReedRenderer *renderer;
    ReedRenderSettings *settings; ///< The project's.
} Darkroom;

/// It has no tone curve, anti-aliasing or bloom, and a white, unlit "flat.material.json".
Darkroom darkroom_open(const char *entities);

ReedGpu *darkroom_gpu(void);

/// A box of one colour, as an entity's text.
const char *darkroom_card(const char *name, ReedVec3 position, ReedVec2 size, ReedVec3 color);

/// Runs a tick, and draws it as a game would.
ReedImage darkroom_frame(const Darkroom *room);

/// Draws the last tick as a screenshot would.
ReedImage darkroom_still(const Darkroom *room);

/// The light this many metres right of and above the middle.
ReedVec3 darkroom_light(const ReedImage *image, float right, float up);
