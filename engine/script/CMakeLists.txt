find_library(LUA_LIBRARY lua REQUIRED)
find_path(LUA_INCLUDE_DIR lua.h REQUIRED)
add_library(Lua::Lua UNKNOWN IMPORTED)
set_target_properties(Lua::Lua PROPERTIES IMPORTED_LOCATION "${LUA_LIBRARY}"
                                          INTERFACE_INCLUDE_DIRECTORIES "${LUA_INCLUDE_DIR}")

reed_embed(lua_files src/internal.h lua/*.lua)

reed_module(script
  SOURCES src/annotations.c src/bindings.c src/callbacks.c src/calls.c src/contacts.c src/data.c src/declare.c src/entities.c
          src/evaluate.c src/failure.c src/guard.c src/guest.c src/heap.c src/held_fields.c src/icons.c src/instances.c src/members.c
          src/modules.c src/prelude.c src/properties.c src/reference.c src/reload.c src/snapshot.c src/sandbox.c src/saves.c src/scene_source.c
          src/script.c src/swap.c src/systems.c src/values.c src/vectors.c src/world_functions.c lua_files.c
  REFLECT include/reed/script.h src/saves.h src/vector_functions.h src/world_functions.h
  USES physics scene
  LIBRARIES Lua::Lua)

# A script's every step into the engine makes several calls to Lua; this saves a jump on each.
target_compile_options(reed_script PRIVATE -fno-plt)

foreach(name components files manual sandbox)
  reed_test(script_${name} SOURCES tests/${name}_test.c USES image)
  add_dependencies(test_script_${name} reed)
endforeach()
