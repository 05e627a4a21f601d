find_package(assimp REQUIRED CONFIG)
find_package(libjpeg-turbo REQUIRED CONFIG)
find_package(meshoptimizer REQUIRED CONFIG)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

reed_module(import SHARED
  SOURCES src/assimp_file.c src/assimp_material.c src/assimp_mesh.c src/block_fit.c src/channels.c
          src/clips.c src/compress.c src/draft.c src/fbx.c src/fbx_bake.c src/fbx_clips.c
          src/fbx_curves.c src/fbx_deformers.c src/fbx_nodes.c src/fbx_objects.c src/fbx_records.c
          src/fbx_survey.c src/fit.c src/geometry.c src/gltf.c src/gltf_clips.c src/gltf_data.c
          src/gltf_lights.c src/gltf_material.c src/gltf_mesh.c src/gltf_scene.c src/gltf_survey.c
          src/gltf_uri.c src/hdr.c src/images.c src/jpeg.c src/levels.c src/merge.c src/mips.c
          src/module.c src/morph_normals.c src/obj.c src/obj_text.c src/outline.c src/pack.c
          src/pieces.c src/raster.c src/rig.c src/simplify.c src/swatch.c src/textures.c
  USES image resource
  LIBRARIES assimp::assimp libjpeg-turbo::jpeg meshoptimizer::meshoptimizer ZLIB::ZLIB m)

reed_test_library(reed_import_bench SOURCES tests/loading.c tests/posing.c USES image resource)

# The tests do not link the importer: the asset loader finds it, as it does in a game.
foreach(topic animation assets exchange gltf levels poses samples textures)
  reed_test(import_${topic}
    SOURCES tests/${topic}_test.c
    USES image resource
    LIBRARIES reed_import_bench libjpeg-turbo::turbojpeg PNG::PNG)
  add_dependencies(test_import_${topic} reed_import)
endforeach()
add_dependencies(test_import_exchange reed)

reed_test(import_compression SOURCES tests/compression_test.c USES render LIBRARIES reed_import_bench)
add_dependencies(test_import_compression reed_import)
