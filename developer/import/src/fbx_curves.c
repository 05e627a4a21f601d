// Animation curves, whose keys are held, joined by lines, or joined by Bézier curves.
#include "fbx.h"

/// KeyAttrFlags, as the FBX SDK's FbxAnimCurveDef has them.
enum {
    FLAG_CONSTANT = 0x2,
    FLAG_CUBIC = 0x8,
    FLAG_CONSTANT_NEXT = 0x100,
    FLAG_TCB = 0x200,
    FLAG_USER = 0x400,
    FLAG_CLAMP = 0x1000,
    FLAG_CLAMP_PROGRESSIVE = 0x4000,
    FLAG_WEIGHTED_OUT = 0x1000000,
    FLAG_WEIGHTED_IN = 0x2000000,
};

enum {
    DATA_PER_ATTRIBUTE = 4,
    SOLVER_STEPS = 40,
};

#define PLAIN_WEIGHT (1.0 / 3)
#define WEIGHT_STEPS 9999.0

/// How a run of keys is joined. `data` is two slopes and two packed weights, or else tension,
/// continuity and bias.
typedef struct Attribute {
    uint32_t flags;
    float data[DATA_PER_ATTRIBUTE];
} Attribute;

static uint32_t to_bits(double number) {
    return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

/// A text file gives these floats by their bits, as integers.
static Attribute read_attribute(const FbxFile *file, FbxNumbers flags, FbxNumbers data,
                                size_t index) {
    Attribute attribute = {index < flags.count ? to_bits(flags.items[index]) : 0};
    for (size_t i = 0; i < DATA_PER_ATTRIBUTE && index * DATA_PER_ATTRIBUTE + i < data.count; i++) {
        double number = data.items[index * DATA_PER_ATTRIBUTE + i];
        uint32_t bits = to_bits(number);
        attribute.data[i] = (float)number;
        if (!file->is_binary && number == floor(number)) {
            memcpy(&attribute.data[i], &bits, sizeof bits);
        }
    }
    return attribute;
}

static double chord_slope(const FbxKey *from, const FbxKey *to) {
    return to->time > from->time ? (to->value - from->value) / (to->time - from->time) : 0;
}

/// The slope of a key that the file leaves to the reader: into it, or out of it.
static double work_out_slope(const FbxCurve *curve, uint32_t index, Attribute attribute,
                             bool is_out) {
    const FbxKey *key = &curve->keys[index];
    const FbxKey *before = index > 0 ? key - 1 : key;
    const FbxKey *after = index + 1 < curve->count ? key + 1 : key;
    double in = before == key ? chord_slope(key, after) : chord_slope(before, key);
    double out = after == key ? in : chord_slope(key, after);

    if (attribute.flags & FLAG_TCB) {
        double continuity = is_out ? attribute.data[1] : -attribute.data[1];
        double bias = attribute.data[2];
        return (1 - attribute.data[0]) / 2 *
               ((1 + continuity) * (1 + bias) * in + (1 - continuity) * (1 - bias) * out);
    }

    double slope = chord_slope(before, after);
    if (attribute.flags & FLAG_CLAMP_PROGRESSIVE) {
        bool is_extreme = in * out <= 0 || before == key || after == key;
        return is_extreme
                   ? 0
                   : copysign(fmin(fabs(slope), fmin(fabs(in), fabs(out)) / PLAIN_WEIGHT), slope);
    }
    return attribute.flags & FLAG_CLAMP && in * out == 0 ? 0 : slope;
}

static void join_key(const FbxCurve *curve, FbxKey *key, Attribute own, Attribute next) {
    if (!(own.flags & FLAG_CUBIC)) {
        key->join = !(own.flags & FLAG_CONSTANT)     ? FBX_STRAIGHT
                    : own.flags & FLAG_CONSTANT_NEXT ? FBX_HELD_NEXT
                                                     : FBX_HELD;
        return;
    }

    // A key holds the slope into the next one too, unless its data is in use for something else.
    uint32_t index = (uint32_t)(key - curve->keys);
    bool has_data = !(own.flags & FLAG_TCB);
    bool gives_in = has_data && (next.flags & FLAG_CUBIC ? next.flags : own.flags) & FLAG_USER;
    key->join = FBX_CURVED;
    key->slopes[0] =
        has_data && own.flags & FLAG_USER ? own.data[0] : work_out_slope(curve, index, own, true);
    key->slopes[1] =
        gives_in ? own.data[1]
                 : work_out_slope(curve, index + 1, next.flags & FLAG_CUBIC ? next : own, false);

    uint16_t weights[2];
    memcpy(weights, &own.data[2], sizeof weights);
    key->weights[0] =
        own.flags & FLAG_WEIGHTED_OUT ? fmin(weights[0] / WEIGHT_STEPS, 1) : PLAIN_WEIGHT;
    key->weights[1] =
        own.flags & FLAG_WEIGHTED_IN ? fmin(weights[1] / WEIGHT_STEPS, 1) : PLAIN_WEIGHT;
}

static void join_keys(FbxFile *file, const FbxRecord *record, const FbxCurve *curve, FbxKey *keys) {
    FbxNumbers flags = fbx_numbers(file, record, "KeyAttrFlags");
    FbxNumbers data = fbx_numbers(file, record, "KeyAttrDataFloat");
    FbxNumbers run_lengths = fbx_numbers(file, record, "KeyAttrRefCount");

    Attribute last = {0};
    double run_end = run_lengths.count > 0 ? run_lengths.items[0] : 0;
    for (uint32_t i = 0, run = 0; i < curve->count; i++) {
        while (i >= run_end && run + 1 < run_lengths.count) {
            run_end += run_lengths.items[++run];
        }

        Attribute attribute = read_attribute(file, flags, data, run);
        if (i > 0) {
            join_key(curve, &keys[i - 1], last, attribute);
        }
        last = attribute;
    }
    reed_free(flags.items);
    reed_free(data.items);
    reed_free(run_lengths.items);
}

const FbxCurve *fbx_read_curve(FbxFile *file, const FbxRecord *record, double ticks_per_second) {
    FbxNumbers times = fbx_numbers(file, record, "KeyTime");
    FbxNumbers values = fbx_numbers(file, record, "KeyValueFloat");
    uint32_t count = REED_MIN(times.count, values.count);
    count = fbx_spend(file, (uint64_t)count * sizeof(FbxKey) / sizeof(float)) ? count : 0;

    FbxKey *keys = REED_ARENA_NEW(file->draft->arena, FbxKey, count);
    for (uint32_t i = 0; i < count && !file->failed; i++) {
        keys[i] = (FbxKey){times.items[i] / ticks_per_second, values.items[i]};
        fbx_require(
            file,
            (isfinite(keys[i].time) && (i == 0 || keys[i].time >= keys[i - 1].time)) ||
                draft_fail(file->draft, "the model is damaged: keys are not in order of time"));
    }
    reed_free(times.items);
    reed_free(values.items);
    if (count == 0 || file->failed) {
        return NULL;
    }

    FbxCurve *curve = REED_ARENA_NEW(file->draft->arena, FbxCurve, 1);
    *curve = (FbxCurve){keys, count};
    join_keys(file, record, curve, keys);
    return curve;
}

const FbxKey *fbx_curve_key(const FbxCurve *curve, double time) {
    uint32_t first = 0;
    for (uint32_t end = curve->count; end - first > 1;) {
        uint32_t middle = first + (end - first) / 2;
        *(curve->keys[middle].time <= time ? &first : &end) = middle;
    }
    return &curve->keys[first];
}

static double bezier(double start, double first, double second, double end, double t) {
    double rest = 1 - t;
    return rest * rest * (rest * start + 3 * t * first) + t * t * (3 * rest * second + t * end);
}

/// Where along the curve this fraction of its time has passed.
static double solve_time(const double weights[2], double fraction) {
    if (weights[0] == PLAIN_WEIGHT && weights[1] == PLAIN_WEIGHT) {
        return fraction;
    }

    double low = 0;
    double high = 1;
    for (int i = 0; i < SOLVER_STEPS; i++) {
        double middle = (low + high) / 2;
        *(bezier(0, weights[0], 1 - weights[1], 1, middle) < fraction ? &low : &high) = middle;
    }
    return low;
}

double fbx_curve_value(const FbxCurve *curve, double time) {
    const FbxKey *key = fbx_curve_key(curve, time);
    const FbxKey *next = key + 1;
    if (time <= key->time || next == curve->keys + curve->count) {
        return key->value;
    }

    double span = next->time - key->time;
    double fraction = (time - key->time) / span;
    switch (key->join) {
    case FBX_HELD:
        return key->value;
    case FBX_HELD_NEXT:
        return next->value;
    case FBX_STRAIGHT:
        return key->value + (next->value - key->value) * fraction;
    default:
        return bezier(key->value, key->value + key->slopes[0] * key->weights[0] * span,
                      next->value - key->slopes[1] * key->weights[1] * span, next->value,
                      solve_time(key->weights, fraction));
    }
}
