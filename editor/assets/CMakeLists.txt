reed_module(assets EDITOR
  SOURCES src/module.c
  USES document gui)
