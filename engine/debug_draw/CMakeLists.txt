reed_embed(debug_shader_files src/line_pass.h shaders/*.wgsl)

reed_module(debug_draw
  SOURCES src/drawings.c src/line_pass.c src/module.c src/shapes.c debug_shader_files.c
  REFLECT include/reed/debug_draw.h
  USES render)

reed_test(debug_shapes SOURCES tests/shapes_test.c USES debug_draw)
