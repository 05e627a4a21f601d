/// Reads a sound file through libsndfile, as mono or stereo floats. One thread at a time.
#pragma once

#include <reed/project.h>

#define DECODER_CHANNEL_LIMIT 64

typedef struct Decoder Decoder;

typedef struct SoundFormat {
    uint64_t frame_count;
    uint32_t rate;
    uint32_t file_channels;
    uint32_t channels;      ///< As decoded: more than two are folded into two.
    bool is_length_unknown; ///< Only decoding all of it will tell `frame_count`.
} SoundFormat;

/// Null when the file is not a sound, or its header shows it to be damaged.
Decoder *decoder_open(const ReedProject *project, const char *path, SoundFormat *format,
                      ReedError *error);

/// Accepts null.
void decoder_close(Decoder *decoder);

bool decoder_seek(Decoder *decoder, uint64_t frame);

/// Decodes frames and drops them. Returns how many there were.
uint64_t decoder_skip(Decoder *decoder, uint64_t frame_count);

/// Returns how many frames it read, which is fewer only at the end or at damage. Every sample is
/// finite.
uint32_t decoder_read(Decoder *decoder, float *samples, uint32_t frame_count);
