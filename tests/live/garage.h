/// A project in the current folder whose modules are really compiled, and swapped on demand. All
/// that these open is closed when the test ends.
#pragma once

#include "program.h"

#include <reed/editor.h>
#include <reed/game.h>
#include <reed/plugin.h>

/// C code as text, on one line.
#define CODE(...) #__VA_ARGS__

/// Writes source/NAME. Its header and its source get the usual includes, and the source gets the
/// header. `members` are those of the build file, as for json().
void write_module(const char *name, const char *members, const char *header, const char *source);

/// Each opens the project and its start scene.
ReedGame *garage_play(void);
ReedEditor *garage_edit(void);

/// Swaps in the libraries as they are, or builds them first. Gives the errors, or "".
const char *garage_swap(void);
const char *garage_rebuild(void);

/// What a line of Lua prints or gives, or else its error.
const char *evaluate(ReedGame *game, const char *line);
void run_ticks(ReedGame *game, int count);
