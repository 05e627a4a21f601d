reed_module(conversion SHARED
  SOURCES src/canonical.c src/commit.c src/glb.c src/job.c src/leftovers.c src/merge.c
          src/module.c src/plan.c src/record.c src/source_files.c src/trees.c src/weld.c
  USES resource scene)

reed_test(conversion SOURCES tests/conversion_test.c USES conversion runtime)
add_dependencies(test_conversion reed)
