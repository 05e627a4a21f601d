/// Text encodings.
#pragma once

#include <reed/text.h>

/// The length of the well-formed UTF-8 character that `string` starts with, or zero.
REED_API size_t reed_utf8_length(ReedString string);

/// How many bytes at the start of `string` are well-formed UTF-8.
REED_API size_t reed_utf8_valid_length(ReedString string);

/// Takes the first character off `string`, which is not empty. A stray byte reads as U+FFFD.
REED_API uint32_t reed_utf8_next(ReedString *string);

/// Appends a code point; one that is not a Unicode scalar value becomes U+FFFD.
REED_API void reed_utf8_append(ReedText *text, uint32_t code_point);

/// The text of a file saved as UTF-8, UTF-16 or UTF-32, as UTF-8 with no byte order mark. The
/// result points into `bytes`, or into `storage` when it had to be converted.
REED_API ReedString reed_unicode_decode(ReedString bytes, ReedText *storage);

/// Appends UTF-8 `text` in the encoding of the file `model`, with a byte order mark if that has
/// one. The file's first character is ASCII, as that of any JSON is.
REED_API void reed_unicode_encode_like(ReedText *bytes, ReedString text, ReedString model);

/// The line and column, both from one, of the byte at `offset`. Lines end at LF, CRLF or CR.
REED_API void reed_text_locate(ReedString text, size_t offset, uint32_t *line, uint32_t *column);
