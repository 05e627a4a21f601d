/// Reading Truevision TGA images.
#pragma once

#include <reed/image.h>

/// True colour, grey or paletted, plain or run-length coded. The caller frees `image`, after a
/// failure too.
bool tga_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error);
