// The processor time of building the engine and the editor from a copy of the sources: from
// nothing, and after a component has gained a field.
#include <reed/clock.h>
#include <reed/log.h>
#include <reed/memory.h>
#include <reed/process.h>
#include <reed/text.h>

#include <stdio.h>

#define RUN(...) run((const char *const[]){__VA_ARGS__, NULL})

typedef struct Copy {
    const char *root, *folder;
    bool has_failed;
} Copy;

static void copy_file(void *user, const char *name) {
    Copy *copy = user;
    ReedPath path = reed_path_join(copy->folder, name);
    ReedBytes bytes;
    copy->has_failed |= !reed_file_read(reed_path_join(REED_SOURCE_FOLDER, path.text).text,
                                        REED_MIB(256), &bytes, NULL) ||
                        !reed_file_write_cache(reed_path_join(copy->root, path.text).text,
                                               reed_bytes_string(bytes), NULL);
    reed_free(bytes.data);
}

static void copy_entry(void *user, const char *name) {
    Copy *copy = user;
    ReedPath path = reed_path_join(REED_SOURCE_FOLDER, name);
    if (reed_file_info(path.text).kind == REED_FILE_REGULAR) {
        copy->folder = ".";
        copy_file(copy, name);
    } else if (strcmp(name, "build") != 0 && strcmp(name, "dist") != 0) {
        copy->folder = name;
        reed_folder_walk(path.text, copy_file, copy);
    }
}

/// The processor seconds of the program and of all that it ran; negative on failure.
static double run(const char *const *arguments) {
    ReedError error;
    ReedProcess *process = reed_process_start(arguments, &error);
    if (!process) {
        reed_log_error(REED_LOG_ERROR, "build", &error);
        return -1;
    }

    ReedProcessResult result = reed_process_finish(process);
    double seconds = result.status == 0 ? result.processor_seconds : -1;
    if (result.status != 0) {
        fprintf(stderr, "%s%s", result.output.data, result.log.data);
    }
    reed_process_result_free(&result);
    return seconds;
}

static bool measure(const char *name, const char *build) {
    double start = reed_clock_seconds();
    double seconds = RUN(REED_NINJA, "-C", build, "reed");
    if (seconds >= 0) {
        printf("%-48s %6.1f s %6.1f s\n", name, seconds, reed_clock_seconds() - start);
        fflush(stdout);
    }
    return seconds >= 0;
}

static bool add_field(const char *root, const char *header, const char *component) {
    ReedPath path = reed_path_join(root, header);
    ReedText text = {0};
    reed_text_format(&text, "} %s;", component);

    ReedBytes bytes;
    const char *end =
        reed_file_read(path.text, REED_MIB(1), &bytes, NULL) ? strstr(bytes.data, text.text) : NULL;
    text.length = 0;
    if (end) {
        reed_text_format(&text, "%.*s    float added;\n%s", (int)(end - bytes.data), bytes.data,
                         end);
    }

    bool is_added = end && reed_file_write_cache(path.text, reed_text_string(&text), NULL);
    reed_free(bytes.data);
    reed_text_free(&text);
    return is_added;
}

static bool measure_all(const char *root) {
    static const char *const components[][2] = {
        {"engine/particles/include/reed/particle_emitter.h", "ReedParticleEmitter"},
        {"engine/physics/include/reed/character.h", "ReedCharacter"},
        {"engine/runtime/include/reed/camera.h", "ReedCamera"},
        {"engine/scene/include/reed/transform.h", "ReedTransform"},
    };

    ReedPath build = reed_path_join(root, "build");
    bool done = RUN(REED_CMAKE, "-S", root, "-B", build.text, "-G", "Ninja",
                    "-DCMAKE_MAKE_PROGRAM=" REED_NINJA, "-DCMAKE_PREFIX_PATH=" REED_PREFIX_PATH,
                    "-DCMAKE_TOOLCHAIN_FILE=" REED_TOOLCHAIN_FILE,
                    "-DCMAKE_C_COMPILER_LAUNCHER=", "-DCMAKE_CXX_COMPILER_LAUNCHER=") >= 0 &&
                measure("From nothing", build.text);
    for (size_t i = 0; done && i < REED_COUNT(components); i++) {
        done = add_field(root, components[i][0], components[i][1]) &&
               measure(components[i][0], build.text);
    }
    return done;
}

int main(void) {
    ReedPath root;
    ReedError error;
    if (!reed_folder_create_temporary(&root, &error)) {
        reed_log_error(REED_LOG_ERROR, "build", &error);
        return 1;
    }

    puts(
        "An optimised build of the engine, the editor and their plugins, with no compiler cache, "
        "and\nagain after a component gains a field: the processor time and the time on the clock");
    Copy copy = {root.text};
    reed_folder_list(REED_SOURCE_FOLDER, copy_entry, &copy);
    bool done = !copy.has_failed && measure_all(root.text);
    reed_file_remove(root.text, NULL);
    return done ? 0 : 1;
}
