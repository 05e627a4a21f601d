/// The passes that other modules have added to a renderer.
#pragma once

#include <reed/render_pass.h>

typedef struct AddedPass {
    const ReedRenderPass *pass;
    void *state;
    void *owner;              ///< An address of its own, for the GPU objects that `create` made.
    ReedTexture known_target; ///< The picture of its last frame.
} AddedPass;

typedef REED_ARRAY(AddedPass) AddedPasses;

void added_pass_destroy(const AddedPass *added, ReedGpu *gpu);
void added_passes_free(AddedPasses *passes, ReedGpu *gpu);

/// Changes for a pass that was not added are dropped.
void added_passes_apply(const AddedPasses *passes, const ReedRenderChanges *changes);
void added_passes_draw(const AddedPasses *passes, ReedRenderStage stage, ReedRenderFrame frame);
void added_passes_count(const AddedPasses *passes, ReedRenderStatistics *statistics);
