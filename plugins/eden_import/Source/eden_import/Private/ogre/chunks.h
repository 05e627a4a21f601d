/// Reading Ogre's binary files, in either byte order. A read past the end gives zeros and sets
/// `is_cut_short`, so that callers need check only now and then.
#pragma once

#include "../game.h"

#include <reed/math.h>

#define CHUNK_HEADER_SIZE 6

typedef struct Reader {
    const uint8_t *next, *end;
    bool is_big_endian, is_cut_short;
    ReedArena *arena;
} Reader;

/// The length of a chunk that holds others is often wrong, and Ogre itself ignores it.
typedef struct Chunk {
    uint32_t id;
    size_t size; ///< Without its header.
} Chunk;

/// Returns the version that the file starts with, or null if it is none of Ogre's.
const char *reader_open(Reader *reader, ReedString bytes, ReedArena *arena);

/// False at the end of the file.
bool read_chunk(Reader *reader, Chunk *chunk);

/// Null when there are not so many.
const uint8_t *read_bytes(Reader *reader, size_t count);

/// Of up to eight bytes.
uint64_t read_unsigned(Reader *reader, uint32_t size);

static inline uint32_t read_short(Reader *reader) {
    return (uint32_t)read_unsigned(reader, 2);
}

static inline uint32_t read_long(Reader *reader) {
    return (uint32_t)read_unsigned(reader, 4);
}

static inline bool read_bool(Reader *reader) {
    return read_unsigned(reader, 1) != 0;
}

/// Zero in place of what is not a number, or is too large for any model.
float read_float(Reader *reader);
ReedVec3 read_vec3(Reader *reader);
ReedQuat read_quat(Reader *reader);

/// As UTF-8, in the reader's arena.
const char *read_line(Reader *reader);
