// Fits coarse levels to pictures of the full mesh, taken from all around.
#include "levels.h"

#include <meshoptimizer.h>

#define VIEW_COUNT 14
#define LEAST_SIDE 32

/// Models are seldom seen from underneath.
#define UNDERSIDE_SINE 0.2f
#define UNDERSIDE_WEIGHT 0.15f

/// Surfaces more than this many errors apart along the view are different things.
#define DEPTH_REACH 8.0f

/// Unseen triangles go once the error is this many of the pictures' pixels.
#define UNSEEN_PIXELS 1.5f

/// How many samples' worth of trust a corner's own values get.
#define PRIOR_WEIGHT 0.5f

/// How strongly a triangle's corners are held to change alike.
#define STIFFNESS 0.01f

/// One would be right for sunlight alone, and zero for an even sky.
#define ROUGH_SHADE_POWER 0.55f

/// Corners at one place that are closer than this become one vertex.
#define SAME_NORMAL_COSINE 0.85f
#define SAME_COLOR_DISTANCE 0.15f

/// The sums for a least-squares fit of one triangle's corners to what is missing at its samples.
typedef struct Tally {
    ReedAffine products; ///< Of the corners' weights with each other.
    ReedVec3 color[3], normal[3];
    ReedVec3 paint;
    float weight;
    bool is_seen;
} Tally;

typedef struct CornerSum {
    ReedVec3 color, normal, tangent;
    float weight;
} CornerSum;

typedef struct Studio {
    const Group *group;
    const Step *steps;
    uint32_t first_fitted, step_count;
    uint32_t side;
    Fragment *full, *coarse;
    Sample *samples;                        ///< Of `full`.
    Tally **tallies[REED_MESH_LEVEL_LIMIT]; ///< By step, mesh and triangle.
} Studio;

typedef struct View {
    ReedVec3 direction;
    float weight;
} View;

static View view_at(uint32_t index) {
    ReedVec3 direction = view_direction(index, VIEW_COUNT);
    return (View){direction, direction.y > UNDERSIDE_SINE ? UNDERSIDE_WEIGHT : 1};
}

/// Close to how a screen encodes light. Thin trim falls on some pixels and misses others, and the
/// eye averages those encoded values, which is darker than averaging the light.
static ReedVec3 as_seen(ReedColor color) {
    return reed_vec3(sqrtf(color.r), sqrtf(color.g), sqrtf(color.b));
}

/// The normal as it is lit: the back of a two-sided face has the opposite one.
static float facing(const Group *group, const Step *step, const Fragment *fragment, View view) {
    if (!(group->swatches[fragment->mesh].material->flags & REED_MATERIAL_TWO_SIDED)) {
        return 1;
    }
    const Geometry *geometry = &step->geometries[fragment->mesh];
    return reed_vec3_dot(geometry_face(geometry, fragment->first_index), view.direction) > 0 ? -1
                                                                                             : 1;
}

static void tally_level(const Studio *studio, uint32_t level, View view) {
    const Group *group = studio->group;
    const Step *step = &studio->steps[level];
    draw_step(group, step, view.direction, studio->side, studio->coarse);

    for (uint32_t pixel = 0; pixel < studio->side * studio->side; pixel++) {
        const Fragment *fragment = &studio->coarse[pixel];
        if (fragment->depth == INFINITY) {
            continue;
        }

        Tally *tally = &studio->tallies[level][fragment->mesh][fragment->first_index / 3];
        tally->is_seen = true;
        if (fabsf(fragment->depth - studio->full[pixel].depth) > DEPTH_REACH * step->error) {
            continue;
        }

        Sample own = sample_fragment(group, step, fragment);
        const Sample *wanted = &studio->samples[pixel];
        ReedVec3 color = reed_vec3_subtract(as_seen(wanted->color), as_seen(own.color));
        ReedVec3 normal = reed_vec3_subtract(
            reed_vec3_scale(wanted->normal, facing(group, step, fragment, view)), own.normal);

        ReedVec3 *products[] = {&tally->products.x, &tally->products.y, &tally->products.z};
        ReedVec3 weights = reed_vec3_scale(fragment->weights, view.weight);
        const float shares[] = {weights.x, weights.y, weights.z};
        for (int i = 0; i < 3; i++) {
            *products[i] = reed_vec3_add_scaled(*products[i], fragment->weights, shares[i]);
            tally->color[i] = reed_vec3_add_scaled(tally->color[i], color, shares[i]);
            tally->normal[i] = reed_vec3_add_scaled(tally->normal[i], normal, shares[i]);
        }
        tally->paint = reed_vec3_add_scaled(tally->paint, as_seen(own.paint), view.weight);
        tally->weight += view.weight;
    }
}

static void tally_view(const Studio *studio, View view) {
    const Group *group = studio->group;
    draw_step(group, studio->steps, view.direction, studio->side, studio->full);
    for (uint32_t pixel = 0; pixel < studio->side * studio->side; pixel++) {
        const Fragment *fragment = &studio->full[pixel];
        if (isfinite(fragment->depth)) {
            Sample *sample = &studio->samples[pixel];
            *sample = sample_fragment(group, studio->steps, fragment);
            sample->normal =
                reed_vec3_scale(sample->normal, facing(group, studio->steps, fragment, view));
        }
    }

    for (uint32_t level = studio->first_fitted; level < studio->step_count; level++) {
        tally_level(studio, level, view);
    }
}

/// A channel that the material lacks cannot be brought back by any tint.
static float corrected_tint(float tint, float missing, float paint) {
    static const float least_paint = 0.03f;
    if (paint < least_paint || missing == 0) {
        return tint;
    }
    float seen = sqrtf(fmaxf(tint, 0)) + missing / paint;
    return powf(REED_CLAMP(seen, 0, 1), 2);
}

static void correct_triangle(Vertex *corners, const Tally *tally) {
    float link = STIFFNESS * tally->weight;
    float own = 2 * link + PRIOR_WEIGHT;
    ReedAffine system = {reed_vec3_add(tally->products.x, reed_vec3(own, -link, -link)),
                         reed_vec3_add(tally->products.y, reed_vec3(-link, own, -link)),
                         reed_vec3_add(tally->products.z, reed_vec3(-link, -link, own))};
    ReedAffine inverse;
    if (tally->weight == 0 || !reed_affine_invert(&system, &inverse)) {
        return;
    }

    ReedAffine colors = {tally->color[0], tally->color[1], tally->color[2]};
    ReedAffine normals = {tally->normal[0], tally->normal[1], tally->normal[2]};
    ReedVec3 paint = reed_vec3_scale(tally->paint, 1 / tally->weight);
    const ReedVec3 solutions[] = {inverse.x, inverse.y, inverse.z};

    for (int i = 0; i < 3; i++) {
        ReedVec3 normal =
            reed_vec3_add(corners[i].normal, reed_affine_vector(&normals, solutions[i]));
        corners[i].normal = reed_vec3_normalize(normal);

        // Normals that disagree have a short mean, and catch less light than one smooth face.
        float shade = powf(REED_CLAMP(reed_vec3_length(normal), 0.5f, 1), ROUGH_SHADE_POWER);
        ReedVec3 missing = reed_affine_vector(&colors, solutions[i]);
        ReedColor *tint = &corners[i].color;
        *tint = (ReedColor){shade * corrected_tint(tint->r, missing.x, paint.x),
                            shade * corrected_tint(tint->g, missing.y, paint.y),
                            shade * corrected_tint(tint->b, missing.z, paint.z), tint->a};
    }
}

static int are_alike(void *user, unsigned first, unsigned second) {
    const Vertex *a = (const Vertex *)user + first;
    const Vertex *b = (const Vertex *)user + second;
    return a->uv[0].x == b->uv[0].x && a->uv[0].y == b->uv[0].y && a->uv[1].x == b->uv[1].x &&
           a->uv[1].y == b->uv[1].y && a->tangent.w == b->tangent.w && a->color.a == b->color.a &&
           a->deformer == b->deformer &&
           reed_vec3_dot(a->normal, b->normal) >= SAME_NORMAL_COSINE &&
           reed_vec3_distance(reed_color_rgb(a->color), reed_color_rgb(b->color)) <=
               SAME_COLOR_DISTANCE;
}

/// Joins the corners of an unwelded mesh where they are alike, giving each vertex their mean.
static void join_corners(Geometry *geometry, const Tally *tallies) {
    uint32_t count = geometry->vertices.count;
    Vertex *corners = geometry->vertices.items;
    uint32_t *remap = REED_NEW_ARRAY(uint32_t, count);
    size_t kept = meshopt_generateVertexRemapCustom(remap, NULL, count, &corners->position.x, count,
                                                    sizeof(Vertex), are_alike, corners);

    CornerSum *sums = REED_NEW_ARRAY(CornerSum, kept);
    for (uint32_t i = 0; i < count; i++) {
        float weight = tallies[i / 3].weight + PRIOR_WEIGHT;
        CornerSum *sum = &sums[remap[i]];
        sum->color = reed_vec3_add_scaled(sum->color, reed_color_rgb(corners[i].color), weight);
        sum->normal = reed_vec3_add_scaled(sum->normal, corners[i].normal, weight);
        sum->tangent = reed_vec3_add_scaled(sum->tangent, vertex_tangent(&corners[i]), weight);
        sum->weight += weight;
    }

    for (uint32_t i = 0; i < count; i++) {
        CornerSum *sum = &sums[remap[i]];
        ReedVec3 color = reed_vec3_scale(sum->color, 1 / sum->weight);
        Vertex *corner = &corners[i];
        corner->color = (ReedColor){color.x, color.y, color.z, corner->color.a};
        corner->normal = reed_vec3_normalize(sum->normal);
        corner->tangent =
            reed_vec4(perpendicular_towards(corner->normal, sum->tangent), corner->tangent.w);
    }
    geometry_weld(geometry);
    reed_free(sums);
    reed_free(remap);
}

/// A triangle that no picture shows is hidden, or is a speck beside a pixel of this size. Another
/// pose may show it, though.
static bool may_drop_unseen(const Studio *studio, const Step *step, uint32_t mesh) {
    float pixel = 2 * studio->group->radius / (float)studio->side;
    return step->error >= UNSEEN_PIXELS * pixel && !geometry_deforms(&step->geometries[mesh]) &&
           studio->group->swatches[mesh].material->alpha_mode != REED_ALPHA_BLEND;
}

static void correct_geometry(Geometry *geometry, Tally *tallies, bool drop_unseen) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < geometry->indices.count / 3; i++) {
        if (tallies[i].is_seen || !drop_unseen) {
            uint32_t *indices = geometry->indices.items;
            memmove(indices + 3 * kept, indices + 3 * i, 3 * sizeof *indices);
            tallies[kept++] = tallies[i];
        }
    }
    geometry->indices.count = 3 * kept;

    geometry_unweld(geometry);
    for (uint32_t i = 0; i < kept; i++) {
        correct_triangle(&geometry->vertices.items[3 * i], &tallies[i]);
    }
    if (kept > 0) {
        join_corners(geometry, tallies);
    }
}

void fit_steps(const Group *group, const Step *steps, uint32_t count) {
    // Most triangles should get several samples, and what is finer than a pixel cannot be fitted.
    uint32_t side =
        REED_CLAMP(2 * (uint32_t)sqrt(steps[0].index_count), LEAST_SIDE, group->picture_side);
    Studio studio = {group, steps, 1, count, side};
    while (studio.first_fitted < count &&
           steps[studio.first_fitted].error < group->radius / (float)side) {
        studio.first_fitted++;
    }

    ReedArena arena = {0};
    studio.full = REED_ARENA_NEW(&arena, Fragment, side * side);
    studio.coarse = REED_ARENA_NEW(&arena, Fragment, side * side);
    studio.samples = REED_ARENA_NEW(&arena, Sample, side * side);
    for (uint32_t level = studio.first_fitted; level < count; level++) {
        studio.tallies[level] = REED_ARENA_NEW(&arena, Tally *, group->count);
        for (uint32_t mesh = 0; mesh < group->count; mesh++) {
            studio.tallies[level][mesh] =
                REED_ARENA_NEW(&arena, Tally, steps[level].geometries[mesh].indices.count / 3);
        }
    }

    for (uint32_t i = 0; i < VIEW_COUNT && studio.first_fitted < count; i++) {
        tally_view(&studio, view_at(i));
    }
    for (uint32_t level = studio.first_fitted; level < count; level++) {
        for (uint32_t mesh = 0; mesh < group->count; mesh++) {
            correct_geometry(&steps[level].geometries[mesh], studio.tallies[level][mesh],
                             may_drop_unseen(&studio, &steps[level], mesh));
        }
    }
    reed_arena_free(&arena);
}
