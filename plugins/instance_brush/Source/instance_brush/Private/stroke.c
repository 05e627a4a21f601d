// A stroke: a transaction, and the dabs along it.
#include "state.h"

/// Dabs are at least this share of the size apart, whatever the interval.
#define LEAST_INTERVAL 0.05f
#define DAB_LIMIT 1000000

const char *const action_titles[ACTION_COUNT] = {"Paint",    "Erase",   "Fill",
                                                 "Recolour", "Rescale", "Drop"};

bool stroke_begin(Stroke *stroke, Brush *brush, const char *layer, Action action,
                  ReedError *error) {
    *stroke = (Stroke){brush, action};
    if (!layer_open(brush->editor, layer, &stroke->layer, error) ||
        (action != ACTION_FILL && !shape_choose(brush, &stroke->shape, error))) {
        return false;
    }

    // With the model in it, the same stroke in two layers does not plant both on the same spots.
    ReedString model = reed_name_string(reed_layer_settings(layer_contents(&stroke->layer))->model);
    stroke->seed = reed_hash_bytes(model.text, model.length, brush->settings.seed);
    surfaces_update(&brush->surfaces, &brush->settings);
    reed_editor_begin(brush->editor, action_titles[action]);
    return true;
}

void stroke_end(Stroke *stroke, bool is_kept) {
    // A window that closes commits whatever is open.
    ReedEditor *editor = stroke->brush->editor;
    if (reed_editor_is_in_transaction(editor)) {
        (is_kept ? reed_editor_commit : reed_editor_cancel)(editor);
    }
    layers_show(stroke->brush);

    if (stroke->script) {
        reed_script_destroy(stroke->script);
    }
    REED_ARRAY_FREE(&stroke->candidates);
    REED_ARRAY_FREE(&stroke->found);
    REED_ARRAY_FREE(&stroke->made);
    *stroke = (Stroke){0};
}

float stroke_spacing(const ReedBrushSettings *settings) {
    return fmaxf(settings->size * fmaxf(settings->interval, LEAST_INTERVAL), LEAST_REACH);
}

/// A length that is a whole number of intervals, but for rounding, gets no further dab.
static float count_dabs(const Stroke *stroke, ReedVec3 start, ReedVec3 end) {
    float steps = reed_vec3_distance(start, end) / stroke_spacing(&stroke->brush->settings);
    return steps < 1 ? 1 : ceilf(steps - 1e-3f);
}

bool stroke_check_path(const Stroke *stroke, const ReedVec3 *points, uint32_t count,
                       ReedError *error) {
    float dabs = (float)stroke->dab_count;
    for (uint32_t i = 0; i < count; i++) {
        ReedVec3 start = i > 0                   ? points[i - 1]
                         : stroke->dab_count > 0 ? stroke->last_point
                                                 : *points;
        dabs += count_dabs(stroke, start, points[i]);
    }
    return dabs <= DAB_LIMIT ||
           reed_error_set(error, NULL,
                          "the stroke has more than %d dabs; make it shorter or the brush larger",
                          DAB_LIMIT);
}

bool stroke_to(Stroke *stroke, ReedVec3 point, ReedError *error) {
    if (!stroke_check_path(stroke, &point, 1, error)) {
        return false;
    }

    ReedVec3 start = stroke->dab_count > 0 ? stroke->last_point : point;
    uint32_t count = (uint32_t)count_dabs(stroke, start, point);
    for (uint32_t i = 1; i < count; i++) {
        if (!stroke_dab(stroke, reed_vec3_lerp(start, point, (float)i / (float)count), error)) {
            return false;
        }
    }
    return stroke_dab(stroke, point, error);
}

bool stroke_explain(const Stroke *stroke, ReedError *reason) {
    const ReedBrushSettings *settings = &stroke->brush->settings;
    if (stroke->changed > 0 || !action_adds(stroke->action)) {
        return false;
    }

    if (reed_layer_room(layer_contents(&stroke->layer)) == 0) {
        reed_error_set(reason, NULL, "the layer is at its cap of %u instances",
                       reed_layer_count(layer_contents(&stroke->layer)));
    } else if (stroke->met_area_cap) {
        reed_error_set(reason, NULL, "the brush has its area cap of %u instances under it",
                       settings->area_cap);
    } else if (stroke->ray_count == 0) {
        reed_error_set(reason, NULL, "the density is too low, or the shape or stroke is empty");
    } else if (stroke->hit_count == 0) {
        surfaces_explain(&stroke->brush->surfaces, stroke->last_miss, reason);
    } else if (stroke->kept_count > 0) {
        reed_error_set(reason, NULL, "that part of the layer is full, or too far from its origin");
    } else if (stroke->strictest) {
        reed_error_set(reason, NULL, "the modifier \"%s\" left out every instance",
                       stroke->strictest);
    } else {
        reed_error_set(reason, NULL, "the object size or the noise made every instance too small");
    }
    return true;
}

static bool finish(Stroke *stroke, bool went_well, uint32_t *count) {
    ReedError reason;
    if (went_well && stroke_explain(stroke, &reason)) {
        REED_LOG(instance_brush, WARNING, "nothing was painted in \"%s\": %s",
                 reed_name_text(stroke->layer.placement.name), reason.message);
    }

    *count = went_well ? stroke->changed : 0;
    stroke_end(stroke, went_well);
    return went_well;
}

static bool run(ReedEditor *editor, const char *layer, Action action, const ReedBrushPoints *points,
                uint32_t *count, ReedError *error) {
    Stroke stroke;
    if (!stroke_begin(&stroke, brush_of(editor), layer, action, error)) {
        return false;
    }

    bool went_well = stroke_check_path(&stroke, points->items, points->count, error);
    if (action == ACTION_DROP && points->count == 0) {
        layer_find_all(&stroke.layer, &stroke.found);
        went_well = stroke_drop_found(&stroke, error);
    }
    for (uint32_t i = 0; went_well && i < points->count; i++) {
        went_well = stroke_to(&stroke, points->items[i], error);
    }
    return finish(&stroke, went_well, count);
}

bool reed_brush_paint(ReedEditor *editor, const char *layer, const ReedBrushPoints *points,
                      uint32_t *count, ReedError *error) {
    return run(editor, layer, ACTION_PAINT, points, count, error);
}

bool reed_brush_erase(ReedEditor *editor, const char *layer, const ReedBrushPoints *points,
                      uint32_t *count, ReedError *error) {
    return run(editor, layer, ACTION_ERASE, points, count, error);
}

bool reed_brush_recolor(ReedEditor *editor, const char *layer, const ReedBrushPoints *points,
                        uint32_t *count, ReedError *error) {
    return run(editor, layer, ACTION_RECOLOR, points, count, error);
}

bool reed_brush_rescale(ReedEditor *editor, const char *layer, const ReedBrushPoints *points,
                        uint32_t *count, ReedError *error) {
    return run(editor, layer, ACTION_RESCALE, points, count, error);
}

bool reed_brush_drop(ReedEditor *editor, const char *layer, const ReedBrushPoints *points,
                     uint32_t *count, ReedError *error) {
    return run(editor, layer, ACTION_DROP, points, count, error);
}

bool reed_brush_fill(ReedEditor *editor, const char *layer, const char *entity, uint32_t *count,
                     ReedError *error) {
    ReedName id = reed_document_find(reed_editor_document(editor), entity);
    if (id.id == 0) {
        return reed_error_set(error, NULL, "there is no entity \"%.100s\" to fill", entity);
    }

    Stroke stroke;
    return stroke_begin(&stroke, brush_of(editor), layer, ACTION_FILL, error) &&
           finish(&stroke, stroke_fill(&stroke, id, error), count);
}
