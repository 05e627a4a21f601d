// Moves a file or folder, and updates all that refers to it: on the disk, and in open documents.
#include "patch.h"
#include "state.h"

#include <reed/folder_lock.h>

typedef struct Rewrite {
    ReedName path; ///< After the move.
    ReedBytes after;
    ReedFileDraft *draft;
} Rewrite;

typedef struct Relinking {
    ReedEditor *editor;
    Move move;
    REED_ARRAY(Rewrite) rewrites;
} Relinking;

static bool has_any_suffix(const char *path, const char *const *suffixes) {
    while (*suffixes && !reed_path_has_suffix(path, *suffixes)) {
        suffixes++;
    }
    return *suffixes != NULL;
}

#define HAS_SUFFIX(path, ...) has_any_suffix(path, (const char *const[]){__VA_ARGS__, NULL})

static ReedBytes patch_file(Relinking *relinking, const char *path, ReedString bytes) {
    const Move *move = &relinking->move;
    if (HAS_SUFFIX(path, ".gltf", ".glb")) {
        return patch_gltf(move, path, bytes);
    }

    // A model names its neighbours from its own folder, so only a file's name can be looked for.
    if (!HAS_SUFFIX(path, ".json")) {
        note_mentions(move, path, bytes,
                      HAS_SUFFIX(path, ".obj", ".mtl") ? reed_path_name(move->from) : move->from);
        return (ReedBytes){0};
    }

    ReedDocument *kind = document_create_for(relinking->editor, reed_name(path));
    ReedBytes patched = patch_json(move, kind, bytes);
    document_free(kind);
    return patched;
}

/// Models are large, and name only their buffers and images.
static bool may_refer(const Move *move, const char *path) {
    ReedPath moved;
    bool is_moved = move_path(move, path, &moved);
    bool may_be_part = move->is_folder || !HAS_SUFFIX(move->from, ".json", ".lua", ".gltf", ".glb");
    return HAS_SUFFIX(path, ".json", ".lua") ||
           (HAS_SUFFIX(path, ".gltf", ".glb") && (is_moved || may_be_part)) ||
           (HAS_SUFFIX(path, ".obj", ".mtl") && !is_moved && may_be_part);
}

static void plan_file(void *user, const char *path) {
    Relinking *relinking = user;
    ReedBytes bytes;
    ReedError error;
    if (!may_refer(&relinking->move, path) || !editor_owns(relinking->editor, path, NULL)) {
        return;
    }
    if (!reed_project_read(relinking->editor->project, path, REED_JSON_SIZE_LIMIT, &bytes,
                           &error)) {
        reed_error_set(&error, path, "its references were not updated: %s", error.message);
        reed_problems_add(relinking->move.mentions, REED_LOG_WARNING, &error);
        return;
    }

    ReedPath moved;
    Rewrite rewrite = {reed_name(move_path(&relinking->move, path, &moved) ? moved.text : path),
                       patch_file(relinking, path, reed_bytes_string(bytes))};
    if (rewrite.after.data) {
        REED_ARRAY_PUSH(&relinking->rewrites, rewrite);
    }
    reed_free(bytes.data);
}

/// Does all that can run out of room, while the files are still as they were.
static bool draft_rewrites(Relinking *relinking, ReedError *error) {
    REED_ARRAY_EACH(rewrite, &relinking->rewrites) {
        ReedError cause;
        rewrite->draft =
            reed_file_draft_open(editor_absolute(relinking->editor, rewrite->path).text, &cause);
        if (rewrite->draft) {
            reed_file_draft_write(rewrite->draft, 0, reed_bytes_string(rewrite->after));
        }
        if (!rewrite->draft || !reed_file_draft_finish(rewrite->draft, &cause)) {
            return reed_error_set(error, reed_name_text(rewrite->path), "nothing was moved: %s",
                                  cause.message);
        }
    }
    return true;
}

/// Writes all the files or none.
static bool write_rewrites(Relinking *relinking, ReedError *error) {
    bool is_drafted = draft_rewrites(relinking, error);
    REED_ARRAY_EACH(rewrite, &relinking->rewrites) {
        ReedError cause;
        if (rewrite->draft && !is_drafted) {
            reed_file_draft_discard(rewrite->draft);
        } else if (rewrite->draft && !reed_file_draft_commit(rewrite->draft, &cause)) {
            reed_error_set(&cause, reed_name_text(rewrite->path),
                           "its references were not updated: %s", cause.message);
            reed_problems_add(relinking->move.mentions, REED_LOG_WARNING, &cause);
        }
    }
    return is_drafted;
}

static void relink_version(const Move *move, const ReedDocument *document, Version *version) {
    ReedBytes patched = version->bytes.data
                            ? patch_json(move, document, reed_bytes_string(version->bytes))
                            : (ReedBytes){0};
    ReedDocument *loaded = patched.data ? document_load_like(document, reed_bytes_string(patched),
                                                             REED_LOG_DEBUG, NULL)
                                        : NULL;
    if (patched.data) {
        version_set(version, patched, loaded ? loaded->hash : version->hash);
    }
    document_free(loaded);
}

/// These changes are not operations: undoing the move is another move, which makes their opposites.
static void relink_entries(const Move *move, ReedDocument *document) {
    Operations *recording = document->recording;
    document->recording = NULL;
    for (Node *record = document->first_record; record; record = record->next_record) {
        for (uint32_t i = 0; i < record->entries.count; i++) {
            ReedBytes patched = patch_entry(move, document, &record->entries.items[i]);
            if (patched.data) {
                entry_set(record, record->entries.items[i].key, patched.data);
                reed_free(patched.data);
            }
        }
    }
    document->recording = recording;
}

static void relink_document(const Move *move, ReedDocument *document) {
    ReedPath moved;
    if (document->info.path.id != 0 && move_path(move, path_of(document), &moved)) {
        document->info.path = reed_name(moved.text);
        document->info.revision = next_revision(document->editor);
    }
    if (!document->type && !document->info.is_read_only) {
        relink_entries(move, document);
        relink_version(move, document, &document->saved);
        relink_version(move, document, &document->original);
    }
    document->journal.is_behind = true;
}

static void warn_of_neighbours(const Move *move) {
    bool changes_folder =
        strcmp(reed_path_parent(move->from).text, reed_path_parent(move->to).text) != 0;
    if (changes_folder && HAS_SUFFIX(move->from, ".obj", ".mtl", ".fbx")) {
        ReedError error;
        reed_error_set(&error, move->to,
                       "the files that it names are looked for beside it; move them too");
        reed_problems_add(move->mentions, REED_LOG_WARNING, &error);
    }
}

static void follow_move(ReedEditor *editor, Move move) {
    warn_of_neighbours(&move);
    move.mentions = NULL;
    REED_ARRAY_EACH(document, &editor->documents) {
        marks_save(*document);
        relink_document(&move, *document);
    }

    ReedPath marks = marks_path(editor, reed_name(move.to));
    ReedPath old_marks = marks_path(editor, reed_name(move.from));
    if (reed_file_info(old_marks.text).kind != REED_FILE_MISSING &&
        reed_folder_create(reed_path_parent(marks.text).text, NULL)) {
        reed_file_move(old_marks.text, marks.text, NULL);
    }
}

bool relink_move(ReedEditor *editor, ReedName from, ReedName to, ReedProblems *mentions,
                 ReedError *error) {
    ReedFolderLock lock = reed_folder_lock(reed_project_root(editor->project));
    ReedFileKind kind = reed_file_info(editor_absolute(editor, from).text).kind;
    Relinking relinking = {
        editor, {reed_name_text(from), reed_name_text(to), kind == REED_FILE_FOLDER, mentions}};
    if (kind != REED_FILE_MISSING) {
        reed_project_walk(editor->project, ".", plan_file, &relinking);
    }

    bool is_moved = move_on_disk(editor, from, to, error);
    if (is_moved && !write_rewrites(&relinking, error)) {
        move_on_disk(editor, to, from, NULL);
        is_moved = false;
    }
    reed_folder_unlock(lock);
    if (is_moved) {
        follow_move(editor, relinking.move);
    }

    REED_ARRAY_EACH(rewrite, &relinking.rewrites) {
        reed_free(rewrite->after.data);
    }
    REED_ARRAY_FREE(&relinking.rewrites);
    return is_moved;
}
