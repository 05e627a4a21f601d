// The images of masks and maps.
#include "state.h"

/// Below this a picture counts as black, since a JPEG's black is seldom quite that.
#define DARKEST (1.0f / 32)

static ReedAsset hold(Brush *brush, ReedAssets *assets, ReedName path) {
    REED_ARRAY_EACH(picture, &brush->pictures) {
        if (picture->path.id == path.id) {
            reed_asset_renew(assets, &picture->asset);
            return picture->asset;
        }
    }

    ReedAsset asset = reed_asset_load(assets, REED_ASSET_TEXTURE, path);
    REED_ARRAY_PUSH(&brush->pictures, (Picture){path, asset});
    return asset;
}

const ReedTextureData *picture_load(Brush *brush, ReedName path, ReedError *error) {
    ReedAssets *assets = reed_game_assets(reed_editor_preview(brush->editor));
    ReedAsset asset = hold(brush, assets, path);
    reed_asset_wait(assets, asset);

    const ReedTextureData *picture = reed_asset_texture(assets, asset);
    if (!picture) {
        const ReedError *cause = reed_asset_error(assets, asset);
        reed_error_set(error, cause->file, "%s", cause->message);
    } else if (picture->format == REED_TEXEL_RGBA16F) {
        reed_error_set(error, reed_name_text(path), "the brush needs a PNG or a JPEG, not an HDR");
        return NULL;
    }
    return picture;
}

static uint32_t texel_at(float place, uint32_t side) {
    return REED_MIN((uint32_t)((place + 1) / 2 * (float)side), side - 1);
}

float picture_sample(const ReedTextureData *picture, ReedVec2 place) {
    if (!(fabsf(place.x) <= 1 && fabsf(place.y) <= 1)) {
        return 0;
    }

    size_t index = (size_t)texel_at(place.y, picture->height) * picture->width +
                   texel_at(place.x, picture->width);
    const uint8_t *texel = (const uint8_t *)picture->texels + index * 4;
    float value = (float)((texel[0] + texel[1] + texel[2]) * texel[3]) / (3 * 255 * 255);
    return value < DARKEST ? 0 : value;
}
