// Results as JUnit XML, with a suite for each file.
#include "internal.h"

#include <reed/number.h>
#include <reed/unicode.h>

#define REPLACEMENT_CHARACTER 0xfffd

/// XML 1.0 has no way to spell most control characters, and reads white space in an attribute, and
/// a carriage return anywhere, as something else.
static void write_text(ReedText *xml, ReedString text, bool is_attribute) {
    while (text.length > 0) {
        uint32_t code = reed_utf8_next(&text);
        bool is_space = code == '\t' || code == '\n';
        if (code == '&' || code == '<' || code == '>' || code == '"' || code == '\r' ||
            (is_space && is_attribute)) {
            reed_text_format(xml, "&#%u;", code);
        } else {
            bool is_allowed = is_space || (code >= ' ' && code != 0xfffe && code != 0xffff);
            reed_utf8_append(xml, is_allowed ? code : REPLACEMENT_CHARACTER);
        }
    }
}

static void write_attribute(ReedText *xml, const char *name, ReedString value) {
    reed_text_format(xml, " %s=\"", name);
    write_text(xml, value, true);
    reed_text_add(xml, "\"");
}

static void write_time(ReedText *xml, double seconds) {
    reed_text_format(xml, " time=\"%s\"", reed_number_format(round(seconds * 1000) / 1000).text);
}

static void write_totals(ReedText *xml, const Case *cases, uint32_t count) {
    uint32_t counts[OUTCOME_COUNT] = {0};
    double seconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        counts[cases[i].outcome]++;
        seconds += cases[i].seconds;
    }

    reed_text_format(xml, " tests=\"%u\" failures=\"%u\" errors=\"0\" skipped=\"%u\"", count,
                     counts[OUTCOME_FAILED], counts[OUTCOME_SKIPPED]);
    write_time(xml, seconds);
    reed_text_add(xml, ">\n");
}

static void write_case(ReedText *xml, const Case *test) {
    reed_text_add(xml, "    <testcase");
    write_attribute(xml, "name", reed_string(case_name(test)));
    write_attribute(xml, "classname", reed_name_string(test->test.file));
    write_attribute(xml, "file", reed_name_string(test->place.file));
    reed_text_format(xml, " line=\"%u\"", test->place.line);
    write_time(xml, test->seconds);
    reed_text_add(xml, ">\n");

    ReedString errors = reed_text_string(&test->errors);
    if (test->outcome == OUTCOME_FAILED) {
        reed_text_add(xml, "      <failure");
        write_attribute(xml, "message", (ReedString){errors.text, strcspn(errors.text, "\n")});
        reed_text_add(xml, ">");
        write_text(xml, errors, false);
        write_text(xml, reed_text_string(&test->notes), false);
        reed_text_add(xml, "</failure>\n");
    } else if (test->outcome == OUTCOME_SKIPPED) {
        reed_text_add(xml, "      <skipped");
        write_attribute(xml, "message", reed_name_string(test->skip));
        reed_text_add(xml, "/>\n");
    }

    if (test->output.length > 0) {
        reed_text_add(xml, "      <system-out>");
        write_text(xml, reed_text_string(&test->output), false);
        reed_text_add(xml, "</system-out>\n");
    }
    reed_text_add(xml, "    </testcase>\n");
}

void junit_write(const Cases *cases, ReedText *xml) {
    reed_text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    write_totals(xml, cases->items, cases->count);

    for (uint32_t first = 0, end = 0; first < cases->count; first = end) {
        ReedName file = cases->items[first].test.file;
        while (end < cases->count && cases->items[end].test.file.id == file.id) {
            end++;
        }

        reed_text_add(xml, "  <testsuite");
        write_attribute(xml, "name", reed_name_string(file));
        write_totals(xml, cases->items + first, end - first);
        for (uint32_t i = first; i < end; i++) {
            write_case(xml, &cases->items[i]);
        }
        reed_text_add(xml, "  </testsuite>\n");
    }
    reed_text_add(xml, "</testsuites>\n");
}
