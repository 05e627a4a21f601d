// Turns assimp's meshes into a draft's parts and meshes.
#include "assimp.h"

/// The draft's meshes made from one of assimp's: one for each topology in it.
typedef struct MeshRange {
    bool is_made;
    uint32_t first, end;
    MeshRig rig;
} MeshRange;

AssimpMeshes assimp_meshes(Draft *draft, const struct aiScene *scene) {
    return (AssimpMeshes){draft, scene, assimp_add_materials(draft, scene),
                          REED_ARENA_NEW(draft->arena, MeshRange, scene->mNumMeshes)};
}

static Vertex read_vertex(const struct aiMesh *mesh, uint32_t index) {
    Vertex vertex = {.position = assimp_vector(mesh->mVertices[index]), .color = {1, 1, 1, 1}};
    if (mesh->mNormals) {
        vertex.normal = assimp_vector(mesh->mNormals[index]);
    }
    if (mesh->mTangents && mesh->mBitangents) {
        ReedVec3 tangent = assimp_vector(mesh->mTangents[index]);
        vertex.tangent = reed_vec4(tangent, reed_vec3_dot(reed_vec3_cross(vertex.normal, tangent),
                                                          assimp_vector(mesh->mBitangents[index])));
    }
    if (mesh->mColors[0]) {
        struct aiColor4D color = mesh->mColors[0][index];
        vertex.color = (ReedColor){color.r, color.g, color.b, color.a};
    }

    // In assimp, v grows upwards.
    for (size_t set = 0; set < REED_COUNT(vertex.uv); set++) {
        const struct aiVector3D *uvs = mesh->mTextureCoords[set];
        vertex.uv[set] = uvs ? (ReedVec2){uvs[index].x, 1 - uvs[index].y} : vertex.uv[0];
    }
    return vertex_clean(vertex);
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

/// A mesh has normals for all of its vertices or for none, but those of its lines and points are
/// then zero or NaN, which vertex_clean has made zero.
static Normals normals_of(const Geometry *geometry) {
    for (uint32_t i = 0; i < geometry->indices.count; i++) {
        if (reed_vec3_length(geometry_corner(geometry, i)->normal) > 0) {
            return NORMALS_AT_REST;
        }
    }
    return NORMALS_NONE;
}

static bool add_mesh(const AssimpMeshes *meshes, const struct aiMesh *source, MeshRig rig) {
    static const uint32_t corner_counts[] = {
        [REED_TOPOLOGY_TRIANGLES] = 3, [REED_TOPOLOGY_LINES] = 2, [REED_TOPOLOGY_POINTS] = 1};

    Geometry all = {0};
    for (uint32_t i = 0; i < source->mNumVertices; i++) {
        Vertex vertex = read_vertex(source, i);
        vertex.deformer = rig.deformers ? rig.deformers[i] : 0;
        REED_ARRAY_PUSH(&all.vertices, vertex);
    }

    bool done = true;
    for (ReedTopology topology = 0; done && topology < REED_TOPOLOGY_COUNT; topology++) {
        all.indices = gather_faces(source, corner_counts[topology]);
        done = draft_count_corners(meshes->draft, all.indices.count);
        if (done && all.indices.count > 0) {
            Mesh mesh = {.material = meshes->materials[source->mMaterialIndex],
                         .topology = topology,
                         .joint_count = rig.joint_count,
                         .target_count = rig.target_count};
            geometry_append(&mesh.levels[0].geometry, &all);
            done = draft_add_mesh(meshes->draft, mesh, normals_of(&all));
        }
        REED_ARRAY_FREE(&all.indices);
    }
    geometry_free(&all);
    return done;
}

bool assimp_add_parts(AssimpMeshes *meshes, uint32_t index, ReedPartData part, MeshRig rig) {
    Draft *draft = meshes->draft;
    const struct aiScene *scene = meshes->scene;
    if (index >= scene->mNumMeshes ||
        scene->mMeshes[index]->mMaterialIndex >= scene->mNumMaterials) {
        return draft_fail(draft, "the model is damaged: a mesh or its material is missing");
    }

    // The part's skin and weights suit only the rig that comes with it.
    const struct aiMesh *mesh = scene->mMeshes[index];
    MeshRange *range = &meshes->ranges[index];
    bool done = true;
    if (mesh->mVertices && (!range->is_made || range->rig.deformers != rig.deformers)) {
        uint32_t first = draft->meshes.count;
        done = add_mesh(meshes, mesh, rig);
        *range = (MeshRange){true, first, draft->meshes.count, rig};
    }

    for (part.mesh = range->first; done && part.mesh < range->end; part.mesh++) {
        done = draft_add_part(draft, part);
    }
    return done;
}
