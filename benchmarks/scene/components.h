// Stands in for the runtime's mesh component, so that this benchmark needs no renderer.
#pragma once

#include <reed/reflect.h>

REED_COMPONENT(.name = "mesh")
typedef struct Mesh {
    ReedName model REED_FIELD(.asset = "model");
} Mesh;
