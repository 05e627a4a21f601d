#include "city.h"
#include "command.h"

#include <reed/clock.h>
#include <reed/display.h>
#include <reed/gpu_commands.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    FLIGHT_FRAMES = 1000,
    WARM_UP_FRAMES = 3,
    COMPARISON_LIMIT = 5,
    BLOCK_SIZE = 8
};

typedef struct Frame {
    double milliseconds;     ///< From the start of its tick until the GPU has finished it.
    double cpu_milliseconds; ///< Until it has been submitted.
} Frame;

/// One place on the flight, drawn as usual and again with no culling and no levels of detail.
typedef struct Comparison {
    float progress;
    double milliseconds, reference_milliseconds;
    ReedImageLikeness likeness;
    ReedRenderStatistics statistics;
    ReedPassTime passes[REED_TIMED_PASS_LIMIT];
    uint32_t pass_count;
} Comparison;

typedef struct Bench {
    uint32_t width, height, frame_count;
    const char *screenshot;

    ReedGame *game;
    ReedDisplay display;
    City city;

    Frame median, worst;
    Comparison comparisons[COMPARISON_LIMIT];
    uint32_t comparison_count;
} Bench;

/// A whole frame, as a game runs it, but with nothing overlapping the next.
static Frame run_frame(Bench *bench, float progress) {
    double start = reed_clock_seconds();
    city_fly(&bench->city, reed_game_world(bench->game), progress);
    reed_game_tick(bench->game);
    reed_renderer_apply(bench->display.renderer, reed_game_hand_over(bench->game));
    reed_renderer_draw(bench->display.renderer, bench->width, bench->height, (ReedTexture){0});

    double submitted = reed_clock_seconds();
    reed_gpu_wait(bench->display.gpu);
    return (Frame){(reed_clock_seconds() - start) * 1000, (submitted - start) * 1000};
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void fly(Bench *bench) {
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        run_frame(bench, 0);
    }

    uint32_t count = bench->frame_count;
    double *whole = REED_NEW_ARRAY(double, 2 * count);
    double *cpu = whole + count;
    for (uint32_t i = 0; i < count; i++) {
        reed_log_progress("bench", "flying", (float)i / (float)count);
        Frame frame = run_frame(bench, (float)i / (float)REED_MAX(count - 1, 1));
        whole[i] = frame.milliseconds;
        cpu[i] = frame.cpu_milliseconds;
    }

    qsort(whole, count, sizeof *whole, compare_doubles);
    qsort(cpu, count, sizeof *cpu, compare_doubles);
    bench->median = (Frame){whole[count / 2], cpu[count / 2]};
    bench->worst = (Frame){whole[count - 1], cpu[count - 1]};
    reed_free(whole);
}

static bool save_pictures(const Bench *bench, const ReedImage *usual, const ReedImage *reference,
                          ReedError *error) {
    ReedImage both =
        reed_image_create(usual->width, REED_MIN(2 * usual->height, REED_IMAGE_SIZE_LIMIT));
    size_t row_size = (size_t)both.width * 4;
    memcpy(both.pixels, usual->pixels, row_size * usual->height);
    memcpy(both.pixels + row_size * usual->height, reference->pixels,
           row_size * (both.height - usual->height));

    bool saved = reed_image_write_png(&both, bench->screenshot, error);
    reed_image_free(&both);
    return saved;
}

static bool compare(Bench *bench, Comparison *result, bool saves, ReedError *error) {
    ReedRenderer *renderer = bench->display.renderer;
    ReedRenderSettings *settings =
        REED_PROJECT_SETTINGS(reed_game_project(bench->game), ReedRenderSettings);
    ReedRenderSettings usual_settings = *settings;
    ReedImage usual = {0};
    ReedImage reference = {0};

    // Occlusion culling starts from the frames before, as it would in flight.
    for (int i = WARM_UP_FRAMES; i > 0; i--) {
        run_frame(bench, result->progress - (float)i / FLIGHT_FRAMES);
    }
    reed_gpu_start_timing(bench->display.gpu);
    result->milliseconds = run_frame(bench, result->progress).milliseconds;
    result->pass_count = reed_gpu_finish_timing(bench->display.gpu, result->passes);
    result->statistics = reed_renderer_read_statistics(renderer);
    reed_renderer_read_picture(renderer, &usual);

    settings->culling = false;
    settings->lod_error = 0;
    result->reference_milliseconds = run_frame(bench, result->progress).milliseconds;
    reed_renderer_read_picture(renderer, &reference);
    *settings = usual_settings;

    bool done = reed_gpu_check(bench->display.gpu, error);
    if (done) {
        result->likeness = reed_image_compare(&usual, &reference, BLOCK_SIZE);
        done = !saves || save_pictures(bench, &usual, &reference, error);
    }
    reed_image_free(&usual);
    reed_image_free(&reference);
    return done;
}

static bool measure(Bench *bench, ReedError *error) {
    fly(bench);

    uint32_t count = bench->comparison_count = REED_MIN(bench->frame_count, COMPARISON_LIMIT);
    bool done = true;
    for (uint32_t i = 0; i < count && done; i++) {
        reed_log_progress("bench", "comparing", (float)i / (float)count);
        bench->comparisons[i].progress = (float)(i + 1) / (float)count;
        done = compare(bench, &bench->comparisons[i], bench->screenshot && i == count / 2, error);
    }
    reed_log_progress("bench", "", 1);
    return done;
}

static void print_text(const Bench *bench) {
    const City *city = &bench->city;
    printf("city: %u meshes of %u models, %.0f triangles on average, %u lights\n", city->mesh_count,
           city->model_count, (double)city->triangle_count / city->mesh_count, city->light_count);
    printf("%s, %ux%u, %u frames\n\n", reed_gpu_info(bench->display.gpu)->name, bench->width,
           bench->height, bench->frame_count);
    printf("frame  %8.2f ms median, %.2f ms worst\n", bench->median.milliseconds,
           bench->worst.milliseconds);
    printf("CPU    %8.2f ms median, %.2f ms worst\n\n", bench->median.cpu_milliseconds,
           bench->worst.cpu_milliseconds);

    printf(
        "Against the same frames with no culling and no levels of detail (PSNR of %dx%d blocks):\n",
        BLOCK_SIZE, BLOCK_SIZE);
    printf("flight  frame ms  reference ms  times faster  PSNR dB  worst row dB  triangles\n");
    for (uint32_t i = 0; i < bench->comparison_count; i++) {
        const Comparison *c = &bench->comparisons[i];
        printf("%5.0f%%  %8.2f  %12.1f  %12.1f  %7.1f  %12.1f  %9llu\n", c->progress * 100,
               c->milliseconds, c->reference_milliseconds,
               c->reference_milliseconds / c->milliseconds, c->likeness.overall,
               c->likeness.worst_row, (unsigned long long)c->statistics.triangles);
    }

    printf("\nGPU ms at those places:\n");
    for (uint32_t pass = 0; pass < bench->comparisons[0].pass_count; pass++) {
        printf("%-16s", bench->comparisons[0].passes[pass].name);
        for (uint32_t i = 0; i < bench->comparison_count; i++) {
            printf(" %8.2f", bench->comparisons[i].passes[pass].milliseconds);
        }
        printf("\n");
    }
}

/// Identical pictures have an infinite PSNR, which JSON writes as null.
static void write_figure(ReedJsonWriter *writer, const char *key, double value) {
    reed_json_write_key(writer, key);
    reed_json_write_number(writer, round(value * 1000) / 1000);
}

static void write_comparison(ReedJsonWriter *writer, const Comparison *comparison) {
    reed_json_begin_object(writer);
    write_figure(writer, "flight", comparison->progress);
    write_figure(writer, "frame_ms", comparison->milliseconds);
    write_figure(writer, "reference_ms", comparison->reference_milliseconds);
    write_figure(writer, "psnr_db", comparison->likeness.overall);
    write_figure(writer, "worst_row_psnr_db", comparison->likeness.worst_row);
    write_figure(writer, "triangles", (double)comparison->statistics.triangles);
    write_figure(writer, "shadow_triangles", (double)comparison->statistics.shadow_triangles);

    reed_json_write_key(writer, "gpu_ms");
    reed_json_begin_object(writer);
    for (uint32_t i = 0; i < comparison->pass_count; i++) {
        write_figure(writer, comparison->passes[i].name, comparison->passes[i].milliseconds);
    }
    reed_json_end_object(writer);
    reed_json_end_object(writer);
}

static void print_json(const Bench *bench) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "gpu");
    reed_json_write_string(&writer, reed_string(reed_gpu_info(bench->display.gpu)->name));
    write_figure(&writer, "width", bench->width);
    write_figure(&writer, "height", bench->height);
    write_figure(&writer, "meshes", bench->city.mesh_count);
    write_figure(&writer, "models", bench->city.model_count);
    write_figure(&writer, "average_triangles",
                 (double)bench->city.triangle_count / bench->city.mesh_count);
    write_figure(&writer, "lights", bench->city.light_count);
    write_figure(&writer, "frames", bench->frame_count);
    write_figure(&writer, "frame_ms", bench->median.milliseconds);
    write_figure(&writer, "worst_frame_ms", bench->worst.milliseconds);
    write_figure(&writer, "cpu_ms", bench->median.cpu_milliseconds);
    write_figure(&writer, "worst_cpu_ms", bench->worst.cpu_milliseconds);

    reed_json_write_key(&writer, "comparisons");
    reed_json_begin_array(&writer);
    for (uint32_t i = 0; i < bench->comparison_count; i++) {
        write_comparison(&writer, &bench->comparisons[i]);
    }
    reed_json_end_array(&writer);
    reed_json_end_object(&writer);

    write_result("-", reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}

/// The full city would take hours without a GPU, so there the defaults are small.
static bool choose_size(Bench *bench, const Arguments *arguments) {
    bool is_slow = reed_gpu_info(bench->display.gpu)->is_software;
    uint64_t meshes = is_slow ? 400 : 100000;
    uint64_t lights = is_slow ? 20 : 1000;
    uint64_t frames = is_slow ? 5 : FLIGHT_FRAMES;
    bench->width = is_slow ? 480 : 1920;
    bench->height = is_slow ? 270 : 1080;

    bool valid = arguments_integer(arguments, "--meshes", 1, 1000000, &meshes) &&
                 arguments_integer(arguments, "--lights", 0, REED_LOCAL_LIGHT_LIMIT, &lights) &&
                 arguments_integer(arguments, "--frames", 1, 1000000, &frames) &&
                 arguments_size(arguments, &bench->width, &bench->height);
    if (valid && is_slow && !arguments_value(arguments, "--meshes")) {
        reed_log(REED_LOG_INFO, "bench", "with no GPU the city is small; see --meshes and --size");
    }

    bench->city = (City){(uint32_t)meshes, (uint32_t)lights};
    bench->frame_count = (uint32_t)frames;
    return valid;
}

static Status run_city(ReedHost *host, ReedProject *project, const Arguments *arguments) {
    Bench bench = {.screenshot = arguments_value(arguments, "--screenshot")};
    ReedError error;
    if (!reed_display_open(&bench.display, NULL, false,
                           REED_PROJECT_SETTINGS(project, ReedRenderSettings), &error)) {
        return failure(&error);
    }

    Status status = STATUS_USAGE;
    if (choose_size(&bench, arguments)) {
        bench.game = reed_game_create(&(ReedGameDesc){host, project, .headless = true}, &error);
        bool done =
            bench.game && city_build(&bench.city, bench.game, &error) && measure(&bench, &error);
        status = done ? STATUS_SUCCESS : failure(&error);
    }
    if (status == STATUS_SUCCESS) {
        (arguments_value(arguments, "--json") ? print_json : print_text)(&bench);
    }

    if (bench.game) {
        reed_game_destroy(bench.game);
    }
    reed_display_close(&bench.display);
    return status;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    if (strcmp(arguments->operand, "city") != 0) {
        return usage_error(arguments->command, "there is no benchmark \"%s\"; there is \"city\"",
                           arguments->operand);
    }

    ReedProject *project = open_project(host, installed_path("samples/town").text);
    if (!project) {
        return STATUS_FAILURE;
    }

    Status status = arguments_apply_settings(arguments, project)
                        ? run_city(host, project, arguments)
                        : STATUS_USAGE;
    reed_project_close(project);
    return status;
}

const Command bench_command = {
    .name = "bench",
    .operand = "NAME",
    .summary = "Runs a built-in benchmark.\n"
               "`city` flies through 100,000 meshes under 1,000 lights and sun shadows.",
    .example = "reed bench city --json",
    .options =
        {
            {"--json", NULL, "Print the results as JSON."},
            {"--meshes", "N", "The size of the city."},
            {"--lights", "N", "How many point and spot lights it has."},
            {"--frames", "N", "The length of the flight."},
            OPTION_SIZE,
            {"--screenshot", "PNG", "Save one frame above its reference."},
            OPTION_SET,
        },
    .run = run,
};
