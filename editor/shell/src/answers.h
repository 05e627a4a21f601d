/// The row of buttons that ends a dialog.
#pragma once

#include <reed/gui_widgets.h>

typedef enum Answer {
    ANSWER_NONE,
    ANSWER_YES,   ///< Also Enter.
    ANSWER_OTHER, ///< Has no key, since it may lose work.
    ANSWER_NO,    ///< Also Escape.
} Answer;

/// `other` and `no` may be null.
Answer answers_draw(ReedGui *gui, const char *yes, const char *other, const char *no);
