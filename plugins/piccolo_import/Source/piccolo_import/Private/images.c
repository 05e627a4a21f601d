#include "assets.h"

const char *image_import(Game *game, const char *name, const char *user) {
    const char *path = *name ? game_find(game, name, user) : NULL;
    return path ? reed_import_image(game->job, path, game_asset_folder(game, "textures")) : NULL;
}

const char *image_read(Game *game, Data name, ReedLinearImage *image) {
    const char *text = data_string(name);
    const char *path = *text ? game_find(game, text, name.file->name) : NULL;
    return path && reed_import_read_image(game->job, path, image) ? path : NULL;
}

const char *image_write(Game *game, const char *name, const ReedLinearImage *image) {
    ReedImage encoded = reed_image_create(image->width, image->height);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint32_t pixel = reed_color_encode(image->pixels[i]);
        memcpy(encoded.pixels + i * sizeof pixel, &pixel, sizeof pixel);
    }

    const char *path =
        reed_import_path(game->job, game_asset_folder(game, "textures"), name, ".png");
    reed_import_write_image(game->job, path, &encoded);
    reed_image_free(&encoded);
    return path;
}
