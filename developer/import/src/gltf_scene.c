// The default scene: its nodes, their skins, and the parts that they show.
#include "gltf.h"

enum {
    MATRIX_SIZE = 16
};

/// What a glTF mesh became.
typedef struct MadeMesh {
    uint32_t first, end; ///< Among the draft's meshes.
    uint32_t target_count;
} MadeMesh;

typedef struct Scene {
    Gltf *gltf;
    REED_ARRAY(Json) shown; ///< The source of each of the draft's first nodes.
    ReedMap skins;          ///< From a skin to its index in the draft, plus one.
    ReedMap meshes;         ///< From a mesh and its number of joints to a MadeMesh.
} Scene;

static ReedAffine to_affine(const float m[MATRIX_SIZE]) {
    return (ReedAffine){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static ReedQuat to_rotation(const float q[4]) {
    return reed_quat_normalize((ReedQuat){q[0], q[1], q[2], q[3]});
}

static uint32_t add_node(Gltf *gltf, Json node, uint32_t parent) {
    float matrix[MATRIX_SIZE] = {0};
    float move[] = {0, 0, 0};
    float turn[] = {0, 0, 0, 1};
    float size[] = {1, 1, 1};
    bool has_matrix = gltf_numbers(gltf, node, "matrix", matrix, MATRIX_SIZE);
    gltf_numbers(gltf, node, "translation", move, 3);
    gltf_numbers(gltf, node, "rotation", turn, 4);
    gltf_numbers(gltf, node, "scale", size, 3);

    ReedAffine whole = to_affine(matrix);
    ReedNodeData data = {
        0, parent, {move[0], move[1], move[2]}, to_rotation(turn), {size[0], size[1], size[2]}};
    gltf->failed = gltf->failed ||
                   !draft_add_node(gltf->draft, gltf_name(node), data, has_matrix ? &whole : NULL);
    if (gltf->failed) {
        return REED_NO_NODE;
    }

    reed_map_set(&gltf->nodes, (uintptr_t)node, gltf->draft->rig.nodes.count);
    return gltf->draft->rig.nodes.count - 1;
}

static bool check_depth(Gltf *gltf, Json node, uint32_t depth) {
    if (depth >= NODE_DEPTH_LIMIT) {
        gltf_fail(gltf, node, "nodes are nested more than %d deep", NODE_DEPTH_LIMIT);
    }
    return !gltf->failed;
}

static uint32_t find_node(Gltf *gltf, Json node, uint32_t depth) {
    uint32_t slot = (uint32_t)reed_map_get(&gltf->nodes, (uintptr_t)node);
    if (slot > 0 || !node || !check_depth(gltf, node, depth)) {
        return slot - 1;
    }

    Json parent = reed_map_get_pointer(&gltf->parents, (uintptr_t)node);
    return add_node(gltf, node, find_node(gltf, parent, depth + 1));
}

uint32_t gltf_find_node(Gltf *gltf, Json node) {
    return find_node(gltf, node, 0);
}

static void show_tree(Scene *scene, Json node, uint32_t parent, uint32_t depth) {
    Gltf *gltf = scene->gltf;
    if (node && reed_map_get(&gltf->nodes, (uintptr_t)node)) {
        gltf_fail(gltf, node, "the node \"%s\" is in a cycle or has two parents", gltf_name(node));
    }
    if (!check_depth(gltf, node, depth)) {
        return;
    }

    uint32_t index = add_node(gltf, node, parent);
    REED_ARRAY_PUSH(&scene->shown, node);
    Json children = gltf_list(gltf, node, "children");
    for (uint32_t i = 0; i < children->count; i++) {
        show_tree(scene, gltf_follow(gltf, "nodes", &children->items[i]), index, depth + 1);
    }
}

/// A file with no scene shows every node that has no parent.
static void show_roots(Scene *scene) {
    Gltf *gltf = scene->gltf;
    Json nodes = gltf_list(gltf, gltf->root, "nodes");
    for (uint32_t i = 0; i < nodes->count; i++) {
        Json children = gltf_list(gltf, &nodes->items[i], "children");
        for (uint32_t j = 0; j < children->count; j++) {
            Json child = gltf_follow(gltf, "nodes", &children->items[j]);
            reed_map_set_pointer(&gltf->parents, (uintptr_t)child, &nodes->items[i]);
        }
    }

    Json chosen = gltf_follow(gltf, "scenes", reed_json_member(gltf->root, "scene"));
    chosen = chosen ? chosen : reed_json_item(gltf_list(gltf, gltf->root, "scenes"), 0);
    Json roots = gltf_list(gltf, chosen, "nodes");
    for (uint32_t i = 0; i < roots->count; i++) {
        show_tree(scene, gltf_follow(gltf, "nodes", &roots->items[i]), REED_NO_NODE, 0);
    }
    for (uint32_t i = 0; !chosen && i < nodes->count; i++) {
        if (!reed_map_get(&gltf->parents, (uintptr_t)&nodes->items[i])) {
            show_tree(scene, &nodes->items[i], REED_NO_NODE, 0);
        }
    }
}

/// Gives its index in the draft.
static uint32_t find_skin(Scene *scene, Json skin) {
    Gltf *gltf = scene->gltf;
    uint32_t slot = (uint32_t)reed_map_get(&scene->skins, (uintptr_t)skin);
    if (slot > 0) {
        return slot - 1;
    }

    Json joints = gltf_list(gltf, skin, "joints");
    Json accessor = gltf_follow(gltf, "accessors", reed_json_member(skin, "inverseBindMatrices"));
    Elements matrices = gltf_read_numbers(gltf, accessor, MATRIX_SIZE, MATRIX_SIZE);
    if (joints->count == 0 || (accessor && matrices.count < joints->count)) {
        gltf_fail(gltf, skin, "a skin needs joints, and a matrix for each");
    }

    uint32_t index = draft_add_skin(gltf->draft);
    reed_map_set(&scene->skins, (uintptr_t)skin, index + 1);
    for (size_t i = 0; i < joints->count && !gltf->failed; i++) {
        ReedJointData joint = {gltf_find_node(gltf, gltf_follow(gltf, "nodes", &joints->items[i])),
                               accessor ? to_affine(matrices.numbers + i * MATRIX_SIZE)
                                        : REED_AFFINE_IDENTITY};
        gltf->failed = gltf->failed || !draft_add_joint(gltf->draft, joint);
    }
    return index;
}

static const MadeMesh *find_mesh(Scene *scene, Json mesh, uint32_t joint_count) {
    Draft *draft = scene->gltf->draft;
    uint64_t key = (uint64_t)(mesh - gltf_list(scene->gltf, scene->gltf->root, "meshes")->items)
                       << 32 |
                   joint_count;
    MadeMesh *made = reed_map_get_pointer(&scene->meshes, key);
    if (made) {
        return made;
    }

    made = REED_ARENA_NEW(draft->arena, MadeMesh, 1);
    made->first = draft->meshes.count;
    gltf_add_mesh(scene->gltf, mesh, joint_count);
    made->end = draft->meshes.count;
    for (uint32_t i = made->first; i < made->end; i++) {
        made->target_count = REED_MAX(made->target_count, draft->meshes.items[i].target_count);
    }
    reed_map_set_pointer(&scene->meshes, key, made);
    return made;
}

/// A node's own weights outrank its mesh's. Exporters agree to keep the names in `extras`.
static void add_morphs(Gltf *gltf, uint32_t index, Json node, Json mesh, uint32_t count) {
    Json weights = gltf_list(gltf, reed_json_member(node, "weights") ? node : mesh, "weights");
    Json names = reed_json_member(reed_json_member(mesh, "extras"), "targetNames");
    for (uint32_t i = 0; i < count && !gltf->failed; i++) {
        gltf->failed =
            !draft_add_morph(gltf->draft, index, reed_json_string_or(reed_json_item(names, i), ""),
                             (float)reed_json_number_or(reed_json_item(weights, i), 0));
    }
}

static void add_parts(Gltf *gltf, const MadeMesh *made, ReedPartData part) {
    for (part.mesh = made->first; part.mesh < made->end && !gltf->failed; part.mesh++) {
        gltf->failed = !draft_add_part(gltf->draft, part);
    }
}

static Elements read_instances(Gltf *gltf, Json attributes, const char *name, uint32_t width) {
    Json accessor = gltf_follow(gltf, "accessors", reed_json_member(attributes, name));
    return gltf_read_numbers(gltf, accessor, width, width);
}

static void add_instances(Gltf *gltf, Json attributes, const MadeMesh *made, ReedPartData part) {
    Elements moves = read_instances(gltf, attributes, "TRANSLATION", 3);
    Elements turns = read_instances(gltf, attributes, "ROTATION", 4);
    Elements sizes = read_instances(gltf, attributes, "SCALE", 3);

    uint32_t count = REED_MAX(moves.count, REED_MAX(turns.count, sizes.count));
    for (size_t i = 0; i < count && made->first < made->end && !gltf->failed; i++) {
        ReedQuat rotation =
            i < turns.count ? to_rotation(turns.numbers + 4 * i) : REED_QUAT_IDENTITY;
        part.offset = reed_affine_compose(element_vector_or(moves, i, 0), rotation,
                                          element_vector_or(sizes, i, 1));
        add_parts(gltf, made, part);
    }
}

static void show_mesh(Scene *scene, uint32_t index) {
    Gltf *gltf = scene->gltf;
    Json node = scene->shown.items[index];
    Json mesh = gltf_follow(gltf, "meshes", reed_json_member(node, "mesh"));
    Json skin = gltf_follow(gltf, "skins", reed_json_member(node, "skin"));
    if (!mesh) {
        return;
    }

    ReedPartData part = {.node = index, .offset = REED_AFFINE_IDENTITY};
    part.skin = skin ? find_skin(scene, skin) : 0;
    const MadeMesh *made =
        find_mesh(scene, mesh, skin ? gltf->draft->rig.skins.items[part.skin].joint_count : 0);
    add_morphs(gltf, index, node, mesh, made->target_count);

    Json instancing = gltf_extension(node, "EXT_mesh_gpu_instancing");
    if (instancing && !skin) {
        add_instances(gltf, reed_json_member(instancing, "attributes"), made, part);
    } else {
        add_parts(gltf, made, part);
    }
}

void gltf_add_scene(Gltf *gltf) {
    Scene scene = {gltf};
    show_roots(&scene);
    gltf_survey(gltf, scene.shown.items, scene.shown.count);
    for (uint32_t i = 0; i < scene.shown.count && !gltf->failed; i++) {
        show_mesh(&scene, i);
        gltf_add_light(gltf, scene.shown.items[i], i);
    }

    REED_ARRAY_FREE(&scene.shown);
    reed_map_free(&scene.skins);
    reed_map_free(&scene.meshes);
}
