#include "command.h"

#include <reed/json_writer.h>
#include <reed/plugin.h>

#include <stdio.h>

static void write_text(ReedJsonWriter *writer, const char *key, const char *text) {
    if (text) {
        reed_json_write_key(writer, key);
        reed_json_write_string(writer, reed_string(text));
    }
}

#define DETAIL_COUNT 5

/// What a descriptor says for people to read, under its key there. The text may be empty.
typedef struct Detail {
    const char *key, *text;
} Detail;

static Detail detail_of(const ReedPlugin *plugin, size_t index) {
    const Detail details[DETAIL_COUNT] = {{"category", plugin->category},
                                          {"created_by_url", plugin->created_by_url},
                                          {"docs_url", plugin->docs_url},
                                          {"marketplace_url", plugin->marketplace_url},
                                          {"support_url", plugin->support_url}};
    return details[index];
}

static void write_module(ReedJsonWriter *writer, const ReedModuleInfo *module) {
    reed_json_begin_object(writer);
    write_text(writer, "name", module->mention.name);
    write_text(writer, "type", reed_module_type_name(module->type));
    write_text(writer, "phase", reed_phase_name(module->phase));
    write_text(writer, "plugin", module->plugin ? module->plugin->mention.name : NULL);
    write_text(writer, "reason", module->left_out);
    reed_json_end_object(writer);
}

/// With a plugin, only its own modules.
static void write_modules(ReedJsonWriter *writer, const ReedPlugins *found, const char *key,
                          const ReedPlugin *plugin, bool left_out) {
    reed_json_write_key(writer, key);
    reed_json_begin_array(writer);
    REED_ARRAY_EACH(module, &found->modules) {
        if ((!plugin || (*module)->plugin == plugin) && ((*module)->left_out != NULL) == left_out) {
            write_module(writer, *module);
        }
    }
    reed_json_end_array(writer);
}

static void write_plugins(ReedJsonWriter *writer, const ReedPlugins *found, const char *key,
                          bool left_out) {
    reed_json_write_key(writer, key);
    reed_json_begin_array(writer);
    REED_ARRAY_EACH(item, &found->plugins) {
        const ReedPlugin *plugin = *item;
        if ((plugin->left_out != NULL) == left_out) {
            reed_json_begin_object(writer);
            write_text(writer, "name", plugin->mention.name);
            write_text(writer, "version", plugin->version_name);
            write_text(writer, "level", reed_level_name(plugin->level));
            for (size_t i = 0; i < DETAIL_COUNT; i++) {
                Detail detail = detail_of(plugin, i);
                write_text(writer, detail.key, *detail.text ? detail.text : NULL);
            }
            write_text(writer, "reason", plugin->left_out);
            write_modules(writer, found, "modules", plugin, left_out);
            reed_json_end_object(writer);
        }
    }
    reed_json_end_array(writer);
}

static void print_json(const ReedPlugins *found) {
    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    write_plugins(&writer, found, "plugins", false);
    write_modules(&writer, found, "modules", NULL, false);
    write_plugins(&writer, found, "left_out_plugins", true);
    write_modules(&writer, found, "left_out_modules", NULL, true);
    reed_json_end_object(&writer);

    write_result("-", reed_text_string(&writer.text));
    reed_text_free(&writer.text);
}

static void print_left_out(const ReedPlugins *found) {
    const char *heading = "\nLeft out:\n";
    REED_ARRAY_EACH(plugin, &found->plugins) {
        if ((*plugin)->left_out) {
            printf("%s  plugin %s: %s\n", heading, (*plugin)->mention.name, (*plugin)->left_out);
            heading = "";
        }
    }
    REED_ARRAY_EACH(module, &found->modules) {
        if ((*module)->left_out && !((*module)->plugin && (*module)->plugin->left_out)) {
            printf("%s  module %s: %s\n", heading, (*module)->mention.name, (*module)->left_out);
            heading = "";
        }
    }
}

static void print_details(const ReedPlugin *plugin) {
    for (size_t i = 0; i < DETAIL_COUNT; i++) {
        Detail detail = detail_of(plugin, i);
        if (*detail.text) {
            printf("    %s: %s\n", detail.key, detail.text);
        }
    }
}

static void print_text(const ReedPlugins *found) {
    puts("Plugins, in load order:");
    REED_ARRAY_EACH(item, &found->plugins) {
        const ReedPlugin *plugin = *item;
        if (!plugin->left_out) {
            printf("  %-24s %-10s %s\n", plugin->mention.name, plugin->version_name,
                   reed_level_name(plugin->level));
            print_details(plugin);
        }
    }

    puts("\nModules, in the order in which they start:");
    REED_ARRAY_EACH(item, &found->modules) {
        const ReedModuleInfo *module = *item;
        if (!module->left_out) {
            printf("  %-24s %-10s %-22s %s\n", module->mention.name,
                   reed_module_type_name(module->type), reed_phase_name(module->phase),
                   module->plugin ? module->plugin->mention.name : "the project");
        }
    }
    print_left_out(found);
}

static Status run(ReedHost *host, const Arguments *arguments) {
    (void)host;
    ReedError error;
    if (!reed_project_check_folder(arguments->operand, &error)) {
        return failure(&error);
    }

    ReedProblems problems = {0};
    ReedPlugins found = reed_plugins_find(arguments->operand, REED_MODULE_EDITOR, &problems);
    reed_problems_flush(&problems, "plugin");
    (arguments_value(arguments, "--json") ? print_json : print_text)(&found);

    Status status = problems.error_count == 0 ? STATUS_SUCCESS : STATUS_FAILURE;
    reed_plugins_free(&found);
    reed_problems_free(&problems);
    return status;
}

const Command plugin_list_command = {
    .name = "plugin list",
    .operand = "[DIR]",
    .summary = "Lists plugins and modules in load order, and why any is left out.\n"
               "It runs none of their code. The exit status is 1 when it reports an error.",
    .example = "reed plugin list crates --json",
    .options = {{"--json", NULL, "Print the lists as JSON."}},
    .run = run,
};
