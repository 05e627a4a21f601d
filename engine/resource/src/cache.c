#include "cache.h"

#include <reed/hash.h>
#include <reed/importer.h>
#include <reed/log.h>
#include <reed/memory.h>

#include <inttypes.h>
#include <stdio.h>

#define ENTRY_SIZE_LIMIT REED_MIB(16384)

typedef struct Header {
    char magic[4];
    uint32_t version;
    uint64_t checksum; ///< Of all that follows, seeded with the key.
} Header;

static Header header_for(ReedString entry, uint64_t key) {
    return (Header){
        {'R', 'E', 'E', 'D'},
        REED_COOK_VERSION,
        reed_hash_bytes(entry.text + sizeof(Header), entry.length - sizeof(Header), key)};
}

ReedPath entry_path(const char *folder, uint64_t key) {
    char name[32];
    snprintf(name, sizeof name, "%016" PRIx64 ".cooked", key);
    return reed_path_join(folder, name);
}

ReedText entry_begin(void) {
    ReedText entry = {0};
    static const Header blank;
    reed_text_append(&entry, (ReedString){(const char *)&blank, sizeof blank});
    return entry;
}

void entry_add(ReedText *entry, const void *data, size_t size) {
    static const char padding[sizeof(uint64_t)];
    uint64_t stored_size = size;
    reed_text_append(entry, (ReedString){(const char *)&stored_size, sizeof stored_size});
    reed_text_append(entry, (ReedString){data, size});
    reed_text_append(entry, (ReedString){padding, reed_align(size, sizeof padding) - size});
}

ReedBytes entry_finish(ReedText *entry, const char *folder, uint64_t key) {
    Header header = header_for(reed_text_string(entry), key);
    memcpy(entry->text, &header, sizeof header);

    ReedError error;
    if (!reed_file_write_cache(entry_path(folder, key).text, reed_text_string(entry), &error)) {
        reed_log_error(REED_LOG_DEBUG, "assets", &error);
    }

    ReedBytes bytes = {entry->text, entry->length};
    *entry = (ReedText){0};
    return bytes;
}

bool entry_load(const char *folder, uint64_t key, ReedBytes *entry) {
    if (!reed_file_read(entry_path(folder, key).text, ENTRY_SIZE_LIMIT, entry, NULL)) {
        return false;
    }

    if (entry->size >= sizeof(Header)) {
        Header expected = header_for(reed_bytes_string(*entry), key);
        if (memcmp(entry->data, &expected, sizeof expected) == 0) {
            return true;
        }
    }

    reed_free(entry->data);
    *entry = (ReedBytes){0};
    return false;
}

bool entry_unpack(const ReedPack *pack, const char *path, ReedBytes *entry, ReedError *error) {
    if (!reed_pack_read(pack, path, ENTRY_SIZE_LIMIT, entry, error)) {
        return false;
    }
    if (entry->size >= sizeof(Header) &&
        ((const Header *)entry->data)->version == REED_COOK_VERSION) {
        return true;
    }

    reed_free(entry->data);
    *entry = (ReedBytes){0};
    return reed_error_set(error, path, "the pack %s was made by another version of Reed",
                          reed_pack_path(pack));
}

EntryReader entry_open(ReedBytes entry) {
    return (EntryReader){{entry.data + sizeof(Header), entry.size - sizeof(Header)}};
}

const void *entry_next(EntryReader *reader, size_t item_size, uint32_t *count) {
    uint64_t size = UINT64_MAX;
    if (!reader->failed && reader->rest.length >= sizeof size) {
        memcpy(&size, reader->rest.text, sizeof size);
    }

    size_t span = sizeof size + reed_align(size, sizeof size);
    reader->failed = size > reader->rest.length || span > reader->rest.length ||
                     size % item_size != 0 || size / item_size > UINT32_MAX;
    if (reader->failed) {
        *count = 0;
        return NULL;
    }

    const char *data = reader->rest.text + sizeof size;
    reader->rest = (ReedString){reader->rest.text + span, reader->rest.length - span};
    *count = (uint32_t)(size / item_size);
    return data;
}

void entry_next_value(EntryReader *reader, void *value, size_t size) {
    uint32_t count;
    const void *data = entry_next(reader, size, &count);
    if (count == 1) {
        memcpy(value, data, size);
    } else {
        memset(value, 0, size);
        reader->failed = true;
    }
}
