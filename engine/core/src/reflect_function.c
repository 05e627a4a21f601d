#include <reed/reflect_function.h>

static void initialize_parameters(ReedParameterList parameters, char *frame) {
    for (uint32_t i = 0; i < parameters.count; i++) {
        const ReedField *field = &parameters.items[i].field;
        if (field->kind == REED_KIND_STRUCT) {
            reed_type_initialize(field->type, frame + field->offset);
        } else if (field->initial_text && parameters.items[i].form == REED_FORM_TEXT) {
            *(ReedString *)(frame + field->offset) = reed_string(field->initial_text);
        } else if (field->initial_text) {
            *(ReedName *)(frame + field->offset) = reed_name(field->initial_text);
        }
    }
}

void reed_function_initialize(const ReedFunction *function, void *frame) {
    memcpy(frame, function->initial, function->frame_size);
    initialize_parameters(function->arguments, frame);
    initialize_parameters(function->results, frame);
}
