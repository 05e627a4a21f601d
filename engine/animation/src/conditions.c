// Conditions, such as "jump", "not grounded" and "speed > 0.1".
#include "rig.h"

#include <reed/number.h>

#define SIGNS "<>=!~"

static const struct {
    const char *sign;
    uint32_t outcomes;
} comparisons[] = {
    {"<", IS_LESS},
    {"<=", IS_LESS | IS_EQUAL},
    {"==", IS_EQUAL},
    {"=", IS_EQUAL},
    {">=", IS_GREATER | IS_EQUAL},
    {">", IS_GREATER},
    {"!=", IS_LESS | IS_GREATER},
    {"~=", IS_LESS | IS_GREATER},
};

static ReedString trimmed(const char *text, size_t length) {
    while (length > 0 && (uint8_t)*text <= ' ') {
        text++;
        length--;
    }
    while (length > 0 && (uint8_t)text[length - 1] <= ' ') {
        length--;
    }
    return (ReedString){text, length};
}

static bool take_prefix(ReedString *text, const char *prefix) {
    size_t length = strlen(prefix);
    if (text->length < length || !reed_string_like((ReedString){text->text, length}, prefix)) {
        return false;
    }
    *text = trimmed(text->text + length, text->length - length);
    return true;
}

static bool parse_value(ReedString text, float *value) {
    double number = reed_string_like(text, "true");
    bool is_valid = number != 0 || reed_string_like(text, "false") ||
                    (text.length > 0 && reed_number_parse(text, &number) == text.length);
    *value = (float)number;
    return is_valid;
}

/// `text` starts at the sign.
static bool parse_comparison(const char *text, Condition *condition) {
    size_t length = strspn(text, SIGNS);
    for (size_t i = 0; i < REED_COUNT(comparisons); i++) {
        if (reed_string_like((ReedString){text, length}, comparisons[i].sign)) {
            condition->outcomes = comparisons[i].outcomes;
            return parse_value(trimmed(text + length, strlen(text + length)), &condition->value);
        }
    }
    return false;
}

bool condition_parse(Critic *critic, const ReedJsonStep *step, const Rig *rig, const char *text,
                     Condition *condition) {
    ReedString rest = trimmed(text, strlen(text));
    bool is_negated = take_prefix(&rest, "not ") || take_prefix(&rest, "!");
    const char *sign = rest.text + strcspn(rest.text, SIGNS);
    ReedString name = trimmed(rest.text, (size_t)(sign - rest.text));

    *condition = (Condition){.outcomes = IS_LESS | IS_GREATER};
    if (name.length == 0 || (*sign && !parse_comparison(sign, condition))) {
        criticize(critic, step,
                  "\"%s\" is not one condition; write a list such as [\"jump\", \"not grounded\", "
                  "\"speed > 0.1\"]",
                  text);
        return false;
    }

    condition->outcomes ^= is_negated ? IS_LESS | IS_EQUAL | IS_GREATER : 0;
    condition->parameter =
        find_parameter(critic, step, rig, reed_name_text(reed_name_intern(name)));
    return condition->parameter != NONE;
}

bool condition_holds(const Condition *condition, float value) {
    uint32_t outcome = value < condition->value   ? IS_LESS
                       : value > condition->value ? IS_GREATER
                                                  : IS_EQUAL;
    return (condition->outcomes & outcome) != 0;
}
