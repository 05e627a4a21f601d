// CLDR's rules for cardinal numbers, for numbers written with no trailing zeros.
#include "translator.h"

#include <reed/number.h>

#include <stdlib.h>

const char *const plural_names[PLURAL_COUNT] = {"zero", "one", "two", "few", "many", "other"};

/// A double has no digits to speak of below this.
#define LARGEST_COUNT 1e15

typedef struct Count {
    uint64_t whole;
    bool has_fraction;
    uint64_t fraction; ///< Its digits, as a whole number.
} Count;

typedef Plural Rule(Count count);

static bool is_exactly(Count count, uint64_t number) {
    return count.whole == number && !count.has_fraction;
}

static bool is_between(uint64_t number, uint64_t low, uint64_t high) {
    return number >= low && number <= high;
}

static Plural chinese(Count count) {
    (void)count;
    return PLURAL_OTHER;
}

static Plural english(Count count) {
    return is_exactly(count, 1) ? PLURAL_ONE : PLURAL_OTHER;
}

static Plural danish(Count count) {
    return count.has_fraction && count.whole <= 1 ? PLURAL_ONE : english(count);
}

static Plural hindi(Count count) {
    return count.whole == 0 ? PLURAL_ONE : english(count);
}

static Plural spanish(Count count) {
    bool is_millions = count.whole != 0 && count.whole % 1000000 == 0 && !count.has_fraction;
    return is_millions ? PLURAL_MANY : english(count);
}

static Plural french(Count count) {
    return count.whole <= 1 ? PLURAL_ONE : spanish(count);
}

static Plural by_last_digits(uint64_t number, Plural rest) {
    if (is_between(number % 100, 11, 14)) {
        return rest;
    }
    return number % 10 == 1 ? PLURAL_ONE : is_between(number % 10, 2, 4) ? PLURAL_FEW : rest;
}

static Plural russian(Count count) {
    return count.has_fraction ? PLURAL_OTHER : by_last_digits(count.whole, PLURAL_MANY);
}

static Plural polish(Count count) {
    Plural plural = russian(count);
    return plural == PLURAL_ONE && count.whole != 1 ? PLURAL_MANY : plural;
}

static Plural croatian(Count count) {
    return by_last_digits(count.has_fraction ? count.fraction : count.whole, PLURAL_OTHER);
}

static Plural czech(Count count) {
    return count.has_fraction              ? PLURAL_MANY
           : is_between(count.whole, 2, 4) ? PLURAL_FEW
                                           : english(count);
}

static Plural romanian(Count count) {
    bool is_few = count.has_fraction || count.whole == 0 || is_between(count.whole % 100, 1, 19);
    return is_exactly(count, 1) ? PLURAL_ONE : is_few ? PLURAL_FEW : PLURAL_OTHER;
}

static Plural hebrew(Count count) {
    return count.whole == 0 && count.has_fraction ? PLURAL_ONE
           : is_exactly(count, 2)                 ? PLURAL_TWO
                                                  : english(count);
}

static Plural arabic(Count count) {
    static const Plural smallest[] = {PLURAL_ZERO, PLURAL_ONE, PLURAL_TWO};
    if (count.has_fraction) {
        return PLURAL_OTHER;
    }
    return count.whole < REED_COUNT(smallest)     ? smallest[count.whole]
           : is_between(count.whole % 100, 3, 10) ? PLURAL_FEW
           : count.whole % 100 >= 11              ? PLURAL_MANY
                                                  : PLURAL_OTHER;
}

static const struct {
    Rule *rule;
    const char *languages[9];
} rules[] = {
    {chinese, {"zh", "yue", "ja", "ko", "vi", "th", "id", "ms"}},
    {danish, {"da"}},
    {hindi, {"hi", "bn", "fa"}},
    {spanish, {"es", "it", "ca", "pt-PT"}},
    {french, {"fr", "pt"}},
    {russian, {"ru", "uk"}},
    {polish, {"pl"}},
    {croatian, {"hr", "sr", "bs"}},
    {czech, {"cs", "sk"}},
    {romanian, {"ro"}},
    {hebrew, {"he"}},
    {arabic, {"ar"}},
};

static char fold(char letter) {
    return letter == '_' ? '-' : reed_lower_case(letter);
}

bool language_equal(ReedString a, ReedString b) {
    for (size_t i = 0; a.length == b.length && i < a.length; i++) {
        if (fold(a.text[i]) != fold(b.text[i])) {
            return false;
        }
    }
    return a.length == b.length;
}

ReedString language_base(const char *language) {
    return (ReedString){language, strcspn(language, "-_")};
}

static Rule *find_rule(ReedString language) {
    for (size_t i = 0; i < REED_COUNT(rules); i++) {
        for (const char *const *code = rules[i].languages; *code; code++) {
            if (language_equal(language, reed_string(*code))) {
                return rules[i].rule;
            }
        }
    }
    return NULL;
}

Plural plural_of(const char *language, double count) {
    count = fmin(fabs(count), LARGEST_COUNT);
    ReedNumberText digits = reed_number_format(count);
    const char *point = strchr(digits.text, '.');

    Rule *rule = find_rule(reed_string(language));
    rule = rule ? rule : find_rule(language_base(language));
    return (rule ? rule : english)(
        (Count){(uint64_t)count, count != floor(count), point ? strtoull(point + 1, NULL, 10) : 0});
}
