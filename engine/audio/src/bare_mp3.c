#include "bare_mp3.h"

#include <reed/base.h>

#define ID3_HEADER_SIZE 10
#define ID3_SIZE_OFFSET 6
#define ID3_BITS_PER_BYTE 7

/// The length is stated in a first block, whose mark lies within this many bytes of its start.
#define MARK_REACH 48
#define MARK_SIZE 4

/// More than the highest bit rate over the lowest.
#define SIZE_FACTOR 24

static bool has_length_mark(const char *block, size_t size) {
    for (size_t i = 0; i + MARK_SIZE <= size; i++) {
        if (memcmp(block + i, "Xing", MARK_SIZE) == 0 ||
            memcmp(block + i, "Info", MARK_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

static bool states_its_length(FILE *bytes) {
    char start[MARK_REACH] = "";
    size_t size = fread(start, 1, sizeof start, bytes);
    if (memcmp(start, "ID3", 3) == 0) {
        long tag_size = 0;
        for (int i = ID3_SIZE_OFFSET; i < ID3_HEADER_SIZE; i++) {
            tag_size = tag_size << ID3_BITS_PER_BYTE | (start[i] & INT8_MAX);
        }
        bool is_there = fseek(bytes, ID3_HEADER_SIZE + tag_size, SEEK_SET) == 0;
        size = is_there ? fread(start, 1, sizeof start, bytes) : 0;
    }
    return has_length_mark(start, size);
}

static sf_count_t tell(void *bytes) {
    return ftell(bytes);
}

static sf_count_t seek(sf_count_t offset, int origin, void *bytes) {
    if (fseek(bytes, offset, origin) != 0) {
        return -1;
    }
    return tell(bytes) * (origin == SEEK_END && offset == 0 ? SIZE_FACTOR : 1);
}

static sf_count_t measure(void *bytes) {
    sf_count_t position = tell(bytes);
    sf_count_t size = seek(0, SEEK_END, bytes);
    return seek(position, SEEK_SET, bytes) == position ? size : -1;
}

static sf_count_t read_bytes(void *target, sf_count_t size, void *bytes) {
    return (sf_count_t)fread(target, 1, (size_t)size, bytes);
}

SNDFILE *bare_mp3_open(const char *path, SF_INFO *info, FILE **bytes) {
    FILE *opened = fopen(path, "rb");
    if (!opened) {
        return NULL;
    }

    SF_VIRTUAL_IO io = {measure, seek, read_bytes, .tell = tell};
    SF_INFO found = {0};
    bool is_bare = !states_its_length(opened) && seek(0, SEEK_SET, opened) == 0;
    SNDFILE *file = is_bare ? sf_open_virtual(&io, SFM_READ, &found, opened) : NULL;
    if (!file) {
        fclose(opened);
        return NULL;
    }

    *info = found;
    *bytes = opened;
    return file;
}
