#include "weld.h"

#include <reed/hash.h>
#include <reed/map.h>

static const void *item_of(const Stream *stream, uint32_t vertex) {
    return (const char *)stream->items + (size_t)vertex * stream->item_size;
}

static bool are_same(const Stream *streams, uint32_t count, uint32_t a, uint32_t b) {
    for (const Stream *stream = streams; stream < streams + count; stream++) {
        if (memcmp(item_of(stream, a), item_of(stream, b), stream->item_size) != 0) {
            return false;
        }
    }
    return true;
}

Welding weld(const Stream *streams, uint32_t stream_count, const uint32_t *indices,
             uint32_t index_count) {
    Welding welding = {0};
    ReedMap places = {0};
    REED_ARRAY_RESERVE(&welding.indices, index_count);

    for (uint32_t i = 0; i < index_count; i++) {
        uint32_t vertex = indices ? indices[i] : i;
        uint64_t key = 0;
        for (const Stream *stream = streams; stream < streams + stream_count; stream++) {
            key = reed_hash_bytes(item_of(stream, vertex), stream->item_size, key);
        }

        uint32_t place = (uint32_t)reed_map_get(&places, key);
        if (place == 0 ||
            !are_same(streams, stream_count, vertex, welding.vertices.items[place - 1])) {
            REED_ARRAY_PUSH(&welding.vertices, vertex);
            place = welding.vertices.count;
            reed_map_set(&places, key, place);
        }
        REED_ARRAY_PUSH(&welding.indices, place - 1);
    }

    reed_map_free(&places);
    return welding;
}

void welding_free(Welding *welding) {
    REED_ARRAY_FREE(&welding->vertices);
    REED_ARRAY_FREE(&welding->indices);
}
