#include "pile.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

using namespace JPH;

namespace {

constexpr ObjectLayer STILL = 0;
constexpr ObjectLayer MOVING = 1;
constexpr uint CONTACT_LIMIT = 32768;

Vec3 to_jolt(ReedVec3 v) {
    return Vec3(v.x, v.y, v.z);
}

/// The default filters let every pair through, which is right: a still body never looks for any.
struct Pile {
    explicit Pile(uint32_t thread_count)
        : jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, int(thread_count) - 1) {
        layers.MapObjectToBroadPhaseLayer(STILL, BroadPhaseLayer(STILL));
        layers.MapObjectToBroadPhaseLayer(MOVING, BroadPhaseLayer(MOVING));
        system.Init(2 * BOX_COUNT, 0, 4 * CONTACT_LIMIT, CONTACT_LIMIT, layers, trees, pairs);

        PhysicsSettings settings;
        settings.mPenetrationSlop = 0.005f;
        system.SetPhysicsSettings(settings);
    }

    BroadPhaseLayerInterfaceTable layers{2, 2};
    ObjectVsBroadPhaseLayerFilter trees;
    ObjectLayerPairFilter pairs;
    TempAllocatorImpl scratch{64 << 20};
    JobSystemThreadPool jobs;
    PhysicsSystem system;
    BodyIDVector boxes;
};

void *create(const Box *boxes, uint32_t thread_count) {
    auto pile = new Pile(thread_count);
    BodyInterface &bodies = pile->system.GetBodyInterface();
    BodyCreationSettings settings(new BoxShape(Vec3(GROUND_SIZE, 1, GROUND_SIZE) / 2),
                                  Vec3(0, -0.5f, 0), Quat::sIdentity(), EMotionType::Static, STILL);
    settings.mFriction = 0.5f;
    bodies.CreateAndAddBody(settings, EActivation::DontActivate);

    settings.SetShape(new BoxShape(Vec3::sReplicate(0.5f)));
    settings.mMotionType = EMotionType::Dynamic;
    settings.mObjectLayer = MOVING;
    settings.mLinearDamping = 0;
    settings.mMaxAngularVelocity = 200;
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = 1;

    for (const Box *box = boxes; box < boxes + BOX_COUNT; box++) {
        settings.mPosition = to_jolt(box->position);
        ReedQuat rotation = reed_quat_normalize(box->rotation);
        settings.mRotation = Quat(rotation.x, rotation.y, rotation.z, rotation.w);
        settings.mAngularVelocity = to_jolt(box->degrees_a_second) * reed_radians(1);
        pile->boxes.push_back(bodies.CreateAndAddBody(settings, EActivation::Activate));
    }
    pile->system.OptimizeBroadPhase();
    return pile;
}

void step(void *user) {
    auto pile = static_cast<Pile *>(user);
    pile->system.Update(TICK, 1, &pile->scratch, &pile->jobs);
}

ReedVec3 position(void *user, uint32_t box) {
    auto pile = static_cast<Pile *>(user);
    Vec3 found = pile->system.GetBodyInterface().GetPosition(pile->boxes[box]);
    return {found.GetX(), found.GetY(), found.GetZ()};
}

void destroy(void *pile) {
    delete static_cast<Pile *>(pile);
}

} // namespace

const Contender jolt_contender = {create, step, position, destroy};
