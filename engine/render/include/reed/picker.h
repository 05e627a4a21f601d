/// Tells which instances a renderer's last frame showed where, and outlines some of them. Both go
/// by the shape as it is drawn: posed, and without what its material cuts out. They take turns with
/// the renderer's other calls, and count pixels from the top left of its picture.
#pragma once

#include <reed/renderer.h>

typedef struct ReedPicker ReedPicker;

/// Adds a pass to the renderer, which owns the result.
REED_API ReedPicker *reed_picker_create(ReedRenderer *renderer);

/// Picking sees through the instances that `accepts` refuses. Zeroed, it accepts all.
typedef struct ReedPickFilter {
    bool (*accepts)(void *user, uint32_t instance);
    void *user;
} ReedPickFilter;

typedef struct ReedPickHit {
    uint32_t instance;
    ReedVec3 point;
    ReedVec3 normal; ///< Of the triangle, on the side that is seen.
} ReedPickHit;

/// These two wait for the GPU. This one is false when nothing is seen at the pixel.
REED_API bool reed_picker_find(ReedPicker *picker, uint32_t x, uint32_t y, ReedPickFilter filter,
                               ReedPickHit *hit);

/// Refills `instances` with all that are seen within a region, each once.
REED_API void reed_picker_find_all(ReedPicker *picker, ReedRegion region, ReedPickFilter filter,
                                   ReedIndexArray *instances);

/// Instances of one group share an outline. One that does not exist is passed over until it does.
typedef struct ReedOutlined {
    uint32_t instance, group;
} ReedOutlined;

/// Copies the list, and outlines those from now on, faintly where they are hidden. `scale`
/// multiplies the line's width.
REED_API void reed_picker_outline(ReedPicker *picker, const ReedOutlined *outlined, uint32_t count,
                                  float scale);
