#include <reed/module.h>

REED_MODULE(shell, .dependencies = {"assets", "document", "gui", "inspector", "viewport"});
