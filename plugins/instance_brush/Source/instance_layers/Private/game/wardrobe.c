#include "wardrobe.h"

#include <reed/material.h>

static bool is(const Wardrobe *wardrobe, const ReedAssets *assets, int slot, ReedAssetState state) {
    const Held *held = &wardrobe->held[slot];
    return held->path.id != 0 && reed_asset_state(assets, held->asset) == state;
}

static const void *data_of(const Wardrobe *wardrobe, const ReedAssets *assets, int slot) {
    return is(wardrobe, assets, slot, REED_ASSET_READY)
               ? reed_asset_data(assets, wardrobe->held[slot].asset)
               : NULL;
}

static ReedAsset load(const Wardrobe *wardrobe, ReedAssets *assets, int slot, ReedName path) {
    if (slot == HELD_MATERIAL || slot == HELD_SHADER) {
        return reed_asset_load_as(
            assets, slot == HELD_SHADER ? &reed_shader_asset_type : &reed_material_asset_type,
            path);
    }
    const ReedShaderData *shader = data_of(wardrobe, assets, HELD_SHADER);
    return reed_asset_load(assets,
                           slot < HELD_MAPS ? REED_ASSET_MODEL
                                            : reed_material_map_kind(shader, slot - HELD_MAPS),
                           path);
}

/// Returns whether it started a load.
static bool hold(Wardrobe *wardrobe, ReedAssets *assets, int slot, ReedName path) {
    Held *held = &wardrobe->held[slot];
    if (held->path.id == path.id) {
        return false;
    }

    if (held->path.id != 0) {
        reed_asset_release(assets, held->asset);
    }
    *held = (Held){path, path.id != 0 ? load(wardrobe, assets, slot, path) : (ReedAsset){0}};
    wardrobe->look = (Look){wardrobe->look.serial};
    return path.id != 0;
}

static void report(Held *held, const ReedAssets *assets, const char *file, ReedProblems *problems) {
    const ReedError *cause = reed_asset_error(assets, held->asset);
    ReedError error = *cause;
    if (cause->line == 0) {
        reed_error_set(&error, file, "the layer needs \"%s\": %s", reed_name_text(held->path),
                       cause->message);
    }
    reed_problems_add(problems, REED_LOG_ERROR, &error);
    held->is_reported = true;
}

static void make_look(Wardrobe *wardrobe, const ReedAssets *assets) {
    const Held *held = wardrobe->held;
    int model = held[HELD_PLACEHOLDER].path.id != 0 ? HELD_PLACEHOLDER : HELD_MODEL;
    Look *look = &wardrobe->look;
    *look = (Look){look->serial + 1, reed_asset_model(assets, held[model].asset)};

    const ReedMaterial *material = data_of(wardrobe, assets, HELD_MATERIAL);
    if (!material) {
        return;
    }

    const ReedTextureData *maps[REED_MAP_COUNT] = {0};
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        if (is(wardrobe, assets, HELD_MAPS + i, REED_ASSET_READY)) {
            maps[i] = reed_asset_texture(assets, held[HELD_MAPS + i].asset);
        }
    }
    look->has_material = true;
    reed_material_cook(material, data_of(wardrobe, assets, HELD_SHADER), maps, &look->material);
}

bool wardrobe_update(Wardrobe *wardrobe, ReedAssets *assets, const ReedLayerSettings *settings,
                     const char *file, ReedProblems *problems) {
    bool started = hold(wardrobe, assets, HELD_MODEL, settings->model);
    started |= hold(wardrobe, assets, HELD_MATERIAL, settings->material);
    if (wardrobe->look.model) {
        return false;
    }

    bool has_failed = is(wardrobe, assets, HELD_MODEL, REED_ASSET_FAILED);
    started |= hold(wardrobe, assets, HELD_PLACEHOLDER,
                    reed_name(has_failed ? REED_PLACEHOLDER_MODEL : ""));
    const ReedMaterial *material = data_of(wardrobe, assets, HELD_MATERIAL);
    started |= hold(wardrobe, assets, HELD_SHADER, material ? material->shader : (ReedName){0});
    const ReedShaderData *shader = data_of(wardrobe, assets, HELD_SHADER);
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        started |=
            hold(wardrobe, assets, HELD_MAPS + i,
                 material ? reed_material_map(material, shader, (ReedMapKind)i) : (ReedName){0});
    }

    bool is_loading = false;
    for (int i = 0; i < HELD_COUNT; i++) {
        is_loading |= is(wardrobe, assets, i, REED_ASSET_LOADING);
        if (is(wardrobe, assets, i, REED_ASSET_FAILED) && !wardrobe->held[i].is_reported) {
            report(&wardrobe->held[i], assets, file, problems);
        }
    }
    if (!is_loading && settings->model.id != 0) {
        make_look(wardrobe, assets);
    }
    return started;
}

void wardrobe_reload(Wardrobe *wardrobe, ReedAssets *assets) {
    // A shader says how its textures are to be read.
    bool has_new_shader = reed_asset_is_outdated(assets, wardrobe->held[HELD_SHADER].asset);
    for (int i = 0; i < HELD_COUNT; i++) {
        if (has_new_shader && i >= HELD_MAPS) {
            hold(wardrobe, assets, i, (ReedName){0});
        } else if (reed_asset_renew(assets, &wardrobe->held[i].asset)) {
            wardrobe->look = (Look){wardrobe->look.serial};
        }
    }
}

void wardrobe_clear(Wardrobe *wardrobe, ReedAssets *assets) {
    for (int i = 0; i < HELD_COUNT; i++) {
        hold(wardrobe, assets, i, (ReedName){0});
    }
}
