#include "file_internal.h"

#include <reed/memory.h>

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

struct ReedHeldFile {
    int descriptor;
};

ReedHeldFile *reed_file_hold(const char *path, ReedError *error) {
    if (!reed_folder_create(reed_path_parent(path).text, error)) {
        return NULL;
    }

    int flags = O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int descriptor = open(path, flags, 0666);
    if (descriptor < 0) {
        fail_with_errno(error, path, "open the file");
        return NULL;
    }

    // A file system that has no locks is no reason to go without the file.
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        reed_error_set(error, path, "the file is in use");
        close(descriptor);
        return NULL;
    }

    ReedHeldFile *file = REED_NEW(ReedHeldFile);
    file->descriptor = descriptor;
    return file;
}

bool reed_file_append(ReedHeldFile *file, ReedString bytes, ReedError *error) {
    return write_all(file->descriptor, bytes) || fail_with_errno(error, NULL, "write the file");
}

void reed_file_release(ReedHeldFile *file) {
    close(file->descriptor);
    reed_free(file);
}
