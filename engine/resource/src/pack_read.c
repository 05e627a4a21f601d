// Decompresses a pack's files, whole or a block at a time.
#include "pack.h"

#include <reed/memory.h>

#include <zstd.h>

#define NO_BLOCK UINT64_MAX

struct PackReader {
    const ReedPack *pack;
    const ReedPackEntry *entry;
    ZSTD_DCtx *context;
    uint64_t held_block; ///< The one in `held`, counted from the file's first.
    char held[REED_PACK_BLOCK_SIZE];
    char stored[ZSTD_COMPRESSBOUND(REED_PACK_BLOCK_SIZE)];
};

static const ReedPackEntry *find_readable(const ReedPack *pack, const char *path,
                                          ReedError *error) {
    const ReedPackEntry *entry = pack_find(pack, path);
    if (!entry) {
        bool is_folder = reed_pack_kind(pack, path) == REED_FILE_FOLDER;
        reed_error_set(error, path,
                       is_folder ? "this is a folder, not a file" : "there is no such file");
    } else if (entry->flags & REED_PACK_COOKED_ONLY) {
        reed_error_set(error, path,
                       "the game has this file only cooked; name it in \"export.keep_sources\"");
        return NULL;
    }
    return entry;
}

PackReader *pack_reader_open(const ReedPack *pack, const char *path, ReedError *error) {
    const ReedPackEntry *entry = find_readable(pack, path, error);
    if (!entry) {
        return NULL;
    }

    // Left unzeroed, the buffers cost a small file only the pages that it uses.
    PackReader *reader = reed_reallocate(NULL, sizeof(PackReader));
    reader->pack = pack;
    reader->entry = entry;
    reader->context = ZSTD_createDCtx();
    reader->held_block = NO_BLOCK;
    REED_ASSERT(reader->context);
    return reader;
}

void pack_reader_close(PackReader *reader) {
    ZSTD_freeDCtx(reader->context);
    reed_free(reader);
}

uint64_t pack_reader_size(const PackReader *reader) {
    return reader->entry->size;
}

static size_t size_of_block(const PackReader *reader, uint64_t block) {
    return REED_MIN(REED_PACK_BLOCK_SIZE, reader->entry->size - block * REED_PACK_BLOCK_SIZE);
}

static bool decompress(PackReader *reader, uint64_t block, char *bytes) {
    const uint64_t *offsets = &reader->pack->block_offsets[reader->entry->first_block + block];
    size_t stored_size = offsets[1] - offsets[0];
    size_t size = size_of_block(reader, block);

    return reed_file_reader_read(reader->pack->file, offsets[0], reader->stored, stored_size) ==
               stored_size &&
           ZSTD_decompressDCtx(reader->context, bytes, size, reader->stored, stored_size) == size;
}

static bool read_part(PackReader *reader, uint64_t block, size_t start, char *bytes, size_t size) {
    if (size == size_of_block(reader, block)) {
        return decompress(reader, block, bytes);
    }

    if (reader->held_block != block) {
        reader->held_block = decompress(reader, block, reader->held) ? block : NO_BLOCK;
    }
    if (reader->held_block == block) {
        memcpy(bytes, reader->held + start, size);
    }
    return reader->held_block == block;
}

bool pack_reader_read(PackReader *reader, uint64_t offset, char *bytes, size_t size,
                      ReedError *error) {
    const ReedPack *pack = reader->pack;
    for (size_t done = 0, part; done < size; done += part) {
        uint64_t block = (offset + done) / REED_PACK_BLOCK_SIZE;
        size_t start = (offset + done) % REED_PACK_BLOCK_SIZE;
        part = REED_MIN(size - done, REED_PACK_BLOCK_SIZE - start);

        if (!read_part(reader, block, start, bytes + done, part)) {
            return reed_error_set(error, pack->paths + reader->entry->path_offset,
                                  "the pack %s is damaged; install the game again",
                                  pack->path.text);
        }
    }
    return true;
}

bool reed_pack_read(const ReedPack *pack, const char *path, size_t size_limit, ReedBytes *bytes,
                    ReedError *error) {
    *bytes = (ReedBytes){0};
    PackReader *reader = pack_reader_open(pack, path, error);
    if (!reader) {
        return false;
    }

    size_t size = reader->entry->size;
    bool is_read = reed_file_check_size(path, size, size_limit, error);
    char *data = is_read ? reed_reallocate(NULL, size + 1) : NULL;
    is_read = is_read && pack_reader_read(reader, 0, data, size, error);
    pack_reader_close(reader);
    if (!is_read) {
        reed_free(data);
        return false;
    }

    data[size] = '\0';
    *bytes = (ReedBytes){data, size};
    return true;
}
