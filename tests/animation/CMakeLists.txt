# Animation is tested in whole games, which bring the importer, scripts and the hand-over.
reed_test_library(reed_puppets SOURCES puppet.c theatre.c USES runtime)

foreach(name blends events files frames machines playing retargeting root_motion samples)
  reed_test(animation_${name} SOURCES ${name}_test.c USES runtime LIBRARIES reed_puppets)
  add_dependencies(test_animation_${name} reed)
endforeach()
