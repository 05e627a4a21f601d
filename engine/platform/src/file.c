#include "file_internal.h"

#include <reed/file_reader.h>
#include <reed/memory.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NANOSECONDS_PER_SECOND = 1000000000,
    OPEN_FOLDER_LIMIT = 32
};

bool fail_with_errno(ReedError *error, const char *path, const char *action) {
    char buffer[128];
    reed_error_set(error, path, "cannot %s: %s", action, strerror_r(errno, buffer, sizeof buffer));
    return false;
}

ReedFileInfo reed_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (ReedFileInfo){.kind = REED_FILE_MISSING};
    }

    return (ReedFileInfo){
        .kind = S_ISREG(status.st_mode)   ? REED_FILE_REGULAR
                : S_ISDIR(status.st_mode) ? REED_FILE_FOLDER
                                          : REED_FILE_OTHER,
        .size = (uint64_t)status.st_size,
        .modified = status.st_mtim.tv_sec * NANOSECONDS_PER_SECOND + status.st_mtim.tv_nsec,
    };
}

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
    return size <= size_limit ||
           reed_error_set(error, path, "the file has %zu MiB, and the limit is %zu MiB",
                          reed_align(size, REED_MIB(1)) >> 20, size_limit >> 20);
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

/// Passing `ulimit -f` or writing to a closed pipe raises a signal that would end the process.
/// Held back and dropped, it leaves an ordinary failure.
static ssize_t write_without_signals(int file, const char *data, size_t size) {
    sigset_t fatal, previous;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGXFSZ);
    sigaddset(&fatal, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &fatal, &previous);

    ssize_t count = write(file, data, size);
    int failure = errno;

    sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    errno = failure;
    return count;
}

bool write_all(int file, ReedString bytes) {
    bool done = true;
    for (size_t written = 0; done && written < bytes.length;) {
        ssize_t count = write_without_signals(file, bytes.text + written, bytes.length - written);
        done = count >= 0 || errno == EINTR;
        written += (size_t)REED_MAX(count, 0);
    }
    return done;
}

/// Some file systems refuse.
static void flush(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

/// A name outlasts a power cut only once its folder is on the disk.
static void flush_name(const char *path) {
    flush(reed_path_parent(path).text);
}

void reed_file_flush(const char *path) {
    flush(path);
    flush_name(path);
}

struct ReedFileDraft {
    int file;
    int failure; ///< The first errno.
    uint64_t position;
    ReedPath path;              ///< As it was given, for messages.
    ReedPath target, temporary; ///< Both are empty for a device or a pipe.
};

static bool open_temporary(ReedFileDraft *draft, const char *path, ReedError *error) {
    // Following links replaces what a link points to rather than the link.
    draft->target = reed_path_absolute(path);
    if (draft->target.text[0] == '\0') {
        reed_error_set(error, path, "cannot write the file: its path is empty or too long");
        return false;
    }

    ReedPath folder = reed_path_parent(draft->target.text);
    if (!reed_folder_create(folder.text, error)) {
        return false;
    }

    static atomic_uint serial;
    char name[64];
    snprintf(name, sizeof name, ".reed-%d-%u.tmp", (int)getpid(), atomic_fetch_add(&serial, 1));
    draft->temporary = reed_path_join(folder.text, name);

    draft->file =
        open(draft->temporary.text, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    return draft->file >= 0 || fail_with_errno(error, path, "write the file");
}

static bool open_draft(ReedFileDraft *draft, const char *path, ReedError *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        draft->file = open(path, O_WRONLY | O_CLOEXEC);
        return draft->file >= 0 || fail_with_errno(error, path, "write the file");
    }

    if (!open_temporary(draft, path, error)) {
        return false;
    }
    if (exists) {
        fchmod(draft->file, old.st_mode & ALLPERMS);
    }
    return true;
}

ReedFileDraft *reed_file_draft_open(const char *path, ReedError *error) {
    ReedFileDraft *draft = REED_NEW(ReedFileDraft);
    snprintf(draft->path.text, sizeof draft->path.text, "%s", path);
    if (!open_draft(draft, path, error)) {
        reed_free(draft);
        return NULL;
    }
    return draft;
}

static void note_outcome(ReedFileDraft *draft, bool succeeded) {
    if (!succeeded && draft->failure == 0) {
        draft->failure = errno;
    }
}

bool reed_file_draft_write(ReedFileDraft *draft, uint64_t offset, ReedString bytes) {
    if (offset != draft->position) {
        note_outcome(draft, lseek(draft->file, (off_t)offset, SEEK_SET) >= 0);
    }

    if (draft->failure == 0) {
        note_outcome(draft, write_all(draft->file, bytes));
    }
    draft->position = offset + bytes.length;
    return draft->failure == 0;
}

static void replace_target(ReedFileDraft *draft, bool durable) {
    if (draft->failure == 0) {
        note_outcome(draft, rename(draft->temporary.text, draft->target.text) == 0);
    }

    if (draft->failure != 0) {
        unlink(draft->temporary.text);
    } else if (durable) {
        flush_name(draft->target.text);
    }
}

static bool close_draft(ReedFileDraft *draft, bool durable, ReedError *error) {
    bool is_regular = draft->target.text[0] != '\0';
    if (is_regular && durable && draft->failure == 0) {
        note_outcome(draft, fsync(draft->file) == 0);
    }
    note_outcome(draft, close(draft->file) == 0);
    if (is_regular) {
        replace_target(draft, durable);
    }

    errno = draft->failure;
    bool done = draft->failure == 0 || fail_with_errno(error, draft->path.text, "write the file");
    reed_free(draft);
    return done;
}

bool reed_file_draft_commit(ReedFileDraft *draft, ReedError *error) {
    return close_draft(draft, true, error);
}

void reed_file_draft_discard(ReedFileDraft *draft) {
    draft->failure = ECANCELED;
    close_draft(draft, false, NULL);
}

static bool write_file(const char *path, ReedString contents, bool durable, ReedError *error) {
    ReedFileDraft *draft = reed_file_draft_open(path, error);
    if (!draft) {
        return false;
    }

    reed_file_draft_write(draft, 0, contents);
    return close_draft(draft, durable, error);
}

bool reed_file_write(const char *path, ReedString contents, ReedError *error) {
    return write_file(path, contents, true, error);
}

bool reed_file_write_cache(const char *path, ReedString contents, ReedError *error) {
    return write_file(path, contents, false, error);
}

bool reed_folder_create(const char *path, ReedError *error) {
    if (reed_file_info(path).kind == REED_FILE_FOLDER) {
        return true;
    }

    ReedPath partial = reed_path_absolute(path);
    for (char *slash = partial.text; slash;) {
        slash = *slash ? strchr(slash + 1, '/') : NULL;
        if (slash) {
            *slash = '\0';
        }
        if (mkdir(partial.text, 0777) != 0 && errno != EEXIST) {
            return fail_with_errno(error, path, "make the folder");
        }
        if (slash) {
            *slash = '/';
        }
    }

    return reed_file_info(path).kind == REED_FILE_FOLDER ||
           reed_error_set(error, path, "cannot make the folder: a file has that name");
}

bool reed_folder_create_temporary(ReedPath *path, ReedError *error) {
    const char *parent = getenv("TMPDIR");
    *path =
        reed_path_absolute(reed_path_join(parent && *parent ? parent : "/tmp", "reed-XXXXXX").text);
    return mkdtemp(path->text) || fail_with_errno(error, path->text, "make the folder");
}

bool reed_file_move(const char *from, const char *to, ReedError *error) {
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

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/// Unlike alphasort, this does not depend on the locale.
static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void walk(const char *root, const char *folder, ReedFileVisitor *visit, void *user) {
    struct dirent **entries = NULL;
    int count = scandir(reed_path_join(root, folder).text, &entries, is_visible, compare_entries);

    for (int i = 0; i < count; i++) {
        ReedPath relative = reed_path_join(folder, entries[i]->d_name);
        ReedPath full = reed_path_join(root, relative.text);
        free(entries[i]);

        struct stat status;
        if (relative.text[0] == '\0' || lstat(full.text, &status) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode)) {
            walk(root, relative.text, visit, user);
        } else if (reed_file_info(full.text).kind == REED_FILE_REGULAR) {
            visit(user, relative.text);
        }
    }
    free(entries);
}

void reed_folder_walk(const char *folder, ReedFileVisitor *visit, void *user) {
    walk(folder, ".", visit, user);
}

void reed_folder_list(const char *folder, ReedFileVisitor *visit, void *user) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, compare_entries);
    for (int i = 0; i < count; i++) {
        visit(user, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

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
