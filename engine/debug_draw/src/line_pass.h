/// Draws debug lines over the finished picture, so that neither exposure nor FXAA changes them.
#pragma once

#include <reed/render_pass.h>

extern const ReedEmbeddedFile debug_shader_files[];
extern const ReedRenderPass line_pass;
