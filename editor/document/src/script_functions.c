#include "script_functions.h"

#include "state.h"

#include <reed/unicode.h>

/// Takes text from the heap, and keeps it until the next call.
static const char *reply(ReedEditor *editor, char *text) {
    reed_free(editor->reply);
    return editor->reply = text;
}

static bool find_all(const ReedEditor *editor, const ReedNameArray *ids, ReedError *error) {
    REED_ARRAY_EACH(id, ids) {
        if (!edit_find(editor->document, *id, error)) {
            return false;
        }
    }
    return true;
}

static ScriptDocument describe_document(const ReedDocument *document) {
    ReedDocumentInfo info = reed_document_info(document);
    return (ScriptDocument){info.path, info.is_modified, info.is_read_only, info.has_conflict};
}

ScriptDocument script_document(ReedEditor *editor) {
    return describe_document(editor->document);
}

void script_documents(ReedEditor *editor, ScriptDocuments *documents) {
    REED_ARRAY_EACH(document, &editor->documents) {
        REED_ARRAY_PUSH(documents, describe_document(*document));
    }
}

const char *script_text(ReedEditor *editor) {
    ReedText bytes = {0};
    ReedText storage = {0};
    reed_document_write(editor->document, &bytes);
    char *text = reed_duplicate(reed_unicode_decode(reed_text_string(&bytes), &storage));
    reed_text_free(&bytes);
    reed_text_free(&storage);
    return reply(editor, text);
}

static void list_file(void *user, const char *path) {
    REED_ARRAY_PUSH((ReedNameArray *)user, reed_name(path));
}

void script_files(ReedEditor *editor, const char *folder, ReedNameArray *paths, ReedError *error) {
    ReedPath found;
    if (reed_project_locate(editor->project, folder, &found, error)) {
        reed_project_walk(editor->project, folder, list_file, paths);
    }
}

void script_move_file(ReedEditor *editor, const char *from, const char *to,
                      ScriptMentions *mentions, ReedError *error) {
    ReedProblems problems = {0};
    reed_editor_move_file(editor, from, to, &problems, error);
    REED_ARRAY_EACH(problem, &problems.list) {
        REED_ARRAY_PUSH(mentions,
                        (ScriptMention){reed_name(problem->error.file), problem->error.line,
                                        reed_name(problem->error.message)});
    }
    reed_problems_flush(&problems, LOG_CATEGORY);
    reed_problems_free(&problems);
}

/// A key of a JSON file, such as "render.exposure".
typedef struct Setting {
    ReedDocument *document;
    const char *section, *field;
} Setting;

static bool find_setting(ReedEditor *editor, const char *path, const char *key, Setting *setting,
                         ReedError *error) {
    ReedDocument *document = reed_editor_open_file(editor, path, error);
    if (!document) {
        return false;
    }
    if (document->info.kind != REED_DOCUMENT_JSON || !document->first_record) {
        reed_error_set(error, path, "this is not a file of settings; use editor.open");
        return false;
    }

    ReedString first = {key, strcspn(key, ".")};
    const ReedType *section = document_find_type(document, first);
    *setting = section ? (Setting){document, section->name,
                                   key[first.length] ? key + first.length + 1 : NULL}
                       : (Setting){document, "", key};
    return true;
}

static const char *get(ReedEditor *editor, const Node *node, const char *component,
                       const char *field, ReedError *error) {
    Key key;
    return node && edit_find_key(node, component, field, &key, error)
               ? reply(editor, node_describe(node, key, STYLE_FOR_SCRIPT))
               : NULL;
}

ReedJsonText script_get_in(ReedEditor *editor, const char *path, const char *key,
                           ReedError *error) {
    Setting setting = {0};
    return find_setting(editor, path, key, &setting, error)
               ? get(editor, setting.document->first_record, setting.section, setting.field, error)
               : NULL;
}

bool script_set_in(ReedEditor *editor, const char *path, const char *key, ReedJsonText value,
                   ReedError *error) {
    Setting setting = {0};
    if (!find_setting(editor, path, key, &setting, error)) {
        return false;
    }

    ReedName id = REED_DOCUMENT_DATA;
    return value ? reed_edit_set_json(setting.document, id, setting.section, setting.field, value,
                                      error)
                 : reed_edit_reset(setting.document, id, setting.section, setting.field, error);
}

bool script_undo(ReedEditor *editor, ReedError *error) {
    return history_check_idle(editor, "undo", error) && reed_editor_undo_name(editor) &&
           reed_editor_undo(editor, error);
}

bool script_redo(ReedEditor *editor, ReedError *error) {
    return history_check_idle(editor, "redo", error) && reed_editor_redo_name(editor) &&
           reed_editor_redo(editor, error);
}

static bool end_transaction(ReedEditor *editor, void (*end)(ReedEditor *), ReedError *error) {
    if (editor->history.starts.count <= editor->script_depth) {
        return reed_error_set(error, NULL, "there was no editor.begin");
    }
    end(editor);
    return true;
}

bool script_commit(ReedEditor *editor, ReedError *error) {
    return end_transaction(editor, reed_editor_commit, error);
}

bool script_cancel(ReedEditor *editor, ReedError *error) {
    return end_transaction(editor, reed_editor_cancel, error);
}

void script_recoveries(ReedEditor *editor, ScriptRecoveries *recoveries) {
    REED_ARRAY_APPEND(recoveries, editor->recoveries.items, editor->recoveries.count);
}

bool script_find(ReedEditor *editor, const char *name_or_id, ReedName *id) {
    *id = reed_document_find(editor->document, name_or_id);
    return id->id != 0;
}

void script_entities(ReedEditor *editor, const char *component, ReedNameArray *ids,
                     ReedError *error) {
    const ReedDocument *document = editor->document;
    ReedString name = reed_string(component ? component : "");
    const ReedType *type = document_find_type(document, name);
    ReedName key = type ? reed_name(type->name) : reed_name_intern(name);

    for (const ReedDocumentEntity *entity = reed_document_first(document); entity;
         entity = reed_document_next(entity, NULL)) {
        if (node_has(as_node(entity), key)) {
            REED_ARRAY_PUSH(ids, entity->id);
        }
    }
    if (component && !type && ids->count == 0) {
        explain_unknown_name(document, NULL, name, error);
    }
}

void script_children(ReedEditor *editor, ReedName id, ReedNameArray *ids, ReedError *error) {
    const Node *node = id.id != 0 ? edit_find(editor->document, id, error) : &editor->document->top;
    for (const ReedDocumentEntity *child = node ? node->shown.first_child : NULL; child;
         child = child->next_sibling) {
        REED_ARRAY_PUSH(ids, child->id);
    }
}

bool script_parent(ReedEditor *editor, ReedName id, ReedName *parent, ReedError *error) {
    const Node *node = edit_find(editor->document, id, error);
    *parent = node ? id_of(as_node(node->shown.parent)) : NO_NAME;
    return parent->id != 0;
}

ReedName script_name(ReedEditor *editor, ReedName id, ReedError *error) {
    const Node *node = edit_find(editor->document, id, error);
    return node ? node->shown.name : NO_NAME;
}

ReedName script_create(ReedEditor *editor, ReedJsonText entity, ReedError *error) {
    return reed_edit_create(editor->document, entity ? entity : PRESENT, error);
}

ReedName script_duplicate(ReedEditor *editor, ReedName id, ReedError *error) {
    ReedNameArray copies = {0};
    ReedName copy =
        reed_edit_duplicate(editor->document, &id, 1, &copies, error) ? copies.items[0] : NO_NAME;
    REED_ARRAY_FREE(&copies);
    return copy;
}

const char *script_copy(ReedEditor *editor, const ReedNameArray *ids, ReedError *error) {
    ReedText text = {0};
    if (find_all(editor, ids, error)) {
        reed_edit_copy(editor->document, ids->items, ids->count, &text);
    }
    return reply(editor, text.text);
}

void script_world_transform(ReedEditor *editor, ReedName id, ReedVec3 *position, ReedQuat *rotation,
                            ReedVec3 *scale, ReedError *error) {
    if (edit_find(editor->document, id, error)) {
        ReedAffine matrix = reed_document_world_transform(editor->document, id);
        reed_affine_decompose(&matrix, position, rotation, scale);
    }
}

bool script_move_to(ReedEditor *editor, ReedName id, ReedVec3 position, ReedError *error) {
    return set_world_position(editor->document, id, position, error);
}

void script_components(ReedEditor *editor, ReedName id, ReedNameArray *names, ReedError *error) {
    ReedDocumentComponents components = {0};
    if (edit_find(editor->document, id, error)) {
        reed_document_components(editor->document, id, &components);
    }
    REED_ARRAY_EACH(component, &components) {
        REED_ARRAY_PUSH(names, component->name);
    }
    REED_ARRAY_FREE(&components);
}

ReedJsonText script_get(ReedEditor *editor, ReedName id, const char *component, const char *field,
                        ReedError *error) {
    return get(editor, edit_find(editor->document, id, error), component, field, error);
}

ReedName script_make_prefab(ReedEditor *editor, const ReedNameArray *ids, const char *path,
                            ReedError *error) {
    return reed_edit_make_prefab(editor->document, ids->items, ids->count, path, error);
}

void script_overrides(ReedEditor *editor, ReedName id, ReedOverrides *overrides, ReedError *error) {
    if (edit_find(editor->document, id, error)) {
        reed_document_overrides(editor->document, id, overrides);
    }
}

static bool is_called(ReedName name, const char *wanted) {
    return !wanted || reed_string_like(reed_name_string(name), wanted);
}

static bool treat_overrides(ReedEditor *editor, ReedName id, const char *component,
                            const char *field, OverrideAction *action, ReedError *error) {
    ReedDocument *document = editor->document;
    const Node *instance = override_instance(document, &(ReedOverride){.id = id});
    instance = instance
                   ? instance
                   : override_instance(document, &(ReedOverride){REED_OVERRIDE_ADDED_ENTITY, id});
    if (!instance) {
        return edit_find(document, id, error) &&
               reed_error_set(error, NULL, "\"%s\" is not part of a prefab instance",
                              reed_name_text(id));
    }

    ReedOverrides overrides = {0};
    reed_document_overrides(document, id_of(instance), &overrides);
    bool takes_all = !component && same_name(id, id_of(instance));
    uint32_t kept = 0;
    REED_ARRAY_EACH(override, &overrides) {
        if (takes_all ||
            (same_name(override->id, id) && is_called(override->component, component) &&
             is_called(override->field, field))) {
            overrides.items[kept++] = *override;
        }
    }

    bool is_done =
        kept > 0 || !component
            ? action(document, overrides.items, kept, error)
            : reed_error_set(error, NULL, "there is no such override; editor.overrides lists them");
    REED_ARRAY_FREE(&overrides);
    return is_done;
}

bool script_revert(ReedEditor *editor, ReedName id, const char *component, const char *field,
                   ReedError *error) {
    return treat_overrides(editor, id, component, field, reed_edit_revert, error);
}

bool script_apply(ReedEditor *editor, ReedName id, const char *component, const char *field,
                  ReedError *error) {
    return treat_overrides(editor, id, component, field, reed_edit_apply, error);
}

bool script_select(ReedEditor *editor, const ReedNameArray *ids, ReedError *error) {
    bool is_found = find_all(editor, ids, error);
    if (is_found) {
        reed_editor_select(editor, ids->items, ids->count, REED_SELECT_REPLACE);
    }
    return is_found;
}

void script_selection(ReedEditor *editor, ReedNameArray *ids) {
    REED_ARRAY_APPEND(ids, editor->selection.ids.items, editor->selection.ids.count);
}

bool script_set_hidden(ReedEditor *editor, ReedName id, bool hidden, ReedError *error) {
    reed_editor_set_hidden(editor, id, hidden);
    return edit_find(editor->document, id, error) != NULL;
}

bool script_set_locked(ReedEditor *editor, ReedName id, bool locked, ReedError *error) {
    reed_editor_set_locked(editor, id, locked);
    return edit_find(editor->document, id, error) != NULL;
}

void script_commands(ReedEditor *editor, ScriptCommands *commands) {
    REED_ARRAY_EACH(command, &editor->commands) {
        REED_ARRAY_PUSH(commands,
                        (ScriptCommand){reed_name(command->name), reed_name(command->title),
                                        reed_name(command->key ? command->key : ""),
                                        reed_editor_can_run(editor, command)});
    }
}
