// The small parsers of the editor and of the commands; and sounds and strips of colours, of which a
// library decodes all but a little.
#include "tools/tools.h"

#include <reed/assets.h>
#include <reed/color_table.h>
#include <reed/image.h>

#define STORED_EDITOR FUZZ_STORED "/editor"
#define PROFILE "brushes/a.brush.json"
#define STRIP "a.strip.png"

static void seed_file(const char *path, const char *source) {
    fuzz_seed(&(FuzzInput){{{path, fuzz_source(source)}}, 1});
}

static void seed_texts(void) {
    static const char *const names[] = {"compiler_log", "header", "shader_report", "script"};
    for (size_t i = 0; i < REED_COUNT(names); i++) {
        FuzzInput input = fuzz_stored_seed(names[i]);
        fuzz_seed(&input);
    }

    fuzz_seed_text("a.d", "a.o: /game/a\\ b.c \\\n /game/$$\\#.h\n");
    fuzz_seed_text("sum", "-(1,5 + 2e3) * 4 / (3 - 1)");
    fuzz_seed(&(FuzzInput){
        {{"pattern", reed_string("!Art/**/É?*.blend")}, {"path", reed_string("art/old/Éa1.blend")}},
        2});
    seed_file("A.plugin.json", "samples/beacons/plugins/Beacons/Beacons.plugin.json");
    fuzz_seed_text("A.plugin.json", "{\r\n\t\"Version\": 1, // a\r\n}\r\n");
    fuzz_seed_text("A.plugin.json", "{\"modules\": [ /* a */ ]}");
}

static void seed_editor(void) {
    seed_file("preferences.json", FUZZ_STORED "/preferences.json");
    seed_file(PROFILE, FUZZ_STORED "/project/brushes/fine.brush.json");

    FuzzInput input = fuzz_stored_seed("brush");
    FUZZ_ADD_FILES(&input, FUZZ_SEEDS, "dots.png");
    fuzz_seed(&input);

    input = (FuzzInput){0};
    fuzz_add(&input, ".reed/viewport.json", fuzz_source(STORED_EDITOR "/viewport.json"));
    fuzz_add(&input, ".reed/marks/scenes/main.scene.json",
             fuzz_source(STORED_EDITOR "/marks/scenes/main.scene.json"));
    fuzz_seed(&input);
}

static void seed_media(void) {
    // Six channels with a map of their speakers, and two frames.
    static const char wave[] = "RIFF\x54\0\0\0WAVEfmt \x28\0\0\0\xfe\xff\6\0\x40\x1f\0\0\0\x77\1\0"
                               "\x0c\0\x10\0\x16\0\x10\0\x3f\0\0\0"
                               "\1\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71"
                               "data\x18\0\0\0abcdefghijklmnopqrstuvwx";
    fuzz_seed(&(FuzzInput){{{"a.wav", {wave, sizeof wave - 1}}}, 1});
    seed_file("a.ogg", "samples/heft/assets/sounds/click.ogg");

    // A tag, a gap, and four silent blocks.
    char mp3[20 + 4 * 96] = "ID3\3\0\0\0\0\0\4";
    for (size_t at = 20; at < sizeof mp3; at += 96) {
        memcpy(mp3 + at, (const uint8_t[]){0xff, 0xfb, 0x14, 0xc0}, 4);
    }
    fuzz_seed(&(FuzzInput){{{"a.mp3", {mp3, sizeof mp3}}}, 1});

    ReedImage strip = reed_image_create(4, 2);
    REED_ASSERT(reed_image_write_png(&strip, fuzz_path(STRIP), NULL));
    fuzz_seed(&(FuzzInput){{{STRIP, fuzz_read(STRIP)}}, 1});
    reed_image_free(&strip);
}

static void seed(void) {
    seed_texts();
    seed_editor();
    seed_media();
}

static bool run_sound(const FuzzInput *input) {
    ReedProject *project = fuzz_project();
    bool is_good = fuzz_load_asset(project, input->files[0].path);
    reed_project_close(project);
    return is_good;
}

static bool run_strip(const FuzzInput *input) {
    const ReedAssetType *type = &reed_color_table_asset_type;
    const char *path = input->files[0].path;
    ReedProject *project = fuzz_project();
    ReedProblems problems = {0};
    bool is_strip = reed_color_table_is_strip(project, path);
    void *table = type->load(project, path, &problems);
    if (table) {
        type->free(table);
    }
    reed_project_close(project);
    return fuzz_check_problems(&problems) && is_strip;
}

static bool run(const FuzzInput *input) {
    static const struct {
        const char *suffix;
        bool (*run)(const FuzzInput *input);
    } parsers[] = {
        {".brush.json", run_brush}, {"viewport.json", run_editor_state},
        {".lua", run_script},       {"preferences.json", run_preferences},
        {".h", run_header},         {".log", run_compiler_log},
        {".d", run_rule},           {".plugin.json", run_new_module},
        {"pattern", run_pattern},   {"report", run_shader_report},
        {"sum", run_sum},           {".png", run_strip},
        {".wav", run_sound},        {".ogg", run_sound},
        {".mp3", run_sound},
    };
    for (size_t i = 0; i < REED_COUNT(parsers); i++) {
        if (fuzz_is(input, parsers[i].suffix)) {
            return parsers[i].run(input);
        }
    }
    return false;
}

FUZZ_TARGET(tools);
