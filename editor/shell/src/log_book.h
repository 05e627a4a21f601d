/// The log as the console shows it. Lines still go to standard error as well.
#pragma once

#include <reed/array.h>
#include <reed/editor_extension.h>
#include <reed/gui_widgets.h>
#include <reed/log.h>
#include <reed/thread.h>

/// Past this many lines, the older half is forgotten.
#define LOG_LINE_LIMIT 20000

typedef enum LineKind {
    LINE_MESSAGE,
    LINE_WARNING,
    LINE_ERROR,
    LINE_TYPED, ///< At the prompt.
    LINE_KIND_COUNT,
} LineKind;

typedef struct LogLine {
    char *text;
    LineKind kind;
    bool continues;   ///< It is not the first line of its message.
    uint32_t repeats; ///< How many times more it came, with nothing between.
} LogLine;

typedef REED_ARRAY(LogLine) LogLines;

typedef struct LogBook {
    LogLines lines;
    uint32_t counts[LINE_KIND_COUNT]; ///< Of the messages since it was cleared.
    uint64_t revision;
    uint64_t forgetting; ///< Changes when lines are removed.

    ReedMutex *mutex; ///< Guards `arrived`, which any thread adds to.
    LogLines arrived;
} LogBook;

/// Its state is the LogBook. It listens from when the editor is made, and so hears of the faults
/// in the first scene.
extern const ReedEditorExtension log_book_extension;

/// Takes in what has been logged since the last call.
void log_book_update(LogBook *book);

/// Adds a message, of any number of lines, that is not for standard error.
void log_book_add(LogBook *book, LineKind kind, const char *text);
void log_book_clear(LogBook *book);

typedef struct LineStyle {
    ReedIcon icon;
    ReedGuiColor color;
} LineStyle;

LineStyle line_style(LineKind kind);
