reed_program(reed bin
  SOURCES src/api.c src/arguments.c src/bench.c src/check.c src/city.c src/info.c src/loose_asset.c src/main.c
          src/new.c src/play.c src/view.c
  USES runtime)
add_dependencies(reed reed_import)

# The program finds these where it would once installed: in ../share/reed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/reed")
foreach(folder samples templates)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/share/reed/${folder}"
       SYMBOLIC)
endforeach()
