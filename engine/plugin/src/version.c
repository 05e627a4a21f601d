#include <reed/plugin.h>

enum {
    PART_LIMIT = 3,
    DIGIT_LIMIT = 9
};

typedef struct Version {
    uint32_t parts[PART_LIMIT];
    uint32_t count;
} Version;

/// Reads up to three numbers with dots between them, and moves `text` past them.
static Version read_version(const char **text) {
    Version version = {0};
    const char *at = *text + (reed_lower_case(**text) == 'v');
    while (version.count < PART_LIMIT && reed_is_digit(*at)) {
        for (int digits = 0; digits < DIGIT_LIMIT && reed_is_digit(*at); digits++) {
            version.parts[version.count] =
                version.parts[version.count] * 10 + (uint32_t)(*at++ - '0');
        }
        version.count++;
        *text = at;
        at += *at == '.';
    }
    return version;
}

/// Over the first `count` parts.
static int compare(const Version *a, const Version *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (a->parts[i] != b->parts[i]) {
            return a->parts[i] < b->parts[i] ? -1 : 1;
        }
    }
    return 0;
}

/// Parts that the bound leaves out can be anything, so that "<=1.2" takes in 1.2.5.
static bool meets(const Version *version, ReedString sign, const Version *bound, bool *is_known) {
    int order = compare(version, bound, bound->count);
    const struct {
        const char *sign;
        bool holds;
    } rules[] = {
        {"", order >= 0},
        {">=", order >= 0},
        {">", order > 0},
        {"<=", order <= 0},
        {"<", order < 0},
        {"=", order == 0},
        {"^", order >= 0 && compare(version, bound, 1) == 0},
        {"~", order >= 0 && compare(version, bound, REED_MIN(bound->count, 2)) == 0},
    };

    for (size_t i = 0; i < REED_COUNT(rules); i++) {
        if (reed_string_like(sign, rules[i].sign)) {
            return rules[i].holds;
        }
    }
    *is_known = false;
    return false;
}

bool reed_version_in_range(const char *version, const char *range, ReedError *error) {
    Version own = read_version(&version);
    bool is_in = true;

    for (const char *at = range + strspn(range, " ,"); *at; at += strspn(at, " ,")) {
        ReedString sign = {at, strspn(at, "<>=^~")};
        at += sign.length + strspn(at + sign.length, " ");
        Version bound = read_version(&at);

        bool is_known = bound.count > 0 && (*at == '\0' || *at == ' ' || *at == ',');
        is_in &= meets(&own, sign, &bound, &is_known);
        if (!is_known) {
            return reed_error_set(
                error, NULL, "\"%s\" is not a range of versions, such as \"1.2\" or \">=1.2 <2\"",
                range);
        }
    }
    return is_in;
}
