// Reading a file, whole or in pieces.
#include "file_internal.h"

#include <reed/file_reader.h>
#include <reed/memory.h>

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct ReedFileReader {
    int descriptor;
    uint64_t size;
};

static bool measure(int descriptor, const char *path, uint64_t *size, ReedError *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return fail_with_errno(error, path, "read the file");
    }

    *size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode) ||
           reed_error_set(error, path, "this is a %s, not a file",
                          S_ISDIR(status.st_mode) ? "folder" : "device or pipe");
}

ReedFileReader *reed_file_reader_open(const char *path, ReedError *error) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        if (errno == ENOENT) {
            reed_error_set(error, path, "there is no such file");
        } else {
            fail_with_errno(error, path, "open the file");
        }
        return NULL;
    }

    ReedFileReader *reader = REED_NEW(ReedFileReader);
    reader->descriptor = descriptor;
    if (!measure(descriptor, path, &reader->size, error)) {
        reed_file_reader_close(reader);
        return NULL;
    }
    return reader;
}

void reed_file_reader_close(ReedFileReader *reader) {
    close(reader->descriptor);
    reed_free(reader);
}

uint64_t reed_file_reader_size(const ReedFileReader *reader) {
    return reader->size;
}

/// `count` gets how many bytes were read. Meeting the end is no failure.
static bool read_at(int descriptor, uint64_t offset, char *bytes, size_t size, size_t *count) {
    for (*count = 0; *count < size;) {
        ssize_t part = pread(descriptor, bytes + *count, size - *count, (off_t)(offset + *count));
        if (part == 0 || (part < 0 && errno != EINTR)) {
            return part == 0;
        }
        *count += (size_t)REED_MAX(part, 0);
    }
    return true;
}

size_t reed_file_reader_read(const ReedFileReader *reader, uint64_t offset, void *bytes,
                             size_t size) {
    size_t count;
    read_at(reader->descriptor, offset, bytes, size, &count);
    return count;
}

bool reed_file_check_size(const char *path, size_t size, size_t size_limit, ReedError *error) {
    size_t unit = size_limit < REED_MIB(1) ? REED_KIB(1) : REED_MIB(1);
    const char *name = unit == REED_KIB(1) ? "KiB" : "MiB";
    return size <= size_limit ||
           reed_error_set(error, path, "the file has %zu %s, and the limit is %zu %s",
                          reed_align(size, unit) / unit, name, size_limit / unit, name);
}

static bool read_whole(const ReedFileReader *reader, const char *path, ReedBytes *bytes,
                       ReedError *error) {
    char *data = reed_reallocate(NULL, reader->size + 1);
    size_t size;
    if (!read_at(reader->descriptor, 0, data, reader->size, &size)) {
        fail_with_errno(error, path, "read the file");
        reed_free(data);
        return false;
    }

    data[size] = '\0';
    *bytes = (ReedBytes){data, size};
    return true;
}

bool reed_file_read(const char *path, size_t size_limit, ReedBytes *bytes, ReedError *error) {
    *bytes = (ReedBytes){0};
    ReedFileReader *reader = reed_file_reader_open(path, error);
    if (!reader) {
        return false;
    }

    bool done = reed_file_check_size(path, reader->size, size_limit, error) &&
                read_whole(reader, path, bytes, error);
    reed_file_reader_close(reader);
    return done;
}
