find_package(assimp REQUIRED CONFIG)
find_package(libjpeg-turbo REQUIRED CONFIG)
find_package(meshoptimizer REQUIRED CONFIG)
find_package(PNG REQUIRED)

reed_module(import SHARED
  SOURCES src/assimp_file.c src/assimp_material.c src/assimp_scene.c src/draft.c src/fbx.c
          src/fbx_check.c src/fit.c src/geometry.c src/gltf.c src/gltf_data.c src/gltf_material.c
          src/gltf_rewrite.c src/gltf_rewrite_mesh.c src/hdr.c src/images.c src/jpeg.c
          src/levels.c src/mips.c src/module.c src/obj.c src/outline.c src/pack.c src/pieces.c
          src/raster.c src/simplify.c src/swatch.c src/textures.c
  USES image resource
  LIBRARIES assimp::assimp libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer m)

# The tests do not link the importer: the asset loader finds it, as it does in a game.
foreach(topic assets exchange gltf levels samples textures)
  reed_test(import_${topic}
    SOURCES tests/${topic}_test.c tests/loading.c
    USES image resource
    LIBRARIES libjpeg-turbo::turbojpeg PNG::PNG)
  add_dependencies(test_import_${topic} reed_import)
endforeach()
