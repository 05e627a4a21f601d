/// From Ogre's particle systems to Reed's emitters.
#pragma once

#include "script.h"

#include <reed/particle_emitter.h>
#include <reed/particles.reflect.h>

typedef struct Emitter {
    ReedParticleEmitter component;

    /// Where its entity must be in the system's, since Reed's emitters point along +Y.
    ReedVec3 position;
    ReedQuat rotation;

    bool runs_once; ///< Its script ends it.
} Emitter;

typedef REED_ARRAY(Emitter) Emitters;

/// One for each of the system's emitters, in the job's arena.
Emitters particles_convert(Game *game, const OgreNode *system);

/// The nearest thing to the emitter on an entity that is neither moved nor turned.
ReedParticleEmitter particles_straighten(const Emitter *emitter);
