reed_module(runtime
  SOURCES src/camera.c src/camera_rig.c src/display.c src/engine.c src/feed.c src/feed_lighting.c src/game.c src/joining.c src/motion.c src/on_demand.c
          src/feed_cameras.c src/play.c src/render_thread.c src/render_assets.c src/render_materials.c
          src/render_variants.c src/appearance.c src/feed_looks.c src/looks_review.c src/upload_budget.c
          src/reload.c src/replay/contents.c src/replay/deck.c src/replay/recording.c src/replay/timeline.c
          src/subsystems/animation.c src/subsystems/audio.c src/subsystems/debug_draw.c
          src/subsystems/effects.c src/subsystems/grading.c src/subsystems/particles.c src/subsystems/ui.c
          src/render_choices.c src/lens.c src/nearby.c src/debug_views/models.c src/debug_views/physics.c
          src/debug_views/views.c src/debug_views/visuals.c
  REFLECT include/reed/camera.h include/reed/motion.h include/reed/on_demand.h
          include/reed/visuals.h include/reed/atmosphere.h include/reed/appearance.h src/cameras.h
          include/reed/debug_views.h include/reed/timeline.h include/reed/render_choices.h
  USES animation audio debug_draw input particles physics render scene script ui)

reed_test_library(reed_stage SOURCES tests/darkroom.c tests/stage.c USES runtime)

foreach(name camera camera_rig material_frames motion nearby particle_frames ui_frames uploads)
  reed_test(${name} SOURCES tests/${name}_test.c USES runtime LIBRARIES reed_stage)
endforeach()

reed_test(camera_manual SOURCES tests/manual_test.c USES core)
add_dependencies(test_camera_manual reed)
add_dependencies(test_camera_rig reed)

foreach(name camera_outputs passes asset_reload finishing temporal decals)
  reed_test(${name} SOURCES tests/${name}_test.c USES runtime LIBRARIES reed_stage)
  add_dependencies(test_${name} reed)
endforeach()

reed_test(light_frames
  SOURCES tests/light/light_test.c tests/light/shadows_test.c tests/light/studio.c
  USES runtime)
add_dependencies(test_light_frames reed)
