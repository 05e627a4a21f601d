#include "module_library.h"

#include <reed/clock.h>
#include <reed/hash.h>
#include <reed/memory.h>
#include <reed/text.h>

#include <inttypes.h>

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

bool module_library_read(const char *name, const char *path, ReedBytes *bytes, ReedError *error) {
    if (!reed_file_read(path, LIBRARY_SIZE_LIMIT, bytes, NULL)) {
        return reed_error_set(error, path, "module \"%s\" is not built; run `reed build`", name);
    }

    const char *version = find_version(*bytes);
    bool is_current = version && strcmp(version, REED_VERSION) == 0;
    if (!version) {
        reed_error_set(error, path, "the library has no REED_MODULE(%s)", name);
    } else if (!is_current) {
        reed_error_set(error, path,
                       "module \"%s\" was built for Reed %.32s, and this is Reed " REED_VERSION
                       "; run `reed build`",
                       name, version);
    }
    if (!is_current) {
        reed_free(bytes->data);
    }
    return is_current;
}

uint64_t module_library_hash(const char *path) {
    ReedBytes bytes;
    if (!reed_file_read(path, LIBRARY_SIZE_LIMIT, &bytes, NULL)) {
        return 0;
    }

    uint64_t hash = reed_hash_bytes(bytes.data, bytes.size, 0);
    reed_free(bytes.data);
    return hash;
}

char *module_library_copy(const char *path, ReedBytes bytes, ReedError *error) {
    double now = reed_clock_seconds();
    ReedText copy = {0};
    reed_text_format(&copy, "%s/swapped/%016" PRIx64 "-%s", reed_path_parent(path).text,
                     reed_hash_bytes(&now, sizeof now, (uintptr_t)bytes.data),
                     reed_path_name(path));
    if (!reed_file_write_cache(copy.text, reed_bytes_string(bytes), error)) {
        reed_text_free(&copy);
        return NULL;
    }
    return copy.text;
}

ReedTypeList module_library_types(const ReedModule *module, ReedLibrary *library) {
    ReedText symbol = {0};
    reed_text_format(&symbol, "reed_%s_types", module->name);
    const ReedTypeList *types =
        module->types ? module->types : reed_library_find(library, symbol.text);
    reed_text_free(&symbol);
    return types ? *types : (ReedTypeList){0};
}
