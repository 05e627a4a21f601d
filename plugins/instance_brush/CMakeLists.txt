find_package(zstd REQUIRED CONFIG)

reed_embed(layer_shaders Source/instance_layers/Private/draw/changes.h
           Source/instance_layers/Shaders/*.wgsl)
reed_plugin_module(instance_layers SOURCES layer_shaders.c LIBRARIES zstd::libzstd_shared)

reed_test(layer SOURCES Tests/layer_test.c USES instance_layers)
reed_benchmark(layers SOURCES Benchmarks/layers.c USES instance_layers)

reed_plugin_module(instance_brush)

reed_test(brush SOURCES Tests/brush_test.c USES core)
reed_test(brush_window SOURCES Tests/brush_window_test.c USES core)
add_dependencies(test_brush reed)
reed_test(layer_merge SOURCES Tests/merge_test.c USES instance_layers)
add_dependencies(test_layer_merge reed reed_instance_brush)
reed_test(layer_game SOURCES Tests/game_test.c USES instance_layers)
reed_test(layer_drawing
  SOURCES Tests/drawing/lamps_test.c Tests/drawing/pictures_test.c Tests/drawing/stage.c
          Tests/drawing/uploads_test.c
  USES instance_layers plugin)
add_dependencies(test_layer_game reed)
add_dependencies(test_layer_drawing reed)
add_dependencies(test_brush_window reed)
reed_benchmark(brush SOURCES Benchmarks/brush.c USES instance_brush instance_layers document)
