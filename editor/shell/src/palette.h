/// The list of every command, in which they are found, run, and given keys.
#pragma once

#include <reed/gui_chooser.h>

#include <reed/name.h>

typedef struct Palette {
    bool is_wanted;
    ReedGuiChooser chooser;
    ReedIndexArray matches;
    ReedName rebinding; ///< The command whose new key is awaited.
    char note[256];     ///< What the last change of a key did.
} Palette;

struct Shell;
void palette_draw(struct Shell *shell);
void palette_free(Palette *palette);
