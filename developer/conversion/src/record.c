// The file in which a project keeps what an import last wrote.
#include "import.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define RECORD_FORMAT 1
#define HEXADECIMAL 16

void record_add(Record *record, Recorded file) {
    REED_ARRAY_PUSH(&record->files, file);
    reed_map_set(&record->places, key_of(file.path), record->files.count);
}

const Recorded *record_find(const Record *record, const char *path) {
    uint64_t place = reed_map_get(&record->places, key_of(path));
    return place ? &record->files.items[place - 1] : NULL;
}

void record_free(Record *record) {
    REED_ARRAY_FREE(&record->files);
    reed_map_free(&record->places);
}

static bool take_record(Record *record, const Value *root, const char *path, ReedError *error) {
    if (reed_json_number_or(reed_json_member(root, "format"), 0) > RECORD_FORMAT) {
        return reed_error_set(error, path, "a newer Reed made this import; update Reed");
    }

    const Value *files = reed_json_member(root, "files");
    if (!value_is(files, REED_JSON_OBJECT)) {
        return reed_error_set(error, path, "it lists no \"files\"");
    }

    record->source = reed_json_string_or(reed_json_member(root, "source"), "");
    record->origin = reed_json_string_or(reed_json_member(root, "origin"), NULL);
    record->memory = reed_json_member(root, "memory");
    const Value *documents = reed_json_member(root, "documents");
    VALUE_EACH(file, files) {
        uint64_t hash = strtoull(reed_json_string_or(file, ""), NULL, HEXADECIMAL);
        const Value *contents =
            file_kind_of(file->key) == FILE_WHOLE ? NULL : reed_json_member(documents, file->key);
        record_add(record, (Recorded){file->key, hash,
                                      value_is(contents, REED_JSON_OBJECT) ? contents : NULL});
    }
    return true;
}

bool record_read(ReedImport *import) {
    const char *path = import->record_path;
    ReedPath found;
    if (!reed_project_resolve(import->job.project, path, &found, NULL)) {
        return true;
    }

    ReedError error;
    ReedBytes bytes = {0};
    const Value *root =
        reed_project_read(import->job.project, path, REED_JSON_SIZE_LIMIT, &bytes, &error)
            ? reed_json_parse(path, reed_bytes_string(bytes), &import->arena, &error)
            : NULL;
    reed_free(bytes.data);
    if (root && take_record(&import->last, root, path, &error)) {
        return true;
    }

    size_t length = strlen(error.message);
    bool is_question = length > 0 && error.message[length - 1] == '?';
    snprintf(error.message + length, sizeof error.message - length,
             "%s this file an import cannot tell your changes from its own, so restore it, "
             "or delete it and import with \"replace\"",
             is_question ? " Without" : "; without");
    return import_fail(import, &error);
}

static void write_on_one_line(ReedJsonWriter *writer, const Value *value) {
    ReedJsonWriter line = {0};
    reed_json_begin_inline_array(&line);
    reed_json_write_tree(&line, value);
    reed_json_end_array(&line);

    *strrchr(line.text.text, ']') = '\0';
    reed_json_write_text(writer, line.text.text + 1);
    reed_text_free(&line.text);
}

/// Spreads the outer `depth` levels over lines, which gives an entity a line to itself.
static void write_briefly(ReedJsonWriter *writer, const Value *value, uint32_t depth) {
    bool is_object = value->kind == REED_JSON_OBJECT;
    if (depth == 0 || value->count == 0) {
        write_on_one_line(writer, value);
        return;
    }

    (is_object ? reed_json_begin_object : reed_json_begin_array)(writer);
    VALUE_EACH(item, value) {
        if (is_object) {
            reed_json_write_key(writer, item->key);
        }
        write_briefly(writer, item, depth - 1);
    }
    (is_object ? reed_json_end_object : reed_json_end_array)(writer);
}

ReedText record_write(const Record *record) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "format");
    reed_json_write_number(&writer, RECORD_FORMAT);
    reed_json_write_key(&writer, "source");
    reed_json_write_string(&writer, reed_string(record->source));
    if (record->origin) {
        reed_json_write_key(&writer, "origin");
        reed_json_write_string(&writer, reed_string(record->origin));
    }

    reed_json_write_key(&writer, "files");
    reed_json_begin_object(&writer);
    REED_ARRAY_EACH(file, &record->files) {
        char hash[32];
        snprintf(hash, sizeof hash, "%016" PRIx64, file->hash);
        reed_json_write_key(&writer, file->path);
        reed_json_write_string(&writer, reed_string(hash));
    }
    reed_json_end_object(&writer);

    reed_json_write_key(&writer, "documents");
    reed_json_begin_object(&writer);
    REED_ARRAY_EACH(file, &record->files) {
        if (file->contents) {
            reed_json_write_key(&writer, file->path);
            write_briefly(&writer, file->contents, 2);
        }
    }
    reed_json_end_object(&writer);

    if (record->memory) {
        reed_json_write_key(&writer, "memory");
        write_briefly(&writer, record->memory, 2);
    }
    reed_json_end_object(&writer);
    return writer.text;
}
