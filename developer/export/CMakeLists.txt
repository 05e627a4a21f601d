reed_module(export SHARED
  SOURCES src/contents.c src/cooking.c src/destination.c src/module.c src/pack_writer.c
          src/patterns.c src/program.c src/survey.c
  USES plugin runtime
  LIBRARIES zstd::libzstd_shared)

reed_test(pack SOURCES tests/pack_test.c USES export)
