// Which modules load, and in what order.
#include "finding.h"

#include <reed/map.h>
#include <reed/text.h>

typedef REED_ARRAY(ReedModuleInfo *) Modules;

typedef struct Orderer {
    Finding *finding;
    Modules candidates; ///< Those of plugins, in their plugins' order, and then the project's.
    Modules order;
    ReedMap settled, placed;
} Orderer;

static bool may_use_plugin(const ReedModuleInfo *module, const ReedPlugin *other) {
    if (!module->plugin || !other || other == module->plugin) {
        return true;
    }
    REED_ARRAY_EACH(requirement, &module->plugin->requirements) {
        if (reed_string_like(reed_string(requirement->mention.name), other->mention.name)) {
            return true;
        }
    }
    return false;
}

static const char *complain_of_absence(Finding *finding, const ReedMention *mention,
                                       const char *user) {
    ReedSuggestion suggestion = {reed_string(mention->name)};
    REED_ARRAY_EACH(module, &finding->found.engine_modules) {
        reed_suggestion_offer(&suggestion, (*module)->mention.name);
    }
    REED_ARRAY_EACH(module, &finding->found.modules) {
        reed_suggestion_offer(&suggestion, (*module)->mention.name);
    }
    return finding_error(finding, mention, "%s depends on \"%s\", and there is no such module%s",
                         user, mention->name, reed_suggestion_hint(&suggestion));
}

/// The rule that the dependency breaks, or null.
static const char *check_rules(Finding *finding, const ReedModuleInfo *module,
                               const ReedModuleInfo *needed, const ReedMention *place,
                               const Trail *trail) {
    const char *name = module->mention.name;
    if (trail_repeats(trail)) {
        return finding_error(finding, place, "modules depend on each other in a cycle: %s",
                             trail_text(finding, trail));
    }
    if (needed->level > module->level) {
        return finding_error(finding, place,
                             "%s, at the %s level, cannot depend on %s, at the higher %s level: %s",
                             name, reed_level_name(module->level), trail->name,
                             reed_level_name(needed->level), trail_text(finding, trail));
    }
    if (needed->type > module->type) {
        return finding_error(
            finding, place, "the %s module %s cannot depend on the %s module %s: %s",
            reed_module_type_name(module->type), name, reed_module_type_name(needed->type),
            trail->name, trail_text(finding, trail));
    }
    if (!may_use_plugin(module, needed->plugin)) {
        return finding_error(finding, place,
                             "%s is in the plugin %s; add that to \"plugins\" in %s", trail->name,
                             needed->plugin->mention.name, module->plugin->mention.file);
    }
    return NULL;
}

static void settle(Orderer *orderer, ReedModuleInfo *module, const Trail *trail);

/// Why the dependency keeps the module from loading, or null.
static const char *judge(Orderer *orderer, const ReedModuleInfo *module, ReedDependency *dependency,
                         const Trail *trail) {
    Finding *finding = orderer->finding;
    ReedModuleInfo *needed =
        (ReedModuleInfo *)reed_module_named(&finding->found, dependency->mention.name);
    if (!needed) {
        return dependency->is_optional
                   ? NULL
                   : complain_of_absence(finding, &dependency->mention, trail->name);
    }

    Trail onward = {needed->mention.name, trail};
    const char *broken = check_rules(finding, module, needed, &dependency->mention, &onward);
    if (broken) {
        return broken;
    }

    settle(orderer, needed, &onward);
    dependency->module = needed->left_out ? NULL : needed;
    if (needed->left_out && !dependency->is_optional) {
        return finding_error(finding, &dependency->mention,
                             "%s depends on %s, which is left out: %s", trail->name, onward.name,
                             needed->left_out);
    }
    return NULL;
}

static void settle(Orderer *orderer, ReedModuleInfo *module, const Trail *trail) {
    if (module->level == REED_LEVEL_ENGINE ||
        reed_map_set(&orderer->settled, (uintptr_t)module, true)) {
        return;
    }
    for (uint32_t i = 0; i < module->dependencies.count && !module->left_out; i++) {
        module->left_out = judge(orderer, module, &module->dependencies.items[i], trail);
    }
}

/// What leaves a module out whatever it depends on.
static const char *first_objection(Finding *finding, const ReedModuleInfo *module) {
    ReedArena *arena = &finding->found.arena;
    if (module->plugin && module->plugin->left_out) {
        return reed_arena_format(arena, "its plugin is left out: %s", module->plugin->left_out);
    }
    if (module->left_out) {
        return module->left_out;
    }
    if (module->type > finding->program) {
        return reed_arena_format(arena, "this program loads no %s modules",
                                 reed_module_type_name(module->type));
    }
    return NULL;
}

static void refuse_taken_name(Finding *finding, ReedModuleInfo *module) {
    const ReedModuleInfo *first = reed_module_named(&finding->found, module->mention.name);
    if (!module->left_out && first != module) {
        module->left_out =
            finding_error(finding, &module->mention, "the name \"%s\" is taken by a module of %s",
                          module->mention.name,
                          first->level == REED_LEVEL_ENGINE ? "the engine" : first->mention.file);
    }
}

/// Mirrors how the host starts modules: each comes after what it depends on, whatever their phases.
static void place(Orderer *orderer, ReedModuleInfo *module) {
    if (!module || module->level == REED_LEVEL_ENGINE ||
        reed_map_set(&orderer->placed, (uintptr_t)module, true)) {
        return;
    }
    for (uint32_t i = 0; i < module->dependencies.count && !module->left_out; i++) {
        place(orderer, (ReedModuleInfo *)module->dependencies.items[i].module);
    }
    REED_ARRAY_PUSH(&orderer->order, module);
}

static void place_all(Orderer *orderer) {
    for (ReedPhase phase = 0; phase < REED_PHASE_COUNT; phase++) {
        REED_ARRAY_EACH(module, &orderer->candidates) {
            place(orderer, (*module)->phase == phase && !(*module)->left_out ? *module : NULL);
        }
    }
    REED_ARRAY_EACH(module, &orderer->candidates) {
        place(orderer, *module);
    }
}

void order_modules(Finding *finding) {
    ReedPlugins *found = &finding->found;
    Orderer orderer = {finding};
    REED_ARRAY_EACH(plugin, &found->plugins) {
        REED_ARRAY_APPEND(&orderer.candidates, (*plugin)->modules.items, (*plugin)->modules.count);
    }
    REED_ARRAY_EACH(module, &found->modules) {
        (*module)->left_out = first_objection(finding, *module);
        if (!(*module)->plugin) {
            REED_ARRAY_PUSH(&orderer.candidates, *module);
        }
    }

    REED_ARRAY_EACH(module, &found->modules) {
        refuse_taken_name(finding, *module);
    }
    REED_ARRAY_EACH(module, &orderer.candidates) {
        settle(&orderer, *module, &(Trail){(*module)->mention.name});
    }
    place_all(&orderer);

    found->modules.count = 0;
    REED_ARRAY_APPEND(&found->modules, orderer.order.items, orderer.order.count);
    REED_ARRAY_FREE(&orderer.candidates);
    REED_ARRAY_FREE(&orderer.order);
    reed_map_free(&orderer.settled);
    reed_map_free(&orderer.placed);
}
