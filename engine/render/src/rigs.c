#include "rigs.h"

#include <reed/hash.h>
#include <reed/map.h>

/// As the shaders declare them.
enum {
    INFLUENCES_PER_ROW = 4,
    WEIGHTS_PER_ROW = 4,
    DEFORMATION_JOINTS = 3,
    ROWS_PER_MATRIX = 3,
};

/// A joint of the skin that holds some of a mesh. Only those get a matrix.
typedef struct UsedJoint {
    uint32_t joint;
    ReedBounds held;
} UsedJoint;

/// What the parts that show one mesh share.
typedef struct MeshRig {
    Row header;
    ReedBounds bounds;
    REED_ARRAY(UsedJoint) joints;
    REED_ARRAY(ReedBounds) targets; ///< Around what each adds to a position.
    uint32_t *slots; ///< For each of the skin's joints, its place in `joints` plus one.
} MeshRig;

typedef struct Writer {
    const ReedModelData *model;
    uint32_t first_vertex, first_row;
    Rows rows;
} Writer;

static uint32_t next_row(const Writer *writer) {
    return writer->first_row + writer->rows.count;
}

static void add_vector(Writer *writer, ReedVec3 vector, uint32_t tag) {
    REED_ARRAY_PUSH(&writer->rows, (Row){.vector = vector, .tag = tag});
}

static void add_box(Writer *writer, ReedBounds box) {
    ReedVec3 center = reed_bounds_center(box);
    add_vector(writer, center, 0);
    add_vector(writer, reed_vec3_subtract(box.max, center), 0);
}

static void measure_vertex(MeshRig *rig, const ReedModelData *model, ReedDeformer deformer,
                           ReedVec3 position) {
    rig->bounds = reed_bounds_include(rig->bounds, position);
    for (uint32_t i = 0; i < deformer.influence_count; i++) {
        uint32_t joint = model->influences[deformer.first_influence + i].joint;
        if (rig->slots[joint] == 0) {
            REED_ARRAY_PUSH(&rig->joints, (UsedJoint){joint, REED_BOUNDS_EMPTY});
            rig->slots[joint] = rig->joints.count;
        }
        UsedJoint *used = &rig->joints.items[rig->slots[joint] - 1];
        used->held = reed_bounds_include(used->held, position);
    }
    for (uint32_t i = 0; i < deformer.delta_count; i++) {
        const ReedMorphDelta *delta = &model->deltas[deformer.first_delta + i];
        ReedBounds *reach = &rig->targets.items[delta->target];
        *reach = reed_bounds_include(*reach, delta->position);
    }
}

static Row pack_influences(const Writer *writer, const MeshRig *rig, ReedDeformer deformer,
                           uint32_t first) {
    Row row = {0};
    for (uint32_t i = first; i < REED_MIN(deformer.influence_count, first + INFLUENCES_PER_ROW);
         i++) {
        ReedInfluence influence = writer->model->influences[deformer.first_influence + i];
        row.words[i - first] = (rig->slots[influence.joint] - 1) | (uint32_t)influence.weight << 16;
    }
    return row;
}

/// One direction less another is at most two long.
static uint32_t pack_turns(float low, float high) {
    uint16_t halves[2];
    for (int i = 0; i < 2; i++) {
        halves[i] = (uint16_t)lrintf(fminf(fmaxf((i == 0 ? low : high) / 2, -1), 1) * INT16_MAX);
    }
    return halves[0] | (uint32_t)halves[1] << 16;
}

/// Adds what does not fit a vertex's first row, and gives its second.
static Row add_overflow(Writer *writer, const MeshRig *rig, ReedDeformer deformer) {
    uint32_t first_influence = next_row(writer);
    for (uint32_t i = INFLUENCES_PER_ROW; i < deformer.influence_count; i += INFLUENCES_PER_ROW) {
        Row row = pack_influences(writer, rig, deformer, i);
        REED_ARRAY_PUSH(&writer->rows, row);
    }

    uint32_t first_delta = next_row(writer);
    for (uint32_t i = 0; i < deformer.delta_count; i++) {
        const ReedMorphDelta *delta = &writer->model->deltas[deformer.first_delta + i];
        add_vector(writer, delta->position, delta->target);
        REED_ARRAY_PUSH(&writer->rows, (Row){{pack_turns(delta->normal.x, delta->normal.y),
                                              pack_turns(delta->normal.z, delta->tangent.x),
                                              pack_turns(delta->tangent.y, delta->tangent.z)}});
    }
    return (Row){
        {first_influence, first_delta - first_influence, first_delta, deformer.delta_count}};
}

/// Vertices with one deformer, as in different levels of detail, share what it adds.
static void add_vertices(Writer *writer, MeshRig *rig, const ReedMeshData *mesh,
                         uint32_t rows_per_vertex) {
    uint32_t first = writer->rows.count;
    rig->header =
        (Row){{next_row(writer) - (writer->first_vertex + mesh->first_vertex) * rows_per_vertex,
               rows_per_vertex, rig->joints.count, mesh->target_count}};
    REED_ARRAY_APPEND(&writer->rows, NULL, (size_t)mesh->vertex_count * rows_per_vertex);

    ReedMap overflows = {0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        ReedDeformer deformer = writer->model->deformers[mesh->first_deformer + i];
        uint32_t row = first + i * rows_per_vertex;
        writer->rows.items[row] = pack_influences(writer, rig, deformer, 0);
        if (rows_per_vertex == 1) {
            continue;
        }

        uint64_t key = reed_hash_bytes(&deformer, sizeof deformer, 0);
        uint64_t earlier = reed_map_set(&overflows, key, row + 1);
        Row second =
            earlier > 0 ? writer->rows.items[earlier] : add_overflow(writer, rig, deformer);
        writer->rows.items[row + 1] = second;
    }
    reed_map_free(&overflows);
}

static MeshRig add_mesh(Writer *writer, const ReedMeshData *mesh) {
    const ReedModelData *model = writer->model;
    MeshRig rig = {.bounds = mesh->vertex_count > 0 ? REED_BOUNDS_EMPTY : (ReedBounds){{0, 0, 0}},
                   .slots = REED_NEW_ARRAY(uint32_t, mesh->joint_count)};
    REED_ARRAY_EXTEND(&rig.targets, mesh->target_count);

    bool overflows = false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        ReedDeformer deformer = model->deformers[mesh->first_deformer + i];
        measure_vertex(&rig, model, deformer, model->positions[mesh->first_vertex + i]);
        overflows |= deformer.influence_count > INFLUENCES_PER_ROW || deformer.delta_count > 0;
    }

    add_vertices(writer, &rig, mesh, overflows ? 2 : 1);
    reed_free(rig.slots);
    rig.slots = NULL;
    return rig;
}

static PartRig add_part(Writer *writer, const ReedPartData *part, const MeshRig *rig) {
    const ReedModelData *model = writer->model;
    PartRig added = {next_row(writer),
                     DEFORMATION_JOINTS + ROWS_PER_MATRIX * rig->joints.count +
                         (rig->targets.count + WEIGHTS_PER_ROW - 1) / WEIGHTS_PER_ROW};
    REED_ARRAY_PUSH(&writer->rows, rig->header);
    add_box(writer, rig->bounds);

    REED_ARRAY_EACH(used, &rig->joints) {
        const ReedJointData *joint =
            &model->joints[model->skins[part->skin].first_joint + used->joint];
        add_vector(writer, joint->inverse_bind.x, 0);
        add_vector(writer, joint->inverse_bind.y, 0);
        add_vector(writer, joint->inverse_bind.z, 0);
        add_vector(writer, joint->inverse_bind.origin, joint->node);
        add_box(writer, used->held);
    }
    REED_ARRAY_EACH(reach, &rig->targets) {
        add_vector(writer, reach->min, 0);
        add_vector(writer, reach->max, 0);
    }
    return added;
}

Rows rigs_lay_out(const ReedModelData *model, uint32_t first_vertex, uint32_t first_row,
                  PartRig *parts) {
    Writer writer = {model, first_vertex, first_row};
    MeshRig *meshes = REED_NEW_ARRAY(MeshRig, model->mesh_count);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        meshes[i] =
            reed_mesh_deforms(&model->meshes[i]) ? add_mesh(&writer, &model->meshes[i]) : meshes[i];
    }

    for (uint32_t i = 0; i < model->part_count; i++) {
        const ReedPartData *part = &model->parts[i];
        parts[i] = reed_mesh_deforms(&model->meshes[part->mesh])
                       ? add_part(&writer, part, &meshes[part->mesh])
                       : (PartRig){0};
    }

    for (uint32_t i = 0; i < model->mesh_count; i++) {
        REED_ARRAY_FREE(&meshes[i].joints);
        REED_ARRAY_FREE(&meshes[i].targets);
    }
    reed_free(meshes);
    return writer.rows;
}
