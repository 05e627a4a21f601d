// Skins and blend shapes. They name a geometry's points, where assimp gives a vertex for each
// corner of each polygon, in order, and a mesh for each material.
#include "fbx.h"

#include <stdlib.h>

enum {
    MATRIX_SIZE = 16
};

/// What one joint or one target does to one point.
typedef struct Effect {
    uint32_t point;
    bool is_hold;
    Hold hold;
    ReedMorphDelta delta;
} Effect;

typedef struct Channel {
    uint64_t id;
    const char *name;
    float weight;
} Channel;

/// One geometry, while it is read.
typedef struct Reader {
    FbxScene *scene;
    FbxFile *file;
    uint32_t node;
    FbxNumbers positions;
    REED_ARRAY(Effect) effects;
    REED_ARRAY(Channel) channels;
    uint32_t skin, joint_count;
} Reader;

/// What the nodes that share a geometry need to know of it.
typedef struct Shape {
    const Channel *channels;
    uint32_t channel_count, skin;
    MeshRig *rigs; ///< One for each of assimp's meshes.
    uint32_t rig_count;
} Shape;

static bool is_index(double number, uint32_t count) {
    return number >= 0 && number < count;
}

static void add_joint(Reader *reader, uint32_t node, const ReedAffine *mesh_node_to_bone) {
    const FbxScene *scene = reader->scene;
    ReedAffine space = fbx_node_space(scene, &scene->nodes.items[node]);
    ReedAffine bind =
        reed_affine_multiply(mesh_node_to_bone, &scene->nodes.items[reader->node].geometric);
    if (reader->joint_count++ == 0) {
        reader->skin = draft_add_skin(reader->file->draft);
    }
    fbx_require(reader->file,
                draft_add_joint(reader->file->draft,
                                (ReedJointData){node, reed_affine_multiply(&space, &bind)}));
}

/// In a file, a cluster's Transform leads from the mesh's node to the bone, as they were bound.
static void read_cluster(Reader *reader, const FbxCursor *cluster) {
    FbxFile *file = reader->file;
    FbxCursor bone = fbx_children(file, cluster->id, "Model", NULL);
    uint32_t slot =
        fbx_next(&bone) ? (uint32_t)reed_map_get(&reader->scene->nodes_by_id, bone.id) : 0;
    FbxNumbers matrix = fbx_numbers(file, cluster->object, "Transform");
    FbxNumbers points = fbx_numbers(file, cluster->object, "Indexes");
    FbxNumbers weights = fbx_numbers(file, cluster->object, "Weights");

    if (slot > 0 && matrix.count == MATRIX_SIZE &&
        fbx_spend(file, (uint64_t)points.count * STEP_COST)) {
        const double *m = matrix.items;
        for (uint32_t i = 0; i < REED_MIN(points.count, weights.count); i++) {
            if (is_index(points.items[i], reader->positions.count / 3)) {
                REED_ARRAY_PUSH(&reader->effects,
                                (Effect){(uint32_t)points.items[i],
                                         true,
                                         {reader->joint_count, (float)weights.items[i]}});
            }
        }
        add_joint(
            reader, slot - 1,
            &(ReedAffine){fbx_vector(m), fbx_vector(m + 4), fbx_vector(m + 8), fbx_vector(m + 12)});
    }
    reed_free(matrix.items);
    reed_free(points.items);
    reed_free(weights.items);
}

static void read_skin(Reader *reader, uint64_t geometry) {
    FbxCursor skin = fbx_children(reader->file, geometry, "Deformer", "Skin");
    if (fbx_next(&skin)) {
        for (FbxCursor cluster = fbx_children(reader->file, skin.id, "Deformer", "Cluster");
             fbx_next(&cluster);) {
            read_cluster(reader, &cluster);
        }
    }
}

/// The last of a channel's shapes is the one that it shows at full weight.
static void read_channel(Reader *reader, const FbxCursor *channel) {
    FbxFile *file = reader->file;
    const char *name = fbx_name(file, channel->object);
    const FbxRecord *full = NULL;
    uint32_t count = 0;
    for (FbxCursor shape = fbx_children(file, channel->id, "Geometry", "Shape");
         fbx_next(&shape);) {
        full = shape.object;
        if (++count == 2) {
            reed_cook_warn(file->draft->cook, "the in-between shapes of \"%s\" are left out", name);
        }
    }

    FbxNumbers points = fbx_numbers(file, full, "Indexes");
    FbxNumbers moves = fbx_numbers(file, full, "Vertices");
    for (size_t i = 0; i < REED_MIN(points.count, moves.count / 3) && fbx_spend(file, STEP_COST);
         i++) {
        if (is_index(points.items[i], reader->positions.count / 3)) {
            REED_ARRAY_PUSH(&reader->effects, (Effect){(uint32_t)points.items[i],
                                                       .delta = {reader->channels.count,
                                                                 fbx_vector(moves.items + 3 * i)}});
        }
    }
    reed_free(points.items);
    reed_free(moves.items);

    double percent = fbx_value(file, fbx_child(file, channel->object, "DeformPercent"), 0).number;
    fbx_property(file, channel->object, "DeformPercent", &percent, 1);
    REED_ARRAY_PUSH(&reader->channels, (Channel){channel->id, name, (float)(percent / 100)});
}

static void read_blend_shapes(Reader *reader, uint64_t geometry) {
    FbxFile *file = reader->file;
    for (FbxCursor set = fbx_children(file, geometry, "Deformer", "BlendShape"); fbx_next(&set);) {
        for (FbxCursor channel = fbx_children(file, set.id, "Deformer", "BlendShapeChannel");
             reader->channels.count <= MORPH_LIMIT && fbx_next(&channel);) {
            read_channel(reader, &channel);
        }
    }
}

static int compare_effects(const void *left, const void *right) {
    const Effect *a = left;
    const Effect *b = right;
    if (a->point != b->point) {
        return a->point < b->point ? -1 : 1;
    }
    return (a->delta.target > b->delta.target) - (a->delta.target < b->delta.target);
}

/// One for each point. Those that no bone holds stay with the mesh's node, as its last joint.
static uint32_t *make_deformers(Reader *reader) {
    Draft *draft = reader->file->draft;
    uint32_t spare_joint = reader->joint_count > 0 ? reader->joint_count : NO_JOINT;
    if (reader->joint_count > 0) {
        add_joint(reader, reader->node, &REED_AFFINE_IDENTITY);
    }
    if (reader->effects.count > 1) {
        qsort(reader->effects.items, reader->effects.count, sizeof(Effect), compare_effects);
    }

    uint32_t *deformers = REED_NEW_ARRAY(uint32_t, reader->positions.count / 3);
    for (uint32_t point = 0, next = 0; point < reader->positions.count / 3 && !reader->file->failed;
         point++) {
        for (; next < reader->effects.count && reader->effects.items[next].point == point; next++) {
            const Effect *effect = &reader->effects.items[next];
            if (effect->is_hold) {
                REED_ARRAY_PUSH(&draft->rig.movers.holds, effect->hold);
            } else {
                REED_ARRAY_PUSH(&draft->rig.movers.deltas, effect->delta);
            }
        }
        fbx_require(reader->file, draft_take_deformer(draft, spare_joint, &deformers[point]));
    }
    return deformers;
}

/// Lists the points of each material's corners, in the order that the materials first appear. The
/// last corner of a polygon has its index inverted.
static void split_corners(Reader *reader, const FbxRecord *geometry, ReedIndexArray *lists,
                          uint32_t list_count) {
    FbxFile *file = reader->file;
    FbxNumbers corners = fbx_numbers(file, geometry, "PolygonVertexIndex");
    FbxNumbers materials =
        fbx_numbers(file, fbx_child(file, geometry, "LayerElementMaterial"), "Materials");
    ReedMap slots = {0};

    for (uint32_t i = 0, polygon = 0; i < corners.count; polygon += corners.items[i++] < 0) {
        uint64_t material = 0;
        if (list_count > 1 && polygon < materials.count) {
            memcpy(&material, &materials.items[polygon], sizeof material);
        }
        if (reed_map_get(&slots, material) == 0) {
            reed_map_set(&slots, material, slots.count + 1);
        }

        uint64_t list = reed_map_get(&slots, material) - 1;
        double point = corners.items[i] < 0 ? -corners.items[i] - 1 : corners.items[i];
        if (list < list_count && is_index(point, reader->positions.count / 3)) {
            REED_ARRAY_PUSH(&lists[list], (uint32_t)point);
        }
    }
    reed_map_free(&slots);
    reed_free(corners.items);
    reed_free(materials.items);
}

/// A mesh whose vertices are not at those points is left as it is.
static MeshRig match_mesh(Reader *reader, uint32_t index, const ReedIndexArray *points,
                          const uint32_t *deformers) {
    const struct aiScene *source = reader->scene->meshes.scene;
    const struct aiMesh *mesh = index < source->mNumMeshes ? source->mMeshes[index] : NULL;
    uint32_t *matched = REED_ARENA_NEW(reader->file->draft->arena, uint32_t, points->count);

    bool matches = mesh && mesh->mVertices && mesh->mNumVertices == points->count;
    for (uint32_t i = 0; matches && i < points->count; i++) {
        ReedVec3 point = fbx_vector(reader->positions.items + 3 * (size_t)points->items[i]);
        matches = reed_vec3_distance(point, assimp_vector(mesh->mVertices[i])) <=
                  1e-4f * (1 + reed_vec3_length(point));
        matched[i] = deformers[points->items[i]];
    }
    if (!matches) {
        const Draft *draft = reader->file->draft;
        reed_cook_warn(
            draft->cook,
            "a mesh of \"%s\" has lost its skin and morph targets: its polygons are damaged",
            draft->strings.text + draft->rig.nodes.items[reader->node].data.name);
        return (MeshRig){0};
    }
    return (MeshRig){matched, reader->joint_count, reader->channels.count};
}

static void rig_meshes(Reader *reader, const FbxRecord *geometry, Shape *shape) {
    const struct aiNode *twin = reader->scene->nodes.items[reader->node].twin;
    uint32_t *deformers = make_deformers(reader);
    ReedIndexArray *lists = REED_NEW_ARRAY(ReedIndexArray, twin->mNumMeshes);
    split_corners(reader, geometry, lists, twin->mNumMeshes);

    shape->rigs = REED_ARENA_NEW(reader->file->draft->arena, MeshRig, twin->mNumMeshes);
    for (; shape->rig_count < twin->mNumMeshes; shape->rig_count++) {
        uint32_t i = shape->rig_count;
        shape->rigs[i] = match_mesh(reader, twin->mMeshes[i], &lists[i], deformers);
        REED_ARRAY_FREE(&lists[i]);
    }
    reed_free(lists);
    reed_free(deformers);
}

static const Shape *find_shape(FbxScene *scene, uint32_t node, const FbxCursor *geometry) {
    FbxFile *file = &scene->file;
    Shape *shape = reed_map_get_pointer(&scene->shapes, geometry->id);
    FbxCursor deformer = fbx_children(file, geometry->id, "Deformer", NULL);
    if (shape || !fbx_next(&deformer)) {
        return shape;
    }

    Reader reader = {scene, file, node, fbx_numbers(file, geometry->object, "Vertices")};
    read_skin(&reader, geometry->id);
    read_blend_shapes(&reader, geometry->id);

    shape = REED_ARENA_NEW(file->draft->arena, Shape, 1);
    *shape = (Shape){reed_arena_copy(file->draft->arena, reader.channels.items,
                                     reader.channels.count * sizeof(Channel)),
                     reader.channels.count, reader.skin};
    if (reader.joint_count + reader.channels.count > 0 && !file->failed) {
        rig_meshes(&reader, geometry->object, shape);
    }

    reed_map_set_pointer(&scene->shapes, geometry->id, shape);
    reed_free(reader.positions.items);
    REED_ARRAY_FREE(&reader.effects);
    REED_ARRAY_FREE(&reader.channels);
    return shape;
}

void fbx_add_parts(FbxScene *scene, uint32_t node) {
    FbxFile *file = &scene->file;
    const FbxNode *source = &scene->nodes.items[node];
    FbxCursor geometry = fbx_children(file, source->id, "Geometry", "Mesh");
    const Shape *found = fbx_next(&geometry) ? find_shape(scene, node, &geometry) : NULL;
    Shape shape = found ? *found : (Shape){0};

    for (uint32_t i = 0; i < shape.channel_count && !file->failed; i++) {
        fbx_require(file, draft_add_morph(file->draft, node, shape.channels[i].name,
                                          shape.channels[i].weight));
        REED_ARRAY_PUSH(&scene->morph_ids, shape.channels[i].id);
    }

    ReedAffine space = fbx_node_space(scene, source);
    ReedPartData part = {.node = node,
                         .offset = reed_affine_multiply(&space, &source->geometric),
                         .skin = shape.skin};
    for (uint32_t i = 0; i < source->twin->mNumMeshes && !file->failed; i++) {
        MeshRig rig = i < shape.rig_count ? shape.rigs[i] : (MeshRig){0};
        fbx_require(file, assimp_add_parts(&scene->meshes, source->twin->mMeshes[i], part, rig));
    }
}
