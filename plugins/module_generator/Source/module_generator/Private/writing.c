// The new folder is written under a hidden name and then renamed, so it appears whole or not at
// all.
#include "generating.h"

#include <stdio.h>

/// `made` gets the outermost folder that is new: the target, or the one that holds it.
static bool make_folder(const ReedRecipe *recipe, bool has_owner, const char *target,
                        ReedPath *made, ReedError *error) {
    ReedPath shelf = reed_path_parent(target);
    bool has_shelf = reed_file_info(shelf.text).kind != REED_FILE_MISSING;
    *made = has_shelf ? reed_path_normalize(target) : shelf;

    ReedPath draft;
    for (uint32_t number = 0; number == 0 || reed_file_info(draft.text).kind != REED_FILE_MISSING;
         number++) {
        char name[REED_PLUGIN_NAME_LIMIT + 16];
        snprintf(name, sizeof name, ".%s.%u", recipe->name, number);
        draft = reed_path_join(reed_path_parent(made->text).text, name);
    }

    ReedPath inner = has_shelf ? draft : reed_path_join(draft.text, recipe->name);
    bool is_made = templates_write(recipe, has_owner, inner.text, error) &&
                   reed_file_move(draft.text, made->text, error);
    if (!is_made) {
        reed_file_remove(draft.text, NULL);
    }
    return is_made;
}

static bool add_to_plugin(const ReedRecipe *recipe, const ReedPlugin *owner, const char *target,
                          ReedError *error) {
    ReedPath path = reed_path_join(owner->folder, reed_path_name(owner->mention.file));
    ReedText descriptor = {0};
    ReedPath made;
    bool is_made = descriptor_with_module(owner, path.text, recipe, &descriptor, error) &&
                   make_folder(recipe, true, target, &made, error);
    bool is_listed = is_made && reed_file_write(path.text, reed_text_string(&descriptor), error);
    if (is_made && !is_listed) {
        reed_file_remove(made.text, NULL);
    }
    reed_text_free(&descriptor);
    return is_listed;
}

bool reed_recipe_follow(const ReedRecipe *recipe, const char *project, ReedPath *folder,
                        ReedError *error) {
    if (!reed_project_check_folder(project, error)) {
        return false;
    }

    ReedPath root = reed_path_absolute(project);
    ReedProblems ignored = {0};
    ReedPlugins plugins = reed_plugins_find(root.text, REED_MODULE_EDITOR, &ignored);
    bool is_done = reed_recipe_check(recipe, root.text, &plugins, folder, error);
    if (is_done) {
        const ReedPlugin *owner = recipe_owner(recipe, &plugins);
        ReedPath target = reed_path_join(root.text, folder->text);
        ReedPath made;
        is_done = owner ? add_to_plugin(recipe, owner, target.text, error)
                        : make_folder(recipe, false, target.text, &made, error);
    }

    reed_plugins_free(&plugins);
    reed_problems_free(&ignored);
    return is_done;
}
