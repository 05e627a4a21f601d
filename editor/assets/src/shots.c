#include "shots.h"

#include <reed/hash.h>
#include <reed/material.h>
#include <reed/transform.h>

/// Raise this when pictures come to look different, so that the cache's are made again.
#define LOOK_VERSION 1

/// A prefab with more meshes shows its first.
#define PROP_LIMIT 1000

/// Props are scaled to this many metres from corner to corner, and seen from that far away.
#define STAGE_SIZE 4.0f

/// The share of the picture that their box may fill.
#define FILL 0.94f

#define VIEW_DEGREES ((ReedVec3){-22, 32, 0})
#define SUN_DEGREES ((ReedVec3){-42, -12, 0})

bool shot_suits(const char *kind) {
    return strcmp(kind, "texture") == 0 || strcmp(kind, "model") == 0 ||
           strcmp(kind, "prefab") == 0 || strcmp(kind, "material") == 0;
}

static uint64_t hash_file(const ReedCatalog *catalog, ReedName path, uint64_t seed) {
    const ReedDocument *document = reed_editor_find_document(catalog->editor, path);
    if (document && reed_document_info(document).form == REED_TYPE(ReedMaterial)) {
        ReedMaterial value;
        reed_document_read(document, REED_DOCUMENT_DATA, REED_TYPE(ReedMaterial), &value);
        if (reed_document_info(document).is_modified) {
            return reed_type_hash(REED_TYPE(ReedMaterial), &value, seed);
        }
    }

    const ReedCatalogEntry *entry = reed_catalog_find(catalog, reed_name_text(path));
    uint64_t facts[] = {entry ? entry->info.size : 0, entry ? (uint64_t)entry->info.modified : 0};
    return reed_hash_bytes(facts, sizeof facts, seed);
}

/// Any of them may be a material's, or be included by one that is.
static uint64_t hash_shaders(const ReedCatalog *catalog, uint64_t seed) {
    REED_ARRAY_EACH(entry, &catalog->shown.entries) {
        if (reed_path_has_suffix(entry->name, reed_shader_asset_type.suffixes[0])) {
            seed = reed_hash_bytes(&entry->info.modified, sizeof entry->info.modified, seed);
        }
    }
    return seed;
}

/// A material looks otherwise when its shader or one of its maps does.
static uint64_t hash_material(const ReedCatalog *catalog, ReedName path, uint64_t seed) {
    ReedProblems problems = {0};
    ReedMaterial *material =
        path.id != 0 ? reed_material_asset_type.load(reed_editor_project(catalog->editor),
                                                     reed_name_text(path), &problems)
                     : NULL;
    if (material) {
        seed = hash_file(catalog, material->shader, seed);
        for (ReedMapKind i = 0; i < REED_MAP_COUNT; i++) {
            seed = hash_file(catalog, reed_material_map(material, NULL, i), seed);
        }
        reed_material_asset_type.free(material);
    }
    reed_problems_free(&problems);
    return hash_file(catalog, path, seed);
}

static uint64_t hash_prop(const ReedCatalog *catalog, const Prop *prop, uint64_t seed) {
    seed = reed_type_hash(REED_TYPE(ReedMesh), &prop->mesh, seed);
    seed = prop->mesh.material.id != 0 || prop->mesh.materials.id != 0 ? hash_shaders(catalog, seed)
                                                                       : seed;
    seed = reed_hash_bytes(&prop->place, sizeof prop->place, seed);
    seed = hash_file(catalog, prop->mesh.model, hash_material(catalog, prop->mesh.material, seed));

    uint32_t count;
    const ReedMeshMaterial *named = reed_list_items(prop->mesh.materials, sizeof *named, &count);
    for (uint32_t i = 0; i < count; i++) {
        seed = hash_material(catalog, named[i].material, seed);
    }
    return seed;
}

static bool is_active(const ReedDocumentEntity *entity) {
    while (entity && entity->is_active) {
        entity = entity->parent;
    }
    return !entity;
}

/// The document gives what the prefab looks like with none of its scripts being run.
static void add_prefab(Shot *shot, ReedEditor *editor) {
    const char *path = reed_name_text(shot->path);
    bool was_open = reed_editor_find_document(editor, shot->path) != NULL;
    ReedDocument *document = reed_editor_open_file(editor, path, NULL);
    if (!document) {
        return;
    }

    for (const ReedDocumentEntity *entity = reed_document_first(document);
         entity && shot->props.count < PROP_LIMIT; entity = reed_document_next(entity, NULL)) {
        Prop prop = {0};
        if (reed_document_read(document, entity->id, REED_TYPE(ReedMesh), &prop.mesh) &&
            prop.mesh.model.id != 0 && is_active(entity)) {
            prop.place = reed_document_world_transform(document, entity->id);
            REED_ARRAY_PUSH(&shot->props, prop);
        }
    }
    if (!was_open) {
        reed_editor_close(editor, document);
    }
}

void shot_plan(Shot *shot, ReedCatalog *catalog, ReedName path) {
    const char *kind =
        reed_file_type_of(reed_editor_host(catalog->editor), reed_name_text(path)).kind;
    *shot = (Shot){path};
    if (strcmp(kind, "texture") == 0) {
        shot->key = hash_file(catalog, path, LOOK_VERSION) | 1;
        return;
    }

    if (strcmp(kind, "prefab") == 0) {
        add_prefab(shot, catalog->editor);
    } else {
        bool is_model = strcmp(kind, "model") == 0;
        Prop prop = {.place = REED_AFFINE_IDENTITY};
        reed_type_initialize(REED_TYPE(ReedMesh), &prop.mesh);
        prop.mesh.model = is_model ? path : reed_name("builtin:sphere");
        prop.mesh.material = is_model ? (ReedName){0} : path;
        REED_ARRAY_PUSH(&shot->props, prop);
    }
    REED_ARRAY_EACH(prop, &shot->props) {
        shot->key = hash_prop(catalog, prop, shot->key + LOOK_VERSION) | 1;
    }
}

/// Light has no upper limit, so it is squeezed below one. It is never negative.
static uint8_t encode_half(uint16_t half) {
    enum {
        MANTISSA_BITS = 10,
        EXPONENT_BIAS = 15
    };
    float light = ldexpf((float)((half & ((1 << MANTISSA_BITS) - 1)) | 1 << MANTISSA_BITS),
                         (half >> MANTISSA_BITS) - EXPONENT_BIAS - MANTISSA_BITS);
    return (uint8_t)lrintf(UINT8_MAX * reed_linear_to_srgb(light / (1 + light)));
}

/// Takes the largest mip that fits. A small image is enlarged, to keep its pixels sharp.
static ReedImage shrink(const ReedTextureData *texture) {
    uint32_t side = REED_MAX(texture->width, texture->height);
    uint32_t mip = 0;
    while (mip + 1 < texture->mip_count && reed_mip_side(side, mip) > THUMBNAIL_SIZE) {
        mip++;
    }

    uint32_t width = reed_mip_side(texture->width, mip);
    uint32_t zoom = REED_MAX(THUMBNAIL_SIZE / side, 1);
    const uint8_t *texels =
        (const uint8_t *)texture->texels + reed_texture_mip_offset(texture, mip);
    ReedImage image = reed_image_create(width * zoom, reed_mip_side(texture->height, mip) * zoom);

    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const uint8_t *texel =
                texels + ((size_t)(y / zoom) * width + x / zoom) * reed_texel_size(texture->format);
            uint8_t *pixel = memcpy(reed_image_pixel(&image, x, y), texel, 4);
            for (int i = 0; i < 4 && texture->format == REED_TEXEL_RGBA16F; i++) {
                pixel[i] = i < 3 ? encode_half(((const uint16_t *)texel)[i]) : UINT8_MAX;
            }
        }
    }
    return image;
}

static void build_stage(Stage *stage, ReedGame *studio, ReedGpu *gpu) {
    ReedRenderSettings settings;
    reed_type_initialize(REED_TYPE(ReedRenderSettings), &settings);
    settings.quality = REED_QUALITY_LOWEST;
    settings.antialiasing = REED_ANTIALIASING_FXAA;
    settings.scale = 1;
    settings.shadow_size = 64;
    settings.anisotropy = 4;
    settings.lod_error = 0.25f;
    stage->renderer = reed_renderer_create(gpu, &settings);

    ReedWorld *world = reed_game_world(studio);
    ReedEntity sun = reed_scene_create_entity(world, &(ReedEntityDesc){"Sun"});
    REED_WRITE(world, sun, ReedTransform)->rotation = reed_quat_from_degrees(SUN_DEGREES);
    REED_ADD(world, sun, ReedLight)->type = REED_LIGHT_DIRECTIONAL;

    // The view is downwards and has no perspective, so the ground is all of the backdrop.
    ReedEnvironment *sky = REED_ADD(world, sun, ReedEnvironment);
    sky->zenith = (ReedColor){0.17f, 0.19f, 0.23f, 1};
    sky->horizon = (ReedColor){0.14f, 0.15f, 0.17f, 1};
    sky->ground = (ReedColor){0.058f, 0.061f, 0.069f, 1};
    sky->clouds = 0;
    sky->ambient = 2.5f;
}

/// The box around the props along the camera's axes. A ball needs no room for its box's corners.
static ReedBounds measure(const Shot *shot, const ReedAssets *assets, ReedQuat view) {
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    ReedAffine to_view =
        reed_affine_compose((ReedVec3){0}, reed_quat_inverse(view), reed_vec3(1, 1, 1));
    REED_ARRAY_EACH(prop, &shot->props) {
        const ReedModelData *model = reed_asset_model(assets, prop->model);
        if (!model) {
            continue;
        }

        bool is_ball = prop->mesh.material.id == shot->path.id;
        ReedAffine matrix = is_ball ? prop->place : reed_affine_multiply(&to_view, &prop->place);
        bounds = reed_bounds_join(bounds, reed_bounds_transform(model->bounds, &matrix));
    }
    return bounds;
}

/// False when there is nothing to see.
static bool put_on_stage(Shot *shot, ReedGame *studio) {
    ReedQuat view = reed_quat_from_degrees(VIEW_DEGREES);
    ReedBounds bounds = measure(shot, reed_game_assets(studio), view);
    float scale = STAGE_SIZE / reed_vec3_distance(bounds.min, bounds.max);
    if (reed_bounds_is_empty(bounds) || !isnormal(scale)) {
        return false;
    }

    ReedWorld *world = reed_game_world(studio);
    ReedVec3 middle = reed_quat_rotate(view, reed_bounds_center(bounds));
    ReedAffine fit = reed_affine_compose(reed_vec3_scale(middle, -scale), REED_QUAT_IDENTITY,
                                         reed_vec3(scale, scale, scale));
    REED_ARRAY_EACH(prop, &shot->props) {
        if (reed_asset_model(reed_game_assets(studio), prop->model)) {
            ReedAffine place = reed_affine_multiply(&fit, &prop->place);
            prop->entity = reed_scene_create_entity(world, &(ReedEntityDesc){0});
            *REED_ADD(world, prop->entity, ReedMesh) = prop->mesh;
            reed_entity_set_world_transform(world, prop->entity, &place);
        }
    }
    reed_scene_settle(world);

    float extent = fmaxf(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    ReedRenderCamera camera = {reed_quat_rotate(view, reed_vec3(0, 0, STAGE_SIZE)), view,
                               .orthographic_height = fmaxf(extent * scale / FILL, 0.01f),
                               .near = STAGE_SIZE / 4, .far = 2 * STAGE_SIZE};
    reed_game_set_view(studio, &camera);
    return true;
}

/// A thumbnail looks the same whatever the project's render settings are.
static void hand_over(Stage *stage, ReedGame *studio) {
    ReedRenderChanges changes = *reed_game_hand_over(studio);
    changes.settings = NULL;
    reed_renderer_apply(stage->renderer, &changes);
}

/// Nothing stays loaded, so a file that changes is read again, and a thousand take no more memory.
static void clear_stage(const Shot *shot, Stage *stage, ReedGame *studio) {
    REED_ARRAY_EACH(prop, &shot->props) {
        reed_entity_destroy(reed_game_world(studio), prop->entity);
    }
    reed_scene_settle(reed_game_world(studio));
    reed_game_forget_unused_assets(studio);
    hand_over(stage, studio);
    stage->holder = NULL;
}

static bool photograph(Shot *shot, Stage *stage, ReedGame *studio, ReedGpu *gpu, ReedImage *image) {
    if (!stage->renderer) {
        build_stage(stage, studio, gpu);
    }
    if (!stage->holder && !put_on_stage(shot, studio)) {
        return true;
    }

    stage->holder = shot;
    hand_over(stage, studio);
    if (reed_assets_are_loading(reed_game_assets(studio))) {
        return false;
    }

    reed_renderer_draw(stage->renderer, THUMBNAIL_SIZE, THUMBNAIL_SIZE, (ReedTexture){0});
    reed_renderer_read_picture(stage->renderer, image);
    clear_stage(shot, stage, studio);
    return true;
}

static void start(Shot *shot, ReedAssets *assets) {
    shot->is_started = true;
    if (shot->props.count == 0) {
        shot->texture = reed_asset_load(assets, REED_ASSET_TEXTURE, shot->path);
    }
    REED_ARRAY_EACH(prop, &shot->props) {
        prop->model = reed_asset_load(assets, REED_ASSET_MODEL, prop->mesh.model);
    }
}

bool shot_advance(Shot *shot, ReedCatalog *catalog, Stage *stage, ReedGpu *gpu, ReedImage *image) {
    ReedGame *studio = catalog_studio(catalog, NULL);
    if (!studio) {
        return true;
    }

    ReedAssets *assets = reed_game_assets(studio);
    if (!shot->is_started) {
        start(shot, assets);
    }
    reed_assets_update(assets);

    if (shot->props.count == 0) {
        const ReedTextureData *texture = reed_asset_texture(assets, shot->texture);
        *image = texture ? shrink(texture) : *image;
        return reed_asset_state(assets, shot->texture) != REED_ASSET_LOADING;
    }

    bool is_ready = !stage->holder || stage->holder == shot;
    REED_ARRAY_EACH(prop, &shot->props) {
        is_ready &= reed_asset_state(assets, prop->model) != REED_ASSET_LOADING;
    }
    return is_ready && photograph(shot, stage, studio, gpu, image);
}

void shot_free(Shot *shot, ReedCatalog *catalog) {
    if (shot->is_started && shot->props.count == 0) {
        reed_asset_release(reed_game_assets(catalog->studio), shot->texture);
    }
    for (uint32_t i = 0; shot->is_started && i < shot->props.count; i++) {
        reed_asset_release(reed_game_assets(catalog->studio), shot->props.items[i].model);
    }
    REED_ARRAY_FREE(&shot->props);
    *shot = (Shot){0};
}
