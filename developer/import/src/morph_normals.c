// Works out how morph targets turn a surface, where the file does not say.
#include "draft.h"

#include <meshoptimizer.h>

#include <stdlib.h>

/// What one target adds to the sum of the faces around one smooth spot.
typedef struct Turn {
    uint32_t spot, target;
    ReedVec3 change;
} Turn;

typedef struct Turner {
    Draft *draft;
    Geometry *triangles;
    uint32_t *spots; ///< For each vertex. Those that share a position and a normal share one.
    ReedVec3 *faces; ///< For each spot, the sum of the faces around it, at rest.
    REED_ARRAY(Turn) turns;
    uint32_t *first_turns; ///< For each spot, plus one.
} Turner;

static int share_a_normal(void *user, unsigned first, unsigned second) {
    const Vertex *vertices = user;
    return reed_vec3_distance(vertices[first].normal, vertices[second].normal) == 0;
}

static void find_spots(Turner *turner, bool is_flat) {
    Vertex *vertices = turner->triangles->vertices.items;
    uint32_t count = turner->triangles->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        turner->spots[i] = i;
    }
    if (!is_flat) {
        meshopt_generateVertexRemapCustom(turner->spots, NULL, count, &vertices->position.x, count,
                                          sizeof(Vertex), share_a_normal, vertices);
    }
}

/// Takes the delta for `target`, if it is the next of those that are `left`, in order of target.
static ReedMorphDelta take_delta(const Rig *rig, ReedDeformer *left, uint32_t target) {
    if (left->delta_count == 0 || rig->deltas.items[left->first_delta].target != target) {
        return (ReedMorphDelta){target};
    }
    left->delta_count--;
    return rig->deltas.items[left->first_delta++];
}

static uint32_t next_target(const Rig *rig, ReedDeformer left) {
    return left.delta_count > 0 ? rig->deltas.items[left.first_delta].target : UINT32_MAX;
}

static void turn_triangle(Turner *turner, uint32_t first) {
    const Rig *rig = &turner->draft->rig;
    const Geometry *triangles = turner->triangles;
    ReedVec3 face = geometry_face(triangles, first);
    ReedDeformer left[3];
    uint32_t spots[3];
    for (uint32_t i = 0; i < 3; i++) {
        left[i] = rig_deformer(rig, geometry_corner(triangles, first + i)->deformer);
        spots[i] = turner->spots[triangles->indices.items[first + i]];
        turner->faces[spots[i]] = reed_vec3_add(turner->faces[spots[i]], face);
    }

    while (left[0].delta_count + left[1].delta_count + left[2].delta_count > 0) {
        uint32_t target = UINT32_MAX;
        for (uint32_t i = 0; i < 3; i++) {
            target = REED_MIN(target, next_target(rig, left[i]));
        }

        ReedVec3 moved[3];
        for (uint32_t i = 0; i < 3; i++) {
            moved[i] = reed_vec3_add(geometry_corner(triangles, first + i)->position,
                                     take_delta(rig, &left[i], target).position);
        }
        ReedVec3 turned = reed_vec3_cross(reed_vec3_subtract(moved[1], moved[0]),
                                          reed_vec3_subtract(moved[2], moved[0]));
        for (uint32_t i = 0; i < 3; i++) {
            REED_ARRAY_PUSH(&turner->turns,
                            (Turn){spots[i], target, reed_vec3_subtract(turned, face)});
        }
    }
}

static int compare_turns(const void *left, const void *right) {
    const Turn *a = left;
    const Turn *b = right;
    if (a->spot != b->spot) {
        return a->spot < b->spot ? -1 : 1;
    }
    return (a->target > b->target) - (a->target < b->target);
}

/// Leaves one turn for each spot and target.
static void sum_turns(Turner *turner) {
    Turn *turns = turner->turns.items;
    if (turner->turns.count > 1) {
        qsort(turns, turner->turns.count, sizeof *turns, compare_turns);
    }

    uint32_t kept = 0;
    for (uint32_t i = 0; i < turner->turns.count; i++) {
        if (kept > 0 && compare_turns(&turns[kept - 1], &turns[i]) == 0) {
            turns[kept - 1].change = reed_vec3_add(turns[kept - 1].change, turns[i].change);
            continue;
        }
        if (turner->first_turns[turns[i].spot] == 0) {
            turner->first_turns[turns[i].spot] = kept + 1;
        }
        turns[kept++] = turns[i];
    }
    turner->turns.count = kept;
}

/// Every target that moves a vertex also turns its spot, so the turns name all of its targets.
static bool turn_vertex(Turner *turner, Vertex *vertex, uint32_t spot) {
    Rig *rig = &turner->draft->rig;
    ReedDeformer left = rig_deformer(rig, vertex->deformer);
    for (uint32_t i = 0; i < left.influence_count; i++) {
        ReedInfluence influence = rig->influences.items[left.first_influence + i];
        REED_ARRAY_PUSH(&rig->movers.holds, (Hold){influence.joint, influence.weight});
    }

    ReedVec3 face = turner->faces[spot];
    for (uint32_t i = turner->first_turns[spot] - 1;
         i < turner->turns.count && turner->turns.items[i].spot == spot; i++) {
        Turn turn = turner->turns.items[i];
        ReedVec3 turned = reed_vec3_normalize(reed_vec3_add(face, turn.change));
        ReedMorphDelta delta = take_delta(rig, &left, turn.target);
        if (reed_vec3_length(turned) > 0.5f && reed_vec3_length(delta.normal) == 0) {
            delta.normal = reed_vec3_subtract(turned, reed_vec3_normalize(face));
        }
        REED_ARRAY_PUSH(&rig->movers.deltas, delta);
    }
    return draft_take_deformer(turner->draft, left.influence_count > 0 ? 0 : NO_JOINT,
                               &vertex->deformer);
}

bool draft_turn_normals(Draft *draft, Geometry *triangles, bool is_flat) {
    if (is_flat) {
        geometry_unweld(triangles);
    }

    uint64_t delta_count = 0;
    for (uint32_t i = 0; i < triangles->indices.count; i++) {
        delta_count +=
            rig_deformer(&draft->rig, geometry_corner(triangles, i)->deformer).delta_count;
    }
    // A turn is made for each of three corners, and is then sorted.
    if (!draft_spend(draft, delta_count * 3 * sizeof(Turn) / sizeof(float))) {
        return false;
    }

    uint32_t count = triangles->vertices.count;
    Turner turner = {draft, triangles, REED_NEW_ARRAY(uint32_t, count),
                     REED_NEW_ARRAY(ReedVec3, count),
                     .first_turns = REED_NEW_ARRAY(uint32_t, count)};
    find_spots(&turner, is_flat);
    for (uint32_t first = 0; first < triangles->indices.count; first += 3) {
        turn_triangle(&turner, first);
    }
    sum_turns(&turner);

    bool done = true;
    for (uint32_t i = 0; done && i < count; i++) {
        done = turn_vertex(&turner, &triangles->vertices.items[i], turner.spots[i]);
    }

    reed_free(turner.spots);
    reed_free(turner.faces);
    reed_free(turner.first_turns);
    REED_ARRAY_FREE(&turner.turns);
    return done;
}
