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
