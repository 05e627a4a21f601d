find_package(PNG REQUIRED)

reed_module(image SOURCES src/image.c src/png.c USES core LIBRARIES PNG::PNG)

reed_test(image SOURCES tests/image_test.c USES image LIBRARIES ZLIB::ZLIB)
