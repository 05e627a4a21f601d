// Turns LuaLS annotations into a page for people, with a table for each class. It reads only the
// forms that annotations.c and lua/annotations.lua use.
#include <reed/array.h>
#include <reed/script_api.h>

#include <stdlib.h>

typedef struct Section {
    ReedString name; ///< "reed", "reed.input" or "reed.Entity".
    ReedText doc, rows;
} Section;

typedef struct Page {
    REED_ARRAY(Section) sections;
    uint32_t current;
    ReedText doc, parameters, results; ///< Of the declaration that comes next.
} Page;

static bool take_prefix(ReedString *line, const char *prefix) {
    size_t length = strlen(prefix);
    if (line->length < length || memcmp(line->text, prefix, length) != 0) {
        return false;
    }
    *line = (ReedString){line->text + length, line->length - length};
    return true;
}

/// Takes the text up to the first of `stops` outside brackets, and passes over that.
static ReedString take_until(ReedString *line, const char *stops) {
    size_t length = 0;
    for (int depth = 0; length < line->length; length++) {
        char letter = line->text[length];
        if (depth == 0 && strchr(stops, letter)) {
            break;
        }
        depth += (strchr("(<", letter) != NULL) - (strchr(")>", letter) != NULL);
    }

    ReedString taken = {line->text, length};
    size_t passed = REED_MIN(length + 1, line->length);
    *line = (ReedString){line->text + passed, line->length - passed};
    return taken;
}

/// For a table's cell, where a bar must be escaped. Types are clear without their "reed.".
static void append_cell(ReedText *text, ReedString content, bool is_type) {
    while (content.length > 0) {
        if (!is_type || !take_prefix(&content, "reed.")) {
            reed_text_add(text, *content.text == '|' ? "\\" : "");
            reed_text_append(text, (ReedString){content.text++, 1});
            content.length--;
        }
    }
}

static ReedString short_name(ReedString name) {
    take_prefix(&name, "reed.");
    return name;
}

static Section *find_section(Page *page, ReedString name) {
    REED_ARRAY_EACH(section, &page->sections) {
        if (reed_string_equal(short_name(section->name), short_name(name))) {
            return section;
        }
    }
    REED_ARRAY_PUSH(&page->sections, (Section){name});
    return &page->sections.items[page->sections.count - 1];
}

static void add_row(Section *section, ReedString name, ReedString type, ReedString doc) {
    reed_text_add(&section->rows, "| `");
    append_cell(&section->rows, name, true);
    reed_text_add(&section->rows, type.length > 0 ? "` | `" : "` |");
    append_cell(&section->rows, type, true);
    reed_text_add(&section->rows, type.length > 0 ? "` | " : " | ");
    append_cell(&section->rows, doc, false);
    reed_text_add(&section->rows, doc.length > 0 ? " |\n" : "|\n");
}

static void read_function(Page *page, ReedString line) {
    ReedString path = take_until(&line, "(");
    size_t start = path.length;
    while (!strchr(".:", path.text[start - 1])) {
        start--;
    }

    ReedText call = {0};
    reed_text_format(&call, "%s%.*s(%s)", path.text[start - 1] == ':' ? ":" : "",
                     (int)(path.length - start), path.text + start,
                     reed_text_string(&page->parameters).text);
    add_row(find_section(page, (ReedString){path.text, start - 1}), reed_text_string(&call),
            reed_text_string(&page->results), reed_text_string(&page->doc));
    reed_text_free(&call);
}

static void read_line(Page *page, ReedString line) {
    if (take_prefix(&line, "---@class ")) {
        Section *section = find_section(page, take_until(&line, ":"));
        reed_text_append(&section->doc, reed_text_string(&page->doc));
        page->current = (uint32_t)(section - page->sections.items);
    } else if (take_prefix(&line, "---@field ")) {
        ReedString name = take_until(&line, " ");
        ReedString type = take_until(&line, " ");
        if (*name.text != '[') {
            add_row(&page->sections.items[page->current], name, type, line);
        }
    } else if (take_prefix(&line, "---@param ")) {
        ReedString name = take_until(&line, " ");
        reed_text_format(&page->parameters, "%s%.*s: %.*s", page->parameters.length ? ", " : "",
                         REED_STRING_ARGS(name), REED_STRING_ARGS(line));
    } else if (take_prefix(&line, "---@return ")) {
        reed_text_format(&page->results, "%s%.*s", page->results.length ? ", " : "",
                         REED_STRING_ARGS(line));
    } else if (take_prefix(&line, "function ")) {
        read_function(page, line);
    } else if (line.length == 0) {
        page->doc.length = page->parameters.length = page->results.length = 0;
    } else if (!take_prefix(&line, "---@") && take_prefix(&line, "---")) {
        reed_text_append(&page->doc, line);
    }
}

static bool is_table(const Section *section) {
    return *short_name(section->name).text >= 'a';
}

/// The tables under `reed` come before the types, and each kind is in the order of its names.
static int compare_sections(const void *left, const void *right) {
    const Section *a = left;
    const Section *b = right;
    int order = memcmp(a->name.text, b->name.text, REED_MIN(a->name.length, b->name.length));
    order = order != 0 ? order : (int)a->name.length - (int)b->name.length;
    return is_table(a) != is_table(b) ? is_table(b) - is_table(a) : order;
}

void reed_script_write_reference(ReedString annotations, ReedText *text) {
    Page page = {0};
    for (const char *line = annotations.text, *end = line + annotations.length; line < end;) {
        const char *next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next : end;
        read_line(&page, (ReedString){line, (size_t)(next - line)});
        line = next + 1;
    }

    reed_text_add(text, "# Lua API\n\nWritten by `reed api --reference`; [Scripting](scripting.md) "
                        "explains how the parts fit. A `?` marks what may be left out or nil. A "
                        "`Vec3` or `Quat` argument may also be given as three numbers. A field of "
                        "a component or of options that names no default starts as zero, false or "
                        "empty.\n");
    if (page.sections.count > 1) {
        qsort(page.sections.items, page.sections.count, sizeof(Section), compare_sections);
    }
    REED_ARRAY_EACH(section, &page.sections) {
        ReedString title = is_table(section) ? section->name : short_name(section->name);
        reed_text_format(text, "\n## %.*s\n\n%s%s| Member | Gives | Meaning |\n|---|---|---|\n%s",
                         REED_STRING_ARGS(title), reed_text_string(&section->doc).text,
                         section->doc.length > 0 ? "\n\n" : "",
                         reed_text_string(&section->rows).text);
        reed_text_free(&section->doc);
        reed_text_free(&section->rows);
    }

    REED_ARRAY_FREE(&page.sections);
    reed_text_free(&page.doc);
    reed_text_free(&page.parameters);
    reed_text_free(&page.results);
}
