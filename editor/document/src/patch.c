#include "patch.h"

#include <reed/unicode.h>

#include <ctype.h>

/// A GLB file starts with a magic word, a version and its length, and then has the length and the
/// kind of its first chunk, which is JSON.
#define GLB_MAGIC "glTF"
#define GLB_LENGTH_OFFSET 8
#define GLB_CHUNK_LENGTH_OFFSET 12
#define GLB_JSON_OFFSET 20
#define GLB_ALIGNMENT 4

typedef struct Patcher {
    const Move *move;
    const char *path;
    ReedString source; ///< As UTF-8.
    ReedText decoded, result;
    size_t copied; ///< How much of the source the result has.
    ReedArena arena;
} Patcher;

bool move_path(const Move *move, const char *path, ReedPath *moved) {
    ReedPath tidy = reed_path_normalize(path);
    size_t length = strlen(move->from);
    if (!reed_string_like((ReedString){tidy.text, strnlen(tidy.text, length)}, move->from) ||
        (tidy.text[length] != '\0' && (tidy.text[length] != '/' || !move->is_folder))) {
        return false;
    }

    *moved = tidy.text[length] != '\0' ? reed_path_join(move->to, tidy.text + length + 1)
                                       : reed_path_normalize(move->to);
    return true;
}

static void warn_of_mention(const Move *move, const char *path, uint32_t line, uint32_t column) {
    ReedError error;
    reed_error_set(&error, path, "this mentions \"%s\", which is now \"%s\"", move->from, move->to);
    error.line = line;
    error.column = column;
    reed_problems_add(move->mentions, REED_LOG_WARNING, &error);
}

static const ReedJsonValue *open_patcher(Patcher *patcher, ReedString bytes) {
    patcher->source = reed_unicode_decode(bytes, &patcher->decoded);
    return reed_json_parse("", patcher->source, &patcher->arena, NULL);
}

/// Strings are met in the order of the source.
static void replace_string(Patcher *patcher, const ReedJsonValue *string, const char *text) {
    const char *source = patcher->source.text;
    reed_text_append(&patcher->result,
                     (ReedString){source + patcher->copied, string->offset - patcher->copied});

    ReedJsonWriter quoted = {0};
    reed_json_write_string(&quoted, reed_string(text));
    reed_text_append(&patcher->result, (ReedString){quoted.text.text, quoted.text.length - 1});
    reed_text_free(&quoted.text);

    size_t end = string->offset + 1;
    while (source[end] != '"') {
        end += source[end] == '\\' ? 2 : 1;
    }
    patcher->copied = end + 1;
}

static ReedBytes close_patcher(Patcher *patcher, ReedString bytes) {
    ReedText whole = {0};
    if (patcher->copied > 0) {
        reed_text_append(&patcher->result, (ReedString){patcher->source.text + patcher->copied,
                                                        patcher->source.length - patcher->copied});
        reed_unicode_encode_like(&whole, reed_text_string(&patcher->result), bytes);
    }

    reed_text_free(&patcher->result);
    reed_text_free(&patcher->decoded);
    reed_arena_free(&patcher->arena);
    return (ReedBytes){whole.text, whole.length};
}

/// A field that is known not to hold a path is left alone. In one that nothing knows, a bare word
/// is more likely a word than a folder.
static void patch_string(Patcher *patcher, const ReedField *field, const ReedJsonValue *string) {
    ReedPath moved;
    bool is_known = field && field->kind != REED_KIND_OPAQUE;
    bool looks_like_path = strpbrk(string->string.text, "/\\.");
    if (!move_path(patcher->move, string->string.text, &moved)) {
        return;
    }

    if (is_known ? field->asset != NULL : looks_like_path) {
        replace_string(patcher, string, moved.text);
    } else if (looks_like_path && field->kind == REED_KIND_NAME && patcher->move->mentions) {
        uint32_t line, column;
        reed_text_locate(patcher->source, string->offset, &line, &column);
        warn_of_mention(patcher->move, patcher->path, line, column);
    }
}

static void patch_value(Patcher *patcher, const ReedField *field, const ReedJsonValue *value) {
    if (value->kind == REED_JSON_STRING) {
        patch_string(patcher, field, value);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        ReedField part = value_part(field, value->items[i].key);
        patch_value(patcher, &part, &value->items[i]);
    }
}

/// The members of an entity, of its components, of an override or of a settings file.
static void patch_members(Patcher *patcher, const ReedDocument *document,
                          const ReedJsonValue *object) {
    for (uint32_t i = 0; object->kind == REED_JSON_OBJECT && i < object->count; i++) {
        const ReedJsonValue *member = &object->items[i];
        ReedString key = reed_string(member->key);
        const ReedType *type = document_find_type(document, key);
        bool has_entity_keys = holds_entities(document) && !type;

        if (type) {
            ReedField whole = whole_field(type);
            patch_value(patcher, &whole, member);
        } else if (has_entity_keys && reed_string_like(key, "components")) {
            patch_members(patcher, document, member);
        } else if (has_entity_keys &&
                   (reed_string_like(key, "entities") || reed_string_like(key, "overrides"))) {
            for (uint32_t j = 0; j < member->count; j++) {
                patch_members(patcher, document, &member->items[j]);
            }
        } else if (!has_entity_keys || !reed_string_like(key, "id")) {
            patch_value(patcher, document_describe(document, reed_string(""), key).field, member);
        }
    }
}

ReedBytes patch_json(const Move *move, const ReedDocument *document, ReedString bytes) {
    Patcher patcher = {move, reed_name_text(document->info.path)};
    const ReedJsonValue *tree = open_patcher(&patcher, bytes);
    if (tree && tree->kind == REED_JSON_OBJECT) {
        patch_members(&patcher, document, tree);
    } else if (tree) {
        patch_value(&patcher, NULL, tree);
    } else {
        note_mentions(move, patcher.path, bytes, move->from);
    }
    return close_patcher(&patcher, bytes);
}

ReedBytes patch_entry(const Move *move, const ReedDocument *document, const Entry *entry) {
    if (!strchr(entry->value, '"')) {
        return (ReedBytes){0};
    }

    Patcher patcher = {move};
    const ReedJsonValue *tree = open_patcher(&patcher, reed_string(entry->value));
    if (tree) {
        patch_value(&patcher, key_describe(document, entry->key).field, tree);
    }
    return close_patcher(&patcher, reed_string(entry->value));
}

static void decode_uri(ReedText *path, const char *uri) {
    for (; *uri; uri++) {
        char letter = *uri;
        if (*uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2])) {
            letter = (char)(hexadecimal_value(uri[1]) * 16 + hexadecimal_value(uri[2]));
            uri += 2;
        }
        reed_text_append(path, (ReedString){&letter, 1});
    }
}

/// Appends the way from a folder to a file, both project-relative.
static void encode_uri(ReedText *uri, const char *folder, const char *file) {
    ReedPath shared = reed_path_normalize(folder);
    while (strcmp(shared.text, ".") != 0 && !reed_path_inside(shared.text, file)) {
        shared = reed_path_parent(shared.text);
        reed_text_add(uri, "../");
    }

    file = strcmp(shared.text, ".") != 0 ? reed_path_inside(shared.text, file) : file;
    for (; *file; file++) {
        bool is_plain = (uint8_t)*file > ' ' && !strchr("\"#%:<>?[\\]^`{|}", *file);
        reed_text_format(uri, is_plain ? "%c" : "%%%02X", (uint8_t)*file);
    }
}

static void patch_uri(Patcher *patcher, const ReedJsonValue *uri) {
    const char *text = reed_json_string_or(uri, "");
    if (*text == '\0' || text[strcspn(text, ":/")] == ':' || *text == '/') {
        return;
    }

    ReedText relative = {0};
    decode_uri(&relative, text);
    ReedPath file = reed_path_normalize(patcher->path);
    ReedPath target =
        reed_path_normalize(reed_path_join(reed_path_parent(file.text).text, relative.text).text);
    move_path(patcher->move, patcher->path, &file);
    move_path(patcher->move, target.text, &target);

    ReedPath folder = reed_path_parent(file.text);
    ReedPath as_it_stands = reed_path_normalize(reed_path_join(folder.text, relative.text).text);
    if (strcmp(as_it_stands.text, target.text) != 0) {
        relative.length = 0;
        encode_uri(&relative, folder.text, target.text);
        replace_string(patcher, uri, relative.text);
    }
    reed_text_free(&relative);
}

static ReedBytes patch_gltf_json(const Move *move, const char *path, ReedString bytes) {
    Patcher patcher = {move, path};
    const ReedJsonValue *tree = open_patcher(&patcher, bytes);
    for (uint32_t i = 0; tree && tree->kind == REED_JSON_OBJECT && i < tree->count; i++) {
        const ReedJsonValue *list = &tree->items[i];
        bool has_files = strcmp(list->key, "buffers") == 0 || strcmp(list->key, "images") == 0;
        for (uint32_t j = 0; has_files && j < list->count; j++) {
            patch_uri(&patcher, reed_json_member(&list->items[j], "uri"));
        }
    }
    return close_patcher(&patcher, bytes);
}

ReedBytes patch_gltf(const Move *move, const char *path, ReedString bytes) {
    if (bytes.length < GLB_JSON_OFFSET || memcmp(bytes.text, GLB_MAGIC, strlen(GLB_MAGIC)) != 0) {
        return patch_gltf_json(move, path, bytes);
    }

    uint32_t length;
    memcpy(&length, bytes.text + GLB_CHUNK_LENGTH_OFFSET, sizeof length);
    if (length > bytes.length - GLB_JSON_OFFSET) {
        return (ReedBytes){0};
    }

    ReedString chunk = {bytes.text + GLB_JSON_OFFSET, length};
    ReedString rest = {chunk.text + length, bytes.length - GLB_JSON_OFFSET - length};
    while (chunk.length > 0 && chunk.text[chunk.length - 1] == ' ') {
        chunk.length--;
    }
    ReedBytes json = patch_gltf_json(move, path, chunk);
    if (!json.data) {
        return json;
    }

    ReedText file = {0};
    length = (uint32_t)reed_align(json.size, GLB_ALIGNMENT);
    reed_text_append(&file, (ReedString){bytes.text, GLB_JSON_OFFSET});
    reed_text_append(&file, reed_bytes_string(json));
    reed_text_append(&file, (ReedString){"   ", length - json.size});
    reed_text_append(&file, rest);
    reed_free(json.data);

    memcpy(file.text + GLB_CHUNK_LENGTH_OFFSET, &length, sizeof length);
    memcpy(file.text + GLB_LENGTH_OFFSET, &(uint32_t){(uint32_t)file.length}, sizeof length);
    return (ReedBytes){file.text, file.length};
}

static bool is_name_letter(char letter) {
    return isalnum((uint8_t)letter) || letter == '_' || letter == '-';
}

void note_mentions(const Move *move, const char *path, ReedString bytes, const char *word) {
    ReedText storage = {0};
    ReedString text = reed_unicode_decode(bytes, &storage);
    size_t length = strlen(word);
    size_t line_start = 0;
    uint32_t line = 1;

    for (size_t i = 0; move->mentions && i + length <= text.length; i++) {
        if (text.text[i] == '\n') {
            line++;
            line_start = i + 1;
        }

        // A folder's name alone could be any word.
        char after = i + length < text.length ? text.text[i + length] : '\n';
        bool ends_here = move->is_folder ? strchr("/\\\"'", after) != NULL : !is_name_letter(after);
        if (ends_here && (i == 0 || !is_name_letter(text.text[i - 1])) &&
            reed_string_like((ReedString){text.text + i, length}, word)) {
            uint32_t column;
            reed_text_locate((ReedString){text.text + line_start, i - line_start}, i - line_start,
                             &(uint32_t){0}, &column);
            warn_of_mention(move, path, line, column);
        }
    }
    reed_text_free(&storage);
}
