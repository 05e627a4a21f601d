# Every reed_module adds a row to this property, those that come after this one too.
file(GENERATE OUTPUT engine_modules.c CONTENT "// Written by engine/plugin/CMakeLists.txt.
#include \"${CMAKE_CURRENT_SOURCE_DIR}/src/finding.h\"

const EngineModule engine_modules[] = {
$<TARGET_PROPERTY:reed_engine,REED_MODULE_ROWS>    {0}};
")

reed_module(plugin
  SOURCES src/choose.c src/descriptor.c src/find.c src/finding.c src/load.c src/names.c src/order.c
          src/places.c src/reload.c src/shipment.c src/version.c
          "${CMAKE_CURRENT_BINARY_DIR}/engine_modules.c"
  REFLECT include/reed/shipment.h
  USES resource)

reed_test(plugin_versions SOURCES tests/version_test.c USES plugin)
