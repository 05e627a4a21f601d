// Radiance pictures: a text header, then rows of three mantissas and a shared exponent a pixel.
#include "images.h"

#include <reed/memory.h>
#include <reed/number.h>

#include <meshoptimizer.h>

#define HALF_MAX 65504.0f

enum {
    EXPONENT_BIAS = 128 + 8,
    RUN_FLAG = 128,
    SHORTEST_PACKED_ROW = 8,
};

/// One half of the resolution line, such as `-Y 512`.
typedef struct Axis {
    bool is_x, is_reversed;
    int64_t size;
} Axis;

static const uint8_t *take(ReedString *rest, size_t size) {
    if (rest->length < size) {
        return NULL;
    }
    const char *start = rest->text;
    *rest = (ReedString){start + size, rest->length - size};
    return (const uint8_t *)start;
}

static ReedString take_line(ReedString *rest) {
    const char *end = memchr(rest->text, '\n', rest->length);
    ReedString line = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    take(rest, line.length + (end != NULL));
    line.length -= line.length > 0 && line.text[line.length - 1] == '\r';
    return line;
}

static void skip_spaces(ReedString *line) {
    while (line->length > 0 && line->text[0] == ' ') {
        take(line, 1);
    }
}

static bool take_axis(ReedString *line, Axis *axis) {
    skip_spaces(line);
    const uint8_t *name = take(line, 2);
    if (!name || (name[0] != '-' && name[0] != '+') || (name[1] != 'X' && name[1] != 'Y')) {
        return false;
    }

    double size = 0;
    skip_spaces(line);
    take(line, reed_number_parse(*line, &size));
    bool is_x = name[1] == 'X';
    *axis = (Axis){is_x, is_x == (name[0] == '-'), (int64_t)REED_CLAMP(size, 0, UINT32_MAX)};
    return true;
}

/// Each channel comes by itself, in runs and literal stretches.
static bool read_packed_row(ReedString *rest, uint8_t *row, uint32_t length) {
    for (int channel = 0; channel < 4; channel++) {
        for (uint32_t x = 0; x < length;) {
            const uint8_t *code = take(rest, 1);
            bool is_run = code && *code > RUN_FLAG;
            uint32_t count = code ? *code - (is_run ? RUN_FLAG : 0) : 0;
            const uint8_t *values = take(rest, is_run ? 1 : count);
            if (!values || count == 0 || count > length - x) {
                return false;
            }
            for (uint32_t i = 0; i < count; i++, x++) {
                row[x * 4 + channel] = values[is_run ? 0 : i];
            }
        }
    }
    return true;
}

/// Mantissas of 1, 1, 1 repeat the last pixel; each such pixel in a row is a higher digit.
static bool read_flat_row(ReedString *rest, uint8_t *row, uint32_t length) {
    for (uint32_t x = 0, shift = 0; x < length;) {
        const uint8_t *pixel = take(rest, 4);
        if (!pixel) {
            return false;
        }

        bool repeats = x > 0 && shift <= 8 && memcmp(pixel, "\1\1\1", 3) == 0;
        uint32_t count = repeats ? (uint32_t)pixel[3] << shift : 1;
        if (count > length - x) {
            return false;
        }
        for (; count > 0; count--, x++) {
            memcpy(row + x * 4, repeats ? row + (x - 1) * 4 : pixel, 4);
        }
        shift = repeats ? shift + 8 : 0;
    }
    return true;
}

static bool read_row(ReedString *rest, uint8_t *row, uint32_t length) {
    const uint8_t mark[] = {2, 2, (uint8_t)(length >> 8), (uint8_t)length};
    if (length >= SHORTEST_PACKED_ROW && rest->length >= sizeof mark &&
        memcmp(rest->text, mark, sizeof mark) == 0) {
        take(rest, sizeof mark);
        return read_packed_row(rest, row, length);
    }
    return read_flat_row(rest, row, length);
}

static void store_row(ReedImage *image, const uint8_t *row, Axis rows, Axis columns, uint32_t at) {
    size_t major = rows.is_reversed ? rows.size - 1 - at : at;
    for (int64_t i = 0; i < columns.size; i++, row += 4) {
        size_t minor = columns.is_reversed ? columns.size - 1 - i : i;
        size_t index = rows.is_x ? minor * image->width + major : major * image->width + minor;
        float scale = row[3] == 0 ? 0 : ldexpf(1, row[3] - EXPONENT_BIAS);

        uint16_t *texel = (uint16_t *)image->pixels + index * 4;
        for (int channel = 0; channel < 3; channel++) {
            texel[channel] = meshopt_quantizeHalf(fminf(row[channel] * scale, HALF_MAX));
        }
        texel[3] = meshopt_quantizeHalf(1);
    }
}

/// Returns how many rows are sound. With a null `image` it only counts them.
static uint32_t read_rows(ReedString bytes, Axis rows, Axis columns, ReedImage *image) {
    uint8_t *row = reed_allocate(columns.size * 4);
    uint32_t done = 0;
    for (; done < rows.size && read_row(&bytes, row, columns.size); done++) {
        if (image) {
            store_row(image, row, rows, columns, done);
        }
    }
    reed_free(row);
    return done;
}

bool hdr_decode(const char *file, ReedString bytes, ReedImage *image, ReedError *error) {
    for (ReedString line = take_line(&bytes); line.length > 0; line = take_line(&bytes)) {
        if (reed_string_like(line, "FORMAT=32-bit_rle_xyze")) {
            return reed_error_set(error, file, "this HDR image holds XYZ; save it as RGB");
        }
    }

    Axis rows;
    Axis columns;
    ReedString line = take_line(&bytes);
    if (!take_axis(&line, &rows) || !take_axis(&line, &columns) || rows.is_x == columns.is_x) {
        return reed_error_set(error, file, "this HDR image is damaged: it does not give its size");
    }

    int64_t width = rows.is_x ? rows.size : columns.size;
    int64_t height = rows.is_x ? columns.size : rows.size;
    if (!image_check_size(file, width, height, error)) {
        return false;
    }

    // A few bytes may claim gigabytes, so all of them are read before any room is made.
    uint32_t done = read_rows(bytes, rows, columns, NULL);
    if (done < rows.size) {
        return reed_error_set(error, file, "this HDR image is damaged or cut short at row %u",
                              done + 1);
    }

    *image = (ReedImage){width, height, reed_allocate(width * height * 4 * sizeof(uint16_t))};
    read_rows(bytes, rows, columns, image);
    return true;
}
