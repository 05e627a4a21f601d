// Finds which of the files that entities came from have changed, and reads those again.
#include "scenes.h"

#include <reed/hash.h>
#include <reed/scene_swap.h>

void reed_scene_keep_files(ReedWorld *world) {
    scenes_of(world)->keeps_origins = true;
}

void origins_add(Scenes *scenes, SceneFile *file) {
    if (scenes->keeps_origins) {
        Origin origin = {file, .scene = stack_current(scenes)};
        file->extra_users++;
        REED_ARRAY_APPEND(&origin.entities, scenes->created.items, scenes->created.count);
        REED_ARRAY_PUSH(&scenes->origins, origin);
    }
}

void origins_remove(Scenes *scenes, uint32_t scene) {
    REED_ARRAY_EACH(origin, &scenes->origins) {
        if (scene == REED_NO_INDEX || origin->scene == scene) {
            file_free(origin->file);
            REED_ARRAY_FREE(&origin->entities);
            origin->file = NULL;
        }
    }
    REED_ARRAY_REMOVE_IF(origin, &scenes->origins, !origin->file);
}

static void release_file(void *file) {
    file_free(file);
}

void origins_snapshot(Scenes *scenes, ReedSnapshot *snapshot) {
    if (snapshot->is_restoring) {
        origins_remove(scenes, REED_NO_INDEX);
    }

    uint64_t count = reed_snapshot_number(snapshot, scenes->origins.count);
    REED_ARRAY_EXTEND(&scenes->origins, count);
    REED_ARRAY_EACH(origin, &scenes->origins) {
        origin->file = reed_snapshot_hold(snapshot, origin->file, release_file);
        origin->file->extra_users++;
        REED_SNAPSHOT(snapshot, origin->scene);
        REED_SNAPSHOT_ARRAY(snapshot, &origin->entities);
    }
}

/// What a file and the prefabs in it hashed to, and hash to now.
typedef struct Standing {
    uint64_t then, now;
} Standing;

typedef struct Reload {
    Scenes *scenes;
    bool has_changed;
    ReedMap announced;  ///< By path.
    ReedMap standings;  ///< By SceneFile.
    ReedMap successors; ///< From a prefab to what takes its place, which may be itself.
    ReedArena arena;
} Reload;

static Standing *standing_of(Reload *reload, const SceneFile *file) {
    Standing *standing = reed_map_get_pointer(&reload->standings, (uintptr_t)file);
    if (standing) {
        return standing;
    }

    standing = REED_ARENA_NEW(&reload->arena, Standing, 1);
    standing->then = file->hash;
    ReedBytes bytes;
    if (reed_project_read(reload->scenes->project, reed_name_text(file->path), REED_JSON_SIZE_LIMIT,
                          &bytes, NULL)) {
        standing->now = file_hash_bytes(bytes);
        reed_free(bytes.data);
    }

    REED_ARRAY_EACH(record, &file->records) {
        if (record->prefab && record->instance == REED_NO_INDEX) {
            const Standing *inner = standing_of(reload, record->prefab);
            standing->then = reed_hash_integer(standing->then) + inner->then;
            standing->now = reed_hash_integer(standing->now) + inner->now;
        }
    }
    reed_map_set_pointer(&reload->standings, (uintptr_t)file, standing);
    return standing;
}

static bool is_stale(Reload *reload, const SceneFile *file) {
    const Standing *standing = standing_of(reload, file);
    return standing->now != standing->then;
}

static uint64_t hash_problems(const ReedProblems *problems, uint64_t seed) {
    REED_ARRAY_EACH(problem, &problems->list) {
        seed = reed_hash_bytes(problem->error.message, strlen(problem->error.message), seed);
    }
    return seed | 1;
}

/// Null when the file is as it was, or has errors. One that has is read each time, since the cause
/// may be in another, but the same errors are not reported again.
static SceneFile *read_again(Reload *reload, const SceneFile *file, bool is_prefab) {
    Scenes *scenes = reload->scenes;
    if (!is_stale(reload, file)) {
        return NULL;
    }

    ReedProblems problems = {0};
    Reading reading = reading_in(scenes, &problems);
    SceneFile *fresh = (is_prefab ? read_prefab : read_scene)(&reading, file->path);
    uint64_t refusal = fresh ? 0 : hash_problems(&problems, standing_of(reload, file)->now);
    if (reed_map_set(&scenes->refused, file->path.id, refusal) == refusal && !fresh) {
        reed_problems_free(&problems);
    }

    log_problems(&problems);
    if (fresh && !reed_map_set(&reload->announced, file->path.id, true)) {
        reed_log(REED_LOG_INFO, "reload", "%s", reed_name_text(file->path));
    }
    reload->has_changed |= fresh != NULL;
    return fresh;
}

static SceneFile *successor_of(Reload *reload, SceneFile *prefab) {
    SceneFile *successor = reed_map_get_pointer(&reload->successors, (uintptr_t)prefab);
    if (!successor) {
        successor = read_again(reload, prefab, true);
        successor = successor ? successor : prefab;
        reed_map_set_pointer(&reload->successors, (uintptr_t)prefab, successor);
    }
    return successor;
}

/// Inner prefabs come first. One that now has errors goes on being used as it was, and so counts as
/// unchanged for the files that use it.
static void reload_library(Reload *reload) {
    Library *library = &reload->scenes->library;
    for (uint32_t i = 0, count = library->prefabs.count; i < count; i++) {
        SceneFile *prefab = library->prefabs.items[i];
        if (reed_map_get_pointer(&library->by_path, prefab->path.id) != prefab ||
            !is_stale(reload, prefab)) {
            continue;
        }

        reed_map_set(&library->by_path, prefab->path.id, 0);
        if (successor_of(reload, prefab) == prefab) {
            reed_map_set_pointer(&library->by_path, prefab->path.id, prefab);
            standing_of(reload, prefab)->now = standing_of(reload, prefab)->then;
        }
    }
}

static void reload_spawned(Reload *reload) {
    Scenes *scenes = reload->scenes;
    REED_ARRAY(Origin) origins = {0};
    ReedMap places = {0};
    REED_BITSET_EACH(index, &scenes->nodes->present) {
        const ReedNode *node = node_at(scenes, index);
        SceneFile *prefab = node->is_spawned ? scenes->library.prefabs.items[node->prefab] : NULL;
        if (!prefab || !reed_entity_is_alive(scenes->world, node->instance) ||
            successor_of(reload, prefab) == prefab) {
            continue;
        }

        if (!reed_map_get(&places, node->instance.index)) {
            REED_ARRAY_PUSH(&origins, (Origin){prefab, .scene = REED_NO_INDEX});
            reed_map_set(&places, node->instance.index, origins.count);
        }
        REED_ASSERT(origins.items);
        Origin *origin = &origins.items[reed_map_get(&places, node->instance.index) - 1];
        REED_ARRAY_EXTEND(&origin->entities, prefab->records.count);
        origin->entities.items[node->slot] = reed_entity_at(scenes->world, index);
    }

    REED_ARRAY_EACH(origin, &origins) {
        origin_patch(scenes, origin, successor_of(reload, origin->file));
        REED_ARRAY_FREE(&origin->entities);
    }
    REED_ARRAY_FREE(&origins);
    reed_map_free(&places);
}

bool reed_scene_reload(ReedWorld *world) {
    Reload reload = {scenes_of(world)};
    Scenes *scenes = reload.scenes;
    reed_world_sync(world);
    reload_library(&reload);
    reload_spawned(&reload);

    REED_ARRAY_EACH(origin, &scenes->origins) {
        SceneFile *old = origin->file;
        SceneFile *fresh = read_again(&reload, old, false);
        if (fresh) {
            origin_patch(scenes, origin, fresh);
            reed_map_set(&reload.standings, (uintptr_t)old, 0);
            file_free(old);
        }
    }

    if (reload.has_changed) {
        reed_scene_settle(world);
    }
    reed_map_free(&reload.announced);
    reed_map_free(&reload.standings);
    reed_map_free(&reload.successors);
    reed_arena_free(&reload.arena);
    return reload.has_changed;
}
