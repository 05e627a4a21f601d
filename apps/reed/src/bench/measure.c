#include "bench.h"

#include <reed/clock.h>

#include <stdlib.h>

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
    double start = reed_clock_seconds();
    if (bench->scene->fly) {
        bench->scene->fly(&bench->stage, progress);
    }
    reed_game_tick(bench->stage.game);
    reed_renderer_apply(bench->display.renderer, reed_game_hand_over(bench->stage.game));
    return draw(bench, start);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void fly(Bench *bench) {
    for (uint32_t i = 0; i < WARM_UP_FRAMES + bench->scene->warm_up_frames; i++) {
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

/// Draws the last frame again, with no culling and no levels of detail.
static bool compare(Bench *bench, Sample *sample, const ReedImage *usual, bool saves,
                    ReedError *error) {
    ReedRenderSettings *settings =
        REED_PROJECT_SETTINGS(reed_game_project(bench->stage.game), ReedRenderSettings);
    ReedRenderSettings usual_settings = *settings;
    settings->culling = false;
    settings->lod_error = 0;
    reed_renderer_apply(bench->display.renderer, reed_game_hand_over(bench->stage.game));
    sample->reference_milliseconds = draw(bench, reed_clock_seconds()).milliseconds;
    *settings = usual_settings;

    ReedImage reference;
    if (!reed_renderer_read_picture(bench->display.renderer, &reference)) {
        return reed_gpu_check(bench->display.gpu, error);
    }

    sample->likeness = reed_image_compare(usual, &reference, BLOCK_SIZE);
    bool done = !saves || save_pictures(bench, usual, &reference, error);
    reed_image_free(&reference);
    return done;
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

    ReedImage picture;
    if (!reed_renderer_read_picture(bench->display.renderer, &picture)) {
        return reed_gpu_check(bench->display.gpu, error);
    }

    bool done = bench->scene->compares
                    ? compare(bench, sample, &picture, saves, error)
                    : !saves || reed_image_write_png(&picture, bench->screenshot, error);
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
