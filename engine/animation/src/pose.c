// Computes a pose from its recipe. Each block of eight nodes is sampled, blended, layered and
// placed before the next is begun, so nothing but the result is ever written to memory.
#include "internal.h"

#define SAMPLE_LIMIT (TRACK_LIMIT * REED_BLEND_CLIP_LIMIT)

/// A column of a matrix, and a number that is not used.
typedef float Column __attribute__((vector_size(4 * sizeof(float)), aligned(4), may_alias));

typedef struct Posing {
    const Recipe *recipe;
    const Sample *samples;
    Cursor cursors[SAMPLE_LIMIT]; ///< For each sample, its last search.
} Posing;

/// The three axes and the origin of eight nodes.
typedef struct Matrices {
    Triples columns[4];
} Matrices;

INLINE Cursor seek(const Strip *strip, float time, Cursor *last) {
    if (last->times != strip->times) {
        *last = cursor_at(strip->times, strip->key_count, time);
    }
    return *last;
}

INLINE Triples sample_triples(const Strip *strip, Cursor cursor) {
    const Triples *keys = (const Triples *)strip->keys + cursor.key;
    return triples_add_scaled(keys[0], triples_subtract(keys[1], keys[0]),
                              lanes_of(cursor.fraction));
}

INLINE Rotations sample_rotations(const Strip *strip, Cursor cursor) {
    const RotationKey *keys = (const RotationKey *)strip->keys + cursor.key;
    Lanes from = slerp_weight(keys->arc_squared, 1 - cursor.fraction);
    Lanes to = slerp_weight(keys->arc_squared, cursor.fraction);
    return rotations_add_scaled(rotations_scale(keys[0].value, from * keys->arc_over_sine),
                                keys[1].value, to * keys->arc_over_sine);
}

/// What is done to single nodes, and to few blocks.
static void retouch(const Recipe *recipe, const Sample *sample, uint32_t number, Block *block) {
    const ClipBlock *source = &sample->clip->blocks[number];
    for (const Curve *curve = source->loose; curve < source->loose + source->loose_count; curve++) {
        block_set(block, curve->target % LANE_COUNT, curve->path,
                  curve_sample(curve, sample->time));
    }
    if (recipe->holds_root && recipe->rig->root.node / LANE_COUNT == number) {
        root_hold(&recipe->rig->root, recipe->root_turns, &source->first, block);
    }
}

INLINE Block sample_block(Posing *posing, uint32_t index, uint32_t number) {
    const Sample *sample = &posing->samples[index];
    const ClipBlock *source = &sample->clip->blocks[number];
    const Strip *position = &source->strips[REED_CHANNEL_TRANSLATION];
    const Strip *rotation = &source->strips[REED_CHANNEL_ROTATION];
    const Strip *scale = &source->strips[REED_CHANNEL_SCALE];
    Cursor *last = &posing->cursors[index];

    Block block;
    block.position = position->times ? sample_triples(position, seek(position, sample->time, last))
                                     : source->first.position;
    block.rotation = rotation->times
                         ? sample_rotations(rotation, seek(rotation, sample->time, last))
                         : source->first.rotation;
    block.scale =
        scale->times ? sample_triples(scale, seek(scale, sample->time, last)) : source->first.scale;

    if (source->loose_count > 0 || posing->recipe->holds_root) {
        Block retouched = block;
        retouch(posing->recipe, sample, number, &retouched);
        return retouched;
    }
    return block;
}

/// Each rotation joins the sum on the sum's own side, so that blends go the short way round.
INLINE Block block_add_scaled(Block sum, Block block, Lanes weight) {
    LaneBits signs = (LaneBits)rotations_dot(sum.rotation, block.rotation) & INT32_MIN;
    return (Block){
        triples_add_scaled(sum.position, block.position, weight),
        rotations_add_scaled(sum.rotation, block.rotation, (Lanes)((LaneBits)weight ^ signs)),
        triples_add_scaled(sum.scale, block.scale, weight)};
}

INLINE Block block_difference(Block block, Block from) {
    return (Block){triples_subtract(block.position, from.position),
                   rotations_multiply(rotations_inverse(from.rotation), block.rotation),
                   triples_subtract(block.scale, from.scale)};
}

INLINE Block block_add_difference(Block block, Block difference) {
    return (Block){triples_add_scaled(block.position, difference.position, lanes_of(1)),
                   rotations_multiply(block.rotation, difference.rotation),
                   triples_add_scaled(block.scale, difference.scale, lanes_of(1))};
}

/// Lays the samples from `begin` to `end`, which are of one layer, over `below`. Whatever weight
/// they do not take, for a node that they mask or have no curve for, stays with `below`.
INLINE Block add_layer(Posing *posing, uint32_t begin, uint32_t end, uint32_t number, Block below) {
    const Layer *layer = &posing->recipe->rig->layers[posing->samples[begin].layer];
    Lanes mask = layer->mask ? layer->mask[number] : lanes_of(1);
    Lanes left = lanes_of(1);
    Block sum = {0};

    for (uint32_t i = begin; i < end; i++) {
        const ClipBlock *source = &posing->samples[i].clip->blocks[number];
        Lanes weight = mask * source->covers * posing->samples[i].weight;
        Block block = sample_block(posing, i, number);
        sum = block_add_scaled(
            sum, layer->is_additive ? block_difference(block, source->first) : block, weight);
        left -= weight;
    }

    sum = block_add_scaled(sum, layer->is_additive ? (Block){.rotation.w = lanes_of(1)} : below,
                           left);
    sum.rotation = rotations_normalize(sum.rotation);
    return layer->is_additive ? block_add_difference(below, sum) : sum;
}

static uint32_t end_of_layer(const Posing *posing, uint32_t begin) {
    uint32_t end = begin + 1;
    while (end < posing->recipe->sample_count &&
           posing->samples[end].layer == posing->samples[begin].layer) {
        end++;
    }
    return end;
}

/// As reed_affine_compose.
INLINE Matrices block_matrices(Block block) {
    Rotations q = block.rotation;
    Triples s = block.scale;
    Lanes x2 = q.x + q.x;
    Lanes y2 = q.y + q.y;
    Lanes z2 = q.z + q.z;
    return (Matrices){{
        {(1 - q.y * y2 - q.z * z2) * s.x, (q.x * y2 + q.w * z2) * s.x, (q.x * z2 - q.w * y2) * s.x},
        {(q.x * y2 - q.w * z2) * s.y, (1 - q.x * x2 - q.z * z2) * s.y, (q.y * z2 + q.w * x2) * s.y},
        {(q.x * z2 + q.w * y2) * s.z, (q.y * z2 - q.w * x2) * s.z, (1 - q.x * x2 - q.y * y2) * s.z},
        block.position,
    }};
}

INLINE Column transform_lane(const Column axes[3], const Triples *column, uint32_t lane) {
    return axes[0] * column->x[lane] + axes[1] * column->y[lane] + axes[2] * column->z[lane];
}

/// As reed_affine_multiply. A matrix is read in the same three pieces in which it was written, as
/// a read that straddles two recent writes has to wait for them.
INLINE void place_node(const ReedAffine *parent, const Matrices *local, uint32_t lane,
                       ReedAffine *result) {
    const Column *in = (const Column *)parent;
    Column axes[] = {in[0], __builtin_shufflevector(in[0], in[1], 3, 4, 5, 6),
                     __builtin_shufflevector(in[1], in[2], 2, 3, 4, 5)};
    Column x = transform_lane(axes, &local->columns[0], lane);
    Column y = transform_lane(axes, &local->columns[1], lane);
    Column z = transform_lane(axes, &local->columns[2], lane);
    Column origin = transform_lane(axes, &local->columns[3], lane) +
                    __builtin_shufflevector(in[2], in[2], 1, 2, 3, 0);

    Column *out = (Column *)result;
    out[0] = __builtin_shufflevector(x, y, 0, 1, 2, 4);
    out[1] = __builtin_shufflevector(y, z, 1, 2, 4, 5);
    out[2] = __builtin_shufflevector(z, origin, 2, 4, 5, 6);
}

static void pose_nodes(Posing *posing) {
    static const ReedAffine identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const Recipe *recipe = posing->recipe;
    const Skeleton *skeleton = recipe->rig->skeleton;
    const ReedNodeData *nodes = skeleton->model->nodes;
    uint32_t node_count = skeleton->model->node_count;
    ReedAffine *places = recipe->pose.nodes;

    for (uint32_t number = 0; number < block_count_for(node_count); number++) {
        Block block = skeleton->rest[number];
        for (uint32_t begin = 0, end; begin < recipe->sample_count; begin = end) {
            end = end_of_layer(posing, begin);
            block = add_layer(posing, begin, end, number, block);
        }

        Matrices local = block_matrices(block);
        uint32_t first = number * LANE_COUNT;
        for (uint32_t lane = 0; lane < REED_MIN(node_count - first, LANE_COUNT); lane++) {
            uint32_t parent = nodes[first + lane].parent;
            place_node(parent == NONE ? &identity : &places[parent], &local, lane,
                       &places[first + lane]);
        }
    }
}

/// Layers work as they do for nodes, but masks do not apply.
static float pose_morph(const Posing *posing, uint32_t morph) {
    const Rig *rig = posing->recipe->rig;
    float result = rig->skeleton->model->morphs[morph].weight;
    float below = result;

    for (uint32_t i = 0; i < posing->recipe->sample_count; i++) {
        const Sample *sample = &posing->samples[i];
        const Curve *curve = sample->clip->morphs[morph];
        below = i > 0 && sample->layer != sample[-1].layer ? result : below;
        if (curve) {
            float from = rig->layers[sample->layer].is_additive ? curve_sample(curve, 0).x : below;
            result += (curve_sample(curve, sample->time).x - from) * sample->weight;
        }
    }
    return result;
}

void pose_compute(const Recipes *recipes, const Recipe *recipe) {
    Posing posing;
    posing.recipe = recipe;
    posing.samples =
        recipe->sample_count > 0 ? &recipes->samples.items[recipe->first_sample] : NULL;
    for (uint32_t i = 0; i < recipe->sample_count; i++) {
        posing.cursors[i] = (Cursor){0};
    }
    pose_nodes(&posing);

    const Skeleton *skeleton = recipe->rig->skeleton;
    for (uint32_t morph = 0; morph < skeleton->model->morph_count; morph++) {
        recipe->pose.weights[morph] = pose_morph(&posing, morph);
    }
    for (uint32_t i = 0; i < recipe->morph_count; i++) {
        MorphWeight hand = recipes->morphs.items[recipe->first_morph + i];
        for (uint32_t morph = hand.morph; morph != NONE; morph = skeleton->next_namesake[morph]) {
            recipe->pose.weights[morph] = hand.weight;
        }
    }
}
