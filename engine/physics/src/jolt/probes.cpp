// What looks into the space without being simulated by it: queries and walkers.
#include "space.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <tuple>

namespace {

/// Gives each hit that the filter accepts to `Report`, which returns how far to go on looking.
template <class Base, class Report> struct Collector final : Base {
    Collector(const JoltQuery &asked, Report &function)
        : query(asked), filter(asked.filter), report(function) {}

    void OnBody(const Body &found) override {
        body = &JoltBody::of(found);
    }

    void AddHit(const typename Base::ResultType &result) override {
        if (!filter.accepts(*body, result.mSubShapeID2)) {
            return;
        }

        JoltHit hit = describe(result);
        hit.body = body->tag;
        hit.part = body->surface(result.mSubShapeID2).tag;

        // The margin keeps ties in the search, in spite of rounding in the trees.
        float limit = report(hit) * 1.0001f + 1e-7f;
        if (limit < this->GetEarlyOutFraction()) {
            this->UpdateEarlyOutFraction(limit);
        }
    }

    JoltHit describe(const RayCastResult &result) const {
        Vec3 point = to_jolt(query.start.position) + result.mFraction * to_jolt(query.path);
        Vec3 normal = body->body->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point);
        return {0, 0, to_reed(point), to_reed(normal), result.mFraction};
    }

    JoltHit describe(const CollideShapeResult &result, float fraction = 0) const {
        Vec3 point = to_jolt(query.start.position) + result.mContactPointOn2;
        Vec3 normal = -result.mPenetrationAxis.NormalizedOr(Vec3::sZero());
        return {0, 0, to_reed(point), to_reed(normal), fraction};
    }

    JoltHit describe(const ShapeCastResult &result) const {
        return describe(result, result.mFraction);
    }

    const JoltQuery &query;
    Filter filter;
    Report &report;
    const JoltBody *body = nullptr;
};

template <class Report> void search(const JoltSpace &space, const JoltQuery &query, Report report) {
    const NarrowPhaseQuery &phase = space.system->GetNarrowPhaseQueryNoLock();
    const Shape *shape = to_jolt(query.shape);
    Vec3 start = to_jolt(query.start.position);
    Vec3 path = to_jolt(query.path);
    Mat44 pose = Mat44::sRotationTranslation(to_jolt(query.start.rotation), start);

    if (!shape) {
        RayCastSettings settings;
        settings.mTreatConvexAsSolid = false;
        Collector<CastRayCollector, Report> found(query, report);
        phase.CastRay({start, path}, settings, found, found.filter, found.filter);
    } else if (path == Vec3::sZero()) {
        CollideShapeSettings settings;
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
        Collector<CollideShapeCollector, Report> found(query, report);
        phase.CollideShape(shape, Vec3::sOne(), pose, settings, start, found, found.filter,
                           found.filter);
    } else {
        ShapeCastSettings settings;
        settings.mUseShrunkenShapeAndConvexRadius = true;
        settings.mReturnDeepestPoint = true;
        settings.mBackFaceModeTriangles =
            query.back_faces ? EBackFaceMode::CollideWithBackFaces : EBackFaceMode::IgnoreBackFaces;
        Collector<CastShapeCollector, Report> found(query, report);
        phase.CastShape({shape, Vec3::sOne(), pose, path}, settings, start, found, found.filter,
                        found.filter);
    }
}

/// The gap that a walker keeps around its capsule.
constexpr float PADDING = 0.02f;

/// How much higher than its step height a step may be, for rounding's sake.
constexpr float STEP_TOLERANCE = 0.01f;

/// The solver cannot hold up a body under many times its own weight.
constexpr float MOST_WEIGHT_RATIO = 5;

/// A surface whose normal points this far down stops a jump.
constexpr float CEILING_NORMAL_Y = -0.7f;

} // namespace

bool jolt_space_find_first(const JoltSpace *space, const JoltQuery *query, JoltHit *hit) {
    bool is_found = false;
    search(*space, *query, [&](const JoltHit &next) {
        if (!is_found || std::tie(next.fraction, next.body, next.part) <
                             std::tie(hit->fraction, hit->body, hit->part)) {
            *hit = next;
        }
        is_found = true;
        return hit->fraction;
    });
    return is_found;
}

void jolt_space_find_all(const JoltSpace *space, const JoltQuery *query,
                         void (*report)(void *user, const JoltHit *hit), void *user) {
    search(*space, *query, [&](const JoltHit &next) {
        report(user, &next);
        return INFINITY;
    });
}

/// A walker moves after the step, when everything else has arrived. Being carried is then exact:
/// it goes wherever the point of the ground beneath it went.
struct JoltWalker final : CharacterVirtual, CharacterContactListener {
    JoltWalker(const CharacterVirtualSettings &settings, JoltBody &stand_in)
        : CharacterVirtual(&settings, stand_in.body->GetPosition(), Quat::sIdentity(),
                           stand_in.space->system.get()),
          body(stand_in), space(*stand_in.space) {
        SetListener(this);
    }

    /// Begins each call that moves it.
    void configure(const JoltWalk &next) {
        walk = next;
        mSystem = space.system.get();
        SetMaxSlopeAngle(walk.slope_limit);
        SetMaxStrength(walk.push_force);

        const Body *ground = space.find(GetGroundBodyID());
        float lightness =
            ground && ground->IsDynamic() ? ground->GetMotionProperties()->GetInverseMass() : 0;
        SetMass(lightness > 0 ? min(walk.mass, MOST_WEIGHT_RATIO / lightness) : walk.mass);
    }

    bool is_grounded() const {
        return GetGroundState() == EGroundState::OnGround && space.find(GetGroundBodyID());
    }

    void move(Vec3Arg velocity, float step_height, float gravity) {
        ExtendedUpdateSettings settings;
        settings.mWalkStairsStepUp = Vec3(0, step_height, 0);
        settings.mStickToFloorStepDown = velocity.GetY() < 0 ? Vec3::sZero() : reach_down(velocity);

        SetLinearVelocity(velocity);
        ExtendedUpdate(walk.seconds, Vec3(0, -gravity, 0), settings, filter, filter, others, {},
                       *space.scratch);
    }

    /// Far enough to follow stairs, and the steepest slope, downwards.
    Vec3 reach_down(Vec3Arg velocity) const {
        float slope = velocity.Length() * walk.seconds * Tan(min(walk.slope_limit, 1.2f));
        return Vec3(0, -(max(walk.step_height, slope) + PADDING), 0);
    }

    void stay_on_ground(Vec3Arg velocity) {
        if (!IsSupported()) {
            StickToFloor(reach_down(velocity), filter, filter, others, {}, *space.scratch);
        }
    }

    void refresh() {
        SetLinearVelocity(Vec3::sZero());
        RefreshContacts(filter, filter, others, {}, *space.scratch);
    }

    void place_body() const {
        space.bodies().SetPosition(body.body->GetID(), GetPosition(), EActivation::DontActivate);
    }

    void report_touches(Vec3Arg velocity) const {
        for (const Contact &contact : GetActiveContacts()) {
            if (contact.mHadCollision && !contact.mWasDiscarded) {
                uint32_t place = space.touch_count++;
                space.touches.resize(max<size_t>(space.touches.size(), place + 1));
                space.touches[place] = {
                    body.tag, JoltBody::of(*space.find(contact.mBodyB)).tag,
                    to_reed(contact.mPosition), to_reed(contact.mContactNormal),
                    (contact.mLinearVelocity - velocity).Dot(contact.mContactNormal)};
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

    JoltBody &body;
    JoltSpace &space;
    JoltWalk walk = {};
    Filter filter{walk.filter};
    IgnoreSingleBodyFilter others{body.body->GetID()};
    bool was_placed = true;
    Mat44 ground_before = Mat44::sIdentity(); ///< Where the ground was before the step.
};

JoltWalker *jolt_walker_create(const JoltWalkerDesc *desc) {
    float radius = max(desc->radius - PADDING, desc->radius / 2);
    JoltPart part = {jolt_shape_capsule(radius, desc->height / 2 - desc->radius),
                     {{0, desc->height / 2 - (desc->radius - radius), 0}, {0, 0, 0, 1}},
                     desc->surface};

    // Ids order the contacts between characters, which here meet only each other's bodies.
    CharacterVirtualSettings settings;
    settings.mID = CharacterID(desc->body->tag);
    settings.mShape = join_parts(&part, 1);
    settings.mCharacterPadding = desc->radius - radius;
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -desc->radius);
    settings.mEnhancedInternalEdgeRemoval = true;

    // Jolt lifts the walker's capsule by the padding; the body's is lifted to match.
    part.pose.position.y = desc->height / 2;
    jolt_body_set_parts(desc->body, &part, 1);
    jolt_shape_release(part.shape);

    jolt_body_teleport(desc->body, {jolt_body_pose(desc->body).position, {0, 0, 0, 1}});
    desc->body->body->SetAllowSleeping(false);
    return new JoltWalker(settings, *desc->body);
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
    JoltFooting footing = {walker->is_grounded(), 0, to_reed(walker->GetGroundNormal()), false};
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

    walker->SetLinearVelocity(shift / walk->seconds);
    walker->Update(walk->seconds, Vec3::sZero(), walker->filter, walker->filter, walker->others, {},
                   *walker->space.scratch);
    walker->stay_on_ground(Vec3::sZero());
    return {to_reed(shift), ATan2(turn(0, 2) - turn(2, 0), turn(0, 0) + turn(2, 2))};
}

void jolt_walker_walk(JoltWalker *walker, const JoltWalk *walk) {
    walker->configure(*walk);
    Vec3 velocity = to_jolt(walk->velocity);
    Vec3 start = walker->GetPosition();
    float floor = max(walker->GetGroundPosition().GetY(), start.GetY());
    bool is_walking = walker->is_grounded() && velocity.GetY() == 0;

    // Pushed level into a slope, it would lose speed and veer downhill.
    Vec3 normal = walker->GetGroundNormal();
    if (is_walking && !walker->IsSlopeTooSteep(normal)) {
        velocity.SetY(max(-normal.Dot(velocity) / normal.GetY(), 0.0f));
    }
    walker->move(velocity, is_walking ? walk->step_height : 0, walk->gravity);

    // A capsule's round foot would take it over edges that are higher than it was lifted.
    if (is_walking && walker->IsSupported() && walker->GetPosition().GetY() > start.GetY() &&
        walker->GetGroundPosition().GetY() > floor + walk->step_height + STEP_TOLERANCE) {
        walker->SetPosition(start);
        walker->refresh();
        walker->move(velocity, 0, 0);
    }
    if (is_walking) {
        walker->stay_on_ground(velocity);
    }

    walker->place_body();
    walker->report_touches(velocity);
}
