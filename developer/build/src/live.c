// Live C. A thread hears of saves and builds; the program's own thread then swaps.
#include "build.h"

#include <reed/clock.h>
#include <reed/swap.h>
#include <reed/thread.h>
#include <reed/watcher.h>

#include <stdatomic.h>

#define LIVE_SERVICE "live C"

/// A run that is over sooner watches nothing, since the system takes long to stop watching. The
/// first build finds whatever was saved meanwhile.
#define IDLE_START_SECONDS 0.2

/// One save may be several changes, and a checkout is many.
#define QUIET_SECONDS 0.02

typedef struct Live {
    ReedHost *host;
    ReedPath root;
    ReedModuleType program;
    double start_time;
    bool has_started, has_taken_result;
    ReedThread *thread;
    bool is_stale; ///< The thread's own.

    ReedMutex *mutex; ///< Guards the rest.
    ReedWatcher *watcher;
    bool is_stopping;
    ReedProblems problems;  ///< Of the last build,
    atomic_bool has_result; ///< if the program has yet to take it in.
} Live;

/// Takes the first part off `path`, and says whether it was `folder`. Null stands for any.
static bool take_folder(const char **path, const char *folder) {
    ReedString first = {*path, strcspn(*path, "/")};
    *path += first.length + ((*path)[first.length] == '/');
    return !folder || reed_string_like(first, folder);
}

static bool may_concern_code(const char *path) {
    const char *rest = path;
    if (strcmp(path, ".") == 0 || take_folder(&rest, REED_SOURCE_FOLDER_NAME)) {
        return true;
    }

    rest = path;
    return take_folder(&rest, REED_PLUGIN_FOLDER) && take_folder(&rest, NULL) &&
           (*rest == '\0' || take_folder(&rest, "Source") ||
            reed_path_has_suffix(path, REED_PLUGIN_SUFFIX) ||
            reed_path_has_suffix(path, ".uplugin"));
}

static void note_change(void *user, const char *path) {
    Live *live = user;
    live->is_stale |= may_concern_code(path);
}

static void publish(Live *live, ReedProblems problems, bool has_result) {
    reed_mutex_lock(live->mutex);
    reed_problems_free(&live->problems);
    live->problems = problems;
    live->has_result = has_result;
    reed_mutex_unlock(live->mutex);
}

/// Builds unless something changes first. A result that is out of date at once is not shown, since
/// it may be of half a save. False when interrupted.
static bool try_to_build(Live *live) {
    live->is_stale = false;
    reed_clock_sleep(QUIET_SECONDS);
    if (!reed_watcher_wait(live->watcher, 0, note_change, live) || live->is_stale) {
        return live->is_stale;
    }

    // Taking the last result back waits for its swap, which reads the libraries.
    ReedProblems problems = {0};
    publish(live, problems, false);
    build_project(live->root.text, live->program, &problems);

    bool goes_on = reed_watcher_wait(live->watcher, 0, note_change, live);
    publish(live, problems, !live->is_stale);
    return goes_on;
}

static void watch_and_build(void *user) {
    Live *live = user;
    ReedError error;
    ReedWatcher *watcher = reed_watcher_create(live->root.text, &error);
    if (!watcher) {
        reed_error_set(&error, error.file, "%s; C code will not reload", error.message);
        reed_log_error(REED_LOG_WARNING, LOG_CATEGORY, &error);
        return;
    }

    reed_mutex_lock(live->mutex);
    live->watcher = watcher;
    bool goes_on = !live->is_stopping;
    reed_mutex_unlock(live->mutex);

    for (live->is_stale = true; goes_on;) {
        goes_on = live->is_stale ? try_to_build(live)
                                 : reed_watcher_wait(watcher, INFINITY, note_change, live);
    }
}

static void take_result(Live *live) {
    ReedProblems *problems = &live->problems;
    bool has_news = live->has_taken_result || problems->list.count > 0;
    bool is_running = problems->error_count == 0 &&
                      reed_plugins_reload(live->host, live->root.text, live->program, problems);
    live->has_taken_result = true;

    // The first result follows no save, and would repeat what opening the project has just said.
    if (is_running && !has_news) {
        reed_problems_free(problems);
    }

    // The cause comes last, since the editor's status bar shows the last line.
    if (!is_running) {
        reed_log(REED_LOG_WARNING, LOG_CATEGORY, "the old code runs on until this is mended:");
    }
    reed_problems_flush(problems, LOG_CATEGORY);
}

static void poll(void *self) {
    Live *live = self;
    if (!live->has_started && reed_clock_seconds() >= live->start_time) {
        live->has_started = true;
        live->thread = reed_thread_start("live C", watch_and_build, live);
    }

    if (live->has_result) {
        reed_mutex_lock(live->mutex);
        if (atomic_exchange(&live->has_result, false)) {
            take_result(live);
        }
        reed_mutex_unlock(live->mutex);
    }
}

void live_start(ReedHost *host, const char *folder, ReedModuleType program) {
    live_stop(host);

    Live *live = REED_NEW(Live);
    live->host = host;
    live->root = reed_path_absolute(folder);
    live->program = program;
    live->start_time = reed_clock_seconds() + IDLE_START_SECONDS;
    live->mutex = reed_mutex_create();
    reed_host_provide(host, LIVE_SERVICE, live);
    reed_host_follow(host, &(ReedFollower){live, .poll = poll});
}

void live_stop(ReedHost *host) {
    Live *live = (Live *)reed_host_service(host, LIVE_SERVICE);
    if (!live) {
        return;
    }

    reed_mutex_lock(live->mutex);
    live->is_stopping = true;
    if (live->watcher) {
        reed_watcher_interrupt(live->watcher);
    }
    reed_mutex_unlock(live->mutex);

    if (live->thread) {
        reed_thread_join(live->thread);
    }
    if (live->watcher) {
        reed_watcher_destroy(live->watcher);
    }
    reed_host_unfollow(host, live);
    reed_host_withdraw(host, LIVE_SERVICE, live);
    reed_problems_free(&live->problems);
    reed_mutex_destroy(live->mutex);
    reed_free(live);
}
