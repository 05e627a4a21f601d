/// A game's past, to go back and forth in. It keeps a snapshot now and then, and reaches a tick by
/// running the recorded input from the snapshot before. Between ticks, on the game's thread.
#pragma once

#include <reed/recording.h>
#include <reed/reflect.h>

typedef struct ReedGame ReedGame;
typedef struct ReedTimeline ReedTimeline;

/// The editor's timeline.
REED_SETTINGS(.name = "rewind")
typedef struct ReedRewindSettings {
    /// MiB of snapshots. When they are full the oldest go, but the last minute is only thinned out.
    uint32_t memory REED_FIELD(.initial = 256, .min = 1, .max = 65536);
} ReedRewindSettings;

/// For a game that has just loaded its scene. It comes to own the two recordings that the game was
/// made with, of which `replay` may be null. Destroy it before the game.
REED_API ReedTimeline *reed_timeline_create(ReedGame *game, ReedRecording *history,
                                            ReedRecording *replay);
REED_API void reed_timeline_destroy(ReedTimeline *timeline);

/// If the game has been changed from outside, forgets what came after this tick, but for its input.
REED_API void reed_timeline_update(ReedTimeline *timeline);

/// The same, for just before running ticks. A game that has gone back to before a reload first
/// takes in those files again.
REED_API void reed_timeline_resume(ReedTimeline *timeline);

/// Tells of such a change that components do not show, as one to a script's own data.
REED_API void reed_timeline_note_change(ReedTimeline *timeline);

typedef enum ReedMarkKind {
    REED_MARK_ERROR,      ///< A script failed in this tick.
    REED_MARK_CHANGE,     ///< The game was changed from outside after it.
    REED_MARK_DIVERGENCE, ///< It did not go as in the file that is being replayed.
} ReedMarkKind;

typedef struct ReedMark {
    uint64_t tick;
    ReedMarkKind kind;
} ReedMark;

typedef struct ReedTimelineInfo {
    uint64_t first; ///< The earliest tick that can be reached.
    uint64_t now;
    uint64_t lived; ///< The last that has been run.
    uint64_t last;  ///< The last whose input is known.
    size_t size, budget;
    const ReedMark *marks; ///< In order. Valid until the next tick or change.
    uint32_t mark_count;
} ReedTimelineInfo;

/// As things stand now.
REED_API ReedTimelineInfo reed_timeline_info(const ReedTimeline *timeline);

/// Goes to the end of a tick, or as near as it can. A script that fails in a tick that has not been
/// run before stops it there.
REED_API void reed_timeline_seek(ReedTimeline *timeline, uint64_t tick);

/// Forgets all after the present tick, so that the player's input counts again.
REED_API void reed_timeline_take_over(ReedTimeline *timeline);

/// Whether, since this was last asked, the game has stopped at an error, at a divergence or at the
/// end of its recorded input.
REED_API bool reed_timeline_take_stop(ReedTimeline *timeline);

/// Saves all that has been run as a recording, which does not hold changes from outside.
REED_API bool reed_timeline_save(const ReedTimeline *timeline, const char *path, ReedError *error);
