// A line starts along the principal axis of its texels, and is refined by least squares. Most
// blocks do well with one line; only the rest try the modes that have two.
#include "block_fit.h"

#include <math.h>
#include <string.h>

#define EACH_TEXEL(i) for (int i = 0; i < REED_BLOCK_TEXELS; i++)
#define EACH_CHANNEL(c, task) for (int c = (task)->first; c < (task)->end; c++)

/// The squared error of a block at some 46 dB, which no further effort would visibly better.
#define GOOD_ERROR 80.0f

typedef struct Task {
    ReedBlockMode mode;
    const Texels *texels;
    int first, end;                   ///< Its channels.
    float members[REED_BLOCK_TEXELS]; ///< One for its texels, and zero for the others.
} Task;

typedef struct Fit {
    ReedBlockLine line;
    float weights[REED_BLOCK_TEXELS]; ///< Of the second end, from 0 to 1.
    float errors[4], error;
} Fit;

static Task make_task(ReedBlockMode mode, const Texels *texels, int first, int end,
                      uint32_t members) {
    Task task = {mode, texels, first, end};
    EACH_TEXEL(i) {
        task.members[i] = (float)(members >> i & 1);
    }
    return task;
}

/// Summed in pairs: the compiler may not reorder a plain sum to use vectors.
static inline float dot(const float *a, const float *b) {
    float sums[8];
    for (int i = 0; i < 8; i++) {
        sums[i] = a[i] * b[i] + a[i + 8] * b[i + 8];
    }
    for (int i = 0; i < 4; i++) {
        sums[i] += sums[i + 4];
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

typedef struct Axis {
    float mean[4], direction[4];
    float places[REED_BLOCK_TEXELS]; ///< Of the texels along it; zero for other than members.
} Axis;

static Axis principal_axis(const Task *task) {
    Axis axis = {{0}};
    Texels offsets;
    float share = 1 / dot(task->members, task->members);
    float widest = -1;
    EACH_CHANNEL(c, task) {
        axis.mean[c] = dot(task->texels->values[c], task->members) * share;
        EACH_TEXEL(i) {
            offsets.values[c][i] = (task->texels->values[c][i] - axis.mean[c]) * task->members[i];
        }
        float spread = dot(offsets.values[c], offsets.values[c]);
        if (spread > widest) {
            widest = spread;
            memcpy(axis.places, offsets.values[c], sizeof axis.places);
        }
    }

    // Power iteration, from the channel that varies most.
    for (int round = 0; round < 2; round++) {
        float squares = 1e-12f;
        EACH_CHANNEL(c, task) {
            axis.direction[c] = dot(offsets.values[c], axis.places);
            squares += axis.direction[c] * axis.direction[c];
        }

        float scale = 1 / sqrtf(squares);
        memset(axis.places, 0, sizeof axis.places);
        EACH_CHANNEL(c, task) {
            float part = axis.direction[c] *= scale;
            EACH_TEXEL(i) {
                axis.places[i] += offsets.values[c][i] * part;
            }
        }
    }
    return axis;
}

/// The nearest value that a mode can store, given the bit that it shares with others.
static inline uint8_t quantize(ReedBlockMode mode, int channel, float value, int shared) {
    value = REED_CLAMP(value, 0, UINT8_MAX);
    if (mode == REED_BLOCK_WHOLE) {
        return (uint8_t)(REED_MIN((int)((value + 1 - (float)shared) / 2), 127) << 1 | shared);
    }
    if (channel == 3) {
        return (uint8_t)(value + 0.5f);
    }

    value *= 127.0f / UINT8_MAX;
    int bits = mode == REED_BLOCK_SPLIT
                   ? (int)(value + 0.5f)
                   : REED_MIN((int)((value + 1 - (float)shared) / 2), 63) << 1 | shared;
    return (uint8_t)(bits << 1 | bits >> 6);
}

static void quantize_ends(const Task *task, float ends[2][4], ReedBlockLine *line) {
    uint8_t choices[2][2][4] = {{{0}}};
    float misses[2][2] = {{0}};
    for (int i = 0; i < 4; i++) {
        int end = i / 2;
        int shared = i % 2;
        EACH_CHANNEL(c, task) {
            choices[end][shared][c] = quantize(task->mode, c, ends[end][c], shared);
            float miss = (float)choices[end][shared][c] - ends[end][c];

            // What is wholly opaque or clear must stay so.
            bool is_strict = c == 3 && (ends[end][c] < 0.5f || ends[end][c] > UINT8_MAX - 0.5f);
            misses[end][shared] += miss * miss * (is_strict ? 1000.0f : 1);
        }
    }

    for (int end = 0; end < 2; end++) {
        int partner = task->mode == REED_BLOCK_HALVES ? 1 - end : end;
        bool shared = misses[end][1] + misses[partner][1] < misses[end][0] + misses[partner][0];
        memcpy(line->ends[end], choices[end][shared], sizeof line->ends[end]);
    }
}

static Fit fit_between(const Task *task, float ends[2][4]) {
    Fit fit = {.error = 0};
    quantize_ends(task, ends, &fit.line);

    float places[REED_BLOCK_TEXELS] = {0};
    float squares = 1e-6f;
    EACH_CHANNEL(c, task) {
        float from = fit.line.ends[0][c];
        float span = (float)fit.line.ends[1][c] - from;
        squares += span * span;
        EACH_TEXEL(i) {
            places[i] += (task->texels->values[c][i] - from) * span;
        }
    }

    int last = (1 << reed_block_index_bits(task->mode)) - 1;
    float scale = (float)last / squares;
    float step = 64 / (float)last;
    EACH_TEXEL(i) {
        int index = (int)(places[i] * scale + 0.5f);
        index = REED_CLAMP(index, 0, last);
        fit.line.indices[i] = (uint8_t)index;
        fit.weights[i] = (float)(int)((float)index * step + 0.5f) / 64;
    }

    EACH_CHANNEL(c, task) {
        float from = fit.line.ends[0][c];
        float span = (float)fit.line.ends[1][c] - from;
        float misses[REED_BLOCK_TEXELS];
        EACH_TEXEL(i) {
            float value = (float)(int)(from + span * fit.weights[i] + 0.5f);
            misses[i] = (value - task->texels->values[c][i]) * task->members[i];
        }
        fit.error += fit.errors[c] = dot(misses, misses);
    }
    return fit;
}

/// The ends that best suit these weights. False when they are all alike.
static bool solve_ends(const Task *task, const float *weights, float ends[2][4]) {
    float from[REED_BLOCK_TEXELS];
    float to[REED_BLOCK_TEXELS];
    EACH_TEXEL(i) {
        to[i] = weights[i] * task->members[i];
        from[i] = task->members[i] - to[i];
    }

    float from_from = dot(from, from);
    float from_to = dot(from, to);
    float to_to = dot(to, to);
    float determinant = from_from * to_to - from_to * from_to;
    if (determinant < 1e-3f) {
        return false;
    }

    EACH_CHANNEL(c, task) {
        float at_from = dot(from, task->texels->values[c]) / determinant;
        float at_to = dot(to, task->texels->values[c]) / determinant;
        ends[0][c] = REED_CLAMP(at_from * to_to - at_to * from_to, 0, UINT8_MAX);
        ends[1][c] = REED_CLAMP(at_to * from_from - at_from * from_to, 0, UINT8_MAX);
    }
    return true;
}

static Fit fit_along(const Task *task, const Axis *axis) {
    float low = 0;
    float high = 0;
    EACH_TEXEL(i) {
        low = REED_MIN(low, axis->places[i]);
        high = REED_MAX(high, axis->places[i]);
    }

    float ends[2][4];
    EACH_CHANNEL(c, task) {
        ends[0][c] = REED_CLAMP(axis->mean[c] + axis->direction[c] * low, 0, UINT8_MAX);
        ends[1][c] = REED_CLAMP(axis->mean[c] + axis->direction[c] * high, 0, UINT8_MAX);
    }

    Fit fit = fit_between(task, ends);
    if (fit.error < GOOD_ERROR / 2 || !solve_ends(task, fit.weights, ends)) {
        return fit;
    }
    Fit refined = fit_between(task, ends);
    return refined.error < fit.error ? refined : fit;
}

static Fit fit_line(Task task) {
    Axis axis = principal_axis(&task);
    return fit_along(&task, &axis);
}

typedef struct Choice {
    ReedColorBlock block;
    float error;
} Choice;

static void consider(Choice *best, const Task tasks[2], uint32_t shape) {
    Fit first = fit_line(tasks[0]);
    if (first.error >= best->error) {
        return;
    }

    Fit second = fit_line(tasks[1]);
    if (first.error + second.error < best->error) {
        *best =
            (Choice){{tasks[0].mode, shape, {first.line, second.line}}, first.error + second.error};
    }
}

static void consider_split(Choice *best, const Texels *texels, int channel) {
    Texels traded = *texels;
    memcpy(traded.values[channel], texels->values[3], sizeof traded.values[0]);
    memcpy(traded.values[3], texels->values[channel], sizeof traded.values[0]);

    Task tasks[] = {make_task(REED_BLOCK_SPLIT, &traded, 0, 3, UINT16_MAX),
                    make_task(REED_BLOCK_SPLIT, &traded, 3, 4, UINT16_MAX)};
    consider(best, tasks, (uint32_t)(channel + 1) % 4);
}

/// Takes the partition that is most like the two sides of the block's principal axis.
static void consider_halves(Choice *best, const Texels *texels, const Axis *axis) {
    uint32_t sides = 0;
    EACH_TEXEL(i) {
        sides |= (uint32_t)(axis->places[i] > 0) << i;
    }

    uint32_t shape = 0;
    int most_alike = -1;
    for (uint32_t i = 0; i < REED_PARTITION_COUNT; i++) {
        int unlike = __builtin_popcount(sides ^ reed_block_partitions[i]);
        int alike = REED_MAX(unlike, REED_BLOCK_TEXELS - unlike);
        shape = alike > most_alike ? i : shape;
        most_alike = REED_MAX(alike, most_alike);
    }

    uint32_t second = reed_block_partitions[shape];
    Task tasks[] = {make_task(REED_BLOCK_HALVES, texels, 0, 3, ~second),
                    make_task(REED_BLOCK_HALVES, texels, 0, 3, second)};
    consider(best, tasks, shape);
}

float block_fit_colors(const Texels *texels, uint8_t bytes[REED_BLOCK_SIZE]) {
    Task task = make_task(REED_BLOCK_WHOLE, texels, 0, 4, UINT16_MAX);
    Axis axis = principal_axis(&task);
    Fit whole = fit_along(&task, &axis);
    Choice best = {{REED_BLOCK_WHOLE, 0, {whole.line}}, whole.error};
    bool is_opaque = axis.mean[3] == UINT8_MAX;

    if (best.error > GOOD_ERROR && is_opaque) {
        consider_halves(&best, texels, &axis);
    }
    if (best.error > GOOD_ERROR && !is_opaque) {
        consider_split(&best, texels, 3);
    }
    if (best.error > GOOD_ERROR) {
        int worst = whole.errors[1] > whole.errors[0];
        consider_split(&best, texels, whole.errors[2] > whole.errors[worst] ? 2 : worst);
    }

    reed_color_block_pack(best.block, bytes);
    return best.error;
}

/// Eight even steps from the greatest value down to the least.
static float fit_channel(const float *values, uint8_t *bytes) {
    static const uint8_t step_indices[] = {0, 2, 3, 4, 5, 6, 7, 1};
    float high = 0;
    float low = UINT8_MAX;
    EACH_TEXEL(i) {
        high = REED_MAX(high, values[i]);
        low = REED_MIN(low, values[i]);
    }

    float step = (high - low) / 7;
    float scale = high > low ? 1 / step : 0;
    float misses[REED_BLOCK_TEXELS];
    uint64_t bits = (uint64_t)high | (uint64_t)low << 8;
    EACH_TEXEL(i) {
        int steps = (int)((high - values[i]) * scale + 0.5f);
        bits |= (uint64_t)step_indices[steps] << (16 + 3 * i);
        misses[i] = high - (float)steps * step - values[i];
    }

    memcpy(bytes, &bits, sizeof bits);
    return dot(misses, misses);
}

float block_fit_normals(const Texels *texels, uint8_t bytes[REED_BLOCK_SIZE]) {
    return fit_channel(texels->values[0], bytes) +
           fit_channel(texels->values[1], bytes + REED_BLOCK_SIZE / 2);
}
