// Reads plugin descriptors, modules' build files, and reed.json's choice of plugins.
#include "finding.h"

#include <reed/json_reader.h>
#include <reed/process.h>
#include <reed/unicode.h>

typedef struct Reading {
    ReedJsonReader json;
    ReedBytes bytes;
    ReedArena *arena;
    bool is_foreign; ///< Unreal's, whose other keys and engine version mean nothing here.
} Reading;

static bool open_file(Reading *reading, Finding *finding, const char *path, const char *shown,
                      ReedProblems *problems) {
    *reading = (Reading){.arena = &finding->found.arena,
                         .is_foreign = reed_path_has_suffix(path, ".uplugin")};
    ReedError error;
    if (!reed_file_read(path, REED_DESCRIPTOR_SIZE_LIMIT, &reading->bytes, &error)) {
        reed_error_blame(&error, shown);
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return false;
    }
    reed_json_open(&reading->json, shown, reed_bytes_string(reading->bytes), problems);
    return true;
}

static bool close_file(Reading *reading) {
    bool is_sound = reed_json_close(&reading->json);
    reed_free(reading->bytes.data);
    return is_sound;
}

/// The next key's place among `keys`, a list with spaces between, or -1 after the last key.
static int next_key(Reading *reading, const char *keys) {
    for (ReedString key; reed_json_next_key(&reading->json, &key); reed_json_skip(&reading->json)) {
        ReedSuggestion suggestion = {key};
        const char *at = keys;
        for (int place = 0; *at; place++) {
            char known[32] = {0};
            size_t length = strcspn(at, " ");
            memcpy(known, at, length);
            at += length + (at[length] == ' ');

            if (reed_string_loosely_like(key, known)) {
                return place;
            }
            reed_suggestion_offer(&suggestion, known);
        }

        if (!reading->is_foreign) {
            ReedError warning;
            reed_error_set(&warning, reading->json.file, "the key \"%.*s\" is not used%s",
                           REED_STRING_ARGS(key), reed_suggestion_hint(&suggestion));
            reed_text_locate(reading->json.source, reading->json.key_offset, &warning.line,
                             &warning.column);
            reed_problems_add(reading->json.problems, REED_LOG_WARNING, &warning);
        }
    }
    return -1;
}

static const char *read_text(Reading *reading, const char *what) {
    ReedString text;
    return reed_json_read_string(&reading->json, what, &text)
               ? reed_arena_string(reading->arena, text)
               : "";
}

static ReedMention read_mention(Reading *reading, const char *what) {
    ReedMention mention = {.file = reading->json.file};
    reed_text_locate(reading->json.source, reed_json_offset(&reading->json), &mention.line,
                     &mention.column);
    mention.name = read_text(reading, what);
    return mention;
}

static const char *read_range(Reading *reading, const char *what) {
    size_t offset = reed_json_offset(&reading->json);
    const char *range = read_text(reading, what);
    ReedError error = {0};
    if (!reed_version_in_range("0", range, &error) && error.message[0] != '\0') {
        reed_json_report(&reading->json, offset, "%s", error.message);
    }
    return range;
}

static void read_type(Reading *reading, ReedModuleInfo *module) {
    size_t offset = reed_json_offset(&reading->json);
    ReedError error;
    if (!reed_module_type_parse(read_text(reading, "type"), &module->type, &error)) {
        reed_json_report(&reading->json, offset, "%s", error.message);
    }
}

static void read_phase(Reading *reading, ReedModuleInfo *module) {
    size_t offset = reed_json_offset(&reading->json);
    ReedError error;
    if (!reed_phase_parse(read_text(reading, "loading_phase"), &module->phase, &error)) {
        reed_json_report(&reading->json, offset, "%s", error.message);
    }
}

/// Each list has the name that Unreal has now, and then the one that it had.
#define PLATFORM_KEYS \
    "platform_allow_list whitelist_platforms supported_target_platforms platform_deny_list " \
    "blacklist_platforms"
enum {
    FIRST_DENYING_KEY = 3,
    PLATFORM_KEY_COUNT = 5
};

/// Sets `left_out` if the list shuts this platform out. An empty one shuts out none.
static void read_platforms(Reading *reading, int key, const char **left_out) {
    bool is_listed = false;
    bool is_empty = true;
    bool is_list = reed_json_read_array(&reading->json, "a list of platforms");
    while (is_list && reed_json_next_item(&reading->json)) {
        is_listed |=
            reed_string_like(reed_string(read_text(reading, "a platform")), reed_platform_name());
        is_empty = false;
    }

    if (!is_empty && is_listed == (key >= FIRST_DENYING_KEY)) {
        *left_out = reed_arena_format(reading->arena, "it is not for %s", reed_platform_name());
    }
}

static bool check_named(Reading *reading, size_t offset, const ReedMention *mention) {
    ReedError error;
    if (!mention->name) {
        return reed_json_report(&reading->json, offset, "this needs a \"name\"");
    }
    return reed_module_check_name(mention->name, &error) ||
           reed_json_report(&reading->json, offset, "%s", error.message);
}

static void read_module(Reading *reading, ReedPlugin *plugin) {
    enum {
        NAME = PLATFORM_KEY_COUNT,
        TYPE,
        PHASE
    };
    ReedModuleInfo module = {.phase = REED_PHASE_DEFAULT, .level = plugin->level, .plugin = plugin};
    size_t offset = reed_json_offset(&reading->json);
    if (!reed_json_read_object(&reading->json, "a module")) {
        return;
    }

    for (int key; (key = next_key(reading, PLATFORM_KEYS " name type loading_phase")) >= 0;) {
        if (key == NAME) {
            module.mention = read_mention(reading, "name");
        } else if (key == TYPE) {
            read_type(reading, &module);
        } else if (key == PHASE) {
            read_phase(reading, &module);
        } else {
            read_platforms(reading, key, &module.left_out);
        }
    }
    if (check_named(reading, offset, &module.mention)) {
        REED_ARRAY_PUSH(&plugin->modules, reed_arena_copy(reading->arena, &module, sizeof module));
    }
}

static void read_requirement(Reading *reading, ReedPlugin *plugin) {
    enum {
        NAME = PLATFORM_KEY_COUNT,
        ENABLED,
        OPTIONAL,
        VERSION
    };
    ReedRequirement requirement = {.versions = ""};
    bool is_enabled = true;
    const char *left_out = NULL;
    size_t offset = reed_json_offset(&reading->json);
    if (!reed_json_read_object(&reading->json, "a plugin")) {
        return;
    }

    for (int key; (key = next_key(reading, PLATFORM_KEYS " name enabled optional version")) >= 0;) {
        if (key == NAME) {
            requirement.mention = read_mention(reading, "name");
        } else if (key == ENABLED) {
            reed_json_read_bool(&reading->json, "enabled", &is_enabled);
        } else if (key == OPTIONAL) {
            reed_json_read_bool(&reading->json, "optional", &requirement.is_optional);
        } else if (key == VERSION && reading->is_foreign) {
            reed_json_skip(&reading->json);
        } else if (key == VERSION) {
            requirement.versions = read_range(reading, "version");
        } else {
            read_platforms(reading, key, &left_out);
        }
    }
    if (check_named(reading, offset, &requirement.mention) && is_enabled && !left_out) {
        REED_ARRAY_PUSH(&plugin->requirements, requirement);
    }
}

static void read_list(Reading *reading, ReedPlugin *plugin, const char *what,
                      void (*read_item)(Reading *, ReedPlugin *)) {
    bool is_list = reed_json_read_array(&reading->json, what);
    while (is_list && reed_json_next_item(&reading->json)) {
        read_item(reading, plugin);
    }
}

static void read_whole_number(Reading *reading, const char *what, uint32_t *value) {
    size_t offset = reed_json_offset(&reading->json);
    double number = 0;
    if (!reed_json_read_number(&reading->json, what, &number)) {
        return;
    }

    if (number >= 0 && number <= UINT32_MAX && number == floor(number)) {
        *value = (uint32_t)number;
    } else {
        reed_json_report(&reading->json, offset, "\"%s\" must be a whole number", what);
    }
}

static void read_plugin(Reading *reading, ReedPlugin *plugin) {
    enum {
        FORMAT = PLATFORM_KEY_COUNT,
        FILE_VERSION,
        VERSION,
        ENGINE,
        MODULES,
        PLUGINS,
        FLAGS,
        TEXTS = FLAGS + 3
    };
    const char *keys = PLATFORM_KEYS
        " format file_version version engine_version modules plugins "
        "can_contain_content installed enabled_by_default version_name friendly_name "
        "description category created_by created_by_url docs_url marketplace_url support_url";
    bool *flags[] = {&plugin->can_contain_content, &plugin->installed, &plugin->enabled_by_default};
    const char **texts[] = {
        &plugin->version_name, &plugin->friendly_name,   &plugin->description,
        &plugin->category,     &plugin->created_by,      &plugin->created_by_url,
        &plugin->docs_url,     &plugin->marketplace_url, &plugin->support_url};
    uint32_t format;

    for (int key; (key = next_key(reading, keys)) >= 0;) {
        if (key >= TEXTS) {
            *texts[key - TEXTS] = read_text(reading, "this value");
        } else if (key >= FLAGS) {
            reed_json_read_bool(&reading->json, "this value", flags[key - FLAGS]);
        } else if (key == FORMAT) {
            reed_json_read_format(&reading->json, REED_PLUGIN_FORMAT, &format);
        } else if (key == FILE_VERSION || (key == ENGINE && reading->is_foreign)) {
            reed_json_skip(&reading->json);
        } else if (key == VERSION) {
            read_whole_number(reading, "version", &plugin->version);
        } else if (key == ENGINE) {
            plugin->engine_version = read_range(reading, "engine_version");
        } else if (key == MODULES) {
            read_list(reading, plugin, "modules", read_module);
        } else if (key == PLUGINS) {
            read_list(reading, plugin, "plugins", read_requirement);
        } else {
            read_platforms(reading, key, &plugin->left_out);
        }
    }
}

void read_descriptor(Finding *finding, ReedPlugin *plugin, const char *path, const char *shown) {
    plugin->version_name = plugin->engine_version = plugin->friendly_name = plugin->description =
        plugin->category = plugin->created_by = plugin->created_by_url = plugin->docs_url =
            plugin->marketplace_url = plugin->support_url = "";
    plugin->can_contain_content = true;
    plugin->enabled_by_default = plugin->level == REED_LEVEL_PROJECT_PLUGIN;

    Reading reading;
    bool is_open = open_file(&reading, finding, path, shown, finding->problems);
    if (is_open && reed_json_read_object(&reading.json, "a plugin's descriptor")) {
        read_plugin(&reading, plugin);
    }
    if (!is_open || !close_file(&reading)) {
        plugin->left_out = "its descriptor has errors";
    }
}

static void read_dependencies(Reading *reading, ReedModuleInfo *module, ReedDependency dependency) {
    bool is_list = reed_json_read_array(&reading->json, "a list of modules");
    while (is_list && reed_json_next_item(&reading->json)) {
        dependency.mention = read_mention(reading, "a module's name");
        REED_ARRAY_PUSH(&module->dependencies, dependency);
    }
}

static void read_mentions(Reading *reading, ReedMentions *mentions) {
    bool is_list = reed_json_read_array(&reading->json, "this value");
    while (is_list && reed_json_next_item(&reading->json)) {
        ReedMention mention = read_mention(reading, "each item");
        if (*mention.name) {
            REED_ARRAY_PUSH(mentions, mention);
        }
    }
}

static void read_build_keys(Reading *reading, ReedModuleInfo *module) {
    enum {
        FORMAT,
        PUBLIC,
        PRIVATE,
        OPTIONAL,
        LISTS,
        TYPE = LISTS + 3,
        PHASE,
        PLATFORMS
    };
    const char *keys = "format public_dependencies private_dependencies optional_dependencies "
                       "defines include_folders libraries type loading_phase " PLATFORM_KEYS;
    ReedMentions *lists[] = {&module->defines, &module->include_folders, &module->libraries};
    uint32_t format;

    for (int key; (key = next_key(reading, keys)) >= 0;) {
        if (key == FORMAT) {
            reed_json_read_format(&reading->json, REED_PLUGIN_FORMAT, &format);
        } else if (key < LISTS) {
            read_dependencies(
                reading, module,
                (ReedDependency){.is_public = key == PUBLIC, .is_optional = key == OPTIONAL});
        } else if (key < TYPE) {
            read_mentions(reading, lists[key - LISTS]);
        } else if (module->plugin) {
            reed_json_report(&reading->json, reading->json.key_offset,
                             "for a plugin's module, this goes in %s",
                             module->plugin->mention.file);
            reed_json_skip(&reading->json);
        } else if (key == TYPE) {
            read_type(reading, module);
        } else if (key == PHASE) {
            read_phase(reading, module);
        } else {
            read_platforms(reading, key - PLATFORMS, &module->left_out);
        }
    }
}

void read_build_file(Finding *finding, ReedModuleInfo *module, const char *path,
                     const char *shown) {
    Reading reading;
    bool is_open = open_file(&reading, finding, path, shown, finding->problems);
    if (is_open && reed_json_read_object(&reading.json, "a module's build file")) {
        read_build_keys(&reading, module);
    }
    if (!is_open || !close_file(&reading)) {
        module->left_out = "its build file has errors";
    }
}

static void read_choice(Reading *reading, Finding *finding) {
    Choice choice = {.enabled = true};
    bool is_object = reed_json_read_object(&reading->json, "a plugin");
    for (int key; is_object && (key = next_key(reading, "name enabled")) >= 0;) {
        if (key == 0) {
            choice.mention = read_mention(reading, "name");
        } else {
            reed_json_read_bool(&reading->json, "enabled", &choice.enabled);
        }
    }
    if (choice.mention.name) {
        REED_ARRAY_PUSH(&finding->choices, choice);
    }
}

/// Opening the project reports what is wrong with the file, so nothing is reported here.
void read_choices(Finding *finding, ReedString settings) {
    ReedProblems ignored = {0};
    Reading reading = {.arena = &finding->found.arena, .is_foreign = true};
    reed_json_open(&reading.json, REED_PROJECT_FILE, settings, &ignored);

    bool is_object = reed_json_read_object(&reading.json, "a project file");
    bool is_list = is_object && next_key(&reading, "plugins") == 0 &&
                   reed_json_read_array(&reading.json, "plugins");
    while (is_list && reed_json_next_item(&reading.json)) {
        read_choice(&reading, finding);
    }
    reed_json_close(&reading.json);
    reed_problems_free(&ignored);
}
