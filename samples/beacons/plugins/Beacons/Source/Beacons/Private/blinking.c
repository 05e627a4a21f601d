// A system, which runs in each tick on the entities that have both a beacon and a light.
#include "parts.h"

#include <reed/Beacons.reflect.h>
#include <reed/runtime.reflect.h>
#include <reed/visuals.h>

/// Waiting for the asset keeps the game the same however long that takes to load.
static bool initialize(ReedContext context, ReedError *error) {
    (void)error;
    Blinking *self = context.self;
    ReedName path = REED_PROJECT_SETTINGS(self->project, BeaconSettings)->signal;
    self->signal = reed_asset_load_as(self->assets, &signal_type, path);
    reed_asset_wait(self->assets, self->signal);

    const ReedError *failure = reed_asset_error(self->assets, self->signal);
    if (failure) {
        reed_log_error(REED_LOG_ERROR, "Beacons", failure);
    }
    return true;
}

static void dispose(ReedContext context) {
    Blinking *self = context.self;
    reed_asset_release(self->assets, self->signal);
}

static void blink(ReedContext context, ReedBatch batch) {
    Blinking *self = context.self;
    reed_asset_renew(self->assets, &self->signal);
    const char *signal = reed_asset_data(self->assets, self->signal);
    if (!signal || context.delta == 0) {
        return;
    }

    uint32_t pace = REED_PROJECT_SETTINGS(self->project, BeaconSettings)->pace;
    size_t length = strlen(signal);
    Beacon *beacons = reed_column_write_batch(REED_COLUMN(context.world, Beacon), batch);
    ReedLight *lights = reed_column_write_batch(REED_COLUMN(context.world, ReedLight), batch);
    REED_BATCH_EACH(i, batch) {
        bool is_lit = signal[beacons[i].ticks++ / pace % length] == '#';
        lights[i].intensity = is_lit ? beacons[i].brightness : 0;
    }
}

const ReedSystem blinking_system = {
    .name = "blinking",
    .type = REED_TYPE(Blinking),
    .initialize = initialize,
    .dispose = dispose,
    .aspect.all = {REED_TYPE(Beacon), REED_TYPE(ReedLight)},
    .process = blink,
};
