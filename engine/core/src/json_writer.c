#include <reed/json_writer.h>
#include <reed/number.h>
#include <reed/unicode.h>

#include <math.h>

static bool is_inline(const ReedJsonWriter *writer) {
    return writer->inline_depth > 0 && writer->depth >= writer->inline_depth;
}

static void break_line(ReedJsonWriter *writer, uint32_t depth) {
    reed_text_add(&writer->text, "\n");
    for (uint32_t i = 0; i < depth; i++) {
        reed_text_add(&writer->text, "  ");
    }
}

/// Writes what comes before a key, or before a value that has none.
static void separate(ReedJsonWriter *writer) {
    if (writer->after_key || writer->depth == 0) {
        writer->after_key = false;
        return;
    }

    if (writer->has_items) {
        reed_text_add(&writer->text, is_inline(writer) ? ", " : ",");
    }
    if (!is_inline(writer)) {
        break_line(writer, writer->depth);
    }
}

static void finish_value(ReedJsonWriter *writer) {
    writer->has_items = true;
    if (writer->depth == 0) {
        reed_text_add(&writer->text, "\n");
    }
}

static void write_word(ReedJsonWriter *writer, const char *word) {
    separate(writer);
    reed_text_add(&writer->text, word);
    finish_value(writer);
}

static void begin(ReedJsonWriter *writer, const char *opener) {
    separate(writer);
    reed_text_add(&writer->text, opener);
    writer->depth++;
    writer->has_items = false;
}

static void end(ReedJsonWriter *writer, const char *closer) {
    REED_ASSERT(writer->depth > 0 && !writer->after_key);
    if (writer->has_items && !is_inline(writer)) {
        break_line(writer, writer->depth - 1);
    }
    if (writer->inline_depth == writer->depth) {
        writer->inline_depth = 0;
    }

    writer->depth--;
    reed_text_add(&writer->text, closer);
    finish_value(writer);
}

static void write_escape(ReedText *text, char letter) {
    static const char meanings[] = "\"\\\b\f\n\r\t";
    static const char escapes[] = "\"\\bfnrt";

    const char *meaning = memchr(meanings, letter, sizeof meanings - 1);
    if (meaning) {
        reed_text_format(text, "\\%c", escapes[meaning - meanings]);
    } else {
        reed_text_format(text, "\\u%04x", (uint8_t)letter < ' ' ? (unsigned)letter : 0xfffdu);
    }
}

static void write_quoted(ReedText *text, ReedString value) {
    reed_text_add(text, "\"");

    size_t written = 0;
    for (size_t i = 0; i < value.length;) {
        char letter = value.text[i];
        size_t length = reed_utf8_length((ReedString){value.text + i, value.length - i});
        if (length > 0 && letter != '"' && letter != '\\' && (uint8_t)letter >= ' ') {
            i += length;
            continue;
        }

        reed_text_append(text, (ReedString){value.text + written, i - written});
        write_escape(text, letter);
        written = ++i;
    }

    reed_text_append(text, (ReedString){value.text + written, value.length - written});
    reed_text_add(text, "\"");
}

void reed_json_begin_object(ReedJsonWriter *writer) {
    begin(writer, "{");
}

void reed_json_end_object(ReedJsonWriter *writer) {
    end(writer, "}");
}

void reed_json_begin_array(ReedJsonWriter *writer) {
    begin(writer, "[");
}

void reed_json_begin_inline_array(ReedJsonWriter *writer) {
    begin(writer, "[");
    writer->inline_depth = is_inline(writer) ? writer->inline_depth : writer->depth;
}

void reed_json_end_array(ReedJsonWriter *writer) {
    end(writer, "]");
}

void reed_json_rewind(ReedJsonWriter *writer, const ReedJsonWriter *earlier) {
    ReedText text = writer->text;
    text.length = earlier->text.length;
    if (text.text) {
        text.text[text.length] = '\0';
    }

    *writer = *earlier;
    writer->text = text;
}

void reed_json_write_key(ReedJsonWriter *writer, const char *key) {
    separate(writer);
    write_quoted(&writer->text, reed_string(key));
    reed_text_add(&writer->text, ": ");
    writer->after_key = true;
}

void reed_json_write_null(ReedJsonWriter *writer) {
    write_word(writer, "null");
}

void reed_json_write_bool(ReedJsonWriter *writer, bool value) {
    write_word(writer, value ? "true" : "false");
}

void reed_json_write_number(ReedJsonWriter *writer, double value) {
    write_word(writer, isfinite(value) ? reed_number_format(value).text : "null");
}

void reed_json_write_real(ReedJsonWriter *writer, double value) {
    ReedNumberText number = isfinite(value) ? reed_number_format(value) : (ReedNumberText){"null"};
    size_t length = strcspn(number.text, ".en");
    if (number.text[length] == '\0') {
        memcpy(number.text + length, ".0", sizeof ".0");
    }
    write_word(writer, number.text);
}

void reed_json_write_float(ReedJsonWriter *writer, float value) {
    write_word(writer, isfinite(value) ? reed_number_format_float(value).text : "null");
}

void reed_json_write_floats(ReedJsonWriter *writer, const float *values, uint32_t count) {
    reed_json_begin_inline_array(writer);
    for (uint32_t i = 0; i < count; i++) {
        reed_json_write_float(writer, values[i]);
    }
    reed_json_end_array(writer);
}

void reed_json_write_string(ReedJsonWriter *writer, ReedString value) {
    separate(writer);
    write_quoted(&writer->text, value);
    finish_value(writer);
}

void reed_json_write_text(ReedJsonWriter *writer, const char *json) {
    separate(writer);
    while (*json) {
        size_t length = strcspn(json, "\n");
        reed_text_append(&writer->text, (ReedString){json, length});
        json += length + (json[length] != '\0');
        if (*json) {
            break_line(writer, writer->depth);
        }
    }
    finish_value(writer);
}
