# Builds the engine's own plugins from the files that `reed build` reads in a project's.

# reed_json_list(VARIABLE JSON KEY): the strings in the array KEY, which may be absent.
function(reed_json_list variable json key)
  set(items)
  string(JSON count ERROR_VARIABLE absent LENGTH "${json}" ${key})
  if(NOT absent AND count GREATER 0)
    math(EXPR last "${count} - 1")
    foreach(index RANGE ${last})
      string(JSON item GET "${json}" ${key} ${index})
      list(APPEND items ${item})
    endforeach()
  endif()
  set(${variable} ${items} PARENT_SCOPE)
endfunction()

# reed_plugin_module(NAME [SOURCES generated...] [LIBRARIES targets...])
#
# Builds Source/NAME of the current folder into libreed_NAME, with the dependencies that its
# NAME.module.json lists. Every C file in it is compiled, and the headers that have annotations are
# reflected into <reed/NAME.reflect.h>. The modules that it depends on are declared before it.
function(reed_plugin_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES")
  set(target reed_${name})
  set(folder Source/${name})

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name}.module.json)
  file(READ ${folder}/${name}.module.json json)
  reed_json_list(public "${json}" public_dependencies)
  reed_json_list(private "${json}" private_dependencies)
  list(TRANSFORM public PREPEND reed_)
  list(TRANSFORM private PREPEND reed_)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(${target} SHARED ${sources} ${module_SOURCES})
  set_property(TARGET ${target} PROPERTY REED_LIBRARY ${target})
  target_include_directories(${target} PUBLIC ${folder}/Public PRIVATE ${folder}/Private)
  target_link_libraries(${target} PRIVATE ${module_LIBRARIES} m)
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
  # Clang leaves a sanitizer's functions to the program.
  if(NOT REED_SANITIZE)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()

  reed_use(${target} ${public})
  foreach(module IN LISTS private)
    target_include_directories(${target} PRIVATE
                               "$<TARGET_PROPERTY:${module},INTERFACE_INCLUDE_DIRECTORIES>")
    target_link_libraries(${target} PRIVATE "$<TARGET_PROPERTY:${module},REED_LIBRARY>")
  endforeach()

  file(GLOB_RECURSE headers RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS ${folder}/*.h)
  set(annotated)
  foreach(header IN LISTS headers)
    file(STRINGS ${header} annotations
         REGEX "^REED_(STRUCT|COMPONENT|SETTINGS|ENUM|FUNCTION|METHOD|GETTER|SETTER)\\(")
    if(annotations)
      list(APPEND annotated ${header})
    endif()
  endforeach()
  if(annotated)
    reed_reflect(${target} ${name} ${annotated})
  endif()

  # The program loads it by name, and does not link it.
  add_dependencies(reed ${target})
  add_dependencies(tests ${target})
endfunction()
