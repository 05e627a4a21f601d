// Particles that live through many frames, which a screenshot of the real program never has.
#include "stage.h"

#include <reed/display.h>
#include <reed/particles.h>
#include <reed/transform.h>

enum {
    SIDE = 64,
    TICKS = 40
};

#define SCENE \
    "{'components': {'transform': {'position': [0, 0, 20]}, 'camera': {'projection': " \
    "'orthographic', 'size': 12}}}," \
    "{'components': {'environment': {'intensity': 0}}}," \
    "{'name': 'Left', 'components': {'particle_emitter': {'rate': 90, 'life': 0.4, 'size': 0.6, " \
    "'speed': 8, 'gravity_scale': 2, 'trail': 0.2}}}," \
    "{'name': 'Carried', 'components': {'particle_emitter': {'rate': 0, 'bursts': [{'count': " \
    "1}], 'size': 2, 'angle': 0, 'speed': 3, 'local': true, 'color': [0, 1, 0]}}}"

static void move_emitters(ReedWorld *world, int tick) {
    float share = (float)tick / TICKS;
    REED_WRITE(world, stage_find("Left"), ReedTransform)->position = reed_vec3(8 * share - 4, 2, 0);

    ReedTransform *carried = REED_WRITE(world, stage_find("Carried"), ReedTransform);
    carried->position = reed_vec3(0, -4 * share, 0);
    carried->rotation = reed_quat_from_degrees(reed_vec3(0, 0, -90 * share));
}

/// Hands over a frame every so many ticks, and draws every so many of those.
static ReedImage play(int ticks_per_frame, int frames_per_draw) {
    ReedGame *game = stage_open(SCENE);
    ReedWorld *world = reed_game_world(game);
    ReedRenderSettings *settings =
        REED_PROJECT_SETTINGS(reed_game_project(game), ReedRenderSettings);
    settings->shadow_size = 64;
    settings->tone_mapping = REED_TONE_MAPPING_NONE;

    ReedDisplay display;
    assert_true(reed_display_open(&display, stage_host(), NULL, false, settings, NULL));
    for (int i = 0; i < 2; i++) {
        ReedParticleEmitter *emitter =
            REED_WRITE(world, stage_find(i ? "Left" : "Carried"), ReedParticleEmitter);
        reed_emitter_clear(emitter);
        reed_emitter_play(emitter);
    }

    for (int tick = 1; tick <= TICKS; tick++) {
        move_emitters(world, tick);
        reed_game_tick(game);
        if (tick % ticks_per_frame == 0) {
            reed_renderer_apply(display.renderer, reed_game_hand_over(game));
        }
        if (tick % (ticks_per_frame * frames_per_draw) == 0) {
            reed_renderer_draw(display.renderer, SIDE, SIDE, (ReedTexture){0});
        }
    }

    assert_true(reed_display_save_picture(&display, SIDE, SIDE, "picture.png", NULL));
    reed_display_close(&display);
    return read_png("picture.png");
}

static void test_the_picture_does_not_depend_on_which_frames_were_drawn(void **state) {
    (void)state;
    program_isolate();
    ReedImage every = play(1, 1);
    ReedImage some = play(2, 5);
    ReedImage last = play(TICKS, 1);
    assert_true(reed_image_compare(&every, &some, 1).overall > 50);
    assert_true(reed_image_compare(&every, &last, 1).overall > 50);

    // The carried one has gone two metres along its emitter's +Y, which is now +X, from (0, -4).
    assert_true(light_at(&every, SIDE * 8 / 12, SIDE * 10 / 12, 0).y > 0.9f);
    assert_true(light_at(&every, SIDE * 9 / 12, SIDE * 3 / 12, 3).x > 0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_picture_does_not_depend_on_which_frames_were_drawn),
    };
    return RUN_TESTS(tests);
}
