#include "stream.h"

#include <stdatomic.h>

/// Over a second at 48 kHz.
#define RING_FRAMES (1u << 16)
#define PIECE_FRAMES 4096u
#define FIRST_PIECES 3

struct Stream {
    const Sound *sound;
    Decoder *decoder; ///< Null if the file has gone or changed.
    uint64_t frame;   ///< The next to be decoded.
    uint64_t loop_frame;

    atomic_uint filled, consumed; ///< Frames so far. They wrap, as the ring does.
    float ring[];
};

static float *ring_at(Stream *stream, uint32_t count) {
    return &stream->ring[count % RING_FRAMES * stream->sound->format.channels];
}

static Decoder *reopen(const Sound *sound) {
    SoundFormat format;
    Decoder *decoder = decoder_open(sound->project, sound->file, &format, NULL);
    if (decoder && format.channels != sound->format.channels) {
        decoder_close(decoder);
        return NULL;
    }
    return decoder;
}

static void go_to(Stream *stream, uint64_t frame) {
    stream->frame = frame;
    if (stream->decoder) {
        decoder_seek(stream->decoder, frame);
    }
}

Stream *stream_open(const Sound *sound, uint64_t first_frame, uint64_t loop_frame) {
    Stream *stream =
        reed_allocate(sizeof(Stream) + sizeof(float) * RING_FRAMES * sound->format.channels);
    stream->sound = sound;
    stream->decoder = reopen(sound);
    stream->loop_frame = loop_frame;
    go_to(stream, first_frame);

    for (int i = 0; i < FIRST_PIECES; i++) {
        stream_fill(stream);
    }
    return stream;
}

void stream_close(Stream *stream) {
    decoder_close(stream->decoder);
    reed_free(stream);
}

/// What damage has taken becomes silence, so that the sound keeps its length.
static void decode(Stream *stream, float *samples, uint32_t frame_count) {
    const SoundFormat *format = &stream->sound->format;
    while (frame_count > 0) {
        if (stream->frame == format->frame_count) {
            go_to(stream, stream->loop_frame);
        }

        uint32_t wanted = (uint32_t)REED_MIN(frame_count, format->frame_count - stream->frame);
        uint32_t read = stream->decoder ? decoder_read(stream->decoder, samples, wanted) : 0;
        memset(samples + read * format->channels, 0,
               sizeof(float) * (wanted - read) * format->channels);

        stream->frame += wanted;
        samples += wanted * format->channels;
        frame_count -= wanted;
    }
}

bool stream_fill(Stream *stream) {
    uint32_t filled = stream->filled;
    if (filled - stream->consumed > RING_FRAMES - PIECE_FRAMES) {
        return false;
    }

    decode(stream, ring_at(stream, filled), PIECE_FRAMES);
    stream->filled = filled + PIECE_FRAMES;
    return true;
}

const float *stream_peek(Stream *stream, uint32_t *frame_count) {
    uint32_t consumed = stream->consumed;
    uint32_t ready = stream->filled - consumed;
    uint32_t together = REED_MIN(ready, RING_FRAMES - consumed % RING_FRAMES);
    *frame_count = REED_MIN(*frame_count, together);
    return ring_at(stream, consumed);
}

void stream_consume(Stream *stream, uint32_t frame_count) {
    stream->consumed += frame_count;
}
