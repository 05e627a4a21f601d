// How models and textures lie in a cache entry.
#include "cache.h"

enum {
    TEXTURE_SIDE_LIMIT = 1 << 14
};

typedef struct ModelSummary {
    uint32_t source_material_count, joint_count;
    ReedBounds bounds;
} ModelSummary;

typedef struct TextureSummary {
    uint64_t key;
    uint32_t width, height, mip_count, format;
} TextureSummary;

void model_write(ReedText *entry, const ReedModelData *model) {
    ModelSummary summary = {model->source_material_count, model->joint_count, model->bounds};
    entry_add(entry, &summary, sizeof summary);
    entry_add(entry, model->positions, model->vertex_count * sizeof *model->positions);
    entry_add(entry, model->vertices, model->vertex_count * sizeof *model->vertices);
    entry_add(entry, model->indices, model->index_count * sizeof *model->indices);
    entry_add(entry, model->meshes, model->mesh_count * sizeof *model->meshes);
    entry_add(entry, model->parts, model->part_count * sizeof *model->parts);
    entry_add(entry, model->materials, model->material_count * sizeof *model->materials);
    entry_add(entry, model->clips, model->clip_count * sizeof *model->clips);
    entry_add(entry, model->strings, model->string_size);
}

static bool fits(uint32_t first, uint32_t count, uint32_t total) {
    return first <= total && count <= total - first;
}

static bool is_valid_mesh(const ReedModelData *model, const ReedMeshData *mesh) {
    bool valid = fits(mesh->first_vertex, mesh->vertex_count, model->vertex_count) &&
                 mesh->material < model->material_count &&
                 (uint32_t)mesh->topology < REED_TOPOLOGY_COUNT && mesh->level_count >= 1 &&
                 mesh->level_count <= REED_MESH_LEVEL_LIMIT;

    for (uint32_t i = 0; valid && i < mesh->level_count; i++) {
        ReedMeshLevel level = mesh->levels[i];
        if (!fits(level.first_index, level.index_count, model->index_count)) {
            return false;
        }
        for (uint32_t j = 0; j < level.index_count; j++) {
            valid &= model->indices[level.first_index + j] < mesh->vertex_count;
        }
    }
    return valid;
}

static bool is_valid_material(const ReedModelData *model, const ReedMaterialData *material) {
    bool valid = material->name < model->string_size &&
                 (uint32_t)material->alpha_mode < REED_ALPHA_MODE_COUNT;
    for (int i = 0; i < REED_MAP_COUNT; i++) {
        const ReedMaterialMap *map = &material->maps[i];
        valid &= (uint32_t)map->wrap_u < REED_WRAP_COUNT && (uint32_t)map->wrap_v < REED_WRAP_COUNT;
    }
    return valid;
}

static bool is_valid_model(const ReedModelData *model) {
    bool valid = model->source_material_count <= model->material_count &&
                 (model->string_size == 0 || model->strings[model->string_size - 1] == '\0');

    for (uint32_t i = 0; i < model->mesh_count; i++) {
        valid &= is_valid_mesh(model, &model->meshes[i]);
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        valid &= model->parts[i].mesh < model->mesh_count;
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        valid &= is_valid_material(model, &model->materials[i]);
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        valid &= model->clips[i].name < model->string_size;
    }
    return valid;
}

bool model_read(EntryReader *reader, ReedModelData *model) {
    ModelSummary summary;
    entry_next_value(reader, &summary, sizeof summary);
    *model = (ReedModelData){.source_material_count = summary.source_material_count,
                             .joint_count = summary.joint_count,
                             .bounds = summary.bounds};

    uint32_t position_count;
    model->positions = entry_next(reader, sizeof *model->positions, &position_count);
    model->vertices = entry_next(reader, sizeof *model->vertices, &model->vertex_count);
    model->indices = entry_next(reader, sizeof *model->indices, &model->index_count);
    model->meshes = entry_next(reader, sizeof *model->meshes, &model->mesh_count);
    model->parts = entry_next(reader, sizeof *model->parts, &model->part_count);
    model->materials = entry_next(reader, sizeof *model->materials, &model->material_count);
    model->clips = entry_next(reader, sizeof *model->clips, &model->clip_count);
    model->strings = entry_next(reader, 1, &model->string_size);

    return !reader->failed && position_count == model->vertex_count && is_valid_model(model);
}

void texture_write(ReedText *entry, const ReedTextureData *texture) {
    TextureSummary summary = {texture->key, texture->width, texture->height, texture->mip_count,
                              texture->format};
    entry_add(entry, &summary, sizeof summary);
    entry_add(entry, texture->texels, reed_texture_mip_offset(texture, texture->mip_count));
}

bool texture_read(EntryReader *reader, ReedTextureData *texture) {
    TextureSummary summary;
    entry_next_value(reader, &summary, sizeof summary);
    if (summary.width - 1 >= TEXTURE_SIDE_LIMIT || summary.height - 1 >= TEXTURE_SIDE_LIMIT ||
        summary.mip_count - 1 >= reed_mip_count(summary.width, summary.height) ||
        summary.format >= REED_TEXEL_FORMAT_COUNT) {
        return false;
    }

    uint32_t size;
    *texture = (ReedTextureData){summary.key,
                                 summary.width,
                                 summary.height,
                                 summary.mip_count,
                                 (ReedTexelFormat)summary.format,
                                 entry_next(reader, 1, &size)};
    return !reader->failed && size == reed_texture_mip_offset(texture, texture->mip_count);
}
