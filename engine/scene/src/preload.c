// Reads scenes on background jobs. A job shares nothing with its world until it is finished.
#include "scenes.h"

#include <reed/scene_swap.h>

/// How much of the progress is the reading of the file, when assets are loaded too.
#define FILE_SHARE 0.25f

typedef struct Preload {
    ReedName path;
    ReedJobGroup job;
    atomic_uint thousandths_read;

    // The job's until it is finished.
    const ReedProject *project;
    REED_ARRAY(const ReedType *) types;
    Library library;
    ReedProblems problems;
    const ReedSceneTranslator *translator;
    SceneFile *file;
} Preload;

static void run_preload(void *user) {
    Preload *preload = user;
    Reading reading = {preload->project,           {preload->types.items, preload->types.count},
                       &preload->library,          &preload->problems,
                       &preload->thousandths_read, preload->translator};
    preload->file = read_scene(&reading, preload->path);
}

static Preload **find_preload(const Scenes *scenes, ReedName path) {
    REED_ARRAY_EACH(preload, &scenes->preloads) {
        if ((*preload)->path.id == path.id) {
            return preload;
        }
    }
    return NULL;
}

void reed_scene_preload(ReedWorld *world, const char *path) {
    Scenes *scenes = scenes_of(world);
    ReedName resolved = stack_resolve_path(scenes, path);
    if (find_preload(scenes, resolved)) {
        return;
    }

    Preload *preload = REED_NEW(Preload);
    ReedTypeList types = reed_world_types(world);
    preload->path = resolved;
    preload->project = scenes->project;
    preload->translator = translator_of(world);
    REED_ARRAY_APPEND(&preload->types, types.items, types.count);
    REED_ARRAY_PUSH(&scenes->preloads, preload);

    if (reed_world_jobs(world)) {
        reed_jobs_start(reed_world_jobs(world), &preload->job, run_preload, preload);
    } else {
        run_preload(preload);
    }
}

/// Takes a preload off the list, once its job is finished.
static Preload *claim(Scenes *scenes, Preload **place) {
    Preload *preload = *place;
    REED_ARRAY_REMOVE_SWAP(&scenes->preloads, place - scenes->preloads.items);
    if (reed_world_jobs(scenes->world)) {
        reed_jobs_wait(reed_world_jobs(scenes->world), &preload->job);
    }
    return preload;
}

static void free_preload(Preload *preload) {
    file_free(preload->file);
    library_free(&preload->library);
    reed_problems_free(&preload->problems);
    REED_ARRAY_FREE(&preload->types);
    reed_free(preload);
}

SceneFile *preload_take_or_read(Scenes *scenes, ReedName path, ReedProblems *problems) {
    Preload **place = find_preload(scenes, path);
    if (!place) {
        Reading reading = reading_in(scenes, problems);
        return read_scene(&reading, path);
    }

    Preload *preload = claim(scenes, place);
    REED_ARRAY_EACH(problem, &preload->problems.list) {
        reed_problems_add(problems, problem->level, &problem->error);
    }
    library_merge_new(&scenes->library, &preload->library, preload->file);

    SceneFile *file = preload->file;
    preload->file = NULL;
    free_preload(preload);
    return file;
}

void reed_scene_cancel_preload(ReedWorld *world, const char *path) {
    Scenes *scenes = scenes_of(world);
    Preload **place = find_preload(scenes, stack_resolve_path(scenes, path));
    if (place) {
        free_preload(claim(scenes, place));
    }
}

void preloads_wait(Scenes *scenes) {
    ReedJobs *jobs = reed_world_jobs(scenes->world);
    for (uint32_t i = 0; jobs && i < scenes->preloads.count; i++) {
        reed_jobs_wait(jobs, &scenes->preloads.items[i]->job);
    }
}

void preloads_retype(Scenes *scenes, ReedSwap *swap) {
    preloads_wait(scenes);
    REED_ARRAY_EACH(preload, &scenes->preloads) {
        file_retype((*preload)->file, swap);
        library_retype(&(*preload)->library, swap);
    }
}

void preloads_free(Scenes *scenes) {
    while (scenes->preloads.count > 0) {
        free_preload(claim(scenes, scenes->preloads.items));
    }
    REED_ARRAY_FREE(&scenes->preloads);
}

void preloads_snapshot(Scenes *scenes, ReedSnapshot *snapshot) {
    ReedNameArray paths = {0};
    REED_ARRAY_EACH(preload, &scenes->preloads) {
        REED_ARRAY_PUSH(&paths, (*preload)->path);
    }
    REED_SNAPSHOT_ARRAY(snapshot, &paths);

    for (uint32_t i = 0; snapshot->is_restoring && i < paths.count; i++) {
        reed_scene_preload(scenes->world, reed_name_text(paths.items[i]));
    }
    REED_ARRAY_FREE(&paths);
}

void reed_scene_forget_files(ReedWorld *world) {
    Scenes *scenes = scenes_of(world);
    reed_prefab_forget_all(world);

    ReedSnapshot pending = {0};
    stack_snapshot(scenes, &pending);
    preloads_snapshot(scenes, &pending);
    preloads_free(scenes);

    reed_snapshot_begin_restoring(&pending);
    stack_snapshot(scenes, &pending);
    preloads_snapshot(scenes, &pending);
    reed_snapshot_free(&pending);
}

void reed_scene_set_asset_loader(ReedWorld *world, ReedAssetLoader *loader, void *user) {
    Scenes *scenes = scenes_of(world);
    scenes->asset_loader = loader;
    scenes->asset_loader_user = user;
}

static float asset_progress(const Scenes *scenes, const SceneFile *file) {
    uint32_t loaded = 0;
    REED_ARRAY_EACH(use, &file->assets) {
        loaded += scenes->asset_loader(scenes->asset_loader_user, use);
    }
    return loaded == file->assets.count
               ? 1
               : reed_lerp(FILE_SHARE, 1, (float)loaded / (float)file->assets.count);
}

float reed_scene_progress(ReedWorld *world, const char *path) {
    const Scenes *scenes = scenes_of(world);
    Preload **place = find_preload(scenes, stack_resolve_path(scenes, path));
    if (!place) {
        return 0;
    }

    Preload *preload = *place;
    ReedJobs *jobs = reed_world_jobs(world);
    if (jobs && !reed_jobs_finished(jobs, &preload->job)) {
        return (float)preload->thousandths_read / 1000 * (scenes->asset_loader ? FILE_SHARE : 1);
    }
    return scenes->asset_loader && preload->file ? asset_progress(scenes, preload->file) : 1;
}
