reed_module(shell EDITOR
  SOURCES src/bars.c src/commands.c src/console.c src/dialogs.c
          src/docks.c src/file_picker.c src/frame.c src/keymap.c src/layout.c src/log_book.c
          src/module.c src/offered_dialogs.c
          src/outline.c src/outliner.c src/outliner_drops.c src/outliner_selection.c
          src/palette.c src/panels.c src/preferences.c src/probe.c src/profiler.c src/window.c
  USES assets document gui viewport)

reed_test(shell SOURCES tests/window_test.c USES shell)
add_dependencies(test_shell reed)
