add_library(reed_garage STATIC EXCLUDE_FROM_ALL garage.c)
reed_use(reed_garage reed_document reed_plugin)
target_link_libraries(reed_garage PUBLIC reed_testing)

foreach(name editor game saving)
  reed_test(live_${name} SOURCES ${name}_test.c USES document plugin LIBRARIES reed_garage)
  add_dependencies(test_live_${name} reed)
endforeach()
