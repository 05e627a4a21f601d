find_package(libjpeg-turbo REQUIRED CONFIG)
find_package(SDL3 REQUIRED CONFIG)

reed_module(conversion SHARED
  SOURCES src/bmp.c src/canonical.c src/commit.c src/dropped.c src/images.c src/import.c src/job.c
          src/leftovers.c src/module.c src/origin.c src/plan.c src/record.c src/reimport.c
          src/reimporter.c src/settings.c src/source_files.c src/tga.c src/trees.c src/glb/clips.c
          src/glb/document.c src/glb/materials.c src/glb/surfaces.c src/glb/text.c src/glb/weld.c
          src/merge/driver.c src/merge/fields.c src/merge/matching.c src/merge/mending.c
          src/merge/order.c src/merge/references.c src/merge/scene_files.c src/merge/scenes.c
          src/merge/writing.c
  USES image resource scene
  LIBRARIES SDL3::SDL3)
add_dependencies(reed_conversion reed_import)

reed_test(conversion SOURCES tests/conversion_test.c USES conversion runtime
  LIBRARIES libjpeg-turbo::turbojpeg)
add_dependencies(test_conversion reed)
