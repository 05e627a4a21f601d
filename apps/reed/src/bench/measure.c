#include "bench.h"

#include <reed/clock.h>

#include <stdlib.h>
#include <time.h>

/// An idle GPU takes a good part of this to raise its clock.
#define WARM_UP_SECONDS 1.5

enum {
    WARM_UP_FRAMES = 3,
    CLOCK_UP_FRAMES = 40, ///< A GPU slows its clock while pictures are compared.
};

static Frame draw(Bench *bench, double start) {
    reed_renderer_draw(bench->display.renderer, bench->width, bench->height, (ReedTexture){0});
    double submitted = reed_clock_seconds();
    reed_gpu_wait(bench->display.gpu);
    return (Frame){(reed_clock_seconds() - start) * 1000, (submitted - start) * 1000};
}

/// A whole frame, as a game runs it, but with nothing overlapping the next.
static Frame run_frame(Bench *bench, float progress) {
    clock_t used = clock();
    double start = reed_clock_seconds();
    if (bench->scene->fly) {
        bench->scene->fly(&bench->stage, progress);
    }
    reed_game_tick(bench->stage.game);
    const ReedRenderChanges *changes = reed_game_hand_over(bench->stage.game);
    double handed_over = reed_clock_seconds();

    reed_renderer_apply(bench->display.renderer, changes);
    Frame frame = draw(bench, start);
    frame.game_milliseconds = (handed_over - start) * 1000;
    frame.busy_milliseconds = (double)(clock() - used) * 1000 / CLOCKS_PER_SEC;
    return frame;
}

#define DEFINE_ORDER(name, time) \
    static int name(const void *left, const void *right) { \
        const Frame *a = left; \
        const Frame *b = right; \
        return (a->time < b->time) - (a->time > b->time); \
    }

DEFINE_ORDER(slowest_first, milliseconds)
DEFINE_ORDER(slowest_on_cpu_first, cpu_milliseconds)
DEFINE_ORDER(busiest_first, busy_milliseconds)

static void sum_up(Bench *bench, Frame *frames, uint32_t count) {
    uint32_t middle = (count - 1) / 2;
    qsort(frames, count, sizeof *frames, slowest_first);
    memcpy(bench->slowest, frames, REED_MIN(count, SLOWEST_LIMIT) * sizeof *frames);
    bench->median = frames[middle];
    bench->worst = frames[0];
    while (frames[bench->hitch_count].milliseconds > 2 * bench->median.milliseconds) {
        bench->hitch_count++;
    }

    qsort(frames, count, sizeof *frames, slowest_on_cpu_first);
    bench->median.cpu_milliseconds = frames[middle].cpu_milliseconds;
    bench->worst.cpu_milliseconds = frames[0].cpu_milliseconds;
    qsort(frames, count, sizeof *frames, busiest_first);
    bench->median.busy_milliseconds = frames[middle].busy_milliseconds;
}

static void fly(Bench *bench) {
    for (uint32_t i = 0; i < WARM_UP_FRAMES + bench->scene->warm_up_frames; i++) {
        run_frame(bench, 0);
    }

    bool is_slow = reed_gpu_info(bench->display.gpu)->is_software;
    for (double start = reed_clock_seconds();
         !is_slow && reed_clock_seconds() < start + WARM_UP_SECONDS;) {
        run_frame(bench, 0);
    }

    uint32_t count = bench->frame_count;
    Frame *frames = REED_NEW_ARRAY(Frame, count);
    for (uint32_t i = 0; i < count; i++) {
        reed_log_progress("bench", "flying", (float)i / (float)count);
        frames[i] = run_frame(bench, (float)i / (float)REED_MAX(count - 1, 1));
        frames[i].number = i + 1;
    }
    sum_up(bench, frames, count);
    reed_free(frames);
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

/// Draws the last frame again, with the project's settings as they now are.
static bool redraw(Bench *bench, double *milliseconds, ReedImage *picture) {
    reed_renderer_apply(bench->display.renderer, reed_game_hand_over(bench->stage.game));
    *milliseconds = draw(bench, reed_clock_seconds()).milliseconds;
    return reed_renderer_read_picture(bench->display.renderer, picture);
}

/// The reference has no culling and no levels of detail, and the hardware rasterises it. Temporal
/// anti-aliasing would blend the two pictures, so both get FXAA.
static bool compare(Bench *bench, Sample *sample, bool saves, ReedError *error) {
    ReedRenderSettings *settings =
        REED_PROJECT_SETTINGS(reed_game_project(bench->stage.game), ReedRenderSettings);
    ReedRenderSettings usual_settings = *settings;
    ReedImage usual = {0};
    ReedImage reference = {0};

    settings->antialiasing = REED_ANTIALIASING_FXAA;
    bool done = redraw(bench, &sample->reference_milliseconds, &usual);
    settings->culling = false;
    settings->lod_error = 0;
    settings->rasterizer = REED_RASTERIZER_HARDWARE;
    done = done && redraw(bench, &sample->reference_milliseconds, &reference);
    *settings = usual_settings;

    if (done) {
        sample->likeness = reed_image_compare(&usual, &reference, BLOCK_SIZE);
        done = !saves || save_pictures(bench, &usual, &reference, error);
    }
    reed_image_free(&usual);
    reed_image_free(&reference);
    return reed_gpu_check(bench->display.gpu, error) && done;
}

static bool take_sample(Bench *bench, Sample *sample, bool saves, ReedError *error) {
    // Occlusion culling starts from the frames before, as it would in flight.
    bool is_slow = reed_gpu_info(bench->display.gpu)->is_software;
    for (int i = is_slow ? WARM_UP_FRAMES : CLOCK_UP_FRAMES; i > 0; i--) {
        run_frame(bench, sample->progress - (float)i / FLIGHT_FRAMES);
    }
    reed_gpu_start_timing(bench->display.gpu);
    sample->milliseconds = run_frame(bench, sample->progress).milliseconds;
    sample->pass_count = reed_gpu_finish_timing(bench->display.gpu, sample->passes);
    sample->statistics = reed_renderer_read_statistics(bench->display.renderer);

    if (bench->scene->compares) {
        return compare(bench, sample, saves, error);
    }

    ReedImage picture;
    if (!reed_renderer_read_picture(bench->display.renderer, &picture)) {
        return reed_gpu_check(bench->display.gpu, error);
    }

    bool done = !saves || reed_image_write_png(&picture, bench->screenshot, error);
    reed_image_free(&picture);
    return done;
}

bool bench_measure(Bench *bench, ReedError *error) {
    fly(bench);

    uint32_t count = bench->sample_count = REED_MIN(bench->frame_count, SAMPLE_LIMIT);
    bool done = true;
    for (uint32_t i = 0; i < count && done; i++) {
        reed_log_progress("bench", "sampling", (float)i / (float)count);
        bench->samples[i].progress = (float)(i + 1) / (float)count;
        done = take_sample(bench, &bench->samples[i], bench->screenshot && i == count / 2, error);
    }
    reed_log_progress("bench", "", 1);
    return done;
}
