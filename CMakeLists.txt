cmake_minimum_required(VERSION 3.25)
project(Reed VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Options.cmake)
include(cmake/Modules.cmake)
enable_testing()

# The runtime is one shared library; each engine module adds its objects to it.
add_library(reed_engine SHARED)
set_target_properties(reed_engine PROPERTIES OUTPUT_NAME reed)
target_link_options(reed_engine PRIVATE LINKER:-Bsymbolic-functions LINKER:--build-id)

add_custom_target(tests)
add_custom_target(benchmarks)

# In dependency order: a module may use only those above it.
add_subdirectory(engine/platform)
add_subdirectory(engine/core)
add_subdirectory(engine/image)
add_subdirectory(engine/resource)
add_subdirectory(engine/plugin)
add_subdirectory(engine/ecs)
add_subdirectory(engine/scene)
add_subdirectory(engine/gpu)
add_subdirectory(engine/render)
add_subdirectory(engine/debug_draw)
add_subdirectory(engine/input)
add_subdirectory(engine/physics)
add_subdirectory(engine/animation)
add_subdirectory(engine/audio)
add_subdirectory(engine/particles)
add_subdirectory(engine/ui)
add_subdirectory(engine/script)
add_subdirectory(engine/runtime)
add_subdirectory(developer/build)
add_subdirectory(developer/import)
add_subdirectory(developer/conversion)
add_subdirectory(developer/export)
add_subdirectory(developer/game_test)
add_subdirectory(editor)
add_subdirectory(apps/reed)
add_subdirectory(plugins)
add_subdirectory(apps/player)

reed_cold(reed reed_assets reed_build reed_game_test reed_eden_import reed_inspector reed_module_generator
          reed_module_generator_dialogs reed_piccolo_import reed_plugin reed_plugin_manager reed_project_import
          reed_reflector reed_shipping)

add_subdirectory(tests)
add_subdirectory(benchmarks)

include(cmake/Install.cmake)
