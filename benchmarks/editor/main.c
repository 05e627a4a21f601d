// What one action in the editor costs with 100,000 entities open, from the call to the renderer's
// list of changes: the document, the journal and the preview. It has no window.
#include "measuring.h"
#include <reed/clock.h>
#include <reed/editor.h>
#include <reed/hash.h>

#include <stdio.h>

#define SCENE "scenes/main.scene.json"

enum {
    ENTITY_COUNT = 100000,
    INSTANCE_COUNT = 2500, ///< Of a prefab of four entities. The rest are siblings, the worst case.
    RUN_COUNT = 200,
};

typedef struct Bench {
    ReedEditor *editor;
    ReedDocument *document;
    ReedName id, other; ///< Picked at random for each run.
    uint32_t run;
} Bench;

static void write_file(const char *folder, const char *path, ReedString text) {
    ReedError error;
    must(reed_file_write_cache(reed_path_join(folder, path).text, text, &error), &error);
}

static void write_project(const char *folder) {
    write_file(folder, "reed.json", reed_string("{}"));
    write_file(folder, "lamp.prefab.json",
               reed_string(
                   "{\"entities\": [{\"name\": \"Lamp\"}, {\"id\": \"a\"}, {\"id\": \"b\"},\n"
                   "{\"id\": \"c\", \"components\": {\"mesh\": {\"model\": \"builtin:cube\"}}}]}"));

    ReedText scene = {0};
    reed_text_add(&scene, "{\"entities\": [{\"components\": {\"camera\": {}}},\n");
    for (uint32_t i = 1; i < ENTITY_COUNT - 3 * INSTANCE_COUNT; i++) {
        reed_text_format(
            &scene,
            "{\"id\": \"e%u\", \"name\": \"Thing %u\", %s\"components\": {\"transform\": "
            "{\"position\": [%u, 0, %u]}, \"mesh\": {\"model\": \"builtin:cube\"}}},\n",
            i, i, i <= INSTANCE_COUNT ? "\"prefab\": \"lamp.prefab.json\", " : "", i % 300,
            i / 300);
    }
    reed_text_add(&scene, "]}");
    write_file(folder, SCENE, reed_text_string(&scene));
    reed_text_free(&scene);
}

static bool do_nothing(Bench *bench, ReedError *error) {
    (void)bench, (void)error;
    return true;
}

static bool check_files(Bench *bench, ReedError *error) {
    (void)error;
    reed_editor_check_files(bench->editor);
    return true;
}

static bool select_one(Bench *bench, ReedError *error) {
    (void)error;
    reed_editor_select(bench->editor, &bench->id, 1, REED_SELECT_REPLACE);
    return true;
}

static bool move_one(Bench *bench, ReedError *error) {
    ReedAffine place = REED_AFFINE_IDENTITY;
    place.origin.y = 1 + (float)bench->run;
    return reed_edit_set_world_transform(bench->document, bench->id, &place, error);
}

static bool rename_one(Bench *bench, ReedError *error) {
    return reed_edit_rename(bench->document, bench->id, bench->run % 2 ? "Odd" : "Even", error);
}

static bool reparent_one(Bench *bench, ReedError *error) {
    return reed_edit_reparent(bench->document, &bench->id, 1, bench->other, (ReedName){0}, error);
}

static bool reorder_one(Bench *bench, ReedError *error) {
    return reed_edit_reparent(bench->document, &bench->id, 1, (ReedName){0}, bench->other, error);
}

static bool duplicate_one(Bench *bench, ReedError *error) {
    return reed_edit_duplicate(bench->document, &bench->id, 1, NULL, error);
}

static bool delete_one(Bench *bench, ReedError *error) {
    return reed_edit_delete(bench->document, &bench->id, 1, error);
}

static bool undo(Bench *bench, ReedError *error) {
    return reed_editor_undo(bench->editor, error);
}

static bool save(Bench *bench, ReedError *error) {
    return move_one(bench, error) && reed_editor_save(bench->editor, bench->document, error);
}

static bool open_scene(Bench *bench, ReedError *error) {
    return reed_editor_open(bench->editor, SCENE, error);
}

static bool play(Bench *bench, ReedError *error) {
    return reed_editor_start_game(bench->editor, error) != NULL;
}

typedef bool Action(Bench *bench, ReedError *error);

static double time_action(Bench *bench, Action *action) {
    ReedError error;
    double start = reed_clock_seconds();
    must(action(bench, &error), &error);
    reed_game_hand_over(reed_editor_preview(bench->editor));
    return (reed_clock_seconds() - start) * 1000;
}

static ReedName any_id(ReedRandom *random) {
    char id[16];
    snprintf(id, sizeof id, "e%u",
             1 + reed_random_below(random, ENTITY_COUNT - 3 * INSTANCE_COUNT - 1));
    return reed_name(id);
}

static void print_times(double *times) {
    sort_times(times, RUN_COUNT);
    printf(" %8.3f %8.3f", times[RUN_COUNT / 2], times[RUN_COUNT - 1]);
}

/// The edits pile up and are then undone, so each is of an entity far from the last.
static void measure(Bench *bench, const char *name, Action *action, bool is_edit) {
    ReedRandom random = {1};
    double times[RUN_COUNT];
    for (bench->run = 0; bench->run < RUN_COUNT; bench->run++) {
        bench->id = any_id(&random);
        bench->other = any_id(&random);
        times[bench->run] = time_action(bench, action);
    }
    printf("%-14s", name);
    print_times(times);

    for (uint32_t i = 0; is_edit && i < RUN_COUNT; i++) {
        times[i] = time_action(bench, undo);
    }
    if (is_edit) {
        print_times(times);
    }
    printf("\n");
}

static void measure_all(ReedEditor *editor) {
    Bench bench = {editor};
    double opening = time_action(&bench, open_scene);
    bench.document = reed_editor_document(editor);
    reed_game_wait_for_assets(reed_editor_preview(editor));
    time_action(&bench, do_nothing);
    printf("%u entities open in %.0f ms, and the process has %zu MiB\n\n",
           reed_document_info(bench.document).entity_count, opening, reed_memory_resident() >> 20);

    printf("ms, %d runs     median    worst     undo    worst\n", RUN_COUNT);
    measure(&bench, "still frame", do_nothing, false);
    measure(&bench, "check files", check_files, false);
    measure(&bench, "select", select_one, false);
    measure(&bench, "move", move_one, true);
    measure(&bench, "rename", rename_one, true);
    measure(&bench, "re-parent", reparent_one, true);
    measure(&bench, "reorder", reorder_one, true);
    measure(&bench, "duplicate", duplicate_one, true);
    measure(&bench, "delete", delete_one, true);

    printf("\nsave %.0f ms", time_action(&bench, save));
    printf(", play %.0f ms\n", time_action(&bench, play));
}

int main(void) {
    ReedError error;
    ReedPath folder;
    ReedHost *host = reed_host_create();
    must(reed_engine_start(host, &error) && reed_folder_create_temporary(&folder, &error), &error);
    write_project(folder.text);

    ReedProblems problems = {0};
    ReedProject *project = reed_project_open(folder.text, reed_host_types(host), &problems);
    ReedEditor *editor = reed_editor_create(host, project, &error);
    must(editor != NULL, &error);
    measure_all(editor);

    reed_editor_destroy(editor);
    reed_project_close(project);
    reed_problems_free(&problems);
    reed_host_destroy(host);
    reed_file_remove(folder.text, NULL);
    return 0;
}
