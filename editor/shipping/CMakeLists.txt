reed_module(shipping EDITOR
  SOURCES src/dialog.c src/module.c src/run.c
  REFLECT include/reed/editor_export.h
  USES document gui)
