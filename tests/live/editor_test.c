// Swapping modules under an editor, which has no window here.
#include "garage.h"

#define SCENE "scenes/main.scene.json"

// clang-format off
static const char first_door[] = CODE(
    REED_COMPONENT() typedef struct Door { float rate, width; } Door;);

static const char second_door[] = CODE(
    REED_COMPONENT(.was = "door") typedef struct Gate {
        float height REED_FIELD(.initial = 3);
        float width;
        float speed REED_FIELD(.was = "rate");
    } Gate;
    REED_COMPONENT() typedef struct Bell { float pitch; } Bell;);

static const char tools[] = CODE(
    int32_t version(ReedEditor *editor) { return VERSION; }
    static bool knock(ReedEditor *editor, void *user, const char *argument, ReedError *error) {
        return reed_error_set(error, NULL, "knock %d", *(int *)user);
    }
    static void *create(ReedEditor *editor) {
        int *state = REED_NEW(int);
        *state = VERSION;
        reed_editor_add_command(editor, &(ReedCommand){COMMAND, "Knock", .run = knock, .user = state});
        return state;
    }

    typedef struct Tally { char padding[VERSION * 8]; size_t count; } Tally;
    static void *load(ReedEditor *editor, const char *path, ReedString bytes, ReedError *error) {
        Tally *tally = REED_NEW(Tally);
        tally->count = bytes.length;
        return tally;
    }
    static void write(const void *tally, ReedText *bytes) {
        reed_text_format(bytes, "%.*s", (int)((const Tally *)tally)->count, "||||||||");
    }
    static bool apply(void *tally, ReedString change, bool is_undo, ReedError *error) {
        ((Tally *)tally)->count += is_undo ? -change.length : change.length;
        return true;
    }

    static bool startup(ReedHost *host, ReedError *error) {
        static const ReedEditorExtension extension = {create, reed_free, &reed_Tools_functions};
        static const ReedDocumentType type = {SUFFIX, load, reed_free, write, apply};
        reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
        reed_host_provide(host, REED_DOCUMENT_TYPE_SERVICE, &type);
        return true;
    }
    REED_MODULE(Tools, .startup = startup););
// clang-format on

static void write_doors(const char *types) {
    write_module("Doors", "'public_dependencies': ['core']", types,
                 "REED_MODULE(Doors, .types = &reed_Doors_types);");
}

static void write_tools(int version, const char *suffix) {
    write_module("Tools", "'type': 'Editor', 'private_dependencies': ['document']",
                 "#include <reed/editor.h>\n"
                 "REED_FUNCTION(.name = \"editor.version\") int32_t version(ReedEditor *editor);",
                 test_format("#define VERSION %d\n#define COMMAND \"knock%d\"\n"
                             "#define SUFFIX \"%s\"\n%s",
                             version, version, suffix, tools));
}

static const char *ask(ReedEditor *editor, const char *line) {
    ReedText output = {0};
    ReedError error;
    const char *result = reed_editor_evaluate(editor, line, &output, &error)
                             ? test_format("%s", reed_text_string(&output).text)
                             : test_format("%s", error.message);
    reed_text_free(&output);
    return result;
}

static float previewed(ReedEditor *editor, const char *component, const char *field) {
    ReedWorld *world = reed_game_world(reed_editor_preview(editor));
    const ReedColumn *column = reed_world_find_column(world, reed_string(component));
    const char *value = reed_column_get(column, reed_editor_preview_entity(editor, reed_name("d")));
    assert_non_null(value);
    return *(const float *)(value + reed_type_find_field(column->type, reed_string(field))->offset);
}

static void test_documents_and_their_history_follow_the_types(void **state) {
    (void)state;
    write_project("{'id': 'd', 'components': {'door': {'rate': 2}, 'bell': {'pitch': 440}}},"
                  "{'id': 'p', 'prefab': 'prefabs/door.prefab.json'}");
    test_write("prefabs/door.prefab.json",
               json("{'entities': [{'components': {'door': {'rate': 6}}}]}"));
    test_write("scripts/main.lua", "");
    write_doors(first_door);
    ReedEditor *editor = garage_edit();
    assert_string_equal(ask(editor, "editor.set('d', 'door', 'rate', 4)"), "");
    assert_near(previewed(editor, "door", "rate"), 4, 0);

    ReedGame *game = reed_editor_start_game(editor, NULL);
    assert_non_null(game);
    evaluate(game, "reed.find('d').door.width = 9");

    write_doors(second_door);
    assert_string_equal(garage_rebuild(), "");
    assert_string_equal(evaluate(game, "reed.find('d').gate.width, reed.find('d').gate.speed"),
                        "9.0\t4.0");
    reed_editor_stop_game(editor);

    assert_string_equal(
        ask(editor, "editor.get('d', 'gate', 'speed'), editor.get('p', 'gate', 'speed')"),
        "4\t6\n");
    assert_near(previewed(editor, "gate", "height"), 3, 0);
    assert_near(previewed(editor, "bell", "pitch"), 440, 0);

    assert_true(reed_editor_is_modified(editor) && reed_editor_undo(editor, NULL));
    assert_near(previewed(editor, "gate", "speed"), 2, 0);
    assert_false(reed_editor_is_modified(editor));

    assert_string_equal(ask(editor, "editor.set('d', 'gate', 'speed', 8) editor.save()"), "");
    const ReedJsonValue *gate = json_at(parse_json(test_read(SCENE)), "entities.0.components.gate");
    assert_int_equal(gate->count, 1);
    assert_near(json_at(gate, "speed")->number, 8, 0);
}

static void test_an_editor_module_s_commands_functions_and_files_follow(void **state) {
    (void)state;
    write_project("");
    test_write("score.tally", "|");
    write_tools(1, ".tally");
    ReedEditor *editor = garage_edit();
    ReedDocument *tally = reed_editor_open_file(editor, "score.tally", NULL);
    assert_true(reed_edit_custom(tally, "Add", reed_string("||"), NULL));
    assert_true(reed_edit_custom(tally, "Add", reed_string("|"), NULL));
    assert_string_equal(ask(editor, "editor.version()"), "1\n");

    write_tools(3, ".other");
    assert_contains(garage_rebuild(), "score.tally: it is open, and the new code has no document");
    assert_contains(ask(editor, "editor.run('knock1')"), "knock 1");

    write_tools(2, ".tally");
    assert_string_equal(garage_rebuild(), "");
    assert_string_equal(ask(editor, "editor.version()"), "2\n");
    assert_contains(ask(editor, "editor.run('knock2')"), "knock 2");
    assert_contains(ask(editor, "editor.run('knock1')"), "there is no command");

    assert_true(reed_editor_undo(editor, NULL) && reed_editor_save(editor, tally, NULL));
    assert_string_equal(test_read("score.tally").text, "|||");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_documents_and_their_history_follow_the_types),
        cmocka_unit_test(test_an_editor_module_s_commands_functions_and_files_follow),
    };
    return RUN_TESTS(tests);
}
