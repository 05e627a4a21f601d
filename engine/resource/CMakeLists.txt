find_package(zstd REQUIRED CONFIG GLOBAL)

reed_module(resource
  SOURCES src/asset_reload.c src/asset_type.c src/assets.c src/builtin.c src/cache.c src/cook.c src/describe.c src/model.c src/model_check.c
          src/color_cube.c src/color_table.c src/lua_scan.c src/model_format.c
          src/material.c src/module.c src/project.c src/project_files.c src/settings.c src/texture.c
          src/pack_index.c src/pack_read.c src/project_stream.c src/settings_swap.c src/target.c
          src/texture_blocks.c src/shader.c src/shader_parse.c src/shader_source.c src/wgsl_tokens.c
          src/settings_reload.c src/sources.c
  REFLECT include/reed/material.h include/reed/project.h include/reed/shader.h
          include/reed/target.h
  USES core image
  LIBRARIES zstd::libzstd_shared)

reed_test(project SOURCES tests/project_test.c REFLECT tests/sample_settings.h USES resource)
reed_test(shader SOURCES tests/shader_test.c USES resource)
