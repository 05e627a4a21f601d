#include <reed/ui.h>

REED_MODULE(ui, .dependencies = {"input", "render", "scene"});
