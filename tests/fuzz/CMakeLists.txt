# Each NAME_fuzz.c is a target. ./dev fuzz links it to libFuzzer, and the test runs all of them.
file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *_fuzz.c)
list(TRANSFORM files REPLACE "_fuzz.c$" "" OUTPUT_VARIABLE names)
find_package(zstd REQUIRED CONFIG)

set(eden_tests "${PROJECT_SOURCE_DIR}/plugins/eden_import/Tests")
set(modules reed_conversion reed_image reed_instance_brush reed_instance_layers reed_plugin
            reed_runtime reed_shell)

# No library exports these parsers, so they are compiled once more.
set(private_parsers
    apps/reed/src/script_assets.c
    developer/build/src/diagnostics.c developer/build/src/rule.c
    developer/export/src/patterns.c
    editor/gui/src/arithmetic.c
    editor/inspector/src/script_notes.c
    editor/shell/src/layout.c editor/shell/src/preferences.c
    engine/core/reflector/emitter.c engine/core/reflector/function_emitter.c
    engine/core/reflector/lexer.c engine/core/reflector/parser.c
    engine/gpu/src/report.c
    engine/ui/src/lua_keys.c
    plugins/module_generator/Source/module_generator/Private/descriptor.c)
foreach(name answer flaws layers models module)
  list(APPEND private_parsers plugins/blender/Source/blender/Private/${name}.c)
endforeach()
list(TRANSFORM private_parsers PREPEND "${PROJECT_SOURCE_DIR}/")

add_library(reed_fuzzing STATIC EXCLUDE_FROM_ALL ${files} fuzz.c libfuzzer.c packing.c using.c
            tools/building.c tools/editing.c tools/reflecting.c tools/texts.c
            "${eden_tests}/ogre_files.c" ${private_parsers})
reed_use(reed_fuzzing ${modules})
target_include_directories(reed_fuzzing PRIVATE "${PROJECT_SOURCE_DIR}" "${eden_tests}"
    "${PROJECT_SOURCE_DIR}/plugins/module_generator/Source/module_generator/Public"
    "$<TARGET_PROPERTY:reed_export,INTERFACE_INCLUDE_DIRECTORIES>"
    "$<TARGET_PROPERTY:wgpu,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(reed_fuzzing PRIVATE reed_testing zstd::libzstd_shared)
add_dependencies(reed_fuzzing reed_eden_import reed_game_test reed_import reed_piccolo_import)

reed_test(fuzz SOURCES fuzz_test.c LIBRARIES reed_fuzzing)

if(REED_FUZZ)
  foreach(name IN LISTS names)
    reed_program(fuzz_${name} bin SOURCES libfuzzer.c LIBRARIES reed_fuzzing)
    target_compile_definitions(fuzz_${name} PRIVATE TARGET=${name}_fuzz)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzz_${name} PROPERTIES LINKER_LANGUAGE CXX) # For UBSan's C++ checks.
  endforeach()
  set_target_properties(test_fuzz PROPERTIES LINKER_LANGUAGE CXX)

  # libFuzzer is to learn from the engine, and not from how its inputs are made.
  set_source_files_properties(fuzz.c libfuzzer.c packing.c using.c PROPERTIES
                              COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()
