// EDEN's arguments, which are text with bars between the parts.
#include "records.h"

#include <reed/number.h>

#include <float.h>

Words value_parts(ReedArena *arena, const char *text) {
    Words parts = {0};
    for (bool has_more = *text; has_more;) {
        text += strspn(text, " \t");
        ReedString part = {text, strcspn(text, "|")};
        has_more = text[part.length] == '|';
        text += part.length + has_more;
        while (part.length > 0 && strchr(" \t", part.text[part.length - 1])) {
            part.length--;
        }
        *LIST_ADD(arena, &parts) = reed_arena_string(arena, part);
    }
    return parts;
}

bool value_number(const char *text, double *number) {
    size_t length = reed_number_parse(reed_string(text), number);
    return length > 0 && (text[length] == '\0' || same(text + length, "f")) &&
           fabs(*number) <= FLT_MAX;
}

bool value_numbers(ReedArena *arena, const char *text, float *numbers, uint32_t count) {
    Words parts = value_parts(arena, text);
    double number;
    for (uint32_t i = 0; parts.count == count && i < count; i++) {
        if (!value_number(parts.items[i], &number)) {
            return false;
        }
        numbers[i] = (float)number + 0.0f; // No negative zero.
    }
    return parts.count == count;
}

bool value_rotation(ReedArena *arena, const char *text, ReedQuat *rotation) {
    float parts[4];
    const char *bar = strchr(text, '|');
    if (!bar || !value_numbers(arena, bar + 1, parts, 4)) {
        return false;
    }

    const char *form = value_parts(arena, text).items[0];
    ReedVec3 axis = {parts[1], parts[2], parts[3]};
    *rotation =
        reed_quat_normalize(alike(form, "true") ? reed_quat_from_axis(axis, reed_radians(parts[0]))
                                                : (ReedQuat){axis.x, axis.y, axis.z, parts[0]});
    return alike(form, "true") || alike(form, "false");
}

void arguments_lose(const Arguments *arguments, const char *format, ...) {
    ReedError cause;
    va_list list;
    va_start(list, format);
    reed_error_set_list(&cause, NULL, format, list);
    va_end(list);
    reed_import_lose(arguments->game->job, arguments->file, "the %s of \"%s\" %s",
                     arguments->component->name, arguments->entity, cause.message);
}

static const char *find(const Arguments *arguments, const char *key) {
    return reed_json_string_or(reed_json_member_like(arguments->component->arguments, key), NULL);
}

/// Warns of an argument that is missing, or is not of that `kind`.
static void refuse(const Arguments *arguments, const char *key, const char *kind,
                   const char *fallback) {
    const char *text = find(arguments, key);
    if (text) {
        arguments_lose(arguments, "has \"%.80s\" for %s, which is not %s; it is taken as %s", text,
                       key, kind, fallback);
    } else {
        arguments_lose(arguments, "has no %s; it is taken as %s", key, fallback);
    }
}

const char *argument_text(const Arguments *arguments, const char *key) {
    const char *text = find(arguments, key);
    if (!text) {
        refuse(arguments, key, "text", "empty");
    }
    return text ? text : "";
}

bool argument_boolean(const Arguments *arguments, const char *key) {
    const char *text = find(arguments, key);
    if (!text) {
        refuse(arguments, key, "true or false", "false");
    }
    return text && alike(text, "true");
}

float argument_number(const Arguments *arguments, const char *key, float fallback) {
    float number;
    const char *text = find(arguments, key);
    if (text && value_numbers(arguments->game->arena, text, &number, 1)) {
        return number;
    }

    refuse(arguments, key, "a number", reed_number_format_float(fallback).text);
    return fallback;
}

ReedVec3 argument_vector(const Arguments *arguments, const char *key, ReedVec3 fallback) {
    float parts[3];
    ReedArena *arena = arguments->game->arena;
    const char *text = find(arguments, key);
    if (text && value_numbers(arena, text, parts, 3)) {
        return reed_vec3(parts[0], parts[1], parts[2]);
    }

    refuse(arguments, key, "three numbers",
           reed_arena_format(arena, "%s|%s|%s", reed_number_format_float(fallback.x).text,
                             reed_number_format_float(fallback.y).text,
                             reed_number_format_float(fallback.z).text));
    return fallback;
}

ReedQuat argument_rotation(const Arguments *arguments, const char *key) {
    ReedQuat rotation;
    const char *text = find(arguments, key);
    if (text && value_rotation(arguments->game->arena, text, &rotation)) {
        return rotation;
    }

    refuse(arguments, key, "a rotation", "no rotation");
    return REED_QUAT_IDENTITY;
}
