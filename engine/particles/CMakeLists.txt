reed_module(particles
  SOURCES src/module.c
  USES render scene)
