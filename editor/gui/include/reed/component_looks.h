/// The icons and colours by which panels show the engine's components.
#pragma once

#include <reed/gui.h>
#include <reed/gui_icons.h>

/// A module provides a look for a component of its own under this name. It comes before the
/// engine's.
#define REED_COMPONENT_LOOK_SERVICE "component look"

typedef struct ReedComponentLook {
    const char *component;
    ReedIcon icon;
    ReedGuiColor color;
} ReedComponentLook;

/// Ends with a null component. An entity looks like the first of these that it has.
REED_API extern const ReedComponentLook reed_component_looks[];
