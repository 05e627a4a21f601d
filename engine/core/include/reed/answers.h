/// What a tick learns from outside the game, other than input: a saved game, or how far a load has
/// come. Asking through here makes the answer part of a recording, and of the editor's timeline.
///
///     ReedString answer;
///     if (!reed_answers_recall(answers, "high score", &answer)) {
///         answer = fetch_high_score();
///     }
///     reed_answers_note(answers, "high score", answer);
///
/// A game's world has it as the object "ReedAnswers". It belongs to the game's thread.
#pragma once

#include <reed/array.h>

typedef struct ReedKnownAnswer {
    ReedString question, text;
} ReedKnownAnswer;

/// Zeroed, it recalls nothing and notes nothing.
typedef struct ReedAnswers {
    /// What this tick was told when it was recorded, and has not yet asked again.
    REED_ARRAY(ReedKnownAnswer) known;

    void (*listener)(void *user, ReedKnownAnswer answer);
    void *user;
} ReedAnswers;

/// Gives the answer that this tick had when it first ran, which lasts until the next note. Do not
/// then repeat what had effects, such as writing a file. `answers` may be null.
REED_API bool reed_answers_recall(ReedAnswers *answers, const char *question, ReedString *answer);

/// Call it with every answer, recalled or not. `answers` may be null.
REED_API void reed_answers_note(ReedAnswers *answers, const char *question, ReedString answer);
