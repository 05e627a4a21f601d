# The toolchain that ./dev installs into .env/compiler where the system has none.
cmake_path(SET compiler_root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../.env/compiler")

set(CMAKE_C_COMPILER "${compiler_root}/bin/clang")
set(CMAKE_CXX_COMPILER "${compiler_root}/bin/clang++")
set(CMAKE_LINKER_TYPE LLD)
