// The C library is used only on text with no decimal point, which no locale changes.
#include <reed/number.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_DIGITS = 15,           ///< Any integer this long is an exact double.
    DECIDING_DIGITS = 768,       ///< Later digits can only break a tie between two doubles.
    EXPONENT_LIMIT = 2000000000, ///< More than any file's digits can make up for.
    FLOAT_DIGITS = 9,
    DOUBLE_DIGITS = 17,
};

static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/// `digits` × 10^`exponent`.
typedef struct Decimal {
    uint64_t digits;
    int exponent;
} Decimal;

static bool is_digit(const char *cursor, const char *end) {
    return cursor < end && reed_is_digit(*cursor);
}

/// The nearest double. One operation on two exact values rounds once, and so rounds rightly.
static double decimal_value(Decimal decimal) {
    if (decimal.digits < (uint64_t)1 << 53 &&
        abs(decimal.exponent) < (int)REED_COUNT(exact_powers)) {
        double power = exact_powers[abs(decimal.exponent)];
        return decimal.exponent < 0 ? (double)decimal.digits / power
                                    : (double)decimal.digits * power;
    }

    char text[48];
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)decimal.digits, decimal.exponent);
    return strtod(text, NULL);
}

/// The value of digits too many for an integer, which may have a point among them.
static double long_value(const char *cursor, const char *end, long exponent) {
    char text[DECIDING_DIGITS + 32];
    size_t length = 0;
    bool has_remainder = false;
    for (; cursor < end; cursor++) {
        if (*cursor == '.' || (*cursor == '0' && length == 0)) {
            continue;
        }
        if (length < DECIDING_DIGITS) {
            text[length++] = *cursor;
        } else {
            exponent++;
            has_remainder |= *cursor != '0';
        }
    }

    if (has_remainder) {
        text[length++] = '1';
        exponent--;
    }
    snprintf(text + length, sizeof text - length, "e%ld", exponent);
    return length > 0 ? strtod(text, NULL) : 0;
}

/// Adds the exponent at `cursor`, if there is one, and returns where it ends.
static const char *parse_exponent(const char *cursor, const char *end, long *exponent) {
    if (cursor == end || reed_lower_case(*cursor) != 'e') {
        return cursor;
    }

    const char *digit = cursor + 1;
    bool negative = digit < end && *digit == '-';
    digit += digit < end && (*digit == '-' || *digit == '+');
    if (!is_digit(digit, end)) {
        return cursor;
    }

    long magnitude = 0;
    for (; is_digit(digit, end); digit++) {
        magnitude = REED_MIN(magnitude * 10 + (*digit - '0'), EXPONENT_LIMIT);
    }
    *exponent += negative ? -magnitude : magnitude;
    return digit;
}

size_t reed_number_parse(ReedString string, double *value) {
    const char *end = string.text + string.length;
    bool negative = string.length > 0 && *string.text == '-';
    const char *first = string.text + (negative || (string.length > 0 && *string.text == '+'));

    const char *cursor = first;
    uint64_t digits = 0;
    for (; is_digit(cursor, end); cursor++) {
        digits = digits * 10 + (uint64_t)(*cursor - '0');
    }

    long digit_count = cursor - first;
    long exponent = 0;
    if (cursor < end && *cursor == '.') {
        for (cursor++; is_digit(cursor, end); cursor++, digit_count++, exponent--) {
            digits = digits * 10 + (uint64_t)(*cursor - '0');
        }
    }
    if (digit_count == 0) {
        return 0;
    }

    const char *after = parse_exponent(cursor, end, &exponent);
    double magnitude = digit_count <= EXACT_DIGITS ? decimal_value((Decimal){digits, (int)exponent})
                                                   : long_value(first, cursor, exponent);
    *value = negative ? -magnitude : magnitude;
    return (size_t)(after - string.text);
}

/// Rounds a positive `value` to `digit_count` significant digits.
static Decimal round_to_digits(double value, int digit_count) {
    Decimal decimal = {.exponent = (int)floor(log10(value)) + 1 - digit_count};
    if (digit_count <= FLOAT_DIGITS && abs(decimal.exponent) < (int)REED_COUNT(exact_powers)) {
        double power = exact_powers[abs(decimal.exponent)];
        decimal.digits = (uint64_t)rint(decimal.exponent < 0 ? value * power : value / power);
        return decimal;
    }

    char text[48];
    snprintf(text, sizeof text, "%.*e", digit_count - 1, value);
    const char *mark = strrchr(text, 'e');
    for (const char *cursor = text; cursor < mark; cursor++) {
        if (is_digit(cursor, mark)) {
            decimal.digits = decimal.digits * 10 + (uint64_t)(*cursor - '0');
        }
    }
    decimal.exponent = (int)strtol(mark + 1, NULL, 10) + 1 - digit_count;
    return decimal;
}

/// Plain notation from a millionth to 10^21, as JavaScript writes numbers.
static ReedNumberText spell(bool negative, Decimal decimal) {
    static const char zeros[] = "000000000000000000000";
    for (; decimal.digits != 0 && decimal.digits % 10 == 0; decimal.digits /= 10) {
        decimal.exponent++;
    }

    char digits[21];
    int count = snprintf(digits, sizeof digits, "%llu", (unsigned long long)decimal.digits);
    int point = count + decimal.exponent;

    char text[64];
    if (point > 21 || point < -5) {
        snprintf(text, sizeof text, "%c%s%se%d", *digits, count > 1 ? "." : "", digits + 1,
                 point - 1);
    } else if (decimal.exponent >= 0) {
        snprintf(text, sizeof text, "%s%.*s", digits, decimal.exponent, zeros);
    } else if (point > 0) {
        snprintf(text, sizeof text, "%.*s.%s", point, digits, digits + point);
    } else {
        snprintf(text, sizeof text, "0.%.*s%s", -point, zeros, digits);
    }

    ReedNumberText result = {"-"};
    memcpy(result.text + negative, text, strlen(text) + 1);
    return result;
}

static bool reads_back(Decimal decimal, double value, bool as_float) {
    double read = decimal_value(decimal);
    return as_float ? (float)read == (float)value : read == value;
}

static ReedNumberText format_shortest(double value, bool as_float) {
    double magnitude = fabs(value);
    int binary_exponent;
    bool is_power_of_two = frexp(magnitude, &binary_exponent) == 0.5;

    Decimal decimal = {0};
    for (int count = 1; count <= DOUBLE_DIGITS && magnitude > 0; count++) {
        decimal = round_to_digits(magnitude, count);
        if (reads_back(decimal, magnitude, as_float)) {
            break;
        }

        // A power of two has more room above than below, so the farther neighbour may still fit.
        decimal.digits++;
        if (is_power_of_two && reads_back(decimal, magnitude, as_float)) {
            break;
        }
    }
    return spell(signbit(value), decimal);
}

ReedNumberText reed_number_format_float(float value) {
    return format_shortest(value, true);
}

ReedNumberText reed_number_format(double value) {
    return format_shortest(value, false);
}
