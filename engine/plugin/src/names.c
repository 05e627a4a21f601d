// How modules, their types, their phases and their libraries are spelt.
#include <reed/plugin.h>
#include <reed/text.h>

static const char *const type_names[] = {"Runtime", "Developer", "Editor"};

static const char *const phase_names[] = {"EarliestPossible", "PostConfigInit",
                                          "PostSplashScreen", "PreEarlyLoadingScreen",
                                          "PreLoadingScreen", "PreDefault",
                                          "Default",          "PostDefault",
                                          "PostEngineInit",   "None"};
_Static_assert(REED_COUNT(phase_names) == REED_PHASE_COUNT, "each phase has a name");

static const struct {
    const char *name;
    ReedModuleType type;
} module_types[] = {
    {"Runtime", REED_MODULE_RUNTIME},
    {"RuntimeNoCommandlet", REED_MODULE_RUNTIME},
    {"RuntimeAndProgram", REED_MODULE_RUNTIME},
    {"CookedOnly", REED_MODULE_RUNTIME},
    {"ServerOnly", REED_MODULE_RUNTIME},
    {"ClientOnly", REED_MODULE_RUNTIME},
    {"ClientOnlyNoCommandlet", REED_MODULE_RUNTIME},
    {"Developer", REED_MODULE_DEVELOPER},
    {"DeveloperTool", REED_MODULE_DEVELOPER},
    {"UncookedOnly", REED_MODULE_DEVELOPER},
    {"Program", REED_MODULE_DEVELOPER},
    {"Editor", REED_MODULE_EDITOR},
    {"EditorNoCommandlet", REED_MODULE_EDITOR},
    {"EditorAndProgram", REED_MODULE_EDITOR},
};

const char *reed_module_type_name(ReedModuleType type) {
    return type_names[type];
}

const char *reed_phase_name(ReedPhase phase) {
    return phase_names[phase];
}

const char *reed_level_name(ReedLevel level) {
    static const char *const names[] = {"engine", "engine plugin", "project plugin", "project"};
    return names[level];
}

bool reed_module_type_parse(const char *text, ReedModuleType *type, ReedError *error) {
    for (size_t i = 0; i < REED_COUNT(module_types); i++) {
        if (reed_string_loosely_like(reed_string(text), module_types[i].name)) {
            *type = module_types[i].type;
            return true;
        }
    }
    return reed_error_set(error, NULL,
                          "a module's type is Runtime, Developer or Editor, not \"%s\"", text);
}

bool reed_phase_parse(const char *text, ReedPhase *phase, ReedError *error) {
    ReedSuggestion suggestion = {reed_string(text)};
    for (size_t i = 0; i < REED_COUNT(phase_names); i++) {
        if (reed_string_loosely_like(reed_string(text), phase_names[i])) {
            *phase = (ReedPhase)i;
            return true;
        }
        reed_suggestion_offer(&suggestion, phase_names[i]);
    }
    return reed_error_set(error, NULL, "there is no loading phase \"%s\"%s", text,
                          reed_suggestion_hint(&suggestion));
}

bool reed_module_check_name(const char *name, ReedError *error) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    bool starts_with_letter = reed_lower_case(name[0]) >= 'a' && reed_lower_case(name[0]) <= 'z';
    return (starts_with_letter && name[length] == '\0' && length <= REED_PLUGIN_NAME_LIMIT) ||
           reed_error_set(error, NULL,
                          "\"%s\" cannot be a name: use up to %d of A to Z, a to z, digits and _, "
                          "starting with a letter",
                          name, REED_PLUGIN_NAME_LIMIT);
}
