# For scripts that make a folder which needs nothing of the checkout: the player's kit and an
# installation. They set CMAKE_STRIP and CMAKE_OBJDUMP first.
cmake_policy(VERSION 3.25...4.4)

set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND "${CMAKE_OBJDUMP}")

# bundle_file(FROM TO): copies a file, or what a link leads to.
function(bundle_file from to)
  cmake_path(GET to PARENT_PATH folder)
  cmake_path(GET to FILENAME name)
  file(REAL_PATH "${from}" from)
  file(REMOVE "$ENV{DESTDIR}${to}")
  file(INSTALL DESTINATION "${folder}" TYPE FILE MESSAGE_NEVER USE_SOURCE_PERMISSIONS
       RENAME "${name}" FILES "${from}")
  set_property(GLOBAL APPEND PROPERTY BUNDLED_FILES "${to}")
endfunction()

# bundle_text(PATH TEXT): writes a file.
function(bundle_text path text)
  file(WRITE "$ENV{DESTDIR}${path}" "${text}")
  set_property(GLOBAL APPEND PROPERTY BUNDLED_FILES "${path}")
endfunction()

# bundle_folder(FROM TO [EXCLUDE_REGEX]): copies the files under FROM, following links.
function(bundle_folder from to)
  file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${from}" "${from}/*")
  if(ARGC GREATER 2)
    list(FILTER files EXCLUDE REGEX "${ARGV2}")
  endif()
  foreach(file IN LISTS files)
    if(EXISTS "${from}/${file}")
      bundle_file("${from}/${file}" "${to}/${file}")
    endif()
  endforeach()
endfunction()

# bundle_binary(FROM TO [RPATH]): copies and strips a program or a library.
function(bundle_binary from to)
  bundle_file("${from}" "${to}")
  execute_process(COMMAND "${CMAKE_STRIP}" --strip-unneeded "$ENV{DESTDIR}${to}"
                  COMMAND_ERROR_IS_FATAL ANY)
  if(ARGC GREATER 2)
    file(RPATH_SET FILE "$ENV{DESTDIR}${to}" NEW_RPATH "${ARGV2}")
  endif()
endfunction()

# bundle_find_libraries(VARIABLE binaries...): all that they link, but for Reed's and the system's.
function(bundle_find_libraries variable)
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${ARGN} RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^libreed[._]" "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
       POST_EXCLUDE_REGEXES "^/(usr/)?lib(32|64)?/")
  set(${variable} ${libraries} PARENT_SCOPE)
endfunction()

# bundle_find_package(VARIABLE FILE): the record of the conda package that installed FILE, which is
# one folder below its environment. Empty when no package did.
function(bundle_find_package variable file)
  file(REAL_PATH "${file}" file)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET folder PARENT_PATH environment)

  get_property(is_indexed GLOBAL PROPERTY "BUNDLE_INDEXED ${environment}")
  if(NOT is_indexed)
    file(GLOB records "${environment}/conda-meta/*.json")
    foreach(record IN LISTS records)
      file(STRINGS "${record}" lines REGEX "^ *\"(lib|fonts)/[^/\"]*\",?$")
      list(TRANSFORM lines REPLACE "^ *\"(.*)\",?$" "\\1")
      foreach(path IN LISTS lines)
        set_property(GLOBAL PROPERTY "BUNDLE_RECORD ${environment}/${path}" "${record}")
      endforeach()
    endforeach()
    set_property(GLOBAL PROPERTY "BUNDLE_INDEXED ${environment}" ON)
  endif()

  get_property(record GLOBAL PROPERTY "BUNDLE_RECORD ${file}")
  set(${variable} "${record}" PARENT_SCOPE)
endfunction()

# bundle_libraries(FOLDER libraries...)
#
# Installing a conda package writes the environment's path into some libraries, so each is taken as
# its package has it while the installer's cache still holds that.
function(bundle_libraries folder)
  foreach(library IN LISTS ARGN)
    cmake_path(GET library FILENAME name)
    bundle_find_package(record "${library}")
    if(record)
      file(READ "${record}" json)
      string(JSON unpacked ERROR_VARIABLE unknown GET "${json}" extracted_package_dir)
      if(EXISTS "${unpacked}/lib/${name}")
        set(library "${unpacked}/lib/${name}")
      endif()
    endif()
    bundle_binary("${library}" "${folder}/${name}")
  endforeach()
endfunction()

# bundle_package_license(RECORD FOLDER): copies a package's licence, and adds it to `list`.
function(bundle_package_license record folder)
  file(READ "${record}" json)
  foreach(key name version license)
    string(JSON ${key} ERROR_VARIABLE unknown GET "${json}" ${key})
  endforeach()
  cmake_path(GET record STEM LAST_ONLY package)
  cmake_path(SET environment NORMALIZE "${record}/../..")

  # ./dev keeps the licences in .licenses. These few packages leave theirs to another.
  if(name MATCHES "^libfreetype")
    file(GLOB texts "${environment}.licenses/freetype-*")
  elseif(name MATCHES "^lib(gcc|gomp|stdcxx)$")
    set(texts "${environment}share/licenses/libstdc++")
    file(GLOB general "${environment}.licenses/readline-*/COPYING")
    if(general)
      bundle_file("${general}" "${folder}/${name}/GPL-3.0")
    endif()
  else()
    set(texts "${environment}.licenses/${package}")
  endif()

  if(IS_DIRECTORY "${texts}")
    bundle_folder("${texts}" "${folder}/${name}")
  else()
    message(WARNING "Found no text for the licence of ${name}, which is ${license}")
  endif()
  set(list "${list}${name} ${version}: ${license}\n" PARENT_SCOPE)
endfunction()

# bundle_licenses(FOLDER files...): Reed's licence, and those of the packages that the files are of.
function(bundle_licenses folder)
  set(records)
  foreach(file IN LISTS ARGN)
    bundle_find_package(record "${file}")
    if(NOT record)
      message(WARNING "${file} is not from a conda package, so add its licence yourself")
    endif()
    list(APPEND records ${record})
  endforeach()
  list(REMOVE_DUPLICATES records)
  list(SORT records)

  set(list)
  foreach(record IN LISTS records)
    bundle_package_license("${record}" "${folder}")
  endforeach()

  bundle_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../LICENSE" "${folder}/reed/LICENSE")
  bundle_text("${folder}/README.txt" "\
This folder has the licences of the Reed engine and of the libraries and fonts below.
Each library is conda-forge's build, stripped of its symbols, in a file of its own that
you may replace. https://conda-forge.org/packages/ leads to its recipe and its source.

${list}")
endfunction()
