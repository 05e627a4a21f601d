/// The physics system's state, and what its files offer one another.
///
/// Components are the truth. Before each step and each query, what changed in them is passed on to
/// Jolt; after each step, what moved in Jolt is written back to them.
#pragma once

#include "jolt/jolt.h"

#include <reed/arena.h>
#include <reed/assets.h>
#include <reed/input.h>
#include <reed/map.h>
#include <reed/physics.h>
#include <reed/world_snapshot.h>

/// The least and greatest half size of a shape, and the farthest place, in metres.
#define LEAST_SIZE 0.0005f
#define GREATEST_SIZE 1e6f
#define GREATEST_DISTANCE 1e9f

/// A world transform, as a pose that Jolt can hold and the rest, which goes into the shape.
typedef struct Placement {
    ReedAffine matrix;
    JoltPose pose;
    ReedAffine stretch;
} Placement;

typedef struct Walker Walker;
typedef struct Link Link;
typedef struct Field Field;
typedef struct CollisionModel CollisionModel;

/// An entity that has a collider, a rigid body, a character or a joint.
typedef struct Actor {
    ReedEntity entity;
    JoltBody *solid, *trigger; ///< Null where it has none, or is not running.
    JoltRole solid_role, trigger_role;
    Placement place;    ///< Kept while it has either body.
    ReedRigidBody body; ///< As Jolt has it.

    ReedEntity carrier; ///< The nearest rigid body or character at or above it.
    bool has_part;      ///< Whether its collider is enabled and not a trigger.
    ReedCollider collider;
    ReedAffine relative; ///< To the carrier.
    CollisionModel *model;
    uint32_t model_version; ///< That its shape was made from.

    uint64_t revision;   ///< Changes with `solid` and its shape.
    uint64_t birth;      ///< The number of steps before `solid` was made.
    JoltPose swept_from; ///< Where a kinematic body was after the last step.
    Walker *walker;
    Link *link;

    /// With this its bodies have no parts, and its collider is in those of `field`.
    const ReedScatter *scatter;
    Field *field;
} Actor;

/// An item of a sort by key.
typedef struct Ranked {
    uint64_t key;
    uint32_t place;
} Ranked;

typedef REED_ARRAY(ReedContactEvent) ContactEvents;

typedef struct Contacts {
    ContactEvents pairs; ///< The last step's, with the paused ones.
    ContactEvents spare;
    const ContactEvents *shown;
    REED_ARRAY(Ranked) order;

    /// The tags of bodies that were awake or destroyed. Silence about any others means no change.
    ReedBitset stirred;
    ReedBitset impulse_tags; ///< Of the bodies whose impulses are wanted from the next step.
} Contacts;

typedef struct Layers {
    ReedName names[REED_PHYSICS_LAYER_LIMIT];
    uint64_t collides[REED_PHYSICS_LAYER_LIMIT];
    uint32_t count, listed_count;
} Layers;

#define PRIMITIVE_CACHE_SIZE 64

/// A box, capsule or cylinder, which equal colliders share.
typedef struct Primitive {
    ReedColliderShape kind;
    ReedVec3 half_size;
    JoltShape *shape;
} Primitive;

/// A column, and what has changed in it.
typedef struct Source {
    ReedColumn *column;
    ReedWatch *watch;
} Source;

typedef struct Scatter {
    const ReedScatter *calls;
    Source source;
} Scatter;

typedef struct Simulation {
    ReedWorld *world;
    ReedAssets *assets;
    const ReedInput *input;
    ReedPhysicsSettings settings;
    Layers layers;

    Source transforms, colliders, bodies, characters, joints;
    Source meshes; ///< Empty in a world that cannot draw.
    uint32_t mesh_model_offset;

    JoltSpace *space; ///< Null until there is a body.
    uint64_t step_count, revision;
    ReedVec3 gravity;           ///< In the last step.
    REED_ARRAY(Actor *) actors; ///< By entity index.

    /// On the heap, actors would lie between Jolt's bodies and slow its solver by spreading them.
    ReedArena actor_memory;
    REED_ARRAY(Actor *) spare_actors;

    REED_ARRAY(JoltPart) parts;
    Primitive primitives[PRIMITIVE_CACHE_SIZE]; ///< The latest with each hash.

    // Sets of entity indices.
    ReedBitset acting;          ///< Those with actors.
    ReedBitset above;           ///< Those that have had an actor below them.
    ReedBitset dormant;         ///< Actors that are inactive or paused.
    ReedBitset triggering;      ///< Actors with a trigger.
    ReedBitset driven;          ///< Kinematic bodies with a velocity.
    ReedBitset sweeping, swept; ///< Kinematic bodies that move in the next step, and in the last.
    ReedBitset stale;           ///< To be compared with their components.
    ReedBitset reshaped;        ///< Actors whose shapes are out of date.
    ReedBitset awake, covered, loose; ///< For writing back.

    REED_ARRAY(CollisionModel *) models;
    ReedMap model_by_name;
    ReedScene models_scene; ///< On top when unused models were last dropped.

    REED_ARRAY(Scatter) scatters;
    ReedBitset scattered; ///< Actors with a scatter.
    ReedBitset movers;
    bool has_new_places; ///< Since the last step, so sleeping bodies may need other patches.
    ReedScatterPatches found_patches;

    Contacts contacts;
    ReedMap warnings; ///< Those given already, by hash.
} Simulation;

Simulation *simulation_of(const ReedWorld *world);

/// Jolt knows each body by a tag, and each part of one by an entity index.
static inline uint32_t body_tag(uint32_t index, bool is_trigger) {
    return index * 2 + is_trigger;
}

static inline uint32_t tag_index(uint32_t tag) {
    return tag / 2;
}

static inline bool tag_is_trigger(uint32_t tag) {
    return tag % 2;
}

/// Null when the entity has no actor.
static inline Actor *actor_of(const Simulation *simulation, ReedEntity entity) {
    Actor *actor =
        entity.index < simulation->actors.count ? simulation->actors.items[entity.index] : NULL;
    return actor && reed_entity_equal(actor->entity, entity) ? actor : NULL;
}

static inline bool actor_is(const Actor *actor, JoltRole role) {
    return actor && actor->solid && actor->solid_role == role;
}

static inline bool is_running(const ReedWorld *world, ReedEntity entity) {
    return reed_entity_is_active(world, entity) && !reed_entity_is_paused(world, entity);
}

static inline bool is_same_vector(ReedVec3 a, ReedVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool is_same_matrix(const ReedAffine *a, const ReedAffine *b) {
    return is_same_vector(a->x, b->x) && is_same_vector(a->y, b->y) && is_same_vector(a->z, b->z) &&
           is_same_vector(a->origin, b->origin);
}

static inline bool is_same_pose(JoltPose a, JoltPose b) {
    ReedQuat p = a.rotation;
    ReedQuat q = b.rotation;
    return is_same_vector(a.position, b.position) && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w;
}

/// False for NaN too.
static inline bool is_within(ReedVec3 v, float limit) {
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

/// Whether Jolt can work with what the matrix makes.
static inline bool is_moderate(const ReedAffine *matrix, float distance) {
    return is_within(matrix->origin, distance) && is_within(matrix->x, GREATEST_SIZE) &&
           is_within(matrix->y, GREATEST_SIZE) && is_within(matrix->z, GREATEST_SIZE);
}

static inline bool is_same_component(const ReedType *type, const void *a, const void *b) {
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!reed_field_equal(field, (const char *)a + field->offset,
                              (const char *)b + field->offset)) {
            return false;
        }
    }
    return true;
}

// actors.c

/// Passes on every change to components. New bodies wait for jolt_space_flush.
void actors_sync(Simulation *simulation);
/// Has the next sync build its shape again, and that of the body that carries it.
void actor_reshape(Simulation *simulation, Actor *actor);
void actors_free(Simulation *simulation);
Actor *actor_create(Simulation *simulation, ReedEntity entity);

/// Gives the actor a solid body of this role, and returns whether it is a new one.
bool actor_need_solid(Simulation *simulation, Actor *actor, JoltRole role);

// placement.c

/// The entity after `at` in a walk, parents first, over the actors below `root` and the entities
/// between. Null at the end. Without `descend` it leaves out what is below `at`.
ReedEntity hierarchy_next(const Simulation *simulation, ReedEntity root, ReedEntity at,
                          bool descend);

/// Whether `entity` is `ancestor` or below it.
bool hierarchy_holds(ReedWorld *world, ReedEntity ancestor, ReedEntity entity);

/// From the entity's space to that of an ancestor, or with none to the world's. The same
/// transforms always give the same bits.
ReedAffine placement_matrix(const Simulation *simulation, ReedEntity entity, ReedEntity ancestor);

Placement placement_split(const Simulation *simulation, ReedEntity entity,
                          const ReedAffine *matrix);

/// Writes the entity's transform so that its body comes to `pose`.
void placement_write(Simulation *simulation, const Actor *actor, JoltPose pose);

/// The same, for a pose that Jolt has already, so that the change is not passed back to it.
void placement_adopt(Simulation *simulation, Actor *actor, JoltPose pose);

// bodies.c

/// Passes on a rigid body's fields. `body` is null for a static collider.
void body_refresh(Simulation *simulation, Actor *actor, const ReedRigidBody *body);
void body_apply_motion(const Actor *actor);
void body_move(Simulation *simulation, Actor *actor, JoltPose from);
void bodies_sweep(Simulation *simulation, float seconds);

/// Wakes every dynamic body.
void bodies_wake_all(Simulation *simulation);

// write_back.c

/// Before a step. A body that falls asleep in it has moved too.
void bodies_note_awake(Simulation *simulation);
void body_write_velocity(Simulation *simulation, Actor *actor);
void bodies_write_back(Simulation *simulation);

// shapes.c

/// Rebuilds the shapes of the actor's bodies from its collider and those that it carries.
void shapes_rebuild(Simulation *simulation, Actor *actor);

/// Gives `body` the actor's collider at each of the places, which are in the body's space.
void shapes_scatter(Simulation *simulation, const Actor *actor, JoltRole role,
                    const ReedScatterPlaces *places, JoltBody *body);

/// How far the actor's collider reaches from its entity's origin, unscaled.
float shapes_reach(Simulation *simulation, const Actor *actor, JoltRole role);

void shapes_free(Simulation *simulation);

/// A length as Jolt can take it.
float shape_size(float length);

// scatter.c

/// Null when the entity's collider stands only where the entity is.
const ReedScatter *scatter_of(const Simulation *simulation, ReedEntity entity);

/// Drops the bodies of the actor's patches.
void scatter_release(Actor *actor);

/// Drops those that are out of date. It follows actors_sync.
void scatters_refresh(Simulation *simulation);

/// Makes the patches that a query could hit in this first share of its path. True when any is new.
bool scatters_cover_query(Simulation *simulation, const JoltQuery *query, float fraction);

/// Makes those that the next step could touch, and now and then drops the others.
void scatters_cover_movers(Simulation *simulation, float seconds);

/// All of an entity's patches share its contacts, so when one trigger is stirred, the others must
/// report what they hold too. It follows bodies_note_awake.
void scatters_wake_triggers(Simulation *simulation);

void scatter_snapshot(Simulation *simulation, Actor *actor, ReedSnapshot *snapshot);
void scatters_free(Simulation *simulation);

// models.c

/// Starts to load the model that the collider uses; null when it uses none.
CollisionModel *collision_model_request(Simulation *simulation, ReedEntity entity,
                                        const ReedCollider *collider);

typedef enum ModelForm {
    FORM_MESH,
    FORM_HULL,
    FORM_MIRRORED_HULL, ///< In X.
    FORM_COUNT,
} ModelForm;

/// Waits for the model. The result belongs to it. Null, after a warning, when it has no shape.
const JoltShape *collision_model_shape(Simulation *simulation, const Actor *actor, ModelForm form);

void collision_model_snapshot(Simulation *simulation, Actor *actor, ReedSnapshot *snapshot);

/// Zero for null.
uint32_t collision_model_version(const Simulation *simulation, const CollisionModel *model);

/// Gives new shapes to the actors whose models have been reloaded. Returns whether there were any.
bool collision_models_reload(Simulation *simulation);

/// Drops the models that no actor uses.
void collision_models_sweep(Simulation *simulation);

// layers.c

void layers_follow_settings(Simulation *simulation);

/// Adds the layer if it is new. `user` is blamed for a wrong name.
uint32_t layer_number(Simulation *simulation, ReedName name, ReedEntity user);

/// The bits of a list of names; all of them for the empty list.
uint64_t layer_mask(Simulation *simulation, ReedList list);

// complaints.c

/// Logs a warning about the entity, which may be null, unless the same one has been logged.
void complain(Simulation *simulation, ReedEntity entity, const char *format, ...) REED_PRINTF(3, 4);

/// The entity's enabled component, or null. Numbers that are not finite or out of range are first
/// put right, with a warning.
const void *mended_component(Simulation *simulation, ReedColumn *column, ReedEntity entity);

// joints.c

void joints_update(Simulation *simulation);
void joint_release(Actor *actor);
void joint_snapshot(Simulation *simulation, Actor *actor, ReedSnapshot *snapshot);

// character.c

void character_refresh(Simulation *simulation, Actor *actor, const ReedCharacter *character);

/// The first is for when the actor's solid body goes, the second for when its character does.
void character_suspend(Actor *actor);
void character_release(Actor *actor);

void character_teleport(Actor *actor);
void characters_prepare(Simulation *simulation, float seconds, ReedVec3 gravity);
void characters_walk(Simulation *simulation);
void character_snapshot(Actor *actor, ReedSnapshot *snapshot);
uint64_t characters_hash(const Simulation *simulation, uint64_t seed);

// contacts.c

/// Turns what Jolt found into events.
void contacts_update(Simulation *simulation);
void contacts_free(Contacts *contacts);

// snapshot.c

/// The functions that it calls for an actor's parts find the actor's bytes restored, and so go by
/// whether its pointers are null.
void simulation_snapshot(ReedContext context, ReedSnapshot *snapshot);
