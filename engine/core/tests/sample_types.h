/// A field of every kind, for the tests of reflection.
#pragma once

#include <reed/reflect.h>

REED_ENUM()
typedef enum SampleShape {
    SAMPLE_SHAPE_BOX, ///< Six faces.
    /// No faces.
    SAMPLE_SHAPE_BALL = 1 << 2,
    SAMPLE_SHAPE_ROUNDED_BOX ///< Soft.
} SampleShape;

REED_STRUCT()
typedef struct ReedUIAnchor2D {
    bool pinned;
    double weight REED_FIELD(.initial = 0.25);
    ReedName label REED_FIELD(.initial = "none");
} ReedUIAnchor2D;

/// Has "everything", with
///
/// <brackets> and a \ too.
REED_COMPONENT(.name = "sample", .was = "example")
typedef struct Sample {
    bool visible REED_FIELD(.initial = true);
    int32_t count REED_FIELD(.initial = -3);
    uint32_t mask;
    /// Metres a second.
    float speed REED_FIELD(.initial = 2, .min = 0.1f, .max = 99.9f, .was = "rate");
    float width, height REED_FIELD(.initial = 4); ///< Metres.
    SampleShape shape REED_FIELD(.initial = SAMPLE_SHAPE_BALL);
    ReedName model REED_FIELD(.asset = "model");
    ReedVec2 tiling;
    ReedVec3 size REED_FIELD(.initial = {1, 2, 3});
    ReedQuat rotation;
    ReedColor color;
    ReedUIAnchor2D anchor;
    ReedList anchors REED_FIELD(.of = ReedUIAnchor2D);
    ReedList weights REED_FIELD(.of = float, .min = 0);
    uint8_t scratch[3] REED_FIELD(.hidden = true);
} Sample;

static inline bool sample_is_short(const char *text, ReedError *error) {
    return strlen(text) < 4 || reed_error_set(error, NULL, "\"%s\" is too long", text);
}

REED_STRUCT()
typedef struct SampleAlias {
    ReedName name REED_FIELD(.check = sample_is_short);
    ReedList words REED_FIELD(.of = ReedName, .check = sample_is_short);
} SampleAlias;

REED_STRUCT()
typedef struct SampleRange {
    ReedName name;
    float low, high REED_FIELD(.initial = 1);
} SampleRange;

REED_STRUCT()
typedef struct SampleTables {
    ReedList aliases REED_FIELD(.of = SampleAlias, .keyed = true);
    ReedList ranges REED_FIELD(.of = SampleRange, .keyed = true);
} SampleTables;
