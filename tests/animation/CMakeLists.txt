# Animation is tested in whole games, which bring the importer, scripts and the hand-over.
add_library(reed_puppets STATIC EXCLUDE_FROM_ALL puppet.c theatre.c)
reed_use(reed_puppets reed_runtime)
target_link_libraries(reed_puppets PUBLIC reed_testing)

foreach(name blends events files frames machines playing retargeting root_motion samples)
  reed_test(animation_${name} SOURCES ${name}_test.c USES runtime LIBRARIES reed_puppets)
  add_dependencies(test_animation_${name} reed)
endforeach()
