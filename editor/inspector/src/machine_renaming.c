// Whatever names a state or a parameter of a machine goes on doing so when that is renamed.
#include "state.h"

#include <reed/animation.h>

typedef struct Renaming {
    ReedName from, to;
} Renaming;

/// The one item of a keyed list whose name alone is new; `from` is empty when there is none.
static Renaming find_renaming(ReedList before, ReedList after, size_t size) {
    uint32_t old_count, count, differing = 0;
    const char *old_items = reed_list_items(before, size, &old_count);
    const char *items = reed_list_items(after, size, &count);
    Renaming renaming = {0};
    for (uint32_t i = 0; i < count && count == old_count; i++) {
        Renaming pair = {*(const ReedName *)(old_items + i * size),
                         *(const ReedName *)(items + i * size)};
        if (pair.from.id != pair.to.id) {
            renaming = pair;
            differing++;
        }
    }
    return differing == 1 ? renaming : (Renaming){0};
}

typedef void ItemRenamer(void *item, Renaming renaming);

static void rename_in_list(ReedList *list, size_t size, ItemRenamer *rename_in, Renaming renaming) {
    uint32_t count;
    const void *items = reed_list_items(*list, size, &count);
    if (count > 0) {
        char *copy = memcpy(reed_allocate(count * size), items, count * size);
        for (uint32_t i = 0; i < count; i++) {
            rename_in(copy + i * size, renaming);
        }
        *list = reed_list_intern(copy, size, count);
        reed_free(copy);
    }
}

static void rename_name(ReedName *name, Renaming renaming) {
    if (reed_string_like(reed_name_string(*name), reed_name_text(renaming.from))) {
        *name = renaming.to;
    }
}

static void rename_next(void *state, Renaming renaming) {
    rename_name(&((ReedMachineState *)state)->next, renaming);
}

static void rename_ends(void *item, Renaming renaming) {
    ReedMachineTransition *transition = item;
    rename_name(&transition->from, renaming);
    rename_name(&transition->to, renaming);
}

static void follow_states(ReedList before, ReedName *start, ReedList *states,
                          ReedList *transitions) {
    Renaming renaming = find_renaming(before, *states, sizeof(ReedMachineState));
    if (renaming.from.id != 0) {
        rename_name(start, renaming);
        rename_in_list(states, sizeof(ReedMachineState), rename_next, renaming);
        rename_in_list(transitions, sizeof(ReedMachineTransition), rename_ends, renaming);
    }

    // Several states need a start.
    uint32_t count;
    const ReedMachineState *first = reed_list_items(*states, sizeof *first, &count);
    if (start->id == 0 && count > 1 && states->id != before.id) {
        *start = first->name;
    }
}

static void rename_in_condition(void *item, Renaming renaming) {
    const char *text = reed_name_text(*(ReedName *)item);
    const char *start = text + strspn(text, " !");
    if (strlen(start) > 4 && reed_string_like((ReedString){start, 4}, "not ")) {
        start += 4 + strspn(start + 4, " ");
    }

    size_t length = strcspn(start, "<>=!~");
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    if (reed_string_like((ReedString){start, length}, reed_name_text(renaming.from))) {
        ReedText renamed = {0};
        reed_text_format(&renamed, "%.*s%s%s", (int)(start - text), text,
                         reed_name_text(renaming.to), start + length);
        *(ReedName *)item = reed_name(renamed.text);
        reed_text_free(&renamed);
    }
}

static void rename_in_transition(void *transition, Renaming renaming) {
    rename_in_list(&((ReedMachineTransition *)transition)->when, sizeof(ReedName),
                   rename_in_condition, renaming);
}

static void rename_in_clip(void *clip, Renaming renaming) {
    rename_name(&((ReedBlendClip *)clip)->parameter, renaming);
}

static void rename_in_state(void *item, Renaming renaming) {
    ReedMachineState *state = item;
    rename_name(&state->x, renaming);
    rename_name(&state->y, renaming);
    rename_name(&state->speed_parameter, renaming);
    rename_in_list(&state->clips, sizeof(ReedBlendClip), rename_in_clip, renaming);
}

static void rename_parameter(ReedList *states, ReedList *transitions, Renaming renaming) {
    rename_in_list(states, sizeof(ReedMachineState), rename_in_state, renaming);
    rename_in_list(transitions, sizeof(ReedMachineTransition), rename_in_transition, renaming);
}

static void rename_in_layer(void *item, Renaming renaming) {
    ReedMachineLayer *layer = item;
    rename_parameter(&layer->states, &layer->transitions, renaming);
}

void machine_follow(ReedSheet *sheet, const void *earlier, void *value) {
    const ReedMachine *before = earlier;
    ReedMachine *machine = value;
    follow_states(before->states, &machine->start, &machine->states, &machine->transitions);

    Renaming renaming =
        find_renaming(before->parameters, machine->parameters, sizeof(ReedMachineParameter));
    if (renaming.from.id != 0) {
        rename_parameter(&machine->states, &machine->transitions, renaming);
        rename_in_list(&machine->layers, sizeof(ReedMachineLayer), rename_in_layer, renaming);
    }

    const ReedType *type = REED_TYPE(ReedMachine);
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        const char *part = (const char *)value + field->offset;
        bool differs = !reed_field_equal(field, part, (const char *)earlier + field->offset);
        reed_sheet_touch(sheet, part, field->size, (ReedGuiEdit){.changed = differs});
    }
}

void machine_layer_follow(ReedSheet *sheet, const void *before, void *value) {
    (void)sheet;
    ReedMachineLayer *layer = value;
    follow_states(((const ReedMachineLayer *)before)->states, &layer->start, &layer->states,
                  &layer->transitions);
}
