// What one dab does to a layer.
#include "state.h"

/// A shape that is mostly empty gets this many throws for each instance.
#define THROW_LIMIT 256

/// A layer rounds positions by up to this, which must not carry one out of the shape.
#define ROUNDING 0.002f

/// Where the noise shrinks instances below this, there are none.
#define BARE_FACTOR 0.15f
#define LEAST_SCALE (1.0f / 256)

/// Where the layer would keep an instance.
static ReedVec3 settle(const OpenLayer *layer, ReedVec3 point) {
    ReedInstance instance = reed_instance_at(reed_affine_point(&layer->to_layer, point));
    return reed_instance_round(&instance) ? reed_affine_point(&layer->to_world, instance.position)
                                          : point;
}

static float noise_factor(const ReedBrushSettings *settings, ReedVec3 point) {
    if (settings->noise_weight == 0) {
        return 1;
    }
    float noise = settings->noise_strength *
                  noise_at(reed_vec3_scale(point, 1 / settings->noise_size), settings->seed);
    return 1 + settings->noise_weight * REED_CLAMP(noise, -1, 1);
}

static ReedBrushCandidate candidate_at(const ReedBrushSettings *settings, ReedVec3 point,
                                       ReedVec3 normal, float factor) {
    float scale = settings->object_size * factor;
    return (ReedBrushCandidate){
        point, REED_QUAT_IDENTITY, {scale, scale, scale}, settings->color, .normal = normal};
}

static ReedInstance instance_of(const Stroke *stroke, const ReedBrushCandidate *candidate) {
    return layer_from_world(&stroke->layer,
                            (ReedInstance){candidate->position, candidate->rotation,
                                           candidate->scale, candidate->color, candidate->custom});
}

void stroke_try(Stroke *stroke, Probe probe, ReedEntity target) {
    Surfaces *surfaces = &stroke->brush->surfaces;
    const ReedBrushSettings *settings = &stroke->brush->settings;
    SurfaceHit hit;
    stroke->ray_count++;
    if (!surfaces_cast(surfaces, probe, &hit) ||
        !surfaces_is_within(surfaces, hit.entity, target)) {
        stroke->last_miss = probe;
        return;
    }

    ReedVec3 point = settle(&stroke->layer, hit.point);
    float factor = noise_factor(settings, point);
    stroke->hit_count++;
    if (factor >= BARE_FACTOR && settings->object_size * factor >= LEAST_SCALE) {
        REED_ARRAY_PUSH(&stroke->candidates, candidate_at(settings, point, hit.normal, factor));
    }
}

bool stroke_plant(Stroke *stroke, uint32_t room, ReedError *error) {
    if (!modifiers_run(stroke, error)) {
        return false;
    }

    stroke->made.count = 0;
    for (uint32_t i = 0; i < REED_MIN(stroke->candidates.count, room); i++) {
        REED_ARRAY_PUSH(&stroke->made, instance_of(stroke, &stroke->candidates.items[i]));
    }
    stroke->candidates.count = 0;
    stroke->kept_count += stroke->made.count;

    uint32_t added;
    ReedLayerEdit edit = {.added = stroke->made.items, .added_count = stroke->made.count};
    bool is_made = layer_edit(&stroke->layer, action_titles[stroke->action], &edit, &added, error);
    stroke->changed += added;
    return is_made;
}

void footprint_find(const Footprint *footprint, const OpenLayer *layer, ReedInstanceArray *found) {
    found->count = 0;
    layer_find(layer, footprint_bounds(footprint), found);

    REED_ARRAY_REMOVE_IF(
        instance, found,
        !footprint_contains(footprint, reed_affine_point(&layer->to_world, instance->position)));
}

/// How many more the area cap allows.
static uint32_t find_room(Stroke *stroke, const Footprint *footprint) {
    uint32_t cap = stroke->brush->settings.area_cap;
    if (cap == 0) {
        return UINT32_MAX;
    }

    footprint_find(footprint, &stroke->layer, &stroke->found);
    stroke->met_area_cap |= stroke->found.count >= cap;
    return cap - REED_MIN(stroke->found.count, cap);
}

static bool paint(Stroke *stroke, const Footprint *footprint, ReedError *error) {
    uint32_t room = find_room(stroke, footprint);
    uint32_t wanted = room > 0 ? stroke->brush->settings.density : 0;

    // Nothing is carried from one stroke to the next, so undoing one and making it again repeats
    // it.
    uint32_t counts[] = {reed_layer_count(layer_contents(&stroke->layer)), stroke->dab_count};
    ReedRandom random = {reed_hash_bytes(&footprint->center, sizeof footprint->center,
                                         reed_hash_bytes(counts, sizeof counts, stroke->seed))};

    float inset = 1 - ROUNDING / footprint->radius;
    for (uint32_t throws = wanted * THROW_LIMIT; wanted > 0 && throws > 0; throws--) {
        float x = reed_random_range(&random, -1, 1);
        float y = reed_random_range(&random, -1, 1);
        ReedVec2 place = {x * inset, y * inset};
        if (shape_cover(footprint->shape, (ReedVec2){x, y}) > 0 &&
            shape_cover(footprint->shape, place) > reed_random_range(&random, 0, 1)) {
            stroke_try(stroke, footprint_probe(footprint, place), REED_NO_ENTITY);
            wanted--;
        }
    }
    return stroke_plant(stroke, room, error);
}

static bool is_same(const ReedInstance *a, const ReedInstance *b) {
    return reed_vec3_distance(a->position, b->position) == 0 &&
           reed_vec3_distance(a->scale, b->scale) == 0 && a->color.r == b->color.r &&
           a->color.g == b->color.g && a->color.b == b->color.b && a->color.a == b->color.a;
}

/// Replaces each of `found` with its counterpart in `made`, where the two differ.
static bool replace_found(Stroke *stroke, ReedError *error) {
    ReedInstance *before = stroke->found.items;
    ReedInstance *after = stroke->made.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < stroke->made.count; i++) {
        if (reed_instance_round(&after[i]) && !is_same(&before[i], &after[i])) {
            before[count] = before[i];
            after[count++] = after[i];
        }
    }

    stroke->changed += count;
    return layer_edit(&stroke->layer, action_titles[stroke->action],
                      &(ReedLayerEdit){before, count, after, count}, NULL, error);
}

static bool restyle_found(Stroke *stroke, ReedError *error) {
    const ReedBrushSettings *settings = &stroke->brush->settings;
    stroke->candidates.count = 0;
    REED_ARRAY_EACH(instance, &stroke->found) {
        ReedInstance standing = layer_to_world(&stroke->layer, *instance);
        REED_ARRAY_PUSH(
            &stroke->candidates,
            candidate_at(settings, standing.position, reed_quat_rotate(standing.rotation, UP),
                         fmaxf(noise_factor(settings, standing.position), BARE_FACTOR)));
    }
    if (!modifiers_run(stroke, error)) {
        return false;
    }
    if (stroke->candidates.count != stroke->found.count) {
        return reed_error_set(error, NULL, "a modifier that restyles must keep every instance");
    }

    stroke->made.count = 0;
    for (uint32_t i = 0; i < stroke->found.count; i++) {
        ReedInstance instance = stroke->found.items[i];
        ReedInstance fresh = instance_of(stroke, &stroke->candidates.items[i]);
        instance.color = stroke->action == ACTION_RECOLOR ? fresh.color : instance.color;
        instance.scale = stroke->action == ACTION_RESCALE ? fresh.scale : instance.scale;
        REED_ARRAY_PUSH(&stroke->made, instance);
    }
    return replace_found(stroke, error);
}

/// The ground that an instance still stands on; or else the first below where a ray of the brush
/// would start; or else the topmost.
static bool find_ground(Stroke *stroke, ReedVec3 point, SurfaceHit *hit) {
    Surfaces *surfaces = &stroke->brush->surfaces;
    Probe from_above = probe_through(point, UP, ray_height(&stroke->brush->settings));
    from_above.length = GREATEST_REACH;
    return surfaces_cast(surfaces, probe_through(point, UP, LEAST_REACH), hit) ||
           surfaces_cast(surfaces, from_above, hit) ||
           surfaces_cast(surfaces, probe_through(point, UP, GREATEST_REACH), hit);
}

bool stroke_drop_found(Stroke *stroke, ReedError *error) {
    const OpenLayer *layer = &stroke->layer;
    stroke->made.count = 0;
    REED_ARRAY_EACH(instance, &stroke->found) {
        ReedInstance dropped = *instance;
        ReedVec3 point = reed_affine_point(&layer->to_world, instance->position);
        SurfaceHit hit;
        if (find_ground(stroke, point, &hit) && fabsf(hit.point.y - point.y) > ROUNDING) {
            dropped.position = reed_affine_point(&layer->to_layer, hit.point);
        }
        REED_ARRAY_PUSH(&stroke->made, dropped);
    }
    return replace_found(stroke, error);
}

bool stroke_dab(Stroke *stroke, ReedVec3 point, ReedError *error) {
    const ReedBrushSettings *settings = &stroke->brush->settings;
    SurfaceHit surface = {.point = point, .normal = UP};
    if (stroke->action != ACTION_DROP) {
        surfaces_find_near(&stroke->brush->surfaces, point, ray_height(settings), &surface);
    }

    Footprint footprint = footprint_at(settings, stroke->shape, surface.point, surface.normal);
    stroke->last_point = point;
    stroke->dab_count++;
    if (stroke->action == ACTION_PAINT) {
        return paint(stroke, &footprint, error);
    }

    footprint.height = stroke->action == ACTION_DROP ? GREATEST_REACH : footprint.height;
    footprint_find(&footprint, &stroke->layer, &stroke->found);
    if (stroke->action == ACTION_ERASE) {
        stroke->changed += stroke->found.count;
        return layer_edit(&stroke->layer, action_titles[ACTION_ERASE],
                          &(ReedLayerEdit){stroke->found.items, stroke->found.count}, NULL, error);
    }
    return (stroke->action == ACTION_DROP ? stroke_drop_found : restyle_found)(stroke, error);
}
