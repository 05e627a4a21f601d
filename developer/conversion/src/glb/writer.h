/// What the files of the writer share. Each of glTF's lists is gathered as text, one object after
/// another.
#pragma once

#include <reed/arena.h>
#include <reed/glb.h>
#include <reed/number.h>
#include <reed/path.h>

/// As the glTF 2.0 specification numbers them.
enum {
    TYPE_UINT16 = 5123,
    TYPE_UINT32 = 5125,
    TYPE_FLOAT = 5126,
};

typedef struct List {
    ReedText text;
    uint32_t count;
} List;

typedef struct Node {
    ReedGlbNode desc;
    uint32_t skin;
    List children, primitives, morph_names, morph_weights;
} Node;

typedef struct Texture {
    uint32_t image, sampler;
} Texture;

struct ReedGlb {
    ReedPath folder;
    ReedArena arena;
    ReedText binary;

    REED_ARRAY(Node) nodes;
    ReedNameArray image_paths;
    REED_ARRAY(Texture) known_textures;
    REED_ARRAY(ReedGlbSampler) known_samplers;
    uint32_t sampler;            ///< Of the material that is being added.
    ReedIndexArray joint_counts; ///< Of each skin.
    List roots, accessors, views, materials, textures, images, image_samplers, skins, clips;

    const char *clip_name; ///< Of the clip that the next two belong to.
    List channels, samplers;
};

static inline Node *node_at(const ReedGlb *glb, uint32_t node) {
    REED_ASSERT(node > 0 && node <= glb->nodes.count);
    return &glb->nodes.items[node - 1];
}

/// Starts the list's next item, and gives the text to write it to.
ReedText *next_item(List *list);

/// Writes a member that follows another, unless the list is empty, and releases the list.
void move_list(ReedText *text, const char *key, List *list);

/// Null is written as empty.
void add_string(ReedText *text, const char *string);

/// Opens an object, with its name as the first member.
void begin_named(ReedText *text, const char *name);

/// Zero in place of one that is not finite.
ReedNumberText number(float value);

/// Writes a member that follows another.
void add_floats(ReedText *text, const char *key, const void *values, uint32_t count);

typedef struct Accessor {
    const void *items;
    uint32_t count, width; ///< Of items, and of the numbers in each.
    uint32_t type;
    bool has_bounds;
} Accessor;

/// Copies the items into the binary chunk, and gives the accessor's index.
uint32_t add_accessor(ReedGlb *glb, Accessor accessor);

/// Adds the clip at hand to `clips`, unless it has no tracks.
void end_clip(ReedGlb *glb);
