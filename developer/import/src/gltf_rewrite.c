// Writes the default scene again, holding only what is checked and what assimp reads correctly.
#include "gltf_rewrite.h"

#include <reed/number.h>

enum {
    JOINT_LIMIT = 1 << 16,
    MATRIX_SIZE = 16,
};

ReedText *next_item(List *list) {
    reed_text_add(&list->text, list->count++ > 0 ? "," : "");
    return &list->text;
}

static void add_index(List *list, uint32_t index) {
    if (index != NONE) {
        reed_text_format(next_item(list), "%u", index);
    }
}

void put_list(ReedText *object, const char *key, List *list) {
    if (list->count > 0) {
        reed_text_format(object, ",\"%s\":[", key);
        reed_text_append(object, reed_text_string(&list->text));
        reed_text_add(object, "]");
    }
    reed_text_free(&list->text);
}

void put_index(ReedText *object, const char *key, uint32_t index) {
    if (index != NONE) {
        reed_text_format(object, ",\"%s\":%u", key, index);
    }
}

static void put_numbers(ReedText *object, const char *key, const float *values, uint32_t count) {
    List list = {0};
    for (uint32_t i = 0; i < count; i++) {
        reed_text_add(next_item(&list), reed_number_format_float(values[i]).text);
    }
    put_list(object, key, &list);
}

uint32_t recall(const Rewriter *rewriter, uint64_t key) {
    return (uint32_t)reed_map_get(&rewriter->written, key) - 1;
}

uint32_t remember(Rewriter *rewriter, uint64_t key, uint32_t index) {
    reed_map_set(&rewriter->written, key, index + 1);
    return index;
}

uint32_t write_accessor(Rewriter *rewriter, Elements elements, GltfComponent type) {
    size_t size = (size_t)elements.count * elements.width * gltf_component_size(type);
    if (rewriter->buffer->length + size > UINT32_MAX) {
        gltf_fail(rewriter->gltf, NULL, "its meshes hold more than 4 GiB");
    }

    if (!rewriter->gltf->failed && size > 0) {
        reed_text_format(next_item(&rewriter->views),
                         "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
                         rewriter->buffer->length, size);
        reed_text_format(next_item(&rewriter->accessors),
                         "{\"bufferView\":%u,\"componentType\":%u,\"count\":%u,\"type\":\"%s\"}",
                         rewriter->views.count - 1, type, elements.count,
                         gltf_type_name(elements.width));
        reed_text_append(rewriter->buffer, (ReedString){(const char *)elements.numbers, size});
        REED_ARRAY_PUSH(&rewriter->element_counts, elements.count);
    }
    reed_free(elements.numbers);
    return rewriter->gltf->failed || size == 0 ? NONE : rewriter->accessors.count - 1;
}

/// Starts the next node, whose index is its name.
static ReedText *begin_node(Rewriter *rewriter) {
    if (rewriter->nodes.count == NODE_LIMIT) {
        gltf_fail(rewriter->gltf, NULL, "it has more than %d nodes and instances", NODE_LIMIT);
    }
    ReedText *text = next_item(&rewriter->nodes);
    reed_text_format(text, "{\"name\":\"%u\"", rewriter->nodes.count - 1);
    return text;
}

static const struct {
    const char *key, *attribute;
    uint32_t width;
} transform_parts[] = {
    {"translation", "TRANSLATION", 3}, {"rotation", "ROTATION", 4}, {"scale", "SCALE", 3}};

static void put_transform_part(ReedText *text, size_t part, const float *values) {
    uint32_t width = transform_parts[part].width;
    if (width == 4) {
        ReedQuat unit = reed_quat_normalize((ReedQuat){values[0], values[1], values[2], values[3]});
        put_numbers(text, transform_parts[part].key, (float[]){unit.x, unit.y, unit.z, unit.w}, 4);
    } else {
        put_numbers(text, transform_parts[part].key, values, width);
    }
}

/// Each instance becomes a child node.
static void add_instances(Rewriter *rewriter, Json attributes, uint32_t mesh, List *children) {
    Gltf *gltf = rewriter->gltf;
    Elements parts[REED_COUNT(transform_parts)] = {0};
    uint32_t count = 0;
    for (size_t i = 0; i < REED_COUNT(parts); i++) {
        uint32_t width = transform_parts[i].width;
        Json reference = reed_json_member(attributes, transform_parts[i].attribute);
        Json accessor = gltf_follow(gltf, "accessors", reference);
        parts[i] = accessor ? gltf_read_numbers(gltf, accessor, width, width) : parts[i];
        count = REED_MAX(count, parts[i].count);

        for (size_t j = 0; j < (size_t)parts[i].count * width; j++) {
            if (!(fabsf(parts[i].numbers[j]) <= COORDINATE_LIMIT)) {
                gltf_fail(gltf, accessor, "an instance's %s is not finite", transform_parts[i].key);
            }
        }
    }

    for (size_t instance = 0; instance < count && !gltf->failed; instance++) {
        ReedText *text = begin_node(rewriter);
        for (size_t i = 0; i < REED_COUNT(parts); i++) {
            if (instance < parts[i].count) {
                put_transform_part(text, i, parts[i].numbers + instance * parts[i].width);
            }
        }
        put_index(text, "mesh", mesh);
        reed_text_add(text, "}");
        add_index(children, rewriter->nodes.count - 1);
    }
    for (size_t i = 0; i < REED_COUNT(parts); i++) {
        reed_free(parts[i].numbers);
    }
}

static void put_transform(Gltf *gltf, ReedText *text, Json node) {
    float values[MATRIX_SIZE];
    if (gltf_numbers(gltf, node, "matrix", values, MATRIX_SIZE)) {
        put_numbers(text, "matrix", values, MATRIX_SIZE);
        return;
    }
    for (size_t i = 0; i < REED_COUNT(transform_parts); i++) {
        if (gltf_numbers(gltf, node, transform_parts[i].key, values, transform_parts[i].width)) {
            put_transform_part(text, i, values);
        }
    }
}

/// Children are written before their parent.
static uint32_t write_node(Rewriter *rewriter, Json node, uint32_t depth) {
    Gltf *gltf = rewriter->gltf;
    if (node && recall(rewriter, (uintptr_t)node) != NONE) {
        gltf_fail(gltf, node, "the node \"%s\" is in a cycle or has two parents",
                  reed_json_string_or(reed_json_member(node, "name"), ""));
    } else if (depth >= NODE_DEPTH_LIMIT) {
        gltf_fail(gltf, node, "nodes are nested more than %d deep", NODE_DEPTH_LIMIT);
    }
    if (gltf->failed) {
        return NONE;
    }

    remember(rewriter, (uintptr_t)node, 0);
    List children = {0};
    Json references = gltf_list(gltf, node, "children");
    for (uint32_t i = 0; i < references->count; i++) {
        Json child = gltf_follow(gltf, "nodes", &references->items[i]);
        add_index(&children, write_node(rewriter, child, depth + 1));
    }

    Json skin = gltf_follow(gltf, "skins", reed_json_member(node, "skin"));
    uint32_t mesh = write_mesh(rewriter, node, skin);
    Json instances = gltf_extension(node, "EXT_mesh_gpu_instancing");
    if (instances) {
        add_instances(rewriter, reed_json_member(instances, "attributes"), mesh, &children);
        mesh = NONE;
    }

    ReedText *text = begin_node(rewriter);
    put_transform(gltf, text, node);
    put_list(text, "children", &children);
    put_index(text, "mesh", mesh);
    if (skin && mesh != NONE) {
        put_index(text, "skin", rewriter->skins_used.count);
        REED_ARRAY_PUSH(&rewriter->skins_used, skin);
    }
    reed_text_add(text, "}");
    return remember(rewriter, (uintptr_t)node, rewriter->nodes.count - 1);
}

static uint32_t write_bind_matrices(Rewriter *rewriter, Json skin, uint32_t count) {
    Gltf *gltf = rewriter->gltf;
    Json accessor = gltf_follow(gltf, "accessors", reed_json_member(skin, "inverseBindMatrices"));
    Elements matrices = {.count = count, .width = MATRIX_SIZE};
    if (accessor) {
        matrices = gltf_read_numbers(gltf, accessor, MATRIX_SIZE, MATRIX_SIZE);
    } else {
        matrices.numbers = REED_NEW_ARRAY(float, (size_t)count *MATRIX_SIZE);
        for (size_t i = 0; i < (size_t)count * MATRIX_SIZE; i++) {
            matrices.numbers[i] = i % MATRIX_SIZE % 5 == 0 ? 1 : 0;
        }
    }

    if (matrices.count < count || count == 0 || count > JOINT_LIMIT) {
        gltf_fail(gltf, skin, "a skin needs from 1 to %d joints, and a matrix for each",
                  JOINT_LIMIT);
    }
    return write_accessor(rewriter, matrices, GLTF_FLOAT);
}

static void write_skin(Rewriter *rewriter, Json skin) {
    Gltf *gltf = rewriter->gltf;
    List joints = {0};
    Json references = gltf_list(gltf, skin, "joints");
    for (uint32_t i = 0; i < references->count; i++) {
        // A joint outside the scene gets a node that is too, and so moves nothing.
        uint32_t index =
            recall(rewriter, (uintptr_t)gltf_follow(gltf, "nodes", &references->items[i]));
        if (index == NONE) {
            reed_text_add(begin_node(rewriter), "}");
            index = rewriter->nodes.count - 1;
        }
        add_index(&joints, index);
    }

    uint32_t matrices = write_bind_matrices(rewriter, skin, joints.count);
    ReedText *text = next_item(&rewriter->skins);
    reed_text_format(text, "{\"inverseBindMatrices\":%u", matrices);
    put_list(text, "joints", &joints);
    reed_text_add(text, "}");
}

/// A file with no scene shows every node that has no parent.
static void write_parentless(Rewriter *rewriter, List *roots) {
    Gltf *gltf = rewriter->gltf;
    Json nodes = gltf_list(gltf, gltf->root, "nodes");
    bool *has_parent = REED_ARENA_NEW(gltf->draft->arena, bool, nodes->count);
    for (uint32_t i = 0; i < nodes->count; i++) {
        Json children = gltf_list(gltf, &nodes->items[i], "children");
        for (uint32_t j = 0; j < children->count; j++) {
            Json child = gltf_follow(gltf, "nodes", &children->items[j]);
            has_parent[child ? child - nodes->items : i] = true;
        }
    }

    for (uint32_t i = 0; i < nodes->count; i++) {
        add_index(roots, has_parent[i] ? NONE : write_node(rewriter, &nodes->items[i], 0));
    }
}

static List write_roots(Rewriter *rewriter) {
    Gltf *gltf = rewriter->gltf;
    Json scene = gltf_follow(gltf, "scenes", reed_json_member(gltf->root, "scene"));
    scene = scene ? scene : reed_json_item(gltf_list(gltf, gltf->root, "scenes"), 0);

    List roots = {0};
    Json references = gltf_list(gltf, scene, "nodes");
    for (uint32_t i = 0; i < references->count; i++) {
        add_index(&roots,
                  write_node(rewriter, gltf_follow(gltf, "nodes", &references->items[i]), 0));
    }
    if (!scene) {
        write_parentless(rewriter, &roots);
    }
    return roots;
}

void gltf_rewrite(Gltf *gltf, ReedText *document, ReedText *buffer) {
    Rewriter rewriter = {gltf, buffer};
    List roots = write_roots(&rewriter);
    for (uint32_t i = 0; i < rewriter.skins_used.count && !gltf->failed; i++) {
        write_skin(&rewriter, rewriter.skins_used.items[i]);
    }

    List materials = {0};
    for (uint32_t i = 0; i < gltf->draft->source_material_count; i++) {
        reed_text_format(next_item(&materials), "{\"name\":\"%u\"}", i);
    }

    reed_text_add(document,
                  "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"name\":\"\"");
    put_list(document, "nodes", &roots);
    reed_text_format(document, "}],\"buffers\":[{\"uri\":\"%s\",\"byteLength\":%zu}]",
                     GLTF_REWRITTEN_BUFFER, buffer->length);
    put_list(document, "bufferViews", &rewriter.views);
    put_list(document, "accessors", &rewriter.accessors);
    put_list(document, "materials", &materials);
    put_list(document, "meshes", &rewriter.meshes);
    put_list(document, "skins", &rewriter.skins);
    put_list(document, "nodes", &rewriter.nodes);
    reed_text_add(document, "}");

    REED_ARRAY_FREE(&rewriter.element_counts);
    REED_ARRAY_FREE(&rewriter.skins_used);
    reed_map_free(&rewriter.written);
}
