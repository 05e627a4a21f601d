// Finds the keys that a script names outright.
#include "translator.h"

#include <reed/lua_scan.h>

static bool is_at_key(const ReedLuaScan *scan, bool is_in_text) {
    return reed_lua_follows(scan, "tr (") || reed_lua_follows(scan, "tr") ||
           reed_lua_follows(scan, ": translate (") || reed_lua_follows(scan, "ui_text . key =") ||
           reed_lua_follows(scan, "placeholder_key =") ||
           (is_in_text && reed_lua_follows(scan, "key ="));
}

void lua_visit_keys(ReedString source, KeyVisitor *visit, void *user) {
    bool is_in_text = false; ///< Among the fields of a `ui_text = {`.
    for (ReedLuaScan scan = reed_lua_scan(source); reed_lua_next(&scan);) {
        is_in_text = reed_lua_follows(&scan, "ui_text = {") ||
                     reed_lua_follows(&scan, "ui_text , {") ||
                     (is_in_text && !reed_lua_follows(&scan, "}"));
        if (scan.is_whole_string && is_at_key(&scan, is_in_text)) {
            visit(user, scan.token, scan.offset);
        }
    }
}
