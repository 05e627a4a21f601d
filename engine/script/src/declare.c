// Builds the reflected type of a component that a script declares. lua/components.lua has checked
// the declaration's form, and turned each field into a table of its name, kind and options.
#include "internal.h"

#include <reed/migrate.h>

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
    field.changing = field.kind == REED_KIND_LIST && field.item_kind == REED_KIND_ENTITY;
    size_t alignment = field.kind == REED_KIND_DOUBLE ? sizeof(double) : sizeof(float);
    field.offset = (uint32_t)reed_align(type->size, alignment);
    type->size = field.offset + (field.unhashed ? (uint32_t)sizeof(HeldField) : field.size);
    return field;
}

static const void *make_initial(lua_State *lua, const ReedType *type) {
    char *initial = reed_arena_allocate(&script_of(lua)->arena, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        // A default lasts though no component holds it.
        ReedField field = type->fields[i];
        field.changing = false;

        lua_rawgeti(lua, 2, (lua_Integer)i + 1);
        if (lua_getfield(lua, -1, "default") != LUA_TNIL &&
            !read_field(lua, lua_gettop(lua), &field, initial + field.offset)) {
            raise_complaint(lua, type->name);
        }
        lua_pop(lua, 2);
    }
    return initial;
}

static ReedType *make_type(lua_State *lua, const char *name) {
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

/// The owner that a script has given this name before, or null.
static Owner *claim_name(lua_State *lua, const char *name) {
    ReedScript *script = script_of(lua);
    Owner *taken = owner_find(script, reed_string(name));
    if (taken && taken->script && (taken->may_be_redeclared || !taken->methods)) {
        taken->may_be_redeclared = false;
        return taken;
    }

    if (taken && taken->file) {
        raise_error(lua, "component \"%s\" is already declared at %s:%u", taken->name, taken->file,
                    taken->line);
    }
    if (taken || member_find(script->owners.items[0], lua_topointer(lua, 1))) {
        raise_error(lua, "the engine uses entity.%s; give the component another name", name);
    }
    return NULL;
}

/// Lists the members of the column's type. With `keeps_held`, its layout is as it was.
static void list_members(lua_State *lua, Owner *owner, bool keeps_held) {
    const ReedType *type = owner->column->type;
    int held[REED_FIELD_LIMIT];
    for (uint32_t i = 0; i < type->field_count; i++) {
        held[i] = keeps_held ? member_add(lua, owner, type->fields[i].name)->held : 0;
    }

    owner_reset(lua, owner);
    owner->has_held_fields = false;
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].unhashed && held[i] == 0) {
            lua_newtable(lua);
            held[i] = luaL_ref(lua, LUA_REGISTRYINDEX);
        }
        member_add(lua, owner, type->fields[i].name)->held = held[i];
        owner->has_held_fields |= held[i] != 0;
    }
}

void renew_methods(lua_State *lua, int index, int reference) {
    push_reference(lua, reference);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_isfunction(lua, -1)) {
            lua_pushvalue(lua, -2);
            lua_pushnil(lua);
            lua_rawset(lua, -5);
        }
    }
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
}

int declare_component(lua_State *lua) {
    enum {
        METHODS = 3,
        OPTIONS
    };
    ReedScript *script = script_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    if (!script->is_loading) {
        raise_error(lua, "components are declared as scripts load, outside any callback or scene");
    }

    Owner *owner = claim_name(lua, name);
    ReedType *type = make_type(lua, name);
    icon_declare(lua, OPTIONS, type);
    lua_settop(lua, METHODS);
    if (owner && owner->methods) {
        owner->next_type = type;
        renew_methods(lua, METHODS, owner->methods);
    } else {
        if (owner) {
            instances_retype(owner, type);
        }
        owner =
            owner ? owner : owner_create_for_column(lua, reed_world_column(script->world, type));
        list_members(lua, owner, false);
        lua_pushvalue(lua, METHODS);
        instances_prepare(lua, owner);
    }

    lua_Debug frame;
    if (find_caller(lua, &frame)) {
        owner->file = reed_arena_string(&script->arena, reed_string(frame.source + 1));
        owner->line = (uint32_t)frame.currentline;
    }
    return 1;
}

static bool is_same_type(const ReedType *a, const ReedType *b) {
    bool is_same = reed_type_layout(a) == reed_type_layout(b) && strcmp(a->name, b->name) == 0 &&
                   memcmp(a->initial, b->initial, a->size) == 0 && icon_is_same(a, b);
    for (uint32_t i = 0; is_same && i < a->field_count; i++) {
        const ReedField *first = &a->fields[i];
        const ReedField *second = &b->fields[i];
        is_same = first->has_min == second->has_min && first->min == second->min &&
                  first->has_max == second->has_max && first->max == second->max &&
                  !first->asset == !second->asset && !first->was == !second->was;
    }
    return is_same;
}

/// A private value would hide a new field of its name.
static void drop_private_namesakes(lua_State *lua, const Owner *owner) {
    REED_BITSET_EACH(index, &owner->column->present) {
        push_instance(lua, owner, reed_entity_at(owner->script->world, index));
        for (uint32_t i = 0; i < owner->type->field_count; i++) {
            lua_pushstring(lua, owner->type->fields[i].name);
            lua_pushnil(lua);
            lua_rawset(lua, -3);
        }
        lua_pop(lua, 1);
    }
}

bool declarations_commit(lua_State *lua) {
    bool has_new_types = false;
    REED_ARRAY_EACH(item, &script_of(lua)->declared) {
        Owner *owner = *item;
        const ReedType *type = owner->next_type;
        owner->next_type = NULL;
        if (type) {
            instances_revive(owner);
        }
        if (!type || is_same_type(type, owner->type)) {
            continue;
        }

        bool keeps_layout = reed_type_layout(type) == reed_type_layout(owner->type);
        held_publish(lua, owner);
        instances_retype(owner, type);
        list_members(lua, owner, keeps_layout);
        drop_private_namesakes(lua, owner);
        has_new_types = true;
    }
    return has_new_types;
}
