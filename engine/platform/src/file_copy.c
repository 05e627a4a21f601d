#include "file_internal.h"

#include <reed/file_copy.h>
#include <reed/file_reader.h>
#include <reed/memory.h>

#include <sys/stat.h>
#include <unistd.h>

#define COPY_BLOCK_SIZE REED_MIB(1)

static bool copy_contents(const ReedFileReader *source, const char *from, const char *to,
                          ReedError *error) {
    ReedFileDraft *draft = reed_file_draft_open(to, error);
    if (!draft) {
        return false;
    }

    char *block = reed_reallocate(NULL, COPY_BLOCK_SIZE);
    uint64_t end = reed_file_reader_size(source);
    bool is_read = true;
    bool is_written = true;
    for (uint64_t offset = 0; is_read && is_written && offset < end; offset += COPY_BLOCK_SIZE) {
        size_t size = REED_MIN(COPY_BLOCK_SIZE, end - offset);
        is_read = reed_file_reader_read(source, offset, block, size) == size;
        is_written = is_read && reed_file_draft_write(draft, offset, (ReedString){block, size});
    }
    reed_free(block);

    if (!is_read) {
        reed_file_draft_discard(draft);
        return reed_error_set(error, from, "cannot read the file");
    }
    return reed_file_draft_commit(draft, error);
}

static bool copy_any(const char *from, const char *to, ReedError *error);

typedef struct FolderCopy {
    const char *from, *to;
    ReedError *error;
    bool has_failed;
} FolderCopy;

static void copy_child(void *user, const char *name) {
    FolderCopy *copy = user;
    ReedPath from = reed_path_join(copy->from, name);
    struct stat status;
    bool is_wanted = reed_file_info(from.text).kind == REED_FILE_REGULAR ||
                     (lstat(from.text, &status) == 0 && S_ISDIR(status.st_mode));
    if (is_wanted && !copy->has_failed) {
        copy->has_failed = !copy_any(from.text, reed_path_join(copy->to, name).text, copy->error);
    }
}

static bool copy_any(const char *from, const char *to, ReedError *error) {
    ReedFileKind kind = reed_file_info(from).kind;
    if (kind == REED_FILE_MISSING || kind == REED_FILE_OTHER) {
        return reed_error_set(error, from, "there is no such file or folder");
    }
    if (kind == REED_FILE_FOLDER) {
        if (access(from, R_OK | X_OK) != 0) {
            return reed_error_set(error, from, "cannot read the folder");
        }

        FolderCopy copy = {from, to, error, !reed_folder_create(to, error)};
        reed_folder_list(from, copy_child, &copy);
        return !copy.has_failed;
    }

    ReedFileReader *source = reed_file_reader_open(from, error);
    if (!source) {
        return false;
    }
    bool is_copied = copy_contents(source, from, to, error);
    reed_file_reader_close(source);
    return is_copied;
}

bool reed_file_copy(const char *from, const char *to, ReedError *error) {
    if (reed_file_info(to).kind != REED_FILE_MISSING) {
        return reed_error_set(error, from, "cannot copy it: %s exists", to);
    }

    // Its dot also keeps a folder that is copied into itself from meeting its own copy.
    ReedPath temporary = temporary_name_in(reed_path_parent(to).text);
    bool is_copied =
        copy_any(from, temporary.text, error) && reed_file_move(temporary.text, to, error);
    if (!is_copied) {
        reed_file_remove(temporary.text, NULL);
    }
    return is_copied;
}
