reed_program(reed_player player SOURCES game_log.c main.c USES plugin LIBRARIES reed_play_command)

# reed_find_runtime_plugin_modules(VARIABLE): the files of the engine plugins' Runtime modules.
function(reed_find_runtime_plugin_modules variable)
  set(files)
  file(GLOB descriptors CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/plugins/*/*.plugin.json")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptors})
  foreach(descriptor IN LISTS descriptors)
    file(READ "${descriptor}" json)
    reed_json_list(modules "${json}" modules)
    foreach(module IN LISTS modules)
      string(JSON name GET "${module}" name)
      string(JSON type ERROR_VARIABLE is_default GET "${module}" type)
      if(is_default OR type STREQUAL "Runtime")
        list(APPEND files "$<TARGET_FILE:reed_${name}>")
      endif()
    endforeach()
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# The kit is all of an exported game but its pack and its own modules, ready to be copied.
reed_find_runtime_plugin_modules(modules)
set(libraries "$<TARGET_FILE:reed_engine>" "$<TARGET_FILE:reed_openal>")
set(fonts "${REED_FONT_IBMPlexSans-Regular}" "${REED_FONT_IBMPlexSans-SemiBold}"
          "${REED_FONT_DejaVuSans}")

add_custom_command(OUTPUT kit.stamp
  COMMAND "${CMAKE_COMMAND}" "-DKIT=${PROJECT_BINARY_DIR}/share/reed/player"
          "-DPLAYER=$<TARGET_FILE:reed_player>" "-DLIBRARIES=${libraries}" "-DMODULES=${modules}"
          "-DFONTS=${fonts}" "-DCMAKE_STRIP=${CMAKE_STRIP}" "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}"
          -DSTAMP=kit.stamp -P "${PROJECT_SOURCE_DIR}/cmake/PlayerKit.cmake" > kit.log
  DEPENDS reed_player ${libraries} ${modules} "${PROJECT_SOURCE_DIR}/cmake/PlayerKit.cmake"
          "${PROJECT_SOURCE_DIR}/cmake/Bundle.cmake"
  COMMENT "Gathering the player's kit" VERBATIM)
add_custom_target(reed_player_kit DEPENDS kit.stamp)
add_dependencies(reed reed_player_kit)
