#include "game.h"

#include "scripts.h"

#include <reed/hash.h>
#include <reed/number.h>

void game_lose_file(Game *game, const ReedError *loss) {
    if (!game->first_failure.message[0]) {
        game->first_failure = *loss;
    }
    reed_import_lose_error(game->job, loss);
}

bool game_progress(Game *game, const char *file, float fraction) {
    return reed_import_progress(game->job, reed_path_name(file),
                                ((float)game->step + fraction) /
                                    (float)REED_MAX(game->step_count, 1));
}

const char *game_show(const Game *game, const char *path) {
    const char *inside = reed_path_inside(game->files->folder, path);
    return inside ? inside : reed_path_name(path);
}

const char *game_find(Game *game, const char *name, const char *user) {
    const char *path = reed_source_find(game->files, name);
    if (!path) {
        LOSE(game, user, "\"%s\" is left out, since the game has no such file", name);
        return NULL;
    }

    // A match of the name alone is a guess, which the user should hear of.
    ReedPath wanted = reed_path_normalize(name);
    const char *shown = game_show(game, path);
    if (!reed_path_has_suffix(shown, wanted.text) && !reed_path_has_suffix(wanted.text, shown)) {
        LOSE(game, user, "the game has no \"%s\", so \"%s\" is used", name, shown);
    }
    return path;
}

const char *game_stem(Game *game, const char *path) {
    const char *name = reed_path_name(path);
    size_t length = strcspn(name, ".");
    return length > 0 ? reed_arena_string(game->job->arena, (ReedString){name, length}) : "unnamed";
}

const char *game_asset_folder(Game *game, const char *kind) {
    return FORMAT(game, "assets/%s/%s", game->name, kind);
}

Memo *game_memo(Game *game, const char *key) {
    uint64_t hash = reed_hash_text(key, 0);
    Memo *memo = reed_map_get_pointer(&game->made, hash);
    if (!memo) {
        memo = REED_ARENA_NEW(game->job->arena, Memo, 1);
        reed_map_set_pointer(&game->made, hash, memo);
    }
    return memo;
}

static Memo *name_memo(Game *game, const char *scope, const char *name) {
    char *key = reed_arena_format(game->job->arena, "name %s\n%s", scope, name);
    for (char *letter = key; *letter; letter++) {
        *letter = reed_lower_case(*letter);
    }
    return game_memo(game, key);
}

const char *game_unique(Game *game, const char *scope, const char *name) {
    Memo *first = name_memo(game, scope, name), *memo = first;
    const char *unique = name;
    while (memo->is_done) {
        unique = FORMAT(game, "%s-%u", name, ++first->repeats + 1);
        memo = name_memo(game, scope, unique);
    }
    memo->is_done = true;
    return unique;
}

void game_need_script(Game *game, const char *name) {
    const char *path = FORMAT(game, "scripts/piccolo/%s", name);
    Memo *memo = game_memo(game, path);
    for (const ReedEmbeddedFile *file = piccolo_scripts; file->name && !memo->is_done; file++) {
        if (strcmp(file->name, name) == 0) {
            reed_import_write(game->job, path, reed_string(file->text));
            memo->is_done = true;
        }
    }
}

const char *game_keep(Game *game, ReedText *text) {
    const char *kept = reed_arena_string(game->job->arena, reed_text_string(text));
    reed_text_free(text);
    return kept;
}

const char *as_string(Game *game, const char *text) {
    ReedJsonWriter writer = {0};
    reed_json_write_string(&writer, reed_string(text));
    return game_keep(game, &writer.text);
}

const char *as_number(Game *game, float value) {
    // Adding zero turns the -0 that a change of axes makes into 0.
    return FORMAT(game, "%s", reed_number_format_float(isfinite(value) ? value + 0.0f : 0).text);
}

const char *as_floats(Game *game, const float *values, uint32_t count) {
    ReedText items = {0};
    for (uint32_t i = 0; i < count; i++) {
        ADD_ITEM(&items, "%s", as_number(game, values[i]));
    }
    return FORMAT(game, "[%s]", game_keep(game, &items));
}

const char *as_vector(Game *game, ReedVec3 vector) {
    return as_floats(game, (float[]){vector.x, vector.y, vector.z}, 3);
}
