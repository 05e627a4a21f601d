// OBJ as Piccolo reads it, which is not as the engine's own importer does: Z is up, V runs down
// the image, materials are ignored, and what a face lacks is made up for that face alone.
#include "geometry.h"

#include <reed/file.h>
#include <reed/number.h>
#include <reed/unicode.h>

typedef REED_ARRAY(ReedVec3) Points;

/// What a face's corner refers to, in the order of `1/2/3`.
enum {
    POSITION,
    COORDINATES,
    NORMAL,
    ATTRIBUTE_COUNT
};

typedef struct Corner {
    ReedVec3 values[ATTRIBUTE_COUNT];
    bool has[ATTRIBUTE_COUNT];
} Corner;

typedef struct Reader {
    Geometry *geometry;
    Points lists[ATTRIBUTE_COUNT];
    REED_ARRAY(Corner) corners;
    const char *at, *end;
    uint32_t line;
    ReedError error;
} Reader;

static bool is_line_end(const Reader *reader) {
    return reader->at == reader->end || *reader->at == '\n' || *reader->at == '\r';
}

static void next_line(Reader *reader) {
    while (!is_line_end(reader)) {
        reader->at++;
    }
    reader->at += reader->at < reader->end && *reader->at == '\r';
    reader->at += reader->at < reader->end && *reader->at == '\n';
    reader->line++;
}

/// Empty at the end of the line, and at a comment.
static ReedString next_word(Reader *reader) {
    while (!is_line_end(reader) && strchr(" \t\\", *reader->at)) {
        if (*reader->at == '\\') {
            next_line(reader);
        } else {
            reader->at++;
        }
    }

    const char *start = reader->at;
    while (!is_line_end(reader) && !strchr(" \t\\#", *reader->at)) {
        reader->at++;
    }
    return (ReedString){start, (size_t)(reader->at - start)};
}

static bool read_point(Reader *reader, int attribute) {
    float numbers[3] = {0};
    for (int i = 0; i < 3; i++) {
        ReedString word = next_word(reader);
        double number = 0;
        bool is_needed = i == 0 || attribute != COORDINATES;
        if (word.length == 0
                ? is_needed
                : reed_number_parse(word, &number) != word.length || fabs(number) > NUMBER_LIMIT) {
            return reed_error_set(&reader->error, NULL,
                                  "a number within ±10⁹ is wanted, not \"%.*s\"",
                                  REED_STRING_ARGS(word));
        }
        numbers[i] = (float)number;
    }

    ReedVec3 point = {numbers[0], numbers[1], numbers[2]};
    REED_ARRAY_PUSH(&reader->lists[attribute], attribute == COORDINATES ? point : upright(point));
    return true;
}

static bool read_corner(Reader *reader, ReedString word) {
    Corner corner = {0};
    ReedString rest = word;
    for (int i = 0; i < ATTRIBUTE_COUNT && rest.length > 0; i++) {
        const Points *list = &reader->lists[i];
        double number;
        size_t length = reed_number_parse(rest, &number);
        if (length > 0) {
            double index = number < 0 ? list->count + number : number - 1;
            if (!(index >= 0 && index < list->count)) {
                break;
            }
            corner.values[i] = list->items[(uint32_t)index];
            corner.has[i] = true;
        }

        length += length < rest.length && rest.text[length] == '/';
        rest = (ReedString){rest.text + length, rest.length - length};
    }

    REED_ARRAY_PUSH(&reader->corners, corner);
    return (corner.has[POSITION] && rest.length == 0) ||
           reed_error_set(&reader->error, NULL,
                          "the corner \"%.*s\" is not among the file's vertices",
                          REED_STRING_ARGS(word));
}

static void add_triangle(Geometry *geometry, const Corner *corners[3]) {
    const ReedVec3 *a = corners[0]->values, *b = corners[1]->values, *c = corners[2]->values;
    ReedVec3 to_b = reed_vec3_subtract(b[POSITION], a[POSITION]);
    ReedVec3 to_c = reed_vec3_subtract(c[POSITION], a[POSITION]);

    ReedVec3 step_b = reed_vec3_subtract(b[COORDINATES], a[COORDINATES]);
    ReedVec3 step_c = reed_vec3_subtract(c[COORDINATES], a[COORDINATES]);
    float side = step_b.x * step_c.y - step_c.x * step_b.y < 0 ? -1 : 1;
    ReedVec3 along_u =
        reed_vec3_add_scaled(reed_vec3_scale(to_b, step_c.y * side), to_c, -step_b.y * side);

    bool has_normals = true, has_coordinates = true;
    for (int i = 0; i < 3; i++) {
        has_normals &= corners[i]->has[NORMAL];
        has_coordinates &= corners[i]->has[COORDINATES];
    }
    for (int i = 0; i < 3; i++) {
        const ReedVec3 *values = corners[i]->values;
        ReedVec3 uv = has_coordinates ? values[COORDINATES] : reed_vec3(0.5f, 0.5f, 0);
        REED_ARRAY_PUSH(&geometry->indices, geometry->positions.count);
        geometry_add_vertex(geometry, values[POSITION],
                            has_normals ? values[NORMAL] : reed_vec3_cross(to_b, to_c), along_u,
                            (ReedVec2){uv.x, uv.y});
    }
}

static bool read_face(Reader *reader) {
    reader->corners.count = 0;
    for (ReedString word; (word = next_word(reader)).length > 0;) {
        if (reader->corners.count == POLYGON_LIMIT) {
            return reed_error_set(&reader->error, NULL, "a face has more than %d corners",
                                  POLYGON_LIMIT);
        }
        if (!read_corner(reader, word)) {
            return false;
        }
    }

    const Corner *corners = reader->corners.items;
    uint32_t count = reader->corners.count;
    if (count < 3) {
        return true;
    }

    ReedVec3 points[POLYGON_LIMIT];
    uint32_t triangles[POLYGON_LIMIT * 3];
    for (uint32_t i = 0; i < count; i++) {
        points[i] = corners[i].values[POSITION];
    }
    polygon_triangulate(points, count, triangles);
    for (const uint32_t *at = triangles; count >= 3; count--, at += 3) {
        add_triangle(reader->geometry,
                     (const Corner *[]){&corners[at[0]], &corners[at[1]], &corners[at[2]]});
    }
    return true;
}

static bool read_line(Reader *reader) {
    static const char *const keywords[ATTRIBUTE_COUNT] = {"v", "vt", "vn"};
    ReedString word = next_word(reader);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (reed_string_like(word, keywords[i])) {
            return read_point(reader, i);
        }
    }
    return !reed_string_like(word, "f") || read_face(reader);
}

bool obj_read(Game *game, const char *path, Geometry *geometry) {
    Reader reader = {geometry, .line = 1};
    ReedBytes bytes;
    if (!reed_file_read(path, FILE_LIMIT, &bytes, &reader.error)) {
        LOSE(game, game_show(game, path), "%s", reader.error.message);
        return false;
    }

    ReedText storage = {0};
    ReedString text = reed_unicode_decode(reed_bytes_string(bytes), &storage);
    reader.at = text.text;
    reader.end = text.text + text.length;

    bool is_sound = true;
    while (reader.at < reader.end && (is_sound = read_line(&reader))) {
        next_line(&reader);
    }
    if (!is_sound) {
        ReedError loss;
        reed_error_set(&loss, game_show(game, path), "the mesh is left out: %s",
                       reader.error.message);
        loss.line = reader.line;
        reed_import_lose_error(game->job, &loss);
    }

    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        REED_ARRAY_FREE(&reader.lists[i]);
    }
    REED_ARRAY_FREE(&reader.corners);
    reed_text_free(&storage);
    reed_free(bytes.data);
    return is_sound;
}
