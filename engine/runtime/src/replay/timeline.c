#include "../game.h"

#include <reed/clock.h>
#include <reed/log.h>
#include <reed/process.h>
#include <reed/runtime.reflect.h>
#include <reed/swap.h>
#include <reed/timeline.h>

/// A snapshot is taken after this many ticks, or once running them again would take this long.
#define LONGEST_GAP 120
#define LONGEST_GAP_SECONDS 0.03

/// But the ticks between two take at least this many times as long as a snapshot does.
#define LEAST_GAP_RATIO 10

#define KEPT_SECONDS 60

typedef struct Checkpoint {
    uint64_t tick;
    ReedSnapshot snapshot;
    bool follows_change; ///< Ticks alone do not lead to it.
} Checkpoint;

struct ReedTimeline {
    ReedGame *game;
    ReedRecording *history, *replay;
    REED_ARRAY(Checkpoint) checkpoints; ///< In order. There is always one.
    REED_ARRAY(ReedMark) marks;
    size_t size, budget;
    double gap_seconds, snapshot_seconds;

    uint64_t host_revision, reload_count;
    uint32_t error_count;
    uint64_t lived;
    bool keeps_start;   ///< It was opened on a recording, all of which is to stay in reach.
    bool checks_replay; ///< Nothing has been changed, so it should go as recorded.
    bool was_replaying, has_change, has_stopped;
    bool may_be_stale; ///< It has gone back, perhaps to before a file was reloaded.
};

static uint64_t now(const ReedTimeline *timeline) {
    return reed_world_tick_count(timeline->game->world);
}

static void drop_checkpoint(ReedTimeline *timeline, uint32_t index) {
    Checkpoint *dropped = &timeline->checkpoints.items[index];
    timeline->size -= reed_snapshot_size(&dropped->snapshot);
    reed_snapshot_free(&dropped->snapshot);
    memmove(dropped, dropped + 1, (--timeline->checkpoints.count - index) * sizeof *dropped);
}

/// The oldest, unless it is needed; then the one that leaves the shortest gap.
static uint32_t least_needed(const ReedTimeline *timeline) {
    const Checkpoint *all = timeline->checkpoints.items;
    uint32_t last = timeline->checkpoints.count - 1;
    bool needs_oldest =
        timeline->keeps_start ||
        (double)(all[last].tick - all[1].tick) * timeline->game->tick_seconds < KEPT_SECONDS;

    uint32_t chosen = timeline->keeps_start && !all[last].follows_change ? last : 0;
    uint64_t shortest = UINT64_MAX;
    for (uint32_t i = 1; needs_oldest && i < last; i++) {
        if (!all[i].follows_change && all[i + 1].tick - all[i - 1].tick < shortest) {
            shortest = all[i + 1].tick - all[i - 1].tick;
            chosen = i;
        }
    }
    return chosen;
}

static void add_checkpoint(ReedTimeline *timeline, bool follows_change) {
    double start = reed_clock_seconds();
    Checkpoint checkpoint = {now(timeline), .follows_change = follows_change};
    reed_game_snapshot(timeline->game, &checkpoint.snapshot);
    REED_ARRAY_PUSH(&timeline->checkpoints, checkpoint);
    timeline->size += reed_snapshot_size(&checkpoint.snapshot);

    while (timeline->size > timeline->budget && timeline->checkpoints.count > 1) {
        drop_checkpoint(timeline, least_needed(timeline));
    }
    timeline->snapshot_seconds = reed_clock_seconds() - start;
    timeline->gap_seconds = 0;
}

/// The last at or before `tick`, or else the first.
static Checkpoint *checkpoint_before(const ReedTimeline *timeline, uint64_t tick) {
    Checkpoint *found = &timeline->checkpoints.items[timeline->checkpoints.count - 1];
    while (found > timeline->checkpoints.items && found->tick > tick) {
        found--;
    }
    return found;
}

static void restore(ReedTimeline *timeline, Checkpoint *checkpoint) {
    reed_snapshot_begin_restoring(&checkpoint->snapshot);
    reed_game_snapshot(timeline->game, &checkpoint->snapshot);
    timeline->may_be_stale = timeline->reload_count > 0;
}

static void mark(ReedTimeline *timeline, ReedMarkKind kind) {
    REED_ARRAY_PUSH(&timeline->marks, (ReedMark){now(timeline), kind});
}

static bool check_replay(ReedTimeline *timeline) {
    const ReedDivergence *divergence = reed_game_divergence(timeline->game);
    if (!timeline->checks_replay || !divergence) {
        return true;
    }

    reed_log_error(REED_LOG_WARNING, "replay", &divergence->error);
    mark(timeline, REED_MARK_DIVERGENCE);
    timeline->checks_replay = false;
    return false;
}

static bool follow_new_tick(ReedTimeline *timeline, double seconds, bool has_failed) {
    timeline->lived = now(timeline);
    timeline->gap_seconds += seconds;
    bool is_long = timeline->lived - checkpoint_before(timeline, UINT64_MAX)->tick >= LONGEST_GAP ||
                   timeline->gap_seconds >= LONGEST_GAP_SECONDS;
    if (is_long && timeline->gap_seconds >= LEAST_GAP_RATIO * timeline->snapshot_seconds) {
        add_checkpoint(timeline, false);
    }

    if (has_failed) {
        mark(timeline, REED_MARK_ERROR);
    }
    return check_replay(timeline);
}

static bool follow_tick(void *user, double seconds) {
    ReedTimeline *timeline = user;
    uint32_t error_count = reed_script_error_count(timeline->game->script);
    bool has_failed = error_count != timeline->error_count;
    timeline->error_count = error_count;

    bool goes_on = !has_failed;
    Checkpoint *checkpoint = checkpoint_before(timeline, now(timeline));
    if (now(timeline) > timeline->lived) {
        goes_on &= follow_new_tick(timeline, seconds, has_failed);
    } else if (checkpoint->tick == now(timeline) && checkpoint->follows_change) {
        restore(timeline, checkpoint);
    }

    bool is_replaying = reed_game_is_replaying(timeline->game);
    goes_on &= is_replaying || !timeline->was_replaying;
    timeline->was_replaying = is_replaying;
    timeline->has_stopped |= !goes_on;
    return goes_on;
}

ReedTimeline *reed_timeline_create(ReedGame *game, ReedRecording *history, ReedRecording *replay) {
    ReedTimeline *timeline = REED_NEW(ReedTimeline);
    *timeline = (ReedTimeline){
        game,
        history,
        replay,
        .budget = REED_MIB(REED_PROJECT_SETTINGS(game->project, ReedRewindSettings)->memory),
        .host_revision = reed_host_revision(game->host),
        .error_count = reed_script_error_count(game->script),
        .keeps_start = replay != NULL,
        .checks_replay = replay != NULL,
        .was_replaying = reed_game_is_replaying(game),
    };

    add_checkpoint(timeline, false);
    timeline->snapshot_seconds = 0;
    timeline->has_stopped = !check_replay(timeline);
    reed_game_set_listener(game, follow_tick, timeline);
    return timeline;
}

void reed_timeline_destroy(ReedTimeline *timeline) {
    reed_game_set_listener(timeline->game, NULL, NULL);
    reed_game_set_recordings(timeline->game, NULL, NULL);
    reed_recording_destroy(timeline->history);
    reed_recording_destroy(timeline->replay);

    while (timeline->checkpoints.count > 0) {
        drop_checkpoint(timeline, timeline->checkpoints.count - 1);
    }
    REED_ARRAY_FREE(&timeline->checkpoints);
    REED_ARRAY_FREE(&timeline->marks);
    reed_free(timeline);
}

static uint64_t length_of(const ReedRecording *recording) {
    return recording ? reed_recording_length(recording) : 0;
}

/// Ends the history at the present tick. The longer of the two recordings goes on giving input.
static void forget_future(ReedTimeline *timeline, bool keeps_input) {
    uint64_t tick = timeline->lived = now(timeline);
    ReedRecording *spare = NULL;
    if (length_of(timeline->history) > tick) {
        spare = timeline->history;
        timeline->history = reed_recording_copy(spare, tick);
    }
    if (length_of(spare) > length_of(timeline->replay)) {
        ReedRecording *shorter = timeline->replay;
        timeline->replay = spare;
        spare = shorter;
    }

    reed_game_set_recordings(timeline->game, keeps_input ? timeline->replay : NULL,
                             timeline->history);
    reed_recording_destroy(spare);
    if (!keeps_input) {
        reed_recording_destroy(timeline->replay);
        timeline->replay = NULL;
    }

    while (checkpoint_before(timeline, UINT64_MAX)->tick > tick) {
        drop_checkpoint(timeline, timeline->checkpoints.count - 1);
    }
    REED_ARRAY_REMOVE_IF(item, &timeline->marks, item->tick > tick);
    timeline->checks_replay = false;
    timeline->was_replaying = reed_game_is_replaying(timeline->game);
}

void reed_timeline_note_change(ReedTimeline *timeline) {
    timeline->has_change = true;
}

void reed_timeline_update(ReedTimeline *timeline) {
    ReedGame *game = timeline->game;
    bool has_new_code = timeline->host_revision != reed_host_revision(game->host);
    timeline->error_count = reed_script_error_count(game->script);
    timeline->has_change |= timeline->reload_count != game->files.reload_count;
    timeline->reload_count = game->files.reload_count;
    if (!reed_game_take_outside_changes(game) && !timeline->has_change && !has_new_code) {
        return;
    }

    // Snapshots hold the old code's types and systems.
    forget_future(timeline, true);
    bool was_marked = checkpoint_before(timeline, UINT64_MAX)->follows_change &&
                      checkpoint_before(timeline, UINT64_MAX)->tick == now(timeline);
    while (timeline->checkpoints.count > 0 &&
           (has_new_code || checkpoint_before(timeline, UINT64_MAX)->tick == now(timeline))) {
        drop_checkpoint(timeline, timeline->checkpoints.count - 1);
    }

    game_catch_up_with_host(game);
    add_checkpoint(timeline, true);
    if (!was_marked) {
        mark(timeline, REED_MARK_CHANGE);
    }
    timeline->host_revision = reed_host_revision(game->host);
    timeline->has_change = false;
}

void reed_timeline_resume(ReedTimeline *timeline) {
    if (timeline->may_be_stale) {
        timeline->may_be_stale = false;
        reed_game_reload(timeline->game);
    }
    reed_timeline_update(timeline);
}

ReedTimelineInfo reed_timeline_info(const ReedTimeline *timeline) {
    return (ReedTimelineInfo){timeline->checkpoints.items[0].tick,
                              now(timeline),
                              timeline->lived,
                              REED_MAX(timeline->lived, length_of(timeline->replay)),
                              timeline->size,
                              timeline->budget,
                              timeline->marks.items,
                              timeline->marks.count};
}

void reed_timeline_seek(ReedTimeline *timeline, uint64_t tick) {
    reed_timeline_update(timeline);
    ReedTimelineInfo info = reed_timeline_info(timeline);
    tick = REED_CLAMP(tick, info.first, info.last);

    Checkpoint *checkpoint = checkpoint_before(timeline, tick);
    if (info.now < checkpoint->tick || info.now > tick) {
        restore(timeline, checkpoint);
    }

    ReedGame *game = timeline->game;
    reed_script_set_silent(game->script, true);
    while (now(timeline) < REED_MIN(tick, info.lived)) {
        reed_game_tick(game);
    }
    reed_script_set_silent(game->script, false);

    while (now(timeline) < tick && !reed_process_interrupted() && reed_game_tick(game)) {
    }
    timeline->was_replaying = reed_game_is_replaying(game);
    timeline->has_stopped = false;
}

void reed_timeline_take_over(ReedTimeline *timeline) {
    forget_future(timeline, false);
}

bool reed_timeline_take_stop(ReedTimeline *timeline) {
    bool has_stopped = timeline->has_stopped;
    timeline->has_stopped = false;
    return has_stopped;
}

bool reed_timeline_save(const ReedTimeline *timeline, const char *path, ReedError *error) {
    ReedRecording *recording = reed_recording_copy(timeline->history, UINT64_MAX);
    reed_recording_add_contents(recording, timeline->game->project);
    bool is_saved = reed_recording_save(recording, path, error);
    reed_recording_destroy(recording);
    return is_saved;
}
