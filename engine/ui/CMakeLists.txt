find_package(Freetype REQUIRED GLOBAL)

reed_embed(ui_shader_files src/drawing.h shaders/*.wgsl)
reed_embed(ui_theme_files src/styles.h themes/*.json)

reed_module(ui
  SOURCES src/atlas.c src/check.c src/content.c src/controls.c src/document.c src/dropdown.c src/field.c
          src/focus.c src/fonts.c src/hand_over.c src/images.c src/keys.c src/label.c src/layout.c
          src/line_breaks.c src/loader.c src/lua_keys.c src/measure.c src/module.c src/paint.c
          src/painter.c src/pass.c src/placement.c src/plurals.c src/pointer.c src/scripted.c
          src/scroll.c src/string_table.c src/styles.c src/tick.c src/translator.c src/tree.c
          ui_shader_files.c ui_theme_files.c
  REFLECT include/reed/ui_theme.h include/reed/ui_components.h include/reed/ui.h
  USES input render scene
  LIBRARIES Freetype::Freetype harfbuzz::harfbuzz)
