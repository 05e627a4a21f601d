// A library to preload, under which the disk is full after REED_TEST_ROOM calls that take room.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#pragma GCC visibility push(default)

static atomic_long room;

__attribute__((constructor)) static void measure_room(void) {
    const char *calls = getenv("REED_TEST_ROOM");
    room = calls ? strtol(calls, NULL, 10) : 0;
}

static long refuse(void) {
    errno = ENOSPC;
    return -1;
}

static bool is_on_disk(int file) {
    struct stat status;
    return file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/// The write that fills the disk is done in part.
ssize_t write(int file, const void *bytes, size_t size) {
    long left = is_on_disk(file) ? room-- : 1;
    return left > 0                ? syscall(SYS_write, file, bytes, size)
           : left == 0 && size > 1 ? syscall(SYS_write, file, bytes, size / 2)
                                   : refuse();
}

int fallocate(int file, int mode, off_t offset, off_t size) {
    return (int)(room-- > 0 ? syscall(SYS_fallocate, file, mode, offset, size) : refuse());
}

int mkdir(const char *path, mode_t mode) {
    bool is_allowed = access(path, F_OK) == 0 || room-- > 0;
    return (int)(is_allowed ? syscall(SYS_mkdirat, AT_FDCWD, path, mode) : refuse());
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
