// What makes animators and state machines easier to edit than their reflection alone would.
#include "state.h"

#include <reed/animation.h>
#include <reed/visuals.h>

#define EACH_ITEM(Type, item, list) \
    for (uint32_t item##_count, item##_once = 1; item##_once; item##_once = 0) \
        for (const Type *item = reed_list_items(list, sizeof(Type), &item##_count); \
             item##_count-- > 0; (item)++)

static void add_names(ReedWorld *world, ReedEntity entity, ReedAnimatorNameKind kind,
                      ReedNameArray *names) {
    ReedNameArray found = {0};
    if (world) {
        reed_animator_names(world, entity, kind, &found);
    }
    REED_ARRAY_APPEND(names, found.items, found.count);
    REED_ARRAY_FREE(&found);
}

#define DEFINE_ANIMATOR_OFFER(function, kind) \
    static void function(ReedSheet *sheet, const void *value, ReedNameArray *names) { \
        (void)value; \
        ReedWorld *world; \
        ReedEntity entity = reed_sheet_entity(sheet, &world); \
        add_names(world, entity, kind, names); \
    }

DEFINE_ANIMATOR_OFFER(offer_animator_clips, REED_ANIMATOR_CLIPS)
DEFINE_ANIMATOR_OFFER(offer_animator_states, REED_ANIMATOR_STATES)
DEFINE_ANIMATOR_OFFER(offer_animator_parameters, REED_ANIMATOR_PARAMETERS)
DEFINE_ANIMATOR_OFFER(offer_animator_bones, REED_ANIMATOR_BONES)
DEFINE_ANIMATOR_OFFER(offer_animator_morphs, REED_ANIMATOR_MORPHS)

static void offer_parent_bones(ReedSheet *sheet, const void *value, ReedNameArray *names) {
    (void)value;
    ReedWorld *world;
    ReedEntity entity = reed_sheet_entity(sheet, &world);
    add_names(world, reed_entity_parent(world, entity), REED_ANIMATOR_BONES, names);
}

static void add_model_names(ReedSheet *sheet, const ReedMachine *machine, ReedAnimatorNameKind kind,
                            ReedNameArray *names) {
    ReedWorld *world;
    ReedEntity entity = reed_sheet_entity(sheet, &world);
    if (world && machine->model.id != 0) {
        REED_ADD(world, entity, ReedMesh);
        REED_ADD(world, entity, ReedAnimator);
        REED_WRITE(world, entity, ReedMesh)->model = machine->model;
        REED_WRITE(world, entity, ReedAnimator)->libraries = machine->libraries;
        add_names(world, entity, kind, names);
    }
}

static void offer_machine_clips(ReedSheet *sheet, const void *machine, ReedNameArray *names) {
    add_model_names(sheet, machine, REED_ANIMATOR_CLIPS, names);
}

static void offer_machine_bones(ReedSheet *sheet, const void *machine, ReedNameArray *names) {
    add_model_names(sheet, machine, REED_ANIMATOR_BONES, names);
}

static void add_states(ReedList states, ReedNameArray *names) {
    EACH_ITEM(ReedMachineState, state, states) {
        REED_ARRAY_PUSH(names, state->name);
    }
}

static void offer_base_states(ReedSheet *sheet, const void *machine, ReedNameArray *names) {
    (void)sheet;
    add_states(((const ReedMachine *)machine)->states, names);
}

static void offer_layer_states(ReedSheet *sheet, const void *layer, ReedNameArray *names) {
    (void)sheet;
    add_states(((const ReedMachineLayer *)layer)->states, names);
}

static void offer_numbers(ReedSheet *sheet, const void *machine, ReedNameArray *names) {
    (void)sheet;
    EACH_ITEM(ReedMachineParameter, parameter, ((const ReedMachine *)machine)->parameters) {
        if (parameter->type == REED_PARAMETER_NUMBER) {
            REED_ARRAY_PUSH(names, parameter->name);
        }
    }
}

static void add_condition(ReedNameArray *names, const char *before, ReedName name,
                          const char *after) {
    ReedText text = {0};
    reed_text_format(&text, "%s%s%s", before, reed_name_text(name), after);
    REED_ARRAY_PUSH(names, reed_name(text.text));
    reed_text_free(&text);
}

static void offer_conditions(ReedSheet *sheet, const void *machine, ReedNameArray *names) {
    (void)sheet;
    EACH_ITEM(ReedMachineParameter, parameter, ((const ReedMachine *)machine)->parameters) {
        bool is_number = parameter->type == REED_PARAMETER_NUMBER;
        add_condition(names, "", parameter->name, is_number ? " > 0.1" : "");
        if (parameter->type != REED_PARAMETER_TRIGGER) {
            add_condition(names, is_number ? "" : "not ", parameter->name,
                          is_number ? " <= 0.1" : "");
        }
    }
}

static void draw_machine(ReedSheet *sheet, void *value) {
    (void)value;
    static const char *const fields[] = {"model",       "parameters", "start",  "states",
                                         "transitions", "layers",     "events", "libraries"};
    for (size_t i = 0; i < REED_COUNT(fields); i++) {
        reed_sheet_field(sheet, fields[i]);
    }
}

static bool state_shows(const void *value, const char *field) {
    const ReedMachineState *state = value;
    return is_among(field, "clip")   ? state->clips.id == 0 || state->clip.id != 0
           : is_among(field, "x y")  ? state->clips.id != 0 || state->x.id != 0
           : is_among(field, "fade") ? state->next.id != 0
           : is_among(field, "loop") ? state->next.id == 0
                                     : true;
}

static void summarize_state(const void *value, ReedText *text) {
    const ReedMachineState *state = value;
    reed_text_add(text, reed_name_text(state->clip));
    EACH_ITEM(ReedBlendClip, clip, state->clips) {
        reed_text_format(text, "%s%s", text->length > 0 ? ", " : "", reed_name_text(clip->clip));
    }
    if (state->next.id != 0) {
        reed_text_format(text, ", then %s", reed_name_text(state->next));
    }
}

static void summarize_transition(const void *value, ReedText *text) {
    const ReedMachineTransition *transition = value;
    reed_text_format(text, "%s \u2192 %s",
                     transition->from.id ? reed_name_text(transition->from) : "any",
                     transition->to.id ? reed_name_text(transition->to) : "?");

    const char *joint = " when ";
    EACH_ITEM(ReedName, condition, transition->when) {
        reed_text_format(text, "%s%s", joint, reed_name_text(*condition));
        joint = " and ";
    }
}

static void summarize_parameter(const void *value, ReedText *text) {
    const char *type = reed_type_enum_name(REED_TYPE(ReedParameterType),
                                           (int32_t)((const ReedMachineParameter *)value)->type);
    reed_text_add(text, type ? type : "");
}

static void summarize_layer(const void *layer, ReedText *text) {
    reed_text_add(text, reed_name_text(((const ReedMachineLayer *)layer)->name));
}

static void summarize_clip(const void *clip, ReedText *text) {
    reed_text_add(text, reed_name_text(((const ReedBlendClip *)clip)->clip));
}

static void summarize_event(const void *value, ReedText *text) {
    const ReedClipEvent *event = value;
    reed_text_format(text, "%s%s%s", reed_name_text(event->name), event->clip.id ? " in " : "",
                     reed_name_text(event->clip));
}

static const ReedOffer animator_offers[] = {
    {"clip", offer_animator_clips},
    {"state", offer_animator_states},
    {"parameters.name", offer_animator_parameters},
    {"morphs.name", offer_animator_morphs},
    {"root_bone", offer_animator_bones},
    {NULL},
};

static const ReedOffer attachment_offers[] = {{"bone", offer_parent_bones}, {NULL}};

static const ReedOffer machine_offers[] = {
    {"start", offer_base_states},  {"from", offer_base_states},
    {"to", offer_base_states},     {"next", offer_base_states},
    {"clip", offer_machine_clips}, {"mask.name", offer_machine_bones},
    {"x", offer_numbers},          {"y", offer_numbers},
    {"parameter", offer_numbers},  {"speed_parameter", offer_numbers},
    {"when", offer_conditions},    {NULL},
};

static const ReedOffer layer_offers[] = {
    {"start", offer_layer_states},
    {"from", offer_layer_states},
    {"to", offer_layer_states},
    {"next", offer_layer_states},
    {NULL},
};

const ReedInspector animation_inspectors[] = {
    {"ReedAnimator", .offers = animator_offers},
    {"ReedAttachment", .offers = attachment_offers},
    {"ReedMachine", draw_machine, .offers = machine_offers, .follow = machine_follow,
     .check = reed_animation_check_machine},
    {"ReedMachineLayer", .offers = layer_offers, .summarize = summarize_layer,
     .follow = machine_layer_follow},
    {"ReedMachineState", .shows = state_shows, .summarize = summarize_state},
    {"ReedMachineTransition", .summarize = summarize_transition},
    {"ReedMachineParameter", .summarize = summarize_parameter},
    {"ReedBlendClip", .summarize = summarize_clip},
    {"ReedClipEvent", .summarize = summarize_event},
    {NULL},
};
