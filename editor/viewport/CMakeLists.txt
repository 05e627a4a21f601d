reed_embed(viewport_shader_files src/shaders.h shaders/*.wgsl)

set(geometry src/gizmo_drag.c src/gizmo_shape.c src/viewpoint.c)

reed_module(viewport EDITOR
  SOURCES ${geometry} src/commands.c src/compass.c src/dropping.c src/framing.c src/game_input.c
          src/grid.c src/handles.c src/handles_draw.c src/icons.c src/memory.c src/module.c
          src/navigation.c src/overlay.c src/panel.c src/play.c src/previews.c src/rewind.c
          src/running.c src/selecting.c src/selection.c src/sightlines.c src/stage.c
          src/timeline_panel.c src/toolbar.c viewport_shader_files.c
  REFLECT include/reed/viewpoint.h include/reed/viewport.h include/reed/play.h src/settings.h
  USES document gui)

reed_test(viewport_geometry SOURCES tests/geometry_test.c ${geometry} USES runtime)
target_include_directories(test_viewport_geometry PRIVATE include src)

reed_test(viewport_panel SOURCES tests/panel_test.c USES viewport)
add_dependencies(test_viewport_panel reed)
