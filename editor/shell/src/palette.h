/// The list of every command, in which they are found, run, and given keys.
#pragma once

#include "chooser.h"

#include <reed/name.h>

typedef struct Palette {
    bool is_wanted;
    Chooser chooser;
    ReedIndexArray matches;
    ReedName rebinding; ///< The command whose new key is awaited.
    char note[256];     ///< What the last change of a key did.
} Palette;

struct Shell;
void palette_draw(struct Shell *shell);
void palette_free(Palette *palette);
