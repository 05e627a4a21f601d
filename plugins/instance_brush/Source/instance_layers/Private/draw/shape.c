#include "shape.h"

/// Keeps the bend of a flat model finite.
#define LOWEST_TOP 0.001f

/// A write to a buffer starts and ends at a multiple of this.
#define WRITE_ALIGNMENT 4

static ReedBuffer upload(ReedGpu *gpu, const char *label, uint32_t usage, const void *data,
                         size_t size) {
    ReedBuffer buffer = reed_buffer_create(gpu, label, usage, size);
    reed_buffer_write(gpu, buffer, 0, data, size);
    return buffer;
}

static void measure(Shape *shape, const Merged *merged) {
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    REED_ARRAY_EACH(position, &merged->positions) {
        bounds = reed_bounds_include(bounds, *position);
    }

    shape->center = reed_bounds_center(bounds);
    shape->top = fmaxf(bounds.max.y, LOWEST_TOP);
    REED_ARRAY_EACH(position, &merged->positions) {
        shape->radius = fmaxf(shape->radius, reed_vec3_distance(*position, shape->center));
    }
}

static void add_part(Shape *shape, ReedRenderMaterial *material) {
    ReedMaterialTraits traits = reed_render_material_traits(material);
    Finish finish = traits.is_bumped   ? FINISH_BUMPED
                    : traits.is_mapped ? FINISH_MAPPED
                                       : FINISH_PLAIN;
    REED_ARRAY_PUSH(&shape->parts,
                    (ShapePart){material, {finish, traits.uses_alpha, traits.is_two_sided}});
    shape->has_shader |= traits.has_shader;
    shape->moves_vertices |= traits.moves_vertices;
    shape->reach = fmaxf(shape->reach, traits.reach);
}

/// Also adds the indices of a batch of flecks.
static ReedBuffer upload_templates(ReedGpu *gpu, Merged *merged) {
    REED_ARRAY(ReedIndirectDraw) draws = {0};
    REED_ARRAY_EACH(part, &merged->parts) {
        for (const ReedMeshLevel *level = part->levels; level < part->levels + merged->level_count;
             level++) {
            REED_ARRAY_PUSH(&draws, (ReedIndirectDraw){level->index_count, 0, level->first_index});
        }
    }

    REED_ARRAY_PUSH(&draws, (ReedIndirectDraw){3 * FLECK_BATCH, 0, merged->indices.count});
    for (uint32_t i = 0; i < 3 * FLECK_BATCH; i++) {
        REED_ARRAY_PUSH(&merged->indices, i);
    }

    ReedBuffer buffer = upload(gpu, "instance draw templates", REED_BUFFER_STORAGE, draws.items,
                               draws.count * sizeof(ReedIndirectDraw));
    REED_ARRAY_FREE(&draws);
    return buffer;
}

Shape shape_create(ReedGpu *gpu, ReedRenderMaterials *materials, const Look *look) {
    Merged merged = merged_create(look);
    if (merged.parts.count == 0) {
        merged_free(&merged);
        return (Shape){0};
    }

    FleckSample samples[FLECK_SAMPLE_COUNT] = {0};
    Shape shape = {.level_count = merged.level_count, .area = flecks_sample(&merged, samples)};
    memcpy(shape.level_errors, merged.level_errors, sizeof shape.level_errors);
    measure(&shape, &merged);
    REED_ARRAY_EACH(part, &merged.parts) {
        add_part(&shape, reed_render_material_acquire(materials, &part->material, &merged.textures,
                                                      look->has_material ? &look->material : NULL));
    }

    shape.templates = upload_templates(gpu, &merged);
    shape.samples = upload(gpu, "fleck samples", REED_BUFFER_STORAGE, samples, sizeof samples);
    shape.positions = reed_buffer_create(gpu, "instanced positions", REED_BUFFER_VERTEX,
                                         merged.positions.count * sizeof(ReedVec3));
    shape.vertices = reed_buffer_create(gpu, "instanced vertices", REED_BUFFER_VERTEX,
                                        merged.vertices.count * sizeof(ReedVertex));
    shape.indices = reed_buffer_create(gpu, "instanced indices", REED_BUFFER_INDEX,
                                       merged.indices.count * sizeof(uint32_t));
    shape.unsent = merged;
    return shape;
}

bool shape_upload(Shape *shape, ReedGpu *gpu, ReedUploadBudget *budget) {
    const Merged *merged = &shape->unsent;
    const struct {
        ReedBuffer buffer;
        const void *data;
        size_t size;
    } streams[] = {
        {shape->positions, merged->positions.items, merged->positions.count * sizeof(ReedVec3)},
        {shape->vertices, merged->vertices.items, merged->vertices.count * sizeof(ReedVertex)},
        {shape->indices, merged->indices.items, merged->indices.count * sizeof(uint32_t)},
    };

    size_t start = 0;
    for (size_t i = 0; i < REED_COUNT(streams); start += streams[i++].size) {
        size_t done = REED_MIN(shape->sent - start, streams[i].size);
        size_t share = reed_upload_budget_take(budget, streams[i].size - done);
        share -= share % WRITE_ALIGNMENT;
        if (share > 0) {
            reed_buffer_write(gpu, streams[i].buffer, done, (const char *)streams[i].data + done,
                              share);
        }

        shape->sent += share;
        if (done + share < streams[i].size) {
            return false;
        }
    }

    merged_free(&shape->unsent);
    return true;
}

void shape_destroy(Shape *shape, ReedGpu *gpu, ReedRenderMaterials *materials) {
    REED_ARRAY_EACH(part, &shape->parts) {
        reed_render_material_release(materials, part->material);
    }
    REED_ARRAY_FREE(&shape->parts);
    merged_free(&shape->unsent);

    reed_buffer_destroy(gpu, shape->positions);
    reed_buffer_destroy(gpu, shape->vertices);
    reed_buffer_destroy(gpu, shape->indices);
    reed_buffer_destroy(gpu, shape->samples);
    reed_buffer_destroy(gpu, shape->templates);
    *shape = (Shape){0};
}
