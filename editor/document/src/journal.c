// Writes each finished edit to a file, for recovery.c to read after a crash. A document with
// unsaved edits has one journal, which tells how to come from its file to what is on show.
// docs/formats.md gives the format.
#include "state.h"

#include <reed/clock.h>

#include <inttypes.h>
#include <stdio.h>

/// Writing a journal anew costs as much as loading the file, so a full disk is not tried too often.
#define RETRY_SECONDS 5

Checksum checksum_of(ReedString bytes) {
    Checksum checksum;
    snprintf(checksum.text, sizeof checksum.text, "%016" PRIx64,
             reed_hash_bytes(bytes.text ? bytes.text : "", bytes.length, 0));
    return checksum;
}

ReedPath journal_folder(const ReedEditor *editor, uint32_t number) {
    const char *root = reed_project_root(editor->project);
    if (number == 0) {
        return reed_path_join(root, STATE_FOLDER "/journal");
    }

    ReedPath shared = reed_path_join(reed_path_user_cache().text, "journal");
    return reed_path_join(shared.text, checksum_of(reed_string(root)).text);
}

static void write_text(ReedJsonWriter *writer, const char *text) {
    reed_json_write_string(writer, reed_string(text));
}

static void write_name(ReedJsonWriter *writer, ReedName name) {
    reed_json_write_string(writer, reed_name_string(name));
}

static void write_hexadecimal(ReedJsonWriter *writer, ReedBytes bytes) {
    char *digits = reed_allocate(2 * bytes.size + 1);
    for (size_t i = 0; i < bytes.size; i++) {
        digits[2 * i] = HEXADECIMAL_DIGITS[(uint8_t)bytes.data[i] / 16];
        digits[2 * i + 1] = HEXADECIMAL_DIGITS[(uint8_t)bytes.data[i] % 16];
    }
    write_text(writer, digits);
    reed_free(digits);
}

static void write_entry_change(ReedJsonWriter *writer, const Operation *operation, bool is_undo) {
    const char *value = (is_undo ? operation->before : operation->after).data;
    write_text(writer, value ? "set" : "remove");
    write_name(writer, operation->id);
    write_name(writer, operation->key.target);
    write_name(writer, operation->key.component);
    write_name(writer, operation->key.field);
    if (value) {
        write_text(writer, value);
    }
}

static void write_operation(ReedJsonWriter *writer, const Operation *operation, bool is_undo) {
    OperationKind kind = operation->kind;
    reed_json_begin_array(writer);
    if (kind == OPERATION_SET) {
        write_entry_change(writer, operation, is_undo);
    } else if (kind == OPERATION_CUSTOM) {
        write_text(writer, is_undo != operation->is_reversed ? "revert" : "change");
        write_hexadecimal(writer, operation->after);
    } else if (kind == OPERATION_REPLACE) {
        write_text(writer, "replace");
        write_hexadecimal(writer, is_undo ? operation->before : operation->after);
    } else if (kind == (is_undo ? OPERATION_CREATE : OPERATION_DESTROY)) {
        write_text(writer, "destroy");
        write_name(writer, operation->id);
    } else {
        write_text(writer, kind == OPERATION_PLACE ? "place" : "create");
        write_name(writer, operation->id);
        write_name(writer, is_undo ? operation->from : operation->to);
    }
    reed_json_end_array(writer);
}

static ReedJsonWriter begin_line(const char *kind) {
    ReedJsonWriter writer = {0};
    reed_json_begin_inline_array(&writer);
    write_text(&writer, kind);
    return writer;
}

/// Appends the line in one write, and releases the writer.
static bool end_line(ReedJsonWriter *writer, ReedHeldFile *file, ReedError *error) {
    reed_json_end_array(writer);
    ReedString json = {writer->text.text, writer->text.length - 1};

    ReedText line = {0};
    reed_text_format(&line, "%s ", checksum_of(json).text);
    reed_text_append(&line, reed_text_string(&writer->text));
    bool is_written = reed_file_append(file, reed_text_string(&line), error);

    reed_text_free(&line);
    reed_text_free(&writer->text);
    return is_written;
}

/// Writes those of the step's operations that are on `source`.
static bool write_step(ReedHeldFile *file, const Step *step, const ReedDocument *source,
                       bool is_undo, ReedError *error) {
    ReedText name = {0};
    reed_text_format(&name, "%s%s", is_undo ? "Undo " : "", reed_name_text(step->name));
    ReedJsonWriter writer = begin_line("step");
    reed_json_write_string(&writer, reed_text_string(&name));
    reed_text_free(&name);

    for (uint32_t i = 0, count = step->operations.count; i < count; i++) {
        const Operation *operation = &step->operations.items[is_undo ? count - 1 - i : i];
        if (operation->document == source) {
            write_operation(&writer, operation, is_undo);
        }
    }
    return end_line(&writer, file, error);
}

void journal_close(Journal *journal, bool removes_file) {
    if (journal->file && removes_file) {
        reed_file_remove(journal->path, NULL);
    }
    if (journal->file) {
        reed_file_release(journal->file);
    }
    reed_free(journal->path);
    *journal = (Journal){0};
}

/// Under a hidden name until it has its first step, so that no one ever finds less.
static bool begin_in(ReedDocument *document, const char *folder, bool has_base, const Step *step,
                     const ReedDocument *source, bool is_undo, ReedError *error) {
    char name[64];
    snprintf(name, sizeof name, ".%s" JOURNAL_SUFFIX,
             reed_name_text(id_from_bits(reed_random_next(&document->editor->random))));
    ReedPath hidden = reed_path_join(folder, name);
    ReedPath path = reed_path_join(folder, name + 1);
    Journal journal = {reed_file_hold(hidden.text, error),
                       reed_duplicate(reed_string(hidden.text))};

    bool is_written = journal.file != NULL;
    if (is_written) {
        ReedJsonWriter header = begin_line("journal");
        reed_json_write_number(&header, JOURNAL_FORMAT);
        write_name(&header, document->info.path);
        write_text(&header,
                   has_base ? checksum_of(reed_bytes_string(document->saved.bytes)).text : "");
        is_written = end_line(&header, journal.file, error) &&
                     write_step(journal.file, step, source, is_undo, error) &&
                     reed_file_move(hidden.text, path.text, error);
    }

    journal_close(is_written ? &document->journal : &journal, true);
    if (is_written) {
        reed_free(journal.path);
        document->journal = (Journal){journal.file, reed_duplicate(reed_string(path.text))};
    }
    return is_written;
}

static void note_failure(ReedDocument *document, const ReedError *cause) {
    if (document->journal.retry_time == 0) {
        ReedError error;
        reed_error_set(&error, path_of(document),
                       "a crash would lose the unsaved edits, since there is no journal: %s",
                       cause->message);
        reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &error);
    }
    document->journal.is_behind = true;
    document->journal.retry_time = reed_clock_seconds() + RETRY_SECONDS;
}

/// Replaces the document's journal, if it has one, with one that holds `step`. Without a base, that
/// starts from an empty document.
static void begin(ReedDocument *document, bool has_base, const Step *step,
                  const ReedDocument *source, bool is_undo) {
    ReedError error;
    for (uint32_t i = 0; i < JOURNAL_FOLDER_COUNT; i++) {
        if (begin_in(document, journal_folder(document->editor, i).text, has_base, step, source,
                     is_undo, &error)) {
            return;
        }
    }
    note_failure(document, &error);
}

/// All the unsaved edits become one step.
static void write_anew(ReedDocument *document) {
    Step step = {reed_name("Unsaved Edits")};
    ReedString saved = reed_bytes_string(document->saved.bytes);
    ReedDocument *base =
        document->type ? NULL : document_load_like(document, saved, REED_LOG_DEBUG, NULL);
    bool has_base = saved.text && (base || document->type);
    base = base ? base : document_load_like(document, (ReedString){0}, REED_LOG_DEBUG, NULL);

    if (document->type) {
        ReedText text = {0};
        reed_document_write(document, &text);
        REED_ARRAY_PUSH(&step.operations, (Operation){OPERATION_REPLACE, .document = base,
                                                      .after = {text.text, text.length}});
    } else {
        base->recording = &step.operations;
        document_become(base, document);
    }

    begin(document, has_base, &step, base, false);
    step_free(&step);
    document_free(base);
}

static bool concerns(const Step *step, const ReedDocument *document) {
    REED_ARRAY_EACH(operation, &step->operations) {
        if (operation->document == document) {
            return true;
        }
    }
    return false;
}

void journal_step(ReedEditor *editor, const Step *step, bool is_undo) {
    REED_ARRAY_EACH(item, &editor->documents) {
        ReedDocument *document = *item;
        Journal *journal = &document->journal;
        if (journal->is_behind || !document_is_modified(document) || !concerns(step, document)) {
            continue;
        }

        ReedError error;
        journal->is_flushed = false;
        if (!journal->file) {
            begin(document, document->saved.bytes.data != NULL, step, document, is_undo);
        } else if (!write_step(journal->file, step, document, is_undo, &error)) {
            note_failure(document, &error);
        }
    }
}

void journals_catch_up(ReedEditor *editor) {
    if (reed_editor_is_in_transaction(editor) || editor->is_recovering) {
        return;
    }

    REED_ARRAY_EACH(item, &editor->documents) {
        ReedDocument *document = *item;
        if (!document_is_modified(document)) {
            journal_close(&document->journal, true);
        } else if (document->journal.is_behind && !document->info.is_read_only &&
                   reed_clock_seconds() >= document->journal.retry_time) {
            write_anew(document);
        }
    }
}

void journal_note_saving(ReedDocument *document, ReedString bytes) {
    ReedError error;
    if (document->journal.file && !document->journal.is_behind) {
        ReedJsonWriter writer = begin_line("saving");
        write_text(&writer, checksum_of(bytes).text);
        if (!end_line(&writer, document->journal.file, &error)) {
            note_failure(document, &error);
        }
    }
}
