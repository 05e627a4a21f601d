/// Numbers as text, the same in every locale.
#pragma once

#include <reed/base.h>

/// Reads a decimal number such as `-1.5e3`, `+2` or `.5` from the start of `string`. Returns how
/// many bytes it took, or zero when there is none. One too large for a double reads as infinite.
REED_API size_t reed_number_parse(ReedString string, double *value);

typedef struct ReedNumberText {
    char text[32];
} ReedNumberText;

/// The fewest digits that read back as exactly `value`, which is finite.
REED_API ReedNumberText reed_number_format_float(float value);
REED_API ReedNumberText reed_number_format(double value);
