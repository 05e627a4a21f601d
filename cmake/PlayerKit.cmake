# A script that apps/player runs. It fills KIT with what `reed export` copies:
#
#   player     PLAYER
#   lib/       LIBRARIES, and all that they and MODULES link
#   modules/   MODULES, of which a game gets those that it uses
#   share/     FONTS
#   licenses/
include("${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake")
unset(ENV{DESTDIR})

bundle_find_libraries(others "${PLAYER}" ${LIBRARIES} ${MODULES})

# Other people's files seldom change, and take seconds to gather. STAMP says which the kit has.
set(wanted "${MODULES}")
foreach(file IN LISTS others FONTS CMAKE_CURRENT_LIST_FILE ITEMS "${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake")
  file(TIMESTAMP "${file}" time)
  string(APPEND wanted "\n${file} ${time}")
endforeach()
if(EXISTS "${STAMP}" AND IS_DIRECTORY "${KIT}")
  file(READ "${STAMP}" gathered)
endif()
file(REMOVE "${STAMP}")

if(NOT "${gathered}" STREQUAL "${wanted}")
  file(REMOVE_RECURSE "${KIT}")
  bundle_libraries("${KIT}/lib" ${others})
  bundle_licenses("${KIT}/licenses" ${others} ${FONTS})
  file(COPY ${FONTS} DESTINATION "${KIT}/share/reed/fonts")
endif()

bundle_binary("${PLAYER}" "${KIT}/player" "$ORIGIN/lib")
foreach(library IN LISTS LIBRARIES)
  cmake_path(GET library FILENAME name)
  bundle_binary("${library}" "${KIT}/lib/${name}" "$ORIGIN")
endforeach()
foreach(library IN LISTS MODULES)
  cmake_path(GET library FILENAME name)
  bundle_binary("${library}" "${KIT}/modules/${name}" "$ORIGIN")
endforeach()

file(WRITE "${STAMP}" "${wanted}")
