reed_module(audio
  SOURCES src/module.c
  USES scene)
