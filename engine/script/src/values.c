// Moves the values of reflected fields between C and Lua.
#include "internal.h"

#include <reed/number.h>

#include <float.h>

/// A quaternion this near to unit length is kept as it is, so that what is read can be written
/// back.
#define UNIT_TOLERANCE 1e-5f

#define NAME_MEMORY_LIMIT REED_MIB(256)

/// What a converter may push, at each level of a struct or list.
#define STACK_NEEDED 4

void push_items(lua_State *lua, const ReedField *list, const void *items, uint32_t count) {
    ReedField item = reed_field_item(list);
    luaL_checkstack(lua, STACK_NEEDED, NULL);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        const char *value = (const char *)items + (size_t)i * item.size;

        // A nil would end the list.
        if (item.kind == REED_KIND_ENTITY) {
            push_handle(lua, 0, *(const ReedEntity *)value);
        } else {
            push_field(lua, &item, value);
        }
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static void push_struct(lua_State *lua, const ReedType *type, const char *value) {
    luaL_checkstack(lua, STACK_NEEDED, NULL);
    lua_createtable(lua, 0, (int)type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (reed_field_is_saved(field)) {
            push_field(lua, field, value + field->offset);
            lua_setfield(lua, -2, field->name);
        }
    }
}

static void push_numbers(lua_State *lua, const ReedNumbers *numbers) {
    static const ReedKind kinds[] = {[2] = REED_KIND_VEC2, REED_KIND_VEC3, REED_KIND_COLOR};
    if (numbers->is_boolean) {
        lua_pushboolean(lua, numbers->parts[0] != 0);
    } else if (numbers->count == 1) {
        lua_pushnumber(lua, numbers->parts[0]);
    } else {
        push_vector(lua, kinds[numbers->count], numbers->parts);
    }
}

static void push_list(lua_State *lua, const ReedField *field, ReedList list) {
    uint32_t count;
    const void *items = reed_list_items(list, reed_field_item(field).size, &count);
    push_items(lua, field, items, count);
}

static void push_string(lua_State *lua, ReedString text) {
    lua_pushlstring(lua, text.text, text.length);
}

void push_field(lua_State *lua, const ReedField *field, const void *value) {
    if (field->layered && reed_field_is_unset(field, value)) {
        lua_pushnil(lua);
        return;
    }

    switch (field->kind) {
    case REED_KIND_BOOL:
        lua_pushboolean(lua, *(const bool *)value);
        break;
    case REED_KIND_INT32:
        lua_pushinteger(lua, *(const int32_t *)value);
        break;
    case REED_KIND_UINT32:
        lua_pushinteger(lua, *(const uint32_t *)value);
        break;
    case REED_KIND_FLOAT:
        lua_pushnumber(lua, *(const float *)value);
        break;
    case REED_KIND_DOUBLE:
        push_double(lua, *(const double *)value);
        break;
    case REED_KIND_ENUM:
        lua_pushstring(lua, reed_type_enum_name(field->type, *(const int32_t *)value));
        break;
    case REED_KIND_NAME:
        push_string(lua, reed_name_string(*(const ReedName *)value));
        break;
    case REED_KIND_ENTITY:
        reed_entity_is_null(*(const ReedEntity *)value)
            ? lua_pushnil(lua)
            : push_handle(lua, 0, *(const ReedEntity *)value);
        break;
    case REED_KIND_STRUCT:
        field->type->is_numbers ? push_numbers(lua, value) : push_struct(lua, field->type, value);
        break;
    case REED_KIND_LIST:
        push_list(lua, field, *(const ReedList *)value);
        break;
    default:
        is_vector_kind(field->kind) ? push_vector(lua, field->kind, value) : lua_pushnil(lua);
    }
}

const char *describe_value(lua_State *lua, int index) {
    static const char *const vectors[] = {"a vec2", "a vec3", "a quat", "a color"};
    static const char *const others[] = {
        [LUA_TNIL] = "nil",           [LUA_TBOOLEAN] = "a boolean", [LUA_TNUMBER] = "a number",
        [LUA_TSTRING] = "a string",   [LUA_TTABLE] = "a table",     [LUA_TFUNCTION] = "a function",
        [LUA_TTHREAD] = "a coroutine"};

    const void *pointer = lua_touserdata(lua, index);
    if (is_handle(pointer)) {
        return unpack_handle(pointer).owner == 0 ? "an entity" : "a component";
    }
    if (pointer) {
        return vectors[((const Vector *)pointer)->kind - REED_KIND_VEC2];
    }
    return lua_isnone(lua, index) ? "nothing" : others[lua_type(lua, index)];
}

static bool reject(lua_State *lua, int index, const ReedField *field, const char *expected) {
    return refuse(lua, "\"%s\" must be %s, not %s", field->name, expected,
                  describe_value(lua, index));
}

static __attribute__((cold)) bool reject_number(lua_State *lua, const ReedField *field,
                                                double number, double min, double max) {
    if (!isfinite(number)) {
        return refuse(lua, "\"%s\" must be finite, not %s", field->name,
                      isnan(number) ? "NaN" : "infinite");
    }

    double limit = number < min ? min : max;
    bool is_float = (double)(float)limit == limit && (double)(float)number == number;
    return refuse(
        lua, "\"%s\" must be at %s %s, not %s", field->name, number < min ? "least" : "most",
        (is_float ? reed_number_format_float((float)limit) : reed_number_format(limit)).text,
        (is_float ? reed_number_format_float((float)number) : reed_number_format(number)).text);
}

static bool check_range(lua_State *lua, const ReedField *field, double number, double min,
                        double max) {
    min = field->has_min ? fmax(field->min, min) : min;
    max = field->has_max ? fmin(field->max, max) : max;
    return (number >= min && number <= max) || reject_number(lua, field, number, min, max);
}

/// Limits are rounded as the value was, or 0.1 would fall short of a limit of 0.1.
static inline bool check_floats(lua_State *lua, const ReedField *field, const float *numbers,
                                uint32_t count) {
    float min = field->has_min ? (float)field->min : -FLT_MAX;
    float max = field->has_max ? (float)field->max : FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        if (!(numbers[i] >= min && numbers[i] <= max)) {
            return reject_number(lua, field, numbers[i], min, max);
        }
    }
    return true;
}

static bool read_real(lua_State *lua, int index, const ReedField *field, void *value) {
    bool is_boolean = field->takes_boolean && lua_isboolean(lua, index);
    if (!is_boolean && lua_type(lua, index) != LUA_TNUMBER) {
        return reject(lua, index, field, "a number");
    }

    double number = is_boolean ? lua_toboolean(lua, index) : lua_tonumber(lua, index);
    float rounded = (float)number;
    if (field->kind == REED_KIND_FLOAT) {
        return check_floats(lua, field, &rounded, 1) && memcpy(value, &rounded, sizeof rounded);
    }
    return check_range(lua, field, number, -DBL_MAX, DBL_MAX) &&
           memcpy(value, &number, sizeof number);
}

bool read_integer(lua_State *lua, int index, const ReedField *field, int64_t *value) {
    if (lua_type(lua, index) != LUA_TNUMBER) {
        return reject(lua, index, field, "a whole number");
    }

    bool is_int32 = field->kind == REED_KIND_INT32;
    bool is_signed = is_int32 || (field->c_type && strcmp(field->c_type, "int64_t") == 0);
    double max = is_int32 ? INT32_MAX : field->kind == REED_KIND_UINT32 ? UINT32_MAX : 0x1p63;
    double number = lua_tonumber(lua, index);
    if (!check_range(lua, field, number, is_signed ? -max - 1 : 0, max)) {
        return false;
    }

    int is_whole;
    lua_Integer integer = lua_tointegerx(lua, index, &is_whole);
    *value = integer;
    return is_whole || refuse(lua, "\"%s\" must be a whole number, not %s", field->name,
                              reed_number_format(number).text);
}

static bool read_small_integer(lua_State *lua, int index, const ReedField *field, uint32_t *value) {
    int64_t wide = 0;
    if (!read_integer(lua, index, field, &wide)) {
        return false;
    }
    *value = (uint32_t)wide;
    return true;
}

bool read_text(lua_State *lua, int index, const ReedField *field, ReedString *text) {
    if (lua_type(lua, index) != LUA_TSTRING) {
        return reject(lua, index, field, "a string");
    }
    text->text = lua_tolstring(lua, index, &text->length);
    return true;
}

/// For a name's text or a list's items. Those are kept outside Lua's heap, and most for good.
static bool intern(lua_State *lua, const ReedField *field, ReedString bytes, uint32_t *id) {
    if (reed_name_memory() > NAME_MEMORY_LIMIT && bytes.length > 0 &&
        reed_name_find(bytes).id == 0) {
        return refuse(
            lua,
            "\"%s\" cannot have a new value: the names and lists that the engine has been "
            "given fill %zu MiB, which is the limit; use the same ones again",
            field->name, NAME_MEMORY_LIMIT / REED_MIB(1));
    }

    ReedWorld *world = field->changing ? script_of(lua)->world : NULL;
    *id = (world ? reed_world_changing_name(world, bytes) : reed_name_intern(bytes)).id;
    return true;
}

static bool read_name(lua_State *lua, int index, const ReedField *field, ReedName *name) {
    ReedString text = {0};
    if (!read_text(lua, index, field, &text)) {
        return false;
    }

    if (field->check && !field->check(text.text, &script_of(lua)->complaint)) {
        return false;
    }

    if (field->asset && text.length > 0) {
        ReedPath path = reed_path_normalize(text.text);
        return intern(lua, field, reed_string(path.text), &name->id);
    }
    return intern(lua, field, text, &name->id);
}

static bool read_enum(lua_State *lua, int index, const ReedField *field, int32_t *value) {
    ReedString text = {0};
    if (!read_text(lua, index, field, &text)) {
        return false;
    }

    const ReedType *type = field->type;
    for (uint32_t i = 0; i < type->value_count; i++) {
        if (reed_string_like(text, type->values[i].name)) {
            *value = type->values[i].value;
            return true;
        }
    }

    ReedText choices = {0};
    for (uint32_t i = 0; i < type->value_count; i++) {
        const char *separator = i == 0 ? "" : i + 1 < type->value_count ? ", " : " or ";
        reed_text_format(&choices, "%s\"%s\"", separator, type->values[i].name);
    }
    refuse(lua, "\"%s\" must be %s, not \"%.60s\"", field->name, choices.text, text.text);
    reed_text_free(&choices);
    return false;
}

/// Stores `count` numbers as a value of the field's kind, which they are known to suit.
static inline bool store_parts(lua_State *lua, const ReedField *field, const float *parts,
                               uint32_t count, void *value) {
    if (!check_floats(lua, field, parts, count)) {
        return false;
    }

    if (field->kind == REED_KIND_VEC3) {
        memcpy(value, parts, sizeof(ReedVec3));
    } else if (field->kind == REED_KIND_VEC2) {
        memcpy(value, parts, sizeof(ReedVec2));
    } else if (field->kind == REED_KIND_COLOR) {
        *(ReedColor *)value = (ReedColor){parts[0], parts[1], parts[2], count == 4 ? parts[3] : 1};
    } else if (count == 3) {
        *(ReedQuat *)value = reed_quat_from_degrees(reed_vec3(parts[0], parts[1], parts[2]));
    } else {
        ReedQuat q = {parts[0], parts[1], parts[2], parts[3]};
        float square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
        *(ReedQuat *)value = fabsf(square - 1) < UNIT_TOLERANCE ? q : reed_quat_normalize(q);
    }
    return true;
}

bool read_three_numbers(lua_State *lua, int index, const ReedField *field, void *value) {
    int has_y;
    int has_z;
    float x = (float)lua_tonumber(lua, index);
    float y = (float)lua_tonumberx(lua, index + 1, &has_y);
    float z = (float)lua_tonumberx(lua, index + 2, &has_z);
    if (!has_y || !has_z) {
        return refuse(lua, "\"%s\" must be a %s or three numbers, but its %c is %s", field->name,
                      vector_name(field->kind), has_y ? 'z' : 'y',
                      describe_value(lua, index + (has_y ? 2 : 1)));
    }

    // The usual case keeps the numbers out of an array, whose wide reload would stall.
    if (field->kind == REED_KIND_VEC3 && !field->has_min && !field->has_max &&
        isfinite(x + y + z)) {
        *(ReedVec3 *)value = reed_vec3(x, y, z);
        return true;
    }
    return store_parts(lua, field, (float[4]){x, y, z}, 3, value);
}

/// How many numbers the table lists, four at most; zero if it lists anything else.
static uint32_t read_listed_parts(lua_State *lua, int index, float *parts) {
    lua_Unsigned count = lua_istable(lua, index) ? lua_rawlen(lua, index) : 0;
    bool is_valid = count <= 4;
    for (uint32_t i = 0; is_valid && i < count; i++) {
        is_valid = lua_rawgeti(lua, index, i + 1) == LUA_TNUMBER;
        parts[i] = (float)lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return is_valid ? (uint32_t)count : 0;
}

static bool read_vector(lua_State *lua, int index, const ReedField *field, void *value) {
    static const char *const forms[] = {"a vec2 or {x, y}", "a vec3 or {x, y, z}",
                                        "a quat, or degrees as a vec3 or {x, y, z}",
                                        "a color, {r, g, b} or \"#rrggbb\""};
    ReedKind kind = field->kind;
    const Vector *vector = to_vector(lua, index);
    bool takes_three = part_count(kind) >= 3;
    if (vector && (vector->kind == kind || (vector->kind == REED_KIND_VEC3 && takes_three))) {
        return store_parts(lua, field, vector->parts, part_count(vector->kind), value);
    }

    float parts[4] = {0};
    uint32_t count = read_listed_parts(lua, index, parts);
    if (count == part_count(kind) || (count == 3 && takes_three)) {
        return store_parts(lua, field, parts, count, value);
    }

    bool is_hex = kind == REED_KIND_COLOR && lua_type(lua, index) == LUA_TSTRING &&
                  reed_color_parse(reed_string(lua_tostring(lua, index)), value);
    return is_hex || reject(lua, index, field, forms[kind - REED_KIND_VEC2]);
}

static bool read_numbers(lua_State *lua, int index, const ReedField *field, ReedNumbers *value) {
    ReedNumbers numbers = {1};
    ReedColor color;
    const Vector *vector = to_vector(lua, index);
    if (vector) {
        numbers.count = part_count(vector->kind);
        memcpy(numbers.parts, vector->parts, numbers.count * sizeof(float));
    } else if (lua_isboolean(lua, index)) {
        numbers.parts[0] = (float)lua_toboolean(lua, index);
        numbers.is_boolean = true;
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        numbers.parts[0] = (float)lua_tonumber(lua, index);
    } else if (lua_type(lua, index) == LUA_TSTRING &&
               reed_color_parse(reed_string(lua_tostring(lua, index)), &color)) {
        numbers = (ReedNumbers){4, {color.r, color.g, color.b, color.a}};
    } else if ((numbers.count = read_listed_parts(lua, index, numbers.parts)) == 0) {
        return reject(lua, index, field, "a number, a boolean, a vector or a color");
    }
    return check_floats(lua, field, numbers.parts, numbers.count) &&
           memcpy(value, &numbers, sizeof numbers);
}

static bool read_entity(lua_State *lua, int index, const ReedField *field, ReedEntity *entity) {
    const void *pointer = lua_touserdata(lua, index);
    if (is_handle(pointer) && unpack_handle(pointer).owner == 0) {
        *entity = unpack_handle(pointer).entity;
        return true;
    }
    if (lua_isnoneornil(lua, index)) {
        *entity = REED_NO_ENTITY;
        return true;
    }
    return reject(lua, index, field, "an entity");
}

/// Reads the key and the value on top of the stack.
static bool read_struct_member(lua_State *lua, const ReedField *outer, char *value) {
    if (lua_type(lua, -2) != LUA_TSTRING) {
        return refuse(lua, "the keys of \"%s\" must be names, not %s", outer->name,
                      describe_value(lua, -2));
    }

    ReedSuggestion suggestion = {reed_string(lua_tostring(lua, -2))};
    const ReedField *field = reed_type_find_field(outer->type, suggestion.word);
    if (field) {
        return read_field(lua, lua_gettop(lua), field, value + field->offset);
    }

    for (uint32_t i = 0; i < outer->type->field_count; i++) {
        reed_suggestion_offer(&suggestion, outer->type->fields[i].name);
    }
    return refuse(lua, "\"%s\" has no field \"%.60s\"%s", outer->name, suggestion.word.text,
                  reed_suggestion_hint(&suggestion));
}

static bool read_struct(lua_State *lua, int index, const ReedField *field, void *value) {
    if (!lua_istable(lua, index) || !lua_checkstack(lua, STACK_NEEDED)) {
        return reject(lua, index, field, "a table");
    }

    property_unwrap(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (!read_struct_member(lua, field, value)) {
            lua_pop(lua, 2);
            return false;
        }
    }
    return true;
}

static void *add_item(const ReedField *item, ReedAnyArray *items) {
    if (items->count == items->capacity) {
        items->items =
            reed_array_grow(items->items, &items->capacity, (size_t)items->count + 1, item->size);
    }

    void *value = memset((char *)items->items + (size_t)items->count++ * item->size, 0, item->size);
    if (item->kind == REED_KIND_STRUCT) {
        reed_type_initialize(item->type, value);
    }
    return value;
}

static bool read_item(lua_State *lua, int index, const ReedField *item, ReedAnyArray *items) {
    return read_field(lua, index, item, add_item(item, items));
}

/// Reads a keyed list from a table of its keys, as files write it.
static bool read_keyed_items(lua_State *lua, int index, const ReedField *item,
                             ReedAnyArray *items) {
    const ReedField *key = item->type->fields;
    const ReedField *rest = item->type->field_count == 2 ? key + 1 : item;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        char *value = add_item(item, items);
        bool is_valid = lua_type(lua, -2) == LUA_TSTRING
                            ? read_field(lua, lua_gettop(lua) - 1, key, value + key->offset) &&
                                  read_field(lua, lua_gettop(lua), rest, value + rest->offset)
                            : refuse(lua, "the keys of \"%s\" must be names, not %s", item->name,
                                     describe_value(lua, -2));
        if (!is_valid) {
            lua_pop(lua, 2);
            return false;
        }
    }
    return true;
}

/// Whether a table is itself an item: named fields, or the numbers of one vector.
static bool is_lone_item(lua_State *lua, int index, const ReedField *item) {
    int top = lua_gettop(lua);
    int first = lua_rawgeti(lua, index, 1);
    bool is_lone = first == LUA_TNIL ? item->kind == REED_KIND_STRUCT && lua_next(lua, index)
                                     : first == LUA_TNUMBER && item->kind >= REED_KIND_VEC2 &&
                                           item->kind <= REED_KIND_COLOR;
    lua_settop(lua, top);
    return is_lone;
}

bool read_items(lua_State *lua, int index, const ReedField *list, ReedAnyArray *items) {
    ReedField item = reed_field_item(list);
    if (lua_isnoneornil(lua, index) || !lua_checkstack(lua, STACK_NEEDED)) {
        return reject(lua, index, list, "a list");
    }
    if (list->keyed && lua_istable(lua, index) && lua_rawlen(lua, index) == 0) {
        return read_keyed_items(lua, index, &item, items);
    }
    if (!lua_istable(lua, index) || is_lone_item(lua, lua_absindex(lua, index), &item)) {
        return read_item(lua, index, &item, items);
    }

    bool is_valid = true;
    while (is_valid && lua_rawgeti(lua, index, (lua_Integer)items->count + 1) != LUA_TNIL) {
        is_valid = read_item(lua, lua_gettop(lua), &item, items);
        lua_pop(lua, 1);
    }
    lua_pop(lua, is_valid ? 1 : 0);
    return is_valid ||
           refuse(lua, "item %u of %s", items->count, script_of(lua)->complaint.message);
}

static bool read_list(lua_State *lua, int index, const ReedField *field, ReedList *list) {
    ReedAnyArray items = {0};
    bool is_valid = read_items(lua, index, field, &items);
    ReedString bytes = {items.items, (size_t)reed_field_item(field).size * items.count};
    is_valid = is_valid && intern(lua, field, bytes, &list->id);
    reed_free(items.items);
    return is_valid;
}

bool read_field(lua_State *lua, int index, const ReedField *field, void *value) {
    if (field->layered && lua_isnil(lua, index)) {
        reed_field_unset(field, value);
        return true;
    }

    switch (field->kind) {
    case REED_KIND_BOOL:
        if (!lua_isboolean(lua, index)) {
            return reject(lua, index, field, "true or false");
        }
        *(bool *)value = lua_toboolean(lua, index);
        return true;
    case REED_KIND_INT32:
    case REED_KIND_UINT32:
        return read_small_integer(lua, index, field, value);
    case REED_KIND_FLOAT:
    case REED_KIND_DOUBLE:
        return read_real(lua, index, field, value);
    case REED_KIND_ENUM:
        return read_enum(lua, index, field, value);
    case REED_KIND_NAME:
        return read_name(lua, index, field, value);
    case REED_KIND_ENTITY:
        return read_entity(lua, index, field, value);
    case REED_KIND_STRUCT:
        return field->type->is_numbers ? read_numbers(lua, index, field, value)
                                       : read_struct(lua, index, field, value);
    case REED_KIND_LIST:
        return read_list(lua, index, field, value);
    default:
        return read_vector(lua, index, field, value);
    }
}
