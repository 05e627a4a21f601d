#include <reed/instance_layer.h>
#include <reed/module.h>

REED_MODULE(instance_layers, .types = &reed_instance_layers_types);
