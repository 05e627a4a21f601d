#include "assimp.h"

#include <reed/unicode.h>

#include <assimp/cimport.h>

bool obj_read(Draft *draft, ReedString source) {
    // The real name matters: when `mtllib` names no file, assimp tries the model's own name.
    ReedText storage = {0};
    ReedPath path = reed_path_normalize(draft->path);
    MemoryFile file = {reed_path_name(path.text), reed_unicode_decode(source, &storage)};
    const struct aiScene *scene = assimp_import(draft, &file, 1);
    reed_text_free(&storage);
    if (!scene) {
        return false;
    }

    bool done =
        assimp_add_scene(draft, scene, REED_AFFINE_IDENTITY, assimp_add_materials(draft, scene));
    aiReleaseImport(scene);
    return done && (draft->parts.count > 0 ||
                    draft_fail(draft, "it has no faces, lines or points; is it an OBJ model?"));
}
