# Installed into .env/compiler only where the system has no working C and C++ compiler.
# Clang, because conda-forge's GCC does not work from a path with spaces.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1
  - clangxx=22.1
  - compiler-rt=22.1
  - lld=22.1
  - sysroot_linux-64=2.28
