#include "scenes.h"

#include <reed/scene_swap.h>

void reed_scene_leave(ReedWorld *world, const ReedSwap *swap) {
    Scenes *scenes = scenes_of(world);
    reed_world_sync(world);
    lifecycle_leave(scenes, swap);
    preloads_wait(scenes);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenes->reviewer_count; i++) {
        if (!reed_swap_drops(swap, scenes->reviewers[i])) {
            scenes->reviewers[kept++] = scenes->reviewers[i];
        }
    }
    scenes->reviewer_count = kept;

    if (reed_swap_drops(swap, scenes->asset_loader)) {
        scenes->asset_loader = NULL;
    }
}

/// Whether any part has a new type.
static bool retype_record(SceneFile *file, Record *record, ReedSwap *swap) {
    bool is_changed = false;
    uint64_t number = 0;
    for (Part **link = &record->parts; *link; link = &(*link)->next, number++) {
        const Part *old = *link;
        const ReedType *type = reed_swap_successor(swap, old->type);
        if (type == old->type) {
            continue;
        }

        Part *part = *link = reed_arena_allocate(&file->arena, sizeof(Part) + type->size);
        *part = (Part){old->next, type, old->given_at, old->is_disabled, part_stated_in(old, type)};
        reed_type_initialize(type, part->value);
        reed_swap_migrate(swap, record, number, type, part->value, old->type, old->value);
        is_changed = true;
    }
    return is_changed;
}

void file_retype(SceneFile *file, ReedSwap *swap) {
    for (uint32_t i = 0; file && i < file->records.count; i++) {
        file->is_migrated |= retype_record(file, &file->records.items[i], swap);
    }
}

void library_retype(Library *library, ReedSwap *swap) {
    REED_ARRAY_EACH(prefab, &library->prefabs) {
        file_retype(*prefab, swap);
    }
}

void reed_scene_retype(ReedWorld *world, ReedSwap *swap) {
    Scenes *scenes = scenes_of(world);
    library_retype(&scenes->library, swap);
    preloads_retype(scenes, swap);
    REED_ARRAY_EACH(change, &scenes->changes) {
        file_retype(change->file, swap);
    }
    REED_ARRAY_EACH(origin, &scenes->origins) {
        file_retype(origin->file, swap);
    }
}

void reed_scene_join(ReedWorld *world) {
    Scenes *scenes = scenes_of(world);
    Library fresh = {0};
    ReedProblems unwanted = {0};
    REED_ARRAY_EACH(prefab, &scenes->library.prefabs) {
        ReedName path = (*prefab)->path;
        if ((*prefab)->is_migrated &&
            reed_map_get_pointer(&scenes->library.by_path, path.id) == *prefab) {
            Reading reading = reading_in(scenes, &unwanted);
            reading.library = &fresh;
            read_prefab(&reading, path);
        }
    }

    library_merge(&scenes->library, &fresh);
    library_free(&fresh);
    reed_problems_free(&unwanted);
}
