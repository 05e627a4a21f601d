// From a glTF mesh's primitives to the draft's meshes.
#include "gltf.h"

#define JOINT_SET_LIMIT (INFLUENCE_LIMIT / 4)

enum {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
    MODE_COUNT,
};

typedef struct Target {
    Elements positions, normals, tangents;
} Target;

/// The attributes of one primitive. One that it lacks is empty.
typedef struct Primitive {
    Gltf *gltf;
    Elements positions, normals, tangents, uvs[2], colors;
    Elements joints[JOINT_SET_LIMIT], weights[JOINT_SET_LIMIT];
    REED_ARRAY(Target) targets;
    Json source;
    uint32_t joint_count; ///< Of its skin.
} Primitive;

static Elements read_attribute(const Primitive *primitive, Json attributes, const char *name,
                               uint32_t least_width, uint32_t most_width) {
    Gltf *gltf = primitive->gltf;
    Json accessor = gltf_follow(gltf, "accessors", reed_json_member(attributes, name));
    Elements elements = gltf_read_numbers(gltf, accessor, least_width, most_width);

    uint32_t count = primitive->positions.count;
    if (accessor && count > 0 && elements.count != count) {
        gltf_fail(gltf, accessor, "%s has %u elements, but POSITION has %u", name, elements.count,
                  count);
    }
    return elements;
}

static void read_attributes(Primitive *primitive) {
    Json attributes = reed_json_member(primitive->source, "attributes");
    primitive->positions = read_attribute(primitive, attributes, "POSITION", 3, 3);
    primitive->normals = read_attribute(primitive, attributes, "NORMAL", 3, 3);
    if (primitive->normals.count > 0) {
        primitive->tangents = read_attribute(primitive, attributes, "TANGENT", 4, 4);
    }
    primitive->uvs[0] = read_attribute(primitive, attributes, "TEXCOORD_0", 2, 2);
    primitive->uvs[1] = read_attribute(primitive, attributes, "TEXCOORD_1", 2, 2);
    primitive->colors = read_attribute(primitive, attributes, "COLOR_0", 3, 4);

    for (int set = 0; primitive->joint_count > 0 && set < JOINT_SET_LIMIT; set++) {
        char joints[] = "JOINTS_0";
        char weights[] = "WEIGHTS_0";
        joints[strlen(joints) - 1] = weights[strlen(weights) - 1] = (char)('0' + set);
        primitive->joints[set] = read_attribute(primitive, attributes, joints, 4, 4);
        primitive->weights[set] = read_attribute(primitive, attributes, weights, 4, 4);
    }

    // A primitive with no weights is placed by its node, whatever skin that names.
    if (primitive->joints[0].count == 0 || primitive->weights[0].count == 0) {
        primitive->joint_count = 0;
    }
}

static void read_targets(Primitive *primitive) {
    Json targets = gltf_list(primitive->gltf, primitive->source, "targets");
    for (Json item = targets->items; item && item < targets->items + targets->count; item++) {
        Target target = {read_attribute(primitive, item, "POSITION", 3, 3)};
        if (primitive->normals.count > 0) {
            target.normals = read_attribute(primitive, item, "NORMAL", 3, 3);
        }
        if (primitive->tangents.count > 0) {
            target.tangents = read_attribute(primitive, item, "TANGENT", 3, 4);
        }
        REED_ARRAY_PUSH(&primitive->targets, target);
    }
}

static void gather_holds(const Primitive *primitive, uint32_t index, Movers *movers) {
    for (int set = 0; set < JOINT_SET_LIMIT; set++) {
        Elements joints = primitive->joints[set];
        Elements weights = primitive->weights[set];
        for (size_t i = 4 * (size_t)index; joints.count > 0 && weights.count > 0 && i / 4 == index;
             i++) {
            float joint = joints.numbers[i];
            if (joint >= 0 && joint < (float)primitive->joint_count) {
                REED_ARRAY_PUSH(&movers->holds, (Hold){(uint32_t)joint, weights.numbers[i]});
            } else if (weights.numbers[i] > 0) {
                gltf_fail(primitive->gltf, primitive->source,
                          "a vertex names joint %g, but its skin has %u joints", joint,
                          primitive->joint_count);
            }
        }
    }
}

static uint32_t read_deformer(const Primitive *primitive, uint32_t index) {
    Gltf *gltf = primitive->gltf;
    Movers *movers = &gltf->draft->rig.movers;
    if (primitive->joint_count > 0) {
        gather_holds(primitive, index, movers);
    }
    for (uint32_t i = 0; i < primitive->targets.count; i++) {
        const Target *target = &primitive->targets.items[i];
        REED_ARRAY_PUSH(&movers->deltas,
                        (ReedMorphDelta){i, element_vector_or(target->positions, index, 0),
                                         element_vector_or(target->normals, index, 0),
                                         element_vector_or(target->tangents, index, 0)});
    }

    uint32_t deformer = 0;
    gltf->failed =
        gltf->failed || !draft_spend(gltf->draft, primitive->targets.count) ||
        !draft_take_deformer(gltf->draft, primitive->joint_count > 0 ? 0 : NO_JOINT, &deformer);
    return deformer;
}

static Vertex read_vertex(const Primitive *primitive, uint32_t index) {
    ReedVec4 color = element_or(primitive->colors, index, (ReedVec4){1, 1, 1, 1});
    ReedVec4 second = element_or(primitive->uvs[1], index, (ReedVec4){0});
    ReedVec4 first = element_or(primitive->uvs[0], index, second);
    second = element_or(primitive->uvs[1], index, first);

    bool deforms = primitive->joint_count > 0 || primitive->targets.count > 0;
    return vertex_clean((Vertex){
        .position = element_vector_or(primitive->positions, index, 0),
        .normal = element_vector_or(primitive->normals, index, 0),
        .color = {color.x, color.y, color.z, color.w},
        .uv = {{first.x, first.y}, {second.x, second.y}},
        .tangent = element_or(primitive->tangents, index, (ReedVec4){0}),
        .deformer = deforms ? read_deformer(primitive, index) : 0,
    });
}

uint64_t gltf_count_corners(Json primitive, uint64_t count) {
    double mode = reed_json_number_or(reed_json_member(primitive, "mode"), MODE_TRIANGLES);
    switch ((int)REED_CLAMP(mode, 0, MODE_COUNT)) {
    case MODE_POINTS:
        return count;
    case MODE_LINES:
        return count - count % 2;
    case MODE_LINE_LOOP:
        return count < 2 ? 0 : 2 * count;
    case MODE_LINE_STRIP:
        return count < 2 ? 0 : 2 * (count - 1);
    case MODE_TRIANGLES:
        return count - count % 3;
    default:
        return count < 3 ? 0 : 3 * (count - 2);
    }
}

/// Which of the `count` indices a corner takes.
static uint32_t corner_source(uint32_t mode, uint32_t corner, uint32_t count) {
    uint32_t triangle = corner / 3;
    uint32_t place = corner % 3;
    switch (mode) {
    case MODE_LINE_LOOP:
    case MODE_LINE_STRIP:
        return (corner + 1) / 2 % count;
    case MODE_TRIANGLE_STRIP:
        return triangle + (triangle % 2 == 1 && place > 0 ? 3 - place : place);
    case MODE_TRIANGLE_FAN:
        return place == 2 ? 0 : triangle + 1 + place;
    default:
        return corner;
    }
}

/// Many primitives may share one long accessor, so only the vertices that are used are read.
static Geometry read_geometry(const Primitive *primitive, uint32_t mode) {
    Gltf *gltf = primitive->gltf;
    Json accessor = gltf_follow(gltf, "accessors", reed_json_member(primitive->source, "indices"));
    Elements indices = gltf_read_indices(gltf, accessor);
    uint32_t vertex_count = primitive->positions.count;
    uint32_t count = accessor ? indices.count : vertex_count;
    uint64_t corner_count = gltf_count_corners(primitive->source, count);
    gltf->failed = gltf->failed || !draft_count_corners(gltf->draft, corner_count);

    Geometry geometry = {0};
    ReedMap used = {0};
    for (uint32_t corner = 0; corner < corner_count && !gltf->failed; corner++) {
        uint32_t source = corner_source(mode, corner, count);
        uint32_t index = accessor ? indices.indices[source] : source;
        if (index >= vertex_count) {
            gltf_fail(gltf, accessor, "index %u is past the mesh's %u vertices", index,
                      vertex_count);
            break;
        }

        uint32_t slot = (uint32_t)reed_map_get(&used, index);
        if (slot == 0) {
            REED_ARRAY_PUSH(&geometry.vertices, read_vertex(primitive, index));
            slot = geometry.vertices.count;
            reed_map_set(&used, index, slot);
        }
        REED_ARRAY_PUSH(&geometry.indices, slot - 1);
    }
    reed_map_free(&used);
    return geometry;
}

static void add_primitive(Gltf *gltf, Json source, uint32_t joint_count) {
    uint32_t mode = gltf_whole(gltf, source, "mode", MODE_TRIANGLES);
    if (mode >= MODE_COUNT) {
        gltf_fail(gltf, source, "a primitive's \"mode\" must be from 0 to %d", MODE_COUNT - 1);
    }
    gltf_follow(gltf, "materials", reed_json_member(source, "material"));

    Primitive primitive = {gltf, .source = source, .joint_count = joint_count};
    read_attributes(&primitive);
    read_targets(&primitive);

    Mesh mesh = {
        .material = gltf_whole(gltf, source, "material", gltf->draft->source_material_count),
        .topology = mode == MODE_POINTS     ? REED_TOPOLOGY_POINTS
                    : mode < MODE_TRIANGLES ? REED_TOPOLOGY_LINES
                                            : REED_TOPOLOGY_TRIANGLES,
        .joint_count = primitive.joint_count,
        .target_count = primitive.targets.count,
    };
    if (primitive.positions.count > 0 && !gltf->failed) {
        mesh.levels[0].geometry = read_geometry(&primitive, mode);
    }

    if (gltf->failed) {
        geometry_free(&mesh.levels[0].geometry);
    } else {
        Normals normals = primitive.normals.count > 0 ? NORMALS_GIVEN : NORMALS_NONE;
        gltf->failed = !draft_add_mesh(gltf->draft, mesh, normals);
    }
    REED_ARRAY_FREE(&primitive.targets);
}

void gltf_add_mesh(Gltf *gltf, Json mesh, uint32_t joint_count) {
    Json primitives = gltf_list(gltf, mesh, "primitives");
    gltf->failed =
        gltf->failed || !draft_spend(gltf->draft, (uint64_t)primitives->count * STEP_COST);
    for (uint32_t i = 0; i < primitives->count && !gltf->failed; i++) {
        add_primitive(gltf, &primitives->items[i], joint_count);
    }
}
