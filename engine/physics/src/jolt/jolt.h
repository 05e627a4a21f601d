/// A thin C face on Jolt. It knows nothing of entities, and trusts its arguments to be finite and
/// of sane size. Angles are radians. One thread at a time, unless a comment says otherwise.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include <reed/jobs.h>
#include <reed/math.h>
#include <reed/snapshot.h>

typedef struct JoltSpace JoltSpace;
typedef struct JoltShape JoltShape;
typedef struct JoltBody JoltBody;
typedef struct JoltJoint JoltJoint;
typedef struct JoltWalker JoltWalker;

#define JOLT_LAYER_COUNT 64
#define JOLT_SUBSTEP_LIMIT 16

typedef struct JoltPose {
    ReedVec3 position;
    ReedQuat rotation;
} JoltPose;

// Shapes. Each result is a reference that the caller releases; what uses a shape takes its own.

JoltShape *jolt_shape_box(ReedVec3 half_size);

/// Upright. `half_height` leaves out a capsule's caps, so that zero makes a sphere.
JoltShape *jolt_shape_capsule(float radius, float half_height);
JoltShape *jolt_shape_cylinder(float radius, float half_height);

/// These two give null when the points make no shape.
JoltShape *jolt_shape_hull(const ReedVec3 *points, uint32_t point_count);
JoltShape *jolt_shape_mesh(const ReedVec3 *points, uint32_t point_count, const uint32_t *indices,
                           uint32_t index_count);

/// Calls `visit` once for each edge of a shape from jolt_shape_hull.
void jolt_hull_edges(const JoltShape *hull, void (*visit)(void *user, ReedVec3 from, ReedVec3 to),
                     void *user);

/// Of a hull or a mesh; or of any shape, by one. A negative scale mirrors.
JoltShape *jolt_shape_scaled(const JoltShape *shape, ReedVec3 scale);

/// No point of it is farther from its origin.
float jolt_shape_reach(const JoltShape *shape);

/// Accepts null.
void jolt_shape_release(JoltShape *shape);

// The space. Jolt's capacities are fixed, so the space moves to a larger system as it fills.

/// Bit `b` of `collides[a]` says whether those layers collide. Both arguments outlive the space.
JoltSpace *jolt_space_create(ReedJobs *jobs, const uint64_t collides[JOLT_LAYER_COUNT]);

/// Its joints, walkers and bodies must have been destroyed.
void jolt_space_destroy(JoltSpace *space);

/// Lets queries and walkers see the bodies made since the last call.
void jolt_space_flush(JoltSpace *space);

/// One area of contact, between the bodies with two tags.
typedef struct JoltTouch {
    uint32_t first, second;
    ReedVec3 point;
    ReedVec3 normal; ///< Towards the first.
    float speed;     ///< Of closing.
    float impulse;   ///< Zero unless it was wanted.
} JoltTouch;

/// A bit for each tag whose touches are to have impulses. Call it before each step. The words must
/// last through the step and the walks after it.
void jolt_space_want_impulses(JoltSpace *space, const uint64_t *words, uint32_t word_count);

/// False when there were more contacts than fit, and some were dropped. A change of gravity wakes
/// nothing.
bool jolt_space_step(JoltSpace *space, float seconds, uint32_t substeps, ReedVec3 gravity);

/// In place of a step. Otherwise only a step uses up the forces on bodies.
void jolt_space_drop_forces(JoltSpace *space);

/// What the last step and the walks since then found, in no fixed order. A pair may come more than
/// once, and a pair of which neither was awake does not come.
const JoltTouch *jolt_space_touches(const JoltSpace *space, uint32_t *count);

/// The bodies that are awake, in no fixed order. Their tags may be read from any thread.
uint32_t jolt_space_awake_count(const JoltSpace *space);
uint32_t jolt_space_awake_tag(const JoltSpace *space, uint32_t place);

// Bodies.

typedef enum JoltRole {
    JOLT_STATIC,
    JOLT_KINEMATIC,
    JOLT_DYNAMIC,
    JOLT_TRIGGER,         ///< Notices all but static bodies and other such triggers.
    JOLT_CARRIED_TRIGGER, ///< Notices everything.
} JoltRole;

typedef struct JoltSurface {
    uint32_t tag, layer;
    float friction, bounce;
} JoltSurface;

typedef struct JoltPart {
    JoltShape *shape;
    JoltPose pose; ///< In the body's space.
    JoltSurface surface;
} JoltPart;

typedef struct JoltMotion {
    float mass, damping, angular_damping, gravity_scale;
    uint32_t locks; ///< From bit 0: along X, Y and Z, then about them. Never all six.
    bool continuous, can_sleep;
} JoltMotion;

typedef struct JoltVelocity {
    ReedVec3 linear, angular;
} JoltVelocity;

/// A body with no parts. Each change to a body wakes it and whatever it was holding up.
JoltBody *jolt_body_create(JoltSpace *space, JoltRole role, uint32_t tag, JoltPose pose);
void jolt_body_destroy(JoltBody *body);

/// Call jolt_body_set_motion afterwards, since the parts decide the inertia. False, leaving out
/// some of the largest meshes, when 32 bits cannot number every triangle of every part.
bool jolt_body_set_parts(JoltBody *body, const JoltPart *parts, uint32_t count);
void jolt_body_set_motion(JoltBody *body, const JoltMotion *motion);

/// These two may be called from any thread.
JoltPose jolt_body_pose(const JoltBody *body);
JoltVelocity jolt_body_velocity(const JoltBody *body);

/// Starts to fetch what those two read into the cache.
void jolt_body_prefetch(const JoltBody *body);

ReedBounds jolt_body_bounds(const JoltBody *body);
bool jolt_body_is_awake(const JoltBody *body);
void jolt_body_wake(JoltBody *body);
void jolt_body_teleport(JoltBody *body, JoltPose pose);
void jolt_body_set_velocity(JoltBody *body, JoltVelocity velocity);

/// Gives a kinematic body the velocity that takes it from one pose to another in `seconds`.
void jolt_body_sweep(JoltBody *body, JoltPose from, JoltPose to, float seconds);

typedef struct JoltPush {
    ReedVec3 linear, angular;
    const ReedVec3 *point; ///< Where `linear` acts; null is the centre of mass.
    bool is_impulse;       ///< Or else a force, which lasts for the next step.
} JoltPush;

/// For a dynamic body.
void jolt_body_push(JoltBody *body, const JoltPush *push);

// Joints.

typedef enum JoltJointType {
    JOLT_FIXED,
    JOLT_HINGE,
    JOLT_SLIDER,
    JOLT_DISTANCE,
} JoltJointType;

/// It measures how the second body's frame has turned about, or slid along, the first's X axis.
typedef struct JoltJointDesc {
    JoltJointType type;
    JoltBody *bodies[2]; ///< The first may be null, for the world.
    JoltPose frames[2];  ///< Each in its body's space.
    bool limited, collide;
    float min, max; ///< In order. A distance joint always uses them.
    float motor_speed, motor_force;
    float stiffness, damping; ///< Of a spring towards zero, or towards a distance joint's limits.
} JoltJointDesc;

/// Before the next step, destroy a joint of which a body has been destroyed or given new parts.
JoltJoint *jolt_joint_create(JoltSpace *space, const JoltJointDesc *desc);
void jolt_joint_destroy(JoltJoint *joint);

// Queries.

typedef struct JoltFilter {
    uint64_t layers;
    bool triggers;

    /// Given the tags of a body and of one of its parts.
    bool (*accepts)(const void *user, uint32_t body, uint32_t part);
    const void *user;
} JoltFilter;

typedef struct JoltHit {
    uint32_t body, part; ///< Tags.
    ReedVec3 point, normal;
    float fraction; ///< Of the path.
} JoltHit;

/// A ray, a shape cast, or with a zero `path` an overlap.
typedef struct JoltQuery {
    const JoltShape *shape; ///< Null for a ray.
    JoltPose start;
    ReedVec3 path;
    JoltFilter filter;
    bool back_faces; ///< A shape cast hits triangles from behind too.
} JoltQuery;

/// Ties go to the lower tags, so that the answer does not depend on the order of the search.
bool jolt_space_find_first(const JoltSpace *space, const JoltQuery *query, JoltHit *hit);

/// Reports every hit, in no fixed order.
void jolt_space_find_all(const JoltSpace *space, const JoltQuery *query,
                         void (*report)(void *user, const JoltHit *hit), void *user);

// Walkers: Jolt's virtual characters.

typedef struct JoltWalkerDesc {
    JoltBody *body; ///< A kinematic stand-in that others see. The walker moves it.
    JoltSurface surface;
    float radius, height;
} JoltWalkerDesc;

typedef struct JoltWalk {
    float seconds;
    ReedVec3 velocity; ///< On top of what the ground carries it by.
    float gravity;     ///< Downwards.
    float step_height, slope_limit, mass, push_force;
    JoltFilter filter;
} JoltWalk;

typedef struct JoltFooting {
    bool grounded;   ///< On a slope within the limit.
    uint32_t ground; ///< The tag of the body that it stands on, when grounded.
    bool hit_ceiling;
} JoltFooting;

typedef struct JoltCarry {
    ReedVec3 shift;
    float turn; ///< About +Y.
} JoltCarry;

/// Its feet are at the position of the body, which it gives a shape.
JoltWalker *jolt_walker_create(const JoltWalkerDesc *desc);
void jolt_walker_destroy(JoltWalker *walker);

void jolt_walker_teleport(JoltWalker *walker, ReedVec3 position);
ReedVec3 jolt_walker_position(const JoltWalker *walker);
JoltFooting jolt_walker_footing(const JoltWalker *walker);

/// A tick is these three in order, with the step between the first two. The first notes where the
/// ground is, the second moves the walker as the ground has moved since, and the third walks.
void jolt_walker_prepare(JoltWalker *walker, const JoltWalk *walk);
JoltCarry jolt_walker_ride(JoltWalker *walker, const JoltWalk *walk);
void jolt_walker_walk(JoltWalker *walker, const JoltWalk *walk);

// Snapshots. Restoring makes everything anew, in a space that has just been created.

/// Its bodies and joints. The others follow it.
void jolt_space_snapshot(JoltSpace *space, ReedSnapshot *snapshot);

/// Each handle may be null. Restoring points it at what has taken the place of what it was.
void jolt_body_snapshot(JoltSpace *space, JoltBody **body, ReedSnapshot *snapshot);
void jolt_joint_snapshot(JoltSpace *space, JoltJoint **joint, ReedSnapshot *snapshot);
void jolt_walker_snapshot(JoltBody *body, JoltWalker **walker, ReedSnapshot *snapshot);

#ifdef __cplusplus
}
#endif
