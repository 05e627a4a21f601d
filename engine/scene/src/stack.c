// The stack of scenes, and the order of events when it changes.
#include "scenes.h"

#include <reed/hash.h>

static ReedScene top_of(const Scenes *scenes) {
    uint32_t count = scenes->stack.count;
    return count > 0 ? scenes->stack.items[count - 1].scene : (ReedScene){0};
}

bool stack_pauses(const Scenes *scenes, uint32_t scene) {
    return scene != KEPT && scene != top_of(scenes).id;
}

static void push_scene(Scenes *scenes, ReedSceneInfo info) {
    info.scene.id = ++scenes->last_scene_id;
    REED_ARRAY_PUSH(&scenes->stack, info);
}

uint32_t stack_current(Scenes *scenes) {
    if (scenes->stack.count == 0) {
        push_scene(scenes, (ReedSceneInfo){0});
    }
    return top_of(scenes).id;
}

/// Returns whether the scene had any.
static bool destroy_entities(Scenes *scenes, ReedScene scene) {
    bool had_any = false;
    REED_BITSET_EACH(index, &scenes->nodes->present) {
        if (node_at(scenes, index)->scene == scene.id) {
            reed_entity_destroy(scenes->world, reed_entity_at(scenes->world, index));
            had_any = true;
        }
    }

    reed_world_sync(scenes->world);
    return had_any;
}

static void free_info(ReedSceneInfo *info) {
    reed_name_return(info->arguments);
    REED_ARRAY_FREE(&info->assets);
}

static void remove_scene(Scenes *scenes, ReedScene scene) {
    uint32_t place = 0;
    while (place < scenes->stack.count && scenes->stack.items[place].scene.id != scene.id) {
        place++;
    }
    if (place == scenes->stack.count) {
        return;
    }

    // What an `on_destroy` spawns goes too. It never has `init`, so this comes to an end.
    while (destroy_entities(scenes, scene)) {
        transforms_update(scenes);
    }

    origins_remove(scenes, scene.id);
    ReedSceneInfo *info = &scenes->stack.items[place];
    free_info(info);
    memmove(info, info + 1, (--scenes->stack.count - place) * sizeof *info);
}

/// No update runs in here, so a kept entity sees the old scene or the started new one and never
/// anything between.
static bool apply(Scenes *scenes, StackChange change, ReedProblems *problems) {
    reed_scene_settle(scenes->world);
    ReedScene top_before = top_of(scenes);
    remove_scene(scenes, change.removes_top ? top_before : change.removed);

    SceneFile *file = change.file;
    if (file) {
        ReedSceneInfo info = {.path = file->path, .arguments = change.arguments};
        REED_ARRAY_APPEND(&info.assets, file->assets.items, file->assets.count);
        push_scene(scenes, info);
    } else {
        reed_name_return(change.arguments);
    }
    if (top_of(scenes).id == top_before.id) {
        return true;
    }

    nodes_update_pauses(scenes);
    lifecycle_before_scene_change(scenes);
    bool fits = !file || instantiate_scene(scenes, file, problems);
    file_free(file);

    transforms_update(scenes);
    lifecycle_run_waves(scenes);
    lifecycle_after_scene_change(scenes);
    reed_scene_settle(scenes->world);
    return fits;
}

/// Changes that are asked for meanwhile wait for the next tick, so a scene that changes to itself
/// as it starts cannot hold this one up for ever.
static bool apply_queue(Scenes *scenes, ReedProblems *problems) {
    bool all_fit = true;
    for (uint32_t left = scenes->changes.count; left > 0; left--) {
        StackChange change = scenes->changes.items[0];
        scenes->changes.count--;
        memmove(scenes->changes.items, scenes->changes.items + 1,
                scenes->changes.count * sizeof change);
        all_fit &= apply(scenes, change, problems);
    }
    return all_fit;
}

void stack_apply_changes(Scenes *scenes) {
    ReedProblems problems = {0};
    apply_queue(scenes, &problems);
    log_problems(&problems);
}

/// `path`, unless it is null, is the scene to add.
static bool request(ReedWorld *world, StackChange change, const char *path, const char *arguments,
                    ReedProblems *problems) {
    Scenes *scenes = scenes_of(world);
    ReedProblems unwanted = {0};
    problems = problems ? problems : &unwanted;

    if (path) {
        change.file = preload_take_or_read(scenes, stack_resolve_path(scenes, path), problems);
    }

    bool succeeded = !path || change.file;
    if (succeeded) {
        change.arguments = reed_name_borrow(reed_string(arguments ? arguments : ""));
        REED_ARRAY_PUSH(&scenes->changes, change);
    }
    if (succeeded && !scenes->is_calling && !reed_world_is_busy(world)) {
        succeeded = apply_queue(scenes, problems);
    }

    log_problems(&unwanted);
    return succeeded;
}

bool reed_scene_change(ReedWorld *world, const char *path, const char *arguments,
                       ReedProblems *problems) {
    return request(world, (StackChange){.removes_top = true}, path, arguments, problems);
}

bool reed_scene_push(ReedWorld *world, const char *path, const char *arguments,
                     ReedProblems *problems) {
    return request(world, (StackChange){0}, path, arguments, problems);
}

void reed_scene_pop(ReedWorld *world) {
    request(world, (StackChange){.removes_top = true}, NULL, NULL, NULL);
}

void reed_scene_unload(ReedWorld *world, ReedScene scene) {
    request(world, (StackChange){.removed = scene}, NULL, NULL, NULL);
}

const ReedSceneInfo *reed_scene_stack(ReedWorld *world, uint32_t *count) {
    const Scenes *scenes = scenes_of(world);
    *count = scenes->stack.count;
    return scenes->stack.items;
}

ReedScene reed_scene_top(ReedWorld *world) {
    return top_of(scenes_of(world));
}

static const ReedName *list_levels(const Scenes *scenes, uint32_t *count) {
    ReedList levels = {0};
    if (scenes->project) {
        levels = REED_PROJECT_SETTINGS(scenes->project, ReedProjectSettings)->levels;
    }
    return reed_list_items(levels, sizeof(ReedName), count);
}

ReedName stack_resolve_path(const Scenes *scenes, const char *path) {
    uint32_t count;
    const ReedName *levels = list_levels(scenes, &count);
    for (uint32_t i = 0; i < count; i++) {
        const char *file = reed_path_name(reed_name_text(levels[i]));
        if (reed_string_like((ReedString){file, strcspn(file, ".")}, path)) {
            return levels[i];
        }
    }
    return tidy_path(path);
}

ReedName reed_scene_next_level(ReedWorld *world) {
    const Scenes *scenes = scenes_of(world);
    uint32_t count;
    const ReedName *levels = list_levels(scenes, &count);

    for (uint32_t i = 1; i < count && scenes->stack.count > 0; i++) {
        ReedName top = scenes->stack.items[scenes->stack.count - 1].path;
        if (reed_string_like(reed_name_string(top), reed_name_text(levels[i - 1]))) {
            return levels[i];
        }
    }
    return (ReedName){0};
}

uint64_t stack_hash(const Scenes *scenes, uint64_t seed) {
    REED_ARRAY_EACH(info, &scenes->stack) {
        ReedString path = reed_name_string(info->path);
        ReedString arguments = reed_name_string(info->arguments);
        seed = reed_hash_bytes(path.text, path.length, seed + info->scene.id);
        seed = reed_hash_bytes(arguments.text, arguments.length, seed);
    }
    return seed;
}

static void snapshot_arguments(ReedName *arguments, ReedSnapshot *snapshot) {
    ReedName taken = reed_snapshot_name(snapshot, *arguments);
    if (snapshot->is_restoring) {
        *arguments = reed_name_borrow(reed_name_string(taken));
    }
}

/// A scene that was waiting to be added is read again.
static void snapshot_change(Scenes *scenes, StackChange *change, ReedSnapshot *snapshot) {
    ReedName path = change->file ? change->file->path : (ReedName){0};
    REED_SNAPSHOT(snapshot, path);
    REED_SNAPSHOT(snapshot, *change);
    snapshot_arguments(&change->arguments, snapshot);
    if (snapshot->is_restoring && path.id != 0) {
        ReedProblems problems = {0};
        change->file = preload_take_or_read(scenes, path, &problems);
        log_problems(&problems);
    }
}

void stack_snapshot(Scenes *scenes, ReedSnapshot *snapshot) {
    if (snapshot->is_restoring) {
        stack_free(scenes);
    }
    REED_SNAPSHOT(snapshot, scenes->last_scene_id);

    uint64_t height = reed_snapshot_number(snapshot, scenes->stack.count);
    REED_ARRAY_EXTEND(&scenes->stack, height);
    REED_ARRAY_EACH(info, &scenes->stack) {
        REED_SNAPSHOT(snapshot, info->scene);
        REED_SNAPSHOT(snapshot, info->path);
        snapshot_arguments(&info->arguments, snapshot);
        REED_SNAPSHOT_ARRAY(snapshot, &info->assets);
    }

    uint64_t change_count = reed_snapshot_number(snapshot, scenes->changes.count);
    REED_ARRAY_EXTEND(&scenes->changes, change_count);
    REED_ARRAY_EACH(change, &scenes->changes) {
        snapshot_change(scenes, change, snapshot);
    }
}

void stack_free(Scenes *scenes) {
    REED_ARRAY_EACH(info, &scenes->stack) {
        free_info(info);
    }
    REED_ARRAY_EACH(change, &scenes->changes) {
        reed_name_return(change->arguments);
        file_free(change->file);
    }

    REED_ARRAY_FREE(&scenes->stack);
    REED_ARRAY_FREE(&scenes->changes);
}
