/// The textures and emitting surfaces that the particle pass has on the GPU. Each stays for as long
/// as it is asked for between one sweep and the next.
#pragma once

#include <reed/name.h>
#include <reed/render_pass.h>

typedef struct Picture {
    uint64_t key;
    ReedBindings bindings;
    bool is_used;
} Picture;

/// A run of triangles in the shared buffer.
typedef struct Surface {
    ReedName path;
    uint32_t first, count;
    uintptr_t version; ///< The address of the model, which a reloaded one does not share.
    bool is_used;
} Surface;

/// As particle.wgsl declares it. `share` is the part of its surface's area up to and with it.
typedef struct GpuTriangle {
    ReedVec3 a;
    float share;
    ReedVec4 b, c;
} GpuTriangle;

typedef struct PassAssets {
    ReedGpu *gpu;
    ReedRenderMaterials *materials;
    ReedLayout picture_layout;
    ReedTexture disc_texture;
    Picture disc;
    REED_ARRAY(Picture) pictures;

    REED_ARRAY(Surface) surfaces;
    REED_ARRAY(GpuTriangle) triangles;
    bool triangles_changed; ///< For the pass to clear, once it has uploaded them.
} PassAssets;

void pass_assets_create(PassAssets *assets, ReedGpu *gpu, ReedRenderMaterials *materials);
void pass_assets_destroy(PassAssets *assets);

/// Null selects the soft disc.
ReedBindings pass_assets_picture(PassAssets *assets, const ReedTextureData *texture);

/// Makes sure that the model's surface is there.
void pass_assets_keep_surface(PassAssets *assets, ReedName path, const ReedModelData *model);

/// It has no triangles when it is not there. A sweep may move it.
Surface pass_assets_find_surface(const PassAssets *assets, ReedName path);

void pass_assets_sweep(PassAssets *assets);
