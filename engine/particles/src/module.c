#include <reed/particles.h>

REED_MODULE(particles, .dependencies = {"render", "scene"});
