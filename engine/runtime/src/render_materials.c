#include "render_materials.h"

#include "asset_drop.h"
#include "upload_budget.h"

static void take_back_lent(RenderMaterials *materials) {
    REED_ARRAY_EACH(asset, &materials->lent) {
        asset_drop(materials->assets, asset);
    }
    materials->lent.count = 0;
}

/// The last hand-over may still point into the map.
static void lend_map(RenderMaterials *materials, RenderMaterial *material, int map) {
    if (material->maps[map].generation) {
        REED_ARRAY_PUSH(&materials->lent, material->maps[map]);
    }
    material->maps[map] = (ReedAsset){0};
    material->map_paths[map] = (ReedName){0};
}

void render_materials_free(RenderMaterials *materials) {
    REED_ARRAY_EACH(material, &materials->all) {
        asset_drop(materials->assets, &(*material)->file);
        asset_drop(materials->assets, &(*material)->shader_file);
        reed_free((*material)->shader);
        for (int i = 0; i < REED_MAP_COUNT; i++) {
            asset_drop(materials->assets, &(*material)->maps[i]);
        }
        reed_free(*material);
    }

    take_back_lent(materials);
    reed_map_free(&materials->by_path);
    REED_ARRAY_FREE(&materials->all);
    REED_ARRAY_FREE(&materials->loading);
    REED_ARRAY_FREE(&materials->lent);
}

static void await(RenderMaterials *materials, RenderMaterial *material) {
    if (!material->is_loading) {
        material->is_loading = true;
        REED_ARRAY_PUSH(&materials->loading, material);
    }
}

static void load_file(RenderMaterials *materials, RenderMaterial *material) {
    asset_drop(materials->assets, &material->file);
    material->file =
        reed_asset_load_as(materials->assets, &reed_material_asset_type, material->path);
    material->is_edited = false;
    await(materials, material);
}

static void start_maps(RenderMaterials *materials, RenderMaterial *material) {
    for (ReedMapKind i = 0; i < REED_MAP_COUNT; i++) {
        ReedName path = reed_material_map(&material->value, material->shader, i);
        ReedAssetKind kind = reed_material_map_kind(material->shader, i);
        if (path.id == material->map_paths[i].id && kind == material->map_kinds[i]) {
            continue;
        }

        lend_map(materials, material, (int)i);
        material->map_paths[i] = path;
        material->map_kinds[i] = kind;
        if (path.id != 0) {
            material->maps[i] = reed_asset_load(materials->assets, kind, path);
        }
    }
}

static void start_shader(RenderMaterials *materials, RenderMaterial *material) {
    asset_drop(materials->assets, &material->shader_file);
    reed_free(material->shader);
    material->shader = NULL;
    material->shader_path = material->value.shader;
    if (material->shader_path.id != 0) {
        material->shader_file =
            reed_asset_load_as(materials->assets, &reed_shader_asset_type, material->shader_path);
    }
    await(materials, material);
}

static void take_value(RenderMaterials *materials, RenderMaterial *material, ReedMaterial value) {
    material->value = value;
    asset_drop(materials->assets, &material->file);
    await(materials, material);
    if (value.shader.id != material->shader_path.id) {
        start_shader(materials, material);
    }
    start_maps(materials, material);
}

static void reload(RenderMaterials *materials, RenderMaterial *material) {
    const ReedAssets *assets = materials->assets;
    bool has_new_maps = false;
    for (ReedMapKind i = 0; i < REED_MAP_COUNT; i++) {
        if (reed_assets_have_new(assets,
                                 reed_material_map(&material->value, material->shader, i))) {
            lend_map(materials, material, (int)i);
            has_new_maps = true;
        }
    }

    if (has_new_maps) {
        start_maps(materials, material);
        await(materials, material);
    }
    if (reed_assets_have_new(assets, material->shader_path)) {
        start_shader(materials, material);
    }
    if (reed_assets_have_new(assets, material->path) && !material->is_edited) {
        load_file(materials, material);
    }
}

void render_materials_reload(RenderMaterials *materials) {
    REED_ARRAY_EACH(material, &materials->all) {
        reload(materials, *material);
    }
}

static RenderMaterial *add(RenderMaterials *materials, ReedName path) {
    RenderMaterial *material = REED_NEW(RenderMaterial);
    material->path = path;
    reed_map_set_pointer(&materials->by_path, path.id, material);
    REED_ARRAY_PUSH(&materials->all, material);
    return material;
}

RenderMaterial *render_materials_acquire(RenderMaterials *materials, ReedName path) {
    RenderMaterial *material = reed_map_get_pointer(&materials->by_path, path.id);
    if (!material) {
        material = add(materials, path);
        load_file(materials, material);
    }

    material->users++;
    return material;
}

void render_materials_set(RenderMaterials *materials, ReedName path, const ReedMaterial *value) {
    RenderMaterial *material = reed_map_get_pointer(&materials->by_path, path.id);
    if (value) {
        material = material ? material : add(materials, path);
        material->is_edited = true;
        take_value(materials, material, *value);
    } else if (material) {
        load_file(materials, material);
    }
}

/// Returns whether the file has arrived just now.
static bool check_file(RenderMaterials *materials, RenderMaterial *material) {
    if (!material->file.generation ||
        reed_asset_state(materials->assets, material->file) == REED_ASSET_LOADING) {
        return false;
    }

    const ReedMaterial *value = reed_asset_data(materials->assets, material->file);
    if (!value) {
        materials->on_failure(materials->user, material->path,
                              reed_asset_error(materials->assets, material->file));
    }
    take_value(materials, material, value ? *value : reed_material_placeholder());
    return true;
}

/// Returns whether the shader has arrived just now. It says how its textures are to be read.
static bool check_shader(RenderMaterials *materials, RenderMaterial *material) {
    ReedAsset file = material->shader_file;
    if (!file.generation || reed_asset_state(materials->assets, file) == REED_ASSET_LOADING) {
        return false;
    }

    const ReedShaderData *shader = reed_asset_data(materials->assets, file);
    if (shader) {
        material->shader = memcpy(REED_NEW(ReedShaderData), shader, sizeof *shader);
    } else {
        materials->on_failure(materials->user, material->shader_path,
                              reed_asset_error(materials->assets, file));
    }
    asset_drop(materials->assets, &material->shader_file);
    start_maps(materials, material);
    return true;
}

bool render_materials_check(RenderMaterials *materials) {
    bool has_started = false;
    REED_ARRAY_EACH(item, &materials->loading) {
        RenderMaterial *material = *item;
        has_started |= check_file(materials, material);
        has_started |= check_shader(materials, material);

        for (int i = 0; i < REED_MAP_COUNT; i++) {
            ReedAsset *map = &material->maps[i];
            const ReedError *error =
                map->generation ? reed_asset_error(materials->assets, *map) : NULL;
            if (error) {
                materials->on_failure(materials->user, material->map_paths[i], error);
                asset_drop(materials->assets, map);
            }
        }
    }
    return has_started;
}

bool render_material_has_arrived(const RenderMaterials *materials, const RenderMaterial *material) {
    bool has_arrived = !material->file.generation && !material->shader_file.generation;
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        has_arrived &= !material->maps[i].generation ||
                       reed_asset_state(materials->assets, material->maps[i]) == REED_ASSET_READY;
    }
    return has_arrived;
}

static bool maps_fit(const RenderMaterials *materials, RenderMaterial *material,
                     ReedRenderChanges *changes) {
    const ReedTextureData *maps[REED_MAP_COUNT];
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        ReedAsset map = material->maps[i];
        maps[i] = map.generation ? reed_asset_texture(materials->assets, map) : NULL;
    }
    return upload_fits(changes, &material->sent_ahead,
                       (ReedUploadAhead){.textures = maps, REED_MAP_COUNT});
}

static void send(RenderMaterials *materials, RenderMaterial *material, ReedRenderChanges *changes) {
    const ReedTextureData *textures[REED_MAP_COUNT];
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        ReedAsset map = material->maps[i];
        textures[i] = map.generation ? reed_asset_texture(materials->assets, map) : NULL;
        if (!material->is_edited) {
            lend_map(materials, material, i);
        }
    }

    ReedMaterialUpload upload = {++materials->last_id};
    const ReedShaderData *shader =
        material->shader ? reed_arena_copy(&changes->arena, material->shader, sizeof *shader)
                         : NULL;
    reed_material_cook(&material->value, shader, textures, &upload.file);
    REED_ARRAY_PUSH(&changes->added_materials, upload);
    if (material->id != 0) {
        REED_ARRAY_PUSH(&changes->removed_materials, material->id);
    }
    material->id = upload.id;
    material->is_loading = false;
}

bool render_materials_hand_over(RenderMaterials *materials, ReedRenderChanges *changes) {
    take_back_lent(materials);
    uint32_t before = materials->loading.count;
    materials->loading.count = 0;

    for (uint32_t i = 0; i < before; i++) {
        RenderMaterial *material = materials->loading.items[i];
        if (render_material_has_arrived(materials, material) &&
            maps_fit(materials, material, changes)) {
            send(materials, material, changes);
        } else {
            materials->loading.items[materials->loading.count++] = material;
        }
    }
    return materials->loading.count < before;
}

void render_materials_evict_unused(RenderMaterials *materials, ReedRenderChanges *changes) {
    for (uint32_t i = materials->all.count; i-- > 0;) {
        RenderMaterial *material = materials->all.items[i];
        if (material->users == 0 && !material->is_loading && !material->is_edited) {
            REED_ARRAY_PUSH(&changes->removed_materials, material->id);
            reed_map_set_pointer(&materials->by_path, material->path.id, NULL);
            REED_ARRAY_REMOVE_SWAP(&materials->all, i);
            reed_free(material->shader);
            reed_free(material);
        }
    }
}
