reed_program_test(exported_meadow)

reed_program_test(package)
target_compile_definitions(test_package PRIVATE REED_CMAKE="${CMAKE_COMMAND}"
  REED_CPACK="${CMAKE_CPACK_COMMAND}" REED_NINJA="${CMAKE_MAKE_PROGRAM}")

# It is long, and would otherwise start last and leave the other cores idle.
set_tests_properties(package PROPERTIES COST 1)
