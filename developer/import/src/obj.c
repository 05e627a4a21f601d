#include "assimp.h"

#include <reed/unicode.h>

#include <assimp/cimport.h>

/// Everything in an OBJ file is in one space, so one node shows it all.
static bool add_scene(Draft *draft, const struct aiScene *scene) {
    AssimpMeshes meshes = assimp_meshes(draft, scene);
    bool done =
        draft_add_node(draft, "", (ReedNodeData){.parent = REED_NO_NODE}, &REED_AFFINE_IDENTITY);
    for (uint32_t i = 0; done && i < scene->mNumMeshes; i++) {
        done = assimp_add_parts(&meshes, i, (ReedPartData){.offset = REED_AFFINE_IDENTITY},
                                (MeshRig){0});
    }
    return done;
}

bool obj_read(Draft *draft, ReedString source) {
    // The real name matters: when `mtllib` names no file, assimp tries the model's own name.
    ReedText storage = {0};
    ReedPath path = reed_path_normalize(draft->path);
    MemoryFile file = {reed_path_name(path.text), reed_unicode_decode(source, &storage)};
    const struct aiScene *scene = assimp_import(draft, file);
    reed_text_free(&storage);
    if (!scene) {
        return false;
    }

    bool done = add_scene(draft, scene);
    aiReleaseImport(scene);
    return done && (draft->parts.count > 0 ||
                    draft_fail(draft, "it has no faces, lines or points; is it an OBJ model?"));
}
