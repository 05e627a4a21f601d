reed_module(animation
  SOURCES src/module.c
  USES physics render scene)
