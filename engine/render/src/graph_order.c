// Puts passes in order. Of those whose turn could be next, the one that was added first goes.
#include "graph.h"

#include <reed/log.h>

/// The ways to use a name, in the order in which they happen.
typedef enum Use {
    USE_WRITES,
    USE_CHANGES,
    USE_READS,
    USE_TAKES,
    USE_COUNT,
} Use;

typedef enum Standing {
    WAITING,
    PLACED,
    LEFT_OUT,
} Standing;

typedef struct Sorting {
    Graph *graph;
    uint32_t count;
    Standing *standings;
    const char **reasons; ///< At `first * count + second`, what puts the first before the second.
} Sorting;

#define EACH_NAME(name, pass, use) \
    for (const char *const *name = names_of(pass, use); \
         (name) < names_of(pass, use) + REED_PASS_NAME_LIMIT && *(name); (name)++)

static const char *const *names_of(const ReedRenderPass *pass, Use use) {
    const char *const *lists[] = {pass->writes, pass->changes, pass->reads, pass->takes};
    return lists[use];
}

/// USE_COUNT when it does not use the name.
static Use use_of(const ReedRenderPass *pass, const char *wanted) {
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH_NAME(name, pass, use) {
            if (strcmp(*name, wanted) == 0) {
                return use;
            }
        }
    }
    return USE_COUNT;
}

bool pass_provides(const ReedRenderPass *pass, const char *name) {
    return use_of(pass, name) <= USE_CHANGES;
}

static const char *reason_to_precede(const ReedRenderPass *first, const ReedRenderPass *second) {
    for (Use use = USE_CHANGES; use < USE_COUNT && first != second; use++) {
        EACH_NAME(name, second, use) {
            if (use_of(first, *name) < use) {
                return *name;
            }
        }
    }

    static const int turns[] = {
        [REED_SCOPE_SCENE] = 0, [REED_SCOPE_CAMERA] = 1, [REED_SCOPE_SCREEN] = 2};
    return turns[first->scope] < turns[second->scope] ? "its scope" : NULL;
}

static const ReedRenderPass *pass_at(const Sorting *sorting, uint32_t index) {
    return sorting->graph->passes.items[index].pass;
}

static bool is_written(const Sorting *sorting, const char *name) {
    for (uint32_t i = 0; i < sorting->count; i++) {
        if (sorting->standings[i] != LEFT_OUT && use_of(pass_at(sorting, i), name) == USE_WRITES) {
            return true;
        }
    }
    return false;
}

/// True when it left one out, which may leave others short.
static bool leave_out_unfed(const Sorting *sorting) {
    for (uint32_t i = 0; i < sorting->count; i++) {
        for (Use use = USE_CHANGES; use < USE_COUNT && sorting->standings[i] != LEFT_OUT; use++) {
            EACH_NAME(name, pass_at(sorting, i), use) {
                if (!is_written(sorting, *name)) {
                    reed_log(REED_LOG_ERROR, "render",
                             "the pass \"%s\" is left out: it needs \"%s\", which no pass writes",
                             pass_at(sorting, i)->name, *name);
                    sorting->standings[i] = LEFT_OUT;
                    return true;
                }
            }
        }
    }
    return false;
}

/// The first waiting pass that must precede this one, or `count`.
static uint32_t find_blocker(const Sorting *sorting, uint32_t index) {
    uint32_t i = 0;
    while (i < sorting->count &&
           !(sorting->standings[i] == WAITING && sorting->reasons[i * sorting->count + index])) {
        i++;
    }
    return i;
}

/// `start` is blocked, and so is every other waiting pass. The newest in the cycle is blamed.
static void leave_out_cycle(const Sorting *sorting, uint32_t start) {
    for (uint32_t step = 0; step < sorting->count; step++) {
        start = find_blocker(sorting, start);
    }
    uint32_t newest = start;
    for (uint32_t i = find_blocker(sorting, start); i != start; i = find_blocker(sorting, i)) {
        newest = REED_MAX(newest, i);
    }

    ReedText story = {0};
    uint32_t at = newest;
    do {
        uint32_t blocker = find_blocker(sorting, at);
        reed_text_format(&story, "%s \"%s\" (%s)", at == newest ? "it follows" : ", which follows",
                         pass_at(sorting, blocker)->name,
                         sorting->reasons[blocker * sorting->count + at]);
        at = blocker;
    } while (at != newest);

    reed_log(REED_LOG_ERROR, "render", "the pass \"%s\" is left out, since it makes a cycle: %s",
             pass_at(sorting, newest)->name, story.text);
    reed_text_free(&story);
    sorting->standings[newest] = LEFT_OUT;
}

/// False when it met a cycle, and so must start again.
static bool place_all(const Sorting *sorting) {
    ReedIndexArray *order = &sorting->graph->order;
    REED_ARRAY_EACH(placed, order) {
        if (sorting->standings[*placed] == PLACED) {
            sorting->standings[*placed] = WAITING;
        }
    }
    order->count = 0;

    uint32_t blocked = sorting->count;
    for (uint32_t i = 0; i < sorting->count;) {
        if (sorting->standings[i] != WAITING) {
            i++;
        } else if (find_blocker(sorting, i) < sorting->count) {
            blocked = i++;
        } else {
            sorting->standings[i] = PLACED;
            REED_ARRAY_PUSH(order, i);
            blocked = sorting->count;
            i = 0;
        }
    }

    if (blocked < sorting->count) {
        leave_out_cycle(sorting, blocked);
    }
    return blocked == sorting->count;
}

void graph_sort(Graph *graph) {
    uint32_t count = graph->passes.count;
    Sorting sorting = {graph, count, REED_NEW_ARRAY(Standing, count),
                       REED_NEW_ARRAY(const char *, (size_t)count *count)};
    for (uint32_t i = 0; i < count * count; i++) {
        sorting.reasons[i] =
            reason_to_precede(pass_at(&sorting, i / count), pass_at(&sorting, i % count));
    }

    graph->order.count = 0;
    while (leave_out_unfed(&sorting) || !place_all(&sorting)) {
    }
    graph->is_sorted = true;

    REED_ARRAY_EACH(index, &graph->order) {
        reed_log(REED_LOG_DEBUG, "passes", "%s", pass_at(&sorting, *index)->name);
    }
    reed_free((void *)sorting.reasons);
    reed_free(sorting.standings);
}
