/// Scripted input: a file with one event a line, such as `30 key down W`.
#include "internal.h"

#include <reed/number.h>
#include <reed/unicode.h>

#include <stdlib.h>

#define SCRIPT_FORMAT 1
#define ERROR_LIMIT 100
#define TICK_LIMIT 1e15
#define DISTANCE_LIMIT 1e6

typedef struct Parser {
    const ReedInput *input;
    ScriptedEventArray events;

    // Of the line being read.
    ReedString rest;
    const char *place; ///< Of the word last taken, where an error would be.
    uint64_t tick;
    ReedError error;
} Parser;

static void add(Parser *parser, ReedEvent event) {
    ScriptedEvent scripted = {parser->tick, parser->events.count, event};
    REED_ARRAY_PUSH(&parser->events, scripted);
}

static bool starts_comment(ReedString text) {
    return reed_string_starts_with(text, "#") || reed_string_starts_with(text, "//");
}

static ReedString take_word(Parser *parser) {
    parser->place = parser->rest.text;
    return starts_comment(parser->rest) ? (ReedString){parser->place, 0}
                                        : words_next(&parser->rest);
}

/// Takes the words before any comment. Since keys and text may hold `#`, that starts a comment
/// here only after the first word, and in `prose` only when it stands alone.
static ReedString take_phrase(Parser *parser, bool prose) {
    ReedString phrase = {parser->place = parser->rest.text, 0};
    while (parser->rest.length > 0) {
        ReedString after = parser->rest;
        ReedString word = words_next(&after);
        bool stands_alone = reed_string_like(word, "#") || reed_string_like(word, "//");
        if (phrase.length > 0 && (prose ? stands_alone : starts_comment(word))) {
            break;
        }

        phrase.length = (size_t)(word.text + word.length - phrase.text);
        parser->rest = after;
    }
    return phrase;
}

/// Takes one of `choices`, a list that ends with null, and gives its index; -1 after an error.
static int take_choice(Parser *parser, const char *const *choices) {
    ReedSuggestion suggestion = {take_word(parser)};
    for (int i = 0; choices[i]; i++) {
        if (reed_string_like(suggestion.word, choices[i])) {
            return i;
        }
    }

    ReedText list = {0};
    for (int i = 0; choices[i]; i++) {
        reed_text_format(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
        reed_suggestion_offer(&suggestion, choices[i]);
    }
    if (suggestion.word.length == 0) {
        reed_error_set(&parser->error, NULL, "the line ends early; expected %s", list.text);
    } else {
        reed_error_set(&parser->error, NULL, "expected %s, not \"%.*s\"%s", list.text,
                       QUOTED(suggestion.word), reed_suggestion_hint(&suggestion));
    }
    reed_text_free(&list);
    return -1;
}

#define TAKE_CHOICE(parser, ...) take_choice(parser, (const char *const[]){__VA_ARGS__, NULL})

static bool take_number(Parser *parser, double min, double max, float *value) {
    ReedString word = take_word(parser);
    double number = 0;
    if (word.length == 0) {
        return reed_error_set(&parser->error, NULL, "the line ends early; expected a number");
    }
    if (reed_number_parse(word, &number) != word.length || number < min || number > max) {
        return reed_error_set(
            &parser->error, NULL, "expected a number from %s to %s, not \"%.*s\"%s",
            reed_number_format(min).text, reed_number_format(max).text, QUOTED(word),
            memchr(word.text, ',', word.length) ? "; write no commas" : "");
    }

    *value = (float)number;
    return true;
}

static bool parse_pair(Parser *parser, ReedEventKind kind, double min, double max) {
    ReedEvent event = {kind};
    bool valid = take_number(parser, min, max, &event.x) && take_number(parser, min, max, &event.y);
    add(parser, event);
    return valid;
}

static ReedString unquote(ReedString text) {
    bool quoted = text.length >= 2 && text.text[0] == '"' && text.text[text.length - 1] == '"';
    return quoted ? (ReedString){text.text + 1, text.length - 2} : text;
}

static bool parse_button(Parser *parser, Vocabulary vocabulary, ReedEvent event) {
    // The name "Keypad #" looks as if it ended in a comment.
    if (vocabulary_find(vocabulary, parser->rest, &event.code, NULL)) {
        parser->rest.length = 0;
    } else if (!vocabulary_find(vocabulary, unquote(take_phrase(parser, false)), &event.code,
                                &parser->error)) {
        return false;
    }

    add(parser, event);
    return true;
}

static bool parse_key(Parser *parser) {
    int verb = TAKE_CHOICE(parser, "down", "up");
    return verb >= 0 && parse_button(parser, KEYS, (ReedEvent){REED_EVENT_KEY, .down = verb == 0});
}

static bool parse_wheel(Parser *parser) {
    ReedString after = parser->rest;
    words_next(&after);
    if (after.length > 0 && !starts_comment(after)) {
        return parse_pair(parser, REED_EVENT_MOUSE_WHEEL, -DISTANCE_LIMIT, DISTANCE_LIMIT);
    }

    ReedEvent event = {REED_EVENT_MOUSE_WHEEL};
    bool valid = take_number(parser, -DISTANCE_LIMIT, DISTANCE_LIMIT, &event.y);
    add(parser, event);
    return valid;
}

static bool parse_mouse(Parser *parser) {
    enum {
        DOWN,
        UP,
        MOVE,
        DELTA,
        WHEEL
    };
    int verb = TAKE_CHOICE(parser, "down", "up", "move", "delta", "wheel");
    if (verb == DOWN || verb == UP) {
        return parse_button(parser, MOUSE_BUTTONS,
                            (ReedEvent){REED_EVENT_MOUSE_BUTTON, .down = verb == DOWN});
    }
    if (verb == MOVE || verb == DELTA) {
        return parse_pair(parser, verb == MOVE ? REED_EVENT_MOUSE_POSITION : REED_EVENT_MOUSE_MOVE,
                          -DISTANCE_LIMIT, DISTANCE_LIMIT);
    }
    return verb == WHEEL && parse_wheel(parser);
}

static bool parse_gamepad_axis(Parser *parser, uint8_t gamepad) {
    ReedEvent event = {REED_EVENT_GAMEPAD_AXIS, .gamepad = gamepad};
    bool valid = vocabulary_find(GAMEPAD_AXES, take_word(parser), &event.code, &parser->error) &&
                 take_number(parser, axis_is_trigger(event.code) ? 0 : -1, 1, &event.x);
    add(parser, event);
    return valid;
}

static bool parse_gamepad(Parser *parser) {
    uint32_t number = 1;
    parser->place = parser->rest.text;
    if (!words_take_gamepad(&parser->rest, &number, &parser->error)) {
        return false;
    }

    // `gamepad button down a` is a natural guess beside `gamepad axis leftx 1`.
    ReedString after = parser->rest;
    parser->rest = reed_string_like(words_next(&after), "button") ? after : parser->rest;

    enum {
        DOWN,
        UP,
        AXIS,
        CONNECT,
        DISCONNECT
    };
    int verb = TAKE_CHOICE(parser, "down", "up", "axis", "connect", "disconnect");
    uint8_t gamepad = (uint8_t)number;
    if (verb == DOWN || verb == UP) {
        return parse_button(parser, GAMEPAD_BUTTONS,
                            (ReedEvent){REED_EVENT_GAMEPAD_BUTTON, 0, verb == DOWN, gamepad});
    }
    if (verb == CONNECT || verb == DISCONNECT) {
        add(parser, (ReedEvent){REED_EVENT_GAMEPAD, 0, verb == CONNECT, gamepad});
        return true;
    }
    return verb == AXIS && parse_gamepad_axis(parser, gamepad);
}

static void add_action(Parser *parser, const Action *action, float strength) {
    add(parser,
        (ReedEvent){REED_EVENT_ACTION, action_id(reed_name_string(action->name)), .x = strength});
}

static bool parse_action_axis(Parser *parser) {
    Action *halves[2];
    float value = 0;
    if (!axis_find(parser->input, take_word(parser), halves, &parser->error) ||
        !take_number(parser, -1, 1, &value)) {
        return false;
    }

    add_action(parser, halves[0], value < 0 ? -value : 0);
    add_action(parser, halves[1], value > 0 ? value : 0);
    return true;
}

static bool parse_action(Parser *parser) {
    enum {
        DOWN,
        UP,
        AXIS
    };
    int verb = TAKE_CHOICE(parser, "down", "up", "axis");
    if (verb != DOWN && verb != UP) {
        return verb == AXIS && parse_action_axis(parser);
    }

    const Action *action = action_find(parser->input, take_word(parser), &parser->error);
    if (action) {
        add_action(parser, action, verb == DOWN ? 1 : 0);
    }
    return action;
}

/// Adds an event for each character of the rest of the line, or of a part in quotes.
static bool parse_characters(Parser *parser, ReedEventKind kind, const char *what) {
    ReedString text = parser->rest;
    const char *quote =
        text.length > 1 && text.text[0] == '"' ? memchr(text.text + 1, '"', text.length - 1) : NULL;
    size_t quoted = quote ? (size_t)(quote + 1 - text.text) : 0;
    ReedString after = words_trim((ReedString){text.text + quoted, text.length - quoted});
    if (quote && (after.length == 0 || starts_comment(after))) {
        text = unquote((ReedString){parser->place = text.text, quoted});
        parser->rest = after;
    } else {
        text = take_phrase(parser, true);
    }

    if (text.length == 0) {
        return reed_error_set(&parser->error, NULL, "the line ends early; expected %s", what);
    }
    if (reed_utf8_valid_length(text) < text.length || memchr(text.text, '\0', text.length)) {
        return reed_error_set(&parser->error, NULL,
                              "this is not Unicode text; save the file as UTF-8");
    }
    while (text.length > 0) {
        add(parser, (ReedEvent){kind, reed_utf8_next(&text)});
    }
    return true;
}

static bool parse_text(Parser *parser) {
    return parse_characters(parser, REED_EVENT_TEXT, "the text to type");
}

static bool parse_click(Parser *parser) {
    bool valid = parse_characters(parser, REED_EVENT_CLICK, "the name of a UI entity");
    add(parser, (ReedEvent){REED_EVENT_CLICK});
    return valid;
}

static bool parse_window(Parser *parser) {
    static const ReedEventKind kinds[] = {
        REED_EVENT_WINDOW_SIZE, REED_EVENT_FOCUS_GAINED, REED_EVENT_FOCUS_LOST,
        REED_EVENT_MINIMIZED,   REED_EVENT_RESTORED,     REED_EVENT_CLOSE,
    };
    int verb = TAKE_CHOICE(parser, "resize", "focus", "unfocus", "minimize", "restore", "close");
    if (verb <= 0) {
        return verb == 0 && parse_pair(parser, kinds[verb], 1, REED_WINDOW_SIZE_LIMIT);
    }

    add(parser, (ReedEvent){kinds[verb]});
    return true;
}

static bool parse_event(Parser *parser) {
    static bool (*const parsers[])(Parser *) = {
        parse_key, parse_mouse, parse_gamepad, parse_action, parse_text, parse_click, parse_window,
    };
    int kind = TAKE_CHOICE(parser, "key", "mouse", "gamepad", "action", "text", "click", "window");
    if (kind < 0 || !parsers[kind](parser)) {
        return false;
    }

    ReedString word = take_word(parser);
    return word.length == 0 ||
           reed_error_set(&parser->error, NULL, "unexpected \"%.*s\"; write one event a line",
                          QUOTED(word));
}

static bool parse_line(Parser *parser, ReedString word) {
    double tick = 0;
    if (word.length == 0) {
        return true;
    }
    if (reed_number_parse(word, &tick) != word.length || tick < 0 || tick > TICK_LIMIT ||
        tick != floor(tick)) {
        return reed_error_set(&parser->error, NULL,
                              "a line starts with its tick, a whole number as in \"30 key down "
                              "W\", not \"%.*s\"",
                              QUOTED(word));
    }
    parser->tick = (uint64_t)tick;
    return parse_event(parser);
}

bool reed_input_read_line(const ReedInput *input, ReedString line, ReedEventVisitor *visit,
                          void *user, ReedError *error) {
    Parser parser = {input, .rest = words_trim(line)};
    bool valid = parse_event(&parser);
    for (uint32_t i = 0; valid && i < parser.events.count; i++) {
        visit(user, &parser.events.items[i].event);
    }
    REED_ARRAY_FREE(&parser.events);
    return valid || reed_error_set(error, NULL, "%s", parser.error.message);
}

/// The rest of a line such as "format 1". A file with no such line has the first format.
static bool parse_format(Parser *parser) {
    ReedString word = take_word(parser);
    double format = 0;
    if (reed_number_parse(word, &format) != word.length || format < 1 || format != floor(format) ||
        take_word(parser).length > 0) {
        return reed_error_set(&parser->error, NULL, "write the format as in \"format 1\"");
    }

    parser->place = word.text;
    return format <= SCRIPT_FORMAT ||
           reed_error_set(
               &parser->error, NULL,
               "this file has format %.*s, and this Reed reads up to %d; use a newer Reed",
               QUOTED(word), SCRIPT_FORMAT);
}

static bool parse_lines(Parser *parser, const char *path, ReedString text, ReedProblems *problems) {
    uint32_t error_count = 0;
    for (uint32_t number = 1; text.length > 0 && error_count < ERROR_LIMIT; number++) {
        ReedString line = reed_string_take_line(&text);
        parser->rest = words_trim(line);
        ReedString word = take_word(parser);
        bool is_format = reed_string_like(word, "format");
        if (is_format ? parse_format(parser) : parse_line(parser, word)) {
            continue;
        }

        ReedError *error = &parser->error;
        reed_error_blame(error, path);
        reed_text_locate(line, (size_t)(parser->place - line.text), &error->line, &error->column);
        error->line = number;
        reed_problems_add(problems, REED_LOG_ERROR, error);
        if (is_format) {
            return false;
        }
        error_count++;
    }
    return error_count == 0;
}

static int compare_events(const void *first, const void *second) {
    const ScriptedEvent *a = first;
    const ScriptedEvent *b = second;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

bool reed_input_load_script(ReedInput *input, const char *path, ReedProblems *problems) {
    Parser parser = {input};
    ReedBytes bytes;
    if (!reed_file_read(path, REED_INPUT_SCRIPT_SIZE_LIMIT, &bytes, &parser.error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &parser.error);
        return false;
    }

    ReedText storage = {0};
    bool valid = parse_lines(&parser, path, reed_unicode_decode(reed_bytes_string(bytes), &storage),
                             problems);
    reed_text_free(&storage);
    reed_free(bytes.data);
    if (!valid) {
        REED_ARRAY_FREE(&parser.events);
        return false;
    }

    if (parser.events.count > 0) {
        qsort(parser.events.items, parser.events.count, sizeof(ScriptedEvent), compare_events);
    }
    REED_ARRAY_FREE(&input->scripted);
    input->scripted = parser.events;
    return true;
}

void scripted_take(const ReedInput *input, uint64_t tick, EventArray *events) {
    const ScriptedEventArray *scripted = &input->scripted;
    uint64_t earliest = tick <= 1 ? 0 : tick;
    uint32_t first = 0;
    for (uint32_t end = scripted->count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (scripted->items[middle].tick < earliest) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }

    for (uint32_t i = first; i < scripted->count && scripted->items[i].tick <= tick; i++) {
        REED_ARRAY_PUSH(events, scripted->items[i].event);
    }
}
