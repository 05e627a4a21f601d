/// The graphics device: a thin layer with WebGPU's rules and conventions. One thread at a time,
/// though any may call reed_gpu_check.
///
/// Calls do not fail one by one. The first error is kept, later work is dropped, and
/// reed_gpu_check reports it. Objects may be destroyed while submitted work still uses them, and
/// destroying the null handle does nothing.
#pragma once

#include <reed/image.h>
#include <reed/jobs.h>
#include <reed/pool.h>
#include <reed/window.h>

typedef struct ReedGpu ReedGpu;

REED_HANDLE(ReedBuffer);
REED_HANDLE(ReedTexture);
REED_HANDLE(ReedSampler);

typedef struct ReedGpuDesc {
    ReedWindow *window; ///< To present to; it outlives the device. May be null.
    bool vsync;

    /// A software device then makes each pipeline when it is first used, which is when it compiles
    /// it in any case. That starts a tool much sooner, but finds a wrong pipeline later.
    bool defers_pipelines;
} ReedGpuDesc;

typedef struct ReedGpuInfo {
    char name[128];
    bool is_software;
    bool has_block_formats;
    bool rasterizes_slowly; ///< Few of its cores can run vertex and fragment shaders.
    uint32_t texture_side_limit;
    uint64_t buffer_size_limit;
    uint64_t storage_size_limit; ///< Of a buffer that shaders bind.
} ReedGpuInfo;

/// Takes the best GPU. With none, or when the variable REED_GPU is `software`, takes lavapipe and
/// says so. Null on failure.
REED_API ReedGpu *reed_gpu_create(const ReedGpuDesc *desc, ReedError *error);

/// Also destroys every object that is left.
REED_API void reed_gpu_destroy(ReedGpu *gpu);

/// Lasts as long as the device.
REED_API const ReedGpuInfo *reed_gpu_info(const ReedGpu *gpu);

/// The bytes that have been written to its buffers and textures so far.
REED_API uint64_t reed_gpu_uploaded(const ReedGpu *gpu);

/// False once the device has failed, for whatever reason; it does not recover.
REED_API bool reed_gpu_check(const ReedGpu *gpu, ReedError *error);

/// Objects made from now on belong to `owner`, which may be null. Returns the owner before it.
REED_API const void *reed_gpu_set_owner(ReedGpu *gpu, const void *owner);

/// Destroys every object of that owner but samplers, which are shared.
REED_API void reed_gpu_destroy_owned(ReedGpu *gpu, const void *owner);

/// How many objects of every kind there are, for finding leaks.
REED_API uint32_t reed_gpu_object_count(const ReedGpu *gpu);

enum {
    REED_BUFFER_VERTEX = 1 << 0,
    REED_BUFFER_INDEX = 1 << 1,
    REED_BUFFER_UNIFORM = 1 << 2,
    REED_BUFFER_STORAGE = 1 << 3,
    REED_BUFFER_INDIRECT = 1 << 4,
    REED_BUFFER_BINDABLE = 1 << 5, ///< As storage, but it may grow past the size that allows that.
};

/// Zeroed, and perhaps larger than was asked. Sizes and offsets are bytes, and multiples of four.
/// `label`, for messages, is not copied. A size past the limit in ReedGpuInfo fails the device.
REED_API ReedBuffer reed_buffer_create(ReedGpu *gpu, const char *label, uint32_t usage,
                                       size_t size);
REED_API void reed_buffer_destroy(ReedGpu *gpu, ReedBuffer buffer);

/// In bytes.
REED_API size_t reed_buffer_size(const ReedGpu *gpu, ReedBuffer buffer);

/// Grows the buffer to at least `size`, keeping what writes and earlier batches left, but not what
/// this batch's commands so far will. True when it grew: the handle stays, but bindings that hold
/// it must be made again.
REED_API bool reed_buffer_reserve(ReedGpu *gpu, ReedBuffer buffer, size_t size);

/// Copies `data`. It takes effect before all of the commands of the batch that is being recorded.
REED_API void reed_buffer_write(ReedGpu *gpu, ReedBuffer buffer, size_t offset, const void *data,
                                size_t size);

/// The same, but the buffer first grows if it must.
REED_API void reed_buffer_put(ReedGpu *gpu, ReedBuffer buffer, size_t offset, const void *data,
                              size_t size);

/// As reed_buffer_write, but megabytes are shared among threads, since one alone cannot fill the
/// bus. `jobs` may be null.
REED_API void reed_buffer_write_parallel(ReedGpu *gpu, ReedJobs *jobs, ReedBuffer buffer,
                                         size_t offset, const void *data, size_t size);

/// Submits, waits, and copies out the start of the buffer. False when the device has failed.
REED_API bool reed_buffer_read(ReedGpu *gpu, ReedBuffer buffer, void *data, size_t size);

typedef enum ReedFormat {
    REED_FORMAT_NONE,
    REED_FORMAT_R8,
    REED_FORMAT_RGBA8,
    REED_FORMAT_RGBA8_SRGB,
    REED_FORMAT_BGRA8,
    REED_FORMAT_BGRA8_SRGB,
    REED_FORMAT_RGBA16F,
    REED_FORMAT_R32_UINT,
    REED_FORMAT_RGBA32_UINT,
    REED_FORMAT_DEPTH16,
    REED_FORMAT_DEPTH32F,
    REED_FORMAT_BC5, ///< These three need `has_block_formats`, and sides that four divides.
    REED_FORMAT_BC7,
    REED_FORMAT_BC7_SRGB,
    REED_FORMAT_COUNT,
} ReedFormat;

typedef enum ReedTextureShape {
    REED_SHAPE_2D,
    REED_SHAPE_ARRAY,
    REED_SHAPE_CUBE,
    REED_SHAPE_CUBE_ARRAY,
} ReedTextureShape;

/// Any texture can be sampled and copied; these allow more.
enum {
    REED_TEXTURE_TARGET = 1 << 0,
    REED_TEXTURE_STORAGE = 1 << 1,
};

typedef struct ReedTextureDesc {
    const char *label; ///< For messages; not copied.
    uint32_t width, height;
    ReedFormat format;
    uint32_t usage;
    ReedTextureShape shape;
    uint32_t layer_count;  ///< Zero selects one, or six for a cube.
    uint32_t mip_count;    ///< Zero selects one.
    uint32_t sample_count; ///< Zero selects one. A target may have four, and then cannot be copied.
} ReedTextureDesc;

/// Zeroed. A side past the limit in ReedGpuInfo fails the device.
REED_API ReedTexture reed_texture_create(ReedGpu *gpu, const ReedTextureDesc *desc);

/// One mip of a texture, to bind or to draw to: layer `layer` for REED_SHAPE_2D, else all layers.
/// It cannot be written, copied or read, and is destroyed apart from the texture.
REED_API ReedTexture reed_texture_view(ReedGpu *gpu, ReedTexture texture, ReedTextureShape shape,
                                       uint32_t mip, uint32_t layer);
REED_API void reed_texture_destroy(ReedGpu *gpu, ReedTexture texture);

/// Zeroed for a view, and for a window's image.
REED_API ReedTextureDesc reed_texture_describe(const ReedGpu *gpu, ReedTexture texture);

/// Fills one mip of a 2D texture from rows with no padding.
REED_API void reed_texture_write(ReedGpu *gpu, ReedTexture texture, uint32_t mip,
                                 const void *texels);

/// The same for `height` rows of texels from `top` down. In a block format, both are multiples of
/// four, unless the rows reach the bottom.
REED_API void reed_texture_write_rows(ReedGpu *gpu, ReedTexture texture, uint32_t mip, uint32_t top,
                                      uint32_t height, const void *texels);

/// Pixels from the top left.
typedef struct ReedRegion {
    uint32_t x, y, width, height;
} ReedRegion;

/// Fills part of mip zero from rows that start `stride` bytes apart.
REED_API void reed_texture_write_region(ReedGpu *gpu, ReedTexture texture, ReedRegion region,
                                        const void *texels, uint32_t stride);

/// Submits, waits, and copies a texture of RGBA8 or R32_UINT into a new image, which the caller
/// frees. False, with none, when the device has failed.
REED_API bool reed_texture_read(ReedGpu *gpu, ReedTexture texture, ReedImage *image);

/// The same for any format with four bytes a texel, DEPTH32F too, into rows with no padding.
REED_API bool reed_texture_read_texels(ReedGpu *gpu, ReedTexture texture, void *texels);

typedef enum ReedAddressMode {
    REED_ADDRESS_CLAMP,
    REED_ADDRESS_REPEAT,
    REED_ADDRESS_MIRROR,
} ReedAddressMode;

typedef struct ReedSamplerDesc {
    ReedAddressMode u, v;
    bool nearest;        ///< When magnifying.
    bool compares;       ///< Gives one where the reference is at most the stored depth.
    uint16_t anisotropy; ///< Up to 16; zero selects none. Ignored with `nearest`.
} ReedSamplerDesc;

/// Equal descriptions share one sampler, which lasts as long as the device.
REED_API ReedSampler reed_sampler_get(ReedGpu *gpu, const ReedSamplerDesc *desc);

/// Whether presenting waits for the display, from the next image on. It needs a window.
REED_API void reed_surface_set_vsync(ReedGpu *gpu, bool vsync);

/// The format of the window's images; REED_FORMAT_NONE with no window.
REED_API ReedFormat reed_surface_format(const ReedGpu *gpu);

/// The window's next image, at this size. Null when there is none for now, as while the window is
/// minimised or changing; otherwise draw to it, submit, and call reed_surface_present, which
/// destroys it. This may wait for the display.
REED_API ReedTexture reed_surface_acquire(ReedGpu *gpu, uint32_t width, uint32_t height);
REED_API void reed_surface_present(ReedGpu *gpu);
