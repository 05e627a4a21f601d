#pragma once

#include <reed/gpu.h>
#include <reed/shader.h>

/// Compiles a user's shader as a full-screen effect, and waits. The error has the user's file.
bool effect_check(ReedGpu *gpu, const ReedShaderData *shader, ReedError *error);
