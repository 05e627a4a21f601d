# These work on a copy of sampler/, a project with one of every kind of text file.
foreach(name keeping spellings wrong_calls)
  reed_test(${name} SOURCES ${name}_test.c sampler.c USES runtime
                    LIBRARIES reed_audio_studio reed_puppets)
  target_include_directories(test_${name} PRIVATE ../animation)
  add_dependencies(test_${name} reed)
endforeach()

add_library(full_disk MODULE EXCLUDE_FROM_ALL full_disk.c)
set_target_properties(full_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_compile_options(full_disk PRIVATE -fno-sanitize=all)
target_link_options(full_disk PRIVATE -fno-sanitize=all)
add_dependencies(test_keeping full_disk)

add_library(reed_capped STATIC EXCLUDE_FROM_ALL capped.c models.c)
target_include_directories(reed_capped PUBLIC .)
target_link_libraries(reed_capped PUBLIC reed_testing)
reed_use(reed_capped reed_image)
add_dependencies(reed_capped reed)

foreach(area file game model plugin project)
  reed_test(${area}_limits SOURCES ${area}_limits_test.c USES resource LIBRARIES reed_capped)
endforeach()

reed_test(soak SOURCES soak_test.c soak.c USES plugin runtime)
add_dependencies(test_soak reed)

# A sanitizer's own memory would be most of what is measured.
if(NOT REED_SANITIZE)
  reed_test(scale SOURCES scale_test.c scale.c USES core)
  add_dependencies(test_scale reed)
endif()
