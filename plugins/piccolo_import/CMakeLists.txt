reed_embed(piccolo_scripts Source/piccolo_import/Private/scripts.h Resources/Scripts/*.lua)
reed_plugin_module(piccolo_import SOURCES piccolo_scripts.c)

foreach(topic formats sample)
  reed_test(piccolo_${topic} SOURCES Tests/${topic}_test.c USES core image)
  add_dependencies(test_piccolo_${topic} reed reed_import)
endforeach()
