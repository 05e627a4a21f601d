/// Files and folders. Any thread.
#pragma once

#include <reed/path.h>

/// Bytes on the heap, followed by a NUL that `size` does not count. Release `data` with reed_free.
typedef struct ReedBytes {
    char *data;
    size_t size;
} ReedBytes;

typedef enum ReedFileKind {
    REED_FILE_MISSING,
    REED_FILE_REGULAR,
    REED_FILE_FOLDER,
    REED_FILE_OTHER,
} ReedFileKind;

typedef struct ReedFileInfo {
    ReedFileKind kind;
    uint64_t size;
    int64_t modified; ///< Nanoseconds since 1970.
} ReedFileInfo;

/// A view of the same bytes.
static inline ReedString reed_bytes_string(ReedBytes bytes) {
    ReedString string = {bytes.data, bytes.size};
    return string;
}

/// Follows links. What cannot be looked at, as in a folder that is closed to the user, is missing.
REED_API ReedFileInfo reed_file_info(const char *path);

/// Refuses a file of more than `size_limit` bytes.
REED_API bool reed_file_check_size(const char *path, size_t size, size_t size_limit,
                                   ReedError *error);

/// Reads a whole regular file, refusing one of more than `size_limit` bytes before reading any.
/// After a failure, `bytes` is empty.
REED_API bool reed_file_read(const char *path, size_t size_limit, ReedBytes *bytes,
                             ReedError *error);

/// Replaces `path` atomically and durably: after a failure or a crash it holds either all of the
/// old contents or all of the new. Makes missing folders. A device or pipe is written directly.
REED_API bool reed_file_write(const char *path, ReedString contents, ReedError *error);

/// As reed_file_write, but without waiting for the disk, for files that can be made again.
REED_API bool reed_file_write_cache(const char *path, ReedString contents, ReedError *error);

/// The next contents of a file, written piece by piece. The file itself stays as it is until the
/// draft is committed.
typedef struct ReedFileDraft ReedFileDraft;

/// Null on failure; otherwise reed_file_draft_commit or reed_file_draft_discard must follow.
REED_API ReedFileDraft *reed_file_draft_open(const char *path, ReedError *error);

/// Puts `bytes` at `offset` from the start. A pipe takes them only in order. After a failure this
/// does nothing, and committing reports the cause.
REED_API bool reed_file_draft_write(ReedFileDraft *draft, uint64_t offset, ReedString bytes);

/// Optional, after the last write: does all that can run out of room and closes the draft's file,
/// so that many drafts can be made ready before any is committed.
REED_API bool reed_file_draft_finish(ReedFileDraft *draft, ReedError *error);

/// Replaces the file as reed_file_write does. Either way, the draft is released.
REED_API bool reed_file_draft_commit(ReedFileDraft *draft, ReedError *error);
REED_API void reed_file_draft_discard(ReedFileDraft *draft);

/// Waits until what has been written to a file, and its name, would outlast a power cut. Does
/// nothing for one that is gone.
REED_API void reed_file_flush(const char *path);

/// Makes a folder and any missing ones above it.
REED_API bool reed_folder_create(const char *path, ReedError *error);

/// Whether the folder is there, and this process may make files in it. Writes nothing.
REED_API bool reed_folder_is_writable(const char *path);

/// Makes a new, empty folder among the system's temporary files. The caller removes it.
REED_API bool reed_folder_create_temporary(ReedPath *path, ReedError *error);

/// Renames a file or folder within one file system. Fails when `to` exists.
REED_API bool reed_file_move(const char *from, const char *to, ReedError *error);

/// Lets whoever may read the file run it too.
REED_API bool reed_file_make_runnable(const char *path, ReedError *error);

/// Removes a file, or a folder with all it holds. Never follows a link. Fails when there is none.
/// After a failure, part of a folder may be gone.
REED_API bool reed_file_remove(const char *path, ReedError *error);

/// Calls `visit` for each regular file under `folder`, in byte order of names, with its path
/// relative to `folder`. Names that start with a dot and links to folders are passed over, as
/// is whatever cannot be read.
REED_API void reed_folder_walk(const char *folder, ReedFileVisitor *visit, void *user);

/// Calls `visit` with the name of each file and folder in `folder` itself, in the same order and
/// but for names that start with a dot.
REED_API void reed_folder_list(const char *folder, ReedFileVisitor *visit, void *user);

/// An open file that only grows. It is locked against other holders, in this process or another,
/// until it is closed or its process ends. It may be moved or removed meanwhile.
typedef struct ReedHeldFile ReedHeldFile;

/// Opens a file, making it and its folders if need be. Null when that fails or it is held already.
REED_API ReedHeldFile *reed_file_hold(const char *path, ReedError *error);

/// Once this returns, the bytes outlast the process, though perhaps not a power cut. After a
/// failure some of them may be there.
REED_API bool reed_file_append(ReedHeldFile *file, ReedString bytes, ReedError *error);

/// Closes the file, which stays on the disk.
REED_API void reed_file_release(ReedHeldFile *file);
