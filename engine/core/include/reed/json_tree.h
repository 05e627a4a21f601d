/// JSON as a tree in an arena, for documents whose shape reflection does not describe.
#pragma once

#include <reed/arena.h>
#include <reed/json_writer.h>

typedef struct ReedJsonValue {
    ReedJsonKind kind;
    bool boolean;
    bool is_real; ///< The number was written with a point or an exponent.
    double number;
    ReedString string; ///< NUL-terminated.
    const char *key;   ///< Set in the members of an object.
    size_t offset;     ///< In the source, for reed_json_report.

    struct ReedJsonValue *items; ///< An array's items or an object's members, in order.
    uint32_t count;
} ReedJsonValue;

/// Reads the next value. Null after a syntax error.
REED_API ReedJsonValue *reed_json_read_tree(ReedJsonReader *reader, ReedArena *arena);

/// Reads a whole document. Null after a syntax error, which goes to `error`.
REED_API ReedJsonValue *reed_json_parse(const char *file, ReedString bytes, ReedArena *arena,
                                        ReedError *error);

/// Writes `value`, which is not null, and all that it holds.
REED_API void reed_json_write_tree(ReedJsonWriter *writer, const ReedJsonValue *value);

/// The last member called exactly `key`. Null when there is none or `object` is null or no object,
/// so that calls can be chained.
REED_API ReedJsonValue *reed_json_member(const ReedJsonValue *object, const char *key);

/// The same, but failing that the last member that has the name in another letter case.
REED_API ReedJsonValue *reed_json_member_like(const ReedJsonValue *object, const char *key);

/// Null when `array` is null, no array, or too short.
REED_API ReedJsonValue *reed_json_item(const ReedJsonValue *array, size_t index);

/// The value, or `fallback` when `value` is null or of another kind.
REED_API double reed_json_number_or(const ReedJsonValue *value, double fallback);
REED_API const char *reed_json_string_or(const ReedJsonValue *value, const char *fallback);

/// Whether JSON in UTF-8 has comments, which a tree does not keep.
REED_API bool reed_json_has_comments(ReedString json);
