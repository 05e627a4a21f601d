reed_module(plugin_manager EDITOR
  SOURCES src/icons.c src/manager.c src/module.c src/panel.c
  REFLECT include/reed/plugin_manager.h
  USES document gui plugin)
