find_package(zstd REQUIRED CONFIG GLOBAL)

reed_module(resource
  SOURCES src/asset_reload.c src/asset_type.c src/assets.c src/builtin.c src/cache.c
          src/color_cube.c src/color_table.c src/cook.c src/cook_textures.c src/describe.c
          src/lua_scan.c src/material.c src/model.c src/model_check.c src/model_format.c
          src/module.c src/pack_index.c src/pack_read.c src/project.c src/project_files.c
          src/project_stream.c src/settings.c src/settings_reload.c src/settings_swap.c src/shader.c
          src/shader_parse.c src/shader_source.c src/sources.c src/target.c src/texture.c
          src/texture_blocks.c src/wgsl_tokens.c
  REFLECT include/reed/alpha_mode.h include/reed/material.h include/reed/project.h
          include/reed/shader.h include/reed/target.h
  USES core image
  LIBRARIES zstd::libzstd_shared)

reed_test(project SOURCES tests/project_test.c REFLECT tests/sample_settings.h USES resource)
reed_test(shader SOURCES tests/shader_test.c USES resource)
