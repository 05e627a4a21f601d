#include "line_pass.h"

#include <reed/debug_draw.reflect.h>
#include <reed/debug_output.h>

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_RENDER_PASS_SERVICE, &line_pass);
    return true;
}

REED_MODULE(debug_draw, .dependencies = {"render"}, .types = &reed_debug_draw_types,
            .functions = &reed_debug_draw_functions, .startup = startup);
