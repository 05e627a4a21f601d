// Rewrites the paths in one file after a move, and leaves every other byte of it as it is.
#pragma once

#include "store.h"

typedef struct Move {
    const char *from, *to; ///< Project-relative.
    bool is_folder;
    ReedProblems *mentions; ///< Gets a warning for each mention that is left. Optional.
} Move;

/// Where `path` is after the move. False when that does not concern it.
bool move_path(const Move *move, const char *path, ReedPath *moved);

/// Each gives the new contents, or no bytes when they are to stay as they are.

/// `document` tells the kind of the file and its types. It may be empty.
ReedBytes patch_json(const Move *move, const ReedDocument *document, ReedString bytes);

/// The value of one entry.
ReedBytes patch_entry(const Move *move, const ReedDocument *document, const Entry *entry);

/// A .gltf or .glb file that is at `path` before the move.
ReedBytes patch_gltf(const Move *move, const char *path, ReedString bytes);

/// Notes each line of a text that has `word`, in any letter case.
void note_mentions(const Move *move, const char *path, ReedString bytes, const char *word);
