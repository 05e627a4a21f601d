#include "pass_assets.h"

enum {
    DISC_SIDE = 64,

    /// A finer mesh emits from a coarser level of detail.
    MESH_TRIANGLE_LIMIT = 20000
};

static Picture create_picture(const PassAssets *assets, uint64_t key, ReedTexture texture) {
    Picture picture = {key};
    REED_BIND(assets->gpu, &picture.bindings, assets->picture_layout, {.texture = texture},
              {.sampler = reed_sampler_get(assets->gpu, &(ReedSamplerDesc){0})});
    return picture;
}

static void destroy_picture(const PassAssets *assets, const Picture *picture) {
    reed_bindings_destroy(assets->gpu, picture->bindings);
    reed_render_texture_release(assets->materials, picture->key);
}

/// White, with an alpha of (1 - r²)², which averages a twelfth of pi over its square.
static void draw_disc(uint8_t *texels, uint32_t side) {
    for (uint32_t i = 0; i < side * side; i++, texels += 4) {
        uint32_t row = i / side;
        float x = ((float)(i % side) + 0.5f) / (float)side * 2 - 1;
        float y = ((float)row + 0.5f) / (float)side * 2 - 1;
        float inside = fmaxf(1 - x * x - y * y, 0);

        memset(texels, UINT8_MAX, 3);
        texels[3] = (uint8_t)lroundf((side > 1 ? inside * inside : REED_PI / 12) * UINT8_MAX);
    }
}

void pass_assets_create(PassAssets *assets, ReedGpu *gpu, ReedRenderMaterials *materials) {
    *assets = (PassAssets){gpu, materials, REED_LAYOUT(gpu, REED_SLOT_TEXTURE, REED_SLOT_SAMPLER)};

    uint8_t texels[2 * DISC_SIDE * DISC_SIDE * 4];
    ReedTextureData disc = {
        0, DISC_SIDE, DISC_SIDE, reed_mip_count(DISC_SIDE, DISC_SIDE), REED_TEXEL_RGBA8, texels};
    for (uint32_t mip = 0; mip < disc.mip_count; mip++) {
        draw_disc(texels + reed_texture_mip_offset(&disc, mip), reed_mip_side(DISC_SIDE, mip));
    }
    assets->disc_texture = reed_texture_upload(gpu, &disc);
    assets->disc = create_picture(assets, 0, assets->disc_texture);
}

void pass_assets_destroy(PassAssets *assets) {
    reed_bindings_destroy(assets->gpu, assets->disc.bindings);
    reed_texture_destroy(assets->gpu, assets->disc_texture);
    REED_ARRAY_EACH(picture, &assets->pictures) {
        destroy_picture(assets, picture);
    }
    REED_ARRAY_FREE(&assets->pictures);
    REED_ARRAY_FREE(&assets->surfaces);
    REED_ARRAY_FREE(&assets->triangles);
}

ReedBindings pass_assets_picture(PassAssets *assets, const ReedTextureData *texture) {
    if (!texture) {
        return assets->disc.bindings;
    }

    uint32_t i = 0;
    while (i < assets->pictures.count && assets->pictures.items[i].key != texture->key) {
        i++;
    }
    if (i == assets->pictures.count) {
        ReedTexture shared = reed_render_texture_acquire(assets->materials, texture);
        REED_ARRAY_PUSH(&assets->pictures, create_picture(assets, texture->key, shared));
    }
    assets->pictures.items[i].is_used = true;
    return assets->pictures.items[i].bindings;
}

/// Adds each triangle with the running total of area as its `share`, and returns that total.
static double add_part(PassAssets *assets, const ReedModelData *model, ReedPose rest,
                       const ReedPartData *part, double area) {
    const ReedMeshData *mesh = &model->meshes[part->mesh];
    const ReedMeshLevel *level = mesh->levels;
    while (level + 1 < mesh->levels + mesh->level_count &&
           level->index_count / 3 > MESH_TRIANGLE_LIMIT) {
        level++;
    }

    // A mirror turns a triangle over, and with it the way that particles leave.
    bool is_mirrored = reed_affine_determinant(&part->transform) < 0;
    for (uint32_t i = 0; mesh->topology == REED_TOPOLOGY_TRIANGLES && i < level->index_count;
         i += 3) {
        ReedVec3 corners[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = model->indices[level->first_index + i + corner];
            corners[is_mirrored ? 2 - corner : corner] =
                reed_model_posed_point(model, rest, part, vertex);
        }

        area += reed_vec3_length(reed_vec3_cross(reed_vec3_subtract(corners[1], corners[0]),
                                                 reed_vec3_subtract(corners[2], corners[0])));
        REED_ARRAY_PUSH(&assets->triangles,
                        (GpuTriangle){corners[0], (float)area, reed_vec4(corners[1], 0),
                                      reed_vec4(corners[2], 0)});
    }
    return area;
}

void pass_assets_keep_surface(PassAssets *assets, ReedName path, const ReedModelData *model) {
    REED_ARRAY_EACH(surface, &assets->surfaces) {
        if (surface->path.id == path.id && surface->version == (uintptr_t)model) {
            surface->is_used = true;
            return;
        }
        if (surface->path.id == path.id) {
            surface->path = (ReedName){0};
        }
    }

    ReedArena arena = {0};
    ReedPose rest = reed_model_make_rest_pose(model, &arena);
    uint32_t first = assets->triangles.count;
    double area = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        area = add_part(assets, model, rest, &model->parts[i], area);
    }
    reed_arena_free(&arena);

    for (uint32_t i = first; i < assets->triangles.count && area > 0; i++) {
        assets->triangles.items[i].share /= (float)area;
    }

    REED_ARRAY_PUSH(&assets->surfaces, (Surface){path, first, assets->triangles.count - first,
                                                 (uintptr_t)model, true});
    assets->triangles_changed = true;
}

Surface pass_assets_find_surface(const PassAssets *assets, ReedName path) {
    REED_ARRAY_EACH(surface, &assets->surfaces) {
        if (surface->path.id == path.id) {
            return *surface;
        }
    }
    return (Surface){0};
}

static void sweep_surfaces(PassAssets *assets) {
    GpuTriangle *triangles = assets->triangles.items;
    uint32_t kept = 0;
    assets->triangles.count = 0;

    REED_ARRAY_EACH(surface, &assets->surfaces) {
        if (!surface->is_used) {
            continue;
        }

        uint32_t first = assets->triangles.count;
        if (surface->first != first) {
            memmove(triangles + first, triangles + surface->first,
                    surface->count * sizeof *triangles);
            assets->triangles_changed = true;
        }
        assets->triangles.count += surface->count;
        assets->surfaces.items[kept++] =
            (Surface){surface->path, first, surface->count, surface->version};
    }
    assets->surfaces.count = kept;
}

void pass_assets_sweep(PassAssets *assets) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(picture, &assets->pictures) {
        if (picture->is_used) {
            picture->is_used = false;
            assets->pictures.items[kept++] = *picture;
        } else {
            destroy_picture(assets, picture);
        }
    }
    assets->pictures.count = kept;
    sweep_surfaces(assets);
}
