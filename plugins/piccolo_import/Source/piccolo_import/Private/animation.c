// The animation component becomes a state machine. Piccolo plays only the first clip of a blend
// state, so that is the start; the blend is another state, and each mask a layer.
#include "animation.h"

#include <reed/array.h>

/// Of Reed's state machines.
#define BLEND_LIMIT 32
#define LAYER_LIMIT 7

typedef struct Machine {
    Game *game;
    const Skeleton *skeleton;
    const char *clip_scope, *state_scope; ///< For game_unique.
    REED_ARRAY(NamedClip) clips;
    REED_ARRAY(const char *) state_names;
    ReedText parameters, states, layers;
    uint32_t layer_count;
    float start_time;
} Machine;

/// Null after a loss. The result lasts until the next call.
static const NamedClip *add_clip(Machine *machine, Data path, Data map, Data seconds) {
    Game *game = machine->game;
    const Clip *clip = path.value
                           ? clip_read(game, machine->skeleton, data_string(path), data_string(map),
                                       data_number(seconds, 0), path.file->name)
                           : NULL;
    if (!clip) {
        return NULL;
    }

    REED_ARRAY_EACH(known, &machine->clips) {
        if (known->clip == clip) {
            return known;
        }
    }
    const char *name = game_unique(game, machine->clip_scope, game_stem(game, clip->file));
    REED_ARRAY_PUSH(&machine->clips, (NamedClip){name, clip});
    return &machine->clips.items[machine->clips.count - 1];
}

static bool has_state(const Machine *machine, const char *name) {
    REED_ARRAY_EACH(state, &machine->state_names) {
        if (strcmp(*state, name) == 0) {
            return true;
        }
    }
    return false;
}

static void add_state(Machine *machine, const char *name, const char *fields) {
    name = game_unique(machine->game, machine->state_scope, name);
    REED_ARRAY_PUSH(&machine->state_names, name);
    ADD_ITEM(&machine->states, "%s: {%s}", as_string(machine->game, name), fields);
}

static const char *clip_field(Machine *machine, const NamedClip *clip) {
    return FORMAT(machine->game, "\"clip\": %s", as_string(machine->game, clip->name));
}

static bool is_enabled(Data enabled, uint32_t bone) {
    return bone != NO_BONE && data_integer(data_item(enabled, bone), 1) != 0;
}

/// A share holds for all below its bone, so only the bones that differ from their parents are
/// listed.
static void add_mask(Machine *machine, Data path, const NamedClip *clip) {
    Game *game = machine->game;
    Data enabled = data_member(data_open(game, data_string(path), path.file->name), "enabled");
    ReedText shares = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < machine->skeleton->bone_count; i++) {
        const Bone *bone = &machine->skeleton->bones[i];
        is_whole &= is_enabled(enabled, i);
        if (bone->parent == NO_BONE ||
            is_enabled(enabled, i) != is_enabled(enabled, bone->parent)) {
            ADD_ITEM(&shares, "%s: %d", as_string(game, bone->name), is_enabled(enabled, i));
        }
    }

    const char *mask = game_keep(game, &shares);
    if (is_whole) {
        return;
    }
    if (machine->layer_count++ >= LAYER_LIMIT) {
        data_lose(path, "the mask is left out, since an animator has at most %d", LAYER_LIMIT);
        return;
    }

    const char *name =
        game_unique(game, FORMAT(game, "layer %s", machine->state_scope), clip->name);
    ADD_ITEM(&machine->layers,
             "{\"name\": %s, \"mask\": {%s}, \"start\": \"off\", \"states\": {\"off\": {}, \"on\": "
             "{%s}}}",
             as_string(game, name), mask, clip_field(machine, clip));
}

static Data blend_item(Data blend, const char *list, uint32_t index) {
    return data_item(data_member(blend, list), index);
}

/// The lists of a blend state may differ in length.
static const NamedClip *add_blend_clip(Machine *machine, Data blend, uint32_t index) {
    Data map = blend_item(blend, "blend_anim_skel_map_path", index);
    const NamedClip *clip = add_clip(machine, blend_item(blend, "blend_clip_file_path", index), map,
                                     blend_item(blend, "blend_clip_file_length", index));
    if (clip) {
        add_mask(machine, blend_item(blend, "blend_mask_file_path", index), clip);
    }
    return clip;
}

static uint32_t count_clips(Data blend) {
    Data paths = data_member(blend, "blend_clip_file_path");
    int64_t count = REED_CLAMP(data_integer(data_member(blend, "clip_count"), UINT32_MAX), 0,
                               data_count(paths));
    if (count > BLEND_LIMIT) {
        data_lose(paths, "only the first %d clips of a blend are imported", BLEND_LIMIT);
    }
    return (uint32_t)REED_MIN(count, BLEND_LIMIT);
}

static float phase_of(Data blend, uint32_t index) {
    float ratio = data_number(blend_item(blend, "blend_ratio", index), 0);
    return ratio - floorf(ratio);
}

static void add_blend_state(Machine *machine, Data blend) {
    Game *game = machine->game;
    ReedText items = {0};
    uint32_t blended = 0;
    for (uint32_t i = 0, count = count_clips(blend); i < count; i++) {
        const NamedClip *clip = add_blend_clip(machine, blend, i);
        if (!clip) {
            continue;
        }

        if (blended++ == 0) {
            machine->start_time = phase_of(blend, i) * clip->clip->seconds;
        }
        if (!has_state(machine, clip->name)) {
            add_state(machine, clip->name, clip_field(machine, clip));
        }
        float weight = fmaxf(data_number(blend_item(blend, "blend_weight", i), 1), 0);
        ADD_ITEM(&items, "{%s, \"weight\": %s, \"offset\": %s}", clip_field(machine, clip),
                 as_number(game, weight), as_number(game, phase_of(blend, i)));
    }

    const char *clips = game_keep(game, &items);
    if (blended > 1) {
        add_state(machine, "blend", FORMAT(game, "\"clips\": [%s]", clips));
        data_lose(blend,
                  "as in Piccolo, only the first clip plays; the state \"blend\" has them all");
    }
}

/// The parameter that a blend space follows.
static const char *add_parameter(Machine *machine, const char *name) {
    Game *game = machine->game;
    if (!*name || reed_string_like(reed_string(name), "speed") ||
        reed_string_like(reed_string(name), "jumping")) {
        return "speed";
    }

    Memo *memo = game_memo(game, FORMAT(game, "parameter %s %s", machine->state_scope, name));
    if (!memo->is_done) {
        reed_text_format(&machine->parameters, ", %s: {\"type\": \"number\"}",
                         as_string(game, name));
    }
    memo->is_done = true;
    return name;
}

static void add_blend_space(Machine *machine, Data space, const char *name) {
    Game *game = machine->game;
    ReedText items = {0};
    for (uint32_t i = 0, count = count_clips(space); i < count; i++) {
        const NamedClip *clip = add_blend_clip(machine, space, i);
        if (clip) {
            ADD_ITEM(&items, "{%s, \"x\": %s}", clip_field(machine, clip),
                     as_number(game, data_number(blend_item(space, "values", i), (float)i)));
        }
    }

    if (items.length > 0) {
        const char *parameter = as_string(game, add_parameter(machine, string_at(space, "key")));
        add_state(machine, name,
                  FORMAT(game, "\"x\": %s, \"clips\": [%s]", parameter, game_keep(game, &items)));
    }
}

/// One of the `clips` that the course's third homework has in place of a blend state.
static void add_named_state(Machine *machine, Data state) {
    Data context = data_context(state);
    const char *name = *string_at(context, "name") ? string_at(context, "name") : "state";
    if (data_is(state, "BlendSpace1D") || data_is(state, "BlendState")) {
        add_blend_space(machine, context, name);
    } else if (data_is(state, "BasicClip")) {
        const NamedClip *clip = add_clip(machine, data_member(context, "clip_file_path"),
                                         data_member(context, "anim_skel_map_path"),
                                         data_member(context, "clip_file_length"));
        if (clip) {
            add_state(machine, name, clip_field(machine, clip));
        }
    } else {
        data_lose(state, "Reed has nothing like the clip type \"%s\"",
                  string_at(state, "$typeName"));
    }
}

/// That homework's transitions are C++, which calls its states by these names.
static const char *list_transitions(const Machine *machine) {
    static const char *const jump[][3] = {
        {"idle_walk_run", "jump_start", "\"when\": [\"jumping\"]"},
        {"jump_start", "jump_loop", "\"after\": 1"},
        {"jump_loop", "jump_stop", "\"when\": [\"not jumping\"]"},
        {"jump_stop", "idle_walk_run", "\"after\": 1"},
    };
    ReedText items = {0};
    bool has_all = true;
    for (size_t i = 0; i < REED_COUNT(jump); i++) {
        has_all &= has_state(machine, jump[i][0]);
        ADD_ITEM(&items, "{\"from\": \"%s\", \"to\": \"%s\", %s, \"fade\": 0.1}", jump[i][0],
                 jump[i][1], jump[i][2]);
    }

    const char *transitions = game_keep(machine->game, &items);
    return has_all ? transitions : "";
}

/// Gives the file's path. Equal machines share one.
static const char *write_machine(Machine *machine) {
    Game *game = machine->game;
    const char *start =
        has_state(machine, "idle_walk_run") ? "idle_walk_run" : machine->state_names.items[0];
    const char *json = FORMAT(game,
                              "{\"format\": 1, \"parameters\": {\"speed\": {\"type\": \"number\"}, "
                              "\"jumping\": {\"type\": "
                              "\"boolean\"}%s}, \"start\": %s, \"states\": {%s}, \"transitions\": "
                              "[%s], \"layers\": [%s]}",
                              game_keep(game, &machine->parameters), as_string(game, start),
                              game_keep(game, &machine->states), list_transitions(machine),
                              game_keep(game, &machine->layers));

    Memo *memo = game_memo(game, json);
    if (!memo->is_done) {
        *memo = (Memo){true, reed_import_path(game->job, game_asset_folder(game, "machines"), start,
                                              ".machine.json")};
        ReedJsonWriter writer = {0};
        reed_json_write_tree(&writer,
                             reed_json_parse("", reed_string(json), game->job->arena, NULL));
        reed_import_write(game->job, memo->result, reed_text_string(&writer.text));
        reed_text_free(&writer.text);
    }
    return memo->result;
}

static const Animation *convert(Game *game, Data resource, const Skeleton *skeleton,
                                const char *key) {
    Machine machine = {game, skeleton, FORMAT(game, "clip %s", key), FORMAT(game, "state %s", key)};
    Data states = data_member(resource, "clips"), state;
    DATA_EACH(state, states) {
        add_named_state(&machine, state);
    }
    add_blend_state(&machine, data_member(resource, "blend_state"));
    if (machine.state_names.count == 0) {
        add_state(&machine, "rest", "");
    }

    ReedArena *arena = game->job->arena;
    NamedClip *clips = REED_ARENA_NEW(arena, NamedClip, machine.clips.count);
    ReedText model_key = {0};
    reed_text_add(&model_key, skeleton->file);
    for (uint32_t i = 0; i < machine.clips.count; i++) {
        clips[i] = machine.clips.items[i];
        reed_text_format(&model_key, " %p", (const void *)clips[i].clip);
    }

    const char *animator =
        FORMAT(game, "\"machine\": %s, \"time\": %s", as_string(game, write_machine(&machine)),
               as_number(game, machine.start_time));
    Animation animation = {skeleton, clips, machine.clips.count, game_keep(game, &model_key),
                           animator};
    REED_ARRAY_FREE(&machine.clips);
    REED_ARRAY_FREE(&machine.state_names);
    return reed_arena_copy(arena, &animation, sizeof animation);
}

const Animation *animation_read(Game *game, Data resource) {
    const Skeleton *skeleton =
        resource.value
            ? skeleton_read(game, string_at(resource, "skeleton_file_path"), resource.file->name)
            : NULL;
    if (!skeleton) {
        return NULL;
    }

    const char *key = FORMAT(game, "animation %p", (const void *)resource.value);
    Memo *memo = game_memo(game, key);
    if (!memo->is_done) {
        *memo = (Memo){true, convert(game, resource, skeleton, key)};
    }
    return memo->result;
}
