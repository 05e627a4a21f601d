// Where a game's files are. A shipped game has its configuration file beside its assets; in a
// checkout, the assets are in engine/ and the configuration in engine/configs/.
#include "game.h"

#include <reed/file.h>
#include <reed/unicode.h>

/// How many folders above a file its game's root may be.
#define ROOT_DEPTH_LIMIT 12

/// The engine was first called Pilot.
static const char *const config_names[] = {"PiccoloEditor.ini", "PilotEditor.ini"};
static const char *const config_folders[] = {".", "configs/deployment", "configs/development",
                                             "configs"};
static const char *const root_folders[] = {".", "engine", "bin"};
static const char *const telltale_folders[] = {"asset/world", "asset/level", "asset/global"};

static bool has(const char *folder, const char *path) {
    ReedPath found;
    return *path && reed_path_resolve(folder, path, &found, NULL);
}

static bool find_config_in(const char *folder, ReedPath *config) {
    for (size_t i = 0; i < REED_COUNT(config_names); i++) {
        if (reed_path_resolve(folder, config_names[i], config, NULL)) {
            return true;
        }
    }
    return false;
}

static bool find_config(const char *root, ReedPath *config) {
    for (size_t i = 0; i < REED_COUNT(config_folders); i++) {
        ReedPath folder = reed_path_normalize(reed_path_join(root, config_folders[i]).text);
        if (find_config_in(folder.text, config)) {
            return true;
        }
    }
    return false;
}

static bool has_assets(const char *folder) {
    for (size_t i = 0; i < REED_COUNT(telltale_folders); i++) {
        if (has(folder, telltale_folders[i])) {
            return true;
        }
    }
    return false;
}

/// Looks in `folder` and in those of its folders that a checkout has.
static bool find_root_in(const char *folder, bool counts_config, ReedPath *root) {
    for (size_t i = 0; i < REED_COUNT(root_folders); i++) {
        ReedPath config;
        *root = reed_path_normalize(reed_path_join(folder, root_folders[i]).text);
        if (reed_file_info(root->text).kind == REED_FILE_FOLDER &&
            (has_assets(root->text) || (counts_config && find_config_in(root->text, &config)))) {
            return true;
        }
    }
    return false;
}

static bool is_config(const char *path) {
    for (size_t i = 0; i < REED_COUNT(config_names); i++) {
        if (reed_string_like(reed_string(reed_path_name(path)), config_names[i])) {
            return true;
        }
    }
    return false;
}

bool layout_is_game(const char *source) {
    ReedPath root;
    if (reed_file_info(source).kind != REED_FILE_FOLDER) {
        return is_config(source);
    }
    return find_root_in(source, true, &root) ||
           (reed_string_like(reed_string(reed_path_name(source)), "asset") &&
            has_assets(reed_path_parent(source).text));
}

static ReedPath find_root(const char *source) {
    bool is_folder = reed_file_info(source).kind == REED_FILE_FOLDER;
    ReedPath start = is_folder ? reed_path_normalize(source) : reed_path_parent(source);
    ReedPath folder = start, root;

    // A checkout's configuration file is not at the root, so there the assets alone tell.
    for (int depth = 0; depth < ROOT_DEPTH_LIMIT; depth++) {
        if (find_root_in(folder.text, !is_config(source), &root)) {
            return root;
        }
        folder = reed_path_parent(folder.text);
    }
    return start;
}

static ReedString trim(const char *start, const char *end) {
    while (start < end && strchr(" \t\"", *start)) {
        start++;
    }
    while (end > start && strchr(" \t\"", end[-1])) {
        end--;
    }
    return (ReedString){start, (size_t)(end - start)};
}

static const char *setting(ReedArena *arena, const char *text, const char *key, const char *value) {
    while (*text) {
        const char *end = text + strcspn(text, "\r\n");
        const char *equals = memchr(text, '=', (size_t)(end - text));
        if (equals && reed_string_like(trim(text, equals), key)) {
            value = reed_arena_string(arena, trim(equals + 1, end));
        }
        text = end + (*end != '\0');
    }
    return value;
}

static const char *read_config(ReedArena *arena, const char *path, ReedError *error) {
    ReedBytes bytes;
    if (!reed_file_read(path, REED_MIB(1), &bytes, error)) {
        return "";
    }

    ReedText storage = {0};
    const char *text =
        reed_arena_string(arena, reed_unicode_decode(reed_bytes_string(bytes), &storage));
    reed_text_free(&storage);
    reed_free(bytes.data);
    return text;
}

static const char *usual(const Layout *layout, const char *path) {
    return has(layout->root.text, path) ? path : "";
}

/// `error` is set if there is a configuration file that cannot be read.
static Layout read_layout(const char *source, ReedArena *arena, ReedError *error) {
    Layout layout = {find_root(source)};
    ReedPath config = reed_path_normalize(source);
    bool has_config = is_config(source) || find_config(layout.root.text, &config);
    const char *text = has_config ? read_config(arena, config.text, error) : "";

    layout.world = setting(arena, text, "DefaultWorld", "");
    layout.assets = setting(arena, text, "AssetFolder", "asset");

    // A checkout's BinaryRootFolder is for a build, and may not exist.
    ReedPath binary = reed_path_normalize(setting(arena, text, "BinaryRootFolder", "."));
    binary =
        reed_path_absolute(reed_path_join(reed_path_parent(config.text).text, binary.text).text);
    if (reed_path_has_suffix(layout.world, ".world.json") && has(binary.text, layout.world) &&
        (is_config(source) || !has(layout.root.text, layout.world))) {
        layout.root = binary;
    }

    layout.rendering = setting(arena, text, "GlobalRenderingRes",
                               usual(&layout, "asset/global/rendering.global.json"));
    layout.particles = setting(arena, text, "GlobalParticleRes",
                               usual(&layout, "asset/global/particle.global.json"));
    return layout;
}

Layout layout_find(ReedImportJob *job) {
    ReedError error = {0};
    Layout layout = read_layout(job->source, job->arena, &error);
    if (*error.message) {
        reed_import_lose_error(job, &error);
    }
    return layout;
}

static bool is_named(const char *path, const char *name) {
    return reed_string_like(reed_string(reed_path_name(path)), name);
}

ReedPath layout_outer_folder(const char *source) {
    ReedArena arena = {0};
    ReedPath folder = read_layout(source, &arena, NULL).root;
    reed_arena_free(&arena);

    while (is_named(folder.text, "engine") || is_named(folder.text, "bin")) {
        folder = reed_path_parent(folder.text);
    }
    return folder;
}
