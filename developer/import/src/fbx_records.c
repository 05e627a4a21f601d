// assimp follows an FBX file's records by recursion, and believes the lengths of its arrays. So the
// file is read here first, which refuses what would overflow the stack or fill the memory.
#include "fbx_records.h"

#include <reed/number.h>

#include <stdlib.h>
#include <zlib.h>

#define BINARY_MARK "Kaydara FBX Binary"
#define TEXT_SPACE " \t\r\n,"
#define TEXT_DELIMITERS TEXT_SPACE ":;\"{}"

enum {
    RECORD_DEPTH_LIMIT = 64,
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500,
    DEFLATE_RATIO_LIMIT = 1032,
};

/// One value of a binary record. An array's type is that of its items, in lower case.
typedef struct Packed {
    char type;
    ReedString bytes;
    uint32_t count;
    bool is_deflated;
} Packed;

/// Takes what there is of the next `size` bytes.
static ReedString take_bytes(ReedString *rest, uint64_t size) {
    ReedString taken = {rest->text, REED_MIN(size, rest->length)};
    *rest = (ReedString){rest->text + taken.length, rest->length - taken.length};
    return taken;
}

static uint64_t take_integer(ReedString *rest, size_t size) {
    uint64_t value = 0;
    ReedString bytes = take_bytes(rest, size);
    memcpy(&value, bytes.text, bytes.length);
    return value;
}

static size_t number_size(char type) {
    type = reed_lower_case(type);
    return type == 'c' || type == 'b' ? 1 : type == 'y' ? 2 : type == 'i' || type == 'f' ? 4 : 8;
}

static double unpack_number(char type, ReedString bytes) {
    union {
        uint64_t bits;
        int16_t short_integer;
        int32_t integer;
        int64_t long_integer;
        float single;
        double number;
    } value = {take_integer(&bytes, number_size(type))};

    switch (reed_lower_case(type)) {
    case 'y':
        return value.short_integer;
    case 'i':
        return value.integer;
    case 'f':
        return value.single;
    case 'd':
        return value.number;
    default:
        return (double)value.long_integer;
    }
}

/// False when an array is cut short.
static bool take_packed(ReedString *rest, Packed *packed) {
    *packed = (Packed){(char)take_integer(rest, 1)};
    bool is_array = packed->type >= 'a';
    if (is_array) {
        packed->count = (uint32_t)take_integer(rest, sizeof(uint32_t));
        packed->is_deflated = take_integer(rest, sizeof(uint32_t)) != 0;
    }

    bool is_sized = is_array || packed->type == 'S' || packed->type == 'R';
    uint64_t size = is_sized ? take_integer(rest, sizeof(uint32_t)) : number_size(packed->type);
    packed->bytes = take_bytes(rest, size);
    return !is_array ||
           (packed->bytes.length == size && packed->count <= size * DEFLATE_RATIO_LIMIT);
}

static bool refuse_nesting(FbxFile *file) {
    return draft_fail(file->draft, "its records are nested more than %d deep", RECORD_DEPTH_LIMIT);
}

static bool refuse_array(FbxFile *file) {
    return draft_fail(file->draft, "the model is damaged: an array is cut short");
}

/// Puts a new record at `*place`.
static FbxRecord *add_record(FbxFile *file, FbxRecord **place, ReedString name, ReedString values) {
    *place = REED_ARENA_NEW(file->draft->arena, FbxRecord, 1);
    **place = (FbxRecord){name, values};
    return *place;
}

/// A record gives its end, how many values it has, their size and its name. Its children follow the
/// values, and end with a record of zeros.
static bool read_binary(FbxFile *file, FbxRecord **place, ReedString rest, size_t word, int depth) {
    while (rest.length > 0) {
        uint64_t end = take_integer(&rest, word);
        take_bytes(&rest, word);
        uint64_t size = take_integer(&rest, word);
        uint64_t name_length = take_integer(&rest, 1);
        uint64_t start = (uint64_t)(rest.text - file->bytes.text);
        if (end == 0) {
            break;
        }
        if (end < start + name_length || end - start > rest.length ||
            size > end - start - name_length) {
            return draft_fail(file->draft, "the model is damaged or cut short");
        }
        if (depth == RECORD_DEPTH_LIMIT) {
            return refuse_nesting(file);
        }

        ReedString body = take_bytes(&rest, end - start);
        ReedString name = take_bytes(&body, name_length);
        FbxRecord *record = add_record(file, place, name, take_bytes(&body, size));
        place = &record->next;

        Packed packed;
        for (ReedString values = record->values; values.length > 0;) {
            if (!take_packed(&values, &packed)) {
                return refuse_array(file);
            }
            file->packed_count += packed.count;
        }
        if (!read_binary(file, &record->first_child, body, word, depth + 1)) {
            return false;
        }
    }
    return true;
}

/// The next word, quotation or mark, or nothing at the end. `;` starts a comment.
static ReedString take_token(const char **text) {
    for (*text += strspn(*text, TEXT_SPACE); **text == ';'; *text += strspn(*text, TEXT_SPACE)) {
        *text += strcspn(*text, "\r\n");
    }

    ReedString token = {*text, strcspn(*text, TEXT_DELIMITERS)};
    if (**text == '"') {
        token.length = 1 + strcspn(*text + 1, "\"");
        token.length += token.text[token.length] != '\0';
    } else if (token.length == 0) {
        token.length = **text != '\0';
    }
    *text += token.length;
    return token;
}

/// A record is `Name: value, "value", ...`, with its children in braces.
static bool read_text(FbxFile *file, FbxRecord **place, const char **text, int depth) {
    FbxRecord *record = NULL;
    for (ReedString token; (token = take_token(text)).length > 0;) {
        if (token.text[0] == '}' && depth > 0) {
            break;
        }

        if (token.text[0] == '{') {
            FbxRecord *unowned = NULL;
            if (depth == RECORD_DEPTH_LIMIT) {
                return refuse_nesting(file);
            }
            if (!read_text(file, record ? &record->first_child : &unowned, text, depth + 1)) {
                return false;
            }
            record = NULL;
        } else if ((*text)[strspn(*text, " \t")] == ':') {
            *text = strchr(*text, ':') + 1;
            record = add_record(file, place, token, (ReedString){*text});
            place = &record->next;
        } else if (record) {
            record->values.length = (size_t)(*text - record->values.text);
        }
    }
    return true;
}

bool fbx_open(FbxFile *file, Draft *draft, ReedString source) {
    *file = (FbxFile){draft, source, reed_string_starts_with(source, BINARY_MARK)};
    if (!file->is_binary) {
        return read_text(file, &file->root.first_child, &source.text, 0) && fbx_index_objects(file);
    }

    take_bytes(&source, VERSION_OFFSET);
    bool is_wide = take_integer(&source, sizeof(uint32_t)) >= FIRST_WIDE_VERSION;
    return read_binary(file, &file->root.first_child, source,
                       is_wide ? sizeof(uint64_t) : sizeof(uint32_t), 0) &&
           fbx_index_objects(file);
}

const FbxRecord *fbx_child(FbxFile *file, const FbxRecord *record, const char *name) {
    for (record = record ? record->first_child : NULL; record && fbx_spend(file, 1);
         record = record->next) {
        if (fbx_is(record->name, name)) {
            return record;
        }
    }
    return NULL;
}

static FbxValue take_value(const FbxFile *file, ReedString *rest) {
    FbxValue value = {rest->length > 0};
    if (!value.is_present) {
        return value;
    }

    if (file->is_binary) {
        Packed packed;
        take_packed(rest, &packed);
        value.text = packed.bytes;
        value.number = packed.type == 'S' ? 0 : unpack_number(packed.type, packed.bytes);
        value.id = take_integer(&packed.bytes, sizeof value.id);
        return value;
    }

    const char *end = rest->text;
    value.text = take_token(&end);
    take_bytes(rest, (uint64_t)(end - rest->text));
    reed_number_parse(value.text, &value.number);
    value.id = strtoull(value.text.text, NULL, 10);
    if (value.text.length >= 2 && value.text.text[0] == '"') {
        value.text = (ReedString){value.text.text + 1, value.text.length - 2};
    }
    return value;
}

FbxValue fbx_value(const FbxFile *file, const FbxRecord *record, uint32_t index) {
    ReedString rest = record ? record->values : (ReedString){0};
    for (uint32_t i = 0; i < index; i++) {
        take_value(file, &rest);
    }
    return take_value(file, &rest);
}

static FbxNumbers unpack_array(FbxFile *file, ReedString values) {
    Packed packed;
    take_packed(&values, &packed);
    if (packed.count == 0 ||
        !fbx_spend(file, 2 * (uint64_t)packed.count + packed.bytes.length / 4)) {
        return (FbxNumbers){0};
    }

    size_t size = number_size(packed.type);
    uLongf length = packed.count * size;
    char *inflated = packed.is_deflated ? reed_allocate(length) : NULL;
    if (inflated) {
        int status = uncompress((Bytef *)inflated, &length, (const Bytef *)packed.bytes.text,
                                packed.bytes.length);
        packed.bytes = (ReedString){inflated, status == Z_OK ? length : 0};
    }

    FbxNumbers numbers = {0};
    if (fbx_require(file, packed.bytes.length == packed.count * size || refuse_array(file))) {
        numbers = (FbxNumbers){REED_NEW_ARRAY(double, packed.count), packed.count};
    }
    for (uint32_t i = 0; i < numbers.count; i++) {
        numbers.items[i] = unpack_number(packed.type, take_bytes(&packed.bytes, size));
    }
    reed_free(inflated);
    return numbers;
}

/// In text, an array is `Name: *3 { a: 1, 2, 3 }`.
FbxNumbers fbx_numbers(FbxFile *file, const FbxRecord *parent, const char *name) {
    const FbxRecord *record = fbx_child(file, parent, name);
    if (file->is_binary) {
        return record ? unpack_array(file, record->values) : (FbxNumbers){0};
    }

    record = fbx_child(file, record, "a");
    REED_ARRAY(double) numbers = {0};
    if (record && fbx_spend(file, record->values.length)) {
        for (ReedString rest = record->values; rest.length > 0;) {
            REED_ARRAY_PUSH(&numbers, take_value(file, &rest).number);
        }
    }
    return (FbxNumbers){numbers.items, numbers.count};
}

static uint64_t count_letters(const FbxRecord *record, char letter) {
    uint64_t count = 0;
    for (size_t i = 0; record && i < record->values.length; i++) {
        count += record->values.text[i] == letter;
    }
    return count;
}

static Packed first_packed(const FbxRecord *record) {
    ReedString values = record ? record->values : reed_string("");
    Packed packed;
    take_packed(&values, &packed);
    return packed;
}

uint64_t fbx_count_numbers(FbxFile *file, const FbxRecord *parent, const char *name) {
    const FbxRecord *record = fbx_child(file, parent, name);
    if (file->is_binary) {
        return first_packed(record).count;
    }

    record = fbx_child(file, record, "a");
    return record ? count_letters(record, ',') + 1 : 0;
}

static uint64_t count_signs(const uint8_t *integers, size_t size) {
    uint64_t count = 0;
    for (size_t i = sizeof(int32_t) - 1; i < size; i += sizeof(int32_t)) {
        count += integers[i] > INT8_MAX;
    }
    return count;
}

uint64_t fbx_count_negatives(FbxFile *file, const FbxRecord *parent, const char *name) {
    const FbxRecord *record = fbx_child(file, parent, name);
    if (!file->is_binary) {
        return count_letters(fbx_child(file, record, "a"), '-');
    }

    Packed packed = first_packed(record);
    if (!packed.is_deflated) {
        return count_signs((const uint8_t *)packed.bytes.text, packed.bytes.length);
    }

    uint8_t piece[REED_KIB(16)];
    uint64_t count = 0;
    z_stream stream = {.next_in = (Bytef *)packed.bytes.text,
                       .avail_in = (uInt)packed.bytes.length};
    for (int status = inflateInit(&stream);
         status == Z_OK && stream.total_out < packed.count * sizeof(int32_t);) {
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        count += count_signs(piece, sizeof piece - stream.avail_out);
    }
    inflateEnd(&stream);
    return count;
}
