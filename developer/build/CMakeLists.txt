reed_module(build SHARED
  SOURCES src/commands.c src/database.c src/diagnostics.c src/live.c src/module.c
          src/rule.c src/steps.c src/targets.c
  USES plugin)
add_dependencies(reed_build reed_reflector)

file(CREATE_LINK "${PROJECT_BINARY_DIR}/tools" "${PROJECT_BINARY_DIR}/share/reed/tools" SYMBOLIC)
