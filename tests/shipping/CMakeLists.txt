reed_program_test(exported_meadow)

reed_program_test(package)
target_compile_definitions(test_package PRIVATE REED_CMAKE="${CMAKE_COMMAND}"
  REED_CPACK="${CMAKE_CPACK_COMMAND}" REED_NINJA="${CMAKE_MAKE_PROGRAM}")
