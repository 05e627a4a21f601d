/// Changing a document. Each change is one undo step, or a part of the transaction that is open
/// (see <reed/history.h>). One that fails fills `error` and changes nothing. Those that make,
/// delete or move entities are for a scene or a prefab alone. No argument is retained.
#pragma once

#include <reed/document.h>

/// `type` is as for reed_document_read, and `value` points at the field, not at its struct. A value
/// that a file could not hold is refused. Adds the component if the entity lacks it.
REED_API bool reed_edit_set(ReedDocument *document, ReedName id, const ReedType *type,
                            const ReedField *field, const void *value, ReedError *error);

/// As reed_edit_set, with the names and the JSON that a file would have. With a null `field`,
/// `json` is an object of fields. The component "entity" has the ReedEntityProperties.
REED_API bool reed_edit_set_json(ReedDocument *document, ReedName id, const char *component,
                                 const char *field, const char *json, ReedError *error);

/// Sets the transform so that the entity comes to `matrix`, less any shear.
REED_API bool reed_edit_set_world_transform(ReedDocument *document, ReedName id,
                                            const ReedAffine *matrix, ReedError *error);

/// Gives a field, or with a null one every field, its prefab's value or else its default.
REED_API bool reed_edit_reset(ReedDocument *document, ReedName id, const char *component,
                              const char *field, ReedError *error);

/// `component` is a name, as scenes spell it. To remove or switch one that the entity lacks fails.
REED_API bool reed_edit_add_component(ReedDocument *document, ReedName id, const char *component,
                                      ReedError *error);
REED_API bool reed_edit_remove_component(ReedDocument *document, ReedName id, const char *component,
                                         ReedError *error);
REED_API bool reed_edit_enable_component(ReedDocument *document, ReedName id, const char *component,
                                         bool is_enabled, ReedError *error);

/// The entity's id stays as it is.
REED_API bool reed_edit_rename(ReedDocument *document, ReedName id, const char *name,
                               ReedError *error);

/// `json` is an entity as a scene would have it, such as `{"name": "Sun", "parent": "c1"}`. Gives
/// its id, or zero on failure. In a prefab, no parent means the root.
REED_API ReedName reed_edit_create(ReedDocument *document, const char *json, ReedError *error);

/// Whether the file is a model, a prefab or a sound.
REED_API bool reed_edit_can_place(const ReedDocument *document, const char *path);

/// Creates an entity for such a file, named after it, at `position` in the world.
REED_API ReedName reed_edit_place(ReedDocument *document, const char *path, ReedName parent,
                                  ReedVec3 position, ReedError *error);

/// Deletes the entities with their descendants, and clears the references to them.
REED_API bool reed_edit_delete(ReedDocument *document, const ReedName *ids, uint32_t count,
                               ReedError *error);

/// Puts the entities under `parent`, or at the top level, before its child `before` or else last.
/// They keep their places in the world.
REED_API bool reed_edit_reparent(ReedDocument *document, const ReedName *ids, uint32_t count,
                                 ReedName parent, ReedName before, ReedError *error);

/// Copies the entities with their descendants; references among them point at the copies. `copies`,
/// unless it is null, is refilled with the roots of the copies.
REED_API bool reed_edit_duplicate(ReedDocument *document, const ReedName *ids, uint32_t count,
                                  ReedNameArray *copies, ReedError *error);

/// Appends the entities and their descendants as the text of a scene, each at its place in the
/// world.
REED_API void reed_edit_copy(const ReedDocument *document, const ReedName *ids, uint32_t count,
                             ReedText *text);

/// Adds the entities of such a text under `parent`, like reed_edit_duplicate.
REED_API bool reed_edit_paste(ReedDocument *document, ReedString text, ReedName parent,
                              ReedNameArray *copies, ReedError *error);

/// Writes the entities to a new prefab file, and puts an instance in their place. Several get a new
/// root. Gives the instance's id, or zero on failure.
REED_API ReedName reed_edit_make_prefab(ReedDocument *document, const ReedName *ids, uint32_t count,
                                        const char *path, ReedError *error);

/// Replaces an instance with entities of the document's own. Prefabs inside it stay instances.
REED_API bool reed_edit_unpack(ReedDocument *document, ReedName id, ReedError *error);

/// Each takes overrides as reed_document_overrides lists them. Applying moves them into the prefab,
/// which is opened behind the scene and saved with it.
REED_API bool reed_edit_revert(ReedDocument *document, const ReedOverride *overrides,
                               uint32_t count, ReedError *error);
REED_API bool reed_edit_apply(ReedDocument *document, const ReedOverride *overrides, uint32_t count,
                              ReedError *error);

/// Makes a change to a custom document, through its type's `apply`. `change` is copied, and is kept
/// for undoing and in the journal.
REED_API bool reed_edit_custom(ReedDocument *document, const char *name, ReedString change,
                               ReedError *error);
