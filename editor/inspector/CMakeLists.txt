reed_module(inspector EDITOR
  SOURCES src/animation_inspectors.c src/editing.c src/engine_inspectors.c src/entity_view.c
          src/field_rows.c src/file_view.c src/lists.c src/machine_renaming.c src/module.c
          src/names.c src/panel.c src/picker.c src/prefab_view.c src/references.c src/rotations.c
          src/script_notes.c src/sections.c src/shader_rows.c src/sheet.c src/subject.c src/values.c
          src/workbench.c
  USES assets document gui)

reed_test(editor_panels SOURCES tests/panels_test.c USES inspector)
add_dependencies(test_editor_panels reed)
