// From glTF's animations to clips.
#include "gltf.h"

typedef struct Sampler {
    ReedInterpolation interpolation;
    Elements times, output;
} Sampler;

static Elements read_times(Gltf *gltf, Json sampler) {
    return gltf_read_numbers(gltf, gltf_require(gltf, "accessors", sampler, "input"), 1, 1);
}

/// Each key holds `per_key` elements of `width` numbers, or three times as many if it is cubic.
static Sampler read_sampler(Gltf *gltf, Json source, uint32_t width, uint32_t per_key) {
    static const char *const names[] = {[REED_INTERPOLATION_STEP] = "STEP",
                                        [REED_INTERPOLATION_LINEAR] = "LINEAR",
                                        [REED_INTERPOLATION_CUBIC] = "CUBICSPLINE"};
    Sampler sampler = {
        gltf_choose(source, "interpolation", "LINEAR", names, REED_COUNT(names)),
        read_times(gltf, source),
        gltf_read_numbers(gltf, gltf_require(gltf, "accessors", source, "output"), width, width)};

    uint64_t needed = (uint64_t)sampler.times.count * per_key *
                      (sampler.interpolation == REED_INTERPOLATION_CUBIC ? 3 : 1);
    if (sampler.interpolation == REED_INTERPOLATION_COUNT) {
        gltf_fail(gltf, source, "\"interpolation\" must be STEP, LINEAR or CUBICSPLINE");
    } else if (sampler.output.count != needed) {
        gltf_fail(gltf, source, "a sampler's %u keys need %llu values, but it has %u",
                  sampler.times.count, (unsigned long long)needed, sampler.output.count);
    }
    return sampler;
}

/// Adds a channel for each of `target_count` targets, whose values alternate in the sampler.
static void add_channels(Gltf *gltf, Sampler sampler, ReedChannelPath path, uint32_t first_target,
                         uint32_t target_count) {
    Elements output = sampler.output;
    uint32_t count = output.count / target_count;
    ReedVec4 *values = REED_NEW_ARRAY(ReedVec4, count);

    for (uint32_t target = 0; target < target_count && !gltf->failed; target++) {
        for (size_t i = 0; i < count; i++) {
            memcpy(&values[i], output.numbers + (i * target_count + target) * output.width,
                   output.width * sizeof(float));
        }
        Keys keys = {sampler.interpolation, sampler.times.numbers, values, sampler.times.count};
        gltf->failed = !draft_spend(gltf->draft, STEP_COST) ||
                       !draft_add_channel(gltf->draft, first_target + target, path, keys);
    }
    reed_free(values);
}

static void add_channel(Gltf *gltf, Json channel, Json samplers) {
    static const char *const paths[] = {[REED_CHANNEL_TRANSLATION] = "translation",
                                        [REED_CHANNEL_ROTATION] = "rotation",
                                        [REED_CHANNEL_SCALE] = "scale",
                                        [REED_CHANNEL_WEIGHT] = "weights"};
    static const uint32_t widths[] = {3, 4, 3, 1};

    // The format has a reader pass over a channel with no node, which is an extension's.
    Json target = reed_json_member(channel, "target");
    ReedChannelPath path = gltf_choose(target, "path", "", paths, REED_COUNT(paths));
    uint32_t node =
        gltf_find_node(gltf, gltf_follow(gltf, "nodes", reed_json_member(target, "node")));
    if (node == REED_NO_NODE || path == REED_CHANNEL_PATH_COUNT) {
        return;
    }

    Json sampler = reed_json_item(samplers, gltf_whole(gltf, channel, "sampler", UINT32_MAX));
    if (!sampler) {
        gltf_fail(gltf, channel, "a channel names no sampler of its animation");
        return;
    }

    const Node *owner = &gltf->draft->rig.nodes.items[node];
    uint32_t first = path == REED_CHANNEL_WEIGHT ? owner->first_morph : node;
    uint32_t count = path == REED_CHANNEL_WEIGHT ? owner->morph_count : 1;
    if (count > 0) {
        add_channels(gltf, read_sampler(gltf, sampler, widths[path], count), path, first, count);
    }
}

static float last_key_time(Gltf *gltf, Json samplers) {
    float last = 0;
    for (uint32_t i = 0; i < samplers->count; i++) {
        Elements times = read_times(gltf, &samplers->items[i]);
        last = times.count > 0 ? fmaxf(last, times.numbers[times.count - 1]) : last;
    }
    return last;
}

void gltf_add_clips(Gltf *gltf) {
    Json animations = gltf_list(gltf, gltf->root, "animations");
    for (uint32_t i = 0; i < animations->count && !gltf->failed; i++) {
        Json animation = &animations->items[i];
        Json samplers = gltf_list(gltf, animation, "samplers");
        draft_add_clip(gltf->draft, gltf_name(animation), last_key_time(gltf, samplers));

        Json channels = gltf_list(gltf, animation, "channels");
        for (uint32_t j = 0; j < channels->count && !gltf->failed; j++) {
            add_channel(gltf, &channels->items[j], samplers);
        }
    }
}
