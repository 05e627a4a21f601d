// Documents in a form of a module's own, whose changes are bytes that only it understands.
#include "state.h"

bool custom_apply(const Operation *operation, bool is_undo, ReedError *error) {
    ReedDocument *document = operation->document;
    const ReedDocumentType *type = document->type;
    if (operation->kind == OPERATION_REPLACE) {
        ReedString bytes = reed_bytes_string(is_undo ? operation->before : operation->after);
        void *data = type->load(document->editor, path_of(document), bytes, error);
        if (!data) {
            return false;
        }
        type->free(document->info.custom);
        document->info.custom = data;
    } else if (!type->apply(document->info.custom, reed_bytes_string(operation->after),
                            is_undo != operation->is_reversed, error)) {
        return false;
    }

    document->hash ^= operation->hash_change;
    document->info.revision = next_revision(document->editor);
    return true;
}

/// Takes the operation.
static bool perform(Operation operation, ReedError *error) {
    if (!custom_apply(&operation, false, error)) {
        operation_free(&operation);
        return false;
    }

    operation.document->has_history = true;
    REED_ARRAY_PUSH(operation.document->recording, operation);
    return true;
}

bool custom_change(ReedDocument *document, ReedString change, bool is_reversed, ReedError *error) {
    // The contents are not looked at, so each change leads to a state that no other does.
    return perform((Operation){OPERATION_CUSTOM, .document = document, .after = bytes_copy(change),
                               .is_reversed = is_reversed,
                               .hash_change = reed_random_next(&document->editor->random)},
                   error);
}

bool custom_replace(ReedDocument *document, ReedString bytes, ReedError *error) {
    ReedText before = {0};
    document->type->write(document->info.custom, &before);
    Operation operation = {
        OPERATION_REPLACE, .document = document, .before = bytes_copy(reed_text_string(&before)),
        .after = bytes_copy(bytes),
        .hash_change = document->hash ^ reed_hash_bytes(bytes.text, bytes.length, 0)};
    reed_text_free(&before);
    return perform(operation, error);
}

bool reed_edit_custom(ReedDocument *document, const char *name, ReedString change,
                      ReedError *error) {
    REED_ASSERT(document->type);
    return edit_begin(document, name, error) &&
           edit_end(document, custom_change(document, change, false, error));
}
