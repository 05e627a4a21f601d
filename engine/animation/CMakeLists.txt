reed_module(animation
  SOURCES src/animator.c src/attachments.c src/blend.c src/caches.c src/check.c src/clip.c src/conditions.c
          src/critic.c src/curve.c src/drawing.c src/files.c src/libraries.c src/machine.c
          src/module.c src/names.c src/playback.c src/players.c src/pose.c src/recipes.c
          src/retarget.c src/rig.c src/root_motion.c src/shares.c
          src/step.c src/tools.c src/tracks.c
  REFLECT include/reed/machine.h include/reed/animator.h src/playback.h
  USES physics render scene)
