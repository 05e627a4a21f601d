/// A file that grows through shared memory, so that adding to it takes no call to the system. One
/// thread at a time. If something else shortens the file meanwhile, appending or closing fails.
#pragma once

#include <reed/error.h>

typedef struct ReedMappedFile ReedMappedFile;

/// The file must exist. Null on failure.
REED_API ReedMappedFile *reed_mapped_file_open(const char *path, ReedError *error);

/// Once this returns, the bytes outlast the process, though perhaps not a power cut. Until the file
/// is closed, zeros may follow them. The first byte is stored last: where it is not zero, the rest
/// are either there or beyond the file's end.
REED_API bool reed_mapped_file_append(ReedMappedFile *file, ReedString bytes, ReedError *error);

/// Cuts the zeros off, and returns whether it could.
REED_API bool reed_mapped_file_close(ReedMappedFile *file);
