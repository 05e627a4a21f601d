/// Reading models with assimp.
#pragma once

#include "draft.h"

#include <assimp/scene.h>

/// A file that assimp is given from memory.
typedef struct MemoryFile {
    const char *name;
    ReedString bytes;
} MemoryFile;

/// Reads the first of `files`, whose name tells the format. Whatever else it refers to is text that
/// comes from the project. Null on failure; otherwise release with aiReleaseImport.
const struct aiScene *assimp_import(Draft *draft, const MemoryFile *files, uint32_t file_count);

/// Adds the meshes that the scene shows, in their rest pose, under `root`. `materials` gives the
/// draft's index of each of the scene's materials.
bool assimp_add_scene(Draft *draft, const struct aiScene *scene, ReedAffine root,
                      const uint32_t *materials);

/// Adds an FBX or OBJ scene's materials, and gives the draft's index of each.
const uint32_t *assimp_add_materials(Draft *draft, const struct aiScene *scene);

/// Empty when it has none.
struct aiString assimp_material_name(const struct aiMaterial *material);

/// Refuses a file that assimp would not survive. A NUL follows `source`.
bool fbx_check(Draft *draft, ReedString source);

bool fbx_is_from_blender(const struct aiScene *scene);

bool fbx_read(Draft *draft, ReedString source);
bool obj_read(Draft *draft, ReedString source);
