#include "controls.h"

#include <reed/text.h>

#include <stdio.h>

static const char *mouse_part_name(uint32_t part) {
    static const char *const names[REED_MOUSE_BUTTON_COUNT + WHEEL_COUNT] = {
        "left",     "middle",     "right",      "back",        "forward",
        "wheel up", "wheel down", "wheel left", "wheel right",
    };
    return names[part];
}

static const char *gamepad_part_name(uint32_t part) {
    static const char *const halves[2 * REED_GAMEPAD_AXIS_COUNT] = {
        "leftx-",  "leftx+",  "lefty-", "lefty+",      "rightx-", "rightx+",
        "righty-", "righty+", "",       "lefttrigger", "",        "righttrigger",
    };
    return part < REED_GAMEPAD_BUTTON_COUNT ? reed_gamepad_button_name(part)
                                            : halves[part - REED_GAMEPAD_BUTTON_COUNT];
}

static const struct {
    const char *noun;
    const char *(*name)(uint32_t code);
    uint32_t count;
    const char *examples;
} vocabularies[] = {
    [KEYS] = {"key", reed_key_name, REED_KEY_COUNT, "\"W\", \"Space\" or \"Left Shift\""},
    [MOUSE_BUTTONS] = {"mouse button", mouse_part_name, REED_MOUSE_BUTTON_COUNT,
                       "\"left\", \"middle\" or \"right\""},
    [MOUSE_PARTS] = {"mouse control", mouse_part_name, REED_MOUSE_BUTTON_COUNT + WHEEL_COUNT,
                     "\"left\", \"right\" or \"wheel up\""},
    [GAMEPAD_BUTTONS] = {"gamepad button", reed_gamepad_button_name, REED_GAMEPAD_BUTTON_COUNT,
                         "\"a\", \"start\" or \"dpup\""},
    [GAMEPAD_AXES] = {"gamepad axis", reed_gamepad_axis_name, REED_GAMEPAD_AXIS_COUNT,
                      "\"leftx\", \"righty\" or \"lefttrigger\""},
    [GAMEPAD_PARTS] = {"gamepad control", gamepad_part_name, CONTROLS_PER_GAMEPAD,
                       "\"a\", \"dpup\", \"leftx-\" or \"lefttrigger\""},
};

/// The bytes of the blank at `offset`, which may be a no-break space; zero when there is none.
static size_t blank_length(ReedString words, size_t offset) {
    if (offset + 2 <= words.length && memcmp(words.text + offset, "\xc2\xa0", 2) == 0) {
        return 2;
    }
    return offset < words.length && is_blank(words.text[offset]);
}

ReedString words_trim(ReedString words) {
    for (size_t length; (length = blank_length(words, 0)) > 0;) {
        words = (ReedString){words.text + length, words.length - length};
    }
    while (words.length > 0) {
        bool is_wide = words.length >= 2 && blank_length(words, words.length - 2) == 2;
        if (!is_wide && !is_blank(words.text[words.length - 1])) {
            break;
        }
        words.length -= is_wide ? 2 : 1;
    }
    return words;
}

ReedString words_next(ReedString *words) {
    ReedString rest = words_trim(*words);
    ReedString word = {rest.text, 0};
    while (word.length < rest.length && blank_length(rest, word.length) == 0) {
        word.length++;
    }

    *words = words_trim((ReedString){rest.text + word.length, rest.length - word.length});
    return word;
}

bool words_take_gamepad(ReedString *words, uint32_t *gamepad, ReedError *error) {
    if (words->length == 0 || !reed_is_digit(words->text[0])) {
        return true;
    }

    ReedString word = words_next(words);
    *gamepad = (uint32_t)(word.text[0] - '0');
    return (word.length == 1 && *gamepad >= 1 && *gamepad <= REED_GAMEPAD_LIMIT) ||
           reed_error_set(error, NULL, "gamepads are numbered from 1 to %d, not \"%.*s\"",
                          REED_GAMEPAD_LIMIT, REED_STRING_ARGS(word));
}

/// As reed_string_like, but any run of blanks in `typed` is one space.
static bool is_spelling_of(ReedString typed, const char *name) {
    for (size_t i = 0; i < typed.length; i++) {
        if (i > 0 && is_blank(typed.text[i]) && is_blank(typed.text[i - 1])) {
            continue;
        }

        int letter = is_blank(typed.text[i]) ? ' ' : reed_lower_case(typed.text[i]);
        if (*name == '\0' || letter != reed_lower_case(*name)) {
            return false;
        }
        name++;
    }
    return typed.length > 0 && *name == '\0';
}

/// What people call a key whose name is nothing like that.
static ReedString usual_key(ReedString name) {
    static const char *const habits[][2] = {
        {"Enter", "Return"},   {"Esc", "Escape"},        {"Shift", "Left Shift"},
        {"Ctrl", "Left Ctrl"}, {"Control", "Left Ctrl"}, {"Alt", "Left Alt"},
    };
    for (size_t i = 0; i < REED_COUNT(habits); i++) {
        if (reed_string_like(name, habits[i][0])) {
            return reed_string(habits[i][1]);
        }
    }
    return name;
}

static bool explain_unknown(Vocabulary vocabulary, ReedString name, ReedError *error) {
    ReedSuggestion suggestion = {vocabulary == KEYS ? usual_key(name) : name};
    for (uint32_t i = 0; i < vocabularies[vocabulary].count; i++) {
        reed_suggestion_offer(&suggestion, vocabularies[vocabulary].name(i));
    }

    const char *hint = reed_suggestion_hint(&suggestion);
    return reed_error_set(error, NULL, "there is no %s \"%.*s\"%s%s", vocabularies[vocabulary].noun,
                          QUOTED(name), *hint ? hint : "; write a name such as ",
                          *hint ? "" : vocabularies[vocabulary].examples);
}

bool vocabulary_find(Vocabulary vocabulary, ReedString name, uint32_t *code, ReedError *error) {
    for (uint32_t i = 0; i < vocabularies[vocabulary].count; i++) {
        if (is_spelling_of(name, vocabularies[vocabulary].name(i))) {
            *code = i;
            return true;
        }
    }
    return error && explain_unknown(vocabulary, name, error);
}

static bool find_gamepad_control(ReedString name, Control *control, ReedError *error) {
    uint32_t gamepad = 0;
    uint32_t code;
    if (!words_take_gamepad(&name, &gamepad, error)) {
        return false;
    }
    if (vocabulary_find(GAMEPAD_PARTS, name, &code, error)) {
        *control = control_of_gamepad(gamepad, code);
        return true;
    }

    if (vocabulary_find(GAMEPAD_AXES, name, &code, NULL)) {
        reed_error_set(error, NULL, "\"%s\" leans both ways; write \"%s\" or \"%s\"",
                       reed_gamepad_axis_name(code), gamepad_part_name(part_of_axis(code, false)),
                       gamepad_part_name(part_of_axis(code, true)));
    }
    return false;
}

bool control_find(ReedString name, Control *control, ReedError *error) {
    ReedString rest = name;
    ReedString device = words_next(&rest);
    if (reed_string_like(device, "gamepad")) {
        return find_gamepad_control(rest, control, error);
    }
    if (!reed_string_like(device, "mouse")) {
        return vocabulary_find(KEYS, reed_string_like(device, "key") ? rest : words_trim(name),
                               control, error);
    }

    uint32_t part = 0;
    bool found = vocabulary_find(MOUSE_PARTS, rest, &part, error);
    *control = CONTROL_MOUSE + part;
    return found;
}

ReedName control_name(Control control) {
    if (control < CONTROL_MOUSE) {
        return reed_name(reed_key_name(control));
    }

    char name[64];
    uint32_t gamepad = (control - CONTROL_GAMEPAD) / CONTROLS_PER_GAMEPAD;
    uint32_t part = (control - CONTROL_GAMEPAD) % CONTROLS_PER_GAMEPAD;
    if (control < CONTROL_GAMEPAD) {
        snprintf(name, sizeof name, "mouse %s", mouse_part_name(control - CONTROL_MOUSE));
    } else if (gamepad == 0) {
        snprintf(name, sizeof name, "gamepad %s", gamepad_part_name(part));
    } else {
        snprintf(name, sizeof name, "gamepad %u %s", gamepad, gamepad_part_name(part));
    }
    return reed_name(name);
}

bool reed_input_check_control(const char *name, ReedError *error) {
    Control control;
    return control_find(reed_string(name), &control, error);
}
