// Which names and owners will do, and where the files would go.
#include "generating.h"

static const struct {
    const char *words, *reason;
} reserved[] = {
    {"alignas alignof asm auto bool break case char const constexpr continue default do double "
     "else "
     "enum extern false float for goto if inline int long nullptr register restrict return short "
     "signed sizeof static static_assert struct switch thread_local true typedef typeof "
     "typeof_unqual union unsigned void volatile while",
     "it is a keyword of C"},

    // Its libraries, and what reed_module_NAME or reed_NAME_types would clash with.
    {"editor engine openal project reed category check_name host named type_name type_parse",
     "the engine uses it"},

    {"aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 "
     "lpt7 lpt8 lpt9",
     "no folder can have that name on Windows"},
};

static bool is_among(const char *name, const char *words) {
    for (const char *at = words; *at; at += strspn(at, " ")) {
        ReedString word = {at, strcspn(at, " ")};
        if (reed_string_like(word, name)) {
            return true;
        }
        at += word.length;
    }
    return false;
}

static bool check_spelling(const char *name, ReedError *error) {
    for (size_t i = 0; i < REED_COUNT(reserved); i++) {
        if (is_among(name, reserved[i].words)) {
            return reed_error_set(error, NULL, "\"%s\" cannot be a name: %s", name,
                                  reserved[i].reason);
        }
    }
    return reed_module_check_name(name, error);
}

const ReedPlugin *recipe_owner(const ReedRecipe *recipe, const ReedPlugins *plugins) {
    return recipe->kind == REED_RECIPE_MODULE && recipe->owner
               ? reed_plugin_named(plugins, recipe->owner)
               : NULL;
}

static bool check_owner(const ReedRecipe *recipe, const ReedPlugins *plugins, ReedError *error) {
    const char *name = recipe->owner ? recipe->owner : "";
    const ReedPlugin *owner = recipe_owner(recipe, plugins);
    if (owner) {
        return owner->level == REED_LEVEL_PROJECT_PLUGIN ||
               reed_error_set(error, NULL,
                              "%s is one of the engine's plugins; a new module belongs to the "
                              "project or to one of its own",
                              owner->mention.name);
    }
    if (!*name || reed_string_like(reed_string(name), "project")) {
        return true;
    }

    ReedSuggestion suggestion = {reed_string(name)};
    REED_ARRAY_EACH(plugin, &plugins->plugins) {
        reed_suggestion_offer(&suggestion, (*plugin)->mention.name);
    }
    return reed_error_set(error, NULL, "the project has no plugin \"%s\"%s", name,
                          reed_suggestion_hint(&suggestion));
}

/// Either kind names a section of reed.json, so only a plugin's own module may share its name.
static bool check_free(const ReedRecipe *recipe, const ReedPlugins *plugins, ReedError *error) {
    const ReedPlugin *plugin = reed_plugin_named(plugins, recipe->name);
    if (plugin && plugin != recipe_owner(recipe, plugins)) {
        return reed_error_set(error, NULL, "the name \"%s\" is taken by the %s %s", recipe->name,
                              reed_level_name(plugin->level), plugin->mention.name);
    }

    const ReedModuleInfo *module = reed_module_named(plugins, recipe->name);
    return !module ||
           reed_error_set(
               error, NULL, "the name \"%s\" is taken by the module %s of the %s%s%s", recipe->name,
               module->mention.name, module->plugin ? "plugin" : reed_level_name(module->level),
               module->plugin ? " " : "", module->plugin ? module->plugin->mention.name : "");
}

/// The absolute folder that is to hold the new one, in the letter case that it has if it exists.
static ReedPath find_shelf(const ReedRecipe *recipe, const char *root, const ReedPlugin *owner) {
    const char *parent = owner ? owner->folder : root;
    const char *name = owner                                ? "Source"
                       : recipe->kind == REED_RECIPE_MODULE ? REED_SOURCE_FOLDER_NAME
                                                            : REED_PLUGIN_FOLDER;
    ReedPath found;
    return reed_path_resolve(parent, name, &found, NULL) ? found : reed_path_join(parent, name);
}

typedef struct Search {
    const char *name;
    bool is_found;
} Search;

static void compare_name(void *user, const char *entry) {
    Search *search = user;
    search->is_found |= reed_string_like(reed_string(entry), search->name);
}

static bool choose_folder(const ReedRecipe *recipe, const char *root, const ReedPlugin *owner,
                          ReedPath *folder, ReedError *error) {
    ReedPath shelf = find_shelf(recipe, root, owner);
    ReedPath target = reed_path_join(reed_path_absolute(shelf.text).text, recipe->name);
    const char *inside = reed_path_inside(root, target.text);
    if (!inside) {
        return reed_error_set(error, shelf.text, "a link leads out of the project folder");
    }

    Search search = {recipe->name};
    reed_folder_list(shelf.text, compare_name, &search);
    *folder = reed_path_normalize(inside);
    return !search.is_found ||
           reed_error_set(error, NULL, "%s exists already, in this or another letter case", inside);
}

bool reed_recipe_check(const ReedRecipe *recipe, const char *root, const ReedPlugins *plugins,
                       ReedPath *folder, ReedError *error) {
    return check_spelling(recipe->name, error) && check_owner(recipe, plugins, error) &&
           check_free(recipe, plugins, error) &&
           choose_folder(recipe, root, recipe_owner(recipe, plugins), folder, error);
}
