// Duplicating, copying and pasting.
#include "state.h"

static void list_copies(Graft *graft, const ReedNameArray *roots, ReedNameArray *copies) {
    if (copies) {
        copies->count = 0;
        REED_ARRAY_EACH(root, roots) {
            ReedName id = renaming_apply(&graft->renaming, *root);
            REED_ARRAY_PUSH(copies, id);
        }
    }
}

bool reed_edit_duplicate(ReedDocument *document, const ReedName *ids, uint32_t count,
                         ReedNameArray *copies, ReedError *error) {
    if (!begin_on_entities(document, "Duplicate", ids, count, error)) {
        return false;
    }

    ReedNameArray roots = {0};
    reed_document_roots(document, ids, count, &roots);
    const Node *last = roots.count > 0 ? node_find(document, roots.items[roots.count - 1]) : NULL;
    Graft graft = {document, place_for_child(document, last), .keeps_parents = true};

    // Just after the original, even if a child of that stands later in the file than its sibling.
    const Node *next = last ? as_node(last->shown.next_sibling) : NULL;
    if (next && !is_inner(next) && graft.previous->order >= next->order) {
        graft.previous = next->previous_record;
    }

    bool is_allowed =
        !last || last != document->root ||
        reed_error_set(error, NULL, "a prefab has one root, so that has no duplicate");
    if (is_allowed) {
        graft_entities(&graft, document, &roots);
        list_copies(&graft, &roots, copies);
    }

    is_allowed = is_allowed && graft_check(&graft, error);
    graft_free(&graft);
    REED_ARRAY_FREE(&roots);
    return edit_end(document, is_allowed);
}

void reed_edit_copy(const ReedDocument *document, const ReedName *ids, uint32_t count,
                    ReedText *text) {
    ReedNameArray roots = {0};
    reed_document_roots(document, ids, count, &roots);
    Graft graft = {document_create(document->editor, REED_DOCUMENT_SCENE), .keeps_ids = true};
    graft_entities(&graft, document, &roots);

    REED_ARRAY_EACH(root, &roots) {
        ReedAffine place = reed_document_world_transform(document, *root);
        node_put_world_transform(
            node_find(graft.destination, renaming_apply(&graft.renaming, *root)), &place, NULL);
    }
    document_write_canonical(graft.destination, text);

    document_free(graft.destination);
    graft_free(&graft);
    REED_ARRAY_FREE(&roots);
}

static bool paste(ReedDocument *document, const ReedDocument *fragment, const Node *parent,
                  ReedNameArray *copies, ReedError *error) {
    ReedNameArray roots = list_top_level(fragment);
    Graft graft = {document, place_for_child(document, parent), id_of(parent),
                   .renaming.keeping = document};
    graft_entities(&graft, fragment, &roots);
    list_copies(&graft, &roots, copies);

    bool is_pasted = graft_check(&graft, error);
    for (uint32_t i = 0; is_pasted && i < roots.count; i++) {
        ReedAffine place = reed_document_world_transform(fragment, roots.items[i]);
        is_pasted = node_put_world_transform(
            node_find(document, renaming_apply(&graft.renaming, roots.items[i])), &place, error);
    }

    graft_free(&graft);
    REED_ARRAY_FREE(&roots);
    return is_pasted;
}

bool reed_edit_paste(ReedDocument *document, ReedString text, ReedName parent,
                     ReedNameArray *copies, ReedError *error) {
    if (!begin_on_entities(document, "Paste", NULL, 0, error)) {
        return false;
    }

    Node *new_parent;
    ReedDocument *fragment = load_fragment(document->editor, text, REED_LOG_DEBUG, NULL);
    bool is_pasted = fragment && fragment->first_record
                         ? find_parent(document, parent, &new_parent, error) &&
                               paste(document, fragment, new_parent, copies, error)
                         : reed_error_set(error, NULL, "what is to be pasted has no entities");
    document_free(fragment);
    return edit_end(document, is_pasted);
}
