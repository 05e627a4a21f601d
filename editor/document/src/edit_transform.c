// Puts an entity at a place in the world, with numbers that a person would have written.
#include "state.h"

#include <reed/transform.h>

/// The share of a value by which the arithmetic of one such edit may be out.
#define ROUNDING 1e-6f

/// Numbers that are within rounding of having this many decimals are given them.
#define DECIMALS 1e4

static bool is_near(ReedVec3 a, ReedVec3 b, float size) {
    return reed_vec3_distance(a, b) <= ROUNDING * size;
}

static float tidy(float value, float size) {
    // Adding zero makes a negative zero plain.
    float round_value = (float)(round(value * DECIMALS) / DECIMALS) + 0.0f;
    return fabsf(round_value - value) <= ROUNDING * size ? round_value : value;
}

static ReedVec3 tidy_vector(ReedVec3 v, ReedVec3 sizes) {
    return reed_vec3(tidy(v.x, fabsf(sizes.x)), tidy(v.y, fabsf(sizes.y)),
                     tidy(v.z, fabsf(sizes.z)));
}

static float sign_of(float value) {
    return value < 0 ? -1 : 1;
}

/// The rotation and scale that give the axes of `local`, staying as near to `old` as they can.
static ReedTransform fit_axes(ReedAffine local, ReedTransform old) {
    ReedAffine axes = reed_affine_compose(old.position, old.rotation, old.scale);
    if (is_near(local.x, axes.x, fabsf(old.scale.x)) &&
        is_near(local.y, axes.y, fabsf(old.scale.y)) &&
        is_near(local.z, axes.z, fabsf(old.scale.z))) {
        return old;
    }

    // An entity that is mirrored along some axis is to stay mirrored along that one.
    ReedVec3 signs = reed_vec3(sign_of(old.scale.x), sign_of(old.scale.y), sign_of(old.scale.z));
    local.x = reed_vec3_scale(local.x, signs.x);
    local.y = reed_vec3_scale(local.y, signs.y);
    local.z = reed_vec3_scale(local.z, signs.z);

    ReedTransform fitted;
    reed_affine_decompose(&local, &fitted.position, &fitted.rotation, &fitted.scale);
    ReedVec3 scale = reed_vec3_multiply(fitted.scale, signs);
    fitted.scale =
        is_near(scale, old.scale, reed_vec3_length(scale)) ? old.scale : tidy_vector(scale, scale);

    ReedQuat q = fitted.rotation;
    ReedQuat turn = reed_quat_multiply(q, reed_quat_inverse(old.rotation));
    fitted.rotation = is_near(reed_vec3(turn.x, turn.y, turn.z), (ReedVec3){0}, 1)
                          ? old.rotation
                          : (ReedQuat){tidy(q.x, 1), tidy(q.y, 1), tidy(q.z, 1), tidy(q.w, 1)};
    return fitted;
}

static bool is_finite(const ReedTransform *transform) {
    ReedQuat q = transform->rotation;
    return isfinite(reed_vec3_length(transform->position) + reed_vec3_length(transform->scale) +
                    q.x + q.y + q.z + q.w);
}

static void put_changed_fields(Node *node, const ReedTransform *transform,
                               const ReedTransform *old) {
    const ReedType *type = REED_TYPE(ReedTransform);
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        const char *value = (const char *)transform + field->offset;
        if (!reed_field_equal(field, value, (const char *)old + field->offset)) {
            node_put(node, (Description){type, field}, value, NULL);
        }
    }
}

bool node_put_world_transform(Node *node, const ReedAffine *matrix, ReedError *error) {
    const ReedDocument *document = node->document;
    const Node *parent = as_node(node->shown.parent);
    ReedAffine around = reed_document_world_transform(document, id_of(parent));
    ReedAffine inverse;
    if (!reed_affine_invert(&around, &inverse)) {
        return reed_error_set(error, NULL,
                              "\"%s\" has a scale of zero, so nothing can be placed in it",
                              node_label(parent));
    }

    ReedTransform old;
    node_read(node, REED_TYPE(ReedTransform), &old);
    ReedAffine local = reed_affine_multiply(&inverse, matrix);
    ReedTransform transform = fit_axes(local, old);

    float size = fmaxf(reed_vec3_length(local.origin), reed_vec3_length(inverse.origin)) / 4;
    transform.position = is_near(local.origin, old.position, size)
                             ? old.position
                             : tidy_vector(local.origin, reed_vec3(size, size, size));
    if (!is_finite(&transform)) {
        return reed_error_set(error, NULL, "\"%s\" cannot be put at a place that is not finite",
                              node_label(node));
    }

    put_changed_fields(node, &transform, &old);
    return true;
}

bool reed_edit_set_world_transform(ReedDocument *document, ReedName id, const ReedAffine *matrix,
                                   ReedError *error) {
    return begin_on_entities(document, "Transform", &id, 1, error) &&
           edit_end(document, node_put_world_transform(node_find(document, id), matrix, error));
}

bool set_world_position(ReedDocument *document, ReedName id, ReedVec3 position, ReedError *error) {
    ReedAffine place = reed_document_world_transform(document, id);
    place.origin = position;
    return reed_edit_set_world_transform(document, id, &place, error);
}
