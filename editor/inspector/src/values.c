// The widgets for numbers, vectors, rotations, colours and enums.
#include "sheet.h"

#include <float.h>

/// A wider range than this is only a limit, and no guide to what values are usual.
#define WIDEST_SHOWN_RANGE 360
#define FINEST_SPEED 0.01
#define DEGREES_PER_POINT 0.5
#define AXIS_GAP 2.0f

static const char *const axis_ids[] = {"x", "y", "z"};
static const char *const axis_labels[] = {"X", "Y", "Z"};
static const ReedGuiColor axis_colors[] = {REED_GUI_AXIS_X, REED_GUI_AXIS_Y, REED_GUI_AXIS_Z};

typedef struct Limits {
    double min, max;
} Limits;

static Limits limits_of(const ReedField *field) {
    Limits limits = field->kind == REED_KIND_INT32    ? (Limits){INT32_MIN, INT32_MAX}
                    : field->kind == REED_KIND_UINT32 ? (Limits){0, UINT32_MAX}
                    : field->kind == REED_KIND_DOUBLE ? (Limits){-DBL_MAX, DBL_MAX}
                                                      : (Limits){-FLT_MAX, FLT_MAX};
    return (Limits){field->has_min ? fmax(field->min, limits.min) : limits.min,
                    field->has_max ? fmin(field->max, limits.max) : limits.max};
}

static ReedGuiEdit edit_number(ReedSheet *sheet, const char *id, Limits limits, double *number,
                               ReedGuiNumber options) {
    options.min = limits.min;
    options.max = limits.max - limits.min <= WIDEST_SHOWN_RANGE ? limits.max : INFINITY;
    ReedGuiEdit edit = reed_gui_number(sheet->gui, id, number, &options);
    *number = REED_CLAMP(*number, limits.min, limits.max);
    return edit;
}

/// A large value moves by large steps, so that any size can be reached.
static double drag_speed(Limits limits, double number) {
    double range = limits.max - limits.min;
    double by_range = range <= WIDEST_SHOWN_RANGE ? range / 1000 : 0;
    return range <= 2 ? 0 : fmax(fmax(FINEST_SPEED, by_range), fabs(number) / 200);
}

static void write_number(ReedKind kind, void *value, double number) {
    if (kind == REED_KIND_INT32 || kind == REED_KIND_UINT32) {
        *(uint32_t *)value = (uint32_t)(int64_t)number;
    } else if (kind == REED_KIND_DOUBLE) {
        *(double *)value = number;
    } else {
        *(float *)value = (float)number;
    }
}

void value_bring_within_limits(const ReedField *field, void *value) {
    Limits limits = limits_of(field);
    size_t step = field->kind == REED_KIND_DOUBLE ? sizeof(double) : sizeof(float);
    for (size_t i = 0; (limits.min > 0 || limits.max < 0) && i + step <= field->size; i += step) {
        write_number(field->kind, (char *)value + i, limits.min > 0 ? limits.min : limits.max);
    }
}

static void draw_number(ReedSheet *sheet, const ReedField *field, void *value) {
    ReedKind kind = field->kind;
    double number = kind == REED_KIND_INT32    ? (double)*(int32_t *)value
                    : kind == REED_KIND_UINT32 ? (double)*(uint32_t *)value
                    : kind == REED_KIND_FLOAT  ? *(float *)value
                                               : *(double *)value;
    bool is_integer = kind == REED_KIND_INT32 || kind == REED_KIND_UINT32;
    ReedGuiNumber options = {.speed = fmax(drag_speed(limits_of(field), number), is_integer * 0.1),
                             .is_integer = is_integer,
                             .is_mixed = reed_sheet_is_mixed(sheet, value, field->size)};

    ReedGuiEdit edit = edit_number(sheet, field->name, limits_of(field), &number, options);
    if (edit.changed) {
        write_number(kind, value, number);
    }
    reed_sheet_touch(sheet, value, field->size, edit);
}

/// Places the field of one axis, of `count` that share the room from `corner`.
static ReedGuiNumber place_axis(ReedSheet *sheet, ReedRect corner, uint32_t axis, uint32_t count) {
    float step = (sheet->width + AXIS_GAP) / (float)count;
    float left = floorf(step * (float)axis);
    reed_gui_move_to(sheet->gui, (ReedVec2){corner.x + left, corner.y});
    reed_gui_set_width(sheet->gui, floorf(step * (float)(axis + 1)) - left - AXIS_GAP);
    return (ReedGuiNumber){.prefix = axis_labels[axis], .prefix_color = axis_colors[axis]};
}

static void draw_vector(ReedSheet *sheet, const ReedField *field, float *value) {
    ReedRect corner = reed_gui_room(sheet->gui);
    uint32_t count = field->kind == REED_KIND_VEC2 ? 2 : 3;
    for (uint32_t axis = 0; axis < count; axis++) {
        ReedGuiNumber options = place_axis(sheet, corner, axis, count);
        options.is_mixed = reed_sheet_is_mixed(sheet, &value[axis], sizeof(float));

        double number = value[axis];
        ReedGuiEdit edit = edit_number(sheet, axis_ids[axis], limits_of(field), &number, options);
        value[axis] = edit.changed ? (float)number : value[axis];
        reed_sheet_touch(sheet, &value[axis], sizeof(float), edit);
    }
}

static void draw_rotation(ReedSheet *sheet, ReedQuat *value) {
    Rotations *memory = &sheet->inspector->subject.rotations;
    ReedRect corner = reed_gui_room(sheet->gui);
    ReedVec3 degrees = rotation_degrees(memory, *value);
    const float angles[] = {degrees.x, degrees.y, degrees.z};

    for (uint32_t axis = 0; axis < REED_COUNT(angles); axis++) {
        ReedGuiNumber options = place_axis(sheet, corner, axis, REED_COUNT(angles));
        options.is_mixed = reed_sheet_is_mixed(sheet, (float *)value + axis, sizeof(float));
        options.speed = DEGREES_PER_POINT;
        options.unit = "\u00b0";

        double angle = angles[axis];
        ReedGuiEdit edit =
            edit_number(sheet, axis_ids[axis], (Limits){-FLT_MAX, FLT_MAX}, &angle, options);
        size_t offset = (uintptr_t)value - (uintptr_t)sheet->value;
        if (edit.changed) {
            rotation_turn(memory, value, axis, (float)angle);
            sheet->turn =
                (Turn){offset < sheet->top.type->size, (uint32_t)offset, axis, (float)angle};
        }
        reed_sheet_touch(sheet, value, sizeof *value, edit);
    }
}

static void draw_enum(ReedSheet *sheet, const ReedField *field, int32_t *value) {
    Inspector *inspector = sheet->inspector;
    bool is_mixed = reed_sheet_is_mixed(sheet, value, sizeof *value);
    const char *name = reed_type_enum_name(field->type, *value);
    if (!reed_gui_begin_choice(sheet->gui, field->name,
                               is_mixed || !name ? MIXED_TEXT : inspector_title(inspector, name))) {
        return;
    }

    for (uint32_t i = 0; i < field->type->value_count; i++) {
        const ReedEnumValue *choice = &field->type->values[i];
        ReedGuiMenuItem item = {inspector_title(inspector, choice->name),
                                .is_checked = !is_mixed && choice->value == *value};
        if (reed_gui_menu_item(sheet->gui, &item)) {
            *value = choice->value;
            reed_sheet_touch(sheet, value, sizeof *value, REED_EDIT_AT_ONCE);
        }
        reed_gui_tooltip(sheet->gui, choice->doc);
    }
    reed_gui_end_popup(sheet->gui);
}

void value_draw(ReedSheet *sheet, const ReedField *field, void *value) {
    ReedGui *gui = sheet->gui;
    bool is_mixed = reed_sheet_is_mixed(sheet, value, field->size);
    if (field->kind != REED_KIND_BOOL) {
        reed_gui_set_width(gui, sheet->width);
    }

    switch (field->kind) {
    case REED_KIND_BOOL:
        reed_sheet_touch(sheet, value, field->size,
                         reed_gui_checkbox(gui, field->name, NULL, value, is_mixed));
        break;
    case REED_KIND_COLOR:
        reed_sheet_touch(sheet, value, field->size,
                         reed_gui_color(gui, field->name, value, true, is_mixed));
        break;
    case REED_KIND_ENUM:
        draw_enum(sheet, field, value);
        break;
    case REED_KIND_NAME:
        (field->asset ? asset_draw : name_draw)(sheet, field, value);
        break;
    case REED_KIND_VEC2:
    case REED_KIND_VEC3:
        draw_vector(sheet, field, value);
        break;
    case REED_KIND_QUAT:
        draw_rotation(sheet, value);
        break;
    case REED_KIND_ENTITY:
        entity_draw(sheet, field, value);
        break;
    default:
        draw_number(sheet, field, value);
    }
}
