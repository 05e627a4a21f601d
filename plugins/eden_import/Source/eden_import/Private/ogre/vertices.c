#include "vertices.h"

#include "materials.h"

enum {
    POSITION = 1,
    NORMAL = 4,
    COLOR = 5,
    COORDINATES = 7
};
enum {
    ANY_COLOR = 4,
    ARGB = 10,
    ABGR = 11,
    TEN_BITS = 35
};

typedef enum Coding {
    UNKNOWN,
    REAL,
    SIGNED,
    UNSIGNED,
    SIGNED_UNIT,
    UNSIGNED_UNIT
} Coding;

typedef struct Format {
    Coding coding;
    uint32_t size, count; ///< Of its parts.
} Format;

/// Ogre's VertexElementType has runs of types with one to four parts.
static Format format_of(uint32_t type) {
    static const struct {
        uint32_t first, last;
        Format format;
    } runs[] = {
        {0, 3, {REAL, 4, 1}},
        {4, 4, {UNSIGNED_UNIT, 1, 4}},
        {5, 8, {SIGNED, 2, 1}},
        {9, 9, {UNSIGNED, 1, 4}},
        {10, 10, {UNSIGNED_UNIT, 1, 4}},
        {11, 11, {UNSIGNED_UNIT, 1, 4}},
        {12, 15, {REAL, 8, 1}},
        {16, 19, {UNSIGNED, 2, 1}},
        {20, 23, {SIGNED, 4, 1}},
        {24, 27, {UNSIGNED, 4, 1}},
        {28, 28, {SIGNED, 1, 4}},
        {29, 29, {SIGNED_UNIT, 1, 4}},
        {30, 30, {UNSIGNED_UNIT, 1, 4}},
        {31, 31, {SIGNED_UNIT, 2, 2}},
        {32, 32, {SIGNED_UNIT, 2, 4}},
        {33, 33, {UNSIGNED_UNIT, 2, 2}},
        {34, 34, {UNSIGNED_UNIT, 2, 4}},
        {35, 35, {SIGNED_UNIT, 4, 1}},
        {36, 39, {REAL, 2, 1}},
    };
    for (size_t i = 0; i < REED_COUNT(runs); i++) {
        if (type <= runs[i].last) {
            Format format = runs[i].format;
            format.count += type - runs[i].first;
            return format;
        }
    }
    return (Format){UNKNOWN};
}

static float read_real(Reader *reader, uint32_t size) {
    if (size == sizeof(float)) {
        return read_float(reader);
    }

    uint64_t bits = read_unsigned(reader, size);
    if (size == sizeof(double)) {
        double value;
        memcpy(&value, &bits, sizeof value);
        return fabs(value) < 1e38 ? (float)value : 0;
    }

    int exponent = (int)(bits >> 10 & 31);
    float half = ldexpf((float)((bits & 1023) + (exponent ? 1024 : 0)), REED_MAX(exponent, 1) - 25);
    return bits >> 15 ? -half : half;
}

static float from_integer(uint64_t bits, uint32_t width, Coding coding) {
    double range = (double)((uint64_t)1 << width), value = (double)bits;
    if ((coding == SIGNED || coding == SIGNED_UNIT) && value >= range / 2) {
        value -= range;
    }
    return (float)(coding == SIGNED_UNIT     ? fmax(value / (range / 2 - 1), -1)
                   : coding == UNSIGNED_UNIT ? value / (range - 1)
                                             : value);
}

static void read_parts(Reader *reader, uint32_t type, Format format, float parts[4]) {
    if (type == TEN_BITS) {
        uint32_t bits = read_long(reader);
        for (uint32_t i = 0; i < 3; i++) {
            parts[i] = from_integer(bits >> 10 * i & 1023, 10, SIGNED_UNIT);
        }
    } else if (type == ANY_COLOR || type == ARGB || type == ABGR) {
        uint32_t bits = read_long(reader);
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t byte = type != ABGR && i < 3 ? 2 - i : i;
            parts[i] = from_integer(bits >> 8 * byte & UINT8_MAX, 8, UNSIGNED_UNIT);
        }
    } else {
        for (uint32_t i = 0; i < format.count; i++) {
            parts[i] = format.coding == REAL ? read_real(reader, format.size)
                                             : from_integer(read_unsigned(reader, format.size),
                                                            8 * format.size, format.coding);
        }
    }
}

/// Makes the array that the element fills. False for one that is not wanted, or is there already.
static bool prepare(Vertices *vertices, uint32_t meaning, ReedArena *arena) {
    if (meaning == POSITION && !vertices->positions) {
        vertices->positions = REED_ARENA_NEW(arena, ReedVec3, vertices->count);
    } else if (meaning == NORMAL && !vertices->normals) {
        vertices->normals = REED_ARENA_NEW(arena, ReedVec3, vertices->count);
    } else if (meaning == COORDINATES && !vertices->coordinates) {
        vertices->coordinates = REED_ARENA_NEW(arena, ReedVec2, vertices->count);
    } else if (meaning == COLOR && !vertices->colors) {
        vertices->colors = REED_ARENA_NEW(arena, ReedColor, vertices->count);
    } else {
        return false;
    }
    return true;
}

static void store(Vertices *vertices, uint32_t meaning, uint32_t index, const float parts[4]) {
    ReedVec3 vector = reed_vec3(parts[0], parts[1], parts[2]);
    if (meaning == POSITION) {
        vertices->positions[index] = vector;
    } else if (meaning == NORMAL) {
        vertices->normals[index] = reed_vec3_normalize(vector);
    } else if (meaning == COORDINATES) {
        vertices->coordinates[index] = (ReedVec2){parts[0], parts[1]};
    } else {
        vertices->colors[index] = color_from_display(parts[0], parts[1], parts[2], parts[3]);
    }
}

bool vertices_is_further_set(const VertexElement *element) {
    return element->set != 0 && (element->meaning == COORDINATES || element->meaning == COLOR);
}

bool vertices_read_buffer(Reader *reader, Vertices *vertices, uint32_t buffer, uint32_t stride) {
    const uint8_t *bytes = read_bytes(reader, (size_t)vertices->count * stride);
    if (!bytes || stride == 0) {
        return false;
    }

    REED_ARRAY_EACH(element, &vertices->elements) {
        if (element->buffer != buffer || element->set != 0 ||
            !prepare(vertices, element->meaning, reader->arena)) {
            continue;
        }

        Format format = format_of(element->type);
        if (format.coding == UNKNOWN || element->offset + format.size * format.count > stride) {
            return false;
        }

        Reader place = *reader;
        for (uint32_t i = 0; i < vertices->count; i++) {
            float parts[4] = {0, 0, 0, 1};
            place.next = bytes + (size_t)i * stride + element->offset;
            read_parts(&place, element->type, format, parts);
            store(vertices, element->meaning, i, parts);
        }
    }
    return true;
}

bool vertices_read_weight(Reader *reader, Vertices *vertices) {
    uint32_t vertex = read_long(reader), bone = read_short(reader);
    float weight = read_float(reader);
    if (!vertices->positions || vertex >= vertices->count) {
        return false;
    }
    if (!vertices->bindings) {
        vertices->bindings = REED_ARENA_NEW(reader->arena, ReedGlbBinding, vertices->count);
    }

    ReedGlbBinding *binding = &vertices->bindings[vertex];
    uint32_t lightest = 0;
    for (uint32_t i = 1; i < REED_COUNT(binding->weights); i++) {
        lightest = binding->weights[i] < binding->weights[lightest] ? i : lightest;
    }
    if (weight > binding->weights[lightest]) {
        binding->joints[lightest] = (uint16_t)bone;
        binding->weights[lightest] = weight;
    }
    return true;
}
