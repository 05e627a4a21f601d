// Keeps errors honest. The simplifier judges each piece of a mesh alone, and so would remove a
// whole wall if its bricks were small enough.
#include "levels.h"

#define VIEW_COUNT 6
#define SIDE 48

/// The shares of the full picture that may be far from any surface of a step, and left uncovered.
#define STRAY_SHARE 0.05f
#define UNCOVERED_SHARE 0.25f

/// A picture of few pixels may lose more: some pixels in any case, and more if most are left.
#define FREE_PIXELS 2.0f
#define SPARE_PIXELS 5.0f
#define SPARE_SHARE 0.4f

struct Outline {
    const Group *group;
    Fragment full[VIEW_COUNT][SIDE * SIDE];
    Fragment *coarse;
};

Outline *outline_create(const Group *group, const Step *full, ReedArena *arena) {
    Outline *outline = REED_ARENA_NEW(arena, Outline, 1);
    outline->group = group;
    outline->coarse = REED_ARENA_NEW(arena, Fragment, SIDE * SIDE);
    for (uint32_t view = 0; view < VIEW_COUNT; view++) {
        draw_step(group, full, view_direction(view, VIEW_COUNT), SIDE, outline->full[view]);
    }
    return outline;
}

/// Whether any fragment within `distance` pixels of (x, y) is no further away than `depth`.
static bool has_surface_near(const Fragment *fragments, int x, int y, int distance, float depth) {
    for (int row = REED_MAX(y - distance, 0); row <= REED_MIN(y + distance, SIDE - 1); row++) {
        for (int i = REED_MAX(x - distance, 0); i <= REED_MIN(x + distance, SIDE - 1); i++) {
            if (fragments[row * SIDE + i].depth <= depth) {
                return true;
            }
        }
    }
    return false;
}

bool outline_is_kept(const Outline *outline, const Step *step) {
    float pixel = 2 * outline->group->radius / SIDE;
    int distance = (int)ceilf(step->error / pixel);
    float reach = 2 * (float)distance * pixel;
    float covered = 0;
    float still_covered = 0;
    float strayed = 0;

    for (uint32_t view = 0; view < VIEW_COUNT; view++) {
        draw_step(outline->group, step, view_direction(view, VIEW_COUNT), SIDE, outline->coarse);
        for (int i = 0; i < SIDE * SIDE; i++) {
            float depth = outline->full[view][i].depth;
            float coarse_depth = outline->coarse[i].depth;
            covered += depth < INFINITY;
            still_covered += coarse_depth < INFINITY;
            strayed +=
                coarse_depth > depth + reach &&
                !has_surface_near(outline->coarse, i % SIDE, i / SIDE, distance, depth + reach);
        }
    }

    float unit = VIEW_COUNT * powf(step->error / pixel, 2);
    float allowance = REED_CLAMP(SPARE_SHARE * covered, FREE_PIXELS * unit, SPARE_PIXELS * unit);
    return strayed <= fmaxf(allowance, STRAY_SHARE * covered) &&
           covered - still_covered <= fmaxf(allowance, UNCOVERED_SHARE * covered);
}
