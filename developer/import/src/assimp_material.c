// Maps the materials of FBX and OBJ, which are mostly Phong's, onto metallic-roughness.
#include "assimp.h"

#include <assimp/cimport.h>
#include <assimp/material.h>

enum {
    GREEN = 1,
    BLUE = 2,
    ALPHA = 3,
};

typedef struct Source {
    Draft *draft;
    const struct aiScene *scene;
    const struct aiMaterial *material;
    const ReedString *embedded; ///< The scene's textures, copied to outlive it.
} Source;

/// The last three arguments are those of an AI_MATKEY macro.
static float number_or(const Source *source, float fallback, const char *key, unsigned type,
                       unsigned index) {
    float value = fallback;
    unsigned room = 1;
    aiGetMaterialFloatArray(source->material, key, type, index, &value, &room);
    return value;
}

static ReedVec3 color_or(const Source *source, ReedVec3 fallback, const char *key, unsigned type,
                         unsigned index) {
    struct aiColor4D color = {fallback.x, fallback.y, fallback.z, 1};
    aiGetMaterialColor(source->material, key, type, index, &color);
    return reed_vec3(color.r, color.g, color.b);
}

static ReedWrap to_wrap(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? REED_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? REED_WRAP_MIRROR
                                             : REED_WRAP_CLAMP;
}

/// Null bytes when there is none. assimp compares only the last part of a path, and so would take
/// one folder's "color.png" for another's.
static ReedString find_embedded(const Source *source, const char *path) {
    const struct aiScene *scene = source->scene;
    const struct aiTexture *namesake = aiGetEmbeddedTexture(scene, path);
    ReedString bytes = {0};
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(scene->mTextures[i]->mFilename.data, path) == 0) {
            return source->embedded[i];
        }
        bytes = scene->mTextures[i] == namesake ? source->embedded[i] : bytes;
    }
    return bytes;
}

/// Leaves `map` alone when the material has no texture of either type.
static ImageSource find_image(const Source *source, enum aiTextureType type,
                              enum aiTextureType fallback, ReedMaterialMap *map) {
    type = aiGetMaterialTextureCount(source->material, type) > 0 ? type : fallback;
    struct aiString path;
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(source->material, type, 0, &path, NULL, &uv_set, NULL, NULL, modes,
                             NULL) != aiReturn_SUCCESS ||
        path.length == 0) {
        return (ImageSource){0};
    }

    // The transform is for coordinates whose v grows upwards.
    struct aiUVTransform transform = {.mScaling = {1, 1}};
    unsigned size = sizeof transform / sizeof(float);
    aiGetMaterialFloatArray(source->material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&transform,
                            &size);
    *map = (ReedMaterialMap){
        .wrap_u = to_wrap(modes[0]),
        .wrap_v = to_wrap(modes[1]),
        .uv_set = uv_set == 1,
        .u = {transform.mScaling.x, 0, transform.mTranslation.x},
        .v = {0, transform.mScaling.y, 1 - transform.mScaling.y - transform.mTranslation.y},
    };

    ImageSource image = {reed_arena_string(source->draft->arena, reed_string(path.data)),
                         .search = true};
    image.bytes = find_embedded(source, path.data);
    return image;
}

static void read_factors(const Source *source, ReedMaterialData *data) {
    ReedVec3 color = color_or(source, reed_vec3(1, 1, 1), AI_MATKEY_COLOR_DIFFUSE);
    color = color_or(source, color, AI_MATKEY_BASE_COLOR);
    float opacity = number_or(source, 1, AI_MATKEY_OPACITY);
    data->base_color = (ReedColor){color.x, color.y, color.z, opacity};
    data->alpha_mode = opacity < 1 ? REED_ALPHA_BLEND : REED_ALPHA_OPAQUE;
    data->emissive = color_or(source, (ReedVec3){0}, AI_MATKEY_COLOR_EMISSIVE);

    // The inverse of how Blender writes roughness to OBJ. For FBX, assimp gives a roughness.
    float shininess = number_or(source, 0, AI_MATKEY_SHININESS);
    float roughness = shininess > 0 ? 1 - sqrtf(shininess / 1000) : 1;
    data->roughness = number_or(source, roughness, AI_MATKEY_ROUGHNESS_FACTOR);
    data->metallic = number_or(source, 0, AI_MATKEY_METALLIC_FACTOR);

    // Blender's FBX holds metalness as reflectivity. Other programs mean something else by it.
    if (assimp_is_from_blender(source->scene)) {
        data->metallic = number_or(source, data->metallic, AI_MATKEY_REFLECTIVITY);
    }
}

static void find_images(const Source *source, ReedMaterialData *data, MapSource *maps) {
    ReedMaterialMap *base = &data->maps[REED_MAP_BASE_COLOR];
    maps[REED_MAP_BASE_COLOR].channels[ALPHA] =
        find_image(source, aiTextureType_OPACITY, aiTextureType_OPACITY, base);
    maps[REED_MAP_BASE_COLOR].image =
        find_image(source, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE, base);

    ReedMaterialMap *surface = &data->maps[REED_MAP_METALLIC_ROUGHNESS];
    bool blender = assimp_is_from_blender(source->scene);
    maps[REED_MAP_METALLIC_ROUGHNESS].channels[BLUE] =
        find_image(source, aiTextureType_METALNESS, aiTextureType_METALNESS, surface);
    maps[REED_MAP_METALLIC_ROUGHNESS].channels[GREEN] =
        find_image(source, aiTextureType_DIFFUSE_ROUGHNESS,
                   blender ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS, surface);

    MapSource *normal = &maps[REED_MAP_NORMAL];
    normal->image = find_image(source, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA,
                               &data->maps[REED_MAP_NORMAL]);
    if (!normal->image.name) {
        normal->may_be_height = true;
        normal->image = find_image(source, aiTextureType_HEIGHT, aiTextureType_HEIGHT,
                                   &data->maps[REED_MAP_NORMAL]);
    }

    maps[REED_MAP_OCCLUSION].image =
        find_image(source, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP,
                   &data->maps[REED_MAP_OCCLUSION]);
    maps[REED_MAP_EMISSIVE].image =
        find_image(source, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE,
                   &data->maps[REED_MAP_EMISSIVE]);
}

/// In these formats a texture takes the place of its factor, where glTF multiplies the two.
static void yield_to_images(ReedMaterialData *data, const MapSource *maps) {
    if (maps[REED_MAP_BASE_COLOR].image.name) {
        data->base_color = (ReedColor){1, 1, 1, data->base_color.a};
    }
    if (maps[REED_MAP_BASE_COLOR].channels[ALPHA].name) {
        data->base_color.a = data->base_color.a > 0 ? data->base_color.a : 1;
        data->alpha_mode = data->base_color.a < 1 ? REED_ALPHA_BLEND : REED_ALPHA_CUTOUT;
        data->flags |= REED_MATERIAL_TWO_SIDED;
    }
    if (maps[REED_MAP_METALLIC_ROUGHNESS].channels[GREEN].name) {
        data->roughness = 1;
    }
    if (maps[REED_MAP_METALLIC_ROUGHNESS].channels[BLUE].name) {
        data->metallic = 1;
    }
    if (maps[REED_MAP_EMISSIVE].image.name && reed_vec3_length(data->emissive) == 0) {
        data->emissive = reed_vec3(1, 1, 1);
    }
}

static uint32_t add_material(const Source *source, const char *name) {
    ReedMaterialData data = reed_material_default();
    MapSource maps[REED_MAP_COUNT] = {0};
    read_factors(source, &data);
    find_images(source, &data, maps);
    yield_to_images(&data, maps);

    uint32_t index = draft_add_material(source->draft, name, data);
    for (ReedMapKind kind = 0; kind < REED_MAP_COUNT; kind++) {
        maps[kind].material = index;
        maps[kind].kind = kind;
        REED_ARRAY_PUSH(&source->draft->maps, maps[kind]);
    }
    return index;
}

const uint32_t *assimp_add_materials(Draft *draft, const struct aiScene *scene) {
    ReedString *embedded = REED_ARENA_NEW(draft->arena, ReedString, scene->mNumTextures);
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        // A texture with no height is an image file, `mWidth` bytes long.
        const struct aiTexture *texture = scene->mTextures[i];
        if (texture->mHeight == 0 && texture->mWidth > 0) {
            embedded[i] = (ReedString){
                reed_arena_copy(draft->arena, texture->pcData, texture->mWidth), texture->mWidth};
        }
    }

    // The file's own materials come first, and then the one that assimp makes up.
    uint32_t *indices = REED_ARENA_NEW(draft->arena, uint32_t, scene->mNumMaterials);
    for (int made_up = 0; made_up <= 1; made_up++) {
        draft->source_material_count = draft->materials.count;
        for (uint32_t i = 0; i < scene->mNumMaterials; i++) {
            struct aiString name = {0};
            aiGetMaterialString(scene->mMaterials[i], AI_MATKEY_NAME, &name);
            if ((strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0) == made_up) {
                Source source = {draft, scene, scene->mMaterials[i], embedded};
                indices[i] = add_material(&source, name.data);
            }
        }
    }
    return indices;
}
