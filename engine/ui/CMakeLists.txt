reed_module(ui
  SOURCES src/module.c
  USES input render scene)
