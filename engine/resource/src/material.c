#include <reed/json_locate.h>
#include <reed/json_reflect.h>
#include <reed/material.h>
#include <reed/unicode.h>

#define FILE_SIZE_LIMIT REED_MIB(16)

_Static_assert(REED_MAP_COUNT - REED_MAP_FIRST_SHADER == REED_SHADER_TEXTURE_LIMIT,
               "each of a shader's textures is a map");

static const struct {
    const char *field;
    size_t offset;
} maps[REED_MAP_FIRST_SHADER] = {
#define MAP(field) {#field, offsetof(ReedMaterial, field)}
    [REED_MAP_BASE_COLOR] = MAP(base_color_map),
    [REED_MAP_METALLIC_ROUGHNESS] = MAP(metallic_roughness_map),
    [REED_MAP_NORMAL] = MAP(normal_map),
    [REED_MAP_OCCLUSION] = MAP(occlusion_map),
    [REED_MAP_EMISSIVE] = MAP(emissive_map),
    [REED_MAP_SPECULAR] = MAP(specular_map),
    [REED_MAP_SPECULAR_COLOR] = MAP(specular_color_map),
    [REED_MAP_CLEAR_COAT] = MAP(clear_coat_map),
    [REED_MAP_CLEAR_COAT_ROUGHNESS] = MAP(clear_coat_roughness_map),
    [REED_MAP_CLEAR_COAT_NORMAL] = MAP(clear_coat_normal_map),
    [REED_MAP_SHEEN] = MAP(sheen_map),
    [REED_MAP_SHEEN_ROUGHNESS] = MAP(sheen_roughness_map),
    [REED_MAP_ANISOTROPY] = MAP(anisotropy_map),
    [REED_MAP_TRANSMISSION] = MAP(transmission_map),
    [REED_MAP_THICKNESS] = MAP(thickness_map),
};

ReedName reed_material_map(const ReedMaterial *material, const ReedShaderData *shader,
                           ReedMapKind map) {
    if (map < REED_MAP_FIRST_SHADER) {
        return *(const ReedName *)((const char *)material + maps[map].offset);
    }
    return shader ? reed_shader_image(shader, material->textures, map - REED_MAP_FIRST_SHADER)
                  : (ReedName){0};
}

ReedAssetKind reed_material_map_kind(const ReedShaderData *shader, ReedMapKind map) {
    bool is_color = shader && map >= REED_MAP_FIRST_SHADER
                        ? shader->textures[map - REED_MAP_FIRST_SHADER].is_color
                        : reed_material_map_is_color(map);
    return is_color                           ? REED_ASSET_COLOR_MAP
           : reed_material_map_is_normal(map) ? REED_ASSET_NORMAL_MAP
                                              : REED_ASSET_DATA_MAP;
}

ReedMaterial reed_material_placeholder(void) {
    ReedMaterial placeholder;
    reed_type_initialize(REED_TYPE(ReedMaterial), &placeholder);
    placeholder.base_color = (ReedColor){1, 0, 1, 1};
    return placeholder;
}

static ReedLobes cook_lobes(const ReedMaterial *material) {
    return (ReedLobes){
        .specular_color = reed_color_rgb(material->specular_color),
        .specular = material->specular,
        .sheen = reed_color_rgb(material->sheen),
        .sheen_roughness = material->sheen_roughness,
        .absorption = reed_absorption(reed_color_rgb(material->attenuation_color),
                                      material->attenuation_distance),
        .thickness = material->thickness,
        .transmission = material->transmission,
        .ior = material->ior,
        .anisotropy = material->anisotropy,
        .anisotropy_angle = reed_radians(material->anisotropy_angle),
        .clear_coat = material->clear_coat,
        .clear_coat_roughness = material->clear_coat_roughness,
        .clear_coat_normal_scale = material->clear_coat_normal_strength,
    };
}

static ReedMaterialData cook_values(const ReedMaterial *material) {
    ReedMaterialData data = reed_material_default();
    data.flags = (material->two_sided ? REED_MATERIAL_TWO_SIDED : 0) |
                 (material->unlit ? REED_MATERIAL_UNLIT : 0) |
                 (material->shader_only ? REED_MATERIAL_SHADER_ONLY : 0);
    data.base_color = material->base_color;
    data.emissive =
        reed_vec3_scale(reed_color_rgb(material->emissive), material->emissive_strength);
    data.metallic = material->metallic;
    data.roughness = material->roughness;
    data.normal_scale = material->normal_strength;
    data.occlusion_strength = material->occlusion_strength;
    data.alpha_mode = material->alpha_mode;
    data.alpha_cutoff = material->alpha_cutoff;
    data.lobes = cook_lobes(material);
    return data;
}

void reed_material_cook(const ReedMaterial *material, const ReedShaderData *shader,
                        const ReedTextureData *const textures[REED_MAP_COUNT],
                        ReedCookedMaterial *cooked) {
    bool has_function = shader && (shader->traits & (REED_SHADER_VERTEX | REED_SHADER_SURFACE));
    if (material->shader.id != 0 && !has_function) {
        ReedMaterial placeholder = reed_material_placeholder();
        *cooked = (ReedCookedMaterial){cook_values(&placeholder)};
        return;
    }

    *cooked = (ReedCookedMaterial){cook_values(material), .shader = shader};
    if (shader) {
        reed_shader_fill(shader, material->parameters, cooked->values);
    }
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        ReedMaterialMap *map = &cooked->data.maps[i];
        cooked->textures[i] = textures[i];
        if (textures[i]) {
            map->texture = textures[i]->key;
            map->u = reed_vec3(material->tiling.x, 0, material->offset.x);
            map->v = reed_vec3(0, material->tiling.y, material->offset.y);
        }
    }
}

/// A material that has been read, whose other files are being looked at.
typedef struct Review {
    const ReedProject *project;
    ReedJsonReader *reader;
    size_t start;
    ReedMaterial *material;
} Review;

static size_t locate(const Review *review, const ReedJsonStep *step) {
    return reed_json_locate(review->reader->source, review->start, step);
}

static bool check_image(const Review *review, const ReedJsonStep *step, ReedName image) {
    const char *path = reed_name_text(image);
    ReedPath found;
    ReedError error;
    ReedAssetKind kind;

    // An unknown suffix may be that of a module's format, which loading the map will show.
    bool is_shader = reed_path_has_suffix(path, ".wgsl");
    bool is_image =
        !is_shader && (!reed_asset_kind_of(NULL, path, &kind) || kind == REED_ASSET_TEXTURE);
    return !*path || (is_image && reed_project_resolve(review->project, path, &found, &error)) ||
           reed_json_report(review->reader, locate(review, step), "\"%s\" names \"%s\": %s",
                            step->key, path,
                            is_image    ? error.message
                            : is_shader ? "a map must be an image, not a shader"
                                        : "a map must be an image, not a model");
}

/// A camera's target holds sRGB colours, which would be read as other directions.
static bool check_normals(const Review *review, const ReedJsonStep *step, ReedName image) {
    return !reed_path_has_suffix(reed_name_text(image), ".target.json") ||
           reed_json_report(
               review->reader, locate(review, step),
               "\"%s\" names \"%s\": a camera's target holds colours, and cannot be a normal map",
               step->key, reed_name_text(image));
}

static void drop_missing_maps(const Review *review) {
    for (ReedMapKind i = 0; i < REED_MAP_FIRST_SHADER; i++) {
        ReedJsonStep step = {.key = maps[i].field};
        ReedName image = reed_material_map(review->material, NULL, i);
        if (!check_image(review, &step, image) ||
            (reed_material_map_is_normal(i) && !check_normals(review, &step, image))) {
            memset((char *)review->material + maps[i].offset, 0, sizeof(ReedName));
        }
    }
}

static void check_arguments(const Review *review, const ReedShaderData *shader) {
    ReedError error;
    uint32_t count;
    const ReedShaderArgument *arguments =
        reed_list_items(review->material->parameters, sizeof *arguments, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedJsonStep step = {&(ReedJsonStep){.key = "parameters"},
                             reed_name_text(arguments[i].name)};
        if (!reed_shader_accepts(shader, arguments[i].name, &arguments[i].value, &error)) {
            reed_json_report(review->reader, locate(review, &step), "%s", error.message);
        }
    }

    const ReedShaderImage *images =
        reed_list_items(review->material->textures, sizeof *images, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedJsonStep step = {&(ReedJsonStep){.key = "textures"}, reed_name_text(images[i].name)};
        if (check_image(review, &step, images[i].image) &&
            !reed_shader_accepts(shader, images[i].name, NULL, &error)) {
            reed_json_report(review->reader, locate(review, &step), "%s", error.message);
        }
    }
}

/// What is wrong within the shader is reported when that is loaded for itself.
static void check_shader(const Review *review) {
    const char *path = reed_name_text(review->material->shader);
    size_t offset = locate(review, &(ReedJsonStep){.key = "shader"});
    ReedPath found;
    ReedError error;
    if (!reed_project_resolve(review->project, path, &found, &error)) {
        reed_json_report(review->reader, offset, "\"shader\" names \"%s\": %s", path,
                         error.message);
        return;
    }

    if (!reed_path_has_suffix(path, ".wgsl")) {
        reed_json_report(review->reader, offset, "\"shader\" names \"%s\", which is no .wgsl file",
                         path);
        return;
    }

    ReedProblems problems = {0};
    ReedShaderData *shader = reed_shader_asset_type.load(review->project, path, &problems);
    if (shader && !(shader->traits & (REED_SHADER_VERTEX | REED_SHADER_SURFACE))) {
        reed_json_report(review->reader, offset, "\"%s\" has neither `fn vertex` nor `fn surface`",
                         path);
    } else if (shader) {
        check_arguments(review, shader);
    }
    reed_shader_asset_type.free(shader);
    reed_problems_free(&problems);
}

static void warn_of_no_shader(const Review *review, const char *field, bool is_given) {
    if (is_given) {
        ReedError warning;
        reed_error_set(&warning, review->reader->file,
                       "\"%s\" is of no use without a \"shader\"; name one, or leave it out",
                       field);
        reed_text_locate(review->reader->source, locate(review, &(ReedJsonStep){.key = field}),
                         &warning.line, &warning.column);
        reed_problems_add(review->reader->problems, REED_LOG_WARNING, &warning);
    }
}

/// Refuses the files that are most often named where their material should be.
static bool check_suffix(const char *path, ReedError *error) {
    ReedAssetKind kind;
    bool is_image = reed_asset_kind_of(NULL, path, &kind) && kind == REED_ASSET_TEXTURE;
    return (!is_image && !reed_path_has_suffix(path, ".wgsl")) ||
           reed_error_set(error, path,
                          "this is no material; make a .material.json file that has it as \"%s\"",
                          is_image ? "base_color_map" : "shader");
}

static void *load(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!check_suffix(path, &error) ||
        !reed_project_read(project, path, FILE_SIZE_LIMIT, &bytes, &error)) {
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
        Review review = {project, &reader, start, &material};
        drop_missing_maps(&review);
        if (material.shader.id != 0) {
            check_shader(&review);
        } else {
            warn_of_no_shader(&review, "shader_only", material.shader_only);
            warn_of_no_shader(&review, "parameters", material.parameters.id != 0);
            warn_of_no_shader(&review, "textures", material.textures.id != 0);
        }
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
