#include "program.h"

#include <reed/color.h>

#include <stdlib.h>

void program_isolate(void) {
    ReedPath here = reed_path_absolute(".");
    reed_environment_set("REED_GPU", "software");
    reed_environment_set("ALSOFT_DRIVERS", "null"); // A sound card that nobody hears.
    reed_environment_set("XDG_CACHE_HOME", test_format("%s/.user/cache", here.text));
    reed_environment_set("XDG_DATA_HOME", test_format("%s/.user/data", here.text));

    // All tests share lavapipe's compiled shaders, which saves seconds on each picture.
    reed_environment_set("MESA_SHADER_CACHE_DIR", REED_SOURCE_FOLDER "/build/tests/shaders");
}

ReedProcessResult program_run(const char *const *arguments) {
    program_isolate();
    return test_run(arguments);
}

ReedProcessResult program_expect(ReedProcessResult result, int status, const char *file, int line) {
    // A sanitizer's report ends the program with status 1, as a failed job does.
    if (result.status != status || strstr(result.log.data, "Sanitizer") ||
        strstr(result.log.data, "runtime error")) {
        print_error("The exit status is %d; %d was expected. The log:\n%.4000s\n", result.status,
                    status, result.log.data);
        _fail(file, line);
    }
    return result;
}

const char *json(const char *text) {
    char *copy = reed_arena_string(test_arena(), reed_string(text));
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

void write_project(const char *entities) {
    test_write("reed.json",
               json("{'format': 1, 'name': 'test', 'start_scene': 'scenes/main.scene.json', "
                    "'render': {'antialiasing': 'fxaa', 'bloom': false}}"));
    test_write("scenes/main.scene.json",
               json(test_format("{'format': 1, 'entities': [\n%s\n]}\n", entities)));
}

const ReedJsonValue *parse_json(ReedString text) {
    ReedError error;
    const ReedJsonValue *value = reed_json_parse("output", text, test_arena(), &error);
    if (!value) {
        fail_msg("line %u: %s in:\n%.2000s", error.line, error.message, text.text);
    }
    return value;
}

const ReedJsonValue *json_at(const ReedJsonValue *value, const char *path) {
    for (const char *rest = path; *rest;) {
        const char *part = test_format("%.*s", (int)strcspn(rest, "."), rest);
        rest += strlen(part) + (rest[strlen(part)] == '.');

        value = value->kind == REED_JSON_ARRAY ? reed_json_item(value, strtoul(part, NULL, 10))
                                               : reed_json_member(value, part);
        if (!value) {
            fail_msg("the JSON has no \"%s\" on the path %s", part, path);
        }
    }
    return value;
}

ReedVec3 json_vec3(const ReedJsonValue *value, const char *path) {
    value = json_at(value, path);
    return reed_vec3((float)json_at(value, "0")->number, (float)json_at(value, "1")->number,
                     (float)json_at(value, "2")->number);
}

const ReedJsonValue *dumped_entity(const ReedJsonValue *dump, const char *name) {
    const ReedJsonValue *entities = json_at(dump, "entities");
    for (uint32_t i = 0; i < entities->count; i++) {
        if (strcmp(reed_json_string_or(reed_json_member(&entities->items[i], "name"), ""), name) ==
            0) {
            return &entities->items[i];
        }
    }
    fail_msg("the dump has no entity \"%s\"", name);
    return NULL;
}

ReedImage read_png(const char *path) {
    ReedImage image;
    ReedError error;
    if (!reed_image_decode_png(path, test_read(path), &image, &error)) {
        fail_msg("%s: %s", path, error.message);
    }

    ReedImage kept = image;
    kept.pixels =
        reed_arena_copy(test_arena(), image.pixels, (size_t)image.width * image.height * 4);
    reed_image_free(&image);
    return kept;
}

ReedVec3 light_at(const ReedImage *image, uint32_t x, uint32_t y, uint32_t radius) {
    assert_true(x >= radius && x + radius < image->width);
    assert_true(y >= radius && y + radius < image->height);

    float sum[3] = {0};
    for (uint32_t row = y - radius; row <= y + radius; row++) {
        for (uint32_t column = x - radius; column <= x + radius; column++) {
            for (int channel = 0; channel < 3; channel++) {
                sum[channel] +=
                    reed_srgb_to_linear((float)reed_image_pixel(image, column, row)[channel] / 255);
            }
        }
    }

    float side = (float)(2 * radius + 1);
    return reed_vec3_scale(reed_vec3(sum[0], sum[1], sum[2]), 1 / (side * side));
}
