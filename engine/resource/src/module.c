#include <reed/project.h>

REED_MODULE(resource, .types = &reed_resource_types);
