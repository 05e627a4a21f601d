#pragma once

#include <reed/file_reader.h>
#include <reed/pack.h>

#include <stdatomic.h>

struct ReedPack {
    atomic_uint users;
    ReedPath path;
    ReedFileReader *file;
    ReedPackHeader header;

    ReedPackEntry *entries; ///< The start of the index, which is one allocation.
    const char *paths;
    uint64_t *block_offsets; ///< One more than there are blocks.
};

/// Null when the pack has no file that is spelt just so.
const ReedPackEntry *pack_find(const ReedPack *pack, const char *path);

/// One of a pack's files, open for reading. One thread at a time.
typedef struct PackReader PackReader;

/// Null on failure.
PackReader *pack_reader_open(const ReedPack *pack, const char *path, ReedError *error);
void pack_reader_close(PackReader *reader);
uint64_t pack_reader_size(const PackReader *reader);

/// The range lies within the file.
bool pack_reader_read(PackReader *reader, uint64_t offset, char *bytes, size_t size,
                      ReedError *error);
