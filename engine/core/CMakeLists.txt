reed_module(core
  SOURCES src/answers.c src/arena.c src/array.c src/color.c src/hash.c src/jobs.c
          src/json_describe.c src/json_locate.c src/json_read_struct.c src/json_reader.c
          src/json_tree.c src/json_write_struct.c src/json_writer.c src/log.c src/map.c src/math.c
          src/migrate.c src/module.c src/module_library.c src/name.c src/number.c src/pool.c
          src/problems.c src/reflect.c src/reflect_function.c src/snapshot.c src/successors.c
          src/swap.c src/text.c src/unicode.c
  USES platform)
if(REED_FUZZ)
  set_source_files_properties(src/arena.c PROPERTIES COMPILE_DEFINITIONS REED_FUZZED)
endif()

# The generator runs before the engine exists, so it stands on the C library alone.
add_executable(reed_reflector reflector/main.c reflector/lexer.c reflector/parser.c
                              reflector/emitter.c reflector/function_emitter.c)
set_target_properties(reed_reflector PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")

reed_test(containers SOURCES tests/containers_test.c USES core)
reed_test(jobs SOURCES tests/jobs_test.c USES core)
target_compile_definitions(test_jobs PRIVATE _GNU_SOURCE)
reed_test(json SOURCES tests/json_test.c USES core)
reed_test(log SOURCES tests/log_test.c USES core)
reed_test(math SOURCES tests/math_test.c USES core)
reed_test(migrate SOURCES tests/migrate_test.c REFLECT tests/versions.h USES core)
reed_test(module SOURCES tests/module_test.c USES core)
reed_test(number SOURCES tests/number_test.c USES core)
reed_test(reflect SOURCES tests/reflect_test.c REFLECT tests/sample_types.h USES core)
reed_test(reflect_function SOURCES tests/reflect_function_test.c
          REFLECT tests/sample_functions.h USES core)
reed_test(reflector SOURCES tests/reflector_test.c USES core)
add_dependencies(test_reflector reed_reflector)
