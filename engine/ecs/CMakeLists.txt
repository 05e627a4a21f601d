reed_module(ecs
  SOURCES src/bitset.c src/component.c src/config.c src/entity.c src/hash.c src/inject.c
          src/labels.c src/pages.c src/strategy.c src/subscription.c src/system.c src/watch.c
          src/world.c
  USES core)
