#include "chunks.h"

#define HEADER_ID 0x1000
#define MAGNITUDE_LIMIT 1e8f

const char *reader_open(Reader *reader, ReedString bytes, ReedArena *arena) {
    const uint8_t *start = (const uint8_t *)bytes.text;
    *reader =
        (Reader){start, start + bytes.length, bytes.length > 0 && *start != 0, .arena = arena};
    return read_short(reader) == HEADER_ID ? read_line(reader) : NULL;
}

bool read_chunk(Reader *reader, Chunk *chunk) {
    if (reader->next == reader->end || reader->is_cut_short) {
        return false;
    }

    chunk->id = read_short(reader);
    uint32_t length = read_long(reader);
    chunk->size = length > CHUNK_HEADER_SIZE ? length - CHUNK_HEADER_SIZE : 0;
    return !reader->is_cut_short;
}

const uint8_t *read_bytes(Reader *reader, size_t count) {
    if (count > (size_t)(reader->end - reader->next)) {
        reader->is_cut_short = true;
        reader->next = reader->end;
        return NULL;
    }

    reader->next += count;
    return reader->next - count;
}

uint64_t read_unsigned(Reader *reader, uint32_t size) {
    const uint8_t *bytes = read_bytes(reader, size);
    uint64_t value = 0;
    for (uint32_t i = 0; bytes && i < size; i++) {
        value = value << 8 | bytes[reader->is_big_endian ? i : size - 1 - i];
    }
    return value;
}

float read_float(Reader *reader) {
    uint32_t bits = read_long(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return fabsf(value) < MAGNITUDE_LIMIT ? value : 0;
}

ReedVec3 read_vec3(Reader *reader) {
    float x = read_float(reader), y = read_float(reader);
    return reed_vec3(x, y, read_float(reader));
}

ReedQuat read_quat(Reader *reader) {
    ReedVec3 axis = read_vec3(reader);
    return reed_quat_normalize((ReedQuat){axis.x, axis.y, axis.z, read_float(reader)});
}

const char *read_line(Reader *reader) {
    size_t left = (size_t)(reader->end - reader->next);
    const uint8_t *end = memchr(reader->next, '\n', left);
    size_t length = end ? (size_t)(end - reader->next) : left;
    const char *line = (const char *)read_bytes(reader, length + 1);
    if (!line) {
        return "";
    }
    return as_utf8(reader->arena,
                   (ReedString){line, length - (length && line[length - 1] == '\r')});
}
