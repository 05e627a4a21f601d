reed_module(project_import EDITOR
  SOURCES src/dialog.c src/importing.c src/module.c
  REFLECT include/reed/project_import.h
  USES conversion document gui)
target_link_libraries(reed_editor PRIVATE reed_conversion)
