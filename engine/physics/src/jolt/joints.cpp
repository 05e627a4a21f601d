#include "space.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace {

/// Jolt ignores the damping of a spring that has no stiffness at all.
constexpr float LEAST_STIFFNESS = 1e-12f;

/// One end of a joint, from its body's centre of mass.
struct Frame {
    Vec3 point, axis, normal;
};

Frame frame_of(const JoltJointDesc &desc, int end) {
    Quat rotation = to_jolt(desc.frames[end].rotation);
    const JoltBody *body = desc.bodies[end];
    Vec3 center = body ? body->body->GetShape()->GetCenterOfMass() : Vec3::sZero();
    return {to_jolt(desc.frames[end].position) - center, rotation.RotateAxisX(),
            rotation.RotateAxisY()};
}

template <class Settings> Settings joint_settings(const Frame &first, const Frame &second) {
    Settings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = first.point;
    settings.mPoint2 = second.point;
    return settings;
}

Constraint *make_fixed(Body &a, Body &b, const Frame &first, const Frame &second) {
    auto settings = joint_settings<FixedConstraintSettings>(first, second);
    settings.mAxisX1 = first.axis;
    settings.mAxisY1 = first.normal;
    settings.mAxisX2 = second.axis;
    settings.mAxisY2 = second.normal;
    return settings.Create(a, b);
}

SpringSettings spring_of(const JoltJointDesc &desc) {
    return {ESpringMode::StiffnessAndDamping, desc.stiffness, desc.damping};
}

/// Jolt's motor holds either a speed or, through a spring, a place.
EMotorState set_motor(const JoltJointDesc &desc, MotorSettings &motor) {
    if (desc.motor_force > 0) {
        motor.SetForceLimit(desc.motor_force);
        motor.SetTorqueLimit(desc.motor_force);
        return EMotorState::Velocity;
    }
    motor.mSpringSettings = spring_of(desc);
    motor.mSpringSettings.mStiffness = max(desc.stiffness, LEAST_STIFFNESS);
    return desc.stiffness > 0 || desc.damping > 0 ? EMotorState::Position : EMotorState::Off;
}

/// Jolt's limits must lie either side of zero, so here and in a slider zero moves to their middle.
Constraint *make_hinge(const JoltJointDesc &desc, Body &a, Body &b, const Frame &first,
                       const Frame &second) {
    float middle = desc.limited ? (desc.min + desc.max) / 2 : 0;
    auto settings = joint_settings<HingeConstraintSettings>(first, second);
    settings.mHingeAxis1 = first.axis;
    settings.mNormalAxis1 = Quat::sRotation(first.axis, middle) * first.normal;
    settings.mHingeAxis2 = second.axis;
    settings.mNormalAxis2 = second.normal;
    settings.mLimitsMax = desc.limited ? min(desc.max - middle, JPH_PI) : JPH_PI;
    settings.mLimitsMin = -settings.mLimitsMax;
    EMotorState motor = set_motor(desc, settings.mMotorSettings);

    auto hinge = static_cast<HingeConstraint *>(settings.Create(a, b));
    hinge->SetMotorState(motor);
    hinge->SetTargetAngle(-middle);
    hinge->SetTargetAngularVelocity(desc.motor_speed);
    return hinge;
}

Constraint *make_slider(const JoltJointDesc &desc, Body &a, Body &b, const Frame &first,
                        const Frame &second) {
    float middle = desc.limited ? (desc.min + desc.max) / 2 : 0;
    auto settings = joint_settings<SliderConstraintSettings>(first, second);
    settings.mPoint1 += middle * first.axis;
    settings.mSliderAxis1 = first.axis;
    settings.mNormalAxis1 = first.normal;
    settings.mSliderAxis2 = second.axis;
    settings.mNormalAxis2 = second.normal;
    settings.mLimitsMax = desc.limited ? desc.max - middle : FLT_MAX;
    settings.mLimitsMin = -settings.mLimitsMax;
    EMotorState motor = set_motor(desc, settings.mMotorSettings);

    auto slider = static_cast<SliderConstraint *>(settings.Create(a, b));
    slider->SetMotorState(motor);
    slider->SetTargetPosition(-middle);
    slider->SetTargetVelocity(desc.motor_speed);
    return slider;
}

Constraint *make_constraint(const JoltJointDesc &desc) {
    Body &a = desc.bodies[0] ? *desc.bodies[0]->body : Body::sFixedToWorld;
    Body &b = desc.bodies[1] ? *desc.bodies[1]->body : Body::sFixedToWorld;
    Frame first = frame_of(desc, 0);
    Frame second = frame_of(desc, 1);

    switch (desc.type) {
    case JOLT_FIXED:
        return make_fixed(a, b, first, second);
    case JOLT_HINGE:
        return make_hinge(desc, a, b, first, second);
    case JOLT_SLIDER:
        return make_slider(desc, a, b, first, second);
    case JOLT_DISTANCE:
        break;
    }

    auto settings = joint_settings<DistanceConstraintSettings>(first, second);
    settings.mMinDistance = max(desc.min, 0.0f);
    settings.mMaxDistance = max(desc.max, 0.0f);
    settings.mLimitsSpringSettings = spring_of(desc);
    return settings.Create(a, b);
}

/// `change` is 1 as a joint is made and -1 as it goes.
void note_joint(const JoltJoint &joint, int change) {
    JoltSpace &space = *joint.space;
    if (!joint.desc.collide) {
        uint64_t key = pair_key(joint.bodies[0], joint.bodies[1]);
        reed_map_set(&space.joined_pairs, key, reed_map_get(&space.joined_pairs, key) + change);
    }

    for (BodyID id : joint.bodies) {
        if (const Body *body = space.find(id)) {
            space.bodies().InvalidateContactCache(id);
            space.wake(body);
        }
    }
}

} // namespace

void add_constraint(JoltJoint &joint) {
    for (int end = 0; end < 2; end++) {
        const Body *body = joint.space->find(joint.bodies[end]);
        joint.desc.bodies[end] = body ? &JoltBody::of(*body) : nullptr;
    }
    joint.constraint = make_constraint(joint.desc);
    joint.constraint->SetUserData(reinterpret_cast<uint64>(&joint));
    joint.space->system->AddConstraint(joint.constraint);
}

JoltJoint *jolt_joint_create(JoltSpace *space, const JoltJointDesc *desc) {
    BodyID first = desc->bodies[0] ? desc->bodies[0]->body->GetID() : BodyID();
    auto joint = new JoltJoint{space, nullptr, {first, desc->bodies[1]->body->GetID()}, *desc, 0};
    add_constraint(*joint);
    note_joint(*joint, 1);
    return joint;
}

void jolt_joint_destroy(JoltJoint *joint) {
    joint->space->system->RemoveConstraint(joint->constraint);
    note_joint(*joint, -1);
    delete joint;
}
