// Lua values as JSON and back, for saved games, settings and the arguments of scenes. What JSON has
// no word for is an object with one key, which starts with a dollar sign:
//
//     {"$vec3": [1, 2, 3]}         {"$number": "1e9999"}     {"$bytes": "ff00"}
//     {"$pairs": [key, value, key, value]}
#include "internal.h"

#include <reed/json_tree.h>
#include <reed/unicode.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// A level of Lua takes two of JSON at most.
#define DEPTH_LIMIT (REED_JSON_DEPTH_LIMIT / 2 - 4)

/// Of an entity's "components" and "overrides", in a scene.
#define ENTITY_MEMBER_DEPTH 3

#define SIZE_LIMIT REED_MIB(128)
#define EXACT_INTEGER_LIMIT ((lua_Integer)1 << 53)

typedef struct Encoder {
    lua_State *lua;
    ReedJsonWriter *writer;
    DataLocator *locator; ///< Set for a scene, which is written without dollar signs.
    void *user;
    int depth;
    int field_depth; ///< In a scene, from here down an empty table is a list.
} Encoder;

typedef struct Entry {
    const char *key;
    int slot; ///< Of its value on the stack.
} Entry;

typedef enum Shape {
    SHAPE_EMPTY,
    SHAPE_LIST,
    SHAPE_OBJECT,
    SHAPE_PAIRS,
} Shape;

static bool write_value(Encoder *encoder, int index, const char *key);

static void begin_tag(ReedJsonWriter *writer, const char *name) {
    char key[16];
    snprintf(key, sizeof key, "$%s", name);
    reed_json_begin_object(writer);
    reed_json_write_key(writer, key);
}

static bool write_tagged_text(ReedJsonWriter *writer, const char *name, ReedString text) {
    begin_tag(writer, name);
    reed_json_write_string(writer, text);
    reed_json_end_object(writer);
    return true;
}

static ReedString string_at(lua_State *lua, int index) {
    ReedString text;
    text.text = lua_tolstring(lua, index, &text.length);
    return text;
}

static bool is_plain_text(ReedString text) {
    for (size_t i = 0, length; i < text.length; i += length) {
        length = reed_utf8_length((ReedString){text.text + i, text.length - i});
        if (length == 0 || text.text[i] == '\0') {
            return false;
        }
    }
    return true;
}

static bool write_string(Encoder *encoder, ReedString text) {
    if (encoder->locator || is_plain_text(text)) {
        reed_json_write_string(encoder->writer, text);
        return true;
    }

    ReedText digits = {0};
    for (size_t i = 0; i < text.length && digits.length <= SIZE_LIMIT; i++) {
        unsigned char byte = (unsigned char)text.text[i];
        char pair[] = {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
        reed_text_append(&digits, (ReedString){pair, sizeof pair});
    }
    write_tagged_text(encoder->writer, "bytes", reed_text_string(&digits));
    reed_text_free(&digits);
    return true;
}

static bool write_number(Encoder *encoder, int index, const char *key) {
    lua_State *lua = encoder->lua;
    double number = lua_tonumber(lua, index);
    if (isnan(number) || (isinf(number) && encoder->locator)) {
        return refuse(lua, "\"%s\" is not a finite number", key);
    }
    if (isinf(number)) {
        return write_tagged_text(encoder->writer, "number",
                                 reed_string(number > 0 ? "1e9999" : "-1e9999"));
    }

    if (lua_isinteger(lua, index) && fabs(number) >= EXACT_INTEGER_LIMIT && !encoder->locator) {
        char digits[24];
        snprintf(digits, sizeof digits, "0x%" PRIx64, (uint64_t)lua_tointeger(lua, index));
        return write_tagged_text(encoder->writer, "number", reed_string(digits));
    }
    (lua_isinteger(lua, index) ? reed_json_write_number : reed_json_write_real)(encoder->writer,
                                                                                number);
    return true;
}

static bool write_vector(Encoder *encoder, const Vector *vector, const char *key) {
    for (uint32_t i = 0; i < part_count(vector->kind); i++) {
        if (!isfinite(vector->parts[i])) {
            return refuse(encoder->lua, "\"%s\" has a part that is not a finite number", key);
        }
    }

    if (!encoder->locator) {
        begin_tag(encoder->writer, vector_name(vector->kind));
    }
    reed_json_write_floats(encoder->writer, vector->parts, part_count(vector->kind));
    if (!encoder->locator) {
        reed_json_end_object(encoder->writer);
    }
    return true;
}

static Shape find_shape(lua_State *lua, int table, uint32_t *count) {
    lua_Unsigned length = lua_rawlen(lua, table);
    uint32_t names = 0;
    uint32_t items = 0;
    *count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1), ++*count) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            names += *lua_tostring(lua, -2) != '$' && is_plain_text(string_at(lua, -2));
        } else if (lua_isinteger(lua, -2)) {
            items += (lua_Unsigned)lua_tointeger(lua, -2) - 1 < length;
        }
    }

    if (*count == 0) {
        return SHAPE_EMPTY;
    }
    return names == *count                      ? SHAPE_OBJECT
           : items == *count && items == length ? SHAPE_LIST
                                                : SHAPE_PAIRS;
}

static void locate(const Encoder *encoder, int table, const char *key) {
    if (encoder->locator) {
        encoder->locator(encoder->user, lua_topointer(encoder->lua, table), key,
                         reed_text_string(&encoder->writer->text));
    }
}

static bool write_list(Encoder *encoder, int table, uint32_t count, const char *key) {
    lua_State *lua = encoder->lua;
    bool is_valid = true;
    reed_json_begin_array(encoder->writer);
    for (uint32_t i = 0; is_valid && i < count; i++) {
        bool is_table = lua_rawgeti(lua, table, (lua_Integer)i + 1) == LUA_TTABLE;
        if (is_table) {
            locate(encoder, lua_gettop(lua), NULL);
        }
        is_valid = write_value(encoder, lua_gettop(lua), key);
        lua_pop(lua, 1);
    }
    if (is_valid) {
        reed_json_end_array(encoder->writer);
    }
    return is_valid;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->key, ((const Entry *)b)->key);
}

/// In the order of its keys, so that the same table always gives the same bytes.
static bool write_object(Encoder *encoder, int table, uint32_t count) {
    lua_State *lua = encoder->lua;
    int top = lua_gettop(lua);
    if (!lua_checkstack(lua, (int)count + LUA_MINSTACK)) {
        return refuse(lua, "a table has too many keys to be stored");
    }

    Entry *entries = REED_NEW_ARRAY(Entry, count);
    lua_pushnil(lua);
    for (uint32_t i = 0; lua_next(lua, table); i++) {
        entries[i] = (Entry){lua_tostring(lua, -2), lua_gettop(lua) - 1};
        lua_insert(lua, -2);
    }
    qsort(entries, count, sizeof(Entry), compare_entries);

    bool is_valid = true;
    reed_json_begin_object(encoder->writer);
    for (uint32_t i = 0; is_valid && i < count; i++) {
        locate(encoder, table, entries[i].key);
        reed_json_write_key(encoder->writer, entries[i].key);
        is_valid = write_value(encoder, entries[i].slot, entries[i].key);
    }
    if (is_valid) {
        reed_json_end_object(encoder->writer);
    }

    reed_free(entries);
    lua_settop(lua, top);
    return is_valid;
}

static bool write_pairs(Encoder *encoder, int table, const char *key) {
    lua_State *lua = encoder->lua;
    if (encoder->locator) {
        return refuse(lua, "\"%s\" must have either names for keys, or a list with no gaps", key);
    }

    bool is_valid = true;
    int top = lua_gettop(lua);
    begin_tag(encoder->writer, "pairs");
    reed_json_begin_array(encoder->writer);
    for (lua_pushnil(lua); is_valid && lua_next(lua, table); lua_pop(lua, 2)) {
        // Writing a value may replace it, and lua_next needs the key as it was.
        lua_pushvalue(lua, top + 1);
        is_valid = write_value(encoder, top + 3, key) && write_value(encoder, top + 2, key);
    }
    if (is_valid) {
        reed_json_end_array(encoder->writer);
        reed_json_end_object(encoder->writer);
    }
    lua_settop(lua, top);
    return is_valid;
}

static bool write_table(Encoder *encoder, int table, const char *key) {
    if (encoder->depth == DEPTH_LIMIT || !lua_checkstack(encoder->lua, LUA_MINSTACK)) {
        return refuse(encoder->lua, "\"%s\" contains itself, or is nested more than %d deep", key,
                      DEPTH_LIMIT);
    }

    property_unwrap(encoder->lua, table);
    uint32_t count;
    Shape shape = find_shape(encoder->lua, table, &count);
    if (shape == SHAPE_EMPTY) {
        bool is_list =
            encoder->locator && (encoder->depth == 1 || encoder->depth >= encoder->field_depth);
        shape = is_list ? SHAPE_LIST : SHAPE_OBJECT;
    }

    if (encoder->depth == ENTITY_MEMBER_DEPTH) {
        encoder->field_depth = ENTITY_MEMBER_DEPTH + (strcmp(key, "overrides") == 0 ? 3 : 2);
    }

    encoder->depth++;
    bool is_valid = shape == SHAPE_LIST     ? write_list(encoder, table, count, key)
                    : shape == SHAPE_OBJECT ? write_object(encoder, table, count)
                                            : write_pairs(encoder, table, key);
    encoder->depth--;
    return is_valid;
}

/// `key` is the nearest one above the value, for messages.
static bool write_value(Encoder *encoder, int index, const char *key) {
    lua_State *lua = encoder->lua;
    if (encoder->writer->text.length > SIZE_LIMIT) {
        return refuse(lua, "the value takes more than %zu MiB", SIZE_LIMIT / REED_MIB(1));
    }

    Handle handle;
    if (lua_type(lua, index) == LUA_TTABLE && !instance_to_handle(lua, index, &handle)) {
        return write_table(encoder, index, key);
    }

    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        reed_json_write_bool(encoder->writer, lua_toboolean(lua, index));
        return true;
    case LUA_TNUMBER:
        return write_number(encoder, index, key);
    case LUA_TSTRING:
        return write_string(encoder, string_at(lua, index));
    case LUA_TUSERDATA:
        return write_vector(encoder, to_vector(lua, index), key);
    default:
        return refuse(lua, "\"%s\" is %s, which cannot be stored", key,
                      lua_istable(lua, index) ? "a component" : describe_value(lua, index));
    }
}

bool data_write(lua_State *lua, int index, ReedJsonWriter *writer, DataLocator *locator,
                void *user) {
    return write_value(&(Encoder){lua, writer, locator, user, 0, DEPTH_LIMIT}, index, "value");
}

static void push_tree(lua_State *lua, const ReedJsonValue *value);

static bool push_tagged_vector(lua_State *lua, const ReedJsonValue *tag) {
    for (ReedKind kind = REED_KIND_VEC2; is_vector_kind(kind); kind++) {
        if (strcmp(tag->key + 1, vector_name(kind)) == 0) {
            float parts[4];
            for (size_t i = 0; i < REED_COUNT(parts); i++) {
                parts[i] = (float)reed_json_number_or(reed_json_item(tag, i), 0);
            }
            push_vector(lua, kind, parts);
            return true;
        }
    }
    return false;
}

static void push_bytes(lua_State *lua, ReedString digits) {
    luaL_Buffer bytes;
    luaL_buffinit(lua, &bytes);
    for (size_t i = 0; i + 1 < digits.length; i += 2) {
        char pair[] = {digits.text[i], digits.text[i + 1], '\0'};
        luaL_addchar(&bytes, (char)strtoul(pair, NULL, 16));
    }
    luaL_pushresult(&bytes);
}

/// False, with nothing pushed, for a tag that means nothing.
static bool push_tagged(lua_State *lua, const ReedJsonValue *tag) {
    if (strcmp(tag->key, "$pairs") == 0) {
        lua_newtable(lua);
        for (uint32_t i = 0; i + 1 < tag->count; i += 2) {
            push_tree(lua, &tag->items[i]);
            push_tree(lua, &tag->items[i + 1]);
            lua_rawset(lua, -3);
        }
        return true;
    }
    if (tag->kind != REED_JSON_STRING) {
        return push_tagged_vector(lua, tag);
    }
    if (strcmp(tag->key, "$bytes") == 0) {
        push_bytes(lua, tag->string);
        return true;
    }
    return strcmp(tag->key, "$number") == 0 && lua_stringtonumber(lua, tag->string.text) > 0;
}

static void push_container(lua_State *lua, const ReedJsonValue *value) {
    bool is_object = value->kind == REED_JSON_OBJECT;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (is_object && value->count == 1 && value->items[0].key[0] == '$' &&
        push_tagged(lua, &value->items[0])) {
        return;
    }

    lua_createtable(lua, is_object ? 0 : (int)value->count, is_object ? (int)value->count : 0);
    for (uint32_t i = 0; i < value->count; i++) {
        const ReedJsonValue *item = &value->items[i];
        is_object ? (void)lua_pushlstring(lua, item->key, strlen(item->key))
                  : lua_pushinteger(lua, (lua_Integer)i + 1);
        push_tree(lua, item);
        lua_rawset(lua, -3);
    }
}

static void push_tree(lua_State *lua, const ReedJsonValue *value) {
    double number = value->number;
    switch (value->kind) {
    case REED_JSON_BOOL:
        lua_pushboolean(lua, value->boolean);
        break;
    case REED_JSON_NUMBER:
        !value->is_real &&fabs(number) < EXACT_INTEGER_LIMIT
            ? lua_pushinteger(lua, (lua_Integer)number)
            : lua_pushnumber(lua, number);
        break;
    case REED_JSON_STRING:
        lua_pushlstring(lua, value->string.text, value->string.length);
        break;
    case REED_JSON_ARRAY:
    case REED_JSON_OBJECT:
        push_container(lua, value);
        break;
    default:
        lua_pushnil(lua);
    }
}

void data_push(lua_State *lua, ReedString json) {
    ReedScript *script = script_of(lua);
    const ReedJsonValue *tree = reed_json_parse("", json, &script->temporaries, &script->complaint);
    if (!tree) {
        raise_complaint(lua, NULL);
    }
    push_tree(lua, tree);
}
