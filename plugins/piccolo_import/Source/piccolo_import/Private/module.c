// What an import takes: a whole game, or one world, level or definition with what that needs.
#include "assets.h"
#include "levels.h"
#include "object.h"

#include <reed/module.h>

#define WORLD_SUFFIX ".world.json"
#define LEVEL_SUFFIX ".level.json"
#define DEFINITION_SUFFIX ".object.json"

typedef struct Import {
    Game game;
    REED_ARRAY(const char *) scenes; ///< The first is the main one.
    bool has_result;
} Import;

static bool is_single_file(const char *source) {
    return reed_path_has_suffix(source, WORLD_SUFFIX) ||
           reed_path_has_suffix(source, LEVEL_SUFFIX) ||
           reed_path_has_suffix(source, DEFINITION_SUFFIX);
}

static bool accepts(const char *source) {
    return is_single_file(source) || layout_is_game(source);
}

static ReedPath identify(const char *source) {
    return is_single_file(source) ? reed_path_normalize(source) : layout_outer_folder(source);
}

static void add_level(Import *import, Data level) {
    const char *scene = level_import(&import->game, level);
    REED_ARRAY_EACH(known, &import->scenes) {
        scene = *known == scene ? NULL : scene;
    }
    if (scene) {
        REED_ARRAY_PUSH(&import->scenes, scene);
        import->has_result = true;
    }
}

static void add_world(Import *import, Data world) {
    if (!world.value) {
        return;
    }

    Game *game = &import->game;
    Data levels = data_member(world, "level_urls"), level;
    add_level(import, data_open(game, string_at(world, "default_level_url"), world.file->name));
    DATA_EACH(level, levels) {
        add_level(import, data_open(game, data_string(level), world.file->name));
    }
}

static void add_document(Import *import, const char *path, Data data) {
    if (reed_path_has_suffix(path, WORLD_SUFFIX)) {
        add_world(import, data);
    } else if (reed_path_has_suffix(path, LEVEL_SUFFIX)) {
        add_level(import, data);
    } else {
        import->has_result |= definition_import(&import->game, data) != NULL;
    }
}

/// Brings an asset that no level or definition has used. `name` is from the game's root.
static void add_loose_asset(Import *import, const char *name) {
    Game *game = &import->game;
    const char *path = FORMAT(game, "%s/%s", game->files->folder, name);
    bool is_mesh =
        reed_path_has_suffix(name, ".obj") || reed_path_has_suffix(name, ".mesh_bind.json");
    if (is_mesh && !model_is_imported(game, path)) {
        import->has_result |= model_import(game, path, NULL).path != NULL;
    } else if (reed_path_has_suffix(name, ".material.json")) {
        material_import(game, name, NULL);
    } else if (reed_path_has_suffix(name, ".animation_clip.json") && !clip_is_used(game, path)) {
        LOSE(game, name, "the clip is left out, since no animation component gives it a skeleton");
    }
}

static void add_whole_game(Import *import) {
    Game *game = &import->game;
    ReedPath folder = reed_path_normalize(game->layout.assets);
    reed_path_resolve(game->files->folder, game->layout.assets, &folder, NULL);

    REED_ARRAY(const char *) names = {0};
    for (uint32_t i = 0; i < game->files->count; i++) {
        const char *name = game->files->paths[i];
        if (reed_path_inside(folder.text, reed_path_join(game->files->folder, name).text)) {
            REED_ARRAY_PUSH(&names, name);
        }
    }

    game->step_count = 2 * names.count + 1;
    add_world(import, data_open(game, game->layout.world, NULL));
    for (uint32_t i = 0; i < 2 * names.count; i++) {
        const char *name = names.items[i % names.count];
        game->step++;
        if (!game_progress(game, name, 0)) {
            break;
        }

        // Assets come second, once it is known which are in use.
        if (i >= names.count) {
            add_loose_asset(import, name);
        } else if (is_single_file(name)) {
            add_document(import, name, data_open(game, name, NULL));
        }
    }
    REED_ARRAY_FREE(&names);
}

static void write_settings(Import *import) {
    Game *game = &import->game;
    ReedText levels = {0}, settings = {0};
    REED_ARRAY_EACH(scene, &import->scenes) {
        ADD_ITEM(&levels, "%s", as_string(game, *scene));
    }
    if (import->scenes.count > 0) {
        game->job->scene = reed_name(import->scenes.items[0]);
        ADD_ITEM(&settings, "\"levels\": [%s]", game_keep(game, &levels));
    }

    ADD_ITEM(&settings, "\"particles\": {%s}", particles_settings(game));
    reed_import_write(game->job, REED_PROJECT_FILE,
                      reed_string(FORMAT(game, "{%s}", game_keep(game, &settings))));
}

static bool run(ReedImportJob *job, ReedError *error) {
    Import import = {{job, .layout = layout_find(job)}};
    Game *game = &import.game;
    game->files = reed_source_files(job, game->layout.root.text);
    const char *stem = game_stem(game, identify(job->source).text);
    game->name = reed_path_name(reed_import_path(job, "assets", stem, ""));

    if (is_single_file(job->source)) {
        Data data = data_read(game, job->source, job->arena);
        if (data.value) {
            add_document(&import, job->source, data);
        }
    } else {
        add_whole_game(&import);
    }
    if (import.has_result) {
        write_settings(&import);
    } else if (game->first_failure.message[0]) {
        *error = game->first_failure;
    } else {
        reed_error_set(error, job->source, "it has no Piccolo level, definition or mesh to import");
    }

    REED_ARRAY_FREE(&import.scenes);
    reed_map_free(&game->made);
    return import.has_result;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedProjectImporter importer = {
        "Piccolo games (a folder, or its .ini, .world.json, .level.json or .object.json)", accepts,
        run, identify};
    reed_host_provide(host, REED_PROJECT_IMPORTER_SERVICE, &importer);
    return true;
}

REED_MODULE(piccolo_import, .startup = startup);
