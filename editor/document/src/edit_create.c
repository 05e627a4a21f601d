// Creating entities, from JSON or for a file.
#include "state.h"

#include <reed/asset_type.h>

#define SHAPE_PREFIX "builtin:"

ReedDocument *load_fragment(ReedEditor *editor, ReedString text, ReedLogLevel level,
                            ReedError *error) {
    ReedDocument *fragment = document_create(editor, REED_DOCUMENT_SCENE);
    ReedError cause;
    if (!document_load(fragment, text, level, &cause)) {
        reed_error_set(error, NULL, "%s", cause.message);
        document_free(fragment);
        return NULL;
    }
    return fragment;
}

static ReedName add_created(ReedDocument *document, const ReedDocument *fragment, bool keeps_id,
                            ReedError *error) {
    const Node *model = fragment->first_record;
    Node *parent;
    if (!find_parent(document, node_parent_id(model), &parent, error)) {
        return NO_NAME;
    }
    if (keeps_id && node_find(document, id_of(model))) {
        reed_error_set(error, NULL, "an entity has the id \"%s\"", reed_name_text(id_of(model)));
        return NO_NAME;
    }
    if (entry_get(model, (Key){.field = reed_name("tag")}) &&
        !check_tag(document, NULL, model->tag, error)) {
        return NO_NAME;
    }

    Graft graft = {document, place_for_child(document, parent), id_of(parent),
                   .keeps_ids = keeps_id, .renaming.keeping = document};
    ReedName root = id_of(model);
    graft_entities(&graft, fragment, &(ReedNameArray){&root, 1});

    ReedName missing = graft.renaming.missing;
    bool is_sound =
        graft_check(&graft, error) && (missing.id == 0 || edit_find(document, missing, error));
    ReedName id = renaming_apply(&graft.renaming, root);
    graft_free(&graft);
    return is_sound ? id : NO_NAME;
}

ReedName reed_edit_create(ReedDocument *document, const char *json, ReedError *error) {
    if (!begin_on_entities(document, "Create", NULL, 0, error)) {
        return NO_NAME;
    }

    ReedArena arena = {0};
    const ReedJsonValue *tree = reed_json_parse("", reed_string(json), &arena, error);
    const char *scene = reed_arena_format(&arena, "{\"entities\": [%s\n]}", json);

    // The prefab's file may be newer than the last look at it.
    if (reed_json_member(tree, "prefab")) {
        prefabs_refresh(document->editor, CHECK_FILES);
    }

    ReedDocument *fragment =
        tree ? load_fragment(document->editor, reed_string(scene), REED_LOG_ERROR, error) : NULL;
    ReedName id =
        fragment ? add_created(document, fragment, reed_json_member(tree, "id"), error) : NO_NAME;

    document_free(fragment);
    reed_arena_free(&arena);
    edit_end(document, id.id != 0);
    return id;
}

ReedName edit_create_at(ReedDocument *document, ReedJsonWriter *entity, ReedName parent,
                        ReedVec3 position, ReedError *error) {
    reed_json_write_key(entity, "parent");
    reed_json_write_string(entity, reed_name_string(parent));
    reed_json_end_object(entity);

    ReedName id = NO_NAME;
    if (edit_begin(document, "Create", error)) {
        id = reed_edit_create(document, entity->text.text, error);
        id = edit_end(document, id.id != 0 && set_world_position(document, id, position, error))
                 ? id
                 : NO_NAME;
    }
    reed_text_free(&entity->text);
    return id;
}

ReedJsonWriter begin_entity(ReedString name) {
    ReedJsonWriter entity = {0};
    reed_json_begin_object(&entity);
    if (name.length > 0) {
        reed_json_write_key(&entity, "name");
        reed_json_write_string(&entity, name);
    }
    return entity;
}

/// The field that an entity for a file has the file in.
typedef struct Placing {
    const char *component, *field;
} Placing;

static Placing find_placing(const ReedDocument *document, const char *path) {
    ReedAssetKind kind;
    const ReedAssetType *type = reed_asset_type_of(document->editor->host, path);
    if (reed_path_is_prefab(path)) {
        return (Placing){NULL, "prefab"};
    }
    if (type && strcmp(type->kind, "sound") == 0) {
        return (Placing){"audio_emitter", "sound"};
    }
    return reed_asset_kind_of(document->editor->host, path, &kind) && kind == REED_ASSET_MODEL
               ? (Placing){"mesh", "model"}
               : (Placing){0};
}

bool reed_edit_can_place(const ReedDocument *document, const char *path) {
    return find_placing(document, path).field != NULL;
}

static bool is_shape(const char *path) {
    return reed_string_starts_with(reed_string(path), SHAPE_PREFIX);
}

static bool locate_placed(const ReedEditor *editor, const char *path, ReedName *located,
                          ReedError *error) {
    ReedPath found;
    *located = reed_name(path);
    return is_shape(path) ||
           (editor_locate(editor, path, located, error) &&
            reed_project_resolve(editor->project, reed_name_text(*located), &found, error));
}

/// "assets/old_tree.glb" gives "old_tree", and "builtin:cube" gives "Cube".
static ReedJsonWriter begin_named_after(const char *path) {
    const char *file = is_shape(path) ? path + strlen(SHAPE_PREFIX) : reed_path_name(path);
    char *name = reed_duplicate((ReedString){file, strcspn(file, ".")});
    if (is_shape(path) && *name >= 'a' && *name <= 'z') {
        *name = (char)(*name - ('a' - 'A'));
    }

    ReedJsonWriter entity = begin_entity(reed_string(name));
    reed_free(name);
    return entity;
}

ReedName reed_edit_place(ReedDocument *document, const char *path, ReedName parent,
                         ReedVec3 position, ReedError *error) {
    ReedName located;
    Placing placing = find_placing(document, path);
    if (!placing.field) {
        reed_error_set(error, path, "only a model, a prefab or a sound can be placed");
        return NO_NAME;
    }
    if (!locate_placed(document->editor, path, &located, error)) {
        return NO_NAME;
    }

    // An instance has its prefab's name.
    ReedJsonWriter entity = placing.component ? begin_named_after(reed_name_text(located))
                                              : begin_entity(reed_string(""));
    if (placing.component) {
        reed_json_write_key(&entity, "components");
        reed_json_begin_object(&entity);
        reed_json_write_key(&entity, placing.component);
        reed_json_begin_object(&entity);
    }
    reed_json_write_key(&entity, placing.field);
    reed_json_write_string(&entity, reed_name_string(located));
    if (placing.component) {
        reed_json_end_object(&entity);
        reed_json_end_object(&entity);
    }
    return edit_create_at(document, &entity, parent, position, error);
}
