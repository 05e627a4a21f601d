reed_module(scene
  SOURCES src/asset_failure.c src/asset_uses.c src/check.c src/describe.c src/dump.c src/file.c
          src/find.c src/instantiate.c src/library.c src/lifecycle.c src/linker.c src/module.c
          src/node.c src/parser.c src/patch.c src/preload.c src/rank.c src/reload.c src/review.c
          src/save.c src/stack.c src/swap.c src/transform.c
  REFLECT include/reed/transform.h include/reed/world_transform.h src/components.h
  USES ecs resource)

reed_test_library(reed_scene_fixture SOURCES tests/fixture.c tests/journal.c USES scene)
reed_reflect(reed_scene_fixture scene_fixture tests/sample_components.h)

foreach(name hierarchy lifecycle prefab scene_file scene_save scene_stack)
  reed_test(${name} SOURCES tests/${name}_test.c USES scene LIBRARIES reed_scene_fixture)
endforeach()

include(tests/Examples.cmake)
reed_manual_example(entities)
reed_manual_example(scenes)
reed_test(manual_examples SOURCES tests/manual_examples_test.c USES core)
add_dependencies(test_manual_examples example_entities example_scenes reed)

# Packing a matrix's sums into vectors costs more in shuffles than it saves.
set_source_files_properties(src/transform.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
