#include <reed/debug_draw.h>

REED_MODULE(debug_draw, .dependencies = {"render"});
