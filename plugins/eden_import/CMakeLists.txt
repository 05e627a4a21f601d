reed_embed(eden_lua Source/eden_import/Private/records.h Source/eden_import/Lua/reader.lua)
reed_plugin_module(eden_import SOURCES eden_lua.c)

reed_test(eden SOURCES Tests/eden_test.c Tests/ogre_files.c USES image)
add_dependencies(test_eden reed)
