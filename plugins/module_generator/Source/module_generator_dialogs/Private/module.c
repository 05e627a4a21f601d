#include "dialogs.h"

#include <reed/generator.h>
#include <reed/generator_actions.h>
#include <reed/module_generator_dialogs.reflect.h>

static ReedName follow(ReedEditor *editor, ReedRecipe recipe, ReedName type, ReedName phase,
                       ReedError *error) {
    ReedPath folder;
    bool is_made =
        reed_module_type_parse(reed_name_text(type), &recipe.type, error) &&
        reed_phase_parse(reed_name_text(phase), &recipe.phase, error) &&
        reed_recipe_follow(&recipe, reed_project_root(reed_editor_project(editor)), &folder, error);
    return reed_name(is_made ? folder.text : "");
}

ReedName reed_editor_create_plugin(ReedEditor *editor, const char *name,
                                   const ReedPluginOptions *options, ReedError *error) {
    ReedRecipe recipe = {options->lua ? REED_RECIPE_LUA_PLUGIN : REED_RECIPE_PLUGIN, name};
    return follow(editor, recipe, options->type, options->phase, error);
}

ReedName reed_editor_create_module(ReedEditor *editor, const char *name,
                                   const ReedModuleOptions *options, ReedError *error) {
    ReedRecipe recipe = {REED_RECIPE_MODULE, name, .owner = reed_name_text(options->owner)};
    return follow(editor, recipe, options->type, options->phase, error);
}

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    static const ReedEditorExtension extension = {.functions =
                                                      &reed_module_generator_dialogs_functions};
    reed_host_provide(host, REED_EDITOR_EXTENSION_SERVICE, &extension);
    reed_host_provide(host, REED_DIALOG_SERVICE, &new_plugin_dialog);
    reed_host_provide(host, REED_DIALOG_SERVICE, &new_module_dialog);
    return true;
}

REED_MODULE(module_generator_dialogs, .startup = startup);
