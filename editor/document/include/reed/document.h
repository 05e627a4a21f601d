/// Reading a file that the editor has open. <reed/edit.h> changes it.
///
/// A scene or a prefab holds entities, each known by its id: `c1`, or `porch/bulb` inside a prefab
/// instance. The zero id is none. Any other JSON file holds one entity, REED_DOCUMENT_DATA, so that
/// it is read and edited in the same way. Values are given as reflected structs:
///
///     ReedLight light;
///     if (reed_document_read(document, id, REED_TYPE(ReedLight), &light)) { ... }
#pragma once

#include <reed/document.reflect.h>
#include <reed/game.h>

typedef struct ReedDocument ReedDocument;

#define REED_DOCUMENT_DATA reed_name("data")

typedef enum ReedDocumentKind {
    REED_DOCUMENT_SCENE,
    REED_DOCUMENT_PREFAB, ///< Its one top-level entity is the root.
    REED_DOCUMENT_JSON,   ///< reed.json, or an asset such as a state machine.
    REED_DOCUMENT_CUSTOM, ///< Of a ReedDocumentType.
} ReedDocumentKind;

/// These two go by the suffix, in JSON or in Lua.
static inline bool reed_path_is_scene(const char *path) {
    return reed_path_has_suffix(path, ".scene.json") || reed_path_has_suffix(path, ".scene.lua");
}

/// Goes by the path's form alone.
static inline bool reed_path_is_prefab(const char *path) {
    return reed_path_has_suffix(path, ".prefab.json") || reed_path_has_suffix(path, ".prefab.lua");
}

/// What an entity has besides components. It is read and set as if it were one.
REED_STRUCT(.name = "entity")
typedef struct ReedEntityProperties {
    /// For people and for finding. It need not be unique.
    ReedName name;
    /// An inactive entity and its descendants are hidden and do not run.
    bool active REED_FIELD(.initial = true);
    /// No other entity in the scene may have the same.
    ReedName tag;
    /// Any number of entities can be in a group.
    ReedList groups REED_FIELD(.of = ReedName);
} ReedEntityProperties;

typedef struct ReedDocumentInfo {
    ReedDocumentKind kind;
    ReedName path;           ///< Project-relative; empty until a new scene is first saved.
    const ReedType *form;    ///< The top level of a JSON file, if any type describes it.
    void *custom;            ///< What a ReedDocumentType's `load` gave.
    ReedDocument *came_from; ///< Where reed_editor_go_back leads, or null.
    uint32_t entity_count;
    bool is_modified;
    bool is_read_only; ///< It is in Lua, or in the engine's plugins, until it is saved as a copy.
    bool has_conflict; ///< It has edits here, and its file has changed; see reed_editor_resolve.

    /// These change with anything in the document, and with what a ReedDocumentEntity holds (but
    /// for its `revision`). No two documents of an editor share a value.
    uint64_t revision, tree_revision;
} ReedDocumentInfo;

/// As things stand now.
REED_API ReedDocumentInfo reed_document_info(const ReedDocument *document);

/// It keeps its address until the document is closed, and is up to date between edits.
typedef struct ReedDocumentEntity {
    ReedName id, name;
    ReedName prefab;   ///< The file that it is an instance of, or empty.
    ReedName instance; ///< If it is inside a prefab instance, the root of the outermost.
    const struct ReedDocumentEntity *parent, *first_child, *next_sibling;
    uint64_t revision; ///< Changes with its own components and properties.
    bool is_active;    ///< As it is set, whatever its ancestors are. So are the next two.
    bool is_hidden, is_locked;
    bool lacks_prefab; ///< Its prefab cannot be read.
} ReedDocumentEntity;

/// Null when there is no such entity now.
REED_API const ReedDocumentEntity *reed_document_entity(const ReedDocument *document, ReedName id);

/// The first top-level entity, or null.
REED_API const ReedDocumentEntity *reed_document_first(const ReedDocument *document);

/// The next in a depth-first walk over `root`, or over the whole document if that is null.
REED_API const ReedDocumentEntity *reed_document_next(const ReedDocumentEntity *entity,
                                                      const ReedDocumentEntity *root);

/// The entity with this id, or else the first with this name.
REED_API ReedName reed_document_find(const ReedDocument *document, const char *id_or_name);

/// Whether the entity or an ancestor is so.
REED_API bool reed_document_is_hidden(const ReedDocument *document, ReedName id);
REED_API bool reed_document_is_locked(const ReedDocument *document, ReedName id);

/// Refills `roots` with those of `ids` that have no ancestor among them, in the file's order.
REED_API void reed_document_roots(const ReedDocument *document, const ReedName *ids, uint32_t count,
                                  ReedNameArray *roots);

/// In a document's values, an entity field holds an id in this form.
static inline ReedEntity reed_reference_to(ReedName id) {
    return (ReedEntity){id.id, id.id != 0};
}

/// The id that an entity field holds, in a value that was read from a document.
static inline ReedName reed_reference_id(ReedEntity reference) {
    return (ReedName){reference.index};
}

/// Fills `value` from the defaults, the prefab and the entity's own fields. `type` is a component,
/// ReedEntityProperties, a file's `form`, or a section of reed.json. False, with the defaults, when
/// the entity lacks the component.
REED_API bool reed_document_read(const ReedDocument *document, ReedName id, const ReedType *type,
                                 void *value);

/// The identity for the zero id.
REED_API ReedAffine reed_document_world_transform(const ReedDocument *document, ReedName id);

typedef struct ReedDocumentComponent {
    ReedName name;
    const ReedType *type; ///< Null when nothing knows it.
    bool is_enabled;
    bool is_inherited; ///< It comes from the prefab.
} ReedDocumentComponent;

typedef REED_ARRAY(ReedDocumentComponent) ReedDocumentComponents;

/// Refills `components`: the transform, then the others by name. For reed.json, its sections.
REED_API void reed_document_components(const ReedDocument *document, ReedName id,
                                       ReedDocumentComponents *components);

/// Appends a field as JSON, or the whole component if `field` is null, even one that nothing knows.
/// False when there is none.
REED_API bool reed_document_describe(const ReedDocument *document, ReedName id,
                                     const char *component, const char *field, ReedText *json);

REED_ENUM()
typedef enum ReedOverrideKind {
    REED_OVERRIDE_FIELD,
    REED_OVERRIDE_ADDED_COMPONENT,
    REED_OVERRIDE_REMOVED_COMPONENT,
    REED_OVERRIDE_ADDED_ENTITY,
    REED_OVERRIDE_REMOVED_ENTITY,
    REED_OVERRIDE_UNUSED, ///< The prefab no longer has the entity. It can only be reverted.
} ReedOverrideKind;

/// One way in which an instance differs from its prefab.
REED_STRUCT(.name = "override")
typedef struct ReedOverride {
    ReedOverrideKind kind;
    /// The entity that it concerns.
    ReedName id;
    /// "entity" for a name, a parent and the like; empty when a whole entity is meant.
    ReedName component;
    /// Empty when a whole component is meant.
    ReedName field;
} ReedOverride;

typedef REED_ARRAY(ReedOverride) ReedOverrides;

/// Refills `overrides` for the instance that `id` is the root of, or is inside. The root's own
/// name, parent, position and rotation place the instance, and are not listed.
REED_API void reed_document_overrides(const ReedDocument *document, ReedName id,
                                      ReedOverrides *overrides);

/// Appends the file as saving would write it.
REED_API void reed_document_write(const ReedDocument *document, ReedText *text);
