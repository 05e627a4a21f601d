#include "gltf.h"

enum {
    FILTER_NEAREST = 9728,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
};

typedef struct Reader {
    Gltf *gltf;
    ImageSource *images; ///< Each is found when first used.
} Reader;

static ImageSource find_image(Reader *reader, Json texture) {
    Gltf *gltf = reader->gltf;
    Json image = gltf_follow(gltf, "images", reed_json_member(texture, "source"));
    if (!image) {
        reed_cook_warn(gltf->draft->cook, "a texture is left out: it has no \"source\"; export it "
                                          "again with PNG or JPEG textures");
        return (ImageSource){0};
    }

    uint32_t index = gltf_whole(gltf, texture, "source", 0);
    ImageSource *source = &reader->images[index];
    if (!source->name) {
        Json view = gltf_follow(gltf, "bufferViews", reed_json_member(image, "bufferView"));
        *source = view ? (ImageSource){.bytes = gltf_view_bytes(gltf, view)}
                       : gltf_resolve_uri(gltf, reed_json_member(image, "uri"));
        if (source->bytes.text) {
            source->name = reed_json_string_or(reed_json_member(image, "name"),
                                               reed_arena_format(gltf->draft->arena, "%u", index));
        }
    }
    return *source;
}

static ReedWrap read_wrap(Gltf *gltf, Json sampler, const char *key) {
    uint32_t mode = gltf_whole(gltf, sampler, key, 0);
    return mode == WRAP_CLAMP    ? REED_WRAP_CLAMP
           : mode == WRAP_MIRROR ? REED_WRAP_MIRROR
                                 : REED_WRAP_REPEAT;
}

static ReedMaterialMap read_mapping(Gltf *gltf, Json info, Json sampler) {
    Json transform = gltf_extension(info, "KHR_texture_transform");
    float offset[] = {0, 0};
    float scale[] = {1, 1};
    float angle = 0;
    gltf_numbers(gltf, transform, "offset", offset, 2);
    gltf_numbers(gltf, transform, "scale", scale, 2);
    gltf_numbers(gltf, transform, "rotation", &angle, 1);

    uint32_t set = gltf_whole(gltf, transform, "texCoord", gltf_whole(gltf, info, "texCoord", 0));
    if (set > 1) {
        reed_cook_warn(gltf->draft->cook,
                       "a texture uses TEXCOORD_%u, but only sets 0 and 1 are kept; it gets set 0",
                       set);
    }

    return (ReedMaterialMap){
        .wrap_u = read_wrap(gltf, sampler, "wrapS"),
        .wrap_v = read_wrap(gltf, sampler, "wrapT"),
        .nearest = gltf_whole(gltf, sampler, "magFilter", 0) == FILTER_NEAREST,
        .uv_set = set == 1,
        .u = {cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
        .v = {0 - sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]},
    };
}

/// Where each map beyond glTF's core is: in which extension, under which key.
static const struct {
    const char *extension, *key;
} lobe_maps[REED_MAP_FIRST_SHADER] = {
    [REED_MAP_SPECULAR] = {"KHR_materials_specular", "specularTexture"},
    [REED_MAP_SPECULAR_COLOR] = {"KHR_materials_specular", "specularColorTexture"},
    [REED_MAP_CLEAR_COAT] = {"KHR_materials_clearcoat", "clearcoatTexture"},
    [REED_MAP_CLEAR_COAT_ROUGHNESS] = {"KHR_materials_clearcoat", "clearcoatRoughnessTexture"},
    [REED_MAP_CLEAR_COAT_NORMAL] = {"KHR_materials_clearcoat", "clearcoatNormalTexture"},
    [REED_MAP_SHEEN] = {"KHR_materials_sheen", "sheenColorTexture"},
    [REED_MAP_SHEEN_ROUGHNESS] = {"KHR_materials_sheen", "sheenRoughnessTexture"},
    [REED_MAP_ANISOTROPY] = {"KHR_materials_anisotropy", "anisotropyTexture"},
    [REED_MAP_TRANSMISSION] = {"KHR_materials_transmission", "transmissionTexture"},
    [REED_MAP_THICKNESS] = {"KHR_materials_volume", "thicknessTexture"},
};

static void read_lobes(Gltf *gltf, Json material, ReedLobes *lobes) {
    Json specular = gltf_extension(material, "KHR_materials_specular");
    gltf_numbers(gltf, specular, "specularFactor", &lobes->specular, 1);
    lobes->specular_color = gltf_color(gltf, specular, "specularColorFactor", 1);
    gltf_numbers(gltf, gltf_extension(material, "KHR_materials_ior"), "ior", &lobes->ior, 1);

    Json coat = gltf_extension(material, "KHR_materials_clearcoat");
    gltf_numbers(gltf, coat, "clearcoatFactor", &lobes->clear_coat, 1);
    gltf_numbers(gltf, coat, "clearcoatRoughnessFactor", &lobes->clear_coat_roughness, 1);
    gltf_numbers(gltf, reed_json_member(coat, "clearcoatNormalTexture"), "scale",
                 &lobes->clear_coat_normal_scale, 1);

    Json sheen = gltf_extension(material, "KHR_materials_sheen");
    lobes->sheen = gltf_color(gltf, sheen, "sheenColorFactor", 0);
    gltf_numbers(gltf, sheen, "sheenRoughnessFactor", &lobes->sheen_roughness, 1);

    Json anisotropy = gltf_extension(material, "KHR_materials_anisotropy");
    gltf_numbers(gltf, anisotropy, "anisotropyStrength", &lobes->anisotropy, 1);
    gltf_numbers(gltf, anisotropy, "anisotropyRotation", &lobes->anisotropy_angle, 1);

    Json volume = gltf_extension(material, "KHR_materials_volume");
    float distance = 0;
    gltf_numbers(gltf, gltf_extension(material, "KHR_materials_transmission"), "transmissionFactor",
                 &lobes->transmission, 1);
    gltf_numbers(gltf, volume, "thicknessFactor", &lobes->thickness, 1);
    gltf_numbers(gltf, volume, "attenuationDistance", &distance, 1);
    lobes->absorption = reed_absorption(gltf_color(gltf, volume, "attenuationColor", 1), distance);
}

static void read_maps(Reader *reader, Json material, Json surface, ReedMaterialData *data) {
    Gltf *gltf = reader->gltf;
    Json infos[REED_MAP_COUNT] = {
        [REED_MAP_BASE_COLOR] = reed_json_member(surface, "baseColorTexture"),
        [REED_MAP_METALLIC_ROUGHNESS] = reed_json_member(surface, "metallicRoughnessTexture"),
        [REED_MAP_NORMAL] = reed_json_member(material, "normalTexture"),
        [REED_MAP_OCCLUSION] = reed_json_member(material, "occlusionTexture"),
        [REED_MAP_EMISSIVE] = reed_json_member(material, "emissiveTexture"),
    };
    for (ReedMapKind kind = REED_MAP_FIRST_LOBE; kind < REED_MAP_FIRST_SHADER; kind++) {
        infos[kind] = reed_json_member(gltf_extension(material, lobe_maps[kind].extension),
                                       lobe_maps[kind].key);
    }
    gltf_numbers(gltf, infos[REED_MAP_NORMAL], "scale", &data->normal_scale, 1);
    gltf_numbers(gltf, infos[REED_MAP_OCCLUSION], "strength", &data->occlusion_strength, 1);

    for (ReedMapKind kind = 0; kind < REED_MAP_COUNT; kind++) {
        if (infos[kind]) {
            Json texture = gltf_require(gltf, "textures", infos[kind], "index");
            Json sampler = gltf_follow(gltf, "samplers", reed_json_member(texture, "sampler"));
            data->maps[kind] = read_mapping(gltf, infos[kind], sampler);

            MapSource map = {gltf->draft->materials.count, kind, find_image(reader, texture)};
            REED_ARRAY_PUSH(&gltf->draft->maps, map);
        }
    }
}

static ReedAlphaMode read_alpha_mode(Gltf *gltf, Json material) {
    static const char *const names[] = {
        [REED_ALPHA_OPAQUE] = "OPAQUE", [REED_ALPHA_CUTOUT] = "MASK", [REED_ALPHA_BLEND] = "BLEND"};
    ReedAlphaMode mode = gltf_choose(material, "alphaMode", "OPAQUE", names, REED_COUNT(names));
    if (mode == REED_COUNT(names)) {
        gltf_fail(gltf, reed_json_member(material, "alphaMode"),
                  "\"alphaMode\" must be \"OPAQUE\", \"MASK\" or \"BLEND\"");
        return REED_ALPHA_OPAQUE;
    }
    return mode;
}

/// A null `material` gives glTF's default.
static void add_material(Reader *reader, Json material) {
    Gltf *gltf = reader->gltf;
    Json surface = reed_json_member(material, "pbrMetallicRoughness");
    ReedMaterialData data = reed_material_default();
    data.metallic = data.roughness = 1;
    gltf_numbers(gltf, surface, "metallicFactor", &data.metallic, 1);
    gltf_numbers(gltf, surface, "roughnessFactor", &data.roughness, 1);
    gltf_numbers(gltf, material, "alphaCutoff", &data.alpha_cutoff, 1);
    data.alpha_mode = read_alpha_mode(gltf, material);

    float color[] = {1, 1, 1, 1};
    gltf_numbers(gltf, surface, "baseColorFactor", color, 4);
    data.base_color = (ReedColor){color[0], color[1], color[2], color[3]};

    float strength = 1;
    gltf_numbers(gltf, gltf_extension(material, "KHR_materials_emissive_strength"),
                 "emissiveStrength", &strength, 1);
    data.emissive = reed_vec3_scale(gltf_color(gltf, material, "emissiveFactor", 0), strength);

    Json two_sided = reed_json_member(material, "doubleSided");
    data.flags |= two_sided && two_sided->boolean ? REED_MATERIAL_TWO_SIDED : 0;
    data.flags |= gltf_extension(material, "KHR_materials_unlit") ? REED_MATERIAL_UNLIT : 0;

    read_lobes(gltf, material, &data.lobes);
    read_maps(reader, material, surface, &data);
    draft_add_material(gltf->draft, gltf_name(material), data);
}

void gltf_add_materials(Gltf *gltf) {
    uint32_t image_count = gltf_list(gltf, gltf->root, "images")->count;
    Reader reader = {gltf, REED_ARENA_NEW(gltf->draft->arena, ImageSource, image_count)};

    Json materials = gltf_list(gltf, gltf->root, "materials");
    for (uint32_t i = 0; i <= materials->count; i++) {
        add_material(&reader, reed_json_item(materials, i));
    }
    gltf->draft->source_material_count = materials->count;
}
