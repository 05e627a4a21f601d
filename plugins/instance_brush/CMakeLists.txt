find_package(zstd REQUIRED CONFIG)

reed_plugin_module(instance_layers LIBRARIES zstd::libzstd_shared)
