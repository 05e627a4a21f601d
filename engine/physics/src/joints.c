// Joints. Each remembers how its bodies stood when it was made, so that Jolt's constraint can be
// made again, after any change to it or to them, without moving its zero.
#include "simulation.h"

_Static_assert((int)REED_JOINT_DISTANCE == (int)JOLT_DISTANCE, "the two lists are in one order");

/// The other body first, then the joint's own. The first is null for the world.
typedef struct Ends {
    const Actor *actors[2];
} Ends;

struct Link {
    JoltJoint *joint;
    ReedJoint fields;
    ReedEntity bodies[2];
    uint64_t revisions[2];
    JoltPose frames[2];
    float length;
    JoltPose still_pose; ///< Of the end that is static, as of the last step.
};

static void let_go(Link *link) {
    if (link && link->joint) {
        jolt_joint_destroy(link->joint);
        link->joint = NULL;
    }
}

void joint_release(Actor *actor) {
    let_go(actor->link);
    reed_free(actor->link);
    actor->link = NULL;
}

void joint_snapshot(Simulation *simulation, Actor *actor, ReedSnapshot *snapshot) {
    if (actor->link) {
        actor->link = snapshot->is_restoring ? REED_NEW(Link) : actor->link;
        REED_SNAPSHOT(snapshot, *actor->link);
        jolt_joint_snapshot(simulation->space, &actor->link->joint, snapshot);
    }
}

/// The body that the entity is, or is part of.
static const Actor *find_body(const Simulation *simulation, ReedEntity entity) {
    for (; !reed_entity_is_null(entity); entity = reed_entity_parent(simulation->world, entity)) {
        const Actor *actor = actor_of(simulation, entity);
        if (actor && actor->solid) {
            return actor;
        }
    }
    return NULL;
}

/// False when the joint has nothing to do, as when its other entity is destroyed or paused.
static bool find_ends(Simulation *simulation, ReedEntity entity, const ReedJoint *joint,
                      Ends *ends) {
    if (!reed_entity_is_null(joint->other) && !is_running(simulation->world, joint->other)) {
        return false;
    }

    *ends = (Ends){{find_body(simulation, joint->other), find_body(simulation, entity)}};
    if (!ends->actors[1] || ends->actors[0] == ends->actors[1]) {
        complain(simulation, entity,
                 "its joint does nothing: it needs a rigid_body here or on a parent, and an "
                 "\"other\" that is not part of the same body");
        return false;
    }
    return actor_is(ends->actors[0], JOLT_DYNAMIC) || actor_is(ends->actors[1], JOLT_DYNAMIC);
}

static JoltPose into_body(const Actor *actor, ReedVec3 point, ReedQuat rotation) {
    JoltPose pose = actor ? actor->place.pose : (JoltPose){.rotation = REED_QUAT_IDENTITY};
    ReedQuat unturn = reed_quat_inverse(pose.rotation);
    return (JoltPose){reed_quat_rotate(unturn, reed_vec3_subtract(point, pose.position)),
                      reed_quat_normalize(reed_quat_multiply(unturn, rotation))};
}

/// Takes the bodies' present places as the joint's zero. False when its anchors are of no use.
static bool set_frames(Simulation *simulation, const Actor *actor, const Ends *ends) {
    Link *link = actor->link;
    const ReedJoint *joint = &link->fields;
    ReedAffine own = placement_matrix(simulation, actor->entity, REED_NO_ENTITY);
    ReedAffine other = placement_matrix(simulation, joint->other, REED_NO_ENTITY);
    ReedVec3 anchor = reed_affine_point(&own, joint->anchor);
    ReedVec3 far_end = joint->type == REED_JOINT_DISTANCE
                           ? reed_affine_point(&other, joint->other_anchor)
                           : anchor;
    ReedVec3 axis = reed_vec3_normalize(reed_affine_vector(&own, joint->axis));
    if (!is_within(anchor, GREATEST_DISTANCE) || !is_within(far_end, GREATEST_DISTANCE) ||
        !(reed_vec3_length(axis) > 0.5f)) {
        complain(simulation, actor->entity,
                 "its joint does nothing, because its axis is zero or an anchor is too far away");
        return false;
    }

    ReedQuat x_to_forward = reed_quat_from_axis(reed_vec3(0, 1, 0), REED_PI / 2);
    ReedQuat rotation = reed_quat_multiply(reed_quat_look(axis, reed_vec3(0, 1, 0)), x_to_forward);
    link->frames[0] = into_body(ends->actors[0], far_end, rotation);
    link->frames[1] = into_body(ends->actors[1], anchor, rotation);
    link->length = reed_vec3_distance(anchor, far_end);
    return true;
}

static JoltJoint *create_joint(Simulation *simulation, const Link *link, const Ends *ends) {
    const ReedJoint *joint = &link->fields;
    float unit = joint->type == REED_JOINT_HINGE ? reed_radians(1) : 1;
    bool is_rod = joint->type == REED_JOINT_DISTANCE && !joint->limited;
    return jolt_joint_create(
        simulation->space,
        &(JoltJointDesc){
            .type = (JoltJointType)joint->type,
            .bodies = {ends->actors[0] ? ends->actors[0]->solid : NULL, ends->actors[1]->solid},
            .frames = {link->frames[0], link->frames[1]},
            .limited = joint->limited,
            .collide = joint->collide,
            .min = is_rod ? link->length : fminf(joint->min, joint->max) * unit,
            .max = is_rod ? link->length : fmaxf(joint->min, joint->max) * unit,
            .motor_speed = joint->motor_speed * unit,
            .motor_force = joint->motor_force,
            .stiffness = joint->stiffness,
            .damping = joint->damping,
        });
}

static bool is_same_place(const ReedJoint *a, const ReedJoint *b) {
    return a->type == b->type && reed_entity_equal(a->other, b->other) &&
           is_same_vector(a->anchor, b->anchor) &&
           is_same_vector(a->other_anchor, b->other_anchor) && is_same_vector(a->axis, b->axis);
}

/// Jolt lets a body that moves slowly sleep though a motor drives it, and does not wake one for
/// scenery that moves.
static void rouse(Link *link, const Ends *ends) {
    const ReedJoint *joint = &link->fields;
    bool stirs = (joint->type == REED_JOINT_HINGE || joint->type == REED_JOINT_SLIDER) &&
                 joint->motor_force > 0 && joint->motor_speed != 0;
    for (int i = 0; i < 2; i++) {
        const Actor *end = ends->actors[i];
        if (actor_is(end, JOLT_STATIC) && !is_same_pose(end->place.pose, link->still_pose)) {
            link->still_pose = end->place.pose;
            stirs = true;
        }
    }

    for (int i = 0; stirs && i < 2; i++) {
        if (actor_is(ends->actors[i], JOLT_DYNAMIC)) {
            jolt_body_wake(ends->actors[i]->solid);
        }
    }
}

static void update_joint(Simulation *simulation, Actor *actor) {
    const ReedJoint *joint =
        is_running(simulation->world, actor->entity)
            ? mended_component(simulation, simulation->joints.column, actor->entity)
            : NULL;
    Ends ends;
    if (!joint || !find_ends(simulation, actor->entity, joint, &ends)) {
        let_go(actor->link);
        return;
    }

    Link *link = actor->link = actor->link ? actor->link : REED_NEW(Link);
    bool keeps_frames = is_same_place(joint, &link->fields);
    bool is_current = link->joint && is_same_component(REED_TYPE(ReedJoint), joint, &link->fields);
    link->fields = *joint;
    for (int i = 0; i < 2; i++) {
        const Actor *end = ends.actors[i];
        keeps_frames &= reed_entity_equal(link->bodies[i], end ? end->entity : REED_NO_ENTITY);
        is_current &= link->revisions[i] == (end ? end->revision : 0);
        link->bodies[i] = end ? end->entity : REED_NO_ENTITY;
        link->revisions[i] = end ? end->revision : 0;
    }
    if (is_current) {
        rouse(link, &ends);
        return;
    }

    let_go(link);
    if (keeps_frames || set_frames(simulation, actor, &ends)) {
        link->joint = create_joint(simulation, link, &ends);
    } else {
        joint_release(actor);
    }
}

void joints_update(Simulation *simulation) {
    REED_BITSET_EACH(index, &simulation->joints.column->present) {
        if (reed_bitset_has(&simulation->acting, index)) {
            update_joint(simulation, simulation->actors.items[index]);
        }
    }
}

/// One of a joint's two frames, in the world.
static JoltPose frame_now(const Simulation *simulation, const Link *link, int end) {
    const Actor *actor = actor_of(simulation, link->bodies[end]);
    JoltPose frame = link->frames[end];
    if (!actor) {
        return frame;
    }

    JoltPose body = actor->place.pose;
    return (JoltPose){reed_vec3_add(body.position, reed_quat_rotate(body.rotation, frame.position)),
                      reed_quat_multiply(body.rotation, frame.rotation)};
}

float reed_joint_position(ReedWorld *world, ReedEntity entity) {
    const Simulation *simulation = simulation_of(world);
    const Actor *actor = actor_of(simulation, entity);
    const Link *link = actor ? actor->link : NULL;
    if (!link || !link->joint) {
        return 0;
    }

    JoltPose first = frame_now(simulation, link, 0);
    JoltPose second = frame_now(simulation, link, 1);
    ReedQuat unturn = reed_quat_inverse(first.rotation);
    ReedVec3 way = reed_quat_rotate(unturn, reed_vec3_subtract(second.position, first.position));
    ReedVec3 up = reed_quat_rotate(reed_quat_multiply(unturn, second.rotation), reed_vec3(0, 1, 0));

    switch (link->fields.type) {
    case REED_JOINT_HINGE:
        return reed_degrees(atan2f(up.z, up.y));
    case REED_JOINT_SLIDER:
        return way.x;
    case REED_JOINT_DISTANCE:
        return reed_vec3_length(way);
    case REED_JOINT_FIXED:
        break;
    }
    return 0;
}
