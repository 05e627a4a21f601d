#include "fbx_bake.h"

#include <stdlib.h>

/// How far a clip may stray from the curves: in radians, or as a share of the track's range.
#define TOLERANCE 2e-4f

/// Straight keys this close were sampled by the exporter. Their angles may flip where the rotation
/// does not, so nothing is added between them.
#define SAMPLED_SECONDS (1 / 20.0)

#define SHORTEST_SECONDS (1 / 480.0)

/// How long a held value takes to jump.
#define JUMP_SECONDS 1e-4

typedef struct Baker {
    FbxScene *scene;
    const Track *track;
    REED_ARRAY(double) corners; ///< The times at which any curve has a key.
    float tolerance;
    REED_ARRAY(float) times;
    REED_ARRAY(ReedVec4) values;
} Baker;

typedef struct Sample {
    double time;
    ReedVec4 value;
} Sample;

static Sample sample(const Baker *baker, double time) {
    const Track *track = baker->track;
    double inputs[TRACK_INPUT_COUNT];
    for (int i = 0; i < TRACK_INPUT_COUNT; i++) {
        inputs[i] =
            track->curves[i] ? fbx_curve_value(track->curves[i], time) : track->constants[i];
    }
    if (track->path == REED_CHANNEL_WEIGHT) {
        return (Sample){time, {(float)(inputs[0] / 100)}};
    }

    const FbxScene *scene = baker->scene;
    ReedNodeData node =
        fbx_place_node(scene, &scene->nodes.items[track->target], inputs, inputs + FBX_PLACE_SIZE);
    ReedQuat q = node.rotation;
    return (Sample){
        time,
        track->path == REED_CHANNEL_ROTATION
            ? (ReedVec4){q.x, q.y, q.z, q.w}
            : reed_vec4(track->path == REED_CHANNEL_SCALE ? node.scale : node.translation, 0)};
}

static ReedQuat to_rotation(ReedVec4 value) {
    return (ReedQuat){value.x, value.y, value.z, value.w};
}

/// How far the curves are from the straight way between two samples, at a fraction of it.
static float stray(const Baker *baker, Sample from, Sample to, float fraction) {
    ReedVec4 wanted = sample(baker, from.time + (to.time - from.time) * fraction).value;
    if (baker->track->path != REED_CHANNEL_ROTATION) {
        return reed_vec3_distance(
            reed_vec4_xyz(wanted),
            reed_vec3_lerp(reed_vec4_xyz(from.value), reed_vec4_xyz(to.value), fraction));
    }

    ReedQuat straight = reed_quat_slerp(to_rotation(from.value), to_rotation(to.value), fraction);
    ReedQuat between = reed_quat_multiply(reed_quat_inverse(straight), to_rotation(wanted));
    return 2 * reed_vec3_length(reed_vec3(between.x, between.y, between.z));
}

static void add_key(Baker *baker, Sample key) {
    REED_ARRAY_PUSH(&baker->times, (float)(key.time - baker->track->start));
    REED_ARRAY_PUSH(&baker->values, key.value);
}

/// Adds what is needed between two keys. The places that it tries are uneven, since an S-curve and
/// a whole turn both pass through the middle.
static void refine(Baker *baker, Sample from, Sample to) {
    static const float fractions[] = {0.21f, 0.5f, 0.83f};
    if (to.time - from.time < 2 * SHORTEST_SECONDS ||
        !fbx_spend(&baker->scene->file, 32 * STEP_COST)) {
        return;
    }

    for (size_t i = 0; i < REED_COUNT(fractions); i++) {
        if (stray(baker, from, to, fractions[i]) > baker->tolerance) {
            Sample middle = sample(baker, (from.time + to.time) / 2);
            refine(baker, from, middle);
            add_key(baker, middle);
            refine(baker, middle, to);
            return;
        }
    }
}

/// A bit for each FbxJoin by which a curve changes between two neighbouring corners.
static uint32_t joins_between(const Track *track, double from, double to) {
    uint32_t joins = 0;
    for (int i = 0; i < TRACK_INPUT_COUNT; i++) {
        const FbxCurve *curve = track->curves[i];
        const FbxKey *key = curve ? fbx_curve_key(curve, (from + to) / 2) : NULL;
        if (key && key->time <= from && key + 1 < curve->keys + curve->count &&
            (key->join == FBX_CURVED || key[0].value != key[1].value)) {
            joins |= 1u << key->join;
        }
    }
    return joins;
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void find_corners(Baker *baker) {
    const Track *track = baker->track;
    REED_ARRAY_PUSH(&baker->corners, track->start);
    REED_ARRAY_PUSH(&baker->corners, track->stop);
    for (int i = 0; i < TRACK_INPUT_COUNT; i++) {
        const FbxCurve *curve = track->curves[i];
        uint32_t count = curve && fbx_spend(&baker->scene->file, (uint64_t)curve->count * STEP_COST)
                             ? curve->count
                             : 0;
        for (uint32_t j = 0; j < count; j++) {
            REED_ARRAY_PUSH(&baker->corners,
                            REED_CLAMP(curve->keys[j].time, track->start, track->stop));
        }
    }
    qsort(baker->corners.items, baker->corners.count, sizeof(double), compare_times);

    uint32_t kept = 1;
    for (uint32_t i = 1; i < baker->corners.count; i++) {
        if (baker->corners.items[i] > baker->corners.items[kept - 1]) {
            baker->corners.items[kept++] = baker->corners.items[i];
        }
    }
    baker->corners.count = kept;
}

/// Gives the joins of the whole track.
static uint32_t survey(Baker *baker) {
    ReedBounds range = REED_BOUNDS_EMPTY;
    uint32_t joins = 0;
    REED_ARRAY_EACH(corner, &baker->corners) {
        range = reed_bounds_include(range, reed_vec4_xyz(sample(baker, *corner).value));
        if (corner > baker->corners.items) {
            joins |= joins_between(baker->track, corner[-1], *corner);
        }
    }

    // Rounding must not pass for motion, however little there is.
    float size =
        reed_vec3_distance(range.min, range.max) + 0.01f * (1 + reed_vec3_length(range.max));
    baker->tolerance = TOLERANCE * (baker->track->path == REED_CHANNEL_ROTATION ? 1 : size);
    return joins;
}

static void add_span(Baker *baker, Sample from, Sample to) {
    uint32_t joins = joins_between(baker->track, from.time, to.time);
    double jump = fmin(JUMP_SECONDS, (to.time - from.time) / 4);
    if (joins & 1 << FBX_HELD_NEXT) {
        from = sample(baker, from.time + jump);
        add_key(baker, from);
    }

    Sample last = joins & 1 << FBX_HELD ? sample(baker, to.time - jump) : to;
    if (joins & 1 << FBX_CURVED || to.time - from.time > SAMPLED_SECONDS) {
        refine(baker, from, last);
    }
    if (joins & 1 << FBX_HELD) {
        add_key(baker, last);
    }
}

void fbx_bake(FbxScene *scene, const Track *track) {
    Baker baker = {scene, track};
    find_corners(&baker);
    bool steps = survey(&baker) == 1 << FBX_HELD;

    Sample previous = {0};
    REED_ARRAY_EACH(corner, &baker.corners) {
        Sample key = sample(&baker, *corner);
        if (!steps && baker.times.count > 0) {
            add_span(&baker, previous, key);
        }
        add_key(&baker, key);
        previous = key;
    }

    Keys keys = {steps ? REED_INTERPOLATION_STEP : REED_INTERPOLATION_LINEAR, baker.times.items,
                 baker.values.items, baker.times.count};
    if (!scene->file.failed) {
        fbx_require(&scene->file,
                    draft_add_channel(scene->file.draft, track->target, track->path, keys));
    }
    REED_ARRAY_FREE(&baker.corners);
    REED_ARRAY_FREE(&baker.times);
    REED_ARRAY_FREE(&baker.values);
}
