#include "posing.h"

uint32_t node_named(const ReedModelData *model, const char *name) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (strcmp(model->strings + model->nodes[i].name, name) == 0) {
            return i;
        }
    }
    fail_msg("no node is called %s", name);
    return 0;
}

const ReedClipData *clip_named(const ReedModelData *model, const char *name) {
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (strcmp(model->strings + model->clips[i].name, name) == 0) {
            return &model->clips[i];
        }
    }
    fail_msg("no clip is called %s", name);
    return model->clips;
}

static ReedVec4 add_scaled(ReedVec4 a, ReedVec4 b, float factor) {
    return (ReedVec4){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor,
                      a.w + b.w * factor};
}

static ReedQuat to_rotation(ReedVec4 value) {
    return reed_quat_normalize((ReedQuat){value.x, value.y, value.z, value.w});
}

static ReedVec4 channel_at(const ReedModelData *model, const ReedChannelData *channel, float time) {
    const float *times = model->key_times + channel->first_time;
    size_t key = 0;
    while (key + 1 < channel->key_count && times[key + 1] <= time) {
        key++;
    }

    bool is_cubic = channel->interpolation == REED_INTERPOLATION_CUBIC;
    const ReedVec4 *value =
        model->key_values + channel->first_value + (is_cubic ? 3 * key + 1 : key);
    if (time <= times[key] || key + 1 == channel->key_count ||
        channel->interpolation == REED_INTERPOLATION_STEP) {
        return *value;
    }

    float span = times[key + 1] - times[key];
    float t = (time - times[key]) / span;
    if (is_cubic) {
        ReedVec4 sum = add_scaled((ReedVec4){0}, value[0], 2 * t * t * t - 3 * t * t + 1);
        sum = add_scaled(sum, value[1], span * (t * t * t - 2 * t * t + t));
        sum = add_scaled(sum, value[3], 3 * t * t - 2 * t * t * t);
        return add_scaled(sum, value[2], span * (t * t * t - t * t));
    }
    if (channel->path == REED_CHANNEL_ROTATION) {
        ReedQuat q = reed_quat_slerp(to_rotation(value[0]), to_rotation(value[1]), t);
        return (ReedVec4){q.x, q.y, q.z, q.w};
    }
    return add_scaled(add_scaled(value[0], value[0], -t), value[1], t);
}

ReedPose pose_at(const ReedModelData *model, const ReedClipData *clip, float time) {
    ReedArena *arena = test_arena();
    ReedNodeData *nodes = reed_arena_copy(arena, model->nodes, model->node_count * sizeof *nodes);
    ReedMorphData *morphs =
        reed_arena_copy(arena, model->morphs, model->morph_count * sizeof *morphs);

    for (uint32_t i = 0; clip && i < clip->channel_count; i++) {
        const ReedChannelData *channel = &model->channels[clip->first_channel + i];
        ReedVec4 value = channel_at(model, channel, time);
        if (channel->path == REED_CHANNEL_WEIGHT) {
            morphs[channel->target].weight = value.x;
        } else if (channel->path == REED_CHANNEL_ROTATION) {
            nodes[channel->target].rotation = to_rotation(value);
        } else if (channel->path == REED_CHANNEL_SCALE) {
            nodes[channel->target].scale = reed_vec3(value.x, value.y, value.z);
        } else {
            nodes[channel->target].translation = reed_vec3(value.x, value.y, value.z);
        }
    }

    ReedModelData moved = *model;
    moved.nodes = nodes;
    moved.morphs = morphs;
    return reed_model_make_rest_pose(&moved, arena);
}
