#include "subsystems.h"

const ReedSubsystem audio_subsystem = {0};
