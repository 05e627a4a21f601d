/// Reads JSON as a stream, as people really save it: in UTF-8, UTF-16 or UTF-32, with comments
/// and trailing commas.
///
/// A value of the wrong type is reported and passed over, and its function returns false, so one
/// run finds every such problem. A syntax error stops the reader: from then on every function
/// returns false, and loops end by themselves.
///
///     if (reed_json_read_object(&reader, "the scene")) {
///         for (ReedString key; reed_json_next_key(&reader, &key);) {
///             ...read or skip exactly one value...
///         }
///     }
#pragma once

#include <reed/problems.h>
#include <reed/text.h>

#define REED_JSON_DEPTH_LIMIT 128
#define REED_JSON_SIZE_LIMIT REED_MIB(1024)

/// The reader stops after this many errors in one file.
#define REED_JSON_ERROR_LIMIT 100

typedef enum ReedJsonKind {
    REED_JSON_INVALID,
    REED_JSON_NULL,
    REED_JSON_BOOL,
    REED_JSON_NUMBER,
    REED_JSON_STRING,
    REED_JSON_ARRAY,
    REED_JSON_OBJECT,
} ReedJsonKind;

typedef struct ReedJsonReader {
    const char *file;
    ReedProblems *problems;
    ReedString source; ///< As UTF-8. Offsets count from its start.
    size_t key_offset; ///< Of the last key.
    uint32_t error_count;
    bool stopped;

    // The rest is private.
    const char *cursor, *end;
    uint32_t depth;
    bool at_first; ///< Nothing has been read from the innermost container.
    ReedText decoded, key_storage, string_storage;
} ReedJsonReader;

/// `file`, for messages, `bytes` and `problems` must outlive the reader.
REED_API void reed_json_open(ReedJsonReader *reader, const char *file, ReedString bytes,
                             ReedProblems *problems);

/// Checks that nothing follows the value read, and releases the reader. True if it had no errors.
REED_API bool reed_json_close(ReedJsonReader *reader);

/// The kind of the next value. Something that is no value is a syntax error.
REED_API ReedJsonKind reed_json_peek(ReedJsonReader *reader);

/// Where the next value starts, for a later report or seek.
REED_API size_t reed_json_offset(ReedJsonReader *reader);

/// Where the value that was just read or skipped ends.
REED_API size_t reed_json_end_offset(const ReedJsonReader *reader);

/// Goes to an offset that reed_json_offset gave, to read a value that was skipped or to come back.
REED_API void reed_json_seek(ReedJsonReader *reader, size_t offset);

/// Reports an error at `offset`, and returns false. Reading goes on.
REED_API bool reed_json_report(ReedJsonReader *reader, size_t offset, const char *format, ...)
    REED_PRINTF(3, 4);

/// Gives up on the rest of the file, as a syntax error does, and returns false.
REED_API bool reed_json_stop(ReedJsonReader *reader);

/// Reports that the next value, called `what`, is not `expected`, skips it and returns false.
REED_API bool reed_json_reject(ReedJsonReader *reader, const char *what, const char *expected);

/// In these, `what` names the value in messages. One word is shown in quotes, as a key.
REED_API bool reed_json_read_bool(ReedJsonReader *reader, const char *what, bool *value);
REED_API bool reed_json_read_number(ReedJsonReader *reader, const char *what, double *value);

/// `value` is valid until the next string is read.
REED_API bool reed_json_read_string(ReedJsonReader *reader, const char *what, ReedString *value);

/// After true, call reed_json_next_key until it returns false.
REED_API bool reed_json_read_object(ReedJsonReader *reader, const char *what);

/// `key` is valid until the next key is read.
REED_API bool reed_json_next_key(ReedJsonReader *reader, ReedString *key);

/// After true, call reed_json_next_item until it returns false.
REED_API bool reed_json_read_array(ReedJsonReader *reader, const char *what);
REED_API bool reed_json_next_item(ReedJsonReader *reader);

/// Passes over the next value, checking its syntax.
REED_API bool reed_json_skip(ReedJsonReader *reader);

/// Reads the value of a `"format"` key. A version newer than `newest` stops the reader with a
/// message, since nothing after it can be trusted to mean the same.
REED_API bool reed_json_read_format(ReedJsonReader *reader, uint32_t newest, uint32_t *format);
