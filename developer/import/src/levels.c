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

/// Up to this size, the merged meshes of a model are one group.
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

void draft_build_levels(Draft *draft) {
    uint64_t merged_size = 0;
    for (uint32_t i = 0; i < draft->merged_count; i++) {
        merged_size += draft->meshes.items[i].levels[0].geometry.indices.count;
    }
    bool is_small = merged_size <= GROUP_INDEX_LIMIT && draft->merged_count <= GROUP_MESH_LIMIT;

    REED_ARRAY(Group) groups = {0};
    for (uint32_t i = 0, size; i < draft->meshes.count; i += size) {
        size = i < draft->merged_count && is_small ? draft->merged_count : 1;
        if (draft->meshes.items[i].topology == REED_TOPOLOGY_TRIANGLES) {
            REED_ARRAY_PUSH(&groups,
                            (Group){&draft->meshes.items[i], size, draft->materials.items});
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
