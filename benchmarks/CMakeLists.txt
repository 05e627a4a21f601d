find_package(EnTT REQUIRED CONFIG)

# Every contender gets the optimiser's best, which is also what turns a batch into a vector loop.
add_compile_options(-O3)
add_compile_definitions(NDEBUG)

reed_benchmark(ecs SOURCES ecs/main.c ecs/arrays.c ecs/entt.cpp ecs/reed.c
               REFLECT ecs/components.h USES ecs LIBRARIES EnTT::EnTT)
target_compile_features(bench_ecs PRIVATE cxx_std_20)

reed_benchmark(scene SOURCES scene/main.c scene/loading.c scene/transforms.c
               REFLECT scene/components.h USES scene)
# The plain arrays are compiled as the engine's transforms are.
set_source_files_properties(scene/transforms.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

reed_benchmark(startup SOURCES startup/main.c USES core)
add_dependencies(bench_startup reed)

reed_benchmark(live SOURCES live/main.c USES core)
add_dependencies(bench_live reed)

reed_benchmark(compiling SOURCES compiling/main.c USES core)
target_compile_definitions(bench_compiling PRIVATE
  REED_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" REED_CMAKE="${CMAKE_COMMAND}"
  REED_NINJA="${CMAKE_MAKE_PROGRAM}" REED_PREFIX_PATH="${CMAKE_PREFIX_PATH}"
  REED_TOOLCHAIN_FILE="${CMAKE_TOOLCHAIN_FILE}")

reed_benchmark(lua SOURCES lua/main.c REFLECT lua/pauses.h USES runtime)

reed_benchmark(ui SOURCES ui/main.c USES runtime)

reed_benchmark(physics SOURCES physics/main.c physics/jolt.cpp physics/reed.c
               USES physics LIBRARIES Jolt::Jolt)

reed_benchmark(editor_window SOURCES editor_window/main.c USES core LIBRARIES reed_testing)
add_dependencies(bench_editor_window reed)

reed_benchmark(editor SOURCES editor/main.c USES document)

reed_benchmark(editor_panels SOURCES editor_panels/main.c USES core LIBRARIES reed_testing)
add_dependencies(bench_editor_panels reed)

reed_benchmark(reload SOURCES reload/main.c USES runtime)

reed_benchmark(replay SOURCES replay/main.c USES plugin runtime)
target_compile_definitions(bench_replay PRIVATE MEADOW="${PROJECT_SOURCE_DIR}/samples/meadow")

reed_benchmark(soak SOURCES soak/main.c ../tests/hard_use/soak.c USES plugin runtime)

reed_benchmark(scale SOURCES scale/main.c ../tests/hard_use/scale.c USES core)
add_dependencies(bench_scale reed)

foreach(target bench_soak bench_scale)
  target_include_directories(${target} PRIVATE ../tests/hard_use)
  target_compile_definitions(${target} PRIVATE REED_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               REED_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
endforeach()

find_package(ZLIB REQUIRED)
reed_benchmark(limits SOURCES limits/main.c limits/drawing.c limits/importing.c limits/projects.c
               USES core LIBRARIES reed_capped ZLIB::ZLIB)
