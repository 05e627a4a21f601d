#include "document.h"

#define DOCUMENT_SIZE_LIMIT REED_MIB(64)

/// Passes over the whole object, since the format may stand anywhere in it.
static bool check_format(ReedJsonReader *reader, uint32_t newest) {
    size_t start = reed_json_offset(reader);
    if (!reed_json_read_object(reader, "the file")) {
        return false;
    }

    uint32_t format = 0;
    for (ReedString key; reed_json_next_key(reader, &key);) {
        reed_string_like(key, "format") ? reed_json_read_format(reader, newest, &format)
                                        : reed_json_skip(reader);
    }
    if (reader->error_count > 0) {
        return false;
    }

    reed_json_seek(reader, start);
    if (format == 0) {
        reed_json_report(reader, start, "the file lacks its version; add \"format\": %u", newest);
    }
    return true;
}

bool document_read(const char *path, ReedString bytes, uint32_t newest, DocumentReader *read,
                   void *document, ReedProblems *problems) {
    ReedJsonReader reader;
    reed_json_open(&reader, path, bytes, problems);
    bool is_usable = check_format(&reader, newest);
    if (is_usable) {
        read(&reader, document);
    }
    reed_json_close(&reader);
    return is_usable;
}

bool document_load(const ReedProject *project, const char *path, uint32_t newest,
                   DocumentReader *read, void *document, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_project_read(project, path, DOCUMENT_SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return false;
    }

    bool is_usable =
        document_read(path, reed_bytes_string(bytes), newest, read, document, problems);
    reed_free(bytes.data);
    return is_usable;
}
