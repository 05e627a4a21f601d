include("${PROJECT_SOURCE_DIR}/cmake/Plugins.cmake")

file(GLOB files CONFIGURE_DEPENDS */CMakeLists.txt)

# Others use its layers, and a module is declared before those that depend on it.
list(PREPEND files "${CMAKE_CURRENT_SOURCE_DIR}/instance_brush/CMakeLists.txt")
list(REMOVE_DUPLICATES files)

foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
