/// settings.json: `format`, and the objects `window`, `render`, `bindings` and `game`.
#include "settings_internal.h"

#include <reed/json_reflect.h>

#include <stdio.h>

#define SIZE_LIMIT REED_MIB(32)
#define SET_ASIDE_LIMIT 1000

/// A binding's list of controls, under the name of its action.
static ReedField controls_field(ReedName action) {
    ReedField field = *reed_type_find_field(REED_TYPE(ReedActionBinding), reed_string("controls"));
    field.name = reed_name_text(action);
    return field;
}

static void reject_key(ReedJsonReader *reader, ReedString key) {
    reed_json_report(reader, reader->key_offset, "there is no setting \"%.*s\"",
                     REED_STRING_ARGS(key));
    reed_json_skip(reader);
}

static void read_window_member(ReedPlayerSettings *settings, ReedJsonReader *reader,
                               ReedString key) {
    const ReedField *field = reed_type_find_field(REED_TYPE(ReedWindowSettings), key);
    if (!field) {
        reject_key(reader, key);
    } else if (reed_json_read_field(reader, field, (char *)&settings->display + field->offset,
                                    NULL)) {
        settings_choose_field(settings, field);
    }
}

static void read_render_member(ReedPlayerSettings *settings, ReedJsonReader *reader,
                               ReedString key) {
    const ReedField *field =
        settings->render ? reed_type_find_field(settings->render_type, key) : NULL;
    if (field) {
        reed_json_read_field(reader, field, settings->render + field->offset, NULL);
    } else {
        reject_key(reader, key);
    }
}

static void read_binding(ReedPlayerSettings *settings, ReedJsonReader *reader, ReedString key) {
    ReedActionBinding binding = {reed_name_intern(key)};
    ReedField field = controls_field(binding.name);
    if (reed_json_read_field(reader, &field, &binding.controls, NULL)) {
        action_choose(settings->input, binding);
    }
}

static void read_game_value(ReedPlayerSettings *settings, ReedJsonReader *reader, ReedString key) {
    ReedArena arena = {0};
    const char *name = reed_arena_string(&arena, key);
    const ReedJsonValue *value = reed_json_read_tree(reader, &arena);

    ReedError error;
    if (value && !game_values_store(settings, name, value, &error)) {
        reed_json_report(reader, value->offset, "%s", error.message);
    }
    reed_arena_free(&arena);
}

static void read_section(ReedPlayerSettings *settings, ReedJsonReader *reader, ReedString name) {
    static const struct {
        const char *name;
        void (*read_member)(ReedPlayerSettings *, ReedJsonReader *, ReedString);
    } sections[] = {
        {"window", read_window_member},
        {"render", read_render_member},
        {"bindings", read_binding},
        {"game", read_game_value},
    };

    size_t index = 0;
    while (index < REED_COUNT(sections) && !reed_string_like(name, sections[index].name)) {
        index++;
    }
    if (index == REED_COUNT(sections)) {
        reject_key(reader, name);
    } else if (reed_json_read_object(reader, sections[index].name)) {
        for (ReedString key; reed_json_next_key(reader, &key);) {
            sections[index].read_member(settings, reader, key);
        }
    }
}

/// Takes in all that is sound, even when the rest is not.
static bool read_file(ReedPlayerSettings *settings, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_file_read(settings->path.text, SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return false;
    }

    ReedJsonReader reader;
    reed_json_open(&reader, settings->path.text, reed_bytes_string(bytes), problems);
    bool is_object = reed_json_read_object(&reader, "a settings file");
    for (ReedString key; is_object && reed_json_next_key(&reader, &key);) {
        uint32_t format;
        if (reed_string_like(key, "format")) {
            reed_json_read_format(&reader, REED_SETTINGS_FORMAT, &format);
        } else {
            read_section(settings, &reader, key);
        }
    }

    bool sound = reed_json_close(&reader);
    reed_free(bytes.data);
    return sound;
}

/// Renames the file, to a name that no earlier damaged one has.
static bool set_aside(const char *path, ReedPath *kept, ReedError *error) {
    for (uint32_t number = 1; number <= SET_ASIDE_LIMIT; number++) {
        char name[64];
        snprintf(name, sizeof name, "settings.damaged-%u.json", number);
        *kept = reed_path_join(reed_path_parent(path).text, name);
        if (reed_file_info(kept->text).kind == REED_FILE_MISSING) {
            break;
        }
    }
    return reed_file_move(path, kept->text, error);
}

void settings_file_load(ReedPlayerSettings *settings) {
    ReedProblems problems = {0};
    if (reed_file_info(settings->path.text).kind == REED_FILE_MISSING ||
        read_file(settings, &problems)) {
        reed_problems_free(&problems);
        return;
    }

    // The game starts regardless, so these are no errors.
    REED_ARRAY_EACH(problem, &problems.list) {
        reed_log_error(REED_LOG_WARNING, "input", &problem->error);
    }
    reed_problems_free(&problems);

    ReedPath kept;
    ReedError error;
    settings->read_only = !set_aside(settings->path.text, &kept, &error);
    if (settings->read_only) {
        reed_log_error(REED_LOG_WARNING, "input", &error);
        return;
    }
    reed_log(REED_LOG_WARNING, "input",
             "some settings are back at their defaults; the file is kept as %s", kept.text);
    settings_file_write(settings);
}

static void write_window(const ReedPlayerSettings *settings, ReedJsonWriter *writer) {
    const ReedType *type = REED_TYPE(ReedWindowSettings);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        if (settings->chosen_fields >> i & 1) {
            reed_json_write_key(writer, field->name);
            reed_json_write_field(writer, field, (const char *)&settings->display + field->offset,
                                  NULL, NULL);
        }
    }
}

static void write_render(const ReedPlayerSettings *settings, ReedJsonWriter *writer) {
    for (uint32_t i = 0; i < settings->render_type->field_count; i++) {
        const ReedField *field = &settings->render_type->fields[i];
        if (!reed_field_is_unset(field, settings->render + field->offset)) {
            reed_json_write_key(writer, field->name);
            reed_json_write_field(writer, field, settings->render + field->offset, NULL, NULL);
        }
    }
}

static void write_bindings(const ReedPlayerSettings *settings, ReedJsonWriter *writer) {
    REED_ARRAY_EACH(binding, &settings->input->chosen) {
        ReedField field = controls_field(binding->name);
        reed_json_write_key(writer, field.name);
        reed_json_write_field(writer, &field, &binding->controls, NULL, NULL);
    }
}

static void write_game_values(const ReedPlayerSettings *settings, ReedJsonWriter *writer) {
    REED_ARRAY_EACH(value, &settings->values) {
        reed_json_write_key(writer, value->name);
        reed_json_write_text(writer, value->json);
    }
}

static void write_section(const ReedPlayerSettings *settings, ReedJsonWriter *writer,
                          const char *name,
                          void (*write_members)(const ReedPlayerSettings *, ReedJsonWriter *)) {
    reed_json_write_key(writer, name);
    reed_json_begin_object(writer);
    write_members(settings, writer);
    reed_json_end_object(writer);
}

bool settings_file_write(const ReedPlayerSettings *settings) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "format");
    reed_json_write_number(&writer, REED_SETTINGS_FORMAT);
    write_section(settings, &writer, "window", write_window);
    if (settings->render) {
        write_section(settings, &writer, "render", write_render);
    }
    write_section(settings, &writer, "bindings", write_bindings);
    write_section(settings, &writer, "game", write_game_values);
    reed_json_end_object(&writer);

    ReedError error;
    bool written =
        settings->read_only
            ? reed_error_set(&error, settings->path.text,
                             "the settings are not saved; mend or remove this file")
            : reed_file_write(settings->path.text, reed_text_string(&writer.text), &error);
    if (!written) {
        reed_log_error(REED_LOG_WARNING, "input", &error);
    }
    reed_text_free(&writer.text);
    return written;
}
