// Finds a game's folders, and takes the steps of its import in order.
#include "components.h"
#include "scenes.h"
#include "stubs.h"

#include <reed/game.h>

static void note_scene(void *user, const char *name) {
    *(bool *)user |=
        reed_path_has_suffix(name, ".lua") && !reed_path_has_suffix(name, ".scene.lua");
}

/// The source is a game's folder, its bin, or its assets.
static bool find_assets(const char *source, ReedPath *assets) {
    static const char *const places[] = {"bin/assets/scenes", "assets/scenes", "scenes"};
    for (size_t i = 0; i < REED_COUNT(places); i++) {
        ReedPath scenes;
        bool has_scene = false;
        if (reed_path_resolve(source, places[i], &scenes, NULL)) {
            reed_folder_list(scenes.text, note_scene, &has_scene);
        }
        if (has_scene) {
            *assets = reed_path_parent(scenes.text);
            return true;
        }
    }
    return false;
}

static bool accepts(const char *source) {
    ReedPath assets;
    return reed_file_info(source).kind == REED_FILE_FOLDER && find_assets(source, &assets);
}

static ReedPath identify(const char *source) {
    ReedPath folder = reed_path_normalize(source);
    while (alike(reed_path_name(folder.text), "assets") ||
           alike(reed_path_name(folder.text), "bin")) {
        folder = reed_path_parent(folder.text);
    }
    return folder;
}

/// The first is that of the blueprints.
typedef REED_ARRAY(Listing) Listings;

static Listings list_files(Game *game) {
    Listings listings = {0};
    const char *blueprints = reed_source_find(game->files, "Blueprints.lua");
    *LIST_ADD(game->arena, &listings) =
        (Listing){blueprints, blueprints ? game_label(game, blueprints) : ""};

    for (uint32_t i = 0; i < game->files->count; i++) {
        const char *path = game->files->paths[i];
        if (!reed_string_like((ReedString){path, strcspn(path, "/")}, "scenes") ||
            !reed_path_has_suffix(path, ".lua")) {
            continue;
        }

        const char *file = reed_source_find(game->files, path);
        if (!blueprints || !same(file, blueprints)) {
            *LIST_ADD(game->arena, &listings) = (Listing){file, game_label(game, file)};
        }
    }
    return listings;
}

/// A game's C++ says where it starts. Without that, a menu is the best guess.
static int rank_as_start(const Game *game, const char *name) {
    return game->first_scene && alike(name, game->first_scene) ? 3
           : alike(name, "Menu") || alike(name, "MainMenu")    ? 2
                                                               : 1;
}

/// Gives the scene's path, or null if the project is to have none. Without its blueprints a scene
/// is not what it was, so an earlier import of it is better.
static const char *bring_scene(Game *game, const Listing *blueprints, const Listing *listing) {
    const char *path =
        reed_import_path(game->job, "scenes", stem_of(game->arena, listing->file), ".scene.json");
    bool lacks_blueprints = blueprints->file && !blueprints->is_read;
    if ((!listing->is_read || lacks_blueprints) && reed_import_keep(game->job, path)) {
        listing_lose(game, lacks_blueprints ? blueprints : listing,
                     reed_arena_format(game->arena, "%s stays as it was last imported", path));
        game->keeps_scenes = true;
    } else if (listing->is_read) {
        scene_write(game, listing, path);
    } else {
        listing_lose(game, listing, "the scene is left out");
        return NULL;
    }
    return path;
}

/// Writes the scenes, and lists them as the project's levels.
static void write_levels(Game *game, const Listings *listings, ReedJsonWriter *settings) {
    reed_json_write_key(settings, "levels");
    reed_json_begin_array(settings);
    int best = 0;
    for (uint32_t i = 1; i < listings->count; i++) {
        const Listing *listing = &listings->items[i];
        float left =
            (1 - PLAIN_ASSET_SHARE - MODEL_SHARE) * (1 - (float)i / (float)listings->count);
        const char *path = reed_import_progress(game->job, listing->label, 1 - left)
                               ? bring_scene(game, &listings->items[0], listing)
                               : NULL;
        if (!path) {
            continue;
        }

        reed_json_write_string(settings, reed_string(path));
        int rank = rank_as_start(game, stem_of(game->arena, listing->file));
        game->job->scene = rank > best ? reed_name(path) : game->job->scene;
        best = REED_MAX(best, rank);
    }
    reed_json_end_array(settings);
}

static void write_scenes_and_settings(Game *game, const Listings *listings) {
    ReedJsonWriter settings = {0};
    reed_json_begin_object(&settings);
    write_levels(game, listings, &settings);
    reed_json_write_key(&settings, "ui");
    reed_json_write_text(&settings, "{\"scaling\": \"height\"}");

    reed_json_write_key(&settings, "physics");
    reed_json_begin_object(&settings);
    reed_json_write_key(&settings, "gravity");
    reed_json_write_floats(&settings, (float[]){0, -10, 0}, 3);
    layers_write(game, listings->items + 1, listings->count - 1, &settings);
    reed_json_end_object(&settings);

    reed_json_end_object(&settings);
    reed_import_write(game->job, REED_PROJECT_FILE, reed_text_string(&settings.text));
    reed_text_free(&settings.text);
}

static void convert(Game *game, const Listings *listings) {
    ogre_read_scripts(game);
    game_bring_plain_assets(game);
    models_bring_all(game);

    stubs_begin(game);
    REED_ARRAY_EACH(listing, listings) {
        REED_ARRAY_EACH(record, &listing->records) {
            stubs_observe(game, record, listing->label);
        }
    }
    classes_read(game);

    blueprints_write(game, &listings->items[0]);
    particle_systems_write(game);
    write_scenes_and_settings(game, listings);
    stubs_write_scripts(game);
    if (listings->items[0].file && !listings->items[0].is_read && !game->keeps_scenes) {
        listing_lose(game, &listings->items[0], "the blueprints are left out");
    }
}

static bool import_game(ReedImportJob *job, const ReedHost *host, ReedError *error) {
    ReedPath assets;
    if (!find_assets(job->source, &assets)) {
        return reed_error_set(error, job->source, "there is no folder of EDEN's scenes here");
    }

    ReedPath root = identify(job->source);
    Game game = {job,
                 job->arena,
                 host,
                 root.text,
                 reed_import_path(job, "assets", reed_path_name(root.text), ""),
                 reed_source_files(job, assets.text),
                 reed_project_create(assets.text, reed_host_types(host))};
    Listings listings = list_files(&game);
    listings_read(&game, listings.items, listings.count);
    convert(&game, &listings);

    reed_project_close(game.source);
    reed_map_free(&game.index);
    return job->scene.id != 0 ||
           reed_error_set(error, job->source, "none of its scenes can be read");
}

/// The sandbox and the checks of sounds and fonts need a host, and the program's is not this
/// thread's to read.
static bool run(ReedImportJob *job, ReedError *error) {
    ReedHost *host = reed_host_create();
    bool is_done = reed_engine_start(host, error) && import_game(job, host, error);
    reed_host_destroy(host);
    return is_done;
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedProjectImporter importer = {"EDEN games (a folder)", accepts, run, identify};
    reed_host_provide(host, REED_PROJECT_IMPORTER_SERVICE, &importer);
    return true;
}

REED_MODULE(eden_import, .startup = startup);
