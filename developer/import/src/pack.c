// Turns a finished draft into what the GPU reads.
#include "draft.h"

#include <meshoptimizer.h>

typedef struct PackedVertex {
    ReedVec3 position;
    ReedVertex rest;
    uint32_t deformer;
} PackedVertex;

typedef struct Packer {
    REED_ARRAY(PackedVertex) vertices;
    ReedIndexArray indices;
} Packer;

static int8_t pack_signed(float value) {
    return (int8_t)lrintf(fminf(fmaxf(value, -1), 1) * INT8_MAX);
}

static uint16_t pack_fraction(float value) {
    return (uint16_t)lrintf(fminf(fmaxf(value, 0), 1) * UINT16_MAX);
}

static PackedVertex pack_vertex(const Vertex *vertex) {
    ReedVec4 tangent = vertex->tangent;
    ReedColor color = vertex->color;
    ReedVertex rest = {
        .tangent = {pack_signed(tangent.x), pack_signed(tangent.y), pack_signed(tangent.z),
                    tangent.w < 0 ? -INT8_MAX : INT8_MAX},
        .uv = {vertex->uv[0], vertex->uv[1]},
        .color = {pack_fraction(color.r), pack_fraction(color.g), pack_fraction(color.b),
                  pack_fraction(color.a)},
    };
    reed_normal_encode(vertex->normal, rest.normal);
    return (PackedVertex){vertex->position, rest, vertex->deformer};
}

/// Levels share the vertices that they have in common, which come in the order of first use.
static void share_vertices(Packer *packer, ReedMeshData *mesh) {
    PackedVertex *vertices = packer->vertices.items + mesh->first_vertex;
    uint32_t count = packer->vertices.count - mesh->first_vertex;
    uint32_t *indices = packer->indices.items + mesh->levels[0].first_index;
    uint32_t index_count = packer->indices.count - mesh->levels[0].first_index;

    uint32_t *remap = REED_NEW_ARRAY(uint32_t, count);
    mesh->vertex_count = (uint32_t)meshopt_generateVertexRemap(remap, indices, index_count,
                                                               vertices, count, sizeof *vertices);
    meshopt_remapVertexBuffer(vertices, vertices, count, sizeof *vertices, remap);
    meshopt_remapIndexBuffer(indices, indices, index_count, remap);
    packer->vertices.count = mesh->first_vertex + mesh->vertex_count;
    reed_free(remap);
}

static ReedMeshData pack_mesh(Packer *packer, const Mesh *mesh, bool keep_order) {
    ReedMeshData packed = {
        .first_vertex = packer->vertices.count,
        .material = mesh->material,
        .topology = mesh->topology,
        .center = reed_bounds_center(geometry_bounds(&mesh->levels[0].geometry, REED_BOUNDS_EMPTY)),
        .level_count = mesh->level_count,
        .joint_count = mesh->joint_count,
        .target_count = mesh->target_count,
    };

    for (uint32_t i = 0; i < mesh->level_count; i++) {
        const Geometry *geometry = &mesh->levels[i].geometry;
        packed.levels[i] =
            (ReedMeshLevel){packer->indices.count, geometry->indices.count, mesh->levels[i].error};
        if (!keep_order && geometry->indices.count > 0) {
            meshopt_optimizeVertexCache(geometry->indices.items, geometry->indices.items,
                                        geometry->indices.count, geometry->vertices.count);
        }

        uint32_t base = packer->vertices.count - packed.first_vertex;
        REED_ARRAY_EACH(index, &geometry->indices) {
            REED_ARRAY_PUSH(&packer->indices, base + *index);
        }
        REED_ARRAY_EACH(vertex, &geometry->vertices) {
            REED_ARRAY_PUSH(&packer->vertices, pack_vertex(vertex));
            packed.radius =
                fmaxf(packed.radius, reed_vec3_distance(vertex->position, packed.center));
        }
    }

    share_vertices(packer, &packed);
    return packed;
}

static ReedBounds model_bounds(const ReedModelData *model, ReedArena *arena) {
    ReedPose rest = reed_model_make_rest_pose(model, arena);
    return model->part_count > 0 ? reed_model_posed_bounds(model, rest) : (ReedBounds){0};
}

#define COPY_ITEMS(arena, array) \
    reed_arena_copy(arena, (array)->items, (array)->count * sizeof *(array)->items)

static void pack_deformers(Draft *draft, const Packer *packer, ReedMeshData *meshes,
                           ReedModelData *model) {
    REED_ARRAY(ReedDeformer) deformers = {0};
    for (ReedMeshData *mesh = meshes; mesh < meshes + draft->meshes.count; mesh++) {
        mesh->first_deformer = deformers.count;
        for (uint32_t i = 0; reed_mesh_deforms(mesh) && i < mesh->vertex_count; i++) {
            uint32_t deformer = packer->vertices.items[mesh->first_vertex + i].deformer;
            REED_ARRAY_PUSH(&deformers, rig_deformer(&draft->rig, deformer));
        }
    }

    model->deformers = COPY_ITEMS(draft->arena, &deformers);
    model->deformer_count = deformers.count;
    REED_ARRAY_FREE(&deformers);
}

static void pack_rig(Rig *rig, ReedArena *arena, ReedModelData *model) {
    ReedNodeData *nodes = REED_ARENA_NEW(arena, ReedNodeData, rig->nodes.count);
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        nodes[i] = rig->nodes.items[i].data;
    }
    model->nodes = nodes;
    model->node_count = rig->nodes.count;
    model->bone_count = rig->bone_count;
    rig_order_channels(rig);

#define PACK(array, length) \
    (model->array = COPY_ITEMS(arena, &rig->array), model->length = rig->array.count)
    PACK(morphs, morph_count);
    PACK(skins, skin_count);
    PACK(joints, joint_count);
    PACK(influences, influence_count);
    PACK(deltas, delta_count);
    PACK(clips, clip_count);
    PACK(channels, channel_count);
    PACK(key_times, key_time_count);
    PACK(key_values, key_value_count);
#undef PACK
}

static void pack_meshes(Draft *draft, ReedModelData *model) {
    Packer packer = {0};
    REED_ARRAY_RESERVE(&packer.vertices, 1);
    REED_ARRAY_RESERVE(&packer.indices, 1);
    ReedMeshData *meshes = REED_ARENA_NEW(draft->arena, ReedMeshData, draft->meshes.count);
    for (uint32_t i = 0; i < draft->meshes.count; i++) {
        // Blended triangles are drawn in the order that the artist gave them.
        const Mesh *mesh = &draft->meshes.items[i];
        bool blends = draft->materials.items[mesh->material].data.alpha_mode == REED_ALPHA_BLEND;
        meshes[i] = pack_mesh(&packer, mesh, blends || mesh->topology != REED_TOPOLOGY_TRIANGLES);
    }

    ReedVec3 *positions = REED_ARENA_NEW(draft->arena, ReedVec3, packer.vertices.count);
    ReedVertex *vertices = REED_ARENA_NEW(draft->arena, ReedVertex, packer.vertices.count);
    for (uint32_t i = 0; i < packer.vertices.count; i++) {
        positions[i] = packer.vertices.items[i].position;
        vertices[i] = packer.vertices.items[i].rest;
    }

    model->meshes = meshes;
    model->positions = positions;
    model->vertices = vertices;
    model->vertex_count = packer.vertices.count;
    model->index_count = packer.indices.count;
    model->indices = COPY_ITEMS(draft->arena, &packer.indices);
    pack_deformers(draft, &packer, meshes, model);
    REED_ARRAY_FREE(&packer.vertices);
    REED_ARRAY_FREE(&packer.indices);
}

ReedModelData draft_pack(Draft *draft) {
    ReedArena *arena = draft->arena;
    ReedMaterialData *materials = REED_ARENA_NEW(arena, ReedMaterialData, draft->materials.count);
    for (uint32_t i = 0; i < draft->materials.count; i++) {
        materials[i] = draft->materials.items[i].data;
    }

    ReedModelData model = {
        .parts = COPY_ITEMS(arena, &draft->parts),
        .lights = COPY_ITEMS(arena, &draft->lights),
        .light_count = draft->lights.count,
        .materials = materials,
        .strings = reed_arena_copy(arena, draft->strings.text, draft->strings.length),
        .mesh_count = draft->meshes.count,
        .part_count = draft->parts.count,
        .material_count = draft->materials.count,
        .string_size = (uint32_t)draft->strings.length,
        .source_material_count = draft->source_material_count,
    };
    pack_meshes(draft, &model);
    pack_rig(&draft->rig, arena, &model);
    model.bounds = model_bounds(&model, arena);
    return model;
}
