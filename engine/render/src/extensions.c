#include "materials.h"

enum {
    LOBE_MAP_COUNT = REED_MAP_FIRST_SHADER - REED_MAP_FIRST_LOBE,
    FIRST_MAP_BINDING = SHADER_TEXTURE_BINDING - LOBE_MAP_COUNT,
    FIRST_BACKDROP_BINDING = SHADER_TEXTURE_BINDING + REED_SHADER_TEXTURE_LIMIT,
};

/// As extension.wgsl declares it.
typedef struct GpuExtension {
    ReedLobes lobes;
    uint32_t maps;
    GpuMapTransform transforms[LOBE_MAP_COUNT];
    ReedVec4 values[REED_SHADER_VALUE_LIMIT];
    float sheen_table[SHEEN_TABLE_SIDE][SHEEN_TABLE_SIDE];
} GpuExtension;

void extensions_create(Extensions *extensions, ReedGpu *gpu, uint16_t anisotropy) {
    ReedSlot slots[REED_SLOT_LIMIT] = {REED_SLOT_UNIFORM, REED_SLOT_STORAGE, REED_SLOT_SAMPLER,
                                       REED_SLOT_SAMPLER, REED_SLOT_SAMPLER};
    for (uint32_t i = FIRST_MAP_BINDING; i < FIRST_BACKDROP_BINDING + BACKDROP_COUNT; i++) {
        slots[i] = REED_SLOT_TEXTURE;
    }

    *extensions = (Extensions){
        {gpu},
        {gpu, reed_buffer_create(gpu, "entities' values", REED_BUFFER_STORAGE, 0)},
        reed_layout_create(gpu, slots),
        reed_sampler_get(gpu, &(ReedSamplerDesc){REED_ADDRESS_REPEAT, REED_ADDRESS_REPEAT,
                                                 .anisotropy = anisotropy}),
        reed_sampler_get(gpu, &(ReedSamplerDesc){REED_ADDRESS_CLAMP, REED_ADDRESS_CLAMP}),
    };
}

void extensions_destroy(Extensions *extensions) {
    REED_ASSERT(extensions->programs.by_key.count == 0);
    reed_map_free(&extensions->programs.by_key);
    reed_map_free(&extensions->programs.last_good);
    appearances_free(&extensions->appearances);
}

GpuMapTransform map_transform_of(const ReedMaterialMap *map) {
    GpuMapTransform transform = {.offset = {map->u.z, map->v.z}};
    transform.u[map->uv_set != 0] = (ReedVec2){map->u.x, map->u.y};
    transform.v[map->uv_set != 0] = (ReedVec2){map->v.x, map->v.y};
    return transform;
}

static uint32_t features_of(const ReedMaterialData *data, uint32_t traits, uint32_t maps) {
    if ((data->flags & REED_MATERIAL_UNLIT) ||
        !(reed_material_has_lobes(data) || (traits & REED_SHADER_LOBES))) {
        return 0;
    }
    bool transmits = data->lobes.transmission > 0 || (traits & REED_SHADER_TRANSMISSION);
    return PROGRAM_LOBED | (maps != 0 ? PROGRAM_LOBE_MAPS : 0) |
           (transmits ? PROGRAM_TRANSMITS : 0);
}

void material_extend(Extensions *extensions, Material *material, const ReedShaderData *shader) {
    GpuExtension uniforms = {material->data.lobes};
    for (uint32_t i = 0; i < LOBE_MAP_COUNT; i++) {
        const ReedMaterialMap *map = &material->data.maps[REED_MAP_FIRST_LOBE + i];
        uniforms.maps |= (uint32_t)(map->texture != 0) << i;
        uniforms.transforms[i] = map_transform_of(map);
    }

    uint32_t features = features_of(&material->data, shader ? shader->traits : 0, uniforms.maps);
    if (features == 0 && !shader) {
        return;
    }
    if (features != 0 && !extensions->has_sheen_table) {
        sheen_table_fill(extensions->sheen_table);
        extensions->has_sheen_table = true;
    }
    memcpy(uniforms.values, material->values, sizeof uniforms.values);
    memcpy(uniforms.sheen_table, extensions->sheen_table, sizeof uniforms.sheen_table);

    ReedGpu *gpu = extensions->programs.gpu;
    material->program = program_acquire(&extensions->programs, shader, features);
    material->extension =
        reed_buffer_create(gpu, "material's extension", REED_BUFFER_UNIFORM, sizeof uniforms);
    reed_buffer_write(gpu, material->extension, 0, &uniforms, sizeof uniforms);
    material->mapped = material->bumped = true;
    if (features & PROGRAM_TRANSMITS) {
        material->alpha_mode = REED_ALPHA_BLEND;
    }
}

static ReedBindings bindings_of(const Materials *materials, const Material *material) {
    const Extensions *extensions = &materials->extensions;
    ReedBinding resources[REED_SLOT_LIMIT] = {{material->extension},
                                              {extensions->appearances.buffer},
                                              {.sampler = extensions->repeating},
                                              {.sampler = extensions->clamped},
                                              {.sampler = material->lobe_sampler}};
    for (uint32_t i = REED_MAP_FIRST_LOBE; i < REED_MAP_COUNT; i++) {
        resources[FIRST_MAP_BINDING + i - REED_MAP_FIRST_LOBE].texture = material->maps[i];
    }
    for (uint32_t i = 0; i < BACKDROP_COUNT; i++) {
        ReedTexture backdrop = extensions->backdrops[i];
        resources[FIRST_BACKDROP_BINDING + i].texture =
            backdrop.generation ? backdrop : materials->blank;
    }
    return reed_bindings_get(materials->gpu, extensions->layout, resources);
}

static ReedPipeline material_pipeline(Materials *materials, const Material *material,
                                      const ReedMaterialPipeline *pipeline) {
    ReedRasterDesc raster = pipeline->raster ? *pipeline->raster : (ReedRasterDesc){0};
    ReedComputeDesc compute = pipeline->compute ? *pipeline->compute : (ReedComputeDesc){0};
    raster.groups[REED_EXTENSION_GROUP] = compute.groups[REED_EXTENSION_GROUP] =
        materials->extensions.layout;

    ReedMaterialPipeline extended = *pipeline;
    extended.raster = pipeline->raster ? &raster : NULL;
    extended.compute = pipeline->compute ? &compute : NULL;
    return program_pipeline(&materials->extensions.programs, material->program, &extended);
}

bool reed_render_material_use(Materials *materials, const Material *material,
                              const ReedMaterialPipeline *pipeline) {
    ReedPipeline own =
        material->program ? material_pipeline(materials, material, pipeline) : (ReedPipeline){0};
    if (own.generation) {
        reed_pass_set_pipeline(materials->gpu, own);
        reed_render_material_bind(materials, material);
        reed_pass_set_bindings(materials->gpu, REED_EXTENSION_GROUP,
                               bindings_of(materials, material));
    } else if (material->program) {
        reed_gpu_count_drop(materials->gpu);
    }
    return own.generation != 0;
}
