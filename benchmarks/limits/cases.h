/// Each case is a cmocka test that goes past limits, and prints what each run cost.
#pragma once

#include "models.h"

/// Runs `reed` under the cap, prints its cost after `name`, and checks its exit status.
#define MEASURE(name, status, ...) assert_status(report(name, CAPPED(__VA_ARGS__)), status)
ReedProcessResult report(const char *name, ReedProcessResult result);

void gltf_models(void **state);
void fbx_models(void **state);
void obj_models(void **state);

void scenes_written_out(void **state);
void packs_index(void **state);
void layers(void **state);
void contacts(void **state);
void piccolos_sky(void **state);
void long_text(void **state);
void editor_script(void **state);

void drawing_that_warns(void **state);
void debug_drawing(void **state);
void instances_drawn(void **state);
