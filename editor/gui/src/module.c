#include <reed/module.h>

REED_MODULE(gui, .dependencies = {"render"});
