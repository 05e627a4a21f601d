// Nodes, skins and accessors, and the file that holds it all.
#include "writer.h"

// These numbers are from the glTF 2.0 specification.
enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    CHUNK_JSON = 0x4e4f534a,
    CHUNK_BINARY = 0x004e4942,
};

static void pad(ReedText *text, char filler) {
    while (text->length % sizeof(uint32_t) != 0) {
        reed_text_append(text, (ReedString){&filler, 1});
    }
}

static void add_bounds(ReedText *text, const Accessor *accessor) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < (size_t)accessor->count * accessor->width; i++) {
        float value = ((const float *)accessor->items)[i];
        low[i % accessor->width] = fminf(low[i % accessor->width], value);
        high[i % accessor->width] = fmaxf(high[i % accessor->width], value);
    }
    add_floats(text, "min", low, accessor->width);
    add_floats(text, "max", high, accessor->width);
}

uint32_t add_accessor(ReedGlb *glb, Accessor accessor) {
    static const char *const shapes[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t size = (size_t)accessor.count * accessor.width *
                  (accessor.type == TYPE_UINT16 ? sizeof(uint16_t) : sizeof(uint32_t));
    reed_text_format(next_item(&glb->views), "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
                     glb->binary.length, size);
    reed_text_append(&glb->binary, (ReedString){accessor.items, size});
    pad(&glb->binary, '\0');

    ReedText *text = next_item(&glb->accessors);
    reed_text_format(text, "{\"bufferView\":%u,\"componentType\":%u,\"count\":%u,\"type\":\"%s\"",
                     glb->views.count - 1, accessor.type, accessor.count, shapes[accessor.width]);
    if (accessor.has_bounds) {
        add_bounds(text, &accessor);
    }
    reed_text_add(text, "}");
    return glb->accessors.count - 1;
}

ReedGlb *reed_glb_create(const char *path) {
    ReedGlb *glb = REED_NEW(ReedGlb);
    glb->folder = reed_path_parent(path);
    return glb;
}

uint32_t reed_glb_add_node(ReedGlb *glb, const ReedGlbNode *desc) {
    List *siblings = desc->parent ? &node_at(glb, desc->parent)->children : &glb->roots;
    reed_text_format(next_item(siblings), "%u", glb->nodes.count);

    Node node = {*desc};
    ReedQuat q = desc->rotation;
    node.desc.name = reed_arena_string(&glb->arena, reed_string(desc->name ? desc->name : ""));
    node.desc.rotation = q.x || q.y || q.z || q.w ? reed_quat_normalize(q) : REED_QUAT_IDENTITY;
    node.desc.scale = reed_vec3_length(desc->scale) > 0 ? desc->scale : reed_vec3(1, 1, 1);
    REED_ARRAY_PUSH(&glb->nodes, node);
    return glb->nodes.count;
}

uint32_t reed_glb_add_skin(ReedGlb *glb, const uint32_t *joints, const ReedAffine *inverse_binds,
                           uint32_t count) {
    REED_ASSERT(count > 0);
    ReedMat4 *matrices = REED_ARENA_NEW(&glb->arena, ReedMat4, count);
    List nodes = {0};
    for (uint32_t i = 0; i < count; i++) {
        matrices[i] = reed_mat4_from_affine(&inverse_binds[i]);
        reed_text_format(next_item(&nodes), "%u", joints[i] - 1);
    }

    ReedText *text = next_item(&glb->skins);
    reed_text_format(text, "{\"inverseBindMatrices\":%u",
                     add_accessor(glb, (Accessor){matrices, count, 16, TYPE_FLOAT}));
    move_list(text, "joints", &nodes);
    reed_text_add(text, "}");
    REED_ARRAY_PUSH(&glb->joint_counts, count);
    return glb->skins.count;
}

void reed_glb_set_skin(ReedGlb *glb, uint32_t node, uint32_t skin) {
    REED_ASSERT(skin <= glb->skins.count);
    node_at(glb, node)->skin = skin;
}

void reed_glb_add_morph(ReedGlb *glb, uint32_t node, const char *name, float weight) {
    add_string(next_item(&node_at(glb, node)->morph_names), name);
    reed_text_add(next_item(&node_at(glb, node)->morph_weights), number(weight).text);
}

static void write_mesh(Node *node, ReedText *text) {
    begin_named(text, node->desc.name);
    move_list(text, "primitives", &node->primitives);
    if (node->morph_names.count > 0) {
        move_list(text, "weights", &node->morph_weights);
        reed_text_format(text, ",\"extras\":{\"targetNames\":[%s]}", node->morph_names.text.text);
    }
    reed_text_add(text, "}");
}

static void write_node(Node *node, ReedText *text, List *meshes) {
    begin_named(text, node->desc.name);
    add_floats(text, "translation", &node->desc.position, 3);
    add_floats(text, "rotation", &node->desc.rotation, 4);
    add_floats(text, "scale", &node->desc.scale, 3);
    move_list(text, "children", &node->children);
    if (node->primitives.count > 0) {
        if (node->skin) {
            reed_text_format(text, ",\"skin\":%u", node->skin - 1);
        }
        reed_text_format(text, ",\"mesh\":%u", meshes->count);
        write_mesh(node, next_item(meshes));
    }
    reed_text_add(text, "}");

    reed_text_free(&node->morph_names.text);
    reed_text_free(&node->morph_weights.text);
}

/// Releases the lists.
static void write_json(ReedGlb *glb, ReedText *text) {
    List nodes = {0}, meshes = {0};
    REED_ARRAY_EACH(node, &glb->nodes) {
        write_node(node, next_item(&nodes), &meshes);
    }
    end_clip(glb);

    reed_text_add(
        text, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Reed\"},\"extensionsUsed\":["
              "\"KHR_materials_anisotropy\",\"KHR_materials_clearcoat\","
              "\"KHR_materials_emissive_strength\",\"KHR_materials_ior\",\"KHR_materials_sheen\","
              "\"KHR_materials_specular\",\"KHR_materials_transmission\",\"KHR_materials_unlit\","
              "\"KHR_materials_volume\","
              "\"KHR_texture_transform\"],\"scene\":0,\"scenes\":[{\"name\":\"Model\"");
    move_list(text, "nodes", &glb->roots);
    reed_text_add(text, "}]");
    move_list(text, "nodes", &nodes);
    move_list(text, "meshes", &meshes);
    move_list(text, "materials", &glb->materials);
    move_list(text, "textures", &glb->textures);
    move_list(text, "images", &glb->images);
    move_list(text, "samplers", &glb->image_samplers);
    move_list(text, "skins", &glb->skins);
    move_list(text, "animations", &glb->clips);
    move_list(text, "accessors", &glb->accessors);
    move_list(text, "bufferViews", &glb->views);
    if (glb->binary.length > 0) {
        reed_text_format(text, ",\"buffers\":[{\"byteLength\":%zu}]", glb->binary.length);
    }
    reed_text_add(text, "}");
    pad(text, ' ');
}

static void add_chunk(ReedText *bytes, uint32_t type, const ReedText *contents) {
    if (contents->length > 0) {
        const uint32_t header[] = {(uint32_t)contents->length, type};
        reed_text_append(bytes, (ReedString){(const char *)header, sizeof header});
        reed_text_append(bytes, reed_text_string(contents));
    }
}

void reed_glb_finish(ReedGlb *glb, ReedText *bytes) {
    ReedText json = {0};
    write_json(glb, &json);
    if (bytes) {
        size_t start = bytes->length;
        uint32_t header[] = {GLB_MAGIC, GLB_VERSION, 0};
        reed_text_append(bytes, (ReedString){(const char *)header, sizeof header});
        add_chunk(bytes, CHUNK_JSON, &json);
        add_chunk(bytes, CHUNK_BINARY, &glb->binary);
        header[2] = (uint32_t)(bytes->length - start);
        memcpy(bytes->text + start, header, sizeof header);
    }

    reed_text_free(&json);
    reed_text_free(&glb->binary);
    REED_ARRAY_FREE(&glb->nodes);
    REED_ARRAY_FREE(&glb->image_paths);
    REED_ARRAY_FREE(&glb->known_textures);
    REED_ARRAY_FREE(&glb->known_samplers);
    REED_ARRAY_FREE(&glb->joint_counts);
    reed_arena_free(&glb->arena);
    reed_free(glb);
}
