/// Finding the compressed block that is most like sixteen texels. Any thread.
#pragma once

#include <reed/texture_blocks.h>

/// By channel, so that loops over them become vector instructions.
typedef struct Texels {
    float values[4][REED_BLOCK_TEXELS];
} Texels;

/// Each returns the sum of the squared errors in the channels that it keeps.
float block_fit_colors(const Texels *texels, uint8_t bytes[REED_BLOCK_SIZE]);
float block_fit_normals(const Texels *texels, uint8_t bytes[REED_BLOCK_SIZE]);
