// Models whose meshes have asked for other materials. Each such combination is a model of its own
// to the feed and the renderer, which shares the geometry of the plain one.
#include "render_assets.h"

#include <reed/hash.h>

static void add_choice(RenderAssets *assets, RenderModel *variant, ReedName name, ReedName path) {
    if (path.id != 0) {
        REED_ARRAY_PUSH(&variant->choices,
                        (MaterialChoice){name, render_materials_acquire(&assets->materials, path)});
    }
}

RenderModel *render_assets_acquire_for(RenderAssets *assets, const ReedMesh *mesh) {
    if (mesh->material.id == 0 && mesh->materials.id == 0) {
        return render_assets_acquire(assets, mesh->model);
    }

    // The high bit keeps it apart from the ids of paths.
    const uint32_t identity[] = {mesh->model.id, mesh->material.id, mesh->materials.id};
    uint64_t key = reed_hash_bytes(identity, sizeof identity, 0) | (uint64_t)1 << 63;
    RenderModel *variant = reed_map_get_pointer(&assets->by_path, key);
    if (!variant) {
        variant = REED_NEW(RenderModel);
        *variant = (RenderModel){mesh->model, .key = key,
                                 .base = render_assets_acquire(assets, mesh->model)};
        add_choice(assets, variant, (ReedName){0}, mesh->material);

        uint32_t count;
        const ReedMeshMaterial *named = reed_list_items(mesh->materials, sizeof *named, &count);
        for (uint32_t i = 0; i < count; i++) {
            add_choice(assets, variant, named[i].name, named[i].material);
        }

        reed_map_set_pointer(&assets->by_path, key, variant);
        REED_ARRAY_PUSH(&assets->variants, variant);
        assets->has_new_variants = true;
    }

    variant->users++;
    return variant;
}

static void warn_of_name(const RenderModel *model, ReedName name) {
    ReedText known = {0};
    REED_ARRAY_EACH(other, &model->material_names) {
        if (other->id != 0) {
            reed_text_format(&known, "%s\"%s\"", known.length > 0 ? ", " : "; it has ",
                             reed_name_text(*other));
        }
    }

    ReedError warning;
    reed_error_set(&warning, reed_name_text(model->path),
                   "a mesh replaces its material \"%s\", but it has none of that name%s",
                   reed_name_text(name), reed_text_string(&known).text);
    reed_log_error(REED_LOG_WARNING, "assets", &warning);
    reed_text_free(&known);
}

/// Later choices win, so that one by name takes the place of the one for all.
static void send(RenderAssets *assets, RenderModel *variant, ReedRenderChanges *changes) {
    const RenderModel *base = variant->base;
    uint32_t *ids = REED_ARENA_NEW(&changes->arena, uint32_t, base->material_names.count + 1);
    REED_ARRAY_EACH(choice, &variant->choices) {
        bool is_used = choice->name.id == 0;
        for (uint32_t i = 0; i < base->material_names.count; i++) {
            if (choice->name.id == 0 ||
                reed_string_like(reed_name_string(choice->name),
                                 reed_name_text(base->material_names.items[i]))) {
                ids[i] = base->is_placeholder ? 0 : choice->material->id;
                is_used = true;
            }
        }

        choice->sent_id = choice->material->id;
        if (!is_used && variant->id == 0 && !base->is_placeholder) {
            warn_of_name(base, choice->name);
        }
    }

    if (variant->id != 0) {
        REED_ARRAY_PUSH(&changes->removed_models, variant->id);
        assets->has_replaced = true;
        variant->replaced_frame = assets->frame;
    }
    variant->id = ++assets->last_id;
    variant->sent_base_id = base->id;
    REED_ARRAY_PUSH(&changes->added_variants, (ReedModelVariant){variant->id, base->id, ids});
}

bool render_variants_hand_over(RenderAssets *assets, ReedRenderChanges *changes) {
    bool has_sent = false;
    REED_ARRAY_EACH(item, &assets->variants) {
        RenderModel *variant = *item;
        bool is_ready = variant->base->id != 0;
        bool is_stale = variant->sent_base_id != variant->base->id;
        REED_ARRAY_EACH(choice, &variant->choices) {
            is_ready &= choice->material->id != 0;
            is_stale |= choice->material->id != choice->sent_id;
        }

        if (is_ready && is_stale) {
            send(assets, variant, changes);
            has_sent = true;
        }
    }
    assets->has_new_variants = false;
    return has_sent;
}

void render_variant_release_parts(RenderModel *variant) {
    variant->base->users--;
    variant->base->last_use = REED_MAX(variant->base->last_use, variant->last_use);
    REED_ARRAY_EACH(choice, &variant->choices) {
        choice->material->users--;
    }
}
