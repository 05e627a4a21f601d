// Cooks the models and images that ship, through the project's cache, and packs the results.
#include "exporting.h"

#include <reed/material.h>

/// So many assets are in memory at once.
#define ASSETS_AT_ONCE 8

/// The share of an export's time that cooking usually takes.
#define PROGRESS_SHARE 0.7f

typedef struct Order {
    ReedName path;
    ReedAssetKind kind;
    ReedAsset asset;
} Order;

typedef struct Cooking {
    Export *export;
    REED_ARRAY(Order) orders;
    ReedMap packed;
} Cooking;

/// An image is cooked apart for each way in which a material uses it.
static void order_maps(Cooking *cooking, const char *path, const ReedMap *shipped) {
    // What is wrong with the material is reported when the whole game is checked.
    const ReedProject *project = cooking->export->project;
    ReedProblems problems = {0};
    ReedMaterial *material = reed_material_asset_type.load(project, path, &problems);
    reed_problems_free(&problems);
    if (!material) {
        return;
    }

    ReedShaderData *shader =
        reed_shader_asset_type.load(project, reed_name_text(material->shader), &problems);
    reed_problems_free(&problems);
    for (ReedMapKind map = 0; map < REED_MAP_COUNT; map++) {
        Order order = {reed_material_map(material, shader, map),
                       reed_material_map_kind(shader, map)};
        ReedPath found;
        if (order.path.id != 0 &&
            reed_project_resolve(project, reed_name_text(order.path), &found, NULL) &&
            reed_map_get(shipped, export_key(reed_project_path_of(project, found.text).text))) {
            REED_ARRAY_PUSH(&cooking->orders, order);
        }
    }
    reed_shader_asset_type.free(shader);
    reed_material_asset_type.free(material);
}

static void take_orders(Cooking *cooking) {
    const Export *export = cooking->export;
    ReedMap shipped = {0};
    REED_ARRAY_EACH(file, &export->files) {
        ReedAssetKind kind;
        if (reed_asset_kind_of(export->host, file->path, &kind)) {
            REED_ARRAY_PUSH(&cooking->orders, (Order){reed_name(file->path), kind});
            reed_map_set(&shipped, export_key(file->path), true);
        }
    }

    REED_ARRAY_EACH(file, &export->files) {
        if (reed_asset_type_of(export->host, file->path) == &reed_material_asset_type) {
            order_maps(cooking, file->path, &shipped);
        }
    }
    reed_map_free(&shipped);
}

static void add_piece(void *user, const char *path, ReedString bytes) {
    Cooking *cooking = user;
    if (!reed_map_set(&cooking->packed, export_key(path), true)) {
        reed_pack_writer_begin(cooking->export->pack, path, REED_PACK_UNLISTED);
        reed_pack_writer_append(cooking->export->pack, bytes);
    }
}

/// A model's image may be wanted alone too, but its buffers and material libraries are not.
static bool is_only_for_models(const char *path) {
    return reed_path_has_suffix(path, ".bin") || reed_path_has_suffix(path, ".glbin") ||
           reed_path_has_suffix(path, ".glbuf") || reed_path_has_suffix(path, ".mtl");
}

static void note_source(void *user, const char *path) {
    Export *export = ((Cooking *)user)->export;
    ReedPath found;
    if (is_only_for_models(path) && reed_project_resolve(export->project, path, &found, NULL)) {
        ReedPath spelt = reed_project_path_of(export->project, found.text);
        reed_map_set(&export->cooked_in, export_key(spelt.text), true);
    }
}

static void serve(Cooking *cooking, ReedAssets *assets, const Order *order) {
    reed_asset_wait(assets, order->asset);
    const ReedError *error = reed_asset_error(assets, order->asset);
    if (error) {
        export_fail(cooking->export, error);
    } else {
        reed_asset_visit_cooked(assets, order->asset,
                                &(ReedCookedVisitor){cooking, add_piece, note_source});
    }
    reed_asset_release(assets, order->asset);
}

void cooking_run(Export *export) {
    Cooking cooking = {export};
    take_orders(&cooking);

    // Loads run ahead on other threads, and are packed in order, so the pack is always the same.
    ReedAssets *assets = reed_assets_create(export->project, export->host, export->jobs);
    uint32_t count = cooking.orders.count;
    for (uint32_t i = 0, started = 0; i < count; i++) {
        for (; started < REED_MIN(i + ASSETS_AT_ONCE, count); started++) {
            Order *next = &cooking.orders.items[started];
            next->asset = reed_asset_load(assets, next->kind, next->path);
        }

        const Order *order = &cooking.orders.items[i];
        if (!export_progress(export, reed_name_text(order->path),
                             PROGRESS_SHARE * (float)i / (float)count)) {
            break;
        }
        serve(&cooking, assets, order);
    }

    reed_assets_destroy(assets);
    REED_ARRAY_FREE(&cooking.orders);
    reed_map_free(&cooking.packed);
}
