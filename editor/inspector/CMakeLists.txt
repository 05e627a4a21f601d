reed_module(inspector EDITOR
  SOURCES src/module.c
  USES document gui)
