// JSON, text encodings and numbers, and the assets that are text: materials, shaders, colour
// tables, state machines, bone maps, themes and translations.
#include "fuzz.h"

#include <reed/json_tree.h>
#include <reed/lua_scan.h>
#include <reed/number.h>
#include <reed/shader.h>
#include <reed/unicode.h>

/// In these, the second file is a scene that uses the others.
static void seed_scenes(void) {
    FuzzInput input = fuzz_stored_seed("machine");
    FUZZ_ADD_FILES(&input, FUZZ_SEEDS, "rig.gltf", "rig.bin", "dots.png");
    fuzz_seed(&input);

    input = fuzz_stored_seed("interface");
    fuzz_add(&input, "a.theme.json", fuzz_source("engine/ui/themes/builtin.theme.json"));
    fuzz_seed(&input);

    ReedString scene =
        reed_string("{\"entities\": [{\"components\": {\"mesh\": {\"model\": "
                    "\"builtin:cube\", \"material\": \"assets/sheet.material.json\"}}}]}");
    input = (FuzzInput){0};
    FUZZ_ADD_FILES(&input, "samples/tiny/shader", "assets/sheet.material.json");
    fuzz_add(&input, "main.scene.json", scene);
    FUZZ_ADD_FILES(&input, "samples/tiny/shader", "assets/sheet.wgsl");
    fuzz_seed(&input);
}

static void seed(void) {
    seed_scenes();
    static const char *const suffixes[] = {".material.json", ".machine.json", ".theme.json",
                                           ".strings.json"};
    for (size_t i = 0; i < REED_COUNT(suffixes); i++) {
        fuzz_seed_each(FUZZ_STORED "/project", suffixes[i]);
        fuzz_seed_each("samples/meadow", suffixes[i]);
    }
    fuzz_seed_each("engine/ui/themes", ".theme.json");
    fuzz_seed_each("samples/tiny", ".wgsl");
    fuzz_seed_each(FUZZ_SAMPLER, ".bones.json");
    fuzz_seed_each(FUZZ_SAMPLER, ".target.json");
    fuzz_seed_each(FUZZ_SAMPLER, ".cube");
    FUZZ_SEED_FILES(FUZZ_SAMPLER, "assets/shader.wgsl", "assets/stripes.wgsl");
    FUZZ_SEED_FILES(FUZZ_STORED "/project", "scripts/keeper.lua");
    fuzz_seed_text("curve.cube", "TITLE \"a\"\nLUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 1\n# b\n"
                                 "DOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\n0 0 0\n1 1 1\n");

    const char *json = "{\"a\": [1, -2.5e-3, true, null,], /* b */ \"\\u00e9\\ud83d\\ude00\\n\": "
                       "{\"é\": 12345678901234567890.5}} // c\n";
    static const ReedString models[] = {
        {"{", 1}, {"\xff\xfe{\0", 4}, {"\0{\0 ", 4}, {"\xff\xfe\0\0{\0\0\0", 8}};
    for (size_t i = 0; i < REED_COUNT(models); i++) {
        ReedText bytes = {0};
        reed_unicode_encode_like(&bytes, reed_string(json), models[i]);
        fuzz_seed(&(FuzzInput){{{"any.json", reed_text_string(&bytes)}}, 1});
        reed_text_free(&bytes);
    }
}

static void scan_text(ReedString bytes) {
    ReedText storage = {0};
    ReedString text = reed_unicode_decode(bytes, &storage);
    uint32_t line, column;
    reed_text_locate(text, reed_utf8_valid_length(text), &line, &column);

    for (ReedLuaScan scan = reed_lua_scan(text); reed_lua_next(&scan);) {
        reed_lua_follows(&scan, "field . asset ( ? ,");
        double number, again;
        if (reed_number_parse(scan.token, &number) > 0 && isfinite(number)) {
            reed_number_parse(reed_string(reed_number_format(number).text), &again);
            REED_ASSERT(again == number);
        }
    }
    reed_text_free(&storage);
}

/// What has been written reads back, and is then written the same.
static bool rewrite(const FuzzFile *file) {
    ReedError error;
    const ReedJsonValue *tree = reed_json_parse(file->path, file->bytes, fuzz_arena(), &error);
    if (!fuzz_check(tree, &error)) {
        return false;
    }

    ReedJsonWriter first = {0}, second = {0};
    reed_json_write_tree(&first, tree);
    tree = reed_json_parse(file->path, reed_text_string(&first.text), fuzz_arena(), NULL);
    REED_ASSERT(tree);
    reed_json_write_tree(&second, tree);
    REED_ASSERT(reed_string_equal(reed_text_string(&first.text), reed_text_string(&second.text)));

    reed_text_free(&first.text);
    reed_text_free(&second.text);
    return true;
}

static void write_shader(const ReedProject *project, const FuzzFile *file) {
    ReedShaderData shader;
    if (reed_shader_parse(project, file->path, file->bytes, &shader, NULL)) {
        ReedText wgsl = {0};
        ReedVec4 values[REED_SHADER_VALUE_LIMIT];
        reed_shader_write(&shader, &shader, 1, 0, &wgsl);
        reed_shader_fill(&shader, (ReedList){0}, values);
        reed_text_free(&wgsl);
    }
}

static bool run(const FuzzInput *input) {
    const FuzzFile *file = &input->files[0];
    if (fuzz_is(input, "any.json") || fuzz_is(input, ".lua")) {
        scan_text(file->bytes);
        reed_json_has_comments(file->bytes);
        return fuzz_is(input, ".lua") || rewrite(file);
    }

    ReedProject *project = fuzz_project();
    if (fuzz_is(input, ".wgsl")) {
        write_shader(project, file);
    }
    bool has_scene = input->count > 1 && reed_path_has_suffix(file[1].path, ".scene.json");
    bool is_good = has_scene ? fuzz_play_scene(project, file[1].path) && fuzz_log()[0] == '\0'
                             : fuzz_load_asset(project, file->path);
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(json);
