include("${PROJECT_SOURCE_DIR}/cmake/Plugins.cmake")

file(GLOB files CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
