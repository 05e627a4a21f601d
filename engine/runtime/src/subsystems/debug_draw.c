#include "subsystems.h"

const ReedSubsystem debug_draw_subsystem = {0};
