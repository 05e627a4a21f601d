// Turns colliders into the parts of Jolt's bodies. Scale is baked into each part.
#include "simulation.h"

#include <reed/hash.h>

/// A mesh or hull scaled by less than this is too flat for Jolt.
#define LEAST_SCALE 1e-4f

float shape_size(float length) {
    return REED_CLAMP(fabsf(length), LEAST_SIZE, GREATEST_SIZE);
}

static float model_scale(float scale) {
    return copysignf(REED_CLAMP(fabsf(scale), LEAST_SCALE, GREATEST_SIZE), scale);
}

/// Round shapes stay round, and take the greatest scale across them.
static Primitive measure_primitive(const ReedCollider *collider, ReedVec3 scale) {
    float across = fmaxf(fabsf(scale.x), fabsf(scale.z));
    float radius = shape_size(collider->radius * across);

    switch (collider->shape) {
    case REED_SHAPE_SPHERE:
        radius = shape_size(collider->radius * fmaxf(across, fabsf(scale.y)));
        return (Primitive){REED_SHAPE_CAPSULE, {radius, radius, radius}};
    case REED_SHAPE_CAPSULE:
    case REED_SHAPE_CYLINDER:
        return (Primitive){collider->shape,
                           {radius, shape_size(collider->height / 2 * scale.y), radius}};
    default: {
        ReedVec3 half = reed_vec3_scale(reed_vec3_multiply(collider->size, scale), 0.5f);
        return (Primitive){REED_SHAPE_BOX,
                           {shape_size(half.x), shape_size(half.y), shape_size(half.z)}};
    }
    }
}

ReedVec3 reed_collider_half_size(const ReedCollider *collider, ReedVec3 scale) {
    return measure_primitive(collider, scale).half_size;
}

/// The result belongs to the cache, until the next call.
static const JoltShape *find_primitive(Simulation *simulation, Primitive wanted) {
    ReedVec3 half = wanted.half_size;
    uint64_t hash = reed_hash_bytes(&half, sizeof half, wanted.kind);
    Primitive *kept = &simulation->primitives[hash % PRIMITIVE_CACHE_SIZE];
    if (kept->shape && kept->kind == wanted.kind && is_same_vector(kept->half_size, half)) {
        return kept->shape;
    }

    jolt_shape_release(kept->shape);
    *kept = wanted;
    kept->shape = wanted.kind == REED_SHAPE_BOX       ? jolt_shape_box(half)
                  : wanted.kind == REED_SHAPE_CAPSULE ? jolt_shape_capsule(half.x, half.y - half.x)
                                                      : jolt_shape_cylinder(half.x, half.y);
    return kept->shape;
}

/// A collider whose model is of no use is a box.
static JoltShape *make_shape(Simulation *simulation, const Actor *actor, JoltRole role,
                             ReedVec3 scale) {
    // Triangles enclose nothing, so they have no mass and no inside, and never meet other
    // triangles.
    bool as_hull = actor->collider.shape == REED_SHAPE_CONVEX ||
                   (role != JOLT_STATIC && role != JOLT_KINEMATIC);
    ModelForm form = as_hull ? FORM_HULL : FORM_MESH;

    // Jolt takes a negative scale for a negative thickness, and lets a continuous body tunnel.
    if (role == JOLT_DYNAMIC && scale.x < 0) {
        form = FORM_MIRRORED_HULL;
        scale.x = -scale.x;
    }

    const JoltShape *shape = actor->model ? collision_model_shape(simulation, actor, form) : NULL;
    if (!shape) {
        shape = find_primitive(simulation, measure_primitive(&actor->collider, scale));
        scale = reed_vec3(1, 1, 1);
    }
    return jolt_shape_scaled(
        shape, reed_vec3(model_scale(scale.x), model_scale(scale.y), model_scale(scale.z)));
}

/// `place` leads from the actor's space to the one that `stretch` leads from to the body's.
static void add_part_at(Simulation *simulation, const Actor *actor, JoltRole role,
                        const ReedAffine *place, const ReedAffine *stretch) {
    const ReedCollider *collider = &actor->collider;
    ReedAffine own = reed_affine_compose(collider->offset, reed_quat_normalize(collider->rotation),
                                         reed_vec3(1, 1, 1));
    ReedAffine in_holder = reed_affine_multiply(place, &own);
    ReedAffine matrix = reed_affine_multiply(stretch, &in_holder);
    if (!is_moderate(&matrix, GREATEST_SIZE)) {
        complain(
            simulation, actor->entity,
            "its collider's place or scale is not a number or is too large, so it is left out");
        return;
    }

    JoltPart part = {.surface = {actor->entity.index,
                                 layer_number(simulation, collider->layer, actor->entity),
                                 collider->friction, collider->bounce}};
    ReedVec3 scale;
    reed_affine_decompose(&matrix, &part.pose.position, &part.pose.rotation, &scale);
    part.shape = make_shape(simulation, actor, role, scale);
    REED_ARRAY_PUSH(&simulation->parts, part);
}

static void add_part(Simulation *simulation, const Actor *holder, const Actor *actor,
                     JoltRole role) {
    if (!actor->scatter) {
        add_part_at(simulation, actor, role, &actor->relative, &holder->place.stretch);
    }
}

static void hand_over_parts(Simulation *simulation, const Actor *holder, JoltBody *body) {
    if (!jolt_body_set_parts(body, simulation->parts.items, simulation->parts.count)) {
        complain(simulation, holder->entity,
                 "some of its mesh colliders are left out, because one body cannot have so many "
                 "triangles; use fewer, or simpler meshes");
    }

    REED_ARRAY_EACH(part, &simulation->parts) {
        jolt_shape_release(part->shape);
    }
    simulation->parts.count = 0;
}

static void rebuild_solid(Simulation *simulation, Actor *holder) {
    bool is_carrier = reed_entity_equal(holder->carrier, holder->entity);
    for (ReedEntity at = holder->entity; !reed_entity_is_null(at);) {
        const Actor *actor = actor_of(simulation, at);
        bool is_held = !actor || reed_entity_equal(actor->carrier, holder->carrier);
        if (actor && is_held && actor->has_part) {
            add_part(simulation, holder, actor, holder->solid_role);
        }
        at = hierarchy_next(simulation, holder->entity, at, is_carrier && is_held);
    }

    hand_over_parts(simulation, holder, holder->solid);
    body_apply_motion(holder);
}

void shapes_rebuild(Simulation *simulation, Actor *actor) {
    actor->revision = ++simulation->revision;
    scatter_release(actor);
    if (actor->solid && !actor->walker) {
        rebuild_solid(simulation, actor);
    }
    if (actor->trigger) {
        add_part(simulation, actor, actor, actor->trigger_role);
        hand_over_parts(simulation, actor, actor->trigger);
    }
}

void shapes_scatter(Simulation *simulation, const Actor *actor, JoltRole role,
                    const ReedScatterPlaces *places, JoltBody *body) {
    REED_ARRAY_EACH(place, places) {
        add_part_at(simulation, actor, role, place, &REED_AFFINE_IDENTITY);
    }
    hand_over_parts(simulation, actor, body);
}

float shapes_reach(Simulation *simulation, const Actor *actor, JoltRole role) {
    JoltShape *shape = make_shape(simulation, actor, role, reed_vec3(1, 1, 1));
    float reach = jolt_shape_reach(shape) + reed_vec3_length(actor->collider.offset);
    jolt_shape_release(shape);
    return reach;
}

void shapes_free(Simulation *simulation) {
    for (size_t i = 0; i < PRIMITIVE_CACHE_SIZE; i++) {
        jolt_shape_release(simulation->primitives[i].shape);
    }
    REED_ARRAY_FREE(&simulation->parts);
}
