/// What the files of the player's settings share.
#pragma once

#include "internal.h"

#include <reed/json_tree.h>
#include <reed/player_settings.h>

/// One of the game's own settings. Both texts are on the heap.
typedef struct GameValue {
    char *name;
    char *json;
} GameValue;

struct ReedPlayerSettings {
    ReedInput *input;
    ReedName title;
    ReedPath path;

    ReedWindowSettings project_display, display;
    uint32_t chosen_fields;       ///< A bit for each field of `display` that the player has set.
    REED_ARRAY(GameValue) values; ///< In order of name.

    const ReedType *render_type; ///< Null, like the layer, in a project that draws nothing.
    char *render;

    ReedWindowSettings applied; ///< As of the last reed_settings_apply.
    bool applied_exclusive;

    uint64_t revision, seen_revision, saved_revision;
    double save_at; ///< When to save, in seconds; zero when nothing is due.
    bool read_only; ///< The file is damaged and could not be moved, so a save would destroy it.
};

void settings_choose_field(ReedPlayerSettings *settings, const ReedField *field);

/// Sets one of the game's own settings, or with a null `value` removes it.
bool game_values_store(ReedPlayerSettings *settings, const char *name, const ReedJsonValue *value,
                       ReedError *error);
void game_values_forget(ReedPlayerSettings *settings);
void game_values_snapshot(ReedPlayerSettings *settings, ReedSnapshot *snapshot);

/// Both log what goes wrong.
void settings_file_load(ReedPlayerSettings *settings);
bool settings_file_write(const ReedPlayerSettings *settings);
