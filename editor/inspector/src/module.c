#include <reed/module.h>

REED_MODULE(inspector, .dependencies = {"document", "gui"});
