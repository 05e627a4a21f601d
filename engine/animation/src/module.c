#include <reed/animation.h>

REED_MODULE(animation, .dependencies = {"physics", "render", "scene"});
