reed_module(runtime
  SOURCES src/asset_failure.c src/camera.c src/camera_rig.c src/display.c src/feed.c src/game.c src/motion.c
          src/play.c src/render_assets.c
  REFLECT include/reed/camera.h include/reed/motion.h include/reed/visuals.h src/cameras.h
  USES input physics render scene script)

foreach(name camera camera_rig motion)
  reed_test(${name} SOURCES tests/${name}_test.c tests/stage.c USES runtime)
endforeach()

reed_test(camera_manual SOURCES tests/manual_test.c USES core)
add_dependencies(test_camera_manual reed)
add_dependencies(test_camera_rig reed)
