// Reading `*.strings.json` files.
#include "document.h"
#include "translator.h"

#include <reed/hash.h>

static uint64_t hash_key(ReedString key) {
    return reed_hash_bytes(key.text, key.length, 0);
}

const Phrase *string_table_find(const StringTable *table, ReedString key) {
    uint64_t place = table ? reed_map_get(&table->places, hash_key(key)) : 0;
    return place != 0 ? &table->phrases.items[place - 1] : NULL;
}

ReedString pattern_next(ReedString *pattern, ReedString *gap) {
    const char *start = pattern->text;
    size_t length = strcspn(start, "{}");
    const char *brace = start + length;
    size_t name_length = *brace == '{' ? strcspn(brace + 1, "{} \n") : 0;
    bool is_gap = name_length > 0 && brace[1 + name_length] == '}';

    // A brace that opens no gap is text, and so is one of a doubled pair.
    size_t taken = is_gap ? name_length + 2 : *brace == '\0' ? 0 : brace[1] == *brace ? 2 : 1;
    *gap = (ReedString){is_gap ? brace + 1 : brace, is_gap ? name_length : 0};
    *pattern = (ReedString){brace + taken, pattern->length - length - taken};
    return (ReedString){start, length + (!is_gap && taken > 0)};
}

static const char *read_text(ReedJsonReader *reader, StringTable *table, const char *what) {
    ReedString text;
    return reed_json_read_string(reader, what, &text) ? reed_arena_string(&table->arena, text)
                                                      : NULL;
}

static void read_plurals(ReedJsonReader *reader, StringTable *table, Phrase *phrase) {
    uint32_t error_count = reader->error_count;
    phrase->has_plurals = reed_json_read_object(reader, phrase->key);
    for (ReedString name; reed_json_next_key(reader, &name);) {
        Plural plural = 0;
        while (plural < PLURAL_COUNT && !reed_string_like(name, plural_names[plural])) {
            plural++;
        }

        if (plural < PLURAL_COUNT) {
            phrase->forms[plural] = read_text(reader, table, plural_names[plural]);
        } else {
            reed_json_report(reader, reader->key_offset,
                             "\"%.*s\" is no plural form: zero, one, two, few, many or other. "
                             "Keys do not nest; write \"%s.%.*s\"",
                             REED_STRING_ARGS(name), phrase->key, REED_STRING_ARGS(name));
            reed_json_skip(reader);
        }
    }

    if (!phrase->forms[PLURAL_OTHER] && reader->error_count == error_count) {
        reed_json_report(reader, phrase->offset, "\"%s\" needs the form \"other\"", phrase->key);
    }
}

static void read_phrase(ReedJsonReader *reader, StringTable *table, ReedString key) {
    Phrase phrase = {reed_arena_string(&table->arena, key), .offset = reader->key_offset};
    if (string_table_find(table, key)) {
        reed_json_report(reader, phrase.offset, "\"%s\" is given twice", phrase.key);
    }

    if (reed_json_peek(reader) == REED_JSON_OBJECT) {
        read_plurals(reader, table, &phrase);
    } else {
        phrase.forms[PLURAL_OTHER] = read_text(reader, table, phrase.key);
    }

    if (phrase.forms[PLURAL_OTHER]) {
        REED_ARRAY_PUSH(&table->phrases, phrase);
        reed_map_set(&table->places, hash_key(reed_string(phrase.key)), table->phrases.count);
    }
}

static void read_phrases(ReedJsonReader *reader, StringTable *table) {
    if (reed_json_read_object(reader, "strings")) {
        for (ReedString key; reed_json_next_key(reader, &key);) {
            read_phrase(reader, table, key);
        }
    }
}

static void read_table(ReedJsonReader *reader, void *document) {
    StringTable *table = document;
    table->source =
        (ReedString){reed_arena_string(&table->arena, reader->source), reader->source.length};

    reed_json_read_object(reader, "the file");
    for (ReedString key; reed_json_next_key(reader, &key);) {
        if (reed_string_like(key, "strings")) {
            read_phrases(reader, table);
        } else if (reed_string_like(key, "name")) {
            table->name = read_text(reader, table, "name");
        } else {
            if (!reed_string_like(key, "format")) {
                reed_json_report(reader, reader->key_offset,
                                 "a string table has no \"%.*s\"; keys go inside \"strings\"",
                                 REED_STRING_ARGS(key));
            }
            reed_json_skip(reader);
        }
    }
}

static void free_table(void *data) {
    StringTable *table = data;
    REED_ARRAY_FREE(&table->phrases);
    reed_map_free(&table->places);
    reed_arena_free(&table->arena);
    reed_free(table);
}

static void *load_table(const ReedProject *project, const char *path, ReedProblems *problems) {
    StringTable *table = REED_NEW(StringTable);
    if (!document_load(project, path, STRING_TABLE_FORMAT, read_table, table, problems)) {
        free_table(table);
        return NULL;
    }
    return table;
}

static void describe_table(const void *data, ReedJsonWriter *writer) {
    const StringTable *table = data;
    reed_json_write_key(writer, "name");
    reed_json_write_string(writer, reed_string(table->name ? table->name : ""));
    reed_json_write_key(writer, "strings");
    reed_json_write_number(writer, table->phrases.count);
}

const ReedAssetType string_table_type = {
    "strings", {STRING_TABLE_SUFFIX}, load_table, free_table, describe_table};
