#include "translator.h"

#include <reed/number.h>

#include <stdlib.h>

static void add_language(void *user, const char *path) {
    Translator *translator = user;
    const char *file = reed_path_name(path);
    ReedPath folder = reed_path_normalize(reed_name_text(translator->folder));
    if (reed_path_has_suffix(file, STRING_TABLE_SUFFIX) &&
        reed_string_like(reed_string(reed_path_parent(path).text), folder.text)) {
        ReedString code = {file, strlen(file) - strlen(STRING_TABLE_SUFFIX)};
        REED_ARRAY_PUSH(&translator->languages,
                        (Language){reed_name_intern(code), reed_name(path)});
    }
}

static int compare_languages(const void *a, const void *b) {
    return strcmp(reed_name_text(((const Language *)a)->code),
                  reed_name_text(((const Language *)b)->code));
}

void translator_list(Translator *translator) {
    if (translator->is_listed) {
        return;
    }

    translator->is_listed = true;
    reed_project_walk(translator->loader->desc.project, reed_name_text(translator->folder),
                      add_language, translator);
    if (translator->languages.count > 1) {
        qsort(translator->languages.items, translator->languages.count, sizeof(Language),
              compare_languages);
    }
}

bool translator_relist(Translator *translator) {
    uint32_t count = translator->languages.count;
    if (translator->is_listed) {
        translator->is_listed = false;
        translator->languages.count = 0;
        translator_list(translator);
    }
    return translator->languages.count != count;
}

static const Language *find_language(Translator *translator, ReedString code) {
    translator_list(translator);
    REED_ARRAY_EACH(language, &translator->languages) {
        if (language_equal(code, reed_name_string(language->code))) {
            return language;
        }
    }
    return NULL;
}

bool translator_knows(Translator *translator, const char *language) {
    return find_language(translator, reed_string(language)) ||
           find_language(translator, language_base(language));
}

const StringTable *translator_table(Translator *translator, ReedString language) {
    const Language *found = find_language(translator, language);
    return found ? loader_get(translator->loader, &string_table_type, found->path) : NULL;
}

const Phrase *translator_find(Translator *translator, ReedName language, ReedString key) {
    ReedString code = reed_name_string(language);
    const Phrase *phrase = string_table_find(translator_table(translator, code), key);
    return phrase ? phrase
                  : string_table_find(translator_table(translator, language_base(code.text)), key);
}

/// A list's items are called 1, 2 and so on, and a value on its own is the count.
static const ReedJsonValue *find_argument(const ReedJsonValue *arguments, ReedString name) {
    double number;
    if (!arguments) {
        return NULL;
    }
    if (arguments->kind == REED_JSON_ARRAY) {
        bool is_place = reed_number_parse(name, &number) == name.length && number >= 1 &&
                        number <= arguments->count;
        return is_place ? &arguments->items[(size_t)number - 1] : NULL;
    }
    if (arguments->kind != REED_JSON_OBJECT) {
        return reed_string_like(name, "count") ? arguments : NULL;
    }

    for (uint32_t i = 0; i < arguments->count; i++) {
        if (reed_string_like(name, arguments->items[i].key)) {
            return &arguments->items[i];
        }
    }
    return NULL;
}

/// A gap that nothing fills stays as it is written, where it will be noticed.
static void fill_gap(ReedText *text, ReedString name, const ReedJsonValue *value) {
    switch (value ? value->kind : REED_JSON_NULL) {
    case REED_JSON_STRING:
        reed_text_append(text, value->string);
        break;
    case REED_JSON_NUMBER:
        reed_text_add(text, reed_number_format(value->number).text);
        break;
    case REED_JSON_BOOL:
        reed_text_add(text, value->boolean ? "true" : "false");
        break;
    default:
        reed_text_format(text, "{%.*s}", REED_STRING_ARGS(name));
    }
}

static const char *choose_form(const Phrase *phrase, ReedName language,
                               const ReedJsonValue *arguments) {
    const ReedJsonValue *value = find_argument(arguments, reed_string("count"));
    double count = reed_json_number_or(value, NAN);
    if (value && value->kind == REED_JSON_STRING) {
        reed_number_parse(value->string, &count);
    }

    Plural plural = !phrase->has_plurals || isnan(count) ? PLURAL_OTHER
                    : count == 0 && phrase->forms[PLURAL_ZERO]
                        ? PLURAL_ZERO
                        : plural_of(reed_name_text(language), count);
    return phrase->forms[phrase->forms[plural] ? plural : PLURAL_OTHER];
}

ReedString translator_text(Translator *translator, ReedString key, ReedString arguments) {
    ReedName language = translator->language;
    const Phrase *phrase = translator_find(translator, language, key);
    if (!phrase) {
        language = translator->default_language;
        phrase = translator_find(translator, language, key);
    }

    ReedText *result = &translator->result;
    result->length = 0;
    if (!phrase) {
        loader_warn(translator->loader, "no string table has the key \"%.*s\" for \"%s\"",
                    REED_STRING_ARGS(key), reed_name_text(translator->language));
        reed_text_append(result, key);
        return reed_text_string(result);
    }

    reed_arena_reset(&translator->scratch);
    const ReedJsonValue *values =
        arguments.length > 0
            ? reed_json_parse("arguments", arguments, &translator->scratch, &(ReedError){0})
            : NULL;
    for (ReedString gap, pattern = reed_string(choose_form(phrase, language, values));
         pattern.length > 0;) {
        reed_text_append(result, pattern_next(&pattern, &gap));
        if (gap.length > 0) {
            fill_gap(result, gap, find_argument(values, gap));
        }
    }
    return reed_text_string(result);
}

void translator_free(Translator *translator) {
    REED_ARRAY_FREE(&translator->languages);
    reed_text_free(&translator->result);
    reed_arena_free(&translator->scratch);
}
