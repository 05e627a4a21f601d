/// Textures on the GPU, shared by their keys. A large one can be sent ahead over several frames.
#pragma once

#include <reed/gpu.h>
#include <reed/map.h>
#include <reed/texture.h>

/// Zeroed but for `gpu`, it is ready.
typedef struct Textures {
    ReedGpu *gpu;
    ReedMap by_key;
    REED_ARRAY(uint64_t) unclaimed; ///< The keys of those that were sent ahead.
} Textures;

/// Every texture that was acquired must have been released.
void textures_destroy(Textures *textures);

/// Writes whatever of it has not been sent ahead.
ReedTexture texture_acquire(Textures *textures, const ReedTextureData *data);
void texture_release(Textures *textures, uint64_t key);

/// Null unless something holds it.
ReedTexture texture_find(const Textures *textures, uint64_t key);

/// Sees that its first `size` bytes, or a row more, are on the GPU.
void texture_send_ahead(Textures *textures, const ReedTextureData *data, size_t size);

/// Drops those that were sent ahead, but neither acquired nor sent again since the last sweep.
void textures_sweep(Textures *textures);
