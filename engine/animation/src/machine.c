// Turns a machine's file into a rig's layers, states and transitions, leaving out what is faulty.
#include "rig.h"

/// The compiling of one layer.
typedef struct Builder {
    Critic *critic;
    Rig *rig;
    Layer *layer;
} Builder;

static uint32_t list_count(ReedList list, size_t item_size) {
    uint32_t count;
    reed_list_items(list, item_size, &count);
    return count;
}

static uint32_t optional_parameter(const Builder *builder, const ReedJsonStep *step,
                                   ReedName name) {
    return name.id == 0 ? NONE
                        : find_parameter(builder->critic, step, builder->rig, reed_name_text(name));
}

static uint32_t required_state(const Builder *builder, const ReedJsonStep *step, ReedName name) {
    return find_state(builder->critic, step, builder->rig, builder->layer, reed_name_text(name));
}

static uint32_t optional_state(const Builder *builder, const ReedJsonStep *step, ReedName name) {
    return name.id == 0 ? NONE : required_state(builder, step, name);
}

static void add_member(const Builder *builder, const ReedJsonStep *step, State *state,
                       const ReedBlendClip *clip) {
    uint32_t parameter = optional_parameter(builder, KEY(step, "parameter"), clip->parameter);
    uint32_t number =
        find_clip(builder->critic, KEY(step, "clip"), builder->rig, reed_name_text(clip->clip));
    if (number == NONE) {
        return;
    }

    uint32_t place = state->member_count++;
    for (; state->dimensions == 1 && place > 0 && state->members[place - 1].x > clip->x; place--) {
        state->members[place] = state->members[place - 1];
    }

    Take *take = &builder->rig->takes.items[number];
    state->members[place] = (Member){take,
                                     clip->x,
                                     clip->y,
                                     clip->weight,
                                     take->duration / clip->speed,
                                     parameter,
                                     llround((double)clip->offset * FULL_PHASE)};
}

static void add_members(const Builder *builder, const ReedJsonStep *step, State *state,
                        const ReedMachineState *source) {
    uint32_t count = list_count(source->clips, sizeof(ReedBlendClip));
    state->members = REED_ARENA_NEW(&builder->rig->arena, Member, REED_MAX(count, 1));
    if (count == 0 && source->clip.id != 0) {
        add_member(builder, step, state, &(ReedBlendClip){source->clip, .weight = 1, .speed = 1});
    } else if (source->clip.id != 0) {
        criticize(builder->critic, KEY(step, "clip"),
                  "a state has either one \"clip\" or a list of \"clips\"; remove one");
    }

    LIST_EACH(ReedBlendClip, clip, source->clips) {
        if (clip_number == REED_BLEND_CLIP_LIMIT) {
            criticize(builder->critic, ITEM(step, "clips", clip_number),
                      "a state can blend at most %d clips", REED_BLEND_CLIP_LIMIT);
            break;
        }
        add_member(builder, ITEM(step, "clips", clip_number), state, clip);
    }
}

static State compile_state(const Builder *builder, const ReedJsonStep *step,
                           const ReedMachineState *source) {
    State state = {source->name, .speed = source->speed, .fade = source->fade,
                   .loops = source->loop && source->next.id == 0,
                   .moves_root = source->root_motion};
    state.dimensions = source->y.id != 0 ? 2 : source->x.id != 0;
    add_members(builder, step, &state, source);

    state.x = optional_parameter(builder, KEY(step, "x"), source->x);
    state.y = optional_parameter(builder, KEY(step, "y"), source->y);
    state.speed_parameter =
        optional_parameter(builder, KEY(step, "speed_parameter"), source->speed_parameter);
    state.next = optional_state(builder, KEY(step, "next"), source->next);
    if (source->y.id != 0 && source->x.id == 0) {
        criticize(builder->critic, KEY(step, "y"), "a blend space that has a \"y\" needs an \"x\"");
    }
    return state;
}

static bool add_conditions(const Builder *builder, const ReedJsonStep *step, Transition *transition,
                           ReedList texts) {
    Rig *rig = builder->rig;
    transition->conditions =
        REED_ARENA_NEW(&rig->arena, Condition, list_count(texts, sizeof(ReedName)));

    bool is_sound = true;
    LIST_EACH(ReedName, text, texts) {
        Condition *condition = &transition->conditions[transition->condition_count++];
        if (!condition_parse(builder->critic, ITEM(step, "when", text_number), rig,
                             reed_name_text(*text), condition)) {
            is_sound = false;
        } else if (rig->parameters[condition->parameter].type == REED_PARAMETER_TRIGGER &&
                   !condition_holds(condition, 0)) {
            transition->triggers |= (uint64_t)1 << condition->parameter;
        }
    }
    return is_sound;
}

static void add_transition(const Builder *builder, const ReedJsonStep *step,
                           const ReedMachineTransition *source) {
    Transition transition = {.after = llround((double)source->after * FULL_PHASE),
                             .fade = source->fade};
    transition.from = optional_state(builder, KEY(step, "from"), source->from);
    transition.to = optional_state(builder, KEY(step, "to"), source->to);
    if (source->to.id == 0) {
        criticize(builder->critic, step, "a transition needs a state to go \"to\"");
    }

    if (add_conditions(builder, step, &transition, source->when) && transition.to != NONE &&
        (transition.from != NONE || source->from.id == 0)) {
        builder->layer->transitions[builder->layer->transition_count++] = transition;
    }
}

static const Lanes *compile_mask(const Builder *builder, const ReedJsonStep *step, ReedList mask) {
    const ReedModelData *model = builder->rig->skeleton->model;
    Lanes *lanes = REED_ARENA_NEW(&builder->rig->arena, Lanes, block_count_for(model->node_count));
    ReedBitset named = {0};
    LIST_EACH(ReedNamedValue, entry, mask) {
        const ReedJsonStep *at = NAMED(step, "mask", entry->name);
        uint32_t node = find_bone(builder->critic, at, builder->rig, reed_name_text(entry->name));
        if (entry->value < 0 || entry->value > 1) {
            criticize(builder->critic, at, "a bone's share of a layer is from 0 to 1");
        }
        if (node != NONE) {
            lanes[node / LANE_COUNT][node % LANE_COUNT] = REED_CLAMP(entry->value, 0, 1);
            reed_bitset_add(&named, node);
        }
    }

    for (uint32_t node = 0; node < model->node_count; node++) {
        uint32_t parent = model->nodes[node].parent;
        if (parent != NONE && !reed_bitset_has(&named, node)) {
            lanes[node / LANE_COUNT][node % LANE_COUNT] =
                lanes[parent / LANE_COUNT][parent % LANE_COUNT];
        }
    }
    reed_bitset_free(&named);
    return lanes;
}

/// The order of an object's keys means nothing in JSON, and tools change it, so only a lone state
/// goes without saying. A game that has been told so goes on with the first.
static uint32_t choose_start(const Builder *builder, const ReedJsonStep *step, ReedName name) {
    const Layer *layer = builder->layer;
    if (name.id == 0 && layer->states.list.count > 1) {
        criticize(builder->critic, KEY(step, "states"),
                  "say which of these states comes first, as in \"start\": \"%s\"",
                  reed_name_text(layer->states.list.items[0]));
    }

    uint32_t start = optional_state(builder, KEY(step, "start"), name);
    return start == NONE && layer->states.list.count > 0 ? layer->first_state : start;
}

static void add_layer(Critic *critic, const ReedJsonStep *step, Rig *rig,
                      const ReedMachineLayer *source) {
    Layer *layer = &rig->layers[rig->layer_count++];
    Builder builder = {critic, rig, layer};
    *layer = (Layer){source->name, .first_state = rig->states.count, .weight = source->weight,
                     .is_additive = source->additive};
    names_add(&rig->layer_names, source->name);
    layer->mask = source->mask.id != 0 ? compile_mask(&builder, step, source->mask) : NULL;

    LIST_EACH(ReedMachineState, state, source->states) {
        names_add(&layer->states, state->name);
    }
    layer->start = choose_start(&builder, step, source->start);

    LIST_EACH(ReedMachineState, state, source->states) {
        State compiled = compile_state(&builder, NAMED(step, "states", state->name), state);
        REED_ARRAY_PUSH(&rig->states, compiled);
    }

    layer->transitions = REED_ARENA_NEW(
        &rig->arena, Transition, list_count(source->transitions, sizeof(ReedMachineTransition)));
    LIST_EACH(ReedMachineTransition, transition, source->transitions) {
        add_transition(&builder, ITEM(step, "transitions", transition_number), transition);
    }
}

static void add_parameters(Critic *critic, Rig *rig, ReedList parameters) {
    uint32_t count;
    rig->parameters = reed_list_items(parameters, sizeof(ReedMachineParameter), &count);
    for (uint32_t i = 0; i < REED_MIN(count, REED_MACHINE_PARAMETER_LIMIT); i++) {
        names_add(&rig->parameter_names, rig->parameters[i].name);
    }

    if (count > REED_MACHINE_PARAMETER_LIMIT) {
        ReedName extra = rig->parameters[REED_MACHINE_PARAMETER_LIMIT].name;
        criticize(critic, NAMED(NULL, "parameters", extra),
                  "a machine can have at most %d parameters", REED_MACHINE_PARAMETER_LIMIT);
    }
}

void rig_add_machine(Critic *critic, Rig *rig, const ReedMachine *machine) {
    add_parameters(critic, rig, machine->parameters);
    add_layer(critic, NULL, rig,
              &(ReedMachineLayer){.weight = 1,
                                  .start = machine->start,
                                  .states = machine->states,
                                  .transitions = machine->transitions});

    LIST_EACH(ReedMachineLayer, layer, machine->layers) {
        const ReedJsonStep *step = ITEM(NULL, "layers", layer_number);
        if (rig->layer_count == REED_MACHINE_LAYER_LIMIT) {
            criticize(critic, step, "a machine can have at most %d layers, counting the base",
                      REED_MACHINE_LAYER_LIMIT);
            break;
        }
        if (layer->name.id == 0 ||
            names_find(&rig->layer_names, reed_name_text(layer->name)) != NONE) {
            criticize(critic, step, "a layer needs a \"name\" that no other has");
        }
        add_layer(critic, step, rig, layer);
    }
}
