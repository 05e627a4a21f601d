// Compares the plugins that the editor started with to those that its next start would load.
#include "manager.h"

#include <reed/plugin.h>
#include <reed/plugin_manager.reflect.h>

#include <stdlib.h>

/// Opening the project has reported the problems, and each plugin says what keeps it out.
static ReedPlugins find_plugins(ReedEditor *editor) {
    ReedText settings = {0};
    const ReedDocument *document = reed_editor_open_file(editor, REED_PROJECT_FILE, NULL);
    if (document) {
        reed_document_write(document, &settings);
    }

    ReedProblems ignored = {0};
    ReedPlugins found =
        reed_plugins_find_with(reed_project_root(reed_editor_project(editor)),
                               reed_text_string(&settings), REED_MODULE_EDITOR, &ignored);
    reed_problems_free(&ignored);
    reed_text_free(&settings);
    return found;
}

/// The state is the set of the folders of the plugins that are loaded.
static void *create(ReedEditor *editor) {
    ReedMap *loaded = REED_NEW(ReedMap);
    ReedPlugins found = find_plugins(editor);
    REED_ARRAY_EACH(plugin, &found.plugins) {
        reed_map_set(loaded, reed_name((*plugin)->folder).id, !(*plugin)->left_out);
    }
    reed_plugins_free(&found);
    return loaded;
}

static void destroy(void *state) {
    reed_map_free(state);
    reed_free(state);
}

const ReedEditorExtension plugin_manager_extension = {create, destroy,
                                                      &reed_plugin_manager_functions};

static ReedName name_or_empty(const char *text) {
    return reed_name(text ? text : "");
}

static ReedList describe_modules(const ReedHost *host, const ReedPlugin *plugin) {
    ReedModuleStatus *items = REED_NEW_ARRAY(ReedModuleStatus, plugin->modules.count + 1);
    for (uint32_t i = 0; i < plugin->modules.count; i++) {
        const ReedModuleInfo *module = plugin->modules.items[i];
        items[i].name = reed_name(module->mention.name);
        items[i].type = reed_name(reed_module_type_name(module->type));
        items[i].phase = reed_name(reed_phase_name(module->phase));
        items[i].loaded = reed_host_is_loaded(host, module->mention.name);
        items[i].left_out = name_or_empty(module->left_out);
    }

    ReedList list = reed_list_intern(items, sizeof *items, plugin->modules.count);
    reed_free(items);
    return list;
}

/// Live code brings in the modules of a plugin that is written while the editor runs.
static bool has_loaded_code(const ReedHost *host, const ReedPlugin *plugin) {
    REED_ARRAY_EACH(module, &plugin->modules) {
        if (!(*module)->left_out && reed_host_is_loaded(host, (*module)->mention.name)) {
            return true;
        }
    }
    return false;
}

static ReedPluginStatus describe(ReedEditor *editor, const ReedPlugin *plugin) {
    const ReedMap *loaded = reed_editor_extension(editor, &plugin_manager_extension);
    ReedPluginStatus status = {
        .name = reed_name(plugin->mention.name),
        .title = name_or_empty(plugin->friendly_name),
        .description = name_or_empty(plugin->description),
        .version = name_or_empty(plugin->version_name),
        .author = name_or_empty(plugin->created_by),
        .category = name_or_empty(plugin->category),
        .author_url = name_or_empty(plugin->created_by_url),
        .docs_url = name_or_empty(plugin->docs_url),
        .marketplace_url = name_or_empty(plugin->marketplace_url),
        .support_url = name_or_empty(plugin->support_url),
        .folder = reed_name(plugin->folder),
        .built_in = plugin->level == REED_LEVEL_ENGINE_PLUGIN,
        .enabled = plugin->is_enabled,
        .left_out = name_or_empty(plugin->left_out),
        .modules = describe_modules(reed_editor_host(editor), plugin),
    };
    status.title = status.title.id ? status.title : status.name;
    status.loaded = reed_map_get(loaded, status.folder.id) != 0 ||
                    has_loaded_code(reed_editor_host(editor), plugin);
    status.needs_restart = status.loaded != (plugin->left_out == NULL);
    return status;
}

static int compare_names(const char *a, const char *b) {
    while (*a && reed_lower_case(*a) == reed_lower_case(*b)) {
        a++, b++;
    }
    return reed_lower_case(*a) - reed_lower_case(*b);
}

/// Not in the order of loading, which would move a plugin from under the pointer as it is switched.
static int compare_statuses(const void *left, const void *right) {
    const ReedPluginStatus *a = left, *b = right;
    return a->built_in != b->built_in
               ? a->built_in - b->built_in
               : compare_names(reed_name_text(a->name), reed_name_text(b->name));
}

void reed_editor_list_plugins(ReedEditor *editor, ReedPluginStatuses *plugins) {
    ReedPlugins found = find_plugins(editor);
    plugins->count = 0;
    REED_ARRAY_EACH(plugin, &found.plugins) {
        REED_ARRAY_PUSH(plugins, describe(editor, *plugin));
    }
    if (plugins->count > 1) {
        qsort(plugins->items, plugins->count, sizeof *plugins->items, compare_statuses);
    }
    reed_plugins_free(&found);
}

/// As the plugin spells it; empty when there is none.
static ReedName find_name(ReedEditor *editor, const char *name, ReedError *error) {
    ReedPlugins found = find_plugins(editor);
    const ReedPlugin *plugin = reed_plugin_named(&found, name);
    ReedName spelling = reed_name(plugin ? plugin->mention.name : "");
    if (!plugin) {
        ReedSuggestion suggestion = {reed_string(name)};
        REED_ARRAY_EACH(other, &found.plugins) {
            reed_suggestion_offer(&suggestion, (*other)->mention.name);
        }
        reed_error_set(error, NULL, "there is no plugin \"%s\"%s", name,
                       reed_suggestion_hint(&suggestion));
    }
    reed_plugins_free(&found);
    return spelling;
}

static ReedList with_choice(ReedList list, ReedName name, bool enabled) {
    uint32_t count;
    const ReedPluginChoice *before = reed_list_items(list, sizeof *before, &count);
    ReedPluginChoice *choices = REED_NEW_ARRAY(ReedPluginChoice, count + 1);

    bool is_listed = false;
    for (uint32_t i = 0; i < count; i++) {
        bool is_it = reed_string_like(reed_name_string(before[i].name), reed_name_text(name));
        choices[i].name = before[i].name;
        choices[i].enabled = is_it ? enabled : before[i].enabled;
        is_listed |= is_it;
    }
    choices[count].name = name;
    choices[count].enabled = enabled;

    list = reed_list_intern(choices, sizeof *choices, count + !is_listed);
    reed_free(choices);
    return list;
}

bool reed_editor_enable_plugin(ReedEditor *editor, const char *name, bool enabled,
                               ReedError *error) {
    ReedName spelling = find_name(editor, name, error);
    ReedDocument *document =
        spelling.id ? reed_editor_open_file(editor, REED_PROJECT_FILE, error) : NULL;
    if (!document) {
        return false;
    }

    const ReedType *type = REED_TYPE(ReedProjectSettings);
    ReedProjectSettings settings;
    reed_document_read(document, REED_DOCUMENT_DATA, type, &settings);
    ReedList choices = with_choice(settings.plugins, spelling, enabled);

    reed_editor_begin(editor, enabled ? "Enable Plugin" : "Disable Plugin");
    bool is_set =
        reed_edit_set(document, REED_DOCUMENT_DATA, type,
                      reed_type_find_field(type, reed_string("plugins")), &choices, error);
    reed_editor_commit(editor);
    return is_set;
}
