/// The feed's part for appearances and decals.
#pragma once

#include "render_materials.h"

#include <reed/world.h>

typedef struct Feed Feed;

typedef struct ShownDecal {
    RenderMaterial *material; ///< Null for no decal.
    uint32_t sent_id;
} ShownDecal;

typedef struct FeedLooks {
    const ReedColumn *appearances, *decals;
    ReedWatch *appearance_watch, *decal_watch;
    REED_ARRAY(ShownDecal) shown; ///< By entity index.
    ReedBitset unsent_decals;
    uint32_t last_material_id; ///< RenderMaterials.last_id, in the last frame.
    ReedMap warned;
} FeedLooks;

void feed_looks_start(Feed *feed);
void feed_looks_free(FeedLooks *looks);

/// Starts loading the materials that decals now name.
void feed_looks_request_assets(Feed *feed);
void feed_looks_send(Feed *feed, ReedRenderChanges *changes, float progress);
