/// glTF 2.0. assimp trusts what it reads, misreads quantised data, drops cubic keys, ignores
/// instancing and changes texture transforms, so this format is read without it.
#pragma once

#include "draft.h"

#include <reed/json_tree.h>

bool gltf_read(Draft *draft, ReedString source);

typedef const ReedJsonValue *Json;

/// After the first failure, the functions here go on giving harmless results.
typedef struct Gltf {
    Draft *draft;
    ReedString text;
    Json root;
    bool is_binary;
    ReedString binary_chunk;
    ReedString *buffers;      ///< Each is loaded when first needed.
    size_t loaded_size;       ///< Of the file and the buffers so far.
    ReedMap numbers, indices; ///< From an accessor to the Elements that were unpacked from it.
    REED_ARRAY(void *) unpacked;
    ReedMap parents; ///< From a node to its parent.
    ReedMap nodes;   ///< From a node to its index in the draft, plus one.
    bool failed;
} Gltf;

/// Reports the first failure, at the line of `place` if that is not null, and returns false.
bool gltf_fail(Gltf *gltf, Json place, const char *format, ...) REED_PRINTF(3, 4);

/// A member that is an array; an empty one when it is absent.
Json gltf_list(Gltf *gltf, Json object, const char *key);

/// The object that the index `reference` picks from the top-level array `list`. Null when
/// `reference` is null, and when it is wrong, which is a failure.
Json gltf_follow(Gltf *gltf, const char *list, Json reference);

/// As gltf_follow on the member `key`, which must be there.
Json gltf_require(Gltf *gltf, const char *list, Json object, const char *key);

/// A member that is a whole number and not negative; `fallback` when it is absent.
uint32_t gltf_whole(Gltf *gltf, Json object, const char *key, uint32_t fallback);

/// Reads a member that is `count` numbers, or one bare number. False when it is absent.
bool gltf_numbers(Gltf *gltf, Json object, const char *key, float *values, uint32_t count);

/// The place among `names` of a member's text, or of `fallback` when it is absent. `count` when it
/// is none of them.
uint32_t gltf_choose(Json object, const char *key, const char *fallback, const char *const *names,
                     uint32_t count);

/// Three numbers, each `fallback` when there is no such key.
ReedVec3 gltf_color(Gltf *gltf, Json object, const char *key, float fallback);

Json gltf_extension(Json object, const char *name);

/// Empty when it has none.
const char *gltf_name(Json object);

/// What a URI stands for: its `bytes` when it holds them itself, or else a path in `name`.
ImageSource gltf_resolve_uri(Gltf *gltf, Json uri);

ReedString gltf_view_bytes(Gltf *gltf, Json view);

/// An accessor's elements, unpacked and with sparse values applied. They belong to the Gltf.
typedef struct Elements {
    union {
        float *numbers;
        uint32_t *indices;
    };
    uint32_t count;
    uint32_t width; ///< Numbers in each element.
} Elements;

/// For up to four numbers. What the element lacks, which may be all of it, comes from `fallback`.
static inline ReedVec4 element_or(Elements elements, size_t index, ReedVec4 fallback) {
    if (index < elements.count) {
        memcpy(&fallback, elements.numbers + index * elements.width,
               elements.width * sizeof(float));
    }
    return fallback;
}

static inline ReedVec3 element_vector_or(Elements elements, size_t index, float fallback) {
    return reed_vec4_xyz(element_or(elements, index, (ReedVec4){fallback, fallback, fallback}));
}

/// The elements must have from `least_width` to `most_width` numbers. Empty for a null accessor,
/// and after a failure.
Elements gltf_read_numbers(Gltf *gltf, Json accessor, uint32_t least_width, uint32_t most_width);
Elements gltf_read_indices(Gltf *gltf, Json accessor);

/// Zero for a type that Reed has no use for.
uint32_t gltf_element_width(Json accessor);

/// How many corners a primitive makes of `count` indices, once strips, loops and fans
/// are taken apart.
uint64_t gltf_count_corners(Json primitive, uint64_t count);

/// Refuses too many nodes from the text alone, since their tree would take a kilobyte for each.
bool gltf_survey_text(Gltf *gltf);

/// Refuses what the counts in the tree put past a limit, before any buffer is read. `shown` is the
/// nodes of the scene.
void gltf_survey(Gltf *gltf, const Json *shown, uint32_t count);

/// Adds every material in order, and then glTF's default one.
void gltf_add_materials(Gltf *gltf);

/// Adds a mesh for each primitive. `joint_count` is that of its skin, or zero.
void gltf_add_mesh(Gltf *gltf, Json mesh, uint32_t joint_count);

/// Adds the light of a node, if it has one. `index` is the node's in the draft.
void gltf_add_light(Gltf *gltf, Json node, uint32_t index);

/// Adds the default scene's nodes, with their skins, morph targets and parts.
void gltf_add_scene(Gltf *gltf);

/// A node's index in the draft. One outside the scene is added, with its ancestors, and shows
/// nothing. REED_NO_NODE for null, and after a failure.
uint32_t gltf_find_node(Gltf *gltf, Json node);

/// After the scene.
void gltf_add_clips(Gltf *gltf);
