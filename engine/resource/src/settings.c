#include "settings.h"

#include <reed/json_reflect.h>

void settings_add_section(Settings *settings, const ReedType *type) {
    Section section = {type, reed_allocate(type->size)};
    reed_type_initialize(type, section.values);
    REED_ARRAY_PUSH(settings, section);
}

Settings settings_create(ReedTypeList types) {
    Settings settings = {0};
    settings_add_section(&settings, REED_TYPE(ReedProjectSettings));
    for (uint32_t i = 0; i < types.count; i++) {
        if (types.items[i]->role == REED_ROLE_SETTINGS) {
            settings_add_section(&settings, types.items[i]);
        }
    }
    return settings;
}

void settings_free(Settings *settings) {
    REED_ARRAY_EACH(section, settings) {
        reed_free(section->values);
    }
    REED_ARRAY_FREE(settings);
}

Section *settings_find(const Settings *settings, const ReedType *type) {
    REED_ARRAY_EACH(section, settings) {
        if (section->type == type) {
            return section;
        }
    }
    return NULL;
}

/// Finds a key of the top level, describing a section as if it were a field. Null when unknown.
static void *find_key(const Settings *settings, ReedString key, ReedField *field) {
    const Section *top = &settings->items[0];
    const ReedField *found = reed_type_find_field(top->type, key);
    if (found) {
        *field = *found;
        return (char *)top->values + found->offset;
    }

    for (uint32_t i = 1; i < settings->count; i++) {
        const ReedType *type = settings->items[i].type;
        if (reed_type_is_called(type, key)) {
            *field =
                (ReedField){type->name, .kind = REED_KIND_STRUCT, .type = type, .size = type->size};
            return settings->items[i].values;
        }
    }
    return NULL;
}

static void offer_fields(ReedSuggestion *suggestion, const ReedType *type, const char *prefix) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!reed_field_is_saved(&type->fields[i])) {
            continue;
        }

        ReedText key = {0};
        reed_text_format(&key, "%s%s%s", prefix, *prefix ? "." : "", type->fields[i].name);
        reed_suggestion_offer(suggestion, key.text);
        reed_text_free(&key);
    }
}

static void offer_keys(ReedSuggestion *suggestion, const Settings *settings, bool dotted) {
    offer_fields(suggestion, settings->items[0].type, "");
    for (uint32_t i = 1; i < settings->count; i++) {
        const ReedType *type = settings->items[i].type;
        if (dotted) {
            offer_fields(suggestion, type, type->name);
        } else {
            reed_suggestion_offer(suggestion, type->name);
        }
    }
}

static bool is_among(const ReedNameArray *names, ReedString key) {
    REED_ARRAY_EACH(name, names) {
        if (reed_string_loosely_like(key, reed_name_text(*name))) {
            return true;
        }
    }
    return false;
}

static void read_members(Settings *settings, const ReedNameArray *excused, ReedJsonReader *reader) {
    REED_ARRAY(const void *) seen = {0};

    for (ReedString key; reed_json_next_key(reader, &key);) {
        ReedField field;
        void *value = find_key(settings, key, &field);
        REED_ARRAY_EACH(earlier, &seen) {
            if (*earlier == value) {
                reed_json_report(reader, reader->key_offset, "\"%s\" is given twice; remove one",
                                 field.name);
                break;
            }
        }

        uint32_t format;
        if (value) {
            REED_ARRAY_PUSH(&seen, value);
            reed_json_read_field(reader, &field, value, NULL);
        } else if (reed_string_like(key, "format")) {
            reed_json_read_format(reader, REED_PROJECT_FORMAT, &format);
        } else if (is_among(excused, key)) {
            reed_json_skip(reader);
        } else {
            ReedSuggestion suggestion = {key};
            reed_suggestion_offer(&suggestion, "format");
            offer_keys(&suggestion, settings, false);
            reed_json_report(reader, reader->key_offset, "there is no setting \"%.*s\"%s",
                             REED_STRING_ARGS(key), reed_suggestion_hint(&suggestion));
            reed_json_skip(reader);
        }
    }
    REED_ARRAY_FREE(&seen);
}

bool settings_read(Settings *settings, const ReedNameArray *excused, const char *file,
                   ReedString bytes, ReedProblems *problems) {
    ReedJsonReader reader;
    reed_json_open(&reader, file, bytes, problems);
    if (reed_json_read_object(&reader, "a project file")) {
        read_members(settings, excused, &reader);
    }
    return reed_json_close(&reader);
}

/// Follows a key such as `render.exposure`. Null when there is no such setting.
static void *find_dotted_key(const Settings *settings, ReedString key, ReedField *field) {
    const char *end = key.text + key.length;
    ReedString part = {key.text, strcspn(key.text, ".=")};
    char *value = find_key(settings, part, field);

    while (value && part.text + part.length < end) {
        part.text += part.length + 1;
        part.length = strcspn(part.text, ".=");
        const ReedField *inner =
            field->kind == REED_KIND_STRUCT ? reed_type_find_field(field->type, part) : NULL;
        if (!inner) {
            return NULL;
        }
        *field = *inner;
        value += inner->offset;
    }
    return value;
}

static bool assign(const ReedField *field, void *value, const char *text, ReedError *error) {
    bool is_bare_text = field->kind == REED_KIND_NAME || field->kind == REED_KIND_ENUM ||
                        (field->kind == REED_KIND_COLOR && *text == '#');
    ReedJsonWriter quoted = {0};
    reed_json_write_string(&quoted, reed_string(text));

    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "",
                   is_bare_text && *text != '"' ? reed_text_string(&quoted.text)
                                                : reed_string(text),
                   &problems);
    reed_json_read_field(&reader, field, value, NULL);
    bool is_json = !reader.stopped && reed_json_offset(&reader) == reader.source.length;

    bool valid = reed_json_close(&reader);
    if (!valid && is_json) {
        reed_error_set(error, NULL, "%s", problems.list.items[0].error.message);
    } else if (!valid) {
        reed_error_set(error, NULL,
                       "\"%s\" cannot be \"%s\"; write values as in JSON: 1.5, true, [1, 2, 3]",
                       field->name, text);
    }

    reed_problems_free(&problems);
    reed_text_free(&quoted.text);
    return valid;
}

bool settings_assign(Settings *settings, const char *assignment, ReedError *error) {
    ReedString key = {assignment, strcspn(assignment, "=")};
    if (assignment[key.length] != '=') {
        return reed_error_set(error, NULL, "\"%s\" has no value; write KEY=VALUE", assignment);
    }

    ReedField field;
    void *value = find_dotted_key(settings, key, &field);
    if (!value) {
        ReedSuggestion suggestion = {key};
        offer_keys(&suggestion, settings, true);
        return reed_error_set(error, NULL, "there is no setting \"%.*s\"%s", REED_STRING_ARGS(key),
                              reed_suggestion_hint(&suggestion));
    }

    // A value can turn out wrong after part of it is read, as "1,5" does.
    void *copy = memcpy(reed_allocate(field.size), value, field.size);
    bool valid = assign(&field, copy, assignment + key.length + 1, error);
    if (valid) {
        memcpy(value, copy, field.size);
    }
    reed_free(copy);
    return valid;
}
