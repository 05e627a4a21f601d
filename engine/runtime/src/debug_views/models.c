// The bounds and edges of models, each found once.
#include "views.h"

/// Of the placeholder that is drawn for a model that cannot be loaded.
#define PLACEHOLDER_BOUNDS ((ReedBounds){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}})

static ModelOutline *outline_of(ReedDebugViews *views, ReedName path) {
    ModelOutline *outline = reed_map_get_pointer(&views->outline_by_path, path.id);
    if (!outline) {
        outline = REED_NEW(ModelOutline);
        outline->path = path;
        reed_map_set_pointer(&views->outline_by_path, path.id, outline);
        REED_ARRAY_PUSH(&views->outlines, outline);
    }
    return outline;
}

/// `edges` may be null.
static void study(ReedDebugViews *views, ReedName path, ReedEdges *edges, bool as_hull) {
    ReedAssets *assets = reed_game_assets(views->game);
    ReedAsset asset = reed_asset_load(assets, REED_ASSET_MODEL, path);
    reed_asset_wait(assets, asset);

    const ReedModelData *model = reed_asset_model(assets, asset);
    ModelOutline *outline = outline_of(views, path);
    outline->bounds = model ? model->bounds : PLACEHOLDER_BOUNDS;
    outline->has_bounds = true;
    if (model && edges) {
        reed_collider_model_edges(model, as_hull, edges);
    }
    reed_asset_release(assets, asset);
}

ReedBounds reed_debug_model_bounds(ReedDebugViews *views, ReedName path) {
    if (path.id == 0) {
        return REED_BOUNDS_EMPTY;
    }

    const ModelOutline *outline = outline_of(views, path);
    if (!outline->has_bounds) {
        study(views, path, NULL, false);
    }
    return outline->bounds;
}

const ReedEdges *model_edges(ReedDebugViews *views, ReedName path, bool as_hull) {
    ModelOutline *outline = outline_of(views, path);
    if (!outline->has_edges[as_hull] && path.id != 0) {
        outline->has_edges[as_hull] = true;
        study(views, path, &outline->edges[as_hull], as_hull);
    }
    return &outline->edges[as_hull];
}

void model_outlines_reload(ReedDebugViews *views) {
    REED_ARRAY_EACH(item, &views->outlines) {
        ModelOutline *outline = *item;
        if (reed_assets_have_new(reed_game_assets(views->game), outline->path)) {
            REED_ARRAY_FREE(&outline->edges[0]);
            REED_ARRAY_FREE(&outline->edges[1]);
            *outline = (ModelOutline){outline->path};
        }
    }
}

void model_outlines_free(ReedDebugViews *views) {
    REED_ARRAY_EACH(outline, &views->outlines) {
        REED_ARRAY_FREE(&(*outline)->edges[0]);
        REED_ARRAY_FREE(&(*outline)->edges[1]);
        reed_free(*outline);
    }
    REED_ARRAY_FREE(&views->outlines);
    reed_map_free(&views->outline_by_path);
}
