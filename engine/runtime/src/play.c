// The frame loop: poll input, run the ticks that are due, hand over, draw. A frame is drawn on the
// display's thread while the next one's ticks run and its list of changes is filled.
#include "game.h"

#include <reed/clock.h>
#include <reed/debug_output.h>
#include <reed/display.h>
#include <reed/gpu_commands.h>
#include <reed/process.h>
#include <reed/render_choices.h>
#include <reed/swap.h>

/// How long to rest when the window cannot be drawn to, as while it is minimised.
#define IDLE_SECONDS 0.01

static bool goes_on(const ReedGame *game, const ReedPlayOptions *options) {
    return reed_world_tick_count(game->world) < options->tick_limit && !reed_game_is_over(game) &&
           !reed_process_interrupted();
}

static bool open_display(const ReedGame *game, ReedDisplay *display, const ReedWindowDesc *window,
                         ReedError *error) {
    ReedRenderSettings settings;
    reed_world_render_settings(game->world, &settings);
    return reed_display_open(display, game->host, window,
                             reed_settings_display(game->settings)->vsync, &settings, error);
}

static void run_frame(ReedGame *game, ReedDisplay *display, double seconds, uint64_t last_tick) {
    for (ReedEvent event; reed_window_poll(display->window, &event);) {
        reed_input_push(game->input, &event);
    }
    reed_game_advance(game, seconds, last_tick);
    const ReedRenderChanges *changes = reed_game_hand_over(game);

    // The list points into assets, which the next tick may release, and reloading code replaces
    // passes. So it is applied, and code is reloaded, while nothing is being drawn.
    reed_display_wait(display);
    reed_renderer_apply(display->renderer, changes);
    reed_host_poll(game->host);

    reed_input_send_requests(game->input, display->window);
    if (reed_settings_apply(game->settings, display->window)) {
        reed_surface_set_vsync(display->gpu, reed_settings_display(game->settings)->vsync);
    }

    if (!reed_display_present(display)) {
        // Uploads wait for a submit, and would otherwise pile up.
        reed_gpu_submit(display->gpu);
        reed_clock_sleep(IDLE_SECONDS);
    }
}

static bool run_in_window(ReedGame *game, ReedDisplay *display, const ReedPlayOptions *options,
                          ReedError *error) {
    display->hides_rate = reed_project_pack(reed_game_project(game)) != NULL;
    double last_start = reed_clock_seconds();
    double next_start = last_start;

    while (goes_on(game, options) && reed_gpu_check(display->gpu, NULL)) {
        double start = reed_clock_seconds();
        run_frame(game, display, start - last_start, options->tick_limit);
        last_start = start;

        // Counting from when each frame was due, not when it began, keeps the capped rate exact.
        uint32_t frame_cap = reed_settings_display(game->settings)->frame_cap;
        double now = reed_clock_seconds();
        next_start = fmax(next_start + (frame_cap > 0 ? 1.0 / frame_cap : 0), now);
        reed_clock_sleep(next_start - now);
    }

    reed_display_wait(display);
    reed_gpu_set_playing(display->gpu, false);
    return reed_gpu_check(display->gpu, error);
}

static void run_headless(ReedGame *game, const ReedWindowDesc *window,
                         const ReedPlayOptions *options) {
    ReedEvent size = {REED_EVENT_WINDOW_SIZE, .x = (float)window->width,
                      .y = (float)window->height};
    reed_input_push(game->input, &size);
    reed_debug_set_recording(reed_world_object(game->world, "ReedDebugDraw"),
                             options->screenshot != NULL);

    while (goes_on(game, options)) {
        reed_host_poll(game->host);
        reed_game_tick(game);
        reed_settings_apply(game->settings, NULL);
    }
}

/// Shows the last tick itself, with nothing still loading, so that the picture can be repeated.
static bool save_screenshot(ReedGame *game, ReedDisplay *display, const ReedWindowDesc *window,
                            const char *path, ReedError *error) {
    if (!display->gpu && !open_display(game, display, NULL, error)) {
        return false;
    }

    game->progress = 1;
    reed_renderer_apply(display->renderer, reed_game_hand_over(game));
    return reed_display_save_picture(display, display->width > 0 ? display->width : window->width,
                                     display->height > 0 ? display->height : window->height, path,
                                     error);
}

bool reed_game_play(ReedGame *game, const ReedPlayOptions *options, ReedError *error) {
    ReedWindowDesc window = reed_settings_window(game->settings);
    if (options->width > 0) {
        window.width = options->width;
        window.height = options->height;
        window.fullscreen = false;
    }

    // Assets load on the jobs while this thread opens the window and compiles the shaders.
    ReedDisplay display = {0};
    feed_request_assets(&game->feed);
    bool succeeded = game->headless || open_display(game, &display, &window, error);

    if (succeeded && game->headless) {
        run_headless(game, &window, options);
    } else if (succeeded) {
        reed_game_wait_for_assets(game);
        succeeded = run_in_window(game, &display, options, error);
    }

    // Even a run that draws nothing reports the models that it could not have drawn.
    if (succeeded && (options->screenshot || !reed_process_interrupted())) {
        reed_game_wait_for_assets(game);
    }
    if (succeeded && options->screenshot) {
        // On the CPU this can take minutes, in waits for the driver that nothing else cuts short.
        bool caught_interrupts = reed_process_release_interrupts();
        succeeded = save_screenshot(game, &display, &window, options->screenshot, error);
        if (caught_interrupts) {
            reed_process_catch_interrupts();
        }
    }

    reed_display_close(&display);
    return succeeded;
}
