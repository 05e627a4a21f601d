#include "crash_internal.h"
#include "file_internal.h"

#include <reed/mapped_file.h>
#include <reed/memory.h>

#include <fcntl.h>
#include <linux/magic.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

/// A whole number of pages.
#define WINDOW_STEP REED_KIB(64)

struct ReedMappedFile {
    int descriptor;
    size_t size; ///< Without the zeros.

    char *window; ///< Shows the file from `start` to `end`.
    size_t start, end;
    bool is_plain; ///< It could not be mapped, as a pipe or a full disk cannot, and is written.
};

/// Where a file system copies on write, or is remote, claimed blocks promise nothing.
static bool keeps_claims(int descriptor) {
    struct statfs system;
    return fstatfs(descriptor, &system) == 0 &&
           (system.f_type == EXT4_SUPER_MAGIC || system.f_type == XFS_SUPER_MAGIC ||
            system.f_type == TMPFS_MAGIC || system.f_type == OVERLAYFS_SUPER_MAGIC);
}

ReedMappedFile *reed_mapped_file_open(const char *path, ReedError *error) {
    int descriptor = open(path, O_RDWR | O_APPEND | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        fail_with_errno(error, path, "open the file");
        return NULL;
    }

    ReedFileInfo info = reed_file_info(path);
    ReedMappedFile *file = REED_NEW(ReedMappedFile);
    *file =
        (ReedMappedFile){descriptor, info.size,
                         .is_plain = info.kind != REED_FILE_REGULAR || !keeps_claims(descriptor)};
    return file;
}

static void unmap(ReedMappedFile *file) {
    if (file->window) {
        munmap(file->window, file->end - file->start);
        file->window = NULL;
    }
}

/// Passing the process's limit would raise a signal.
static bool is_allowed(size_t size) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

/// The disk's blocks are claimed first, since a store that found none would be a crash.
static bool move_window(ReedMappedFile *file, size_t room) {
    unmap(file);
    file->start = file->size - file->size % WINDOW_STEP;
    file->end = (file->size + room) / WINDOW_STEP * WINDOW_STEP + WINDOW_STEP;

    size_t length = file->end - file->start;
    if (is_allowed(file->end) &&
        fallocate(file->descriptor, 0, (off_t)file->start, (off_t)length) == 0) {
        void *window = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, file->descriptor,
                            (off_t)file->start);
        file->window = window != MAP_FAILED ? window : NULL;
    }
    return file->window != NULL;
}

static bool trim(const ReedMappedFile *file) {
    return ftruncate(file->descriptor, (off_t)file->size) == 0;
}

/// Whether it is as long as its window left it. If not, what it holds is another's.
static bool is_untouched(const ReedMappedFile *file) {
    struct stat status;
    return fstat(file->descriptor, &status) == 0 &&
           (size_t)status.st_size == REED_MAX(file->size, file->end);
}

static bool refuse_as_touched(ReedError *error) {
    return reed_error_set(error, NULL, "another program has written over the file");
}

static bool make_room(ReedMappedFile *file, size_t room, ReedError *error) {
    if (!is_untouched(file)) {
        return refuse_as_touched(error);
    }

    file->is_plain = !move_window(file, room);
    return !file->is_plain || trim(file) || fail_with_errno(error, NULL, "write the file");
}

typedef struct Store {
    char *place;
    ReedString bytes;
} Store;

static void store_bytes(void *user) {
    const Store *store = user;
    memcpy(store->place + 1, store->bytes.text + 1, store->bytes.length - 1);
    atomic_signal_fence(memory_order_release);
    *store->place = *store->bytes.text;
}

bool reed_mapped_file_append(ReedMappedFile *file, ReedString bytes, ReedError *error) {
    if (bytes.length == 0) {
        return true;
    }
    if (!file->is_plain && file->size + bytes.length > file->end &&
        !make_room(file, bytes.length, error)) {
        return false;
    }
    if (file->is_plain) {
        return write_all(file->descriptor, bytes) || fail_with_errno(error, NULL, "write the file");
    }

    Store store = {file->window + (file->size - file->start), bytes};
    if (!crash_try_mapped(store_bytes, &store)) {
        return refuse_as_touched(error);
    }
    file->size += bytes.length;
    return true;
}

bool reed_mapped_file_close(ReedMappedFile *file) {
    unmap(file);
    bool is_trimmed = file->is_plain || (is_untouched(file) && trim(file));
    close(file->descriptor);
    reed_free(file);
    return is_trimmed;
}
