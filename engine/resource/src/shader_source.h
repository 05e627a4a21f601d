/// A shader's text, with that of the files it includes after it.
#pragma once

#include <reed/shader.h>

#define SHADER_SIZE_LIMIT REED_KIB(256)

/// The functions that the engine calls, in the order of their traits.
static const char *const shader_functions[] = {"vertex", "surface", "effect"};

/// Fills the shader's files and line count, and `joined`, whose lines all end in LF. Lines that
/// include a file are left empty.
bool shader_join(const ReedProject *project, const char *path, ReedString bytes,
                 ReedShaderData *shader, ReedText *joined, ReedError *error);

/// Gives `error`, whose line is one of the joined text, its file and the line there.
void shader_place(const ReedShaderData *shader, ReedError *error);
