# Dear ImGui's own package file wants GLFW and SDL2, for back ends that Reed does not use. Its
# library loads SDL2 all the same, but the engine's calls name SDL3's version of each symbol.
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_path(IMGUI_INCLUDE_FOLDER imgui.h REQUIRED)
add_library(imgui UNKNOWN IMPORTED GLOBAL)
set_target_properties(imgui PROPERTIES IMPORTED_LOCATION "${IMGUI_LIBRARY}"
                                       INTERFACE_INCLUDE_DIRECTORIES "${IMGUI_INCLUDE_FOLDER}")

reed_embed(gui_shaders src/shaders.h shaders/*.wgsl)

reed_module(gui EDITOR
  SOURCES src/answers.c src/arithmetic.c src/chooser.c src/color_field.c
          src/fields.c src/gui.c src/icons.c src/input.c src/marks.c src/module.c src/number_field.c
          src/painter.c src/panel.c src/search.c src/widgets.c gui_shaders.c src/imgui/unity.cxx
  USES gpu render
  LIBRARIES imgui)
target_compile_features(reed_gui PRIVATE cxx_std_17)
target_compile_options(reed_gui PRIVATE
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-exceptions;-fvisibility=hidden>")

find_package(SDL3 REQUIRED CONFIG)
reed_test(gui SOURCES tests/gui_test.c USES gui LIBRARIES SDL3::SDL3)
