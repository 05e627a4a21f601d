# The functions that a module's build file is written in.

# reed_module(NAME [SHARED | EDITOR] SOURCES ... [USES modules...] [LIBRARIES targets...]
#             [REFLECT headers...])
#
# Declares the target reed_NAME. It sees the public headers of the modules in USES and of no
# others, and it alone sees the headers of LIBRARIES. Its code joins libreed. With EDITOR it
# joins libreed_editor, and with SHARED it becomes a library of its own; those load on demand.
function(reed_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "SHARED;EDITOR" "" "SOURCES;USES;LIBRARIES;REFLECT")
  set(target reed_${name})
  list(TRANSFORM module_USES PREPEND reed_)

  if(module_SHARED)
    add_library(${target} SHARED ${module_SOURCES})
    reed_use(${target} ${module_USES})
    set_property(TARGET ${target} PROPERTY REED_LIBRARY ${target})
  else()
    add_library(${target} OBJECT ${module_SOURCES})
    target_link_libraries(${target} PUBLIC ${module_USES})
    set(library reed_engine)
    if(module_EDITOR)
      set(library reed_editor)
    endif()
    target_link_libraries(${library} PRIVATE ${target})
    set_property(TARGET ${target} PROPERTY REED_LIBRARY ${library})
  endif()

  target_include_directories(${target} PUBLIC include)
  target_link_libraries(${target} PRIVATE ${module_LIBRARIES})
  set_property(TARGET ${target} PROPERTY REED_USES ${module_USES})
  reed_list_module(${name} "${module_USES}")
  reed_share_headers(${name} include "${CMAKE_CURRENT_SOURCE_DIR}/include")

  if(module_REFLECT)
    reed_reflect(${target} ${name} ${module_REFLECT})
  endif()
endfunction()

# reed_cold(targets...): their speed matters to nobody, and -O1 compiles in three quarters of the time.
function(reed_cold)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:RelWithDebInfo>:-O1>)
  endforeach()
endfunction()

# reed_share_headers(NAME KIND FOLDER): shows FOLDER to `reed build` as share/reed/modules/NAME/KIND.
function(reed_share_headers name kind folder)
  if(IS_DIRECTORY "${folder}")
    set(shared "${PROJECT_BINARY_DIR}/share/reed/modules/${name}")
    file(MAKE_DIRECTORY "${shared}")
    file(CREATE_LINK "${folder}" "${shared}/${kind}" SYMBOLIC)
  endif()
endfunction()

# reed_list_module(NAME USES): adds a row to the table from which plugins learn the engine's modules.
function(reed_list_module name uses)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX MATCH "^[a-z]+" top "${folder}")
  string(REPLACE engine runtime type ${top})
  string(TOUPPER ${type} type)

  list(TRANSFORM uses REPLACE "^reed_(.*)" "\\1 ")
  list(JOIN uses "" uses)
  set_property(TARGET reed_engine APPEND_STRING PROPERTY REED_MODULE_ROWS
               "    {\"${name}\", REED_MODULE_${type}, \"${uses}\"},\n")
endfunction()

# reed_use(TARGET modules...): lets a program or a shared module call the named module targets.
function(reed_use target)
  target_link_libraries(${target} PRIVATE reed_engine)
  foreach(module IN LISTS ARGN)
    target_include_directories(${target} PUBLIC
                               "$<TARGET_PROPERTY:${module},INTERFACE_INCLUDE_DIRECTORIES>")
    get_target_property(library ${module} REED_LIBRARY)
    target_link_libraries(${target} PRIVATE ${library})
  endforeach()
endfunction()

# reed_reflect(TARGET NAME headers...)
#
# Runs the reflection generator over the headers, giving <reed/NAME.reflect.h> and its tables.
# The generator leaves an unchanged output alone, so editing a field rebuilds little.
function(reed_reflect target name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
  set(header "${folder}/reed/${name}.reflect.h")
  set(source "${folder}/${name}.reflect.c")
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE inputs)
  file(MAKE_DIRECTORY "${folder}/reed")
  get_target_property(is_for_tests ${target} EXCLUDE_FROM_ALL)
  if(target STREQUAL "reed_${name}" AND NOT is_for_tests)
    reed_share_headers(${name} generated "${folder}")
  endif()

  add_custom_command(OUTPUT "${header}" "${source}"
                     COMMAND reed_reflector ${name} "${header}" "${source}" ${inputs}
                     DEPENDS reed_reflector ${inputs}
                     COMMENT "Reflecting ${name}" VERBATIM)
  target_sources(${target} PRIVATE "${header}" "${source}")
  target_include_directories(${target} PUBLIC "${folder}")
endfunction()

# reed_embed(TABLE HEADER PATTERN)
#
# Writes TABLE.c, for a module's SOURCES: the files that match PATTERN, as the array of
# ReedEmbeddedFile that HEADER declares.
function(reed_embed table header pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  add_custom_command(OUTPUT ${table}.c
    COMMAND "${CMAKE_COMMAND}" -DOUTPUT=${table}.c -DTABLE=${table} "-DFILES=${files}"
            "-DHEADER=${CMAKE_CURRENT_SOURCE_DIR}/${header}"
            -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${files} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    COMMENT "Embedding ${pattern}" VERBATIM)
endfunction()

# reed_program(TARGET FOLDER SOURCES ... [USES modules...] [LIBRARIES ...] [REFLECT headers...])
#
# A program that links the engine, written to FOLDER under the build folder.
function(reed_program target folder)
  cmake_parse_arguments(PARSE_ARGV 2 program "" "" "SOURCES;USES;LIBRARIES;REFLECT")
  list(TRANSFORM program_USES PREPEND reed_)

  add_executable(${target} ${program_SOURCES})
  set_target_properties(${target} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  reed_use(${target} ${program_USES})
  target_link_libraries(${target} PRIVATE ${program_LIBRARIES} m)

  if(REED_SANITIZE)
    target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/engine/platform/src/keep_libraries.c")
    target_link_options(${target} PRIVATE LINKER:--export-dynamic-symbol=*createIntelJITEventListener*)
  endif()
  if(program_REFLECT)
    reed_reflect(${target} ${target} ${program_REFLECT})
  endif()
endfunction()

# reed_test(NAME <arguments of reed_program>): a cmocka program, built and run by ./dev test.
function(reed_test name)
  reed_program(test_${name} tests/bin ${ARGN})
  set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_link_libraries(test_${name} PRIVATE reed_testing)
  add_dependencies(tests test_${name})

  add_test(NAME ${name} COMMAND test_${name})
  set(leaks "suppressions='${PROJECT_SOURCE_DIR}/tests/support/leaks.supp':print_suppressions=0")
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT "LSAN_OPTIONS=${leaks}")
endfunction()

# reed_test_library(TARGET SOURCES ... USES modules...): code that several tests share.
function(reed_test_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "SOURCES;USES")
  list(TRANSFORM library_USES PREPEND reed_)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${library_SOURCES})
  reed_use(${target} ${library_USES})
  target_link_libraries(${target} PUBLIC reed_testing)
endfunction()

# reed_benchmark(NAME <arguments of reed_program>): built and run by ./dev bench NAME.
function(reed_benchmark name)
  reed_program(bench_${name} benchmarks/bin ${ARGN})
  set_target_properties(bench_${name} PROPERTIES EXCLUDE_FROM_ALL ON OUTPUT_NAME ${name})
  target_include_directories(bench_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
  add_dependencies(benchmarks bench_${name})
endfunction()

# reed_program_test(NAME): tests/NAME_test.c, which runs the real `reed` program.
function(reed_program_test name)
  reed_test(${name} SOURCES ${name}_test.c USES core)
  add_dependencies(test_${name} reed)
endfunction()
