// Vectors, rotations and colours as immutable values, with their operators. Their methods are the
// annotated functions of vector_functions.h.
#include "internal.h"

#include <reed/number.h>

const char *vector_name(ReedKind kind) {
    static const char *const names[] = {[REED_KIND_VEC2] = "vec2",
                                        [REED_KIND_VEC3] = "vec3",
                                        [REED_KIND_QUAT] = "quat",
                                        [REED_KIND_COLOR] = "color"};
    return names[kind];
}

static const char *part_letters(ReedKind kind) {
    return kind == REED_KIND_COLOR ? "rgba" : "xyzw";
}

static inline float *new_vector(lua_State *lua, ReedKind kind) {
    Vector *vector = lua_newuserdatauv(lua, sizeof(Vector) + part_count(kind) * sizeof(float), 0);
    vector->kind = kind;
    push_reference(lua, script_of(lua)->value_metatables[kind]);
    lua_setmetatable(lua, -2);
    return vector->parts;
}

void push_vector(lua_State *lua, ReedKind kind, const void *parts) {
    const float *source = parts;
    float *target = new_vector(lua, kind);
    for (uint32_t i = 0; i < part_count(kind); i++) {
        target[i] = source[i];
    }
}

/// Which part the key at index 2 names or numbers, or -1.
static int find_part(lua_State *lua, ReedKind kind) {
    if (lua_isinteger(lua, 2)) {
        lua_Unsigned part = (lua_Unsigned)lua_tointeger(lua, 2) - 1;
        return part < part_count(kind) ? (int)part : -1;
    }

    size_t length;
    const char *key = lua_tolstring(lua, 2, &length);
    for (uint32_t i = 0; key && length == 1 && i < part_count(kind); i++) {
        if (*key == part_letters(kind)[i]) {
            return (int)i;
        }
    }
    return -1;
}

static int vector_index(lua_State *lua) {
    const Vector *vector = lua_touserdata(lua, 1);
    int part = find_part(lua, vector->kind);
    if (part >= 0) {
        lua_pushnumber(lua, vector->parts[part]);
        return 1;
    }

    const Owner *owner = script_of(lua)->value_owners[vector->kind];
    const Member *member = member_find(owner, lua_topointer(lua, 2));
    if (!member) {
        raise_unknown_member(lua, owner);
    }
    return member_get(lua, owner, member, REED_NO_ENTITY);
}

static int vector_newindex(lua_State *lua) {
    const Vector *vector = lua_touserdata(lua, 1);
    const char *name = vector_name(vector->kind);
    int changed = REED_MAX(find_part(lua, vector->kind), 0);
    const char *value = lua_type(lua, 3) == LUA_TNUMBER ? lua_tostring(lua, 3) : "value";

    lua_pushliteral(lua, "");
    for (int i = 0; i < (int)part_count(vector->kind); i++) {
        lua_pushfstring(lua, i > 0 ? ", " : "");
        if (i == changed) {
            lua_pushfstring(lua, "%s", value);
        } else {
            lua_pushfstring(lua, "v.%c", part_letters(vector->kind)[i]);
        }
        lua_concat(lua, 3);
    }
    raise_error(lua, "a %s is immutable; assign a new one instead, as in v = reed.%s(%s)", name,
                name, lua_tostring(lua, -1));
}

static _Noreturn void raise_bad_operands(lua_State *lua, const char *verb) {
    raise_error(lua, "cannot %s %s and %s", verb, describe_value(lua, 1), describe_value(lua, 2));
}

static inline int add_scaled(lua_State *lua, float sign, const char *verb) {
    const Vector *a = to_vector(lua, 1);
    const Vector *b = to_vector(lua, 2);
    if (!a || !b || a->kind != b->kind || a->kind == REED_KIND_QUAT) {
        raise_bad_operands(lua, verb);
    }

    float *sum = new_vector(lua, a->kind);
    for (uint32_t i = 0; i < part_count(a->kind); i++) {
        sum[i] = a->parts[i] + sign * b->parts[i];
    }
    return 1;
}

static int vector_add(lua_State *lua) {
    return add_scaled(lua, 1, "add");
}

static int vector_subtract(lua_State *lua) {
    return add_scaled(lua, -1, "subtract");
}

/// Multiplies or divides part by part. Either operand may be a number, which leaves alpha alone.
static inline int scale(lua_State *lua, const Vector *a, const Vector *b, bool divides) {
    ReedKind kind = a ? a->kind : b->kind;
    int is_valid = a && b && a->kind == b->kind;
    float number = a && b ? 0 : (float)lua_tonumberx(lua, a ? 2 : 1, &is_valid);
    if (!is_valid || kind == REED_KIND_QUAT) {
        raise_bad_operands(lua, divides ? "divide" : "multiply");
    }

    float *result = new_vector(lua, kind);
    for (uint32_t i = 0; i < part_count(kind); i++) {
        float left = a ? a->parts[i] : i < 3 ? number : 1;
        float right = b ? b->parts[i] : i < 3 ? number : 1;
        result[i] = divides ? left / right : left * right;
    }
    return 1;
}

static int vector_multiply(lua_State *lua) {
    const Vector *a = to_vector(lua, 1);
    const Vector *b = to_vector(lua, 2);
    if (!a || !b || a->kind != REED_KIND_QUAT) {
        return scale(lua, a, b, false);
    }

    ReedQuat rotation = *(const ReedQuat *)a->parts;
    if (b->kind == REED_KIND_VEC3) {
        ReedVec3 turned = reed_quat_rotate(rotation, *(const ReedVec3 *)b->parts);
        push_vector(lua, REED_KIND_VEC3, &turned);
    } else if (b->kind == REED_KIND_QUAT) {
        ReedQuat product = reed_quat_multiply(rotation, *(const ReedQuat *)b->parts);
        push_vector(lua, REED_KIND_QUAT, &product);
    } else {
        raise_bad_operands(lua, "multiply");
    }
    return 1;
}

static int vector_divide(lua_State *lua) {
    return scale(lua, to_vector(lua, 1), to_vector(lua, 2), true);
}

static int vector_negate(lua_State *lua) {
    const Vector *vector = lua_touserdata(lua, 1);
    float *result = new_vector(lua, vector->kind);
    for (uint32_t i = 0; i < part_count(vector->kind); i++) {
        result[i] = 0 - vector->parts[i];
    }
    return 1;
}

static int vector_equal(lua_State *lua) {
    const Vector *a = lua_touserdata(lua, 1);
    const Vector *b = lua_touserdata(lua, 2);
    bool is_equal = a->kind == b->kind;
    for (uint32_t i = 0; is_equal && i < part_count(a->kind); i++) {
        is_equal = a->parts[i] == b->parts[i];
    }
    lua_pushboolean(lua, is_equal);
    return 1;
}

static int vector_tostring(lua_State *lua) {
    const Vector *vector = lua_touserdata(lua, 1);
    lua_pushfstring(lua, "%s(", vector_name(vector->kind));
    for (uint32_t i = 0; i < part_count(vector->kind); i++) {
        float part = vector->parts[i];
        const char *special = isnan(part) ? "nan" : part < 0 ? "-inf" : "inf";
        ReedNumberText digits = reed_number_format_float(isfinite(part) ? part : 0);
        lua_pushfstring(lua, "%s%s", isfinite(part) ? digits.text : special,
                        i + 1 < part_count(vector->kind) ? ", " : ")");
        lua_concat(lua, 2);
    }
    return 1;
}

/// No arguments give zero.
static inline int construct(lua_State *lua, ReedKind kind) {
    float parts[3] = {0};
    for (uint32_t i = 0; i < part_count(kind); i++) {
        int is_number;
        parts[i] = (float)lua_tonumberx(lua, (int)i + 1, &is_number);
        if (!is_number && lua_gettop(lua) > 0) {
            luaL_typeerror(lua, (int)i + 1, "number");
        }
    }
    push_vector(lua, kind, parts);
    return 1;
}

static int new_vec2(lua_State *lua) {
    return construct(lua, REED_KIND_VEC2);
}

static int new_vec3(lua_State *lua) {
    return construct(lua, REED_KIND_VEC3);
}

/// Takes what a field of the kind takes, or the numbers of its list as separate arguments.
static int convert(lua_State *lua, ReedKind kind, const char *name, ReedVec4 value) {
    int count = lua_gettop(lua);
    if (count > 1) {
        lua_createtable(lua, count, 0);
        lua_insert(lua, 1);
        for (int i = count; i > 0; i--) {
            lua_rawseti(lua, 1, i);
        }
    }
    if (count > 0 && !read_field(lua, 1, &(ReedField){.name = name, .kind = kind}, &value)) {
        raise_complaint(lua, vector_name(kind));
    }
    push_vector(lua, kind, &value);
    return 1;
}

static int new_quat(lua_State *lua) {
    return convert(lua, REED_KIND_QUAT, "rotation", (ReedVec4){0, 0, 0, 1});
}

static int new_color(lua_State *lua) {
    return convert(lua, REED_KIND_COLOR, "color", (ReedVec4){1, 1, 1, 1});
}

void vectors_open(lua_State *lua) {
    static const luaL_Reg operators[] = {
        {"__index", vector_index},       {"__newindex", vector_newindex},
        {"__add", vector_add},           {"__sub", vector_subtract},
        {"__mul", vector_multiply},      {"__div", vector_divide},
        {"__unm", vector_negate},        {"__eq", vector_equal},
        {"__tostring", vector_tostring}, {0}};
    static const luaL_Reg constructors[] = {
        {"vec2", new_vec2}, {"vec3", new_vec3}, {"quat", new_quat}, {"color", new_color}, {0}};

    ReedScript *script = script_of(lua);
    for (ReedKind kind = REED_KIND_VEC2; is_vector_kind(kind); kind++) {
        script->value_owners[kind] = owner_create(script, vector_name(kind));
        script->value_owners[kind]->value_kind = kind;

        lua_createtable(lua, 0, 32);
        luaL_setfuncs(lua, operators, 0);
        lua_pushstring(lua, vector_name(kind));
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, "__name");
        lua_setfield(lua, -2, "__metatable");
        script->value_metatables[kind] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    set_functions(lua, constructors);
}
