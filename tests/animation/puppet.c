#include "puppet.h"

#include <reed/array.h>
#include <reed/number.h>
#include <reed/text.h>

typedef struct Draft {
    REED_ARRAY(float) floats;
    ReedText accessors, animations;
    int accessor_count;
} Draft;

static const char *separator(const ReedText *list) {
    return list->length > 0 ? "," : "";
}

static int add_accessor(Draft *draft, const char *numbers, int width, const char *more) {
    uint32_t first = draft->floats.count;
    for (const char *at = numbers; *at; at += strspn(at, " ")) {
        double number;
        size_t length = reed_number_parse(reed_string(at), &number);
        assert_true(length > 0);
        REED_ARRAY_PUSH(&draft->floats, (float)number);
        at += length;
    }

    reed_text_format(&draft->accessors,
                     "%s{'bufferView': 0, 'byteOffset': %u, 'componentType': 5126, 'count': %u, "
                     "'type': '%s'%s}",
                     separator(&draft->accessors), first * 4, (draft->floats.count - first) / width,
                     width == 1 ? "SCALAR" : test_format("VEC%d", width), more);
    return draft->accessor_count++;
}

/// Returns the first channel of the next clip.
static const Keys *add_clip(Draft *draft, const Keys *first) {
    ReedText samplers = {0};
    ReedText channels = {0};
    const Keys *keys = first;
    for (; keys->clip && strcmp(keys->clip, first->clip) == 0; keys++) {
        int width = *keys->path == 'r' ? 4 : *keys->path == 'w' ? 1 : 3;
        int input = add_accessor(draft, keys->times, 1, "");
        int output = add_accessor(draft, keys->values, width, "");
        reed_text_format(&samplers, "%s{'input': %d, 'output': %d, 'interpolation': '%s'}",
                         separator(&samplers), input, output,
                         keys->interpolation ? keys->interpolation : "LINEAR");
        reed_text_format(&channels, "%s{'sampler': %d, 'target': {'node': %d, 'path': '%s'}}",
                         separator(&channels), (int)(keys - first), keys->node, keys->path);
    }

    reed_text_format(&draft->animations, "%s{'name': '%s', 'samplers': [%s], 'channels': [%s]}",
                     separator(&draft->animations), first->clip, samplers.text, channels.text);
    reed_text_free(&samplers);
    reed_text_free(&channels);
    return keys;
}

void write_model(const char *path, const char *nodes, const char *roots, const Keys *keys) {
    Draft draft = {0};
    add_accessor(&draft, "0 0 0 1 0 0 0 1 0", 3, ", 'min': [0, 0, 0], 'max': [1, 1, 0]");
    while (keys->clip) {
        keys = add_clip(&draft, keys);
    }

    size_t size = draft.floats.count * sizeof(float);
    test_write_bytes(test_format("%s.bin", path), (ReedString){(char *)draft.floats.items, size});
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *animations =
        draft.animations.text ? test_format(", 'animations': [%s]", draft.animations.text) : "";
    test_write(path, json(test_format(
                         "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [%s]}], 'nodes': [%s],"
                         "'meshes': [{'extras': {'targetNames': ['smile', 'frown']}, 'primitives': "
                         "[{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 0}, "
                         "{'POSITION': 0}]}]}], 'buffers': [{'uri': '%s.bin', 'byteLength': %zu}],"
                         "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'accessors': [%s]%s}",
                         roots, nodes, name, size, size, draft.accessors.text, animations)));

    REED_ARRAY_FREE(&draft.floats);
    reed_text_free(&draft.accessors);
    reed_text_free(&draft.animations);
}

void write_puppet(void) {
    static const Keys keys[] = {
        {"x", MARKER, "translation", "0 1", "0 0 0 1 0 0"},
        {"y", MARKER, "translation", "0 2", "0 0 0 0 1 0"},
        {"z", MARKER, "translation", "0 4", "0 0 0 0 0 1"},
        {"east", MARKER, "translation", "0 1", "1 0 0 1 0 0"},
        {"west", MARKER, "translation", "0 1", "-1 0 0 -1 0 0"},
        {"north", MARKER, "translation", "0 1", "0 1 0 0 1 0"},
        {"out", MARKER, "translation", "0 1", "0 0 1 0 0 1"},
        {"instant", MARKER, "translation", "0", "7 0 0"},
        {"bend", SPINE, "rotation", "0 1", STILL QUARTER_Z},
        {"bend", LEG, "rotation", "0 1", STILL QUARTER_Z},
        {"raise", ARM, "rotation", "0 1", QUARTER_Z QUARTER_Z},
        {"raise", MARKER, "translation", "0 1", "0 1 0 0 1 0"},
        {"walk", ROOT, "translation", "0 0.5 1", "0 0 0 0 0.2 1 0 0 2"},
        {"run", ROOT, "translation", "0 0.5", "0 0 0 0 0 3"},
        {"turn", ROOT, "translation", "0 1", "0 0 0 1 0 1"},
        {"turn", ROOT, "rotation", "0 1", STILL QUARTER_Y},
        {"grin", FACE, "weights", "0 1", "0 0 1 0.5"},
        {0},
    };
    write_model("puppet.gltf",
                "{'name': 'root', 'children': [1]},"
                "{'name': 'hips', 'translation': [0, 1, 0], 'children': [2, 5]},"
                "{'name': 'spine', 'translation': [0, 0.5, 0], 'children': [3]},"
                "{'name': 'arm', 'translation': [0.5, 0, 0], 'children': [4]},"
                "{'name': 'hand', 'translation': [0.5, 0, 0]},"
                "{'name': 'leg', 'translation': [0, -0.5, 0]},"
                "{'name': 'marker'}, {'name': 'face', 'mesh': 0}",
                "0, 6, 7", keys);
}
