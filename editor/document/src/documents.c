// Opening, showing and closing documents.
#include "state.h"

#include <reed/asset_type.h>
#include <reed/target.h>

ReedString new_scene_text(void) {
    return reed_string(
        "{\"format\": 1, \"entities\": [\n"
        "  {\"name\": \"Camera\", \"components\": {\"camera\": {},\n"
        "    \"transform\": {\"position\": [0, 2, 6], \"rotation\": [-10, 0, 0]}}},\n"
        "  {\"name\": \"Sun\", \"components\": {\"light\": {\"type\": \"directional\"},\n"
        "    \"transform\": {\"position\": [0, 4, 0], \"rotation\": [-50, 30, 0]}}}\n"
        "]}\n");
}

ReedDocument *reed_editor_document(const ReedEditor *editor) {
    return editor->document;
}

ReedDocument *const *reed_editor_documents(const ReedEditor *editor, uint32_t *count) {
    *count = editor->documents.count;
    return editor->documents.items;
}

bool reed_editor_is_modified(const ReedEditor *editor) {
    REED_ARRAY_EACH(document, &editor->documents) {
        if (document_is_modified(*document)) {
            return true;
        }
    }
    return false;
}

ReedDocument *reed_editor_find_document(const ReedEditor *editor, ReedName path) {
    REED_ARRAY_EACH(document, &editor->documents) {
        if (path.id != 0 && same_name((*document)->info.path, path)) {
            return *document;
        }
    }
    return NULL;
}

const ReedDocumentType *find_document_type(const ReedEditor *editor, const char *path) {
    REED_SERVICE_EACH(ReedDocumentType, type, editor->host, REED_DOCUMENT_TYPE_SERVICE) {
        if (reed_path_has_suffix(path, type->suffix)) {
            return type;
        }
    }
    return NULL;
}

static ReedDocument *create_by_suffix(ReedEditor *editor, const char *path) {
    const ReedDocumentType *type = find_document_type(editor, path);
    if (type) {
        ReedDocument *document = document_create(editor, REED_DOCUMENT_CUSTOM);
        document->type = type;
        return document;
    }
    if (reed_path_is_scene(path)) {
        return document_create(editor, REED_DOCUMENT_SCENE);
    }
    if (reed_path_is_prefab(path)) {
        return document_create(editor, REED_DOCUMENT_PREFAB);
    }
    if (!reed_path_has_suffix(path, ".json")) {
        return NULL;
    }

    const ReedAssetType *asset = reed_asset_type_of(editor->host, path);
    ReedDocument *document = document_create(editor, REED_DOCUMENT_JSON);
    document->is_project = reed_string_like(reed_string(path), REED_PROJECT_FILE);
    document->info.form = document->is_project ? REED_TYPE(ReedProjectSettings)
                          : reed_path_has_suffix(path, REED_TARGET_SUFFIX) ? REED_TYPE(ReedTarget)
                          : asset                                          ? asset->form
                                                                           : NULL;
    return document;
}

/// A game takes a file of any name for a scene, so the editor does too if the project says it is.
static bool is_named_as_scene(const ReedEditor *editor, ReedName path) {
    const ReedProjectSettings *settings =
        REED_PROJECT_SETTINGS(editor->project, ReedProjectSettings);
    uint32_t count;
    const ReedName *levels = reed_list_items(settings->levels, sizeof(ReedName), &count);
    bool is_named = same_name(settings->start_scene, path);
    for (uint32_t i = 0; i < count; i++) {
        is_named |= same_name(levels[i], path);
    }
    return is_named && !strstr(reed_name_text(path), ".prefab.");
}

ReedDocument *document_create_for(ReedEditor *editor, ReedName path) {
    ReedDocument *document = is_named_as_scene(editor, path)
                                 ? document_create(editor, REED_DOCUMENT_SCENE)
                                 : create_by_suffix(editor, reed_name_text(path));
    if (document) {
        document->info.path = path;
        document->info.is_read_only = reed_path_has_suffix(reed_name_text(path), ".lua") ||
                                      !editor_owns(editor, reed_name_text(path), NULL);
    }
    return document;
}

static bool translate(const ReedSceneTranslator *translator, const char *path, ReedBytes *bytes,
                      ReedError *error) {
    ReedProblems problems = {0};
    ReedTranslation translation = {0};
    bool is_translated = translator->translate(translator->user, path, reed_bytes_string(*bytes),
                                               &translation, &problems);
    if (!is_translated && error) {
        *error = problems.list.items[0].error;
    }

    reed_free(bytes->data);
    *bytes = is_translated ? bytes_copy(reed_text_string(&translation.json)) : (ReedBytes){0};
    reed_text_free(&translation.json);
    REED_ARRAY_FREE(&translation.lines);
    reed_problems_free(&problems);
    return is_translated;
}

bool editor_read_file(ReedEditor *editor, ReedName path, ReedBytes *bytes, ReedError *error) {
    const char *text = reed_name_text(path);
    const ReedSceneTranslator *translator =
        reed_world_object(declared_world(editor), "ReedSceneTranslator");
    return reed_project_read(editor->project, text, REED_JSON_SIZE_LIMIT, bytes, error) &&
           (!reed_path_has_suffix(text, translator->suffix) ||
            translate(translator, text, bytes, error));
}

/// Takes the bytes.
static ReedDocument *admit(ReedDocument *document, ReedBytes bytes) {
    ReedEditor *editor = document->editor;
    version_set(&document->original, bytes_copy(reed_bytes_string(bytes)), document->hash);
    version_set(&document->saved, bytes, document->hash);
    document->is_open = true;
    document->recording = &editor->history.open.operations;
    document->info.revision = next_revision(editor);
    document->info.tree_revision = next_revision(editor);

    marks_load(document);
    REED_ARRAY_PUSH(&editor->documents, document);
    return document;
}

ReedDocument *editor_open_path(ReedEditor *editor, ReedName path, Opening opening,
                               ReedError *error) {
    ReedDocument *document = reed_editor_find_document(editor, path);
    if (document) {
        return document;
    }

    document = document_create_for(editor, path);
    if (!document) {
        reed_error_set(error, reed_name_text(path), "the editor cannot edit this kind of file");
        return NULL;
    }

    ReedBytes bytes = {0};
    document->stamp = reed_file_info(editor_absolute(editor, path).text);
    ReedLogLevel level = opening == OPEN_QUIETLY ? REED_LOG_DEBUG : REED_LOG_WARNING;
    bool is_empty = opening == OPEN_EVEN_IF_MISSING && !document->type &&
                    document->stamp.kind == REED_FILE_MISSING;
    if (is_empty || (editor_read_file(editor, path, &bytes, error) &&
                     document_load(document, reed_bytes_string(bytes), level, error))) {
        return admit(document, bytes);
    }

    reed_free(bytes.data);
    document_free(document);
    return NULL;
}

ReedDocument *reed_editor_open_file(ReedEditor *editor, const char *path, ReedError *error) {
    ReedName located;
    return editor_locate(editor, path, &located, error)
               ? editor_open_path(editor, located, OPEN_NORMALLY, error)
               : NULL;
}

static void unlist(ReedDocument *document) {
    ReedEditor *editor = document->editor;
    marks_save(document);
    journal_close(&document->journal, true);
    preview_forget(editor, document);

    REED_ARRAY_EACH(other, &editor->documents) {
        if ((*other)->info.came_from == document) {
            (*other)->info.came_from = document->info.came_from;
        }
    }
    REED_ARRAY_REMOVE_IF(other, &editor->documents, *other == document);
    next_revision(editor);
}

void document_release(ReedDocument *document) {
    unlist(document);
    document_free(document);
}

static bool leads_to(const ReedDocument *document, const ReedDocument *earlier) {
    while (document && document != earlier) {
        document = document->info.came_from;
    }
    return document != NULL;
}

void reed_editor_show(ReedEditor *editor, ReedDocument *document) {
    REED_ASSERT(holds_entities(document));
    ReedDocument *left = editor->document;
    if (document == left) {
        return;
    }

    reed_editor_select(editor, NULL, 0, REED_SELECT_REPLACE);
    editor->document = document;
    next_revision(editor);

    if (left && !left->has_history && !document_is_modified(left) && !leads_to(document, left)) {
        document_release(left);
    }
    prefabs_refresh(editor, CHECK_HIDDEN_EDITS);
}

static ReedDocument *open_entities(ReedEditor *editor, const char *path, ReedError *error) {
    prefabs_refresh(editor, CHECK_FILES);
    ReedDocument *document = reed_editor_open_file(editor, path, error);
    if (document && !holds_entities(document)) {
        reed_error_set(error, path, "this is not a *.scene.json or *.prefab.json file");
        return NULL;
    }
    if (document) {
        document_check_file(document);
    }
    return document;
}

bool reed_editor_open(ReedEditor *editor, const char *path, ReedError *error) {
    ReedDocument *document = open_entities(editor, path, error);
    if (document && document != editor->document) {
        // A prefab that is opened from a list of assets leads back as well.
        bool leads_back =
            document->info.kind == REED_DOCUMENT_PREFAB && editor->document->info.path.id != 0;
        if (!leads_to(editor->document, document)) {
            document->info.came_from = leads_back ? editor->document : NULL;
        }
        reed_editor_show(editor, document);
    }
    return document != NULL;
}

void reed_editor_new_scene(ReedEditor *editor) {
    ReedDocument *document = document_create(editor, REED_DOCUMENT_SCENE);
    document_load(document, new_scene_text(), REED_LOG_DEBUG, NULL);
    reed_editor_show(editor, admit(document, bytes_copy(new_scene_text())));
}

bool reed_editor_open_prefab(ReedEditor *editor, ReedName id, ReedError *error) {
    const Node *node = edit_find(editor->document, id, error);
    if (!node) {
        return false;
    }

    ReedName path = node->shown.prefab.id != 0 ? node->shown.prefab : node->record->shown.prefab;
    if (path.id == 0) {
        return reed_error_set(error, NULL, "\"%s\" is not part of a prefab", node_label(node));
    }

    ReedDocument *document = open_entities(editor, reed_name_text(path), error);
    if (document && !leads_to(editor->document, document)) {
        document->info.came_from = editor->document;
    }
    if (document) {
        reed_editor_show(editor, document);
    }
    return document != NULL;
}

bool reed_editor_go_back(ReedEditor *editor, ReedError *error) {
    if (!editor->document->info.came_from) {
        return reed_error_set(error, NULL, "this was not opened from a scene");
    }
    reed_editor_show(editor, editor->document->info.came_from);
    return true;
}

static void show_another(ReedEditor *editor) {
    ReedDocument *next = editor->document->info.came_from;
    for (uint32_t i = editor->documents.count; !next && i-- > 0;) {
        ReedDocument *other = editor->documents.items[i];
        next = other != editor->document && holds_entities(other) ? other : NULL;
    }
    next ? reed_editor_show(editor, next) : reed_editor_new_scene(editor);
}

/// Takes it off show, but leaves it open.
static void hide(ReedDocument *document) {
    document->has_history = true;
    if (document == document->editor->document) {
        show_another(document->editor);
    }
}

void documents_trash(ReedEditor *editor, ReedName path, ReedName trash) {
    for (uint32_t i = 0; i < editor->documents.count;) {
        ReedDocument *document = editor->documents.items[i++];
        if (reed_path_inside(reed_name_text(path), path_of(document))) {
            hide(document);
            unlist(document);
            document->trash = trash;
            document->info.came_from = NULL;
            REED_ARRAY_PUSH(&editor->trashed, document);
            i = 0;
        }
    }
}

void documents_restore(ReedEditor *editor, ReedName trash) {
    for (uint32_t i = editor->trashed.count; i-- > 0;) {
        ReedDocument *document = editor->trashed.items[i];
        if (!same_name(document->trash, trash) ||
            reed_editor_find_document(editor, document->info.path)) {
            continue;
        }

        // The prefabs that its nodes point into may have been read anew meanwhile.
        for (Node *record = document->first_record; record; record = record->next_record) {
            record_unexpand(record);
        }
        document->trash = NO_NAME;
        document->journal.is_behind = true;
        REED_ARRAY_REMOVE_SWAP(&editor->trashed, i);
        REED_ARRAY_PUSH(&editor->documents, document);
    }
}

/// The project's file is never closed, but it does go back to what is saved.
static void drop_project_edits(ReedDocument *document) {
    ReedDocument *saved = document_load_like(document, reed_bytes_string(document->saved.bytes),
                                             REED_LOG_DEBUG, NULL);
    Operations *recording = document->recording;
    document->recording = NULL;
    document_become(document, saved);
    document->recording = recording;

    document_settle(document);
    journal_close(&document->journal, true);
    document_free(saved);
}

void reed_editor_close(ReedEditor *editor, ReedDocument *document) {
    history_forget(editor, document);
    if (document->is_project) {
        drop_project_edits(document);
        return;
    }

    hide(document);
    document_release(document);
    prefabs_refresh(editor, CHECK_HIDDEN_EDITS);
}

void reed_editor_discard_edits(ReedEditor *editor) {
    REED_ARRAY_EACH(document, &editor->documents) {
        journal_close(&(*document)->journal, true);
        (*document)->journal.is_behind = true;
    }
}

void documents_free(ReedEditor *editor) {
    REED_ARRAY_EACH(document, &editor->documents) {
        marks_save(*document);
        journal_close(&(*document)->journal, false);
        document_free(*document);
    }
    REED_ARRAY_EACH(document, &editor->trashed) {
        document_free(*document);
    }
    REED_ARRAY_FREE(&editor->documents);
    REED_ARRAY_FREE(&editor->trashed);
}
