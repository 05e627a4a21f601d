#pragma once

#include <reed/module.h>

REED_API extern const ReedModule reed_module_animation;
