// Between transforms, which nest and scale, and Jolt's poses, which do neither.
#include "simulation.h"

#include <reed/transform.h>

static bool leads_to_actor(const Simulation *simulation, ReedEntity entity) {
    return reed_bitset_has(&simulation->acting, entity.index) ||
           reed_bitset_has(&simulation->above, entity.index);
}

static ReedEntity first_leading_sibling(const Simulation *simulation, ReedEntity at) {
    while (!reed_entity_is_null(at) && !leads_to_actor(simulation, at)) {
        at = reed_entity_next_sibling(simulation->world, at);
    }
    return at;
}

ReedEntity hierarchy_next(const Simulation *simulation, ReedEntity root, ReedEntity at,
                          bool descend) {
    ReedWorld *world = simulation->world;
    ReedEntity next = REED_NO_ENTITY;
    if (descend && reed_bitset_has(&simulation->above, at.index)) {
        next = first_leading_sibling(simulation, reed_entity_first_child(world, at));
    }

    while (reed_entity_is_null(next) && !reed_entity_equal(at, root)) {
        next = first_leading_sibling(simulation, reed_entity_next_sibling(world, at));
        at = reed_entity_parent(world, at);
    }
    return next;
}

bool hierarchy_holds(ReedWorld *world, ReedEntity ancestor, ReedEntity entity) {
    while (!reed_entity_is_null(entity) && !reed_entity_equal(entity, ancestor)) {
        entity = reed_entity_parent(world, entity);
    }
    return !reed_entity_is_null(entity);
}

ReedAffine placement_matrix(const Simulation *simulation, ReedEntity entity, ReedEntity ancestor) {
    ReedAffine matrix = REED_AFFINE_IDENTITY;
    for (ReedEntity at = entity; !reed_entity_is_null(at) && !reed_entity_equal(at, ancestor);
         at = reed_entity_parent(simulation->world, at)) {
        const ReedTransform *local = reed_column_get(simulation->transforms.column, at);
        if (local) {
            ReedAffine step = reed_affine_compose(local->position, local->rotation, local->scale);
            matrix = at.index == entity.index ? step : reed_affine_multiply(&step, &matrix);
        }
    }
    return matrix;
}

static ReedAffine matrix_of(JoltPose pose) {
    return reed_affine_compose(pose.position, pose.rotation, reed_vec3(1, 1, 1));
}

Placement placement_split(const Simulation *simulation, ReedEntity entity,
                          const ReedAffine *matrix) {
    const ReedTransform *local = reed_column_get(simulation->transforms.column, entity);
    if (local && reed_entity_is_null(reed_entity_parent(simulation->world, entity))) {
        return (Placement){*matrix,
                           {local->position, reed_quat_normalize(local->rotation)},
                           reed_affine_compose((ReedVec3){0}, REED_QUAT_IDENTITY, local->scale)};
    }

    Placement place = {*matrix};
    ReedVec3 scale;
    reed_affine_decompose(matrix, &place.pose.position, &place.pose.rotation, &scale);
    ReedAffine unturn = matrix_of((JoltPose){.rotation = reed_quat_inverse(place.pose.rotation)});
    place.stretch = reed_affine_multiply(&unturn, matrix);
    place.stretch.origin = (ReedVec3){0};
    return place;
}

/// The entity keeps its own scale. Under a parent that flattens space it stays as it is.
static void write_nested(const Actor *actor, const ReedAffine *parent, JoltPose pose,
                         ReedTransform *transform) {
    ReedAffine to_parent;
    if (!reed_affine_invert(parent, &to_parent)) {
        return;
    }

    ReedAffine rigid = matrix_of(pose);
    ReedAffine world = reed_affine_multiply(&rigid, &actor->place.stretch);
    ReedAffine local = reed_affine_multiply(&to_parent, &world);
    local.x = reed_vec3_scale(local.x, copysignf(1, transform->scale.x));
    local.y = reed_vec3_scale(local.y, copysignf(1, transform->scale.y));
    local.z = reed_vec3_scale(local.z, copysignf(1, transform->scale.z));

    ReedVec3 scale;
    reed_affine_decompose(&local, &transform->position, &transform->rotation, &scale);
}

void placement_write(Simulation *simulation, const Actor *actor, JoltPose pose) {
    ReedTransform *transform = reed_column_write(simulation->transforms.column, actor->entity);
    transform =
        transform ? transform : reed_column_add(simulation->transforms.column, actor->entity);

    ReedEntity parent = reed_entity_parent(simulation->world, actor->entity);
    if (reed_entity_is_null(parent)) {
        transform->position = pose.position;
        transform->rotation = pose.rotation;
    } else {
        ReedAffine above = placement_matrix(simulation, parent, REED_NO_ENTITY);
        write_nested(actor, &above, pose, transform);
    }
}

void placement_adopt(Simulation *simulation, Actor *actor, JoltPose pose) {
    placement_write(simulation, actor, pose);
    actor->place.pose = pose;
    actor->place.matrix = placement_matrix(simulation, actor->entity, REED_NO_ENTITY);
}
