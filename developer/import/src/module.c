#include "fbx.h"
#include "gltf.h"
#include "images.h"

#include <reed/source_format.h>

static bool read_model(Draft *draft, ReedString source) {
    if (source.length == 0) {
        return draft_fail(draft, "the file is empty");
    }
    if (reed_path_has_suffix(draft->path, ".gltf") || reed_path_has_suffix(draft->path, ".glb")) {
        return gltf_read(draft, source);
    }
    if (reed_path_has_suffix(draft->path, ".fbx")) {
        return fbx_read(draft, source);
    }
    if (reed_path_has_suffix(draft->path, ".obj")) {
        return obj_read(draft, source);
    }
    return draft_fail(draft, "a model must be a .gltf, .glb, .fbx or .obj file, or in a format "
                             "that a Developer module adds");
}

/// The readers take the result for a file beside the source, whose name has one more suffix.
static bool convert_model(Draft *draft, const ReedSourceFormat *format, ReedString source) {
    ReedText model = {0};
    bool is_converted = format->convert_model(draft->cook, source, &model, draft->error);
    REED_ARRAY_PUSH(&draft->files, model.text);
    if (!is_converted) {
        return false;
    }

    const char *path = draft->path;
    const char *suffix = format->model_suffix ? format->model_suffix : "";
    draft->path = reed_arena_format(draft->arena, "%s%s", path, suffix);
    bool is_read = read_model(draft, reed_text_string(&model));
    draft->path = path;
    return is_read || draft_fail(draft, "it was converted to %s, which cannot be read: %s", suffix,
                                 draft->error->message);
}

static bool read_picture(ReedCook *cook, ReedString source, Picture *picture, ReedError *error) {
    const ReedSourceFormat *format = reed_cook_source_format(cook);
    const char *path = reed_cook_path(cook);
    if (!format || !format->decode_image) {
        return picture_decode(path, source, picture, error);
    }

    *picture = (Picture){0};
    bool is_read = format->decode_image(cook, source, &picture->image, error) &&
                   image_check_size(path, picture->image.width, picture->image.height, error);
    if (!is_read) {
        reed_image_free(&picture->image);
    }
    return is_read;
}

static bool cook_model(ReedCook *cook, ReedString source, ReedModelData *model, ReedError *error) {
    Draft draft = {cook, reed_cook_arena(cook), reed_cook_path(cook), error};
    const ReedSourceFormat *format = reed_cook_source_format(cook);
    bool is_read = format && format->convert_model ? convert_model(&draft, format, source)
                                                   : read_model(&draft, source);
    bool done = is_read && draft_settle_parts(&draft) && draft_merge(&draft);
    if (done) {
        draft_cook_textures(&draft);
        draft_build_levels(&draft);
        *model = draft_pack(&draft);
    }
    draft_free(&draft);
    return done;
}

static bool cook_texture(ReedCook *cook, ReedString source, ReedAssetKind kind,
                         ReedTextureData *texture, ReedError *error) {
    Picture picture;
    if (!read_picture(cook, source, &picture, error)) {
        return false;
    }

    bool is_color = kind == REED_ASSET_TEXTURE || kind == REED_ASSET_COLOR_MAP;
    if (picture.is_hdr && !is_color) {
        reed_image_free(&picture.image);
        return reed_error_set(error, reed_cook_path(cook),
                              "an HDR image can only be used as colour");
    }

    reed_cook_progress(cook, 0.5f);
    TextureUse use = is_color ? (TextureUse){REED_MAP_BASE_COLOR, REED_ALPHA_BLEND}
                              : (TextureUse){kind == REED_ASSET_NORMAL_MAP ? REED_MAP_NORMAL
                                                                           : REED_MAP_OCCLUSION};
    *texture = texture_with_mips(&picture, use, reed_cook_arena(cook), reed_cook_jobs(cook));
    if (kind != REED_ASSET_TEXTURE) {
        *texture = texture_compressed(texture, use, reed_cook_arena(cook), reed_cook_jobs(cook));
    }
    reed_image_free(&picture.image);
    return true;
}

static bool decode_image(const char *file, ReedString bytes, ReedLinearImage *image,
                         ReedError *error) {
    Picture picture;
    if (!picture_decode(file, bytes, &picture, error)) {
        return false;
    }

    uint32_t width = picture.image.width, height = picture.image.height;
    ReedTextureData texture = {0,
                               width,
                               height,
                               1,
                               picture.is_hdr ? REED_TEXEL_RGBA16F : REED_TEXEL_RGBA8_SRGB,
                               picture.image.pixels};
    *image = (ReedLinearImage){width, height, REED_NEW_ARRAY(ReedColor, (size_t)width * height)};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        image->pixels[i] = texture_texel(&texture, 0, (uint32_t)(i % width), (uint32_t)(i / width));
    }
    reed_image_free(&picture.image);
    return true;
}

static bool start(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedImporter importer = {cook_model, cook_texture, decode_image, picture_check};
    reed_host_provide(host, REED_IMPORTER_SERVICE, &importer);
    return true;
}

REED_MODULE(import, .startup = start);
