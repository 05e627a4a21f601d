// The order of passes, the two pipelines, and what play keeps off its own thread.
#include "darkroom.h"
#include "desktop.h"

#include <reed/clock.h>
#include <reed/display.h>
#include <reed/log.h>
#include <reed/render_pass.h>

#include <stdatomic.h>

static char trace[32];
static ReedText logged;

static void note(char letter) {
    trace[strlen(trace)] = letter;
}

static void keep_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)user, (void)level, (void)category;
    reed_text_format(&logged, "%s\n", line);
}

#define NOTING(letter) \
    static void draw_##letter(void *state, const ReedRenderFrame *frame) { \
        (void)state, (void)frame; \
        note(#letter[0]); \
    }
NOTING(a)
NOTING(b)
NOTING(c)
NOTING(d)
NOTING(x)

static bool never(void *state, const ReedRenderFrame *frame) {
    (void)state, (void)frame;
    return false;
}

static void read_what_is_off(void *state, const ReedRenderFrame *frame) {
    (void)state;
    note(reed_frame_texture(frame, "unmade").generation ? 'x' : 'e');
}

static void test_passes_run_in_the_order_of_their_names_or_not_at_all(void **state) {
    (void)state;
    static const ReedRenderPass passes[] = {
        {"last", REED_SCOPE_SCREEN, .reads = {"unmade"}, .draw = read_what_is_off},
        {"taker", .takes = {"fog"}, .draw = draw_d},
        {"reader", .reads = {"fog"}, .draw = draw_c},
        {"changer", .changes = {"fog"}, .draw = draw_b},
        {"writer", .writes = {"fog"}, .reads = {"lit"}, .draw = draw_a},
        {"off", .writes = {"unmade"}, .is_on = never, .draw = draw_x},
        {"misspelt", .writes = {"haze"}, .reads = {"dpeth"}, .draw = draw_x},
        {"orphan", .reads = {"haze"}, .draw = draw_x},
        {"loop", .changes = {"lit"}, .reads = {"fog"}, .draw = draw_x},
    };
    Darkroom room = darkroom_open(FLAT_CAMERA BLACK_SKY);
    for (size_t i = 0; i < REED_COUNT(passes); i++) {
        reed_renderer_add_pass(room.renderer, &passes[i]);
    }

    reed_log_set_sink(keep_line, NULL);
    darkroom_frame(&room);
    darkroom_frame(&room);
    reed_log_set_sink(NULL, NULL);
    const char *log = test_format("%s", logged.text);
    reed_text_free(&logged);

    assert_string_equal(trace, "abcdeabcde");
    assert_contains(log, "\"misspelt\" is left out: it needs \"dpeth\", which no pass writes");
    assert_contains(log, "\"orphan\" is left out: it needs \"haze\"");
    assert_contains(log, "\"loop\" is left out, since it makes a cycle: it follows");
    assert_contains(log, "\"writer\" (fog), which follows \"loop\" (lit)");
}

static const char lit_scene[] =
    "{'components': {'transform': {'position': [0, 2.5, 5], 'rotation': [-18, 0, 0]}, 'camera': "
    "{}}},"
    "{'components': {'transform': {'rotation': [-45, 50, 0]}, 'light': {'type': 'directional'}}},"
    "{'components': {'transform': {'position': [-1, 1, 2]}, 'light': {'color': [3, 1, 0]}}},"
    "{'components': {'transform': {'scale': [9, 1, 9]}, 'mesh': {'model': 'builtin:plane'}}},"
    "{'components': {'transform': {'position': [-1.5, 0.5, 0]}, 'mesh': {'model': 'builtin:cube', "
    "'color': [1, 0.2, 0.2]}}},"
    "{'components': {'transform': {'position': [0, 0.5, 0]}, 'mesh': {'model': 'builtin:sphere', "
    "'material': 'metal.material.json'}}},"
    "{'components': {'transform': {'position': [1.5, 0.5, 0]}, 'mesh': {'model': 'builtin:cone', "
    "'material': 'cut.material.json'}}},"
    "{'components': {'transform': {'position': [0.6, 0.8, 1.5]}, 'mesh': {'model': "
    "'builtin:sphere', 'material': 'glass.material.json'}}}";

static Darkroom open_lit_scene(void) {
    test_write("metal.material.json", json("{'format': 1, 'metallic': 1, 'roughness': 0.3}"));
    test_write("cut.material.json", json("{'format': 1, 'alpha_mode': 'cutout'}"));
    test_write("glass.material.json",
               json("{'format': 1, 'alpha_mode': 'blend', 'base_color': [0.1, 0.3, 1, 0.5]}"));
    Darkroom room = darkroom_open(lit_scene);
    room.settings->quality = REED_QUALITY_HIGH;
    room.settings->shadow_size = 128;
    return room;
}

static bool has_samples;

static void watch(void *state, const ReedRenderFrame *frame) {
    (void)state;
    has_samples = reed_frame_texture(frame, "samples").generation != 0;
}

static void test_the_pipelines_agree_and_changing_never_stalls_play(void **state) {
    (void)state;
    Darkroom room = open_lit_scene();
    ReedImage deferred = darkroom_still(&room);

    // Until the forward pipeline has been compiled, the deferred one goes on.
    ReedGpu *gpu = darkroom_gpu();
    room.settings->pipeline = REED_PIPELINE_FORWARD;
    static const ReedRenderPass watcher = {"watcher", .reads = {"samples"}, .draw = watch};
    reed_renderer_add_pass(room.renderer, &watcher);
    reed_gpu_set_playing(gpu, true);
    ReedImage forward;
    uint32_t frame_count = 0;
    for (has_samples = false; !has_samples; frame_count++) {
        forward = darkroom_frame(&room);
        assert_true(reed_image_compare(&deferred, &forward, 1).overall > 35);
    }
    assert_true(frame_count > 1);
    assert_int_equal(reed_gpu_stall_count(gpu), 0);
    reed_gpu_set_playing(gpu, false);

    room.settings->antialiasing = REED_ANTIALIASING_MSAA;
    ReedImage smooth = darkroom_still(&room);
    assert_true(reed_image_compare(&deferred, &smooth, 4).overall > 35);
}

static void test_msaa_covers_edges_in_quarters(void **state) {
    (void)state;
    test_write("veil.material.json", json("{'format': 1, 'unlit': true, 'alpha_mode': 'blend', "
                                          "'base_color': [0, 1, 0, 0.5]}"));
    Darkroom room =
        darkroom_open(FLAT_CAMERA BLACK_SKY
                      "{'components': {'transform': {'position': [-3, 0, 0], 'rotation': [0, 0, "
                      "20], 'scale': [3, 3, "
                      "1]}, 'mesh': {'model': 'builtin:cube', 'material': 'flat.material.json', "
                      "'color': [1, 0, 0]}}},"
                      "{'components': {'transform': {'position': [3, 0, 0], 'rotation': [0, 0, "
                      "20], 'scale': [3, 3, "
                      "1]}, 'mesh': {'model': 'builtin:cube', 'material': 'veil.material.json'}}}");
    room.settings->pipeline = REED_PIPELINE_FORWARD;
    room.settings->antialiasing = REED_ANTIALIASING_MSAA;
    ReedImage image = darkroom_still(&room);

    for (int is_veil = 0; is_veil < 2; is_veil++) {
        uint32_t counts[5] = {0};
        float area = 0;
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            ReedVec3 light = light_at(&image, i % SIDE, i / SIDE, 0);
            float quarters = 4 * (is_veil ? 2 * light.y : light.x);
            assert_near(quarters, roundf(quarters), 0.1);
            counts[REED_MIN(lroundf(quarters), 4)]++;
            area += quarters / 4 / (PIXELS_PER_METRE * PIXELS_PER_METRE);
        }
        assert_near(area, 9, 0.15);
        assert_true(counts[1] > 5 && counts[2] > 5 && counts[3] > 5);
    }
}

static atomic_bool may_finish, has_finished;

static void wait_for_leave(void *state, const ReedRenderFrame *frame) {
    (void)state, (void)frame;
    for (int i = 0; i < 60000 && !may_finish; i++) {
        reed_clock_sleep(0.001);
    }
    has_finished = true;
}

static void test_a_frame_is_drawn_on_another_thread(void **state) {
    (void)state;
    desktop_start();
    program_isolate();
    ReedHost *host = reed_host_create();
    ReedRenderSettings settings;
    reed_type_initialize(REED_TYPE(ReedRenderSettings), &settings);
    settings.quality = REED_QUALITY_LOWEST;

    ReedDisplay display;
    assert_true(reed_display_open(&display, host, &(ReedWindowDesc){"Test", 64, 64}, false,
                                  &settings, NULL));
    static const ReedRenderPass pass = {"waiting", .draw = wait_for_leave};
    reed_renderer_add_pass(display.renderer, &pass);
    reed_renderer_apply(display.renderer,
                        &(ReedRenderChanges){.camera = {{0}, REED_QUAT_IDENTITY, 1, 0, 1, 9}});

    WAIT_UNTIL(reed_display_present(&display));
    assert_false(has_finished);
    may_finish = true;
    reed_display_wait(&display);
    assert_true(has_finished);
    assert_true(reed_gpu_check(display.gpu, NULL));
    reed_display_close(&display);
    reed_host_destroy(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_passes_run_in_the_order_of_their_names_or_not_at_all),
        cmocka_unit_test(test_the_pipelines_agree_and_changing_never_stalls_play),
        cmocka_unit_test(test_msaa_covers_edges_in_quarters),
        cmocka_unit_test(test_a_frame_is_drawn_on_another_thread),
    };
    return RUN_TESTS(tests);
}
