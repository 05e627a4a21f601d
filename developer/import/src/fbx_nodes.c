// An FBX node is placed by a chain of eleven transforms, which is folded here into three.
#include "fbx.h"

/// The value of InheritType by which Maya's joints undo their parent's scale.
#define INHERITS_NO_SCALE 2

#define ORDER_COUNT 6

const char *const fbx_place_properties[3] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

static ReedVec3 vector_property(FbxFile *file, const FbxRecord *record, const char *name,
                                double fallback) {
    double numbers[] = {fallback, fallback, fallback};
    fbx_property(file, record, name, numbers, 3);
    return fbx_vector(numbers);
}

static double number_property(FbxFile *file, const FbxRecord *record, const char *name) {
    double number = 0;
    fbx_property(file, record, name, &number, 1);
    return number;
}

/// An order names the axes from the first that is turned about.
static const char orders[ORDER_COUNT][4] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

static ReedQuat from_degrees(ReedVec3 degrees, uint32_t order) {
    static const ReedVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    ReedQuat rotation = REED_QUAT_IDENTITY;
    for (const char *letter = orders[order]; *letter; letter++) {
        ReedVec3 axis = axes[*letter - 'x'];
        ReedQuat turn = reed_quat_from_axis(axis, reed_radians(reed_vec3_dot(degrees, axis)));
        rotation = reed_quat_multiply(turn, rotation);
    }
    return rotation;
}

static void read_rotation_space(FbxFile *file, const FbxRecord *record, FbxNode *node) {
    node->pre_rotation = node->post_rotation = REED_QUAT_IDENTITY;
    if (number_property(file, record, "RotationActive") == 0) {
        return;
    }

    double order = number_property(file, record, "RotationOrder");
    node->rotation_order = order >= 0 && order < ORDER_COUNT ? (uint32_t)order : 0;
    node->pre_rotation = from_degrees(vector_property(file, record, "PreRotation", 0), 0);
    node->post_rotation = from_degrees(vector_property(file, record, "PostRotation", 0), 0);
}

static FbxNode read_node(FbxScene *scene, const FbxCursor *found) {
    FbxFile *file = &scene->file;
    const FbxRecord *record = found->object;
    FbxNode node = {found->id, .rest = {[FBX_SCALE] = 1, 1, 1}};
    for (size_t i = 0; i < REED_COUNT(fbx_place_properties); i++) {
        fbx_property(file, record, fbx_place_properties[i], node.rest + 3 * i, 3);
    }
    read_rotation_space(file, record, &node);

    ReedVec3 pivot = vector_property(file, record, "RotationPivot", 0);
    node.scaling_pivot = vector_property(file, record, "ScalingPivot", 0);
    node.to_rotation_pivot =
        reed_vec3_add(vector_property(file, record, "RotationOffset", 0), pivot);
    node.to_scaling_pivot = reed_vec3_subtract(
        reed_vec3_add(vector_property(file, record, "ScalingOffset", 0), node.scaling_pivot),
        pivot);

    node.geometric =
        reed_affine_compose(vector_property(file, record, "GeometricTranslation", 0),
                            from_degrees(vector_property(file, record, "GeometricRotation", 0), 0),
                            vector_property(file, record, "GeometricScaling", 1));
    node.ignores_parent_scale = number_property(file, record, "InheritType") == INHERITS_NO_SCALE;

    // This is what Blender's glTF exporter does, so both formats give a node the same axes.
    node.is_z_up = scene->is_from_blender && !fbx_object(file, found->id, "Model", "LimbNode");
    return node;
}

static ReedQuat to_y_up(const FbxNode *node) {
    return node->is_z_up ? reed_quat_from_axis(reed_vec3(1, 0, 0), -REED_PI / 2)
                         : REED_QUAT_IDENTITY;
}

/// Blender scales its roots to the file's units, so undoing that there leaves all in metres. In
/// other files every length is converted, which leaves the scales as the artist gave them.
static float inner_unit(const FbxScene *scene) {
    return scene->is_from_blender ? 1 : reed_vec3_length(scene->to_engine.x);
}

ReedAffine fbx_node_space(const FbxScene *scene, const FbxNode *node) {
    float unit = inner_unit(scene);
    return reed_affine_compose((ReedVec3){0}, to_y_up(node), reed_vec3(unit, unit, unit));
}

/// Gives the turn from the parent's space in the file to its space in the draft, and the signed
/// scale that goes with it.
static ReedQuat parent_space(const FbxScene *scene, const FbxNode *node, float *unit) {
    if (node->parent != REED_NO_NODE) {
        *unit = inner_unit(scene);
        return to_y_up(&scene->nodes.items[node->parent]);
    }

    const ReedAffine *root = &scene->to_engine;
    *unit = copysignf(reed_vec3_length(root->x), reed_affine_determinant(root));
    return reed_quat_look(reed_vec3_scale(root->z, -1 / *unit),
                          reed_vec3_scale(root->y, 1 / *unit));
}

static float undo_scale(float scale, double parent) {
    return parent != 0 ? scale / (float)parent : scale;
}

ReedNodeData fbx_place_node(const FbxScene *scene, const FbxNode *node, const double *place,
                            const double *parent_scale) {
    ReedVec3 scale = fbx_vector(place + FBX_SCALE);
    ReedQuat rotation = reed_quat_multiply(
        reed_quat_multiply(node->pre_rotation,
                           from_degrees(fbx_vector(place + FBX_ROTATION), node->rotation_order)),
        reed_quat_inverse(node->post_rotation));
    ReedVec3 from_pivot =
        reed_vec3_subtract(node->to_scaling_pivot, reed_vec3_multiply(scale, node->scaling_pivot));
    ReedVec3 translation =
        reed_vec3_add(reed_vec3_add(fbx_vector(place + FBX_TRANSLATION), node->to_rotation_pivot),
                      reed_quat_rotate(rotation, from_pivot));

    if (node->ignores_parent_scale && node->parent != REED_NO_NODE) {
        scale =
            reed_vec3(undo_scale(scale.x, parent_scale[0]), undo_scale(scale.y, parent_scale[1]),
                      undo_scale(scale.z, parent_scale[2]));
    }
    scale = node->is_z_up ? reed_vec3(scale.x, scale.z, scale.y) : scale;

    float unit;
    ReedQuat outer = parent_space(scene, node, &unit);
    rotation =
        reed_quat_multiply(reed_quat_multiply(outer, rotation), reed_quat_inverse(to_y_up(node)));
    return (ReedNodeData){
        0, node->parent, reed_vec3_scale(reed_quat_rotate(outer, translation), unit),
        reed_quat_normalize(rotation), reed_vec3_scale(scale, unit / inner_unit(scene))};
}

/// assimp makes a node's children in the order of their links.
static void add_children(FbxScene *scene, uint64_t id, const struct aiNode *twin, uint32_t parent) {
    FbxFile *file = &scene->file;
    uint32_t count = 0;
    for (FbxCursor child = fbx_children(file, id, "Model", NULL); fbx_next(&child);) {
        if (child.property.length > 0 ||
            !fbx_require(
                file, count < twin->mNumChildren ||
                          draft_fail(file->draft, "the model is damaged: a node cannot be read"))) {
            continue;
        }

        FbxNode node = read_node(scene, &child);
        node.twin = twin->mChildren[count++];
        node.parent = parent;
        const double *above =
            parent == REED_NO_NODE ? NULL : scene->nodes.items[parent].rest + FBX_SCALE;
        ReedNodeData data = fbx_place_node(scene, &node, node.rest, above);

        if (!file->failed &&
            fbx_require(file,
                        draft_add_node(file->draft, fbx_name(file, child.object), data, NULL))) {
            REED_ARRAY_PUSH(&scene->nodes, node);
            reed_map_set(&scene->nodes_by_id, node.id, scene->nodes.count);
            add_children(scene, node.id, node.twin, scene->nodes.count - 1);
        }
    }
}

void fbx_add_nodes(FbxScene *scene, const struct aiNode *root) {
    add_children(scene, 0, root, REED_NO_NODE);
}
