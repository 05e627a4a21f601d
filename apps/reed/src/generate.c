// `reed plugin new` and `reed module new`, whose work the module generator plugin does.
#include "command.h"

#include <reed/generator.h>

#include <stdio.h>

#define OPTION_TYPE {"--type", "TYPE", "The module's: Runtime (the default), Developer or Editor."}
#define OPTION_PHASE \
    {"--phase", "PHASE", "When the module starts, such as Default or PostEngineInit."}

static Status generate(ReedHost *host, const Arguments *arguments, ReedRecipeKind kind) {
    ReedRecipe recipe = {kind, arguments->name, REED_MODULE_RUNTIME, REED_PHASE_DEFAULT,
                         arguments_value(arguments, "--owner")};
    const char *type = arguments_value(arguments, "--type");
    const char *phase = arguments_value(arguments, "--phase");
    if (kind == REED_RECIPE_LUA_PLUGIN && (type || phase)) {
        return usage_error(arguments->command, "with --lua there is no module for %s to be about",
                           type ? "--type" : "--phase");
    }

    ReedError error;
    if ((type && !reed_module_type_parse(type, &recipe.type, &error)) ||
        (phase && !reed_phase_parse(phase, &recipe.phase, &error))) {
        return usage_error(arguments->command, "%s", error.message);
    }

    const ReedGenerator *generator =
        reed_host_start_service(host, "module_generator", REED_GENERATOR_SERVICE, &error);
    ReedPath folder;
    if (!generator || !generator->follow(&recipe, arguments->operand, &folder, &error)) {
        return failure(&error);
    }
    puts(reed_path_join(arguments->operand, folder.text).text);
    reed_log(REED_LOG_INFO, "reed",
             "made the %s \"%s\"; it loads at the next `reed play` or `reed edit`",
             kind == REED_RECIPE_MODULE ? "module" : "plugin", recipe.name);
    return STATUS_SUCCESS;
}

static Status new_plugin(ReedHost *host, const Arguments *arguments) {
    bool is_lua = arguments_value(arguments, "--lua") != NULL;
    return generate(host, arguments, is_lua ? REED_RECIPE_LUA_PLUGIN : REED_RECIPE_PLUGIN);
}

static Status new_module(ReedHost *host, const Arguments *arguments) {
    return generate(host, arguments, REED_RECIPE_MODULE);
}

const Command plugin_new_command = {
    .name = "plugin new",
    .operand = "NAME [DIR]",
    .takes_name = true,
    .summary = "Adds a plugin to a project, with a C module of the same name.\n"
               "It prints the new folder, and overwrites nothing.",
    .example = "reed plugin new Weather crates",
    .options = {OPTION_TYPE, OPTION_PHASE, {"--lua", NULL, "Give it a script, and no module."}},
    .run = new_plugin,
};

const Command module_new_command = {
    .name = "module new",
    .operand = "NAME [DIR]",
    .takes_name = true,
    .summary = "Adds a C module to a project, or to one of its plugins.\n"
               "It prints the new folder, and overwrites nothing.",
    .example = "reed module new RainTools crates --owner Weather --type Editor",
    .options = {OPTION_TYPE,
                OPTION_PHASE,
                {"--owner", "PLUGIN", "Put it in that plugin, and in its descriptor."}},
    .run = new_module,
};
