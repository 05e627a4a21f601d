// Making and unpacking prefab instances, and moving overrides into their prefabs.
#include "state.h"

/// Entities as they were, for giving their values to those that take their places.
typedef struct Snapshot {
    ReedDocument *document;
    Renaming ids; ///< From the originals to those here.
} Snapshot;

static Snapshot take_snapshot(const ReedDocument *document, ReedName root, const Node *unpacked) {
    Graft graft = {document_create(document->editor, REED_DOCUMENT_SCENE), .keeps_parents = true,
                   .keeps_ids = true, .unpacked = unpacked};
    graft_entities(&graft, document, &(ReedNameArray){&root, 1});
    REED_ARRAY_FREE(&graft.records);
    return (Snapshot){graft.destination, graft.renaming};
}

static void snapshot_free(Snapshot *snapshot) {
    document_free(snapshot->document);
    reed_map_free(&snapshot->ids.ids);
}

/// Destroys the records at and below `root`, and gives the one that was before its own.
static const Node *destroy_records(Node *root) {
    Nodes nodes = {0};
    list_subtree(root, &nodes);
    for (uint32_t i = nodes.count; i-- > 1;) {
        if (!is_inner(nodes.items[i])) {
            record_destroy(nodes.items[i]);
        }
    }
    REED_ARRAY_FREE(&nodes);

    const Node *previous = root->previous_record;
    record_destroy(root);
    document_settle(root->document);
    return previous;
}

static Node *find_record(const ReedDocument *document, ReedName id, const char *action,
                         ReedError *error) {
    Node *node = edit_find(document, id, error);
    if (node && is_inner(node)) {
        reed_error_set(error, NULL,
                       "cannot %s \"%s\", which is inside a prefab instance; unpack \"%s\" first",
                       action, node_label(node), node_label(node->record));
        return NULL;
    }
    return node;
}

static bool unpack(Node *record, ReedError *error) {
    ReedDocument *document = record->document;
    ReedName id = id_of(record);
    if (!record->base) {
        return reed_error_set(error, NULL, "\"%s\" %s", node_label(record),
                              record->prefab ? "has a prefab that cannot be read"
                                             : "is not a prefab instance");
    }

    Snapshot snapshot = take_snapshot(document, id, record);
    Graft graft = {document, destroy_records(record), .keeps_parents = true, .keeps_ids = true};
    graft_entities(&graft, snapshot.document, &(ReedNameArray){&id, 1});
    rename_everywhere(document, &snapshot.ids);

    graft_free(&graft);
    snapshot_free(&snapshot);
    return true;
}

bool reed_edit_unpack(ReedDocument *document, ReedName id, ReedError *error) {
    Node *record = find_record(document, id, "unpack", error);
    return record && edit_begin(document, "Unpack Prefab", error) &&
           edit_end(document, unpack(record, error));
}

/// The snapshot's entities have gone into the prefab of `instance`, under the ids that `moved`
/// gives. Points references at their successors, and overrides what the prefab could not hold.
static void succeed(Node *instance, const Snapshot *snapshot, Renaming *moved) {
    ReedDocument *document = instance->document;
    Renaming successors = {0};
    REED_ARRAY_EACH(model, &snapshot->document->all) {
        ReedName in_prefab = renaming_apply(moved, id_of(*model));
        renaming_add(&successors, id_of(*model), into_instance(instance, in_prefab));
    }

    REED_ARRAY_EACH(model, &snapshot->document->all) {
        Node *node = node_find(document, renaming_apply(&successors, id_of(*model)));
        if (node && (*model)->exists) {
            node_copy_values(node, *model, &successors);
        }
    }
    rename_everywhere(document, &successors);
    reed_map_free(&successors.ids);
}

static bool write_prefab(Graft *graft, const ReedDocument *document, ReedName root, ReedName path,
                         ReedError *error) {
    graft_entities(graft, document, &(ReedNameArray){&root, 1});
    const ReedType *transform = REED_TYPE(ReedTransform);
    Description position = {transform, reed_type_find_field(transform, reed_string("position"))};
    node_put(graft->destination->root, position, &(ReedVec3){0}, NULL);

    ReedText text = {0};
    document_write_canonical(graft->destination, &text);
    bool is_written =
        graft_check(graft, error) && reed_editor_create_file(document->editor, reed_name_text(path),
                                                             reed_text_string(&text), error);
    reed_text_free(&text);
    return is_written;
}

static bool make_prefab(Node *root, ReedName path, ReedError *error) {
    ReedDocument *document = root->document;
    ReedName id = id_of(root);
    ReedName parent = node_parent_id(root);
    Graft graft = {document_create(document->editor, REED_DOCUMENT_PREFAB), .keeps_ids = true};
    graft.destination->info.path = path;
    graft.renaming.keeps_none = true;

    bool is_written = write_prefab(&graft, document, id, path, error);
    if (is_written) {
        Snapshot snapshot = take_snapshot(document, id, NULL);
        Node *instance = record_create(document, id, destroy_records(root));
        node_put(instance, document_describe(document, reed_string(""), reed_string("prefab")),
                 &path, NULL);
        document_settle(document);
        node_put_parent(instance, parent);
        succeed(instance, &snapshot, &graft.renaming);
        snapshot_free(&snapshot);
    }

    document_free(graft.destination);
    graft_free(&graft);
    return is_written;
}

ReedName reed_edit_make_prefab(ReedDocument *document, const ReedName *ids, uint32_t count,
                               const char *path, ReedError *error) {
    ReedName located;
    if (!editor_locate_new(document->editor, path, REED_DOCUMENT_PREFAB, &located, error) ||
        !begin_on_entities(document, "Make Prefab", ids, count, error)) {
        return NO_NAME;
    }

    ReedNameArray roots = {0};
    reed_document_roots(document, ids, count, &roots);
    const char *file = reed_path_name(reed_name_text(located));
    ReedName id = roots.count == 1 ? roots.items[0]
                                   : edit_group(document, ids, count,
                                                (ReedString){file, strcspn(file, ".")}, error);
    REED_ARRAY_FREE(&roots);

    Node *root = id.id != 0 ? find_record(document, id, "make a prefab of", error) : NULL;
    return edit_end(document, root && make_prefab(root, located, error)) ? id : NO_NAME;
}

/// The applying of overrides to one instance's prefab.
typedef struct Applying {
    Node *instance;
    ReedDocument *prefab;
    Renaming outwards; ///< From the instance's entities to the prefab's.
} Applying;

static void map_outwards(Applying *applying) {
    const Node *instance = applying->instance;
    applying->outwards.keeps_none = true;
    renaming_add(&applying->outwards, id_of(instance), id_of(instance->base));
    REED_ARRAY_EACH(node, &instance->inner) {
        renaming_add(&applying->outwards, (*node)->shown.id, (*node)->target);
    }
}

static Node *counterpart(Applying *applying, ReedName id) {
    return node_find(applying->prefab, renaming_apply(&applying->outwards, id));
}

static void follow_prefab(Applying *applying) {
    document_settle(applying->prefab);
    prefabs_refresh(applying->prefab->editor, CHECK_HIDDEN_EDITS);
}

static bool apply_entity(Applying *applying, Node *added, ReedError *error) {
    ReedName id = id_of(added);
    Node *parent = counterpart(applying, node_parent_id(added));
    Graft graft = {applying->prefab,   place_for_child(applying->prefab, parent),
                   id_of(parent),      .keeps_ids = true,
                   .drops_tags = true, .renaming = applying->outwards};
    graft_entities(&graft, added->document, &(ReedNameArray){&id, 1});
    applying->outwards = graft.renaming;

    bool is_allowed = graft_check(&graft, error);
    REED_ARRAY_FREE(&graft.records);
    if (is_allowed) {
        Snapshot snapshot = take_snapshot(added->document, id, NULL);
        destroy_records(added);

        // The snapshot's nodes point into the prefabs that its own instances use, and those stay.
        follow_prefab(applying);
        succeed(applying->instance, &snapshot, &applying->outwards);
        snapshot_free(&snapshot);
    }
    return is_allowed;
}

/// Gives the prefab some of a node's values. Those that refer out of the instance stay overrides.
static void apply_values(Applying *applying, Node *node, Node *target, Key chosen) {
    Keys keys = {0};
    node_list_keys(node, &keys);
    REED_ARRAY_REMOVE_IF(key, &keys,
                         !same_name(key->component, chosen.component) ||
                             (chosen.field.id != 0 && !same_name(key->field, chosen.field)));

    REED_ARRAY_EACH(key, &keys) {
        node_copy_key(target, node, *key, &applying->outwards);
    }
    if (chosen.component.id == 0) {
        document_settle(applying->prefab);
        node_put_parent(target, node_parent_id(target));
        node_set_disabled(target, NO_NAME, false);
    }

    follow_prefab(applying);
    REED_ARRAY_EACH(key, &keys) {
        node_copy_key(node, node, *key, &(Renaming){0});
    }
    node_tidy_mention(node, chosen.component);
    REED_ARRAY_FREE(&keys);
}

static bool apply_override(Applying *applying, const ReedOverride *override, ReedError *error) {
    Node *node = node_find(applying->instance->document, override->id);
    Node *target = counterpart(applying, override->id);
    Key key = override_key(override);
    if (override->kind == REED_OVERRIDE_ADDED_ENTITY) {
        return !node || apply_entity(applying, node, error);
    }
    if (override->kind == REED_OVERRIDE_REMOVED_ENTITY && target) {
        ReedName id = id_of(target);
        return reed_edit_delete(applying->prefab, &id, 1, error);
    }
    // A tag names one entity, which every instance could not be.
    if (!node || !target || is_own_key(key, "tag")) {
        return true;
    }

    if (override->kind == REED_OVERRIDE_REMOVED_COMPONENT) {
        node_remove_component(target, key.component);
        follow_prefab(applying);
        entries_remove(node->record, node->target, &key.component);
    } else {
        apply_values(applying, node, target, key);
    }
    return true;
}

static bool apply_one(ReedDocument *document, const ReedOverride *override, ReedError *error) {
    Node *instance = override_instance(document, override);
    if (!instance || override->kind == REED_OVERRIDE_UNUSED) {
        return true;
    }

    Applying applying = {
        instance,
        reed_editor_open_file(document->editor, reed_name_text(instance->shown.prefab), error)};
    if (!applying.prefab || !holds_entities(applying.prefab) ||
        !edit_begin(applying.prefab, "Apply", error)) {
        return applying.prefab && !holds_entities(applying.prefab)
                   ? reed_error_set(error, path_of(applying.prefab), "this is no *.prefab.json")
                   : false;
    }

    map_outwards(&applying);
    bool is_applied = edit_end(applying.prefab, apply_override(&applying, override, error));
    reed_map_free(&applying.outwards.ids);
    return is_applied;
}

/// New entities and components come first, since other overrides may refer to them, and removed
/// entities last, since others may be moved out of them.
static uint32_t turn_of(ReedOverrideKind kind) {
    return kind == REED_OVERRIDE_ADDED_ENTITY      ? 0
           : kind == REED_OVERRIDE_ADDED_COMPONENT ? 1
           : kind == REED_OVERRIDE_REMOVED_ENTITY  ? 3
                                                   : 2;
}

bool reed_edit_apply(ReedDocument *document, const ReedOverride *overrides, uint32_t count,
                     ReedError *error) {
    if (!edit_begin(document, "Apply to Prefab", error)) {
        return false;
    }

    prefabs_refresh(document->editor, CHECK_FILES);
    bool is_applied = true;
    for (uint32_t turn = 0; turn <= turn_of(REED_OVERRIDE_REMOVED_ENTITY); turn++) {
        for (uint32_t i = 0; is_applied && i < count; i++) {
            is_applied =
                turn_of(overrides[i].kind) != turn || apply_one(document, &overrides[i], error);
        }
    }
    return edit_end(document, is_applied);
}
