// Lets a script set one field of a property that is a struct. Lua tells of a write only where a
// table lacks the key, so the script gets an empty table, and the fields are kept behind that.
#include "internal.h"

/// The items of a stand-in's metatable. No script can make the mark, which is an address.
enum {
    MARK = 2,
    FIELDS,
};

/// Its upvalues are the fields, the getter and the setter.
static int set_one_field(lua_State *lua) {
    binding_call(lua, lua_touserdata(lua, lua_upvalueindex(2)), REED_NO_ENTITY, 4);
    luaL_checktype(lua, 4, LUA_TTABLE);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_rawset(lua, 4);
    binding_call(lua, lua_touserdata(lua, lua_upvalueindex(3)), REED_NO_ENTITY, 4);

    lua_settop(lua, 3);
    lua_rawset(lua, lua_upvalueindex(1));
    return 0;
}

static int next_field(lua_State *lua) {
    lua_settop(lua, 2);
    return lua_next(lua, lua_upvalueindex(1)) ? 2 : 0;
}

static int list_fields(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushcclosure(lua, next_field, 1);
    return 1;
}

int property_get(lua_State *lua, const Owner *owner, const Member *member) {
    static const luaL_Reg metamethods[] = {
        {"__newindex", set_one_field}, {"__pairs", list_fields}, {0}};

    int count = member_get(lua, owner, member, REED_NO_ENTITY);
    if (count != 1 || !lua_istable(lua, -1) || !member->getter || !member->setter ||
        member->getter->function->results.items[0].field.kind != REED_KIND_STRUCT) {
        return count;
    }

    int fields = lua_gettop(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, fields);
    lua_pushlightuserdata(lua, (void *)member->getter);
    lua_pushlightuserdata(lua, (void *)member->setter);
    luaL_setfuncs(lua, metamethods, 3);

    lua_pushvalue(lua, fields);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, fields);
    lua_rawseti(lua, -2, FIELDS);
    lua_pushlightuserdata(lua, (void *)member->getter);
    lua_rawseti(lua, -2, MARK);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    return 1;
}

void property_unwrap(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) {
        return;
    }

    if (lua_rawgeti(lua, -1, MARK) == LUA_TLIGHTUSERDATA && !is_handle(lua_touserdata(lua, -1))) {
        lua_rawgeti(lua, -2, FIELDS);
        lua_replace(lua, index);
    }
    lua_pop(lua, 2);
}
