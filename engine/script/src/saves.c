#include "saves.h"

#include "internal.h"

#include <reed/json_tree.h>
#include <reed/unicode.h>

#include <stdio.h>

#define SAVE_FORMAT 1
#define SAVE_FOLDER "saves"
#define SAVE_SUFFIX ".json"
#define SAVE_NAME_LIMIT 100
#define SAVE_SIZE_LIMIT REED_MIB(256)
#define DAMAGED_COPY_LIMIT 100

/// A name that every system takes as one plain file's.
static bool is_safe_name(ReedString name) {
    for (size_t i = 0, length; i < name.length; i += length) {
        length = reed_utf8_length((ReedString){name.text + i, name.length - i});
        if (length == 0 || (unsigned char)name.text[i] < ' ' ||
            strchr("/\\:*?\"<>|", name.text[i])) {
            return false;
        }
    }
    return name.length > 0 && name.length <= SAVE_NAME_LIMIT && name.text[0] != '.';
}

static bool find_path(const ReedScript *script, ReedString name, ReedPath *path, ReedError *error) {
    if (!script->desc.save_folder) {
        return reed_error_set(error, NULL, "this run has no save folder");
    }
    if (!is_safe_name(name)) {
        return reed_error_set(
            error, NULL,
            "\"%.100s\" cannot name a save: use 1 to %d bytes of text, with no dot "
            "first and none of / \\ : * ? \" < > |",
            name.text, SAVE_NAME_LIMIT);
    }

    char file[SAVE_NAME_LIMIT + sizeof(SAVE_FOLDER "/" SAVE_SUFFIX)];
    snprintf(file, sizeof file, SAVE_FOLDER "/%s" SAVE_SUFFIX, name.text);
    *path = reed_path_join(script->desc.save_folder, file);
    return true;
}

void save_write(ReedScript *script, ReedString name, ReedJsonText value, uint32_t version,
                bool *saved, ReedError *error) {
    ReedPath path;
    if (!find_path(script, name, &path, error)) {
        return;
    }
    if (!value) {
        reed_error_set(error, NULL, "there is no value to save; to remove a save, delete it");
        return;
    }

    ReedText text = {0};
    reed_text_format(&text, "{\"format\": %d, \"version\": %u, \"value\": ", SAVE_FORMAT, version);
    reed_text_add(&text, value);
    reed_text_add(&text, "}\n");

    ReedError cause;
    *saved = reed_file_write(path.text, reed_text_string(&text), &cause);
    if (!*saved) {
        reed_log_error(REED_LOG_ERROR, "save", &cause);
    }
    reed_text_free(&text);
}

/// The game will soon write a new save over this one, which someone may yet be able to mend.
static void keep_aside(const char *path, ReedString bytes, ReedError *cause) {
    for (int number = 1; number <= DAMAGED_COPY_LIMIT; number++) {
        char copy[REED_PATH_CAPACITY + 32];
        snprintf(copy, sizeof copy, "%s.damaged-%d", path, number);
        if (reed_file_info(copy).kind == REED_FILE_MISSING && reed_file_write(copy, bytes, NULL)) {
            size_t length = strlen(cause->message);
            snprintf(cause->message + length, sizeof cause->message - length,
                     "; the save is kept as %.200s", reed_path_name(copy));
            reed_file_remove(path, NULL);
            break;
        }
    }
    reed_log_error(REED_LOG_WARNING, "save", cause);
}

/// Null when the file is damaged or, which fills `error`, too new.
static const ReedJsonValue *parse_save(const char *path, ReedString bytes, ReedArena *arena,
                                       ReedError *error) {
    ReedError cause;
    const ReedJsonValue *save = reed_json_parse(path, bytes, arena, &cause);
    double format = reed_json_number_or(reed_json_member(save, "format"), 0);
    if (format > SAVE_FORMAT) {
        reed_error_set(error, path, "the save was written by a newer version of the engine");
        return NULL;
    }
    if (format == SAVE_FORMAT && reed_json_member(save, "value")) {
        return save;
    }

    if (save) {
        reed_error_set(&cause, path, "this is not a saved game");
    }
    keep_aside(path, bytes, &cause);
    return NULL;
}

ReedJsonText save_read(ReedScript *script, ReedString name, uint32_t *version, ReedError *error) {
    ReedPath path;
    ReedBytes bytes;
    if (!find_path(script, name, &path, error) ||
        reed_file_info(path.text).kind == REED_FILE_MISSING ||
        !reed_file_read(path.text, SAVE_SIZE_LIMIT, &bytes, error)) {
        return NULL;
    }

    ReedArena arena = {0};
    ReedJsonWriter writer = {.keeps_reals = true};
    const ReedJsonValue *save = parse_save(path.text, reed_bytes_string(bytes), &arena, error);
    if (save) {
        double number = reed_json_number_or(reed_json_member(save, "version"), 1);
        *version = (uint32_t)REED_CLAMP(number, 0, UINT32_MAX);
        reed_json_write_tree(&writer, reed_json_member(save, "value"));
    }
    reed_arena_free(&arena);
    reed_free(bytes.data);

    reed_text_free(&script->reply);
    script->reply = writer.text;
    return script->reply.text;
}

void save_exists(ReedScript *script, ReedString name, bool *exists, ReedError *error) {
    ReedPath path;
    *exists = find_path(script, name, &path, error) &&
              reed_file_info(path.text).kind == REED_FILE_REGULAR;
}

void save_delete(ReedScript *script, ReedString name, ReedError *error) {
    ReedPath path;
    if (find_path(script, name, &path, error) &&
        reed_file_info(path.text).kind == REED_FILE_REGULAR) {
        reed_file_remove(path.text, error);
    }
}

static void note_save(void *user, const char *path) {
    SaveNames *names = user;
    if (reed_path_has_suffix(path, SAVE_SUFFIX) && !strchr(path, '/')) {
        ReedName name = reed_name_intern((ReedString){path, strlen(path) - strlen(SAVE_SUFFIX)});
        REED_ARRAY_PUSH(names, name);
    }
}

void save_list(ReedScript *script, SaveNames *names) {
    if (script->desc.save_folder) {
        reed_folder_walk(reed_path_join(script->desc.save_folder, SAVE_FOLDER).text, note_save,
                         names);
    }
}
