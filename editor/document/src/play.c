// Makes the running game. It reads its files through a copy of the project, in which those with
// unsaved edits are substituted until they are saved, so it loads and reloads them as any game
// would.
#include "state.h"

#define UNTITLED_PATH "untitled.scene.json"

static const char *play_path(const ReedDocument *document) {
    return document->info.path.id != 0 ? path_of(document) : UNTITLED_PATH;
}

static void substitute(ReedProject *project, const ReedDocument *document) {
    if (document && !reed_path_has_suffix(play_path(document), ".lua")) {
        ReedText text = {0};
        document_write_for_play(document, &text);
        reed_project_substitute(project, play_path(document), reed_text_string(&text));
        reed_text_free(&text);
    }
}

/// Scenes and prefabs are substituted even when they are saved, so that a component whose script
/// has a mistake keeps only itself from running.
static ReedProject *project_with_edits(ReedEditor *editor) {
    ReedProject *project = reed_project_copy(editor->project);
    prefabs_refresh(editor, CHECK_FILES);
    prefabs_refresh(editor, CHECK_EDITS);

    REED_ARRAY_EACH(prefab, &editor->prefabs) {
        substitute(project, (*prefab)->document);
    }
    REED_ARRAY_EACH(document, &editor->documents) {
        if (holds_entities(*document) ? (*document)->info.path.id != 0
                                      : document_is_modified(*document)) {
            substitute(project, *document);
        }
    }
    return project;
}

static bool load_scene(ReedGame *game, const char *path, ReedError *error) {
    ReedProblems problems = {0};
    bool is_loaded = reed_scene_change(reed_game_world(game), path, NULL, &problems);
    reed_problems_flush(&problems, "scene");
    reed_problems_free(&problems);
    return is_loaded || reed_error_set(error, path, "the scene has errors; the log lists them");
}

/// Takes over `replay`, which may be null.
static bool launch(ReedEditor *editor, const char *scene, uint64_t seed, ReedRecording *replay,
                   ReedError *error) {
    ReedRecording *history = reed_recording_create(scene, seed);
    if (replay) {
        reed_recording_copy_overrides(history, replay);
    }

    ReedGameDesc desc = {
        editor->host,      editor->running_project, .headless = editor->is_headless,
        .seed = seed,      .reloads = true,         .replay = replay,
        .history = history};
    ReedGame *game = editor->running = reed_game_create(&desc, error);
    if (game && !editor->is_headless) {
        reed_script_log_printing(reed_game_script(game));
    }
    if (game) {
        reed_script_load(reed_game_script(game), NULL);
    }
    if (!game || !load_scene(game, scene, error)) {
        reed_editor_stop_game(editor);
        reed_recording_destroy(history);
        reed_recording_destroy(replay);
        return false;
    }

    editor->timeline = reed_timeline_create(game, history, replay);
    next_revision(editor);
    return true;
}

ReedGame *reed_editor_start_replay(ReedEditor *editor, const char *path, ReedError *error) {
    ReedRecording *replay = reed_recording_load(path, error);
    if (!replay) {
        return NULL;
    }

    // Its files are those on disk, as they were for the run.
    reed_editor_stop_game(editor);
    editor->running_project = reed_project_copy(editor->project);
    reed_recording_check_contents(replay, editor->running_project, path);
    reed_recording_override(replay, editor->running_project);
    launch(editor, reed_name_text(reed_recording_scene(replay)), reed_recording_seed(replay),
           replay, error);
    return editor->running;
}

ReedGame *reed_editor_start_game(ReedEditor *editor, ReedError *error) {
    reed_editor_stop_game(editor);
    if (!components_follow_scripts(editor, error)) {
        return NULL;
    }

    const ReedDocument *scene = editor->document;
    while (scene->info.came_from) {
        scene = scene->info.came_from;
    }

    editor->running_project = project_with_edits(editor);
    if (scene->info.path.id == 0) {
        substitute(editor->running_project, scene);
    }

    uint64_t seed = editor->is_headless ? 0 : reed_random_next(&editor->random);
    if (!launch(editor, play_path(scene), seed, NULL, error)) {
        return NULL;
    }

    const ReedNameArray *selected = &editor->selection.ids;
    if (scene == editor->document && selected->count > 0) {
        editor->running_selection = reed_scene_find(
            reed_game_world(editor->running), reed_name_text(selected->items[selected->count - 1]));
    }
    return editor->running;
}

void reed_editor_stop_game(ReedEditor *editor) {
    if (editor->timeline) {
        reed_timeline_destroy(editor->timeline);
    }
    if (editor->running) {
        reed_game_destroy(editor->running);
    }
    if (editor->running_project) {
        reed_project_close(editor->running_project);
    }

    editor->running = NULL;
    editor->timeline = NULL;
    editor->running_project = NULL;
    editor->running_selection = REED_NO_ENTITY;
    next_revision(editor);
}

ReedGame *reed_editor_running_game(const ReedEditor *editor) {
    return editor->running;
}

ReedTimeline *reed_editor_timeline(const ReedEditor *editor) {
    return editor->timeline;
}

ReedEntity reed_editor_running_selection(const ReedEditor *editor) {
    bool is_alive = editor->running && reed_entity_is_alive(reed_game_world(editor->running),
                                                            editor->running_selection);
    return is_alive ? editor->running_selection : REED_NO_ENTITY;
}

void reed_editor_select_running(ReedEditor *editor, ReedEntity entity) {
    editor->running_selection = entity;
    editor->selection.revision = next_revision(editor);
}
