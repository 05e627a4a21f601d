// Every kind of text file that users write gives the same result in its other ordinary spellings.
#include "sampler.h"

#include <reed/unicode.h>

typedef struct Spelling {
    const char *name;
    ReedString model; ///< An empty file, in the encoding.
    const char *line_end;
    bool uses_tabs;
    bool is_unended;   ///< The last line has no end.
    bool is_annotated; ///< JSON has comments and trailing commas.
    bool is_windows;   ///< JSON has paths with backslashes and capitals, and capitals in some keys.
} Spelling;

#define BYTES(text) {text, sizeof(text) - 1}

static const Spelling spellings[] = {
    {"UTF-8 with a mark, CRLF", BYTES("\xef\xbb\xbf{}"), "\r\n", .is_windows = true},
    {"UTF-16 LE, spaces before CRLF", BYTES("\xff\xfe{\0}\0"), " \r\n", .is_annotated = true},
    {"UTF-16 BE, CR", BYTES("\xfe\xff\0{\0}"), "\r", .uses_tabs = true, .is_unended = true},
};

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *found = strstr(text, old);
    return found ? test_format("%.*s%s%s", (int)(found - text), text, new,
                               replaced(found + strlen(old), old, new))
                 : text;
}

static const char *respell_json(const char *text, const Spelling *spelling) {
    static const char *const annotated[][2] = {
        {"{\n", "{ // \"Why\" /*\n"}, {"\n}", ", /* é\n*/ }"}, {"]}", ",],}"}, {": 1,", ": 1.0,"}};
    static const char *const windows[][2] = {{"\"assets/", "\"Assets\\\\"},
                                             {"\"scenes/", "\".\\\\scenes\\\\"},
                                             {"\"prefabs/c", "\"prefabs\\\\C"},
                                             {"\"format\"", "\"Format\""},
                                             {"\"name\"", "\"Name\""},
                                             {"\"type\"", "\"Type\""},
                                             {"\"st", "\"St"},
                                             {"\"mesh\"", "\"Mesh\""},
                                             {"\"width\"", "\"Width\""},
                                             {"\"size\"", "\"Size\""}};

    for (size_t i = 0; spelling->is_annotated && i < REED_COUNT(annotated); i++) {
        text = replaced(text, annotated[i][0], annotated[i][1]);
    }
    for (size_t i = 0; spelling->is_windows && i < REED_COUNT(windows); i++) {
        text = replaced(text, windows[i][0], windows[i][1]);
    }
    return text;
}

static void respell(const char *path, const Spelling *spelling) {
    const char *text = test_read(path).text;
    text = reed_path_has_suffix(path, ".json") ? respell_json(text, spelling) : text;
    text = spelling->uses_tabs ? replaced(text, "  ", "\t") : text;
    text = test_format("%.*s", (int)strlen(text) - spelling->is_unended, text);

    ReedText bytes = {0};
    reed_unicode_encode_like(&bytes, reed_string(replaced(text, "\n", spelling->line_end)),
                             spelling->model);
    test_write_bytes(path, reed_text_string(&bytes));
    reed_text_free(&bytes);
}

typedef struct Outcome {
    const char *printed, *state;
    ReedImage picture;
} Outcome;

static Outcome use_project(const char *folder) {
    const char *checked = REED_OK("check", folder).output.data;
    const char *played =
        REED_OK("play", folder, "--headless", "--ticks=9", "--input",
                test_format("%s/input.txt", folder), "--screenshot=shot.png", "--size=96x54",
                "--dump=dump.json", "--save-dir", test_format("%s/player", folder))
            .output.data;
    const char *tested = REED_OK("test", folder).output.data;
    const char *edited =
        REED_OK("edit", folder, "--headless", "--script", test_format("%s/edit.lua", folder))
            .output.data;
    return (Outcome){test_format("%s%s%s%s", checked, played, tested, edited),
                     test_read("dump.json").text, read_png("shot.png")};
}

/// A field keeps a path's capitals, and so the hash at the top of a dump depends on them.
static const char *entities_in(const char *dump) {
    assert_contains(dump, "\"entities\"");
    return replaced(strstr(dump, "\"entities\""), "\"Assets/", "\"assets/");
}

static void test_other_spellings_give_the_same_game(void **state) {
    (void)state;
    write_sampler("clean");
    Outcome clean = use_project("clean");
    assert_contains(
        clean.printed,
        " 0 errors, 0 warnings.\n¡Olé!\t10\t2 monedas\t3\n0.02\nllave ñ\tNoël\t30\nZoë\n");
    assert_contains(clean.printed, "has a señal (2 ticks)");
    assert_contains(
        clean.printed,
        "1.5\t0.75\tMarées\tMétéo\n16\t4\nassets/banded.material.json\t¡Olé!\n0\ttrue\n");

    Paths paths = files_under(HARD_USE_FOLDER "/sampler");
    for (const Spelling *it = spellings; it < spellings + REED_COUNT(spellings); it++) {
        print_message("%s\n", it->name);
        write_sampler(it->name);
        for (uint32_t i = 0; i < paths.count; i++) {
            respell(test_format("%s/%s", it->name, paths.items[i]), it);
        }

        Outcome other = use_project(it->name);
        assert_string_equal(other.printed, clean.printed);
        assert_string_equal(it->is_windows ? entities_in(other.state) : other.state,
                            it->is_windows ? entities_in(clean.state) : clean.state);
        assert_memory_equal(other.picture.pixels, clean.picture.pixels,
                            (size_t)clean.picture.width * clean.picture.height * 4);
    }
}

static void test_other_spellings_give_the_same_module(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"source/Clock/Clock.module.json", "{\n  \"format\": 1,\n  \"type\": \"Runtime\",\n"
                                           "  \"defines\": [\"HOUR=7\"]\n}\n"},
        {"source/Clock/Public/clock.h", "#include <reed/Clock.reflect.h>\n\n/// L'heure d'été.\n"
                                        "REED_FUNCTION(.name = \"hour\")\nfloat hour(void);\n"},
        {"source/Clock/Private/clock.c",
         "#include <clock.h>\n#include <reed/module.h>\n\nfloat hour(void) {\n  return HOUR;\n}\n\n"
         "REED_MODULE(Clock, .functions = &reed_Clock_functions);\n"},
    };

    write_project("");
    test_write("scripts/main.lua", "print(reed.hour())");
    for (const Spelling *it = spellings; it < spellings + REED_COUNT(spellings); it++) {
        Spelling for_compiler = *it;
        for_compiler.model = spellings[0].model; // C compilers read no UTF-16.
        for (size_t i = 0; i < REED_COUNT(files); i++) {
            test_write(files[i][0], files[i][1]);
            respell(files[i][0], i == 0 ? it : &for_compiler);
        }
        assert_string_equal(REED_OK("play", "--headless", "--ticks=1").output.data, "7.0\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_other_spellings_give_the_same_game),
                                       cmocka_unit_test(test_other_spellings_give_the_same_module)};
    return RUN_TESTS(tests);
}
