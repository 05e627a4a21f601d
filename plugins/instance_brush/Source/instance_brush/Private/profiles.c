// The files that keep the brush's settings.
#include "state.h"

#include <reed/json_reflect.h>

#define PROFILE_SIZE_LIMIT REED_MIB(1)

static void read_profile(ReedJsonReader *reader, const ReedHost *host,
                         ReedBrushSettings *settings) {
    if (!reed_json_read_object(reader, "the profile")) {
        return;
    }

    uint32_t format;
    for (ReedString key; reed_json_next_key(reader, &key);) {
        if (reed_string_like(key, "format")) {
            reed_json_read_format(reader, REED_BRUSH_FORMAT, &format);
        } else if (reed_string_like(key, "brush")) {
            settings_read(reader, host, settings);
        } else {
            reed_json_report(reader, reader->key_offset,
                             "a profile has \"format\" and \"brush\", and no \"%.*s\"",
                             REED_STRING_ARGS(key));
            reed_json_skip(reader);
        }
    }
}

static bool read_file(const ReedHost *host, const ReedProject *project, const char *path,
                      ReedBrushSettings *settings, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_project_read(project, path, PROFILE_SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return false;
    }

    ReedJsonReader reader;
    *settings = settings_default();
    reed_json_open(&reader, path, reed_bytes_string(bytes), problems);
    read_profile(&reader, host, settings);

    bool is_sound = reed_json_close(&reader);
    reed_free(bytes.data);
    return is_sound;
}

static bool load(const Brush *brush, const char *path, ReedBrushSettings *settings,
                 ReedError *error) {
    ReedProblems problems = {0};
    bool is_sound = read_file(reed_editor_host(brush->editor), reed_editor_project(brush->editor),
                              path, settings, &problems);
    if (!is_sound && error) {
        *error = problems.list.items[0].error;
    }
    reed_problems_free(&problems);
    return is_sound;
}

static void check_named_file(const ReedProject *project, const char *path, ReedName named,
                             ReedProblems *problems) {
    ReedPath found;
    ReedError error;
    if (named.id != 0 && !reed_project_resolve(project, reed_name_text(named), &found, &error)) {
        reed_error_set(&error, path, "cannot load \"%s\": %s", reed_name_text(named),
                       error.message);
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
}

static void check_profile(const ReedHost *host, const ReedProject *project, const char *path,
                          ReedProblems *problems) {
    ReedBrushSettings settings;
    if (!read_file(host, project, path, &settings, problems)) {
        return;
    }

    uint32_t count;
    const ReedBrushModifier *chain = reed_list_items(settings.modifiers, sizeof *chain, &count);
    check_named_file(project, path, settings.mask, problems);
    for (uint32_t i = 0; i < count; i++) {
        check_named_file(project, path, chain[i].file, problems);
    }
}

const ReedFileChecker profile_checker = {REED_BRUSH_SUFFIX, check_profile};

bool settings_load(Brush *brush, const char *path, ReedError *error) {
    ReedBrushSettings settings;
    bool is_loaded = load(brush, path, &settings, error);
    brush->settings = is_loaded ? settings : brush->settings;
    return is_loaded;
}

bool settings_save(const Brush *brush, const char *path, ReedError *error) {
    ReedPath target;
    if (!reed_project_locate(reed_editor_project(brush->editor), path, &target, error)) {
        return false;
    }

    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "format");
    reed_json_write_number(&writer, REED_BRUSH_FORMAT);
    reed_json_write_key(&writer, "brush");
    reed_json_write_struct(&writer, REED_TYPE(ReedBrushSettings), &brush->settings, NULL, NULL);
    reed_json_end_object(&writer);

    bool is_written = reed_file_write(target.text, reed_text_string(&writer.text), error);
    reed_text_free(&writer.text);
    return is_written;
}

bool path_for_name(const char *folder, const char *name, const char *suffix, ReedName *path,
                   ReedError *error) {
    ReedPath plain = reed_path_normalize(name);
    if (*plain.text == '.' || *plain.text == '/' || strstr(plain.text, "/.") ||
        strpbrk(name, ":*?\"<>|\n\r\t")) {
        return reed_error_set(error, NULL, "\"%.100s\" cannot be the name of a file in %s/", name,
                              folder);
    }

    ReedText text = {0};
    reed_text_format(&text, "%s/%s%s", folder, plain.text, suffix);
    *path = reed_name(text.text);
    reed_text_free(&text);
    return true;
}

bool reed_brush_load_profile(ReedEditor *editor, const char *name, ReedError *error) {
    ReedName path = {0};
    return path_for_name(REED_BRUSH_FOLDER, name, REED_BRUSH_SUFFIX, &path, error) &&
           settings_load(brush_of(editor), reed_name_text(path), error);
}

bool reed_brush_save_profile(ReedEditor *editor, const char *name, ReedError *error) {
    ReedName path = {0};
    if (!path_for_name(REED_BRUSH_FOLDER, name, REED_BRUSH_SUFFIX, &path, error)) {
        return false;
    }

    // One that cannot be read may be of a later version, or someone's work with one slip in it.
    const char *text = reed_name_text(path);
    ReedPath found;
    ReedBrushSettings old;
    ReedError cause;
    if (reed_project_resolve(reed_editor_project(editor), text, &found, NULL) &&
        !load(brush_of(editor), text, &old, &cause)) {
        return reed_error_set(error, text, "not replaced, since it cannot be read: %s",
                              cause.message);
    }
    return settings_save(brush_of(editor), text, error);
}

static void note_profile(void *user, const char *path) {
    if (reed_path_has_suffix(path, REED_BRUSH_SUFFIX)) {
        const char *name = strchr(path, '/') + 1;
        REED_ARRAY_PUSH(
            (ReedNameArray *)user,
            reed_name_intern((ReedString){name, strlen(name) - strlen(REED_BRUSH_SUFFIX)}));
    }
}

void reed_brush_profiles(ReedEditor *editor, ReedNameArray *names) {
    reed_project_walk(reed_editor_project(editor), REED_BRUSH_FOLDER, note_profile, names);
}
