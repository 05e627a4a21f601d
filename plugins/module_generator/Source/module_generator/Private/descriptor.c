// Adds a module to a descriptor by inserting text in the style of what is there.
#include "generating.h"

#include <reed/json_reader.h>
#include <reed/unicode.h>

/// An object or a list. Each number is an offset in the source.
typedef struct Container {
    size_t open, close;
    size_t last_start, last_end; ///< Of its last member; both are zero when it has none.
    bool ends_with_comma;
} Container;

typedef struct Outline {
    ReedString source;
    Container top, modules;
    bool has_modules;

    bool has_capitals;   ///< Its keys are like Unreal's.
    ReedString indent;   ///< One level.
    const char *newline; ///< The first that it has.
} Outline;

static void note_member(ReedJsonReader *reader, Container *container, size_t start) {
    container->last_start = start;
    container->last_end = reed_json_end_offset(reader);

    size_t next = reed_json_offset(reader);
    container->ends_with_comma = next < reader->source.length && reader->source.text[next] == ',';
}

static void survey_list(ReedJsonReader *reader, Container *list) {
    *list = (Container){reed_json_offset(reader)};
    bool is_list = reed_json_read_array(reader, "modules");
    while (is_list && reed_json_next_item(reader)) {
        size_t start = reed_json_offset(reader);
        reed_json_skip(reader);
        note_member(reader, list, start);
    }
    list->close = reed_json_end_offset(reader) - 1;
}

static void survey(ReedJsonReader *reader, Outline *outline) {
    outline->top.open = reed_json_offset(reader);
    bool is_object = reed_json_read_object(reader, "a plugin's descriptor");
    for (ReedString key; is_object && reed_json_next_key(reader, &key);) {
        size_t start = reader->key_offset;
        bool is_modules = reed_string_loosely_like(key, "modules");
        if (is_modules || !outline->has_modules) {
            outline->has_capitals = key.length > 0 && key.text[0] >= 'A' && key.text[0] <= 'Z';
        }

        if (is_modules) {
            outline->has_modules = true;
            survey_list(reader, &outline->modules);
        } else {
            reed_json_skip(reader);
        }
        note_member(reader, &outline->top, start);
    }
    outline->top.close = reed_json_end_offset(reader) - 1;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool is_break(char letter) {
    return letter == '\n' || letter == '\r';
}

static bool spans_lines(const Outline *outline, size_t from, size_t to) {
    while (from < to && !is_break(outline->source.text[from])) {
        from++;
    }
    return from < to;
}

/// Of the line that holds `offset`.
static ReedString indent_at(const Outline *outline, size_t offset) {
    const char *text = outline->source.text;
    size_t start = offset;
    while (start > 0 && !is_break(text[start - 1])) {
        start--;
    }

    size_t end = start;
    while (end < offset && is_blank(text[end])) {
        end++;
    }
    return (ReedString){text + start, end - start};
}

static void learn_style(Outline *outline) {
    ReedString indent = indent_at(outline, outline->top.last_start);
    outline->indent = indent.length > 0 ? indent : reed_string("  ");

    const char *text = outline->source.text;
    size_t at = 0;
    while (at + 1 < outline->source.length && !is_break(text[at])) {
        at++;
    }
    bool has_pair = at + 1 < outline->source.length && text[at + 1] == '\n';
    outline->newline = text[at] != '\r' ? "\n" : has_pair ? "\r\n" : "\r";
}

static void break_line(const Outline *outline, ReedText *text, ReedString margin, bool is_deeper) {
    reed_text_add(text, outline->newline);
    reed_text_append(text, margin);
    if (is_deeper) {
        reed_text_append(text, outline->indent);
    }
}

static void write_entry(const Outline *outline, const ReedRecipe *recipe, ReedText *text) {
    static const char *const keys[][3] = {{"name", "type", "loading_phase"},
                                          {"Name", "Type", "LoadingPhase"}};
    const char *values[] = {recipe->name, reed_module_type_name(recipe->type),
                            reed_phase_name(recipe->phase)};
    const Container *list = &outline->modules;
    bool is_tall = spans_lines(outline, list->last_start, list->last_end);
    ReedString margin = indent_at(outline, list->last_start);

    for (size_t i = 0; i < REED_COUNT(values); i++) {
        reed_text_add(text, i == 0 ? "{" : is_tall ? "," : ", ");
        if (is_tall) {
            break_line(outline, text, margin, true);
        }
        reed_text_format(text, "\"%s\": \"%s\"", keys[outline->has_capitals][i], values[i]);
    }
    if (is_tall) {
        break_line(outline, text, margin, false);
    }
    reed_text_add(text, "}");
}

static void copy(const Outline *outline, size_t from, size_t to, ReedText *text) {
    reed_text_append(text, (ReedString){outline->source.text + from, to - from});
}

/// The member goes after any comments that end the container, and its comma before them.
static void append_member(const Outline *outline, const Container *container, ReedString member,
                          ReedText *text) {
    const char *source = outline->source.text;
    bool is_empty = container->last_end == 0;
    size_t end = is_empty ? container->open + 1 : container->last_end;
    size_t place = container->close;
    while (place > end && (is_blank(source[place - 1]) || is_break(source[place - 1]))) {
        place--;
    }

    // Blanks that end a line stay on it.
    bool is_own_line = spans_lines(outline, place, container->close);
    while (is_own_line && is_blank(source[place])) {
        place++;
    }

    copy(outline, 0, end, text);
    reed_text_add(text, is_empty || container->ends_with_comma ? "" : ",");
    copy(outline, end, place, text);
    if (is_own_line) {
        size_t model = is_empty ? container->open : container->last_start;
        break_line(outline, text, indent_at(outline, model), is_empty);
    } else if (!is_empty) {
        reed_text_add(text, " ");
    }

    reed_text_append(text, member);
    reed_text_add(text, container->ends_with_comma ? "," : "");
    copy(outline, place, outline->source.length, text);
}

static void add_module(Outline *outline, const ReedRecipe *recipe, ReedString model,
                       ReedText *bytes) {
    learn_style(outline);
    ReedText member = {0};
    if (!outline->has_modules) {
        reed_text_format(&member, "\"%s\": [", outline->has_capitals ? "Modules" : "modules");
    }
    write_entry(outline, recipe, &member);
    reed_text_add(&member, outline->has_modules ? "" : "]");

    ReedText text = {0};
    append_member(outline, outline->has_modules ? &outline->modules : &outline->top,
                  reed_text_string(&member), &text);
    reed_unicode_encode_like(bytes, reed_text_string(&text), model);
    reed_text_free(&text);
    reed_text_free(&member);
}

bool descriptor_with_module(const ReedPlugin *owner, const char *path, const ReedRecipe *recipe,
                            ReedText *bytes, ReedError *error) {
    ReedBytes file;
    if (!reed_file_read(path, REED_DESCRIPTOR_SIZE_LIMIT, &file, error)) {
        return false;
    }

    // The reader's own copy of the text goes as it is closed.
    ReedText storage = {0};
    Outline outline = {reed_unicode_decode(reed_bytes_string(file), &storage)};
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, owner->mention.file, reed_bytes_string(file), &problems);
    survey(&reader, &outline);

    bool is_sound = reed_json_close(&reader);
    if (is_sound) {
        add_module(&outline, recipe, reed_bytes_string(file), bytes);
    } else if (error) {
        *error = problems.list.items[problems.list.count - 1].error;
    }
    reed_problems_free(&problems);
    reed_text_free(&storage);
    reed_free(file.data);
    return is_sound;
}
