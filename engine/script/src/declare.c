// Builds the reflected type of a component that a script declares. lua/components.lua has checked
// the declaration's form, and turned each field into a table of its name, kind and options.
#include "internal.h"

typedef struct Declaration {
    lua_State *lua;
    ReedArena *arena;
    int description; ///< Of the field at hand, on the stack.
} Declaration;

/// Null when the description has no such string.
static const char *copy_string(const Declaration *declaration, const char *key) {
    lua_State *lua = declaration->lua;
    const char *copy =
        lua_getfield(lua, declaration->description, key) == LUA_TSTRING
            ? reed_arena_string(declaration->arena, reed_string(lua_tostring(lua, -1)))
            : NULL;
    lua_pop(lua, 1);
    return copy;
}

static bool copy_number(const Declaration *declaration, const char *key, double *number) {
    lua_State *lua = declaration->lua;
    bool is_there = lua_getfield(lua, declaration->description, key) == LUA_TNUMBER;
    *number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return is_there;
}

static ReedKind read_kind(const Declaration *declaration) {
    static const char *const names[] = {"boolean", "integer", "number", "enum",   "string", "vec2",
                                        "vec3",    "quat",    "color",  "entity", NULL};
    static const ReedKind kinds[] = {
        REED_KIND_BOOL, REED_KIND_INT32, REED_KIND_DOUBLE, REED_KIND_ENUM,  REED_KIND_NAME,
        REED_KIND_VEC2, REED_KIND_VEC3,  REED_KIND_QUAT,   REED_KIND_COLOR, REED_KIND_ENTITY};

    lua_State *lua = declaration->lua;
    lua_getfield(lua, declaration->description, "kind");
    ReedKind kind = kinds[luaL_checkoption(lua, -1, NULL, names)];
    lua_pop(lua, 1);
    return kind;
}

static const ReedType *make_enum(const Declaration *declaration, const char *name) {
    lua_State *lua = declaration->lua;
    lua_getfield(lua, declaration->description, "values");
    uint32_t count = (uint32_t)lua_rawlen(lua, -1);
    ReedEnumValue *values = REED_ARENA_NEW(declaration->arena, ReedEnumValue, count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        ReedString text = reed_string(luaL_checkstring(lua, -1));
        values[i] = (ReedEnumValue){reed_arena_string(declaration->arena, text), "", (int32_t)i};
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);

    ReedType *type = REED_ARENA_NEW(declaration->arena, ReedType, 1);
    *type = (ReedType){name,
                       name,
                       "",
                       .role = REED_ROLE_ENUM,
                       .size = sizeof(int32_t),
                       .alignment = _Alignof(int32_t),
                       .values = values,
                       .value_count = count};
    return type;
}

/// Describes the field, and places it at the end of `type`.
static ReedField make_field(const Declaration *declaration, ReedType *type) {
    const char *doc = copy_string(declaration, "doc");
    ReedField field = {copy_string(declaration, "name"), doc ? doc : "", ""};
    field.was = copy_string(declaration, "was");
    field.asset = copy_string(declaration, "asset");
    field.has_min = copy_number(declaration, "min", &field.min);
    field.has_max = copy_number(declaration, "max", &field.max);
    field.item_kind = read_kind(declaration);
    field.type = field.item_kind == REED_KIND_ENUM ? make_enum(declaration, field.name) : NULL;

    if (lua_getfield(declaration->lua, declaration->description, "is_list") == LUA_TNIL) {
        field = reed_field_item(&field);
        field.item_kind = REED_KIND_OPAQUE;
    } else {
        field.kind = REED_KIND_LIST;
        field.size = sizeof(ReedList);
    }
    lua_pop(declaration->lua, 1);

    field.unhashed = field.kind == REED_KIND_NAME || field.kind == REED_KIND_LIST;
    size_t alignment = field.kind == REED_KIND_DOUBLE ? sizeof(double) : sizeof(float);
    field.offset = (uint32_t)reed_align(type->size, alignment);
    type->size = field.offset + (field.unhashed ? (uint32_t)sizeof(HeldField) : field.size);
    return field;
}

static const void *make_initial(lua_State *lua, const ReedType *type) {
    char *initial = reed_arena_allocate(&script_of(lua)->arena, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        lua_rawgeti(lua, 2, (lua_Integer)i + 1);
        if (lua_getfield(lua, -1, "default") != LUA_TNIL &&
            !read_field(lua, lua_gettop(lua), field, initial + field->offset)) {
            raise_complaint(lua, type->name);
        }
        lua_pop(lua, 2);
    }
    return initial;
}

static const ReedType *make_type(lua_State *lua, const char *name) {
    ReedArena *arena = &script_of(lua)->arena;
    lua_Unsigned count = lua_rawlen(lua, 2);
    if (count > REED_FIELD_LIMIT) {
        raise_error(lua, "a component can have at most %d fields", REED_FIELD_LIMIT);
    }

    name = reed_arena_string(arena, reed_string(name));
    ReedField *fields = REED_ARENA_NEW(arena, ReedField, count + 1);
    ReedType *type = REED_ARENA_NEW(arena, ReedType, 1);
    *type = (ReedType){name,
                       name,
                       "",
                       .role = REED_ROLE_COMPONENT,
                       .size = sizeof(InstanceState),
                       .alignment = sizeof(double),
                       .fields = fields};
    for (; type->field_count < count; type->field_count++) {
        lua_rawgeti(lua, 2, (lua_Integer)type->field_count + 1);
        fields[type->field_count] = make_field(&(Declaration){lua, arena, lua_gettop(lua)}, type);
        lua_pop(lua, 1);
    }

    type->size = (uint32_t)reed_align(type->size, type->alignment);
    type->initial = make_initial(lua, type);
    return type;
}

static void check_name_is_free(lua_State *lua, const char *name) {
    ReedScript *script = script_of(lua);
    const Owner *taken = owner_find(script, reed_string(name));
    if (taken && taken->file) {
        raise_error(lua, "component \"%s\" is already declared at %s:%u", taken->name, taken->file,
                    taken->line);
    }
    if (taken || member_find(script->owners.items[0], lua_topointer(lua, 1))) {
        raise_error(lua, "the engine uses entity.%s; give the component another name", name);
    }
}

int declare_component(lua_State *lua) {
    ReedScript *script = script_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    if (!script->is_loading) {
        raise_error(lua, "components are declared as scripts load, outside any callback or scene");
    }
    check_name_is_free(lua, name);

    const ReedType *type = make_type(lua, name);
    Owner *owner = owner_create_for_column(lua, reed_world_column(script->world, type));
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].unhashed) {
            lua_newtable(lua);
            int held = luaL_ref(lua, LUA_REGISTRYINDEX);
            member_add(lua, owner, type->fields[i].name)->held = held;
            owner->has_held_fields = true;
        }
    }

    lua_Debug frame;
    if (find_caller(lua, &frame)) {
        owner->file = reed_arena_string(&script->arena, reed_string(frame.source + 1));
        owner->line = (uint32_t)frame.currentline;
    }
    lua_settop(lua, 3);
    instances_prepare(lua, owner);
    return 0;
}
