reed_module(debug_draw
  SOURCES src/module.c
  USES render)
