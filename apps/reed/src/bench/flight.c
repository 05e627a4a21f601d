// The scene of `reed bench flight`: a project's own, with its scripts running, seen from a loop
// through the part of it where most meshes are.
#include "scene.h"

#include <reed/camera.h>
#include <reed/physics_query.h>
#include <reed/visuals.h>

#include <stdlib.h>

#define EYE_HEIGHT 2.5f
#define LEAST_REACH 4.0f

/// The share of meshes at each side that the loop leaves out.
#define OUTSKIRTS 0.15f

enum {
    WAYPOINT_COUNT = 32,
    SETTLING_TICKS = 2 ///< In which scripts spawn things, and colliders are made.
};

typedef struct Route {
    ReedVec3 middle, reach;
    float heights[WAYPOINT_COUNT]; ///< Of the ground.
    ReedRenderCamera lens;
} Route;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static ReedBounds find_crowded_part(ReedWorld *world, const ReedEntityArray *meshes) {
    size_t count = meshes->count;
    float *x = REED_NEW_ARRAY(float, 3 * count);
    float *y = x + count;
    float *z = y + count;
    for (size_t i = 0; i < count; i++) {
        ReedVec3 origin = reed_entity_world_transform(world, meshes->items[i]).origin;
        x[i] = origin.x;
        y[i] = origin.y;
        z[i] = origin.z;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        qsort(x + axis * count, count, sizeof *x, compare_floats);
    }

    size_t low = (size_t)((float)count * OUTSKIRTS);
    size_t high = count - 1 - low;
    ReedBounds bounds = {{x[low], y[low], z[low]}, {x[high], y[high], z[high]}};
    reed_free(x);
    return bounds;
}

static ReedVec3 place_on_loop(const Route *route, float progress) {
    float angle = 2 * REED_PI * progress;
    return reed_vec3_add(route->middle,
                         reed_vec3(route->reach.x * sinf(angle), 0, route->reach.z * cosf(angle)));
}

static void plan(Route *route, ReedWorld *world, const ReedEntityArray *meshes) {
    ReedBounds bounds = find_crowded_part(world, meshes);
    route->middle = reed_bounds_center(bounds);
    route->reach = reed_vec3_subtract(bounds.max, route->middle);
    route->reach.x = fmaxf(route->reach.x, LEAST_REACH);
    route->reach.z = fmaxf(route->reach.z, LEAST_REACH);

    float drop = 2 * reed_vec3_length(route->reach);
    for (int i = 0; i < WAYPOINT_COUNT; i++) {
        ReedVec3 above = place_on_loop(route, (float)i / WAYPOINT_COUNT);
        above.y += drop / 2;
        ReedHit hit;
        bool has_ground = reed_physics_raycast(world, above, reed_vec3(0, -1, 0), drop,
                                               &(ReedQueryOptions){0}, &hit);
        route->heights[i] = has_ground ? hit.point.y : route->middle.y;
    }

    ReedCamera camera;
    reed_type_initialize(REED_TYPE(ReedCamera), &camera);
    const ReedCamera *own = REED_GET(world, reed_camera_current(world), ReedCamera);
    camera = own && own->projection != REED_PROJECTION_ORTHOGRAPHIC ? *own : camera;
    route->lens = (ReedRenderCamera){
        .vertical_fov = reed_radians(camera.fov), .near = camera.near, .far = camera.far};
}

static bool build(ReedBenchStage *stage, ReedError *error) {
    ReedWorld *world = reed_game_world(stage->game);
    for (int i = 0; i < SETTLING_TICKS; i++) {
        reed_game_wait_for_assets(stage->game);
        reed_game_tick(stage->game);
    }

    // A level that is paused under a menu is still drawn.
    ReedEntityArray meshes = {0};
    REED_BITSET_EACH(index, &REED_COLUMN(world, ReedMesh)->present) {
        ReedEntity entity = reed_entity_at(world, index);
        if (reed_entity_is_active(world, entity)) {
            REED_ARRAY_PUSH(&meshes, entity);
        }
    }
    stage->figures[0] = (ReedBenchFigure){"meshes", meshes.count};
    if (meshes.count > 0) {
        plan(stage->memory = REED_NEW(Route), world, &meshes);
    }
    REED_ARRAY_FREE(&meshes);
    return stage->memory || reed_error_set(error, NULL, "the scene has no meshes to fly among");
}

/// Once round, looking ahead and inwards: from head height, up to see it all, and down again.
static void fly(const ReedBenchStage *stage, float progress) {
    const Route *route = stage->memory;
    float place = (progress - floorf(progress)) * WAYPOINT_COUNT;
    float ground =
        reed_lerp(route->heights[(int)place % WAYPOINT_COUNT],
                  route->heights[((int)place + 1) % WAYPOINT_COUNT], place - floorf(place));
    float climb = powf(sinf(REED_PI * progress), 4);

    ReedRenderCamera view = route->lens;
    view.position = place_on_loop(route, progress);
    view.position.y = ground + EYE_HEIGHT + climb * fmaxf(route->reach.x, route->reach.z) / 3;

    ReedVec3 target = place_on_loop(route, progress + 0.4f);
    target.y = ground;
    view.rotation = reed_quat_look(reed_vec3_subtract(target, view.position), reed_vec3(0, 1, 0));
    reed_game_set_view(stage->game, &view);
}

const ReedBenchScene flight_scene = {.name = "flight", .build = build, .fly = fly};
