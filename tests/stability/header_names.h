/// What a public header offers to programs.
#pragma once

#include <reed/array.h>

typedef REED_ARRAY(const char *) Lines;

/// Adds each type, constant and macro by its name, each function as "NAME: RESULT (TYPES)", and
/// each member of a struct as "TYPE.MEMBER". `exported` gets the names that a library must define.
void header_list_names(const char *text, Lines *names, Lines *exported);
