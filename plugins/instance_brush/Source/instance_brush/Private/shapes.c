// The brush's shapes, and how one lies on a surface.
#include "state.h"

static float cover_circle(ReedVec2 place) {
    return place.x * place.x + place.y * place.y <= 1 ? 1 : 0;
}

static float cover_square(ReedVec2 place) {
    (void)place;
    return 1;
}

void shapes_provide(ReedHost *host) {
    static const ReedBrushShape shapes[] = {{"circle", cover_circle}, {"square", cover_square}};
    for (size_t i = 0; i < REED_COUNT(shapes); i++) {
        reed_host_provide(host, REED_BRUSH_SHAPE_SERVICE, &shapes[i]);
    }
}

bool shape_find(const ReedHost *host, ReedName name, const ReedBrushShape **type,
                ReedError *error) {
    ReedSuggestion suggestion = {reed_name_string(name)};
    *type = NULL;
    REED_SERVICE_EACH(ReedBrushShape, shape, host, REED_BRUSH_SHAPE_SERVICE) {
        *type = reed_string_like(suggestion.word, shape->name) ? shape : *type;
    }
    if (*type || reed_string_like(suggestion.word, IMAGE_SHAPE)) {
        return true;
    }

    reed_suggestion_offer(&suggestion, IMAGE_SHAPE);
    REED_SERVICE_EACH(ReedBrushShape, shape, host, REED_BRUSH_SHAPE_SERVICE) {
        reed_suggestion_offer(&suggestion, shape->name);
    }
    return reed_error_set(error, NULL, "there is no shape \"%.100s\"%s", suggestion.word.text,
                          reed_suggestion_hint(&suggestion));
}

bool shape_choose(Brush *brush, Shape *shape, ReedError *error) {
    const ReedBrushSettings *settings = &brush->settings;
    *shape = (Shape){0};
    if (!shape_find(reed_editor_host(brush->editor), settings->shape, &shape->type, error)) {
        return false;
    }
    if (shape->type) {
        return true;
    }

    if (settings->mask.id == 0) {
        return reed_error_set(error, NULL, "the shape \"image\" needs a picture as its \"mask\"");
    }
    shape->mask = picture_load(brush, settings->mask, error);
    return shape->mask != NULL;
}

float shape_cover(Shape shape, ReedVec2 place) {
    if (fabsf(place.x) > 1 || fabsf(place.y) > 1) {
        return 0;
    }
    return shape.type ? shape.type->cover(place) : picture_sample(shape.mask, place);
}

Footprint footprint_at(const ReedBrushSettings *settings, Shape shape, ReedVec3 center,
                       ReedVec3 normal) {
    normal = settings->projection == REED_BRUSH_PROJECTION_DOWN ? UP : normal;
    ReedQuat turn = reed_quat_multiply(quat_from_up(normal),
                                       reed_quat_from_axis(UP, reed_radians(settings->angle)));
    return (Footprint){shape,
                       center,
                       normal,
                       reed_quat_rotate(turn, reed_vec3(1, 0, 0)),
                       reed_quat_rotate(turn, reed_vec3(0, 0, 1)),
                       fmaxf(settings->size, LEAST_REACH),
                       ray_height(settings)};
}

ReedVec3 footprint_point(const Footprint *footprint, ReedVec2 place) {
    ReedVec3 offset = reed_vec3_add_scaled(reed_vec3_scale(footprint->across, place.x),
                                           footprint->along, place.y);
    return reed_vec3_add_scaled(footprint->center, offset, footprint->radius);
}

Probe footprint_probe(const Footprint *footprint, ReedVec2 place) {
    return probe_through(footprint_point(footprint, place), footprint->normal, footprint->height);
}

bool footprint_contains(const Footprint *footprint, ReedVec3 point) {
    ReedVec3 offset = reed_vec3_subtract(point, footprint->center);
    ReedVec2 place = {reed_vec3_dot(offset, footprint->across) / footprint->radius,
                      reed_vec3_dot(offset, footprint->along) / footprint->radius};
    return fabsf(reed_vec3_dot(offset, footprint->normal)) <= footprint->height &&
           shape_cover(footprint->shape, place) > 0;
}

ReedBounds footprint_bounds(const Footprint *footprint) {
    ReedAffine frame = {footprint->across, footprint->normal, footprint->along, footprint->center};
    ReedVec3 half = {footprint->radius, footprint->height, footprint->radius};
    return reed_bounds_grow(
        reed_bounds_transform((ReedBounds){reed_vec3_scale(half, -1), half}, &frame), LEAST_REACH);
}
