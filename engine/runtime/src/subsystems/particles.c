#include "subsystems.h"

const ReedSubsystem particles_subsystem = {0};
