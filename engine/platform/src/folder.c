// Making folders, and going through them.
#include "file_internal.h"

#include <reed/process.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool reed_folder_is_writable(const char *path) {
    return reed_file_info(path).kind == REED_FILE_FOLDER &&
           faccessat(AT_FDCWD, path, W_OK | X_OK, AT_EACCESS) == 0;
}

bool reed_folder_create_temporary(ReedPath *path, ReedError *error) {
    const char *parent = reed_environment_get("TMPDIR");
    *path =
        reed_path_absolute(reed_path_join(parent && *parent ? parent : "/tmp", "reed-XXXXXX").text);
    return mkdtemp(path->text) || fail_with_errno(error, path->text, "make the folder");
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
