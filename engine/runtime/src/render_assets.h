/// Gets the models and the sky that entities name to the renderer: loads each once, hands it over,
/// and takes it back when nothing has used it for a while.
#pragma once

#include "render_materials.h"

#include <reed/visuals.h>

/// A material for those of a model's that have this name; the empty name stands for all.
typedef struct MaterialChoice {
    ReedName name;
    RenderMaterial *material;
    uint32_t sent_id;
} MaterialChoice;

typedef struct RenderModel {
    ReedName path;
    uint32_t id; ///< The renderer's; zero until it has been handed over.
    uint32_t users;

    ReedAsset asset; ///< Held while loading.
    uint32_t coming_id;
    size_t sent_ahead;
    uint64_t last_use;
    uint64_t key; ///< In `by_path`.
    bool is_placeholder;
    uint64_t replaced_frame; ///< When it last got a new id, as its file or a material changed.
    ReedNameArray material_names;

    /// The rest is for a variant, which has another model's geometry.
    struct RenderModel *base;
    REED_ARRAY(MaterialChoice) choices;
    uint32_t sent_base_id;
} RenderModel;

typedef REED_ARRAY(RenderModel *) RenderModels;

typedef struct RenderAssets {
    ReedAssets *assets;
    AssetFailure *on_failure;
    void *user;

    ReedMap by_path;
    RenderModels models, loading, variants;
    RenderMaterials materials;
    uint32_t last_id;
    uint64_t frame;
    bool has_new_variants, forgets_unused;
    bool spreads_uploads;   ///< The next hand-over keeps to a budget.
    bool has_replaced;      ///< The last hand-over gave a model a new id.
    ReedIndexArray retired; ///< Ids of replaced models, which go after their variants.

    ReedName sky_path;
    ReedAsset sky;
    bool sky_changed;
    size_t sky_sent_ahead;

    /// What the last hand-over points into, kept until the next.
    REED_ARRAY(ReedAsset) lent;
} RenderAssets;

void render_assets_free(RenderAssets *assets);

/// Starts loading it if need be. `path` is not empty.
RenderModel *render_assets_acquire(RenderAssets *assets, ReedName path);

/// The same, or the variant that has the mesh's materials.
RenderModel *render_assets_acquire_for(RenderAssets *assets, const ReedMesh *mesh);
void render_assets_release(RenderAssets *assets, RenderModel *model);

/// Each starts loading what nothing shows yet, and returns whether it has arrived.
bool render_assets_preload(RenderAssets *assets, ReedName path);
bool render_assets_preload_material(RenderAssets *assets, ReedName path);

/// The empty name selects the procedural sky.
void render_assets_set_sky(RenderAssets *assets, ReedName path);

/// Starts again on those that have just been reloaded. The old ones show meanwhile.
void render_assets_reload(RenderAssets *assets);

/// Reports failed loads and starts their placeholders, and the maps of materials. True when it
/// started any.
bool render_assets_check(RenderAssets *assets);

/// Adds what has arrived, and what is to go, to `changes`. True when a model got its id.
bool render_assets_hand_over(RenderAssets *assets, ReedRenderChanges *changes);

// For render_assets.c.
bool render_variants_hand_over(RenderAssets *assets, ReedRenderChanges *changes);
void render_variant_release_parts(RenderModel *variant);
