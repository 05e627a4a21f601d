#include "internal.h"

#include <reed/number.h>

#define GRID 16.0f
#define LINE_WIDTH 1.2f
#define DEGREES_PER_SEGMENT 10.0f

enum {
    POINT_LIMIT = 80
};

typedef struct Shape {
    ReedVec2 points[POINT_LIMIT];
    uint32_t count;
    bool is_closed, is_filled;
} Shape;

static void add_point(Shape *shape, float x, float y) {
    if (shape->count < POINT_LIMIT) {
        shape->points[shape->count++] = (ReedVec2){x, y};
    }
}

static void add_arc(Shape *shape, const float numbers[6]) {
    float from = numbers[4];
    float sweep = fminf(fmaxf(numbers[5] - from, -360), 360);
    int segments = (int)ceilf(fabsf(sweep) / DEGREES_PER_SEGMENT);
    for (int i = 0; i <= segments; i++) {
        float angle = reed_radians(from + sweep * (float)i / (float)segments);
        add_point(shape, numbers[0] + numbers[2] * cosf(angle),
                  numbers[1] + numbers[3] * sinf(angle));
    }
}

static uint32_t read_numbers(const char **text, float numbers[POINT_LIMIT]) {
    uint32_t count = 0;
    for (; count < POINT_LIMIT; count++) {
        *text += strspn(*text, " ");
        double value;
        size_t length = reed_number_parse(reed_string(*text), &value);
        if (length == 0) {
            break;
        }
        numbers[count] = (float)value;
        *text += length;
    }
    return count;
}

/// Projects draw icons too, so what makes no sense is passed over.
static Shape read_shape(const char **text) {
    char command = *(*text)++;
    float n[POINT_LIMIT] = {0};
    uint32_t count = read_numbers(text, n);

    Shape shape = {.is_closed = command != 'M' && command != 'A'};
    if (command == 'A') {
        add_arc(&shape, n);
    } else if (command == 'O') {
        add_arc(&shape, (float[]){n[0], n[1], n[2], n[2], 0, 360});
    } else if (command == 'R') {
        shape = (Shape){{{n[0], n[1]}, {n[2], n[1]}, {n[2], n[3]}, {n[0], n[3]}}, 4, true};
    } else if (command == 'M' || command == 'P') {
        for (uint32_t i = 0; i + 1 < count; i += 2) {
            add_point(&shape, n[i], n[i + 1]);
        }
    }

    shape.is_filled = **text == 'F';
    *text += strspn(*text, "F ");
    return shape;
}

static float distance_to_segment(ReedVec2 point, ReedVec2 a, ReedVec2 b) {
    ReedVec2 along = {b.x - a.x, b.y - a.y};
    ReedVec2 offset = {point.x - a.x, point.y - a.y};
    float length_squared = fmaxf(along.x * along.x + along.y * along.y, 1e-12f);
    float t = REED_CLAMP((offset.x * along.x + offset.y * along.y) / length_squared, 0, 1);
    float x = offset.x - along.x * t;
    float y = offset.y - along.y * t;
    return sqrtf(x * x + y * y);
}

/// Minus infinity inside a filled shape.
static float distance_to_shape(const Shape *shape, ReedVec2 point) {
    float distance = INFINITY;
    bool is_inside = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        ReedVec2 a = shape->points[i];
        ReedVec2 b = shape->points[(i + 1) % shape->count];
        if (i + 1 < shape->count || shape->is_closed || shape->is_filled) {
            distance = REED_MIN(distance, distance_to_segment(point, a, b));
        }
        is_inside ^= (a.y > point.y) != (b.y > point.y) &&
                     point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return shape->is_filled && is_inside ? -INFINITY : distance;
}

void icon_rasterize(ReedIcon icon, uint32_t size, uint8_t *pixels, size_t pitch) {
    for (size_t y = 0; y < size; y++) {
        for (size_t x = 0; x < size; x++) {
            memcpy(&pixels[y * pitch + x * 4], (uint8_t[]){255, 255, 255, 0}, 4);
        }
    }

    float unit = (float)size / GRID;
    while (*icon) {
        Shape shape = read_shape(&icon);
        for (size_t y = 0; y < size; y++) {
            for (size_t x = 0; x < size; x++) {
                ReedVec2 point = {((float)x + 0.5f) / unit, ((float)y + 0.5f) / unit};
                float coverage = (LINE_WIDTH / 2 - distance_to_shape(&shape, point)) * unit + 0.5f;
                uint8_t *alpha = &pixels[y * pitch + x * 4 + 3];
                *alpha = REED_MAX(*alpha, (uint8_t)(fminf(fmaxf(coverage, 0), 1) * 255));
            }
        }
    }
}
