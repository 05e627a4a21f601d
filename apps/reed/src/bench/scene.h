/// The scenes that the program has itself.
#pragma once

#include <reed/bench_scene.h>

extern const ReedBenchScene city_scene, crowd_scene, flight_scene, particles_scene;
