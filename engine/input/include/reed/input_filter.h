/// For a user interface, which lies between the player and the game. Main thread only.
#pragma once

#include <reed/input_record.h>

/// The most characters that one paste brings.
#define REED_PASTE_LIMIT 4096

/// Sees each event as it is about to be applied, and returns true to keep it from the game. A
/// release reaches the game regardless, and means nothing there unless the press did.
typedef bool ReedInputFilter(void *user, const ReedEvent *event);

/// There is one filter at most; null removes it.
REED_API void reed_input_set_filter(ReedInput *input, ReedInputFilter *filter, void *user);

/// Whether the event presses a key or a button that an action of the game's is bound to.
REED_API bool reed_input_is_bound(const ReedInput *input, const ReedEvent *event);

/// What the filter asks of the window, besides what the game does.
typedef struct ReedFilterWishes {
    bool hides_pointer;
    bool accepts_text;
    ReedVec2 caret; ///< Its top, in pixels, for an input method to stay near.
    float caret_height;
} ReedFilterWishes;

/// Copies them, in place of the last.
REED_API void reed_input_set_filter_wishes(ReedInput *input, const ReedFilterWishes *wishes);

/// Puts text on the clipboard. A game with no window has a clipboard of its own.
REED_API void reed_input_copy(ReedInput *input, ReedString text);

/// Asks for the clipboard's text, which comes as text events in a later record.
REED_API void reed_input_paste(ReedInput *input);
