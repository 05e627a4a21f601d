// Scatters as layers of instances.
#include "answer.h"

#include <reed/instance_layers.reflect.h>
#include <reed/layer.h>

/// The scales that a layer holds.
#define LEAST_SCALE (1.0f / 256)
#define GREATEST_SCALE 253.0f

/// The cosine between two axes that shows as a lean: about half a degree.
#define SHEAR_TOLERANCE 0.01f

/// Three rows of four.
typedef float Rows[3][4];

static ReedAffine from_rows(const Rows rows) {
    ReedVec3 columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = reed_vec3(rows[0][i], rows[1][i], rows[2][i]);
    }
    return (ReedAffine){columns[0], columns[1], columns[2], columns[3]};
}

static bool fits(ReedVec3 scale) {
    return fminf(scale.x, fminf(scale.y, scale.z)) >= LEAST_SCALE &&
           fmaxf(scale.x, fmaxf(scale.y, scale.z)) <= GREATEST_SCALE;
}

static bool is_sheared(const ReedAffine *matrix) {
    ReedVec3 x = reed_vec3_normalize(matrix->x), y = reed_vec3_normalize(matrix->y);
    ReedVec3 z = reed_vec3_normalize(matrix->z);
    return fabsf(reed_vec3_dot(x, y)) > SHEAR_TOLERANCE ||
           fabsf(reed_vec3_dot(y, z)) > SHEAR_TOLERANCE ||
           fabsf(reed_vec3_dot(z, x)) > SHEAR_TOLERANCE;
}

static ReedLayerSettings settings_of(const ReedJsonValue *described) {
    const ReedType *type = REED_TYPE(ReedLayerSettings);
    const ReedJsonValue *given = reed_json_member(described, "settings");
    const ReedJsonValue *shadows = reed_json_member(given, "shadows");

    ReedLayerSettings settings;
    reed_type_initialize(type, &settings);
    settings.model = reed_name(answer_text(described, "model"));
    settings.material = reed_name(answer_text(given, "material"));
    settings.shadows = !shadows || shadows->boolean;

    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->kind == REED_KIND_FLOAT) {
            float *value = (float *)((char *)&settings + field->offset);
            double number = reed_json_number_or(reed_json_member(given, field->name), *value);
            *value = (float)REED_CLAMP(number, field->min, field->max);
        }
    }
    return settings;
}

static void make_layer(const Answer *answer, const ReedJsonValue *described) {
    ReedAffine before, after;
    answer_floats(described, "before", &before, 12);
    answer_floats(described, "after", &after, 12);

    Span matrices = answer_span(answer, described, "matrices", 12);
    ReedInstanceArray instances = {0};
    uint32_t misfit_count = 0, sheared_count = 0;
    for (uint32_t i = 0; i < matrices.count; i++) {
        ReedAffine matrix = from_rows(((const Rows *)matrices.items)[i]);
        matrix = reed_affine_multiply(&before, &matrix);
        matrix = reed_affine_multiply(&matrix, &after);

        ReedInstance instance = reed_instance_at(matrix.origin);
        reed_affine_decompose(&matrix, &instance.position, &instance.rotation, &instance.scale);
        misfit_count += !fits(instance.scale);
        sheared_count += is_sheared(&matrix);
        REED_ARRAY_PUSH(&instances, instance);
    }

    ReedLayerSettings settings = settings_of(described);
    ReedLayer *layer = reed_layer_create(&settings);
    uint32_t lost_count = instances.count - reed_layer_add(layer, instances.items, instances.count);

    const char *path = answer_text(described, "path");
    if (misfit_count > 0) {
        reed_import_lose(
            answer->job, path,
            "%u instances get the nearest scale that a layer holds, from 1/256 to 253; "
            "apply some of their scale to their mesh",
            misfit_count);
    }
    if (sheared_count > 0) {
        reed_import_lose(answer->job, path,
                         "%u instances lose their shear, which a layer cannot hold; apply the "
                         "scale of the object that scatters them",
                         sheared_count);
    }
    if (lost_count > 0) {
        reed_import_lose(answer->job, path, "%u instances are too far away or too crowded to keep",
                         lost_count);
    }

    ReedText bytes = {0};
    reed_layer_write(layer, &bytes);
    reed_import_write(answer->job, path, reed_text_string(&bytes));
    reed_text_free(&bytes);
    reed_layer_destroy(layer);
    REED_ARRAY_FREE(&instances);
}

void make_layers(const Answer *answer) {
    LIST_EACH(layer, answer->root, "layers") {
        if (reed_import_progress(answer->job, answer_text(layer, "path"), 1)) {
            make_layer(answer, layer);
        }
    }
}
