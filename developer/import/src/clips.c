// Checks the keys that readers give, and lays them out for sampling.
#include "draft.h"

#include <reed/hash.h>

#include <stdlib.h>

void draft_add_clip(Draft *draft, const char *name, float duration) {
    Rig *rig = &draft->rig;
    name = name[0] ? name : reed_arena_format(draft->arena, "clip%u", rig->clips.count);
    REED_ARRAY_PUSH(&rig->clips, (ReedClipData){draft_add_name(draft, name),
                                                isfinite(duration) ? fmaxf(duration, 0) : 0,
                                                rig->channels.count});
}

static uint32_t values_per_key(ReedInterpolation interpolation) {
    return interpolation == REED_INTERPOLATION_CUBIC ? 3 : 1;
}

static bool check_keys(Draft *draft, Keys keys) {
    Rig *rig = &draft->rig;
    const char *clip = draft->strings.text + rig->clips.items[rig->clips.count - 1].name;
    size_t value_count = (size_t)keys.count * values_per_key(keys.interpolation);
    rig->keys_read += value_count;
    if (!draft_check_totals(draft, (Totals){.keys = rig->keys_read})) {
        return false;
    }

    for (uint32_t i = 0; i < keys.count; i++) {
        if (!(fabsf(keys.times[i]) <= COORDINATE_LIMIT) ||
            (i > 0 && keys.times[i] < keys.times[i - 1])) {
            return draft_fail(draft, "the keys of the clip \"%s\" are not in order of time", clip);
        }
    }
    for (const ReedVec4 *value = keys.values; value < keys.values + value_count; value++) {
        if (!(fabsf(value->x) + fabsf(value->y) + fabsf(value->z) + fabsf(value->w) <=
              COORDINATE_LIMIT)) {
            return draft_fail(
                draft, "a key of the clip \"%s\" is not a number, or is over a billion", clip);
        }
    }
    return true;
}

static bool are_equal(ReedVec4 a, ReedVec4 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool is_constant(Keys keys) {
    uint32_t stride = values_per_key(keys.interpolation);
    uint32_t middle = stride / 2;
    bool constant = true;
    for (uint32_t i = 0; constant && keys.count > 1 && i < keys.count * stride; i++) {
        constant =
            are_equal(keys.values[i], i % stride == middle ? keys.values[middle] : (ReedVec4){0});
    }
    return constant;
}

/// Gives where they are in `key_times`. Two keys at one time make a jump, so they are parted.
static uint32_t share_times(Rig *rig, const float *times, uint32_t count) {
    uint32_t first = rig->key_times.count;
    REED_ARRAY_APPEND(&rig->key_times, times, count);
    float *added = rig->key_times.items + first;
    for (uint32_t i = 1; i < count; i++) {
        added[i] = fmaxf(added[i], nextafterf(added[i - 1], INFINITY));
    }

    uint64_t hash = reed_hash_bytes(added, count * sizeof *added, count);
    uint64_t earlier = reed_map_get(&rig->times_by_hash, hash);
    if (earlier > 0 && earlier - 1 + count <= first) {
        rig->key_times.count = first;
        return (uint32_t)earlier - 1;
    }
    reed_map_set(&rig->times_by_hash, hash, first + 1);
    return first;
}

static void align_rotations(ReedVec4 *values, uint32_t count) {
    ReedQuat last = {0};
    for (uint32_t i = 0; i < count; i++) {
        ReedQuat q =
            reed_quat_normalize((ReedQuat){values[i].x, values[i].y, values[i].z, values[i].w});
        bool is_opposite = q.x * last.x + q.y * last.y + q.z * last.z + q.w * last.w < 0;
        last = is_opposite ? (ReedQuat){-q.x, -q.y, -q.z, -q.w} : q;
        values[i] = (ReedVec4){last.x, last.y, last.z, last.w};
    }
}

bool draft_add_channel(Draft *draft, uint32_t target, ReedChannelPath path, Keys keys) {
    Rig *rig = &draft->rig;
    if (!check_keys(draft, keys)) {
        return false;
    }

    uint64_t property = (uint64_t)target * REED_CHANNEL_PATH_COUNT + path;
    if (keys.count == 0 ||
        reed_map_set(&rig->keyed_properties, property, rig->clips.count) == rig->clips.count) {
        return true;
    }

    static const float start = 0;
    if (is_constant(keys)) {
        keys = (Keys){REED_INTERPOLATION_STEP, &start,
                      keys.values + values_per_key(keys.interpolation) / 2, 1};
    }

    ReedChannelData channel = {target,
                               path,
                               keys.interpolation,
                               keys.count,
                               share_times(rig, keys.times, keys.count),
                               rig->key_values.count};
    REED_ARRAY_APPEND(&rig->key_values, keys.values,
                      (size_t)keys.count * values_per_key(keys.interpolation));
    if (path == REED_CHANNEL_ROTATION && keys.interpolation != REED_INTERPOLATION_CUBIC) {
        align_rotations(rig->key_values.items + channel.first_value, keys.count);
    }

    REED_ARRAY_PUSH(&rig->channels, channel);
    rig->clips.items[rig->clips.count - 1].channel_count++;
    if (path != REED_CHANNEL_WEIGHT) {
        rig->nodes.items[target].moves = true;
    }
    return true;
}

static int compare_channels(const void *left, const void *right) {
    const ReedChannelData *a = left;
    const ReedChannelData *b = right;
    const uint32_t keys[][2] = {{a->first_time, b->first_time},
                                {a->interpolation, b->interpolation},
                                {a->path, b->path},
                                {a->target, b->target}};
    for (size_t i = 0; i < REED_COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

void rig_order_channels(Rig *rig) {
    REED_ARRAY_EACH(clip, &rig->clips) {
        if (clip->channel_count > 1) {
            qsort(rig->channels.items + clip->first_channel, clip->channel_count,
                  sizeof(ReedChannelData), compare_channels);
        }
    }
}
