/// Tables that grade the picture's colours: `.cube` files, and strips saved as PNG.
#pragma once

#include <reed/asset_type.h>

/// The most entries along a side of a cube, and in a curve.
#define REED_COLOR_CUBE_LIMIT 160
#define REED_COLOR_CURVE_LIMIT 65536

/// The colours that a table's first and last entries stand for.
typedef struct ReedColorDomain {
    ReedVec3 low, high;
} ReedColorDomain;

/// It takes and gives colours that are encoded as sRGB. Each channel goes through its curve, and
/// then the colour through the cube. Either may have no entries.
typedef struct ReedColorTable {
    uint32_t curve_size, cube_size;
    ReedColorDomain curve_domain, cube_domain;

    /// The curve's, and then the cube's, in which red changes fastest and blue slowest.
    ReedVec3 entries[];
} ReedColorTable;

/// The entries of its curve and its cube together.
static inline uint32_t reed_color_table_count(const ReedColorTable *table) {
    return table->curve_size + table->cube_size * table->cube_size * table->cube_size;
}

/// Its data is a ReedColorTable.
REED_API extern const ReedAssetType reed_color_table_asset_type;

/// Whether a file is a PNG with the shape of a strip. Those ship as they are, since cooking an
/// image may change its colours.
REED_API bool reed_color_table_is_strip(const ReedProject *project, const char *path);
