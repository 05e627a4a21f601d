/// Cooked files. Each is a header, with a version and a checksum, and then blocks of bytes that
/// are used where they lie. Any thread.
#pragma once

#include <reed/file.h>
#include <reed/model.h>
#include <reed/pack.h>
#include <reed/text.h>

/// An empty entry, ready for blocks. Release with reed_text_free.
ReedText entry_begin(void);
void entry_add(ReedText *entry, const void *data, size_t size);

/// Completes the header and saves the entry. The cache may be read-only or full, which costs only
/// time, so a failure is just logged.
ReedBytes entry_finish(ReedText *entry, const char *folder, uint64_t key);

/// False when the entry is missing, damaged or from another version.
bool entry_load(const char *folder, uint64_t key, ReedBytes *entry);

/// The name of an entry's file, in a cache or among a pack's textures.
ReedPath entry_path(const char *folder, uint64_t key);

/// Reads an entry from a pack, which has checked its bytes.
bool entry_unpack(const ReedPack *pack, const char *path, ReedBytes *entry, ReedError *error);

typedef struct EntryReader {
    ReedString rest;
    bool failed; ///< Once set, every block is empty.
} EntryReader;

EntryReader entry_open(ReedBytes entry);

/// The next block, aligned to eight bytes, which must hold whole items.
const void *entry_next(EntryReader *reader, size_t item_size, uint32_t *count);

/// Copies the next block, which must have exactly `size` bytes.
void entry_next_value(EntryReader *reader, void *value, size_t size);

/// Reading checks every index and size, and leaves the result pointing into the entry.
void model_write(ReedText *entry, const ReedModelData *model);
bool model_read(EntryReader *reader, ReedModelData *model);
bool model_is_valid(const ReedModelData *model);
void texture_write(ReedText *entry, const ReedTextureData *texture);
bool texture_read(EntryReader *reader, ReedTextureData *texture);
