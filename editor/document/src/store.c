// Records and their entries, and the operations that change them.
#include "state.h"

/// Between the orders of records that are added at the end.
#define ORDER_STEP ((uint64_t)1 << 32)

ReedDocument *document_create(ReedEditor *editor, ReedDocumentKind kind) {
    ReedDocument *document = REED_NEW(ReedDocument);
    document->editor = editor;
    document->info.kind = kind;
    document->info.revision = document->info.tree_revision = editor->revision;
    return document;
}

static void free_entries(Entries *entries) {
    REED_ARRAY_EACH(entry, entries) {
        reed_free(entry->value);
    }
    REED_ARRAY_FREE(entries);
}

void document_free(ReedDocument *document) {
    if (!document) {
        return;
    }
    if (document->info.custom) {
        document->type->free(document->info.custom);
    }

    REED_ARRAY_EACH(node, &document->all) {
        free_entries(&(*node)->entries);
        REED_ARRAY_FREE(&(*node)->inner);
    }
    REED_ARRAY_EACH(list, &document->referrers) {
        REED_ARRAY_FREE(list);
    }

    free_entries(&document->extras);
    REED_ARRAY_FREE(&document->all);
    REED_ARRAY_FREE(&document->referrers);
    REED_ARRAY_FREE(&document->unexpanded);
    REED_ARRAY_FREE(&document->pending);
    REED_ARRAY_FREE(&document->orphans);
    reed_map_free(&document->nodes);
    reed_map_free(&document->referrer_lists);
    reed_map_free(&document->tags);
    reed_arena_free(&document->arena);
    reed_free(document->saved.bytes.data);
    reed_free(document->original.bytes.data);
    reed_free(document);
}

Node *node_for(ReedDocument *document, ReedName id) {
    Node *node = reed_map_get_pointer(&document->nodes, id.id);
    if (!node) {
        node = REED_ARENA_NEW(&document->arena, Node, 1);
        node->shown.id = id;
        node->document = document;
        node->record = node;
        reed_map_set_pointer(&document->nodes, id.id, node);
        REED_ARRAY_PUSH(&document->all, node);
    }
    return node;
}

Node *node_find(const ReedDocument *document, ReedName id) {
    Node *node = reed_map_get_pointer(&document->nodes, id.id);
    return node && node->exists ? node : NULL;
}

Node *record_find(const ReedDocument *document, ReedName id) {
    Node *node = node_find(document, id);
    return node && !is_inner(node) ? node : NULL;
}

ReedName join_ids(ReedName root, ReedName inner) {
    if (inner.id == 0) {
        return root;
    }

    ReedText text = {0};
    reed_text_append(&text, reed_name_string(root));
    reed_text_add(&text, "/");
    reed_text_append(&text, reed_name_string(inner));
    ReedName id = reed_name_intern(reed_text_string(&text));
    reed_text_free(&text);
    return id;
}

bool key_precedes(Key a, Key b) {
    if (a.target.id != b.target.id) {
        return a.target.id < b.target.id;
    }
    return a.component.id != b.component.id ? a.component.id < b.component.id
                                            : a.field.id < b.field.id;
}

/// The place of the first entry that does not precede `key`.
static uint32_t search(const Entries *entries, Key key) {
    uint32_t low = 0;
    for (uint32_t high = entries->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (key_precedes(entries->items[middle].key, key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_at(const Entries *entries, uint32_t place, Key key) {
    return place < entries->count && !key_precedes(key, entries->items[place].key);
}

const char *entry_get(const Node *record, Key key) {
    uint32_t place = search(&record->entries, key);
    return is_at(&record->entries, place, key) ? record->entries.items[place].value : NULL;
}

/// A null `component` stands for all.
static EntryRange find_range(const Node *record, ReedName target, const ReedName *component) {
    ReedName last = {UINT32_MAX};
    uint32_t first = search(&record->entries, (Key){target, component ? *component : NO_NAME});
    uint32_t end = search(&record->entries, (Key){target, component ? *component : last, last});
    return (EntryRange){end > first ? record->entries.items + first : NULL, end - first};
}

EntryRange entries_of(const Node *node, ReedName component) {
    return find_range(node->record, node->target, &component);
}

EntryRange entries_of_target(const Node *node) {
    return find_range(node->record, node->target, NULL);
}

static uint64_t hash_entry(const Node *record, const Entry *entry) {
    uint64_t seed = reed_hash_bytes(&entry->key, sizeof entry->key, record->shown.id.id);
    return reed_hash_integer(reed_hash_bytes(entry->value, strlen(entry->value), seed));
}

/// The order of the file counts as each record's link to the one before.
static uint64_t hash_link(const Node *record) {
    return record ? reed_hash_integer((uint64_t)id_of(record->previous_record).id << 32 |
                                      record->shown.id.id)
                  : 0;
}

/// Spreads out the fewest records that leave the gap after `low` roomy, which on average is few.
static void assign_order(Node *record) {
    uint64_t low = record->previous_record ? record->previous_record->order : 0;
    uint64_t count = 1;
    const Node *end = record->next_record;
    while (end && end->order - low <= (count + 1) * (count + 1)) {
        end = end->next_record;
        count++;
    }

    uint64_t step = end ? (end->order - low) / (count + 1) : ORDER_STEP;
    for (; record != end; record = record->next_record) {
        record->order = low += step;
    }
}

static void pend_with_inner(Node *record) {
    node_pend(record);
    REED_ARRAY_EACH(node, &record->inner) {
        node_pend(*node);
    }
}

static void link_record(Node *record, Node *previous) {
    ReedDocument *document = record->document;
    Node **forward = previous ? &previous->next_record : &document->first_record;
    Node *next = *forward;
    document->hash -= hash_link(next);

    record->previous_record = previous;
    record->next_record = next;
    *forward = record;
    *(next ? &next->previous_record : &document->last_record) = record;

    document->hash += hash_link(record) + hash_link(next);
    assign_order(record);
    pend_with_inner(record);
}

static void unlink_record(Node *record) {
    ReedDocument *document = record->document;
    Node *previous = record->previous_record;
    Node *next = record->next_record;
    document->hash -= hash_link(record) + hash_link(next);

    *(previous ? &previous->next_record : &document->first_record) = next;
    *(next ? &next->previous_record : &document->last_record) = previous;
    document->hash += hash_link(next);
}

/// Gives the live project one setting alone, so that those from the command line stay.
static void follow_setting(const Node *record, Key key) {
    Description known = key_describe(record->document, key);
    if (known.field) {
        char *value = value_create(known.type);
        char *live = reed_project_settings(record->document->editor->project, known.type);
        node_read(record, known.type, value);
        memcpy(live + known.field->offset, value + known.field->offset, known.field->size);
        reed_free(value);
    }
}

static void note_change(Node *record, Key key) {
    Node *node = key.target.id == 0
                     ? record
                     : node_find(record->document, join_ids(record->shown.id, key.target));
    if (node) {
        (key.component.id == 0 ? node_pend : node_touch)(node);
    }

    // Which of an instance's entities exist depends on its prefab, its removals and its parents.
    const char *field = reed_name_text(key.field);
    bool is_structural = key.target.id == 0 ? strcmp(field, "prefab") == 0
                                            : key.field.id == 0 || strcmp(field, "parent") == 0;
    if (key.component.id == 0 && is_structural && holds_entities(record->document)) {
        record_unexpand(record);
    }

    record->document->info.revision = next_revision(record->document->editor);
    if (record->document->is_project && record->document->is_open) {
        follow_setting(record, key);
    }
}

static void put_entry(Node *record, Key key, const char *value) {
    Entries *entries = &record->entries;
    uint32_t place = search(entries, key);
    char *copy = value ? reed_duplicate(reed_string(value)) : NULL;

    if (is_at(entries, place, key)) {
        Entry *old = &entries->items[place];
        record->document->hash -= hash_entry(record, old);
        reed_free(old->value);
        memmove(old, old + 1, (--entries->count - place) * sizeof(Entry));
    }

    if (copy) {
        REED_ARRAY_PUSH(entries, (Entry){0});
        Entry *entry = &entries->items[place];
        memmove(entry + 1, entry, (entries->count - 1 - place) * sizeof(Entry));
        *entry = (Entry){key, copy};
        record->document->hash += hash_entry(record, entry);
        references_note(record, entry);
    }
    note_change(record, key);
}

static Node *add_record(ReedDocument *document, ReedName id, Node *previous) {
    Node *record = node_for(document, id);
    document->info.entity_count += !record->exists;
    document->record_count++;
    record->exists = true;
    record->record = record;
    record->target = record->shown.instance = NO_NAME;
    record->slot = 0;
    record->base = NULL;
    link_record(record, previous);
    return record;
}

static void remove_record(Node *record) {
    while (record->entries.count > 0) {
        put_entry(record, record->entries.items[record->entries.count - 1].key, NULL);
    }

    unlink_record(record);
    record->exists = false;
    record->document->record_count--;
    record->document->info.entity_count--;
    node_pend(record);
}

static void move_record(Node *record, Node *previous) {
    if (record != previous) {
        unlink_record(record);
        link_record(record, previous);
    }
}

static void remember(ReedDocument *document, Operation operation) {
    operation.document = document;
    if (document->recording) {
        document->has_history = true;
        REED_ARRAY_PUSH(document->recording, operation);
    }
}

Node *record_create(ReedDocument *document, ReedName id, const Node *previous) {
    REED_ASSERT(!record_find(document, id));
    remember(document, (Operation){OPERATION_CREATE, id, .to = id_of(previous)});
    return add_record(document, id, (Node *)previous);
}

void record_destroy(Node *record) {
    while (record->entries.count > 0) {
        entry_set(record, record->entries.items[record->entries.count - 1].key, NULL);
    }

    remember(record->document,
             (Operation){OPERATION_DESTROY, id_of(record), id_of(record->previous_record)});
    remove_record(record);
}

void record_place(Node *record, const Node *previous) {
    if (previous != record && previous != record->previous_record) {
        remember(record->document, (Operation){OPERATION_PLACE, id_of(record),
                                               id_of(record->previous_record), id_of(previous)});
        move_record(record, (Node *)previous);
    }
}

static ReedBytes copy_value(const char *value) {
    return value ? bytes_copy(reed_string(value)) : (ReedBytes){0};
}

void entry_set(Node *record, Key key, const char *value) {
    const char *old = entry_get(record, key);
    if (same_text(old, value)) {
        return;
    }

    if (record->document->recording) {
        remember(record->document,
                 (Operation){OPERATION_SET, id_of(record), .key = key, .before = copy_value(old),
                             .after = copy_value(value)});
    }
    put_entry(record, key, value);
}

void entries_remove(Node *record, ReedName target, const ReedName *component) {
    for (EntryRange range = find_range(record, target, component);
         range.items && range.count > 0;) {
        entry_set(record, range.items[--range.count].key, NULL);
    }
}

void store_apply(const Operation *operation, bool is_undo) {
    ReedDocument *document = operation->document;
    Node *record = record_find(document, operation->id);
    Node *previous = record_find(document, is_undo ? operation->from : operation->to);

    if (operation->kind == (is_undo ? OPERATION_DESTROY : OPERATION_CREATE)) {
        if (!record) {
            add_record(document, operation->id, previous);
        }
    } else if (record && operation->kind == OPERATION_SET) {
        put_entry(record, operation->key, (is_undo ? operation->before : operation->after).data);
    } else if (record && operation->kind == OPERATION_PLACE) {
        move_record(record, previous);
    } else if (record) {
        remove_record(record);
    }
}

void operation_free(Operation *operation) {
    reed_free(operation->before.data);
    reed_free(operation->after.data);
}

static void take_entries(Node *record, const Node *model) {
    for (uint32_t i = record->entries.count; i-- > 0;) {
        if (!entry_get(model, record->entries.items[i].key)) {
            entry_set(record, record->entries.items[i].key, NULL);
        }
    }
    REED_ARRAY_EACH(entry, &model->entries) {
        entry_set(record, entry->key, entry->value);
    }
}

void document_become(ReedDocument *document, const ReedDocument *model) {
    for (Node *record = document->first_record, *next; record; record = next) {
        next = record->next_record;
        if (!record_find(model, id_of(record))) {
            record_destroy(record);
        }
    }

    const Node *previous = NULL;
    for (const Node *wanted = model->first_record; wanted; wanted = wanted->next_record) {
        Node *record = record_find(document, id_of(wanted));
        record = record ? record : record_create(document, id_of(wanted), previous);
        record_place(record, previous);
        take_entries(record, wanted);
        previous = record;
    }

    free_entries(&document->extras);
    REED_ARRAY_EACH(entry, &model->extras) {
        REED_ARRAY_PUSH(&document->extras, (Entry){entry->key, copy_value(entry->value).data});
    }
}
