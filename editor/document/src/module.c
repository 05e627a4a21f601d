#include <reed/module.h>

REED_MODULE(document, .dependencies = {"runtime"});
