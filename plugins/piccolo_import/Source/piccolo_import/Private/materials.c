#include "assets.h"

/// Piccolo reads its BRDF table upside down, so a rough surface mirrors as much of the sky as a
/// smooth one does, though blurred. Roughness that is scaled by this gives that sheen.
#define ROUGHNESS "0.6"

typedef struct Map {
    const char *key, *field;
    const char *default_image; ///< Of Piccolo's default material.

    /// The other fields, with the map and with none. Piccolo takes a map that is not named as
    /// black.
    const char *present, *absent;
    bool is_color;
} Map;

static const Map maps[] = {
    {"base_colour_texture_file", "base_color_map", "albedo.jpg", "",
     ", \"base_color\": [0, 0, 0, 1]", true},
    {"metallic_roughness_texture_file", "metallic_roughness_map", "mr.jpg",
     ", \"metallic\": 1, \"roughness\": " ROUGHNESS, ", \"roughness\": 0"},
    {"normal_texture_file", "normal_map", "normal.jpg", "", ""},
    {"occlusion_texture_file", "occlusion_map", NULL, "", ""},
    {"emissive_texture_file", "emissive_map", NULL, ", \"emissive\": [1, 1, 1]", "", true},
};

static void add_map(Game *game, ReedText *fields, const Map *map, const char *name,
                    const char *user) {
    const char *image = image_import(game, name, user);
    if (image && !map->is_color && reed_path_has_suffix(image, ".hdr")) {
        LOSE(game, user, "\"%s\" is left out, since an HDR image can only be used as colour", name);
    } else if (image) {
        reed_text_format(fields, ", \"%s\": %s%s", map->field, as_string(game, image),
                         map->present);
    }
}

static const char *write_material(Game *game, const char *name, ReedText *fields) {
    const char *path =
        reed_import_path(game->job, game_asset_folder(game, "materials"), name, ".material.json");
    reed_import_write(game->job, path,
                      reed_string(FORMAT(game, "{\"format\": 1%s}", game_keep(game, fields))));
    return path;
}

static const char *convert_default(Game *game) {
    ReedText fields = {0};
    for (const Map *map = maps; map->default_image; map++) {
        const char *name = FORMAT(game, "texture/default/%s", map->default_image);
        const char *path = reed_source_find(game->files, name);
        if (path && reed_path_has_suffix(path, name)) {
            add_map(game, &fields, map, name, NULL);
        }
    }
    return fields.length > 0 ? write_material(game, "default", &fields) : NULL;
}

static const char *convert(Game *game, Data material) {
    ReedText fields = {0};
    for (const Map *map = maps; map < maps + REED_COUNT(maps); map++) {
        const char *name = string_at(material, map->key);
        add_map(game, &fields, map, name, material.file->name);
        reed_text_add(&fields, *name ? "" : map->absent);
    }
    return write_material(game, game_stem(game, material.file->name), &fields);
}

const char *material_import(Game *game, const char *name, const char *user) {
    Data material = data_open(game, name, user);
    Memo *memo =
        game_memo(game, FORMAT(game, "material %s", material.value ? material.file->name : ""));
    if (!memo->is_done) {
        *memo = (Memo){true, material.value ? convert(game, material) : convert_default(game)};
    }
    return memo->result;
}
