// Saved games: one JSON file each, in saves/ under the game's save folder.
#pragma once

#include <reed/reflect_function.h>
#include <reed/script.h>

/// Stores a value under a name, all at once or not at all. `version` is the game's own number for
/// the value's layout. Gives false, and logs why, when the disk refuses.
REED_FUNCTION(.name = "save.write")
void save_write(ReedScript *script, ReedString name, ReedJsonText value,
                uint32_t version REED_PARAMETER(.initial = 1), bool *saved, ReedError *error);

/// The value and the version that were saved; nil and 0 when there is no such save. A damaged file
/// counts as none, and is kept aside.
REED_FUNCTION(.name = "save.read")
ReedJsonText save_read(ReedScript *script, ReedString name, uint32_t *version, ReedError *error);

/// Whether there is a save of that name.
REED_FUNCTION(.name = "save.exists")
void save_exists(ReedScript *script, ReedString name, bool *exists, ReedError *error);

/// Removes a save, if it is there.
REED_FUNCTION(.name = "save.delete")
void save_delete(ReedScript *script, ReedString name, ReedError *error);

/// The names of all saves, in order.
REED_FUNCTION(.name = "save.list")
void save_list(ReedScript *script, ReedNameArray *names REED_PARAMETER(.of = ReedName));
