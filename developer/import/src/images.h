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

/// Fails where picture_decode would, and may take less time.
bool picture_check(const char *file, ReedString bytes, ReedError *error);

/// The image is 1, 2, 4 or 8 times smaller by `shrinking`, unless the file is lossless.
bool jpeg_decode(const char *file, ReedString bytes, uint32_t shrinking, ReedImage *image,
                 ReedError *error);
bool hdr_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error);

/// False, with an error, when a side is zero or over the limit.
bool image_check_size(const char *file, int64_t width, int64_t height, ReedError *error);

/// Whether red and blue are alike everywhere, but for what JPEG does to them.
bool image_is_grey(const ReedImage *image);

void image_turn_heights_to_normals(ReedImage *heights);

/// Stretches `source` to fit. An image with no pixels first becomes a white one of its size.
void image_replace_channel(ReedImage *image, int channel, const ReedImage *source);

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
