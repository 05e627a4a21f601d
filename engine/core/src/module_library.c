#include "module_library.h"

#include <reed/file.h>
#include <reed/memory.h>
#include <reed/text.h>

#define LIBRARY_SIZE_LIMIT REED_MIB(1024)

const ReedModule *module_library_open(const char *name, const char *path, ReedLibrary **library,
                                      ReedError *error) {
    *library = reed_library_open(path, error);
    if (!*library) {
        return NULL;
    }

    ReedText symbol = {0};
    reed_text_format(&symbol, "reed_module_%s", name);
    const ReedModule *module = reed_library_find(*library, symbol.text);
    reed_text_free(&symbol);

    if (!module) {
        reed_error_set(error, path, "the library has no REED_MODULE(%s)", name);
        reed_library_close(*library);
    }
    return module;
}

/// The version in the first stamp, which lies in `bytes`; null when there is none.
static const char *find_version(ReedBytes bytes) {
    size_t length = strlen(REED_MODULE_STAMP_PREFIX);
    const char *end = bytes.data + bytes.size;
    for (const char *at = bytes.data;
         (at = memchr(at, REED_MODULE_STAMP_PREFIX[0], (size_t)(end - at))); at++) {
        if (strncmp(at, REED_MODULE_STAMP_PREFIX, length) == 0) {
            return at + length;
        }
    }
    return NULL;
}

bool module_library_check(const char *name, const char *path, ReedError *error) {
    ReedBytes bytes;
    if (!reed_file_read(path, LIBRARY_SIZE_LIMIT, &bytes, NULL)) {
        return reed_error_set(error, path, "module \"%s\" is not built; run `reed build`", name);
    }

    const char *version = find_version(bytes);
    bool is_current = version && strcmp(version, REED_VERSION) == 0;
    if (!version) {
        reed_error_set(error, path, "the library has no REED_MODULE(%s)", name);
    } else if (!is_current) {
        reed_error_set(error, path,
                       "module \"%s\" was built for Reed %.32s, and this is Reed " REED_VERSION
                       "; run `reed build`",
                       name, version);
    }
    reed_free(bytes.data);
    return is_current;
}
