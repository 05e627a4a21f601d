// An ANIMATOR's parallel lists, as a state machine.
#include "components.h"

typedef struct State {
    const char *name, *clip, *next;
    bool loops;
} State;

typedef REED_ARRAY(State) States;

static const char *item(Words words, uint32_t index) {
    return index < words.count ? words.items[index] : "";
}

static const State *find_state(const States *states, const char *name) {
    REED_ARRAY_EACH(state, states) {
        if (alike(state->name, name)) {
            return state;
        }
    }
    return NULL;
}

static bool has_clip(const Model *model, const char *name) {
    for (uint32_t i = 0; model && i < model->clips.count; i++) {
        if (alike(model->clips.items[i], name)) {
            return true;
        }
    }
    return false;
}

static States read_states(const Arguments *arguments, const Model *model) {
    ReedArena *arena = arguments->game->arena;
    Words names = value_parts(arena, argument_text(arguments, "AnimNames"));
    Words clips = value_parts(arena, argument_text(arguments, "AnimMeshNames"));
    Words nexts = value_parts(arena, argument_text(arguments, "NextAnim"));
    Words loops = value_parts(arena, argument_text(arguments, "LoopAnims"));

    States states = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        State state = {names.items[i], item(clips, i), item(nexts, i),
                       alike(item(loops, i), "true")};
        state.loops = state.loops || same(state.name, state.next);
        if (!has_clip(model, state.clip)) {
            arguments_lose(arguments, "goes without \"%s\": its mesh has no clip \"%s\"",
                           state.name, state.clip);
        } else if (*state.name && !find_state(&states, state.name)) {
            *LIST_ADD(arena, &states) = state;
        }
    }
    return states;
}

static void write_state(ReedJsonWriter *writer, const States *states, const State *state) {
    const State *next = state->loops ? NULL : find_state(states, state->next);
    reed_json_write_key(writer, state->name);
    reed_json_begin_object(writer);
    write_member(writer, "clip", state->clip);
    if (next) {
        write_member(writer, "next", next->name);
        reed_json_write_key(writer, "fade");
        reed_json_write_number(writer, 0);
    } else if (!state->loops) {
        reed_json_write_key(writer, "loop");
        reed_json_write_bool(writer, false);
    }
    reed_json_end_object(writer);
}

/// EDEN plays nothing until C++ asks, and that is gone: the first loop is the best guess.
static void write_machine(Game *game, ReedJsonWriter *writer, const States *states,
                          const Model *model) {
    const char *start = NULL, *rest = "rest";
    REED_ARRAY_EACH(state, states) {
        start = start || !state->loops ? start : state->name;
    }
    while (find_state(states, rest)) {
        rest = reed_arena_format(game->arena, "%s_", rest);
    }

    reed_json_begin_object(writer);
    reed_json_write_key(writer, "format");
    reed_json_write_number(writer, 1);
    write_member(writer, "model", model->path);
    write_member(writer, "start", start ? start : rest);
    reed_json_write_key(writer, "states");
    reed_json_begin_object(writer);
    if (!start) {
        reed_json_write_key(writer, rest);
        reed_json_write_text(writer, "{}");
    }
    REED_ARRAY_EACH(state, states) {
        write_state(writer, states, state);
    }
    reed_json_end_object(writer);
    reed_json_end_object(writer);
}

const char *machine_write(const Arguments *arguments, const Model *model) {
    Game *game = arguments->game;
    States states = read_states(arguments, model);
    if (states.count == 0 || !model) {
        return NULL;
    }

    ReedJsonWriter writer = {0};
    write_machine(game, &writer, &states, model);
    const char *path = game_recall(game, TOPIC_MACHINE, writer.text.text);
    if (!path) {
        path = reed_import_path(game->job, game_folder(game, "models"),
                                stem_of(game->arena, model->path), ".machine.json");
        reed_import_write(game->job, path, reed_text_string(&writer.text));
        game_note(game, TOPIC_MACHINE, writer.text.text, path);
    }
    reed_text_free(&writer.text);
    return path;
}
