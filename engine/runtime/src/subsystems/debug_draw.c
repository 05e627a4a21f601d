// Joins debug drawing to a game: ages its drawings, adds the views, and hands them over.
#include "../debug_views/views.h"
#include "../game.h"
#include "subsystems.h"

#include <reed/debug_output.h>
#include <reed/lens.h>
#include <reed/ui.h>

typedef struct DebugDrawing {
    ReedDebugDraw *drawings; ///< The game's own.
    ReedDebugViews views;
    ReedDebugOutput output;
} DebugDrawing;

static void *create(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
    (void)desc;
    DebugDrawing *debug = REED_NEW(DebugDrawing);
    debug->drawings = reed_debug_create();
    debug->views = (ReedDebugViews){.game = game, .frame = reed_debug_create()};

    reed_config_add_object(config, "ReedDebugDraw", NULL, debug->drawings);
    reed_config_add_object(config, "ReedDebugViews", NULL, &debug->views);
    return debug;
}

static bool start(void *state, ReedWorld *world, ReedError *error) {
    (void)error;
    ((DebugDrawing *)state)->views.world = world;
    return true;
}

static void begin_tick(void *state) {
    DebugDrawing *debug = state;
    const ReedGame *game = debug->views.game;
    reed_debug_advance(debug->drawings,
                       (float)(game->tick_seconds * reed_script_time_scale(game->script)));
}

static void write_labels(const DebugDrawing *debug, const ReedRenderCamera *camera) {
    ReedUi *ui = reed_world_object(debug->views.world, "ReedUi");
    ReedLens lens =
        reed_lens_of(camera, reed_input_window_size(reed_game_input(debug->views.game)));

    REED_ARRAY_EACH(label, &debug->output.labels) {
        if (reed_lens_depth(&lens, label->position) > camera->near) {
            reed_ui_add_caption(ui, reed_string(label->text),
                                reed_lens_project(&lens, label->position), label->size,
                                label->color);
        }
    }
}

static void hand_over(void *state, const ReedFrame *frame) {
    DebugDrawing *debug = state;
    ReedDebugOutput *output = &debug->output;
    const ReedRenderCamera *camera = &frame->changes->camera;
    bool had_lines = output->lines.count > 0;
    output->lines.count = 0;
    output->labels.count = 0;

    debug_views_draw(&debug->views, camera);
    reed_debug_trace(debug->views.frame, camera, output);
    reed_debug_trace(debug->drawings, camera, output);

    if (output->lines.count > 0 || had_lines) {
        reed_debug_send(output, frame->changes);
    }
    if (output->labels.count > 0) {
        write_labels(debug, camera);
    }
    reed_debug_clear(debug->views.frame);
}

static void destroy(void *state) {
    DebugDrawing *debug = state;
    reed_debug_destroy(debug->drawings);
    reed_debug_destroy(debug->views.frame);
    debug_views_free(&debug->views);
    REED_ARRAY_FREE(&debug->output.lines);
    REED_ARRAY_FREE(&debug->output.labels);
    reed_free(debug);
}

static bool reload(void *state) {
    model_outlines_reload(&((DebugDrawing *)state)->views);
    return false;
}

const ReedSubsystem debug_draw_subsystem = {.create = create,
                                            .start = start,
                                            .begin_tick = begin_tick,
                                            .hand_over = hand_over,
                                            .destroy = destroy,
                                            .reload = reload};
