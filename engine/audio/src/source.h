/// Shows libsndfile a project's file, which may be in a pack. One thread at a time.
#pragma once

#include <reed/project.h>

#include <sndfile.h>

/// Zeroed but for `stream`, it is ready. It stays in place while a file that is opened from it
/// lives, and serves one such file at a time.
typedef struct SoundSource {
    ReedProjectStream *stream;
    sf_count_t start; ///< Of the sound, which may follow bytes that the library does not know.
    sf_count_t position;

    /// An MP3 file that does not state its length. libsndfile reckons it from the file's size and
    /// the first block's bit rate, and stops there, which can lose most of a sound whose rate
    /// varies. Such a file is made to look larger, so that decoding finds the true end.
    bool is_padded;
} SoundSource;

/// Null when it is not a sound.
SNDFILE *sound_source_open(SoundSource *source, SF_INFO *info);

/// Moves `start` to what looks like an MP3 file's first block. False when there is none.
bool sound_source_find_mp3(SoundSource *source);

/// For an MP3 file.
bool sound_source_states_its_length(const SoundSource *source);
