// Nodes, skins and morph targets, and the parts that follow them.
#include "draft.h"

#include <reed/hash.h>

#include <stdlib.h>

void rig_free(Rig *rig) {
    REED_ARRAY_FREE(&rig->nodes);
    REED_ARRAY_FREE(&rig->morphs);
    REED_ARRAY_FREE(&rig->skins);
    REED_ARRAY_FREE(&rig->joints);

    REED_ARRAY_FREE(&rig->deformers);
    REED_ARRAY_FREE(&rig->influences);
    REED_ARRAY_FREE(&rig->deltas);
    reed_map_free(&rig->deformers_by_hash);
    REED_ARRAY_FREE(&rig->movers.holds);
    REED_ARRAY_FREE(&rig->movers.deltas);

    REED_ARRAY_FREE(&rig->clips);
    REED_ARRAY_FREE(&rig->channels);
    REED_ARRAY_FREE(&rig->key_times);
    REED_ARRAY_FREE(&rig->key_values);
    reed_map_free(&rig->times_by_hash);
    reed_map_free(&rig->keyed_properties);
}

bool draft_add_node(Draft *draft, const char *name, ReedNodeData data, const ReedAffine *matrix) {
    Rig *rig = &draft->rig;
    if (!draft_check_totals(draft, (Totals){.nodes = rig->nodes.count + 1})) {
        return false;
    }

    ReedAffine place =
        matrix ? *matrix : reed_affine_compose(data.translation, data.rotation, data.scale);
    if (!draft_check_transform(draft, &place)) {
        return false;
    }
    if (matrix) {
        reed_affine_decompose(matrix, &data.translation, &data.rotation, &data.scale);
    }
    if (data.parent != REED_NO_NODE) {
        place = reed_affine_multiply(&rig->nodes.items[data.parent].place, &place);
    }

    data.name = draft_add_name(draft, name);
    REED_ARRAY_PUSH(&rig->nodes, (Node){data, place});
    return draft_check_transform(draft, &place);
}

bool draft_add_morph(Draft *draft, uint32_t node, const char *name, float weight) {
    Rig *rig = &draft->rig;
    if (rig->morphs.count == MORPH_LIMIT) {
        return draft_fail(draft, "it has more than %d morph targets", MORPH_LIMIT);
    }

    Node *owner = &rig->nodes.items[node];
    if (owner->morph_count++ == 0) {
        owner->first_morph = rig->morphs.count;
    }
    name = name[0] ? name : reed_arena_format(draft->arena, "morph%u", owner->morph_count - 1);
    REED_ARRAY_PUSH(&rig->morphs, (ReedMorphData){draft_add_name(draft, name), node, weight});
    return draft_check_point(draft, reed_vec3(weight, 0, 0));
}

uint32_t draft_add_skin(Draft *draft) {
    REED_ARRAY_PUSH(&draft->rig.skins, (ReedSkinData){draft->rig.joints.count});
    return draft->rig.skins.count - 1;
}

bool draft_add_joint(Draft *draft, ReedJointData joint) {
    Rig *rig = &draft->rig;
    ReedSkinData *skin = &rig->skins.items[rig->skins.count - 1];
    if (skin->joint_count == SKIN_JOINT_LIMIT || rig->joints.count == JOINT_LIMIT) {
        return draft_fail(draft, "it has more than %d joints in a skin, or %d in all",
                          SKIN_JOINT_LIMIT, JOINT_LIMIT);
    }

    skin->joint_count++;
    rig->nodes.items[joint.node].moves = true;
    REED_ARRAY_PUSH(&rig->joints, joint);
    return draft_check_transform(draft, &joint.inverse_bind);
}

static int heaviest_first(const void *left, const void *right) {
    const Hold *a = left;
    const Hold *b = right;
    if (a->weight != b->weight) {
        return a->weight > b->weight ? -1 : 1;
    }
    return (a->joint > b->joint) - (a->joint < b->joint);
}

/// Gives how many there are. Rounding the running sum makes the weights add up exactly.
static uint32_t append_influences(Rig *rig, uint32_t spare_joint) {
    Hold *holds = rig->movers.holds.items;
    uint32_t count = 0;
    REED_ARRAY_EACH(hold, &rig->movers.holds) {
        if (hold->weight > 0 && isfinite(hold->weight)) {
            holds[count++] = *hold;
        }
    }
    if (count == 0) {
        REED_ARRAY_PUSH(&rig->influences, (ReedInfluence){(uint16_t)spare_joint, UINT16_MAX});
        return 1;
    }

    qsort(holds, count, sizeof *holds, heaviest_first);
    count = REED_MIN(count, INFLUENCE_LIMIT);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += holds[i].weight;
    }

    uint32_t first = rig->influences.count;
    double sum = 0;
    long given = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += holds[i].weight;
        long weight = lrint(sum / total * UINT16_MAX) - given;
        given += weight;
        if (weight > 0) {
            REED_ARRAY_PUSH(&rig->influences,
                            (ReedInfluence){(uint16_t)holds[i].joint, (uint16_t)weight});
        }
    }
    return rig->influences.count - first;
}

static bool is_zero(ReedVec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

static bool append_deltas(Draft *draft) {
    Rig *rig = &draft->rig;
    REED_ARRAY_EACH(delta, &rig->movers.deltas) {
        if (!draft_check_point(draft, delta->position) ||
            !draft_check_point(draft, delta->normal) || !draft_check_point(draft, delta->tangent)) {
            return false;
        }
        if (!is_zero(delta->position) || !is_zero(delta->normal) || !is_zero(delta->tangent)) {
            REED_ARRAY_PUSH(&rig->deltas, *delta);
        }
    }
    return rig->deltas.count <= DELTA_LIMIT ||
           draft_fail(draft, "its morph targets move more than %d vertices in all", DELTA_LIMIT);
}

static uint64_t hash_deformer(const Rig *rig, ReedDeformer deformer) {
    uint64_t hash = deformer.influence_count;
    if (deformer.influence_count > 0) {
        hash = reed_hash_bytes(rig->influences.items + deformer.first_influence,
                               deformer.influence_count * sizeof(ReedInfluence), hash);
    }
    if (deformer.delta_count > 0) {
        hash = reed_hash_bytes(rig->deltas.items + deformer.first_delta,
                               deformer.delta_count * sizeof(ReedMorphDelta), hash);
    }
    return hash;
}

static bool are_equal(const Rig *rig, ReedDeformer a, ReedDeformer b) {
    return a.influence_count == b.influence_count && a.delta_count == b.delta_count &&
           (a.influence_count == 0 || memcmp(rig->influences.items + a.first_influence,
                                             rig->influences.items + b.first_influence,
                                             a.influence_count * sizeof(ReedInfluence)) == 0);
}

bool draft_take_deformer(Draft *draft, uint32_t spare_joint, uint32_t *deformer) {
    Rig *rig = &draft->rig;
    ReedDeformer added = {.first_influence = rig->influences.count,
                          .first_delta = rig->deltas.count};
    added.influence_count = spare_joint == NO_JOINT ? 0 : append_influences(rig, spare_joint);
    bool done = append_deltas(draft);
    added.delta_count = rig->deltas.count - added.first_delta;
    rig->movers.holds.count = 0;
    rig->movers.deltas.count = 0;

    uint64_t hash = hash_deformer(rig, added);
    *deformer = (uint32_t)reed_map_get(&rig->deformers_by_hash, hash);
    if (are_equal(rig, rig_deformer(rig, *deformer), added)) {
        rig->influences.count = added.first_influence;
        rig->deltas.count = added.first_delta;
    } else {
        REED_ARRAY_PUSH(&rig->deformers, added);
        *deformer = rig->deformers.count;
        reed_map_set(&rig->deformers_by_hash, hash, *deformer);
    }
    return done;
}

/// The joint that holds most of the mesh.
static uint32_t find_main_joint(const Rig *rig, const Mesh *mesh) {
    uint64_t *totals = REED_NEW_ARRAY(uint64_t, mesh->joint_count);
    uint32_t best = 0;
    REED_ARRAY_EACH(vertex, &mesh->levels[0].geometry.vertices) {
        ReedDeformer deformer = rig_deformer(rig, vertex->deformer);
        for (uint32_t i = 0; i < deformer.influence_count; i++) {
            ReedInfluence influence = rig->influences.items[deformer.first_influence + i];
            totals[influence.joint] += influence.weight;
            best = totals[influence.joint] > totals[best] ? influence.joint : best;
        }
    }
    reed_free(totals);
    return best;
}

bool draft_settle_parts(Draft *draft) {
    Rig *rig = &draft->rig;
    REED_ARRAY_EACH(node, &rig->nodes) {
        node->moves |=
            node->data.parent != REED_NO_NODE && rig->nodes.items[node->data.parent].moves;
    }

    uint32_t *main_joints = REED_ARENA_NEW(draft->arena, uint32_t, draft->meshes.count);
    for (uint32_t i = 0; i < draft->meshes.count; i++) {
        const Mesh *mesh = &draft->meshes.items[i];
        main_joints[i] = mesh->joint_count > 0 ? find_main_joint(rig, mesh) : 0;
    }

    bool valid = true;
    uint64_t pose_size = 0;
    REED_ARRAY_EACH(part, &draft->parts) {
        const Mesh *mesh = &draft->meshes.items[part->mesh];
        pose_size += mesh->joint_count + mesh->target_count;
        const Node *node = &rig->nodes.items[part->node];
        part->first_morph = mesh->target_count > 0 ? node->first_morph : 0;
        part->motion = node->moves || mesh->target_count > 0 ? REED_PART_RIGID : REED_PART_STILL;

        if (mesh->joint_count > 0) {
            ReedJointData joint =
                rig->joints
                    .items[rig->skins.items[part->skin].first_joint + main_joints[part->mesh]];
            part->motion = REED_PART_SKINNED;
            part->node = joint.node;
            part->offset = joint.inverse_bind;
        }
        part->transform = reed_affine_multiply(&rig->nodes.items[part->node].place, &part->offset);
        valid = valid && draft_check_transform(draft, &part->transform);
    }
    return valid &&
           (pose_size <= JOINT_LIMIT ||
            draft_fail(draft, "its parts follow more than %d joints and morph targets in all",
                       JOINT_LIMIT));
}
