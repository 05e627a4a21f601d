/// A project with input and a player's settings, which last until the test ends.
#pragma once

#include "program.h"

#include <reed/player_settings.h>

extern ReedInput *input;
extern ReedPlayerSettings *settings;

/// Starts a game, ending any earlier one, whose reed.json has `members`, written as for json().
/// Its save folder is "saves". Returns a `line:column: message` line for each problem.
const char *start_game(const char *members);
void end_game(void);

/// Loads scripted input, and returns its problems in the same form.
const char *load_script(ReedString text);

/// Begins the next tick with the events pushed so far.
void tick(void);

void push_key(const char *name, bool down);

/// The letters d, p and r for down, pressed and released.
const char *action_state(const char *action);

/// The controls of an action, with commas between them.
const char *bindings_of(const char *action);
