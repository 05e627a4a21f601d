/// Writes a pack, holding only a few blocks in memory. The same calls give the same bytes. One
/// thread at a time.
#pragma once

#include <reed/jobs.h>
#include <reed/pack.h>

typedef struct ReedPackWriter ReedPackWriter;

/// `level` is Zstandard's, and `jobs` may be null. Null on failure; otherwise one of the last two
/// functions must follow, and releases the writer.
REED_API ReedPackWriter *reed_pack_writer_open(const char *path, int level, ReedJobs *jobs,
                                               ReedError *error);

/// Starts the next file. `path` is relative, normalised and new; `flags` are of ReedPackFlag.
REED_API void reed_pack_writer_begin(ReedPackWriter *writer, const char *path, uint32_t flags);

/// Adds to the file that was started last. A failure is reported on committing.
REED_API void reed_pack_writer_append(ReedPackWriter *writer, ReedString bytes);

/// Replaces the file as reed_file_write does.
REED_API bool reed_pack_writer_commit(ReedPackWriter *writer, ReedError *error);

/// Leaves the file as it was.
REED_API void reed_pack_writer_discard(ReedPackWriter *writer);
