// The pieces that the JSON is made of.
#include "writer.h"

#include <reed/json_writer.h>

ReedText *next_item(List *list) {
    reed_text_add(&list->text, list->count++ > 0 ? "," : "");
    return &list->text;
}

void move_list(ReedText *text, const char *key, List *list) {
    if (list->count > 0) {
        reed_text_format(text, ",\"%s\":[%s]", key, list->text.text);
    }
    reed_text_free(&list->text);
    list->count = 0;
}

void add_string(ReedText *text, const char *string) {
    ReedJsonWriter writer = {0};
    reed_json_write_string(&writer, reed_string(string ? string : ""));
    reed_text_append(text, (ReedString){writer.text.text, strcspn(writer.text.text, "\n")});
    reed_text_free(&writer.text);
}

void begin_named(ReedText *text, const char *name) {
    reed_text_add(text, "{\"name\":");
    add_string(text, name);
}

ReedNumberText number(float value) {
    return reed_number_format_float(isfinite(value) ? value : 0);
}

void add_floats(ReedText *text, const char *key, const void *values, uint32_t count) {
    reed_text_format(text, ",\"%s\":[", key);
    for (uint32_t i = 0; i < count; i++) {
        reed_text_format(text, "%s%s", i > 0 ? "," : "", number(((const float *)values)[i]).text);
    }
    reed_text_add(text, "]");
}
