reed_embed(editor_lua_files src/scripting.h lua/*.lua)

reed_module(document EDITOR
  SOURCES src/commands.c src/components.c src/custom.c src/documents.c src/edit_copies.c
          src/edit_create.c src/edit_entities.c src/edit_prefabs.c src/edit_transform.c
          src/edit_values.c src/editor.c src/file_commands.c src/files.c src/following.c
          src/former_names.c src/graft.c src/history.c src/journal.c src/journal_flush.c
          src/layers.c src/load.c src/marks.c src/module.c src/overrides.c src/patch.c src/play.c
          src/prefab_users.c src/prefabs.c src/preview.c src/reading.c src/recovery.c
          src/references.c src/relink.c src/saving.c src/script_functions.c src/scripting.c
          src/selection.c src/selection_commands.c src/stand_ins.c src/store.c src/tree.c
          src/values.c src/write.c editor_lua_files.c
  REFLECT include/reed/document.h include/reed/history.h src/links.h src/script_functions.h
  USES runtime
  LIBRARIES m)

reed_test_library(reed_document_desk SOURCES tests/desk.c USES document)

foreach(name document files journal prefab random_edits)
  reed_test(editor_${name} SOURCES tests/${name}_test.c USES document LIBRARIES reed_document_desk)
  add_dependencies(test_editor_${name} reed)
endforeach()
