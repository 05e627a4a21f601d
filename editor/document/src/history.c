// Transactions, and the steps that they become.
#include "state.h"

void step_free(Step *step) {
    REED_ARRAY_EACH(operation, &step->operations) {
        operation_free(operation);
    }
    REED_ARRAY_FREE(&step->operations);
    REED_ARRAY_FREE(&step->selection_before);
    REED_ARRAY_FREE(&step->selection_after);
    *step = (Step){0};
}

void history_free(History *history) {
    REED_ARRAY_EACH(step, &history->steps) {
        step_free(step);
    }
    step_free(&history->open);
    REED_ARRAY_FREE(&history->steps);
    REED_ARRAY_FREE(&history->starts);
    reed_map_free(&history->open_sets);
}

static bool apply(ReedEditor *editor, const Operation *operation, bool is_undo, ReedError *error) {
    if (operation->kind == OPERATION_MOVE) {
        return files_apply(editor, operation, is_undo, error);
    }
    if (operation->kind > OPERATION_SET) {
        return custom_apply(operation, is_undo, error);
    }
    store_apply(operation, is_undo);
    return true;
}

/// Brings all that is derived from the documents up to date.
static void settle(ReedEditor *editor) {
    REED_ARRAY_EACH(document, &editor->documents) {
        document_settle(*document);
    }
    prefabs_refresh(editor, CHECK_HIDDEN_EDITS);
    selection_prune(editor);
}

bool reed_editor_is_in_transaction(const ReedEditor *editor) {
    return editor->history.starts.count > 0;
}

bool history_check_idle(const ReedEditor *editor, const char *action, ReedError *error) {
    return !reed_editor_is_in_transaction(editor) ||
           reed_error_set(error, NULL, "cannot %s in the middle of \"%s\"", action,
                          reed_name_text(editor->history.open.name));
}

void reed_editor_begin(ReedEditor *editor, const char *name) {
    History *history = &editor->history;
    if (history->starts.count == 0) {
        history->open.name = reed_name(name);
        history->open.shown = editor->document;
        history->open.shown_path = editor->document ? editor->document->info.path : NO_NAME;
    }
    REED_ARRAY_PUSH(&history->starts, history->open.operations.count);
}

void history_note_selection(ReedEditor *editor) {
    Step *step = &editor->history.open;
    if (reed_editor_is_in_transaction(editor) && !step->changes_selection) {
        step->changes_selection = true;
        REED_ARRAY_APPEND(&step->selection_before, editor->selection.ids.items,
                          editor->selection.ids.count);
    }
}

static uint64_t hash_target(const Operation *operation) {
    uint64_t seed = (uintptr_t)operation->document ^ (uint64_t)operation->id.id << 32;
    return reed_hash_bytes(&operation->key, sizeof operation->key, seed);
}

/// Folds each set from `first` on into an earlier one of the same entry, so that a drag of any
/// length holds one operation a field.
static void fold_sets(History *history, uint32_t first) {
    // A set must not be folded past an operation that has not been looked at.
    if (first != history->folded) {
        reed_map_free(&history->open_sets);
    }

    Operations *operations = &history->open.operations;
    uint32_t kept = first;
    for (uint32_t i = first; i < operations->count; i++) {
        Operation operation = operations->items[i];
        bool is_set = operation.kind == OPERATION_SET;
        uint64_t earlier = is_set ? reed_map_get(&history->open_sets, hash_target(&operation)) : 0;
        if (earlier != 0) {
            reed_free(operations->items[earlier - 1].after.data);
            reed_free(operation.before.data);
            operations->items[earlier - 1].after = operation.after;
            continue;
        }

        operations->items[kept++] = operation;
        if (is_set) {
            reed_map_set(&history->open_sets, hash_target(&operation), kept);
        } else if (operation.kind != OPERATION_PLACE) {
            reed_map_free(&history->open_sets);
        }
    }
    operations->count = history->folded = kept;
}

/// Drops the sets that came back to where they started.
static void drop_idle_operations(Step *step) {
    uint32_t kept = 0;
    bool concerns_shown = false;
    REED_ARRAY_EACH(operation, &step->operations) {
        if (operation->kind == OPERATION_SET &&
            same_text(operation->before.data, operation->after.data)) {
            operation_free(operation);
        } else {
            concerns_shown |= operation->document == step->shown;
            step->operations.items[kept++] = *operation;
        }
    }
    step->operations.count = kept;
    step->shown = concerns_shown ? step->shown : NULL;
}

static void finish_step(ReedEditor *editor) {
    History *history = &editor->history;
    Step step = history->open;
    history->open = (Step){0};
    reed_map_free(&history->open_sets);
    drop_idle_operations(&step);

    if (step.operations.count == 0) {
        step_free(&step);
    } else {
        if (step.changes_selection) {
            REED_ARRAY_APPEND(&step.selection_after, editor->selection.ids.items,
                              editor->selection.ids.count);
        }
        while (history->steps.count > history->done) {
            step_free(&history->steps.items[--history->steps.count]);
        }

        REED_ARRAY_PUSH(&history->steps, step);
        history->done++;
        journal_step(editor, &step, false);
    }
    journals_catch_up(editor);
    next_revision(editor);
}

void reed_editor_commit(ReedEditor *editor) {
    History *history = &editor->history;
    REED_ASSERT(history->starts.count > 0);
    settle(editor);

    uint32_t first = history->starts.items[--history->starts.count];
    if (history->starts.count == 1) {
        fold_sets(history, first);
    } else if (history->starts.count == 0) {
        finish_step(editor);
    }
}

void reed_editor_cancel(ReedEditor *editor) {
    History *history = &editor->history;
    REED_ASSERT(history->starts.count > 0);

    Operations *operations = &history->open.operations;
    while (operations->count > history->starts.items[history->starts.count - 1]) {
        Operation operation = operations->items[--operations->count];
        ReedError error;
        if (!apply(editor, &operation, true, &error)) {
            reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
        }
        operation_free(&operation);
    }

    reed_map_free(&history->open_sets);
    settle(editor);
    if (history->starts.count == 1 && history->open.changes_selection) {
        reed_editor_select(editor, history->open.selection_before.items,
                           history->open.selection_before.count, REED_SELECT_REPLACE);
    }
    reed_editor_commit(editor);
}

bool edit_begin(ReedDocument *document, const char *name, ReedError *error) {
    if (document->info.is_read_only) {
        return editor_owns(document->editor, path_of(document), error) &&
               reed_error_set(error, path_of(document),
                              "a file written in Lua cannot be edited here; save it as JSON first");
    }
    reed_editor_begin(document->editor, name);
    return true;
}

bool edit_end(ReedDocument *document, bool succeeded) {
    (succeeded ? reed_editor_commit : reed_editor_cancel)(document->editor);
    return succeeded;
}

static Step *next_step(const ReedEditor *editor, bool is_undo) {
    const History *history = &editor->history;
    uint32_t place = history->done - is_undo;
    return place < history->steps.count && history->starts.count == 0 ? &history->steps.items[place]
                                                                      : NULL;
}

const char *reed_editor_undo_name(const ReedEditor *editor) {
    const Step *step = next_step(editor, true);
    return step ? reed_name_text(step->name) : NULL;
}

const char *reed_editor_redo_name(const ReedEditor *editor) {
    const Step *step = next_step(editor, false);
    return step ? reed_name_text(step->name) : NULL;
}

/// Only an operation on a file can fail. A step that has failed once goes on without that one, so
/// that it does not bar the way to those before it.
static bool apply_step(ReedEditor *editor, Step *step, bool is_undo, ReedError *error) {
    const Operation *operations = step->operations.items;
    uint32_t count = step->operations.count;
    uint32_t done = 0;
    while (done < count &&
           (apply(editor, &operations[is_undo ? count - 1 - done : done], is_undo, error) ||
            step->has_failed)) {
        done++;
    }

    step->has_failed = done < count;
    while (step->has_failed && done-- > 0) {
        apply(editor, &operations[is_undo ? count - 1 - done : done], !is_undo, NULL);
    }
    return !step->has_failed;
}

/// When an undo takes away the file that is on show, what was shown before the step comes back, and
/// a redo returns to that file.
static void follow_files(ReedEditor *editor, Step *step, bool is_undo, ReedName taken) {
    step->taken_path = is_undo ? taken : step->taken_path;
    ReedName path = is_undo ? step->shown_path : step->taken_path;
    if (step->taken_path.id != 0 && path.id != 0) {
        reed_editor_open(editor, reed_name_text(path), NULL);
    }
}

static bool take_step(ReedEditor *editor, bool is_undo, ReedError *error) {
    const char *action = is_undo ? "undo" : "redo";
    Step *step = next_step(editor, is_undo);
    if (!step) {
        return history_check_idle(editor, action, error) &&
               reed_error_set(error, NULL, "there is nothing to %s", action);
    }

    const ReedDocument *shown = editor->document;
    ReedName shown_path = shown->info.path;
    ReedError cause;
    bool is_applied = apply_step(editor, step, is_undo, &cause);
    settle(editor);
    if (!is_applied) {
        journals_catch_up(editor);
        return reed_error_set(error, cause.file, "cannot %s \"%s\": %s; %s again to pass over it",
                              action, reed_name_text(step->name), cause.message, action);
    }

    editor->history.done += is_undo ? (uint32_t)-1 : 1;
    journal_step(editor, step, is_undo);
    journals_catch_up(editor);
    next_revision(editor);

    follow_files(editor, step, is_undo, editor->document != shown ? shown_path : NO_NAME);
    const ReedNameArray *selection = is_undo ? &step->selection_before : &step->selection_after;
    if (step->shown && step->shown->trash.id == 0) {
        reed_editor_show(editor, step->shown);
    }
    if (step->shown == editor->document && step->changes_selection) {
        reed_editor_select(editor, selection->items, selection->count, REED_SELECT_REPLACE);
    }
    return true;
}

bool reed_editor_undo(ReedEditor *editor, ReedError *error) {
    return take_step(editor, true, error);
}

bool reed_editor_redo(ReedEditor *editor, ReedError *error) {
    return take_step(editor, false, error);
}

/// `marks` are places among the operations, and are moved with them.
static void forget_in_step(Step *step, const ReedDocument *document, ReedIndexArray *marks) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(operation, &step->operations) {
        if (operation->document != document) {
            step->operations.items[kept++] = *operation;
            continue;
        }

        operation_free(operation);
        REED_ARRAY_EACH(mark, marks) {
            *mark -= *mark > kept;
        }
    }
    step->operations.count = kept;
    step->shown = step->shown == document ? NULL : step->shown;
}

void history_forget(ReedEditor *editor, const ReedDocument *document) {
    History *history = &editor->history;
    forget_in_step(&history->open, document, &history->starts);
    reed_map_free(&history->open_sets);

    uint32_t kept = 0;
    REED_ARRAY_EACH(step, &history->steps) {
        forget_in_step(step, document, &(ReedIndexArray){0});
        if (step->operations.count > 0) {
            history->steps.items[kept++] = *step;
        } else {
            history->done -= history->done > kept;
            step_free(step);
        }
    }
    history->steps.count = kept;
    next_revision(editor);
}
