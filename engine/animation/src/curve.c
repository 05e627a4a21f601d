// Samples one channel as glTF says.
#include "clip.h"

#include <stdlib.h>

static uint32_t search(const float *times, uint32_t last, float time) {
    uint32_t low = 0;
    while (last - low > 1) {
        uint32_t middle = low + (last - low) / 2;
        *(times[middle] <= time ? &low : &last) = middle;
    }
    return low;
}

Cursor cursor_at(const float *times, uint32_t key_count, float time) {
    uint32_t last = key_count - 1;
    if (time <= times[0]) {
        return (Cursor){times, 0, 0};
    }
    if (time >= times[last]) {
        return (Cursor){times, last - 1, 1};
    }

    // Most keys are evenly spaced, and then this guess spares the search.
    uint32_t key = (uint32_t)((time - times[0]) / (times[last] - times[0]) * (float)last);
    if (key >= last || times[key] > time || times[key + 1] <= time) {
        key = search(times, last, time);
    }
    return (Cursor){times, key, (time - times[key]) / (times[key + 1] - times[key])};
}

Curve curve_of(const ReedModelData *model, const ReedChannelData *channel) {
    return (Curve){channel->target,
                   channel->path,
                   channel->interpolation,
                   channel->key_count,
                   model->key_times + channel->first_time,
                   model->key_values + channel->first_value};
}

static ReedVec4 weigh(ReedVec4 a, float a_weight, ReedVec4 b, float b_weight) {
    return (ReedVec4){a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
                      a.z * a_weight + b.z * b_weight, a.w * a_weight + b.w * b_weight};
}

static ReedVec4 sample_cubic(const Curve *curve, Cursor cursor) {
    const ReedVec4 *from = &curve->values[3 * (size_t)cursor.key + 1];
    const ReedVec4 *to = from + 3;
    float interval = curve->times[cursor.key + 1] - curve->times[cursor.key];
    float t = cursor.fraction;
    float arrival = t * t * (3 - 2 * t);

    ReedVec4 tangents = weigh(from[1], t * (1 - t) * (1 - t), to[-1], t * t * (t - 1));
    return weigh(weigh(*from, 1 - arrival, *to, arrival), 1, tangents, interval);
}

static ReedVec4 interpolate(const Curve *curve, float time) {
    if (curve->key_count == 1) {
        return curve->values[curve->interpolation == REED_INTERPOLATION_CUBIC];
    }

    Cursor cursor = cursor_at(curve->times, curve->key_count, time);
    const ReedVec4 *from = &curve->values[cursor.key];
    if (curve->interpolation == REED_INTERPOLATION_STEP) {
        return from[time >= curve->times[cursor.key + 1]];
    }
    if (curve->interpolation == REED_INTERPOLATION_CUBIC) {
        return sample_cubic(curve, cursor);
    }
    return curve->path == REED_CHANNEL_ROTATION
               ? vec4_of(reed_quat_slerp(quat_of(from[0]), quat_of(from[1]), cursor.fraction))
               : weigh(from[0], 1 - cursor.fraction, from[1], cursor.fraction);
}

ReedVec4 curve_sample(const Curve *curve, float time) {
    ReedVec4 value = interpolate(curve, time);
    return curve->path == REED_CHANNEL_ROTATION ? vec4_of(reed_quat_normalize(quat_of(value)))
                                                : value;
}

static int compare_times(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static uint32_t sort_without_repeats(float *times, uint32_t count) {
    qsort(times, count, sizeof *times, compare_times);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (times[i] != times[kept - 1]) {
            times[kept++] = times[i];
        }
    }
    return kept;
}

const float *curves_merge_times(ReedArena *arena, const Curve *const *curves, uint32_t count,
                                uint32_t *key_count) {
    REED_ARRAY(float) all = {0};
    const Curve *longest = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (curves[i] && (!longest || curves[i]->times != longest->times ||
                          curves[i]->key_count != longest->key_count)) {
            REED_ARRAY_APPEND(&all, curves[i]->times, curves[i]->key_count);
            longest = !longest || curves[i]->key_count > longest->key_count ? curves[i] : longest;
        }
    }
    if (!longest) {
        *key_count = 0;
        return NULL;
    }

    // Strips that keep the same array share one search when they are sampled.
    *key_count = sort_without_repeats(all.items, all.count);
    const float *times = *key_count == longest->key_count
                             ? longest->times
                             : reed_arena_copy(arena, all.items, *key_count * sizeof(float));
    REED_ARRAY_FREE(&all);
    return times;
}
