/// What the shim's files share.
#pragma once

#include "scheduler.h"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>

#include <memory>

extern "C" {
#include <reed/map.h>
}

using namespace JPH;

inline Vec3 to_jolt(ReedVec3 v) {
    return Vec3(v.x, v.y, v.z);
}

inline Quat to_jolt(ReedQuat q) {
    return Quat(q.x, q.y, q.z, q.w);
}

inline const Shape *to_jolt(const JoltShape *shape) {
    return reinterpret_cast<const Shape *>(shape);
}

inline ReedVec3 to_reed(Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline ReedQuat to_reed(QuatArg q) {
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

/// Sets up Jolt's process-wide tables, the first time.
void start_jolt();

/// The user data of a compound's child that is itself a compound of parts.
constexpr uint32_t PART_GROUP = UINT32_MAX;

/// One shape made of the parts; an empty one of none. In a compound, each has its place among them
/// as user data. `all_fit` is cleared if some are left out.
RefConst<Shape> join_parts(const JoltPart *parts, uint32_t count, bool *all_fit = nullptr);

/// An object layer holds a body's role and its layer. A body whose parts are on several layers is
/// on this one, which passes every filter; its parts are then judged one by one.
constexpr uint32_t MIXED_LAYER = JOLT_LAYER_COUNT;

inline ObjectLayer object_layer(JoltRole role, uint32_t layer) {
    return ObjectLayer(role << 8 | layer);
}

inline JoltRole role_of(ObjectLayer layer) {
    return JoltRole(layer >> 8);
}

inline uint32_t layer_of(ObjectLayer layer) {
    return layer & 0xff;
}

inline bool is_trigger(JoltRole role) {
    return role == JOLT_TRIGGER || role == JOLT_CARRIED_TRIGGER;
}

/// A body has its one part's friction and bounce, or this if it has several.
constexpr float VARIES = -1;

struct JoltBody {
    static JoltBody &of(const Body &body) {
        return *reinterpret_cast<JoltBody *>(body.GetUserData());
    }

    const JoltSurface &surface(SubShapeID part) const {
        if (surfaces.empty()) {
            return first_surface;
        }
        for (const Shape *shape = body->GetShape();;) {
            SubShapeID rest;
            auto compound = static_cast<const CompoundShape *>(shape);
            const auto &child = compound->GetSubShape(compound->GetSubShapeIndexFromID(part, rest));
            if (child.mUserData != PART_GROUP) {
                return surfaces[child.mUserData];
            }
            shape = child.mShape;
            part = rest;
        }
    }

    uint32_t tag;
    JoltRole role;
    JoltSurface first_surface;
    Array<JoltSurface> surfaces; ///< Empty unless there are several.
    Body *body;
    JoltSpace *space;
};

struct JoltJoint {
    JPH_OVERRIDE_NEW_DELETE

    JoltSpace *space;
    Ref<Constraint> constraint;
    BodyID bodies[2];
    JoltJointDesc desc; ///< Its bodies may be gone.
    uint32_t number;    ///< In the order of solving, as of the last snapshot.
};

/// Makes the joint's constraint, last in the order of solving.
void add_constraint(JoltJoint &joint);

/// Lets Jolt write its state to a snapshot, or read it from one.
struct Recorder final : StateRecorder {
    explicit Recorder(ReedSnapshot *target) : snapshot(target) {}

    void WriteBytes(const void *data, size_t size) override {
        reed_snapshot_bytes(snapshot, const_cast<void *>(data), size);
    }

    void ReadBytes(void *data, size_t size) override {
        reed_snapshot_bytes(snapshot, data, size);
    }

    bool IsEOF() const override {
        return false;
    }

    bool IsFailed() const override {
        return false;
    }

    ReedSnapshot *snapshot;
};

struct JoltSpace final : BroadPhaseLayerInterface,
                         ObjectVsBroadPhaseLayerFilter,
                         ObjectLayerPairFilter,
                         ContactListener {
    JPH_OVERRIDE_NEW_DELETE

    JoltSpace(ReedJobs *jobs, const uint64_t *matrix) : scheduler(jobs), collides(matrix) {
        wrappers.Init(PhysicsSystem::cMaxBodiesLimit, WRAPPERS_PER_PAGE);
    }

    BodyInterface &bodies() const {
        return system->GetBodyInterfaceNoLock();
    }

    /// Null when the body has been destroyed.
    Body *find(BodyID id) const {
        return id.IsInvalid() ? nullptr : system->GetBodyLockInterfaceNoLock().TryGetBody(id);
    }

    /// Moves to a larger system unless this one has room for that many of each.
    void reserve(uint32_t body_count, uint32_t contact_count);

    /// Replaces the system with one of these capacities, which takes over its contents.
    void resize(uint32_t body_capacity, uint32_t contacts);

    /// Gives `wrapper` a body with this id, which is not yet added.
    JoltBody *create_body(const JoltBody &wrapper, BodyCreationSettings settings, BodyID id);

    /// Accepts null. A body that is not flushed yet will wake when it is.
    void wake(const Body *body) const {
        if (body && body->IsInBroadPhase() && !body->IsStatic()) {
            bodies().ActivateBody(body->GetID());
        }
    }

    bool wants_impulse(uint32_t first_tag, uint32_t second_tag) const {
        auto has = [this](uint32_t tag) {
            return tag / 64 < impulse_word_count && impulse_words[tag / 64] >> tag % 64 & 1;
        };
        return impulse_word_count > 0 && (has(first_tag) || has(second_tag));
    }

    /// Wakes all that is in or next to the box.
    void wake(AABox box) const;

    uint GetNumBroadPhaseLayers() const override;
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override;
    bool ShouldCollide(ObjectLayer layer, BroadPhaseLayer tree) const override;
    bool ShouldCollide(ObjectLayer first, ObjectLayer second) const override;

    ValidateResult OnContactValidate(const Body &first, const Body &second, RVec3Arg offset,
                                     const CollideShapeResult &result) override;
    void OnContactAdded(const Body &first, const Body &second, const ContactManifold &manifold,
                        ContactSettings &settings) override;
    void OnContactPersisted(const Body &first, const Body &second, const ContactManifold &manifold,
                            ContactSettings &settings) override;

    Scheduler scheduler;
    const uint64_t *collides;
    std::unique_ptr<PhysicsSystem> system;
    std::unique_ptr<TempAllocator> scratch;
    uint32_t contact_capacity = 0;
    uint32_t dynamic_count = 0, trigger_count = 0;

    /// On the heap, these would lie between Jolt's bodies and slow its solver by spreading them.
    static constexpr uint32_t WRAPPERS_PER_PAGE = 1024;
    FixedSizeFreeList<JoltBody> wrappers;

    /// By body index. Going through each body to its JoltBody would miss the cache twice.
    Array<uint32_t> tags;

    /// Ids decide the order of solving. Jolt would choose them by a history that it cannot restore.
    BodyIDVector spare_ids;
    uint32_t id_count = 0;

    Array<JoltJoint *> restored_joints; ///< By number.
    BodyIDVector unflushed;
    uint32_t flushed_since_rebuild = 0;
    ReedMap joined_pairs = {}; ///< How many joints keep two bodies, by id, from colliding.

    const uint64_t *impulse_words = nullptr; ///< See jolt_space_want_impulses.
    uint32_t impulse_word_count = 0;

    /// Each thread notes touches in its own list, since sharing one costs a cache miss for each.
    struct alignas(JPH_CACHE_LINE_SIZE) Lane {
        Array<JoltTouch> touches;
    };
    Array<Lane> lanes;
    Array<JoltTouch> touches; ///< All of the last step's.
};

inline uint64_t pair_key(BodyID a, BodyID b) {
    uint64_t first = a.GetIndexAndSequenceNumber();
    uint64_t second = b.GetIndexAndSequenceNumber();
    return min(first, second) << 32 | max(first, second);
}

/// A JoltFilter in the forms that Jolt asks for.
struct Filter final : BroadPhaseLayerFilter, ObjectLayerFilter {
    explicit Filter(const JoltFilter &wanted) : filter(wanted) {}

    bool ShouldCollide(BroadPhaseLayer tree) const override;

    bool ShouldCollide(ObjectLayer layer) const override {
        return layer_of(layer) == MIXED_LAYER || filter.layers >> layer_of(layer) & 1;
    }

    bool accepts(const JoltBody &body, SubShapeID part) const {
        const JoltSurface &surface = body.surface(part);
        return filter.layers >> surface.layer & 1 &&
               filter.accepts(filter.user, body.tag, surface.tag);
    }

    const JoltFilter &filter;
};
