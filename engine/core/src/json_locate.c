#include <reed/json_locate.h>

static bool find_key(ReedJsonReader *reader, const char *wanted) {
    bool is_object = reed_json_read_object(reader, "");
    for (ReedString key; is_object && reed_json_next_key(reader, &key); reed_json_skip(reader)) {
        if (reed_string_like(key, wanted)) {
            return true;
        }
    }
    return false;
}

static bool find_item(ReedJsonReader *reader, uint32_t index) {
    bool is_list = reed_json_read_array(reader, "");
    for (; is_list && reed_json_next_item(reader); reed_json_skip(reader)) {
        if (index-- == 0) {
            return true;
        }
    }
    return false;
}

static bool follow(ReedJsonReader *reader, const ReedJsonStep *step, size_t *offset) {
    bool is_there =
        !step || (follow(reader, step->parent, offset) &&
                  (step->key ? find_key(reader, step->key) : find_item(reader, step->index)));
    if (is_there) {
        *offset = reed_json_offset(reader);
    }
    return is_there;
}

size_t reed_json_locate(ReedString source, size_t offset, const ReedJsonStep *step) {
    ReedProblems ignored = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", source, &ignored);
    reed_json_seek(&reader, offset);
    follow(&reader, step, &offset);

    reed_json_stop(&reader);
    reed_json_close(&reader);
    reed_problems_free(&ignored);
    return offset;
}

bool reed_json_check_format(ReedJsonReader *reader, uint32_t newest) {
    size_t start = reed_json_offset(reader);
    size_t offset = reed_json_locate(reader->source, start, &(ReedJsonStep){.key = "format"});
    if (offset == start) {
        return true;
    }

    uint32_t format;
    reed_json_seek(reader, offset);
    bool is_known = reed_json_read_format(reader, newest, &format) || reed_json_stop(reader);
    reed_json_seek(reader, start);
    return is_known;
}
