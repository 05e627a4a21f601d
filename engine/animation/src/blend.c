// How much each clip of a state weighs.
#include "playback.h"

static float parameter_or(const Playback *playback, uint32_t parameter, float progress,
                          float otherwise) {
    return parameter == NONE ? otherwise : dial_read(&playback->parameters[parameter], progress);
}

static void weigh_directly(const State *state, const Playback *playback, float progress,
                           float *weights) {
    for (uint32_t i = 0; i < state->member_count; i++) {
        const Member *member = &state->members[i];
        float weight = member->weight * parameter_or(playback, member->parameter, progress, 1);
        weights[i] = REED_MAX(weight, 0);
    }
}

/// Shares the weight between the two neighbours of `x`.
static void weigh_on_line(const State *state, float x, float *weights) {
    const Member *members = state->members;
    uint32_t above = 0;
    for (uint32_t i = 0; i < state->member_count; i++) {
        weights[i] = 0;
        above += members[i].x <= x;
    }

    if (above == 0 || above == state->member_count) {
        weights[above == 0 ? 0 : above - 1] = 1;
        return;
    }
    weights[above] = (x - members[above - 1].x) / (members[above].x - members[above - 1].x);
    weights[above - 1] = 1 - weights[above];
}

/// Gradient bands: a clip's weight falls from one to zero on the way to each other clip, and the
/// least of these counts. That is continuous everywhere, and needs no triangles.
static void weigh_on_plane(const State *state, float x, float y, float *weights) {
    for (uint32_t i = 0; i < state->member_count; i++) {
        const Member *own = &state->members[i];
        float least = 1;
        for (uint32_t j = 0; j < state->member_count && least > 0; j++) {
            float across = state->members[j].x - own->x;
            float up = state->members[j].y - own->y;
            float square = across * across + up * up;
            float band = square > 0 ? 1 - ((x - own->x) * across + (y - own->y) * up) / square : 1;
            least = REED_MIN(least, band);
        }
        weights[i] = REED_MAX(least, 0);
    }
}

static void weigh(const State *state, const Playback *playback, float progress, float *weights) {
    float x = state->dimensions > 0 ? parameter_or(playback, state->x, progress, 0) : 0;
    if (state->dimensions == 0) {
        weigh_directly(state, playback, progress, weights);
    } else if (state->dimensions == 1) {
        weigh_on_line(state, x, weights);
    } else {
        weigh_on_plane(state, x, parameter_or(playback, state->y, progress, 0), weights);
    }
}

void blend_state(const Player *player, uint32_t state, float progress, Blend *blend) {
    blend->duration = 0;
    blend->heaviest = NULL;
    blend->count = state == NONE ? 0 : player->rig->states.items[state].member_count;
    if (blend->count == 0) {
        return;
    }

    const State *played = &player->rig->states.items[state];
    blend->members = played->members;
    weigh(played, player->playback, progress, blend->weights);

    float total = 0;
    for (uint32_t i = 0; i < blend->count; i++) {
        total += blend->weights[i];
    }

    float most = 0;
    for (uint32_t i = 0; total > 0 && i < blend->count; i++) {
        float weight = blend->weights[i] /= total;
        blend->duration += weight * played->members[i].duration;
        if (weight > most) {
            most = weight;
            blend->heaviest = &played->members[i];
        }
    }
}
