// A game in the test's own process, with an 800 by 600 window that is never opened.
#pragma once

#include "program.h"

#include <reed/camera.h>
#include <reed/game.h>
#include <reed/input_record.h>
#include <reed/physics.h>

#define TICK (1.0 / 60)

/// Starts a game of `entities`, written as for json(), and runs its first tick and frame.
/// It ends with the test, or at the next call.
ReedGame *stage_open(const char *entities);

/// The same, but the first frame is left for a renderer, which needs the models in it.
ReedGame *stage_open_undrawn(const char *entities);
ReedHost *stage_host(void);

/// Fails the test when there is no such entity.
ReedEntity stage_find(const char *name);
ReedVec3 stage_position(const char *name);

void stage_ticks(int count);

/// Lets time pass, and gives what would be drawn.
const ReedRenderChanges *stage_frame(double seconds);

/// These wait for the next tick, as a window's events do.
void stage_key(const char *name, bool down);
void stage_button(ReedMouseButton button, bool down);
void stage_mouse(float right, float down);
