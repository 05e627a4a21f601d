#include "materials.h"

#include <reed/hash.h>

/// A blended surface casts a shadow where it is at least this opaque.
#define BLENDED_SHADOW_CUTOFF 0.5f

/// Below any alpha.
#define NO_CUTOFF (-1e6f)

/// As material.wgsl declares it.
typedef struct GpuMaterial {
    ReedColor base_color;
    ReedVec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    uint32_t maps, is_unlit, is_blended, padding;
    GpuMapTransform transforms[PLAIN_MAP_COUNT];
} GpuMaterial;

static GpuMaterial describe(const ReedMaterialData *data) {
    GpuMaterial material = {
        .base_color = data->base_color,
        .emissive = data->emissive,
        .alpha_cutoff = data->alpha_mode == REED_ALPHA_CUTOUT  ? data->alpha_cutoff
                        : data->alpha_mode == REED_ALPHA_BLEND ? BLENDED_SHADOW_CUTOFF
                                                               : 0,
        .metallic = data->metallic,
        .roughness = data->roughness,
        .normal_scale = data->normal_scale,
        .occlusion_strength = data->occlusion_strength,
        .is_unlit = (data->flags & REED_MATERIAL_UNLIT) != 0,
        .is_blended = data->alpha_mode == REED_ALPHA_BLEND,
    };

    for (uint32_t i = 0; i < PLAIN_MAP_COUNT; i++) {
        material.maps |= (uint32_t)(data->maps[i].texture != 0) << i;
        material.transforms[i] = map_transform_of(&data->maps[i]);
    }
    return material;
}

static ReedSampler sampler_for(const Materials *materials, const ReedMaterialMap *map) {
    static const ReedAddressMode modes[] = {[REED_WRAP_REPEAT] = REED_ADDRESS_REPEAT,
                                            [REED_WRAP_CLAMP] = REED_ADDRESS_CLAMP,
                                            [REED_WRAP_MIRROR] = REED_ADDRESS_MIRROR};
    ReedSamplerDesc desc = {modes[map->wrap_u], modes[map->wrap_v], .nearest = map->nearest != 0,
                            .anisotropy = materials->anisotropy};
    return reed_sampler_get(materials->gpu, &desc);
}

/// Devices allow few samplers, so the maps of further lobes share that of the first.
static ReedSampler lobe_sampler_for(const Materials *materials, const ReedMaterialData *data) {
    ReedMapKind first = REED_MAP_FIRST_LOBE;
    while (first + 1 < REED_MAP_FIRST_SHADER && data->maps[first].texture == 0) {
        first++;
    }
    return sampler_for(materials, &data->maps[first]);
}

static void bind_maps(const Materials *materials, Material *material) {
    ReedBinding resources[REED_SLOT_LIMIT] = {{material->uniforms}};
    for (uint32_t i = 0; i < PLAIN_MAP_COUNT; i++) {
        resources[1 + 2 * i].texture = material->maps[i];
        resources[2 + 2 * i].sampler = sampler_for(materials, &material->data.maps[i]);
    }
    reed_bindings_replace(materials->gpu, &material->bindings, materials->layout, resources);
    material->lobe_sampler = lobe_sampler_for(materials, &material->data);
}

void materials_set_anisotropy(Materials *materials, uint32_t anisotropy) {
    if (anisotropy == materials->anisotropy) {
        return;
    }

    materials->anisotropy = (uint16_t)anisotropy;
    materials->extensions.repeating = sampler_for(materials, &(ReedMaterialMap){0});
    for (uint32_t i = 0; i < materials->materials.capacity; i++) {
        Material *material = (Material *)(uintptr_t)materials->materials.slots[i].value;
        if (material) {
            bind_maps(materials, material);
        }
    }
}

/// Makes the rest of a new material, whose data, values and maps have been set.
static void finish(Materials *materials, Material *material, const ReedShaderData *shader) {
    ReedGpu *gpu = materials->gpu;
    ReedMaterialData *data = &material->data;

    // Passes that draw depth alone run the surface function only for a cut-out.
    if (shader && (shader->traits & REED_SHADER_DISCARDS) &&
        data->alpha_mode == REED_ALPHA_OPAQUE) {
        data->alpha_mode = REED_ALPHA_CUTOUT;
        data->alpha_cutoff = NO_CUTOFF;
    }

    GpuMaterial uniforms = describe(data);

    material->alpha_mode = data->alpha_mode;
    material->two_sided = (data->flags & REED_MATERIAL_TWO_SIDED) != 0;
    material->mapped = uniforms.maps != 0;
    material->bumped = data->maps[REED_MAP_NORMAL].texture != 0;
    material->serial = ++materials->last_serial;
    material->uniforms = reed_buffer_create(gpu, "material", REED_BUFFER_UNIFORM, sizeof uniforms);
    reed_buffer_write(gpu, material->uniforms, 0, &uniforms, sizeof uniforms);

    bind_maps(materials, material);
    material_extend(&materials->extensions, material, shader);
}

/// One that has just been made has no serial.
static Material *find_or_add(Materials *materials, uint64_t key) {
    Material *material = reed_map_get_pointer(&materials->materials, key);
    if (!material) {
        material = REED_NEW(Material);
        material->key = key;
        reed_map_set_pointer(&materials->materials, key, material);
    }
    material->users++;
    return material;
}

static void take_maps(Materials *materials, Material *material,
                      const ReedTextureData *const *textures) {
    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
        material->data.maps[i].texture = textures[i] ? textures[i]->key : 0;
        material->maps[i] =
            textures[i] ? texture_acquire(&materials->textures, textures[i]) : materials->blank;
    }
}

Material *material_acquire(Materials *materials, ReedMaterialData data,
                           const ReedModelData *model) {
    data.name = 0;
    Material *material = find_or_add(materials, reed_hash_bytes(&data, sizeof data, 0));
    if (material->serial == 0) {
        const ReedTextureData *textures[REED_MAP_COUNT];
        for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
            textures[i] = reed_model_texture(model, data.maps[i].texture);
        }
        material->data = data;
        take_maps(materials, material, textures);
        finish(materials, material, NULL);
    }
    return material;
}

Material *material_acquire_file(Materials *materials, const ReedCookedMaterial *file) {
    uint64_t key = reed_hash_bytes(&file->data, sizeof file->data, 0);
    if (file->shader) {
        key = reed_hash_bytes(file->shader, sizeof *file->shader, key);
        key = reed_hash_bytes(file->values, sizeof file->values, key);
    }

    Material *material = find_or_add(materials, key);
    if (material->serial == 0) {
        material->data = file->data;
        memcpy(material->values, file->values, sizeof material->values);
        take_maps(materials, material, file->textures);
        finish(materials, material, file->shader);
    }
    return material;
}

/// A shader may make holes or show the backs of faces, so the file can still ask for those.
static void lay_over(Materials *materials, Material *material, const Material *own,
                     const Material *file) {
    ReedMaterialData *data = &material->data;
    *data = own->data;
    data->flags |= file->data.flags & REED_MATERIAL_TWO_SIDED;
    if (file->data.alpha_mode > data->alpha_mode) {
        data->alpha_mode = file->data.alpha_mode;
        data->alpha_cutoff = file->data.alpha_cutoff;
    }

    memcpy(material->values, file->values, sizeof material->values);
    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
        material->maps[i] = (i < REED_MAP_FIRST_SHADER ? own : file)->maps[i];
    }
    bool has_shader = file->program && file->program->shader.file_count > 0;
    finish(materials, material, has_shader ? &file->program->shader : NULL);
}

Material *material_acquire_over(Materials *materials, Material *own, Material *file) {
    if (!(file->data.flags & REED_MATERIAL_SHADER_ONLY)) {
        file->users++;
        return file;
    }

    Material *material =
        find_or_add(materials, reed_hash_bytes(&own->key, sizeof own->key, file->key));
    if (material->serial == 0) {
        material->parents[0] = own;
        material->parents[1] = file;
        own->users++;
        file->users++;
        lay_over(materials, material, own, file);
    }
    return material;
}

static void release_maps(Materials *materials, const Material *material) {
    if (material->parents[0]) {
        material_release(materials, material->parents[0]);
        material_release(materials, material->parents[1]);
        return;
    }
    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
        if (material->data.maps[i].texture != 0) {
            texture_release(&materials->textures, material->data.maps[i].texture);
        }
    }
}

void material_release(Materials *materials, Material *material) {
    if (--material->users > 0) {
        return;
    }

    if (material->program) {
        program_release(&materials->extensions.programs, material->program);
    }
    release_maps(materials, material);
    reed_bindings_destroy(materials->gpu, material->bindings);
    reed_buffer_destroy(materials->gpu, material->uniforms);
    reed_buffer_destroy(materials->gpu, material->extension);
    reed_map_set_pointer(&materials->materials, material->key, NULL);
    reed_free(material);
}

void materials_add(Materials *materials, const ReedMaterialUpload *upload) {
    REED_ASSERT(upload->id != 0 && !reed_map_get(&materials->by_id, upload->id));
    reed_map_set_pointer(&materials->by_id, upload->id,
                         material_acquire_file(materials, &upload->file));
}

Material *materials_find(const Materials *materials, uint32_t id) {
    Material *material = reed_map_get_pointer(&materials->by_id, id);
    REED_ASSERT(material);
    return material;
}

void materials_remove(Materials *materials, uint32_t id) {
    material_release(materials, materials_find(materials, id));
    reed_map_set_pointer(&materials->by_id, id, NULL);
}

void materials_create(Materials *materials, ReedGpu *gpu, uint32_t anisotropy) {
    ReedSlot slots[REED_SLOT_LIMIT] = {REED_SLOT_UNIFORM};
    for (uint32_t i = 0; i < PLAIN_MAP_COUNT; i++) {
        slots[1 + 2 * i] = REED_SLOT_TEXTURE;
        slots[2 + 2 * i] = REED_SLOT_SAMPLER;
    }

    static const uint8_t white[] = {255, 255, 255, 255};
    *materials = (Materials){
        .gpu = gpu,
        .layout = reed_layout_create(gpu, slots),
        .blank = reed_texture_upload(gpu, &(ReedTextureData){1, 1, 1, 1, REED_TEXEL_RGBA8, white}),
        .anisotropy = (uint16_t)anisotropy,
        .textures = {gpu},
    };
    extensions_create(&materials->extensions, gpu, materials->anisotropy);
}

void materials_destroy(Materials *materials) {
    for (uint32_t i = 0; i < materials->by_id.capacity; i++) {
        if (materials->by_id.slots[i].value != 0) {
            material_release(materials,
                             materials_find(materials, (uint32_t)materials->by_id.slots[i].key));
        }
    }

    REED_ASSERT(materials->materials.count == 0);
    reed_map_free(&materials->by_id);
    reed_map_free(&materials->materials);
    textures_destroy(&materials->textures);
    extensions_destroy(&materials->extensions);
}
