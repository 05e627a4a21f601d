# What Reed is built from. ./dev installs it into .env/engine.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4
  - ninja=1.13
  - sdl3=3.4
  - wgpu-native=27.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4
  - mesa-lavapipe=26.2
  - assimp=6.0
  - meshoptimizer=1.0
  - libpng=1.6
  - zlib=1.3
  - zstd=1.5
  - libjpeg-turbo=3.2
  - jolt-physics=5.5
  - lua=5.5
  - openal-soft=1.25
  - libsndfile=1.2
  - freetype=2.14
  - libharfbuzz-devel=14.6
  - font-ttf-ibm-plex-sans=1.1
  - font-ttf-source-code-pro=2.038
  - font-ttf-dejavu-sans-mono=2.37 # It has DejaVuSans.ttf too.
  - imgui=1.92
  - cmocka=2.0
  - entt=3.16
