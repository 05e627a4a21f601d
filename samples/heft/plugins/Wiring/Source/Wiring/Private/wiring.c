#include <wiring.h>

#include <reed/game.h>

static bool has_power(ReedWorld *world, const Circuit *circuit) {
    uint32_t count;
    const ReedEntity *entities = reed_list_items(circuit->terminals, sizeof *entities, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Terminal *terminal = REED_GET(world, entities[i], Terminal);
        if (!terminal || !terminal->on) {
            return false;
        }
    }
    return count > 0;
}

static void conduct(ReedContext context, ReedBatch batch) {
    Circuit *circuits = reed_column_write_batch(REED_COLUMN(context.world, Circuit), batch);
    REED_BATCH_EACH(i, batch) {
        circuits[i].powered = has_power(context.world, &circuits[i]);
    }
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedSystem system = {"conduct", .priority = REED_PRIORITY_OPERATIONS,
                                      .aspect = {.all = {REED_TYPE(Circuit)}}, .process = conduct};
    reed_host_provide(host, REED_SYSTEM_SERVICE, &system);
    return true;
}

REED_MODULE(Wiring, .types = &reed_Wiring_types, .startup = startup);
