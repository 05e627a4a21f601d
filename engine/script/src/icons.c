// The icon of a component that a script declares.
#include "internal.h"

#include <reed/icons.h>

static const struct {
    const char *name;
    ReedIcon drawing;
} icons[] = {
    {"animation", REED_ICON_ANIMATION},
    {"camera", REED_ICON_CAMERA},
    {"character", REED_ICON_CHARACTER},
    {"collider", REED_ICON_COLLIDER},
    {"component", REED_ICON_COMPONENT},
    {"entity", REED_ICON_ENTITY},
    {"file", REED_ICON_FILE},
    {"folder", REED_ICON_FOLDER},
    {"foliage", REED_ICON_FOLIAGE},
    {"font", REED_ICON_FONT},
    {"grid", REED_ICON_GRID},
    {"image", REED_ICON_IMAGE},
    {"interface", REED_ICON_INTERFACE},
    {"light", REED_ICON_LIGHT},
    {"material", REED_ICON_MATERIAL},
    {"mesh", REED_ICON_MESH},
    {"move", REED_ICON_MOVE},
    {"particles", REED_ICON_PARTICLES},
    {"physics", REED_ICON_PHYSICS},
    {"prefab", REED_ICON_PREFAB},
    {"scene", REED_ICON_SCENE},
    {"script", REED_ICON_SCRIPT},
    {"settings", REED_ICON_SETTINGS},
    {"sound", REED_ICON_SOUND},
    {"spot", REED_ICON_SPOT},
    {"states", REED_ICON_STATES},
    {"sun", REED_ICON_SUN},
    {"wind", REED_ICON_WIND},
    {"world", REED_ICON_WORLD},
};

static ReedIcon find_icon(lua_State *lua, const char *text) {
    if (strspn(text, "MPROA") == 1 && text[1] && !text[strspn(text, "MPROAF0123456789.- ")]) {
        return reed_arena_string(&script_of(lua)->arena, reed_string(text));
    }
    for (size_t i = 0; i < REED_COUNT(icons); i++) {
        if (strcmp(icons[i].name, text) == 0) {
            return icons[i].drawing;
        }
    }

    for (size_t i = 0; i < REED_COUNT(icons); i++) {
        lua_pushfstring(lua, i > 0 ? ", %s" : "%s", icons[i].name);
        lua_concat(lua, i > 0 ? 2 : 1);
    }
    raise_error(lua, "the icon \"%.40s\" is neither a drawing nor one of %s", text,
                lua_tostring(lua, -1));
}

void icon_declare(lua_State *lua, int options, ReedType *type) {
    int top = lua_gettop(lua);
    if (lua_getfield(lua, options, "icon") == LUA_TSTRING) {
        type->icon = find_icon(lua, lua_tostring(lua, -1));
    }
    lua_getfield(lua, options, "icon_color");
    type->icon_color = (uint32_t)lua_tointeger(lua, -1);
    lua_getfield(lua, options, "icon_order");
    lua_Integer order = lua_tointeger(lua, -1);
    type->icon_order = (int32_t)REED_CLAMP(order, INT32_MIN, INT32_MAX);
    lua_getfield(lua, options, "icon_in_viewport");
    type->icon_in_viewport = lua_toboolean(lua, -1);
    lua_settop(lua, top);
}

bool icon_is_same(const ReedType *a, const ReedType *b) {
    return strcmp(a->icon ? a->icon : "", b->icon ? b->icon : "") == 0 &&
           a->icon_color == b->icon_color && a->icon_order == b->icon_order &&
           a->icon_in_viewport == b->icon_in_viewport;
}
