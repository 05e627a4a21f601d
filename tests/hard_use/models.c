#include "models.h"

#include <reed/text.h>

#define FBX_END "\0\0\0\0\0\0\0\0\0\0\0\0\0"

static void add_word(ReedText *bytes, size_t number) {
    uint32_t word = (uint32_t)number;
    reed_text_append(bytes, (ReedString){(const char *)&word, sizeof word});
}

/// Gives the place of its end, for end_record.
static size_t begin_record(ReedText *bytes, const char *name, size_t values_size) {
    size_t start = bytes->length;
    add_word(bytes, 0);
    add_word(bytes, values_size > 0);
    add_word(bytes, values_size);
    reed_text_format(bytes, "%c%s", (int)strlen(name), name);
    return start;
}

static void end_record(ReedText *bytes, size_t start) {
    uint32_t end = (uint32_t)bytes->length;
    memcpy(bytes->text + start, &end, sizeof end);
}

void write_fbx_array(const char *path, const char *object, const char *array, uint32_t count,
                     ReedString deflated) {
    ReedText bytes = {0};
    reed_text_append(&bytes, BYTES("Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0"));
    size_t starts[3];
    starts[0] = begin_record(&bytes, "Objects", 0);
    starts[1] = begin_record(&bytes, object, 0);
    starts[2] = begin_record(&bytes, array, 13 + deflated.length);
    reed_text_add(&bytes, "i");
    add_word(&bytes, count);
    add_word(&bytes, 1);
    add_word(&bytes, deflated.length);
    reed_text_append(&bytes, deflated);

    for (size_t i = REED_COUNT(starts); i-- > 0;) {
        end_record(&bytes, starts[i]);
        reed_text_append(&bytes, BYTES(FBX_END));
    }
    test_write_bytes(path, reed_text_string(&bytes));
    reed_text_free(&bytes);
}

void write_grid(const char *path, uint32_t side, uint32_t copies) {
    ReedText bytes = {0};
    uint32_t row = side + 1;
    for (uint32_t y = 0; y < row; y++) {
        for (uint32_t x = 0; x < row; x++) {
            ReedVec3 point = {(float)x, (float)y};
            reed_text_append(&bytes, (ReedString){(const char *)&point, sizeof point});
        }
    }
    size_t points_size = bytes.length;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t at = i + i / side;
        uint32_t corners[] = {at, at + 1, at + row, at + 1, at + row + 1, at + row};
        reed_text_append(&bytes, (ReedString){(const char *)corners, sizeof corners});
    }
    test_write_bytes("grid.bin", reed_text_string(&bytes));

    const char *head = test_format(
        GLTF "'buffers': [{'uri': 'grid.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': %zu}], "
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': %u}, "
             "{'bufferView': 0, 'byteOffset': %zu, 'componentType': 5125, 'type': 'SCALAR', "
             "'count': %u}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, "
             "'indices': 1}]}], 'nodes': [",
        bytes.length, row * row, points_size, 6 * side * side);
    reed_text_free(&bytes);
    write_excess(&(Excess){path, head, "{'mesh': 0},", copies, "]}"});
}
