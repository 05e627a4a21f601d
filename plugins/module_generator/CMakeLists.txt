reed_plugin_module(module_generator)
reed_plugin_module(module_generator_dialogs)

# `reed plugin new` loads the first on demand, so it has the header that says how.
target_include_directories(reed PRIVATE Source/module_generator/Public)

reed_test(module_generator SOURCES Tests/generator_test.c USES core)
add_dependencies(test_module_generator reed)
