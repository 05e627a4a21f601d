// Modules that tell how far start-up has come. A test copies this library to each one's name.
#include "probe.h"

#include <reed/game.h>

#include <stdio.h>

#ifdef STALE
#undef REED_VERSION
#define REED_VERSION "0.0.7"
#endif

__attribute__((constructor)) static void announce(void) {
    fputs("the probe's code ran\n", stderr);
}

static bool report(ReedHost *host, const char *name) {
    const ReedGame *game = reed_host_service(host, REED_GAME_SERVICE);
    int parts = 0;
    if (game) {
        parts = 1 + !!reed_game_input(game) + !!reed_game_assets(game) + !!reed_game_script(game) +
                !!reed_game_world(game);
    }
    printf("+%s%d ", name, parts);
    return true;
}

#define PROBE(name) \
    static bool start_##name(ReedHost *host, ReedError *error) { \
        (void)error; \
        return report(host, #name); \
    } \
    static void stop_##name(ReedHost *host) { \
        (void)host; \
        printf("-%s ", #name); \
    } \
    REED_MODULE(name, .startup = start_##name, .shutdown = stop_##name)

PROBE(A);
PROBE(B);
PROBE(C);
PROBE(D);
PROBE(E);
PROBE(F);
PROBE(G);
PROBE(H);
PROBE(I);
PROBE(J);

static void drive(ReedContext context, ReedBatch batch) {
    const TrafficSettings *settings =
        REED_PROJECT_SETTINGS(reed_world_object(context.world, "ReedProject"), TrafficSettings);
    Odometer *odometers = reed_column_write_batch(REED_COLUMN(context.world, Odometer), batch);
    REED_BATCH_EACH(i, batch) {
        odometers[i].distance +=
            (odometers[i].speed * settings->factor + settings->bonus) * context.delta;
    }
}

static bool start_traffic(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedSystem system = {"traffic", .aspect = {.all = {REED_TYPE(Odometer)}},
                                      .process = drive};
    reed_host_provide(host, REED_SYSTEM_SERVICE, &system);
    REED_LOG(Traffic, INFO, "ready for %d lanes", 2);
    return true;
}

REED_MODULE(Traffic, .types = &reed_probe_types, .startup = start_traffic, .log_category = "roads");

static bool refuse(ReedHost *host, ReedError *error) {
    (void)host;
    return reed_error_set(error, NULL, "no licence");
}

REED_MODULE(Broken, .startup = refuse);
