#include "../command.h"
#include "bench.h"

#include <reed/json_writer.h>

#include <stdio.h>

/// The longest that the GPU's passes took together, at any of the sampled places.
static double gpu_milliseconds(const Bench *bench) {
    double longest = 0;
    for (uint32_t i = 0; i < bench->sample_count; i++) {
        double sum = 0;
        for (uint32_t pass = 0; pass < bench->samples[i].pass_count; pass++) {
            sum += bench->samples[i].passes[pass].milliseconds;
        }
        longest = fmax(longest, sum);
    }
    return longest;
}

static void print_comparisons(const Bench *bench) {
    printf(
        "Against the same frames with no culling and no levels of detail (PSNR of %dx%d blocks):\n",
        BLOCK_SIZE, BLOCK_SIZE);
    printf("flight  frame ms  reference ms  times faster  PSNR dB  worst row dB  triangles\n");
    for (uint32_t i = 0; i < bench->sample_count; i++) {
        const Sample *c = &bench->samples[i];
        printf("%5.0f%%  %8.2f  %12.1f  %12.1f  %7.1f  %12.1f  %9llu\n", c->progress * 100,
               c->milliseconds, c->reference_milliseconds,
               c->reference_milliseconds / c->milliseconds, c->likeness.overall,
               c->likeness.worst_row, (unsigned long long)c->statistics.triangles);
    }

    printf("\n");
}

static const ReedPassTime *find_pass(const Sample *sample, const char *name) {
    for (uint32_t i = 0; i < sample->pass_count; i++) {
        if (strcmp(sample->passes[i].name, name) == 0) {
            return &sample->passes[i];
        }
    }
    return NULL;
}

/// Prints nothing if a sample before `first` has that pass, and so has had its row.
static void print_pass(const Bench *bench, const char *name, uint32_t first) {
    for (uint32_t i = 0; i < first; i++) {
        if (find_pass(&bench->samples[i], name)) {
            return;
        }
    }

    printf("%-20s", name);
    for (uint32_t i = 0; i < bench->sample_count; i++) {
        const ReedPassTime *time = find_pass(&bench->samples[i], name);
        printf(" %8.2f", time ? time->milliseconds : 0);
    }
    printf("\n");
}

static void print_passes(const Bench *bench) {
    printf("GPU ms at places along the flight:\n");
    for (uint32_t i = 0; i < bench->sample_count; i++) {
        for (uint32_t pass = 0; pass < bench->samples[i].pass_count; pass++) {
            print_pass(bench, bench->samples[i].passes[pass].name, i);
        }
    }
}

static void print_slowest(const Bench *bench) {
    printf("Frames that took twice the median: %u. The slowest, in ms:\n", bench->hitch_count);
    printf(" frame     whole      game  renderer   waiting  processor\n");
    for (uint32_t i = 0; i < REED_MIN(bench->frame_count, SLOWEST_LIMIT); i++) {
        const Frame *frame = &bench->slowest[i];
        printf("%6u  %8.2f  %8.2f  %8.2f  %8.2f  %9.2f\n", frame->number, frame->milliseconds,
               frame->game_milliseconds, frame->cpu_milliseconds - frame->game_milliseconds,
               frame->milliseconds - frame->cpu_milliseconds, frame->busy_milliseconds);
    }
    printf("\n");
}

void bench_print_text(const Bench *bench) {
    printf("%s: %s, %ux%u, %u frames\n", bench->scene->name,
           reed_gpu_info(bench->display.gpu)->name, bench->width, bench->height,
           bench->frame_count);
    for (const ReedBenchFigure *figure = bench->stage.figures; figure->key; figure++) {
        printf("%-18s %.0f\n", figure->key, figure->value);
    }

    printf("\nframe  %8.2f ms median, %.2f ms worst\n", bench->median.milliseconds,
           bench->worst.milliseconds);
    printf("CPU    %8.2f ms median, %.2f ms worst\n", bench->median.cpu_milliseconds,
           bench->worst.cpu_milliseconds);
    printf("GPU    %8.2f ms at the slowest of the places below\n", gpu_milliseconds(bench));
    printf("work   %8.2f ms median of processor time, on all threads\n\n",
           bench->median.busy_milliseconds);
    print_slowest(bench);

    if (bench->scene->compares) {
        print_comparisons(bench);
    }
    print_passes(bench);
}

/// Identical pictures have an infinite PSNR, which JSON writes as null.
static void write_figure(ReedJsonWriter *writer, const char *key, double value) {
    reed_json_write_key(writer, key);
    reed_json_write_number(writer, round(value * 1000) / 1000);
}

static void write_sample(ReedJsonWriter *writer, const Sample *sample, bool compares) {
    reed_json_begin_object(writer);
    write_figure(writer, "flight", sample->progress);
    write_figure(writer, "frame_ms", sample->milliseconds);
    if (compares) {
        write_figure(writer, "reference_ms", sample->reference_milliseconds);
        write_figure(writer, "psnr_db", sample->likeness.overall);
        write_figure(writer, "worst_row_psnr_db", sample->likeness.worst_row);
    }
    write_figure(writer, "triangles", (double)sample->statistics.triangles);
    write_figure(writer, "shadow_triangles", (double)sample->statistics.shadow_triangles);

    reed_json_write_key(writer, "gpu_ms");
    reed_json_begin_object(writer);
    for (uint32_t i = 0; i < sample->pass_count; i++) {
        write_figure(writer, sample->passes[i].name, sample->passes[i].milliseconds);
    }
    reed_json_end_object(writer);
    reed_json_end_object(writer);
}

void bench_print_json(const Bench *bench) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "gpu");
    reed_json_write_string(&writer, reed_string(reed_gpu_info(bench->display.gpu)->name));
    write_figure(&writer, "width", bench->width);
    write_figure(&writer, "height", bench->height);
    for (const ReedBenchFigure *figure = bench->stage.figures; figure->key; figure++) {
        write_figure(&writer, figure->key, figure->value);
    }
    write_figure(&writer, "frames", bench->frame_count);
    write_figure(&writer, "frame_ms", bench->median.milliseconds);
    write_figure(&writer, "worst_frame_ms", bench->worst.milliseconds);
    write_figure(&writer, "cpu_ms", bench->median.cpu_milliseconds);
    write_figure(&writer, "worst_cpu_ms", bench->worst.cpu_milliseconds);
    write_figure(&writer, "processor_ms", bench->median.busy_milliseconds);
    write_figure(&writer, "hitches", bench->hitch_count);
    write_figure(&writer, "gpu_ms", gpu_milliseconds(bench));

    reed_json_write_key(&writer, "comparisons");
    reed_json_begin_array(&writer);
    for (uint32_t i = 0; i < bench->sample_count; i++) {
        write_sample(&writer, &bench->samples[i], bench->scene->compares);
    }
    reed_json_end_array(&writer);
    reed_json_end_object(&writer);

    write_result("-", reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}
