// Looks through the engine's and the project's folders for plugins and modules.
#include "finding.h"

#include <reed/json_reader.h>
#include <reed/library.h>
#include <reed/text.h>

/// A folder whose own folders are being looked at.
typedef struct Shelf {
    Finding *finding;
    ReedPath folder;
    const char *shown;
    ReedLevel level;
    const ReedPlugin *plugin; ///< Whose Source folder it is, or null.
} Shelf;

const ReedPlugin *reed_plugin_named(const ReedPlugins *plugins, const char *name) {
    REED_ARRAY_EACH(plugin, &plugins->plugins) {
        if (reed_string_like(reed_string(name), (*plugin)->mention.name)) {
            return *plugin;
        }
    }
    return NULL;
}

const ReedModuleInfo *reed_module_named(const ReedPlugins *plugins, const char *name) {
    const ReedModuleInfo *found = NULL;
    for (uint32_t i = 0; i < plugins->engine_modules.count + plugins->modules.count; i++) {
        const ReedModuleInfo *module =
            i < plugins->engine_modules.count
                ? plugins->engine_modules.items[i]
                : plugins->modules.items[i - plugins->engine_modules.count];
        if (reed_string_like(reed_string(name), module->mention.name) &&
            (!found || (found->left_out && !module->left_out))) {
            found = module;
        }
    }
    return found;
}

static const char *keep(Finding *finding, const char *text) {
    return reed_arena_string(&finding->found.arena, reed_string(text));
}

static void add_engine_modules(Finding *finding) {
    ReedPlugins *found = &finding->found;
    for (const EngineModule *row = engine_modules; row->name; row++) {
        ReedModuleInfo *module = REED_ARENA_NEW(&found->arena, ReedModuleInfo, 1);
        *module = (ReedModuleInfo){{row->name}, row->type, REED_PHASE_EARLIEST_POSSIBLE};

        for (const char *use = row->uses; *use; use += strcspn(use, " ") + 1) {
            const char *name =
                reed_arena_string(&found->arena, (ReedString){use, strcspn(use, " ")});
            REED_ARRAY_PUSH(
                &module->dependencies,
                (ReedDependency){{name}, true, .module = reed_module_named(found, name)});
        }
        REED_ARRAY_PUSH(&found->engine_modules, module);
    }
}

/// Finds `folder/name` + `suffix` in any letter case.
static bool find_file(const char *folder, const char *name, const char *suffix, ReedPath *found) {
    ReedText file = {0};
    reed_text_format(&file, "%s%s", name, suffix);
    bool exists = reed_path_resolve(folder, file.text, found, NULL);
    reed_text_free(&file);
    return exists;
}

/// `shown` is what messages call the module's folder. With no build file, it uses the runtime.
static void add_module(Finding *finding, ReedModuleInfo *module, const char *folder,
                       const char *shown) {
    module->folder = keep(finding, folder);
    module->library = keep(finding, place_library(finding, module).text);

    ReedPath file;
    if (find_file(folder, module->mention.name, REED_MODULE_FILE_SUFFIX, &file)) {
        read_build_file(finding, module, file.text,
                        keep(finding, reed_path_join(shown, reed_path_name(file.text)).text));
    } else {
        ReedMention runtime = module->mention;
        runtime.name = "runtime";
        REED_ARRAY_PUSH(&module->dependencies, (ReedDependency){runtime, true});
    }
    REED_ARRAY_PUSH(&finding->found.modules, module);
}

static bool is_module_folder(const char *folder, const char *name) {
    ReedPath found;
    return find_file(folder, name, REED_MODULE_FILE_SUFFIX, &found) ||
           find_file(folder, "Private", "", &found);
}

/// About something that looks meant to load, and does not.
static void warn(const Shelf *shelf, const char *entry, const char *message) {
    ReedError warning;
    reed_error_set(&warning, reed_path_join(shelf->shown, entry).text, "%s", message);
    reed_problems_add(shelf->finding->problems, REED_LOG_WARNING, &warning);
}

static void look_for_unlisted_module(void *user, const char *entry) {
    const Shelf *shelf = user;
    REED_ARRAY_EACH(module, &shelf->plugin->modules) {
        if (reed_string_like(reed_string(entry), (*module)->mention.name)) {
            return;
        }
    }
    if (is_module_folder(reed_path_join(shelf->folder.text, entry).text, entry)) {
        warn(shelf, entry,
             "this is not built until the plugin's descriptor lists it in \"modules\"");
    }
}

static bool has_room(Finding *finding, const ReedMention *place, uint32_t count) {
    if (count == REED_PLUGIN_LIMIT) {
        finding_error(finding, place, "a project can see at most %d plugins and as many modules",
                      REED_PLUGIN_LIMIT);
    }
    return count < REED_PLUGIN_LIMIT;
}

static void add_plugin_modules(Finding *finding, ReedPlugin *plugin) {
    ReedPath shown = reed_path_parent(plugin->mention.file);
    ReedPath shown_source = reed_path_join(shown.text, "Source");
    Shelf shelf = {finding, .shown = shown_source.text, .plugin = plugin};
    if (!plugin->left_out && reed_path_resolve(plugin->folder, "Source", &shelf.folder, NULL)) {
        reed_folder_list(shelf.folder.text, look_for_unlisted_module, &shelf);
    }

    uint32_t kept = 0;
    REED_ARRAY_EACH(module, &plugin->modules) {
        if (!has_room(finding, &(*module)->mention, finding->found.modules.count)) {
            break;
        }

        ReedPath source = reed_path_join("Source", (*module)->mention.name);
        ReedPath folder;
        if (!reed_path_resolve(plugin->folder, source.text, &folder, NULL)) {
            folder = reed_path_join(plugin->folder, source.text);
        }
        add_module(finding, *module, folder.text, reed_path_join(shown.text, source.text).text);
        kept++;
    }
    plugin->modules.count = kept;
}

typedef struct Probe {
    const char *suffix;
    bool is_found;
} Probe;

static void note_suffix(void *user, const char *name) {
    Probe *probe = user;
    probe->is_found |= !*probe->suffix || reed_path_has_suffix(name, probe->suffix);
}

/// At any depth.
static bool holds_files(const char *folder, const char *suffix) {
    Probe probe = {suffix};
    reed_folder_walk(folder, note_suffix, &probe);
    return probe.is_found;
}

typedef struct Search {
    ReedPath descriptor;
    size_t name_length;
} Search;

static void note_descriptor(void *user, const char *name) {
    Search *search = user;
    const char *suffix = reed_path_has_suffix(name, REED_PLUGIN_SUFFIX) ? REED_PLUGIN_SUFFIX
                         : search->name_length == 0 && reed_path_has_suffix(name, ".uplugin")
                             ? ".uplugin"
                             : NULL;
    if (suffix) {
        *search = (Search){reed_path_normalize(name), strlen(name) - strlen(suffix)};
    }
}

/// The descriptor names the plugin, so that a folder unpacked as "Weather-main" will do.
static void look_for_plugin(void *user, const char *entry) {
    const Shelf *shelf = user;
    Finding *finding = shelf->finding;
    ReedPath folder = reed_path_absolute(reed_path_join(shelf->folder.text, entry).text);
    Search search = {0};
    reed_folder_list(folder.text, note_descriptor, &search);
    if (search.name_length == 0) {
        if (shelf->level == REED_LEVEL_PROJECT_PLUGIN && holds_files(folder.text, "")) {
            warn(shelf, entry,
                 "this is not a plugin: it has no NAME" REED_PLUGIN_SUFFIX " at its top");
        }
        return;
    }

    ReedArena *arena = &finding->found.arena;
    ReedMention mention = {
        reed_arena_string(arena, (ReedString){search.descriptor.text, search.name_length}),
        reed_arena_format(arena, "%s/%s/%s", shelf->shown, entry, search.descriptor.text)};
    const ReedPlugin *same = reed_plugin_named(&finding->found, mention.name);
    if (same && same->level == shelf->level) {
        finding_error(finding, &mention, "%s has the same name; remove one", same->mention.file);
    } else if (shelf->level == REED_LEVEL_PROJECT_PLUGIN &&
               !reed_path_inside(finding->root, folder.text)) {
        finding_error(finding, &mention, "a link on the path leads out of the project folder");
    } else if (search.name_length > REED_PLUGIN_NAME_LIMIT) {
        finding_error(finding, &mention, "a plugin's name can have up to %d bytes",
                      REED_PLUGIN_NAME_LIMIT);
    } else if (!same && has_room(finding, &mention, finding->found.plugins.count)) {
        ReedPlugin *plugin = REED_ARENA_NEW(arena, ReedPlugin, 1);
        *plugin = (ReedPlugin){mention, keep(finding, folder.text), shelf->level};
        read_descriptor(finding, plugin, reed_path_join(folder.text, search.descriptor.text).text,
                        mention.file);
        add_plugin_modules(finding, plugin);
        REED_ARRAY_PUSH(&finding->found.plugins, plugin);
    }
}

static void look_for_module(void *user, const char *entry) {
    const Shelf *shelf = user;
    Finding *finding = shelf->finding;
    ReedPath folder = reed_path_join(shelf->folder.text, entry);
    ReedPath shown = reed_path_join(shelf->shown, entry);
    if (!is_module_folder(folder.text, entry)) {
        if (reed_path_has_suffix(entry, ".c") || holds_files(folder.text, ".c")) {
            warn(shelf, entry,
                 "this is not built: C files belong in a module's Private folder, which "
                 "`reed module new NAME` makes");
        }
        return;
    }

    ReedModuleInfo *module = REED_ARENA_NEW(&finding->found.arena, ReedModuleInfo, 1);
    *module = (ReedModuleInfo){{keep(finding, entry), keep(finding, shown.text)},
                               .phase = REED_PHASE_DEFAULT,
                               .level = REED_LEVEL_PROJECT};

    ReedError error;
    if (!reed_module_check_name(entry, &error)) {
        finding_error(finding, &module->mention, "%s", error.message);
    } else if (has_room(finding, &module->mention, finding->found.modules.count)) {
        add_module(finding, module, folder.text, shown.text);
    }
}

static void look_in_project(Finding *finding, const char *name, ReedLevel level,
                            ReedFileVisitor *look) {
    Shelf shelf = {finding, .shown = name, .level = level};
    if (reed_path_resolve(finding->root, name, &shelf.folder, NULL)) {
        reed_folder_list(shelf.folder.text, look, &shelf);
    }
}

ReedPlugins reed_plugins_find(const char *folder, ReedModuleType program, ReedProblems *problems) {
    ReedPath file;
    ReedBytes bytes = {0};
    bool is_read =
        reed_path_resolve(reed_path_absolute(folder).text, REED_PROJECT_FILE, &file, NULL) &&
        reed_file_read(file.text, REED_JSON_SIZE_LIMIT, &bytes, NULL);

    ReedString settings = is_read ? reed_bytes_string(bytes) : reed_string("{}");
    ReedPlugins found = reed_plugins_find_with(folder, settings, program, problems);
    reed_free(bytes.data);
    return found;
}

ReedPlugins reed_plugins_find_with(const char *folder, ReedString settings, ReedModuleType program,
                                   ReedProblems *problems) {
    ReedPath root = reed_path_absolute(folder);
    Finding finding = {.root = root.text, .program = program, .problems = problems};
    finding.found.build_root = keep(&finding, place_builds(root.text).text);
    add_engine_modules(&finding);
    read_choices(&finding, settings);

    // The project's come first, so that one of them can take the place of the engine's.
    Shelf engine = {&finding, reed_path_installed(REED_PLUGIN_FOLDER),
                    .level = REED_LEVEL_ENGINE_PLUGIN};
    engine.shown = keep(&finding, engine.folder.text);
    look_in_project(&finding, REED_PLUGIN_FOLDER, REED_LEVEL_PROJECT_PLUGIN, look_for_plugin);
    reed_folder_list(engine.folder.text, look_for_plugin, &engine);
    look_in_project(&finding, REED_SOURCE_FOLDER_NAME, REED_LEVEL_PROJECT, look_for_module);

    choose_plugins(&finding);
    order_modules(&finding);
    REED_ARRAY_FREE(&finding.choices);
    return finding.found;
}

void reed_plugins_free(ReedPlugins *plugins) {
    REED_ARRAY_EACH(plugin, &plugins->plugins) {
        REED_ARRAY_FREE(&(*plugin)->requirements);
        REED_ARRAY_FREE(&(*plugin)->modules);
    }
    REED_ARRAY_EACH(module, &plugins->modules) {
        REED_ARRAY_FREE(&(*module)->dependencies);
        REED_ARRAY_FREE(&(*module)->defines);
        REED_ARRAY_FREE(&(*module)->include_folders);
        REED_ARRAY_FREE(&(*module)->libraries);
    }
    REED_ARRAY_EACH(module, &plugins->engine_modules) {
        REED_ARRAY_FREE(&(*module)->dependencies);
    }

    REED_ARRAY_FREE(&plugins->plugins);
    REED_ARRAY_FREE(&plugins->modules);
    REED_ARRAY_FREE(&plugins->engine_modules);
    reed_arena_free(&plugins->arena);
}
