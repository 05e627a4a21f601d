#include "game.h"

#include <reed/asset_type.h>
#include <reed/hash.h>
#include <reed/import_image.h>
#include <reed/unicode.h>

#define FILE_LIMIT REED_MIB(512)

void *list_grow(ReedArena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity) {
        return items;
    }

    *capacity = REED_MAX(2 * count, 2);
    void *grown = reed_arena_allocate(arena, *capacity * size);
    return count > 0 ? memcpy(grown, items, count * size) : grown;
}

void *game_recall(const Game *game, Topic topic, const char *name) {
    return reed_map_get_pointer(&game->index, reed_hash_text(name, topic));
}

void game_note(Game *game, Topic topic, const char *name, const void *value) {
    reed_map_set_pointer(&game->index, reed_hash_text(name, topic), value);
}

const char *game_folder(const Game *game, const char *kind) {
    return reed_arena_format(game->arena, "%s/%s", game->folder, kind);
}

const char *game_label(const Game *game, const char *file) {
    const char *inside = reed_path_inside(game->root, file);
    return inside ? inside : file;
}

ReedString game_read(Game *game, const char *file, ReedArena *arena) {
    ReedError error;
    ReedBytes bytes;
    if (!reed_file_read(file, FILE_LIMIT, &bytes, &error)) {
        reed_import_lose(game->job, game_label(game, file), "%s", error.message);
        return (ReedString){0};
    }

    ReedString copy = {reed_arena_string(arena, reed_bytes_string(bytes)), bytes.size};
    reed_free(bytes.data);
    return copy;
}

const char *game_read_text(Game *game, const char *file) {
    ReedString bytes = game_read(game, file, game->arena);
    if (!bytes.text) {
        return NULL;
    }

    ReedText storage = {0};
    const char *text = as_utf8(game->arena, reed_unicode_decode(bytes, &storage));
    reed_text_free(&storage);
    return text;
}

static const char *outcome_without(const char *kind) {
    return same(kind, "sound")  ? "what plays it is silent"
           : same(kind, "font") ? "the theme's font takes its place"
           : same(kind, "mesh") ? "a cube takes its place"
                                : "it is left out";
}

const char *game_find(Game *game, const char *kind, const char *name, const char *user) {
    const char *file = reed_source_find(game->files, name);
    const char *key = file ? NULL : reed_arena_format(game->arena, "%s %s", kind, name);
    if (key && !game_recall(game, TOPIC_MISSING, key)) {
        game_note(game, TOPIC_MISSING, key, key);
        reed_import_lose(game->job, user, "the %s \"%s\" is not among the game's files; %s", kind,
                         name, outcome_without(kind));
    }
    return file;
}

const char *game_texture(Game *game, const char *name, const char *user) {
    const char *file = game_find(game, "image", name, user);
    return file ? reed_import_image(game->job, file, game_folder(game, "textures")) : NULL;
}

static bool is_usable(Game *game, const char *kind, const char *file) {
    const char *path = reed_path_inside(game->files->folder, file);
    const ReedAssetType *type = reed_asset_type_of(game->host, file);
    if (!path || !type || !same(type->kind, kind)) {
        reed_import_lose(game->job, game_label(game, file), "Reed cannot read this as a %s; %s",
                         kind, outcome_without(kind));
        return false;
    }

    ReedProblems problems = {0};
    void *data = type->load(game->source, path, &problems);
    bool is_sound = data && problems.error_count == 0;
    REED_ARRAY_EACH(problem, &problems.list) {
        reed_import_lose(game->job, game_label(game, file), "%s%s%s", problem->error.message,
                         is_sound ? "" : "; ", is_sound ? "" : outcome_without(kind));
    }

    if (data) {
        type->free(data);
    }
    reed_problems_free(&problems);
    return is_sound;
}

static const char *copy_asset(Game *game, const char *kind, const char *file) {
    if (!is_usable(game, kind, file)) {
        return "";
    }

    const char *folder = game_folder(game, reed_arena_format(game->arena, "%ss", kind));
    const char *path = reed_import_path(game->job, folder, stem_of(game->arena, file),
                                        in_lower_case(game->arena, strrchr(file, '.')));
    return reed_import_copy(game->job, file, path) ? path : "";
}

const char *game_asset(Game *game, const char *kind, const char *name, const char *user) {
    const char *file = game_find(game, kind, name, user);
    if (!file) {
        return NULL;
    }

    const char *key = reed_arena_format(game->arena, "%s %s", kind, file);
    const char *path = game_recall(game, TOPIC_COPY, key);
    if (!path) {
        path = copy_asset(game, kind, file);
        game_note(game, TOPIC_COPY, key, path);
    }
    return *path ? path : NULL;
}

static bool is_image(const char *path) {
    static const char *const suffixes[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga"};
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        if (reed_path_has_suffix(path, suffixes[i])) {
            return true;
        }
    }
    return false;
}

void game_bring_plain_assets(Game *game) {
    uint32_t count = game->files->count;
    for (uint32_t i = 0; i < count; i++) {
        const char *path = game->files->paths[i];
        if (!reed_import_progress(game->job, path, PLAIN_ASSET_SHARE * (float)i / (float)count)) {
            return;
        }

        const ReedAssetType *type = reed_asset_type_of(game->host, path);
        if (is_image(path)) {
            game_texture(game, path, NULL);
        } else if (type && (same(type->kind, "sound") || same(type->kind, "font"))) {
            game_asset(game, type->kind, path, NULL);
        }
    }
}

const char *as_utf8(ReedArena *arena, ReedString text) {
    if (reed_utf8_valid_length(text) == text.length) {
        return reed_arena_string(arena, text);
    }

    ReedText converted = {0};
    for (size_t i = 0; i < text.length; i++) {
        reed_utf8_append(&converted, (uint8_t)text.text[i]);
    }
    const char *result = reed_arena_string(arena, reed_text_string(&converted));
    reed_text_free(&converted);
    return result;
}

const char *in_lower_case(ReedArena *arena, const char *text) {
    char *copy = reed_arena_string(arena, reed_string(text));
    for (char *letter = copy; *letter; letter++) {
        *letter = reed_lower_case(*letter);
    }
    return copy;
}

const char *stem_of(ReedArena *arena, const char *path) {
    const char *name = reed_path_name(path), *dot = strrchr(name, '.');
    return as_utf8(arena, (ReedString){name, dot ? (size_t)(dot - name) : strlen(name)});
}
