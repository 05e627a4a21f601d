#include "settings.h"

#include <reed/instance_layers.reflect.h>
#include <reed/json_reflect.h>

void layer_settings_write(const ReedLayerSettings *settings, ReedText *text) {
    ReedLayerSettings defaults;
    reed_type_initialize(REED_TYPE(ReedLayerSettings), &defaults);

    // Reading refuses a number that is out of range, and would lose the whole layer for it.
    ReedLayerSettings valid = *settings;
    const ReedType *type = REED_TYPE(ReedLayerSettings);
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->kind == REED_KIND_FLOAT) {
            float *number = (float *)((char *)&valid + field->offset);
            *number = fminf(fmaxf(*number, (float)field->min), (float)field->max);
        }
    }

    ReedJsonWriter writer = {0};
    reed_json_write_struct(&writer, type, &valid, &defaults, NULL);
    reed_text_append(text, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}

bool layer_settings_read(ReedString text, ReedLayerSettings *settings, ReedError *error) {
    reed_type_initialize(REED_TYPE(ReedLayerSettings), settings);
    return layer_settings_change(text, settings, error);
}

bool layer_settings_change(ReedString text, ReedLayerSettings *settings, ReedError *error) {
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", text, &problems);
    reed_json_read_struct(&reader, REED_TYPE(ReedLayerSettings), settings, NULL);

    bool is_sound = reed_json_close(&reader);
    if (!is_sound) {
        reed_error_set(error, NULL, "in its settings, %s", problems.list.items[0].error.message);
    }
    reed_problems_free(&problems);
    return is_sound;
}
