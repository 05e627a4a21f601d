/// Gets material files and their maps to the renderer, as render_assets.h does models.
#pragma once

#include <reed/map.h>
#include <reed/material.h>
#include <reed/render_changes.h>

/// Told why an asset cannot be loaded.
typedef void AssetFailure(void *user, ReedName path, const ReedError *error);

typedef struct RenderMaterial {
    ReedName path;
    uint32_t id; ///< The renderer's; zero until it has been handed over, and new with each change.
    uint32_t users;

    ReedMaterial value;
    ReedAsset file, shader_file, maps[REED_MAP_COUNT]; ///< Held while loading.
    ReedName shader_path;
    ReedShaderData *shader; ///< Its own copy; null for none, or for one that failed.
    ReedName map_paths[REED_MAP_COUNT];
    ReedAssetKind map_kinds[REED_MAP_COUNT];
    bool is_loading;
    bool is_edited; ///< Its value is not its file's. It keeps its maps, for the next change.
    size_t sent_ahead;
} RenderMaterial;

typedef struct RenderMaterials {
    ReedAssets *assets;
    AssetFailure *on_failure;
    void *user;

    ReedMap by_path;
    REED_ARRAY(RenderMaterial *) all, loading;
    uint32_t last_id;

    /// What the last hand-over points into, kept until the next.
    REED_ARRAY(ReedAsset) lent;
} RenderMaterials;

void render_materials_free(RenderMaterials *materials);

/// Starts loading it if need be. Release it by lowering `users`.
RenderMaterial *render_materials_acquire(RenderMaterials *materials, ReedName path);

/// See reed_game_set_material.
void render_materials_set(RenderMaterials *materials, ReedName path, const ReedMaterial *value);

/// Starts again on those whose files, shaders or maps have just been reloaded.
void render_materials_reload(RenderMaterials *materials);

/// Starts the maps of the files that have arrived, and reports failures. True when any was started.
bool render_materials_check(RenderMaterials *materials);

/// Whether it waits for nothing but a hand-over.
bool render_material_has_arrived(const RenderMaterials *materials, const RenderMaterial *material);

/// Adds what has arrived to `changes`. True when a material got an id, or a new one.
bool render_materials_hand_over(RenderMaterials *materials, ReedRenderChanges *changes);

void render_materials_evict_unused(RenderMaterials *materials, ReedRenderChanges *changes);
