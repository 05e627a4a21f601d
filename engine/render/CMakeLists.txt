reed_embed(shader_files src/shaders.h shaders/*.wgsl)

reed_module(render
  SOURCES src/added_passes.c src/offered_passes.c src/camera.c src/cascades.c src/changes.c src/culling.c src/draw_list.c src/lighting.c
          src/lights.c src/materials.c src/mesh_passes.c src/models.c src/objects.c src/posing.c src/post.c src/rigs.c
          src/ranges.c src/renderer.c src/shaders.c src/sky.c src/targets.c shader_files.c
          src/quality.c src/id_pass.c src/outline.c src/picker.c
          src/sight.c
  REFLECT include/reed/render_settings.h
  USES gpu resource)

reed_test(renderer SOURCES tests/renderer_test.c USES render)
reed_test(picker SOURCES tests/picker_test.c USES render)
add_dependencies(test_picker reed)
