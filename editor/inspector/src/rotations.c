#include "subject.h"

/// Working degrees out from a quaternion leaves noise below this.
#define STEPS_PER_DEGREE 1000.0f

static uint32_t find(const Rotations *memory, ReedQuat rotation) {
    uint32_t i = 0;
    while (i < ROTATION_MEMORY &&
           (memory->rotations[i].x != rotation.x || memory->rotations[i].y != rotation.y ||
            memory->rotations[i].z != rotation.z || memory->rotations[i].w != rotation.w)) {
        i++;
    }
    return i;
}

static float tidy(float degrees) {
    return roundf(degrees * STEPS_PER_DEGREE) / STEPS_PER_DEGREE + 0.0f;
}

ReedVec3 rotation_degrees(const Rotations *memory, ReedQuat rotation) {
    uint32_t slot = memory ? find(memory, rotation) : ROTATION_MEMORY;
    if (slot < ROTATION_MEMORY) {
        return memory->degrees[slot];
    }

    ReedVec3 degrees = reed_quat_to_degrees(rotation);
    return reed_vec3(tidy(degrees.x), tidy(degrees.y), tidy(degrees.z));
}

ReedQuat rotation_remember(Rotations *memory, ReedVec3 degrees) {
    ReedQuat rotation = reed_quat_from_degrees(degrees);
    uint32_t slot = find(memory, rotation);
    if (slot == ROTATION_MEMORY) {
        slot = memory->next++ % ROTATION_MEMORY;
    }

    memory->rotations[slot] = rotation;
    memory->degrees[slot] = degrees;
    return rotation;
}

ReedVec3 rotation_turn(Rotations *memory, ReedQuat *rotation, uint32_t axis, float degrees) {
    ReedVec3 angles = rotation_degrees(memory, *rotation);
    *(axis == 0 ? &angles.x : axis == 1 ? &angles.y : &angles.z) = degrees;
    *rotation = rotation_remember(memory, angles);
    return angles;
}
