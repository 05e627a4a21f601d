reed_module(ecs
  SOURCES src/bitset.c src/changing_names.c src/component.c src/config.c src/entity.c
          src/fingerprint.c src/hash.c src/inject.c src/labels.c src/pages.c src/retype.c
          src/shadow.c src/snapshot.c src/strategy.c src/subscription.c src/swap.c src/system.c
          src/watch.c src/world.c
  USES core)

reed_test_library(reed_ecs_fixture SOURCES tests/fixture.c USES ecs)
reed_reflect(reed_ecs_fixture ecs_fixture tests/sample_types.h)

foreach(name entity subscription system world world_model)
  reed_test(${name} SOURCES tests/${name}_test.c USES ecs LIBRARIES reed_ecs_fixture)
endforeach()
