#include "packing.h"

#include <stdlib.h>

/// The other parts of a quaternion are at most its largest. They are stored as up to 127 of these
/// steps, which stops short of a tie, so a rotation has one code.
#define TURN_STEPS 127.5f
#define TURN_LIMIT 127

#define SCALE_STEPS_PER_DOUBLING 64.0f
#define SCALE_OF_ONE 512

static uint32_t turn_encode(ReedQuat rotation) {
    const float parts[4] = {rotation.x, rotation.y, rotation.z, rotation.w};
    uint32_t largest = 3;
    for (uint32_t i = 0; i < 3; i++) {
        largest = fabsf(parts[i]) > fabsf(parts[largest]) ? i : largest;
    }

    uint32_t code = largest << 24;
    for (uint32_t i = 0; i < 3; i++) {
        float share = parts[largest] != 0 ? parts[(largest + 1 + i) % 4] / parts[largest] : 0;
        long steps = lrintf(share * TURN_STEPS);
        code |= (uint32_t)(REED_CLAMP(steps, -TURN_LIMIT, TURN_LIMIT) + TURN_LIMIT) << 8 * i;
    }
    return code;
}

static ReedQuat turn_decode(uint32_t code) {
    uint32_t largest = code >> 24 & 3;
    float parts[4];
    parts[largest] = TURN_STEPS;
    for (uint32_t i = 0; i < 3; i++) {
        parts[(largest + 1 + i) % 4] = (float)(code >> 8 * i & 0xff) - TURN_LIMIT;
    }
    return reed_quat_normalize((ReedQuat){parts[0], parts[1], parts[2], parts[3]});
}

static uint32_t scale_encode(float scale) {
    float steps = log2f(fmaxf(fabsf(scale), 1e-6f)) * SCALE_STEPS_PER_DOUBLING + SCALE_OF_ONE;
    return (uint32_t)lrintf(REED_CLAMP(steps, 0, SCALE_MASK));
}

float scale_decode(uint32_t code) {
    return exp2f(((float)code - SCALE_OF_ONE) / SCALE_STEPS_PER_DOUBLING);
}

static uint32_t color_encode(ReedColor color) {
    return reed_unit_byte(sqrtf(fmaxf(color.r, 0))) |
           reed_unit_byte(sqrtf(fmaxf(color.g, 0))) << 8 |
           reed_unit_byte(sqrtf(fmaxf(color.b, 0))) << 16 | reed_unit_byte(color.a) << 24;
}

static ReedColor color_decode(uint32_t code) {
    float r = (float)(code & 0xff) / 255;
    float g = (float)(code >> 8 & 0xff) / 255;
    float b = (float)(code >> 16 & 0xff) / 255;
    return (ReedColor){r * r, g * g, b * b, (float)(code >> 24) / 255};
}

static bool can_pack(const ReedInstance *instance) {
    ReedVec3 at = instance->position;
    ReedQuat turn = instance->rotation;
    ReedColor color = instance->color;
    return is_finite(at) &&
           fmaxf(fabsf(at.x), fmaxf(fabsf(at.y), fabsf(at.z))) <= REED_LAYER_REACH &&
           is_finite(instance->scale) && is_finite(instance->custom) &&
           isfinite(turn.x + turn.y + turn.z + turn.w) &&
           isfinite(color.r + color.g + color.b + color.a);
}

bool record_pack(const ReedInstance *instance, Record *record) {
    if (!can_pack(instance)) {
        return false;
    }

    ReedVec3 at = reed_vec3_scale(instance->position, STEPS_PER_METRE);
    Steps steps = {(int32_t)lrintf(at.x), (int32_t)lrintf(at.y), (int32_t)lrintf(at.z)};
    uint64_t key =
        key_of((Steps){steps.x >> OFFSET_BITS, steps.y >> OFFSET_BITS, steps.z >> OFFSET_BITS});
    uint32_t place = (uint32_t)(steps.x & OFFSET_MASK) | (steps.z & OFFSET_MASK) << OFFSET_BITS;
    uint32_t scale = scale_encode(instance->scale.x) |
                     scale_encode(instance->scale.y) << SCALE_BITS |
                     scale_encode(instance->scale.z) << 2 * SCALE_BITS;

    *record = (Record){key, rank_of(place, rank_seed(key)),
                       packed_join(place, steps.y & OFFSET_MASK, turn_encode(instance->rotation),
                                   scale, color_encode(instance->color)),
                       instance->custom};
    return true;
}

ReedInstance record_unpack(const Record *record) {
    Packed packed = record->packed;
    return (ReedInstance){
        steps_position(key_cell(record->key), packed_offset(packed)),
        turn_decode(packed.turn),
        {scale_decode(packed_scale(packed, 0)), scale_decode(packed_scale(packed, 1)),
         scale_decode(packed_scale(packed, 2))},
        color_decode(packed.color),
        record->custom,
    };
}

bool reed_instance_round(ReedInstance *instance) {
    Record record;
    if (!record_pack(instance, &record)) {
        return false;
    }
    *instance = record_unpack(&record);
    return true;
}

bool key_is_sound(uint64_t key) {
    Steps cell = key_cell(key);
    int32_t farthest = REED_MAX(abs(cell.x), REED_MAX(abs(cell.y), abs(cell.z)));
    return farthest <= (int32_t)REED_LAYER_REACH / REED_LAYER_CELL_SIZE;
}

static bool is_sound_along(int32_t cell, int32_t offset) {
    float metres = step_metres(cell, offset);
    return fabsf(metres) <= REED_LAYER_REACH &&
           lrintf(metres * STEPS_PER_METRE) == cell * (1 << OFFSET_BITS) + offset;
}

bool record_has_sound_position(const Record *record) {
    Steps cell = key_cell(record->key);
    Steps offset = packed_offset(record->packed);
    return is_sound_along(cell.x, offset.x) && is_sound_along(cell.y, offset.y) &&
           is_sound_along(cell.z, offset.z);
}

int record_compare(const Record *a, const Record *b) {
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return memcmp(&a->packed, &b->packed, sizeof *a - offsetof(Record, packed));
}

static int compare(const void *a, const void *b) {
    return record_compare(a, b);
}

void records_sort(Records *records) {
    if (records->count > 1) {
        qsort(records->items, records->count, sizeof(Record), compare);
    }
}
