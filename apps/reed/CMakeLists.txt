# `reed play` is all that the player of exported games does, so the two programs share it.
add_library(reed_play_command OBJECT src/arguments.c src/command.c src/play.c)
reed_use(reed_play_command reed_plugin reed_runtime)
target_include_directories(reed_play_command INTERFACE src)
target_include_directories(reed_play_command PRIVATE
                           "${PROJECT_SOURCE_DIR}/developer/conversion/include")

reed_program(reed bin
  SOURCES src/api.c src/build.c src/check.c src/edit.c src/export.c
          src/generate.c src/import.c src/info.c src/loose_asset.c src/main.c src/new.c
          src/merge.c src/merge_install.c src/plugin_list.c src/script_assets.c src/test.c
          src/tool_files.c src/tools.c src/view.c
          src/bench/bench.c src/bench/city.c src/bench/crowd.c src/bench/fountains.c
          src/bench/flight.c src/bench/measure.c src/bench/report.c
  USES plugin runtime
  LIBRARIES reed_play_command)

# The program loads these on demand, so it has the headers that say how, and not the libraries.
target_include_directories(reed PRIVATE "${PROJECT_SOURCE_DIR}/editor/document/include"
                                        "${PROJECT_SOURCE_DIR}/developer/conversion/include"
                                        "${PROJECT_SOURCE_DIR}/developer/export/include"
                                        "${PROJECT_SOURCE_DIR}/developer/game_test/include")
add_dependencies(reed reed_build reed_editor reed_export reed_game_test reed_import reed_openal)

# The program finds these where it would once installed: in ../share/reed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/reed")
foreach(folder plugins samples templates)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/share/reed/${folder}"
       SYMBOLIC)
endforeach()

foreach(font IBMPlexSans-Regular IBMPlexSans-SemiBold SourceCodePro-Regular DejaVuSans)
  find_file(REED_FONT_${font} ${font}.ttf PATH_SUFFIXES fonts REQUIRED)
  file(COPY "${REED_FONT_${font}}" DESTINATION "${PROJECT_BINARY_DIR}/share/reed/fonts")
endforeach()
