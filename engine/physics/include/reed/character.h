/// Characters: upright capsules that walk, run and jump. Up is +Y. The functions do nothing for an
/// entity that has no character.
#pragma once

#include <reed/entity.h>
#include <reed/reflect_function.h>

/// Walks its entity about. The entity's position is at its feet, and it needs no collider.
REED_COMPONENT(.icon = REED_ICON_CHARACTER, .icon_color = 0x86c98a, .icon_order = 50)
typedef struct ReedCharacter {
    /// Follows the axes move_x and move_y and the actions sprint and jump.
    bool player;
    /// Metres a second.
    float walk_speed REED_FIELD(.initial = 4, .min = 0, .max = 1000);
    /// Metres a second while sprinting.
    float run_speed REED_FIELD(.initial = 7, .min = 0, .max = 1000);
    /// How quickly it reaches its speed and stops, in metres a second each second.
    float acceleration REED_FIELD(.initial = 40, .min = 0);
    /// The share of `acceleration` that it has in the air.
    float air_control REED_FIELD(.initial = 0.4, .min = 0, .max = 1);
    /// How far a jump lifts its feet.
    float jump_height REED_FIELD(.initial = 1.2, .min = 0, .max = 1000);
    /// Seconds by which a jump may be asked for too late, after walking off an edge, or too early,
    /// before landing.
    float jump_grace REED_FIELD(.min = 0, .max = 10);
    /// The highest step that it walks up.
    float step_height REED_FIELD(.initial = 0.35, .min = 0, .max = 1000);
    /// The steepest slope that it stands on, in degrees.
    float slope_limit REED_FIELD(.initial = 45, .min = 1, .max = 89);
    /// Of its capsule.
    float radius REED_FIELD(.initial = 0.3, .min = 0);
    /// Of its capsule, from feet to head.
    float height REED_FIELD(.initial = 1.8, .min = 0);
    /// The kilograms that weigh on what it stands on.
    float mass REED_FIELD(.initial = 70, .min = 0, .max = 1000000000);
    /// The most newtons with which it pushes a dynamic body.
    float push_force REED_FIELD(.initial = 400, .min = 0, .max = 1000000000);
    /// Multiplies the scene's gravity.
    float gravity_scale REED_FIELD(.initial = 1, .min = 0, .max = 1000);
    /// The layer that it is on, for queries and the project's collision matrix.
    ReedName layer REED_FIELD(.initial = "default");
    /// Turns the entity's -Z towards where it is asked to go.
    bool face_motion;
    /// How quickly `face_motion` turns it, in degrees a second.
    float turn_speed REED_FIELD(.initial = 720, .min = 0);
    /// The heading of a player's "forward", in degrees about +Y; 0 is -Z. A following camera
    /// sets it.
    float view_yaw;
    /// Moves at `run_speed`. A player's follows the sprint action.
    bool sprinting;
    /// How it moved in the last tick, apart from being carried. Set it to launch the character.
    ReedVec3 velocity REED_FIELD(.min = -1000, .max = 1000);
    /// Whether it stands on ground that is not too steep. The engine sets it.
    bool grounded;
    /// What it stands on. The engine sets it.
    ReedEntity ground;

    /// What it has been asked to do in the next step.
    ReedVec3 asked_direction REED_FIELD(.hidden = true);
    ReedVec3 asked_shift REED_FIELD(.hidden = true);
    float asked_turn REED_FIELD(.hidden = true);
    bool asked_to_shift REED_FIELD(.hidden = true);
    bool asked_to_move REED_FIELD(.hidden = true);
    bool asked_to_jump REED_FIELD(.hidden = true);
} ReedCharacter;

/// Walks in a world direction for one tick. A length below 1 is a share of its speed, and the
/// vertical part is ignored. For a player it takes the place of the input.
REED_METHOD(.name = "character.move")
REED_API void reed_character_move(ReedWorld *world, ReedEntity entity, ReedVec3 direction);

/// For root motion: in the next step, walks by exactly this world offset in place of its own
/// walking, and turns by `degrees` about +Y. The vertical part is ignored. Gravity, jumps,
/// collisions and `face_motion` still apply. Several calls before one step add up.
REED_API void reed_character_shift(ReedWorld *world, ReedEntity entity, ReedVec3 offset,
                                   float degrees);

/// Jumps in the next step, if it is on the ground then, give or take `jump_grace`.
REED_METHOD(.name = "character.jump")
REED_API void reed_character_jump(ReedWorld *world, ReedEntity entity);
