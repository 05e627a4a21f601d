// The command lines of the reflector, the compiler and the linker.
#include "build.h"

#include <reed/hash.h>
#include <reed/library.h>
#include <reed/toolchain.h>

#include <inttypes.h>

#define ADD(words, ...) \
    add_words(words, (const char *const[]){__VA_ARGS__}, \
              REED_COUNT(((const char *const[]){__VA_ARGS__})))

static void add_words(Words *words, const char *const *added, size_t count) {
    REED_ARRAY_APPEND(words, added, count);
}

static void add_list(Words *words, const char *const *list) {
    for (; *list; list++) {
        ADD(words, *list);
    }
}

static const char *keep(Build *build, const char *text) {
    return reed_arena_string(&build->arena, reed_string(text));
}

void commands_choose_compiler(Build *build) {
    const char *choice = reed_environment_get("CC");
    if (choice && reed_file_info(choice).kind == REED_FILE_REGULAR) {
        ADD(&build->compiler, keep(build, choice));
        return;
    }

    // Any other may have arguments, as "ccache gcc" does.
    for (const char *at = choice ? choice : ""; *(at += strspn(at, " \t"));) {
        ReedString word = {at, strcspn(at, " \t")};
        ADD(&build->compiler, reed_arena_string(&build->arena, word));
        at += word.length;
    }
    if (build->compiler.count == 0) {
        ADD(&build->compiler, "cc");
    }
}

Step command_reflect(Build *build, Target *target) {
    const char *name = target->module->mention.name;
    const char *reflector = keep(build, reed_path_installed("tools/reed_reflector").text);
    const char *header = BUILD_TEXT(build, "%s/generated/reed/%s.reflect.h", target->folder, name);
    const char *source = target->sources.items[target->sources.count - 1];

    Step step = {target};
    ADD(&step.command, reflector, name, header, source);
    add_words(&step.command, target->headers.items, target->headers.count);
    ADD(&step.inputs, reflector);
    add_words(&step.inputs, target->headers.items, target->headers.count);
    ADD(&step.outputs, header, source);
    return step;
}

/// `name` may be in any letter case.
static void include_folder(Build *build, Words *command, const char *parent, const char *name) {
    ReedPath folder;
    if (reed_path_resolve(parent, name, &folder, NULL)) {
        ADD(command, BUILD_TEXT(build, "-I%s", folder.text));
    }
}

static void include_module(Build *build, Words *command, const ReedModuleInfo *module) {
    if (module->folder) {
        include_folder(build, command, module->folder, "Public");
    }

    const Target *target = target_of(build, module);
    if (target) {
        ADD(command, BUILD_TEXT(build, "-I%s/generated", target->folder));
    } else if (module->level <= REED_LEVEL_ENGINE_PLUGIN) {
        ReedPath installed =
            reed_path_join(reed_path_installed("modules").text, module->mention.name);
        ADD(command, BUILD_TEXT(build, "-I%s/include", installed.text),
            BUILD_TEXT(build, "-I%s/generated", installed.text));
    }
}

Step command_compile(Build *build, Target *target, uint32_t source) {
    const char *object = target->objects.items[source];
    Step step = {target, .rule_file = BUILD_TEXT(build, "%s.d", object)};
    ADD(&step.inputs, target->sources.items[source]);
    ADD(&step.outputs, object);

    // The arithmetic is the engine's, so that inline functions give the same results in both.
    Words *command = &step.command;
    add_words(command, build->compiler.items, build->compiler.count);
    ADD(command, "-std=gnu17", "-O2", "-g", "-pipe", "-ffp-contract=off", "-fno-math-errno");
    add_list(command, reed_toolchain()->compile_flags);
    ADD(command, "-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Wno-unused-parameter",
        "-Werror=implicit-function-declaration");
    ADD(command, BUILD_TEXT(build, "-DREED_VERSION=\"%s\"", REED_VERSION));

    REED_ARRAY_EACH(define, &target->module->defines) {
        ADD(command, BUILD_TEXT(build, "-D%s", define->name));
    }

    include_folder(build, command, target->module->folder, "Private");
    REED_ARRAY_EACH(folder, &target->include_folders) {
        ADD(command, BUILD_TEXT(build, "-I%s", *folder));
    }
    REED_ARRAY_EACH(module, &target->visible) {
        include_module(build, command, *module);
    }
    ADD(command, "-MMD", "-MT", "object", "-MF", step.rule_file, "-o", object, "-x", "c", "-c",
        target->sources.items[source]);
    return step;
}

static ReedPath library_of(const ReedModuleInfo *module) {
    if (module->library) {
        return reed_path_normalize(module->library);
    }
    switch (module->type) {
    case REED_MODULE_RUNTIME:
        return reed_library_engine_path();
    case REED_MODULE_EDITOR:
        return reed_library_path("editor");
    default:
        return reed_library_path(module->mention.name);
    }
}

static void link_module(Build *build, Step *step, const ReedModuleInfo *module) {
    ReedPath library = library_of(module);
    REED_ARRAY_EACH(word, &step->command) {
        if (strcmp(*word, library.text) == 0) {
            return;
        }
    }

    ADD(&step->command, keep(build, library.text));
    if (module->level > REED_LEVEL_ENGINE_PLUGIN) {
        ADD(&step->inputs, keep(build, library.text));
    }
}

/// A shared one is asked for by its name, and found beside the module or above a swapped copy.
static void link_library(Build *build, Step *step, const char *path) {
    ADD(&step->inputs, path);
    if (reed_library_is_shared(path)) {
        const ReedToolchain *tools = reed_toolchain();
        ADD(&step->command,
            BUILD_TEXT(build, "%s%s", tools->folder_prefix, reed_path_parent(path).text),
            BUILD_TEXT(build, "%s%s", tools->file_prefix, reed_path_name(path)),
            tools->search_nearby);
    } else {
        ADD(&step->command, path);
    }
}

Step command_link(Build *build, Target *target) {
    const char *file = reed_path_name(target->module->library);
    Step step = {target};
    ADD(&step.outputs, BUILD_TEXT(build, "%s/%s", target->folder, file));
    add_words(&step.inputs, target->objects.items, target->objects.count);

    add_words(&step.command, build->compiler.items, build->compiler.count);
    add_list(&step.command, reed_toolchain()->link_flags);
    ADD(&step.command, "-o", step.outputs.items[0]);
    add_words(&step.command, target->objects.items, target->objects.count);
    REED_ARRAY_EACH(library, &target->libraries) {
        link_library(build, &step, *library);
    }
    for (uint32_t i = 1; i < target->visible.count; i++) {
        link_module(build, &step, target->visible.items[i]);
    }
    link_module(build, &step, &(ReedModuleInfo){.type = REED_MODULE_RUNTIME});

    // Each version goes by a name of its own. The loader then binds a module to the version of its
    // dependency that it was linked with, even while an older one is still loaded.
    uint64_t version = 0;
    REED_ARRAY_EACH(input, &step.inputs) {
        version = reed_hash_integer(version + build_file_hash(build, *input));
    }
    add_list(&step.command, reed_toolchain()->system_libraries);
    ADD(&step.command,
        BUILD_TEXT(build, "%s%s.%016" PRIx64, reed_toolchain()->name_prefix, file, version));
    return step;
}
