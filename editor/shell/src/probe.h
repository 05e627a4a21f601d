/// What tests and benchmarks see of the window. With REED_EDITOR_PROBE set to a file, the Pause key
/// is a question. Once the editor has dealt with all earlier input and has nothing left to draw,
/// it answers by replacing the file:
///
///     answer 3 shown 41 frames 120 seconds 0.03 slowest 0.001 rendering 0.2 whole 812.5
///     12 40 200 22 outliner/rows/Crate<tab>selected
///
/// The first line counts the questions, the pictures shown, and the frames of widgets with the
/// processor time that they took; `slowest` is of those since the last answer. `whole` is
/// reed_clock_seconds when the scene was first shown with nothing left to load. The rest is
/// reed_gui_marks.
#pragma once

#include <reed/editor.h>
#include <reed/gui.h>

typedef struct Probe {
    const char *path; ///< Null when nobody asks.
    uint32_t asked, answered;
    bool has_answered;
    uint32_t turns_waited;
    uint64_t frame_count;
    double seconds, slowest;
    double rendering; ///< Seconds in the panels' `render`.
    double whole;
} Probe;

Probe probe_create(void);

/// True when the event is a question, and so not input.
bool probe_hear(Probe *probe, const ReedEvent *event);
void probe_count_frame(Probe *probe, double seconds);

/// Call when a new picture of the scene has been shown.
void probe_see_scene(Probe *probe, ReedEditor *editor);

/// Answers if there is a question, and the editor is at rest or will not be, as during play.
void probe_answer(Probe *probe, const ReedGui *gui, uint64_t shown_count, bool is_restless);
