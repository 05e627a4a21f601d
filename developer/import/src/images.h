/// From image files to textures. Any thread.
#pragma once

#include <reed/arena.h>
#include <reed/image.h>
#include <reed/jobs.h>
#include <reed/model.h>

/// A decoded image. Release with reed_image_free.
typedef struct Picture {
    ReedImage image;
    bool is_hdr; ///< Each pixel is then four half floats.
} Picture;

/// Tells the format by the contents. `file` is for messages.
bool picture_decode(const char *file, ReedString bytes, Picture *picture, ReedError *error);

bool jpeg_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error);
bool hdr_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error);

/// False, with an error, when a side is zero or over the limit.
bool image_check_size(const char *file, int64_t width, int64_t height, ReedError *error);

/// All that decides how a picture is filtered. It has no padding, so that it can be hashed.
typedef struct TextureUse {
    ReedMapKind kind; ///< Base colour stands for any colour, and occlusion for any plain data.
    ReedAlphaMode alpha_mode;
    float alpha_cutoff;
} TextureUse;

/// The texels are in `arena`. The key is left at zero.
ReedTextureData texture_with_mips(const Picture *picture, TextureUse use, ReedArena *arena,
                                  ReedJobs *jobs);

/// The same texture in blocks, in `arena`; or itself, where those would not suit it.
ReedTextureData texture_compressed(const ReedTextureData *plain, TextureUse use, ReedArena *arena,
                                   ReedJobs *jobs);

/// In linear light where the texture is colour.
ReedColor texture_texel(const ReedTextureData *texture, uint32_t mip, uint32_t x, uint32_t y);
