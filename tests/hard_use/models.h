/// Writing models that go past a limit.
#pragma once

#include "capped.h"

/// The start of a file that has no scene, and so shows every node.
#define GLTF "{'asset': {'version': '2.0'}, "

/// Mesh 0, a triangle with joints and weights.
#define SKINNED_MESH \
    "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 3}, {'componentType': 5126, " \
    "'type': 'VEC4', 'count': 3}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, " \
    "'JOINTS_0': 1, 'WEIGHTS_0': 1}}]}], "

/// The start of a file, as far as its objects.
#define FBX_TEXT \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"

/// A binary file with one object, which has one deflated array of `count` 32-bit integers.
void write_fbx_array(const char *path, const char *object, const char *array, uint32_t count,
                     ReedString deflated);

/// A glTF file that shows one mesh `copies` times: `side` by `side` squares of two triangles each,
/// a metre wide, from the origin along +X and +Y. Its buffer is grid.bin.
void write_grid(const char *path, uint32_t side, uint32_t copies);
