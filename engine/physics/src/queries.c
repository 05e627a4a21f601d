// Ray casts, shape casts and overlaps.
#include "simulation.h"

#include <stdlib.h>

/// A longer cast is cut to this.
#define LONGEST_CAST 1e7f

/// What is sent out: a ray, a box, or a capsule, which may be a sphere.
typedef struct Probe {
    JoltShape *shape; ///< The query releases it.
    JoltPose start;
    bool is_sound; ///< Whether its numbers are finite and moderate.
} Probe;

typedef struct Search {
    Simulation *simulation;
    bool peeks; ///< It may change nothing, and so sees only the patches that have bodies.
    JoltQuery query;
    float distance;
    const ReedEntity *ignored;
    uint32_t ignored_count;
    ReedHitArray *hits;
} Search;

static Probe ray_probe(ReedVec3 origin) {
    return (Probe){NULL, {origin, REED_QUAT_IDENTITY}, is_within(origin, GREATEST_DISTANCE)};
}

static Probe capsule_probe(ReedVec3 from, ReedVec3 to, float radius) {
    Probe probe = ray_probe(reed_vec3_lerp(from, to, 0.5f));
    ReedVec3 axis = reed_vec3_subtract(to, from);
    probe.is_sound &= is_within(axis, GREATEST_DISTANCE) && !isnan(radius);
    if (!probe.is_sound) {
        return probe;
    }

    float half_height = reed_vec3_length(axis) / 2;
    if (half_height > 0) {
        ReedQuat y_to_forward = reed_quat_from_axis(reed_vec3(1, 0, 0), -REED_PI / 2);
        probe.start.rotation =
            reed_quat_multiply(reed_quat_look(axis, reed_vec3(0, 1, 0)), y_to_forward);
    }
    probe.shape = jolt_shape_capsule(shape_size(radius), half_height);
    return probe;
}

static Probe box_probe(ReedVec3 center, ReedVec3 size, ReedQuat rotation) {
    Probe probe = ray_probe(center);
    probe.is_sound &=
        is_within(size, INFINITY) && isfinite(rotation.x + rotation.y + rotation.z + rotation.w);
    if (probe.is_sound) {
        probe.start.rotation = reed_quat_normalize(rotation);
        probe.shape = jolt_shape_box(
            reed_vec3(shape_size(size.x / 2), shape_size(size.y / 2), shape_size(size.z / 2)));
    }
    return probe;
}

/// An entity destroyed or turned off in this tick keeps its body until the world's next sync.
static bool is_visible(const void *user, uint32_t body, uint32_t part) {
    (void)body;
    const Search *search = user;
    ReedWorld *world = search->simulation->world;
    ReedEntity entity = search->simulation->actors.items[part]->entity;
    for (uint32_t i = 0; i < search->ignored_count; i++) {
        if (hierarchy_holds(world, search->ignored[i], entity)) {
            return false;
        }
    }
    return is_running(world, entity);
}

/// False when there is nothing to look at or with.
static bool aim(Search *search, Simulation *simulation, const Probe *probe) {
    search->simulation = simulation;
    search->query =
        (JoltQuery){probe->shape, probe->start, .filter = {UINT64_MAX, false, is_visible, search}};
    return simulation->space && probe->is_sound;
}

/// Brings the bodies up to date, and aims.
static bool begin(Search *search, ReedWorld *world, const Probe *probe,
                  const ReedQueryOptions *options) {
    Simulation *simulation = simulation_of(world);
    actors_sync(simulation);
    if (!probe->is_sound) {
        complain(simulation, REED_NO_ENTITY,
                 "a query whose place or size is not a number, or is too large, found nothing");
    }
    if (!aim(search, simulation, probe)) {
        return false;
    }
    jolt_space_flush(simulation->space);
    scatters_refresh(simulation);

    if (options) {
        search->query.filter.layers = layer_mask(simulation, options->layers);
        search->query.filter.triggers = options->triggers;
        search->ignored =
            reed_list_items(options->ignore, sizeof(ReedEntity), &search->ignored_count);
    }
    return true;
}

/// False when the path has no length.
static bool set_path(Search *search, ReedVec3 direction, float distance) {
    float length = hypotf(hypotf(direction.x, direction.y), direction.z);
    if (!isnormal(length) || !(distance > 0)) {
        return false;
    }

    search->distance = fminf(distance, LONGEST_CAST);
    search->query.path = reed_vec3_scale(reed_vec3_scale(direction, 1 / length), search->distance);
    return !is_within(search->query.path, 0);
}

static ReedHit describe(const Search *search, const JoltHit *hit) {
    Actor *const *actors = search->simulation->actors.items;
    return (ReedHit){actors[tag_index(hit->body)]->entity, actors[hit->part]->entity, hit->point,
                     hit->normal, hit->fraction * search->distance};
}

static bool find_first(Search *search, ReedVec3 direction, float distance, ReedHit *hit) {
    if (!set_path(search, direction, distance)) {
        return false;
    }

    // Patches behind the first hit need no bodies.
    JoltHit found;
    Simulation *simulation = search->simulation;
    bool is_hit = jolt_space_find_first(simulation->space, &search->query, &found);
    if (!search->peeks &&
        scatters_cover_query(simulation, &search->query, is_hit ? found.fraction : 1)) {
        is_hit = jolt_space_find_first(simulation->space, &search->query, &found);
    }

    if (is_hit && hit) {
        *hit = describe(search, &found);
    }
    return is_hit;
}

static bool cast(ReedWorld *world, Probe probe, ReedVec3 direction, float distance,
                 const ReedQueryOptions *options, ReedHit *hit) {
    Search search = {0};
    bool is_hit =
        begin(&search, world, &probe, options) && find_first(&search, direction, distance, hit);
    jolt_shape_release(probe.shape);
    return is_hit;
}

static void add_hit(void *user, const JoltHit *hit) {
    const Search *search = user;
    REED_ARRAY_PUSH(search->hits, describe(search, hit));
}

static void find_all(Search *search) {
    scatters_cover_query(search->simulation, &search->query, 1);
    jolt_space_find_all(search->simulation->space, &search->query, add_hit, search);
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_by_distance(const void *first, const void *second) {
    const ReedHit *a = first;
    const ReedHit *b = second;
    int order = compare_numbers(a->distance, b->distance);
    order = order ? order : compare_numbers(a->entity.index, b->entity.index);
    return order ? order : compare_numbers(a->collider.index, b->collider.index);
}

/// Sorts the hits, and keeps each entity's nearest.
static void keep_nearest(ReedHitArray *hits) {
    if (hits->count < 2) {
        return;
    }
    qsort(hits->items, hits->count, sizeof *hits->items, compare_by_distance);

    ReedMap seen = {0};
    uint32_t kept = 0;
    REED_ARRAY_EACH(hit, hits) {
        if (!reed_map_set(&seen, hit->entity.index, true)) {
            hits->items[kept++] = *hit;
        }
    }
    hits->count = kept;
    reed_map_free(&seen);
}

static void overlap(ReedWorld *world, Probe probe, const ReedQueryOptions *options,
                    ReedEntityArray *found) {
    ReedHitArray hits = {0};
    Search search = {.hits = &hits};
    if (begin(&search, world, &probe, options)) {
        find_all(&search);
    }
    jolt_shape_release(probe.shape);

    REED_ARRAY_EACH(hit, &hits) {
        ReedVec3 position = actor_of(search.simulation, hit->entity)->place.pose.position;
        hit->distance = reed_vec3_distance(position, probe.start.position);
    }
    keep_nearest(&hits);

    found->count = 0;
    REED_ARRAY_EACH(hit, &hits) {
        REED_ARRAY_PUSH(found, hit->entity);
    }
    REED_ARRAY_FREE(&hits);
}

bool reed_physics_raycast(ReedWorld *world, ReedVec3 origin, ReedVec3 direction, float distance,
                          const ReedQueryOptions *options, ReedHit *hit) {
    return cast(world, ray_probe(origin), direction, distance, options, hit);
}

void reed_physics_raycast_all(ReedWorld *world, ReedVec3 origin, ReedVec3 direction, float distance,
                              const ReedQueryOptions *options, ReedHitArray *hits) {
    Probe probe = ray_probe(origin);
    Search search = {.hits = hits};
    hits->count = 0;
    if (begin(&search, world, &probe, options) && set_path(&search, direction, distance)) {
        find_all(&search);
        keep_nearest(hits);
    }
}

bool reed_physics_sphere_cast(ReedWorld *world, ReedVec3 center, float radius, ReedVec3 direction,
                              float distance, const ReedQueryOptions *options, ReedHit *hit) {
    return cast(world, capsule_probe(center, center, radius), direction, distance, options, hit);
}

bool reed_physics_box_cast(ReedWorld *world, ReedVec3 center, ReedVec3 size, ReedQuat rotation,
                           ReedVec3 direction, float distance, const ReedQueryOptions *options,
                           ReedHit *hit) {
    return cast(world, box_probe(center, size, rotation), direction, distance, options, hit);
}

bool reed_physics_capsule_cast(ReedWorld *world, ReedVec3 from, ReedVec3 to, float radius,
                               ReedVec3 direction, float distance, const ReedQueryOptions *options,
                               ReedHit *hit) {
    return cast(world, capsule_probe(from, to, radius), direction, distance, options, hit);
}

void reed_physics_overlap_sphere(ReedWorld *world, ReedVec3 center, float radius,
                                 const ReedQueryOptions *options, ReedEntityArray *found) {
    overlap(world, capsule_probe(center, center, radius), options, found);
}

void reed_physics_overlap_box(ReedWorld *world, ReedVec3 center, ReedVec3 size, ReedQuat rotation,
                              const ReedQueryOptions *options, ReedEntityArray *found) {
    overlap(world, box_probe(center, size, rotation), options, found);
}

void reed_physics_overlap_capsule(ReedWorld *world, ReedVec3 from, ReedVec3 to, float radius,
                                  const ReedQueryOptions *options, ReedEntityArray *found) {
    overlap(world, capsule_probe(from, to, radius), options, found);
}

bool reed_physics_peek_sphere(const ReedWorld *world, ReedVec3 center, float radius,
                              ReedVec3 direction, float distance, ReedEntity ignored,
                              ReedList layers, ReedHit *hit) {
    Simulation *simulation = simulation_of(world);
    if (!simulation->space) {
        return false;
    }

    Probe probe = capsule_probe(center, center, radius);
    Search search = {.peeks = true, .ignored = &ignored, .ignored_count = 1};
    bool is_aimed = aim(&search, simulation, &probe);
    search.query.filter.layers = layer_mask(simulation, layers);
    search.query.back_faces = true;
    bool is_hit = is_aimed && find_first(&search, direction, distance, hit);
    jolt_shape_release(probe.shape);
    return is_hit;
}
