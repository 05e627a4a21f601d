/// One playing of a sound, from which the device pulls samples. While it sounds, all but `loops`
/// and `stride` belongs to the device's thread.
#pragma once

#include "stream.h"

#include <stdatomic.h>

typedef struct Track {
    const Sound *sound;
    Stream *stream;    ///< Null for a sound that is in memory.
    uint32_t channels; ///< That the device wants: one to place, or two to play flat.
    uint64_t frame, loop_frame;
    uint32_t easing_left; ///< Frames that are yet to be faded in.
    bool has_ended;
    atomic_bool loops;
    atomic_uint stride; ///< How many of the sound's frames are averaged into one for the device.

    /// A thread reads it as it takes the track and adds to it as it gives it up, so that the
    /// other's writes are seen however the device passes it between them.
    atomic_uint turns;
} Track;

/// Frames over which a sound that starts in its middle is faded in, so that it does not click.
#define TRACK_EASING_FRAMES 64

/// Enough for the highest rate and pitch on a card of 8 kHz.
#define TRACK_STRIDE_LIMIT 80

/// A DevicePull, whose `user` is the track.
int track_pull(void *user, void *samples, int size);
