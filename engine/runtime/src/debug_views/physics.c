// The views of colliders and contacts.
#include "views.h"

#include <reed/visuals.h>

#include <stdlib.h>

enum {
    EDGES_PER_MODEL = 16384,
    EDGE_SAMPLE_COUNT = 256,
    CONTACT_LIMIT = 4096
};

#define NORMAL_LENGTH 0.4f

static const ReedColor static_color = {0.15f, 0.9f, 0.25f, 1};
static const ReedColor moving_color = {0.1f, 0.65f, 1, 1};
static const ReedColor trigger_color = {1, 0.3f, 0.9f, 1};

static bool has_body(ReedWorld *world, ReedEntity entity, ReedBodyType *type) {
    for (; !reed_entity_is_null(entity); entity = reed_entity_parent(world, entity)) {
        const ReedRigidBody *body = REED_GET(world, entity, ReedRigidBody);
        if (body) {
            *type = body->type;
            return true;
        }
    }
    return false;
}

static int compare_floats(const void *left, const void *right) {
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

/// About how far from the camera the nearest `count` of the edges reach, judged from a sample.
static float reach_of_nearest(const ReedEdges *edges, uint32_t count, const ReedAffine *place,
                              ReedVec3 eye) {
    float distances[EDGE_SAMPLE_COUNT];
    for (uint64_t i = 0; i < EDGE_SAMPLE_COUNT; i++) {
        const ReedEdge *edge = &edges->items[i * edges->count / EDGE_SAMPLE_COUNT];
        distances[i] = reed_vec3_distance(reed_affine_point(place, edge->from), eye);
    }

    qsort(distances, EDGE_SAMPLE_COUNT, sizeof(float), compare_floats);
    return distances[(uint64_t)count * EDGE_SAMPLE_COUNT / edges->count];
}

static void paint_edges(ReedDebugViews *views, const ReedEdges *edges, const ReedAffine *place,
                        ReedDebugStyle style) {
    ReedVec3 eye = views->camera->position;
    float reach = edges->count > EDGES_PER_MODEL
                      ? reach_of_nearest(edges, EDGES_PER_MODEL, place, eye)
                      : INFINITY;

    style.size = 1;
    style.color.a = 0.7f;
    for (uint32_t i = 0; i < edges->count && views->edges_left > 0; i++) {
        ReedVec3 from = reed_affine_point(place, edges->items[i].from);
        if (reed_vec3_distance(from, eye) <= reach) {
            views->edges_left--;
            reed_debug_line(views->frame, from, reed_affine_point(place, edges->items[i].to),
                            &style);
        }
    }
}

static void paint_primitive(ReedDebugDraw *frame, const ReedCollider *collider,
                            const ReedAffine *place, const ReedDebugStyle *style) {
    ReedVec3 center;
    ReedQuat rotation;
    ReedVec3 scale;
    reed_affine_decompose(place, &center, &rotation, &scale);

    ReedVec3 half = reed_collider_half_size(collider, scale);
    bool is_capsule = collider->shape == REED_SHAPE_CAPSULE;
    float half_axis = is_capsule ? fmaxf(half.y - half.x, 0) : half.y;
    ReedVec3 up = reed_quat_rotate(rotation, reed_vec3(0, half_axis, 0));
    ReedVec3 bottom = reed_vec3_subtract(center, up);
    ReedVec3 top = reed_vec3_add(center, up);

    if (collider->shape == REED_SHAPE_SPHERE) {
        reed_debug_sphere(frame, center, half.x, style);
    } else if (is_capsule) {
        reed_debug_capsule(frame, bottom, top, half.x, style);
    } else if (collider->shape == REED_SHAPE_CYLINDER) {
        reed_debug_cylinder(frame, bottom, top, half.x, style);
    } else {
        reed_debug_oriented_box(frame, center, reed_vec3_scale(half, 2), rotation, style);
    }
}

void paint_collider(ReedDebugViews *views, ReedEntity entity, const void *component,
                    const ReedAffine *place) {
    const ReedCollider *collider = component;
    ReedAffine own = reed_affine_compose(collider->offset, reed_quat_normalize(collider->rotation),
                                         reed_vec3(1, 1, 1));
    ReedAffine matrix = reed_affine_multiply(place, &own);

    ReedBodyType type = REED_BODY_STATIC;
    bool moves = has_body(views->world, entity, &type) && type != REED_BODY_STATIC;
    ReedDebugStyle style = {collider->trigger ? trigger_color
                            : moves           ? moving_color
                                              : static_color,
                            .size = 1.5f, .on_top = views->is_describing};

    if (collider->shape == REED_SHAPE_CONVEX || collider->shape == REED_SHAPE_MESH) {
        const ReedMesh *mesh = REED_GET(views->world, entity, ReedMesh);
        ReedName path = collider->model.id == 0 && mesh ? mesh->model : collider->model;
        bool as_hull =
            collider->shape == REED_SHAPE_CONVEX || collider->trigger || type == REED_BODY_DYNAMIC;

        const ReedEdges *edges = model_edges(views, path, as_hull);
        if (edges->count > 0) {
            paint_edges(views, edges, &matrix, style);
            return;
        }
    }
    paint_primitive(views->frame, collider, &matrix, &style);
}

void paint_character(ReedDebugViews *views, ReedEntity entity, const void *component,
                     const ReedAffine *place) {
    (void)entity;
    const ReedCharacter *character = component;
    float across = fmaxf(reed_vec3_length(place->x), reed_vec3_length(place->z));
    float height = character->height * reed_vec3_length(place->y);
    float radius = fminf(character->radius * across, height / 2);

    reed_debug_capsule(
        views->frame, reed_vec3_add(place->origin, reed_vec3(0, radius, 0)),
        reed_vec3_add(place->origin, reed_vec3(0, height - radius, 0)), radius,
        &(ReedDebugStyle){moving_color, .size = 1.5f, .on_top = views->is_describing});
}

void paint_contacts(ReedDebugViews *views) {
    static const ReedDebugStyle normal_style = {{1, 0.08f, 0.05f, 1}, .on_top = true};
    uint32_t count;
    const ReedContactEvent *events = reed_physics_events(views->world, &count);

    for (uint32_t i = 0; i < REED_MIN(count, CONTACT_LIMIT); i++) {
        const ReedContactEvent *event = &events[i];
        if (event->phase == REED_CONTACT_EXIT || event->first_is_trigger ||
            event->second_is_trigger) {
            continue;
        }

        // Either entity could be the first, and an arrow into the ground would not be seen.
        ReedContact contact = event->contact;
        float length = contact.normal.y < 0 ? -NORMAL_LENGTH : NORMAL_LENGTH;
        reed_debug_point(views->frame, contact.point, &normal_style);
        reed_debug_arrow(views->frame, contact.point,
                         reed_vec3_add_scaled(contact.point, contact.normal, length),
                         &normal_style);
    }
}
