#include "color_cube.h"

#include <reed/image.h>
#include <reed/unicode.h>

#define FILE_SIZE_LIMIT REED_MIB(256)

/// A PNG's width and height follow its signature and the start of its first chunk.
#define PNG_SIZE_OFFSET 16

ReedColorTable *color_table_create(uint32_t curve_size, uint32_t cube_size) {
    ReedColorDomain unit = {{0, 0, 0}, {1, 1, 1}};
    ReedColorTable head = {curve_size, cube_size, unit, unit};
    ReedColorTable *table =
        reed_allocate(sizeof head + reed_color_table_count(&head) * sizeof(ReedVec3));
    *table = head;
    return table;
}

/// A strip is a row or a column of squares, as many as each has pixels a side. Zero if it is none.
static uint32_t strip_side(uint32_t width, uint32_t height) {
    uint32_t side = REED_MIN(width, height);
    bool fits =
        side >= 2 && side <= REED_COLOR_CUBE_LIMIT && REED_MAX(width, height) == side * side;
    return fits ? side : 0;
}

static uint32_t read_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

bool reed_color_table_is_strip(const ReedProject *project, const char *path) {
    ReedProjectStream *stream =
        reed_path_has_suffix(path, ".png") ? reed_project_stream_open(project, path, NULL) : NULL;
    if (!stream) {
        return false;
    }

    uint8_t size[8] = {0};
    reed_project_stream_read(stream, PNG_SIZE_OFFSET, size, sizeof size);
    reed_project_stream_close(stream);
    return strip_side(read_big_endian(size), read_big_endian(size + 4)) > 0;
}

static ReedVec3 strip_entry(const ReedImage *strip, uint32_t red, uint32_t row, uint32_t blue) {
    const uint8_t *pixel = strip->width > strip->height
                               ? reed_image_pixel(strip, blue * strip->height + red, row)
                               : reed_image_pixel(strip, red, blue * strip->width + row);
    return reed_vec3_scale(reed_vec3(pixel[0], pixel[1], pixel[2]), 1.0f / UINT8_MAX);
}

/// Some tools have green rise down each square, and others up. A grade turns its channels all the
/// same way, even a negative does, so green runs as red and blue do.
static bool green_rises_upwards(const ReedImage *strip, uint32_t side) {
    uint32_t last = side - 1;
    uint32_t middle = side / 2;
    float green =
        strip_entry(strip, middle, last, middle).y - strip_entry(strip, middle, 0, middle).y;
    float others = strip_entry(strip, last, middle, last).x - strip_entry(strip, 0, middle, 0).x +
                   strip_entry(strip, last, middle, last).z - strip_entry(strip, 0, middle, 0).z;
    return green * others < 0;
}

static ReedColorTable *table_of_strip(const ReedImage *strip, uint32_t side) {
    bool is_flipped = green_rises_upwards(strip, side);
    ReedColorTable *table = color_table_create(0, side);
    for (uint32_t i = 0; i < reed_color_table_count(table); i++) {
        uint32_t green = i / side % side;
        table->entries[i] =
            strip_entry(strip, i % side, is_flipped ? side - 1 - green : green, i / side / side);
    }
    return table;
}

static ReedColorTable *read_strip(const char *path, ReedString bytes, ReedError *error) {
    ReedImage strip;
    if (!reed_image_decode_png(path, bytes, &strip, error)) {
        return NULL;
    }

    uint32_t side = strip_side(strip.width, strip.height);
    ReedColorTable *table = side > 0 ? table_of_strip(&strip, side) : NULL;
    if (!table) {
        reed_error_set(error, path,
                       "a colour table's strip is as many squares as each has pixels a side, such "
                       "as 256x16 or 1024x32, but this is %ux%u",
                       strip.width, strip.height);
    }
    reed_image_free(&strip);
    return table;
}

static ReedColorTable *read_table(const char *path, ReedString bytes, ReedError *error) {
    if (reed_path_has_suffix(path, ".png")) {
        return read_strip(path, bytes, error);
    }
    if (!reed_path_has_suffix(path, ".cube")) {
        reed_error_set(error, path, "a colour table is a .cube file, or a strip saved as PNG");
        return NULL;
    }

    ReedText storage = {0};
    ReedColorTable *table = color_cube_parse(path, reed_unicode_decode(bytes, &storage), error);
    reed_text_free(&storage);
    return table;
}

static void *load(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    ReedColorTable *table = NULL;
    if (reed_project_read(project, path, FILE_SIZE_LIMIT, &bytes, &error)) {
        table = read_table(path, reed_bytes_string(bytes), &error);
        reed_free(bytes.data);
    }
    if (!table) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }
    return table;
}

static void describe(const void *data, ReedJsonWriter *writer) {
    const ReedColorTable *table = data;
    reed_json_write_key(writer, "cube_size");
    reed_json_write_number(writer, table->cube_size);
    reed_json_write_key(writer, "curve_size");
    reed_json_write_number(writer, table->curve_size);
}

const ReedAssetType reed_color_table_asset_type = {
    .kind = "color_table",
    .suffixes = {".cube"},
    .load = load,
    .free = reed_free,
    .describe = describe,
};
