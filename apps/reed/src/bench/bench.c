#include "bench.h"
#include "../tools.h"

#include <reed/input_record.h>
#include <reed/scene.h>
#include <reed/text.h>

static const ReedBenchScene *const scenes[] = {&city_scene, &crowd_scene, &flight_scene,
                                               &particles_scene};

/// The full scenes would take hours without a GPU, so there the defaults are small.
static bool choose_size(Bench *bench, const Arguments *arguments) {
    bool is_slow = reed_gpu_info(bench->display.gpu)->is_software;
    const ReedBenchCount *counts = bench->scene->counts;
    for (size_t i = 0; i < REED_BENCH_COUNT_LIMIT && counts[i].option; i++) {
        uint64_t count = is_slow ? counts[i].without_gpu : counts[i].usual;
        if (!arguments_integer(arguments, counts[i].option, counts[i].min, counts[i].max, &count)) {
            return false;
        }
        bench->stage.counts[i] = (uint32_t)count;
    }
    if (is_slow && counts[0].option && !arguments_value(arguments, counts[0].option)) {
        reed_log(REED_LOG_INFO, "bench", "with no GPU the scene is small; see %s and --size",
                 counts[0].option);
    }

    uint64_t frames = is_slow ? SAMPLE_LIMIT : FLIGHT_FRAMES;
    bench->width = is_slow ? 480 : 1920;
    bench->height = is_slow ? 270 : 1080;
    bool valid = arguments_integer(arguments, "--frames", 1, 1000000, &frames) &&
                 arguments_size(arguments, &bench->width, &bench->height);
    bench->frame_count = (uint32_t)frames;
    return valid;
}

static Status build_and_measure(Bench *bench, const Arguments *arguments) {
    ReedEvent size = {REED_EVENT_WINDOW_SIZE, .x = (float)bench->width, .y = (float)bench->height};
    reed_input_push(reed_game_input(bench->stage.game), &size);

    ReedError error;
    if (!bench->scene->project &&
        !load_game(bench->stage.game, arguments_value(arguments, "--scene"), NULL)) {
        return STATUS_FAILURE;
    }
    if (!bench->scene->build(&bench->stage, &error)) {
        return failure(&error);
    }

    reed_scene_settle(reed_game_world(bench->stage.game));
    reed_game_wait_for_assets(bench->stage.game);
    return bench_measure(bench, &error) ? STATUS_SUCCESS : failure(&error);
}

static Status run_scene(const ReedBenchScene *scene, ReedHost *host, ReedProject *project,
                        const Arguments *arguments) {
    Bench bench = {.scene = scene, .screenshot = arguments_value(arguments, "--screenshot")};
    ReedError error;
    if (!reed_display_open(&bench.display, host, NULL, false,
                           REED_PROJECT_SETTINGS(project, ReedRenderSettings), &error)) {
        return failure(&error);
    }

    Status status = STATUS_USAGE;
    if (choose_size(&bench, arguments)) {
        bench.stage.game = create_quiet_game(host, project, &error);
        status = bench.stage.game ? build_and_measure(&bench, arguments) : failure(&error);
    }
    if (status == STATUS_SUCCESS) {
        (arguments_value(arguments, "--json") ? bench_print_json : bench_print_text)(&bench);
    }

    if (bench.stage.game) {
        reed_game_destroy(bench.stage.game);
    }
    reed_free(bench.stage.memory);
    reed_display_close(&bench.display);
    return status;
}

static const ReedBenchScene *find_scene(ReedHost *host, const Arguments *arguments) {
    for (size_t i = 0; i < REED_COUNT(scenes); i++) {
        reed_host_provide(host, REED_BENCH_SCENE_SERVICE, scenes[i]);
    }
    if (strcmp(arguments->name, flight_scene.name) != 0) {
        start_engine_plugins(host);
    }

    ReedText names = {0};
    const ReedBenchScene *found = NULL;
    REED_SERVICE_EACH(ReedBenchScene, scene, host, REED_BENCH_SCENE_SERVICE) {
        found = strcmp(arguments->name, scene->name) == 0 ? scene : found;
        reed_text_format(&names, "%s\"%s\"", names.length > 0 ? ", " : "", scene->name);
    }
    if (!found) {
        usage_error(arguments->command, "there is no benchmark \"%s\"; there is %s",
                    arguments->name, names.text);
    }
    reed_text_free(&names);
    return found;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    const ReedBenchScene *scene = find_scene(host, arguments);
    if (!scene) {
        return STATUS_USAGE;
    }

    if (scene->project &&
        (strcmp(arguments->operand, ".") != 0 || arguments_value(arguments, "--scene"))) {
        return usage_error(arguments->command, "only `flight` takes a project and a scene");
    }

    ReedProject *project = open_project(
        host, scene->project ? reed_path_installed(scene->project).text : arguments->operand);
    if (!project) {
        return STATUS_FAILURE;
    }

    Status status = arguments_apply_settings(arguments, project)
                        ? run_scene(scene, host, project, arguments)
                        : STATUS_USAGE;
    reed_project_close(project);
    return status;
}

const Command bench_command = {
    .name = "bench",
    .operand = "NAME [DIR]",
    .takes_name = true,
    .summary = "Runs a built-in benchmark.\n"
               "`city` flies through 100,000 meshes under 1,000 lights and sun shadows.\n"
               "`crowd` flies over 2,000 characters that each blend two clips.\n"
               "`flight` flies through a scene of the project in DIR, as the game runs.\n"
               "`foliage` walks through 10 million tufts of grass, lit and shadowed.\n"
               "`particles` draws a million sparks that bounce off the ground.",
    .example = "reed bench city --json",
    .options =
        {
            {"--json", NULL, "Print the results as JSON."},
            {"--scene", "PATH", "Where `flight` flies, if not in the start scene."},
            {"--meshes", "N", "The size of the city."},
            {"--lights", "N", "How many point and spot lights it has."},
            {"--characters", "N", "The size of the crowd."},
            {"--instances", "N", "How many tufts there are."},
            {"--particles", "N", "How many sparks there are."},
            {"--frames", "N", "The length of the flight."},
            OPTION_SIZE,
            {"--screenshot", "PNG", "Save one frame, above its reference if it has one."},
            OPTION_SET,
        },
    .run = run,
};
