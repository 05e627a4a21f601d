// Lays a clip out in blocks of eight nodes. A linear curve keeps its shape when keys are added to
// it, so those of a block can be given the same keys, and then sampled as one.
#include "clip.h"

#include <stdio.h>

/// The curves of one block's nodes; null where there is none.
typedef struct BlockCurves {
    const Curve *of[NODE_PATH_COUNT][LANE_COUNT];
} BlockCurves;

static void list_morphs(Skeleton *skeleton) {
    const ReedModelData *model = skeleton->model;
    skeleton->next_namesake = REED_ARENA_NEW(&skeleton->arena, uint32_t, model->morph_count);

    for (uint32_t i = 0; i < model->morph_count; i++) {
        char numbered[32];
        snprintf(numbered, sizeof numbered, "morph%u", i);
        const char *name = model->strings + model->morphs[i].name;
        name = *name ? name : numbered;
        names_add(&skeleton->morphs, reed_name(name));

        uint32_t first = names_find(&skeleton->morphs, name);
        skeleton->next_namesake[i] = NONE;
        if (first != i) {
            skeleton->next_namesake[i] = skeleton->next_namesake[first];
            skeleton->next_namesake[first] = i;
        }
    }
}

void skeleton_create(Skeleton *skeleton, ReedName path, const ReedModelData *model) {
    *skeleton = (Skeleton){path, model};
    ReedArena *arena = &skeleton->arena;
    uint32_t block_count = block_count_for(model->node_count);
    skeleton->rest = REED_ARENA_NEW(arena, Block, block_count);
    skeleton->clips = REED_ARENA_NEW(arena, const Clip *, model->clip_count);
    skeleton->rest_places = REED_ARENA_NEW(arena, ReedAffine, model->node_count);
    reed_model_rest_pose(
        model, (ReedPose){skeleton->rest_places, REED_ARENA_NEW(arena, float, model->morph_count)});

    for (uint32_t i = 0; i < block_count; i++) {
        skeleton->rest[i].rotation.w = lanes_of(1);
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ReedNodeData *node = &model->nodes[i];
        Block *block = &skeleton->rest[i / LANE_COUNT];
        triples_set(&block->position, i % LANE_COUNT, node->translation);
        rotations_set(&block->rotation, i % LANE_COUNT, reed_quat_normalize(node->rotation));
        triples_set(&block->scale, i % LANE_COUNT, node->scale);
        names_add(&skeleton->bones, reed_name(model->strings + node->name));
    }
    list_morphs(skeleton);
}

void skeleton_free(Skeleton *skeleton) {
    names_free(&skeleton->bones);
    names_free(&skeleton->morphs);
    reed_arena_free(&skeleton->arena);
}

/// Puts `next` on the side of `key`, and notes the angle between them.
static void join_rotation_keys(RotationKey *key, Rotations *next) {
    Lanes dot = rotations_dot(key->value, *next);
    Lanes side;
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        float arc = acosf(fminf(fabsf(dot[lane]), 1));
        key->arc_squared[lane] = arc * arc;
        side[lane] = dot[lane] < 0 ? -1 : 1;
    }
    key->arc_over_sine = 1 / slerp_weight(key->arc_squared, 1);
    *next = rotations_scale(*next, side);
}

static Strip create_strip(ReedArena *arena, const Block *first, ReedChannelPath path,
                          const Curve *const curves[LANE_COUNT]) {
    Strip strip = {0};
    strip.times = curves_merge_times(arena, curves, LANE_COUNT, &strip.key_count);
    bool turns = path == REED_CHANNEL_ROTATION;
    RotationKey *rotations = REED_ARENA_NEW(arena, RotationKey, turns ? strip.key_count : 0);
    Triples *triples = REED_ARENA_NEW(arena, Triples, turns ? 0 : strip.key_count);
    strip.keys = turns ? (const void *)rotations : triples;

    for (uint32_t key = 0; key < strip.key_count; key++) {
        Block block = *first;
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            if (curves[lane]) {
                block_set(&block, lane, path, curve_sample(curves[lane], strip.times[key]));
            }
        }

        if (turns && key > 0) {
            join_rotation_keys(&rotations[key - 1], &block.rotation);
        }
        if (turns) {
            rotations[key].value = block.rotation;
        } else {
            triples[key] = path == REED_CHANNEL_SCALE ? block.scale : block.position;
        }
    }
    return strip;
}

static void fill_block(ReedArena *arena, ClipBlock *block, const BlockCurves *curves) {
    Curve loose[NODE_PATH_COUNT * LANE_COUNT];
    BlockCurves linear = {0};
    for (uint32_t i = 0; i < REED_COUNT(loose); i++) {
        uint32_t lane = i % LANE_COUNT;
        const Curve *curve = curves->of[i / LANE_COUNT][lane];
        if (!curve) {
            continue;
        }

        block->covers[lane] = 1;
        block_set(&block->first, lane, curve->path, curve_sample(curve, 0));
        if (curve->key_count > 1 && curve->interpolation == REED_INTERPOLATION_LINEAR) {
            linear.of[curve->path][lane] = curve;
        } else if (curve->key_count > 1) {
            loose[block->loose_count++] = *curve;
        }
    }

    block->loose = reed_arena_copy(arena, loose, block->loose_count * sizeof(Curve));
    for (ReedChannelPath path = 0; path < NODE_PATH_COUNT; path++) {
        block->strips[path] = create_strip(arena, &block->first, path, linear.of[path]);
    }
}

const Clip *clip_create(ReedArena *arena, const Skeleton *skeleton, const Curves *curves,
                        float duration) {
    uint32_t block_count = block_count_for(skeleton->model->node_count);
    Curve *kept = REED_ARENA_NEW(arena, Curve, curves->count);
    Clip *clip = REED_ARENA_NEW(arena, Clip, 1);
    *clip = (Clip){duration, REED_ARENA_NEW(arena, ClipBlock, block_count),
                   REED_ARENA_NEW(arena, const Curve *, skeleton->model->morph_count), kept,
                   curves->count};

    BlockCurves *sorted = REED_NEW_ARRAY(BlockCurves, block_count + 1);
    for (uint32_t i = 0; i < curves->count; i++) {
        Curve *curve = &kept[i];
        *curve = curves->items[i];
        if (curve->path == REED_CHANNEL_WEIGHT) {
            clip->morphs[curve->target] = curve;
        } else {
            sorted[curve->target / LANE_COUNT].of[curve->path][curve->target % LANE_COUNT] = curve;
        }
    }

    for (uint32_t i = 0; i < block_count; i++) {
        clip->blocks[i].first = skeleton->rest[i];
        fill_block(arena, &clip->blocks[i], &sorted[i]);
    }
    reed_free(sorted);
    return clip;
}

const Clip *skeleton_clip(Skeleton *skeleton, uint32_t number) {
    if (skeleton->clips[number]) {
        return skeleton->clips[number];
    }

    const ReedModelData *model = skeleton->model;
    const ReedClipData *data = &model->clips[number];
    Curves curves = {0};
    for (uint32_t i = 0; i < data->channel_count; i++) {
        REED_ARRAY_PUSH(&curves, curve_of(model, &model->channels[data->first_channel + i]));
    }

    skeleton->clips[number] = clip_create(&skeleton->arena, skeleton, &curves, data->duration);
    REED_ARRAY_FREE(&curves);
    return skeleton->clips[number];
}

const Curve *clip_find_curve(const Clip *clip, uint32_t node, ReedChannelPath path) {
    for (uint32_t i = 0; i < clip->curve_count; i++) {
        if (clip->curves[i].target == node && clip->curves[i].path == path) {
            return &clip->curves[i];
        }
    }
    return NULL;
}
