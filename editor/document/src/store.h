// How a document is held.
//
// What its file says is a list of records, each an id with entries of JSON text. Nothing there
// depends on a type, so what nothing knows is kept like the rest. Operations change only that.
// The entities that panels see are nodes, which document_settle derives from records and prefabs.
#pragma once

#include "links.h"

#include <reed/arena.h>
#include <reed/editor.h>
#include <reed/json_tree.h>
#include <reed/map.h>

#define NO_NAME ((ReedName){0})

/// The values of an entry that is about a whole component or entity.
#define PRESENT "{}"
#define REMOVED "null"

#define HEXADECIMAL_DIGITS "0123456789abcdef"

/// Of a digit in either letter case.
static inline int hexadecimal_value(char digit) {
    return digit <= '9' ? digit - '0' : reed_lower_case(digit) - 'a' + 10;
}

static inline bool same_name(ReedName a, ReedName b) {
    return a.id == b.id;
}

static inline bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/// `target` is an id in the record's prefab, or empty for the record's own entity. An empty
/// `component` holds the entity's other keys, such as "name". With an empty `field`, the entry says
/// that the file mentions the component or, with no component either, removes the target.
typedef struct Key {
    ReedName target, component, field;
} Key;

typedef REED_ARRAY(Key) Keys;

typedef struct Entry {
    Key key;
    char *value; ///< Canonical JSON, on the heap.
} Entry;

/// Sorted by the ids in their keys.
typedef REED_ARRAY(Entry) Entries;

typedef struct Node Node;
typedef REED_ARRAY(Node *) Nodes;

/// One for each id that a document has ever had. A record is the node of its own entity.
struct Node {
    ReedDocumentEntity shown;
    ReedDocument *document;
    bool exists;

    Node *record;     ///< Whose entries describe it: itself, or the root of its instance.
    ReedName target;  ///< In the keys of those entries.
    uint32_t slot;    ///< Its place in the instance.
    const Node *base; ///< What it inherits from, in the prefab's document.

    // tree.c
    Node *container; ///< The parent, or the document's `top`; null while it is not linked.
    Node *last_child, *previous_sibling;
    Node *cursor; ///< A child near to the last change, to search from.
    ReedName tag;
    bool is_pending, is_unexpanded;

    // preview.c
    bool is_stale;
    ReedEntity preview;

    // For a record.
    Node *previous_record, *next_record;
    uint64_t order; ///< Rises along the list.
    Entries entries;
    struct Prefab *prefab;
    Nodes inner; ///< By slot, from one. Those that are removed are here too.
};

typedef enum OperationKind {
    OPERATION_CREATE,  ///< An empty record, after the record `to`.
    OPERATION_DESTROY, ///< An empty record, which is after `from`.
    OPERATION_PLACE,   ///< Moves a record from after `from` to after `to`.
    OPERATION_SET,     ///< Changes an entry; adds it if `before` is null, removes it if `after` is.
    OPERATION_CUSTOM,  ///< `after` is a change to a custom document.
    OPERATION_REPLACE, ///< `before` and `after` are the whole of a custom document.
    OPERATION_MOVE,    ///< Moves the file `from` to `to`, and has no document.
} OperationKind;

typedef struct Operation {
    OperationKind kind;
    ReedName id, from, to;
    Key key;
    bool relinks;     ///< The move updates references.
    bool is_reversed; ///< Doing it takes the custom change back.
    ReedDocument *document;
    ReedBytes before, after;
    uint64_t hash_change; ///< Of a custom document.
} Operation;

typedef REED_ARRAY(Operation) Operations;

/// A file's bytes, and the hash of the document that they load as. No bytes means no file.
typedef struct Version {
    ReedBytes bytes;
    uint64_t hash;
} Version;

typedef struct Journal {
    ReedHeldFile *file;
    char *path;
    bool is_behind;    ///< It lacks some edit, and must be written anew.
    bool is_flushed;   ///< All of it is on the disk, or on its way there.
    bool is_wanted;    ///< A save of its edits has failed, so it outlasts a headless run.
    double retry_time; ///< After a failure.
} Journal;

struct ReedDocument {
    ReedEditor *editor;
    ReedDocumentInfo info;
    const ReedDocumentType *type; ///< Of a custom one.
    bool is_project;              ///< It is reed.json.

    // store.c
    Node *first_record, *last_record;
    uint32_t record_count;
    ReedMap nodes; ///< By id.
    Nodes all;
    ReedArena arena;
    Entries extras;        ///< Keys at the top of a scene that nothing knows.
    uint64_t hash;         ///< Of the records alone, so equal contents have equal hashes.
    Operations *recording; ///< Where its operations go, or null.

    // references.c
    ReedMap referrer_lists; ///< From an id to a place in `referrers` plus one.
    REED_ARRAY(Nodes) referrers;

    // tree.c
    Node top;
    Node *root; ///< Of a prefab.
    Nodes unexpanded, pending, orphans;
    ReedMap tags;         ///< To a node, which may no longer have the tag.
    uint32_t inner_count; ///< Of all its records together.
    bool has_lost_entities;

    // For one that is open.
    Version saved, original;
    ReedFileInfo stamp;
    ReedName trash; ///< Where its file, or a folder above that, lies while it is deleted.
    bool is_open, has_history, has_recovered_edits;
    bool is_outdated;   ///< The file is not `saved`.
    bool is_unreadable; ///< And cannot be loaded as it is.
    bool overrules;     ///< Its edits were kept over `saved`, which someone else wrote.
    bool has_unsaved_marks;
    bool follows_prefab; ///< An edit of a prefab has changed it, so it is saved with prefabs.
    Journal journal;
};

static inline Node *as_node(const ReedDocumentEntity *entity) {
    return (Node *)entity;
}

static inline bool is_inner(const Node *node) {
    return node->record != node;
}

static inline bool holds_entities(const ReedDocument *document) {
    return document->info.kind <= REED_DOCUMENT_PREFAB;
}

/// How many entities a game makes of it, counting those that overrides remove.
static inline uint64_t document_slot_count(const ReedDocument *document) {
    return (uint64_t)document->record_count + document->inner_count;
}

static inline ReedName id_of(const Node *node) {
    return node ? node->shown.id : NO_NAME;
}

static inline Key key_of(const Node *node, ReedName component, ReedName field) {
    return (Key){node->target, component, field};
}

/// Whether it is that one of an entity's own keys, such as "parent".
static inline bool is_own_key(Key key, const char *name) {
    return key.component.id == 0 && strcmp(reed_name_text(key.field), name) == 0;
}

// store.c

ReedDocument *document_create(ReedEditor *editor, ReedDocumentKind kind);
void document_free(ReedDocument *document);

/// The node of an id, whether or not it exists; made if need be.
Node *node_for(ReedDocument *document, ReedName id);

/// Each is null unless there is such an entity, or record, now.
Node *node_find(const ReedDocument *document, ReedName id);
Node *record_find(const ReedDocument *document, ReedName id);

/// The id of `inner` inside the instance `root`; `root` itself for an empty one.
ReedName join_ids(ReedName root, ReedName inner);

/// The order of entries.
bool key_precedes(Key a, Key b);

/// Null when there is none.
const char *entry_get(const Node *record, Key key);

/// Valid until the record changes.
typedef struct EntryRange {
    const Entry *items;
    uint32_t count;
} EntryRange;

/// The node's own entries: those of one component, and all.
EntryRange entries_of(const Node *node, ReedName component);
EntryRange entries_of_target(const Node *node);

/// These make the operations. A null `previous` is the start of the file, and a null `value`, which
/// is copied, removes the entry.
Node *record_create(ReedDocument *document, ReedName id, const Node *previous);
void record_destroy(Node *record);
void record_place(Node *record, const Node *previous);
void entry_set(Node *record, Key key, const char *value);

/// Removes the entries of a target, or of one component of it unless that is null.
void entries_remove(Node *record, ReedName target, const ReedName *component);

/// Repeats or takes back one of the first four kinds. What does not fit is left undone.
void store_apply(const Operation *operation, bool is_undo);

void operation_free(Operation *operation);

/// Gives `document` the records of `model`, by as few operations as it readily can.
void document_become(ReedDocument *document, const ReedDocument *model);

// tree.c

/// Notes that the node's values have changed; that its place, name or existence may have; and that
/// the record's instance must be made again.
void node_touch(Node *node);
void node_pend(Node *node);
void record_unexpand(Node *record);

/// Brings the nodes up to date with the records.
void document_settle(ReedDocument *document);

/// For qsort, over pointers to nodes: the order of the file.
int compare_node_orders(const void *a, const void *b);

/// Appends `root` and its descendants, depth first.
void list_subtree(const Node *root, Nodes *nodes);

bool node_is_within(const Node *node, const Node *ancestor);

/// Null when no entity has it.
Node *node_tagged(const ReedDocument *document, ReedName tag);

// values.c

typedef enum ValueStyle {
    STYLE_CANONICAL,
    STYLE_AS_SPELT,   ///< Members that the spelling has stay, even at their defaults.
    STYLE_FOR_SCRIPT, ///< Every member, and vectors in the form that Lua takes for its own.
} ValueStyle;

/// Reads JSON over the value of a field.
bool value_parse(const ReedField *field, ReedString json, void *value, ReedError *error);

/// The value as text on the heap. A struct has the members that differ from `base`, or all if that
/// is null. Degrees, hex colours and unknown members are taken over from `spelling`, an earlier
/// text or null, where they still hold.
char *value_format(const ReedField *field, const void *value, const void *base,
                   const char *spelling, ValueStyle style);

/// Any JSON in canonical layout, on the heap; null after a syntax error. Where `field`
/// describes them, Lua's vectors and empty tables become arrays.
char *value_tidy(const ReedField *field, ReedString json, ReedError *error);
char *value_tidy_tree(const ReedField *field, const ReedJsonValue *tree, ReedString source);

/// The field that describes a member or an item of `field`; one of the opaque kind if none does.
ReedField value_part(const ReedField *field, const char *key);

/// A struct with its defaults, on the heap.
void *value_create(const ReedType *type);

static inline ReedField whole_field(const ReedType *type) {
    return (ReedField){type->name, .kind = REED_KIND_STRUCT, .type = type, .size = type->size};
}

// layers.c

/// What describes a key. Either may be null, when nothing knows it.
typedef struct Description {
    const ReedType *type;
    const ReedField *field;
} Description;

/// The component, or the section of reed.json, that a file calls `name`.
const ReedType *document_find_type(const ReedDocument *document, ReedString name);
Description document_describe(const ReedDocument *document, ReedString component, ReedString field);
Description key_describe(const ReedDocument *document, Key key);

/// What keys call the type: nothing, for those that hold an entity's or a file's own keys.
ReedName component_of(const ReedDocument *document, const ReedType *type);

bool node_has(const Node *node, ReedName component);
bool node_inherits(const Node *node, ReedName component);

/// Fills a struct with what the node has, and with what it would have with no entries of its own.
void node_read(const Node *node, const ReedType *type, void *value);
void node_read_inherited(const Node *node, const ReedType *type, void *value);

/// Turns an id in the prefab of `record` into that of the instance's entity.
ReedName into_instance(const Node *record, ReedName id);

/// The id that it is to be under, which may be no entity's.
ReedName node_parent_id(const Node *node);

/// Appends the keys that the node or any of its bases states, each once, without their targets.
void node_list_keys(const Node *node, Keys *keys);

/// A field as the node has it, on the heap; null when nothing knows or states it.
char *node_format(const Node *node, Key key, ValueStyle style);

/// These make the node's entries say as little as gives it the value.
void node_put(Node *node, Description description, const void *value, const char *spelling);
void node_put_json(Node *node, Key key, const char *json);
void node_put_parent(Node *node, ReedName parent);
void node_reset(Node *node, Key key);
void node_add_component(Node *node, ReedName component);
void node_remove_component(Node *node, ReedName component);

/// A component that the entity has anyway is mentioned only for the sake of its fields.
void node_tidy_mention(Node *node, ReedName component);

bool node_is_disabled(const Node *node, ReedName component);

/// Also takes components that the node lacks off the list, which a file may not have there.
void node_set_disabled(Node *node, ReedName component, bool is_disabled);

// references.c

/// Notes what an entry that was just set refers to.
void references_note(Node *record, const Entry *entry);

/// Says what becomes of ids.
typedef struct Renaming {
    ReedMap ids;                 ///< To the new id plus one, which for none is one.
    const ReedDocument *keeping; ///< Others stay if this has them or is null, and are else cleared.
    bool keeps_none;
    ReedName missing; ///< One that was cleared for that reason.
} Renaming;

static inline void renaming_add(Renaming *renaming, ReedName from, ReedName to) {
    reed_map_set(&renaming->ids, from.id, (uint64_t)to.id + 1);
}

ReedName renaming_apply(Renaming *renaming, ReedName id);

/// The same, as a ReedEntityMapping.
ReedEntity rename_reference(void *renaming, ReedEntity reference);

/// An entry's value with its references renamed, on the heap.
char *references_rename(const ReedDocument *document, Key key, const char *json,
                        Renaming *renaming);

/// Renames every reference, parents aside, that the document has to one of the renaming's ids.
void references_retarget(ReedDocument *document, Renaming *renaming);

// load.c

/// Fills an empty document. Values that are wrong or unknown are kept, and told of by `level`:
/// not at all for REED_LOG_DEBUG, in the log for REED_LOG_WARNING, by failing for REED_LOG_ERROR.
bool document_load(ReedDocument *document, ReedString bytes, ReedLogLevel level, ReedError *error);

/// A new document of the same kind and path, loaded from a file's bytes; empty if their text is
/// null. Null on failure.
ReedDocument *document_load_like(const ReedDocument *document, ReedString bytes, ReedLogLevel level,
                                 ReedError *error);

/// Names the entities that are shown at the top level because they cannot be where they say.
void warn_of_orphans(const ReedDocument *document);

// reading.c

/// As node_format, or the whole component for a key with no field. Null when the node lacks it.
char *node_describe(const Node *node, Key key, ValueStyle style);

// write.c

/// Appends the document in canonical form, even if its file has the same in another.
void document_write_canonical(const ReedDocument *document, ReedText *text);

/// Appends the document, less whatever would keep a game from loading it.
void document_write_for_play(const ReedDocument *document, ReedText *text);
