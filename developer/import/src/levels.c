// Chooses the errors of a model's levels of detail.
#include "levels.h"

#include <reed/hash.h>

/// Errors double from step to step. The last is this share of the group's radius.
#define STEP_COUNT 10
#define LAST_ERROR_SHARE 0.35f

/// A step with more than this share of the triangles of the one before is not worth a level.
#define LEAST_SAVING 0.9f

/// A step is made from the one this far before it, whose error is small beside its own.
#define SOURCE_DISTANCE 2

/// Up to this size, merged meshes that move as one are one group.
#define GROUP_INDEX_LIMIT (3 * 32768)
#define GROUP_MESH_LIMIT 64

/// A model of many groups is fitted with pictures half as wide, to keep its import short.
#define PICTURE_SIDE 96
#define MANY_GROUPS 12

static void measure(Group *group) {
    ReedBounds bounds = REED_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < group->count; i++) {
        bounds = geometry_bounds(&group->meshes[i].levels[0].geometry, bounds);
    }

    group->center = reed_bounds_center(bounds);
    for (uint32_t i = 0; i < group->count; i++) {
        REED_ARRAY_EACH(vertex, &group->meshes[i].levels[0].geometry.vertices) {
            group->radius =
                fmaxf(group->radius, reed_vec3_distance(vertex->position, group->center));
        }
    }
}

static void free_step(const Group *group, const Step *step) {
    for (uint32_t i = 0; i < group->count; i++) {
        geometry_free(&step->geometries[i]);
    }
}

/// False when no way of simplifying keeps the outline.
static bool make_step(const Group *group, const Outline *outline, const Step *source, Step *step) {
    for (Specks specks = 0; specks < SPECKS_COUNT; specks++) {
        step->index_count = 0;
        for (uint32_t i = 0; i < group->count; i++) {
            const Material *material = &group->materials[group->meshes[i].material];
            step->geometries[i] = simplify(&source->geometries[i], material, step->error, specks);
            step->index_count += step->geometries[i].indices.count;
        }
        if (outline_is_kept(outline, step)) {
            return true;
        }
        free_step(group, step);
    }
    return false;
}

/// The first step borrows the full meshes. Gives how many steps there are.
static uint32_t make_steps(const Group *group, Step *steps, ReedArena *arena) {
    steps[0] = (Step){REED_ARENA_NEW(arena, Geometry, group->count)};
    for (uint32_t i = 0; i < group->count; i++) {
        steps[0].geometries[i] = group->meshes[i].levels[0].geometry;
        steps[0].index_count += steps[0].geometries[i].indices.count;
    }

    const Outline *outline = outline_create(group, steps, arena);
    int count = 1;
    for (int i = 1; i <= STEP_COUNT; i++) {
        float error = ldexpf(group->radius * LAST_ERROR_SHARE, i - STEP_COUNT);
        steps[count] = (Step){REED_ARENA_NEW(arena, Geometry, group->count), .error = error};
        count +=
            make_step(group, outline, &steps[REED_MAX(count - SOURCE_DISTANCE, 0)], &steps[count]);
    }
    return count;
}

/// Drops the steps that save least, until the rest are worth their levels. Gives how many are left.
static uint32_t choose_steps(const Group *group, Step *steps, uint32_t count) {
    for (;; count--) {
        uint32_t worst = 0;
        float worst_share = 0;
        for (uint32_t i = 1; i < count; i++) {
            float share = (float)(steps[i].index_count + 1) / (float)(steps[i - 1].index_count + 1);
            if (share >= worst_share) {
                worst = i;
                worst_share = share;
            }
        }
        if (count <= REED_MESH_LEVEL_LIMIT && worst_share <= LEAST_SAVING) {
            return count;
        }

        free_step(group, &steps[worst]);
        memmove(steps + worst, steps + worst + 1, (count - worst - 1) * sizeof *steps);
    }
}

static bool are_equal(const Geometry *a, const Geometry *b) {
    return a->indices.count == b->indices.count && a->vertices.count == b->vertices.count &&
           (a->indices.count == 0 ||
            reed_hash_bytes(a->vertices.items, a->vertices.count * sizeof(Vertex), 0) ==
                reed_hash_bytes(b->vertices.items, b->vertices.count * sizeof(Vertex), 0));
}

/// A step that changes only the group's other meshes gives a mesh no level.
static void store_levels(const Group *group, const Step *steps, uint32_t count) {
    for (uint32_t i = 0; i < group->count; i++) {
        Mesh *mesh = &group->meshes[i];
        for (const Step *step = steps + 1; step < steps + count; step++) {
            if (are_equal(&step->geometries[i], &mesh->levels[mesh->level_count - 1].geometry)) {
                geometry_free(&step->geometries[i]);
            } else {
                mesh->levels[mesh->level_count++] = (Level){step->geometries[i], step->error};
            }
        }
    }
}

static void build_group(Group group) {
    measure(&group);
    if (!isnormal(group.radius)) {
        return;
    }

    ReedArena arena = {0};
    Swatch *swatches = REED_ARENA_NEW(&arena, Swatch, group.count);
    for (uint32_t i = 0; i < group.count; i++) {
        swatch_fill(&swatches[i], &group.materials[group.meshes[i].material]);
    }
    group.swatches = swatches;

    Step steps[STEP_COUNT + 1];
    uint32_t count = choose_steps(&group, steps, make_steps(&group, steps, &arena));
    fit_steps(&group, steps, count);
    store_levels(&group, steps, count);
    reed_arena_free(&arena);
}

static void build_groups(void *user, uint32_t begin, uint32_t end) {
    const Group *groups = user;
    for (uint32_t i = begin; i < end; i++) {
        build_group(groups[i]);
    }
}

/// A direction that looks unrelated to those of other numbers.
static ReedVec3 scattered_direction(uint64_t number) {
    ReedRandom random = {reed_hash_integer(number)};
    ReedVec3 direction;
    direction.x = reed_random_range(&random, -1, 1);
    direction.y = reed_random_range(&random, -1, 1);
    direction.z = reed_random_range(&random, -1, 1);
    return reed_vec3_normalize(direction);
}

/// Gives each joint and target a direction, and each vertex the blend of those that move it. Where
/// that changes unevenly along the surface, a pose bends it.
static void add_sway(const Rig *rig, Mesh *mesh) {
    Geometry *geometry = &mesh->levels[0].geometry;
    float farthest = 0;
    REED_ARRAY_EACH(vertex, &geometry->vertices) {
        ReedDeformer deformer = rig_deformer(rig, vertex->deformer);
        for (uint32_t i = 0; i < deformer.delta_count; i++) {
            farthest = fmaxf(
                farthest, reed_vec3_length(rig->deltas.items[deformer.first_delta + i].position));
        }
    }

    REED_ARRAY_EACH(vertex, &geometry->vertices) {
        ReedDeformer deformer = rig_deformer(rig, vertex->deformer);
        for (uint32_t i = 0; i < deformer.influence_count; i++) {
            ReedInfluence influence = rig->influences.items[deformer.first_influence + i];
            vertex->sway = reed_vec3_add_scaled(vertex->sway, scattered_direction(influence.joint),
                                                (float)influence.weight / UINT16_MAX);
        }
        for (uint32_t i = 0; isnormal(farthest) && i < deformer.delta_count; i++) {
            const ReedMorphDelta *delta = &rig->deltas.items[deformer.first_delta + i];
            vertex->sway = reed_vec3_add_scaled(
                vertex->sway, scattered_direction(SKIN_JOINT_LIMIT + delta->target),
                reed_vec3_length(delta->position) / farthest);
        }
    }
}

/// How many meshes from `first` on were merged in one space, and whether they can be one group.
static uint32_t count_companions(const Draft *draft, uint32_t first, bool *are_small) {
    const Mesh *meshes = draft->meshes.items + first;
    uint64_t size = meshes[0].levels[0].geometry.indices.count;
    uint32_t count = 1;
    while (meshes[0].group != 0 && first + count < draft->meshes.count &&
           meshes[count].group == meshes[0].group) {
        size += meshes[count++].levels[0].geometry.indices.count;
    }
    *are_small = size <= GROUP_INDEX_LIMIT && count <= GROUP_MESH_LIMIT;
    return count;
}

void draft_build_levels(Draft *draft) {
    REED_ARRAY_EACH(mesh, &draft->meshes) {
        add_sway(&draft->rig, mesh);
    }

    REED_ARRAY(Group) groups = {0};
    for (uint32_t first = 0, count; first < draft->meshes.count; first += count) {
        bool are_small;
        count = count_companions(draft, first, &are_small);
        uint32_t size = are_small ? count : 1;
        for (uint32_t i = first; i < first + count; i += size) {
            if (draft->meshes.items[i].topology == REED_TOPOLOGY_TRIANGLES) {
                REED_ARRAY_PUSH(&groups,
                                (Group){&draft->meshes.items[i], size, draft->materials.items});
            }
        }
    }

    REED_ARRAY_EACH(group, &groups) {
        group->picture_side = groups.count < MANY_GROUPS ? PICTURE_SIDE : PICTURE_SIDE / 2;
    }

    // Ranges may not report progress, so the work goes in rounds.
    ReedJobs *jobs = reed_cook_jobs(draft->cook);
    uint32_t round = 4 * reed_jobs_thread_count(jobs);
    for (uint32_t first = 0; first < groups.count; first += round) {
        reed_cook_progress(draft->cook,
                           reed_lerp(PROGRESS_LEVELS, 1, (float)first / (float)groups.count));
        reed_jobs_parallel_for(jobs, REED_MIN(round, groups.count - first), 1, build_groups,
                               groups.items + first);
    }
    REED_ARRAY_FREE(&groups);
}
