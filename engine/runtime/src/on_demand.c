#include <reed/on_demand.h>

/// The host would look for any other name among the engine's libraries, which is not for scripts.
void reed_module_demand(ReedHost *host, const char *name, ReedError *error) {
    if (reed_host_is_loaded(host, name)) {
        reed_host_start(host, name, error);
    } else {
        reed_error_set(error, NULL, "no module \"%s\" is loaded; see `reed plugin list`", name);
    }
}

bool reed_module_is_running(ReedHost *host, const char *name) {
    return reed_host_is_loaded(host, name) && reed_host_is_running(host, name);
}
