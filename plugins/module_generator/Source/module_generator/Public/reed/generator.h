/// Writes new plugins and modules into a project. It runs none of the project's code. Any thread.
#pragma once

#include <reed/plugin.h>

typedef enum ReedRecipeKind {
    REED_RECIPE_MODULE,
    REED_RECIPE_PLUGIN, ///< With one module, of the same name.
    REED_RECIPE_LUA_PLUGIN,
} ReedRecipeKind;

typedef struct ReedRecipe {
    ReedRecipeKind kind;
    const char *name;
    ReedModuleType type;
    ReedPhase phase;
    const char *owner; ///< For a module, a plugin of the project. Null or empty is the project.
} ReedRecipe;

/// Whether the recipe can be followed in the project in `root`, which is absolute and has
/// `plugins`. If so, `folder` gets the project-relative one that would be made.
REED_API bool reed_recipe_check(const ReedRecipe *recipe, const char *root,
                                const ReedPlugins *plugins, ReedPath *folder, ReedError *error);

/// Checks the recipe and follows it. Of the files that exist, it changes only the owner's
/// descriptor, to which it adds the module. After a failure the project is as it was.
REED_API bool reed_recipe_follow(const ReedRecipe *recipe, const char *project, ReedPath *folder,
                                 ReedError *error);

/// For a program that loads this module on demand.
#define REED_GENERATOR_SERVICE "generator"

typedef struct ReedGenerator {
    bool (*follow)(const ReedRecipe *recipe, const char *project, ReedPath *folder,
                   ReedError *error);
} ReedGenerator;
