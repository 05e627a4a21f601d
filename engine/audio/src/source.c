#include "source.h"

#include <stdio.h>

#define ID3_HEADER_SIZE 10
#define ID3_SIZE_OFFSET 6
#define ID3_BITS_PER_BYTE 7

/// The length is stated in a first block, whose mark lies within this many bytes of its start.
#define MARK_REACH 48
#define MARK_SIZE 4

/// A block starts with eleven set bits, and the first is looked for this far past any tag.
#define SYNC_BITS 0xffe0
#define SYNC_REACH REED_KIB(64)

/// More than the highest bit rate over the lowest.
#define SIZE_FACTOR 24

static sf_count_t true_size(const SoundSource *source) {
    return (sf_count_t)reed_project_stream_size(source->stream) - source->start;
}

static sf_count_t measure(void *user) {
    const SoundSource *source = user;
    return true_size(source) * (source->is_padded ? SIZE_FACTOR : 1);
}

static sf_count_t tell(void *user) {
    return ((const SoundSource *)user)->position;
}

static sf_count_t seek(sf_count_t offset, int origin, void *user) {
    SoundSource *source = user;
    sf_count_t base = origin == SEEK_END   ? true_size(source)
                      : origin == SEEK_CUR ? source->position
                                           : 0;
    if (offset < -base || offset > SF_COUNT_MAX / 2 - base) {
        return -1;
    }

    source->position = base + offset;
    return origin == SEEK_END && offset == 0 ? measure(source) : source->position;
}

static sf_count_t read_bytes(void *bytes, sf_count_t size, void *user) {
    SoundSource *source = user;
    sf_count_t count = (sf_count_t)reed_project_stream_read(
        source->stream, (uint64_t)(source->start + source->position), bytes, (size_t)size);
    source->position += count;
    return count;
}

SNDFILE *sound_source_open(SoundSource *source, SF_INFO *info) {
    SF_VIRTUAL_IO io = {measure, seek, read_bytes, .tell = tell};
    source->position = 0;
    *info = (SF_INFO){0};
    return sf_open_virtual(&io, SFM_READ, info, source);
}

/// The offset that follows the sound's ID3 tag, if it starts with one.
static uint64_t after_tag(const SoundSource *source) {
    char header[ID3_HEADER_SIZE] = "";
    reed_project_stream_read(source->stream, (uint64_t)source->start, header, sizeof header);
    if (memcmp(header, "ID3", 3) != 0) {
        return (uint64_t)source->start;
    }

    uint64_t size = 0;
    for (int i = ID3_SIZE_OFFSET; i < ID3_HEADER_SIZE; i++) {
        size = size << ID3_BITS_PER_BYTE | (header[i] & INT8_MAX);
    }
    return (uint64_t)source->start + ID3_HEADER_SIZE + size;
}

bool sound_source_find_mp3(SoundSource *source) {
    uint8_t bytes[SYNC_REACH];
    uint64_t offset = after_tag(source);
    size_t size = reed_project_stream_read(source->stream, offset, bytes, sizeof bytes);

    for (size_t i = 0; i + 1 < size; i++) {
        if (((bytes[i] << 8 | bytes[i + 1]) & SYNC_BITS) == SYNC_BITS &&
            bytes[i + 1] != UINT8_MAX) {
            source->start = (sf_count_t)(offset + i);
            return true;
        }
    }
    return false;
}

bool sound_source_states_its_length(const SoundSource *source) {
    char block[MARK_REACH];
    size_t size = reed_project_stream_read(source->stream, after_tag(source), block, sizeof block);
    for (size_t i = 0; i + MARK_SIZE <= size; i++) {
        if (memcmp(block + i, "Xing", MARK_SIZE) == 0 ||
            memcmp(block + i, "Info", MARK_SIZE) == 0) {
            return true;
        }
    }
    return false;
}
