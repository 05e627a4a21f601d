#include <reed/unicode.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT = 0xfffd,
    LAST_CODE_POINT = 0x10ffff
};

typedef struct Encoding {
    uint32_t unit_size;
    bool big_endian;
} Encoding;

static bool is_surrogate(uint32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static uint32_t decode_sequence(const char *bytes, size_t length) {
    uint32_t code = (uint8_t)bytes[0] & (length == 1 ? 0x7fu : 0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((uint8_t)bytes[i] & 0x3fu);
    }
    return code;
}

size_t reed_utf8_length(ReedString string) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (string.length == 0) {
        return 0;
    }

    uint8_t lead = (uint8_t)string.text[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (length <= 1 || length > string.length || lead >= 0xf8) {
        return length == 1;
    }

    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(string.text[i])) {
            return 0;
        }
    }

    uint32_t code = decode_sequence(string.text, length);
    return code >= smallest[length] && code <= LAST_CODE_POINT && !is_surrogate(code) ? length : 0;
}

size_t reed_utf8_valid_length(ReedString string) {
    size_t valid = 0;
    for (size_t length = 1; length > 0; valid += length) {
        length = reed_utf8_length((ReedString){string.text + valid, string.length - valid});
    }
    return valid;
}

uint32_t reed_utf8_next(ReedString *string) {
    size_t length = reed_utf8_length(*string);
    uint32_t code = length > 0 ? decode_sequence(string->text, length) : REPLACEMENT;
    string->text += REED_MAX(length, 1);
    string->length -= REED_MAX(length, 1);
    return code;
}

void reed_utf8_append(ReedText *text, uint32_t code_point) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    uint32_t code =
        code_point > LAST_CODE_POINT || is_surrogate(code_point) ? REPLACEMENT : code_point;
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;

    char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3f));
    }
    bytes[0] = (char)(leads[length] | code);
    reed_text_append(text, (ReedString){bytes, length});
}

static uint32_t read_unit(ReedString bytes, size_t offset, Encoding encoding) {
    uint32_t unit = 0;
    for (uint32_t i = 0; i < encoding.unit_size; i++) {
        uint32_t place = encoding.big_endian ? encoding.unit_size - 1 - i : i;
        unit |= (uint32_t)(uint8_t)bytes.text[offset + i] << (8 * place);
    }
    return unit;
}

/// A wide encoding shows in its first character: a byte order mark, or ASCII padded with zeros.
static Encoding detect(ReedString bytes) {
    static const Encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < REED_COUNT(wide); i++) {
        uint32_t first = bytes.length >= wide[i].unit_size ? read_unit(bytes, 0, wide[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) {
            return wide[i];
        }
    }
    return (Encoding){1};
}

/// Passes the byte order marks at the start of UTF-8.
static ReedString skip_marks(ReedString text) {
    while (reed_string_starts_with(text, "\xef\xbb\xbf")) {
        text = (ReedString){text.text + 3, text.length - 3};
    }
    return text;
}

ReedString reed_unicode_decode(ReedString bytes, ReedText *storage) {
    Encoding encoding = detect(bytes);
    ReedString text = bytes;

    if (encoding.unit_size > 1) {
        storage->length = 0;
        for (size_t i = 0; i + encoding.unit_size <= bytes.length; i += encoding.unit_size) {
            uint32_t code = read_unit(bytes, i, encoding);
            bool has_next = encoding.unit_size == 2 && i + 4 <= bytes.length;
            uint32_t next = has_next ? read_unit(bytes, i + 2, encoding) : 0;
            if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
                code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
                i += 2;
            }
            reed_utf8_append(storage, code);
        }
        text = reed_text_string(storage);
    }
    return skip_marks(text);
}

void reed_text_locate(ReedString text, size_t offset, uint32_t *line, uint32_t *column) {
    *line = 1;
    *column = 1;
    for (size_t i = 0; i < offset && i < text.length; i++) {
        bool before_line_feed = i + 1 < text.length && text.text[i + 1] == '\n';
        if (text.text[i] == '\n' || (text.text[i] == '\r' && !before_line_feed)) {
            ++*line;
            *column = 1;
        } else {
            *column += !is_continuation(text.text[i]);
        }
    }
}

static void append_unit(ReedText *bytes, uint32_t unit, Encoding encoding) {
    for (uint32_t i = 0; i < encoding.unit_size; i++) {
        char byte = (char)(unit >> 8 * (encoding.big_endian ? encoding.unit_size - 1 - i : i));
        reed_text_append(bytes, (ReedString){&byte, 1});
    }
}

static void encode_wide(ReedText *bytes, ReedString text, Encoding encoding) {
    while (text.length > 0) {
        uint32_t code = reed_utf8_next(&text);
        if (encoding.unit_size == 2 && code > UINT16_MAX) {
            append_unit(bytes, 0xd800 | (code - 0x10000) >> 10, encoding);
            code = 0xdc00 | (code & 0x3ff);
        }
        append_unit(bytes, code, encoding);
    }
}

void reed_unicode_encode_like(ReedText *bytes, ReedString text, ReedString model) {
    Encoding encoding = detect(model);
    if (encoding.unit_size == 1) {
        reed_text_append(bytes, (ReedString){model.text, model.length - skip_marks(model).length});
        reed_text_append(bytes, text);
        return;
    }

    if (read_unit(model, 0, encoding) == BYTE_ORDER_MARK) {
        append_unit(bytes, BYTE_ORDER_MARK, encoding);
    }
    encode_wide(bytes, text, encoding);
}
