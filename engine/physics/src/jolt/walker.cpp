// Jolt's virtual character, with steps, edges and moving ground of our own.
#include "space.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace {

/// The gap that a walker keeps around its capsule.
constexpr float PADDING = 0.02f;

/// How much higher than its step height a step may be, for rounding's sake.
constexpr float STEP_TOLERANCE = 0.01f;

/// How far past an edge it looks for a tread: at once for a rail, then beyond a bevel.
constexpr float EDGE_REACHES[] = {0.01f, 0.06f, 0.12f};

/// More than Jolt rounds an edge by.
constexpr float EDGE_DEPTH = 0.06f;

/// The share of its radius that must get over an edge for the edge to hold it up.
constexpr float FOOTHOLD_SHARE = 0.15f;

/// The metres in a tick below which it is brushing past a step, not walking at it.
constexpr float LEAST_PROGRESS = 0.0005f;

/// In radians. It leaves the ground rather than follow a steeper one down.
constexpr float STEEPEST_DESCENT = 1.2f;

Vec3 level(Vec3Arg vector) {
    return vector * Vec3(1, 0, 1);
}

/// The solver cannot hold up a body under many times its own weight.
constexpr float MOST_WEIGHT_RATIO = 5;

struct Tread {
    float height;
    Vec3 normal;
    bool is_walkable;
};

/// A surface whose normal points this far down stops a jump.
constexpr float CEILING_NORMAL_Y = -0.7f;

} // namespace

/// A walker moves after the step, when everything else has arrived. Being carried is then exact:
/// it goes wherever the point of the ground beneath it went.
struct JoltWalker final : CharacterVirtual, CharacterContactListener {
    JoltWalker(const CharacterVirtualSettings &settings, const JoltWalkerDesc &description)
        : CharacterVirtual(&settings, description.body->body->GetPosition(), Quat::sIdentity(),
                           description.body->space->system.get()),
          desc(description), body(*desc.body), space(*body.space) {
        SetListener(this);
    }

    /// Begins each call that moves it.
    void configure(const JoltWalk &next) {
        walk = next;
        ceiling = FLT_MAX;
        mSystem = space.system.get();
        SetMaxSlopeAngle(walk.slope_limit);
        SetMaxStrength(walk.push_force);
    }

    /// Jolt weighs only on what a move ends against, and so hardly at all on ground that gives way.
    void weigh_on_ground() const {
        const Body *ground = space.find(GetGroundBodyID());
        if (!ground || !ground->IsDynamic() || !IsSupported()) {
            return;
        }

        float lightness = ground->GetMotionProperties()->GetInverseMass();
        float mass = lightness > 0 ? min(walk.mass, MOST_WEIGHT_RATIO / lightness) : walk.mass;
        Vec3 impulse(0, -mass * max(walk.gravity, 0.0f) * walk.seconds, 0);
        space.bodies().AddImpulse(ground->GetID(), impulse, GetGroundPosition());
    }

    bool is_grounded() const {
        bool stands = GetGroundState() == EGroundState::OnGround || (is_on_edge && IsSupported());
        return stands && space.find(GetGroundBodyID());
    }

    /// A move of under 0.1 ms leaves Jolt's contacts as they were, even those with bodies now gone.
    bool is_touching(const Contact &contact) const {
        return contact.mHadCollision && !contact.mWasDiscarded && space.find(contact.mBodyB);
    }

    /// Looks down from a height for walkable ground just past a point that it touches.
    Tread find_tread(const Contact &contact, float from) const {
        Vec3 point = contact.mPosition;
        Vec3 onwards = level(point - GetPosition()).NormalizedOr(Vec3::sZero());
        const Body &ground = *space.find(contact.mBodyB);
        for (float reach : EDGE_REACHES) {
            Vec3 start = point + reach * onwards;
            start.SetY(from);
            RRayCast ray(start, Vec3(0, point.GetY() - from - EDGE_DEPTH, 0));
            RayCastResult hit;
            if (!ground.GetTransformedShape().CastRay(ray, hit) || hit.mFraction == 0) {
                break;
            }

            Vec3 top = ray.GetPointOnRay(hit.mFraction);
            Vec3 normal = ground.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, top);
            if (!IsSlopeTooSteep(normal)) {
                return {top.GetY(), normal, true};
            }
        }
        return {GetPosition().GetY(), Vec3::sAxisY(), false};
    }

    /// What it stands on, even if only by the edge.
    Tread tread() const {
        const Contact *lowest = nullptr;
        for (const Contact &contact : GetActiveContacts()) {
            if (is_touching(contact) &&
                contact.mContactNormal.GetY() > (lowest ? lowest->mContactNormal.GetY() : 0)) {
                lowest = &contact;
            }
        }
        return lowest ? find_tread(*lowest, lowest->mPosition.GetY() + 2 * EDGE_DEPTH)
                      : Tread{GetPosition().GetY(), Vec3::sAxisY(), false};
    }

    void move(Vec3Arg velocity, float gravity) {
        SetLinearVelocity(velocity);
        Update(walk.seconds, Vec3(0, -gravity, 0), filter, filter, others, {}, *space.scratch);
    }

    /// Reaches far enough to follow stairs, and the steepest slope, downwards.
    void stay_on_ground(float speed) {
        if (!IsSupported()) {
            float slope = speed * walk.seconds * Tan(min(walk.slope_limit, STEEPEST_DESCENT));
            Vec3 down(0, -(max(walk.step_height, slope) + PADDING), 0);
            StickToFloor(down, filter, filter, others, {}, *space.scratch);
        }
    }

    /// Spends what is left of a stride on a step that is in its way. Jolt's ExtendedUpdate lifts
    /// the capsule blindly, and so both misses steps within the limit and rolls over higher ones.
    void step_up(Vec3Arg stride) {
        for (const Contact &contact : GetActiveContacts()) {
            Vec3 onwards = -level(contact.mContactNormal).NormalizedOr(Vec3::sZero());
            float progress = stride.Dot(onwards);
            if (!is_touching(contact) || progress < LEAST_PROGRESS ||
                !IsSlopeTooSteep(contact.mSurfaceNormal) || contact.mPosition.GetY() > ceiling) {
                continue;
            }

            Tread step = find_tread(contact, ceiling);
            Vec3 up(0, step.height - GetPosition().GetY() + PADDING, 0);
            float radius = -mSupportingVolume.GetConstant();
            float least = is_on_edge ? 0 : FOOTHOLD_SHARE * radius;
            Vec3 forward = stride + max(least - progress, 0.0f) * onwards;
            if (step.is_walkable &&
                WalkStairs(walk.seconds, up, forward, forward + radius * onwards,
                           Vec3(0, -EDGE_DEPTH, 0), filter, filter, others, {}, *space.scratch)) {
                return;
            }
        }
    }

    void refresh() {
        SetLinearVelocity(Vec3::sZero());
        RefreshContacts(filter, filter, others, {}, *space.scratch);
    }

    void place_body() const {
        space.bodies().SetPosition(body.body->GetID(), GetPosition(), EActivation::DontActivate);
    }

    /// As if both were points, and neither bounced.
    float impulse_against(const Body &other, float speed) const {
        float lightness = other.IsDynamic() ? other.GetMotionProperties()->GetInverseMass() : 0;
        return max(speed, 0.0f) * walk.mass / (1 + walk.mass * lightness);
    }

    void report_touches(Vec3Arg velocity) const {
        for (const Contact &contact : GetActiveContacts()) {
            if (is_touching(contact)) {
                const Body &other = *space.find(contact.mBodyB);
                uint32_t tag = JoltBody::of(other).tag;
                float speed = (contact.mLinearVelocity - velocity).Dot(contact.mContactNormal);
                space.touches.push_back(
                    {body.tag, tag, to_reed(contact.mPosition), to_reed(contact.mContactNormal),
                     speed,
                     space.wants_impulse(body.tag, tag) ? impulse_against(other, speed) : 0});
            }
        }
    }

    bool OnContactValidate(const CharacterVirtual *, const BodyID &id,
                           const SubShapeID &part) override {
        return filter.accepts(JoltBody::of(*space.find(id)), part);
    }

    /// A kinematic body has moved already, and pushes by overlapping.
    void OnAdjustBodyVelocity(const CharacterVirtual *, const Body &other, Vec3 &linear,
                              Vec3 &angular) override {
        if (!other.IsDynamic()) {
            linear = angular = Vec3::sZero();
        }
    }

    /// Jolt would let the lightest ball shove a walker along at the ball's own speed.
    void OnContactAdded(const CharacterVirtual *, const BodyID &id, const SubShapeID &, RVec3Arg,
                        Vec3Arg inwards, CharacterContactSettings &settings) override {
        bool is_underfoot = !IsSlopeTooSteep(-inwards);
        settings.mCanPushCharacter = is_underfoot || !space.find(id)->IsDynamic();
        settings.mCanReceiveImpulses = !is_underfoot;
    }

    void OnContactPersisted(const CharacterVirtual *self, const BodyID &id, const SubShapeID &part,
                            RVec3Arg point, Vec3Arg inwards,
                            CharacterContactSettings &settings) override {
        OnContactAdded(self, id, part, point, inwards, settings);
    }

    /// At the edge of a mesh Jolt may see only the top face, and slide the round foot up on to it.
    void OnContactSolve(const CharacterVirtual *, const BodyID &, const SubShapeID &,
                        RVec3Arg point, Vec3Arg normal, Vec3Arg, const PhysicsMaterial *,
                        Vec3Arg velocity, Vec3 &solved) override {
        if (point.GetY() > ceiling && IsSlopeTooSteep(normal.Abs()) &&
            solved.GetY() > max(velocity.GetY(), 0.0f)) {
            Vec3 wall = level(normal).NormalizedOr(Vec3::sZero());
            solved = velocity - velocity.Dot(wall) * wall;
        }
    }

    JoltWalkerDesc desc;
    JoltBody &body;
    JoltSpace &space;
    JoltWalk walk = {};
    Filter filter{walk.filter};
    IgnoreSingleBodyFilter others{body.body->GetID()};
    float ceiling = FLT_MAX; ///< The highest that it may step on to in this walk.
    bool was_placed = true;
    /// Walking over the edge of a step, which Jolt takes for a steep slope.
    bool is_on_edge = false;
    Mat44 ground_before = Mat44::sIdentity(); ///< Where the ground was before the step.
};

namespace {

float inner_radius(const JoltWalkerDesc &desc) {
    return max(desc.radius - PADDING, desc.radius / 2);
}

float padding_of(const JoltWalkerDesc &desc) {
    return desc.radius - inner_radius(desc);
}

/// The caller releases its shape.
JoltPart capsule_of(const JoltWalkerDesc &desc, float center_height) {
    return {jolt_shape_capsule(inner_radius(desc), desc.height / 2 - desc.radius),
            {{0, center_height, 0}, {0, 0, 0, 1}},
            desc.surface};
}

JoltWalker *make_walker(const JoltWalkerDesc &desc) {
    JoltPart part = capsule_of(desc, desc.height / 2 - padding_of(desc));

    // Ids order the contacts between characters, which here meet only each other's bodies.
    CharacterVirtualSettings settings;
    settings.mID = CharacterID(desc.body->tag);
    settings.mShape = join_parts(&part, 1);
    settings.mCharacterPadding = padding_of(desc);
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -desc.radius);
    settings.mEnhancedInternalEdgeRemoval = true;
    settings.mMass = 0; // See weigh_on_ground.

    jolt_shape_release(part.shape);
    return new JoltWalker(settings, desc);
}

} // namespace

JoltWalker *jolt_walker_create(const JoltWalkerDesc *desc) {
    // Jolt lifts the walker's capsule by the padding; the body's is lifted to match.
    JoltPart part = capsule_of(*desc, desc->height / 2);
    jolt_body_set_parts(desc->body, &part, 1);
    jolt_shape_release(part.shape);

    jolt_body_teleport(desc->body, {jolt_body_pose(desc->body).position, {0, 0, 0, 1}});
    desc->body->body->SetAllowSleeping(false);
    return make_walker(*desc);
}

void jolt_walker_snapshot(JoltBody *body, JoltWalker **walker, ReedSnapshot *snapshot) {
    if (!reed_snapshot_number(snapshot, *walker != nullptr)) {
        *walker = nullptr;
        return;
    }

    Recorder recorder(snapshot);
    if (snapshot->is_restoring) {
        JoltWalkerDesc desc = {};
        REED_SNAPSHOT(snapshot, desc);
        desc.body = body;
        *walker = make_walker(desc);
        (*walker)->RestoreState(recorder);
    } else {
        REED_ASSERT(*walker);
        REED_SNAPSHOT(snapshot, (*walker)->desc);
        (*walker)->SaveState(recorder);
    }

    REED_SNAPSHOT(snapshot, (*walker)->was_placed);
    REED_SNAPSHOT(snapshot, (*walker)->is_on_edge);
    REED_SNAPSHOT(snapshot, (*walker)->ground_before);
}

void jolt_walker_destroy(JoltWalker *walker) {
    delete walker;
}

void jolt_walker_teleport(JoltWalker *walker, ReedVec3 position) {
    if (to_jolt(position) != walker->GetPosition()) {
        walker->SetPosition(to_jolt(position));
        walker->was_placed = true;
        jolt_body_teleport(&walker->body, {position, {0, 0, 0, 1}});
    }
}

ReedVec3 jolt_walker_position(const JoltWalker *walker) {
    return to_reed(walker->GetPosition());
}

JoltFooting jolt_walker_footing(const JoltWalker *walker) {
    JoltFooting footing = {walker->is_grounded(), 0, false};
    if (footing.grounded) {
        footing.ground = JoltBody::of(*walker->space.find(walker->GetGroundBodyID())).tag;
    }

    for (const CharacterVirtual::Contact &contact : walker->GetActiveContacts()) {
        footing.hit_ceiling |=
            contact.mHadCollision && contact.mContactNormal.GetY() < CEILING_NORMAL_Y;
    }
    return footing;
}

void jolt_walker_prepare(JoltWalker *walker, const JoltWalk *walk) {
    walker->configure(*walk);
    if (walker->was_placed) {
        walker->refresh();
        walker->was_placed = false;
    }

    if (walker->is_grounded()) {
        walker->ground_before = walker->space.find(walker->GetGroundBodyID())->GetWorldTransform();
    }
}

JoltCarry jolt_walker_ride(JoltWalker *walker, const JoltWalk *walk) {
    walker->configure(*walk);
    if (!walker->is_grounded()) {
        return {};
    }

    Mat44 ground = walker->space.find(walker->GetGroundBodyID())->GetWorldTransform();
    if (ground == walker->ground_before) {
        return {};
    }

    // Rounding cancels in this form, so that a walker does not creep over ground that only slides.
    Mat44 turn = ground.Multiply3x3(walker->ground_before.Transposed3x3());
    Vec3 arm = walker->GetPosition() - walker->ground_before.GetTranslation();
    Vec3 local = walker->ground_before.Multiply3x3Transposed(arm);
    Vec3 shift = ground.GetTranslation() - walker->ground_before.GetTranslation() +
                 (ground.Multiply3x3(local) - walker->ground_before.Multiply3x3(local));

    walker->move(shift / walk->seconds, 0);
    walker->stay_on_ground(0);
    return {to_reed(shift), ATan2(turn(0, 2) - turn(2, 0), turn(0, 0) + turn(2, 2))};
}

void jolt_walker_walk(JoltWalker *walker, const JoltWalk *walk) {
    walker->configure(*walk);
    Vec3 velocity = to_jolt(walk->velocity);
    Vec3 start = walker->GetPosition();
    Tread tread = walker->tread();
    bool is_walking = walker->is_grounded() && velocity.GetY() == 0;

    // Pushed level into a slope, it would lose speed and veer downhill.
    float climb = is_walking ? max(-tread.normal.Dot(velocity) / tread.normal.GetY(), 0.0f) : 0;
    if (is_walking) {
        walker->ceiling = tread.height + climb * walk->seconds + walk->step_height + STEP_TOLERANCE;
    }
    walker->move(walker->CancelVelocityTowardsSteepSlopes(velocity + Vec3(0, climb, 0)),
                 walk->gravity);

    if (is_walking) {
        walker->stay_on_ground(velocity.Length());
        walker->step_up(velocity * walk->seconds - level(walker->GetPosition() - start));
    }
    walker->is_on_edge = is_walking &&
                         walker->GetGroundState() != CharacterBase::EGroundState::OnGround &&
                         walker->tread().is_walkable;

    walker->weigh_on_ground();
    walker->place_body();
    walker->report_touches(velocity);
}
