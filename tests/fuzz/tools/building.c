// What `reed build` reads of a compiler's output.
#include "developer/build/src/build.h"
#include "tools.h"

bool run_compiler_log(const FuzzInput *input) {
    ReedProblems problems = {0};
    Build build = {"/game", &problems};
    Target target = {&(ReedModuleInfo){.mention = {"Clock", "Clock.module.json"}}};
    Step step = {&target, .result = {1, .log = {(char *)first_text(input)}}};
    REED_ARRAY_PUSH(&step.command, "cc");

    diagnostics_report(&build, &step);
    bool has_place = problems.list.count > 0 && problems.list.items[0].error.line > 0;
    REED_ASSERT(!fuzz_check_problems(&problems));

    REED_ARRAY_FREE(&step.command);
    reed_arena_free(&build.arena);
    return has_place;
}

bool run_rule(const FuzzInput *input) {
    ReedText word = {0};
    uint32_t count = 0;
    for (const char *at = first_text(input); at = rule_read_word(at, &word), word.length > 0;) {
        count++;
    }
    reed_text_free(&word);
    return count > 1;
}
