reed_module(ecs
  SOURCES src/bitset.c src/changing_names.c src/component.c src/config.c src/retype.c src/swap.c src/entity.c src/hash.c
          src/inject.c src/labels.c src/pages.c src/snapshot.c src/fingerprint.c src/shadow.c src/strategy.c src/subscription.c src/system.c
          src/watch.c src/world.c
  USES core)

add_library(reed_ecs_fixture STATIC EXCLUDE_FROM_ALL tests/fixture.c)
reed_use(reed_ecs_fixture reed_ecs)
reed_reflect(reed_ecs_fixture ecs_fixture tests/sample_types.h)
target_link_libraries(reed_ecs_fixture PUBLIC reed_testing)

foreach(name entity subscription system world world_model)
  reed_test(${name} SOURCES tests/${name}_test.c USES ecs LIBRARIES reed_ecs_fixture)
endforeach()
