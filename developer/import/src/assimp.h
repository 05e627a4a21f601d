/// Reading models with assimp.
#pragma once

#include "draft.h"

#include <reed/text.h>

#include <assimp/scene.h>

/// A file that assimp is given from memory.
typedef struct MemoryFile {
    const char *name;
    ReedString bytes;
} MemoryFile;

/// Reads a file, whose name tells the format. Whatever else it refers to is text that comes from
/// the project. Null on failure; otherwise release with aiReleaseImport.
const struct aiScene *assimp_import(Draft *draft, MemoryFile file);

/// A number among the file's settings, such as FBX's "UpAxis".
double assimp_setting_or(const struct aiScene *scene, const char *key, double fallback);

/// Only an FBX file says so.
bool assimp_is_from_blender(const struct aiScene *scene);

static inline ReedVec3 assimp_vector(struct aiVector3D v) {
    return reed_vec3(v.x, v.y, v.z);
}

/// Makes each of a scene's meshes into the draft's, when it is first shown.
typedef struct AssimpMeshes {
    Draft *draft;
    const struct aiScene *scene;
    const uint32_t *materials;
    struct MeshRange *ranges;
} AssimpMeshes;

/// Also adds the materials.
AssimpMeshes assimp_meshes(Draft *draft, const struct aiScene *scene);

/// What moves a mesh. Zeroed, it is nothing.
typedef struct MeshRig {
    const uint32_t *deformers; ///< One for each vertex.
    uint32_t joint_count, target_count;
} MeshRig;

/// Shows the scene's mesh `index` as `part` says.
bool assimp_add_parts(AssimpMeshes *meshes, uint32_t index, ReedPartData part, MeshRig rig);

/// Adds an FBX or OBJ scene's materials, and gives the draft's index of each.
const uint32_t *assimp_add_materials(Draft *draft, const struct aiScene *scene);

/// Makes OBJ or MTL text safe for assimp. If that takes changes, `source` is pointed at a copy in
/// `storage`, which the caller frees. Returns the line of a vertex that makes no sense, or zero.
uint32_t obj_respell(ReedString *source, ReedText *storage);

bool obj_read(Draft *draft, ReedString source);
