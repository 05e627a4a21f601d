#include "subsystems.h"

const ReedSubsystem ui_subsystem = {0};
