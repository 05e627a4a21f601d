reed_module(project_import EDITOR
  SOURCES src/dialog.c src/importing.c src/module.c
  REFLECT include/reed/project_import.h
  USES document gui)
