/// Finds a value in JSON text again, for a fault that shows only after the text has been read.
#pragma once

#include <reed/json_reader.h>

/// The last step of a way to a value. The null way leads to where it starts.
typedef struct ReedJsonStep {
    const struct ReedJsonStep *parent;
    const char *key; ///< In an object, in any letter case. Null for an item of a list.
    uint32_t index;  ///< In a list.
} ReedJsonStep;

/// Follows the way from the value at `offset` in `source`, which is a reader's, and returns the
/// offset of the value that it leads to, or of the last one on the way that is there.
REED_API size_t reed_json_locate(ReedString source, size_t offset, const ReedJsonStep *step);

/// Looks ahead at the "format" of the object that the reader is at, since nothing else in a file of
/// a newer one can be trusted. False, with the reader stopped, when it is wrong; it may be missing.
REED_API bool reed_json_check_format(ReedJsonReader *reader, uint32_t newest);
