#include "arithmetic.h"

#include <reed/number.h>

#include <math.h>

/// This also bounds how deeply brackets nest.
#define LENGTH_LIMIT 256

// A mistake gives NaN, which every later step hands on.

static double read_sum(const char **text);

static bool take(const char **text, char sign) {
    *text += strspn(*text, " \t");
    bool found = **text == sign;
    *text += found;
    return found;
}

static double read_factor(const char **text) {
    if (take(text, '-')) {
        return -read_factor(text);
    }
    if (take(text, '(')) {
        double value = read_sum(text);
        return take(text, ')') ? value : NAN;
    }

    double value;
    size_t length = reed_number_parse(reed_string(*text), &value);
    *text += length;
    return length > 0 ? value : NAN;
}

static double read_product(const char **text) {
    double value = read_factor(text);
    for (;;) {
        if (take(text, '*')) {
            value *= read_factor(text);
        } else if (take(text, '/')) {
            value /= read_factor(text);
        } else {
            return value;
        }
    }
}

static double read_sum(const char **text) {
    double value = read_product(text);
    for (;;) {
        if (take(text, '+')) {
            value += read_product(text);
        } else if (take(text, '-')) {
            value -= read_product(text);
        } else {
            return value;
        }
    }
}

bool arithmetic_evaluate(const char *text, double *value) {
    char pointed[LENGTH_LIMIT + 1] = "";
    for (size_t i = 0; text[i]; i++) {
        if (i == LENGTH_LIMIT) {
            return false;
        }
        pointed[i] = text[i] == ',' ? '.' : text[i];
    }

    const char *rest = pointed;
    double result = read_sum(&rest);
    if (*rest || !isfinite(result)) {
        return false;
    }
    *value = result;
    return true;
}
