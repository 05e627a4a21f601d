/// What the two halves of gltf_rewrite share. Indices here are those of the new document.
#pragma once

#include "gltf.h"

#include <reed/map.h>

#define NONE UINT32_MAX

/// The items of a JSON array, as text with commas between.
typedef struct List {
    ReedText text;
    uint32_t count;
} List;

typedef struct Rewriter {
    Gltf *gltf;
    ReedText *buffer;
    List accessors, views, meshes, skins, nodes;
    ReedIndexArray element_counts; ///< Of each written accessor.
    ReedMap written; ///< From accessors, meshes and nodes to their new index plus one.
    REED_ARRAY(Json) skins_used;
    uint64_t corner_count;
} Rewriter;

/// The text to append the item to.
ReedText *next_item(List *list);

/// Writes the list as a member, unless it is empty, and releases it.
void put_list(ReedText *object, const char *key, List *list);

/// Writes a member, unless `index` is NONE.
void put_index(ReedText *object, const char *key, uint32_t index);

/// The index remembered under `key`, or NONE.
uint32_t recall(const Rewriter *rewriter, uint64_t key);
uint32_t remember(Rewriter *rewriter, uint64_t key, uint32_t index);

/// Takes over `elements`, whose components are of `type`. NONE when there are none.
uint32_t write_accessor(Rewriter *rewriter, Elements elements, GltfComponent type);

/// Nodes share a mesh unless a skin or their own morph weights shape it. NONE when it is empty.
uint32_t write_mesh(Rewriter *rewriter, Json node, Json skin);
