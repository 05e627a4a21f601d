# The rules of `cmake --install`, and of the archive that CPack makes from them.
include(CMakePackageConfigHelpers)

# reed_find_libraries(VARIABLE FOLDER): the files of the shared libraries that are declared in FOLDER
# or below it, but for those of tests.
function(reed_find_libraries variable folder)
  set(files)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(is_excluded ${target} EXCLUDE_FROM_ALL)
    if(type STREQUAL "SHARED_LIBRARY" AND NOT is_excluded)
      list(APPEND files "$<TARGET_FILE:${target}>")
    endif()
  endforeach()

  get_property(folders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    reed_find_libraries(more "${inner}")
    list(APPEND files ${more})
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

reed_find_libraries(libraries "${PROJECT_SOURCE_DIR}")
file(GLOB runtime_modules RELATIVE "${PROJECT_SOURCE_DIR}/engine" "${PROJECT_SOURCE_DIR}/engine/*")
set(fonts "${REED_FONT_IBMPlexSans-Regular}" "${REED_FONT_IBMPlexSans-SemiBold}"
          "${REED_FONT_SourceCodePro-Regular}" "${REED_FONT_DejaVuSans}")

install(CODE "
  set(CMAKE_STRIP [[${CMAKE_STRIP}]])
  set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])
  set(SHARED_FOLDER [[${PROJECT_BINARY_DIR}/share/reed]])
  set(PROGRAM [[$<TARGET_FILE:reed>]])
  set(LIBRARIES [[${libraries}]])
  set(RPATH [[${REED_INSTALLED_RPATH}]])
  set(RUNTIME_MODULES [[${runtime_modules}]])
  set(FONTS [[${fonts}]])
  set(LAVAPIPE_MANIFEST [[${LAVAPIPE_MANIFEST}]])")
install(SCRIPT cmake/InstallFiles.cmake)

list(JOIN REED_ARITHMETIC_OPTIONS " " arithmetic_flags)
configure_file(cmake/reed.pc.in reed.pc @ONLY)
configure_file(cmake/ReedConfig.cmake.in ReedConfig.cmake @ONLY)

# A quoted -D would reach the compiler whole only from a shell that reads pkg-config's escapes.
file(CONFIGURE OUTPUT version.h CONTENT "#define REED_VERSION \"${PROJECT_VERSION}\"\n")
install(FILES "${PROJECT_BINARY_DIR}/version.h" DESTINATION include/reed)

write_basic_package_version_file(ReedConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/reed.pc" DESTINATION lib/pkgconfig)
install(FILES "${PROJECT_BINARY_DIR}/ReedConfig.cmake" "${PROJECT_BINARY_DIR}/ReedConfigVersion.cmake"
        DESTINATION lib/cmake/Reed)

install(FILES README.md LICENSE DESTINATION share/doc/reed)
install(DIRECTORY docs/images DESTINATION share/doc/reed/docs)
install(DIRECTORY engine/ui/themes DESTINATION share/doc/reed/engine/ui)

string(TOLOWER "reed-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
