#include "manager.h"

#include <reed/image.h>

#define ICON_FILE "Resources/Icon128.png"
#define FILE_SIZE_LIMIT REED_MIB(4)
#define SIDE_LIMIT 1024
#define NO_ICON UINT32_MAX

static bool read_icon(const char *folder, ReedImage *image) {
    ReedPath path;
    ReedBytes bytes;
    if (!reed_path_resolve(folder, ICON_FILE, &path, NULL)) {
        return false;
    }

    ReedError error;
    bool is_read = reed_file_read(path.text, FILE_SIZE_LIMIT, &bytes, &error) &&
                   reed_image_decode_png(path.text, reed_bytes_string(bytes), image, &error) &&
                   (REED_MAX(image->width, image->height) <= SIDE_LIMIT ||
                    reed_error_set(&error, path.text, "an icon should be 128 pixels a side"));
    if (!is_read) {
        reed_log_error(REED_LOG_WARNING, "plugin", &error);
    }
    reed_free(bytes.data);
    return is_read;
}

static uint32_t load(PluginIcons *icons, ReedGpu *gpu, const char *folder) {
    ReedImage image = {0};
    bool is_read = read_icon(folder, &image);
    if (is_read) {
        ReedTexture texture = reed_texture_create(
            gpu, &(ReedTextureDesc){"plugin icon", image.width, image.height, REED_FORMAT_RGBA8});
        reed_texture_write(gpu, texture, 0, image.pixels);
        REED_ARRAY_PUSH(&icons->textures, texture);
    }
    reed_image_free(&image);
    return is_read ? icons->textures.count : NO_ICON;
}

bool plugin_icons_get(PluginIcons *icons, ReedGpu *gpu, ReedName folder, ReedTexture *texture) {
    uint64_t place = reed_map_get(&icons->places, folder.id);
    if (place == 0) {
        place = load(icons, gpu, reed_name_text(folder));
        reed_map_set(&icons->places, folder.id, place);
    }
    if (place != NO_ICON) {
        *texture = icons->textures.items[place - 1];
    }
    return place != NO_ICON;
}

void plugin_icons_free(PluginIcons *icons, ReedGpu *gpu) {
    REED_ARRAY_EACH(texture, &icons->textures) {
        reed_texture_destroy(gpu, *texture);
    }
    REED_ARRAY_FREE(&icons->textures);
    reed_map_free(&icons->places);
}
