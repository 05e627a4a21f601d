#include "images.h"

/// Images that nothing shows are kept up to this size, so that a menu opens again at once.
#define SPARE_SIZE_LIMIT REED_MIB(64)

static uint32_t slot_of(const Images *images, const Image *image) {
    return (uint32_t)(image - images->slots.items) + 1;
}

static Image *start_loading(Images *images, ReedName path) {
    uint32_t index = 0;
    while (index < images->slots.count && images->slots.items[index].path.id != 0) {
        index++;
    }
    REED_ARRAY_EXTEND(&images->slots, index + 1);

    Image *image = &images->slots.items[index];
    *image = (Image){path, reed_asset_load(images->loader->desc.assets, REED_ASSET_TEXTURE, path),
                     .is_loading = true};
    reed_map_set(&images->by_path, path.id, slot_of(images, image));
    images->loading_count++;
    images->has_started = true;
    return image;
}

static Image *want(Images *images, ReedName path) {
    uint64_t slot = reed_map_get(&images->by_path, path.id);
    Image *image = slot != 0 ? &images->slots.items[slot - 1] : start_loading(images, path);
    image->is_wanted = true;
    return image;
}

void images_want(Images *images, ReedName path) {
    if (path.id != 0) {
        want(images, path);
    }
}

void images_begin_wanting(Images *images) {
    REED_ARRAY_EACH(image, &images->slots) {
        image->is_wanted = false;
    }
}

void images_end_wanting(Images *images) {
    size_t spare_size = 0;
    REED_ARRAY_EACH(image, &images->slots) {
        if (image->is_wanted || !image->texture) {
            continue;
        }

        spare_size += reed_texture_size(image->texture);
        if (spare_size > SPARE_SIZE_LIMIT) {
            if (image->uploaded_key != 0) {
                REED_ARRAY_PUSH(&images->changes, (ImageChange){slot_of(images, image)});
            }
            reed_map_set(&images->by_path, image->path.id, 0);
            reed_asset_release(images->loader->desc.assets, image->asset);
            *image = (Image){0};
        }
    }
}

static bool take_in(Images *images, Image *image) {
    const ReedUiDesc *desc = &images->loader->desc;
    if (!image->is_loading || reed_asset_state(desc->assets, image->asset) == REED_ASSET_LOADING) {
        return false;
    }

    image->is_loading = false;
    images->loading_count--;
    image->texture = reed_asset_texture(desc->assets, image->asset);
    loader_report(images->loader, image->asset, image->path);
    return true;
}

bool images_update(Images *images) {
    bool has_news = false;
    for (uint32_t i = 0; images->loading_count > 0 && i < images->slots.count; i++) {
        has_news |= take_in(images, &images->slots.items[i]);
    }
    return has_news;
}

bool images_reload(Images *images) {
    ReedAssets *assets = images->loader->desc.assets;
    bool has_changed = false;
    REED_ARRAY_EACH(image, &images->slots) {
        if (reed_asset_renew(assets, &image->asset)) {
            image->texture = reed_asset_texture(assets, image->asset);
            has_changed = true;
        }
    }
    return has_changed;
}

static ReedVec2 size_of(const Image *image) {
    const ReedTextureData *texture = image->texture;
    return texture ? (ReedVec2){(float)texture->width, (float)texture->height} : (ReedVec2){0};
}

ReedVec2 images_size(Images *images, ReedName path) {
    Image *image = want(images, path);
    reed_asset_wait(images->loader->desc.assets, image->asset);
    take_in(images, image);
    return size_of(image);
}

static void upload(Images *images, Image *image) {
    if (reed_changes_keep_texture(images->frame, image->texture)) {
        REED_ARRAY_PUSH(&images->changes, (ImageChange){slot_of(images, image), image->texture});
        image->uploaded_key = image->texture->key;
    } else {
        images->is_uploading = true;
    }
}

uint32_t images_show(Images *images, ReedName path, ReedVec2 *size) {
    Image *image = want(images, path);
    if (image->texture && image->texture->key != image->uploaded_key) {
        upload(images, image);
    }

    *size = size_of(image);
    return image->texture && image->uploaded_key != 0 ? slot_of(images, image) : 0;
}

void images_free(Images *images) {
    REED_ARRAY_EACH(image, &images->slots) {
        if (image->path.id != 0) {
            reed_asset_release(images->loader->desc.assets, image->asset);
        }
    }
    REED_ARRAY_FREE(&images->slots);
    REED_ARRAY_FREE(&images->changes);
    reed_map_free(&images->by_path);
}
