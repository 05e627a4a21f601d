// Replacing a file: a draft is written beside it, and then takes its name.
#include "file_internal.h"

#include <reed/memory.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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
    int file;    ///< Negative once it is finished.
    int failure; ///< The first errno.
    uint64_t position;
    ReedPath path;              ///< As it was given, for messages.
    ReedPath target, temporary; ///< Both are empty for a device or a pipe.
};

ReedPath temporary_name_in(const char *folder) {
    static atomic_uint serial;
    char name[64];
    snprintf(name, sizeof name, ".reed-%d-%u.tmp", (int)getpid(), atomic_fetch_add(&serial, 1));
    return reed_path_join(folder, name);
}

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

    // Processes in two containers may have the same id, so a name that is taken is passed over.
    do {
        draft->temporary = temporary_name_in(folder.text);
        draft->file = open(draft->temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (draft->file < 0 && errno == EEXIST);
    return draft->file >= 0 || fail_with_errno(error, path, "write the file");
}

static bool open_draft(ReedFileDraft *draft, const char *path, ReedError *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        draft->file = open(path, O_WRONLY | O_CLOEXEC);
        return draft->file >= 0 || fail_with_errno(error, path, "write the file");
    }

    // Renaming would get past a file's own protection.
    if (exists && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0) {
        return fail_with_errno(error, path, "write the file");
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

static bool is_regular(const ReedFileDraft *draft) {
    return draft->target.text[0] != '\0';
}

static void end_writing(ReedFileDraft *draft, bool durable) {
    if (draft->file < 0) {
        return;
    }

    if (is_regular(draft) && durable && draft->failure == 0) {
        note_outcome(draft, fsync(draft->file) == 0);
    }
    note_outcome(draft, close(draft->file) == 0);
    draft->file = -1;
}

static bool report_outcome(const ReedFileDraft *draft, ReedError *error) {
    errno = draft->failure;
    return draft->failure == 0 || fail_with_errno(error, draft->path.text, "write the file");
}

bool reed_file_draft_finish(ReedFileDraft *draft, ReedError *error) {
    end_writing(draft, true);
    return report_outcome(draft, error);
}

static bool close_draft(ReedFileDraft *draft, bool durable, ReedError *error) {
    end_writing(draft, durable);
    if (is_regular(draft)) {
        replace_target(draft, durable);
    }

    bool done = report_outcome(draft, error);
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
