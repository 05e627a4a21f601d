// Makes and drops the bodies of scattered colliders. Only steps and queries make any, and only
// steps drop them, so the same ones exist in every run.
#include "simulation.h"

/// Metres around a moving body, beyond what its speed will take it.
#define MARGIN 2.0f

/// A camera only peeks, which makes no bodies, so those around the player that it follows are kept.
#define PLAYER_MARGIN 10.0f

/// Every so many steps, the patches that nothing has needed since the last time are dropped.
#define SWEEP_STEPS 128

typedef struct Patch {
    uint64_t key, stamp;
    JoltBody *body;
    bool is_needed;
} Patch;

struct Field {
    ReedAffine matrix, inverse;
    uint64_t revision;
    float radius;
    REED_ARRAY(Patch) patches;
    ReedMap by_key; ///< To an index, plus one.
};

void reed_physics_add_scatter(ReedWorld *world, const ReedScatter *scatter) {
    ReedColumn *column = reed_world_column(world, scatter->component);
    REED_ARRAY_PUSH(&simulation_of(world)->scatters,
                    (Scatter){scatter, {column, reed_watch_create(column)}});
}

const ReedScatter *scatter_of(const Simulation *simulation, ReedEntity entity) {
    REED_ARRAY_EACH(scatter, &simulation->scatters) {
        if (reed_column_has(scatter->source.column, entity)) {
            return scatter->calls;
        }
    }
    return NULL;
}

static void drop_patch(Field *field, uint32_t index) {
    Patch *patch = &field->patches.items[index];
    jolt_body_destroy(patch->body);
    reed_map_set(&field->by_key, field->patches.items[field->patches.count - 1].key, index + 1);
    reed_map_set(&field->by_key, patch->key, 0);
    REED_ARRAY_REMOVE_SWAP(&field->patches, index);
}

void scatter_release(Actor *actor) {
    Field *field = actor->field;
    if (field) {
        while (field->patches.count > 0) {
            drop_patch(field, field->patches.count - 1);
        }
        REED_ARRAY_FREE(&field->patches);
        reed_map_free(&field->by_key);
        reed_free(field);
        actor->field = NULL;
    }
}

static JoltRole patch_role(const Actor *actor) {
    return actor->collider.trigger ? JOLT_TRIGGER : JOLT_STATIC;
}

/// Drops what is out of date. Null when the collider stands nowhere for now.
static Field *refresh_field(Simulation *simulation, Actor *actor) {
    const ReedAffine *matrix = &actor->place.matrix;
    if (actor->field && !is_same_matrix(matrix, &actor->field->matrix)) {
        scatter_release(actor);
    }

    ReedAffine inverse;
    bool is_new =
        !actor->field && (actor->solid || actor->trigger) && reed_affine_invert(matrix, &inverse);
    if (is_new) {
        actor->field = REED_NEW(Field);
        *actor->field =
            (Field){*matrix, inverse, .radius = shapes_reach(simulation, actor, patch_role(actor))};
    }

    Field *field = actor->field;
    uint64_t revision = field ? actor->scatter->revision(simulation->world, actor->entity) : 0;
    if (field && (is_new || revision != field->revision)) {
        field->revision = revision;
        simulation->has_new_places = true;
        if (actor->collider.trigger) {
            reed_bitset_add(&simulation->contacts.stirred, body_tag(actor->entity.index, true));
        }
        for (uint32_t i = field->patches.count; i-- > 0;) {
            const Patch *patch = &field->patches.items[i];
            if (actor->scatter->stamp(simulation->world, actor->entity, patch->key) !=
                patch->stamp) {
                drop_patch(field, i);
            }
        }
    }
    return field;
}

/// The body sits amid its parts, which keeps them precise.
static void add_patch(Simulation *simulation, Actor *actor, const ReedScatterPatch *found) {
    Field *field = actor->field;
    ReedVec3 center = reed_bounds_center(found->bounds);
    ReedScatterPlaces places = {0};
    actor->scatter->list(simulation->world, actor->entity, found->key, &places);

    ReedAffine turn = {field->matrix.x, field->matrix.y, field->matrix.z};
    REED_ARRAY_EACH(place, &places) {
        place->origin = reed_vec3_subtract(place->origin, center);
        *place = reed_affine_multiply(&turn, place);
    }

    JoltRole role = patch_role(actor);
    JoltPose pose = {reed_affine_point(&field->matrix, center), REED_QUAT_IDENTITY};
    Patch patch = {found->key, actor->scatter->stamp(simulation->world, actor->entity, found->key),
                   jolt_body_create(simulation->space, role,
                                    body_tag(actor->entity.index, role == JOLT_TRIGGER), pose)};
    shapes_scatter(simulation, actor, role, &places, patch.body);
    REED_ARRAY_FREE(&places);

    REED_ARRAY_PUSH(&field->patches, patch);
    reed_map_set(&field->by_key, patch.key, field->patches.count);
}

/// Whether the box comes within `radius`, on every axis at once, of a point on the path.
static bool is_along(ReedBounds box, ReedVec3 start, ReedVec3 path, float radius) {
    const double lows[] = {box.min.x - start.x, box.min.y - start.y, box.min.z - start.z};
    const double highs[] = {box.max.x - start.x, box.max.y - start.y, box.max.z - start.z};
    const double lengths[] = {path.x, path.y, path.z};

    double enters = 0;
    double leaves = 1;
    for (size_t i = 0; i < REED_COUNT(lengths); i++) {
        double length = lengths[i] != 0 ? lengths[i] : 1e-30;
        double low = (lows[i] - radius) / length;
        double high = (highs[i] + radius) / length;
        enters = fmax(enters, fmin(low, high));
        leaves = fmin(leaves, fmax(low, high));
    }
    return enters <= leaves;
}

/// Gives a body to each patch near a sphere's path. Returns whether any is new.
static bool cover(Simulation *simulation, Actor *actor, ReedVec3 start, ReedVec3 path,
                  float radius) {
    Field *field = actor->field;
    start = reed_affine_point(&field->inverse, start);
    path = reed_affine_vector(&field->inverse, path);
    radius *= reed_affine_stretch(&field->inverse);

    ReedVec3 half = {radius, radius, radius};
    ReedBounds region = reed_bounds_include((ReedBounds){start, start}, reed_vec3_add(start, path));
    region = (ReedBounds){reed_vec3_subtract(region.min, half), reed_vec3_add(region.max, half)};

    // A round shape takes the greatest scale of an entity that is stretched unevenly.
    float unevenness = reed_affine_stretch(&field->matrix) * reed_affine_stretch(&field->inverse);
    simulation->found_patches.count = 0;
    actor->scatter->find(simulation->world, actor->entity, region, field->radius * unevenness,
                         &simulation->found_patches);

    uint32_t count = field->patches.count;
    REED_ARRAY_EACH(found, &simulation->found_patches) {
        if (is_along(found->bounds, start, path, radius)) {
            if (!reed_map_get(&field->by_key, found->key)) {
                add_patch(simulation, actor, found);
            }
            field->patches.items[reed_map_get(&field->by_key, found->key) - 1].is_needed = true;
        }
    }
    return field->patches.count > count;
}

void scatters_refresh(Simulation *simulation) {
    REED_BITSET_EACH(index, &simulation->scattered) {
        refresh_field(simulation, simulation->actors.items[index]);
    }
}

bool scatters_cover_query(Simulation *simulation, const JoltQuery *query, float fraction) {
    const JoltFilter *filter = &query->filter;
    bool is_new = false;
    REED_BITSET_EACH(index, &simulation->scattered) {
        Actor *actor = simulation->actors.items[index];
        if (actor->field && (filter->triggers || !actor->collider.trigger) &&
            (filter->layers >> layer_number(simulation, actor->collider.layer, actor->entity) &
             1) &&
            filter->accepts(filter->user, body_tag(index, actor->collider.trigger), index)) {
            is_new |= cover(simulation, actor, query->start.position,
                            reed_vec3_scale(query->path, fraction),
                            query->shape ? jolt_shape_reach(query->shape) : 0);
        }
    }

    if (is_new) {
        jolt_space_flush(simulation->space);
    }
    return is_new;
}

static void cover_body(Simulation *simulation, const JoltBody *body, float margin) {
    ReedBounds bounds = jolt_body_bounds(body);
    float radius = reed_vec3_distance(bounds.min, bounds.max) / 2 + margin;
    REED_BITSET_EACH(index, &simulation->scattered) {
        Actor *actor = simulation->actors.items[index];
        if (actor->field) {
            cover(simulation, actor, reed_bounds_center(bounds), (ReedVec3){0}, radius);
        }
    }
}

static void cover_actor(Simulation *simulation, const Actor *actor, float seconds) {
    if (actor->solid && actor->solid_role != JOLT_STATIC) {
        float speed = reed_vec3_length(jolt_body_velocity(actor->solid).linear);
        float margin = MARGIN;
        const ReedCharacter *character =
            reed_column_get(simulation->characters.column, actor->entity);
        if (character && actor->walker) {
            speed += reed_vec3_length(character->velocity) +
                     fmaxf(character->walk_speed, character->run_speed);
            margin = character->player ? PLAYER_MARGIN : MARGIN;
        }
        cover_body(simulation, actor->solid, speed * seconds + margin);
    }
    if (actor->trigger && actor->trigger_role == JOLT_CARRIED_TRIGGER) {
        cover_body(simulation, actor->trigger, MARGIN);
    }
}

static void sweep(Field *field) {
    for (uint32_t i = field ? field->patches.count : 0; i-- > 0;) {
        if (field->patches.items[i].is_needed) {
            field->patches.items[i].is_needed = false;
        } else {
            drop_patch(field, i);
        }
    }
}

void scatters_cover_movers(Simulation *simulation, float seconds) {
    if (reed_bitset_is_empty(&simulation->scattered)) {
        return;
    }
    scatters_refresh(simulation);

    // Jolt's own list is in no fixed order. Sleepers count before a sweep, and so keep their
    // ground.
    bool sweeps = simulation->step_count % SWEEP_STEPS == 0;
    ReedBitset *movers = &simulation->movers;
    reed_bitset_add_all(movers,
                        sweeps ? &simulation->acting : &simulation->characters.column->present);
    reed_bitset_add_all(movers, &simulation->triggering);
    if (simulation->has_new_places) {
        reed_bitset_add_all(movers, &simulation->bodies.column->present);
        simulation->has_new_places = false;
    }
    for (uint32_t i = 0; i < jolt_space_awake_count(simulation->space); i++) {
        reed_bitset_add(movers, tag_index(jolt_space_awake_tag(simulation->space, i)));
    }

    REED_BITSET_EACH(index, movers) {
        if (reed_bitset_has(&simulation->acting, index)) {
            cover_actor(simulation, simulation->actors.items[index], seconds);
        }
    }
    reed_bitset_clear(movers);
    jolt_space_flush(simulation->space);

    if (sweeps) {
        REED_BITSET_EACH(index, &simulation->scattered) {
            sweep(simulation->actors.items[index]->field);
        }
    }
}

void scatters_wake_triggers(Simulation *simulation) {
    REED_BITSET_EACH(index, &simulation->scattered) {
        Field *field = simulation->actors.items[index]->field;
        if (field && reed_bitset_has(&simulation->contacts.stirred, body_tag(index, true))) {
            REED_ARRAY_EACH(patch, &field->patches) {
                jolt_body_wake(patch->body);
            }
        }
    }
}

uint32_t reed_physics_patch_count(ReedWorld *world, ReedEntity entity) {
    const Actor *actor = actor_of(simulation_of(world), entity);
    return actor && actor->field ? actor->field->patches.count : 0;
}

void scatter_snapshot(Simulation *simulation, Actor *actor, ReedSnapshot *snapshot) {
    if (!actor->field) {
        return;
    }

    Field *field = actor->field = snapshot->is_restoring ? REED_NEW(Field) : actor->field;
    REED_SNAPSHOT(snapshot, field->matrix);
    REED_SNAPSHOT(snapshot, field->inverse);
    REED_SNAPSHOT(snapshot, field->revision);
    REED_SNAPSHOT(snapshot, field->radius);
    reed_snapshot_map(snapshot, &field->by_key);
    REED_SNAPSHOT_ARRAY(snapshot, &field->patches);
    REED_ARRAY_EACH(patch, &field->patches) {
        jolt_body_snapshot(simulation->space, &patch->body, snapshot);
    }
}

void scatters_free(Simulation *simulation) {
    REED_ARRAY_FREE(&simulation->scatters);
    REED_ARRAY_FREE(&simulation->found_patches);
    reed_bitset_free(&simulation->scattered);
    reed_bitset_free(&simulation->movers);
}
