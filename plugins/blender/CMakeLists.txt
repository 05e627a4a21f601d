reed_plugin_module(blender)

reed_test(blender SOURCES Tests/blender_test.c USES instance_layers)
add_dependencies(test_blender reed)
reed_benchmark(blender SOURCES Benchmarks/blender.c USES core)
add_dependencies(bench_blender reed)
