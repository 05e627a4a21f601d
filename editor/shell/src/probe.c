#include "probe.h"

#include <reed/assets.h>
#include <reed/clock.h>
#include <reed/game.h>
#include <reed/gui_frame.h>
#include <reed/log.h>
#include <reed/preview.h>
#include <reed/process.h>
#include <reed/text.h>

#include <inttypes.h>

/// What is wanted no sooner than this is a timer, such as a tooltip's, and not work under way.
#define REST_SECONDS 0.2

/// What asks for this many turns of the window's loop on end is an animation.
#define PATIENCE 30
#define PATIENCE_WHEN_RESTLESS 2

Probe probe_create(void) {
    return (Probe){reed_environment_get("REED_EDITOR_PROBE")};
}

bool probe_hear(Probe *probe, const ReedEvent *event) {
    bool is_key = event->kind == REED_EVENT_KEY || event->kind == REED_EVENT_KEY_REPEAT;
    if (!probe->path || !is_key || event->code != reed_key_from_name("Pause")) {
        return false;
    }

    probe->asked += event->kind == REED_EVENT_KEY && event->down;
    return true;
}

void probe_count_frame(Probe *probe, double seconds) {
    probe->frame_count++;
    probe->seconds += seconds;
    probe->slowest = fmax(probe->slowest, seconds);
}

void probe_see_scene(Probe *probe, ReedEditor *editor) {
    if (probe->path && probe->whole == 0 &&
        !reed_assets_are_loading(reed_game_assets(reed_editor_preview(editor)))) {
        probe->whole = reed_clock_seconds();
    }
}

void probe_answer(Probe *probe, const ReedGui *gui, uint64_t shown_count, bool is_restless) {
    // The first answer needs no question: it says that the window is up.
    bool is_owed = probe->path && (probe->asked != probe->answered || !probe->has_answered);
    if (!is_owed || shown_count == 0 || reed_gui_is_busy(gui)) {
        return;
    }

    uint32_t patience = is_restless ? PATIENCE_WHEN_RESTLESS : PATIENCE;
    if (reed_gui_time_to_frame(gui) < REST_SECONDS && probe->turns_waited++ < patience) {
        return;
    }

    ReedText text = {0};
    reed_text_format(&text,
                     "answer %u shown %" PRIu64 " frames %" PRIu64
                     " seconds %f slowest %f rendering %f whole %f\n",
                     probe->asked, shown_count, probe->frame_count, probe->seconds, probe->slowest,
                     probe->rendering, probe->whole);
    reed_text_add(&text, reed_gui_marks(gui));

    ReedError error;
    if (!reed_file_write_cache(probe->path, reed_text_string(&text), &error)) {
        reed_log_error(REED_LOG_ERROR, "editor", &error);
    }
    reed_text_free(&text);
    probe->answered = probe->asked;
    probe->has_answered = true;
    probe->turns_waited = 0;
    probe->slowest = 0;
}
