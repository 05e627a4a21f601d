// Each of glTF's lists is gathered as text, one object after another.
#include "weld.h"

#include <reed/arena.h>
#include <reed/glb.h>
#include <reed/json_writer.h>
#include <reed/number.h>
#include <reed/path.h>

#define USUAL_IOR 1.5f

// These numbers are from the glTF 2.0 specification.
enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    CHUNK_JSON = 0x4e4f534a,
    CHUNK_BINARY = 0x004e4942,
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
    REED_ARRAY(ReedName) image_paths;
    REED_ARRAY(Texture) known_textures;
    REED_ARRAY(ReedGlbSampler) known_samplers;
    uint32_t sampler;            ///< Of the material that is being added.
    ReedIndexArray joint_counts; ///< Of each skin.
    List roots, accessors, views, materials, textures, images, image_samplers, skins, clips;

    const char *clip_name; ///< Of the clip that the next two belong to.
    List channels, samplers;
};

/// Starts the list's next item, and gives the text to write it to.
static ReedText *next_item(List *list) {
    reed_text_add(&list->text, list->count++ > 0 ? "," : "");
    return &list->text;
}

/// Writes a member that follows another, unless the list is empty, and releases the list.
static void move_list(ReedText *text, const char *key, List *list) {
    if (list->count > 0) {
        reed_text_format(text, ",\"%s\":[%s]", key, list->text.text);
    }
    reed_text_free(&list->text);
    list->count = 0;
}

static void add_string(ReedText *text, const char *string) {
    ReedJsonWriter writer = {0};
    reed_json_write_string(&writer, reed_string(string ? string : ""));
    reed_text_append(text, (ReedString){writer.text.text, strcspn(writer.text.text, "\n")});
    reed_text_free(&writer.text);
}

static void begin_named(ReedText *text, const char *name) {
    reed_text_add(text, "{\"name\":");
    add_string(text, name);
}

static ReedNumberText number(float value) {
    return reed_number_format_float(isfinite(value) ? value : 0);
}

static void add_floats(ReedText *text, const char *key, const void *values, uint32_t count) {
    reed_text_format(text, ",\"%s\":[", key);
    for (uint32_t i = 0; i < count; i++) {
        reed_text_format(text, "%s%s", i > 0 ? "," : "", number(((const float *)values)[i]).text);
    }
    reed_text_add(text, "]");
}

static void pad(ReedText *text, char filler) {
    while (text->length % sizeof(uint32_t) != 0) {
        reed_text_append(text, (ReedString){&filler, 1});
    }
}

typedef struct Accessor {
    const void *items;
    uint32_t count, width; ///< Of items, and of the numbers in each.
    uint32_t type;
    bool has_bounds;
} Accessor;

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

static uint32_t add_accessor(ReedGlb *glb, Accessor accessor) {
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

static Node *node_at(const ReedGlb *glb, uint32_t node) {
    REED_ASSERT(node > 0 && node <= glb->nodes.count);
    return &glb->nodes.items[node - 1];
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

/// Writes the way from the model's folder to a file of the project, as a URI.
static void add_uri(ReedText *text, const char *folder, const char *path) {
    ReedPath common = reed_path_normalize(folder);
    while (strcmp(common.text, ".") != 0 && !reed_path_inside(common.text, path)) {
        reed_text_add(text, "../");
        common = reed_path_parent(common.text);
    }

    const char *rest = strcmp(common.text, ".") == 0 ? path : reed_path_inside(common.text, path);
    for (; *rest; rest++) {
        bool needs_escape = (uint8_t)*rest <= ' ' || strchr("\"#%:?\\", *rest);
        reed_text_format(text, needs_escape ? "%%%02X" : "%c", (uint8_t)*rest);
    }
}

static uint32_t demand_image(ReedGlb *glb, ReedName path) {
    for (uint32_t i = 0; i < glb->image_paths.count; i++) {
        if (glb->image_paths.items[i].id == path.id) {
            return i;
        }
    }

    ReedText *text = next_item(&glb->images);
    reed_text_add(text, "{\"uri\":\"");
    add_uri(text, glb->folder.text, reed_name_text(path));
    reed_text_add(text, "\"}");
    REED_ARRAY_PUSH(&glb->image_paths, path);
    return glb->image_paths.count - 1;
}

/// Numbered from one. Zero is glTF's default, which needs no entry.
static uint32_t demand_sampler(ReedGlb *glb, ReedGlbSampler wanted) {
    static const int wraps[] = {
        [REED_WRAP_REPEAT] = 10497, [REED_WRAP_CLAMP] = 33071, [REED_WRAP_MIRROR] = 33648};
    static const int linear = 9729, nearest = 9728;
    if (wanted.wrap_u == REED_WRAP_REPEAT && wanted.wrap_v == REED_WRAP_REPEAT && !wanted.nearest) {
        return 0;
    }

    for (uint32_t i = 0; i < glb->known_samplers.count; i++) {
        ReedGlbSampler known = glb->known_samplers.items[i];
        if (known.wrap_u == wanted.wrap_u && known.wrap_v == wanted.wrap_v &&
            known.nearest == wanted.nearest) {
            return i + 1;
        }
    }

    reed_text_format(next_item(&glb->image_samplers),
                     "{\"wrapS\":%d,\"wrapT\":%d,\"magFilter\":%d}", wraps[wanted.wrap_u],
                     wraps[wanted.wrap_v], wanted.nearest ? nearest : linear);
    REED_ARRAY_PUSH(&glb->known_samplers, wanted);
    return glb->known_samplers.count;
}

static uint32_t demand_texture(ReedGlb *glb, ReedName path) {
    Texture wanted = {demand_image(glb, path), glb->sampler};
    for (uint32_t i = 0; i < glb->known_textures.count; i++) {
        if (memcmp(&glb->known_textures.items[i], &wanted, sizeof wanted) == 0) {
            return i;
        }
    }

    ReedText *text = next_item(&glb->textures);
    reed_text_format(text, "{\"source\":%u", wanted.image);
    if (wanted.sampler) {
        reed_text_format(text, ",\"sampler\":%u", wanted.sampler - 1);
    }
    reed_text_add(text, "}");
    REED_ARRAY_PUSH(&glb->known_textures, wanted);
    return glb->known_textures.count - 1;
}

/// `strength_key` is null for a map that has no strength.
static void add_map(ReedGlb *glb, const ReedMaterial *material, const char *key, ReedName path,
                    const char *strength_key, float strength) {
    if (path.id == 0) {
        return;
    }

    ReedText *text = &glb->materials.text;
    reed_text_format(text, ",\"%s\":{\"index\":%u", key, demand_texture(glb, path));
    if (strength_key) {
        reed_text_format(text, ",\"%s\":%s", strength_key, number(strength).text);
    }

    ReedVec2 tiling = material->tiling, offset = material->offset;
    if (tiling.x != 1 || tiling.y != 1 || offset.x != 0 || offset.y != 0) {
        reed_text_add(text, ",\"extensions\":{\"KHR_texture_transform\":{\"rotation\":0");
        add_floats(text, "scale", &tiling, 2);
        add_floats(text, "offset", &offset, 2);
        reed_text_add(text, "}}");
    }
    reed_text_add(text, "}");
}

/// Begins an extension with its first number. The caller closes it.
static void begin_lobe(ReedText *text, const char *name, const char *key, float value) {
    reed_text_format(text, ",\"KHR_materials_%s\":{\"%s\":%s", name, key, number(value).text);
}

static void add_coat_and_sheen(ReedGlb *glb, const ReedMaterial *material, ReedText *text) {
    if (material->clear_coat > 0) {
        begin_lobe(text, "clearcoat", "clearcoatFactor", material->clear_coat);
        reed_text_format(text, ",\"clearcoatRoughnessFactor\":%s",
                         number(material->clear_coat_roughness).text);
        add_map(glb, material, "clearcoatTexture", material->clear_coat_map, NULL, 0);
        add_map(glb, material, "clearcoatRoughnessTexture", material->clear_coat_roughness_map,
                NULL, 0);
        add_map(glb, material, "clearcoatNormalTexture", material->clear_coat_normal_map, "scale",
                material->clear_coat_normal_strength);
        reed_text_add(text, "}");
    }

    if (material->sheen.r + material->sheen.g + material->sheen.b > 0) {
        begin_lobe(text, "sheen", "sheenRoughnessFactor", material->sheen_roughness);
        add_floats(text, "sheenColorFactor", &material->sheen, 3);
        add_map(glb, material, "sheenColorTexture", material->sheen_map, NULL, 0);
        add_map(glb, material, "sheenRoughnessTexture", material->sheen_roughness_map, NULL, 0);
        reed_text_add(text, "}");
    }
}

static void add_reflection(ReedGlb *glb, const ReedMaterial *material, ReedText *text) {
    ReedColor tint = material->specular_color;
    if (material->specular != 1 || tint.r != 1 || tint.g != 1 || tint.b != 1 ||
        material->specular_map.id || material->specular_color_map.id) {
        begin_lobe(text, "specular", "specularFactor", material->specular);
        add_floats(text, "specularColorFactor", &tint, 3);
        add_map(glb, material, "specularTexture", material->specular_map, NULL, 0);
        add_map(glb, material, "specularColorTexture", material->specular_color_map, NULL, 0);
        reed_text_add(text, "}");
    }

    if (material->ior != USUAL_IOR) {
        begin_lobe(text, "ior", "ior", material->ior);
        reed_text_add(text, "}");
    }

    if (material->anisotropy > 0) {
        begin_lobe(text, "anisotropy", "anisotropyStrength", material->anisotropy);
        reed_text_format(text, ",\"anisotropyRotation\":%s",
                         number(reed_radians(material->anisotropy_angle)).text);
        add_map(glb, material, "anisotropyTexture", material->anisotropy_map, NULL, 0);
        reed_text_add(text, "}");
    }
}

static void add_transmission(ReedGlb *glb, const ReedMaterial *material, ReedText *text) {
    if (material->transmission > 0) {
        begin_lobe(text, "transmission", "transmissionFactor", material->transmission);
        add_map(glb, material, "transmissionTexture", material->transmission_map, NULL, 0);
        reed_text_add(text, "}");
    }

    if (material->transmission > 0 && material->thickness > 0) {
        begin_lobe(text, "volume", "thicknessFactor", material->thickness);
        reed_text_format(text, ",\"attenuationDistance\":%s",
                         number(material->attenuation_distance).text);
        add_floats(text, "attenuationColor", &material->attenuation_color, 3);
        add_map(glb, material, "thicknessTexture", material->thickness_map, NULL, 0);
        reed_text_add(text, "}");
    }
}

uint32_t reed_glb_add_material(ReedGlb *glb, const char *name, const ReedMaterial *material,
                               ReedGlbSampler sampler) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
    glb->sampler = demand_sampler(glb, sampler);

    ReedText *text = next_item(&glb->materials);
    begin_named(text, name);
    reed_text_format(text,
                     ",\"pbrMetallicRoughness\":{\"metallicFactor\":%s,\"roughnessFactor\":%s",
                     number(material->metallic).text, number(material->roughness).text);
    add_floats(text, "baseColorFactor", &material->base_color, 4);
    add_map(glb, material, "baseColorTexture", material->base_color_map, NULL, 0);
    add_map(glb, material, "metallicRoughnessTexture", material->metallic_roughness_map, NULL, 0);
    reed_text_add(text, "}");

    add_map(glb, material, "normalTexture", material->normal_map, "scale",
            material->normal_strength);
    add_map(glb, material, "occlusionTexture", material->occlusion_map, "strength",
            material->occlusion_strength);
    add_map(glb, material, "emissiveTexture", material->emissive_map, NULL, 0);
    add_floats(text, "emissiveFactor", &material->emissive, 3);

    reed_text_format(text, ",\"alphaMode\":\"%s\",\"doubleSided\":%s",
                     alpha_modes[material->alpha_mode], material->two_sided ? "true" : "false");
    if (material->alpha_mode == REED_TRANSPARENCY_CUTOUT) {
        reed_text_format(text, ",\"alphaCutoff\":%s", number(material->alpha_cutoff).text);
    }
    reed_text_format(
        text, ",\"extensions\":{\"KHR_materials_emissive_strength\":{\"emissiveStrength\":%s}%s",
        number(material->emissive_strength).text,
        material->unlit ? ",\"KHR_materials_unlit\":{}" : "");
    add_reflection(glb, material, text);
    add_coat_and_sheen(glb, material, text);
    add_transmission(glb, material, text);
    reed_text_add(text, "}}");
    return glb->materials.count;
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

static void end_clip(ReedGlb *glb) {
    if (glb->channels.count > 0) {
        ReedText *text = next_item(&glb->clips);
        begin_named(text, glb->clip_name);
        move_list(text, "channels", &glb->channels);
        move_list(text, "samplers", &glb->samplers);
        reed_text_add(text, "}");
    }
}

void reed_glb_add_clip(ReedGlb *glb, const char *name) {
    end_clip(glb);
    glb->clip_name = reed_arena_string(&glb->arena, reed_string(name));
}

void reed_glb_add_track(ReedGlb *glb, const ReedGlbTrack *track) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const uint32_t widths[] = {3, 4, 3, node_at(glb, track->node)->morph_names.count};
    uint32_t width = widths[track->property];
    if (track->key_count == 0 || width == 0) {
        return;
    }

    size_t size = width * sizeof(float);
    REED_ARRAY(float) times = {0}, values = {0};
    for (uint32_t i = 0; i < track->key_count; i++) {
        const float *key = track->values + (size_t)i * width;
        if (i == 0 || i + 1 == track->key_count || memcmp(key, key - width, size) != 0 ||
            memcmp(key, key + width, size) != 0) {
            REED_ARRAY_PUSH(&times, track->times[i]);
            REED_ARRAY_APPEND(&values, key, width);
        }
    }

    width = track->property == REED_GLB_WEIGHTS ? 1 : width;
    uint32_t input = add_accessor(glb, (Accessor){times.items, times.count, 1, TYPE_FLOAT, true});
    uint32_t output =
        add_accessor(glb, (Accessor){values.items, values.count / width, width, TYPE_FLOAT});
    reed_text_format(next_item(&glb->channels),
                     "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}",
                     glb->samplers.count, track->node - 1, paths[track->property]);
    reed_text_format(next_item(&glb->samplers), "{\"input\":%u,\"output\":%u}", input, output);
    REED_ARRAY_FREE(&times);
    REED_ARRAY_FREE(&values);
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
