/// The frame loop's side of input. A game sees only what reed_input_apply is given, so the same
/// records always give the same game. Main thread only, between ticks.
///
///     for (ReedEvent event; reed_window_poll(window, &event);) {
///         reed_input_push(input, &event);
///     }
///     while (a tick is due) {
///         reed_input_apply(input, reed_input_take(input, reed_world_tick_count(world) + 1));
///         reed_world_tick(world, delta);
///     }
///     reed_input_send_requests(input, window);
#pragma once

#include <reed/input.h>
#include <reed/project.h>
#include <reed/snapshot.h>
#include <reed/window.h>

/// Goes up when an event's layout or meaning changes; a new kind of event needs no new format.
#define REED_INPUT_RECORD_FORMAT 1

#define REED_INPUT_SCRIPT_SIZE_LIMIT REED_MIB(16)

/// All that happened before one tick, in order. Most are empty. The events can be saved as they
/// are, and applied in another process.
typedef struct ReedInputRecord {
    const ReedEvent *events;
    uint32_t count;
} ReedInputRecord;

REED_API extern const ReedModule reed_module_input;

/// Starts no device. The project has the input module's types, and is not retained.
REED_API ReedInput *reed_input_create(const ReedProject *project);
REED_API void reed_input_destroy(ReedInput *input);

/// Follows the project's `input` settings. Returns whether they had changed.
REED_API bool reed_input_reload(ReedInput *input, const ReedProject *project);

/// Reads a file of scripted input, whose events join the records of their ticks. With any error,
/// all of which go to `problems`, none do.
REED_API bool reed_input_load_script(ReedInput *input, const char *path, ReedProblems *problems);

typedef void ReedEventVisitor(void *user, const ReedEvent *event);

/// Visits the events of one line of scripted input that has no tick, such as "key down W".
REED_API bool reed_input_read_line(const ReedInput *input, ReedString line, ReedEventVisitor *visit,
                                   void *user, ReedError *error);

/// Keeps an event for the next record.
REED_API void reed_input_push(ReedInput *input, const ReedEvent *event);

/// For while records come from a recording: what is pushed is dropped, the mouse is not captured,
/// and closing the window quits. Turning it off releases all that the recording held down.
REED_API void reed_input_ignore_player(ReedInput *input, bool ignores);

/// The record for `tick`, counted from one: its scripted events, then those pushed.
/// A second press of one button, and all after it, waits for the next record, so that slow frames
/// lose no press. Valid until the next call.
REED_API ReedInputRecord reed_input_take(ReedInput *input, uint64_t tick);

/// Begins a tick: forgets the last one's presses, motion and text, and acts on the events.
/// One that makes no sense is passed over.
REED_API void reed_input_apply(ReedInput *input, ReedInputRecord record);

/// The record last applied, with any events that the filter took, for whoever needs their order.
REED_API ReedInputRecord reed_input_record(const ReedInput *input);

/// Takes or restores all that has come of the records so far, and the player's bindings.
REED_API void reed_input_snapshot(ReedInput *input, ReedSnapshot *snapshot);

/// The mouse motion pushed but not yet taken, for a view that turns between ticks.
REED_API ReedVec2 reed_input_peek_mouse_delta(const ReedInput *input);

/// The pointer and the window's size as they will be once all that is pushed has been applied.
REED_API ReedVec2 reed_input_peek_mouse_position(const ReedInput *input);
REED_API ReedVec2 reed_input_peek_window_size(const ReedInput *input);

/// Whether a record has asked to close the window while the game was not intercepting that.
REED_API bool reed_input_should_quit(const ReedInput *input);

/// Passes on what the game has asked for since the last call: mouse capture, the pointer, text, the
/// title, rumble and the clipboard. A headless run need not call it.
REED_API void reed_input_send_requests(ReedInput *input, ReedWindow *window);

/// Passes on rumble and the clipboard alone, for a game that has only part of the window.
REED_API void reed_input_send_device_requests(ReedInput *input, ReedWindow *window);

/// Whether the game or its UI wants text events.
REED_API bool reed_input_text_accepted(const ReedInput *input);
