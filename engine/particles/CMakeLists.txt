reed_embed(particle_shaders src/changes.h shaders/*.wgsl)

reed_module(particles
  SOURCES src/emitter.c src/hand_over.c src/module.c src/pass.c src/pass_assets.c src/splats.c
          src/streams.c particle_shaders.c
  REFLECT include/reed/particle_emitter.h
  USES render scene)
