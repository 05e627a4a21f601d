// The module's state in one world, and what its files share.
#pragma once

#include "components.h"
#include "file.h"

#include <reed/swap.h>
#include <reed/world_snapshot.h>

/// The scene of entities that are kept across scenes.
#define KEPT 0

/// What an entity can be found by, in order of preference.
typedef enum FindKey {
    FIND_BY_ID,
    FIND_BY_NAME,
    FIND_BY_INNER_ID,
    FIND_KEY_COUNT
} FindKey;

typedef struct Ring {
    uint32_t next, previous;
} Ring;

/// The entities that share a key form a ring, oldest first.
typedef struct FindIndex {
    ReedMap oldest; ///< From a name to an entity index plus one.
    REED_ARRAY(Ring) rings;
} FindIndex;

/// A change to the stack. It removes `removed`, or the top if `removes_top`, and then adds `file`.
typedef struct StackChange {
    bool removes_top;
    ReedScene removed;
    SceneFile *file;
    ReedName arguments;
} StackChange;

/// The file that a scene or a spawned prefab came from, and the entity of each of its records.
typedef struct Origin {
    SceneFile *file;
    ReedEntityArray entities;
    uint32_t scene; ///< REED_NO_INDEX for a prefab.
} Origin;

typedef struct Scenes {
    ReedWorld *world;
    const ReedProject *project;
    ReedColumn *nodes, *links, *transforms, *world_transforms;

    // node.c
    ReedArchetype *archetype;
    uint32_t next_order;
    bool is_destroying;

    // transform.c
    ReedWatch *moved;
    ReedIndexArray waiting;

    // find.c
    FindIndex find_indexes[FIND_KEY_COUNT];
    bool has_find_indexes; ///< They are built by the first search.

    // lifecycle.c
    REED_ARRAY(struct Life *) lives;
    ReedBitset updated;
    ReedBatches updated_batches;
    bool is_calling;

    // stack.c
    REED_ARRAY(ReedSceneInfo) stack;
    REED_ARRAY(StackChange) changes;
    uint32_t last_scene_id;

    // instantiate.c
    Library library;
    ReedEntityArray created;
    ReedAssetUses asset_uses;
    ReedMap asset_use_by_path; ///< To a place in `asset_uses` plus one.

    // preload.c
    REED_ARRAY(struct Preload *) preloads;
    ReedAssetLoader *asset_loader;
    void *asset_loader_user;

    // reload.c
    bool keeps_origins;
    REED_ARRAY(Origin) origins; ///< Of scenes.
    ReedMap refused; ///< By path: what a file that has errors, and its prefabs, hashed to.

    // review.c
    ReedSceneReviewer *reviewers[REED_SCENE_REVIEWER_LIMIT];
    uint32_t reviewer_count;
} Scenes;

// module.c
Scenes *scenes_of(ReedWorld *world);

/// Logs and releases problems that the caller of a public function did not ask for.
void log_problems(ReedProblems *problems);

/// A reading with the world's project, components, translator and prefabs.
static inline Reading reading_in(Scenes *scenes, ReedProblems *problems) {
    return (Reading){scenes->project, reed_world_types(scenes->world), &scenes->library, problems,
                     .translator = translator_of(scenes->world)};
}

static inline const ReedNode *node_at(const Scenes *scenes, size_t index) {
    return (const ReedNode *)reed_column_items(scenes->nodes) + index;
}

static inline const ReedLinks *links_at(const Scenes *scenes, size_t index) {
    return (const ReedLinks *)reed_column_items(scenes->links) + index;
}

static inline ReedNode *write_node(Scenes *scenes, size_t index) {
    return reed_column_write_at(scenes->nodes, index);
}

static inline ReedLinks *write_links(Scenes *scenes, size_t index) {
    return reed_column_write_at(scenes->links, index);
}

/// Walks the subtree of `root` depth first, with no stack. The descendants of `index` are passed
/// over unless `descend`. Returns REED_NO_INDEX at the end.
static inline uint32_t next_in_subtree(const ReedLinks *links, uint32_t root, uint32_t index,
                                       bool descend) {
    if (descend && links[index].first_child != REED_NO_INDEX) {
        return links[index].first_child;
    }
    while (index != root && links[index].next == REED_NO_INDEX) {
        index = links[index].parent;
    }
    return index == root ? REED_NO_INDEX : links[index].next;
}

// node.c
void nodes_initialize(Scenes *scenes);

/// An archetype with the components that every entity in a scene has.
ReedArchetype *node_archetype(ReedWorld *world);

/// Puts an entity in the top scene unless it is in one. Null when it is not alive.
ReedNode *node_adopt(Scenes *scenes, ReedEntity entity);

/// Makes `child`, which has no parent, the last child of `parent`.
void node_attach(Scenes *scenes, uint32_t child, uint32_t parent);

/// Hands scene, activity and pause down to `root` and its descendants. `scene` counts only if the
/// root has no parent.
void node_refresh(Scenes *scenes, uint32_t root, uint32_t scene);

/// Pauses the entities of every scene but the top, and resumes those.
void nodes_update_pauses(Scenes *scenes);

// transform.c
void transforms_update(Scenes *scenes);

// find.c

/// Both do nothing until the indexes are built.
void find_indexes_add(Scenes *scenes, uint32_t index);
void find_indexes_remove(Scenes *scenes, uint32_t index);
void find_indexes_free(Scenes *scenes);

/// Refills `listed` with the living entities among `indices`, oldest first. Those in no scene
/// come last.
void list_in_order(const Scenes *scenes, const ReedBitset *indices, ReedEntityArray *listed);

// lifecycle.c

/// Syncs, and takes new and newly enabled components through their waves.
void lifecycle_run_waves(Scenes *scenes);
void lifecycle_update(Scenes *scenes, float delta, bool is_late);

/// The first notes which components exist; the second calls their `on_scene_changed`.
void lifecycle_before_scene_change(Scenes *scenes);
void lifecycle_after_scene_change(Scenes *scenes);
void lifecycle_leave(Scenes *scenes, const ReedSwap *swap);
void lifecycle_snapshot(Scenes *scenes, ReedSnapshot *snapshot);
void lifecycle_free(Scenes *scenes);

// stack.c

/// Whether the entities of a scene, or KEPT, are paused.
bool stack_pauses(const Scenes *scenes, uint32_t scene);

/// The top scene, which is made if the stack is empty.
uint32_t stack_current(Scenes *scenes);
void stack_apply_changes(Scenes *scenes);
uint64_t stack_hash(const Scenes *scenes, uint64_t seed);
void stack_snapshot(Scenes *scenes, ReedSnapshot *snapshot);
void stack_free(Scenes *scenes);

/// The path of the level that `path` names, or else `path` itself, tidied.
ReedName stack_resolve_path(const Scenes *scenes, const char *path);

// instantiate.c

/// Creates a scene's entities in the top scene. False, with a problem, when they do not fit.
bool instantiate_scene(Scenes *scenes, SceneFile *file, ReedProblems *problems);

/// These three take the entity of each record from `scenes->created`. The first gives a new entity
/// all that its record has.
void fill_entity(Scenes *scenes, const SceneFile *file, uint32_t number, bool is_spawned);
void fill_provenance(Scenes *scenes, const SceneFile *file, uint32_t number, bool is_spawned);
void add_component(Scenes *scenes, const Part *part, ReedEntity entity);

/// Puts the entity in each of a list of groups, or takes it out.
void set_groups(ReedWorld *world, ReedEntity entity, ReedList list, bool is_member);

/// Turns a reference to a record into its entity among a ReedEntityArray.
ReedEntity entity_of_record(void *entities, ReedEntity reference);

/// The prefab of the instance that a node came with.
static inline const SceneFile *prefab_of(const Scenes *scenes, const ReedNode *node) {
    return scenes->library.prefabs.items[node->prefab];
}

// preload.c

/// Reads a scene now, or takes it from its preload. Null when it has errors.
SceneFile *preload_take_or_read(Scenes *scenes, ReedName path, ReedProblems *problems);
void preloads_wait(Scenes *scenes);
void preloads_retype(Scenes *scenes, ReedSwap *swap);
void preloads_snapshot(Scenes *scenes, ReedSnapshot *snapshot);
void preloads_free(Scenes *scenes);

// patch.c

/// Changes the entities in just the ways in which `file` differs from the origin's, which it then
/// becomes. The caller lets go of the old one.
void origin_patch(Scenes *scenes, Origin *origin, SceneFile *file);

// reload.c

/// Notes that `scenes->created` has just been made from the file, if that is wanted.
void origins_add(Scenes *scenes, SceneFile *file);

/// Drops that of one scene, or with REED_NO_INDEX all.
void origins_remove(Scenes *scenes, uint32_t scene);
void origins_snapshot(Scenes *scenes, ReedSnapshot *snapshot);

// swap.c

/// `file` may be null.
void file_retype(SceneFile *file, ReedSwap *swap);
void library_retype(Library *library, ReedSwap *swap);

// describe.c

typedef REED_ARRAY(ReedColumn *) ColumnArray;

/// The columns that files show: the transform's, then the others by name.
ColumnArray list_public_columns(const Scenes *scenes);

/// Writes the keys "tag", "groups" and "disabled", each only if it differs from `base`, which is a
/// prefab's record or null.
void write_labels(ReedWorld *world, const ColumnArray *columns, ReedEntity entity,
                  const Record *base, ReedJsonWriter *writer);
