/// Particles. Ticks decide only when and where each emitter gives off how many; the GPU does all
/// the work for each particle, and catches up on any ticks that no frame showed.
///
/// These functions belong to the world's thread, and need a world with reed_particles_bundle.
#pragma once

#include <reed/module.h>
#include <reed/particle_emitter.h>
#include <reed/particles.reflect.h>
#include <reed/render_changes.h>

REED_API extern const ReedModule reed_module_particles;

/// It needs the objects ReedProject and ReedAssets.
REED_API extern const ReedBundle reed_particles_bundle;

/// Starts loading the textures and models that emitters name, and reports those that failed. True
/// when it started one.
REED_API bool reed_particles_request_assets(ReedWorld *world);

/// Follows reloaded textures and models, and the project's settings.
REED_API void reed_particles_reload(ReedWorld *world);

/// Adds the particles' changes for a frame that is `progress`, from 0 to 1, of the way through the
/// last tick. Each birth is sent once, so every list must be applied, and before the next tick.
REED_API void reed_particles_hand_over(ReedWorld *world, ReedRenderChanges *changes,
                                       float progress);

/// For a world that does not tick: lets time pass for one emitter. One that is done plays again,
/// and none destroys its entity. reed_emitter_clear ends the preview.
REED_API void reed_particles_preview(ReedWorld *world, ReedEntity entity, float seconds);

/// How many particles are out, counting each as if it had the longest life.
REED_API uint64_t reed_particles_count(const ReedWorld *world);
