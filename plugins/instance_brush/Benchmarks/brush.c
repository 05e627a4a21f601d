// Dabs in a layer of ten million tufts, through the editor: rays, modifiers, the undo step, the
// journal, and handing the layer to the preview. Each dab is a whole stroke, which costs the most.
#include "measuring.h"
#include <reed/brush.h>
#include <reed/clock.h>
#include <reed/hash.h>
#include <reed/layer_pass.h>
#include <reed/renderer.h>

#include <stdio.h>

#define DAB_COUNT 300
#define PICTURE_SIDE 64
#define REACH 490.0f
#define LAYER "tufts"

static const char scene[] =
    "{\"entities\": [{\"name\": \"Ground\", \"components\": {"
    "\"mesh\": {\"model\": \"builtin:cube\"}, \"collider\": {},"
    "\"transform\": {\"position\": [0, -0.5, 0], \"scale\": [1000, 1, 1000]}}}]}";

typedef bool Stroke(ReedEditor *editor, const char *layer, const ReedBrushPoints *points,
                    uint32_t *count, ReedError *error);

static void report(const char *title, double *seconds) {
    sort_times(seconds, DAB_COUNT);
    printf("%-28s %6.2f ms median, %6.2f ms at 99%%", title, seconds[DAB_COUNT / 2] * 1000,
           seconds[DAB_COUNT * 99 / 100] * 1000);
}

static void measure(ReedEditor *editor, const char *title, const char *settings, Stroke *stroke) {
    ReedError error;
    reed_brush_reset(editor);
    must(reed_brush_configure(editor, settings, &error), &error);

    ReedRandom random = {reed_hash_bytes(title, strlen(title), 0)};
    double seconds[DAB_COUNT];
    uint32_t total = 0;
    for (int i = 0; i < DAB_COUNT; i++) {
        float x = reed_random_range(&random, -REACH, REACH);
        ReedVec3 point = {x, 0, reed_random_range(&random, -REACH, REACH)};
        uint32_t count;
        double start = reed_clock_seconds();
        must(stroke(editor, LAYER, &(ReedBrushPoints){&point, 1}, &count, &error), &error);
        seconds[i] = reed_clock_seconds() - start;
        total += count;
    }
    report(title, seconds);
    printf(", %u instances each\n", total / DAB_COUNT);

    for (int i = 0; i < DAB_COUNT; i++) {
        double start = reed_clock_seconds();
        must(reed_editor_undo(editor, &error), &error);
        seconds[i] = reed_clock_seconds() - start;
    }
    report("  undoing it", seconds);
    printf("\n");
}

static uint64_t draw(ReedEditor *editor, ReedRenderer *renderer, const void *pass) {
    uint64_t before = reed_layer_pass_memory(pass).uploaded;
    ReedGame *preview = reed_editor_preview(editor);
    reed_game_wait_for_assets(preview);
    reed_renderer_apply(renderer, reed_game_hand_over(preview));
    reed_renderer_draw(renderer, PICTURE_SIDE, PICTURE_SIDE, (ReedTexture){0});
    return reed_layer_pass_memory(pass).uploaded - before;
}

/// The dab is in the middle of one cell.
static void measure_upload(ReedEditor *editor) {
    ReedError error;
    ReedGpu *gpu = reed_gpu_create(&(ReedGpuDesc){.defers_pipelines = true}, &error);
    must(gpu && reed_brush_configure(editor, "{\"area_cap\": 0}", &error), &error);
    ReedRenderer *renderer = reed_renderer_create(
        gpu, REED_PROJECT_SETTINGS(reed_editor_project(editor), ReedRenderSettings));
    const void *pass = reed_renderer_add_pass(renderer, &reed_layer_pass);

    uint32_t count;
    ReedVec3 point = {REED_LAYER_CELL_SIZE / 2.0f, 0, REED_LAYER_CELL_SIZE / 2.0f};
    double kibibytes[2];
    for (int i = 0; i < 2; i++) {
        must(reed_brush_paint(editor, LAYER, &(ReedBrushPoints){&point, 1}, &count, &error),
             &error);
        kibibytes[i] = (double)draw(editor, renderer, pass) / 1024;
    }
    printf("the first frame uploads %.0f KiB, and the next, after a dab, %.0f KiB\n", kibibytes[0],
           kibibytes[1]);

    reed_renderer_destroy(renderer);
    reed_gpu_destroy(gpu);
}

/// Straight into the file, since a fill of this size would spend its time on the journal.
static void sow(const char *folder) {
    ReedLayerSettings settings;
    reed_type_initialize(REED_TYPE(ReedLayerSettings), &settings);
    settings.model = reed_name("builtin:cube");
    settings.draw_distance = 10;
    ReedLayer *layer = reed_layer_create(&settings);
    ReedRandom random = {1};
    ReedInstanceArray strip = {0};

    for (int left = -500; left < 500; left += 20) {
        for (strip.count = 0; strip.count < 20 * 1000 * 10;) {
            float x = (float)left + reed_random_range(&random, 0, 20);
            ReedVec3 position = {x, 0, reed_random_range(&random, -500, 500)};
            REED_ARRAY_PUSH(&strip, reed_instance_at(position));
        }
        reed_layer_add(layer, strip.items, strip.count);
    }

    ReedError error;
    must(reed_layer_save(layer, reed_path_join(folder, "assets/" LAYER REED_LAYER_SUFFIX).text,
                         &error),
         &error);
    REED_ARRAY_FREE(&strip);
    reed_layer_destroy(layer);
}

static void measure_all(ReedEditor *editor) {
    ReedError error;
    ReedName id;
    uint32_t count = 0;
    must(reed_editor_open(editor, "scenes/main.scene.json", &error) &&
             reed_brush_add_layer(editor,
                                  &(ReedNewLayer){reed_name(LAYER), reed_name("builtin:cube")}, &id,
                                  &error) &&
             reed_brush_count(editor, LAYER, &count, &error),
         &error);
    printf("brush: a layer of %u instances, ten to the square metre; a size of 5 m\n", count);

    measure(editor, "paint on a collider", "{\"density\": 64, \"area_cap\": 100000}",
            reed_brush_paint);
    measure(editor, "paint on a mesh",
            "{\"density\": 64, \"area_cap\": 100000, \"surfaces\": \"meshes\"}", reed_brush_paint);
    measure(editor, "paint with spacing",
            "{\"density\": 64, \"area_cap\": 100000, \"modifiers\": [{\"kind\": \"yaw\"},"
            " {\"kind\": \"scale\"}, {\"kind\": \"spacing\", \"distance\": 0.1}]}",
            reed_brush_paint);
    measure(editor, "erase", "{}", reed_brush_erase);
    measure(editor, "recolour", "{\"color\": [1, 0, 0]}", reed_brush_recolor);
    measure_upload(editor);
}

int main(void) {
    ReedError error;
    ReedPath folder;
    ReedHost *host = reed_host_create();
    must(reed_engine_start(host, &error) && reed_host_start(host, "editor", &error) &&
             reed_folder_create_temporary(&folder, &error) &&
             reed_file_write(reed_path_join(folder.text, REED_PROJECT_FILE).text, reed_string("{}"),
                             &error) &&
             reed_file_write(reed_path_join(folder.text, "scenes/main.scene.json").text,
                             reed_string(scene), &error),
         &error);
    sow(folder.text);

    REED_API extern const ReedModule reed_module_instance_layers, reed_module_instance_brush;
    reed_host_add(host, &reed_module_instance_layers);
    reed_host_add(host, &reed_module_instance_brush);
    must(reed_host_start(host, "instance_layers", &error) &&
             reed_host_start(host, "instance_brush", &error),
         &error);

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
