/// What joins each of the engine's own modules to a game.
#pragma once

#include <reed/subsystem.h>

extern const ReedSubsystem debug_draw_subsystem, animation_subsystem, audio_subsystem,
    particles_subsystem, ui_subsystem, grading_subsystem, effects_subsystem;
