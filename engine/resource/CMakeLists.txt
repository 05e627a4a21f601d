reed_module(resource
  SOURCES src/assets.c src/builtin.c src/cache.c src/cook.c src/model.c src/model_format.c
          src/module.c src/project.c src/settings.c src/texture.c
  REFLECT include/reed/project.h
  USES core)
