// Puts a rig together.
#include "internal.h"

#include <reed/hash.h>
#include <reed/number.h>

#include <stdlib.h>

/// An event may be this many seconds past the end of its clip, whose length people round.
#define EVENT_TOLERANCE 0.02f

static void add_events(Critic *critic, Rig *rig, ReedList events) {
    LIST_EACH(ReedClipEvent, event, events) {
        const ReedJsonStep *step = ITEM(NULL, "events", event_number);
        uint32_t take = find_clip(critic, KEY(step, "clip"), rig, reed_name_text(event->clip));
        if (take == NONE) {
            continue;
        }

        float duration = rig->takes.items[take].duration;
        if (event->time > duration + EVENT_TOLERANCE) {
            criticize(critic, KEY(step, "time"),
                      "the event \"%s\" comes after the end of \"%s\", which lasts %s seconds",
                      reed_name_text(event->name), reed_name_text(event->clip),
                      reed_number_format_float(duration).text);
        }

        if (event->name.id == 0) {
            criticize(critic, step, "an event needs a \"name\"");
            continue;
        }

        double share = duration > 0 ? fmin(fmax(event->time, 0) / duration, 1) : 0;
        Event added = {take, rig->events.count, llround(share * FULL_PHASE), event->name};
        REED_ARRAY_PUSH(&rig->events, added);
    }
}

static int compare_events(const void *first, const void *second) {
    const Event *a = first;
    const Event *b = second;
    if (a->take != b->take) {
        return a->take < b->take ? -1 : 1;
    }
    if (a->phase != b->phase) {
        return a->phase < b->phase ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

static void deal_events(Rig *rig) {
    if (rig->events.count > 1) {
        qsort(rig->events.items, rig->events.count, sizeof(Event), compare_events);
    }
    REED_ARRAY_EACH(event, &rig->events) {
        Take *take = &rig->takes.items[event->take];
        if (take->event_count++ == 0) {
            take->events = event;
        }
    }
}

static void add_clip_states(Rig *rig) {
    rig->first_clip_state = rig->states.count;
    REED_ARRAY_EACH(take, &rig->takes) {
        Member member = {take, .weight = 1, .duration = take->duration, .parameter = NONE};
        State state = {.name = take->name,
                       .members = reed_arena_copy(&rig->arena, &member, sizeof member),
                       .member_count = 1,
                       .speed_parameter = NONE,
                       .next = NONE,
                       .speed = 1,
                       .loops = true,
                       .moves_root = true};
        REED_ARRAY_PUSH(&rig->states, state);
    }
}

static uint64_t hash_shape(const Rig *rig) {
    const Names *parameters = &rig->parameter_names;
    uint64_t hash = reed_hash_integer(rig->skeleton->model->morph_count) + rig->first_clip_state;
    REED_ARRAY_EACH(name, &parameters->list) {
        hash = reed_hash_integer(hash) + name->id;
    }
    REED_ARRAY_EACH(state, &rig->states) {
        hash = reed_hash_integer(hash) + 2 * (uint64_t)state->name.id + state->loops;
    }
    for (uint32_t i = 0; i < rig->layer_count; i++) {
        hash = reed_hash_bytes(&rig->layers[i].weight, sizeof rig->layers[i].weight,
                               hash + rig->layers[i].states.list.count);
    }
    return hash;
}

Rig *rig_create(Critic *critic, RigKey key, const DataFile *file) {
    Rig *rig = REED_NEW(Rig);
    rig->key = key;

    // Whoever draws the model reports that it is missing.
    SharedSkeleton *shared = rig_load_skeleton(critic, NULL, rig, key.model);
    rig->skeleton = &shared->skeleton;
    rig->has_model = shared->is_loaded;

    file = file
               ? file
               : rig_load_file(critic, KEY(NULL, "machine"), rig, &machine_asset_type, key.machine);
    rig->lost_machine = !file && key.machine.id != 0;
    Critic file_critic = {critic->animation, file, .problems = critic->problems};
    const ReedMachine *machine = file ? &file->machine : &(ReedMachine){0};

    rig_add_own_clips(rig);
    rig_add_libraries(critic, rig, key.libraries);
    rig_add_libraries(&file_critic, rig, machine->libraries);
    root_choose(critic, rig);

    add_events(&file_critic, rig, machine->events);
    add_events(critic, rig, key.events);
    deal_events(rig);

    rig_add_machine(&file_critic, rig, machine);
    add_clip_states(rig);
    rig->shape = hash_shape(rig);
    return rig;
}

void rig_destroy(Animation *animation, Rig *rig) {
    for (uint32_t i = 0; i < rig->layer_count; i++) {
        names_free(&rig->layers[i].states);
    }
    names_free(&rig->clips);
    names_free(&rig->parameter_names);
    names_free(&rig->layer_names);

    REED_ARRAY_FREE(&rig->takes);
    REED_ARRAY_FREE(&rig->events);
    REED_ARRAY_FREE(&rig->states);
    rig_release_files(animation, rig);
    reed_arena_free(&rig->arena);
    reed_free(rig);
}

const Clip *take_clip(Rig *rig, Take *take) {
    if (!take->clip) {
        take->clip = take->retargeting
                         ? retargeting_clip(take->retargeting, &rig->arena, take->number)
                         : skeleton_clip(rig->skeleton, take->number);
        take->root_position = clip_find_curve(take->clip, rig->root.node, REED_CHANNEL_TRANSLATION);
        take->root_rotation = clip_find_curve(take->clip, rig->root.node, REED_CHANNEL_ROTATION);
    }
    return take->clip;
}
