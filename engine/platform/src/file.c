// Looking at, moving and removing files and folders.
#include "file_internal.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    NANOSECONDS_PER_SECOND = 1000000000,
    OPEN_FOLDER_LIMIT = 32
};

ReedFileInfo reed_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (ReedFileInfo){.kind = REED_FILE_MISSING};
    }

    // A file's date may be anything, and 64 bits of nanoseconds reach only to the year 2262.
    int64_t latest = INT64_MAX / NANOSECONDS_PER_SECOND - 1;
    int64_t seconds = REED_CLAMP(status.st_mtim.tv_sec, -latest, latest);
    return (ReedFileInfo){
        .kind = S_ISREG(status.st_mode)   ? REED_FILE_REGULAR
                : S_ISDIR(status.st_mode) ? REED_FILE_FOLDER
                                          : REED_FILE_OTHER,
        .size = (uint64_t)status.st_size,
        .modified = seconds * NANOSECONDS_PER_SECOND + status.st_mtim.tv_nsec,
    };
}

bool reed_file_move(const char *from, const char *to, ReedError *error) {
    // Looking first would leave time for another program to make `to`. Some file systems can do no
    // better.
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) {
        return true;
    }

    struct stat status;
    if (lstat(to, &status) == 0) {
        return reed_error_set(error, from, "cannot move it: %s exists", to);
    }
    return rename(from, to) == 0 || fail_with_errno(error, from, "move it");
}

bool reed_file_make_runnable(const char *path, ReedError *error) {
    // Each permission to run is two bits below that to read.
    struct stat status;
    return (stat(path, &status) == 0 &&
            chmod(path, status.st_mode | (status.st_mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2) ==
                0) ||
           fail_with_errno(error, path, "make it runnable");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool reed_file_remove(const char *path, ReedError *error) {
    return nftw(path, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS) == 0 ||
           fail_with_errno(error, path, "remove it");
}
