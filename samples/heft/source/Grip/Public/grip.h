/// Carrying and throwing. A held body stays dynamic, so walls stop it and it pushes what it meets.
#pragma once

#include <reed/Grip.reflect.h>
#include <reed/entity.h>

/// Keeps a rigid body in front of its entity, which is usually the camera.
REED_COMPONENT()
typedef struct Grip {
    /// The body that it carries, if any.
    ReedEntity held;
    /// Where it carries it, in the entity's space.
    ReedVec3 hand REED_FIELD(.initial = {0, -0.45, -1.6});
    /// How many times a second the body would close its gap to the hand.
    float stiffness REED_FIELD(.initial = 14, .min = 0, .max = 50);
    /// The most metres a second at which the body follows.
    float top_speed REED_FIELD(.initial = 10, .min = 0);
    /// A body that is stuck this many metres from the hand is dropped.
    float slip_distance REED_FIELD(.initial = 2.5, .min = 0);
} Grip;

/// Lets go of the body, and gives it a velocity in the world.
REED_METHOD(.name = "grip.release")
void grip_release(ReedWorld *world, ReedEntity entity, ReedVec3 velocity);
