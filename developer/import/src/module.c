#include "fbx.h"
#include "gltf.h"
#include "images.h"

#include <reed/module.h>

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
    return draft_fail(draft, "a model must be a .gltf, .glb, .fbx or .obj file");
}

static bool cook_model(ReedCook *cook, ReedString source, ReedModelData *model, ReedError *error) {
    Draft draft = {cook, reed_cook_arena(cook), reed_cook_path(cook), error};
    bool done = read_model(&draft, source) && draft_settle_parts(&draft) && draft_merge(&draft);
    if (done) {
        draft_cook_textures(&draft);
        draft_build_levels(&draft);
        *model = draft_pack(&draft);
    }
    draft_free(&draft);
    return done;
}

static bool cook_texture(ReedCook *cook, ReedString source, ReedMapKind kind,
                         ReedTextureData *texture, ReedError *error) {
    Picture picture;
    if (!picture_decode(reed_cook_path(cook), source, &picture, error)) {
        return false;
    }

    if (picture.is_hdr && kind != REED_MAP_BASE_COLOR) {
        reed_image_free(&picture.image);
        return reed_error_set(error, reed_cook_path(cook),
                              "an HDR image can only be used as colour");
    }

    reed_cook_progress(cook, 0.5f);
    TextureUse use = {kind, kind == REED_MAP_BASE_COLOR ? REED_ALPHA_BLEND : REED_ALPHA_OPAQUE};
    *texture = texture_with_mips(&picture, use, reed_cook_arena(cook), reed_cook_jobs(cook));
    reed_image_free(&picture.image);
    return true;
}

static bool start(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedImporter importer = {cook_model, cook_texture};
    reed_host_provide(host, REED_IMPORTER_SERVICE, &importer);
    return true;
}

REED_MODULE(import, .startup = start);
