// Reed beside EnTT and plain arrays, on a million entities and one thread. Each figure is the best
// of several runs, each on a new world. The run fails if any two checksums of one work differ.
#include "contender.h"

#include <reed/clock.h>
#include <reed/hash.h>
#include <reed/memory.h>
#include <reed/process.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    RUN_COUNT = 3,
    PASS_COUNT = 30, ///< In each run, of work that can be repeated.
    RARE_COUNT = ENTITY_COUNT / 100,
    ENTT_COUNT = REED_COUNT(entt_contenders),
    CONTENDER_COUNT = 2 + ENTT_COUNT,
};

typedef struct Inputs {
    uint32_t in_order[ENTITY_COUNT], shuffled[ENTITY_COUNT];
    bool is_rare[ENTITY_COUNT];
} Inputs;

typedef struct Run {
    const Contender *contender;
    void *self;
    const Inputs *inputs;
    double started, seconds;
    uint64_t checksum;
} Run;

typedef struct Work {
    const char *name;
    void (*run)(Run *run);
    uint32_t entity_count; ///< That the time is divided among.
    double target;         ///< Times as fast as EnTT; zero for a figure that has none.
    Plan plan;
    bool suits_arrays;
} Work;

static Picks in_order(const Run *run) {
    return (Picks){run->inputs->in_order, ENTITY_COUNT};
}

static Picks at_random(const Run *run, uint32_t count) {
    return (Picks){run->inputs->shuffled, count};
}

static void start_timing(Run *run) {
    run->started = reed_clock_seconds();
}

static void stop_timing(Run *run) {
    run->seconds = fmin(run->seconds, reed_clock_seconds() - run->started);
}

static void time_passes(Run *run, void (*pass)(void *self)) {
    for (int i = 0; i < PASS_COUNT; i++) {
        start_timing(run);
        pass(run->self);
        stop_timing(run);
    }
}

static void create_singly(Run *run) {
    start_timing(run);
    run->contender->create(run->self, in_order(run), NULL);
    stop_timing(run);
}

static void create_together(Run *run) {
    start_timing(run);
    run->contender->create_all(run->self);
    stop_timing(run);
}

static void iterate(Run *run) {
    run->contender->create_all(run->self);
    time_passes(run, run->contender->move);
}

static void create_and_churn(Run *run) {
    run->contender->create_all(run->self);
    run->contender->pick(run->self, at_random(run, ENTITY_COUNT / 2));
    run->contender->destroy(run->self);
    run->contender->create(run->self, at_random(run, ENTITY_COUNT / 2), NULL);
}

static void iterate_after_churn(Run *run) {
    create_and_churn(run);
    time_passes(run, run->contender->move);
}

static void iterate_with_gaps(Run *run) {
    run->contender->create_all(run->self);
    run->contender->pick(run->self, at_random(run, ENTITY_COUNT / 2));
    run->contender->destroy(run->self);
    time_passes(run, run->contender->move);
}

static void iterate_rare(Run *run) {
    run->contender->create(run->self, in_order(run), run->inputs->is_rare);
    time_passes(run, run->contender->boost);
}

static void iterate_rare_added_later(Run *run) {
    run->contender->create_all(run->self);
    run->contender->pick(run->self, at_random(run, RARE_COUNT));
    run->contender->add_boost(run->self);
    time_passes(run, run->contender->boost);
}

static void add_and_remove(Run *run, Picks picks) {
    run->contender->create_all(run->self);
    run->contender->pick(run->self, picks);
    start_timing(run);
    run->contender->add_boost(run->self);
    run->contender->remove_boost(run->self);
    stop_timing(run);

    run->contender->pick(run->self, at_random(run, RARE_COUNT));
    run->contender->add_boost(run->self);
}

static void add_and_remove_in_order(Run *run) {
    add_and_remove(run, in_order(run));
}

static void add_and_remove_at_random(Run *run) {
    add_and_remove(run, at_random(run, ENTITY_COUNT));
}

static void time_gets(Run *run) {
    run->contender->pick(run->self, at_random(run, ENTITY_COUNT));
    for (int i = 0; i < PASS_COUNT; i++) {
        start_timing(run);
        run->checksum += run->contender->get(run->self);
        stop_timing(run);
    }
}

static void get_at_random(Run *run) {
    run->contender->create_all(run->self);
    time_gets(run);
}

static void get_after_churn(Run *run) {
    create_and_churn(run);
    time_gets(run);
}

static void destroy(Run *run, Picks picks) {
    run->contender->create_all(run->self);
    run->contender->pick(run->self, picks);
    start_timing(run);
    run->contender->destroy(run->self);
    stop_timing(run);

    run->contender->create(run->self, at_random(run, RARE_COUNT), NULL);
}

static void destroy_in_order(Run *run) {
    destroy(run, in_order(run));
}

static void destroy_at_random(Run *run) {
    destroy(run, at_random(run, ENTITY_COUNT));
}

static const Work works[] = {
    {"create, one at a time", create_singly, ENTITY_COUNT, 2},
    {"create, all at once", create_together, ENTITY_COUNT, 2, .suits_arrays = true},
    {"iterate two components", iterate, ENTITY_COUNT, 3, .suits_arrays = true},
    {"iterate, half replaced at random", iterate_after_churn, ENTITY_COUNT, 1},
    {"iterate, half destroyed at random", iterate_with_gaps, ENTITY_COUNT / 2},
    {"iterate 1%, created with it", iterate_rare, RARE_COUNT, 1, PLAN_BOOST},
    {"iterate 1%, added later at random", iterate_rare_added_later, RARE_COUNT, 0, PLAN_BOOST},
    {"add and remove, in order", add_and_remove_in_order, ENTITY_COUNT, 1},
    {"add and remove, at random", add_and_remove_at_random, ENTITY_COUNT, 1},
    {"get at random", get_at_random, ENTITY_COUNT, 1.5, .suits_arrays = true},
    {"get at random, half replaced", get_after_churn, ENTITY_COUNT},
    {"destroy, in order", destroy_in_order, ENTITY_COUNT, 3},
    {"destroy, at random", destroy_at_random, ENTITY_COUNT, 3},
};

static const Contender *contender_at(size_t number) {
    return number < ENTT_COUNT    ? &entt_contenders[number]
           : number == ENTT_COUNT ? &reed_contender
                                  : &arrays_contender;
}

static Inputs *make_inputs(void) {
    Inputs *inputs = REED_NEW(Inputs);
    ReedRandom random = {1};
    for (uint32_t i = 0; i < ENTITY_COUNT; i++) {
        uint32_t other = reed_random_below(&random, i + 1);
        inputs->in_order[i] = i;
        inputs->shuffled[i] = inputs->shuffled[other];
        inputs->shuffled[other] = i;
    }

    for (uint32_t i = 0; i < RARE_COUNT; i++) {
        inputs->is_rare[inputs->shuffled[i]] = true;
    }
    return inputs;
}

static void print_work(const Work *work, const Run *runs) {
    const Run *entt = runs;
    for (size_t i = 1; i < ENTT_COUNT; i++) {
        entt = runs[i].seconds < entt->seconds ? &runs[i] : entt;
    }

    const Run *reed = &runs[ENTT_COUNT];
    double scale = 1e9 / work->entity_count;
    double speed_up = entt->seconds / reed->seconds;
    printf("%-34s %7.2f %7.2f %-15s", work->name, reed->seconds * scale, entt->seconds * scale,
           entt->contender->name);
    printf(work->suits_arrays ? " %6.2f" : "       ", runs[ENTT_COUNT + 1].seconds * scale);
    printf(" %7.2fx", speed_up);
    printf(work->target > 0 ? " %5.1fx %-6s" : "              ", work->target,
           speed_up >= work->target ? "met" : "MISSED");
    printf(" %016llx\n", (unsigned long long)reed->checksum);
    fflush(stdout);
}

/// The contenders take turns, so that a busy moment on the machine falls on all of them.
static bool measure(const Work *work, const Inputs *inputs) {
    size_t count = CONTENDER_COUNT - !work->suits_arrays;
    Run runs[CONTENDER_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        runs[i] = (Run){contender_at(i), .inputs = inputs, .seconds = INFINITY};
    }

    for (size_t turn = 0; turn < count * RUN_COUNT; turn++) {
        Run *run = &runs[turn % count];
        run->self = run->contender->open(work->plan);
        work->run(run);
        run->checksum += run->contender->checksum(run->self);
        run->contender->close(run->self);
    }
    print_work(work, runs);

    bool agree = true;
    for (size_t i = 1; i < count; i++) {
        if (runs[i].checksum != runs[0].checksum) {
            fprintf(stderr, "error: the checksum of %s differs\n", runs[i].contender->name);
            agree = false;
        }
    }
    return agree;
}

/// Runs in a process of its own, where no memory is left over from other work.
static int print_own_memory(const Contender *contender) {
    void *self = contender->open(PLAN_MOVE);
    size_t before = reed_memory_resident();
    contender->create_all(self);
    contender->move(self);
    printf("%.1f", (double)(reed_memory_resident() - before) / ENTITY_COUNT);
    contender->close(self);
    return 0;
}

static bool print_memory(const char *program, const char *label, const char *contender) {
    ReedProcess *process =
        reed_process_start((const char *[]){program, "--memory", contender, NULL}, NULL);
    if (!process) {
        return false;
    }

    ReedProcessResult result = reed_process_finish(process);
    bool succeeded = result.status == 0;
    printf("  %s %s", label, result.output.data);
    reed_process_result_free(&result);
    return succeeded;
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "--memory") == 0) {
        return print_own_memory(strcmp(arguments[2], "reed") == 0 ? &reed_contender
                                                                  : entt_contenders);
    }

    printf("%-34s %7s %7s %-15s %6s %8s %6s %-6s %s\n", "Nanoseconds an entity", "Reed", "EnTT",
           "at its best", "arrays", "speed-up", "target", "", "checksum");
    Inputs *inputs = make_inputs();
    bool succeeded = true;
    for (size_t i = 0; i < REED_COUNT(works); i++) {
        if (count < 2 || strstr(works[i].name, arguments[1])) {
            succeeded &= measure(&works[i], inputs);
        }
    }
    reed_free(inputs);

    printf("Resident bytes an entity, with 24 of components (target 34):");
    succeeded &=
        print_memory(arguments[0], "Reed", "reed") && print_memory(arguments[0], "EnTT", "entt");
    printf("\n");
    return succeeded ? 0 : 1;
}
