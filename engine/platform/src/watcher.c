// Folders are watched rather than files, so a file that is saved by renaming another is heard of.
#include <reed/memory.h>
#include <reed/watcher.h>

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#define EVENTS (IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ONLYDIR | IN_DONT_FOLLOW)
#define EVENT_BUFFER_SIZE REED_KIB(16)

typedef struct Folder {
    int watch;
    char *path; ///< Relative to the root.
} Folder;

struct ReedWatcher {
    ReedPath root;
    int events, interruption;
    Folder *folders; ///< In order of `watch`.
    size_t folder_count, folder_capacity;
    bool has_met_limit; ///< The system has refused a folder for want of room.
};

typedef struct Descent {
    ReedWatcher *watcher;
    const char *folder;
} Descent;

/// Where the watch is, or belongs.
static size_t find_place(const ReedWatcher *watcher, int watch) {
    size_t low = 0;
    for (size_t high = watcher->folder_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (watcher->folders[middle].watch < watch) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Folder *find_folder(const ReedWatcher *watcher, int watch) {
    size_t place = find_place(watcher, watch);
    bool is_there = place < watcher->folder_count && watcher->folders[place].watch == watch;
    return is_there ? &watcher->folders[place] : NULL;
}

static void forget(ReedWatcher *watcher, Folder *folder) {
    reed_free(folder->path);
    const Folder *end = watcher->folders + --watcher->folder_count;
    memmove(folder, folder + 1, (size_t)(end - folder) * sizeof *folder);
}

static void remember(ReedWatcher *watcher, int watch, const char *path) {
    Folder *known = find_folder(watcher, watch);
    if (known) {
        forget(watcher, known);
    }
    if (watcher->folder_count == watcher->folder_capacity) {
        watcher->folder_capacity = 2 * watcher->folder_capacity + 1;
        watcher->folders =
            reed_reallocate(watcher->folders, watcher->folder_capacity * sizeof(Folder));
    }

    size_t place = find_place(watcher, watch);
    Folder *folder = &watcher->folders[place];
    memmove(folder + 1, folder, (watcher->folder_count++ - place) * sizeof *folder);
    *folder = (Folder){watch, reed_duplicate(reed_string(path))};
}

static bool watch_folder(ReedWatcher *watcher, const char *path);

static void watch_entry(void *user, const char *name) {
    const Descent *descent = user;
    watch_folder(descent->watcher, reed_path_join(descent->folder, name).text);
}

/// The system refuses anything but a folder. One that has moved keeps its watch.
static bool watch_folder(ReedWatcher *watcher, const char *path) {
    ReedPath folder = reed_path_join(watcher->root.text, path);
    int watch = inotify_add_watch(watcher->events, folder.text, EVENTS);
    watcher->has_met_limit |= watch < 0 && errno == ENOSPC;
    if (watch >= 0) {
        remember(watcher, watch, path);
        reed_folder_list(folder.text, watch_entry, &(Descent){watcher, path});
    }
    return watch >= 0;
}

ReedWatcher *reed_watcher_create(const char *folder, ReedError *error) {
    ReedWatcher *watcher = REED_NEW(ReedWatcher);
    watcher->root = reed_path_absolute(folder);
    watcher->interruption = eventfd(0, EFD_CLOEXEC);
    watcher->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);

    if (watcher->interruption < 0 || watcher->events < 0 || !watch_folder(watcher, ".") ||
        watcher->has_met_limit) {
        bool is_limit = watcher->has_met_limit || errno == EMFILE;
        reed_error_set(error, folder, "cannot watch the folder: %s",
                       is_limit ? "too much is watched already; raise the limits in fs.inotify"
                                : strerror(errno));
        reed_watcher_destroy(watcher);
        return NULL;
    }
    return watcher;
}

void reed_watcher_destroy(ReedWatcher *watcher) {
    for (size_t i = 0; i < watcher->folder_count; i++) {
        reed_free(watcher->folders[i].path);
    }
    if (watcher->events >= 0) {
        close(watcher->events);
    }
    if (watcher->interruption >= 0) {
        close(watcher->interruption);
    }
    reed_free(watcher->folders);
    reed_free(watcher);
}

/// A link is whole as soon as it is made. Any other new file is told of when it is closed.
static bool is_whole(const ReedWatcher *watcher, const char *path) {
    struct stat status;
    return lstat(reed_path_join(watcher->root.text, path).text, &status) == 0 &&
           (!S_ISREG(status.st_mode) || status.st_nlink > 1);
}

static void hear(ReedWatcher *watcher, const struct inotify_event *event, ReedFileVisitor *visit,
                 void *user) {
    if (event->mask & IN_Q_OVERFLOW) {
        watch_folder(watcher, ".");
        visit(user, ".");
        return;
    }

    Folder *folder = find_folder(watcher, event->wd);
    if (folder && event->mask & IN_IGNORED) {
        forget(watcher, folder);
        return;
    }
    if (!folder || event->len == 0 || event->name[0] == '.') {
        return;
    }

    ReedPath path = reed_path_join(folder->path, event->name);
    if (event->mask & IN_ISDIR && event->mask & (IN_CREATE | IN_MOVED_TO)) {
        watch_folder(watcher, path.text);
    }
    if (!(event->mask & IN_CREATE) || is_whole(watcher, path.text)) {
        visit(user, path.text);
    }
}

bool reed_watcher_wait(ReedWatcher *watcher, double seconds, ReedFileVisitor *visit, void *user) {
    struct pollfd files[] = {{watcher->interruption, POLLIN}, {watcher->events, POLLIN}};
    int milliseconds = isinf(seconds) ? -1 : (int)fmin(ceil(fmax(seconds, 0) * 1000), INT32_MAX);
    while (poll(files, REED_COUNT(files), milliseconds) < 0 && errno == EINTR) {
    }
    if (files[0].revents != 0) {
        return false;
    }

    _Alignas(struct inotify_event) char buffer[EVENT_BUFFER_SIZE];
    for (ssize_t size; (size = read(watcher->events, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            hear(watcher, event, visit, user);
            at += sizeof *event + event->len;
        }
    }
    return true;
}

void reed_watcher_interrupt(ReedWatcher *watcher) {
    eventfd_write(watcher->interruption, 1);
}
