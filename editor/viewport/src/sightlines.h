/// Finds which entities the scene hides from the camera, by the depth of the picture as drawn.
#pragma once

#include <reed/render_pass.h>
#include <reed/world.h>

typedef struct Sightlines Sightlines;

/// Its state is a Sightlines.
extern const ReedRenderPass sightlines_pass;

/// Starts a list of questions for the next picture.
void sightlines_begin(Sightlines *sightlines);

/// The entity is hidden if all is covered that lies `radius` pixels around its position.
void sightlines_ask(Sightlines *sightlines, ReedEntity entity, ReedVec3 position, float radius);

/// Call it in each frame. Reading answers waits for the GPU, so while pictures keep changing it is
/// done only now and then.
void sightlines_collect(Sightlines *sightlines);

/// Whether there are answers for later frames to collect.
bool sightlines_are_behind(const Sightlines *sightlines);

/// False for an entity that the last answers did not include.
bool sightlines_see(const Sightlines *sightlines, ReedEntity entity);
