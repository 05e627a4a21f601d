// Shapes, bodies and joints.
#include "space.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace {

/// Jolt rounds the edges of shapes, which is much faster. Small shapes get less.
constexpr float ROUNDING_SHARE = 0.1f;

/// Jolt's own limit of 500 m/s is below that of a bullet, and its 450 turns a minute of a wheel.
constexpr float SPEED_LIMIT = 2000;
constexpr float TURN_LIMIT = 200;

float rounding(float least_half_size) {
    return min(cDefaultConvexRadius, ROUNDING_SHARE * least_half_size);
}

JoltShape *share(const Shape *shape) {
    shape->AddRef();
    return reinterpret_cast<JoltShape *>(const_cast<Shape *>(shape));
}

JoltShape *share(const ShapeSettings::ShapeResult &result) {
    return result.IsValid() ? share(result.Get().GetPtr()) : nullptr;
}

/// A body that is not flushed yet will wake when it is.
void wake(const JoltSpace &space, const Body *body) {
    if (body && body->IsInBroadPhase() && !body->IsStatic()) {
        space.bodies().ActivateBody(body->GetID());
    }
}

void wake_surroundings(const JoltBody &body) {
    wake(*body.space, body.body);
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
    settings.mMotorSettings.SetTorqueLimit(desc.motor_force);

    auto hinge = static_cast<HingeConstraint *>(settings.Create(a, b));
    hinge->SetMotorState(desc.motor_force > 0 ? EMotorState::Velocity : EMotorState::Off);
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
    settings.mMotorSettings.SetForceLimit(desc.motor_force);

    auto slider = static_cast<SliderConstraint *>(settings.Create(a, b));
    slider->SetMotorState(desc.motor_force > 0 ? EMotorState::Velocity : EMotorState::Off);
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
            wake(space, body);
        }
    }
}

} // namespace

JoltShape *jolt_shape_box(ReedVec3 half_size) {
    start_jolt();
    return share(new BoxShape(to_jolt(half_size), rounding(to_jolt(half_size).ReduceMin())));
}

JoltShape *jolt_shape_capsule(float radius, float half_height) {
    start_jolt();
    return half_height > 0 ? share(new CapsuleShape(half_height, radius))
                           : share(new SphereShape(radius));
}

JoltShape *jolt_shape_cylinder(float radius, float half_height) {
    start_jolt();
    return share(new CylinderShape(half_height, radius, rounding(min(radius, half_height))));
}

JoltShape *jolt_shape_hull(const ReedVec3 *points, uint32_t point_count) {
    start_jolt();
    ConvexHullShapeSettings settings;
    AABox bounds;
    for (uint32_t i = 0; i < point_count; i++) {
        settings.mPoints.push_back(to_jolt(points[i]));
        bounds.Encapsulate(to_jolt(points[i]));
    }
    settings.mMaxConvexRadius = rounding(max(bounds.GetExtent().ReduceMin(), 0.0f));
    return share(settings.Create());
}

void jolt_hull_edges(const JoltShape *hull, void (*visit)(void *user, ReedVec3 from, ReedVec3 to),
                     void *user) {
    const auto *shape = static_cast<const ConvexHullShape *>(to_jolt(hull));
    auto point = [shape](uint index) {
        return to_reed(shape->GetPoint(index) + shape->GetCenterOfMass());
    };

    for (uint face = 0; face < shape->GetNumFaces(); face++) {
        uint corners[ConvexHullShape::cMaxPointsInHull];
        uint count = shape->GetFaceVertices(face, ConvexHullShape::cMaxPointsInHull, corners);

        // The two faces at an edge go along it in opposite directions.
        for (uint i = 0; i < count; i++) {
            if (corners[i] < corners[(i + 1) % count]) {
                visit(user, point(corners[i]), point(corners[(i + 1) % count]));
            }
        }
    }
}

JoltShape *jolt_shape_mesh(const ReedVec3 *points, uint32_t point_count, const uint32_t *indices,
                           uint32_t index_count) {
    start_jolt();
    VertexList vertices;
    vertices.reserve(point_count);
    for (uint32_t i = 0; i < point_count; i++) {
        vertices.emplace_back(points[i].x, points[i].y, points[i].z);
    }

    IndexedTriangleList triangles;
    triangles.reserve(index_count / 3);
    for (uint32_t i = 0; i + 2 < index_count; i += 3) {
        triangles.emplace_back(indices[i], indices[i + 1], indices[i + 2], 0);
    }
    return share(MeshShapeSettings(std::move(vertices), std::move(triangles)).Create());
}

JoltShape *jolt_shape_scaled(const JoltShape *shape, ReedVec3 scale) {
    bool is_scaled = to_jolt(scale) != Vec3::sOne();
    return share(is_scaled ? new ScaledShape(to_jolt(shape), to_jolt(scale)) : to_jolt(shape));
}

float jolt_shape_reach(const JoltShape *shape) {
    AABox box = to_jolt(shape)->GetLocalBounds();
    box.Translate(to_jolt(shape)->GetCenterOfMass());
    return Vec3::sMax(box.mMin.Abs(), box.mMax.Abs()).Length();
}

void jolt_shape_release(JoltShape *shape) {
    if (shape) {
        to_jolt(shape)->Release();
    }
}

RefConst<Shape> join_parts(const JoltPart *parts, uint32_t count) {
    StaticCompoundShapeSettings settings;
    for (uint32_t i = 0; i < count; i++) {
        settings.AddShape(to_jolt(parts[i].pose.position), to_jolt(parts[i].pose.rotation),
                          to_jolt(parts[i].shape), i);
    }

    // Of a single part, Jolt makes no compound.
    ShapeSettings::ShapeResult result = settings.Create();
    return result.IsValid() ? result.Get().GetPtr() : new EmptyShape;
}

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

void jolt_body_set_parts(JoltBody *body, const JoltPart *parts, uint32_t count) {
    RefConst<Shape> shape = join_parts(parts, count);
    body->first_surface = count > 0 ? parts[0].surface : JoltSurface{};
    body->surfaces.clear();

    uint32_t layer = body->first_surface.layer;
    for (uint32_t i = 0; i < count && shape->GetType() == EShapeType::Compound; i++) {
        body->surfaces.push_back(parts[i].surface);
        layer = parts[i].surface.layer == layer ? layer : MIXED_LAYER;
    }

    body->body->SetFriction(body->surfaces.empty() ? body->first_surface.friction : VARIES);
    body->body->SetRestitution(body->first_surface.bounce);

    BodyInterface &bodies = body->space->bodies();
    if (body->body->IsInBroadPhase()) {
        wake_surroundings(*body);
    }
    bodies.SetShape(body->body->GetID(), shape, false, EActivation::DontActivate);
    bodies.SetObjectLayer(body->body->GetID(), object_layer(body->role, layer));
    wake_surroundings(*body);
}

void jolt_body_set_motion(JoltBody *body, const JoltMotion *motion) {
    if (body->role != JOLT_DYNAMIC) {
        return;
    }

    MotionProperties &properties = *body->body->GetMotionProperties();
    properties.SetMassProperties(EAllowedDOFs::All & ~EAllowedDOFs(motion->locks),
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
    wake(*body->space, body->body);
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
    wake(*body->space, body->body);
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
    wake(*body->space, body->body);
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
    wake(*body->space, &pushed);
}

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
