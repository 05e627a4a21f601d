#include "color_cube.h"

#include <reed/number.h>
#include <reed/unicode.h>

/// Far beyond any colour, and well within what shaders can add up.
#define VALUE_LIMIT 1e6

typedef struct Parser {
    const char *path;
    ReedString text;
    ReedString rest; ///< Of the line, without its comment.
    ReedString word; ///< The last one taken.
    ReedError *error;

    uint32_t curve_size, cube_size;
    ReedColorDomain curve_domain, cube_domain;
    ReedColorTable *table; ///< Made at the first entry.
    uint32_t count;
} Parser;

static bool fail(Parser *parser, const char *format, ...) REED_PRINTF(2, 3);

static bool fail(Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(parser->error, parser->path, format, arguments);
    va_end(arguments);

    reed_text_locate(parser->text, (size_t)(parser->word.text - parser->text.text),
                     &parser->error->line, &parser->error->column);
    return false;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/// False at the end of the line.
static bool take_word(Parser *parser) {
    const char *start = parser->rest.text;
    const char *limit = start + parser->rest.length;
    while (start < limit && is_blank(*start)) {
        start++;
    }
    const char *end = start;
    while (end < limit && !is_blank(*end)) {
        end++;
    }

    parser->word = (ReedString){start, (size_t)(end - start)};
    parser->rest = (ReedString){end, (size_t)(limit - end)};
    return end > start;
}

/// The rest of the line is `count` numbers.
static bool read_numbers(Parser *parser, uint32_t count, float *numbers) {
    for (uint32_t i = 0; i < count; i++) {
        double number;
        if (!take_word(parser)) {
            return fail(parser, "this line needs %u number%s, but has %u", count,
                        count == 1 ? "" : "s", i);
        }
        if (reed_number_parse(parser->word, &number) != parser->word.length) {
            return fail(parser, "\"%.*s\" is not a number%s",
                        (int)REED_MIN(parser->word.length, 40), parser->word.text,
                        memchr(parser->word.text, ',', parser->word.length)
                            ? "; write decimals with a point, and part numbers with spaces"
                            : "");
        }
        if (!(fabs(number) <= VALUE_LIMIT)) {
            return fail(parser, "this number is too large");
        }
        numbers[i] = (float)number;
    }
    return !take_word(parser) ||
           fail(parser, "this line needs %u number%s, but has more", count, count == 1 ? "" : "s");
}

static bool read_size(Parser *parser, uint32_t limit, uint32_t *size) {
    ReedString keyword = parser->word;
    float number = 0;
    if (!read_numbers(parser, 1, &number)) {
        return false;
    }

    parser->word = keyword;
    if (*size != 0) {
        return fail(parser, "%.*s is given twice; remove one", REED_STRING_ARGS(keyword));
    }
    if (number < 2 || number > (float)limit || number != floorf(number)) {
        return fail(parser, "%.*s must be a whole number from 2 to %u", REED_STRING_ARGS(keyword),
                    limit);
    }
    *size = (uint32_t)number;
    return true;
}

static bool read_range(Parser *parser, ReedColorDomain *domain) {
    float ends[2] = {0};
    bool is_read = read_numbers(parser, 2, ends);
    *domain = (ReedColorDomain){{ends[0], ends[0], ends[0]}, {ends[1], ends[1], ends[1]}};
    return is_read;
}

static bool read_color(Parser *parser, ReedVec3 *color) {
    float parts[3] = {0};
    bool is_read = read_numbers(parser, 3, parts);
    *color = reed_vec3(parts[0], parts[1], parts[2]);
    return is_read;
}

static bool read_bound(Parser *parser, ReedVec3 *of_curve, ReedVec3 *of_cube) {
    bool is_read = read_color(parser, of_curve);
    *of_cube = *of_curve;
    return is_read;
}

/// Tools add keywords of their own, which say nothing of the colours, so others are passed over.
static bool read_keyword(Parser *parser) {
    ReedString word = parser->word;
    if (reed_string_like(word, "LUT_1D_SIZE")) {
        return read_size(parser, REED_COLOR_CURVE_LIMIT, &parser->curve_size);
    }
    if (reed_string_like(word, "LUT_3D_SIZE")) {
        return read_size(parser, REED_COLOR_CUBE_LIMIT, &parser->cube_size);
    }
    if (reed_string_like(word, "LUT_1D_INPUT_RANGE")) {
        return read_range(parser, &parser->curve_domain);
    }
    if (reed_string_like(word, "LUT_3D_INPUT_RANGE")) {
        return read_range(parser, &parser->cube_domain);
    }
    if (reed_string_like(word, "DOMAIN_MIN")) {
        return read_bound(parser, &parser->curve_domain.low, &parser->cube_domain.low);
    }
    return !reed_string_like(word, "DOMAIN_MAX") ||
           read_bound(parser, &parser->curve_domain.high, &parser->cube_domain.high);
}

static bool is_rising(ReedColorDomain domain) {
    return domain.low.x < domain.high.x && domain.low.y < domain.high.y &&
           domain.low.z < domain.high.z;
}

static bool begin_entries(Parser *parser) {
    if (parser->curve_size == 0 && parser->cube_size == 0) {
        return fail(parser, "a line such as \"LUT_3D_SIZE 33\" must come before the entries");
    }
    if (!is_rising(parser->curve_domain) || !is_rising(parser->cube_domain)) {
        return fail(parser, "the domain that is given above must start below where it ends");
    }

    parser->table = color_table_create(parser->curve_size, parser->cube_size);
    parser->table->curve_domain = parser->curve_domain;
    parser->table->cube_domain = parser->cube_domain;
    return true;
}

static bool read_line(Parser *parser, ReedString line) {
    const char *comment = memchr(line.text, '#', line.length);
    line.length = comment ? (size_t)(comment - line.text) : line.length;
    parser->rest = line;
    if (!take_word(parser)) {
        return true;
    }

    char first = reed_lower_case(*parser->word.text);
    bool is_faulty_entry =
        reed_string_like(parser->word, "nan") || reed_string_like(parser->word, "inf");
    if (!parser->table && first >= 'a' && first <= 'z' && !is_faulty_entry) {
        return read_keyword(parser);
    }
    if (!parser->table && !begin_entries(parser)) {
        return false;
    }
    if (parser->count == reed_color_table_count(parser->table)) {
        return fail(parser, "the table's size calls for %u entries, and this line is past them",
                    parser->count);
    }
    parser->rest = line;
    return read_color(parser, &parser->table->entries[parser->count++]);
}

ReedColorTable *color_cube_parse(const char *path, ReedString text, ReedError *error) {
    ReedColorDomain unit = {{0, 0, 0}, {1, 1, 1}};
    Parser parser = {
        path, text, .word = text, .error = error, .curve_domain = unit, .cube_domain = unit};

    bool is_sound = true;
    while (is_sound && text.length > 0) {
        is_sound = read_line(&parser, reed_string_take_line(&text));
    }

    if (is_sound && (parser.table || begin_entries(&parser))) {
        uint32_t wanted = reed_color_table_count(parser.table);
        if (parser.count == wanted) {
            return parser.table;
        }
        fail(&parser, "the file ends after %u of the table's %u entries", parser.count, wanted);
    }
    reed_free(parser.table);
    return NULL;
}
