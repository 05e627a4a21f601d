#pragma once

#include <reed/bench_scene.h>

extern const ReedBenchScene meadow_scene;
