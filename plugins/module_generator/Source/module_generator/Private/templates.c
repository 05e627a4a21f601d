// What the new files hold. In a path or a text, $N stands for the name, $T for the type, $P for the
// phase and $D for the dependencies.
#include "generating.h"

typedef struct Template {
    const char *path, *text;
} Template;

// The header's name has a suffix, so that a module called "time" does not hide <time.h>.
static const Template header = {
    "Public/$N_module.h",
    "/// What $N shows to the modules that depend on it. The annotated types and functions in its\n"
    "/// headers, such as components, reach scenes, the inspector and Lua.\n"
    "#pragma once\n"
    "\n"
    "#include <reed/game.h>\n"};

static const Template source = {
    "Private/$N_module.c",
    "#include \"$N_module.h\"\n"
    "\n"
    "#include <reed/$N.reflect.h>\n"
    "\n"
    "/// Offer what the module adds here, with reed_host_provide.\n"
    "static bool startup(ReedHost *host, ReedError *error) {\n"
    "    (void)host, (void)error;\n"
    "    REED_LOG($N, INFO, \"started\");\n"
    "    return true;\n"
    "}\n"
    "\n"
    "REED_MODULE($N, .types = &reed_$N_types, .functions = &reed_$N_functions,\n"
    "            .startup = startup);\n"};

static const Template project_build_file = {"$N" REED_MODULE_FILE_SUFFIX,
                                            "{\n"
                                            "  \"format\": 1,\n"
                                            "  \"type\": \"$T\",\n"
                                            "  \"loading_phase\": \"$P\",\n"
                                            "  \"public_dependencies\": [\"runtime\"],\n"
                                            "  \"private_dependencies\": [$D]\n"
                                            "}\n"};

static const Template plugin_build_file = {"$N" REED_MODULE_FILE_SUFFIX,
                                           "{\n"
                                           "  \"format\": 1,\n"
                                           "  \"public_dependencies\": [\"runtime\"],\n"
                                           "  \"private_dependencies\": [$D]\n"
                                           "}\n"};

#define DESCRIPTOR_START \
    "{\n" \
    "  \"format\": 1,\n" \
    "  \"version_name\": \"1.0\",\n" \
    "  \"friendly_name\": \"$N\",\n" \
    "  \"description\": \"\",\n"

static const Template descriptor = {
    "$N" REED_PLUGIN_SUFFIX,
    DESCRIPTOR_START "  \"modules\": [\n"
                     "    {\"name\": \"$N\", \"type\": \"$T\", \"loading_phase\": \"$P\"}\n"
                     "  ]\n"
                     "}\n"};

static const Template lua_descriptor = {"$N" REED_PLUGIN_SUFFIX,
                                        DESCRIPTOR_START "  \"can_contain_content\": true\n}\n"};

static const Template script = {
    "Content/scripts/main.lua",
    "-- Loaded before the project's scripts. They get what it returns from require(\"$N.main\").\n"
    "local plugin = {}\n"
    "\n"
    "print(\"$N: started\")\n"
    "\n"
    "return plugin\n"};

static const char *value_of(const ReedRecipe *recipe, char letter) {
    switch (letter) {
    case 'N':
        return recipe->name;
    case 'T':
        return reed_module_type_name(recipe->type);
    case 'P':
        return reed_phase_name(recipe->phase);
    default:
        return recipe->type == REED_MODULE_EDITOR ? "\"document\", \"gui\"" : "";
    }
}

static ReedText fill(const ReedRecipe *recipe, const char *pattern) {
    ReedText text = {0};
    for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
        reed_text_append(&text, (ReedString){pattern, (size_t)(mark - pattern)});
        reed_text_add(&text, value_of(recipe, mark[1]));
    }
    reed_text_add(&text, pattern);
    return text;
}

static bool write_file(const ReedRecipe *recipe, const char *folder, const Template *file,
                       ReedError *error) {
    ReedText path = fill(recipe, file->path);
    ReedText text = fill(recipe, file->text);
    bool is_written =
        reed_file_write(reed_path_join(folder, path.text).text, reed_text_string(&text), error);
    reed_text_free(&path);
    reed_text_free(&text);
    return is_written;
}

static bool write_module(const ReedRecipe *recipe, const Template *build_file, const char *folder,
                         ReedError *error) {
    return write_file(recipe, folder, build_file, error) &&
           write_file(recipe, folder, &header, error) && write_file(recipe, folder, &source, error);
}

bool templates_write(const ReedRecipe *recipe, bool has_owner, const char *folder,
                     ReedError *error) {
    if (recipe->kind == REED_RECIPE_MODULE) {
        return write_module(recipe, has_owner ? &plugin_build_file : &project_build_file, folder,
                            error);
    }
    if (recipe->kind == REED_RECIPE_LUA_PLUGIN) {
        return write_file(recipe, folder, &lua_descriptor, error) &&
               write_file(recipe, folder, &script, error);
    }

    ReedPath module = reed_path_join(reed_path_join(folder, "Source").text, recipe->name);
    return write_file(recipe, folder, &descriptor, error) &&
           write_module(recipe, &plugin_build_file, module.text, error);
}
