reed_module(viewport EDITOR
  SOURCES src/module.c
  USES document gui)
