#include "bench/meadow.h"
#include "game/asset_types.h"
#include "game/plots.h"

#include <reed/layer_pass.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &layer_asset_type);
    reed_host_provide(host, REED_SUBSYSTEM_SERVICE, &plots_subsystem);
    reed_host_provide(host, REED_RENDER_PASS_SERVICE, &reed_layer_pass);
    reed_host_provide(host, REED_BENCH_SCENE_SERVICE, &meadow_scene);
    return true;
}

REED_MODULE(instance_layers, .types = &reed_instance_layers_types,
            .functions = &reed_instance_layers_functions, .startup = startup);
