// Numbers things by name.
#pragma once

#include <reed/array.h>
#include <reed/map.h>
#include <reed/name.h>

#define NONE UINT32_MAX

/// Zeroed, it is empty and ready.
typedef struct Names {
    ReedNameArray list;
    ReedMap exact, folded;
} Names;

/// Gives `name` the next number. Of several things with one name, the first is found.
void names_add(Names *names, ReedName name);

/// Makes `text` another name for the thing with that number, unless it is taken.
void names_add_alias(Names *names, const char *text, uint32_t number);

/// Matches exactly, or else in any letter case. NONE when nothing does, or `text` is empty.
uint32_t names_find(const Names *names, const char *text);

void names_free(Names *names);
