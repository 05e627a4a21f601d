/// Rigid bodies and the joints between them. Vectors are in world space unless a comment says
/// otherwise. The functions do nothing for an entity that is not being simulated.
#pragma once

#include <reed/entity.h>
#include <reed/reflect_function.h>

REED_ENUM()
typedef enum ReedBodyType {
    REED_BODY_DYNAMIC,   ///< Moved by gravity, forces and collisions.
    REED_BODY_KINEMATIC, ///< Moved by its transform or velocity. It pushes and carries others.
    REED_BODY_STATIC,    ///< Stands still.
} ReedBodyType;

/// A choice among the world's axes.
REED_STRUCT()
typedef struct ReedAxisLocks {
    /// The X axis.
    bool x;
    /// The Y axis.
    bool y;
    /// The Z axis.
    bool z;
} ReedAxisLocks;

/// Makes one body of the colliders on its entity and on that entity's descendants. Setting the
/// position of a dynamic body teleports it; a kinematic one sweeps there during the tick.
REED_COMPONENT(.icon = REED_ICON_PHYSICS, .icon_color = 0x86c98a, .icon_order = 130)
typedef struct ReedRigidBody {
    /// What moves it.
    ReedBodyType type;
    /// Kilograms.
    float mass REED_FIELD(.initial = 1, .min = 0.000001, .max = 1000000000);
    /// Of the centre of mass, in metres a second.
    ReedVec3 velocity REED_FIELD(.min = -1000000, .max = 1000000);
    /// Degrees a second about each axis.
    ReedVec3 angular_velocity REED_FIELD(.min = -1000000, .max = 1000000);
    /// Drag: a step of t seconds takes damping × t of the velocity away.
    float damping REED_FIELD(.min = 0);
    /// The same drag on the angular velocity.
    float angular_damping REED_FIELD(.initial = 0.05, .min = 0);
    /// Multiplies the scene's gravity.
    float gravity_scale REED_FIELD(.initial = 1, .min = -1000, .max = 1000);
    /// The axes that it cannot move along.
    ReedAxisLocks lock_position;
    /// The axes that it cannot turn about.
    ReedAxisLocks lock_rotation;
    /// Sweeps its path each tick, so that it cannot pass through thin walls at speed.
    bool continuous;
    /// Lets it sleep, and so cost nothing, once it has come to rest.
    bool can_sleep REED_FIELD(.initial = true);
} ReedRigidBody;

/// Pushes a dynamic body's centre of mass for one tick, in newtons.
REED_METHOD(.name = "rigid_body.add_force")
REED_API void reed_body_add_force(ReedWorld *world, ReedEntity entity, ReedVec3 force);

/// Pushes a dynamic body at a point for one tick, which also turns it.
REED_METHOD(.name = "rigid_body.add_force_at")
REED_API void reed_body_add_force_at(ReedWorld *world, ReedEntity entity, ReedVec3 force,
                                     ReedVec3 point);

/// Twists a dynamic body for one tick, in newton metres.
REED_METHOD(.name = "rigid_body.add_torque")
REED_API void reed_body_add_torque(ReedWorld *world, ReedEntity entity, ReedVec3 torque);

/// Changes a dynamic body's momentum at once, in newton seconds.
REED_METHOD(.name = "rigid_body.add_impulse")
REED_API void reed_body_add_impulse(ReedWorld *world, ReedEntity entity, ReedVec3 impulse);

/// Strikes a dynamic body at a point, which also sets it turning.
REED_METHOD(.name = "rigid_body.add_impulse_at")
REED_API void reed_body_add_impulse_at(ReedWorld *world, ReedEntity entity, ReedVec3 impulse,
                                       ReedVec3 point);

/// Changes a dynamic body's angular momentum at once, in newton metre seconds.
REED_METHOD(.name = "rigid_body.add_angular_impulse")
REED_API void reed_body_add_angular_impulse(ReedWorld *world, ReedEntity entity, ReedVec3 impulse);

/// Puts a body at a world position. Even a kinematic one then pushes and carries nothing.
REED_METHOD(.name = "rigid_body.teleport")
REED_API void reed_body_teleport(ReedWorld *world, ReedEntity entity, ReedVec3 position);

/// Whether the body is at rest and not being simulated. A touch or any change wakes it.
REED_GETTER(.name = "rigid_body.sleeping")
REED_API bool reed_body_is_sleeping(ReedWorld *world, ReedEntity entity);

REED_ENUM()
typedef enum ReedJointType {
    REED_JOINT_FIXED,    ///< Welds the two together.
    REED_JOINT_HINGE,    ///< Turns about `axis`, through `anchor`.
    REED_JOINT_SLIDER,   ///< Slides along `axis`.
    REED_JOINT_DISTANCE, ///< Keeps `anchor` and `other_anchor` apart: a rod, or with limits a rope.
} ReedJointType;

/// Joins the body that its entity is part of to another, as they stand when the joint is made.
/// A body with several joints has them on its children.
REED_COMPONENT()
typedef struct ReedJoint {
    /// The kind of joint.
    ReedJointType type;
    /// The other body. With none, the joint holds on to the world.
    ReedEntity other;
    /// Where the joint is, in this entity's space.
    ReedVec3 anchor;
    /// A distance joint's far end, in the space of `other` or else of the world.
    ReedVec3 other_anchor;
    /// Of a hinge or slider, in this entity's space.
    ReedVec3 axis REED_FIELD(.initial = {0, 1, 0});
    /// Whether `min` and `max` apply.
    bool limited;
    /// The least degrees of turn or metres of slide from where it was made, or the least distance.
    float min REED_FIELD(.min = -1000000, .max = 1000000);
    /// The most.
    float max REED_FIELD(.min = -1000000, .max = 1000000);
    /// The speed that a hinge's or slider's motor aims for, in degrees or metres a second.
    float motor_speed REED_FIELD(.min = -1000000, .max = 1000000);
    /// The most torque or force of the motor; 0 is no motor. With no speed it acts as friction.
    float motor_force REED_FIELD(.min = 0);
    /// Makes it a spring, in newtons a metre or newton-metres a radian. A hinge or slider with no
    /// motor is drawn back to where it was made, and a distance joint gives beyond its length.
    float stiffness REED_FIELD(.min = 0, .max = 1000000000);
    /// The spring's force or torque for each metre or radian a second.
    float damping REED_FIELD(.min = 0, .max = 1000000000);
    /// Whether the two bodies still collide with each other.
    bool collide;
} ReedJoint;

/// As of the last step: the degrees that a hinge has turned, from -180 to 180, the metres that a
/// slider has slid, or the length of a distance joint. It is 0 for one that holds nothing.
REED_GETTER(.name = "joint.position")
REED_API float reed_joint_position(ReedWorld *world, ReedEntity entity);
