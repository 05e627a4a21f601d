/// A loaded sound. It never changes, so any thread may read it.
#pragma once

#include "decoder.h"

#include <reed/asset_type.h>

typedef struct Sound {
    SoundFormat format;
    float *samples; ///< Null for a long sound, which is streamed from its file.
    const ReedProject *project;
    char *file;
} Sound;

/// Its data is a Sound. Of a long one that states its length, it reads only the two ends.
extern const ReedAssetType sound_type;

/// Reads through every long sound of the project that loads, and reports those that are damaged.
void sounds_check_through(const ReedProject *project, ReedProblems *problems);

/// Zero for null.
static inline double sound_duration(const Sound *sound) {
    return sound ? (double)sound->format.frame_count / sound->format.rate : 0;
}

/// The nearest frame to a time, or the frame count if that is past the end.
static inline uint64_t sound_frame_at(const Sound *sound, double seconds) {
    return (uint64_t)llround(fmin(seconds, sound_duration(sound)) * sound->format.rate);
}
