find_package(cmocka REQUIRED CONFIG)

add_library(reed_testing STATIC EXCLUDE_FROM_ALL support/desktop.c support/editor_window.c
                                                 support/program.c support/testing.c)
reed_use(reed_testing reed_image)
target_include_directories(reed_testing PUBLIC support)
target_link_libraries(reed_testing PUBLIC cmocka::cmocka)
target_compile_definitions(reed_testing PUBLIC REED_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               REED_BUILD_FOLDER="${PROJECT_BINARY_DIR}")

reed_test(dev SOURCES dev_test.c USES platform)
reed_test(script_heap SOURCES script_heap_test.c USES runtime)
reed_test(reload SOURCES reload_test.c USES runtime LIBRARIES reed_audio_studio)
add_dependencies(test_reload reed)
reed_test(rewind SOURCES rewind_test.c USES plugin runtime)
add_dependencies(test_rewind reed)
reed_test(sound_card SOURCES sound_card_test.c USES runtime LIBRARIES reed_audio_studio)
add_dependencies(test_sound_card reed)

add_subdirectory(animation)
add_subdirectory(fuzz)
add_subdirectory(hard_use)
add_subdirectory(live)
add_subdirectory(stability)

foreach(name probe stale_probe)
  add_library(${name} MODULE EXCLUDE_FROM_ALL plugins/probe.c)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  reed_use(${name} reed_runtime)
  reed_reflect(${name} probe plugins/probe.h)
endforeach()
target_compile_definitions(stale_probe PRIVATE STALE)
reed_test(plugins SOURCES plugins_test.c USES plugin runtime)
add_dependencies(test_plugins reed probe stale_probe)

add_library(faulty_gpu MODULE EXCLUDE_FROM_ALL support/faulty_gpu.c)
set_target_properties(faulty_gpu PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
reed_program_test(gpu_faults)
add_dependencies(test_gpu_faults faulty_gpu)

reed_test(export SOURCES export_test.c USES resource LIBRARIES reed_audio_studio)
add_dependencies(test_export reed)

# These measure what ships, which a sanitized build is not.
if(NOT REED_SANITIZE)
  add_subdirectory(shipping)
endif()

file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *_test.c)
foreach(file IN LISTS files)
  string(REGEX REPLACE "_test.c$" "" name ${file})
  if(NOT TARGET test_${name})
    reed_program_test(${name})
  endif()
endforeach()
