#include "saves.h"

#include "internal.h"

#include <reed/json_tree.h>
#include <reed/unicode.h>

#include <stdio.h>
#include <stdlib.h>

#define SAVE_FORMAT 1
#define SAVE_FOLDER "saves"
#define SAVE_SUFFIX ".json"
#define SAVE_NAME_LIMIT 100
#define SAVE_SIZE_LIMIT REED_MIB(256)
#define DAMAGED_COPY_LIMIT 100

/// A name that every system takes as one plain file's.
static bool is_safe_name(ReedString name) {
    for (size_t i = 0; i < name.length; i++) {
        if ((unsigned char)name.text[i] < ' ' || strchr("/\\:*?\"<>|", name.text[i])) {
            return false;
        }
    }
    return name.length > 0 && name.length <= SAVE_NAME_LIMIT && name.text[0] != '.' &&
           reed_utf8_valid_length(name) == name.length;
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

/// A call on the save folder. Its answer is text, which a recording keeps.
typedef struct Errand {
    const char *verb;
    void (*run)(const struct Errand *errand, ReedText *answer, ReedError *error);
    ReedString name;
    ReedString contents;
    ReedPath path;
} Errand;

/// An answer that starts with this is an error's message.
#define FAILED '!'

/// The answer lasts until the next. It is empty after an error.
static ReedString run_errand(ReedScript *script, Errand *errand, ReedError *error) {
    if (errand->name.text && !find_path(script, errand->name, &errand->path, error)) {
        return reed_string("");
    }

    char question[SAVE_NAME_LIMIT + 32];
    snprintf(question, sizeof question, "save.%s %s", errand->verb,
             errand->name.text ? errand->name.text : "");

    ReedText *reply = &script->reply;
    ReedString known;
    ReedError cause = {0};
    reply->length = 0;
    if (reed_answers_recall(script->desc.answers, question, &known)) {
        reed_text_append(reply, known);
    } else {
        errand->run(errand, reply, &cause);
    }
    if (cause.message[0] != '\0') {
        reply->length = 0;
        reed_text_format(reply, "%c%s: %s", FAILED, reed_path_name(errand->path.text),
                         cause.message);
    }

    ReedString answer = reed_text_string(reply);
    reed_answers_note(script->desc.answers, question, answer);
    if (answer.text[0] == FAILED) {
        reed_error_set(error, NULL, "%s", answer.text + 1);
        return reed_string("");
    }
    return answer;
}

static void write_file(const Errand *errand, ReedText *answer, ReedError *error) {
    (void)error;
    ReedError cause;
    if (reed_file_write(errand->path.text, errand->contents, &cause)) {
        reed_text_add(answer, "written");
    } else {
        reed_log_error(REED_LOG_ERROR, "save", &cause);
    }
}

void save_write(ReedScript *script, ReedString name, ReedJsonText value, uint32_t version,
                bool *saved, ReedError *error) {
    if (!value) {
        reed_error_set(error, NULL, "there is no value to save; to remove a save, delete it");
        return;
    }

    ReedText text = {0};
    reed_text_format(&text, "{\"format\": %d, \"version\": %u, \"value\": ", SAVE_FORMAT, version);
    reed_text_add(&text, value);
    reed_text_add(&text, "}\n");

    Errand errand = {"write", write_file, name, reed_text_string(&text)};
    *saved = run_errand(script, &errand, error).length > 0;
    reed_text_free(&text);
}

/// The game will soon write a new save over this one, which someone may yet be able to mend.
static void keep_aside(const char *path, ReedError *cause) {
    for (int number = 1; number <= DAMAGED_COPY_LIMIT; number++) {
        char copy[REED_PATH_CAPACITY + 32];
        snprintf(copy, sizeof copy, "%s.damaged-%d", path, number);
        if (reed_file_move(path, copy, NULL)) {
            size_t length = strlen(cause->message);
            snprintf(cause->message + length, sizeof cause->message - length,
                     "; the save is kept as %.200s", reed_path_name(copy));
            break;
        }
    }
    reed_log_error(REED_LOG_WARNING, "save", cause);
}

/// In any letter case, as in the other files that people edit.
static const ReedJsonValue *member_of(const ReedJsonValue *save, const char *key) {
    for (uint32_t i = 0; save && save->kind == REED_JSON_OBJECT && i < save->count; i++) {
        if (reed_string_like(reed_string(save->items[i].key), key)) {
            return &save->items[i];
        }
    }
    return NULL;
}

/// Null when the file is damaged or, which fills `error`, too new.
static const ReedJsonValue *parse_save(const char *path, ReedString bytes, ReedArena *arena,
                                       ReedError *error) {
    ReedError cause;
    const ReedJsonValue *save = reed_json_parse(path, bytes, arena, &cause);
    double format = reed_json_number_or(member_of(save, "format"), 0);
    if (format > SAVE_FORMAT) {
        reed_error_set(error, path, "the save was written by a newer version of the engine");
        return NULL;
    }
    if (format == SAVE_FORMAT && member_of(save, "value")) {
        return save;
    }

    if (save) {
        reed_error_set(&cause, path, "this is not a saved game");
    }
    keep_aside(path, &cause);
    return NULL;
}

/// Answers with the version, a space and the value.
static void read_file(const Errand *errand, ReedText *answer, ReedError *error) {
    const char *path = errand->path.text;
    ReedBytes bytes;
    if (reed_file_info(path).kind == REED_FILE_MISSING ||
        !reed_file_read(path, SAVE_SIZE_LIMIT, &bytes, error)) {
        return;
    }

    ReedArena arena = {0};
    const ReedJsonValue *save = parse_save(path, reed_bytes_string(bytes), &arena, error);
    if (save) {
        double version = reed_json_number_or(member_of(save, "version"), 1);
        ReedJsonWriter writer = {.keeps_reals = true};
        reed_json_write_tree(&writer, member_of(save, "value"));
        reed_text_format(answer, "%u ", (uint32_t)REED_CLAMP(version, 0, UINT32_MAX));
        reed_text_append(answer, reed_text_string(&writer.text));
        reed_text_free(&writer.text);
    }
    reed_arena_free(&arena);
    reed_free(bytes.data);
}

ReedJsonText save_read(ReedScript *script, ReedString name, uint32_t *version, ReedError *error) {
    char *value;
    ReedString answer = run_errand(script, &(Errand){"read", read_file, name}, error);
    *version = (uint32_t)strtoul(answer.text, &value, 10);
    return *value == ' ' ? value + 1 : NULL;
}

static void find_file(const Errand *errand, ReedText *answer, ReedError *error) {
    (void)error;
    reed_text_add(answer, reed_file_info(errand->path.text).kind == REED_FILE_REGULAR ? "yes" : "");
}

void save_exists(ReedScript *script, ReedString name, bool *exists, ReedError *error) {
    *exists = run_errand(script, &(Errand){"exists", find_file, name}, error).length > 0;
}

static void remove_file(const Errand *errand, ReedText *answer, ReedError *error) {
    (void)answer;
    if (reed_file_info(errand->path.text).kind == REED_FILE_REGULAR) {
        reed_file_remove(errand->path.text, error);
    }
}

void save_delete(ReedScript *script, ReedString name, ReedError *error) {
    run_errand(script, &(Errand){"delete", remove_file, name}, error);
}

static void note_save(void *answer, const char *path) {
    if (reed_path_has_suffix(path, SAVE_SUFFIX) && !strchr(path, '/')) {
        reed_text_format(answer, "/%.*s", (int)(strlen(path) - strlen(SAVE_SUFFIX)), path);
    }
}

/// Answers with a slash before each name.
static void list_files(const Errand *errand, ReedText *answer, ReedError *error) {
    (void)error;
    reed_folder_walk(errand->path.text, note_save, answer);
}

void save_list(ReedScript *script, ReedNameArray *names) {
    if (!script->desc.save_folder) {
        return;
    }

    Errand errand = {"list", list_files,
                     .path = reed_path_join(script->desc.save_folder, SAVE_FOLDER)};
    for (const char *at = run_errand(script, &errand, NULL).text; *at++ != '\0';) {
        ReedString name = {at, strcspn(at, "/")};
        REED_ARRAY_PUSH(names, reed_name_intern(name));
        at += name.length;
    }
}
