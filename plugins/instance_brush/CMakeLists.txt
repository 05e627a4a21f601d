find_package(zstd REQUIRED CONFIG)

reed_plugin_module(instance_layers LIBRARIES zstd::libzstd_shared)

reed_test(layer SOURCES Tests/layer_test.c USES instance_layers)
reed_benchmark(layers SOURCES Benchmarks/layers.c USES instance_layers)
