/// Outlines instances over the finished picture.
#pragma once

#include "id_pass.h"

#include <reed/picker.h>

typedef struct Outline {
    const IdPass *ids;
    ReedPipeline pipeline;
    ReedLayout layout;

    REED_ARRAY(ReedOutlined) outlined;
    uint32_t step; ///< Pixels from one of the shader's samples to the next.
    IdList list;
    uint64_t listed_revision; ///< Of the renderer's instances; zero when the list is stale.
} Outline;

void outline_create(Outline *outline, const IdPass *ids);
void outline_free(Outline *outline);

void outline_set(Outline *outline, const ReedOutlined *outlined, uint32_t count, float scale);
void outline_draw(Outline *outline, const ReedRenderFrame *frame);
