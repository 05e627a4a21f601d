# The linters. ./dev lint installs them into .env/lint.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1
  - clang-format=22.1
  - clang-tools=22.1
  - ruff=0.16
  - mypy=2.3
  - shellcheck=0.11
