#include <reed/module.h>

REED_MODULE(assets, .dependencies = {"document", "gui"});
