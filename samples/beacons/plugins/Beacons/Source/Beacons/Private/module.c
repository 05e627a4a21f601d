#include "parts.h"

#include <reed/Beacons.reflect.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &signal_type);
    reed_host_provide(host, REED_SYSTEM_SERVICE, &blinking_system);
    reed_host_provide(host, REED_RENDER_PASS_SERVICE, &dusk_pass);
    return true;
}

REED_MODULE(Beacons, .types = &reed_Beacons_types, .startup = startup);
