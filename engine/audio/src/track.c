#include "track.h"

static void convert(Track *track, const float *source, float *target, uint32_t frame_count) {
    uint32_t last = track->sound->format.channels - 1;
    for (uint32_t i = 0; i < frame_count; i++, source += last + 1) {
        float ease = 1 - (float)track->easing_left / TRACK_EASING_FRAMES;
        track->easing_left -= track->easing_left > 0;

        if (track->channels == 1) {
            *target++ = (source[0] + source[last]) / 2 * ease;
        } else {
            *target++ = source[0] * ease;
            *target++ = source[last] * ease;
        }
    }
}

/// Gives up to `frame_count` frames, none past the sound's end, and returns how many.
static uint32_t pull_run(Track *track, float *target, uint32_t frame_count) {
    const Sound *sound = track->sound;
    uint32_t run = (uint32_t)REED_MIN(frame_count, sound->format.frame_count - track->frame);

    if (track->stream) {
        const float *source = stream_peek(track->stream, &run);
        convert(track, source, target, run);
        stream_consume(track->stream, run);
    } else {
        convert(track, &sound->samples[track->frame * sound->format.channels], target, run);
    }
    track->frame += run;
    return run;
}

static int pull(Track *track, void *samples, int size) {
    size_t frame_size = sizeof(float) * track->channels;
    uint32_t frame_count = (uint32_t)((size_t)size / frame_size);
    if (track->has_ended) {
        return 0;
    }

    uint32_t done = 0;
    for (uint32_t run = 1; run > 0 && done < frame_count; done += run) {
        if (track->frame == track->sound->format.frame_count) {
            track->has_ended = !track->loops;
            track->frame = track->has_ended ? track->frame : track->loop_frame;
        }
        run = pull_run(track, (float *)samples + done * track->channels, frame_count - done);
    }

    // Silence follows the end, since OpenAL holds the last sample that it was given for a while.
    // It also stands in for a stream that is late, where giving less would end the sound.
    memset((char *)samples + done * frame_size, 0, (frame_count - done) * frame_size);
    return size;
}

static int pull_averages(Track *track, float *samples, int size, uint32_t stride) {
    if (track->has_ended) {
        return 0;
    }

    uint32_t channels = track->channels;
    float group[TRACK_STRIDE_LIMIT * 2] = {0};
    memset(samples, 0, (size_t)size);
    for (size_t done = 0; done < (size_t)size / sizeof(float); done += channels) {
        int given = pull(track, group, (int)(sizeof(float) * stride * channels));
        for (size_t i = 0; i < (size_t)given / sizeof(float); i++) {
            samples[done + i % channels] += group[i] / (float)stride;
        }
    }
    return size;
}

int track_pull(void *user, void *samples, int size) {
    Track *track = user;
    (void)atomic_load(&track->turns);
    uint32_t stride = track->stride;
    int given =
        stride > 1 ? pull_averages(track, samples, size, stride) : pull(track, samples, size);
    track->turns++;
    return given;
}
