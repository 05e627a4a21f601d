/// The parts of the target `tools`. They are apart because their modules' private headers clash.
/// Each `run` is as a FuzzTarget's.
#pragma once

#include "../fuzz.h"

/// The first file, with a NUL after it.
static inline const char *first_text(const FuzzInput *input) {
    return reed_arena_string(fuzz_arena(), input->files[0].bytes);
}

// building.c

bool run_compiler_log(const FuzzInput *input);
bool run_rule(const FuzzInput *input);

// editing.c

bool run_brush(const FuzzInput *input);
bool run_editor_state(const FuzzInput *input);
bool run_preferences(const FuzzInput *input);
bool run_script(const FuzzInput *input);

// reflecting.c

bool run_header(const FuzzInput *input);

// texts.c

bool run_new_module(const FuzzInput *input);
bool run_pattern(const FuzzInput *input);
bool run_script_keys(const FuzzInput *input);
bool run_shader_report(const FuzzInput *input);
bool run_sum(const FuzzInput *input);
