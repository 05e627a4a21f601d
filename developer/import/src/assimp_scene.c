// Turns assimp's nodes and meshes into a draft's parts and meshes.
#include "assimp.h"

#include <reed/hash.h>
#include <reed/map.h>

typedef struct Placement {
    const struct aiNode *node;
    ReedAffine transform; ///< To the model's space.
} Placement;

/// The draft's meshes made from one of assimp's: one for each topology in it.
typedef struct MeshRange {
    bool is_made;
    uint32_t first, end;
} MeshRange;

typedef struct Converter {
    Draft *draft;
    const struct aiScene *scene;
    const uint32_t *materials;
    REED_ARRAY(Placement) placements;
    ReedMap by_name; ///< A placement's index, plus one.
    MeshRange *ranges;
    uint64_t corner_count;
} Converter;

static ReedVec3 to_vec3(struct aiVector3D v) {
    return reed_vec3(v.x, v.y, v.z);
}

static ReedAffine to_affine(const struct aiMatrix4x4 *m) {
    return (ReedAffine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static uint64_t name_key(const struct aiString *name) {
    return reed_hash_bytes(name->data, name->length, 0);
}

static bool place_nodes(Converter *converter, ReedAffine root) {
    REED_ARRAY_PUSH(&converter->placements, (Placement){converter->scene->mRootNode, root});

    for (uint32_t i = 0; i < converter->placements.count; i++) {
        Placement *slot = &converter->placements.items[i];
        ReedAffine local = to_affine(&slot->node->mTransformation);
        slot->transform = reed_affine_multiply(&slot->transform, &local);
        Placement parent = *slot;
        reed_map_set(&converter->by_name, name_key(&parent.node->mName), i + 1);

        if (converter->placements.count + (uint64_t)parent.node->mNumChildren > NODE_LIMIT + 1) {
            return draft_fail(converter->draft, "it has more than %d nodes", NODE_LIMIT);
        }
        for (uint32_t child = 0; child < parent.node->mNumChildren; child++) {
            REED_ARRAY_PUSH(&converter->placements,
                            (Placement){parent.node->mChildren[child], parent.transform});
        }
    }
    return true;
}

/// Zero for one that is not finite.
static ReedVec3 direction(struct aiVector3D v) {
    return isfinite(reed_vec3_length(to_vec3(v))) ? reed_vec3_normalize(to_vec3(v)) : (ReedVec3){0};
}

static float fraction(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static float coordinate(float value) {
    return fabsf(value) <= COORDINATE_LIMIT ? value : 0;
}

static Vertex read_vertex(const struct aiMesh *mesh, uint32_t index) {
    Vertex vertex = {.position = to_vec3(mesh->mVertices[index]), .color = {1, 1, 1, 1}};
    if (mesh->mNormals) {
        vertex.normal = direction(mesh->mNormals[index]);
    }
    if (mesh->mTangents && mesh->mBitangents) {
        ReedVec3 tangent = direction(mesh->mTangents[index]);
        float side = reed_vec3_dot(reed_vec3_cross(vertex.normal, tangent),
                                   to_vec3(mesh->mBitangents[index]));
        vertex.tangent = reed_vec4(tangent, side < 0 ? -1 : 1);
    }
    if (mesh->mColors[0]) {
        struct aiColor4D color = mesh->mColors[0][index];
        vertex.color =
            (ReedColor){fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a)};
    }

    // In assimp, v grows upwards.
    for (size_t set = 0; set < REED_COUNT(vertex.uv); set++) {
        const struct aiVector3D *uvs = mesh->mTextureCoords[set];
        vertex.uv[set] =
            uvs ? (ReedVec2){coordinate(uvs[index].x), coordinate(1 - uvs[index].y)} : vertex.uv[0];
    }
    return vertex;
}

static void add_weighted(ReedAffine *sum, const ReedAffine *added, float weight) {
    sum->x = reed_vec3_add_scaled(sum->x, added->x, weight);
    sum->y = reed_vec3_add_scaled(sum->y, added->y, weight);
    sum->z = reed_vec3_add_scaled(sum->z, added->z, weight);
    sum->origin = reed_vec3_add_scaled(sum->origin, added->origin, weight);
}

/// Moves the vertices to the model's space. Those that no joint holds go by `unheld`.
static void apply_skin(const Converter *converter, const struct aiMesh *mesh, Vertex *vertices,
                       const ReedAffine *unheld) {
    ReedAffine *sums = REED_NEW_ARRAY(ReedAffine, mesh->mNumVertices);
    float *totals = REED_NEW_ARRAY(float, mesh->mNumVertices);

    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        uint64_t slot = reed_map_get(&converter->by_name, name_key(&bone->mName));
        if (slot == 0) {
            continue;
        }

        ReedAffine offset = to_affine(&bone->mOffsetMatrix);
        ReedAffine pose =
            reed_affine_multiply(&converter->placements.items[slot - 1].transform, &offset);
        for (uint32_t j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight weight = bone->mWeights[j];
            if (weight.mVertexId < mesh->mNumVertices && weight.mWeight > 0) {
                add_weighted(&sums[weight.mVertexId], &pose, weight.mWeight);
                totals[weight.mVertexId] += weight.mWeight;
            }
        }
    }

    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        ReedAffine blend = {0};
        add_weighted(&blend, totals[i] > 0 ? &sums[i] : unheld, totals[i] > 0 ? 1 / totals[i] : 1);
        vertex_transform(&vertices[i], &blend);
    }
    reed_free(sums);
    reed_free(totals);
}

static ReedIndexArray gather_faces(const struct aiMesh *mesh, uint32_t corner_count) {
    ReedIndexArray indices = {0};
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        bool is_wanted = face->mNumIndices == corner_count;
        for (uint32_t j = 0; is_wanted && j < corner_count; j++) {
            is_wanted = face->mIndices[j] < mesh->mNumVertices;
        }
        if (is_wanted) {
            REED_ARRAY_APPEND(&indices, face->mIndices, corner_count);
        }
    }
    return indices;
}

/// Points and lines that have no normals cannot be lit, so glTF draws them in their plain colour.
static uint32_t unlit_copy(Draft *draft, uint32_t material) {
    ReedMaterialData copy = draft->materials.items[material].data;
    copy.flags |= REED_MATERIAL_UNLIT;
    uint32_t index = draft_add_material(draft, "", copy);

    for (uint32_t i = 0, count = draft->maps.count; i < count; i++) {
        MapSource map = draft->maps.items[i];
        if (map.material == material) {
            map.material = index;
            REED_ARRAY_PUSH(&draft->maps, map);
        }
    }
    return index;
}

static void add_mesh(Converter *converter, const struct aiMesh *source, const ReedAffine *place) {
    static const uint32_t corner_counts[] = {
        [REED_TOPOLOGY_TRIANGLES] = 3, [REED_TOPOLOGY_LINES] = 2, [REED_TOPOLOGY_POINTS] = 1};

    Geometry all = {0};
    for (uint32_t i = 0; i < source->mNumVertices; i++) {
        REED_ARRAY_PUSH(&all.vertices, read_vertex(source, i));
    }
    if (source->mNumBones > 0) {
        apply_skin(converter, source, all.vertices.items, place);
    }

    for (ReedTopology topology = 0; topology < REED_TOPOLOGY_COUNT; topology++) {
        all.indices = gather_faces(source, corner_counts[topology]);
        if (all.indices.count > 0) {
            Mesh mesh = {.level_count = 1,
                         .material = converter->materials[source->mMaterialIndex],
                         .topology = topology};
            geometry_append(&mesh.levels[0].geometry, &all);
            if (topology != REED_TOPOLOGY_TRIANGLES && !source->mNormals) {
                mesh.material = unlit_copy(converter->draft, mesh.material);
            }
            if (topology == REED_TOPOLOGY_TRIANGLES && source->mNumBones > 0 &&
                reed_affine_determinant(place) < 0) {
                geometry_reverse(&mesh.levels[0].geometry);
            }
            REED_ARRAY_PUSH(&converter->draft->meshes, mesh);
        }
        converter->corner_count += all.indices.count;
        REED_ARRAY_FREE(&all.indices);
    }
    geometry_free(&all);
}

static bool add_part(Converter *converter, uint32_t index, const ReedAffine *place) {
    Draft *draft = converter->draft;
    const struct aiScene *scene = converter->scene;
    if (index >= scene->mNumMeshes ||
        scene->mMeshes[index]->mMaterialIndex >= scene->mNumMaterials) {
        return draft_fail(draft, "the model is damaged: a mesh or its material is missing");
    }

    const struct aiMesh *mesh = scene->mMeshes[index];
    MeshRange *range = &converter->ranges[index];
    if (!range->is_made && mesh->mVertices) {
        range->first = draft->meshes.count;
        add_mesh(converter, mesh, place);
        *range = (MeshRange){true, range->first, draft->meshes.count};
    }
    for (uint32_t i = range->first; i < range->end; i++) {
        ReedPartData part = {mesh->mNumBones > 0 ? REED_AFFINE_IDENTITY : *place, i};
        REED_ARRAY_PUSH(&draft->parts, part);
    }

    if (draft->parts.count > NODE_LIMIT) {
        return draft_fail(draft, "it has more than %d parts", NODE_LIMIT);
    }
    return converter->corner_count <= CORNER_LIMIT ||
           draft_fail(draft, "it has more than %d triangles", CORNER_LIMIT / 3);
}

bool assimp_add_scene(Draft *draft, const struct aiScene *scene, ReedAffine root,
                      const uint32_t *materials) {
    Converter converter = {draft, scene, materials,
                           .ranges = REED_ARENA_NEW(draft->arena, MeshRange, scene->mNumMeshes)};
    bool done = !scene->mRootNode || place_nodes(&converter, root);

    REED_ARRAY_EACH(placement, &converter.placements) {
        for (uint32_t i = 0; done && i < placement->node->mNumMeshes; i++) {
            done = add_part(&converter, placement->node->mMeshes[i], &placement->transform);
        }
    }
    REED_ARRAY_FREE(&converter.placements);
    reed_map_free(&converter.by_name);
    return done;
}
