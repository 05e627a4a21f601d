reed_module(assets EDITOR
  SOURCES src/actions.c src/browser.c src/catalog.c src/chores.c src/file_types.c
          src/grid.c src/listing.c src/live_materials.c src/module.c src/new_files.c src/shots.c
          src/thumbnails.c src/prompts.c src/tree.c
  REFLECT include/reed/asset_actions.h
  USES document gui)
