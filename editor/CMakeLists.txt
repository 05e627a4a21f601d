# The editor is one library, which `reed edit` loads, so that games never link Dear ImGui.
add_library(reed_editor SHARED module.c)
target_link_libraries(reed_editor PRIVATE reed_engine)
target_link_options(reed_editor PRIVATE LINKER:-Bsymbolic-functions)
add_dependencies(tests reed_editor)

add_subdirectory(document)
add_subdirectory(gui)
add_subdirectory(viewport)
add_subdirectory(assets)
add_subdirectory(inspector)
add_subdirectory(plugin_manager)
add_subdirectory(project_import)
add_subdirectory(shell)
