reed_module(document EDITOR
  SOURCES src/module.c
  USES runtime)
