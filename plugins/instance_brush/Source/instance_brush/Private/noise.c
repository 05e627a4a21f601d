// Value noise: random heights on a lattice, eased between.
#include "state.h"

static float ease(float t) {
    return t * t * (3 - 2 * t);
}

float noise_at(ReedVec3 point, uint64_t seed) {
    // Turned, so that the lattice lines up with no road or wall.
    float place[3] = {0.8f * point.x + 0.6f * point.z, point.y, 0.8f * point.z - 0.6f * point.x};
    int64_t cell[3];
    float share[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int64_t)floorf(place[axis]);
        share[axis] = ease(place[axis] - floorf(place[axis]));
    }

    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        ReedRandom random = {seed};
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int side = corner >> axis & 1;
            random.state = reed_hash_integer(random.state + (uint64_t)(cell[axis] + side));
            weight *= side ? share[axis] : 1 - share[axis];
        }
        sum += weight * reed_random_range(&random, -1, 1);
    }
    return sum;
}
