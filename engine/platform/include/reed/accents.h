/// Unicode stores "é" as one character, or as "e" and an accent. Keyboards give the first, and
/// file names from macOS often have the second.
#pragma once

#include <reed/path.h>

/// The path in Unicode's composed form, NFC. One that is not UTF-8 stays as it is, and one that is
/// too long becomes empty. Any thread.
REED_API ReedPath reed_path_compose_accents(const char *path);
