// Turns what is found of a running project's modules into a swap.
#include <reed/plugin.h>
#include <reed/swap.h>

typedef REED_ARRAY(ReedModulePlan) Plans;

static bool is_planned(const Plans *plans, const ReedModuleInfo *module) {
    REED_ARRAY_EACH(plan, plans) {
        if (plan->name == module->mention.name) {
            return true;
        }
    }
    return false;
}

static bool add_plan(Plans *plans, const ReedModuleInfo *module, ReedArena *arena,
                     ReedError *error) {
    const char **names = REED_ARENA_NEW(arena, const char *, module->dependencies.count + 1);
    ReedModulePlan plan = {module->mention.name, module->library, module->phase, names};
    REED_ARRAY_EACH(dependency, &module->dependencies) {
        const ReedModuleInfo *needed = dependency->module;
        if (needed && is_planned(plans, needed)) {
            names[plan.dependency_count++] = needed->mention.name;
        } else if (needed && needed->level != REED_LEVEL_ENGINE && !dependency->is_optional) {
            return reed_error_set(error, dependency->mention.file,
                                  "%s depends on %s, which was not loaded as the program started",
                                  module->mention.name, needed->mention.name);
        }
    }
    REED_ARRAY_PUSH(plans, plan);
    return true;
}

/// The engine's plugins stay as they are.
static bool make_plans(const ReedHost *host, ReedPlugins *found, Plans *plans, ReedError *error) {
    REED_ARRAY_EACH(item, &found->modules) {
        const ReedModuleInfo *module = *item;
        bool is_loaded = reed_host_is_loaded(host, module->mention.name);
        if (module->level == REED_LEVEL_ENGINE_PLUGIN) {
            if (is_loaded) {
                REED_ARRAY_PUSH(plans, (ReedModulePlan){module->mention.name});
            }
        } else if (!module->left_out &&
                   (is_loaded || reed_file_info(module->library).kind != REED_FILE_MISSING) &&
                   !add_plan(plans, module, &found->arena, error)) {
            return false;
        }
    }
    return true;
}

static bool keeps_every_module(const ReedHost *host, const Plans *plans) {
    uint32_t kept_count = 0;
    REED_ARRAY_EACH(plan, plans) {
        kept_count += reed_host_is_loaded(host, plan->name);
    }
    return kept_count >= reed_host_loaded_count(host);
}

bool reed_plugins_reload(ReedHost *host, const char *folder, ReedModuleType program,
                         ReedProblems *problems) {
    uint32_t earlier_errors = problems->error_count;
    ReedPlugins found = reed_plugins_find(folder, program, problems);
    bool has_errors = problems->error_count > earlier_errors;

    // A module that is left out for a slip in a file is not one that the user meant to remove.
    Plans plans = {0};
    ReedError error = {0};
    bool succeeded = make_plans(host, &found, &plans, &error) &&
                     (!has_errors || keeps_every_module(host, &plans)) &&
                     reed_host_swap(host, plans.items, plans.count, &error);
    if (!succeeded && error.message[0] != '\0') {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }

    REED_ARRAY_FREE(&plans);
    reed_plugins_free(&found);
    return succeeded;
}
