// The reflection generator. This stands in for its main.c, where a failure ends the program.
#include "engine/core/reflector/reflector.h"
#include "tools.h"

#include <setjmp.h>
#include <stdarg.h>

static jmp_buf failure;

void fail(const char *file, int line, const char *format, ...) {
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, file, format, arguments);
    va_end(arguments);

    error.line = (uint32_t)line;
    fuzz_check(false, &error);
    longjmp(failure, 1);
}

void *allocate(size_t size) {
    return memset(reed_arena_allocate(fuzz_arena(), size), 0, size);
}

static bool reflect(const FuzzInput *input, FILE *out) {
    if (setjmp(failure)) {
        return false;
    }

    static Type types[TYPE_LIMIT];
    static Function functions[FUNCTION_LIMIT];
    Module module = {"a", .types = types, .functions = functions};
    parse_header(&module, input->files[0].path, first_text(input));
    emit_source(out, &module);
    emit_header(out, &module);
    return module.type_count + module.function_count > 0;
}

bool run_header(const FuzzInput *input) {
    FILE *out = tmpfile();
    REED_ASSERT(out);
    bool is_good = reflect(input, out);
    fclose(out);
    return is_good;
}
