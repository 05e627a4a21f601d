#include "tools.h"

#include <reed/json_reflect.h>
#include <reed/script_api.h>

#include <stdio.h>

#define LIBRARY_FOLDER ".reed/lua"
#define ANNOTATIONS_FILE LIBRARY_FOLDER "/reed.lua"
#define SETTINGS_FILE ".luarc.json"

static const char server_settings[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.5\",\n"
    "  \"runtime.path\": [\"scripts/?.lua\", \"scripts/?/init.lua\", \"?.lua\", \"?/init.lua\"],\n"
    "  \"runtime.builtin\": {\"debug\": \"disable\", \"io\": \"disable\", \"os\": \"disable\"},\n"
    "  \"workspace.library\": [\"" LIBRARY_FOLDER "\"]\n"
    "}\n";

static Status write_into_project(const ReedProject *project, ReedString annotations) {
    const char *root = reed_project_root(project);
    ReedPath settings = reed_path_join(root, SETTINGS_FILE);
    bool has_settings = reed_file_info(settings.text).kind != REED_FILE_MISSING;

    Status status = write_result(reed_path_join(root, ANNOTATIONS_FILE).text, annotations);
    if (status == STATUS_SUCCESS && !has_settings) {
        status = write_result(settings.text, reed_string(server_settings));
    }
    if (status == STATUS_SUCCESS) {
        printf("Wrote " ANNOTATIONS_FILE "%s.\n", has_settings ? "" : " and " SETTINGS_FILE);
    }
    return status;
}

static Status list_components(ReedGame *game) {
    ReedTypeList types = reed_world_types(reed_game_world(game));
    REED_ARRAY(const ReedType *) components = {0};
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i])) {
            REED_ARRAY_PUSH(&components, types.items[i]);
        }
    }

    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    reed_json_write_key(&writer, "format");
    reed_json_write_number(&writer, 1);
    reed_json_write_key(&writer, "components");
    reed_json_describe_types(&writer, (ReedTypeList){components.items, components.count});
    reed_json_end_object(&writer);

    Status status = write_result("-", reed_text_string(&writer.text));
    reed_text_free(&writer.text);
    REED_ARRAY_FREE(&components);
    return status;
}

static Status describe(ReedHost *host, ReedGame *game, const ReedEditorLauncher *editor,
                       const Arguments *arguments) {
    // What a broken script did declare is still worth describing.
    reed_script_load(reed_game_script(game), NULL);
    if (arguments_value(arguments, "--json")) {
        return list_components(game);
    }

    const char *reference_path = arguments_value(arguments, "--reference");
    ReedText annotations = {0};
    ReedText reference = {0};
    reed_script_write_annotations(host, reed_world_types(reed_game_world(game)), &annotations);

    if (editor) {
        editor->write_annotations(host, &annotations);
    }
    const ReedTester *tester = load_tester(host, NULL);
    if (tester) {
        tester->write_annotations(&annotations);
    }
    if (reference_path) {
        reed_script_write_reference(reed_text_string(&annotations), &reference);
    }

    Status status = reference_path ? write_result(reference_path, reed_text_string(&reference))
                                   : write_into_project(reed_game_project(game),
                                                        reed_text_string(&annotations));
    reed_text_free(&annotations);
    reed_text_free(&reference);
    return status;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    // Plugins' Editor modules add to the `editor` table, and start after the editor's own.
    const ReedEditorLauncher *editor = load_editor(host, NULL);
    ReedProject *project = open_project_for(host, arguments->operand,
                                            editor ? REED_MODULE_EDITOR : REED_MODULE_DEVELOPER);
    if (!project) {
        return STATUS_FAILURE;
    }

    ReedError error;
    ReedGame *game = create_quiet_game(host, project, &error);
    Status status = game ? describe(host, game, editor, arguments) : failure(&error);
    if (game && !reed_game_destroy(game)) {
        status = STATUS_FAILURE;
    }
    reed_project_close(project);
    return status;
}

const Command api_command = {
    .name = "api",
    .operand = "[DIR]",
    .summary =
        "Lets an editor complete and check a game's Lua.\n"
        "Writes annotations for the Lua language server, the game's own components included.",
    .example = "reed api crates",
    .options = {{"--reference", "FILE", "Write the API reference instead; - is standard output."},
                {"--json", NULL,
                 "Print the components and their fields instead, for other tools."}},
    .run = run,
};
