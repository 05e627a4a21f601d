// The bundle: the module's state, and the systems that drive it.
#include "scenes.h"

#include <reed/world_transform.h>

REED_MODULE(scene, .dependencies = {"resource"}, .types = &reed_scene_types);

static const ReedType scenes_type = {.name = "scenes", .c_name = "Scenes", .size = sizeof(Scenes)};

Scenes *scenes_of(ReedWorld *world) {
    Scenes *scenes = reed_world_state(world, &scenes_type);
    REED_ASSERT(scenes && scenes->world && "the world needs reed_scene_bundle");
    return scenes;
}

void log_problems(ReedProblems *problems) {
    reed_problems_flush(problems, "scene");
    reed_problems_free(problems);
}

static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    Scenes *scenes = context.self;
    ReedWorld *world = scenes->world = context.world;
    scenes->project = reed_world_object(world, "ReedProject");

    scenes->nodes = REED_COLUMN(world, ReedNode);
    scenes->links = REED_COLUMN(world, ReedLinks);
    scenes->transforms = REED_COLUMN(world, ReedTransform);
    scenes->world_transforms = REED_COLUMN(world, ReedWorldTransform);
    scenes->moved = reed_watch_create(scenes->transforms);
    nodes_initialize(scenes);
    return true;
}

static void dispose(ReedContext context) {
    Scenes *scenes = context.self;
    preloads_free(scenes);
    stack_free(scenes);
    origins_remove(scenes, REED_NO_INDEX);
    lifecycle_free(scenes);
    find_indexes_free(scenes);
    library_free(&scenes->library);

    REED_ARRAY_FREE(&scenes->origins);
    reed_map_free(&scenes->refused);
    REED_ARRAY_FREE(&scenes->waiting);
    REED_ARRAY_FREE(&scenes->created);
    REED_ARRAY_FREE(&scenes->asset_uses);
    reed_map_free(&scenes->asset_use_by_path);
}

static uint64_t hash(ReedContext context, uint64_t seed) {
    return stack_hash(context.self, seed);
}

static void snapshot(ReedContext context, ReedSnapshot *snapshot) {
    Scenes *scenes = context.self;
    REED_SNAPSHOT(snapshot, scenes->next_order);
    reed_snapshot_watch(snapshot, scenes->moved);
    if (snapshot->is_restoring) {
        find_indexes_free(scenes);
        scenes->has_find_indexes = false;
        preloads_free(scenes);
    }

    // Each copy of a prefab has its own archetype, so which one is in use decides entities'
    // indices.
    reed_snapshot_map(snapshot, &scenes->library.by_path);
    lifecycle_snapshot(scenes, snapshot);
    stack_snapshot(scenes, snapshot);
    preloads_snapshot(scenes, snapshot);
    origins_snapshot(scenes, snapshot);
}

void reed_scene_settle(ReedWorld *world) {
    Scenes *scenes = scenes_of(world);
    if (!scenes->is_calling && reed_world_can_sync(world)) {
        lifecycle_run_waves(scenes);
        transforms_update(scenes);
    }
}

void reed_scene_place_entities(ReedWorld *world) {
    reed_world_sync(world);
    transforms_update(scenes_of(world));
}

static void start(ReedContext context) {
    lifecycle_run_waves(scenes_of(context.world));
}

static void update(ReedContext context) {
    start(context);
    lifecycle_update(scenes_of(context.world), context.delta, false);
}

static void late_update(ReedContext context) {
    start(context);
    lifecycle_update(scenes_of(context.world), context.delta, true);
}

static void finish(ReedContext context) {
    reed_scene_settle(context.world);
    stack_apply_changes(scenes_of(context.world));
}

static void set_up(ReedWorldConfig *config) {
    static const ReedSystem systems[] = {
        {"scenes", REED_PRIORITY_HIGHEST, .type = &scenes_type, .initialize = initialize,
         .dispose = dispose, .hash = hash, .snapshot = snapshot},
        {"start", REED_PRIORITY_START, .begin = start},
        {"update", REED_PRIORITY_UPDATE, .begin = update},
        {"late_update", REED_PRIORITY_LATE_UPDATE, .begin = late_update},
        {"finish", REED_PRIORITY_FINISH, .begin = finish},
    };

    for (size_t i = 0; i < REED_COUNT(systems); i++) {
        reed_config_add_system(config, &systems[i]);
    }
}

const ReedBundle reed_scene_bundle = {"scene", set_up};
