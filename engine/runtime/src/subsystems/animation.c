#include "subsystems.h"

const ReedSubsystem animation_subsystem = {0};
