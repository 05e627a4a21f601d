#include "data.h"

#include <reed/file.h>
#include <reed/unicode.h>

/// Finding a line takes time, and more losses than this tell nothing new.
#define LOSS_LIMIT 50

Data data_read(Game *game, const char *path, ReedArena *arena) {
    DataFile *file = REED_ARENA_NEW(arena, DataFile, 1);
    *file = (DataFile){game, game_show(game, path)};

    ReedError error;
    ReedBytes bytes;
    if (!reed_file_read(path, FILE_LIMIT, &bytes, &error)) {
        reed_error_set(&error, file->name, "%s", error.message);
        game_lose_file(game, &error);
        return (Data){file};
    }

    ReedText storage = {0};
    ReedString text = reed_unicode_decode(reed_bytes_string(bytes), &storage);
    file->text = (ReedString){reed_arena_string(arena, text), text.length};
    reed_text_free(&storage);
    reed_free(bytes.data);

    const ReedJsonValue *value = reed_json_parse(file->name, file->text, arena, &error);
    if (value && value->kind != REED_JSON_OBJECT) {
        reed_error_set(&error, file->name, "the file must be an object in braces");
        value = NULL;
    }
    if (!value) {
        game_lose_file(game, &error);
    }
    return (Data){file, value};
}

Data data_open(Game *game, const char *name, const char *user) {
    const char *path = *name ? game_find(game, name, user) : NULL;
    if (!path) {
        return (Data){0};
    }

    Memo *memo = game_memo(game, FORMAT(game, "data %s", path));
    if (!memo->is_done) {
        Data data = data_read(game, path, game->job->arena);
        *memo = (Memo){true, reed_arena_copy(game->job->arena, &data, sizeof data)};
    }
    return *(const Data *)memo->result;
}

void data_lose(Data data, const char *format, ...) {
    DataFile *file = data.file;
    ReedError loss;
    va_list list;
    va_start(list, format);
    reed_error_set_list(&loss, file->name, format, list);
    va_end(list);

    // A definition is read again for each of its instances.
    Memo *memo = game_memo(file->game, FORMAT(file->game, "loss %s %zu %s", file->name,
                                              data.value ? data.value->offset : 0, loss.message));
    if (memo->is_done) {
        return;
    }

    memo->is_done = true;
    if (data.value && file->loss_count++ < LOSS_LIMIT) {
        reed_text_locate(file->text, data.value->offset, &loss.line, &loss.column);
    }
    reed_import_lose_error(file->game->job, &loss);
}

static bool has_kind(Data data, ReedJsonKind kind, const char *expected) {
    if (data.value && data.value->kind != kind && data.value->kind != REED_JSON_NULL) {
        data_lose(data, "%s is left out, since it is not %s",
                  data.value->key ? FORMAT(data.file->game, "\"%s\"", data.value->key) : "an item",
                  expected);
    }
    return data.value && data.value->kind == kind;
}

Data data_member(Data object, const char *key) {
    bool is_object = has_kind(object, REED_JSON_OBJECT, "an object in braces");
    const ReedJsonValue *found = is_object ? reed_json_member_like(object.value, key) : NULL;
    return (Data){object.file, found && found->kind != REED_JSON_NULL ? found : NULL};
}

uint32_t data_count(Data array) {
    return has_kind(array, REED_JSON_ARRAY, "a list") ? array.value->count : 0;
}

Data data_item(Data array, uint32_t index) {
    return (Data){array.file, index < data_count(array) ? &array.value->items[index] : NULL};
}

float data_number(Data data, float fallback) {
    if (!has_kind(data, REED_JSON_NUMBER, "a number")) {
        return fallback;
    }
    if (fabs(data.value->number) > NUMBER_LIMIT) {
        data_lose(data, "a number is left out, since it is not within ±10⁹");
        return fallback;
    }
    return (float)data.value->number;
}

int64_t data_integer(Data data, int64_t fallback) {
    if (!has_kind(data, REED_JSON_NUMBER, "a number")) {
        return fallback;
    }
    return fabs(data.value->number) <= UINT32_MAX ? (int64_t)data.value->number : -1;
}

const char *data_string(Data data) {
    return has_kind(data, REED_JSON_STRING, "text in quotes") ? data.value->string.text : "";
}

ReedVec3 data_sizes(Data data, float fallback) {
    return reed_vec3(number_at(data, "x", fallback), number_at(data, "z", fallback),
                     number_at(data, "y", fallback));
}

ReedVec3 data_vector(Data data) {
    return upright(
        reed_vec3(number_at(data, "x", 0), number_at(data, "y", 0), number_at(data, "z", 0)));
}

ReedQuat data_rotation(Data data) {
    ReedVec3 axis = data_vector(data);
    return reed_quat_normalize((ReedQuat){axis.x, axis.y, axis.z, number_at(data, "w", 1)});
}

Placement data_placement(Data data) {
    return (Placement){data_vector(data_member(data, "position")),
                       data_rotation(data_member(data, "rotation")),
                       data_sizes(data_member(data, "scale"), 1)};
}

ReedAffine data_matrix(Data data) {
    static const char *const keys[4][3] = {
        {"v0", "v4", "v8"}, {"v1", "v5", "v9"}, {"v2", "v6", "v10"}, {"v3", "v7", "v11"}};
    ReedVec3 columns[4];
    for (int i = 0; i < 4; i++) {
        columns[i] = upright(reed_vec3(number_at(data, keys[i][0], (float)(i == 0)),
                                       number_at(data, keys[i][1], (float)(i == 1)),
                                       number_at(data, keys[i][2], (float)(i == 2))));
    }
    return (ReedAffine){columns[0], columns[2], reed_vec3_scale(columns[1], -1), columns[3]};
}

ReedVec3 data_color(Data data) {
    return reed_vec3(number_at(data, "r", 0), number_at(data, "g", 0), number_at(data, "b", 0));
}
