// All of a project's tests: choosing them, running them in turn, and saying how they went.
#include "internal.h"

#include <reed/hash.h>
#include <reed/process.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SLUG_LIMIT 80

/// Folders within it are for helpers.
static void note_file(void *files, const char *path) {
    if (reed_path_is_for_tests(path) && strchr(path, '/') == strrchr(path, '/') &&
        reed_path_has_suffix(path, ".lua") && !reed_path_has_suffix(path, ".scene.lua") &&
        !reed_path_has_suffix(path, ".prefab.lua")) {
        REED_ARRAY_PUSH((ReedNameArray *)files, reed_name(path));
    }
}

static int compare_files(const void *a, const void *b) {
    return strcmp(reed_name_text(*(const ReedName *)a), reed_name_text(*(const ReedName *)b));
}

static void truncate_cases(Cases *cases, uint32_t count) {
    while (cases->count > count) {
        case_free(&cases->items[--cases->count]);
    }
}

static Cases find_cases(ReedHost *host, ReedProject *project, ReedProblems *problems) {
    ReedNameArray files = {0};
    reed_project_walk(project, REED_TEST_FOLDER, note_file, &files);
    if (files.count > 1) {
        qsort(files.items, files.count, sizeof *files.items, compare_files);
    }

    Cases cases = {0};
    REED_ARRAY_EACH(file, &files) {
        uint32_t first = cases.count;
        if (!cases_add_file(host, project, *file, &cases, problems)) {
            truncate_cases(&cases, first);
            REED_ARRAY_PUSH(&cases, (Case){{*file}, {*file, 1}});
        }
    }
    REED_ARRAY_FREE(&files);
    return cases;
}

void suite_check(ReedHost *host, ReedProject *project, ReedProblems *problems) {
    Cases cases = find_cases(host, project, problems);
    REED_ARRAY_EACH(test, &cases) {
        // One with no dot is the name of a level.
        const char *scene = reed_name_text(test->scene);
        ReedPath found;
        ReedError error;
        if (strchr(scene, '.') && !reed_project_resolve(project, scene, &found, &error)) {
            reed_error_set(&error, reed_name_text(test->place.file), "the scene \"%s\": %s", scene,
                           error.message);
            error.line = test->place.line;
            reed_problems_add(problems, REED_LOG_ERROR, &error);
        }
    }
    truncate_cases(&cases, 0);
    REED_ARRAY_FREE(&cases);
}

static ReedText title_of(const Case *test) {
    ReedText title = {0};
    reed_text_format(&title, "%s: %s", reed_name_text(test->test.file), case_name(test));
    return title;
}

static bool holds(ReedString text, const char *part) {
    size_t length = strlen(part);
    ReedText piece = {0};
    bool is_found = false;
    for (size_t at = 0; !is_found && at + length <= text.length; at++) {
        piece.length = 0;
        reed_text_append(&piece, (ReedString){text.text + at, length});
        is_found = reed_path_same_but_for_case(reed_text_string(&piece).text, part);
    }
    reed_text_free(&piece);
    return is_found;
}

/// A file that does not load might have had a test that is wanted.
static bool is_wanted(const Case *test, const ReedTestOptions *options) {
    ReedText title = title_of(test);
    bool matches = options->filters.count == 0 || test->test.name.id == 0;
    REED_ARRAY_EACH(filter, &options->filters) {
        matches |= holds(reed_text_string(&title), *filter);
    }
    reed_text_free(&title);
    return matches;
}

static void keep_wanted(Cases *cases, const ReedTestOptions *options) {
    uint32_t kept = 0;
    REED_ARRAY_EACH(test, cases) {
        if (is_wanted(test, options)) {
            cases->items[kept++] = *test;
        } else {
            case_free(test);
        }
    }
    cases->count = kept;
}

static void add_slug(ReedText *slug, ReedString words) {
    for (size_t i = 0; i < words.length && slug->length < SLUG_LIMIT; i++) {
        char letter = reed_lower_case(words.text[i]);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            reed_text_append(slug, (ReedString){&letter, 1});
        } else if (slug->length > 0 && slug->text[slug->length - 1] != '-') {
            reed_text_add(slug, "-");
        }
    }
}

/// Safe in any shell and file system. The hash tells apart names that differ only in the rest.
static ReedPath stem_of(const Case *test, const char *folder) {
    ReedText title = title_of(test);
    ReedText slug = {0};
    ReedString file = reed_string(reed_path_name(reed_name_text(test->test.file)));
    add_slug(&slug, (ReedString){file.text, file.length - strlen("lua")});
    add_slug(&slug, reed_string(case_name(test)));
    add_slug(&slug, reed_string(" "));
    reed_text_format(&slug, "%08" PRIx32, (uint32_t)reed_hash_bytes(title.text, title.length, 0));

    ReedPath stem = reed_path_join(folder, slug.text);
    reed_text_free(&slug);
    reed_text_free(&title);
    return stem;
}

static void print_indented(const ReedText *text) {
    for (const char *line = reed_text_string(text).text; *line;) {
        size_t length = strcspn(line, "\n");
        printf("      %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static void print_result(const Case *test) {
    static const char *const words[OUTCOME_COUNT] = {"ok", "FAIL", "skip"};
    printf("%-5s %s: %s", words[test->outcome], reed_name_text(test->test.file), case_name(test));
    if (test->outcome == OUTCOME_SKIPPED) {
        printf(" (%s)\n", reed_name_text(test->skip));
    } else {
        printf(" (%" PRIu64 " tick%s)\n", test->ticks, test->ticks == 1 ? "" : "s");
    }

    if (test->outcome == OUTCOME_FAILED) {
        print_indented(&test->output);
        print_indented(&test->errors);
    }
    print_indented(&test->notes);
    fflush(stdout);
}

static bool write_file(const char *path, const ReedText *text) {
    ReedError error;
    bool is_written = reed_file_write(path, reed_text_string(text), &error);
    if (!is_written) {
        reed_log_error(REED_LOG_ERROR, LOG_CATEGORY, &error);
    }
    return is_written;
}

static bool write_report(const Cases *cases, const char *path) {
    ReedText xml = {0};
    junit_write(cases, &xml);
    bool is_written = write_file(path, &xml);
    reed_text_free(&xml);
    return is_written;
}

static bool run_cases(Cases *cases, ReedHost *host, ReedProject *project,
                      const ReedTestOptions *options) {
    ReedPath usual = reed_path_join(reed_project_root(project), ".reed/tests");
    const char *folder = options->folder ? options->folder : usual.text;
    uint32_t counts[OUTCOME_COUNT] = {0};
    bool has_recording = false;
    REED_ARRAY_EACH(test, cases) {
        test->skip = reed_process_interrupted() ? reed_name("interrupted") : test->skip;
        case_run(test, host, project, options, stem_of(test, folder).text);
        print_result(test);
        counts[test->outcome]++;
        has_recording |= test->has_recording;
    }

    printf("\n%u passed, %u failed, %u skipped.\n", counts[OUTCOME_PASSED], counts[OUTCOME_FAILED],
           counts[OUTCOME_SKIPPED]);
    if (has_recording) {
        puts("`reed edit --replay FILE` opens a recording.");
    }
    bool saves_input = options->input && counts[OUTCOME_PASSED] > 0;
    return (!options->junit || write_report(cases, options->junit)) &&
           (!saves_input || write_file(options->input, &cases->items[0].input)) &&
           counts[OUTCOME_FAILED] == 0 && !reed_process_interrupted();
}

static bool list_cases(const Cases *cases, ReedProblems *problems) {
    REED_ARRAY_EACH(test, cases) {
        if (test->test.name.id != 0) {
            printf("%s: %s\n", reed_name_text(test->test.file), case_name(test));
        }
    }
    reed_problems_flush(problems, LOG_CATEGORY);
    return problems->error_count == 0;
}

bool suite_run(ReedHost *host, ReedProject *project, const ReedTestOptions *options) {
    ReedProblems problems = {0};
    Cases cases = find_cases(host, project, &problems);
    uint32_t total = cases.count;
    keep_wanted(&cases, options);

    bool went_well = false;
    if (total == 0) {
        reed_log(REED_LOG_ERROR, LOG_CATEGORY,
                 "there are no tests: no " REED_TEST_FOLDER "/*.lua calls test.case");
    } else if (cases.count == 0) {
        reed_log(REED_LOG_ERROR, LOG_CATEGORY, "no test matches; --list names all %u", total);
    } else if (options->input && cases.count > 1) {
        reed_log(REED_LOG_ERROR, LOG_CATEGORY,
                 "--save-input takes one test, not %u; choose it with --filter", cases.count);
    } else {
        went_well = options->only_lists ? list_cases(&cases, &problems)
                                        : run_cases(&cases, host, project, options);
    }

    truncate_cases(&cases, 0);
    REED_ARRAY_FREE(&cases);
    reed_problems_free(&problems);
    return went_well;
}
