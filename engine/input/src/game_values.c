// The settings that a game defines for itself.
#include "settings_internal.h"

#include <reed/unicode.h>

#define VALUE_COUNT_LIMIT 1024
#define VALUE_NAME_LIMIT 256
#define VALUE_TEXT_LIMIT 4096

void game_values_forget(ReedPlayerSettings *settings) {
    REED_ARRAY_EACH(value, &settings->values) {
        reed_free(value->name);
        reed_free(value->json);
    }
    REED_ARRAY_FREE(&settings->values);
}

static void snapshot_string(char **string, ReedSnapshot *snapshot) {
    size_t size = reed_snapshot_number(snapshot, *string ? strlen(*string) + 1 : 0);
    *string = *string ? *string : reed_allocate(size);
    reed_snapshot_bytes(snapshot, *string, size);
}

void game_values_snapshot(ReedPlayerSettings *settings, ReedSnapshot *snapshot) {
    if (snapshot->is_restoring) {
        game_values_forget(settings);
    }

    uint64_t count = reed_snapshot_number(snapshot, settings->values.count);
    REED_ARRAY_EXTEND(&settings->values, count);
    REED_ARRAY_EACH(value, &settings->values) {
        snapshot_string(&value->name, snapshot);
        snapshot_string(&value->json, snapshot);
    }
}

static bool check_name(const char *name, ReedError *error) {
    static const char *const built_in[] = {"fullscreen", "resolution", "vsync",
                                           "frame_cap",  "quality",    "render"};
    ReedString text = reed_string(name);
    for (size_t i = 0; i < REED_COUNT(built_in); i++) {
        if (reed_string_like(text, built_in[i])) {
            return reed_error_set(error, NULL,
                                  "\"%s\" is built in; read and assign reed.settings.%s", name,
                                  built_in[i]);
        }
    }

    return (text.length > 0 && text.length <= VALUE_NAME_LIMIT &&
            reed_utf8_valid_length(text) == text.length) ||
           reed_error_set(error, NULL, "a setting's name is 1 to %d bytes of UTF-8",
                          VALUE_NAME_LIMIT);
}

static bool check_value(const char *name, const ReedJsonValue *value, ReedError *error) {
    if (value->kind == REED_JSON_STRING && value->string.length > VALUE_TEXT_LIMIT) {
        return reed_error_set(error, NULL, "the setting \"%s\" has %zu bytes, and the limit is %d",
                              name, value->string.length, VALUE_TEXT_LIMIT);
    }
    return value->kind == REED_JSON_BOOL || value->kind == REED_JSON_STRING ||
           (value->kind == REED_JSON_NUMBER && isfinite(value->number)) ||
           reed_error_set(error, NULL,
                          "the setting \"%s\" must be a boolean, a number or a string; numbers "
                          "must be finite and below 2^53",
                          name);
}

/// Sets `place` to where the value is, or to where it would go.
static GameValue *find_value(const ReedPlayerSettings *settings, const char *name,
                             uint32_t *place) {
    int order = 1;
    for (*place = 0; *place < settings->values.count; ++*place) {
        order = strcmp(name, settings->values.items[*place].name);
        if (order <= 0) {
            break;
        }
    }
    return order == 0 ? &settings->values.items[*place] : NULL;
}

static void remove_value(ReedPlayerSettings *settings, const char *name) {
    uint32_t place;
    GameValue *value = find_value(settings, name, &place);
    if (value) {
        reed_free(value->name);
        reed_free(value->json);
        memmove(value, value + 1, (--settings->values.count - place) * sizeof *value);
        settings->revision++;
    }
}

/// Null when there is no room for another.
static GameValue *find_or_add_value(ReedPlayerSettings *settings, const char *name) {
    uint32_t place;
    GameValue *value = find_value(settings, name, &place);
    if (value || settings->values.count == VALUE_COUNT_LIMIT) {
        return value;
    }

    REED_ARRAY_PUSH(&settings->values, (GameValue){0});
    value = &settings->values.items[place];
    memmove(value + 1, value, (settings->values.count - 1 - place) * sizeof *value);
    *value = (GameValue){reed_duplicate(reed_string(name))};
    return value;
}

bool game_values_store(ReedPlayerSettings *settings, const char *name, const ReedJsonValue *value,
                       ReedError *error) {
    if (!check_name(name, error)) {
        return false;
    }
    if (!value || value->kind == REED_JSON_NULL) {
        remove_value(settings, name);
        return true;
    }
    if (!check_value(name, value, error)) {
        return false;
    }

    GameValue *stored = find_or_add_value(settings, name);
    if (!stored) {
        return reed_error_set(error, NULL, "a game has at most %d settings of its own",
                              VALUE_COUNT_LIMIT);
    }

    ReedJsonWriter writer = {0};
    reed_json_write_tree(&writer, value);
    writer.text.text[strcspn(writer.text.text, "\n")] = '\0';
    settings->revision += !stored->json || strcmp(stored->json, writer.text.text) != 0;
    reed_free(stored->json);
    stored->json = writer.text.text;
    return true;
}

void reed_settings_set(ReedPlayerSettings *settings, const char *name, ReedJsonText value,
                       ReedError *error) {
    ReedArena arena = {0};
    const ReedJsonValue *tree =
        reed_json_parse("", reed_string(value ? value : "null"), &arena, error);
    if (tree) {
        game_values_store(settings, name, tree, error);
    }
    reed_arena_free(&arena);
}

static ReedJsonKind kind_of(const char *json) {
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", reed_string(json), &problems);
    ReedJsonKind kind = reed_json_peek(&reader);
    reed_json_skip(&reader);
    reed_json_close(&reader);
    reed_problems_free(&problems);
    return kind;
}

ReedJsonText reed_settings_get(const ReedPlayerSettings *settings, const char *name,
                               ReedJsonText fallback, ReedError *error) {
    uint32_t place;
    const GameValue *value = check_name(name, error) ? find_value(settings, name, &place) : NULL;
    return value && (!fallback || kind_of(value->json) == kind_of(fallback)) ? value->json
                                                                             : fallback;
}
