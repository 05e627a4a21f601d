// The character's motor: from what it is asked to do to a velocity, and back to its component.
#include "simulation.h"

#include <reed/hash.h>

#define LEAST_RADIUS 0.01f
#define GREATEST_FALL_SPEED 200.0f

/// What a character keeps from tick to tick, paused or not.
typedef struct Momentum {
    ReedVec3 own;   ///< What it would move at if nothing were in the way.
    ReedVec3 drift; ///< What the ground last carried it at. It keeps that in the air.
    /// The seconds of `jump_grace` that are left since it stood, and since it was asked to jump.
    float footing_left, wish_left;
} Momentum;

struct Walker {
    JoltWalker *jolt; ///< Null while the actor has no solid body.
    JoltWalk walk;
    const Simulation *simulation;
    ReedEntity entity;
    float radius, height;
    uint32_t layer;
    Momentum momentum;
    ReedVec3 reported; ///< The component's velocity, unless the game has changed that.
};

void character_suspend(Actor *actor) {
    if (actor->walker && actor->walker->jolt) {
        jolt_walker_destroy(actor->walker->jolt);
        actor->walker->jolt = NULL;
    }
}

void character_release(Actor *actor) {
    character_suspend(actor);
    reed_free(actor->walker);
    actor->walker = NULL;
}

void character_refresh(Simulation *simulation, Actor *actor, const ReedCharacter *character) {
    actor_need_solid(simulation, actor, JOLT_KINEMATIC);
    Walker *walker = actor->walker = actor->walker ? actor->walker : REED_NEW(Walker);
    walker->simulation = simulation;
    walker->entity = actor->entity;

    const ReedAffine *stretch = &actor->place.stretch;
    float across = fmaxf(reed_vec3_length(stretch->x), reed_vec3_length(stretch->z));
    float height =
        fmaxf(shape_size(character->height * reed_vec3_length(stretch->y)), 2 * LEAST_RADIUS);
    float radius = REED_CLAMP(character->radius * across, LEAST_RADIUS, height / 2);
    uint32_t layer = layer_number(simulation, character->layer, actor->entity);
    if (walker->jolt && radius == walker->radius && height == walker->height &&
        layer == walker->layer) {
        return;
    }

    character_suspend(actor);
    walker->radius = radius;
    walker->height = height;
    walker->layer = layer;
    JoltSurface surface = {actor->entity.index, layer, .friction = 0.5f};
    walker->jolt = jolt_walker_create(&(JoltWalkerDesc){actor->solid, surface, radius, height});
    character_teleport(actor);
    reed_bitset_add(&simulation->reshaped, actor->entity.index);
}

void character_teleport(Actor *actor) {
    jolt_walker_teleport(actor->walker->jolt, actor->place.pose.position);
}

/// Null unless the entity at `index` is a running character.
static Actor *walking_actor(const Simulation *simulation, uint32_t index) {
    Actor *actor = actor_of(simulation, reed_entity_at(simulation->world, index));
    return actor && actor->walker && actor->walker->jolt ? actor : NULL;
}

/// A character does not trip over what it is carrying.
static bool is_obstacle(const void *user, uint32_t body, uint32_t part) {
    (void)part;
    const Walker *walker = user;
    ReedWorld *world = walker->simulation->world;
    return !reed_bitset_has(&walker->simulation->above, walker->entity.index) ||
           !hierarchy_holds(world, walker->entity, reed_entity_at(world, tag_index(body)));
}

void characters_prepare(Simulation *simulation, float seconds, ReedVec3 gravity) {
    REED_BITSET_EACH(index, &simulation->characters.column->present) {
        const Actor *actor = walking_actor(simulation, index);
        if (!actor) {
            continue;
        }

        const ReedCharacter *character =
            reed_column_get(simulation->characters.column, actor->entity);
        Walker *walker = actor->walker;
        walker->walk = (JoltWalk){
            .seconds = seconds,
            .gravity = -gravity.y * character->gravity_scale,
            .step_height = character->step_height,
            .slope_limit = reed_radians(character->slope_limit),
            .mass = character->mass,
            .push_force = character->push_force,
            .filter = {simulation->layers.collides[walker->layer], false, is_obstacle, walker},
        };
        jolt_walker_prepare(walker->jolt, &walker->walk);
    }
}

static void follow_input(const ReedInput *input, ReedCharacter *character) {
    character->sprinting = reed_input_down(input, "sprint", NULL);
    character->asked_to_jump |= reed_input_pressed(input, "jump", NULL);
    if (!character->asked_to_move) {
        ReedVec2 stick = reed_input_vector(input, "move_x", "move_y", NULL);
        ReedQuat view = reed_quat_from_axis(reed_vec3(0, 1, 0), reed_radians(character->view_yaw));
        character->asked_direction = reed_quat_rotate(view, reed_vec3(stick.x, 0, -stick.y));
    }
}

static void accelerate(Momentum *momentum, const ReedCharacter *character, bool is_grounded,
                       float seconds) {
    if (character->asked_to_shift) {
        momentum->own.x = character->asked_shift.x / seconds;
        momentum->own.z = character->asked_shift.z / seconds;
        return;
    }

    float speed = character->sprinting ? character->run_speed : character->walk_speed;
    ReedVec3 goal = reed_vec3_scale(character->asked_direction, speed);
    goal.y = momentum->own.y;

    float most = character->acceleration * (is_grounded ? 1 : character->air_control) * seconds;
    float gap = reed_vec3_distance(goal, momentum->own);
    momentum->own = gap <= most ? goal : reed_vec3_lerp(momentum->own, goal, most / gap);
}

static bool takes_off(Momentum *momentum, const ReedCharacter *character, bool is_grounded,
                      float seconds) {
    float grace = character->jump_grace;
    bool is_asked = character->asked_to_jump;
    momentum->footing_left = is_grounded ? grace : fmaxf(momentum->footing_left - seconds, 0);
    momentum->wish_left = is_asked ? grace : fmaxf(momentum->wish_left - seconds, 0);

    bool jumps =
        (is_grounded || momentum->footing_left > 0) && (is_asked || momentum->wish_left > 0);
    if (jumps) {
        momentum->footing_left = momentum->wish_left = 0;
    }
    return jumps;
}

/// The velocity for this tick. In the air it is the average over the tick, which follows the
/// parabola exactly, so that a jump has its height at any tick rate.
static ReedVec3 steer(Walker *walker, const ReedCharacter *character, bool is_on_ground) {
    Momentum *momentum = &walker->momentum;
    float seconds = walker->walk.seconds;
    float gravity = walker->walk.gravity;
    bool is_grounded = is_on_ground && momentum->own.y <= 0 && gravity >= 0;
    accelerate(momentum, character, is_grounded, seconds);

    if (takes_off(momentum, character, is_grounded, seconds) && gravity > 0) {
        momentum->own.y = sqrtf(2 * gravity * character->jump_height);
    }
    if (is_grounded && momentum->own.y <= 0) {
        momentum->own.y = 0;
        return momentum->own;
    }

    ReedVec3 velocity =
        is_on_ground ? momentum->own : reed_vec3_add(momentum->own, momentum->drift);
    velocity.y -= gravity * seconds / 2;
    momentum->own.y = fmaxf(momentum->own.y - gravity * seconds, -GREATEST_FALL_SPEED);
    return velocity;
}

/// The radians about +Y by which the character turns towards where it is asked to go.
static float facing_turn(const ReedCharacter *character, ReedQuat rotation, float seconds) {
    ReedVec3 goal = character->asked_direction;
    if (!character->face_motion || is_within(goal, 0)) {
        return 0;
    }

    ReedVec3 forward = reed_quat_rotate(rotation, reed_vec3(0, 0, -1));
    float angle = atan2f(reed_vec3_cross(forward, goal).y, reed_vec3_dot(forward, goal));
    float most = reed_radians(character->turn_speed) * seconds;
    return REED_CLAMP(angle, -most, most);
}

/// Moves with the ground, and returns by how much that turns it.
static float ride(Simulation *simulation, Walker *walker, const ReedCharacter *character) {
    // Under a parent that it stands on, it has been carried by the hierarchy already.
    if (!jolt_walker_footing(walker->jolt).grounded ||
        hierarchy_holds(simulation->world, character->ground, walker->entity)) {
        return 0;
    }

    JoltCarry carry = jolt_walker_ride(walker->jolt, &walker->walk);
    walker->momentum.drift = reed_vec3_scale(carry.shift, 1 / walker->walk.seconds);
    walker->momentum.drift.y = fmaxf(walker->momentum.drift.y, 0);
    return carry.turn;
}

static void report(Simulation *simulation, Walker *walker, ReedCharacter *character,
                   ReedVec3 moved) {
    Momentum *momentum = &walker->momentum;
    JoltFooting footing = jolt_walker_footing(walker->jolt);
    if (footing.hit_ceiling) {
        momentum->own.y = fminf(momentum->own.y, 0);
        momentum->drift.y = 0;
    }

    character->grounded = footing.grounded && momentum->own.y <= 0;
    character->ground = character->grounded
                            ? reed_entity_at(simulation->world, tag_index(footing.ground))
                            : REED_NO_ENTITY;
    character->velocity = reed_vec3_scale(moved, 1 / walker->walk.seconds);
    character->velocity.y = character->grounded ? 0 : momentum->own.y + momentum->drift.y;
    walker->reported = character->velocity;

    character->asked_direction = character->asked_shift = (ReedVec3){0};
    character->asked_turn = 0;
    character->asked_to_move = character->asked_to_shift = character->asked_to_jump = false;
}

static void walk(Simulation *simulation, Actor *actor) {
    Walker *walker = actor->walker;
    ReedCharacter *character = reed_column_write(simulation->characters.column, actor->entity);
    if (character->player && simulation->input) {
        follow_input(simulation->input, character);
    }
    if (!is_same_vector(character->velocity, walker->reported)) {
        walker->momentum = (Momentum){.own = character->velocity};
    }

    float turn = ride(simulation, walker, character) + reed_radians(character->asked_turn);
    ReedVec3 start = jolt_walker_position(walker->jolt);
    walker->walk.velocity = steer(walker, character, jolt_walker_footing(walker->jolt).grounded);
    jolt_walker_walk(walker->jolt, &walker->walk);

    JoltPose pose = {jolt_walker_position(walker->jolt), actor->place.pose.rotation};
    turn += facing_turn(character, pose.rotation, walker->walk.seconds);
    if (turn != 0) {
        ReedQuat yaw = reed_quat_from_axis(reed_vec3(0, 1, 0), turn);
        pose.rotation = reed_quat_normalize(reed_quat_multiply(yaw, pose.rotation));
    }
    if (!is_same_pose(pose, actor->place.pose)) {
        placement_adopt(simulation, actor, pose);
    }
    report(simulation, walker, character, reed_vec3_subtract(pose.position, start));
}

void characters_walk(Simulation *simulation) {
    REED_BITSET_EACH(index, &simulation->characters.column->present) {
        Actor *actor = walking_actor(simulation, index);
        if (actor) {
            walk(simulation, actor);
        }
    }
}

void character_snapshot(Actor *actor, ReedSnapshot *snapshot) {
    if (actor->walker) {
        actor->walker = snapshot->is_restoring ? REED_NEW(Walker) : actor->walker;
        REED_SNAPSHOT(snapshot, *actor->walker);
        actor->walker->walk.filter.user = actor->walker;
        jolt_walker_snapshot(actor->solid, &actor->walker->jolt, snapshot);
    }
}

uint64_t characters_hash(const Simulation *simulation, uint64_t seed) {
    REED_BITSET_EACH(index, &simulation->characters.column->present) {
        const Actor *actor = walking_actor(simulation, index);
        if (actor) {
            seed = reed_hash_bytes(&actor->walker->momentum, sizeof(Momentum), seed);
        }
    }
    return seed;
}

void reed_character_move(ReedWorld *world, ReedEntity entity, ReedVec3 direction) {
    ReedCharacter *character = REED_WRITE(world, entity, ReedCharacter);
    if (!character) {
        return;
    }

    direction.y = 0;
    float length = hypotf(direction.x, direction.z);
    if (!isfinite(length)) {
        complain(simulation_of(world), entity, "a move that is not a number was ignored");
        return;
    }
    character->asked_direction = reed_vec3_scale(direction, 1 / fmaxf(length, 1));
    character->asked_to_move = true;
}

void reed_character_shift(ReedWorld *world, ReedEntity entity, ReedVec3 offset, float degrees) {
    ReedCharacter *character = REED_WRITE(world, entity, ReedCharacter);
    if (!character) {
        return;
    }

    if (!is_within(offset, GREATEST_DISTANCE) || !isfinite(degrees)) {
        complain(simulation_of(world), entity, "a shift that is not a number was ignored");
        return;
    }
    character->asked_shift = reed_vec3_add(character->asked_shift, offset);
    character->asked_turn += degrees;
    character->asked_to_shift = true;
}

void reed_character_jump(ReedWorld *world, ReedEntity entity) {
    ReedCharacter *character = REED_WRITE(world, entity, ReedCharacter);
    if (character) {
        character->asked_to_jump = true;
    }
}
