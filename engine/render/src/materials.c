#include "materials.h"

#include <reed/hash.h>

/// A blended surface casts a shadow where it is at least this opaque.
#define BLENDED_SHADOW_CUTOFF 0.5f

/// As mesh.wgsl declares them.
typedef struct GpuMapTransform {
    ReedVec2 u[2], v[2];
    ReedVec2 offset, padding;
} GpuMapTransform;

typedef struct GpuMaterial {
    ReedColor base_color;
    ReedVec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    uint32_t maps, is_unlit, padding[2];
    GpuMapTransform transforms[REED_MAP_COUNT];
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
    };

    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
        const ReedMaterialMap *map = &data->maps[i];
        GpuMapTransform *transform = &material.transforms[i];
        material.maps |= (uint32_t)(map->texture != 0) << i;
        transform->u[map->uv_set != 0] = (ReedVec2){map->u.x, map->u.y};
        transform->v[map->uv_set != 0] = (ReedVec2){map->v.x, map->v.y};
        transform->offset = (ReedVec2){map->u.z, map->v.z};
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

static Material *create(Materials *materials, const ReedMaterialData *data,
                        const ReedModelData *model) {
    ReedGpu *gpu = materials->gpu;
    GpuMaterial uniforms = describe(data);

    Material *material = REED_NEW(Material);
    material->alpha_mode = data->alpha_mode;
    material->two_sided = (data->flags & REED_MATERIAL_TWO_SIDED) != 0;
    material->mapped = uniforms.maps != 0;
    material->bumped = data->maps[REED_MAP_NORMAL].texture != 0;
    material->serial = ++materials->last_serial;
    material->uniforms = reed_buffer_create(gpu, "material", REED_BUFFER_UNIFORM, sizeof uniforms);
    reed_buffer_write(gpu, material->uniforms, 0, &uniforms, sizeof uniforms);

    ReedBinding resources[REED_SLOT_LIMIT] = {{material->uniforms}};
    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
        const ReedTextureData *texture = reed_model_texture(model, data->maps[i].texture);
        material->textures[i] = texture ? texture->key : 0;
        resources[1 + 2 * i].texture =
            texture ? texture_acquire(&materials->textures, texture) : materials->blank;
        resources[2 + 2 * i].sampler = sampler_for(materials, &data->maps[i]);
    }
    reed_bindings_replace(gpu, &material->bindings, materials->layout, resources);
    return material;
}

Material *material_acquire(Materials *materials, ReedMaterialData data,
                           const ReedModelData *model) {
    data.name = 0;
    uint64_t key = reed_hash_bytes(&data, sizeof data, 0);

    Material *material = reed_map_get_pointer(&materials->materials, key);
    if (!material) {
        material = create(materials, &data, model);
        material->key = key;
        reed_map_set_pointer(&materials->materials, key, material);
    }
    material->users++;
    return material;
}

void material_release(Materials *materials, Material *material) {
    if (--material->users > 0) {
        return;
    }

    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
        if (material->textures[i] != 0) {
            texture_release(&materials->textures, material->textures[i]);
        }
    }
    reed_bindings_destroy(materials->gpu, material->bindings);
    reed_buffer_destroy(materials->gpu, material->uniforms);
    reed_map_set_pointer(&materials->materials, material->key, NULL);
    reed_free(material);
}

void materials_add(Materials *materials, const ReedMaterialUpload *upload) {
    const ReedTextureData *textures[REED_MAP_COUNT];
    ReedModelData holder = {.textures = textures};
    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
        if (upload->textures[i]) {
            textures[holder.texture_count++] = upload->textures[i];
        }
    }

    REED_ASSERT(upload->id != 0 && !reed_map_get(&materials->by_id, upload->id));
    reed_map_set_pointer(&materials->by_id, upload->id,
                         material_acquire(materials, upload->data, &holder));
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
    for (uint32_t i = 0; i < REED_MAP_COUNT; i++) {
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
}
