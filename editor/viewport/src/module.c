#include <reed/module.h>

REED_MODULE(viewport, .dependencies = {"document", "gui"});
