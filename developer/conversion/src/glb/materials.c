// Materials, with their textures, images and samplers.
#include "writer.h"

#define USUAL_IOR 1.5f

/// Writes the way from the model's folder to a file of the project, as a URI.
static void add_uri(ReedText *text, const char *folder, const char *path) {
    ReedPath common = reed_path_normalize(folder);
    while (strcmp(common.text, ".") != 0 && !reed_path_inside(common.text, path)) {
        reed_text_add(text, "../");
        common = reed_path_parent(common.text);
    }

    const char *rest = strcmp(common.text, ".") == 0 ? path : reed_path_inside(common.text, path);
    for (; *rest; rest++) {
        bool needs_escape = (uint8_t)*rest <= ' ' || strchr("\"#%:<>?[\\]^`{|}\x7f", *rest);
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
    if (material->alpha_mode == REED_ALPHA_CUTOUT) {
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
