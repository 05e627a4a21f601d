#include "script_assets.h"

#include <reed/json_reader.h>
#include <reed/lua_scan.h>
#include <reed/unicode.h>

/// Finding a line takes time, so a script that names more files than this gets no line for them.
enum {
    LOCATED_USE_LIMIT = 1000
};

/// The tokens of a script that come before the path of each kind of file.
static const struct {
    const char *pattern, *kind;
} path_places[] = {
    {"audio . play (", "sound"},          {"audio . play_music (", "sound"},
    {"audio . preload (", "sound"},       {"audio . duration (", "sound"},
    {"audio_emitter . sound =", "sound"}, {"ui_text . font =", "font"},
    {"ui_image . image =", "texture"},    {"ui . theme =", "theme"},
    {"animator . machine =", "machine"},  {"mesh . model =", "model"},
    {"reed . spawn (", "prefab"},         {"scene . change (", "scene"},
    {"scene . push (", "scene"},          {"mesh . material =", "material"},
    {"decal . material =", "material"},   {"test . load (", "scene"},
};

/// Null when the string that the scan is at is not known to be a path.
static const char *kind_of_path(const ReedLuaScan *scan) {
    for (size_t i = 0; i < REED_COUNT(path_places); i++) {
        if (reed_lua_follows(scan, path_places[i].pattern)) {
            return path_places[i].kind;
        }
    }
    return reed_lua_follows(scan, "field . asset ( ? ,")
               ? reed_name_text(reed_name_intern(scan->before[1]))
               : NULL;
}

void script_assets_list(const ReedProject *project, const char *path, ReedAssetUses *uses) {
    ReedBytes bytes;
    if (!reed_project_read(project, path, REED_JSON_SIZE_LIMIT, &bytes, NULL)) {
        return;
    }

    ReedText storage = {0};
    ReedString source = reed_unicode_decode(reed_bytes_string(bytes), &storage);
    uint32_t count = 0;
    for (ReedLuaScan scan = reed_lua_scan(source); reed_lua_next(&scan);) {
        const char *kind = scan.is_whole_string ? kind_of_path(&scan) : NULL;
        if (kind) {
            ReedAssetUse use = {reed_name_intern(scan.token), kind, reed_name(path)};
            if (count++ < LOCATED_USE_LIMIT) {
                reed_text_locate(source, scan.offset, &use.line, &use.column);
            }
            REED_ARRAY_PUSH(uses, use);
        }
    }
    reed_text_free(&storage);
    reed_free(bytes.data);
}
