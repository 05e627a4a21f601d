// Particles, measured in pictures from the real program.
#include "manual.h"
#include "picture.h"

#define PIXELS_PER_METRE (PICTURE_SIZE / 12.0f)

/// Still, white squares that add up, unless the fields that follow say otherwise.
#define EMITTER(x, y, fields) \
    "{'components': {'transform': {'position': [" #x ", " #y ", 0]}, 'particle_emitter': {" \
    "'texture': 'white.png', 'blend': 'additive', " fields "}}},"
#define ONE "'rate': 0, 'bursts': [{'count': 1}], 'loop': false, "

static void write_texture(const char *path, uint32_t side, const uint8_t quarters[4][4]) {
    ReedImage image = reed_image_create(side, side);
    for (uint32_t i = 0; i < side * side; i++) {
        memcpy(image.pixels + (size_t)4 * i,
               quarters[i / side / (side / 2) * 2 + i % side / (side / 2)], 4);
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

static ReedImage picture_after(int ticks, const char *entities, const char *setting) {
    static const uint8_t white[4][4] = {
        {255, 255, 255, 255}, {255, 255, 255, 255}, {255, 255, 255, 255}, {255, 255, 255, 255}};
    write_texture("white.png", 2, white);
    write_project(test_format(FRONT_CAMERA NO_SKY "%s", entities));
    REED_OK("play", "--headless", test_format("--ticks=%d", ticks), "--size=96x96",
            "--screenshot=picture.png", "--set=render.tone_mapping=none",
            "--set=render.antialiasing=none", "--set=render.shadow_size=64",
            test_format("--set=particles.%s", setting ? setting : "amount=1"));
    return read_png("picture.png");
}

/// The middle of one channel's light, and the box around it, in metres.
typedef struct Glow {
    ReedVec3 center;
    ReedBounds bounds;
} Glow;

static Glow glow_of(const ReedImage *image, int channel) {
    Glow glow = {.bounds = REED_BOUNDS_EMPTY};
    float total = 0;
    for (uint32_t y = 0; y < PICTURE_SIZE; y++) {
        for (uint32_t x = 0; x < PICTURE_SIZE; x++) {
            ReedVec3 light = light_at(image, x, y, 0);
            float level = (float[]){light.x, light.y, light.z}[channel];
            ReedVec3 at = reed_vec3(((float)x + 0.5f) / PIXELS_PER_METRE - 6,
                                    6 - ((float)y + 0.5f) / PIXELS_PER_METRE, 0);
            glow.center = reed_vec3_add_scaled(glow.center, at, level);
            glow.bounds = level > 0.005f ? reed_bounds_include(glow.bounds, at) : glow.bounds;
            total += level;
        }
    }
    assert_true(total > 0);
    glow.center = reed_vec3_scale(glow.center, 1 / total);
    return glow;
}

static void test_flight_follows_gravity_drag_and_wind(void **state) {
    (void)state;
    ReedImage image = picture_after(
        60,
        EMITTER(
            -4, 0,
            ONE
            "'color': [1, 0, 0], 'size': 1, 'speed': 0, 'velocity': [3, 6, 0], 'gravity_scale': 1")
            EMITTER(-4, -4, ONE "'color': [0, 1, 0], 'size': 1, 'angle': 0, 'speed': 8, 'drag': 2")
                EMITTER(0, 0,
                        ONE
                        "'color': [0, 0, 1], 'size': 1, 'speed': 0, 'acceleration': [4, -6, 0]"),
        "wind=[5,0,0]");

    float slowed = (1 - expf(-2)) / 2;
    assert_vec3_near(glow_of(&image, 0).center, reed_vec3(-1, 6 - 9.81f / 2, 0), 0.07);
    assert_vec3_near(glow_of(&image, 1).center,
                     reed_vec3(-4 + 5 * (1 - slowed), -4 + 8 * slowed, 0), 0.07);
    assert_vec3_near(glow_of(&image, 2).center, reed_vec3(2, -3, 0), 0.07);
}

#define COUNTED "'speed': 0, 'size': 1, 'intensity': 0.02, "

static void test_rates_bursts_and_runs_give_the_right_counts(void **state) {
    (void)state;
    const char *emitters = EMITTER(-4, 0, COUNTED "'rate': 10, 'life': 9")
        EMITTER(-2, 0, COUNTED "'rate': 20, 'life': 0.5")
            EMITTER(0, 0, COUNTED "'rate': 20, 'life': 9, 'duration': 0.42, 'loop': false")
                EMITTER(2, 0,
                        COUNTED "'rate': 0, 'life': 9, 'duration': 0.5, 'bursts': [{'count': 2}, "
                                "{'time': 0.3, 'count': 6}]")
                    EMITTER(4, 0, COUNTED "'rate': 4, 'life': 5, 'prewarm': true")
                        EMITTER(0, 3, COUNTED "'playing': false");
    const float counts[] = {12, 10, 8, 3 * 2 + 2 * 6, 20};

    ReedImage image = picture_after(73, emitters, NULL);
    ReedImage halved = picture_after(73, emitters, "amount=0.5");
    for (size_t i = 0; i < REED_COUNT(counts); i++) {
        assert_near(seen_at(&image, 2 * (float)i - 4, 0).x / 0.02f, counts[i], 0.4);
        assert_near(seen_at(&halved, 2 * (float)i - 4, 0).x / 0.02f, counts[i] / 2, 0.4);
    }
    assert_near(seen_at(&image, 0, 3).x, 0, 0);

    ReedImage limited =
        picture_after(1, EMITTER(0, 0, COUNTED "'bursts': [{'count': 40}]"), "limit=15");
    assert_near(seen_at(&limited, 0, 0).x / 0.02f, 15, 0.4);
}

#define MANY \
    "'rate': 0, 'bursts': [{'count': 4000}], 'loop': false, 'size': 0.13, 'intensity': 0.02, "

static void test_shapes_fill_their_space(void **state) {
    (void)state;
    ReedImage image = picture_after(
        60,
        EMITTER(-3, 3, MANY "'color': [1, 0, 0], 'shape': 'box', 'box_size': [4, 2, 1], 'speed': 0")
            EMITTER(3, 0, MANY "'color': [0, 1, 0], 'angle': 30, 'speed': 4")
                EMITTER(-3, -3, MANY "'color': [0, 0, 1], 'shape': 'point', 'speed': 2"),
        NULL);

    assert_vec3_near(glow_of(&image, 0).bounds.min, reed_vec3(-5, 2, 0), 0.15);
    assert_vec3_near(glow_of(&image, 0).bounds.max, reed_vec3(-1, 4, 0), 0.15);
    assert_vec3_near(glow_of(&image, 1).bounds.min, reed_vec3(1, 4 * cosf(reed_radians(30)), 0),
                     0.15);
    assert_vec3_near(glow_of(&image, 1).bounds.max, reed_vec3(5, 4, 0), 0.15);
    assert_vec3_near(glow_of(&image, 2).bounds.min, reed_vec3(-5, -5, 0), 0.15);
    assert_vec3_near(glow_of(&image, 2).center, reed_vec3(-3, -3, 0), 0.1);
}

static void test_a_mesh_emits_by_area_and_along_its_faces(void **state) {
    (void)state;

    // Both triangles face up. The one whose middle is at x = 3 has three times the other's area.
    test_write("two.obj",
               "v -4 0 0\nv -3 0 1\nv -2 0 0\nv 2 0 0\nv 3 0 3\nv 4 0 0\nf 1 2 3\nf 4 5 6\n");
    ReedImage image = picture_after(
        60,
        EMITTER(
            0, 0,
            MANY
            "'color': [0.1, 0, 0], 'shape': 'mesh', 'model': 'two.obj', 'angle': 0, 'speed': 2"),
        NULL);
    assert_vec3_near(glow_of(&image, 0).center, reed_vec3(1.5f, 2, 0), 0.15);
}

static void test_size_colour_and_flipbooks_follow_the_life(void **state) {
    (void)state;
    static const uint8_t frames[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    write_texture("book.png", 32, frames);

#define BOOK(x, fields) \
    "{'components': {'transform': {'position': [" #x ", -3, 0]}, 'particle_emitter': {" ONE \
    "'texture': 'book.png', 'columns': 2, 'rows': 2, 'speed': 0, 'size': 2, " fields "}}},"
    ReedImage image =
        picture_after(60,
                      EMITTER(0, 3,
                              ONE "'speed': 0, 'life': 4, 'size': 2, 'size_over_life': [1, 3, 0], "
                                  "'color': [1, 0.5, 1], 'color_over_life': [[1, 0, 0], [0, 1, 0]]")
                          BOOK(-3, "'life': 1.6") BOOK(3, "'life': 9, 'frame_rate': 5.5"),
                      NULL);

    assert_vec3_near(seen_at(&image, 0, 3), reed_vec3(0.75f, 0.125f, 0), 0.01);
    assert_near(glow_of(&image, 0).bounds.max.y, 5, 0.1);
    assert_vec3_near(seen_at(&image, -3, -3), reed_vec3(0, 0, 1), 0.01);
    assert_vec3_near(seen_at(&image, 3, -3), reed_vec3(0, 1, 0), 0.01);
}

#define PUFF(x, z, fields) \
    "{'components': {'transform': {'position': [" #x ", 0, " #z "]}, 'particle_emitter': {" ONE \
    "'texture': 'white.png', 'speed': 0, 'size': 1, " fields "}}},"

static void test_blending_soft_edges_depth_and_light(void **state) {
    (void)state;
    ReedImage image = picture_after(
        1,
        "{'components': {'transform': {'position': [0, 0, -1], 'scale': [20, 20, 2]}, 'mesh': "
        "{'model': 'builtin:cube'}}}," PUFF(-5, 3, "'color': [0, 1, 0, 0.25]")
            PUFF(-5, 2, "'color': [0.8, 0, 0]")
                PUFF(-3, 3, "'color': [0, 1, 0, 0.25], 'blend': 'additive'")
                    PUFF(-3, 2, "'color': [0.8, 0, 0]") PUFF(-1, 0.5, "'softness': 2")
                        PUFF(1, -0.5, "'softness': 0") PUFF(3, 2, "'lit': true")
                            PUFF(5, 2,
                                 "'lit': true") "{'components': {'transform': {'position': [5, 0, "
                                                "3]}, 'light': {'intensity': 0.5, 'range': 1.9}}},",
        NULL);

    assert_vec3_near(seen_at(&image, -5, 0), reed_vec3(0.6f, 0.25f, 0), 0.01);
    assert_vec3_near(seen_at(&image, -3, 0), reed_vec3(0.8f, 0.25f, 0), 0.01);
    assert_vec3_near(seen_at(&image, -1, 0), grey(0.25f), 0.01);
    assert_vec3_near(seen_at(&image, 1, 0), grey(0), 0);
    assert_vec3_near(seen_at(&image, 3, 0), grey(0), 0);

    float window = 1 - powf(1 / 1.9f, 4);
    assert_vec3_near(seen_at(&image, 5, 0), grey(0.5f * window * window), 0.03);
}

static void test_a_bounce_off_the_depth_buffer_and_a_trail(void **state) {
    (void)state;

    // The wall faces the camera at 45 degrees, and turns flight along -Z into flight along +X.
    ReedImage image = picture_after(
        60,
        "{'components': {'transform': {'rotation': [90, 45, 0], 'scale': [20, 1, 20]}, 'mesh': "
        "{'model': 'builtin:plane'}}}," PUFF(0, 2,
                                             "'color': [1, 0, 0], 'velocity': [0, 0, -6], "
                                             "'collides': true, 'bounce': 1, 'friction': 0")
            EMITTER(1, 4,
                    ONE "'color': [0, 1, 0], 'size': 0.5, 'speed': 0, 'velocity': [4, 0, 0], "
                        "'trail': 0.5, 'softness': 0"),
        NULL);

    assert_vec3_near(glow_of(&image, 0).center, reed_vec3(4, 0, 0), 0.15);
    assert_near(glow_of(&image, 1).bounds.min.x, 3.4, 0.25);
    assert_near(light_at(&image, 80, 16, 0).y, 0.53, 0.03);
}

/// Too many for the rasteriser alone, when `filler` is large; they are out of sight.
static ReedImage cloud_picture(const char *blend, int filler) {
    const char *look =
        test_format("'blend': '%s', 'rate': 0, 'loop': false, 'speed': 0, 'shape': 'box'", blend);
    return picture_after(1,
                         test_format("{'components': {'transform': {'position': [3, 0, 0], "
                                     "'scale': [4, 20, 1]}, 'mesh': {'model': 'builtin:cube'}}},"
                                     "{'components': {'particle_emitter': {%s, 'bursts': "
                                     "[{'count': 600}], 'box_size': [11, 11, 3], "
                                     "'size': 2.4, 'size_variation': 0.9, 'tilt': 180, 'softness': "
                                     "1, 'color': [0.9, 0.5, 0.2, 0.2]}}},"
                                     "{'components': {'transform': {'position': [50, 0, 0]}, "
                                     "'particle_emitter': {%s, 'bursts': [{'count': %d}]}}}",
                                     look, look, filler),
                         NULL);
}

static void test_a_dense_cloud_looks_as_the_rasteriser_would_draw_it(void **state) {
    (void)state;
    const char *blends[] = {"alpha", "additive"};
    for (size_t i = 0; i < REED_COUNT(blends); i++) {
        ReedImage sparse = cloud_picture(blends[i], 1);
        ReedImage dense = cloud_picture(blends[i], 40000);
        assert_true(light_at(&sparse, 24, 48, 10).x > 0.2f);
        assert_true(reed_image_compare(&sparse, &dense, 1).overall > 45);
    }
}

static void test_the_manual_s_sparks_remove_themselves(void **state) {
    (void)state;
    write_project("{'components': {'anvil': {}}}");
    test_write("prefabs/sparks.prefab.json", manual_example("particles.md", "json"));
    test_write("scripts/anvil.lua", manual_example("particles.md", "lua"));

    assert_contains(REED_OK("play", "--headless", "--ticks=59", "--dump=-").output.data, "Sparks");
    assert_null(
        strstr(REED_OK("play", "--headless", "--ticks=63", "--dump=-").output.data, "Sparks"));
}

static void test_scripts_play_stop_and_clear(void **state) {
    (void)state;
    write_project(
        "{'components': {'driver': {}, 'particle_emitter': {'life': 0.5, 'texture': 'lost.png'}}}");
    test_write("scripts/driver.lua",
               "local Driver = reed.component('driver', {})\n"
               "local calls = {[10] = 'stop', [50] = 'play', [60] = 'stop', [62] = 'clear'}\n"
               "function Driver:update()\n"
               "  local emitter = self.entity.particle_emitter\n"
               "  if calls[reed.tick()] then emitter[calls[reed.tick()]](emitter) end\n"
               "  if emitter.done ~= (self.done or false) then print(reed.tick() // 2 * 2) end\n"
               "  self.done = emitter.done\n"
               "end\n");

    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=70");
    assert_string_equal(result.output.data, "40\n50\n62\n");
    assert_contains(result.log.data, "main.scene.json:2:");
    assert_contains(result.log.data, "lost.png");
    assert_contains(assert_status(REED("check"), 1).log.data, "lost.png");
}

static void test_the_benchmark_keeps_its_count_alive(void **state) {
    (void)state;
    ReedProcessResult result =
        REED_OK("bench", "particles", "--json", "--particles=1600", "--frames=1", "--size=64x36");
    assert_near(json_at(parse_json(reed_bytes_string(result.output)), "particles")->number, 1600,
                16);
}

static void test_check_reports_a_burst_that_never_comes(void **state) {
    (void)state;
    write_project("{'components': {'particle_emitter': {'duration': 2, 'bursts': [\n"
                  "{'time': 1.9},\n{'time': 2}]}}}");
    ReedProcessResult result = assert_status(REED("check"), 1);
    assert_contains(result.log.data, ":1: error: this burst never comes");
    assert_contains(result.output.data, "1 error,");
}

static void test_a_particle_inherits_a_share_of_its_emitters_velocity(void **state) {
    (void)state;
    test_write("scripts/mover.lua", "reed.component('mover').update = function(self, dt)\n"
                                    "  self.entity.transform:translate(4 * dt, 0, 0)\n"
                                    "end\n");
    ReedImage image =
        picture_after(60,
                      "{'components': {'mover': {}, 'particle_emitter': {'texture': 'white.png', "
                      "'blend': 'additive', 'rate': 0, 'bursts': [{'time': 0.25, 'count': 1}], "
                      "'loop': false, 'size': 1, 'speed': 0, 'inherit_velocity': 0.5}}}",
                      NULL);
    assert_near(glow_of(&image, 0).center.x, 0.25 * 4 + 0.75 * 2, 0.1);
}

static void test_an_emitter_that_is_done_can_destroy_its_entity(void **state) {
    (void)state;
    write_project("{'name': 'Puff', 'components': {'particle_emitter': {" ONE
                  "'duration': 0.1, 'life': 0.5, 'destroy_when_done': true}}}");
    assert_contains(REED_OK("play", "--headless", "--ticks=25", "--dump=-").output.data, "Puff");
    assert_null(
        strstr(REED_OK("play", "--headless", "--ticks=40", "--dump=-").output.data, "Puff"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_flight_follows_gravity_drag_and_wind),
        cmocka_unit_test(test_rates_bursts_and_runs_give_the_right_counts),
        cmocka_unit_test(test_shapes_fill_their_space),
        cmocka_unit_test(test_a_mesh_emits_by_area_and_along_its_faces),
        cmocka_unit_test(test_size_colour_and_flipbooks_follow_the_life),
        cmocka_unit_test(test_blending_soft_edges_depth_and_light),
        cmocka_unit_test(test_a_bounce_off_the_depth_buffer_and_a_trail),
        cmocka_unit_test(test_a_dense_cloud_looks_as_the_rasteriser_would_draw_it),
        cmocka_unit_test(test_the_manual_s_sparks_remove_themselves),
        cmocka_unit_test(test_scripts_play_stop_and_clear),
        cmocka_unit_test(test_the_benchmark_keeps_its_count_alive),
        cmocka_unit_test(test_check_reports_a_burst_that_never_comes),
        cmocka_unit_test(test_a_particle_inherits_a_share_of_its_emitters_velocity),
        cmocka_unit_test(test_an_emitter_that_is_done_can_destroy_its_entity),
    };
    return RUN_TESTS(tests);
}
