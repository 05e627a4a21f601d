# reed_manual_example(PAGE): builds the program example_PAGE from docs/PAGE.md. Each code block
# whose first line is a comment with a file name becomes that file, the build file among them.
function(reed_manual_example page)
  set(source "${PROJECT_SOURCE_DIR}/docs/${page}.md")
  set(folder "${PROJECT_BINARY_DIR}/examples/${page}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)

  # The manual's name for the target stays free for its readers.
  string(REPLACE my_game example_${page} text "${text}")

  while(text MATCHES "```[a-z]+\n(//|#) ([A-Za-z/.]+)\n([^`]*)```(.*)")
    set(contents "${CMAKE_MATCH_3}")
    set(text "${CMAKE_MATCH_4}")
    file(CONFIGURE OUTPUT "${folder}/${CMAKE_MATCH_2}" CONTENT "@contents@" @ONLY)
  endwhile()

  add_subdirectory("${folder}" "${folder}/build" EXCLUDE_FROM_ALL)
endfunction()
