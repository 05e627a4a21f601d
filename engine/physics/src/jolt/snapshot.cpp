// Jolt saves only what a step changes. Which bodies and joints there are, and how each was made, is
// kept here.
#include "space.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

namespace {

/// All that makes a body, but for where it is and how it moves.
struct Blueprint {
    JPH_OVERRIDE_NEW_DELETE

    explicit Blueprint(const Body &body)
        : settings(body.GetBodyCreationSettings()), wrapper(JoltBody::of(body)), id(body.GetID()),
          has_stale_contacts(body.IsCollisionCacheInvalid()) {
        if (body.IsDynamic()) {
            const MotionProperties &motion = *body.GetMotionProperties();
            inverse_mass = motion.GetInverseMass();
            inverse_inertia = motion.GetInverseInertiaDiagonal();
            inertia_rotation = motion.GetInertiaRotation();
        }
    }

    void build(JoltSpace &space) const {
        Body &body = *space.create_body(wrapper, settings, id)->body;

        // The settings hold these inverted, which rounds them.
        if (body.IsDynamic()) {
            body.GetMotionProperties()->SetInverseMass(inverse_mass);
            body.GetMotionProperties()->SetInverseInertia(inverse_inertia, inertia_rotation);
        }
        if (has_stale_contacts) {
            space.bodies().InvalidateContactCache(id);
        }
    }

    BodyCreationSettings settings;
    JoltBody wrapper;
    BodyID id;
    bool has_stale_contacts;
    float inverse_mass = 0;
    Vec3 inverse_inertia = Vec3::sZero();
    Quat inertia_rotation = Quat::sIdentity();
};

void release_blueprint(void *blueprint) {
    delete static_cast<Blueprint *>(blueprint);
}

void snapshot_bodies(JoltSpace &space, ReedSnapshot *snapshot) {
    BodyIDVector ids;
    space.system->GetBodies(ids);
    uint64_t count = reed_snapshot_number(snapshot, ids.size());
    for (size_t i = 0; i < count; i++) {
        if (snapshot->is_restoring) {
            static_cast<Blueprint *>(reed_snapshot_hold(snapshot, nullptr, nullptr))->build(space);
        } else {
            reed_snapshot_hold(snapshot, new Blueprint(*space.find(ids[i])), release_blueprint);
        }
    }

    space.spare_ids.resize(reed_snapshot_number(snapshot, space.spare_ids.size()));
    reed_snapshot_bytes(snapshot, space.spare_ids.data(), space.spare_ids.size() * sizeof(BodyID));
    REED_SNAPSHOT(snapshot, space.id_count);
}

void snapshot_joints(JoltSpace &space, ReedSnapshot *snapshot) {
    Constraints constraints = space.system->GetConstraints();
    uint64_t count = reed_snapshot_number(snapshot, constraints.size());
    for (uint32_t number = 0; number < count; number++) {
        JoltJoint &joint = snapshot->is_restoring
                               ? *new JoltJoint{&space, nullptr, {}, {}, 0}
                               : *reinterpret_cast<JoltJoint *>(constraints[number]->GetUserData());
        joint.number = number;
        REED_SNAPSHOT(snapshot, joint.bodies);
        REED_SNAPSHOT(snapshot, joint.desc);
        if (snapshot->is_restoring) {
            add_constraint(joint);
            space.restored_joints.push_back(&joint);
        }
    }
    reed_snapshot_map(snapshot, &space.joined_pairs);
}

} // namespace

void jolt_space_snapshot(JoltSpace *space, ReedSnapshot *snapshot) {
    uint64_t body_capacity = reed_snapshot_number(snapshot, space->system->GetMaxBodies());
    uint64_t contact_capacity = reed_snapshot_number(snapshot, space->contact_capacity);
    if (body_capacity != space->system->GetMaxBodies() ||
        contact_capacity != space->contact_capacity) {
        space->resize(body_capacity, contact_capacity);
    }

    // Only their number outlasts a step.
    space->touches.resize(reed_snapshot_number(snapshot, space->touches.size()));
    snapshot_bodies(*space, snapshot);
    jolt_space_flush(space);
    snapshot_joints(*space, snapshot);

    Recorder recorder(snapshot);
    if (snapshot->is_restoring) {
        bool is_whole = space->system->RestoreState(recorder);
        REED_ASSERT(is_whole);
    } else {
        space->system->SaveState(recorder);
    }
}

void jolt_body_snapshot(JoltSpace *space, JoltBody **body, ReedSnapshot *snapshot) {
    BodyID id = *body && !snapshot->is_restoring ? (*body)->body->GetID() : BodyID();
    REED_SNAPSHOT(snapshot, id);
    *body = id.IsInvalid() ? nullptr : &JoltBody::of(*space->find(id));
}

void jolt_joint_snapshot(JoltSpace *space, JoltJoint **joint, ReedSnapshot *snapshot) {
    uint64_t place = *joint && !snapshot->is_restoring ? (*joint)->number + 1 : 0;
    REED_SNAPSHOT(snapshot, place);
    if (snapshot->is_restoring) {
        *joint = place > 0 ? space->restored_joints[place - 1] : nullptr;
    }
}
