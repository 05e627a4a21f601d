find_package(libjpeg-turbo REQUIRED CONFIG)
find_package(SDL3 REQUIRED CONFIG)

reed_module(conversion SHARED
  SOURCES src/canonical.c src/commit.c src/glb.c src/job.c src/leftovers.c src/reimport.c
          src/module.c src/plan.c src/record.c src/source_files.c src/trees.c src/weld.c
          src/images.c src/pixels.c src/reimporter.c src/tga.c
          src/dropped.c src/origin.c src/settings.c
          src/merge/driver.c src/merge/fields.c src/merge/matching.c src/merge/mending.c
          src/merge/order.c src/merge/references.c src/merge/scene_files.c src/merge/scenes.c
          src/merge/writing.c
  USES image resource scene
  LIBRARIES libjpeg-turbo::turbojpeg SDL3::SDL3)

reed_test(conversion SOURCES tests/conversion_test.c USES conversion runtime)
add_dependencies(test_conversion reed)
