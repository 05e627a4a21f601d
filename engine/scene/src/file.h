// A scene or prefab as read from its file: a flat list of records, with prefabs expanded.
#pragma once

#include <reed/arena.h>
#include <reed/json_reflect.h>
#include <reed/map.h>
#include <reed/scene.h>
#include <reed/scene_review.h>

#include <stdalign.h>
#include <stdatomic.h>

/// In a part, an entity's generation says what its index means.
enum {
    REFERS_TO_RECORD = 1,
    REFERS_TO_ID = 2, ///< The index of a Reference; only while the file is being read.
};

/// One component of a record.
typedef struct Part {
    struct Part *next;
    const ReedType *type;
    uint32_t given_at; ///< The offset of the last object to give it, to notice a repeat.
    bool is_disabled;
    uint64_t stated; ///< The fields that some file gives, as from reed_json_read_stated.
    alignas(16) char value[];
} Part;

/// One entity. The records of a prefab instance are adjacent, with the root first.
typedef struct Record {
    ReedName id, name, tag;
    ReedList groups;
    uint32_t parent;   ///< A record, or REED_NO_INDEX.
    uint32_t instance; ///< For a record inside an instance, the root; otherwise REED_NO_INDEX.
    bool is_active, is_removed;
    Part *parts;
    const struct SceneFile *prefab; ///< Of the root of an instance.

    // While the file is being read.
    ReedName parent_id;
    uint32_t parent_offset, tag_offset;
} Record;

typedef struct SceneFile {
    ReedName path;
    REED_ARRAY(Record) records;
    ReedMap ids; ///< From the id of each record that is in no instance to its index plus one.
    ReedAssetUses assets;
    uint32_t inner_depth; ///< How deep prefabs are nested in it.
    bool is_migrated;     ///< Some of its parts are of types that have since been swapped.
    uint64_t hash;        ///< Of its bytes.
    uint32_t extra_users; ///< Of a scene: each calls file_free.
    ReedArena arena;

    // For a prefab.
    uint32_t number;          ///< In its library.
    ReedArchetype *archetype; ///< Made by the first spawn.
} SceneFile;

/// Owns prefabs. One that is forgotten leaves `by_path` but stays, since others may point to it.
typedef struct Library {
    REED_ARRAY(SceneFile *) prefabs;
    ReedMap by_path;
} Library;

/// The reading of one file and of all the prefabs that it leads to.
typedef struct Reading {
    const ReedProject *project;
    ReedTypeList types;
    Library *library;
    ReedProblems *problems;
    atomic_uint *thousandths_read;         ///< Optional.
    const ReedSceneTranslator *translator; ///< Optional.
    ReedAssetUses *faulty_file_assets;     ///< Optional. Gets the uses in files that have errors.
    ReedWorld *reviewed_in;                ///< Optional. Its reviewers see each sound file.

    // The rest starts as zero.
    ReedName chain[REED_PREFAB_DEPTH_LIMIT];
    uint32_t depth;
    ReedMap broken; ///< Prefabs whose problems have been reported.
} Reading;

// library.c

/// Both are null when the file, or one that it uses, has errors. The caller owns a scene, and the
/// library a prefab.
SceneFile *read_scene(Reading *reading, ReedName path);
SceneFile *read_prefab(Reading *reading, ReedName path);

/// For the parser, within one of the two above. `cause` says why a prefab could not be opened; its
/// message is empty when the reasons are inside the prefab and have been reported.
SceneFile *read_inner_prefab(Reading *reading, ReedName path, ReedError *cause);

/// Null when the world has none.
const ReedSceneTranslator *translator_of(const ReedWorld *world);

/// Moves every prefab of `other` into `library`.
void library_merge(Library *library, Library *other);

/// The same, but a prefab that `library` has already stays behind, and `scene`, which was read with
/// `other` and may be null, comes to use the library's.
void library_merge_new(Library *library, Library *other, SceneFile *scene);
void library_free(Library *library);

// parser.c

/// Fills `file`, and returns whether it has no errors.
bool parse_file(Reading *reading, ReedString bytes, bool is_prefab, SceneFile *file);

// review.c
void review_file(const Reading *reading, ReedString bytes, bool is_prefab, const SceneFile *file);

// file.c
void file_free(SceneFile *file);

/// The record with an id such as `lamp`, `lamp/glow` or `lamp/#2`, or REED_NO_INDEX.
uint32_t file_find(const SceneFile *file, ReedString id);

/// Appends the id by which file_find finds a record.
void file_append_id(const SceneFile *file, uint32_t record, ReedText *id);

/// In a prefab, every record but the first has a parent: by default the first.
uint32_t prefab_parent(const SceneFile *prefab, uint32_t record);

uint64_t file_hash_bytes(ReedBytes bytes);

/// What messages call the entity.
static inline ReedName record_label(const Record *record) {
    return record->name.id != 0 ? record->name : record->id;
}

Part *record_find_part(const Record *record, const ReedType *type);

/// The part's `stated`, for the same fields in another version of its type. Accepts null.
uint64_t part_stated_in(const Part *part, const ReedType *type);

/// As reed_field_map_entities, for each field of a struct.
void map_entities(const ReedType *type, void *value, ReedEntityMapping *mapping, void *user);

/// The same for a component that is in `world`, which borrows the lists of `.changing` fields: each
/// instance of a prefab has other entities in them.
void map_component_entities(ReedWorld *world, const ReedType *type, void *component,
                            ReedEntityMapping *mapping, void *user);

/// The name of a project-relative path, with its slashes and dots tidied.
ReedName tidy_path(const char *path);
