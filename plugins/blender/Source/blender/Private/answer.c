// Reads what Blender gives back.
#include "answer.h"

#include <reed/file.h>

static bool read_answer(Answer *answer, const char *folder, ReedError *error) {
    const char *source = answer->job->source;
    ReedBytes bytes;
    if (!reed_file_read(reed_path_join(folder, "answer.json").text, REED_JSON_SIZE_LIMIT, &bytes,
                        NULL)) {
        return reed_error_set(error, source, "the program that was run as Blender gave no answer");
    }

    answer->root = reed_json_parse("", reed_bytes_string(bytes), answer->job->arena, NULL);
    reed_free(bytes.data);
    if (answer_integer(answer->root, "format") != ANSWER_FORMAT) {
        return reed_error_set(error, source, "Blender's answer cannot be read");
    }

    const char *failure = answer_text(answer->root, "failure");
    if (*failure) {
        return reed_error_set(error, source, "%s", failure);
    }
    if (!reed_file_read(reed_path_join(folder, "numbers").text, (size_t)UINT32_MAX * sizeof(float),
                        &answer->numbers, error)) {
        return false;
    }

    const char *flaw = answer_find_flaw(answer);
    if (flaw) {
        reed_free(answer->numbers.data);
        return reed_error_set(error, source, "Blender's answer cannot be read: %s", flaw);
    }
    return true;
}

bool answer_ask(Answer *answer, ReedImportJob *job, ReedError *error) {
    *answer = (Answer){job};
    ReedPath folder;
    if (!reed_folder_create_temporary(&folder, error)) {
        return false;
    }

    bool is_done = ask_blender(job, folder.text, error) && read_answer(answer, folder.text, error);
    reed_file_remove(folder.text, NULL);
    return is_done;
}

Span answer_span(const Answer *answer, const ReedJsonValue *object, const char *key,
                 uint32_t width) {
    const ReedJsonValue *span = reed_json_member(object, key);
    size_t start = answer_whole(reed_json_item(span, 0));
    size_t count = answer_whole(reed_json_item(span, 1));
    if (count == 0 || width == 0 || (start + count) * sizeof(float) > answer->numbers.size) {
        return (Span){0};
    }
    return (Span){answer->numbers.data + start * sizeof(float), (uint32_t)(count / width)};
}

void answer_floats(const ReedJsonValue *object, const char *key, void *floats, uint32_t count) {
    const ReedJsonValue *list = reed_json_member(object, key);
    for (uint32_t i = 0; i < count; i++) {
        ((float *)floats)[i] = (float)reed_json_number_or(reed_json_item(list, i), 0);
    }
}
