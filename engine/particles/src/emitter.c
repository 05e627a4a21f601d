// Playing an emitter: runs, bursts and the steady rate become a log of births.
#include "sources.h"

/// One stretch of time for one emitter.
typedef struct Step {
    Source *source;
    ReedParticleEmitter *emitter;
    float amount;
    double end_time; ///< On the source's clock, when it reaches its place.
    ReedVec3 velocity;
} Step;

void reed_emitter_play(ReedParticleEmitter *emitter) {
    emitter->playing = true;
    emitter->time = 0;
}

void reed_emitter_stop(ReedParticleEmitter *emitter) {
    emitter->playing = false;
    emitter->time = 0;
}

void reed_emitter_clear(ReedParticleEmitter *emitter) {
    emitter->is_under_way = false;
    emitter->life_left = 0;
    emitter->asked_count = 0;
}

void reed_emitter_emit(ReedParticleEmitter *emitter, uint32_t count) {
    emitter->asked_count = (uint32_t)REED_MIN((uint64_t)emitter->asked_count + count, UINT32_MAX);
}

bool reed_emitter_is_done(const ReedParticleEmitter *emitter) {
    return !emitter->playing && emitter->life_left <= 0 && emitter->asked_count == 0;
}

/// The component's own state follows from `last_time` alone, so that the project's `amount` changes
/// nothing that a game can read.
static void give_off(const Step *step, double count, double time, double interval,
                     double last_time) {
    Source *source = step->source;
    ReedParticleEmitter *emitter = step->emitter;
    emitter->life_left =
        fmaxf(emitter->life_left, emitter->life - (float)(step->end_time - last_time));
    if (!(count >= 1)) {
        return;
    }

    Birth birth = {.first = source->born,
                   .count = (uint32_t)fmin(count, INT32_MAX),
                   .time = time,
                   .last_death = last_time + emitter->life,
                   .interval = (float)interval,
                   .place = source->place,
                   .place_velocity = step->velocity};
    birth.place.origin =
        reed_vec3_add_scaled(birth.place.origin, step->velocity, (float)(time - step->end_time));
    REED_ARRAY_PUSH(&source->births, birth);
    source->born += birth.count;
}

static void give_off_burst(const Step *step, uint32_t count, double time) {
    if (count > 0) {
        give_off(step, ceil((double)count * step->amount), time, 0, time);
    }
}

static void give_off_steadily(const Step *step, double start, double seconds) {
    Source *source = step->source;
    double rate = (double)step->emitter->rate * step->amount;
    double first = rate > 0 ? start + (1 - source->owed) / rate : start;

    source->owed += rate * seconds;
    double count = floor(source->owed);
    source->owed -= count;
    give_off(step, count, first, count > 0 ? 1 / rate : 0, start + seconds);
}

/// Plays on to `until` seconds into the run, from `start` on the source's clock.
static void play_within_run(const Step *step, double start, float until) {
    ReedParticleEmitter *emitter = step->emitter;
    uint32_t count;
    const ReedBurst *bursts = reed_list_items(emitter->bursts, sizeof *bursts, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (bursts[i].time >= emitter->time && bursts[i].time < until) {
            give_off_burst(step, bursts[i].count, start + bursts[i].time - emitter->time);
        }
    }

    if (emitter->rate > 0 && until > emitter->time) {
        give_off_steadily(step, start, until - emitter->time);
    }
    emitter->time = until;
}

static void play(const Step *step, float seconds) {
    ReedParticleEmitter *emitter = step->emitter;
    double left = seconds;

    while (emitter->playing && left > 0) {
        double start = step->end_time - left;
        double to_end = fmax(emitter->duration - emitter->time, 0);
        if (left < to_end || !(emitter->duration > 0)) {
            play_within_run(step, start, emitter->time + (float)left);
            return;
        }

        play_within_run(step, start, emitter->duration);
        left -= to_end;
        emitter->time = 0;
        emitter->playing = emitter->loop;
    }
}

/// Frames fall within the last tick, so what died during it is kept.
static void forget_the_dead(Source *source) {
    Births *births = &source->births;
    while (source->first_alive < births->count &&
           births->items[source->first_alive].last_death < source->time - source->last_step) {
        source->first_alive++;
    }

    uint32_t dead = source->first_alive;
    if (dead > births->count / 2) {
        births->count -= dead;
        memmove(births->items, births->items + dead, births->count * sizeof(Birth));
        source->first_unsent -= REED_MIN(source->first_unsent, dead);
        source->first_alive = 0;
    }
}

static void get_under_way(Sources *sources, Source *source, ReedParticleEmitter *emitter,
                          const ReedAffine *place) {
    source->serial = ++sources->last_serial;
    source->place = *place;
    source->births.count = source->first_alive = source->first_unsent = 0;
    source->owed = 0;

    // Only an emitter's first tick warms it, or clearing it would do nothing.
    bool is_first = source->time == 0;
    emitter->is_under_way = true;
    if (is_first && emitter->prewarm && emitter->loop) {
        emitter_advance(sources, source, emitter, place, emitter->life);
    }
}

void emitter_advance(Sources *sources, Source *source, ReedParticleEmitter *emitter,
                     const ReedAffine *place, float seconds) {
    if (!emitter->is_under_way || source->serial == 0) {
        get_under_way(sources, source, emitter, place);
    }

    source->last_place = source->place;
    source->place = *place;
    source->last_step = seconds;
    source->time += seconds;
    emitter->life_left = fmaxf(emitter->life_left - seconds, 0);

    ReedVec3 travel = reed_vec3_subtract(place->origin, source->last_place.origin);
    Step step = {source, emitter, sources->settings->amount, source->time,
                 reed_vec3_scale(travel, seconds > 0 ? 1 / seconds : 0)};
    play(&step, seconds);

    give_off_burst(&step, emitter->asked_count, source->time);
    emitter->asked_count = 0;
    forget_the_dead(source);
}

uint64_t source_first_alive(const Source *source) {
    return source->first_alive < source->births.count
               ? source->births.items[source->first_alive].first
               : source->born;
}
