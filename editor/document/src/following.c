// Modules that join an editor once it runs: those that start late, and those that are swapped.
#include "state.h"

#include <reed/swap.h>

typedef void DocumentVisitor(ReedDocument *document, ReedSwap *swap);

static void visit_documents(ReedEditor *editor, DocumentVisitor *visit, ReedSwap *swap) {
    REED_ARRAY_EACH(document, &editor->documents) {
        visit(*document, swap);
    }
    REED_ARRAY_EACH(document, &editor->trashed) {
        visit(*document, swap);
    }
}

static bool has_extension(const ReedEditor *editor, const ReedEditorExtension *service) {
    REED_ARRAY_EACH(extension, &editor->extensions) {
        if (extension->service == service) {
            return true;
        }
    }
    return false;
}

void extensions_create(ReedEditor *editor) {
    editor->host_revision = reed_host_revision(editor->host);
    REED_SERVICE_EACH(ReedEditorExtension, service, editor->host, REED_EDITOR_EXTENSION_SERVICE) {
        if (has_extension(editor, service)) {
            continue;
        }

        Extension extension = {service, service->create ? service->create(editor) : NULL};
        REED_ARRAY_PUSH(&editor->extensions, extension);
        if (service->functions) {
            scripting_free(editor);
        }
    }
}

static bool extension_is_going(const ReedSwap *swap, const ReedEditorExtension *service) {
    return REED_SWAP_DROPS(swap, service, service->create, service->destroy, service->functions);
}

static void destroy_extensions(ReedEditor *editor, const ReedSwap *swap) {
    for (uint32_t i = editor->extensions.count; i-- > 0;) {
        Extension extension = editor->extensions.items[i];
        if (!extension_is_going(swap, extension.service)) {
            continue;
        }

        if (extension.service->functions) {
            scripting_free(editor);
        }
        if (extension.service->destroy) {
            extension.service->destroy(extension.state);
        }
        REED_ARRAY_REMOVE_IF(other, &editor->extensions, other->service == extension.service);
    }
}

/// A custom document waits for its new type as the bytes that it would be saved as.
static void put_away(ReedDocument *document, ReedSwap *swap) {
    const ReedDocumentType *type = document->type;
    if (!type || !REED_SWAP_DROPS(swap, type, type->load)) {
        return;
    }

    if (!reed_swap_kept(swap, document, 0)) {
        ReedText text = {0};
        type->write(document->info.custom, &text);
        ReedString *kept = reed_swap_keep(swap, document, 0, sizeof *kept + text.length + 1);
        *kept =
            (ReedString){memcpy(kept + 1, reed_text_string(&text).text, text.length), text.length};
        reed_text_free(&text);
    }
    type->free(document->info.custom);
    document->type = NULL;
    document->info.custom = NULL;
}

static bool take_up(ReedDocument *document, const ReedSwap *swap, ReedError *error) {
    const ReedString *bytes = reed_swap_kept(swap, document, 0);
    if (!bytes) {
        return true;
    }

    const ReedDocumentType *type = find_document_type(document->editor, path_of(document));
    if (!type) {
        return reed_error_set(error, path_of(document),
                              "it is open, and the new code has no document type for it");
    }
    document->info.custom = type->load(document->editor, path_of(document), *bytes, error);
    document->type = document->info.custom ? type : NULL;
    return document->type != NULL;
}

static void leave(void *self, ReedSwap *swap) {
    ReedEditor *editor = self;
    destroy_extensions(editor, swap);
    REED_ARRAY_REMOVE_IF(command, &editor->commands,
                         REED_SWAP_DROPS(swap, command->name, command->title, command->run));
    visit_documents(editor, put_away, swap);
}

static void retype_form(ReedDocument *document, ReedSwap *swap) {
    if (document->info.form) {
        document->info.form = reed_swap_successor(swap, document->info.form);
    }
}

static void retype(void *self, ReedSwap *swap) {
    ReedEditor *editor = self;
    visit_documents(editor, retype_form, swap);
    components_list(editor);
}

static bool join(void *self, ReedSwap *swap, ReedError *error) {
    ReedEditor *editor = self;
    bool succeeded = true;
    REED_ARRAY_EACH(document, &editor->documents) {
        succeeded &= take_up(*document, swap, error);
    }
    REED_ARRAY_EACH(document, &editor->trashed) {
        succeeded &= take_up(*document, swap, error);
    }

    components_list(editor);
    if (succeeded) {
        former_names_update(editor);
    }
    components_announce(editor);
    extensions_create(editor);
    return succeeded;
}

void editor_follow_host(ReedEditor *editor) {
    reed_host_follow(editor->host,
                     &(ReedFollower){editor, REED_FOLLOWER_EDITOR, leave, retype, join});
}

void reed_editor_poll(ReedEditor *editor) {
    if (reed_editor_is_in_transaction(editor) || editor->is_in_script) {
        return;
    }

    reed_host_poll(editor->host);
    if (editor->host_revision != reed_host_revision(editor->host)) {
        extensions_create(editor);
    }
}
