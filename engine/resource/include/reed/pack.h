/// The one file that holds a shipped game's files; docs/formats.md describes its format. Most code
/// reads it through <reed/project.h>, and never knows. Any thread.
#pragma once

#include <reed/file.h>

/// Its name in an exported game's folder.
#define REED_PACK_FILE "game.pack"

#define REED_PACK_MAGIC "REEDPACK"
#define REED_PACK_VERSION 1

/// Each block is compressed alone, so that a file can be read from any point.
#define REED_PACK_BLOCK_SIZE REED_KIB(256)
#define REED_PACK_ENTRY_SIZE_LIMIT REED_MIB(4096)
#define REED_PACK_INDEX_SIZE_LIMIT REED_MIB(256)

/// The blocks follow it, and then the index: the entries, each block's stored size in 32 bits, and
/// the paths. Numbers are little-endian.
typedef struct ReedPackHeader {
    char magic[8];
    uint32_t version;
    uint32_t entry_count, block_count, paths_size;
    uint64_t index_offset;
    uint64_t checksum; ///< See reed_pack_checksum.
} ReedPackHeader;

typedef enum ReedPackFlag {
    REED_PACK_UNLISTED = 1,    ///< A walk passes over it.
    REED_PACK_COOKED_ONLY = 2, ///< It stands for a source that was left out, and has no bytes.
} ReedPackFlag;

/// Entries are in the order of reed_pack_compare_paths.
typedef struct ReedPackEntry {
    uint64_t size;
    uint64_t flags;
    uint32_t first_block;
    uint32_t path_offset; ///< Among the paths, each of which ends in a NUL.
} ReedPackEntry;

/// Of the index, and of the header up to its checksum.
REED_API uint64_t reed_pack_checksum(const ReedPackHeader *header, ReedString index);

/// The order in which reed_folder_walk meets files: that of bytes, but with `/` before all others.
REED_API int reed_pack_compare_paths(const char *a, const char *b);

typedef struct ReedPack ReedPack;

/// Reads and checks the index; a block is checked whenever it is read. Null on failure.
REED_API ReedPack *reed_pack_open(const char *path, ReedError *error);

/// Returns `pack`, which then needs one more reed_pack_close.
REED_API ReedPack *reed_pack_share(ReedPack *pack);
REED_API void reed_pack_close(ReedPack *pack);

/// Absolute.
REED_API const char *reed_pack_path(const ReedPack *pack);

/// As reed_path_resolve, where "." is the top folder. `found` is the pack's own spelling, which is
/// what `folder` and the functions below take.
REED_API bool reed_pack_resolve(const ReedPack *pack, const char *folder, const char *path,
                                ReedPath *found, ReedError *error);

/// A folder exists only if some file is in it.
REED_API ReedFileKind reed_pack_kind(const ReedPack *pack, const char *path);

/// As reed_folder_walk and reed_file_read. An error about damage names the pack in its message.
REED_API void reed_pack_walk(const ReedPack *pack, const char *folder, ReedFileVisitor *visit,
                             void *user);
REED_API bool reed_pack_read(const ReedPack *pack, const char *path, size_t size_limit,
                             ReedBytes *bytes, ReedError *error);
