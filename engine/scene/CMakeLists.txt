reed_module(scene
  SOURCES src/describe.c src/dump.c src/file.c src/find.c src/instantiate.c src/library.c
          src/lifecycle.c src/linker.c src/module.c src/node.c src/parser.c src/preload.c
          src/save.c src/stack.c src/transform.c
  REFLECT include/reed/transform.h src/components.h
  USES ecs resource)
