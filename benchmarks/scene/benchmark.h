// The parts of the scene benchmark. Each prints its figures, and returns false if a result is
// wrong.
#pragma once

#include "components.h"

#include <reed/bench_scene.reflect.h>
#include <reed/clock.h>
#include <reed/scene.h>

#include <stdio.h>

bool measure_transforms(void);

/// `program` is this one, which is run again for each load.
bool measure_loading(const char *program);

/// Loads one scene and prints the seconds that it took and its checksum. Returns the exit status.
int load_once(const char *folder, const char *path);

/// `project` may be null.
ReedWorld *create_world(ReedProject *project);
