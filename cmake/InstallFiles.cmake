# Runs as Reed is installed, with the variables that Install.cmake sets. The result needs nothing of
# the checkout, and can be moved. Other people's libraries go in lib/reed, where they hide none of
# the system's from other programs.
include("${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake")
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)

bundle_binary("${PROGRAM}" "${prefix}/bin/reed" "${RPATH}")
foreach(library IN LISTS LIBRARIES)
  cmake_path(GET library FILENAME name)
  bundle_binary("${library}" "${prefix}/lib/${name}" "${RPATH}")
endforeach()

set(unwanted "(^|/)\\." __pycache__ "\\.reflect\\.c$" "^plugins/[^/]*/(Tests|Benchmarks)/"
             "^plugins/(.*/)?CMakeLists.txt$" ^tools/ ^lavapipe.json$ /compile_commands.json$
             /gallery.sh$)
list(JOIN unwanted "|" unwanted)
bundle_folder("${SHARED_FOLDER}" "${prefix}/share/reed" "${unwanted}")
bundle_binary("${SHARED_FOLDER}/tools/reed_reflector" "${prefix}/share/reed/tools/reed_reflector"
              "${RPATH}")

# The manual's links to the samples follow them to share/reed.
file(GLOB pages "${CMAKE_CURRENT_LIST_DIR}/../docs/*.md")
foreach(page IN LISTS pages)
  cmake_path(GET page FILENAME name)
  file(READ "${page}" text)
  string(REPLACE "](../samples/" "](../../../reed/samples/" text "${text}")
  bundle_text("${prefix}/share/doc/reed/docs/${name}" "${text}")
endforeach()

# `reed build` keeps modules' headers apart. A program that embeds the engine sees them all.
foreach(module IN LISTS RUNTIME_MODULES)
  foreach(kind include generated)
    bundle_folder("${SHARED_FOLDER}/modules/${module}/${kind}/reed" "${prefix}/include/reed")
  endforeach()
endforeach()

# Lavapipe draws where there is no GPU, and such a machine may have no Vulkan loader either.
set(drivers)
if(LAVAPIPE_MANIFEST)
  file(READ "${LAVAPIPE_MANIFEST}" json)
  string(JSON driver GET "${json}" ICD library_path)
  cmake_path(REPLACE_FILENAME driver libvulkan.so.1 OUTPUT_VARIABLE loader)
  cmake_path(GET driver FILENAME name)
  if(EXISTS "${driver}" AND EXISTS "${loader}")
    set(drivers "${driver}" "${loader}")
    string(JSON json SET "${json}" ICD library_path "\"../../lib/reed/${name}\"")
    bundle_text("${prefix}/share/reed/lavapipe.json" "${json}\n")
  endif()
endif()

bundle_find_libraries(others "${PROGRAM}" ${LIBRARIES} ${drivers})
list(APPEND others ${drivers})
list(REMOVE_DUPLICATES others)
bundle_libraries("${prefix}/lib/reed" ${others})
bundle_licenses("${prefix}/share/doc/reed/licenses" ${others} ${FONTS})

# Without these tables, Xlib gives no typed text but Latin-1, and no composed characters.
list(FILTER others INCLUDE REGEX "/libX11\\.so")
if(others)
  cmake_path(GET others PARENT_PATH folder)
  bundle_folder("${folder}/../share/X11/locale" "${prefix}/share/reed/x11_locale")

  # Some include another by its absolute path, for which Xlib has the abbreviation %S.
  file(GLOB tables "$ENV{DESTDIR}${prefix}/share/reed/x11_locale/*/Compose")
  foreach(table IN LISTS tables)
    file(READ "${table}" text)
    string(REGEX REPLACE "include \"/[^\"]*/X11/locale/" "include \"%S/" text "${text}")
    file(WRITE "${table}" "${text}")
  endforeach()
endif()

get_property(files GLOBAL PROPERTY BUNDLED_FILES)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${files})
