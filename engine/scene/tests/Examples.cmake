# reed_manual_example(PAGE): builds the program example_PAGE from docs/PAGE.md. Each code block
# whose first line is a comment with a file name becomes that file.
function(reed_manual_example page)
  set(source "${PROJECT_SOURCE_DIR}/docs/${page}.md")
  set(folder "${PROJECT_BINARY_DIR}/examples/${page}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)

  while(text MATCHES "```[a-z]+\n// ([a-z/.]+)\n([^`]*)```(.*)")
    set(contents "${CMAKE_MATCH_2}")
    set(text "${CMAKE_MATCH_3}")
    file(CONFIGURE OUTPUT "${folder}/${CMAKE_MATCH_1}" CONTENT "@contents@" @ONLY)
  endwhile()

  file(RELATIVE_PATH header "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/game.h")
  reed_program(example_${page} examples/${page} SOURCES "${folder}/main.c" REFLECT "${header}"
               USES scene)
  set_target_properties(example_${page} PROPERTIES EXCLUDE_FROM_ALL ON)
endfunction()
