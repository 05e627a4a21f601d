reed_module(gui EDITOR
  SOURCES src/module.c
  USES gpu render)
