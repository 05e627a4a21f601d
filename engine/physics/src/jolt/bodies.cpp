#include "space.h"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

namespace {

/// Jolt's own limit of 500 m/s is below that of a bullet, and its 450 turns a minute of a wheel.
constexpr float SPEED_LIMIT = 2000;
constexpr float TURN_LIMIT = 200;

/// In kg m². Ten times what Jolt takes for zero.
constexpr float LEAST_INERTIA = 1e-5f;

void wake_surroundings(const JoltBody &body) {
    body.space->wake(body.body);
    if (!is_trigger(body.role) && (body.body->IsInBroadPhase() || body.role == JOLT_STATIC)) {
        body.space->wake(body.body->GetWorldSpaceBounds());
    }
}

/// A shape with no volume turns as a box around it would.
MassProperties mass_properties(const Shape &shape, float mass) {
    MassProperties properties = shape.GetMassProperties();
    if (!(properties.mMass > 0) || !isfinite(properties.mInertia.GetDiagonal3().LengthSq())) {
        Vec3 size = Vec3::sMax(shape.GetLocalBounds().GetSize(), Vec3::sReplicate(0.01f));
        properties.SetMassAndInertiaOfSolidBox(size, 1 / (size.GetX() * size.GetY() * size.GetZ()));
    }
    properties.ScaleToMass(mass);
    return properties;
}

/// Jolt takes the inertia of a marble for none, and uses that of a ball two metres across. So it is
/// given a heavier body, and what it works out is scaled back.
void set_mass(MotionProperties &motion, EAllowedDOFs freedoms, MassProperties mass) {
    float factor = Clamp(LEAST_INERTIA / mass.mInertia.GetDiagonal3().ReduceMax(), 1.0f, 1e12f);
    mass.mMass *= factor;
    mass.mInertia = mass.mInertia * factor;
    mass.mInertia(3, 3) = 1;

    motion.SetMassProperties(freedoms, mass);
    motion.SetInverseMass(motion.GetInverseMass() * factor);
    motion.SetInverseInertia(motion.GetInverseInertiaDiagonal() * factor,
                             motion.GetInertiaRotation());
}

} // namespace

JoltBody *jolt_body_create(JoltSpace *space, JoltRole role, uint32_t tag, JoltPose pose) {
    space->reserve(space->system->GetNumBodies() + 1, 0);
    BodyID id(space->id_count, 1);
    if (space->spare_ids.empty()) {
        space->id_count++;
    } else {
        id = space->spare_ids.back();
        space->spare_ids.pop_back();
    }

    EMotionType type = role == JOLT_STATIC    ? EMotionType::Static
                       : role == JOLT_DYNAMIC ? EMotionType::Dynamic
                                              : EMotionType::Kinematic;
    BodyCreationSettings settings(new EmptyShape, to_jolt(pose.position), to_jolt(pose.rotation),
                                  type, object_layer(role, 0));
    settings.mIsSensor = is_trigger(role);
    settings.mCollideKinematicVsNonDynamic = role == JOLT_CARRIED_TRIGGER;
    settings.mMaxLinearVelocity = SPEED_LIMIT;
    settings.mMaxAngularVelocity = TURN_LIMIT;
    return space->create_body({tag, role, {}, {}, nullptr, space}, settings, id);
}

void jolt_body_destroy(JoltBody *body) {
    JoltSpace &space = *body->space;
    BodyID id = body->body->GetID();
    if (body->body->IsInBroadPhase()) {
        wake_surroundings(*body);
        space.bodies().RemoveBody(id);
    }

    space.bodies().DestroyBody(id);
    space.spare_ids.emplace_back(id.GetIndex(), uint8(id.GetSequenceNumber() + 1));
    space.dynamic_count -= body->role == JOLT_DYNAMIC;
    space.trigger_count -= is_trigger(body->role);
    space.wrappers.DestructObject(body);
}

bool jolt_body_set_parts(JoltBody *body, const JoltPart *parts, uint32_t count) {
    bool all_fit = true;
    RefConst<Shape> shape = join_parts(parts, count, &all_fit);
    body->first_surface = count > 0 ? parts[0].surface : JoltSurface{};
    body->surfaces.clear();

    uint32_t layer = body->first_surface.layer;
    bool is_uniform = true;
    for (uint32_t i = 0; i < count && shape->GetType() == EShapeType::Compound; i++) {
        body->surfaces.push_back(parts[i].surface);
        layer = parts[i].surface.layer == layer ? layer : MIXED_LAYER;
        is_uniform &= parts[i].surface.friction == parts[0].surface.friction &&
                      parts[i].surface.bounce == parts[0].surface.bounce;
    }

    // Jolt merges the contacts that lie in one plane, and gives them all the first part's surface.
    // Scenery keeps that, since without it each triangle of a mesh is a contact of its own.
    body->body->SetUseManifoldReduction(is_uniform || body->role != JOLT_DYNAMIC);
    body->body->SetFriction(body->surfaces.empty() ? body->first_surface.friction : VARIES);
    body->body->SetRestitution(body->first_surface.bounce);

    BodyInterface &bodies = body->space->bodies();
    if (body->body->IsInBroadPhase()) {
        wake_surroundings(*body);
    }
    bodies.SetShape(body->body->GetID(), shape, false, EActivation::DontActivate);
    bodies.SetObjectLayer(body->body->GetID(), object_layer(body->role, layer));
    wake_surroundings(*body);
    return all_fit;
}

void jolt_body_set_motion(JoltBody *body, const JoltMotion *motion) {
    if (body->role != JOLT_DYNAMIC) {
        return;
    }

    MotionProperties &properties = *body->body->GetMotionProperties();
    set_mass(properties, EAllowedDOFs::All & ~EAllowedDOFs(motion->locks),
             mass_properties(*body->body->GetShape(), motion->mass));
    properties.SetLinearDamping(motion->damping);
    properties.SetAngularDamping(motion->angular_damping);
    properties.SetGravityFactor(motion->gravity_scale);

    body->body->SetAllowSleeping(motion->can_sleep);
    body->space->bodies().SetMotionQuality(body->body->GetID(), motion->continuous
                                                                    ? EMotionQuality::LinearCast
                                                                    : EMotionQuality::Discrete);

    // Setting the velocity again applies the locks to it.
    jolt_body_set_velocity(body, jolt_body_velocity(body));
}

JoltPose jolt_body_pose(const JoltBody *body) {
    return {to_reed(body->body->GetPosition()), to_reed(body->body->GetRotation())};
}

JoltVelocity jolt_body_velocity(const JoltBody *body) {
    return {to_reed(body->body->GetLinearVelocity()), to_reed(body->body->GetAngularVelocity())};
}

void jolt_body_prefetch(const JoltBody *body) {
    __builtin_prefetch(body->body);
    __builtin_prefetch(reinterpret_cast<const char *>(body->body) + JPH_CACHE_LINE_SIZE);
    __builtin_prefetch(body->body->GetMotionPropertiesUnchecked());
}

ReedBounds jolt_body_bounds(const JoltBody *body) {
    const AABox &box = body->body->GetWorldSpaceBounds();
    return {to_reed(box.mMin), to_reed(box.mMax)};
}

void jolt_body_wake(JoltBody *body) {
    body->space->wake(body->body);
}

bool jolt_body_is_awake(const JoltBody *body) {
    return body->body->IsActive() || !body->body->IsInBroadPhase();
}

void jolt_body_teleport(JoltBody *body, JoltPose pose) {
    wake_surroundings(*body);
    body->space->bodies().SetPositionAndRotation(body->body->GetID(), to_jolt(pose.position),
                                                 to_jolt(pose.rotation), EActivation::DontActivate);
    if (body->role == JOLT_STATIC) {
        wake_surroundings(*body);
    }
}

void jolt_body_set_velocity(JoltBody *body, JoltVelocity velocity) {
    body->body->SetLinearVelocityClamped(to_jolt(velocity.linear));
    body->body->SetAngularVelocityClamped(to_jolt(velocity.angular));
    body->space->wake(body->body);
}

void jolt_body_sweep(JoltBody *body, JoltPose from, JoltPose to, float seconds) {
    body->space->bodies().SetPositionAndRotation(body->body->GetID(), to_jolt(from.position),
                                                 to_jolt(from.rotation), EActivation::DontActivate);

    // MoveKinematic finds the angle from its cosine, and so is a thousandth out on a slow turn.
    Quat turn = (to_jolt(to.rotation) * to_jolt(from.rotation).Conjugated()).EnsureWPositive();
    float angle = 2 * ATan2(turn.GetXYZ().Length(), turn.GetW());
    Vec3 center =
        to_jolt(to.position) + to_jolt(to.rotation) * body->body->GetShape()->GetCenterOfMass();
    body->body->SetLinearVelocity((center - body->body->GetCenterOfMassPosition()) / seconds);
    body->body->SetAngularVelocity(turn.GetXYZ().NormalizedOr(Vec3::sZero()) * angle / seconds);
    body->space->wake(body->body);
}

void jolt_body_push(JoltBody *body, const JoltPush *push) {
    Body &pushed = *body->body;
    Vec3 linear = to_jolt(push->linear);
    Vec3 angular = to_jolt(push->angular);
    if (push->point) {
        angular += (to_jolt(*push->point) - pushed.GetCenterOfMassPosition()).Cross(linear);
    }

    if (push->is_impulse) {
        pushed.AddImpulse(linear);
        pushed.AddAngularImpulse(angular);
    } else {
        pushed.AddForce(linear);
        pushed.AddTorque(angular);
    }
    body->space->wake(&pushed);
}
