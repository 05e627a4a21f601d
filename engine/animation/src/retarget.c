// Makes a clip of one skeleton into a clip of another. In the model's space, each bone turns from
// its posture as its leader turns from rest, so the two may have any axes. Bones keep their own
// lengths, and what travels does so in proportion to the skeletons' sizes.
#include "clip.h"

/// A bone lower than this share of its skeleton's height does not tell how long the legs are.
#define LEAST_HIP_HEIGHT 0.1f

/// How densely a bone is sampled when it stands in for several.
#define JOINED_KEYS_A_SECOND 120
#define JOINED_KEY_LIMIT 65536

#define SEVERAL (NONE - 1)

typedef struct NodeCurves {
    const Curve *of[NODE_PATH_COUNT];
} NodeCurves;

/// The making of one clip.
typedef struct Fitting {
    const Retargeting *retargeting;
    ReedArena *arena;
    float duration;
    NodeCurves *sources;
    Curves curves;
} Fitting;

/// Turns a source's value into a target's: `before × value × after` for a rotation, and otherwise
/// `linear` applied to it.
typedef struct Conversion {
    ReedQuat before, after;
    ReedAffine linear;
} Conversion;

static uint32_t parent_of(const Skeleton *skeleton, uint32_t node) {
    return skeleton->model->nodes[node].parent;
}

static ReedAffine rest_place(const Skeleton *skeleton, uint32_t node) {
    return node == NONE ? REED_AFFINE_IDENTITY : skeleton->rest_places[node];
}

static ReedQuat rest_turn(const Skeleton *skeleton, uint32_t node) {
    ReedAffine place = rest_place(skeleton, node);
    ReedVec3 position;
    ReedQuat rotation;
    ReedVec3 scale;
    reed_affine_decompose(&place, &position, &rotation, &scale);
    return rotation;
}

/// The nearest node above `node` that has a leader, or NONE.
static uint32_t led_ancestor(const Retargeting *retargeting, uint32_t node) {
    do {
        node = parent_of(retargeting->target, node);
    } while (node != NONE && retargeting->leaders[node] == NONE);
    return node;
}

static ReedVec3 direction_between(const Skeleton *skeleton, uint32_t from, uint32_t to) {
    return reed_vec3_normalize(
        reed_vec3_subtract(skeleton->rest_places[to].origin, skeleton->rest_places[from].origin));
}

/// The least turn that points a bone at its child as their leaders point.
static ReedQuat limb_alignment(const Retargeting *retargeting, uint32_t node, uint32_t child,
                               ReedQuat inherited) {
    ReedVec3 from =
        reed_quat_rotate(inherited, direction_between(retargeting->target, node, child));
    ReedVec3 to = direction_between(retargeting->source, retargeting->leaders[node],
                                    retargeting->leaders[child]);
    ReedVec3 axis = reed_vec3_cross(from, to);
    ReedQuat arc = {axis.x, axis.y, axis.z, 1 + reed_vec3_dot(from, to)};
    return reed_quat_multiply(reed_quat_normalize(arc), inherited);
}

static void find_postures(Retargeting *retargeting, bool aligns_limbs) {
    uint32_t count = retargeting->target->model->node_count;
    uint32_t *only_children = REED_NEW_ARRAY(uint32_t, count + 1);
    for (uint32_t node = 0; node < count; node++) {
        only_children[node] = NONE;
        uint32_t above =
            retargeting->leaders[node] != NONE ? led_ancestor(retargeting, node) : NONE;
        if (above != NONE) {
            only_children[above] = only_children[above] == NONE ? node : SEVERAL;
        }
    }

    // The line from the topmost bone to its child is no limb, and aligning it would tilt the body.
    ReedQuat *turns = retargeting->postures;
    for (uint32_t node = 0; node < count; node++) {
        uint32_t parent = parent_of(retargeting->target, node);
        turns[node] = parent == NONE ? REED_QUAT_IDENTITY : turns[parent];
        if (aligns_limbs && only_children[node] < SEVERAL &&
            led_ancestor(retargeting, node) != NONE) {
            turns[node] = limb_alignment(retargeting, node, only_children[node], turns[node]);
        }
    }
    for (uint32_t node = 0; node < count; node++) {
        turns[node] = reed_quat_multiply(turns[node], rest_turn(retargeting->target, node));
    }
    reed_free(only_children);
}

/// Goes by the height of the hips, which keeps feet on the ground.
static float find_size_ratio(const Retargeting *retargeting) {
    const uint32_t *leaders = retargeting->leaders;
    uint32_t count = retargeting->target->model->node_count;
    float top = 0;
    for (uint32_t node = 0; node < count; node++) {
        top = fmaxf(top, rest_place(retargeting->source, leaders[node]).origin.y);
    }

    for (uint32_t node = 0; node < count; node++) {
        float source_height = rest_place(retargeting->source, leaders[node]).origin.y;
        float target_height = rest_place(retargeting->target, node).origin.y;
        if (source_height > top * LEAST_HIP_HEIGHT && target_height > 0) {
            return target_height / source_height;
        }
    }
    return 1;
}

void retargeting_prepare(Retargeting *retargeting, ReedArena *arena, bool aligns_limbs) {
    retargeting->postures = REED_ARENA_NEW(arena, ReedQuat, retargeting->target->model->node_count);
    find_postures(retargeting, aligns_limbs);
    retargeting->size_ratio = find_size_ratio(retargeting);
}

/// For rotations of the node's leader that are given in the space of the source's node `frame`.
static Conversion rotation_conversion(const Retargeting *retargeting, uint32_t node,
                                      uint32_t frame) {
    uint32_t parent = parent_of(retargeting->target, node);
    ReedQuat above = parent == NONE ? REED_QUAT_IDENTITY : retargeting->postures[parent];
    ReedQuat leader = rest_turn(retargeting->source, retargeting->leaders[node]);
    return (Conversion){
        reed_quat_multiply(reed_quat_inverse(above), rest_turn(retargeting->source, frame)),
        reed_quat_multiply(reed_quat_inverse(leader), retargeting->postures[node])};
}

/// The same for positions; `rest` is the leader's.
static Conversion position_conversion(const Retargeting *retargeting, uint32_t node, uint32_t frame,
                                      ReedVec3 rest) {
    ReedAffine above = rest_place(retargeting->target, parent_of(retargeting->target, node));
    ReedAffine into = REED_AFFINE_IDENTITY;
    reed_affine_invert(&above, &into);

    float ratio = retargeting->size_ratio;
    ReedAffine resize = {{ratio, 0, 0}, {0, ratio, 0}, {0, 0, ratio}};
    ReedAffine from = rest_place(retargeting->source, frame);
    ReedAffine linear = reed_affine_multiply(&resize, &from);
    linear = reed_affine_multiply(&into, &linear);
    linear.origin = reed_vec3_subtract(retargeting->target->model->nodes[node].translation,
                                       reed_affine_vector(&linear, rest));
    return (Conversion){.linear = linear};
}

static Conversion scale_conversion(ReedVec3 from, ReedVec3 to) {
    return (Conversion){.linear = {{from.x != 0 ? to.x / from.x : 1, 0, 0},
                                   {0, from.y != 0 ? to.y / from.y : 1, 0},
                                   {0, 0, from.z != 0 ? to.z / from.z : 1}}};
}

/// Conversions are linear, so converting keys and tangents converts all that lies between them.
static void add_converted(Fitting *fitting, const Curve *source, uint32_t node,
                          Conversion conversion) {
    if (!source) {
        return;
    }

    bool is_cubic = source->interpolation == REED_INTERPOLATION_CUBIC;
    size_t count = (size_t)source->key_count * (is_cubic ? 3 : 1);
    ReedVec4 *values = REED_ARENA_NEW(fitting->arena, ReedVec4, count);
    for (size_t i = 0; i < count; i++) {
        ReedVec4 value = source->values[i];
        if (source->path == REED_CHANNEL_ROTATION) {
            ReedQuat turned = reed_quat_multiply(conversion.before, quat_of(value));
            values[i] = vec4_of(reed_quat_multiply(turned, conversion.after));
        } else if (is_cubic && i % 3 != 1) {
            values[i] = reed_vec4(reed_affine_vector(&conversion.linear, reed_vec4_xyz(value)), 0);
        } else {
            values[i] = reed_vec4(reed_affine_point(&conversion.linear, reed_vec4_xyz(value)), 0);
        }
    }

    Curve curve = *source;
    curve.target = node;
    curve.values = values;
    REED_ARRAY_PUSH(&fitting->curves, curve);
}

/// Where a node of the source is in its model.
static ReedAffine source_place(const Fitting *fitting, uint32_t node, float time, ReedQuat *turn) {
    ReedAffine place = REED_AFFINE_IDENTITY;
    for (; node != NONE; node = parent_of(fitting->retargeting->source, node)) {
        const ReedNodeData *rest = &fitting->retargeting->source->model->nodes[node];
        ReedVec4 values[] = {reed_vec4(rest->translation, 0), vec4_of(rest->rotation),
                             reed_vec4(rest->scale, 0)};
        for (ReedChannelPath path = 0; path < NODE_PATH_COUNT; path++) {
            const Curve *curve = fitting->sources[node].of[path];
            values[path] = curve ? curve_sample(curve, time) : values[path];
        }

        ReedAffine local = reed_affine_compose(reed_vec4_xyz(values[0]), quat_of(values[1]),
                                               reed_vec4_xyz(values[2]));
        place = reed_affine_multiply(&local, &place);
    }

    ReedVec3 position;
    ReedVec3 scale;
    reed_affine_decompose(&place, &position, turn, &scale);
    return place;
}

/// Whether the clip moves any source node on the way from `a` to `b`, not counting the top one.
static bool moves_between(const Fitting *fitting, uint32_t a, uint32_t b) {
    // A parent comes before its children, and NONE plus one is zero.
    while (a != b) {
        uint32_t *lower = a + 1 > b + 1 ? &a : &b;
        const Curve *const *curves = fitting->sources[*lower].of;
        if (curves[REED_CHANNEL_ROTATION] || curves[REED_CHANNEL_TRANSLATION]) {
            return true;
        }
        *lower = parent_of(fitting->retargeting->source, *lower);
    }
    return false;
}

/// One path of the source's `leader` in the space of its node `frame`, through all between them.
/// A translation is in the model's space.
static Curve joined_curve(Fitting *fitting, uint32_t leader, uint32_t frame, ReedChannelPath path) {
    uint32_t spans =
        (uint32_t)fminf(roundf(fitting->duration * JOINED_KEYS_A_SECOND), JOINED_KEY_LIMIT);
    float *times = REED_ARENA_NEW(fitting->arena, float, spans + 1);
    ReedVec4 *values = REED_ARENA_NEW(fitting->arena, ReedVec4, spans + 1);

    for (uint32_t key = 0; key <= spans; key++) {
        times[key] = key == 0 ? 0 : fitting->duration * ((float)key / (float)spans);
        ReedQuat frame_turn;
        ReedQuat turn;
        source_place(fitting, frame, times[key], &frame_turn);
        ReedAffine place = source_place(fitting, leader, times[key], &turn);
        values[key] = path == REED_CHANNEL_ROTATION
                          ? vec4_of(reed_quat_multiply(reed_quat_inverse(frame_turn), turn))
                          : reed_vec4(place.origin, 0);
    }
    return (Curve){leader, path, REED_INTERPOLATION_LINEAR, spans + 1, times, values};
}

static void fit_node(Fitting *fitting, uint32_t node) {
    const Retargeting *retargeting = fitting->retargeting;
    uint32_t leader = retargeting->leaders[node];
    const ReedNodeData *rest = &retargeting->source->model->nodes[leader];
    const Curve *const *own = fitting->sources[leader].of;
    uint32_t above = led_ancestor(retargeting, node);
    uint32_t frame = above == NONE ? NONE : retargeting->leaders[above];

    // A bone also does the work of those above its leader that nothing follows.
    bool stands_in = moves_between(fitting, rest->parent, frame);
    if (stands_in) {
        Curve joined = joined_curve(fitting, leader, frame, REED_CHANNEL_ROTATION);
        add_converted(fitting, &joined, node, rotation_conversion(retargeting, node, frame));
    } else {
        add_converted(fitting, own[REED_CHANNEL_ROTATION], node,
                      rotation_conversion(retargeting, node, rest->parent));
    }

    if (stands_in && above == NONE) {
        Curve joined = joined_curve(fitting, leader, NONE, REED_CHANNEL_TRANSLATION);
        ReedVec3 origin = retargeting->source->rest_places[leader].origin;
        add_converted(fitting, &joined, node, position_conversion(retargeting, node, NONE, origin));
    } else {
        add_converted(fitting, own[REED_CHANNEL_TRANSLATION], node,
                      position_conversion(retargeting, node, rest->parent, rest->translation));
    }
    add_converted(fitting, own[REED_CHANNEL_SCALE], node,
                  scale_conversion(rest->scale, retargeting->target->model->nodes[node].scale));
}

static void fit_morph(Fitting *fitting, Curve curve) {
    const Skeleton *target = fitting->retargeting->target;
    ReedName name = fitting->retargeting->source->morphs.list.items[curve.target];
    for (curve.target = names_find(&target->morphs, reed_name_text(name)); curve.target != NONE;
         curve.target = target->next_namesake[curve.target]) {
        REED_ARRAY_PUSH(&fitting->curves, curve);
    }
}

const Clip *retargeting_clip(const Retargeting *retargeting, ReedArena *arena, uint32_t number) {
    const ReedModelData *model = retargeting->source->model;
    const ReedClipData *data = &model->clips[number];
    Curve *curves = REED_NEW_ARRAY(Curve, data->channel_count + 1);
    Fitting fitting = {retargeting, arena, data->duration,
                       REED_NEW_ARRAY(NodeCurves, model->node_count + 1)};

    for (uint32_t i = 0; i < data->channel_count; i++) {
        curves[i] = curve_of(model, &model->channels[data->first_channel + i]);
        if (curves[i].path == REED_CHANNEL_WEIGHT) {
            fit_morph(&fitting, curves[i]);
        } else {
            fitting.sources[curves[i].target].of[curves[i].path] = &curves[i];
        }
    }
    for (uint32_t node = 0; node < retargeting->target->model->node_count; node++) {
        if (retargeting->leaders[node] != NONE) {
            fit_node(&fitting, node);
        }
    }

    const Clip *clip = clip_create(arena, retargeting->target, &fitting.curves, data->duration);
    REED_ARRAY_FREE(&fitting.curves);
    reed_free(fitting.sources);
    reed_free(curves);
    return clip;
}
