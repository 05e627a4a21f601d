reed_test_library(reed_garage SOURCES garage.c USES document plugin)

foreach(name editor game saving)
  reed_test(live_${name} SOURCES ${name}_test.c USES document plugin LIBRARIES reed_garage)
  add_dependencies(test_live_${name} reed)
endforeach()
