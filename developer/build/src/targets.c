// What there is to build: each module's files, and the modules that it sees.
#include "build.h"

#define BUILD_FOLDER ".reed/build"

typedef struct Survey {
    Build *build;
    Target *target;
} Survey;

static bool has_annotations(const char *path) {
    static const char *const annotations[] = {"REED_STRUCT", "REED_COMPONENT", "REED_SETTINGS",
                                              "REED_ENUM",   "REED_FUNCTION",  "REED_METHOD",
                                              "REED_GETTER", "REED_SETTER"};
    ReedBytes bytes;
    if (!reed_file_read(path, FILE_SIZE_LIMIT, &bytes, NULL)) {
        return false;
    }

    bool is_found = false;
    for (size_t i = 0; i < REED_COUNT(annotations); i++) {
        is_found |= strstr(bytes.data, annotations[i]) != NULL;
    }
    reed_free(bytes.data);
    return is_found;
}

static void note_file(void *user, const char *name) {
    const Survey *survey = user;
    Target *target = survey->target;
    if (target->is_wanted &&
        (reed_path_has_suffix(name, ".cpp") || reed_path_has_suffix(name, ".cc"))) {
        ReedError warning;
        reed_error_set(&warning, target->module->mention.file,
                       "%s is not built: modules are C; list a built library in \"libraries\"",
                       name);
        reed_problems_add(survey->build->problems, REED_LOG_WARNING, &warning);
    }

    bool is_source = reed_path_has_suffix(name, ".c");
    if (!is_source && !reed_path_has_suffix(name, ".h")) {
        return;
    }

    // Hashed before the compiler reads it, so that a save during this build is seen by the next.
    const char *path = BUILD_TEXT(survey->build, "%s/%s", target->module->folder, name);
    build_file_hash(survey->build, path);

    if (is_source) {
        REED_ARRAY_PUSH(&target->sources, path);
        REED_ARRAY_PUSH(&target->objects,
                        BUILD_TEXT(survey->build, "%s/objects/%s.o", target->folder, name));
    } else if (has_annotations(path)) {
        REED_ARRAY_PUSH(&target->headers, path);
    }
}

static void reveal(Target *target, const ReedModuleInfo *module) {
    REED_ARRAY_EACH(seen, &target->visible) {
        if (*seen == module) {
            return;
        }
    }

    REED_ARRAY_PUSH(&target->visible, module);
    REED_ARRAY_EACH(dependency, &module->dependencies) {
        if (dependency->module && (dependency->is_public || module == target->module)) {
            reveal(target, dependency->module);
        }
    }
}

static void free_target(Target *target) {
    REED_ARRAY_FREE(&target->sources);
    REED_ARRAY_FREE(&target->headers);
    REED_ARRAY_FREE(&target->objects);
    REED_ARRAY_FREE(&target->include_folders);
    REED_ARRAY_FREE(&target->libraries);
    REED_ARRAY_FREE(&target->visible);
}

static void resolve_paths(Build *build, Target *target, ReedMentions mentions, Words *paths) {
    REED_ARRAY_EACH(mention, &mentions) {
        ReedPath found;
        ReedError error;
        if (reed_path_resolve(target->module->folder, mention->name, &found, NULL)) {
            REED_ARRAY_PUSH(paths, BUILD_TEXT(build, "%s", found.text));
        } else if (target->is_wanted) {
            reed_error_set(&error, mention->file, "the module's folder has no \"%s\"",
                           mention->name);
            error.line = mention->line;
            error.column = mention->column;
            reed_problems_add(build->problems, REED_LOG_ERROR, &error);
            target->has_failed = true;
        }
    }
}

static void add_target(Build *build, const ReedPlugins *plugins, const ReedModuleInfo *module,
                       bool is_wanted) {
    const char *name = module->mention.name;
    Target target = {module, BUILD_TEXT(build, "%s/" BUILD_FOLDER "/%s", build->output_root, name),
                     .is_wanted = is_wanted};
    reed_folder_walk(module->folder, note_file, &(Survey){build, &target});
    if (target.sources.count == 0) {
        free_target(&target);
        return;
    }

    REED_ARRAY_PUSH(&target.sources,
                    BUILD_TEXT(build, "%s/generated/%s.reflect.c", target.folder, name));
    REED_ARRAY_PUSH(&target.objects, BUILD_TEXT(build, "%s/reflection.o", target.folder));

    resolve_paths(build, &target, module->include_folders, &target.include_folders);
    resolve_paths(build, &target, module->libraries, &target.libraries);

    // REED_MODULE and the generated code need the core, listed or not.
    reveal(&target, module);
    reveal(&target, reed_module_named(plugins, "core"));
    REED_ARRAY_EACH(seen, &target.visible) {
        const Target *needed = target_of(build, *seen);
        target.depth = needed ? REED_MAX(target.depth, needed->depth + 1) : target.depth;
    }
    REED_ARRAY_PUSH(&build->targets, target);
}

void targets_find(Build *build, const ReedPlugins *plugins, ReedModuleType program) {
    REED_ARRAY_EACH(module, &plugins->modules) {
        if (!(*module)->left_out && (*module)->level > REED_LEVEL_ENGINE_PLUGIN) {
            add_target(build, plugins, *module, (*module)->type <= program);
        }
    }
}

void targets_free(Build *build) {
    REED_ARRAY_EACH(target, &build->targets) {
        free_target(target);
    }
    REED_ARRAY_FREE(&build->targets);
}

Target *target_of(const Build *build, const ReedModuleInfo *module) {
    REED_ARRAY_EACH(target, &build->targets) {
        if (target->module == module) {
            return target;
        }
    }
    return NULL;
}
