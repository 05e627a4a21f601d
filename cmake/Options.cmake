# Compiler settings and output folders shared by every target.

set(REED_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(REED_FUZZ "Build for libFuzzer, which needs Clang and REED_SANITIZE" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# Assertions stay on: they guard contracts, and none sits in an inner loop.
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELWITHDEBINFO "-O2 -g1 -DNDEBUG")

add_compile_definitions(REED_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)

# Fused multiply-add would make results depend on what the compiler chose to fuse.
set(REED_ARITHMETIC_OPTIONS -ffp-contract=off -fno-math-errno)
add_compile_options(${REED_ARITHMETIC_OPTIONS} -fno-semantic-interposition)

# Jolt's packages need AVX2, so the engine gives up nothing by using it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-march=x86-64-v3)
endif()

# RPATH rather than RUNPATH: it outranks LD_LIBRARY_PATH and also serves indirect dependencies.
add_link_options(LINKER:--disable-new-dtags LINKER:--as-needed)

# Where an installation has its libraries. Linking it in leaves room to make it the whole RPATH.
set(REED_INSTALLED_RPATH "$ORIGIN/../lib:$ORIGIN/../lib/reed")
set(CMAKE_BUILD_RPATH "${REED_INSTALLED_RPATH}")

# A failed assertion names its file without the checkout's path, which no game should carry.
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

if(REED_SANITIZE)
  add_compile_definitions(REED_SANITIZED)
  add_compile_options(-fsanitize=${REED_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1)
  add_link_options(-fsanitize=${REED_SANITIZE})
endif()

if(REED_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>)
endif()
