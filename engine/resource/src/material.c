#include <reed/json_locate.h>
#include <reed/json_reflect.h>
#include <reed/material.h>

#define FILE_SIZE_LIMIT REED_MIB(16)

static const struct {
    const char *field;
    size_t offset;
    ReedAssetKind kind;
} maps[REED_MAP_COUNT] = {
#define MAP(field, kind) {#field, offsetof(ReedMaterial, field), kind}
    [REED_MAP_BASE_COLOR] = MAP(base_color_map, REED_ASSET_COLOR_MAP),
    [REED_MAP_METALLIC_ROUGHNESS] = MAP(metallic_roughness_map, REED_ASSET_DATA_MAP),
    [REED_MAP_NORMAL] = MAP(normal_map, REED_ASSET_NORMAL_MAP),
    [REED_MAP_OCCLUSION] = MAP(occlusion_map, REED_ASSET_DATA_MAP),
    [REED_MAP_EMISSIVE] = MAP(emissive_map, REED_ASSET_COLOR_MAP),
};

ReedName reed_material_map(const ReedMaterial *material, ReedMapKind map) {
    return *(const ReedName *)((const char *)material + maps[map].offset);
}

ReedAssetKind reed_material_map_kind(ReedMapKind map) {
    return maps[map].kind;
}

ReedMaterialData reed_material_cook(const ReedMaterial *material,
                                    const ReedTextureData *const textures[REED_MAP_COUNT]) {
    static const ReedAlphaMode modes[] = {[REED_TRANSPARENCY_OPAQUE] = REED_ALPHA_OPAQUE,
                                          [REED_TRANSPARENCY_CUTOUT] = REED_ALPHA_CUTOUT,
                                          [REED_TRANSPARENCY_BLEND] = REED_ALPHA_BLEND};
    ReedColor glow = material->emissive;
    ReedMaterialData data = reed_material_default();
    data.flags = (material->two_sided ? REED_MATERIAL_TWO_SIDED : 0) |
                 (material->unlit ? REED_MATERIAL_UNLIT : 0);
    data.base_color = material->base_color;
    data.emissive = reed_vec3_scale(reed_vec3(glow.r, glow.g, glow.b), material->emissive_strength);
    data.metallic = material->metallic;
    data.roughness = material->roughness;
    data.normal_scale = material->normal_strength;
    data.occlusion_strength = material->occlusion_strength;
    data.alpha_mode = modes[material->alpha_mode];
    data.alpha_cutoff = material->alpha_cutoff;

    for (int i = 0; i < REED_MAP_COUNT; i++) {
        if (textures[i]) {
            data.maps[i].texture = textures[i]->key;
            data.maps[i].u = reed_vec3(material->tiling.x, 0, material->offset.x);
            data.maps[i].v = reed_vec3(0, material->tiling.y, material->offset.y);
        }
    }
    return data;
}

static void drop_missing_maps(const ReedProject *project, ReedJsonReader *reader, size_t start,
                              ReedMaterial *material) {
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        const char *path = reed_name_text(reed_material_map(material, (ReedMapKind)i));
        ReedPath found;
        ReedError error;
        ReedAssetKind kind;

        // An unknown suffix may be that of a module's format, which loading the map will show.
        bool is_image = !reed_asset_kind_of(NULL, path, &kind) || kind == REED_ASSET_TEXTURE;
        if (*path && (!is_image || !reed_project_resolve(project, path, &found, &error))) {
            size_t offset =
                reed_json_locate(reader->source, start, &(ReedJsonStep){.key = maps[i].field});
            reed_json_report(reader, offset, "\"%s\" names \"%s\": %s", maps[i].field, path,
                             is_image ? error.message : "a map must be an image, not a model");
            memset((char *)material + maps[i].offset, 0, sizeof(ReedName));
        }
    }
}

static void *load(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_project_read(project, path, FILE_SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return NULL;
    }

    ReedMaterial material;
    ReedJsonReader reader;
    reed_type_initialize(REED_TYPE(ReedMaterial), &material);
    reed_json_open(&reader, path, reed_bytes_string(bytes), problems);

    size_t start = reed_json_offset(&reader);
    bool is_read = reed_json_check_format(&reader, REED_MATERIAL_FORMAT) &&
                   reed_json_read_struct(&reader, REED_TYPE(ReedMaterial), &material, NULL);
    if (is_read) {
        drop_missing_maps(project, &reader, start, &material);
    }

    uint32_t error_count = problems->error_count;
    reed_json_close(&reader);
    reed_free(bytes.data);
    return is_read && problems->error_count == error_count
               ? memcpy(REED_NEW(ReedMaterial), &material, sizeof material)
               : NULL;
}

static void describe(const void *data, ReedJsonWriter *writer) {
    const ReedType *type = REED_TYPE(ReedMaterial);
    for (const ReedField *field = type->fields + 1; field < type->fields + type->field_count;
         field++) {
        reed_json_write_key(writer, field->name);
        reed_json_write_field(writer, field, (const char *)data + field->offset, NULL, NULL);
    }
}

const ReedAssetType reed_material_asset_type = {
    .kind = "material",
    .suffixes = {".material.json"},
    .load = load,
    .free = reed_free,
    .describe = describe,
    .form = REED_TYPE(ReedMaterial),
};
