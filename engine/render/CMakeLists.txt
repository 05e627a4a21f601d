reed_embed(shader_files src/shaders.h shaders/*.wgsl)

file(GLOB render_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" src/*.c)
reed_module(render
  SOURCES ${render_sources} shader_files.c
  REFLECT include/reed/render_settings.h include/reed/screen_effect.h
  USES gpu resource)

reed_test(renderer SOURCES tests/renderer_test.c USES render)
reed_test(picker SOURCES tests/picker_test.c USES render)
add_dependencies(test_picker reed)
