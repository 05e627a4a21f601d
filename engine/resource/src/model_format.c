// How models and textures lie in a cache entry.
#include "cache.h"

#include <reed/image.h>

typedef struct ModelSummary {
    uint32_t source_material_count, bone_count;
    ReedBounds bounds;
} ModelSummary;

typedef struct TextureSummary {
    uint64_t key;
    uint32_t width, height, mip_count, format;
    uint32_t compression, unused;
} TextureSummary;

/// Calls `X` with each of a model's arrays and its count, in the order that they are stored.
#define MODEL_ARRAYS(X) \
    X(positions, vertex_count) \
    X(vertices, vertex_count) \
    X(indices, index_count) \
    X(meshes, mesh_count) \
    X(parts, part_count) \
    X(materials, material_count) \
    X(strings, string_size) \
    X(lights, light_count) \
    X(nodes, node_count) \
    X(morphs, morph_count) \
    X(skins, skin_count) \
    X(joints, joint_count) \
    X(deformers, deformer_count) \
    X(influences, influence_count) \
    X(deltas, delta_count) \
    X(clips, clip_count) \
    X(channels, channel_count) \
    X(key_times, key_time_count) \
    X(key_values, key_value_count)

void model_write(ReedText *entry, const ReedModelData *model) {
    ModelSummary summary = {model->source_material_count, model->bone_count, model->bounds};
    entry_add(entry, &summary, sizeof summary);

#define WRITE(array, count) entry_add(entry, model->array, model->count * sizeof *model->array);
    MODEL_ARRAYS(WRITE)
#undef WRITE
}

bool model_read(EntryReader *reader, ReedModelData *model) {
    ModelSummary summary;
    entry_next_value(reader, &summary, sizeof summary);
    *model = (ReedModelData){.source_material_count = summary.source_material_count,
                             .bone_count = summary.bone_count,
                             .bounds = summary.bounds};

    // Two arrays share a count, so the first is measured on a copy of the reader.
    EntryReader ahead = *reader;
    uint32_t position_count;
    entry_next(&ahead, sizeof *model->positions, &position_count);

#define READ(array, count) model->array = entry_next(reader, sizeof *model->array, &model->count);
    MODEL_ARRAYS(READ)
#undef READ

    return !reader->failed && position_count == model->vertex_count && model_is_valid(model);
}

void texture_write(ReedText *entry, const ReedTextureData *texture) {
    TextureSummary summary = {texture->key,       texture->width,  texture->height,
                              texture->mip_count, texture->format, texture->compression};
    entry_add(entry, &summary, sizeof summary);
    entry_add(entry, texture->texels, reed_texture_size(texture));
}

bool texture_read(EntryReader *reader, ReedTextureData *texture) {
    TextureSummary summary;
    entry_next_value(reader, &summary, sizeof summary);
    if (summary.width - 1 >= REED_IMAGE_SIZE_LIMIT || summary.height - 1 >= REED_IMAGE_SIZE_LIMIT ||
        summary.mip_count - 1 >= reed_mip_count(summary.width, summary.height) ||
        summary.format >= REED_TEXEL_FORMAT_COUNT ||
        summary.compression >= REED_COMPRESSION_COUNT ||
        (summary.compression && summary.format == REED_TEXEL_RGBA16F)) {
        return false;
    }

    uint32_t size;
    *texture = (ReedTextureData){summary.key,
                                 summary.width,
                                 summary.height,
                                 summary.mip_count,
                                 (ReedTexelFormat)summary.format,
                                 entry_next(reader, 1, &size),
                                 (ReedCompression)summary.compression};
    return !reader->failed && size == reed_texture_size(texture);
}
