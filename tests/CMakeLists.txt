find_package(cmocka REQUIRED CONFIG)

add_library(reed_testing STATIC EXCLUDE_FROM_ALL support/desktop.c support/program.c
                                                 support/testing.c)
reed_use(reed_testing reed_image)
target_include_directories(reed_testing PUBLIC support)
target_link_libraries(reed_testing PUBLIC cmocka::cmocka)
target_compile_definitions(reed_testing PUBLIC REED_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               REED_BUILD_FOLDER="${PROJECT_BINARY_DIR}")

reed_test(dev SOURCES dev_test.c USES platform)

reed_program_test(cli)
reed_program_test(drawing)
reed_program_test(lighting)
reed_program_test(template)
reed_program_test(physics)
reed_program_test(window)
reed_program_test(playing_input)

reed_test(script_heap SOURCES script_heap_test.c USES runtime)
