// Loads the same scene as JSON in Reed and as text in Godot 3, each in a new process that times
// itself. Reed's time runs until every entity is placed in the world; Godot's only until the nodes
// exist, before they join its tree. The entities have names, transforms and one shared model, and
// come in trees of ten.
#include "benchmark.h"

#include <reed/number.h>
#include <reed/process.h>
#include <reed/transform.h>

enum {
    SMALL_COUNT = 100000,
    LARGE_COUNT = 1000000,
    TREE_SIZE = 10,
    RUN_COUNT = 3,
};

static const char godot_script[] = "extends SceneTree\n"
                                   "func _initialize():\n"
                                   "    var start = OS.get_ticks_usec()\n"
                                   "    var scene = load(\"res://main.tscn\").instance()\n"
                                   "    var seconds = (OS.get_ticks_usec() - start) / 1e6\n"
                                   "    var sum = 0.0\n"
                                   "    for tree in scene.get_children():\n"
                                   "        sum += tree.translation.x\n"
                                   "        for child in tree.get_children():\n"
                                   "            sum += tree.translation.x + child.translation.x\n"
                                   "    print(\"result %f %f\" % [seconds, sum])\n"
                                   "    scene.free()\n"
                                   "    quit()\n";

typedef struct Result {
    double seconds, checksum;
} Result;

/// Quarters are exact in a float, so both engines come to the same sum.
static ReedNumberText coordinate(uint32_t entity, uint32_t period) {
    return reed_number_format(entity % period * 0.25);
}

static bool write_text(const char *folder, const char *name, ReedText *text) {
    bool is_written =
        reed_file_write_cache(reed_path_join(folder, name).text, reed_text_string(text), NULL);
    reed_text_free(text);
    return is_written;
}

static bool write_reed_scene(const char *folder, const char *name, uint32_t count) {
    ReedText text = {0};
    reed_text_add(&text, "{\"format\": 1, \"entities\": [\n");
    for (uint32_t i = 0; i < count; i++) {
        reed_text_format(&text, "  {\"id\": \"e%u\", \"name\": \"Thing%u\", ", i, i);
        if (i % TREE_SIZE != 0) {
            reed_text_format(&text, "\"parent\": \"e%u\", ", i - i % TREE_SIZE);
        }
        reed_text_format(
            &text,
            "\"components\": {\"transform\": {\"position\": [%s, %s, %s], \"rotation\": "
            "[0, 0.70710677, 0, 0.70710677], \"scale\": [1, 2, 1]}, \"mesh\": {\"model\": "
            "\"builtin:cube\"}}}%s\n",
            coordinate(i, 1009).text, coordinate(i, 31).text, coordinate(i, 499).text,
            i + 1 < count ? "," : "]}");
    }
    return write_text(folder, name, &text);
}

static bool write_godot_scene(const char *folder) {
    ReedText text = {0};
    reed_text_add(&text,
                  "[gd_scene load_steps=2 format=2]\n\n[sub_resource type=\"CubeMesh\" id=1]\n\n"
                  "[node name=\"Main\" type=\"Spatial\"]\n");
    for (uint32_t i = 0; i < SMALL_COUNT; i++) {
        reed_text_format(&text, "\n[node name=\"Thing%u\" type=\"MeshInstance\" parent=", i);
        if (i % TREE_SIZE != 0) {
            reed_text_format(&text, "\"Thing%u\"]\n", i - i % TREE_SIZE);
        } else {
            reed_text_add(&text, "\".\"]\n");
        }
        reed_text_format(&text,
                         "transform = Transform( 0, 0, 1, 0, 2, 0, -1, 0, 0, %s, %s, %s )\n"
                         "mesh = SubResource( 1 )\n",
                         coordinate(i, 1009).text, coordinate(i, 31).text, coordinate(i, 499).text);
    }
    return write_text(folder, "main.tscn", &text);
}

static bool write_projects(const char *folder) {
    static const char *const files[][2] = {
        {"reed.json", "{\"format\": 1}"},
        {"project.godot", "config_version=4\n"},
        {"load.gd", godot_script},
    };

    bool is_written = true;
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        is_written &= reed_file_write_cache(reed_path_join(folder, files[i][0]).text,
                                            reed_string(files[i][1]), NULL);
    }
    return is_written && write_godot_scene(folder) &&
           write_reed_scene(folder, "small.scene.json", SMALL_COUNT) &&
           write_reed_scene(folder, "large.scene.json", LARGE_COUNT);
}

int load_once(const char *folder, const char *path) {
    ReedProblems problems = {0};
    ReedProject *project = reed_project_open(folder, reed_resource_types, &problems);
    reed_problems_free(&problems);
    ReedWorld *world = create_world(project);

    double start = reed_clock_seconds();
    bool is_loaded = reed_scene_change(world, path, NULL, NULL);
    double seconds = reed_clock_seconds() - start;

    double sum = 0;
    REED_BITSET_EACH(index, &REED_COLUMN(world, Mesh)->present) {
        for (ReedEntity entity = reed_entity_at(world, index); !reed_entity_is_null(entity);
             entity = reed_entity_parent(world, entity)) {
            sum += REED_GET(world, entity, ReedTransform)->position.x;
        }
    }
    printf("result %s %s\n", reed_number_format(seconds).text, reed_number_format(sum).text);

    reed_world_destroy(world);
    reed_project_close(project);
    return is_loaded ? 0 : 1;
}

/// Keeps the better of `best` and one more run. False when the program gave no result.
static bool run_once(const char *const *arguments, Result *best) {
    ReedProcess *process = reed_process_start(arguments, NULL);
    if (!process) {
        return false;
    }

    ReedProcessResult outcome = reed_process_finish(process);
    const char *line = outcome.output.data ? strstr(outcome.output.data, "result ") : NULL;
    Result result = {INFINITY};
    if (line) {
        line += strlen("result ");
        line += reed_number_parse(reed_string(line), &result.seconds) + 1;
        reed_number_parse(reed_string(line), &result.checksum);
    }

    *best = result.seconds < best->seconds ? result : *best;
    reed_process_result_free(&outcome);
    return result.seconds < INFINITY;
}

static bool compare(const char *program, const char *folder) {
    Result small = {INFINITY};
    Result large = {INFINITY};
    Result godot = {INFINITY};
    bool has_loaded = true;
    bool has_godot = true;
    for (int i = 0; i < RUN_COUNT; i++) {
        has_loaded &=
            run_once((const char *[]){program, "--load", folder, "small.scene.json", NULL},
                     &small) &&
            run_once((const char *[]){program, "--load", folder, "large.scene.json", NULL}, &large);
        has_godot = has_godot && run_once((const char *[]){"godot3-server", "--path", folder, "-s",
                                                           "load.gd", NULL},
                                          &godot);
    }

    printf("%-34s %9s\n", "Loading a scene from text", "ms");
    printf("%-34s %9.1f\n", "Reed, 100,000 entities", small.seconds * 1e3);
    printf("%-34s %9.1f %7.1fx the time of 100,000\n", "Reed, 1,000,000 entities",
           large.seconds * 1e3, large.seconds / small.seconds);
    if (!has_godot) {
        printf("Godot is left out: godot3-server is not installed, or gave no result.\n");
        return has_loaded;
    }

    bool agree = godot.checksum == small.checksum;
    printf("%-34s %9.1f %7.1fx Reed's time (target 5x), checksums %s\n", "Godot 3, 100,000 nodes",
           godot.seconds * 1e3, godot.seconds / small.seconds, agree ? "equal" : "DIFFERENT");
    return has_loaded && agree;
}

bool measure_loading(const char *program) {
    ReedPath folder;
    if (!reed_folder_create_temporary(&folder, NULL)) {
        return false;
    }

    bool succeeded = write_projects(folder.text) && compare(program, folder.text);
    reed_file_remove(folder.text, NULL);
    return succeeded;
}
