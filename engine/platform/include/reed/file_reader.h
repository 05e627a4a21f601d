/// A regular file that stays open to be read in pieces, by any number of threads at once.
#pragma once

#include <reed/error.h>

typedef struct ReedFileReader ReedFileReader;

/// Null on failure. Release with reed_file_reader_close.
REED_API ReedFileReader *reed_file_reader_open(const char *path, ReedError *error);
REED_API void reed_file_reader_close(ReedFileReader *reader);

/// As it was when it was opened.
REED_API uint64_t reed_file_reader_size(const ReedFileReader *reader);

/// Returns how many bytes it read, which is fewer only at the end or when the disk fails.
REED_API size_t reed_file_reader_read(const ReedFileReader *reader, uint64_t offset, void *bytes,
                                      size_t size);
