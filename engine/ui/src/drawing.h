/// What the UI hands to its render pass: rectangles, from back to front, in pixels.
#pragma once

#include <reed/render_pass.h>

extern const ReedEmbeddedFile ui_shader_files[];
extern const ReedRenderPass ui_pass;

typedef enum QuadKind {
    QUAD_SHAPE,
    QUAD_GLYPH,
    QUAD_IMAGE,
} QuadKind;

/// As ui.wgsl declares it.
typedef struct Quad {
    float start[2], size[2];
    float source_start[2], source_size[2]; ///< Pixels of the atlas, or fractions of the image.
    float clip_start[2], clip_size[2];
    uint16_t color[4], border_color[4]; ///< Linear, with straight alpha.
    float radius, border_width;
    float softness; ///< The width of a blurred edge.
    float rotation; ///< Radians clockwise.
    uint32_t kind;
} Quad;

/// Adjacent quads that need one image at most.
typedef struct Batch {
    uint32_t first, count;
    uint32_t image; ///< A slot, or zero.
} Batch;

typedef struct ImageChange {
    uint32_t slot;
    const ReedTextureData *texture; ///< Null empties the slot.
} ImageChange;

/// Sent only when the picture changes.
typedef struct Drawing {
    const Quad *quads;
    const Batch *batches;
    const ImageChange *image_changes;
    uint32_t quad_count, batch_count, image_change_count;

    uint32_t atlas_side;
    ReedRegion atlas_region; ///< Whole rows; perhaps none.
    const uint8_t *atlas_rows;
} Drawing;
