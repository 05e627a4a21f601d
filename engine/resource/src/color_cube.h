#pragma once

#include <reed/color_table.h>

/// Its entries are zeroed, and its domains run from zero to one. Release with reed_free.
ReedColorTable *color_table_create(uint32_t curve_size, uint32_t cube_size);

/// Reads the text of a `.cube` file, as Adobe's and Resolve's tools write it. Null on failure.
ReedColorTable *color_cube_parse(const char *path, ReedString text, ReedError *error);
