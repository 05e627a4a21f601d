// Finds the journals that other editors have left, and makes their edits again.
#include "state.h"

#include <stdlib.h>

#define JOURNAL_SIZE_LIMIT REED_MIB(4096)

/// The sound lines of a journal.
typedef struct Transcript {
    ReedArena arena;
    ReedRecovery recovery;
    bool has_base;
    REED_ARRAY(const ReedJsonValue *) steps; ///< Those that the file does not have yet.
} Transcript;

static const char *text_at(const ReedJsonValue *array, size_t index) {
    return reed_json_string_or(reed_json_item(array, index), "");
}

static bool is_kind(const ReedJsonValue *array, const char *kind) {
    return strcmp(text_at(array, 0), kind) == 0;
}

/// Null at the end, and from the first line on that was not written whole.
static const ReedJsonValue *take_line(ReedString *rest, ReedArena *arena) {
    const char *end = memchr(rest->text, '\n', rest->length);
    if (!end || (size_t)(end - rest->text) < sizeof(Checksum)) {
        return NULL;
    }

    const char *start = rest->text;
    ReedString json = {start + sizeof(Checksum), (size_t)(end - start) - sizeof(Checksum)};
    *rest = (ReedString){end + 1, rest->length - (size_t)(end + 1 - start)};
    bool is_sound = memcmp(start, checksum_of(json).text, sizeof(Checksum) - 1) == 0;
    return is_sound ? reed_json_parse("", json, arena, NULL) : NULL;
}

static Checksum checksum_of_file(ReedEditor *editor, ReedName path) {
    if (path.id == 0) {
        return checksum_of(new_scene_text());
    }

    ReedBytes bytes;
    Checksum checksum = {""};
    if (editor_read_file(editor, path, &bytes, NULL)) {
        checksum = checksum_of(reed_bytes_string(bytes));
        reed_free(bytes.data);
    }
    return checksum;
}

static void read_steps(ReedEditor *editor, Transcript *transcript, const char *base,
                       ReedString rest) {
    Checksum file = checksum_of_file(editor, transcript->recovery.path);
    transcript->has_base = *base != '\0';
    transcript->recovery.file_changed = strcmp(file.text, base) != 0;

    for (const ReedJsonValue *line; (line = take_line(&rest, &transcript->arena));) {
        if (is_kind(line, "step")) {
            REED_ARRAY_PUSH(&transcript->steps, line);
        } else if (is_kind(line, "saving") && strcmp(text_at(line, 1), file.text) == 0) {
            transcript->steps.count = 0;
            transcript->has_base = true;
            transcript->recovery.file_changed = false;
        }
    }
    transcript->recovery.steps = transcript->steps.count;
}

static bool read_transcript(ReedEditor *editor, const char *path, Transcript *transcript,
                            ReedError *error) {
    ReedBytes bytes;
    if (!reed_file_read(path, JOURNAL_SIZE_LIMIT, &bytes, error)) {
        return false;
    }

    ReedString rest = reed_bytes_string(bytes);
    const ReedJsonValue *header = take_line(&rest, &transcript->arena);
    const char *file = text_at(header, 2);
    bool is_known =
        is_kind(header, "journal") &&
        reed_json_number_or(reed_json_item(header, 1), 0) == JOURNAL_FORMAT &&
        (*file == '\0' || editor_locate(editor, file, &transcript->recovery.path, NULL));
    if (is_known) {
        read_steps(editor, transcript, text_at(header, 3), rest);
    }

    reed_free(bytes.data);
    return is_known ||
           reed_error_set(error, path,
                          "this journal is damaged or is from a newer Reed, and is left "
                          "alone");
}

static void transcript_free(Transcript *transcript) {
    REED_ARRAY_FREE(&transcript->steps);
    reed_arena_free(&transcript->arena);
}

typedef struct Search {
    ReedEditor *editor;
    ReedPath folder;
} Search;

static void consider(void *user, const char *name) {
    Search *search = user;
    ReedPath path = reed_path_join(search->folder.text, name);

    // One that cannot be held belongs to an editor that is running.
    ReedHeldFile *file =
        reed_path_has_suffix(name, JOURNAL_SUFFIX) ? reed_file_hold(path.text, NULL) : NULL;
    if (!file) {
        return;
    }

    Transcript transcript = {0};
    ReedError error;
    ReedFileInfo info = reed_file_info(path.text);
    bool is_read =
        info.size == 0 || read_transcript(search->editor, path.text, &transcript, &error);
    Leftover leftover = {
        {file, reed_duplicate(reed_string(path.text))}, info.modified, transcript.recovery};

    if (!is_read) {
        reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &error);
    }
    if (leftover.recovery.steps > 0) {
        REED_ARRAY_PUSH(&search->editor->leftovers, leftover);
    } else {
        journal_close(&leftover.journal, is_read);
    }
    transcript_free(&transcript);
}

static int compare_leftovers(const void *a, const void *b) {
    int64_t first = ((const Leftover *)a)->modified;
    int64_t second = ((const Leftover *)b)->modified;
    return (first > second) - (first < second);
}

static void list_recoveries(ReedEditor *editor) {
    editor->recoveries.count = 0;
    REED_ARRAY_EACH(leftover, &editor->leftovers) {
        REED_ARRAY_PUSH(&editor->recoveries, leftover->recovery);
    }
    next_revision(editor);
}

void recoveries_find(ReedEditor *editor) {
    for (uint32_t i = 0; i < JOURNAL_FOLDER_COUNT; i++) {
        Search search = {editor, journal_folder(editor, i)};
        reed_folder_walk(search.folder.text, consider, &search);
    }
    if (editor->leftovers.count > 1) {
        qsort(editor->leftovers.items, editor->leftovers.count, sizeof(Leftover),
              compare_leftovers);
    }
    list_recoveries(editor);
}

const ReedRecovery *reed_editor_recoveries(const ReedEditor *editor, uint32_t *count) {
    *count = editor->recoveries.count;
    return editor->recoveries.items;
}

static bool replay_custom(ReedDocument *document, const ReedJsonValue *operation) {
    const char *digits = text_at(operation, 1);
    size_t size = strspn(digits, HEXADECIMAL_DIGITS) / 2;
    char *bytes = reed_allocate(size + 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] =
            (char)(hexadecimal_value(digits[2 * i]) * 16 + hexadecimal_value(digits[2 * i + 1]));
    }

    ReedString change = {bytes, size};
    bool fits = is_kind(operation, "replace")
                    ? custom_replace(document, change, NULL)
                    : custom_change(document, change, is_kind(operation, "revert"), NULL);
    reed_free(bytes);
    return fits;
}

/// A value goes into the saved file as it is.
static bool is_plain_json(const char *value) {
    ReedArena arena = {0};
    bool is_json = (uint8_t)*value <= '~' && reed_json_parse("", reed_string(value), &arena, NULL);
    reed_arena_free(&arena);
    return is_json && !reed_json_has_comments(reed_string(value));
}

static bool replay_set(Node *record, const ReedJsonValue *operation) {
    Key key = {reed_name(text_at(operation, 2)), reed_name(text_at(operation, 3)),
               reed_name(text_at(operation, 4))};
    const char *value = is_kind(operation, "set") ? text_at(operation, 5) : NULL;
    if (value && !is_plain_json(value)) {
        return false;
    }
    entry_set(record, key, value);

    // If the file has changed, it may have lost the component that the field belongs to.
    Key mention = {key.target, key.component};
    if (value && key.component.id != 0 && key.field.id != 0) {
        entry_set(record, mention, PRESENT);
    }
    return true;
}

/// False when the file no longer has what the operation is about.
static bool replay(ReedDocument *document, const ReedJsonValue *operation) {
    if (document->type) {
        return replay_custom(document, operation);
    }

    ReedName id = reed_name(text_at(operation, 1));
    Node *record = record_find(document, id);
    bool is_creation = is_kind(operation, "create") && id.id != 0;
    if (is_creation || (record && is_kind(operation, "place"))) {
        ReedName after = reed_name(text_at(operation, 2));
        const Node *previous = record_find(document, after);
        previous = previous || after.id == 0 ? previous : document->last_record;
        record ? record_place(record, previous) : (void)record_create(document, id, previous);
        return true;
    }

    if (record && is_kind(operation, "destroy")) {
        record_destroy(record);
        return true;
    }
    return record ? replay_set(record, operation) : !is_kind(operation, "set");
}

/// Returns how many operations did not fit.
static uint32_t replay_steps(ReedDocument *document, const Transcript *transcript) {
    uint32_t misfits = 0;
    REED_ARRAY_EACH(step, &transcript->steps) {
        reed_editor_begin(document->editor, text_at(*step, 1));
        while (!transcript->has_base && step == transcript->steps.items && document->last_record) {
            record_destroy(document->last_record);
        }
        for (uint32_t i = 2; i < (*step)->count; i++) {
            misfits += !replay(document, &(*step)->items[i]);
        }
        reed_editor_commit(document->editor);
    }
    return misfits;
}

static void set_aside(Leftover *leftover, uint32_t misfits) {
    ReedText kept = {0};
    reed_text_format(&kept, "%s.kept", leftover->journal.path);
    reed_file_move(leftover->journal.path, kept.text, NULL);

    ReedError error;
    reed_error_set(
        &error, reed_name_text(leftover->recovery.path),
        "%u of the recovered changes concern what the file no longer has; they are in %s", misfits,
        kept.text);
    reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &error);
    reed_text_free(&kept);
}

static ReedDocument *open_for_recovery(ReedEditor *editor, ReedName path, ReedError *error) {
    if (path.id == 0) {
        reed_editor_new_scene(editor);
        return editor->document;
    }

    ReedDocument *document = editor_open_path(editor, path, OPEN_EVEN_IF_MISSING, error);
    if (document && holds_entities(document)) {
        reed_editor_show(editor, document);
    }
    return document;
}

static bool recover(ReedEditor *editor, Leftover *leftover, ReedError *error) {
    Transcript transcript = {0};
    ReedDocument *document = read_transcript(editor, leftover->journal.path, &transcript, error)
                                 ? open_for_recovery(editor, leftover->recovery.path, error)
                                 : NULL;
    if (document) {
        // A crash in the middle must not leave a second journal with only the first of the steps.
        editor->is_recovering = document->journal.is_behind = true;
        uint32_t misfits = replay_steps(document, &transcript);
        editor->is_recovering = false;
        document->has_recovered_edits = true;
        journals_catch_up(editor);

        if (misfits > 0) {
            set_aside(leftover, misfits);
        }
        journal_close(&leftover->journal, misfits == 0 && !document->journal.is_behind);
    }

    transcript_free(&transcript);
    return document != NULL;
}

bool reed_editor_recover(ReedEditor *editor, ReedError *error) {
    if (!history_check_idle(editor, "recover", error)) {
        return false;
    }

    uint32_t kept = 0;
    REED_ARRAY_EACH(leftover, &editor->leftovers) {
        if (!recover(editor, leftover, kept == 0 ? error : NULL)) {
            editor->leftovers.items[kept++] = *leftover;
        }
    }
    editor->leftovers.count = kept;
    list_recoveries(editor);

    // What was mostly being worked on is a scene, and not a prefab that came along with it.
    for (uint32_t i = 0; i < editor->documents.count; i++) {
        ReedDocument *document = editor->documents.items[i];
        if (document->has_recovered_edits && document->info.kind == REED_DOCUMENT_SCENE &&
            editor->document->info.kind != REED_DOCUMENT_SCENE) {
            reed_editor_show(editor, document);
        }
    }
    return kept == 0;
}

void reed_editor_discard_recoveries(ReedEditor *editor) {
    REED_ARRAY_EACH(leftover, &editor->leftovers) {
        journal_close(&leftover->journal, true);
    }
    editor->leftovers.count = 0;
    list_recoveries(editor);
}

void recoveries_free(ReedEditor *editor) {
    REED_ARRAY_EACH(leftover, &editor->leftovers) {
        journal_close(&leftover->journal, false);
    }
    REED_ARRAY_FREE(&editor->leftovers);
    REED_ARRAY_FREE(&editor->recoveries);
}
