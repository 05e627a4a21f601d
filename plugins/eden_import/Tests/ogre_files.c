#include "ogre_files.h"

#include "testing.h"

#include <stdio.h>

typedef struct File {
    char bytes[1024];
    size_t size;
    bool is_big_endian;
} File;

static void put_integer(File *file, uint32_t value, uint32_t size) {
    for (uint32_t i = 0; i < size; i++) {
        file->bytes[file->size++] = (char)(value >> 8 * (file->is_big_endian ? size - 1 - i : i));
    }
}

/// Each letter takes an argument: a `b`yte, a `s`hort, a `l`ong, a `f`loat or a line of `t`ext.
static void put_list(File *file, const char *kinds, va_list list) {
    for (; *kinds; kinds++) {
        if (*kinds == 't') {
            file->size +=
                (size_t)sprintf(file->bytes + file->size, "%s\n", va_arg(list, const char *));
        } else if (*kinds == 'f') {
            union {
                float real;
                uint32_t bits;
            } value = {(float)va_arg(list, double)};
            put_integer(file, value.bits, 4);
        } else {
            put_integer(file, (uint32_t)va_arg(list, int),
                        *kinds == 'b'   ? 1
                        : *kinds == 's' ? 2
                                        : 4);
        }
    }
}

static void put(File *file, const char *kinds, ...) {
    va_list list;
    va_start(list, kinds);
    put_list(file, kinds, list);
    va_end(list);
}

static ReedString finish(const File *file) {
    return (ReedString){reed_arena_copy(test_arena(), file->bytes, file->size), file->size};
}

// As in real files, the lengths of chunks that hold others are not to be trusted.
ReedString ogre_mesh(const char *version, bool is_big_endian) {
    File file = {.is_big_endian = is_big_endian};
    put(&file, "st", 0x1000, test_format("[MeshSerializer_v%s]", version));
    put(&file, "slb", 0x3000, 0, 1);
    put(&file, "sltblbssss", 0x4000, 0, "Skin", 0, 4, 0, 0, 1, 2, 3);
    put(&file, "sllsl", 0x5000, 0, 4, 0x5100, 0);
    put(&file, "slsssss", 0x5110, 16, 0, 2, 1, 0, 0);
    put(&file, "slsssss", 0x5110, 16, 0, 30, 5, 12, 0);
    put(&file, "slsssl", 0x5200, 0, 0, 16, 0x5210, 70);
    for (int i = 0; i < 4; i++) {
        put(&file, "fffl", i % 2 * 2.0, i < 2 ? 0.0 : 3.0, 0.0, -1);
    }
    put(&file, "sls", 0x4010, 8, 5);
    for (int i = 0; i < 4; i++) {
        put(&file, "sllsf", 0x4100, 16, i, 0, 1.0);
    }
    put(&file, "slt", 0x6000, 0, "ARM.skeleton");
    put(&file, "slfffffff", 0x9000, 34, 0.0, 0.0, 0.0, 2.0, 3.0, 0.0, 4.0);

    put(&file, "slslts", 0xc000, 0, 0xc100, 0, "smile", 1);
    if (strcmp(version, "1.41") != 0) {
        put(&file, "b", 0);
    }
    put(&file, "sllfff", 0xc111, 22, 3, -1.0, 0.0, 0.0);
    put(&file, "slsltfslss", 0xd000, 0, 0xd100, 0, "smile", 2.0, 0xd110, 0, 2, 1);
    put(&file, "slfslfslsf", 0xd112, 10, 0.0, 0xd112, 0, 2.0, 0xd113, 12, 0, 1.0);
    return finish(&file);
}

ReedString ogre_skeleton(void) {
    File file = {0};
    put(&file, "stsls", 0x1000, "[Serializer_v1.80]", 0x1010, 8, 0);
    put(&file, "sltsfffffff", 0x2000, 36, "hand", 0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 1.0);
    put(&file, "sltsffffffffff", 0x2000, 48, "root", 1, 1.0, 0.0, 0.0, 0.0, 0.0, 0.70710678,
        0.70710678, 1.0, 1.0, 1.0);
    put(&file, "slss", 0x3000, 10, 0, 1);
    put(&file, "sltfsls", 0x4000, 0, "reach", 0.1, 0x4100, 0, 0);
    put(&file, "slffffffff", 0x4110, 38, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0);
    put(&file, "slffffffff", 0x4110, 38, 0.1, 0.0, 0.0, 0.0, 1.0, 0.0, 3.0, 0.0);
    return finish(&file);
}
