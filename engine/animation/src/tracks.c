// Starting and fading. Whatever is playing fades out from the weight that it has, and the current
// track takes up the rest, so a fade can be interrupted at any moment without a jump.
#include "playback.h"

#include <stdlib.h>

/// What rounding leaves of a weight that has faded away.
#define LEAST_WEIGHT 1e-5f

Track *current_track(Playback *playback, uint32_t layer) {
    Track *track = &playback->tracks[playback->track_count - 1];
    while (track->layer != layer) {
        track--;
    }
    return track;
}

static void remove_track(Playback *playback, Track *track) {
    const Track *end = &playback->tracks[--playback->track_count];
    memmove(track, track + 1, (size_t)(end - track) * sizeof *track);
}

/// The track most like one that is dropped. Tracks run out when a machine flickers between a few
/// states, and then there is another of the same state at nearly the same time.
static Track *find_heir(Playback *playback, const Track *dropped) {
    Track *heir = current_track(playback, dropped->layer);
    Phase least = INT64_MAX;
    for (Track *track = playback->tracks; track < playback->tracks + playback->track_count;
         track++) {
        Phase gap = llabs(track->phase - dropped->phase);
        if (track->layer == dropped->layer && track->state == dropped->state && gap < least) {
            heir = track;
            least = gap;
        }
    }
    return heir;
}

/// Drops the lightest track that is fading out, and gives its weight to another.
static void make_room(Playback *playback) {
    Track *lightest = NULL;
    for (Track *track = playback->tracks; track < playback->tracks + TRACK_LIMIT; track++) {
        if (track != current_track(playback, track->layer) &&
            (!lightest || track->weight < lightest->weight)) {
            lightest = track;
        }
    }
    REED_ASSERT(lightest);

    Track dropped = *lightest;
    remove_track(playback, lightest);
    Track *heir = find_heir(playback, &dropped);
    heir->weight += dropped.weight;
    heir->previous_weight += dropped.previous_weight;
}

Track *track_start(const Player *player, uint32_t layer, uint32_t state, float fade) {
    Playback *playback = player->playback;
    bool cuts = !(fade > 0);
    if (!cuts && playback->track_count == TRACK_LIMIT) {
        make_room(playback);
    }

    for (uint32_t i = playback->track_count; i-- > 0;) {
        Track *track = &playback->tracks[i];
        if (track->layer == layer && cuts) {
            remove_track(playback, track);
        } else if (track->layer == layer) {
            track->fade_rate = fmaxf(track->fade_rate, track->weight / fade);
        }
    }

    Track *track = &playback->tracks[playback->track_count++];
    *track = (Track){.state = state,
                     .layer = layer,
                     .weight = cuts,
                     .previous_weight = cuts,
                     .loops = state == NONE || player->rig->states.items[state].loops,
                     .is_fresh = true};
    return track;
}

void track_seek(const Player *player, Track *track, float seconds) {
    Blend blend;
    blend_state(player, track->state, 1, &blend);

    double share = blend.duration > 0 && isfinite(seconds) ? fmax(seconds, 0) / blend.duration : 0;
    track->phase = llround((track->loops ? fmod(share, 1) : fmin(share, 1)) * FULL_PHASE);
    track->played = track->phase;
    track->last_step = 0;
    track->is_fresh = true;
    track->is_finished = false;
}

void tracks_fade(Playback *playback, uint32_t layer, float seconds) {
    Track *current = current_track(playback, layer);
    float rest = 1;
    for (Track *track = playback->tracks; track < current; track++) {
        if (track->layer == layer) {
            float weight = track->weight - track->fade_rate * seconds;
            track->weight = weight > LEAST_WEIGHT ? weight : 0;
            rest -= track->weight;
        }
    }
    current->weight = REED_MAX(rest, 0);
}

void tracks_settle(Playback *playback) {
    for (uint32_t i = playback->track_count; i-- > 0;) {
        Track *track = &playback->tracks[i];
        track->previous_weight = track->weight;
        track->last_step = 0;
        if (track->weight == 0 && track != current_track(playback, track->layer)) {
            remove_track(playback, track);
        }
    }
}

float track_mean_weight(const Track *track, float seconds) {
    float loss = track->fade_rate * seconds;
    return loss > track->weight ? track->weight * track->weight / (2 * loss)
                                : track->weight - loss / 2;
}
