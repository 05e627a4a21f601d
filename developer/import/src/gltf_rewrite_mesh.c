#include "gltf_rewrite.h"

#include <reed/hash.h>

#define JOINT_SET_LIMIT 4

enum {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
    MODE_COUNT,
};

/// The default weights of a mesh's morph targets, and the targets of one primitive.
typedef struct Morph {
    Json weights, targets;
} Morph;

static bool is_morphed(Morph morph) {
    for (uint32_t i = 0; i < REED_MIN(morph.weights->count, morph.targets->count); i++) {
        if (reed_json_number_or(&morph.weights->items[i], 0) != 0) {
            return true;
        }
    }
    return false;
}

static void apply_morph(Gltf *gltf, Morph morph, const char *name, Elements *base) {
    for (uint32_t i = 0; i < REED_MIN(morph.weights->count, morph.targets->count); i++) {
        float weight = (float)reed_json_number_or(&morph.weights->items[i], 0);
        Json target =
            gltf_follow(gltf, "accessors", reed_json_member(&morph.targets->items[i], name));
        if (weight == 0 || !target) {
            continue;
        }

        Elements deltas = gltf_read_numbers(gltf, target, 1, base->width);
        for (size_t j = 0; j < REED_MIN(deltas.count, base->count); j++) {
            for (size_t k = 0; k < deltas.width; k++) {
                base->numbers[j * base->width + k] += weight * deltas.numbers[j * deltas.width + k];
            }
        }
        reed_free(deltas.numbers);
    }
}

/// assimp reads joints only as small integers, and leaves the alpha of an RGB colour at zero.
static uint32_t write_attribute(Rewriter *rewriter, const char *name, Elements elements) {
    size_t count = (size_t)elements.count * 4;
    if (strncmp(name, "JOINTS", strlen("JOINTS")) == 0) {
        uint16_t *joints = REED_NEW_ARRAY(uint16_t, count);
        for (size_t i = 0; i < count; i++) {
            joints[i] = (uint16_t)fminf(fmaxf(elements.numbers[i], 0), UINT16_MAX);
        }
        reed_free(elements.numbers);
        elements.numbers = (float *)joints;
        return write_accessor(rewriter, elements, GLTF_UNSIGNED_SHORT);
    }

    if (strcmp(name, "COLOR_0") == 0 && elements.width == 3) {
        float *colors = REED_NEW_ARRAY(float, count);
        for (size_t i = 0; i < count; i++) {
            colors[i] = i % 4 == 3 ? 1 : elements.numbers[i / 4 * 3 + i % 4];
        }
        reed_free(elements.numbers);
        elements = (Elements){.numbers = colors, elements.count, 4};
    }
    return write_accessor(rewriter, elements, GLTF_FLOAT);
}

/// One primitive, while its attributes are written.
typedef struct Primitive {
    Json attributes;
    Morph morph;
    List written;
    uint32_t vertex_count; ///< Zero until the positions are written.
} Primitive;

/// Writes the attribute `source` under `name`. False when the primitive lacks it.
static bool add_attribute(Rewriter *rewriter, Primitive *primitive, const char *name,
                          const char *source, uint32_t width) {
    Gltf *gltf = rewriter->gltf;
    Json accessor = gltf_follow(gltf, "accessors", reed_json_member(primitive->attributes, source));
    if (!accessor) {
        return false;
    }

    bool morphs = is_morphed(primitive->morph);
    uint64_t key = reed_hash_bytes(source, strlen(source), (uintptr_t)accessor);
    uint32_t index = morphs ? NONE : recall(rewriter, key);
    if (index == NONE) {
        uint32_t least_width = strcmp(name, "COLOR_0") == 0 ? 3 : width;
        Elements elements = gltf_read_numbers(gltf, accessor, least_width, width);
        apply_morph(gltf, primitive->morph, source, &elements);
        index = write_attribute(rewriter, name, elements);
        index = morphs ? index : remember(rewriter, key, index);
    }

    uint32_t count = index == NONE ? 0 : rewriter->element_counts.items[index];
    if (primitive->vertex_count > 0 && count != primitive->vertex_count) {
        gltf_fail(gltf, accessor, "%s has %u elements, but POSITION has %u", source, count,
                  primitive->vertex_count);
    }
    primitive->vertex_count = count;
    reed_text_format(next_item(&primitive->written), "\"%s\":%u", name, index);
    return count > 0;
}

static void add_attributes(Rewriter *rewriter, Primitive *primitive, bool is_skinned) {
    if (!add_attribute(rewriter, primitive, "POSITION", "POSITION", 3)) {
        return;
    }
    if (add_attribute(rewriter, primitive, "NORMAL", "NORMAL", 3)) {
        add_attribute(rewriter, primitive, "TANGENT", "TANGENT", 4);
    }
    if (!add_attribute(rewriter, primitive, "TEXCOORD_0", "TEXCOORD_0", 2)) {
        add_attribute(rewriter, primitive, "TEXCOORD_0", "TEXCOORD_1", 2);
    }
    add_attribute(rewriter, primitive, "TEXCOORD_1", "TEXCOORD_1", 2);
    add_attribute(rewriter, primitive, "COLOR_0", "COLOR_0", 4);

    for (int set = 0; is_skinned && set < JOINT_SET_LIMIT; set++) {
        const char *joints = reed_arena_format(rewriter->gltf->draft->arena, "JOINTS_%d", set);
        const char *weights = reed_arena_format(rewriter->gltf->draft->arena, "WEIGHTS_%d", set);
        is_skinned = reed_json_member(primitive->attributes, weights) &&
                     add_attribute(rewriter, primitive, joints, joints, 4) &&
                     add_attribute(rewriter, primitive, weights, weights, 4);
    }
}

/// NONE when they are too few to draw anything.
static uint32_t write_indices(Rewriter *rewriter, Json source, uint32_t mode,
                              uint32_t vertex_count) {
    Gltf *gltf = rewriter->gltf;
    Json accessor = gltf_follow(gltf, "accessors", reed_json_member(source, "indices"));
    Elements indices =
        accessor ? gltf_read_indices(gltf, accessor)
                 : (Elements){.indices = REED_NEW_ARRAY(uint32_t, vertex_count), vertex_count, 1};

    for (uint32_t i = 0; i < indices.count && !gltf->failed; i++) {
        indices.indices[i] = accessor ? indices.indices[i] : i;
        if (indices.indices[i] >= vertex_count) {
            gltf_fail(gltf, accessor, "index %u is past the mesh's %u vertices", indices.indices[i],
                      vertex_count);
        }
    }

    uint32_t corners = mode == MODE_POINTS ? 1 : mode < MODE_TRIANGLES ? 2 : 3;
    if (mode == MODE_LINES || mode == MODE_TRIANGLES || indices.count < corners) {
        indices.count -= indices.count % corners;
    }
    rewriter->corner_count += indices.count;
    if (rewriter->corner_count > CORNER_LIMIT) {
        gltf_fail(gltf, source, "it has more than %d triangles", CORNER_LIMIT / 3);
    }
    return write_accessor(rewriter, indices, GLTF_UNSIGNED_INT);
}

static void add_primitive(Rewriter *rewriter, List *list, Json source, Json weights,
                          bool is_skinned) {
    Gltf *gltf = rewriter->gltf;
    uint32_t mode = gltf_whole(gltf, source, "mode", MODE_TRIANGLES);
    if (mode >= MODE_COUNT) {
        gltf_fail(gltf, source, "a primitive's \"mode\" must be from 0 to %d", MODE_COUNT - 1);
    }
    gltf_follow(gltf, "materials", reed_json_member(source, "material"));

    Primitive primitive = {reed_json_member(source, "attributes"),
                           {weights, gltf_list(gltf, source, "targets")}};
    add_attributes(rewriter, &primitive, is_skinned);

    uint32_t count = primitive.vertex_count;
    uint32_t indices = count > 0 ? write_indices(rewriter, source, mode, count) : NONE;
    if (indices != NONE) {
        ReedText *text = next_item(list);
        reed_text_format(text, "{\"attributes\":{%s}", primitive.written.text.text);
        put_index(text, "indices", indices);
        put_index(text, "mode", mode);
        put_index(text, "material", gltf_whole(gltf, source, "material", NONE));
        reed_text_add(text, "}");
    }
    reed_text_free(&primitive.written.text);
}

uint32_t write_mesh(Rewriter *rewriter, Json node, Json skin) {
    Gltf *gltf = rewriter->gltf;
    Json mesh = gltf_follow(gltf, "meshes", reed_json_member(node, "mesh"));
    Json owner = reed_json_member(node, "weights") ? node : mesh;
    Json weights = gltf_list(gltf, owner, "weights");
    const void *identity[] = {owner, skin};
    uint64_t key = reed_hash_bytes(identity, sizeof identity, 0);
    if (!mesh || recall(rewriter, key) != NONE) {
        return mesh ? recall(rewriter, key) : NONE;
    }

    List written = {0};
    Json primitives = gltf_list(gltf, mesh, "primitives");
    for (uint32_t i = 0; i < primitives->count && !gltf->failed; i++) {
        add_primitive(rewriter, &written, &primitives->items[i], weights, skin != NULL);
    }
    if (written.count == 0) {
        return NONE;
    }

    ReedText *text = next_item(&rewriter->meshes);
    reed_text_add(text, "{\"name\":\"\"");
    put_list(text, "primitives", &written);
    reed_text_add(text, "}");
    return remember(rewriter, key, rewriter->meshes.count - 1);
}
