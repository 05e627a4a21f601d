// Lifecycle callbacks that write down each call, as `awake:Lamp`.
#pragma once

#include "fixture.h"

typedef struct Journal {
    ReedText text;

    /// Called once, just after the entry `trigger` is written.
    const char *trigger;
    ReedEntityFunction *reaction;
} Journal;

/// Gives the type every callback. The journal outlives the world.
void journal_follow(Journal *journal, ReedWorld *world, const ReedType *type);

void journal_react(Journal *journal, const char *trigger, ReedEntityFunction *reaction);

/// The entries since the last call, with spaces between them. Lasts until the test ends.
const char *journal_take(Journal *journal);

#define assert_journal(journal, expected) assert_string_equal(journal_take(journal), expected)

/// A fixture whose journal follows Glow and then Body.
Fixture journal_open(Journal *journal);

/// Closes the fixture, and returns the last entries.
const char *journal_close(Journal *journal, Fixture *fixture);

/// Ticks once, and returns the entries.
const char *journal_tick(Journal *journal, const Fixture *fixture);
