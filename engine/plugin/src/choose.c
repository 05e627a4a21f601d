// Which plugins load, and in what order.
#include "finding.h"

#include <reed/map.h>
#include <reed/text.h>

typedef struct Chooser {
    Finding *finding;
    REED_ARRAY(ReedPlugin *) order;
    ReedMap settled;
} Chooser;

static ReedPlugin *find_plugin(const Finding *finding, const char *name) {
    return (ReedPlugin *)reed_plugin_named(&finding->found, name);
}

/// The last that reed.json makes about the plugin, or null.
static const Choice *choice_about(const Finding *finding, const ReedPlugin *plugin) {
    const Choice *last = NULL;
    REED_ARRAY_EACH(choice, &finding->choices) {
        last = reed_string_like(reed_string(choice->mention.name), plugin->mention.name) ? choice
                                                                                         : last;
    }
    return last;
}

/// Also enables what it requires, unless the project has turned that off.
static void enable(const Finding *finding, ReedPlugin *plugin) {
    const Choice *choice = choice_about(finding, plugin);
    if (plugin->is_enabled || (choice && !choice->enabled)) {
        return;
    }

    plugin->is_enabled = true;
    REED_ARRAY_EACH(requirement, &plugin->requirements) {
        ReedPlugin *needed = find_plugin(finding, requirement->mention.name);
        if (needed && !requirement->is_optional) {
            enable(finding, needed);
        }
    }
}

static const char *complain_of_absence(Finding *finding, const ReedMention *mention,
                                       const char *user) {
    ReedSuggestion suggestion = {reed_string(mention->name)};
    REED_ARRAY_EACH(plugin, &finding->found.plugins) {
        reed_suggestion_offer(&suggestion, (*plugin)->mention.name);
    }
    return finding_error(finding, mention,
                         "%s needs the plugin \"%s\", which is neither in " REED_PLUGIN_FOLDER
                         "/ nor in the engine%s",
                         user, mention->name, reed_suggestion_hint(&suggestion));
}

static void settle(Chooser *chooser, ReedPlugin *plugin, const Trail *trail);

/// Why the requirement keeps the plugin from loading, or null.
static const char *judge(Chooser *chooser, const ReedPlugin *plugin,
                         const ReedRequirement *requirement, const Trail *trail) {
    Finding *finding = chooser->finding;
    const ReedMention *place = &requirement->mention;
    const char *name = plugin->mention.name;
    ReedPlugin *needed = find_plugin(finding, place->name);
    if (requirement->is_optional &&
        (!needed || !needed->is_enabled || needed->level > plugin->level)) {
        return NULL;
    }
    if (!needed) {
        return complain_of_absence(finding, place, name);
    }

    Trail onward = {needed->mention.name, trail};
    if (trail_repeats(&onward)) {
        return finding_error(finding, place, "plugins depend on each other in a cycle: %s",
                             trail_text(finding, &onward));
    }

    // A project that turns off or replaces one of the engine's plugins has not asked for the
    // others.
    bool is_unasked = plugin->level == REED_LEVEL_ENGINE_PLUGIN && plugin->enabled_by_default &&
                      !choice_about(finding, plugin);
    if (is_unasked && (!needed->is_enabled || needed->level > plugin->level)) {
        return reed_arena_format(&finding->found.arena, "it needs the engine's %s", onward.name);
    }
    if (needed->level > plugin->level) {
        return finding_error(finding, place,
                             "an engine plugin cannot depend on a project plugin: %s",
                             trail_text(finding, &onward));
    }

    settle(chooser, needed, &onward);
    if (needed->left_out) {
        return requirement->is_optional
                   ? NULL
                   : finding_error(finding, place, "%s needs %s, which is left out: %s", name,
                                   onward.name, needed->left_out);
    }
    if (!reed_version_in_range(needed->version_name, requirement->versions, NULL)) {
        return finding_error(finding, place, "%s needs %s %s, and its \"version_name\" is \"%s\"",
                             name, onward.name, requirement->versions, needed->version_name);
    }
    return NULL;
}

static void settle(Chooser *chooser, ReedPlugin *plugin, const Trail *trail) {
    if (reed_map_set(&chooser->settled, (uintptr_t)plugin, true) || plugin->left_out) {
        return;
    }

    if (!plugin->is_enabled) {
        plugin->left_out = choice_about(chooser->finding, plugin)
                               ? "it is disabled in " REED_PROJECT_FILE
                               : "it is not enabled in " REED_PROJECT_FILE;
    } else if (!reed_version_in_range(REED_VERSION, plugin->engine_version, NULL)) {
        plugin->left_out =
            finding_error(chooser->finding, &plugin->mention,
                          "%s needs engine version %s, and this is Reed " REED_VERSION,
                          plugin->mention.name, plugin->engine_version);
    }
    for (uint32_t i = 0; i < plugin->requirements.count && !plugin->left_out; i++) {
        plugin->left_out = judge(chooser, plugin, &plugin->requirements.items[i], trail);
    }

    if (!plugin->left_out) {
        REED_ARRAY_PUSH(&chooser->order, plugin);
    }
}

void choose_plugins(Finding *finding) {
    ReedPlugins *found = &finding->found;
    REED_ARRAY_EACH(choice, &finding->choices) {
        if (choice->enabled && !find_plugin(finding, choice->mention.name)) {
            complain_of_absence(finding, &choice->mention, "the project");
        }
    }
    REED_ARRAY_EACH(plugin, &found->plugins) {
        if ((*plugin)->enabled_by_default || choice_about(finding, *plugin)) {
            enable(finding, *plugin);
        }
    }

    Chooser chooser = {finding};
    for (ReedLevel level = REED_LEVEL_ENGINE_PLUGIN; level <= REED_LEVEL_PROJECT_PLUGIN; level++) {
        REED_ARRAY_EACH(plugin, &found->plugins) {
            if ((*plugin)->level == level) {
                settle(&chooser, *plugin, &(Trail){(*plugin)->mention.name});
            }
        }
    }
    REED_ARRAY_EACH(plugin, &found->plugins) {
        if ((*plugin)->left_out) {
            REED_ARRAY_PUSH(&chooser.order, *plugin);
        }
    }

    found->plugins.count = 0;
    REED_ARRAY_APPEND(&found->plugins, chooser.order.items, chooser.order.count);
    REED_ARRAY_FREE(&chooser.order);
    reed_map_free(&chooser.settled);
}
