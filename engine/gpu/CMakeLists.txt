find_library(WGPU_LIBRARY wgpu_native REQUIRED)
find_path(WGPU_INCLUDE_FOLDER wgpu.h PATH_SUFFIXES webgpu REQUIRED)
find_file(LAVAPIPE_MANIFEST lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json
          PATH_SUFFIXES share/vulkan/icd.d)

# The library has no soname; told so, CMake links it by name rather than by its absolute path.
add_library(wgpu SHARED IMPORTED GLOBAL)
set_target_properties(wgpu PROPERTIES IMPORTED_LOCATION "${WGPU_LIBRARY}" IMPORTED_NO_SONAME ON
                      INTERFACE_INCLUDE_DIRECTORIES "${WGPU_INCLUDE_FOLDER}")

reed_module(gpu
  SOURCES src/adapter.c src/bindings.c src/buffers.c src/commands.c src/compiler.c src/device.c
          src/faults.c src/objects.c src/pipeline.c src/queue.c src/readback.c src/report.c
          src/surface.c src/textures.c
  USES image
  LIBRARIES wgpu)

# The engine looks for it here. An installation has one of its own, and an exported game has none.
if(LAVAPIPE_MANIFEST)
  configure_file("${LAVAPIPE_MANIFEST}" "${PROJECT_BINARY_DIR}/share/reed/lavapipe.json" COPYONLY)
endif()

reed_test(gpu SOURCES tests/gpu_test.c USES gpu)
