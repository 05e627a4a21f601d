// The importer here takes a JSON file whose members are the files to make. One whose name
// starts with "<" names an image to bring instead.
#include "program.h"

#include <reed/conversion.h>
#include <reed/game.h>
#include <reed/glb.h>
#include <reed/import_image.h>

#include <turbojpeg.h>

#define SCENE "scenes/a.scene.json"

static bool accepts(const char *source) {
    return reed_path_has_suffix(source, ".bundle");
}

static bool unpack(ReedImportJob *job, ReedError *error) {
    const ReedJsonValue *bundle = parse_json(test_read(job->source));
    for (uint32_t i = 0; i < bundle->count; i++) {
        const ReedJsonValue *file = &bundle->items[i];
        if (file->key[0] == '<') {
            reed_import_image(job, reed_path_absolute(file->key + 1).text, "images");
            continue;
        }

        ReedJsonWriter writer = {0};
        reed_json_write_tree(&writer, file);
        reed_import_write(job, file->key,
                          file->string.text ? file->string : reed_text_string(&writer.text));
        reed_text_free(&writer.text);
    }

    job->scene = reed_name(SCENE);
    reed_import_remember(job, reed_string("7"));
    return !reed_json_member(bundle, "fail") || reed_error_set(error, NULL, "it failed");
}

typedef struct Outcome {
    bool is_done;
    uint32_t change_count;
    const char *log;
} Outcome;

/// `meddle` is called between the run and the commit.
static Outcome import_with(const char *bundle, bool replaces, void (*meddle)(void)) {
    static const ReedProjectImporter importer = {"bundles", accepts, unpack};
    test_write("a.bundle", json(bundle));
    ReedHost *host = reed_host_create();
    assert_true(reed_engine_start(host, NULL));
    reed_host_provide(host, REED_PROJECT_IMPORTER_SERVICE, &importer);
    ReedProject *project = reed_project_create("game", reed_host_types(host));

    ReedError error = {0};
    ReedImport *import = reed_import_create(
        &(ReedImportDesc){host, project, "a.bundle", reed_host_types(host), replaces}, &error);
    assert_non_null(import);
    Outcome outcome = {reed_import_run(import, &error)};
    if (meddle) {
        meddle();
    }
    outcome.is_done = outcome.is_done && reed_import_commit(import, &error);

    outcome.change_count = reed_import_result(import)->changes.count;
    outcome.log = test_format("%s: %s", error.file, error.message);
    REED_ARRAY_EACH(loss, &reed_import_result(import)->losses.list) {
        outcome.log = test_format("%s\n%s: %s", outcome.log, loss->error.file, loss->error.message);
    }
    reed_import_destroy(import);
    reed_project_close(project);
    reed_host_destroy(host);
    return outcome;
}

static Outcome import(const char *bundle) {
    Outcome outcome = import_with(bundle, false, NULL);
    if (!outcome.is_done) {
        fail_msg("%s", outcome.log);
    }
    return outcome;
}

static const char *scene_of(const char *entities) {
    return test_format("{'" SCENE "': {'entities': [%s]}}", entities);
}

static bool exists(const char *path) {
    return reed_file_info(path).kind != REED_FILE_MISSING;
}

/// The scene's entities on one line, with single quotes and no spaces.
static const char *entities(void) {
    char *text = (char *)test_read("game/" SCENE).text;
    size_t length = 0;
    for (const char *letter = strchr(text, '[') + 1; *letter; letter++) {
        if (*letter > ' ') {
            text[length++] = *letter == '"' ? '\'' : *letter;
        }
    }
    text[length - strlen("]}")] = '\0';
    return text;
}

static void edit_scene(const char *list) {
    test_write("game/" SCENE, json(test_format("{'format': 1, 'entities': [%s]}", list)));
}

static void test_a_first_import_makes_a_project_as_the_editor_would_save_it(void **state) {
    (void)state;
    const char *bundle =
        "{'reed.json': {'tick_rate': 30, 'script': {'time_limit': -1, 'memory_limit': 64}},"
        " 'prefabs/p.prefab.json': {'entities': [{'components': {'light': {'range': 2}}}]},"
        " 'm.material.json': {'roughness': 0.5, 'metallic': 1},"
        " '" SCENE "': {'entities': ["
        "  {'components': {'light': {'range': 10, 'intensity': 0.30000001, 'glow': 1},"
        "     'Transform': {'scale': [1, 1, 1], 'rotation': [0, 0, 0]}}, 'name': 'A', 'id': 'a'},"
        "  {'id': 'b', 'parent': 'gone', 'prefab': 'prefabs/p.prefab.json',"
        "   'components': {'light': {'range': 10, 'type': 'laser'}}}]}}";
    Outcome outcome = import(bundle);
    assert_string_equal(entities(),
                        "{'id':'a','name':'A','components':{'light':{'intensity':0.3}}},"
                        "{'id':'b','prefab':'prefabs/p.prefab.json',"
                        "'components':{'light':{'range':10}}}");
    assert_contains(outcome.log, "entity \"A\" goes without its \"glow\"");
    assert_contains(outcome.log, "not \"laser\"");
    assert_contains(outcome.log, "its \"parent\": it is not there");
    assert_contains(outcome.log, "reed.json: \"time_limit\" is left out");
    assert_string_equal(test_read("game/m.material.json").text,
                        json("{\n  'format': 1,\n  'metallic': 1\n}\n"));

    const ReedJsonValue *settings = parse_json(test_read("game/reed.json"));
    assert_string_equal(json_at(settings, "name")->string.text, "game");
    assert_string_equal(json_at(settings, "start_scene")->string.text, SCENE);
    assert_int_equal(json_at(settings, "script.memory_limit")->number, 64);
    assert_int_equal(import(bundle).change_count, 0);

    const char *before = test_read("game/" SCENE).text;
    test_write("edit.lua", "editor.set('a', 'light', 'intensity', 0.5) editor.save()");
    REED_OK("edit", "game", "--script", "edit.lua", "--headless");
    strstr(before, "0.3")[2] = '5';
    assert_string_equal(test_read("game/" SCENE).text, before);
}

static void test_a_second_import_keeps_what_the_user_did(void **state) {
    (void)state;
    import(scene_of("{'id': 'both'}, {'id': 'clash', 'components': {'light': {'range': 1}}},"
                    "{'id': 'deleted'}, {'id': 'dropped'}, {'id': 'holder'}, {'id': 'worked'}"));
    edit_scene("{'id': 'both', 'components': {'transform': {'scale': [2, 2, 2]}}},"
               "{'id': 'clash', 'components': {'light': {'range': 2}}},"
               "{'id': 'dropped'}, {'id': 'holder'}, {'id': 'worked', 'tag': 't'},"
               "{'name': 'Mine', 'parent': 'holder', 'components': {'odd': {'x': 1}}}");

    const char *second = scene_of(
        "{'id': 'both', 'name': 'B', 'components': {'transform': {'position': [1, 0, 0]}}},"
        "{'id': 'clash', 'components': {'light': {'range': 3}}},"
        "{'id': 'deleted', 'name': 'D'}, {'id': 'under', 'parent': 'deleted'}, {'id': 'new'}");
    Outcome outcome = import(second);
    const char *both =
        "{'id':'both','name':'B','components':{'transform':{'position':[1,0,0],'scale':[2,2,2]}}},";
    const char *own = "{'name':'Mine','parent':'holder','components':{'odd':{'x':1}}},{'id':'new'}";
    assert_string_equal(entities(),
                        test_format("%s{'id':'clash','components':{'light':{'range':2}}},"
                                    "{'id':'holder'},{'id':'worked','tag':'t'},%s",
                                    both, own));
    assert_contains(outcome.log, "\"light.range\" of \"clash\" keeps the value");
    assert_int_equal(import(second).change_count, 0);

    outcome = import_with(second, true, NULL);
    assert_string_equal(entities(),
                        test_format("%s{'id':'clash','components':{'light':{'range':3}}},"
                                    "{'id':'holder'},%s,"
                                    "{'id':'deleted','name':'D'},{'id':'under','parent':'deleted'}",
                                    both, own));
    assert_contains(test_read(test_format("game/%s", strstr(outcome.log, ".reed/trash/"))).text,
                    "\"range\": 2");
}

static void test_a_dropped_entity_is_warned_of_once_and_goes_with_replace(void **state) {
    (void)state;
    import(scene_of("{'id': 'a'}, {'id': 'b'}"));
    edit_scene("{'id': 'a'}, {'id': 'b', 'tag': 't'}");
    assert_contains(import(scene_of("{'id': 'a'}")).log, "\"b\" is gone from the source");

    const char *third = scene_of("{'id': 'a', 'name': 'A'}");
    assert_null(strstr(import(third).log, "is gone"));
    assert_string_equal(entities(), "{'id':'a','name':'A'},{'id':'b','tag':'t'}");
    assert_contains(import_with(third, true, NULL).log, ".reed/trash/");
    assert_string_equal(entities(), "{'id':'a','name':'A'}");
}

static void test_levels_and_layers_are_shared_with_the_project(void **state) {
    (void)state;
    test_write("game/reed.json", json("{'levels': ['mine'], 'physics': {'layers': ['own']}}"));
    Outcome outcome =
        import("{'reed.json': {'levels': ['a', 'b'], 'physics': {'layers': ['ghost', 'own']}}}");
    assert_null(strstr(outcome.log, "keeps the value"));
    const ReedJsonValue *settings = parse_json(test_read("game/reed.json"));
    assert_string_equal(json_at(settings, "levels.2")->string.text, "b");
    assert_int_equal(json_at(settings, "physics.layers")->count, 2);

    assert_true(import_with("{'reed.json': {'levels': ['b', 'c']}}", true, NULL).is_done);
    settings = parse_json(test_read("game/reed.json"));
    assert_int_equal(json_at(settings, "levels")->count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(json_at(settings, "levels")->items[i].string.text,
                            ((const char *[]){"mine", "b", "c"})[i]);
    }
    assert_string_equal(json_at(settings, "physics.layers.0")->string.text, "own");
}

static void test_a_merge_mixes_no_places_and_makes_no_loop(void **state) {
    (void)state;
    import(scene_of("{'id': 'a'}, {'id': 'b'}, {'id': 'c'}"));
    edit_scene("{'id': 'a', 'parent': 'b'}, {'id': 'b'}, {'id': 'c', 'parent': 'b'}");
    import(scene_of("{'id': 'a'}, {'id': 'b', 'parent': 'a'},"
                    "{'id': 'c', 'name': 'C', 'components': {'transform': {'scale': [2, 2, 2]}}}"));
    assert_string_equal(entities(),
                        "{'id':'a','parent':'b'},{'id':'b'},{'id':'c','name':'C','parent':'b'}");
}

static void test_only_an_imports_own_untouched_files_are_replaced_or_removed(void **state) {
    (void)state;
    test_write("game/reed.json", json("{'name': 'mine', 'tick_rate': 50}"));
    test_write("game/taken.txt", "mine");
    Outcome outcome = import_with("{'new.txt': '1', 'taken.txt': '1'}", false, NULL);
    assert_false(outcome.is_done || exists("game/new.txt") || exists("game/.reed"));
    assert_contains(outcome.log, "taken.txt: the project has a different file of that name");

    import("{'reed.json': {'name': 'theirs', 'tick_rate': 30, 'threads': 2}, 'a.lua': '1\\n',"
           " 'b.lua': '1', 'idle.png': '1', 'edited.png': '1', 'used.json': ['deep.png'],"
           " 'deep.png': '1'}");
    assert_string_equal(test_read("game/reed.json").text,
                        json("{\n  'name': 'mine',\n  'tick_rate': 50,\n  'threads': 2,\n"
                             "  'start_scene': '" SCENE "'\n}\n"));

    test_write("game/reed.json", json("{'start_scene': 'other', 'levels': ['used.json']}"));
    test_write("game/a.lua", "1\r\n");
    test_write("game/b.lua", "mine");
    test_write("game/edited.png", "mine");
    assert_contains(import("{'a.lua': '2', 'b.lua': '2'}").log,
                    "b.lua: it stays as you changed it");
    assert_string_equal(test_read("game/a.lua").text, "2");
    assert_string_equal(test_read("game/b.lua").text, "mine");
    assert_contains(test_read("game/reed.json").text, "other");
    assert_true(exists("game/edited.png") && exists("game/used.json") && exists("game/deep.png"));
    assert_false(exists("game/idle.png"));
}

static void test_a_file_that_a_gltf_names_with_escapes_is_kept(void **state) {
    (void)state;
    import("{'sph\u00e8re.png': '1', 'idle.png': '1'}");
    test_write("game/models/mine.gltf", json("{'images': [{'uri': '../sph%C3%A8re.png'}]}"));
    import("{}");
    assert_true(exists("game/sph\u00e8re.png"));
    assert_false(exists("game/idle.png"));
}

/// A decoder cannot shrink such a file as it reads.
static void write_lossless_jpeg(const char *path) {
    static const uint8_t pixels[256 * 256 * 3];
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_LOSSLESS, true);
    unsigned char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(tj3Compress8(encoder, pixels, 256, 0, 256, TJPF_RGB, &bytes, &size), 0);
    test_write_bytes(path, (ReedString){(const char *)bytes, size});
    tj3Free(bytes);
    tj3Destroy(encoder);
}

static void test_images_are_checked_and_named_for_any_system(void **state) {
    (void)state;
    write_lossless_jpeg("Aux.jpeg");
    test_write("torn.hdr", "#?RADIANCE\n\n-Y 2 +X 2\nabcd");
    Outcome outcome = import("{'<Aux.jpeg': 0, '<torn.hdr': 0}");
    assert_true(reed_string_equal(test_read("game/images/_Aux.jpg"), test_read("Aux.jpeg")));
    assert_contains(outcome.log, "torn.hdr: this HDR image is damaged or cut short at row 1");
    assert_false(exists("game/images/torn.hdr"));
}

static void block_the_last_file(void) {
    test_write("game/z", "a file where a folder is to be");
}

static void test_a_failure_leaves_the_project_as_it_was(void **state) {
    (void)state;
    assert_false(import_with("{'a.txt': '1', 'fail': ''}", false, NULL).is_done);
    assert_contains(import_with("{'../out.txt': '1'}", false, NULL).log, "../out.txt");
    assert_false(exists("game") || exists("out.txt"));

    import("{'a.txt': '1'}");
    assert_int_equal(import("{'a.txt': '1'}").change_count, 0);
    assert_true(reed_file_remove("game/a.txt", NULL));
    assert_int_equal(import("{'a.txt': '1'}").change_count, 1);

    const char *record = test_read("game/imports/a.bundle.import.json").text;
    assert_contains(record, "\"memory\": 7");
    assert_false(
        import_with("{'a.txt': '2', 'b/c.txt': '2', 'z/z.txt': '2'}", false, block_the_last_file)
            .is_done);
    assert_string_equal(test_read("game/a.txt").text, "1");
    assert_string_equal(test_read("game/imports/a.bundle.import.json").text, record);
    assert_false(exists("game/b"));

    test_write("game/imports/a.bundle.import.json", "{\n<<<<<<<");
    assert_contains(import_with("{}", false, NULL).log, "restore it");
}

static void save_in_an_editor(void) {
    edit_scene("{'id': 'a'}, {'id': 'mine'}");
}

static void test_what_is_saved_while_an_import_runs_is_not_replaced(void **state) {
    (void)state;
    import(scene_of("{'id': 'a'}"));
    const char *next = scene_of("{'id': 'a'}, {'id': 'b'}");
    assert_contains(import_with(next, false, save_in_an_editor).log,
                    "changed while the import ran");

    import(next);
    assert_contains(entities(), "'mine'");
    assert_contains(entities(), "'b'");
}

static void test_the_command_says_what_it_cannot_import(void **state) {
    (void)state;
    test_write("crate.obj", "");
    assert_contains(assert_status(REED("import", "crate.obj", "--into", "game"), 1).log.data,
                    "crate.obj: error: no plugin imports this");
    test_write("crate.ZIP", "");
    assert_contains(assert_status(REED("import", "crate.ZIP"), 1).log.data, "unpack it");
    assert_contains(assert_status(REED("import", "gone", "--into", "game"), 1).log.data,
                    "no such file");
    assert_status(REED("import"), 2);
    assert_false(exists("game"));
}

static void test_a_written_model_reads_back(void **state) {
    (void)state;
    ReedGlb *glb = reed_glb_create("models/sail.glb");
    uint32_t mast = reed_glb_add_node(glb, &(ReedGlbNode){"Mast \"1\"", .position = {0, 5, 0}});
    uint32_t sail = reed_glb_add_node(glb, &(ReedGlbNode){"Sail"});
    ReedAffine inverse_bind = REED_AFFINE_IDENTITY;
    reed_glb_set_skin(glb, sail, reed_glb_add_skin(glb, &mast, &inverse_bind, 1));
    reed_glb_add_morph(glb, sail, "Billow", 0.5f);

    ReedMaterial cloth;
    reed_type_initialize(REED_TYPE(ReedMaterial), &cloth);
    cloth.base_color_map = reed_name("images/100% cloth.png");
    const ReedVec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}};
    const ReedVec3 *billow = (const ReedVec3[]){{0, 0, 0}, {0, 0, 0}, {0, 0, 8}};
    ReedGlbBinding bindings[3] = {{{0}, {2}}, {{0}, {1}}, {{1}, {1}}};
    ReedGlbSurface surface = {sail,
                              reed_glb_add_material(glb, "Cloth", &cloth, (ReedGlbSampler){0}),
                              3,
                              corners,
                              .bindings = bindings,
                              .morphs = &billow};
    ReedError error;
    assert_false(reed_glb_add_surface(glb, &surface, &error));
    assert_string_equal(error.message, "vertex 2 follows joint 1, of only 1");
    bindings[2].joints[0] = 0;
    assert_true(reed_glb_add_surface(glb, &surface, &error));

    reed_glb_add_clip(glb, "Hoist");
    reed_glb_add_track(glb, &(ReedGlbTrack){mast, REED_GLB_POSITION, 2, (const float[]){0, 1.5f},
                                            (const float[]){0, 5, 0, 0, 6, 0}});
    ReedText bytes = {0};
    reed_glb_finish(glb, &bytes);
    test_write_bytes("models/sail.glb", reed_text_string(&bytes));
    reed_text_free(&bytes);

    ReedProcessResult info = REED_OK("info", "models/sail.glb");
    const ReedJsonValue *model = parse_json(reed_bytes_string(info.output));
    assert_vec3_near(json_vec3(model, "bounds.min"), reed_vec3(0, 5, 0), 1e-4);
    assert_vec3_near(json_vec3(model, "bounds.max"), reed_vec3(2, 8, 4), 1e-4);
    assert_near(json_at(model, "animations.0.duration")->number, 1.5, 0);
    assert_contains(info.log.data, "images/100% cloth.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_first_import_makes_a_project_as_the_editor_would_save_it),
        cmocka_unit_test(test_a_second_import_keeps_what_the_user_did),
        cmocka_unit_test(test_a_dropped_entity_is_warned_of_once_and_goes_with_replace),
        cmocka_unit_test(test_levels_and_layers_are_shared_with_the_project),
        cmocka_unit_test(test_a_merge_mixes_no_places_and_makes_no_loop),
        cmocka_unit_test(test_only_an_imports_own_untouched_files_are_replaced_or_removed),
        cmocka_unit_test(test_a_file_that_a_gltf_names_with_escapes_is_kept),
        cmocka_unit_test(test_images_are_checked_and_named_for_any_system),
        cmocka_unit_test(test_a_failure_leaves_the_project_as_it_was),
        cmocka_unit_test(test_what_is_saved_while_an_import_runs_is_not_replaced),
        cmocka_unit_test(test_the_command_says_what_it_cannot_import),
        cmocka_unit_test(test_a_written_model_reads_back),
    };
    return RUN_TESTS(tests);
}
