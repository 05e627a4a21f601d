// Parsers that take a text and need little else.
#include "developer/export/src/exporting.h"
#include "editor/gui/src/arithmetic.h"
#include "engine/gpu/src/internal.h"
#include "engine/ui/src/translator.h"
#include "plugins/module_generator/Source/module_generator/Private/generating.h"
#include "tools.h"

static const char *second_text(const FuzzInput *input) {
    return input->count > 1 ? reed_arena_string(fuzz_arena(), input->files[1].bytes) : "";
}

/// A descriptor that has been given a module must still be JSON.
bool run_new_module(const FuzzInput *input) {
    const char *path = input->files[0].path;
    ReedError error;
    ReedText bytes = {0};
    bool is_added = descriptor_with_module(&(ReedPlugin){{"A", path}}, fuzz_path(path),
                                           &(ReedRecipe){.name = "B"}, &bytes, &error);
    REED_ASSERT(!is_added || reed_json_parse(path, reed_text_string(&bytes), fuzz_arena(), NULL));
    reed_text_free(&bytes);
    return fuzz_check(is_added, &error);
}

bool run_pattern(const FuzzInput *input) {
    return pattern_matches(first_text(input), second_text(input));
}

static void count_key(void *count, ReedString key, size_t offset) {
    (void)offset;
    fuzz_touch(key.text, key.length);
    ++*(uint32_t *)count;
}

bool run_script_keys(const FuzzInput *input) {
    uint32_t count = 0;
    lua_visit_keys(input->files[0].bytes, count_key, &count);
    return count > 0;
}

/// The second file is the shader.
bool run_shader_report(const FuzzInput *input) {
    ReedError error;
    report_explain(first_text(input), second_text(input), &error);
    reed_log_error(REED_LOG_ERROR, "fuzz", &error);
    return error.line > 0;
}

bool run_sum(const FuzzInput *input) {
    double value = 0;
    bool is_sum = arithmetic_evaluate(first_text(input), &value);
    REED_ASSERT(isfinite(value));
    return is_sum;
}
