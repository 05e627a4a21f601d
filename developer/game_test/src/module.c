#include "internal.h"

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedTester tester = {suite_run, suite_check, annotations_write};
    reed_host_provide(host, REED_TESTER_SERVICE, &tester);
    reed_host_provide(host, REED_SUBSYSTEM_SERVICE, &driver_subsystem);
    return true;
}

// Its functions are not the host's, since games are not to see them.
REED_MODULE(game_test, .dependencies = {"runtime"}, .startup = startup);
