/// The Lua components that stand in for Piccolo's, from Resources/Scripts.
#pragma once

#include <reed/embedded.h>

extern const ReedEmbeddedFile piccolo_scripts[];
