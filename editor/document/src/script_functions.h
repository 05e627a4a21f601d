// The `editor` table of editor scripts. Entities are given by their ids, and are those of the
// document on show.
#pragma once

#include <reed/editor.h>
#include <reed/reflect_function.h>

/// An open file.
REED_STRUCT(.name = "document")
typedef struct ScriptDocument {
    /// Empty for a scene that was never saved.
    ReedName path;
    /// Whether it has unsaved edits.
    bool modified;
    /// Whether it is written in Lua.
    bool read_only;
    /// Whether it has unsaved edits, and its file has changed too.
    bool conflict;
} ScriptDocument;

/// A command of the menus and the palette.
REED_STRUCT(.name = "command")
typedef struct ScriptCommand {
    ReedName name;
    ReedName title;
    /// Its default key, or empty.
    ReedName key;
    /// Whether it can be run now.
    bool enabled;
} ScriptCommand;

/// A place where a file still names what was moved.
REED_STRUCT(.name = "mention")
typedef struct ScriptMention {
    ReedName file;
    /// From one; zero when the whole file is meant.
    uint32_t line;
    ReedName message;
} ScriptMention;

typedef REED_ARRAY(ScriptDocument) ScriptDocuments;
typedef REED_ARRAY(ScriptCommand) ScriptCommands;
typedef REED_ARRAY(ScriptMention) ScriptMentions;
typedef REED_ARRAY(ReedRecovery) ScriptRecoveries;

// Files

/// Shows a scene or prefab. One with unsaved edits stays open behind it.
REED_FUNCTION(.name = "editor.open")
static inline bool script_open(ReedEditor *editor, const char *path, ReedError *error) {
    return reed_editor_open(editor, path, error);
}

/// Saves the scene or prefab on show, with any prefabs, settings and assets that have edits.
REED_FUNCTION(.name = "editor.save")
bool editor_save_shown(ReedEditor *editor, ReedError *error);

/// Saves the scene or prefab on show under another name, which it has from then on.
REED_FUNCTION(.name = "editor.save_as")
static inline bool script_save_as(ReedEditor *editor, const char *path, ReedError *error) {
    return reed_editor_save_as(editor, reed_editor_document(editor), path, error);
}

/// The scene or prefab on show.
REED_FUNCTION(.name = "editor.document")
ScriptDocument script_document(ReedEditor *editor);

/// Every open file.
REED_FUNCTION(.name = "editor.documents")
void script_documents(ReedEditor *editor,
                      ScriptDocuments *documents REED_PARAMETER(.of = ScriptDocument));

/// The scene or prefab on show, as saving would write it.
REED_FUNCTION(.name = "editor.text")
const char *script_text(ReedEditor *editor);

/// Reloads the open files that have changed, as the window does twice a second.
REED_FUNCTION(.name = "editor.check_files")
static inline void script_check_files(ReedEditor *editor) {
    reed_editor_check_files(editor);
}

/// The paths of the files under a folder of the project, or of all.
REED_FUNCTION(.name = "editor.files")
void script_files(ReedEditor *editor, const char *folder REED_PARAMETER(.initial = "."),
                  ReedNameArray *paths REED_PARAMETER(.of = ReedName), ReedError *error);

/// Moves or renames a file or folder, and updates what refers to it. Gives the mentions that are
/// left.
REED_FUNCTION(.name = "editor.move_file")
void script_move_file(ReedEditor *editor, const char *from, const char *to,
                      ScriptMentions *mentions REED_PARAMETER(.of = ScriptMention),
                      ReedError *error);

/// Writes a new file.
REED_FUNCTION(.name = "editor.create_file")
static inline bool script_create_file(ReedEditor *editor, const char *path, ReedString contents,
                                      ReedError *error) {
    return reed_editor_create_file(editor, path, contents, error);
}

/// Moves a file or folder to .reed/trash.
REED_FUNCTION(.name = "editor.delete_file")
static inline bool script_delete_file(ReedEditor *editor, const char *path, ReedError *error) {
    return reed_editor_delete_file(editor, path, error);
}

/// A value in reed.json, such as "render.exposure", or at the top of another JSON file.
REED_FUNCTION(.name = "editor.get_in")
ReedJsonText script_get_in(ReedEditor *editor, const char *path, const char *key, ReedError *error);

/// Sets such a value. Nil gives it its default.
REED_FUNCTION(.name = "editor.set_in")
bool script_set_in(ReedEditor *editor, const char *path, const char *key,
                   ReedJsonText value REED_PARAMETER(.optional = true), ReedError *error);

// History

/// Takes back the last step. False when there is none.
REED_FUNCTION(.name = "editor.undo", .predicate = true)
bool script_undo(ReedEditor *editor, ReedError *error);

/// Repeats the last step that was undone. False when there is none.
REED_FUNCTION(.name = "editor.redo", .predicate = true)
bool script_redo(ReedEditor *editor, ReedError *error);

/// Makes one step of all the calls until `commit`. `transaction` does this around a function.
REED_FUNCTION(.name = "editor.begin")
static inline void script_begin(ReedEditor *editor, const char *name) {
    reed_editor_begin(editor, name);
}

/// Ends what `begin` began.
REED_FUNCTION(.name = "editor.commit")
bool script_commit(ReedEditor *editor, ReedError *error);

/// Takes back all since `begin`.
REED_FUNCTION(.name = "editor.cancel")
bool script_cancel(ReedEditor *editor, ReedError *error);

/// The unsaved edits that earlier editors left in the journal.
REED_FUNCTION(.name = "editor.recoveries")
void script_recoveries(ReedEditor *editor,
                       ScriptRecoveries *recoveries REED_PARAMETER(.of = ReedRecovery));

/// Makes those edits again.
REED_FUNCTION(.name = "editor.recover")
static inline bool script_recover(ReedEditor *editor, ReedError *error) {
    return reed_editor_recover(editor, error);
}

/// Deletes those edits.
REED_FUNCTION(.name = "editor.discard_recoveries")
static inline void script_discard_recoveries(ReedEditor *editor) {
    reed_editor_discard_recoveries(editor);
}

// Entities

/// The id of the entity with this id, or else of the first with this name; nil when there is none.
REED_FUNCTION(.name = "editor.find")
bool script_find(ReedEditor *editor, const char *name_or_id, ReedName *id);

/// The ids of the entities that have a component, or of all, as the outliner lists them.
REED_FUNCTION(.name = "editor.entities")
void script_entities(ReedEditor *editor, const char *component REED_PARAMETER(.optional = true),
                     ReedNameArray *ids REED_PARAMETER(.of = ReedName), ReedError *error);

/// The ids of an entity's children, or of the top-level entities.
REED_FUNCTION(.name = "editor.children")
void script_children(ReedEditor *editor, ReedName id REED_PARAMETER(.optional = true),
                     ReedNameArray *ids REED_PARAMETER(.of = ReedName), ReedError *error);

/// The id of its parent, or nil.
REED_FUNCTION(.name = "editor.parent")
bool script_parent(ReedEditor *editor, ReedName id, ReedName *parent, ReedError *error);

/// Its name.
REED_FUNCTION(.name = "editor.name")
ReedName script_name(ReedEditor *editor, ReedName id, ReedError *error);

/// Creates an entity from a table like those of a scene, and gives its id.
REED_FUNCTION(.name = "editor.create")
ReedName script_create(ReedEditor *editor, ReedJsonText entity REED_PARAMETER(.optional = true),
                       ReedError *error);

/// Creates an entity for a model, prefab or sound, at a position in the world, and gives its id.
REED_FUNCTION(.name = "editor.place")
static inline ReedName script_place(ReedEditor *editor, const char *path,
                                    ReedVec3 position REED_PARAMETER(.optional = true),
                                    ReedName parent REED_PARAMETER(.optional = true),
                                    ReedError *error) {
    return reed_edit_place(reed_editor_document(editor), path, parent, position, error);
}

/// Deletes entities with their descendants, and clears the references to them.
REED_FUNCTION(.name = "editor.delete")
static inline bool script_delete(ReedEditor *editor,
                                 const ReedNameArray *ids REED_PARAMETER(.of = ReedName),
                                 ReedError *error) {
    return reed_edit_delete(reed_editor_document(editor), ids->items, ids->count, error);
}

/// Copies an entity with its descendants, and gives the id of the copy.
REED_FUNCTION(.name = "editor.duplicate")
ReedName script_duplicate(ReedEditor *editor, ReedName id, ReedError *error);

/// Copies several as one group, and gives the ids of the copies.
REED_FUNCTION(.name = "editor.duplicate_all")
static inline void script_duplicate_all(ReedEditor *editor,
                                        const ReedNameArray *ids REED_PARAMETER(.of = ReedName),
                                        ReedNameArray *copies REED_PARAMETER(.of = ReedName),
                                        ReedError *error) {
    reed_edit_duplicate(reed_editor_document(editor), ids->items, ids->count, copies, error);
}

/// Entities with their descendants, as the text of a scene.
REED_FUNCTION(.name = "editor.copy")
const char *script_copy(ReedEditor *editor, const ReedNameArray *ids REED_PARAMETER(.of = ReedName),
                        ReedError *error);

/// Adds the entities of such a text, and gives the ids of the top-level ones.
REED_FUNCTION(.name = "editor.paste")
static inline void script_paste(ReedEditor *editor, ReedString text,
                                ReedName parent REED_PARAMETER(.optional = true),
                                ReedNameArray *copies REED_PARAMETER(.of = ReedName),
                                ReedError *error) {
    reed_edit_paste(reed_editor_document(editor), text, parent, copies, error);
}

/// Gives it another name.
REED_FUNCTION(.name = "editor.rename")
static inline bool script_rename(ReedEditor *editor, ReedName id, const char *name,
                                 ReedError *error) {
    return reed_edit_rename(reed_editor_document(editor), id, name, error);
}

/// Puts entities under a parent, or at the top level, before a sibling or else last. They keep
/// their places in the world.
REED_FUNCTION(.name = "editor.reparent")
static inline bool script_reparent(ReedEditor *editor,
                                   const ReedNameArray *ids REED_PARAMETER(.of = ReedName),
                                   ReedName parent REED_PARAMETER(.optional = true),
                                   ReedName before REED_PARAMETER(.optional = true),
                                   ReedError *error) {
    return reed_edit_reparent(reed_editor_document(editor), ids->items, ids->count, parent, before,
                              error);
}

/// Its position, rotation and scale in the world.
REED_FUNCTION(.name = "editor.world_transform")
void script_world_transform(ReedEditor *editor, ReedName id, ReedVec3 *position, ReedQuat *rotation,
                            ReedVec3 *scale, ReedError *error);

/// Moves it to a position in the world.
REED_FUNCTION(.name = "editor.move_to")
bool script_move_to(ReedEditor *editor, ReedName id, ReedVec3 position, ReedError *error);

// Components

/// The names of its components.
REED_FUNCTION(.name = "editor.components")
void script_components(ReedEditor *editor, ReedName id,
                       ReedNameArray *names REED_PARAMETER(.of = ReedName), ReedError *error);

/// A field, or a table of them all; nil when it lacks the component. "entity" has `name`, `active`,
/// `tag` and `groups`.
REED_FUNCTION(.name = "editor.get")
ReedJsonText script_get(ReedEditor *editor, ReedName id, const char *component,
                        const char *field REED_PARAMETER(.optional = true), ReedError *error);

/// Sets a field, adding the component if need be. An entity field takes an id, or nil.
REED_FUNCTION(.name = "editor.set")
static inline bool script_set(ReedEditor *editor, ReedName id, const char *component,
                              const char *field,
                              ReedJsonText value REED_PARAMETER(.optional = true),
                              ReedError *error) {
    return reed_edit_set_json(reed_editor_document(editor), id, component, field,
                              value ? value : "null", error);
}

/// Gives a field, or all of a component's, the prefab's value or else the default.
REED_FUNCTION(.name = "editor.reset")
static inline bool script_reset(ReedEditor *editor, ReedName id, const char *component,
                                const char *field REED_PARAMETER(.optional = true),
                                ReedError *error) {
    return reed_edit_reset(reed_editor_document(editor), id, component, field, error);
}

/// Adds a component unless it is there, and sets the fields of a table.
REED_FUNCTION(.name = "editor.add")
static inline bool script_add(ReedEditor *editor, ReedName id, const char *component,
                              ReedJsonText fields REED_PARAMETER(.optional = true),
                              ReedError *error) {
    ReedDocument *document = reed_editor_document(editor);
    return fields ? reed_edit_set_json(document, id, component, NULL, fields, error)
                  : reed_edit_add_component(document, id, component, error);
}

/// Removes a component.
REED_FUNCTION(.name = "editor.remove")
static inline bool script_remove(ReedEditor *editor, ReedName id, const char *component,
                                 ReedError *error) {
    return reed_edit_remove_component(reed_editor_document(editor), id, component, error);
}

/// Says whether a component starts enabled.
REED_FUNCTION(.name = "editor.enable")
static inline bool script_enable(ReedEditor *editor, ReedName id, const char *component,
                                 bool enabled REED_PARAMETER(.initial = true), ReedError *error) {
    return reed_edit_enable_component(reed_editor_document(editor), id, component, enabled, error);
}

// Prefabs

/// Writes entities to a new prefab, puts an instance in their place, and gives its id.
REED_FUNCTION(.name = "editor.make_prefab")
ReedName script_make_prefab(ReedEditor *editor,
                            const ReedNameArray *ids REED_PARAMETER(.of = ReedName),
                            const char *path, ReedError *error);

/// Shows the prefab of an instance. The command `go_back` returns.
REED_FUNCTION(.name = "editor.open_prefab")
static inline bool script_open_prefab(ReedEditor *editor, ReedName id, ReedError *error) {
    return reed_editor_open_prefab(editor, id, error);
}

/// The ways in which the instance that an entity belongs to differs from its prefab.
REED_FUNCTION(.name = "editor.overrides")
void script_overrides(ReedEditor *editor, ReedName id,
                      ReedOverrides *overrides REED_PARAMETER(.of = ReedOverride),
                      ReedError *error);

/// Reverts the overrides of an entity, or of one component or field. For an instance's root alone,
/// those of the whole instance.
REED_FUNCTION(.name = "editor.revert")
bool script_revert(ReedEditor *editor, ReedName id,
                   const char *component REED_PARAMETER(.optional = true),
                   const char *field REED_PARAMETER(.optional = true), ReedError *error);

/// Moves such overrides into the prefab.
REED_FUNCTION(.name = "editor.apply")
bool script_apply(ReedEditor *editor, ReedName id,
                  const char *component REED_PARAMETER(.optional = true),
                  const char *field REED_PARAMETER(.optional = true), ReedError *error);

/// Replaces an instance with ordinary entities.
REED_FUNCTION(.name = "editor.unpack")
static inline bool script_unpack(ReedEditor *editor, ReedName id, ReedError *error) {
    return reed_edit_unpack(reed_editor_document(editor), id, error);
}

// The selection, and commands

/// Selects these entities alone.
REED_FUNCTION(.name = "editor.select")
bool script_select(ReedEditor *editor,
                   const ReedNameArray *ids REED_PARAMETER(.of = ReedName, .optional = true),
                   ReedError *error);

/// The ids that are selected.
REED_FUNCTION(.name = "editor.selection")
void script_selection(ReedEditor *editor, ReedNameArray *ids REED_PARAMETER(.of = ReedName));

/// Hides an entity in the editor alone, or shows it.
REED_FUNCTION(.name = "editor.set_hidden")
bool script_set_hidden(ReedEditor *editor, ReedName id, bool hidden, ReedError *error);

/// Keeps an entity from being picked in the viewport, or lets it be.
REED_FUNCTION(.name = "editor.set_locked")
bool script_set_locked(ReedEditor *editor, ReedName id, bool locked, ReedError *error);

/// Whether it or an ancestor is hidden.
REED_FUNCTION(.name = "editor.is_hidden")
static inline bool script_is_hidden(ReedEditor *editor, ReedName id) {
    return reed_document_is_hidden(reed_editor_document(editor), id);
}

/// Whether it or an ancestor is locked.
REED_FUNCTION(.name = "editor.is_locked")
static inline bool script_is_locked(ReedEditor *editor, ReedName id) {
    return reed_document_is_locked(reed_editor_document(editor), id);
}

/// Every command of the menus and the palette.
REED_FUNCTION(.name = "editor.commands")
void script_commands(ReedEditor *editor,
                     ScriptCommands *commands REED_PARAMETER(.of = ScriptCommand));

/// Runs a command as its menu item would. `editor.NAME()` does the same, where no function has the
/// name.
REED_FUNCTION(.name = "editor.run")
static inline bool script_run(ReedEditor *editor, const char *name,
                              const char *argument REED_PARAMETER(.optional = true),
                              ReedError *error) {
    return reed_editor_run(editor, name, argument, error);
}
