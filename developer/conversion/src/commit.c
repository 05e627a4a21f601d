// All that can run out of room is done first, in a folder on the project's disk. What is left is
// renaming, which is taken back if any of it fails.
#include "import.h"

#include <reed/file_copy.h>
#include <reed/folder_lock.h>

#define STATE_FOLDER ".reed"
#define LOCK_FILE STATE_FOLDER "/import.lock"
#define WORK_FOLDER STATE_FOLDER "/importing"
#define TRASH_FOLDER STATE_FOLDER "/trash"

typedef struct Move {
    const char *from, *to;
} Move;

typedef struct Commit {
    ReedImport *import;
    const char *root;
    REED_ARRAY(Move) moves;
    REED_ARRAY(const char *) new_folders;
} Commit;

static const char *in_project(const Commit *commit, const char *path) {
    return reed_arena_format(&commit->import->arena, "%s/%s", commit->root, path);
}

static const char *in_work_folder(const Commit *commit, const char *age, uint32_t number) {
    return reed_arena_format(&commit->import->arena, "%s/" WORK_FOLDER "/%s-%u", commit->root, age,
                             number);
}

static bool make_folder(Commit *commit, const char *folder, ReedError *error) {
    if (reed_file_info(folder).kind == REED_FILE_MISSING) {
        ReedPath outermost = reed_path_normalize(folder);
        while (reed_file_info(reed_path_parent(outermost.text).text).kind == REED_FILE_MISSING) {
            outermost = reed_path_parent(outermost.text);
        }
        REED_ARRAY_PUSH(&commit->new_folders,
                        reed_arena_string(&commit->import->arena, reed_string(outermost.text)));
    }
    return reed_folder_create(folder, error);
}

/// A document may hold the user's work, so it is worth waiting for the disk. The rest can be made
/// again.
static bool bring_near(const ReedImportChange *change, const char *near, ReedError *error) {
    if (file_kind_of(change->path) != FILE_WHOLE && change->exists) {
        return reed_file_copy(change->staged, near, error);
    }
    if (reed_file_move(change->staged, near, NULL)) {
        return true;
    }

    ReedBytes bytes;
    bool is_copied = reed_file_read(change->staged, FILE_SIZE_LIMIT, &bytes, error) &&
                     reed_file_write_cache(near, reed_bytes_string(bytes), error);
    reed_free(bytes.data);
    return is_copied;
}

static bool move(Commit *commit, const char *from, const char *to, ReedError *error) {
    if (!make_folder(commit, reed_path_parent(to).text, error) ||
        !reed_file_move(from, to, error)) {
        return false;
    }
    REED_ARRAY_PUSH(&commit->moves, (Move){from, to});
    return true;
}

/// The trash has a folder for each thing in it.
static const char *place_in_trash(const Commit *commit, const char *path) {
    for (uint64_t key = key_of(path);; key++) {
        const char *place =
            reed_arena_format(&commit->import->arena, TRASH_FOLDER "/%08x/%s",
                              (uint32_t)reed_hash_integer(key), reed_path_name(path));
        if (reed_file_info(in_project(commit, place)).kind == REED_FILE_MISSING) {
            return place;
        }
    }
}

static bool make_change(Commit *commit, uint32_t number, ReedError *error) {
    ReedImport *import = commit->import;
    const ReedImportChange *change = &import->result.changes.items[number];
    const char *target = change->target;
    const char *trashed =
        change->loses_work || !change->staged ? place_in_trash(commit, change->path) : NULL;
    const char *old = trashed ? in_project(commit, trashed) : in_work_folder(commit, "old", number);
    if (change->loses_work) {
        reed_import_lose(&import->job, change->path, "your version of it is now %s", trashed);
    }

    ReedError cause;
    bool is_made =
        (!change->exists || move(commit, target, old, &cause)) &&
        (!change->staged || move(commit, in_work_folder(commit, "new", number), target, &cause));
    return is_made || reed_error_set(error, change->path, "%s", cause.message);
}

/// An editor may have saved a file since it was merged.
static bool check_plan(const ReedImport *import, ReedError *error) {
    REED_ARRAY_EACH(seen, &import->seen) {
        ReedFileInfo now = reed_file_info(seen->path);
        if (now.size != seen->info.size || now.modified != seen->info.modified) {
            return reed_error_set(error, seen->path,
                                  "it changed while the import ran; import again");
        }
    }
    return true;
}

static bool make_changes(Commit *commit, ReedError *error) {
    const ReedImportResult *result = &commit->import->result;
    for (uint32_t i = 0; i < result->changes.count; i++) {
        const ReedImportChange *change = &result->changes.items[i];
        ReedError cause;
        if (change->staged && !bring_near(change, in_work_folder(commit, "new", i), &cause)) {
            return reed_error_set(error, change->path, "%s", cause.message);
        }
    }

    ReedFolderLock lock = reed_folder_lock(commit->root);
    bool is_made = check_plan(commit->import, error);
    for (uint32_t i = 0; is_made && i < result->changes.count; i++) {
        is_made = make_change(commit, i, error);
    }
    reed_folder_unlock(lock);
    return is_made;
}

/// Returns whether all is as it was.
static bool take_back(Commit *commit) {
    bool is_restored = true;
    for (uint32_t i = commit->moves.count; i-- > 0;) {
        is_restored &= reed_file_move(commit->moves.items[i].to, commit->moves.items[i].from, NULL);
    }
    for (uint32_t i = commit->new_folders.count; is_restored && i-- > 0;) {
        reed_file_remove(commit->new_folders.items[i], NULL);
    }
    return is_restored;
}

/// What a crash left in the work folder may be the only copy of a file.
static bool clear_work_folder(Commit *commit, ReedError *error) {
    const char *work = in_project(commit, WORK_FOLDER);
    const char *trashed = in_project(commit, place_in_trash(commit, WORK_FOLDER));
    if (reed_file_info(work).kind != REED_FILE_MISSING &&
        !(reed_folder_create(reed_path_parent(trashed).text, error) &&
          reed_file_move(work, trashed, error))) {
        return false;
    }
    return reed_folder_create(work, error);
}

bool reed_import_commit(ReedImport *import, ReedError *error) {
    if (import->result.changes.count == 0) {
        return true;
    }

    Commit commit = {import, reed_project_root(import->job.project)};
    ReedHeldFile *lock = make_folder(&commit, in_project(&commit, STATE_FOLDER), error)
                             ? reed_file_hold(in_project(&commit, LOCK_FILE), error)
                             : NULL;
    bool has_begun = lock && clear_work_folder(&commit, error);
    bool is_done = has_begun && make_changes(&commit, error);
    if ((is_done || take_back(&commit)) && has_begun) {
        reed_file_remove(in_project(&commit, WORK_FOLDER), NULL);
    }

    if (lock) {
        reed_file_release(lock);
    }
    REED_ARRAY_FREE(&commit.moves);
    REED_ARRAY_FREE(&commit.new_folders);
    return is_done;
}
