#include <grip.h>

#include <reed/game.h>
#include <reed/physics.h>

/// The degrees a second at which a thrown body tumbles, for each metre a second of its speed.
#define TUMBLE 9.0f

static ReedVec3 limited(ReedVec3 vector, float most) {
    float length = reed_vec3_length(vector);
    return length > most ? reed_vec3_scale(vector, most / length) : vector;
}

/// The spin that stands a body upright, with its nearest side towards the holder.
static ReedVec3 righting_spin(const ReedAffine *body, const ReedAffine *holder, float stiffness) {
    ReedVec3 axes[] = {body->x, body->y, body->z};
    ReedVec3 goals[] = {{0, 1, 0}, reed_vec3_normalize(holder->x)};
    ReedVec3 spin = {0};
    for (size_t goal = 0; goal < 2; goal++) {
        ReedVec3 nearest = {0};
        float best = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            ReedVec3 direction = reed_vec3_normalize(axes[axis]);
            float likeness = reed_vec3_dot(direction, goals[goal]);
            if (fabsf(likeness) > best) {
                best = fabsf(likeness);
                nearest = reed_vec3_scale(direction, copysignf(1, likeness));
            }
        }
        spin = reed_vec3_add(spin, reed_vec3_cross(nearest, goals[goal]));
    }
    return reed_vec3_scale(spin, reed_degrees(stiffness / 2));
}

void grip_release(ReedWorld *world, ReedEntity entity, ReedVec3 velocity) {
    Grip *grip = REED_WRITE(world, entity, Grip);
    ReedRigidBody *body = REED_WRITE(world, grip->held, ReedRigidBody);
    grip->held = REED_NO_ENTITY;
    if (body) {
        body->velocity = velocity;
        body->angular_velocity = reed_vec3_cross(reed_vec3(0, TUMBLE, 0), velocity);
    }
}

static void carry(ReedWorld *world, ReedEntity entity) {
    const Grip *grip = REED_GET(world, entity, Grip);
    ReedRigidBody *body = REED_WRITE(world, grip->held, ReedRigidBody);
    if (!body) {
        return;
    }

    ReedAffine holder = reed_entity_world_transform(world, entity);
    ReedAffine place = reed_entity_world_transform(world, grip->held);
    ReedVec3 gap = reed_vec3_subtract(reed_affine_point(&holder, grip->hand), place.origin);
    if (reed_vec3_length(gap) > grip->slip_distance) {
        grip_release(world, entity, (ReedVec3){0});
        return;
    }

    body->velocity = limited(reed_vec3_scale(gap, grip->stiffness), grip->top_speed);
    body->angular_velocity = righting_spin(&place, &holder, grip->stiffness);
}

static void carry_all(ReedContext context, ReedBatch batch) {
    REED_BATCH_EACH(i, batch) {
        carry(context.world, reed_entity_at(context.world, i));
    }
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedSystem system = {"carry", .priority = REED_PRIORITY_PHYSICS + 1,
                                      .aspect = {.all = {REED_TYPE(Grip)}}, .process = carry_all};
    reed_host_provide(host, REED_SYSTEM_SERVICE, &system);
    return true;
}

REED_MODULE(Grip, .types = &reed_Grip_types, .functions = &reed_Grip_functions, .startup = startup);
