/// Wires from things that are switched, such as plates, to things that answer, such as doors.
#pragma once

#include <reed/Wiring.reflect.h>
#include <reed/entity.h>

/// Where a wire starts.
REED_COMPONENT()
typedef struct Terminal {
    /// The game sets this.
    bool on;
} Terminal;

/// Where wires end.
REED_COMPONENT()
typedef struct Circuit {
    /// The entities whose terminals are wired to it.
    ReedList terminals REED_FIELD(.of = ReedEntity);
    /// Whether it has terminals, and all of them are on. The plugin sets this.
    bool powered;
} Circuit;
