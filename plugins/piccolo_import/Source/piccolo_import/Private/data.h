/// Reading Piccolo's JSON, in which a missing key keeps its default. A value of the wrong kind
/// does too, as a loss.
#pragma once

#include "game.h"

#define FILE_LIMIT REED_MIB(512)

/// As in any model of Reed's.
#define NUMBER_LIMIT 1e9

typedef struct DataFile {
    Game *game;
    const char *name; ///< As messages show it.
    ReedString text;
    uint32_t loss_count;
} DataFile;

/// A value, which is null where it is missing. All that is asked of that is missing too.
typedef struct Data {
    DataFile *file;
    const ReedJsonValue *value;
} Data;

/// Reads an absolute path into `arena`. The value is null, with a loss, unless it is an object.
Data data_read(Game *game, const char *path, ReedArena *arena);

/// The same for the file that `user` calls `name`, read once and kept.
Data data_open(Game *game, const char *name, const char *user);

/// A loss at the value's line.
void data_lose(Data data, const char *format, ...) REED_PRINTF(2, 3);

Data data_member(Data object, const char *key);
Data data_item(Data array, uint32_t index);
uint32_t data_count(Data array);

#define DATA_EACH(item, array) \
    for (uint32_t item##_index = 0, item##_count = data_count(array); \
         item##_index < item##_count && ((item) = data_item(array, item##_index), true); \
         item##_index++)

float data_number(Data data, float fallback);

/// Out of the range of 32 bits it is -1.
int64_t data_integer(Data data, int64_t fallback);
const char *data_string(Data data);

static inline float number_at(Data object, const char *key, float fallback) {
    return data_number(data_member(object, key), fallback);
}

static inline const char *string_at(Data object, const char *key) {
    return data_string(data_member(object, key));
}

/// The two halves of a polymorphic value.
static inline bool data_is(Data data, const char *type) {
    return reed_string_like(reed_string(string_at(data, "$typeName")), type);
}

static inline Data data_context(Data data) {
    return data_member(data, "$context");
}

/// Piccolo has Z up. A quarter turn about X makes that Y, and its characters then face +Z.
static inline ReedVec3 upright(ReedVec3 v) {
    return reed_vec3(v.x, v.z, -v.y);
}

typedef struct Placement {
    ReedVec3 position;
    ReedQuat rotation;
    ReedVec3 scale;
} Placement;

#define PLACEMENT_IDENTITY ((Placement){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

/// These give Reed's axes.
ReedVec3 data_vector(Data data);
ReedVec3 data_sizes(Data data, float fallback);
ReedQuat data_rotation(Data data);
Placement data_placement(Data data);
ReedAffine data_matrix(Data data);

ReedVec3 data_color(Data data);
