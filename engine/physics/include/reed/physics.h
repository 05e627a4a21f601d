/// Physics, simulated by Jolt once a tick. This header brings in the rest of the module.
///
/// Add `reed_physics_bundle` to a world. It uses these of the world's objects where they exist:
/// ReedProject for its settings, ReedAssets for convex and mesh shapes, and ReedInput for players.
/// Jolt starts with the first collider, body or character. Every function here needs the bundle,
/// and belongs to the world's thread.
#pragma once

#include <reed/character.h>
#include <reed/collider_scatter.h>
#include <reed/collider_shape.h>
#include <reed/module.h>
#include <reed/physics.reflect.h>
#include <reed/physics_query.h>
#include <reed/rigid_body.h>
#include <reed/scene.h>

/// Where the step runs: after `update` and before `late_update`.
#define REED_PRIORITY_PHYSICS (-2500)

/// The most layers in one world.
#define REED_PHYSICS_LAYER_LIMIT 64

/// A row of the collision matrix.
REED_STRUCT()
typedef struct ReedIgnoredLayers {
    /// A layer.
    ReedName name;
    /// The layers that it passes through, and that therefore pass through it.
    ReedList others REED_FIELD(.of = ReedName);
} ReedIgnoredLayers;

/// How the game's physics behaves.
REED_SETTINGS(.name = "physics")
typedef struct ReedPhysicsSettings {
    /// Metres a second each second, in scenes that have no `gravity` component.
    ReedVec3 gravity REED_FIELD(.initial = {0, -9.81, 0}, .min = -100000, .max = 100000);
    /// The game's layers, besides "default". Once any is listed, other names get a warning.
    ReedList layers REED_FIELD(.of = ReedName);
    /// The collision matrix: for a layer, by its name, those that it passes through.
    ReedList ignore REED_FIELD(.of = ReedIgnoredLayers, .keyed = true);
    /// Steps of the simulation in each tick. More make stacks and joints stiffer, and cost more.
    uint32_t substeps REED_FIELD(.initial = 1, .min = 1, .max = 16);
} ReedPhysicsSettings;

/// Gives the scene that its entity is in a gravity of its own.
REED_COMPONENT()
typedef struct ReedGravity {
    /// Metres a second each second.
    ReedVec3 acceleration REED_FIELD(.initial = {0, -9.81, 0}, .min = -100000, .max = 100000);
} ReedGravity;

REED_API extern const ReedModule reed_module_physics;
REED_API extern const ReedBundle reed_physics_bundle;

/// Follows reloaded models, and the project's settings. Returns whether any had changed.
REED_API bool reed_physics_reload(ReedWorld *world);

/// The gravity of the running scene, in metres a second each second.
REED_GETTER(.name = "physics.gravity")
REED_API ReedVec3 reed_physics_gravity(ReedWorld *world);

/// Changes the running scene's `gravity` component, making an entity for one if there is none.
/// Sleeping bodies wake in the next step.
REED_SETTER(.name = "physics.gravity")
REED_API void reed_physics_set_gravity(ReedWorld *world, ReedVec3 gravity);

/// Where two things touch.
REED_STRUCT()
typedef struct ReedContact {
    /// The middle of the area that touches.
    ReedVec3 point;
    /// Points away from the other entity, towards this one.
    ReedVec3 normal;
    /// How fast the two were closing along the normal, in metres a second.
    float speed;
    /// The push along the normal that stops them closing and makes them bounce, in newton seconds.
    /// It is estimated as if the two touched nothing else.
    float impulse;
} ReedContact;

typedef enum ReedContactPhase {
    REED_CONTACT_ENTER,
    REED_CONTACT_STAY, ///< Every tick between the other two, while asleep as well.
    REED_CONTACT_EXIT, ///< They parted, or one was destroyed or turned off.
} ReedContactPhase;

/// News of one pair of bodies, characters, triggers or static colliders.
typedef struct ReedContactEvent {
    ReedEntity first, second; ///< Either may have been destroyed.
    ReedContact contact;      ///< As `first` feels it. An exit has the last one.
    ReedContactPhase phase;
    bool first_is_trigger, second_is_trigger; ///< With neither, it is a collision.
} ReedContactEvent;

/// What the last step found, once for each pair, sorted by entity index. Pairs in paused scenes
/// are left out. The list lasts until the next step, whatever is done to the world meanwhile.
REED_API const ReedContactEvent *reed_physics_events(const ReedWorld *world, uint32_t *count);

/// Has the next step give an `impulse` to the collisions of the entities that have this component
/// now. Others get zero, to save time. Call it in every tick, before REED_PRIORITY_PHYSICS.
REED_API void reed_physics_want_impulses(ReedWorld *world, const ReedColumn *column);

/// The event as its second entity feels it.
static inline ReedContactEvent reed_contact_event_reverse(const ReedContactEvent *event) {
    ReedContact contact = event->contact;
    contact.normal = reed_vec3_scale(contact.normal, -1);
    return (ReedContactEvent){
        event->second,          event->first, contact, event->phase, event->second_is_trigger,
        event->first_is_trigger};
}
