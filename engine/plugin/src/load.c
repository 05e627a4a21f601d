// Opens a project together with its plugins and modules.
#include <reed/builder.h>
#include <reed/shipment.h>

static bool is_available(const ReedHost *host, const ReedModuleInfo *module) {
    return module->level == REED_LEVEL_ENGINE || reed_host_is_loaded(host, module->mention.name);
}

/// The engine's own modules run before any phase, so only the others need waiting for.
static bool load_module(ReedHost *host, const ReedModuleInfo *module, ReedError *error) {
    if (module->level == REED_LEVEL_ENGINE_PLUGIN &&
        reed_host_is_loaded(host, module->mention.name)) {
        return true;
    }

    if (reed_file_info(module->folder).kind == REED_FILE_MISSING &&
        reed_file_info(module->library).kind == REED_FILE_MISSING) {
        reed_error_set(error, module->mention.file, "module \"%s\" has no folder Source/%s",
                       module->mention.name, module->mention.name);
        error->line = module->mention.line;
        error->column = module->mention.column;
        return false;
    }

    REED_ARRAY(const char *) names = {0};
    bool is_ready = true;
    REED_ARRAY_EACH(dependency, &module->dependencies) {
        const ReedModuleInfo *needed = dependency->module;
        if (needed && !is_available(host, needed) && !dependency->is_optional) {
            is_ready = reed_error_set(error, dependency->mention.file,
                                      "%s depends on %s, which could not be loaded",
                                      module->mention.name, needed->mention.name);
        } else if (needed && reed_host_is_loaded(host, needed->mention.name)) {
            REED_ARRAY_PUSH(&names, needed->mention.name);
        }
    }

    ReedModulePlan plan = {module->mention.name, module->library, module->phase, names.items,
                           names.count};
    bool loaded = is_ready && reed_host_load(host, &plan, error);
    REED_ARRAY_FREE(&names);
    return loaded;
}

static void mount_folder(ReedProject *project, const ReedPlugin *plugin, const char *name,
                         ReedProblems *problems) {
    ReedPath folder;
    if (!reed_path_resolve(plugin->folder, name, &folder, NULL)) {
        return;
    }

    if (strcmp(name, "Content") == 0 && !plugin->can_contain_content) {
        ReedError warning;
        reed_error_set(&warning, plugin->mention.file,
                       "its Content folder is not used, because \"can_contain_content\" is false");
        reed_problems_add(problems, REED_LOG_WARNING, &warning);
        return;
    }

    ReedPath place = reed_path_join(REED_PLUGIN_FOLDER, plugin->mention.name);
    reed_project_mount(project, reed_path_join(place.text, name).text,
                       reed_path_absolute(folder.text).text);
}

/// The icons of a plugin that is all tools are of no use to a game, and must not ship with it.
static bool needs_resources(const ReedPlugin *plugin) {
    REED_ARRAY_EACH(module, &plugin->modules) {
        if ((*module)->type != REED_MODULE_EDITOR || !(*module)->left_out) {
            return true;
        }
    }
    return plugin->modules.count == 0;
}

static void mount(ReedProject *project, const ReedPlugin *plugin, ReedProblems *problems) {
    mount_folder(project, plugin, "Content", problems);
    if (needs_resources(plugin)) {
        mount_folder(project, plugin, "Resources", problems);
    }
    mount_folder(project, plugin, "Config", problems);

    ReedPath defaults = reed_path_join(
        reed_path_join(REED_PLUGIN_FOLDER, plugin->mention.name).text, REED_PLUGIN_DEFAULTS_FILE);
    ReedPath found;
    if (reed_project_resolve(project, defaults.text, &found, NULL)) {
        reed_project_read_settings(project, defaults.text, problems);
    }
}

static ReedProject *open_project(ReedHost *host, const char *folder, const ReedPlugins *found,
                                 ReedProblems *problems) {
    ReedProject *project = reed_project_create(folder, reed_host_types(host));
    REED_ARRAY_EACH(module, &found->modules) {
        reed_project_excuse_section(project, (*module)->mention.name);
    }
    REED_ARRAY_EACH(plugin, &found->plugins) {
        reed_project_excuse_section(project, (*plugin)->mention.name);
        if (!(*plugin)->left_out) {
            mount(project, *plugin, problems);
        }
    }

    if (!reed_project_read_settings(project, REED_PROJECT_FILE, problems)) {
        reed_project_close(project);
        return NULL;
    }
    return project;
}

static const ReedBuilder *find_builder(ReedHost *host, ReedProblems *problems) {
    ReedError error;
    const ReedBuilder *builder =
        reed_host_start_service(host, "build", REED_BUILDER_SERVICE, &error);
    if (!builder) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
    return builder;
}

bool reed_plugins_build(ReedHost *host, const char *folder, ReedModuleType program,
                        ReedProblems *problems) {
    const ReedBuilder *builder = find_builder(host, problems);
    return builder && builder->build(folder, program, problems);
}

static bool has_own_modules(const ReedPlugins *found) {
    REED_ARRAY_EACH(module, &found->modules) {
        if (!(*module)->left_out && (*module)->level > REED_LEVEL_ENGINE_PLUGIN) {
            return true;
        }
    }
    return false;
}

/// Even a project with no modules is watched, since it may get its first.
static bool build_and_watch(ReedHost *host, const char *folder, const ReedPlugins *found,
                            ReedModuleType program, ReedProblems *problems) {
    const ReedBuilder *builder = find_builder(host, problems);
    if (!builder) {
        return false;
    }

    bool is_built = !has_own_modules(found) || builder->build(folder, program, problems);
    builder->watch(host, folder, program);
    return is_built;
}

ReedProject *reed_plugins_open_project(ReedHost *host, const char *folder, ReedModuleType program,
                                       ReedProblems *problems) {
    if (program != REED_MODULE_EDITOR && reed_shipment_is_in(folder)) {
        return reed_shipment_open(host, folder, problems);
    }

    ReedError error;
    if (!reed_project_check_folder(folder, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return NULL;
    }

    ReedPlugins found = reed_plugins_find(folder, program, problems);
    bool is_built =
        program == REED_MODULE_RUNTIME || build_and_watch(host, folder, &found, program, problems);

    // After a failed build, the compiler has said why a library is missing.
    REED_ARRAY_EACH(module, &found.modules) {
        if (!(*module)->left_out && !load_module(host, *module, &error) && is_built) {
            reed_problems_add(problems, REED_LOG_ERROR, &error);
        }
    }

    ReedProject *project = NULL;
    if (reed_host_start_phase(host, REED_PHASE_EARLIEST_POSSIBLE, &error)) {
        project = open_project(host, folder, &found, problems);
    } else {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
    reed_plugins_free(&found);
    return project;
}
