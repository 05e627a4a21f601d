reed_embed(test_lua_files src/internal.h lua/*.lua)

reed_module(game_test SHARED
  SOURCES src/annotations.c src/case.c src/driver.c src/junit.c src/module.c src/screenshot.c
          src/suite.c test_lua_files.c
  REFLECT src/driver.h
  USES image runtime)
