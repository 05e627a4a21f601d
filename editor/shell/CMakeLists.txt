reed_module(shell EDITOR
  SOURCES src/module.c
  USES assets document gui inspector viewport)
