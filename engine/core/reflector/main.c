#include "reflector.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct Allocation {
    struct Allocation *previous;
    max_align_t data[];
} Allocation;

static Allocation *allocations;

void fail(const char *file, int line, const char *format, ...) {
    fprintf(stderr, "%s:%d: error: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void *allocate(size_t size) {
    Allocation *allocation = calloc(1, sizeof(Allocation) + size);
    if (!allocation) {
        fail("reflector", 0, "out of memory");
    }
    allocation->previous = allocations;
    allocations = allocation;
    return allocation->data;
}

/// Reads all of `file` and closes it. Null when that fails or `file` is null.
static const char *read_and_close(FILE *file) {
    if (!file) {
        return NULL;
    }

    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? allocate((size_t)size + 1) : NULL;
    bool complete = text && fread(text, 1, (size_t)size, file) == (size_t)size;
    fclose(file);

    // A compiler ends a line at a lone carriage return too.
    for (char *letter = text; complete && (letter = strchr(letter, '\r')); letter++) {
        *letter = letter[1] == '\n' ? '\r' : '\n';
    }
    return complete ? text : NULL;
}

/// Leaves a file that would not change alone, so that what includes it is not rebuilt.
static void write_output(const char *path, void (*emit)(FILE *, const Module *),
                         const Module *module) {
    FILE *scratch = tmpfile();
    if (scratch) {
        emit(scratch, module);
    }

    const char *fresh = read_and_close(scratch);
    const char *old = read_and_close(fopen(path, "rb"));
    if (fresh && old && strcmp(fresh, old) == 0) {
        return;
    }

    FILE *out = fresh ? fopen(path, "wb") : NULL;
    bool written = out && fputs(fresh, out) >= 0;
    if (!out || fclose(out) != 0 || !written) {
        fail(path, 0, "cannot write the file");
    }
}

int main(int count, char **arguments) {
    if (count < 4) {
        fputs("Usage: reed_reflector MODULE OUTPUT.h OUTPUT.c [HEADER...]\n", stderr);
        return 2;
    }

    Module module = {arguments[1], arguments + 4, count - 4, allocate(TYPE_LIMIT * sizeof(Type))};
    module.functions = allocate(FUNCTION_LIMIT * sizeof(Function));
    for (int i = 0; i < module.header_count; i++) {
        const char *source = read_and_close(fopen(module.headers[i], "rb"));
        if (!source) {
            fail(module.headers[i], 0, "cannot read the file");
        }
        parse_header(&module, module.headers[i], source);
    }

    write_output(arguments[3], emit_source, &module);
    write_output(arguments[2], emit_header, &module);
    return 0;
}
