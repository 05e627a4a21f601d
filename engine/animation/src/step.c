// One step of an animator: transitions, fades and clocks, and the events and root motion that the
// clocks pass over.
#include "internal.h"

#include <stdlib.h>

/// A step goes round a loop at most this many times, and through at most this many `next` states.
#define LAP_LIMIT 1024
#define NEXT_STATE_LIMIT 16

#define PLAYED_LIMIT ((Phase)1 << 62)

typedef struct Step {
    const Player *player;
    Events *events;
    bool wants_travel;
    Travel travel;
    uint64_t used_triggers;
} Step;

/// How a track is moving.
typedef struct Pace {
    Blend blend;
    double speed; ///< Seconds of the state in a second of the game.
} Pace;

/// Cuts a move through a clip into spans that do not cross its ends.
typedef struct Sweep {
    Phase from, to; ///< Of the span.
    bool has_start; ///< Whether `from` belongs to the span, as `to` always does.
    bool is_backward, loops;
    Phase left; ///< After the span.
} Sweep;

static void sweep_span(Sweep *sweep) {
    sweep->to = REED_CLAMP(sweep->from + sweep->left, 0, FULL_PHASE);
    sweep->left -= sweep->to - sweep->from;
}

static Sweep sweep_begin(const Track *track, const Member *member, Phase move) {
    Sweep sweep = {track->phase, .has_start = track->is_fresh, .is_backward = move < 0,
                   .loops = track->loops, .left = move};
    if (track->loops) {
        sweep.from = phase_wrap(track->phase + member->offset);
        sweep.from = sweep.from == 0 && sweep.is_backward ? FULL_PHASE : sweep.from;
    }
    sweep_span(&sweep);
    return sweep;
}

static bool sweep_next(Sweep *sweep) {
    if (!sweep->loops || sweep->to != (sweep->is_backward ? 0 : FULL_PHASE)) {
        return false;
    }
    sweep->from = FULL_PHASE - sweep->to;
    sweep->has_start = true;
    sweep_span(sweep);
    return true;
}

static void tell(const Step *step, const Track *track, ReedAnimationEventKind kind, ReedName name,
                 const Member *heaviest) {
    const Player *player = step->player;
    const Layer *layer = &player->rig->layers[track->layer];
    ReedName clip = heaviest ? heaviest->take->name : (ReedName){0};
    if (step->events) {
        REED_ARRAY_PUSH(step->events,
                        (ReedAnimationEvent){player->entity, name, clip, layer->name, kind});
    }
}

static void tell_moments(const Step *step, const Track *track, const Member *member, Phase move) {
    const Take *take = member->take;
    Sweep sweep = sweep_begin(track, member, move);
    do {
        Phase low = REED_MIN(sweep.from, sweep.to);
        Phase high = REED_MAX(sweep.from, sweep.to);
        for (uint32_t i = 0; i < take->event_count; i++) {
            const Event *event = &take->events[sweep.is_backward ? take->event_count - 1 - i : i];
            if (event->phase >= low && event->phase <= high &&
                (event->phase != sweep.from || sweep.has_start)) {
                tell(step, track, REED_ANIMATION_MOMENT, event->name, member);
            }
        }
    } while (sweep_next(&sweep));
}

static void add_travel(Step *step, const Track *track, const Blend *blend, Phase move,
                       float weight) {
    for (uint32_t i = 0; i < blend->count; i++) {
        float share = weight * blend->weights[i];
        if (share == 0) {
            continue;
        }

        Travel travel = {0};
        Sweep sweep = sweep_begin(track, &blend->members[i], move);
        do {
            travel =
                root_travel(step->player, blend->members[i].take, travel, sweep.from, sweep.to);
        } while (sweep_next(&sweep));

        step->travel.shift = reed_vec3_add_scaled(step->travel.shift, travel.shift, share);
        step->travel.turn += travel.turn * share;
    }
}

/// A fresh track that is to play backwards from its start is put at its end.
static void find_pace(const Player *player, Track *track, Pace *pace) {
    blend_state(player, track->state, 1, &pace->blend);
    if (track->state == NONE) {
        pace->speed = 0;
        return;
    }

    const State *state = &player->rig->states.items[track->state];
    pace->speed = isfinite(player->animator->speed) ? player->animator->speed * state->speed : 0;
    if (state->speed_parameter != NONE) {
        pace->speed *= player->playback->parameters[state->speed_parameter].current;
    }
    if (track->is_fresh && track->phase == 0 && pace->speed < 0 && !track->loops) {
        track->phase = FULL_PHASE;
    }
}

/// For a track that does not loop.
static Phase way_to_end(const Track *track, const Pace *pace) {
    return pace->speed < 0 ? -track->phase : FULL_PHASE - track->phase;
}

static Phase find_move(const Track *track, const Pace *pace, double seconds) {
    if (pace->blend.duration == 0) {
        return track->loops ? 0 : way_to_end(track, pace);
    }

    double laps = pace->speed * seconds / pace->blend.duration;
    Phase move = llround(REED_CLAMP(laps, -LAP_LIMIT, LAP_LIMIT) * FULL_PHASE);
    return track->loops ? move : REED_CLAMP(move, -track->phase, FULL_PHASE - track->phase);
}

/// `weight` is the track's average over those seconds. A track that is fading out is silent.
static void move_track(Step *step, Track *track, const Pace *pace, double seconds, float weight) {
    if (pace->speed == 0) {
        return;
    }

    Playback *playback = step->player->playback;
    const State *state = &step->player->rig->states.items[track->state];
    const Member *heaviest = pace->blend.heaviest;
    bool is_current = track == current_track(playback, track->layer);
    Phase move = find_move(track, pace, seconds);
    if (heaviest && heaviest->take->event_count > 0 && is_current &&
        playback->layer_weights[track->layer].current > 0) {
        tell_moments(step, track, heaviest, move);
    }
    if (step->wants_travel && track->layer == 0 && state->moves_root) {
        add_travel(step, track, &pace->blend, move, weight);
    }

    track->phase = track->loops ? phase_wrap(track->phase + move) : track->phase + move;
    track->last_step += move;
    track->played = pace->blend.duration > 0 ? REED_MIN(track->played + llabs(move), PLAYED_LIMIT)
                                             : PLAYED_LIMIT;
    track->is_fresh = false;

    bool is_at_end = !track->loops && way_to_end(track, pace) == 0;
    if (is_at_end && !track->is_finished && is_current) {
        tell(step, track, REED_ANIMATION_END, state->name, heaviest);
    }
    track->is_finished = is_at_end;
}

static void enter(const Step *step, uint32_t layer, uint32_t state, float fade) {
    Blend blend;
    blend_state(step->player, state, 1, &blend);
    const Track *track = track_start(step->player, layer, state, fade);
    tell(step, track, REED_ANIMATION_STATE, step->player->rig->states.items[state].name,
         blend.heaviest);
}

/// A transition from any state does not restart the one that it leads to, unless a trigger asks.
static bool can_take(const Transition *transition, const Track *track, const Playback *playback) {
    bool applies = transition->from == NONE
                       ? transition->to != track->state || transition->triggers != 0
                       : transition->from == track->state;
    if (!applies || (track->played < transition->after && !track->is_finished)) {
        return false;
    }

    for (uint32_t i = 0; i < transition->condition_count; i++) {
        const Condition *condition = &transition->conditions[i];
        if (!condition_holds(condition, playback->parameters[condition->parameter].target)) {
            return false;
        }
    }
    return true;
}

static void take_transition(Step *step, uint32_t number) {
    const Layer *layer = &step->player->rig->layers[number];
    const Track *track = current_track(step->player->playback, number);
    for (uint32_t i = 0; i < layer->transition_count; i++) {
        const Transition *transition = &layer->transitions[i];
        if (can_take(transition, track, step->player->playback)) {
            step->used_triggers |= transition->triggers;
            enter(step, number, transition->to, transition->fade);
            return;
        }
    }
}

static void move_fading_tracks(Step *step, const Track *current, double seconds) {
    for (Track *track = step->player->playback->tracks; track < current; track++) {
        if (track->layer == current->layer) {
            Pace pace;
            find_pace(step->player, track, &pace);
            move_track(step, track, &pace, seconds, track_mean_weight(track, (float)seconds));
        }
    }
}

/// Plays a layer for `seconds`, or until its state ends and has a next. Returns for how long.
static double play_layer(Step *step, Track *current, double seconds) {
    Playback *playback = step->player->playback;
    Pace pace;
    find_pace(step->player, current, &pace);
    if (pace.speed != 0 && step->player->rig->states.items[current->state].next != NONE) {
        double way = (double)way_to_end(current, &pace) / FULL_PHASE;
        seconds = fmin(seconds, way * pace.blend.duration / pace.speed);
    }

    float weight = 1;
    for (const Track *track = playback->tracks; track < current; track++) {
        weight -= track->layer == current->layer ? track_mean_weight(track, (float)seconds) : 0;
    }

    move_fading_tracks(step, current, seconds);
    move_track(step, current, &pace, seconds, weight);
    tracks_fade(playback, current->layer, (float)seconds);
    return seconds;
}

static void step_layer(Step *step, uint32_t layer, double seconds) {
    take_transition(step, layer);

    for (uint32_t hop = 0; hop < NEXT_STATE_LIMIT; hop++) {
        Track *current = current_track(step->player->playback, layer);
        seconds -= play_layer(step, current, seconds);
        if (!current->is_finished) {
            return;
        }

        const State *state = &step->player->rig->states.items[current->state];
        if (state->next == NONE) {
            return;
        }
        enter(step, layer, state->next, state->fade);
    }
}

static void turn_dial(Dial *dial, float share) {
    dial->previous = dial->current;
    dial->current = between(dial->current, dial->target, share);
}

static void turn_dials(const Player *player, float seconds) {
    Playback *playback = player->playback;
    for (uint32_t i = 0; i < playback->parameter_count; i++) {
        float smoothing = player->rig->parameters[i].smoothing;
        turn_dial(&playback->parameters[i], smoothing > 0 ? 1 - expf(-seconds / smoothing) : 1);
    }
    for (uint32_t i = 0; i < playback->layer_count; i++) {
        turn_dial(&playback->layer_weights[i], 1);
    }
    for (uint32_t i = 0; i < playback->morph_count; i++) {
        turn_dial(&playback->morphs[i].weight, 1);
    }
}

void player_step(const Player *player, float seconds, Events *events) {
    Playback *playback = player->playback;
    seconds = player->animator->playing ? seconds : 0;
    playback->last_tick = events ? reed_world_tick_count(player->animation->world) : 0;
    playback->root_shift = (ReedVec3){0};
    tracks_settle(playback);
    turn_dials(player, seconds);

    Step step = {player, events, events && player->animator->root_motion != REED_ROOT_MOTION_OFF};
    for (uint32_t layer = 0; seconds > 0 && layer < playback->layer_count; layer++) {
        step_layer(&step, layer, seconds);
    }

    // Triggers last until every layer has seen them.
    for (uint64_t used = step.used_triggers; used != 0; used &= used - 1) {
        playback->parameters[reed_first_index(0, used)].target = 0;
    }
    if (step.wants_travel && seconds > 0) {
        root_move(player, step.travel);
    }
    playback_publish(player);
}
