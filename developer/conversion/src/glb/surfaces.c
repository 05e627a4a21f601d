// Surfaces: checked, welded, and written as primitives.
#include "weld.h"
#include "writer.h"

typedef REED_ARRAY(Stream) Streams;

/// The bindings, which alone are not all floats, come last.
static Streams list_streams(const ReedGlbSurface *surface, const Node *node) {
    Stream attributes[] = {{surface->positions, sizeof(ReedVec3)},
                           {surface->normals, sizeof(ReedVec3)},
                           {surface->coordinates, sizeof(ReedVec2)},
                           {surface->tangents, sizeof(ReedVec4)},
                           {surface->colors, sizeof(ReedColor)}};
    Streams streams = {0};
    REED_ARRAY_APPEND(&streams, attributes, REED_COUNT(attributes));
    REED_ARRAY_REMOVE_IF(stream, &streams, !stream->items);
    for (uint32_t i = 0; i < node->morph_names.count; i++) {
        REED_ARRAY_PUSH(&streams, (Stream){surface->morphs[i], sizeof(ReedVec3)});
    }
    if (node->skin) {
        REED_ARRAY_PUSH(&streams, (Stream){surface->bindings, sizeof(ReedGlbBinding)});
    }
    return streams;
}

static bool are_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return false;
        }
    }
    return true;
}

static bool check_vertex(const Streams *streams, uint32_t vertex, uint32_t joint_count,
                         ReedError *error) {
    REED_ARRAY_EACH(stream, streams) {
        bool is_binding = stream->item_size == sizeof(ReedGlbBinding);
        const void *item = (const char *)stream->items + (size_t)vertex * stream->item_size;
        const ReedGlbBinding *binding = item;
        if (is_binding ? !are_finite(binding->weights, REED_COUNT(binding->weights))
                       : !are_finite(item, stream->item_size / sizeof(float))) {
            return reed_error_set(error, NULL, "vertex %u has a number that is not finite", vertex);
        }

        for (size_t i = 0; is_binding && i < REED_COUNT(binding->joints); i++) {
            if (binding->weights[i] > 0 && binding->joints[i] >= joint_count) {
                return reed_error_set(error, NULL, "vertex %u follows joint %u, of only %u", vertex,
                                      binding->joints[i], joint_count);
            }
        }
    }
    return true;
}

static uint32_t add_attribute(ReedGlb *glb, const Welding *welding, const void *items,
                              uint32_t width, bool has_bounds) {
    uint32_t count = welding->vertices.count;
    float *values = reed_allocate((size_t)count * width * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        memcpy(values + i * width,
               (const float *)items + (size_t)welding->vertices.items[i] * width,
               width * sizeof(float));
    }

    uint32_t accessor = add_accessor(glb, (Accessor){values, count, width, TYPE_FLOAT, has_bounds});
    reed_free(values);
    return accessor;
}

/// A vertex with no weight follows the first joint.
static void add_bindings(ReedGlb *glb, const Welding *welding, const ReedGlbBinding *bindings,
                         ReedText *text) {
    uint32_t count = welding->vertices.count;
    uint16_t (*joints)[4] = reed_allocate(count * sizeof *joints);
    float (*weights)[4] = reed_allocate(count * sizeof *weights);
    for (uint32_t i = 0; i < count; i++) {
        const ReedGlbBinding *binding = &bindings[welding->vertices.items[i]];
        float sum = 0;
        for (int j = 0; j < 4; j++) {
            sum += fmaxf(binding->weights[j], 0);
        }
        for (int j = 0; j < 4; j++) {
            joints[i][j] = binding->weights[j] > 0 ? binding->joints[j] : 0;
            weights[i][j] = sum > 0 ? fmaxf(binding->weights[j], 0) / sum : (float)(j == 0);
        }
    }

    reed_text_format(text, ",\"JOINTS_0\":%u",
                     add_accessor(glb, (Accessor){joints, count, 4, TYPE_UINT16}));
    reed_text_format(text, ",\"WEIGHTS_0\":%u",
                     add_accessor(glb, (Accessor){weights, count, 4, TYPE_FLOAT}));
    reed_free(joints);
    reed_free(weights);
}

static uint32_t add_indices(ReedGlb *glb, const Welding *welding) {
    const ReedIndexArray *indices = &welding->indices;
    if (welding->vertices.count >= UINT16_MAX) {
        return add_accessor(glb, (Accessor){indices->items, indices->count, 1, TYPE_UINT32});
    }

    uint16_t *narrow = reed_allocate(indices->count * sizeof *narrow);
    for (uint32_t i = 0; i < indices->count; i++) {
        narrow[i] = (uint16_t)indices->items[i];
    }
    uint32_t accessor = add_accessor(glb, (Accessor){narrow, indices->count, 1, TYPE_UINT16});
    reed_free(narrow);
    return accessor;
}

static void add_primitive(ReedGlb *glb, Node *node, const ReedGlbSurface *surface,
                          const Welding *welding) {
    const struct {
        const char *name;
        const void *items;
        uint32_t width;
    } optional[] = {{"NORMAL", surface->normals, 3},
                    {"TEXCOORD_0", surface->coordinates, 2},
                    {"TANGENT", surface->tangents, 4},
                    {"COLOR_0", surface->colors, 4}};

    ReedText *text = next_item(&node->primitives);
    reed_text_format(text, "{\"attributes\":{\"POSITION\":%u",
                     add_attribute(glb, welding, surface->positions, 3, true));
    for (size_t i = 0; i < REED_COUNT(optional); i++) {
        if (optional[i].items) {
            reed_text_format(
                text, ",\"%s\":%u", optional[i].name,
                add_attribute(glb, welding, optional[i].items, optional[i].width, false));
        }
    }
    if (node->skin) {
        add_bindings(glb, welding, surface->bindings, text);
    }
    reed_text_format(text, "},\"indices\":%u", add_indices(glb, welding));

    List targets = {0};
    for (uint32_t i = 0; i < node->morph_names.count; i++) {
        reed_text_format(next_item(&targets), "{\"POSITION\":%u}",
                         add_attribute(glb, welding, surface->morphs[i], 3, true));
    }
    move_list(text, "targets", &targets);
    if (surface->material) {
        reed_text_format(text, ",\"material\":%u", surface->material - 1);
    }
    reed_text_add(text, "}");
}

bool reed_glb_add_surface(ReedGlb *glb, const ReedGlbSurface *surface, ReedError *error) {
    Node *node = node_at(glb, surface->node);
    REED_ASSERT(surface->material <= glb->materials.count && (!node->skin || surface->bindings));
    uint32_t count = (surface->indices ? surface->index_count : surface->vertex_count) / 3 * 3;
    for (uint32_t i = 0; surface->indices && i < count; i++) {
        if (surface->indices[i] >= surface->vertex_count) {
            return reed_error_set(error, NULL, "a triangle uses vertex %u, of only %u",
                                  surface->indices[i], surface->vertex_count);
        }
    }

    Streams streams = list_streams(surface, node);
    Welding welding = weld(streams.items, streams.count, surface->indices, count);
    uint32_t joint_count = node->skin ? glb->joint_counts.items[node->skin - 1] : 0;
    bool is_sound = true;
    REED_ARRAY_EACH(vertex, &welding.vertices) {
        is_sound = is_sound && check_vertex(&streams, *vertex, joint_count, error);
    }
    if (is_sound && count > 0) {
        add_primitive(glb, node, surface, &welding);
    }

    welding_free(&welding);
    REED_ARRAY_FREE(&streams);
    return is_sound;
}
