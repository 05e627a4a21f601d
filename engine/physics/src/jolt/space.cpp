#include "space.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/QuickSort.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/EstimateCollisionResponse.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>

extern "C" {
#include <reed/log.h>
#include <reed/memory.h>
}

namespace {

constexpr uint32_t FIRST_CAPACITY = 1024;
constexpr uint32_t CONTACTS_PER_DYNAMIC_BODY = 6;
constexpr uint32_t PAIRS_PER_CONTACT = 4;
constexpr uint32_t MOST_CONTACTS = 1 << 18;

/// A step sets aside room for as many contacts as the system can hold.
constexpr uint32_t SCRATCH_PER_CONTACT = 1024;
constexpr uint32_t SCRATCH_BASE = 1 << 19;

/// With less than this to do, waking a thread costs more than it saves.
constexpr uint32_t AWAKE_BODIES_PER_THREAD = 16;

/// How far a resting body may sink. Jolt's 2 cm can be seen.
constexpr float PENETRATION_SLOP = 0.005f;

enum Tree : uint8 {
    STATIC_TREE,
    MOVING_TREE,
    TRIGGER_TREE,
    TREE_COUNT,
};

void *allocate(size_t size) {
    return reed_reallocate(nullptr, size);
}

/// The start of the block is kept just before what is handed out.
void *allocate_aligned(size_t size, size_t alignment) {
    char *block = static_cast<char *>(allocate(size + alignment + sizeof block));
    char *start =
        block + (reed_align(uintptr_t(block + sizeof block), alignment) - uintptr_t(block));
    memcpy(start - sizeof block, static_cast<void *>(&block), sizeof block);
    return start;
}

void free_aligned(void *start) {
    if (start) {
        reed_free(static_cast<void **>(start)[-1]);
    }
}

void trace(const char *format, ...) {
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, nullptr, format, arguments);
    va_end(arguments);
    reed_log_error(REED_LOG_DEBUG, "physics", &error);
}

JoltSurface surface_of(const Body &body, SubShapeID part) {
    return body.GetFriction() == VARIES
               ? JoltBody::of(body).surface(part)
               : JoltSurface{0, 0, body.GetFriction(), body.GetRestitution()};
}

float combine_friction(const Body &first, const SubShapeID &first_part, const Body &second,
                       const SubShapeID &second_part) {
    return sqrtf(surface_of(first, first_part).friction * surface_of(second, second_part).friction);
}

float combine_bounce(const Body &first, const SubShapeID &first_part, const Body &second,
                     const SubShapeID &second_part) {
    return max(surface_of(first, first_part).bounce, surface_of(second, second_part).bounce);
}

/// Jolt keeps its solver's impulses to itself. Out of line, since it needs much stack.
[[gnu::noinline]] float estimate_impulse(const Body &first, const Body &second,
                                         const ContactManifold &manifold,
                                         const ContactSettings &contact,
                                         const PhysicsSettings &settings) {
    if (contact.mIsSensor) {
        return 0;
    }

    CollisionEstimationResult result;
    EstimateCollisionResponse(first, second, manifold, result, contact.mCombinedFriction,
                              contact.mCombinedRestitution, settings.mMinVelocityForRestitution,
                              settings.mNumVelocitySteps);
    float sum = 0;
    for (const CollisionEstimationResult::Impulse &impulse : result.mImpulses) {
        sum += impulse.mContactImpulse;
    }

    // With every axis locked, a body has no finite mass.
    return sum < FLT_MAX ? sum : 0;
}

std::unique_ptr<PhysicsSystem> make_system(JoltSpace &space, uint32_t bodies, uint32_t contacts) {
    auto system = std::make_unique<PhysicsSystem>();
    system->Init(bodies, 0, contacts * PAIRS_PER_CONTACT, contacts, space, space, space);
    system->SetContactListener(&space);
    system->SetCombineFriction(combine_friction);
    system->SetCombineRestitution(combine_bounce);

    PhysicsSettings settings;
    settings.mPenetrationSlop = PENETRATION_SLOP;
    system->SetPhysicsSettings(settings);
    return system;
}

/// Takes a copy, which Jolt shuffles. Waking in that order would scatter the step's reads.
void add_bodies(BodyInterface &bodies, BodyIDVector ids) {
    BodyInterface::AddState state = bodies.AddBodiesPrepare(ids.data(), int(ids.size()));
    bodies.AddBodiesFinalize(ids.data(), int(ids.size()), state, EActivation::DontActivate);
}

/// Bodies keep their addresses and ids, so joints and walkers still know them.
void move_contents(PhysicsSystem &from, PhysicsSystem &to) {
    BodyInterface &source = from.GetBodyInterfaceNoLock();
    BodyInterface &target = to.GetBodyInterfaceNoLock();
    BodyIDVector ids;
    BodyIDVector awake;
    from.GetBodies(ids);
    from.GetActiveBodies(EBodyType::RigidBody, awake);

    // Leaving a system stops a body.
    Array<Vec3> velocities(2 * awake.size());
    for (size_t i = 0; i < awake.size(); i++) {
        source.GetLinearAndAngularVelocity(awake[i], velocities[2 * i], velocities[2 * i + 1]);
    }

    source.RemoveBodies(ids.data(), int(ids.size()));
    QuickSort(ids.begin(), ids.end());
    for (BodyID id : ids) {
        Body *body = source.UnassignBodyID(id);
        target.AssignBodyID(body, id);

        // Only the system that set this flag would ever clear it.
        if (body->IsCollisionCacheInvalid()) {
            body->ValidateContactCacheInternal();
            target.InvalidateContactCache(id);
        }
    }
    add_bodies(target, ids);

    target.ActivateBodies(awake.data(), int(awake.size()));
    for (size_t i = 0; i < awake.size(); i++) {
        target.SetLinearAndAngularVelocity(awake[i], velocities[2 * i], velocities[2 * i + 1]);
    }

    for (const Ref<Constraint> &constraint : from.GetConstraints()) {
        from.RemoveConstraint(constraint);
        to.AddConstraint(constraint);
    }

    // The solver starts from the last step's impulses, without which a stack would sag.
    StateRecorderImpl contacts;
    from.SaveState(contacts, EStateRecorderState::Global | EStateRecorderState::Contacts);
    to.RestoreState(contacts);
}

/// The trees' boxes grow in ways that depend on threads, so each body's own box decides.
struct Waker final : CollideShapeBodyCollector, BroadPhaseLayerFilter {
    Waker(const JoltSpace &owner, const AABox &bounds) : space(owner), box(bounds) {}

    bool ShouldCollide(BroadPhaseLayer tree) const override {
        return tree.GetValue() != STATIC_TREE;
    }

    void AddHit(const BodyID &id) override {
        if (space.find(id)->GetWorldSpaceBounds().Overlaps(box)) {
            space.bodies().ActivateBody(id);
        }
    }

    const JoltSpace &space;
    const AABox &box;
};

/// A trigger is awake only in a step before which it, or something still, changed. Otherwise it
/// costs nothing, and whatever moves finds it.
void rest_triggers(JoltSpace &space) {
    const BodyID *awake = space.system->GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32_t place = jolt_space_awake_count(&space); place-- > 0;) {
        BodyID id = awake[place];
        if (space.trigger_count > 0 && space.find(id)->IsSensor()) {
            space.bodies().DeactivateBody(id);
        }
    }
}

void gather_touches(JoltSpace &space) {
    space.touches.clear();
    for (JoltSpace::Lane &lane : space.lanes) {
        if (space.touches.empty()) {
            space.touches.swap(lane.touches);
        } else {
            space.touches.insert(space.touches.end(), lane.touches.begin(), lane.touches.end());
            lane.touches.clear();
        }
    }
}

} // namespace

void start_jolt() {
    [[maybe_unused]] static const bool has_started = [] {
        Allocate = allocate;
        Reallocate = [](void *block, size_t, size_t size) { return reed_reallocate(block, size); };
        Free = reed_free;
        AlignedAllocate = allocate_aligned;
        AlignedFree = free_aligned;
        Trace = trace;

        Factory::sInstance = new Factory;
        RegisterTypes();
        return true;
    }();
}

bool Filter::ShouldCollide(BroadPhaseLayer tree) const {
    return filter.triggers || tree.GetValue() != TRIGGER_TREE;
}

uint JoltSpace::GetNumBroadPhaseLayers() const {
    return TREE_COUNT;
}

BroadPhaseLayer JoltSpace::GetBroadPhaseLayer(ObjectLayer layer) const {
    JoltRole role = role_of(layer);
    return BroadPhaseLayer(role == JOLT_STATIC ? STATIC_TREE
                           : is_trigger(role)  ? TRIGGER_TREE
                                               : MOVING_TREE);
}

bool JoltSpace::ShouldCollide(ObjectLayer layer, BroadPhaseLayer tree) const {
    JoltRole role = role_of(layer);
    return tree.GetValue() != STATIC_TREE || role == JOLT_DYNAMIC || role == JOLT_CARRIED_TRIGGER;
}

bool JoltSpace::ShouldCollide(ObjectLayer first, ObjectLayer second) const {
    if (role_of(first) == JOLT_TRIGGER && role_of(second) == JOLT_TRIGGER) {
        return false;
    }
    return layer_of(first) == MIXED_LAYER || layer_of(second) == MIXED_LAYER ||
           collides[layer_of(first)] >> layer_of(second) & 1;
}

ValidateResult JoltSpace::OnContactValidate(const Body &first, const Body &second, RVec3Arg,
                                            const CollideShapeResult &result) {
    if (joined_pairs.count > 0 &&
        reed_map_get(&joined_pairs, pair_key(first.GetID(), second.GetID())) > 0) {
        return ValidateResult::RejectAllContactsForThisBodyPair;
    }
    if (layer_of(first.GetObjectLayer()) != MIXED_LAYER &&
        layer_of(second.GetObjectLayer()) != MIXED_LAYER) {
        return ValidateResult::AcceptAllContactsForThisBodyPair;
    }

    uint32_t first_layer = JoltBody::of(first).surface(result.mSubShapeID1).layer;
    uint32_t second_layer = JoltBody::of(second).surface(result.mSubShapeID2).layer;
    return collides[first_layer] >> second_layer & 1 ? ValidateResult::AcceptContact
                                                     : ValidateResult::RejectContact;
}

void JoltSpace::OnContactAdded(const Body &first, const Body &second,
                               const ContactManifold &manifold, ContactSettings &settings) {
    Vec3 sum = Vec3::sZero();
    for (Vec3 point : manifold.mRelativeContactPointsOn1) {
        sum += point;
    }
    Vec3 point = manifold.mBaseOffset + sum / float(manifold.mRelativeContactPointsOn1.size());
    Vec3 closing = first.GetPointVelocity(point) - second.GetPointVelocity(point);

    JoltTouch touch = {tags[first.GetID().GetIndex()],
                       tags[second.GetID().GetIndex()],
                       to_reed(point),
                       to_reed(-manifold.mWorldSpaceNormal),
                       closing.Dot(manifold.mWorldSpaceNormal),
                       0};
    if (wants_impulse(touch.first, touch.second)) {
        touch.impulse =
            estimate_impulse(first, second, manifold, settings, system->GetPhysicsSettings());
    }
    lanes[Scheduler::lane()].touches.push_back(touch);
}

void JoltSpace::OnContactPersisted(const Body &first, const Body &second,
                                   const ContactManifold &manifold, ContactSettings &settings) {
    OnContactAdded(first, second, manifold, settings);
}

void JoltSpace::reserve(uint32_t body_count, uint32_t contact_count) {
    uint32_t body_capacity = system ? system->GetMaxBodies() : 0;
    contact_count = min(contact_count, MOST_CONTACTS);
    if (body_count <= body_capacity && contact_count <= contact_capacity) {
        return;
    }

    if (body_count > body_capacity) {
        body_capacity = min(GetNextPowerOf2(body_count) * 2, PhysicsSystem::cMaxBodiesLimit);
    }
    resize(body_capacity, max(contact_capacity, GetNextPowerOf2(contact_count)));
}

void JoltSpace::resize(uint32_t body_capacity, uint32_t contacts) {
    contact_capacity = contacts;
    std::unique_ptr<PhysicsSystem> larger = make_system(*this, body_capacity, contact_capacity);
    if (system) {
        jolt_space_flush(this);
        move_contents(*system, *larger);
    }
    system = std::move(larger);
    tags.resize(body_capacity);

    scratch.reset();
    scratch = std::make_unique<TempAllocatorImplWithMallocFallback>(
        SCRATCH_BASE + contact_capacity * SCRATCH_PER_CONTACT);
}

JoltBody *JoltSpace::create_body(const JoltBody &wrapper, BodyCreationSettings settings,
                                 BodyID id) {
    JoltBody *body = &wrappers.Get(wrappers.ConstructObject(wrapper));
    settings.mUserData = reinterpret_cast<uint64>(body);
    body->space = this;
    body->body = bodies().CreateBodyWithID(id, settings);
    REED_ASSERT(body->body);

    dynamic_count += body->role == JOLT_DYNAMIC;
    trigger_count += is_trigger(body->role);
    tags[id.GetIndex()] = body->tag;
    unflushed.push_back(id);
    return body;
}

void JoltSpace::wake(AABox box) const {
    if (box.IsValid()) {
        box.ExpandBy(
            Vec3::sReplicate(2 * system->GetPhysicsSettings().mSpeculativeContactDistance));
        Waker waker(*this, box);
        system->GetBroadPhaseQuery().CollideAABox(box, waker, waker);
    }
}

JoltSpace *jolt_space_create(ReedJobs *jobs, const uint64_t collides[JOLT_LAYER_COUNT]) {
    start_jolt();
    auto space = new JoltSpace(jobs, collides);
    space->reserve(FIRST_CAPACITY / 2, FIRST_CAPACITY);
    return space;
}

void jolt_space_destroy(JoltSpace *space) {
    reed_map_free(&space->joined_pairs);
    delete space;
}

void jolt_space_flush(JoltSpace *space) {
    BodyIDVector &ids = space->unflushed;
    auto is_gone = [space](BodyID id) { return !space->find(id) || space->bodies().IsAdded(id); };
    ids.erase(std::remove_if(ids.begin(), ids.end(), is_gone), ids.end());
    if (ids.empty()) {
        return;
    }

    // An id whose sequence number has come round again is here twice.
    QuickSort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    add_bodies(space->bodies(), ids);

    for (BodyID id : ids) {
        if (!space->find(id)->IsStatic()) {
            space->bodies().ActivateBody(id);
        }
    }

    // Additions use up the trees' nodes, which only a rebuild gives back.
    space->flushed_since_rebuild += uint32_t(ids.size());
    if (space->flushed_since_rebuild > space->system->GetMaxBodies() / 4) {
        space->system->OptimizeBroadPhase();
        space->flushed_since_rebuild = 0;
    }
    ids.clear();
}

void jolt_space_want_impulses(JoltSpace *space, const uint64_t *words, uint32_t word_count) {
    space->impulse_words = words;
    space->impulse_word_count = word_count;
}

bool jolt_space_step(JoltSpace *space, float seconds, uint32_t substeps, ReedVec3 gravity) {
    // Which contacts an overflow drops depends on threads, so the space grows well before one.
    uint32_t found = uint32_t(space->touches.size()) / substeps;
    space->reserve(0, max(space->dynamic_count * CONTACTS_PER_DYNAMIC_BODY, 2 * found));
    jolt_space_flush(space);

    space->scheduler.limit_threads(jolt_space_awake_count(space) / AWAKE_BODIES_PER_THREAD,
                                   substeps);
    space->lanes.resize(max<size_t>(space->lanes.size(), space->scheduler.GetMaxConcurrency()));
    space->system->SetGravity(to_jolt(gravity));
    EPhysicsUpdateError error =
        space->system->Update(seconds, int(substeps), space->scratch.get(), &space->scheduler);
    rest_triggers(*space);
    gather_touches(*space);

    bool all_fit = error == EPhysicsUpdateError::None;
    if (!all_fit) {
        space->reserve(0, 4 * space->contact_capacity);
    }
    return all_fit;
}

void jolt_space_drop_forces(JoltSpace *space) {
    jolt_space_flush(space);
    const BodyID *awake = space->system->GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32_t place = 0; place < jolt_space_awake_count(space); place++) {
        MotionProperties &motion = *space->find(awake[place])->GetMotionProperties();
        motion.ResetForce();
        motion.ResetTorque();
    }
}

const JoltTouch *jolt_space_touches(const JoltSpace *space, uint32_t *count) {
    *count = uint32_t(space->touches.size());
    return space->touches.data();
}

uint32_t jolt_space_awake_count(const JoltSpace *space) {
    return space->system->GetNumActiveBodies(EBodyType::RigidBody);
}

uint32_t jolt_space_awake_tag(const JoltSpace *space, uint32_t place) {
    BodyID id = space->system->GetActiveBodiesUnsafe(EBodyType::RigidBody)[place];
    return space->tags[id.GetIndex()];
}
