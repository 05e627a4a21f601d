/// Writes canonical JSON: a member a line, two spaces a level, and the shortest exact numbers.
#pragma once

#include <reed/json_reader.h>

/// Zeroed, it is ready. The result is in `text`, ending in a newline once the outermost value is
/// complete; release it with reed_text_free.
typedef struct ReedJsonWriter {
    ReedText text;
    bool keeps_reals; ///< A tree's `1.0` stays so, where the canonical form is `1`.

    // The rest is private.
    uint32_t depth;
    uint32_t inline_depth; ///< Containers at this depth or deeper stay on one line; zero for none.
    bool has_items, after_key;
} ReedJsonWriter;

/// Each container that is begun is ended, and in an object a key comes before each value.
REED_API void reed_json_begin_object(ReedJsonWriter *writer);
REED_API void reed_json_end_object(ReedJsonWriter *writer);
REED_API void reed_json_begin_array(ReedJsonWriter *writer);

/// An array on one line, with all that it holds.
REED_API void reed_json_begin_inline_array(ReedJsonWriter *writer);
REED_API void reed_json_end_array(ReedJsonWriter *writer);

/// Takes back all that was written since `earlier` was copied from the writer.
REED_API void reed_json_rewind(ReedJsonWriter *writer, const ReedJsonWriter *earlier);

/// Within an object, one comes before each value.
REED_API void reed_json_write_key(ReedJsonWriter *writer, const char *key);
REED_API void reed_json_write_null(ReedJsonWriter *writer);
REED_API void reed_json_write_bool(ReedJsonWriter *writer, bool value);

/// JSON has no infinity or NaN; they are written as null.
REED_API void reed_json_write_number(ReedJsonWriter *writer, double value);

/// As reed_json_write_number, but a whole number gets `.0`, for readers that tell the two apart.
REED_API void reed_json_write_real(ReedJsonWriter *writer, double value);
REED_API void reed_json_write_float(ReedJsonWriter *writer, float value);
REED_API void reed_json_write_floats(ReedJsonWriter *writer, const float *values, uint32_t count);

/// Bytes that are not UTF-8 are written as U+FFFD.
REED_API void reed_json_write_string(ReedJsonWriter *writer, ReedString value);

/// Writes a value that another writer made, indenting its lines to fit.
REED_API void reed_json_write_text(ReedJsonWriter *writer, const char *json);
